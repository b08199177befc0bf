//! The files that programs have saved, to tape or to a disk, and finding the one that a LOAD asks for.
//!
//! A save tape may have files that the store lacks, from an earlier release or from `ts2068 run`.
//! These are read where they are, and count as saved by no known program.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::item::EARLIER_SAVES;
use super::{Item, Kind, Label, Store};
use crate::digest;
use crate::formats::snapshot::drive;
use crate::formats::tape::{Tape, header, tap};
use crate::machine::disk::{Disk, DiskFile, FileKind};
use crate::machine::{Block, SavedBy, UserFiles, Wanted};
use crate::media::catalogue::Catalogue;
use crate::media::{ProgramId, program};
use crate::storage::Stamp;

/// The files on a tape have no dates. Those of each tape get the milliseconds from a multiple of this.
const DATES_OF_A_TAPE: Duration = Duration::from_secs(1000);

pub struct TapeOfSaves {
    path: PathBuf,
    stamp: Option<Stamp>,
    /// Each file as a TAP, with the short hash of its blocks.
    files: Vec<(u64, Arc<[u8]>)>,
}

impl Store {
    pub fn set_save_tapes(&self, paths: impl IntoIterator<Item = PathBuf>) {
        let tape = |path| TapeOfSaves {
            path,
            stamp: None,
            files: Vec::new(),
        };
        self.state().save_tapes = paths.into_iter().map(tape).collect();
    }

    /// An item for each file of the save tapes that is none of `stored`.
    pub(super) fn only_on_save_tapes(&self, stored: &[Item]) -> Vec<Item> {
        if self.state().save_tapes.is_empty() {
            return Vec::new();
        }
        let hidden: HashSet<u64> = self
            .items(Kind::Hidden)
            .iter()
            .filter_map(|item| item.digest)
            .collect();
        let dates = stored
            .iter()
            .filter_map(|item| Some((item.digest?, item.label.date)));
        let dates: HashMap<u64, Duration> = dates.collect();
        let state = &mut *self.state();
        let mut items = Vec::new();
        for (tape, index) in state.save_tapes.iter_mut().zip(0..) {
            let stamp = self.storage.stamp(&tape.path);
            if std::mem::replace(&mut tape.stamp, stamp) != stamp {
                let bytes = stamp.and_then(|_| self.storage.read(&tape.path).ok());
                let blocks = tap::blocks(&bytes.unwrap_or_default());
                let as_tap = |file| {
                    (
                        digest::short(file),
                        tap::write(file).unwrap_or_default().into(),
                    )
                };
                tape.files = header::files(&blocks).map(as_tap).collect();
            }
            // A file is newer than any stored one that lies before it on the tape.
            let mut date = DATES_OF_A_TAPE * index;
            for (digest, bytes) in &tape.files {
                date += Duration::from_millis(1);
                match dates.get(digest) {
                    Some(&stored) => date = date.max(stored),
                    None if hidden.contains(digest) => {}
                    None => {
                        let item = Item::new(&*self.storage, unowned(Kind::Save, date), *digest);
                        state.cache.insert(item.path.clone(), bytes.clone());
                        items.push(item);
                    }
                }
            }
        }
        items
    }

    /// A save tape is only ever added to, so a file that is to go from it is marked instead.
    pub(super) fn hide_on_save_tapes(&self, blocks: &[Block]) {
        if !self.state().save_tapes.is_empty() {
            let mark = Item::new(
                &*self.storage,
                unowned(Kind::Hidden, Duration::ZERO),
                digest::short(blocks),
            );
            self.write(&mark.path, Arc::default(), None);
        }
    }

    /// Stores the blocks of one whole file.
    pub fn put_save(&self, program: ProgramId, title: &str, blocks: &[Block]) {
        let label = self.label(Kind::Save, program, title);
        // A block that is too long for a TAP is reported by the save tape.
        if let Ok(bytes) = tap::write(blocks) {
            let item = Item::new(&*self.storage, label, digest::short(blocks));
            self.write(&item.path, bytes.into(), None);
        }
    }

    /// `blocks` are what the save tape gets, with the name cut short and no folder.
    pub fn put_disk_change(&self, disk: u64, title: &str, file: &DiskFile, blocks: &[Block]) {
        let changes = self.disk_changes(Some(disk));
        let earlier = changes.iter().rfind(|(_, earlier)| file.replaces(earlier));
        let label = self.label(Kind::DiskChange, ProgramId::of_medium(disk), title);
        self.put(
            label,
            &drive::write_file(file),
            earlier.map(|(item, _)| &*item.path),
        );
        self.hide_on_save_tapes(blocks);
    }

    pub fn blocks_in(&self, save: &Path) -> Vec<Block> {
        tap::blocks(&self.read_small(save))
    }

