//! Going on from a state, which is the whole of memory as a DOS saved it.
//!
//! Its registers and stack belong to the ROM that it ran on. So only BASIC is resumed, at the
//! statement after the one that was running.

use super::{Failure, Server};
use crate::basic::LAST_LINE;
use crate::basic::system::{CHANS, ERR_SP, FLAGS, MSTBOT, NEWPPC, NSPPC, PPC, RUNNING, SUBPPC};
use crate::dialect::Dialect;
use crate::machine::disk::DiskFile;
use crate::machine::scld::{BITMAP_SIZE, DISPLAY_FILE};

/// From here up to the channels, a 2068's ROM keeps its stack and its resident routines.
const ROM_AREA: u16 = 0x6000;

impl Server<'_> {
    pub(super) fn resume(&mut self, file: &DiskFile) -> Result<(), Failure> {
        let unusable = |cause: &str| Failure::Unusable(file.name.clone(), cause.into());
        let data = file.data.as_ref().map_err(|cause| unusable(cause))?;
        let machine = &mut *self.machine;
        let is_same = |variable: u16| file.word_at(variable) == Some(machine.peek_word(variable));
        if machine.dialect() != Dialect::Timex || ![CHANS, MSTBOT].into_iter().all(is_same) {
            return Err(unusable("is a state from another ROM or display mode"));
        }
        if file.word_at(PPC).is_none_or(|line| line > LAST_LINE) {
            return Err(unusable("is a state in which no BASIC program was running"));
        }
        // A state that starts within the picture has the DOS's own notes there.
        let first = match file.start {
            ..=DISPLAY_FILE => DISPLAY_FILE,
            _ => DISPLAY_FILE + BITMAP_SIZE as u16,
        };
        let (kept, error_return) = (
            ROM_AREA..machine.peek_word(CHANS),
            machine.peek_word(ERR_SP),
        );
        for (address, &byte) in (file.start..=u16::MAX).zip(data.iter()) {
            if address >= first && !kept.contains(&address) {
                machine.poke(address, byte);
            }
        }
        machine.poke_word(ERR_SP, error_return);
        machine.poke(FLAGS, machine.peek(FLAGS) | RUNNING);
        machine.poke_word(NEWPPC, machine.peek_word(PPC));
        machine.poke(NSPPC, machine.peek(SUBPPC).wrapping_add(1));
        self.finish_statement();
        Ok(())
    }
}
