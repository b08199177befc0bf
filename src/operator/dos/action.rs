//! What each system's statements mean, given their outlines and the values of their expressions.

use super::Failure;
use crate::basic::tokens::{
    ABS, CAT, CODE, DATA, GO_TO, LINE, LOAD, MERGE, MOVE, OPEN, OUT, PRINT, SAVE, SCREEN, VAL,
    VERIFY,
};
use crate::machine::disk::{Dos, OLIGER_MENU};
use crate::machine::scld::{DISPLAY_FILE, DISPLAY_FILE_SIZE};

/// These stand for the expressions in a statement's outline.
pub const NUMBER: u8 = 0;
pub const STRING: u8 = 1;
const LAST_STREAM: u16 = 15;

pub enum Argument {
    Number(f64),
    String(Vec<u8>),
}

/// The part of memory that a file is loaded to, or saved from.
#[derive(Clone, Copy)]
pub enum MemoryArea {
    Program {
        start_line: Option<u16>,
    },
    Code {
        address: Option<u16>,
        length: Option<u16>,
    },
    Array {
        letter: u8,
        is_string: bool,
    },
    Variables,
    State,
}

pub enum DosAction {
    /// `verb` is the token of LOAD, MERGE or VERIFY.
    Load {
        verb: u8,
        name: Vec<u8>,
        area: MemoryArea,
    },
    Save {
        name: Vec<u8>,
        area: MemoryArea,
    },
    /// Lists the files that fit a pattern. An empty one fits all.
    Catalogue(Vec<u8>),
    /// Prints a file.
    Type(Vec<u8>),
    /// `PRINT #4:`, which sends the next statement to Larken's DOS.
    Prefix(u8),
    ChangeFolder(Vec<u8>),
    Out {
        port: u16,
        value: u8,
    },
    Nothing,
}

const PROGRAM: MemoryArea = MemoryArea::Program { start_line: None };
const SCREEN_AREA: MemoryArea = MemoryArea::Code {
    address: Some(DISPLAY_FILE),
    length: Some(DISPLAY_FILE_SIZE as u16),
};

/// A statement's values. One that is missing, as in a syntax check, is 0 or empty.
struct Arguments<'a>(&'a [Argument]);

impl Arguments<'_> {
    fn string(&self, index: usize) -> Vec<u8> {
        match self.0.get(index) {
            Some(Argument::String(text)) => text.trim_ascii_end().to_vec(),
            _ => Vec::new(),
        }
    }

    fn integer(&self, index: usize) -> i32 {
        match self.0.get(index) {
            Some(Argument::Number(number)) => number.round() as i32,
            _ => 0,
        }
    }

    fn word(&self, index: usize) -> Result<u16, Failure> {
        u16::try_from(self.integer(index)).map_err(|_| Failure::OutOfRange)
    }

    /// The address and the length that may follow a file's name.
    fn code(&self) -> Result<MemoryArea, Failure> {
        let given = |index: usize| self.0.get(index).map(|_| self.word(index)).transpose();
        Ok(MemoryArea::Code {
            address: given(1)?,
            length: given(2)?,
        })
    }

    fn program(&self) -> Result<MemoryArea, Failure> {
        Ok(MemoryArea::Program {
            start_line: self.0.get(1).map(|_| self.word(1)).transpose()?,
        })
    }
}

