//! Types into the ROM's edit line letter by letter, as on a PC.
//!
//! The line is changed in memory. The editor is then given a key, so that it clicks and redraws.

use super::lookahead;
use super::stroke::Stroke;
use crate::basic::system::{
    CAPS_LOCK, E_LINE, FLAGS2, FLAGX, INPUT_LINE, K_CUR, MODE, PROG, RAMTOP, S_TOP, STKBOT, STKEND,
    VARS, WORKSP,
};
use crate::basic::tokens::STOP;
use crate::basic::typed_line::{self, LastKey, LineKind, TypedLine};
use crate::basic::{END_OF_LINE, LAST_LINE};
use crate::firmware::rom;
use crate::machine::Machine;

// The codes of the editor's keys.
const EDIT: u8 = 7;
const LEFT: u8 = 8;
const RIGHT: u8 = 9;
const DOWN: u8 = 10;
const UP: u8 = 11;
/// At this cursor, OpenSE leaves lower-case words alone. Otherwise it would find OR in `score`.
const OPENSE_INSERT_MODE: u8 = 2;
/// The ROM keeps this much memory free.
const RESERVE: usize = 80;

pub struct Editor<'a> {
    machine: &'a mut Machine,
    /// The addresses of the line's first byte and of its final ENTER.
    start: u16,
    end: u16,
    pub line: TypedLine,
}

impl<'a> Editor<'a> {
    /// Reads the edit line, if the poll that the machine is about to make comes from the editor.
    pub fn if_polling(machine: &'a mut Machine, last_key: LastKey) -> Option<Self> {
        Self::of(machine, last_key).filter(|editor| lookahead::is_editor_polling(editor.machine))
    }

    /// Reads the edit line, if the system variables describe one.
    pub fn of(machine: &'a mut Machine, last_key: LastKey) -> Option<Self> {
        let [command, workspace, stack, cursor] =
            [E_LINE, WORKSP, STKBOT, K_CUR].map(|variable| machine.peek_word(variable));
        // A command has an end mark after its ENTER.
        let (start, end, kind) = match machine.peek(FLAGX) & INPUT_LINE {
            _ if cursor < workspace => (command, workspace.checked_sub(2)?, LineKind::Command),
            0 => (workspace, stack.checked_sub(1)?, LineKind::Input),
            _ => (workspace, stack.checked_sub(1)?, LineKind::InputLine),
        };
        let is_valid = (start..=end).contains(&cursor) && machine.peek(end) == END_OF_LINE;
        if !is_valid {
            return None;
        }
        let program = machine.peek_bytes(machine.peek_word(PROG)..machine.peek_word(VARS));
        let line = TypedLine {
            bytes: machine.peek_bytes(start..end),
            cursor: (cursor - start).into(),
            kind,
            dialect: machine.dialect(),
            last_key,
            names: typed_line::names_in(&program),
        };
        Some(Self {
            machine,
            start,
            end,
            line,
        })
    }

    /// Applies a stroke to the line. Returns the key that the ROM's editor must act on, if there is one.
    pub fn apply(&mut self, stroke: Stroke) -> Option<u8> {
        let line = &mut self.line;
        if !matches!(
            stroke,
            Stroke::Character(_) | Stroke::Backspace | Stroke::Delete
        ) {
            line.finish_word();
        }
        match stroke {
            Stroke::Character(code) => self.insert(vec![code]),
            Stroke::Backspace => line.erase_left(),
            Stroke::Delete => line.erase_right(),
            Stroke::Home => line.cursor = 0,
            Stroke::End => line.cursor = line.bytes.len(),
            Stroke::Break if line.kind == LineKind::Command => line.replace(&[]),
            Stroke::Break if line.kind == LineKind::Input => {
                line.replace(&[STOP]);
                return Some(END_OF_LINE);
            }
            // Down is how an INPUT LINE is stopped.
            Stroke::Break | Stroke::Down => return Some(DOWN),
            Stroke::Up => return Some(UP),
            Stroke::Left => return Some(LEFT),
            Stroke::Right => return Some(RIGHT),
            Stroke::Edit => return Some(EDIT),
            Stroke::Enter => return Some(END_OF_LINE),
            Stroke::Chord(_) => {}
        }
        None
    }

    pub fn insert(&mut self, mut codes: Vec<u8>) {
        // A program that sets caps lock expects capitals in the answer to its INPUT.
        if self.line.kind != LineKind::Command && self.machine.peek(FLAGS2) & CAPS_LOCK != 0 {
            codes.make_ascii_uppercase();
        }
        self.line.insert_run(&codes);
    }

    /// The editor lists a screenful after each line, which is most of the time that a paste takes.
    pub fn keep_listing_short(&mut self) {
        self.machine.poke_word(S_TOP, LAST_LINE);
    }

    /// Puts the line back and presses `key`. Returns whether memory had room for the line.
    pub fn finish(mut self, key: Option<u8>) -> bool {
        // The editor needs some key to make it redraw, so it is left to move the cursor into place.
        let (key, step_back) = match (key, self.line.cursor) {
            (Some(key), _) => (key, 0),
            (None, 0) => (LEFT, 0),
            (None, _) => (RIGHT, 1),
        };
        self.line.cursor -= step_back;
        let has_room = self.store();
        if has_room {
            let enters_command = key == END_OF_LINE && self.line.kind == LineKind::Command;
            if enters_command && rom::runs_opense(self.machine) {
                self.machine.poke(MODE, OPENSE_INSERT_MODE);
            }
            lookahead::latch_code(self.machine, key);
        }
        has_room
    }

    /// Writes the line to memory, moving what lies above it. Returns false if there is no room.
    pub fn store(&mut self) -> bool {
        let machine = &mut *self.machine;
        let above = machine.peek_bytes(self.end..machine.peek_word(STKEND));
        let bytes = [&self.line.bytes[..], &above].concat();
        let growth = self.line.bytes.len() as isize - (self.end - self.start) as isize;
        let top = usize::from(self.start) + bytes.len() + RESERVE;
        if growth > 0 && top > machine.peek_word(RAMTOP).into() {
            return false;
        }
        machine.poke_bytes(self.start, &bytes);
        for variable in [WORKSP, STKBOT, STKEND] {
            let pointer = machine.peek_word(variable);
            if pointer > self.end {
                machine.poke_word(variable, pointer.wrapping_add(growth as u16));
            }
        }
        machine.poke_word(K_CUR, self.start + self.line.cursor as u16);
        true
    }
}
