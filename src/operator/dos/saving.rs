//! Saving a file, which then lies over the disk's image as one of the user's changes.

use super::action::MemoryArea;
use super::{DosEvent, Failure, Server, directory};
use crate::basic::system::{E_LINE, PROG, VARS};
use crate::basic::variables;
use crate::formats::tape::header::NO_START_LINE;
use crate::machine::disk::DiskFile;

const LONGEST_NAME: usize = 14;

impl Server<'_> {
    pub(super) fn save(&mut self, path: &[u8], area: MemoryArea) -> Result<(), Failure> {
        let (folders, name) = directory::resolve(&self.drive, path);
        if name.is_empty() || name.len() > LONGEST_NAME {
            return Err(Failure::BadName(path.to_vec()));
        }
        let [program, variables, end] = [PROG, VARS, E_LINE].map(|at| self.machine.peek_word(at));
        let (start, data) = match area {
            MemoryArea::Program { start_line } => (
                start_line.unwrap_or(NO_START_LINE),
                self.machine.peek_bytes(program..end.wrapping_sub(1)),
            ),
            MemoryArea::Code {
                address: Some(address),
                length: Some(length),
            } => {
                let addresses = (0..length).map(|offset| address.wrapping_add(offset));
                (address, addresses.map(|at| self.machine.peek(at)).collect())
            }
            MemoryArea::Code { .. } => return Err(Failure::Nonsense),
            MemoryArea::Array { letter, is_string } => {
                let first = variables::array_name(letter, is_string);
                let all = self.machine.peek_bytes(variables..end);
                let array = variables::array(&all, first)
                    .ok_or(Failure::NoVariable)?
                    .to_vec();
                (u16::from_be_bytes([first, 0]), array)
            }
            MemoryArea::Variables => (NO_START_LINE, self.machine.peek_bytes(variables..end)),
            MemoryArea::State => return Err(Failure::Unserved("saving of a state".into())),
        };
        let file = DiskFile {
            name: name.to_vec(),
            folders,
            kind: area.kind(),
            start,
            program_length: variables.wrapping_sub(program),
            data: Ok(data.into()),
        };
        let blocks = file.tape_blocks(&self.dos().name_on_tape(name));
        let blocks = blocks.map_err(|cause| Failure::Unusable(path.to_vec(), cause))?;
        self.events.push(DosEvent::Saved(file.clone(), blocks));
        // A LOAD may want the file before it has been stored.
        self.drive.add_change(file);
        Ok(())
    }
}
