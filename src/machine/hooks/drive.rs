//! A disk drive. It has no ports and no ROM: the emulator serves the DOS's statements itself.

use std::sync::Arc;

use crate::machine::disk::{Disk, DiskFile, Dos, OLIGER_MENU};
use crate::machine::{Block, Machine};

/// What the DOS is waiting for the firmware to finish.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum DosStep {
    #[default]
    Idle,
    /// The next statement is meant for the DOS.
    Prefixed,
    Evaluating,
    Printing,
    RemovingVariables,
    MakingRoom,
    Loading,
}

/// A DOS statement in progress.
#[derive(Clone, Default)]
pub struct DosTask {
    pub step: DosStep,
    /// The address after the ROM's count of a statement, from which it runs that statement.
    pub interpreter: u16,
    /// Where the statement ends, while CH_ADD points to one that stands in for it.
    pub end: u16,
    /// The screen's output routine, while that is switched off. Otherwise 0.
    pub screen_output: u16,
    /// The outline of the statement so far, or the text that is left to print, backwards.
    pub bytes: Vec<u8>,
    /// The blocks that the ROM gets in place of the tape's, the next one first.
    pub blocks: Vec<Block>,
}

/// What to do in place of the next statement, when a disk is opened.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DriveRequest {
    /// Runs the file with this index in [`Drive::files`].
    Run(usize),
    Catalogue,
}

#[derive(Clone)]
pub struct Drive {
    pub disk: Arc<Disk>,
    /// The saved files that a snapshot has brought with it. They lie over the disk's own.
    pub carried: Arc<Vec<DiskFile>>,
    /// The files that the user has saved on this disk, the oldest first. They lie over all others.
    pub changes: Arc<Vec<DiskFile>>,
    /// The path of the current folder.
    pub folders: Vec<Vec<u8>>,
    pub request: Option<DriveRequest>,
    pub task: DosTask,
}

impl Drive {
    pub fn new(disk: Arc<Disk>) -> Self {
        Self {
            disk,
            carried: Arc::default(),
            changes: Arc::default(),
            folders: Vec::new(),
            request: None,
            task: DosTask::default(),
        }
    }

    /// The same disk and saves, under a DOS that has just started.
    pub fn after_restart(&self) -> Self {
        Self {
            carried: self.carried.clone(),
            changes: self.changes.clone(),
            ..Self::new(self.disk.clone())
        }
    }

    /// The disk's files, each replaced in its place by any save of it, and then the other saved ones.
    pub fn files(&self) -> impl Iterator<Item = &DiskFile> {
        let mut files: Vec<&DiskFile> = self.disk.files.iter().collect();
        for saved in self.carried.iter().chain(self.changes.iter()) {
            let place = files.iter().position(|file| saved.replaces(file));
            files.retain(|file| !saved.replaces(file));
            files.insert(place.unwrap_or(files.len()), saved);
        }
        files.into_iter()
    }

    pub fn add_change(&mut self, file: DiskFile) {
        let changes = Arc::make_mut(&mut self.changes);
        changes.retain(|earlier| !file.replaces(earlier));
        changes.push(file);
    }

    pub fn holds_same_files(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.disk, &other.disk) && Arc::ptr_eq(&self.changes, &other.changes)
    }

    /// The index of the file that the DOS runs when the machine is switched on.
    pub fn boot_file(&self) -> Option<usize> {
        let name = match self.disk.dos {
            Dos::Larken => b"AUTOSTART",
            Dos::Oliger => OLIGER_MENU,
            Dos::Aerco => b"boot.bas",
            Dos::Tos => b"START",
        };
        let is_boot =
            |file: &DiskFile| file.folders.is_empty() && file.name.eq_ignore_ascii_case(name);
        self.files().position(is_boot)
    }

    /// Whether a file has been asked for, and is not yet in memory.
    pub fn is_loading(&self) -> bool {
        self.request.is_some() || !self.task.blocks.is_empty()
    }

    pub(super) fn take_block(&mut self) -> Option<Block> {
        let blocks = &mut self.task.blocks;
        let is_due = self.task.step == DosStep::Loading && !blocks.is_empty();
        is_due.then(|| blocks.remove(0))
    }
}

impl Machine {
    /// A DOS statement that is in progress goes on, with the new disk.
    pub fn insert_disk(&mut self, drive: Drive) {
        let task = self.drive.take().map(|old| old.task).unwrap_or_default();
        self.drive = Some(Drive { task, ..drive });
    }

    /// Brings the disk's changes up to date with the user's files.
    pub fn read_disk_changes(&mut self) {
        if let (Some(drive), Some(files)) = (&mut self.drive, &self.user_files) {
            let changes = files.changes_to(&drive.disk);
            if changes != *drive.changes {
                drive.changes = Arc::new(changes);
            }
        }
    }

    pub fn drive(&self) -> Option<&Drive> {
        self.drive.as_ref()
    }

    /// `None` while no disk is in.
    pub fn drive_mut(&mut self) -> &mut Option<Drive> {
        &mut self.drive
    }
}