pub fn of(dos: Dos, outline: &[u8], values: &[Argument]) -> Result<DosAction, Failure> {
    let values = Arguments(values);
    let name = values.string(0);
    Ok(match (dos, outline) {
        (Dos::Larken, [PRINT, b'#', NUMBER]) => match values.word(0)? {
            stream @ ..=LAST_STREAM => DosAction::Prefix(stream as u8),
            _ => return Err(Failure::OutOfRange),
        },
        (Dos::Larken, [PRINT, STRING]) => DosAction::Type(name),
        (Dos::Larken, [OPEN, NUMBER, b',', STRING])
            if values.string(1).eq_ignore_ascii_case(b"dd") =>
        {
            DosAction::Nothing
        }
        (Dos::Larken, [OPEN | PRINT, ..]) => return Err(Failure::unserved(outline)),

        (Dos::Oliger, [LOAD]) => transfer(LOAD, OLIGER_MENU.to_vec(), PROGRAM),
        (Dos::Oliger, &[verb, b'/', NUMBER] | &[verb, b'/', b'/', NUMBER]) => {
            match values.word(0)? {
                0 => transfer(
                    verb,
                    OLIGER_MENU.to_vec(),
                    MemoryArea::Program {
                        start_line: Some(0),
                    },
                ),
                number => transfer(verb, number.to_string().into(), MemoryArea::State),
            }
        }

        (Dos::Aerco, _) => aerco(outline, &values)?,

        (Dos::Tos, [CAT, b'*'] | [CAT, b'*', STRING]) => DosAction::Catalogue(name),
        (Dos::Tos, [GO_TO, b'*', STRING]) => DosAction::ChangeFolder(name),
        (Dos::Tos, [GO_TO, b'*', STRING, b'd' | b'D']) => DosAction::Nothing,

        (_, &[verb @ (LOAD | SAVE | MERGE | VERIFY), ref rest @ ..]) => {
            let marks = rest.iter().take_while(|mark| b"/*".contains(mark)).count();
            let [STRING, ending @ ..] = &rest[marks..] else {
                return Err(Failure::Nonsense);
            };
            transfer(verb, name, area(verb, ending, &values)?)
        }
        _ => return Err(Failure::Nonsense),
    })
}

fn transfer(verb: u8, name: Vec<u8>, area: MemoryArea) -> DosAction {
    match verb {
        SAVE => DosAction::Save { name, area },
        _ => DosAction::Load { verb, name, area },
    }
}

/// The endings are the tape's, with Oliger's ABS and VAL.
fn area(verb: u8, ending: &[u8], values: &Arguments) -> Result<MemoryArea, Failure> {
    Ok(match (verb, ending) {
        // TOS takes an N to mean that it is not to ask before it replaces a file.
        (SAVE, [ending @ .., b'n' | b'N']) => area(verb, ending, values)?,
        (_, []) | (SAVE, [LINE, NUMBER]) => values.program()?,
        (MERGE, _) => return Err(Failure::Nonsense),
        (LOAD | VERIFY, [CODE] | [CODE, NUMBER]) | (_, [CODE, NUMBER, b',', NUMBER]) => {
            values.code()?
        }
        (_, [SCREEN]) => SCREEN_AREA,
        (_, &[DATA, letter, ref dollar @ .., b'(', b')'])
            if letter.is_ascii_alphabetic() && matches!(dollar, [] | [b'$']) =>
        {
            MemoryArea::Array {
                letter,
                is_string: !dollar.is_empty(),
            }
        }
        (LOAD | SAVE, [VAL]) => MemoryArea::Variables,
        (LOAD | SAVE, [ABS]) => MemoryArea::State,
        _ => return Err(Failure::Nonsense),
    })
}

/// CAT loads and MOVE saves. The name's extension tells what, and the name may start with a drive.
fn aerco(outline: &[u8], values: &Arguments) -> Result<DosAction, Failure> {
    let verb = match outline {
        [OUT, NUMBER, b',', NUMBER] => {
            let value @ -255..=255 = values.integer(1) else {
                return Err(Failure::OutOfRange);
            };
            return Ok(DosAction::Out {
                port: values.word(0)?,
                value: value as u8,
            });
        }
        [_, STRING, b','] | [_, STRING, b',', NUMBER] | [_, STRING, b',', NUMBER, b',', NUMBER] => {
            if outline[0] == MOVE {
                SAVE
            } else {
                LOAD
            }
        }
        _ => return Err(Failure::Nonsense),
    };
    let name = match values.string(0)[..] {
        [_, b':', ref name @ ..] | ref name => name.to_vec(),
    };
    let area = match name.to_ascii_lowercase()[..] {
        [] if verb == LOAD => return Ok(DosAction::Catalogue(name)),
        [.., b'.', b'b', b'a', b's'] => values.program()?,
        [.., b'.', b'b', b'i', b'n'] => values.code()?,
        [.., b'.', b's', b'c', b'r'] => SCREEN_AREA,
        [.., b'.', b'v', b'a', b'r'] => MemoryArea::Variables,
        _ => return Err(Failure::BadName(name)),
    };
    Ok(transfer(verb, name, area))
}
