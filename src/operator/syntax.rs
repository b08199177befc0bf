//! Asking a machine which lines it would refuse, since only its own editor knows.

use super::typing::{Mishap, Typist};
use super::{Operator, switch_on};
use crate::basic::Paste;
use crate::machine::Keys;

/// Far longer than the editor takes over a line, or a ROM to start.
const FRAMES_FOR_A_LINE: usize = 600;

impl Operator {
    /// `lines` are as the editor holds them. Gives the number of the first that it will not take.
    pub fn first_refused(&self, lines: Vec<Vec<u8>>) -> Option<u16> {
        let (mut machine, mut typist) = (switch_on(&self.rom), Typist::default());
        lines.into_iter().find_map(|line| {
            typist.paste(Paste {
                lines: vec![line],
                ..Paste::default()
            });
            for _ in 0..FRAMES_FOR_A_LINE {
                typist.run_frame(&mut machine, Keys::NONE, false, None);
                if !typist.has_work() {
                    break;
                }
            }
            match typist.take_mishaps()[..] {
                [Mishap::Refused(number)] => Some(number),
                _ => None,
            }
        })
    }
}
