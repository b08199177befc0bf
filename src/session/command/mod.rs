//! Everything that a user can ask for.
//!
//! A command's row in [`MENUS`] has all that a front end needs to offer it. Menus, shortcuts and
//! lists of keys are made from the rows.

mod file_purpose;
mod folder_names;
mod library;
mod menus;
mod row;
mod terms;

use std::path::PathBuf;

use super::settings::controls::{Control, Controls};
use super::settings::{Change, SidePane};
use crate::debugger::DebugMode;
use crate::debugger::breakpoint::Breakpoint;
use crate::debugger::edit::Edit;
use crate::firmware::font::Font;
use crate::machine::{Model, Motor};
use crate::media::ProgramId;
use crate::message::{Message, Remedy};
use crate::operator::typing::Stroke;

pub use file_purpose::FilePurpose;
pub use library::{FoundProgram, LibraryCommand, Shelf};
pub use menus::MENUS;
pub use row::{MenuItem, Row, RowKind};
pub use terms::{KeyGroup, Terms};

#[derive(Clone, PartialEq)]
pub enum Command {
    /// Has the front end ask for a file. The answer comes as [`Self::UseFile`].
    ChooseFile(FilePurpose),
    UseFile(FilePurpose, PathBuf),
    /// The machine waits for as long as the front end has a dialog open.
    DialogOpen(bool),
    OpenBuiltIn(&'static str),
    OpenFound(Box<FoundProgram>),
    CancelOpening,
    OpenLibrary,
    Library(LibraryCommand),
    MyFiles(MyFilesCommand),
    /// The answers to [`super::Session::offer`].
    AcceptOffer,
    DeclineOffer,
    Screenshot,
    AddScreenshotCheck,
    StopRecordingScript,
    StopRecordingGif,
    /// A message from the front end itself, such as about its sound device.
    Show(Message),
    DismissInfo,
    DismissError,
    DismissRisk,
    Quit,

    Press(Stroke),
    Release(Stroke),
    /// A press and a release, for a keyboard that does not report releases.
    Tap(Stroke),
    /// An arrow key, or a direction or a button of a pad. The session decides what it presses.
    PressControl(Control),
    ReleaseControl(Control),
    /// Has the front end read its clipboard. The text comes as [`Self::PasteText`].
    Paste,
    PasteText(String),
    CopyScreenText,
    /// These three are for the program that is running.
    SetControls(Controls),
    NextArrows,
    MakeControlsUsual,

    Dialog(Dialog),
    /// With no slot, it is [`super::Session::current_slot`].
    QuickSave(Option<u8>),
    QuickLoad(Option<u8>),
    /// Undoes the last quick load or save.
    Undo,
    /// Such as `35899,0`.
    Poke(String),
    /// `index` is that of one of [`super::Session::poke_switches`], and `values` are for the POKEs that ask for one.
    SwitchPokes {
        index: usize,
        is_on: bool,
        values: Vec<u8>,
    },

    /// Starts the running program afresh, from its file.
    Restart,
    Reset,
    Nmi,
    Pause,
    /// Rewinding and fast-forward last until the command from [`Self::on_release`].
    Rewind,
    EndRewind,
    FastForward,
    EndFastForward,
    RewindSeconds(u64),
    /// Changes a setting that only needs reading from then on.
    Set(Change),
    /// A volume that is not stored yet, since the slider is still being dragged.
    PreviewVolume(u32),
    Machine(&'static Model),
    SpectrumMode,
    BuiltInRom,
    EjectCartridge,
    Kempston,
    /// Connects to the TS-Pico's host, or disconnects.
    TsPico,
    /// Winds the tape to the segment with this index.
    WindTape(usize),
    RewindTape,
    LoopTape,
    /// Starts the entry with this index in [`super::Session::catalogue`].
    RunFile(usize),
    TapeMotor(Motor),
    TearOffPaper,

    Debug(DebugCommand),

    /// Opens the pane, or closes it if it is open.
    Pane(SidePane),
    Font(Font),
    Help,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialog {
    MyFiles,
    QuickSaves,
    Controls,
    Pokes,
}

#[derive(Clone, PartialEq)]
pub enum DebugCommand {
    Mode(DebugMode),
    Step,
    StepOver,
    StepOut,
    StepBack,
    AddBreakpoint(Box<Breakpoint>),
    /// These two take the breakpoint's index in the list.
    RemoveBreakpoint(usize),
    EnableBreakpoint(usize, bool),
    StopOnErrors,
    Edit(Box<Edit>),
}

impl From<DebugCommand> for Command {
    fn from(command: DebugCommand) -> Self {
        Self::Debug(command)
    }
}

/// Each but the last takes the path of a stored file.
#[derive(Clone, PartialEq)]
pub enum MyFilesCommand {
    Open(PathBuf),
    /// Asks where to write it.
    Export(PathBuf),
    Remove(PathBuf),
    /// Drops every change to this disk, or the RAM of this cartridge.
    PutBack(ProgramId),
}

impl Command {
    /// The command with which a player carries out `remedy`.
    pub fn mending(remedy: Remedy) -> Self {
        match remedy {
            Remedy::OriginalRom | Remedy::NamedRom(_) => Self::ChooseFile(FilePurpose::Rom),
            Remedy::SpectrumMode => Self::SpectrumMode,
            Remedy::AnotherSaveTape => Self::ChooseFile(FilePurpose::SaveTo),
            Remedy::Rewind => Self::Rewind,
            Remedy::Undo => Self::Undo,
            Remedy::AddCheck => Self::AddScreenshotCheck,
            Remedy::Pokes => Self::Dialog(Dialog::Pokes),
            Remedy::Controls => Self::Dialog(Dialog::Controls),
        }
    }

    /// For a command that lasts while its key is held, the command that ends it.
    pub fn on_release(&self) -> Option<Self> {
        match *self {
            Self::Press(stroke) => Some(Self::Release(stroke)),
            Self::PressControl(control) => Some(Self::ReleaseControl(control)),
            Self::Rewind => Some(Self::EndRewind),
            Self::FastForward => Some(Self::EndFastForward),
            _ => None,
        }
    }
}
