//! Finding the text among the bytes that go to a parallel printer.
//!
//! Commands are as on Epson's printers, which most others of the time followed.

use std::mem;

const TAB: u8 = 0x09;
const LINE_FEED: u8 = 0x0A;
const FORM_FEED: u8 = 0x0C;
const RETURN: u8 = 0x0D;
const ESCAPE: u8 = 0x1B;

pub enum Printed {
    Character(u8),
    Tab,
    EndOfLine,
}

#[derive(Default)]
pub struct PrinterCodes {
    /// The bytes after ESC of the command that is arriving.
    command: Option<Vec<u8>>,
    /// A RETURN and a LINE FEED, in either order, end one line between them.
    other_half: Option<u8>,
}

impl PrinterCodes {
    pub fn read(&mut self, byte: u8) -> Option<Printed> {
        if let Some(command) = &mut self.command {
            command.push(byte);
            self.command.take_if(|command| is_whole(command));
            return None;
        }
        match (byte, mem::take(&mut self.other_half)) {
            (_, Some(half)) if byte == half => None,
            (RETURN | LINE_FEED, _) => {
                self.other_half = Some(RETURN + LINE_FEED - byte);
                Some(Printed::EndOfLine)
            }
            (FORM_FEED, _) => Some(Printed::EndOfLine),
            (TAB, _) => Some(Printed::Tab),
            (b' '..=b'~', _) => Some(Printed::Character(byte)),
            (_, other_half) => {
                (self.command, self.other_half) = ((byte == ESCAPE).then(Vec::new), other_half);
                None
            }
        }
    }
}

/// `command` is what has come after ESC.
fn is_whole(command: &[u8]) -> bool {
    const MOST_TAB_STOPS: usize = 32;
    const DEFINED_CHARACTER_SIZE: usize = 12;
    let count = |low: u8, high: u8| usize::from(u16::from_le_bytes([low, high]));
    let size = match *command {
        // Graphics, with a count of columns
        [b'K' | b'L' | b'Y' | b'Z', low, high, ..] => 3 + count(low, high),
        [b'*', 32..=u8::MAX, low, high, ..] => 4 + 3 * count(low, high),
        [b'*' | b'(', _, low, high, ..] => 4 + count(low, high),
        [b'^', _, low, high, ..] => 4 + 2 * count(low, high),
        [b'&', _, first, last, ..] => {
            4 + DEFINED_CHARACTER_SIZE * (usize::from(last.saturating_sub(first)) + 1)
        }
        // Tab stops, which end with a zero
        [b'B' | b'D', .., 0] => 0,
        [b'B' | b'D', ..] => 2 + MOST_TAB_STOPS,
        [b'*' | b'(' | b'^' | b'&' | b':', ..] => 4,
        [
            b'K' | b'L' | b'Y' | b'Z' | b'$' | b'\\' | b'?' | b'e' | b'f',
            ..,
        ]
        | [b'C', 0, ..] => 3,
        [letter, ..] if b" !%+-/3ACIJNQRSUWaijklmpqrstwx".contains(&letter) => 2,
        _ => 1,
    };
    command.len() >= size
}
