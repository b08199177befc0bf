//! The things that a recorded script can do again.

use super::cue::Cue;
use crate::firmware::font::Font;
use crate::formats::snapshot::named_rom::RomName;
use crate::machine::Model;
use crate::operator::typing::Stroke;

#[derive(Clone, PartialEq)]
pub enum InputEvent {
    UsedOtherRom(RomName),
    AttachedPrinter,
    UsedRealTape,
    ChoseFont(Font),
    /// A script starts on a TS 2068 with none of the other three.
    ChoseModel(&'static Model),
    SetSpectrumMode(bool),
    SetKempston(bool),
    SetCartridge(Option<String>),
    /// A file's name is relative to the script's folder.
    Opened(String),
    Inserted(String),
    RewoundTape,
    /// The place of a program on the tape or disk that is in.
    Picked(usize),
    Reset,
    Nmi,
    Poked(u16, u8),
    Pressed(Stroke),
    Released(Stroke),
    ReleasedAll,
    Pasted(String),
    SawError(String),
    CheckedScreenshot(String),
    Stopped,
}

#[derive(Clone)]
pub struct Entry {
    /// The number of frames that were played before the event.
    pub frame: u64,
    pub event: InputEvent,
    /// What came on the screen since the event before.
    pub cue: Option<Cue>,
}
