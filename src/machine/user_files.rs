//! How a LOAD reaches the files that the user has saved, which are kept outside the machine.

use std::collections::HashSet;

use super::Block;
use super::disk::{Disk, DiskFile};
use super::wanted::Wanted;

/// Whose files to look among.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SavedBy {
    ThisProgram,
    Anyone,
}

/// The user's files, as the program in one machine sees them.
pub trait UserFiles: Send + Sync {
    /// The blocks of the newest such file, and of those that were saved with it.
    fn for_tape(&self, wanted: &Wanted, saved_by: SavedBy) -> Option<Vec<Block>>;

    /// The newest file of the name, folder and type of `wanted` that was saved elsewhere than on `disk`.
    fn for_disk(&self, wanted: &DiskFile, disk: &Disk) -> Option<DiskFile>;

    /// The files that have been saved on `disk`, the oldest first.
    fn changes_to(&self, disk: &Disk) -> Vec<DiskFile>;

    /// The short hash of the blocks of every file that has been saved.
    fn digests(&self) -> HashSet<u64>;
}
