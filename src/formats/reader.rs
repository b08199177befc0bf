//! Little-endian fields, read in order from bytes that may end too soon.

use std::io::{Read, Seek};

/// A file that is read a part at a time, since it may be too large for memory.
pub trait Source: Read + Seek + Send + Sync {}
impl<T: Read + Seek + Send + Sync> Source for T {}

#[derive(Clone, Copy)]
pub struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    /// Takes `count` bytes, or all that remain if there are fewer.
    pub fn take_up_to(&mut self, count: usize) -> &'a [u8] {
        self.take(count.min(self.0.len())).unwrap_or_default()
    }

    pub fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.take(N)?.try_into().ok()
    }

    /// Reads a number that is `width` bytes long, up to four.
    pub fn number(&mut self, width: usize) -> Option<u32> {
        let bytes = self.take(width)?.iter().rev();
        Some(bytes.fold(0, |number, &byte| number << 8 | u32::from(byte)))
    }

    pub fn u8(&mut self) -> Option<u8> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn u16(&mut self) -> Option<u16> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn u32(&mut self) -> Option<u32> {
        self.number(4)
    }

    pub fn u64(&mut self) -> Option<u64> {
        self.array().map(u64::from_le_bytes)
    }

    pub fn words<const N: usize>(&mut self) -> Option<[u16; N]> {
        let mut words = [0; N];
        for word in &mut words {
            *word = self.u16()?;
        }
        Some(words)
    }
}

pub fn word_bytes(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// The first `count` bits of `bytes`, each byte's highest first.
pub fn bits(bytes: &[u8], count: usize) -> impl Iterator<Item = bool> {
    (0..count.min(8 * bytes.len())).map(|bit| bytes[bit / 8] << (bit % 8) & 0x80 != 0)
}
