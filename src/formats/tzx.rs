//! TZX files, as far as they hold blocks of bytes that the ROM's own loader would read.

use super::tap::{Damage, Fault, Tape};

pub const SIGNATURE: &[u8] = b"ZXTape!\x1A";
const HEADER_SIZE: usize = SIGNATURE.len() + 2;

const STANDARD_SPEED: u8 = 0x10;
const OTHER_SPEED: u8 = 0x11;
const BARE_DATA: u8 = 0x14;
/// Recorded sound and arbitrary waveforms.
const PULSES_ONLY: [u8; 3] = [0x15, 0x18, 0x19];

/// After a block's id come `skip` bytes, a count of `width` bytes, and `unit` bytes for each.
struct Layout {
    skip: usize,
    width: usize,
    unit: usize,
}

fn layout(id: u8) -> Layout {
    let (skip, width, unit) = match id {
        STANDARD_SPEED => (2, 2, 1),
        OTHER_SPEED => (15, 3, 1),
        0x12 => (4, 0, 0),
        0x13 => (0, 1, 2),
        BARE_DATA => (7, 3, 1),
        0x15 => (5, 3, 1),
        0x20 | 0x23 | 0x24 => (2, 0, 0),
        0x21 | 0x30 => (0, 1, 1),
        0x22 | 0x25 | 0x27 => (0, 0, 0),
        0x26 => (0, 2, 2),
        0x28 | 0x32 => (0, 2, 1),
        0x31 => (1, 1, 1),
        0x33 => (0, 1, 3),
        0x34 => (8, 0, 0),
        0x35 => (16, 4, 1),
        0x40 => (1, 3, 1),
        0x5A => (9, 0, 0),
        _ => (0, 4, 1),
    };
    Layout { skip, width, unit }
}

pub fn read(bytes: &[u8]) -> Tape {
    let mut tape = Tape::default();
    let padding = bytes.iter().rev().take_while(|&&byte| byte == 0).count();
    let mut offset = HEADER_SIZE;
    for number in 1.. {
        if offset + padding >= bytes.len() {
            break;
        }
        let damage = |fault: Fault| Damage {
            number,
            offset,
            fault,
        };
        let id = bytes[offset];
        let Layout { skip, width, unit } = layout(id);
        let start = offset + 1 + skip + width;
        let Some(count) = bytes.get(start - width..start) else {
            tape.damage.push(damage(Fault::NoLength));
            break;
        };
        let count = count
            .iter()
            .rev()
            .fold(0, |count, &byte| count << 8 | usize::from(byte));
        let length = count * unit;
        let content = &bytes[start..][..length.min(bytes.len() - start)];
        let fault = if matches!(id, STANDARD_SPEED | OTHER_SPEED | BARE_DATA) {
            tape.add(content, length)
        } else {
            Fault::cut_short(content, length).or(PULSES_ONLY.contains(&id).then_some(Fault::Pulses))
        };
        tape.damage.extend(fault.map(damage));
        offset = start + content.len();
    }
    tape
}

#[cfg(test)]
mod tests {
    use super::*;

    const DATA: &[u8] = b"\x10\xE8\x03\x03\0\xFF\x07\xF8";

    fn read_blocks(blocks: &[&[u8]]) -> Tape {
        read(&[SIGNATURE, &[1, 20], &blocks.concat()].concat())
    }

    #[test]
    fn standard_blocks_are_found_among_notes_and_pauses() {
        let tape = read_blocks(&[b"\x30\x02hi", DATA, b"\x20\0\0\x21\x01g\x22", DATA]);
        assert_eq!(
            tape.blocks,
            [[0xFF, 7, 0xF8].into(), [0xFF, 7, 0xF8].into()]
        );
        assert_eq!(tape.damage, []);
    }

    #[test]
    fn a_cut_file_keeps_its_whole_blocks() {
        let tape = read_blocks(&[DATA, &DATA[..6]]);
        assert_eq!(*tape.blocks[0], [0xFF, 7, 0xF8]);
        assert_eq!(
            tape.damage[0].to_string(),
            "block 2 at byte 18 is cut short: the file ends 2 of its 3 bytes early"
        );
    }

    #[test]
    fn a_recording_is_named_and_passed_over() {
        let tape = read_blocks(&[b"\x15\x4F\0\0\0\x08\x01\0\0\xAA", DATA]);
        assert_eq!(
            (tape.blocks.len(), &tape.damage[0].fault),
            (1, &Fault::Pulses)
        );
    }

    #[test]
    fn reading_random_bytes_never_invents_any() {
        let mut random = fastrand::Rng::with_seed(2068);
        for _ in 0..2000 {
            let byte = |_| random.choice([0, 1, 0x10, 0x11, 0x13, 0x35, 0xFF]).unwrap();
            let bytes: Vec<u8> = (0..60).map(byte).collect();
            assert!(read_blocks(&[&bytes]).blocks.concat().len() <= bytes.len());
        }
    }
}
