//! A GIF's LZW compression, with a shortcut for transparent runs.
//!
//! The `gif` crate's compressor looks at every pixel, which costs several times as much as running
//! the machine. Most of a frame is transparent, and this one takes such a run a code at a time.

type Code = u16;

/// A code has 12 bits at most.
const MOST_CODES: Code = 1 << 12;
/// Stands for no code in the dictionary, where 0 is a single pixel's and so never an extension's.
const ABSENT: Code = 0;

pub struct Compressor {
    /// The bits of a pixel.
    depth: u32,
    /// The dictionary: for each colour and each code, the code of that string with that colour added.
    extensions: Vec<[Code; MOST_CODES as usize]>,
    /// The codes for one transparent pixel, for two, and so on.
    runs: Vec<Code>,
    /// The code of the pixels that are not written yet.
    pending: Option<Code>,
    next_code: Code,
    bytes: Vec<u8>,
    /// The bits that do not fill a word yet, and their number.
    bits: u64,
    bit_count: u32,
}

impl Compressor {
    /// For a table of from 1 to 256 colours, of which the last is the transparent one.
    pub fn new(colours: usize) -> Self {
        let depth = colours.next_power_of_two().ilog2().max(2);
        let mut compressor = Self {
            depth,
            extensions: vec![[ABSENT; MOST_CODES as usize]; colours],
            runs: vec![colours as Code - 1],
            pending: None,
            next_code: (1 << depth) + 2,
            bytes: vec![depth as u8],
            bits: 0,
            bit_count: 0,
        };
        compressor.write(compressor.clear_code());
        compressor
    }

    #[inline]
    pub fn add(&mut self, mut pixels: &[u8]) {
        let first = || pixels.split_off_first().map(|&pixel| pixel.into());
        let Some(mut code) = self.pending.or_else(first) else {
            return;
        };
        for &pixel in pixels {
            let slot = &mut self.extensions[usize::from(pixel)][usize::from(code)];
            if *slot == ABSENT {
                *slot = self.next_code;
                self.end_string(code);
                code = pixel.into();
            } else {
                code = *slot;
            }
        }
        self.pending = Some(code);
    }

    #[inline]
    pub fn add_transparent(&mut self, mut count: usize) {
        while count > 0 {
            self.end_pending();
            let length = count.min(self.runs.len());
            self.pending = Some(self.runs[length - 1]);
            count -= length;
            if count > 0 {
                self.runs.push(self.next_code);
            }
        }
    }

    /// Gives the depth, and then the codes.
    pub fn finish(mut self) -> Vec<u8> {
        self.end_pending();
        self.write(self.clear_code() + 1);
        let rest = self.bit_count.div_ceil(u8::BITS) as usize;
        self.bytes.extend(&self.bits.to_le_bytes()[..rest]);
        self.bytes
    }

    fn clear_code(&self) -> Code {
        1 << self.depth
    }

    fn end_pending(&mut self) {
        if let Some(code) = self.pending.take() {
            self.end_string(code);
        }
    }

    /// Writes a string's code. A decoder then gives the next code to that string and the pixel after it.
    fn end_string(&mut self, code: Code) {
        self.write(code);
        self.next_code += 1;
        if self.next_code == MOST_CODES {
            self.write(self.clear_code());
            self.extensions.as_flattened_mut().fill(ABSENT);
            self.runs.truncate(1);
            self.next_code = self.clear_code() + 2;
        }
    }

    /// A code takes as many bits as the highest one so far.
    #[inline]
    fn write(&mut self, code: Code) {
        self.bits |= u64::from(code) << self.bit_count;
        self.bit_count += (self.next_code - 1).ilog2() + 1;
        if self.bit_count >= u32::BITS {
            self.bytes.extend((self.bits as u32).to_le_bytes());
            self.bits >>= u32::BITS;
            self.bit_count -= u32::BITS;
        }
    }
}
