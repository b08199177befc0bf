//! TZX 1.20: a list of blocks that describe a signal, with loops, jumps and calls among them.

mod playback;
mod writer;

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::{Damage, Fault, LIMIT_DIVISOR, Tape, TapeBuilder, UNPACKED_LIMIT, unpadded_length};
use crate::formats::limits;
use crate::formats::reader::Reader;

pub use writer::write;

pub const SIGNATURE: &[u8] = b"ZXTape!\x1A";
const VERSION: [u8; 2] = [1, 20];
/// The most blocks that are played, counting repeats. It is far more than a real tape needs.
const MAX_STEPS: usize = 1_000_000 / LIMIT_DIVISOR;
const MAX_BYTES_PLAYED: usize = limits::FILE / LIMIT_DIVISOR;
const MAX_NOTES: usize = 1000;

const STANDARD_SPEED: u8 = 0x10;
const TURBO_SPEED: u8 = 0x11;
const TONE: u8 = 0x12;
const PULSES: u8 = 0x13;
const PURE_DATA: u8 = 0x14;
const DIRECT_RECORDING: u8 = 0x15;
const CSW_RECORDING: u8 = 0x18;
const GENERALIZED_DATA: u8 = 0x19;
const PAUSE: u8 = 0x20;
const GROUP: u8 = 0x21;
const JUMP: u8 = 0x23;
const LOOP_START: u8 = 0x24;
const LOOP_END: u8 = 0x25;
const CALLS: u8 = 0x26;
const RETURN: u8 = 0x27;
const SET_LEVEL: u8 = 0x2B;
const TEXT: u8 = 0x30;
const MESSAGE: u8 = 0x31;
const ARCHIVE_INFO: u8 = 0x32;
const HARDWARE: u8 = 0x33;

/// `(fields, width, unit)`: after a block's id come `fields` bytes, a count of `width` bytes, and
/// `unit` bytes for each.
type BlockLayout = (usize, usize, usize);

/// The layout of every kind of block added since TZX 1.10, so that an unknown one can be skipped.
const EXTENSION_LAYOUT: BlockLayout = (0, 4, 1);

fn layout(id: u8) -> Option<BlockLayout> {
    Some(match id {
        STANDARD_SPEED => (2, 2, 1),
        TURBO_SPEED => (15, 3, 1),
        TONE => (4, 0, 0),
        PULSES => (0, 1, 2),
        PURE_DATA => (7, 3, 1),
        DIRECT_RECORDING => (5, 3, 1),
        0x16 | 0x17 | CSW_RECORDING | GENERALIZED_DATA | 0x2A | SET_LEVEL => EXTENSION_LAYOUT,
        PAUSE | JUMP | LOOP_START => (2, 0, 0),
        GROUP | TEXT => (0, 1, 1),
        0x22 | LOOP_END | RETURN => (0, 0, 0),
        CALLS => (0, 2, 2),
        0x28 | ARCHIVE_INFO => (0, 2, 1),
        MESSAGE => (1, 1, 1),
        HARDWARE => (0, 1, 3),
        0x34 => (8, 0, 0),
        0x35 => (16, 4, 1),
        0x40 => (1, 3, 1),
        0x5A => (9, 0, 0),
        _ => return None,
    })
}

/// One block of the file, which need not hold a block of the tape.
#[derive(Clone, Copy)]
struct TzxBlock<'a> {
    id: u8,
    offset: usize,
    fields: Reader<'a>,
    content: Reader<'a>,
    /// The length that the block declares for its content.
    length: usize,
}

/// Splits a file into blocks. Also returns the offset of a last block that ends before its content.
fn split(bytes: &[u8]) -> (Vec<TzxBlock<'_>>, Option<usize>) {
    let mut rest = Reader(bytes);
    if rest.take(SIGNATURE.len() + VERSION.len()).is_none() {
        return (Vec::new(), Some(0));
    }
    let mut items = Vec::new();
    let padding = bytes.len() - unpadded_length(bytes);
    while rest.0.len() > padding && items.len() <= MAX_STEPS {
        let offset = bytes.len() - rest.0.len();
        let mut item = || {
            let id = rest.u8()?;
            let (fields, width, unit) = layout(id).unwrap_or(EXTENSION_LAYOUT);
            let fields = Reader(rest.take(fields)?);
            let length = rest.number(width)? as usize * unit;
            Some(TzxBlock {
                id,
                offset,
                fields,
                content: Reader(rest.take_up_to(length)),
                length,
            })
        };
        match item() {
            Some(item) => items.push(item),
            None => return (items, Some(offset)),
        }
    }
    (items, None)
}

