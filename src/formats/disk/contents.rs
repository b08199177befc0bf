//! A file's bytes as they are gathered from sectors, and the checks that every DOS shares.
//!
//! No DOS keeps a checksum in the image, so damage shows only as filler or as broken BASIC.

use super::word;

/// Formatting fills each sector with this byte.
pub const BLANK: u8 = 0xE5;
/// A PC formats with this byte, and some imagers use it for a sector that they could not read.
const PC_BLANK: u8 = 0xF6;
/// Greaseweazle repeats this through a sector that it could not read.
const BAD_SECTOR_MARK: &[u8] = b"-=[BAD SECTOR]=-";

const LINE_HEADER_SIZE: usize = 4;
const ENTER: u8 = 0x0D;
/// A line's first byte is below this, and a variable's is not.
const FIRST_VARIABLE_CODE: u8 = 0x40;
const LETTER_BITS: u8 = 0x1F;
const LAST_LETTER: u8 = 26;

/// Whether a sector holds only what a formatter or an imager put there. Zeros do not count, since
/// sound files are full of them.
pub fn is_filler(sector: &[u8]) -> bool {
    let repeats = |pattern: &[u8]| {
        sector
            .chunks(pattern.len())
            .all(|chunk| pattern.starts_with(chunk))
    };
    repeats(&[BLANK]) || repeats(&[PC_BLANK]) || repeats(BAD_SECTOR_MARK)
}

/// The size of the lines that follow one another from the start of `program`, each ending in ENTER.
pub fn size_of_lines(program: &[u8]) -> usize {
    let mut size = 0;
    while program.get(size).is_some_and(|&b| b < FIRST_VARIABLE_CODE) {
        let length = usize::from(word(program, size + 2));
        let end = size + LINE_HEADER_SIZE + length;
        if length == 0 || program.get(end - 1) != Some(&ENTER) {
            break;
        }
        size = end;
    }
    size
}

/// Whether `program` is all lines. Its end may be variables, which some programs hide there.
pub fn is_program(program: &[u8]) -> bool {
    let size = size_of_lines(program);
    program.get(size).is_none_or(|&next| {
        size > 0 && next >= FIRST_VARIABLE_CODE && next & LETTER_BITS <= LAST_LETTER
    })
}

/// Whether the lines end in one that claims to be longer than the program. Some loaders were saved
/// like that, so that they could not be listed or merged.
fn has_overlong_line(program: &[u8]) -> bool {
    let rest = &program[size_of_lines(program)..];
    LINE_HEADER_SIZE + usize::from(word(rest, 2)) > rest.len()
}

#[derive(Default)]
pub struct FileContents {
    pub bytes: Vec<u8>,
    /// Whether the image says that each sector passed the controller's check.
    is_checked: bool,
    /// The last offset at which the bytes may be the wrong ones, and why.
    doubt: Option<(usize, String)>,
}

impl FileContents {
    pub fn of_checked_sectors() -> Self {
        Self {
            is_checked: true,
            ..Self::default()
        }
    }

    /// Marks the sector that holds `offset` as one that may not be this file's. The file then counts
    /// as damaged, unless it is a program whose lines run on unbroken into that sector.
    pub fn doubt(&mut self, offset: usize, cause: String) {
        if self.doubt.as_ref().is_none_or(|(last, _)| *last < offset) {
            self.doubt = Some((offset, cause));
        }
    }

    /// Drops the file's header from the front.
    pub fn remove_header(&mut self, size: usize) {
        self.bytes.drain(..size.min(self.bytes.len()));
        if let Some((offset, _)) = &mut self.doubt {
            *offset = offset.saturating_sub(size);
        }
    }

    /// The bytes, if nothing speaks against them. `program_length` is 0 for all but programs.
    pub fn verify(self, program_length: usize) -> Result<Vec<u8>, String> {
        let Some(program) = self.bytes.get(..program_length) else {
            return Err("is shorter than its program is said to be".into());
        };
        let lines = size_of_lines(program);
        match self.doubt {
            Some((offset, cause)) if offset >= lines => Err(cause),
            _ if is_program(program) => Ok(self.bytes),
            _ if self.is_checked && has_overlong_line(program) => Ok(self.bytes),
            _ => Err(format!("has a broken BASIC line at byte {lines}")),
        }
    }
}
