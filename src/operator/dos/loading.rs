//! Loading a file from the disk, by handing it to the firmware as a tape's header and data.

use super::action::MemoryArea;
use super::{Failure, Server};
use crate::basic::system::{E_LINE, VARS};
use crate::basic::tokens::{CODE, DATA, LOAD};
use crate::basic::variables::without_end_mark;
use crate::machine::disk::{DiskFile, FileKind};
use crate::machine::drive::DosStep;

const NO_NAME: [u8; 2] = *b"\"\"";

impl MemoryArea {
    pub fn kind(self) -> FileKind {
        match self {
            Self::Program { .. } => FileKind::Program,
            Self::Code { .. } => FileKind::Code,
            Self::Array {
                is_string: false, ..
            } => FileKind::Numbers,
            Self::Array {
                is_string: true, ..
            } => FileKind::Characters,
            Self::Variables => FileKind::Variables,
            Self::State => FileKind::State,
        }
    }
}

impl Server<'_> {
    /// Runs a program that the user has picked, from its first line if it has no start line.
    pub(super) fn run_file(&mut self, index: usize) -> Result<(), Failure> {
        let mut file = self
            .drive
            .files()
            .nth(index)
            .ok_or(Failure::Nonsense)?
            .clone();
        if file.kind == FileKind::State {
            return self.resume(&file);
        }
        file.start = file.start_line().unwrap_or(0);
        self.drive.folders.clone_from(&file.folders);
        self.hand_over(&file, &[LOAD], &[])
    }

    pub(super) fn load(&mut self, verb: u8, name: &[u8], area: MemoryArea) -> Result<(), Failure> {
        let found = self.find(name, Some(area.kind()));
        let (mut file, data) = match (found, area) {
            // Larken's DOS takes any LOAD for a state, if the name is that of one.
            (Err(Failure::NotFound(_)), MemoryArea::Program { .. } | MemoryArea::Code { .. })
                if verb == LOAD && self.find(name, Some(FileKind::State)).is_ok() =>
            {
                return self.load(verb, name, MemoryArea::State);
            }
            (found, _) => found?,
        };
        match area {
            MemoryArea::Program { .. } => self.hand_over(&file, &[verb], &[]),
            MemoryArea::Code { address, length } => {
                let length = length
                    .filter(|&length| length > 0)
                    .map_or(data.len(), usize::from);
                file.start = address.filter(|&address| address > 0).unwrap_or(file.start);
                file.data = Ok(data[..length.min(data.len())].into());
                self.hand_over(&file, &[verb], &[CODE])
            }
            MemoryArea::Array { letter, is_string } => {
                let brackets: &[u8] = if is_string { b"$()" } else { b"()" };
                self.hand_over(&file, &[verb], &[&[DATA, letter], brackets].concat())
            }
            MemoryArea::Variables => self.remove_variables(file, &data),
            MemoryArea::State => self.resume(&file),
        }
    }

    fn queue(&mut self, file: &DiskFile) -> Result<(), Failure> {
        let blocks = file.tape_blocks(&[]);
        self.drive.task.blocks =
            blocks.map_err(|cause| Failure::Unusable(file.name.clone(), cause))?;
        Ok(())
    }

    fn hand_over(&mut self, file: &DiskFile, verb: &[u8], ending: &[u8]) -> Result<(), Failure> {
        self.queue(file)?;
        self.run_stand_in(&[verb, &NO_NAME, ending].concat());
        Ok(())
    }

    /// Variables are loaded in three steps, of which this is the first.
    fn remove_variables(&mut self, file: DiskFile, data: &[u8]) -> Result<(), Failure> {
        let start = self.machine.peek_word(VARS);
        let end = self.machine.peek_word(E_LINE).wrapping_sub(1);
        self.queue(&DiskFile {
            kind: FileKind::Code,
            start,
            data: Ok(without_end_mark(data).into()),
            ..file
        })?;
        self.drive.task.step = DosStep::RemovingVariables;
        self.call(self.entries.remove, |registers| {
            (registers.de, registers.hl) = (start, end)
        });
        Ok(())
    }

    pub(super) fn make_room(&mut self) {
        let start = self.machine.peek_word(VARS);
        let data = self.drive.task.blocks.last();
        let length = data.map_or(0, |block| block.len().saturating_sub(2)) as u16;
        if length == 0 {
            return self.finish_statement();
        }
        self.drive.task.step = DosStep::MakingRoom;
        self.call(self.entries.make_room, |registers| {
            (registers.hl, registers.bc) = (start, length)
        });
    }

    pub(super) fn load_into_room(&mut self) {
        self.run_stand_in(&[&[LOAD][..], &NO_NAME, &[CODE]].concat());
    }
}