/// A hardware block has three bytes for each device: its type, its number, and how the tape uses it.
fn marks_for_spectrum(item: &TzxBlock) -> bool {
    const COMPUTER: u8 = 0;
    const DOES_NOT_RUN: u8 = 3;
    /// The Spectrums from the 16K to the +3, and then the TC 2048.
    const SPECTRUMS: RangeInclusive<u8> = 0..=6;
    const TS2068: u8 = 7;
    let runs_on = |computers: RangeInclusive<u8>| {
        let mut entries = item.content.0.as_chunks().0.iter();
        entries.any(|&[kind, number, usage]| {
            kind == COMPUTER && computers.contains(&number) && usage != DOES_NOT_RUN
        })
    };
    item.id == HARDWARE && runs_on(SPECTRUMS) && !runs_on(TS2068..=TS2068)
}

pub fn read(bytes: &[u8], clock_hz: u32) -> Result<Tape, Damage> {
    let (items, cut_at) = split(bytes);
    let mut builder = TapeBuilder::for_file(bytes.len(), clock_hz);
    builder.tape.notes = items
        .iter()
        .flat_map(playback::notes)
        .take(MAX_NOTES)
        .collect();
    builder.tape.is_marked_for_spectrum = items.iter().any(marks_for_spectrum);
    let mut sequencer = Sequencer::default();
    // The work is counted too, since a loop may be slow to run and yet add no time to the tape.
    let (mut at, mut steps, mut bytes_played) = (0, 0, 0);
    while !builder.is_full()
        && let Some(&item) = items.get(at)
    {
        (steps, bytes_played) = (steps + 1, bytes_played + item.content.0.len());
        builder.offset = Some(item.offset);
        if steps.max(items.len()) > MAX_STEPS {
            builder.reader_limit = Some("a million TZX blocks");
        } else if bytes_played > MAX_BYTES_PLAYED {
            builder.reader_limit = Some(UNPACKED_LIMIT);
        }
        let Some(next) = sequencer.after(item, at) else {
            builder.fault_at(item.offset, Fault::Endless);
            return builder.finish();
        };
        playback::play(item, &mut builder);
        at = next;
    }
    if let Some(offset) = cut_at {
        builder.fault_at(offset, Fault::NoLength);
    }
    builder.finish()
}

/// Follows the file's loops, jumps and calls.
#[derive(Default)]
struct Sequencer {
    /// The loop's first block, and how many more times it is to be played.
    repeat: Option<(usize, u16)>,
    /// The block that each return goes to, with the next return last.
    returns: Vec<usize>,
    jumps_taken: HashSet<usize>,
}

impl Sequencer {
    /// The index of the block to play after `item`, whose index is `at`. `None` for an endless loop.
    fn after(&mut self, mut item: TzxBlock, at: usize) -> Option<usize> {
        let relative = |offset: u16| at.wrapping_add_signed(offset.cast_signed().into());
        match item.id {
            JUMP => {
                let target = relative(item.fields.u16()?);
                let is_free = self.repeat.is_none() && self.returns.is_empty();
                let is_endless = target <= at && is_free && !self.jumps_taken.insert(at);
                return (!is_endless).then_some(target);
            }
            LOOP_START => self.repeat = Some((at + 1, item.fields.u16()?)),
            LOOP_END => {
                if let Some((start, times @ 2..)) = self.repeat.take() {
                    self.repeat = Some((start, times - 1));
                    return Some(start);
                }
            }
            CALLS => {
                self.returns = std::iter::from_fn(|| item.content.u16())
                    .map(relative)
                    .chain([at + 1])
                    .collect();
                self.returns.reverse();
                return self.returns.pop();
            }
            RETURN => return self.returns.pop().or(Some(at + 1)),
            _ => {}
        }
        Some(at + 1)
    }
}