    pub fn disk_file_in(&self, change: &Path) -> Option<DiskFile> {
        drive::read_file(&self.read_small(change))
    }

    /// The changes to one disk, or to all. The oldest is first.
    fn disk_changes(&self, disk: Option<u64>) -> Vec<(Item, DiskFile)> {
        let mut items = self.items(Kind::DiskChange);
        items.retain(|item| disk.is_none_or(|disk| item.label.owner.medium == disk));
        let with_file = |item: Item| self.disk_file_in(&item.path).map(|file| (item, file));
        items.into_iter().rev().filter_map(with_file).collect()
    }

    /// A saved program as a tape, with the files that were saved after it for it to load.
    pub fn saved_program(&self, save: &Item) -> Vec<Block> {
        let mut saves = self.items(Kind::Save);
        saves.retain(|item| item.label.owner == save.label.owner);
        let from_it = saves.iter().rev().skip_while(|item| item.path != save.path);
        let blocks: Vec<Block> = from_it
            .flat_map(|item| self.blocks_in(&item.path))
            .collect();
        program::with_its_parts(&blocks)
    }

    /// The store as the machine that runs `program` sees it.
    pub fn files_for(&self, program: ProgramId) -> Arc<dyn UserFiles> {
        Arc::new(ProgramFiles {
            store: self.clone(),
            program,
        })
    }
}

fn unowned(kind: Kind, date: Duration) -> Label {
    Label {
        kind,
        date,
        owner: ProgramId::titled(EARLIER_SAVES),
        title: EARLIER_SAVES.into(),
        play: None,
    }
}

struct ProgramFiles {
    store: Store,
    program: ProgramId,
}

impl UserFiles for ProgramFiles {
    fn for_tape(&self, wanted: &Wanted, saved_by: SavedBy) -> Option<Vec<Block>> {
        let store = &self.store;
        let mut saves = store.items(Kind::Save);
        saves.retain(|item| saved_by == SavedBy::Anyone || item.label.owner == self.program);
        // A TAP has two bytes of length before its first block.
        let is_wanted = |item: &&Item| {
            let bytes = store.read_small(&item.path);
            bytes
                .get(2..2 + header::HEADER_BLOCK_SIZE)
                .is_some_and(|block| wanted.matches(block))
        };
        let newest = saves.iter().find(is_wanted).map(|item| item.label.clone());
        if saved_by == SavedBy::Anyone {
            let mut changes = store.disk_changes(None);
            changes.retain(|(item, file)| {
                file.kind != FileKind::Variables
                    && newest
                        .as_ref()
                        .is_none_or(|save| save.date < item.label.date)
            });
            let mut on_tape = changes
                .iter()
                .rev()
                .filter_map(|(_, file)| file.tape_blocks(&file.name).ok());
            if let Some(blocks) = on_tape.find(|blocks| wanted.matches(&blocks[0])) {
                return Some(blocks);
            }
        }
        let owner = newest?.owner;
        saves.retain(|item| item.label.owner == owner);
        let blocks: Vec<Block> = saves
            .iter()
            .rev()
            .flat_map(|item| store.blocks_in(&item.path))
            .collect();
        wanted.newest_in(&blocks).map(<[Block]>::to_vec)
    }

    fn for_disk(&self, wanted: &DiskFile, disk: &Disk) -> Option<DiskFile> {
        let (store, name) = (&self.store, disk.dos.name_on_tape(&wanted.name));
        let from_tape = store.items(Kind::Save).into_iter().find_map(|item| {
            let tape = Tape::of_blocks(store.blocks_in(&item.path));
            let mut file = Catalogue::of_tape(&tape.segments)
                .entries
                .into_iter()
                .next()?
                .file;
            // On a tape, variables are a program that has no lines.
            if file.kind == FileKind::Program && file.program_length == 0 {
                file.kind = FileKind::Variables;
            }
            (file.kind == wanted.kind && file.name.eq_ignore_ascii_case(name.trim_ascii_end()))
                .then_some((item, file))
        });
        let from_disk = store
            .disk_changes(None)
            .into_iter()
            .rfind(|(_, file)| file.replaces(wanted));
        let newest = from_tape
            .into_iter()
            .chain(from_disk)
            .max_by_key(|(item, _)| item.label.date);
        newest.map(|(_, file)| file)
    }

    fn changes_to(&self, disk: &Disk) -> Vec<DiskFile> {
        let changes = self.store.disk_changes(Some(disk.id));
        changes.into_iter().map(|(_, file)| file).collect()
    }

    fn digests(&self) -> HashSet<u64> {
        let store = &self.store;
        let items = [store.items(Kind::Save), store.items(Kind::Hidden)].concat();
        let digest = |item: &Item| {
            item.digest
                .unwrap_or_else(|| digest::short(store.blocks_in(&item.path)))
        };
        items.iter().map(digest).collect()
    }
}
