//! Checking a listing's syntax by entering it into a spare machine, since only the ROM's editor knows.

use std::collections::HashSet;

use crate::basic::system::{CH_ADD, E_LINE, ERR_NR, NO_ERROR, VARS};
use crate::basic::{Listing, Position, StatementText};
use crate::firmware::rom;
use crate::machine::{AccessTrap, Keys, Machine, Model, Rom, Traps, Watch};
use crate::operator::{hooks, typing};

/// Far longer than the editor takes over a line.
const FRAMES_FOR_A_LINE: usize = 600;
/// ERR_NR for report 4, which says nothing about a line's syntax.
const OUT_OF_MEMORY: u8 = 3;

/// Remembers the lines that have passed, so that a listing is quick to check again after an edit.
#[derive(Clone, Default)]
pub struct SyntaxChecker {
    good_lines: HashSet<Vec<u8>>,
}

/// A line that the editor refuses.
pub struct BadLine {
    /// Where the editor would put its marker.
    pub position: Position,
    pub cause: String,
}

impl SyntaxChecker {
    /// A checker that takes every line of `listings` to be good.
    pub fn trusting(listings: &[Listing]) -> Self {
        let lines = listings.iter().flat_map(Listing::statement_texts);
        Self {
            good_lines: lines.map(|line| line.typed).collect(),
        }
    }

    /// The lines that `rom`'s editor refuses. A ROM that gives no prompt refuses none.
    pub fn bad_lines(&mut self, rom: &Rom, listings: &[Listing]) -> Vec<BadLine> {
        let (mut spare, mut bad_lines) = (None, Vec::new());
        let switch_on = || typing::wait_for_editor(rom::switch_on(&Model::TS2068, rom));
        for listing in listings {
            for StatementText {
                number,
                start,
                typed,
            } in listing.statement_texts()
            {
                if self.good_lines.contains(&typed) {
                    continue;
                }
                let Some(spare) = spare.get_or_insert_with(switch_on) else {
                    return bad_lines;
                };
                match error_offset(spare.clone(), &typed) {
                    None => _ = self.good_lines.insert(typed),
                    Some(offset) => bad_lines.push(BadLine {
                        position: listing.position_at(start, offset),
                        cause: format!("line {number} has a syntax error"),
                    }),
                }
            }
        }
        bad_lines
    }
}

/// Enters `text` as line 1. If the editor refuses it, gives how many bytes it had read and stored.
fn error_offset(mut machine: Machine, text: &[u8]) -> Option<usize> {
    typing::enter_line(&mut machine, &[b"1", text].concat());
    // A machine that has just started shows its title as a report.
    machine.poke(ERR_NR, NO_ERROR);
    let variables = machine.peek_word(VARS);
    // A line that passes goes into the program, which moves the variables.
    let has_verdict = |machine: &Machine| {
        machine.peek(ERR_NR) != NO_ERROR || machine.peek_word(VARS) != variables
    };
    let traps = Traps {
        accesses: vec![
            AccessTrap::Write(ERR_NR, ERR_NR),
            AccessTrap::Write(VARS, VARS + 1),
        ],
        ..Traps::default()
    };
    let mut keys = |machine: &mut Machine| (!has_verdict(machine)).then_some(Keys::NONE);
    (0..FRAMES_FOR_A_LINE).find(|_| {
        hooks::run_frame_with_traps(&mut machine, Watch::Nothing, &traps, &mut keys);
        has_verdict(&machine)
    })?;
    let read = machine
        .peek_word(CH_ADD)
        .saturating_sub(machine.peek_word(E_LINE));
    (!matches!(machine.peek(ERR_NR), NO_ERROR | OUT_OF_MEMORY))
        .then_some(read.saturating_sub(1).into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::media::software::Software;
    use crate::operator::test_support::{self, on_both_firmwares};

    fn mistakes(rom: &Rom, software: &Software) -> Vec<(usize, usize)> {
        let lines = SyntaxChecker::default().bad_lines(rom, software.listings());
        lines
            .iter()
            .map(|line| (line.position.row, line.position.column))
            .collect()
    }

    fn each_refused_line_is_found_at_its_row_and_column(rom: &Rom) {
        let listing = test_support::listing(
            "10 LET score=USR (60000\n\
             20 PRINT 1;2.5: REM fine (\n\
             30 IF a=100 PRINT a\n\
             40 DEF FN f(x,y)=x*y: PRINT 1+\\\n  2+)\n\
             50 LET a$=5\n\
             60\n",
        );
        assert_eq!(mistakes(rom, &listing), [(1, 24), (3, 13), (5, 5), (6, 12)]);
    }

    fn a_whole_game_passes(rom: &Rom) {
        let game = test_support::listing(include_str!("../../../tapes/abashi.bas"));
        assert_eq!(mistakes(rom, &game), []);
    }

    on_both_firmwares!(each_refused_line_is_found_at_its_row_and_column a_whole_game_passes);
}
