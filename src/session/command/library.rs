//! What a user can ask of the library, and the keys and buttons that ask it.

use std::path::PathBuf;

use crate::collection::LaunchMode;
use crate::session::settings::controls::{Control, INPUTS};

/// Page Up and Page Down move by so many rows.
const PAGE_ROWS: isize = 5;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Shelf {
    /// All that needs no network.
    #[default]
    Own,
    Archive,
}

impl Shelf {
    pub const ALL: [Self; 2] = [Self::Own, Self::Archive];

    pub fn label(self) -> &'static str {
        match self {
            Self::Own => "My programs",
            Self::Archive => "Online archive",
        }
    }

    pub fn search_hint(self) -> &'static str {
        match self {
            Self::Own => "Search your programs",
            Self::Archive => "Title, year, publisher or group",
        }
    }
}

/// A program in one of the user's folders, with the launch that was found to work.
#[derive(Clone, PartialEq)]
pub struct FoundProgram {
    pub path: PathBuf,
    pub choice: Option<String>,
    pub mode: LaunchMode,
}

#[derive(Clone, PartialEq)]
pub enum LibraryCommand {
    Show(Shelf),
    Search(String),
    NextGroup,
    /// How many entries the front end shows side by side.
    Columns(usize),
    /// Moves the selection by so many entries to the right, and so many rows down.
    Step([isize; 2]),
    /// Starts the entry at this place among the results, or else the selected one.
    Start(Option<usize>),
    Close,
}

impl LibraryCommand {
    /// `name` is the key's W3C name.
    pub fn of_key(name: &str) -> Option<Self> {
        Some(match name {
            "ArrowLeft" => Self::Step([-1, 0]),
            "ArrowRight" => Self::Step([1, 0]),
            "ArrowUp" => Self::Step([0, -1]),
            "ArrowDown" => Self::Step([0, 1]),
            "PageUp" => Self::Step([0, -PAGE_ROWS]),
            "PageDown" => Self::Step([0, PAGE_ROWS]),
            "Enter" => Self::Start(None),
            _ => return None,
        })
    }

    pub fn of_control(control: Control, shelf: Shelf) -> Self {
        match INPUTS[control.input] {
            "left" => Self::Step([-1, 0]),
            "right" => Self::Step([1, 0]),
            "up" => Self::Step([0, -1]),
            "down" => Self::Step([0, 1]),
            "fire2" => Self::Close,
            "fire3" => Self::NextGroup,
            "fire4" if shelf == Shelf::Own => Self::Show(Shelf::Archive),
            "fire4" => Self::Show(Shelf::Own),
            _ => Self::Start(None),
        }
    }
}
