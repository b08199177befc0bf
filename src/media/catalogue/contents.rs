//! What a stored file holds: a program, a screen, or the blocks that it would have on a tape.

use crate::basic;
use crate::basic::system::{PPC, PROG, VARS};
use crate::basic::variables::without_end_mark;
use crate::formats::scr::{self, ScreenFile};
use crate::formats::tape::header::{self, Header, NAME_SIZE, NO_START_LINE};
use crate::machine::Block;
use crate::machine::disk::{DiskFile, Dos, FileKind};
use crate::machine::scld::{BITMAP_SIZE, DISPLAY_FILE, DISPLAY_FILE_SIZE};

/// Black ink on white paper, for a picture that was saved without its colours.
const PLAIN_ATTRIBUTE: u8 = 0x38;
/// Where a file that has no address of its own is loaded from a tape.
const DATA_ADDRESS: u16 = 0x8000;

impl Dos {
    /// AERCO's extension stands for the file's type, which a tape's header has anyway.
    pub fn name_on_tape(self, name: &[u8]) -> Vec<u8> {
        let stem = match (self, name) {
            (Self::Aerco, [stem @ .., b'.', _, _, _]) => stem,
            _ => name,
        };
        stem.iter().take(NAME_SIZE).copied().collect()
    }
}

impl FileKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Program => "Program",
            Self::Numbers => "Numbers",
            Self::Characters => "Strings",
            Self::Code => "Bytes",
            Self::Variables => "Variables",
            Self::State => "State",
            Self::Data => "Data",
        }
    }
}

impl DiskFile {
    /// The name after those of its folders, as TOS writes a path.
    pub fn path(&self) -> String {
        let folders = self
            .folders
            .iter()
            .map(|folder| basic::to_text(folder) + ":");
        folders.chain([basic::to_text(&self.name)]).collect()
    }

    /// The word that a state has at this address.
    pub fn word_at(&self, address: u16) -> Option<u16> {
        let rest = self
            .data
            .as_ref()
            .ok()?
            .get(address.checked_sub(self.start)?.into()..)?;
        rest.first_chunk().copied().map(u16::from_le_bytes)
    }

    pub fn start_line(&self) -> Option<u16> {
        let line = match self.kind {
            FileKind::State => self.word_at(PPC)?,
            _ => self.start,
        };
        header::start_line(line)
    }

    /// The lines of a program, or of the one in a state. A DOS may count variables among them.
    pub fn program(&self) -> Option<&[u8]> {
        let data = self.data.as_ref().ok()?;
        let offset = |variable: u16| {
            Some(usize::from(
                self.word_at(variable)?.checked_sub(self.start)?,
            ))
        };
        let lines = match self.kind {
            FileKind::Program => &data[..data.len().min(self.program_length.into())],
            FileKind::State => data
                .get(offset(PROG)?..offset(VARS)?)
                .filter(|lines| !lines.is_empty())?,
            _ => return None,
        };
        Some(basic::without_variables(lines))
    }

    /// A file of a screen's size is taken for one, wherever it was saved from.
    pub fn screen(&self) -> Option<ScreenFile> {
        let data = self.data.as_ref().ok()?;
        let is_in_place = self.kind == FileKind::Code && self.start == DISPLAY_FILE;
        let mut bytes = data.to_vec();
        match data.len() {
            DISPLAY_FILE_SIZE if matches!(self.kind, FileKind::Code | FileKind::Data) => {}
            size if is_in_place && scr::PLAIN_SIZES.contains(&size) => {}
            BITMAP_SIZE..DISPLAY_FILE_SIZE if is_in_place => {
                bytes.resize(DISPLAY_FILE_SIZE, PLAIN_ATTRIBUTE)
            }
            _ => return None,
        }
        Some(scr::read(&bytes))
    }

    pub fn describe(&self, name: &str) -> String {
        let (kind, start) = (self.kind.name(), self.start);
        let letter = char::from(b'`' + (start >> 8) as u8 % 32);
        let place = match self.kind {
            FileKind::Program => self.start_line().map(|line| format!(" LINE {line}")),
            FileKind::Numbers => Some(format!(" DATA {letter}()")),
            FileKind::Characters => Some(format!(" DATA {letter}$()")),
            FileKind::Code if start == DISPLAY_FILE && self.screen().is_some() => {
                Some(" SCREEN$".into())
            }
            FileKind::Code => Some(format!(" CODE {start}")),
            FileKind::Variables | FileKind::State | FileKind::Data => None,
        };
        let size =
            (self.data.as_ref()).map_or("damaged".into(), |data| format!("{} bytes", data.len()));
        format!("{kind}: \"{name}\"{}, {size}", place.unwrap_or_default())
    }

    /// A header and a data block, or else why there are none. Variables become a program with no
    /// lines, which MERGE takes. A state and plain data become CODE.
    pub fn tape_blocks(&self, name: &[u8]) -> Result<Vec<Block>, String> {
        let mut data = &self.data.clone()?[..];
        let (kind, start, program_length) = match self.kind {
            FileKind::Program => {
                let lines = self.program().map_or(0, <[u8]>::len);
                data = &data[..lines + without_end_mark(&data[lines..]).len()];
                (header::PROGRAM, self.start, self.program_length)
            }
            FileKind::Variables => {
                data = without_end_mark(data);
                (header::PROGRAM, NO_START_LINE, 0)
            }
            FileKind::Numbers => (header::NUMBERS, self.start, NO_START_LINE),
            FileKind::Characters => (header::CHARACTERS, self.start, NO_START_LINE),
            FileKind::Code | FileKind::State => (header::CODE, self.start, NO_START_LINE),
            FileKind::Data => (header::CODE, DATA_ADDRESS, NO_START_LINE),
        };
        let length = u16::try_from(data.len())
            .ok()
            .filter(|&length| length < u16::MAX - 1);
        let header = Header {
            kind,
            name: header::padded_name(name),
            length: length.ok_or("is too long for a tape")?,
            start,
            program_length,
        };
        Ok(header.with_data(data).into())
    }
}
