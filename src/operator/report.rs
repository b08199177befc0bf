//! Noticing the reports with which BASIC stops on an error.

use std::fmt;

use super::debugger::Stop;
use super::typing::Typist;
use super::{Notice, Operator, screen_text};
use crate::basic::LAST_LINE;
use crate::basic::system::{ERR_NR, FLAGS, NEW_KEY, PPC, SHOWS_MESSAGE, TV_FLAG};
use crate::machine::{Keys, Machine};

/// STOP and BREAK are meant, and so are no errors.
const MEANT: [char; 4] = ['9', 'D', 'H', 'L'];
const CODES: u32 = 36;
/// A report is whole on the screen within this time.
const PRINTING_FRAMES: u32 = 6;

pub struct ErrorReport {
    /// As on the screen, such as `2 Variable not found, 10:1`.
    pub text: String,
    /// A typed command has none.
    line: Option<u16>,
}

impl fmt::Display for ErrorReport {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(
                formatter,
                "BASIC stopped in line {line} with \"{}\"",
                self.text
            ),
            None => write!(
                formatter,
                "BASIC stopped a typed command with \"{}\"",
                self.text
            ),
        }
    }
}

/// The code of the error that the system variables say is on show.
pub fn code(machine: &Machine) -> Option<char> {
    let number = Some(machine.peek(ERR_NR).wrapping_add(1)).filter(|&number| number != 0)?;
    let code = char::from_digit(number.into(), CODES)?.to_ascii_uppercase();
    Some(code).filter(|code| machine.peek(TV_FLAG) & SHOWS_MESSAGE != 0 && !MEANT.contains(code))
}

/// Machine code may keep anything in the system variables, so the screen has the last word.
fn read(machine: &Machine, code: char) -> Option<ErrorReport> {
    let mut ahead = machine.clone();
    ahead.poke(FLAGS, machine.peek(FLAGS) & !NEW_KEY);
    (0..PRINTING_FRAMES).for_each(|_| drop(ahead.run_frame(Keys::NONE)));
    let rows = screen_text::read(&ahead);
    // A long one takes two rows.
    let text = [2, 1].iter().find_map(|count| {
        let text = rows[rows.len() - count..].concat().trim_end().to_string();
        let place = text
            .strip_prefix(code)?
            .strip_prefix(' ')?
            .rsplit_once(", ")?
            .1;
        place
            .split(':')
            .all(|number| number.parse::<u16>().is_ok())
            .then_some(text)
    })?;
    let line = Some(ahead.peek_word(PPC)).filter(|&line| line <= LAST_LINE);
    Some(ErrorReport { text, line })
}

impl Operator {
    /// Call this after each frame.
    pub(super) fn notice_an_error(&mut self) {
        let code = code(&self.machine);
        let is_new = std::mem::replace(&mut self.error_on_show, code) != code;
        let Some(report) = code
            .filter(|_| is_new)
            .and_then(|code| read(&self.machine, code))
        else {
            return;
        };
        if self
            .debugger()
            .is_some_and(|debugger| debugger.stops_on_errors)
        {
            self.let_report_appear();
            let debugger = self.debug();
            (debugger.goal, debugger.stop) = (None, Some(Stop::Error(report.text.clone())));
        }
        self.notices.push(Notice::Stopped(report));
    }

    /// Runs on until the report that was just noticed is whole, with no key to clear it.
    pub fn let_report_appear(&mut self) {
        self.typist = Typist::default();
        self.machine
            .poke(FLAGS, self.machine.peek(FLAGS) & !NEW_KEY);
        self.hold(Keys::NONE, PRINTING_FRAMES);
    }
}
