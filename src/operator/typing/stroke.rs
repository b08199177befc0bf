//! One key of the host's keyboard, by what it means.

use super::legends;
use crate::basic::END_OF_LINE;
use crate::machine::Keys;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    /// A character or keyword, by the machine's code.
    Character(u8),
    /// The machine's own keys and joystick switches, which mean whatever the ROM makes of them.
    Chord(Keys),
    Enter,
    Backspace,
    Delete,
    Left,
    Right,
    Up,
    Down,
    Home,
    End,
    /// Brings the current line down.
    Edit,
    Break,
}

impl Stroke {
    pub fn of_code(code: u8) -> Self {
        match code {
            END_OF_LINE => Self::Enter,
            _ => Self::Character(code),
        }
    }

    /// What a program that reads the keyboard sees.
    pub fn keys(self) -> Keys {
        Keys::named(match self {
            Self::Character(code) => return legends::keys_for(code),
            Self::Chord(keys) => return keys,
            Self::Home | Self::End => return Keys::NONE,
            Self::Break => return Keys::BREAK,
            Self::Enter => "ENTER",
            Self::Backspace | Self::Delete => "CAPS+0",
            Self::Edit => "CAPS+1",
            Self::Left => "CAPS+5",
            Self::Down => "CAPS+6",
            Self::Up => "CAPS+7",
            Self::Right => "CAPS+8",
        })
    }

    /// A shift or a joystick switch counts only while it is held, so it never waits its turn.
    pub fn is_switch(self) -> bool {
        matches!(self, Self::Chord(keys) if keys.without_sticks().without_shifts() == Keys::NONE)
    }
}
