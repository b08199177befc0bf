//! What the operator reports to whoever is running it.

use super::diagnostics::report::ErrorReport;
use super::dos::DosError;
use crate::machine::Block;
use crate::machine::disk::DiskFile;
use crate::message::Message;

pub enum Event {
    /// The machine has saved a whole file: a header and its data, or a block with no header.
    Saved(Vec<Block>),
    /// The DOS has saved `file`, which would be `blocks` on a tape.
    SavedToDisk {
        disk: u64,
        disk_title: String,
        file: DiskFile,
        blocks: Vec<Block>,
    },
    BasicError(ErrorReport),
    /// The user should be warned of this. BASIC stops with a report too, unless the program catches that with ON ERR.
    DosFailed(DosError),
    Message(Message),
    /// A LOAD has taken the file of this name from among the user's saves.
    FoundInSaves(String),
    /// No program has started, so the user should pick one. A message says why.
    ShowCatalogue,
}
