//! Detecting the reports with which BASIC stops on an error.

use std::fmt;

use crate::basic::LAST_LINE;
use crate::basic::system::{FLAGS, NEW_KEY, PPC};
use crate::debugger::basic_state::error_code;
use crate::firmware::rom;
use crate::machine::{Keys, Machine};
use crate::operator::hooks;
use crate::operator::screen::screen_text;

/// The ROM prints a whole report within this many frames.
pub const PRINTING_FRAMES: u32 = 6;

pub struct ErrorReport {
    /// As on the screen, such as `2 Variable not found, 10:1`.
    pub text: String,
    /// The program's line, unless the error was in a typed command.
    pub line: Option<u16>,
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

/// Machine code may keep anything in the system variables, so the report must be on the screen too.
fn read(machine: &Machine, code: char) -> Option<ErrorReport> {
    let mut ahead = machine.clone();
    forget_new_key(&mut ahead);
    (0..PRINTING_FRAMES).for_each(|_| drop(hooks::run_frame(&mut ahead, Keys::NONE)));
    let rows = screen_text::read(&ahead);
    // A long report takes two rows. OpenSE's have no code.
    let start = match rom::runs_opense(machine) {
        true => String::new(),
        false => format!("{code} "),
    };
    let counts: &[usize] = if start.is_empty() { &[1, 2] } else { &[2, 1] };
    let text = counts.iter().find_map(|count| {
        let text = rows[rows.len() - count..].concat().trim_end().to_string();
        let place = text.strip_prefix(&start)?.rsplit_once(", ")?.1;
        place
            .split(':')
            .all(|number| number.parse::<u16>().is_ok())
            .then_some(text)
    })?;
    let line = Some(ahead.peek_word(PPC)).filter(|&line| line <= LAST_LINE);
    Some(ErrorReport { text, line })
}

/// Takes back a key that the ROM has noticed and that no program has read yet.
pub fn forget_new_key(machine: &mut Machine) {
    machine.poke(FLAGS, machine.peek(FLAGS) & !NEW_KEY);
}

#[derive(Default)]
pub struct ErrorDetector {
    /// The code of the report that was on the screen after the last frame.
    code_on_screen: Option<char>,
    /// A report that the debugger will stop on, and the frames until it is fully printed.
    held: Option<(String, u32)>,
}

impl ErrorDetector {
    /// Call this after each frame. Gives a report that has just appeared.
    pub fn detect(&mut self, machine: &Machine) -> Option<ErrorReport> {
        let code = error_code(machine);
        let is_new = std::mem::replace(&mut self.code_on_screen, code) != code;
        if is_new { read(machine, code?) } else { None }
    }

    pub fn hold_report(&mut self, report: &ErrorReport) {
        self.held = Some((report.text.clone(), PRINTING_FRAMES));
    }

    pub fn is_holding_report(&self) -> bool {
        self.held.is_some()
    }

    /// Counts one frame, and gives the held report once the ROM has had time to print it.
    pub fn take_printed_report(&mut self) -> Option<String> {
        let count_down = |(_, frames_left): &mut (String, u32)| {
            *frames_left -= 1;
            *frames_left == 0
        };
        self.held.take_if(count_down).map(|(text, _)| text)
    }
}
