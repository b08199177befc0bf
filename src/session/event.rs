//! What a session hands to its front end.

use super::command::{Dialog, FilePurpose};
use crate::machine::sound::FrameSound;
use crate::message::Message;
use crate::operator::diagnostics::report::ErrorReport;

/// A front end ignores the events that it has no means for.
pub enum Event {
    /// A message that has just been shown, for a log such as standard error.
    Message(Message),
    /// The sound of one tick. It is empty in silence, and while the machine runs faster than normal.
    Sound(FrameSound),
    /// BASIC has stopped with an error.
    BasicError(ErrorReport),
    /// Ask the user for a file, and apply `Command::UseFile`.
    ChooseFile(FilePurpose),
    /// Read the clipboard, and apply `Command::PasteText`.
    ReadClipboard,
    WriteClipboard(String),
    /// Give the picture this scale.
    Resize(u32),
    ToggleHelp,
    ShowDialog(Dialog),
    /// List the files of the disk, since no program has started.
    ShowCatalogue,
    /// The user wants to go on with this draft, which is stored at this path.
    OpenDraft(std::path::PathBuf, String),
    /// Nothing will be lost, or the user has been warned: call `Session::finish` and close.
    Quit,
}
