//! What the user has made: runs, quick saves, saved files, changes to disks, cartridge RAM, drafts and ROMs.
//!
//! Each is a file of its own, whose name is never used for other content. So instances that share a
//! storage need no lock: a new state is a new file, and an instance removes only the file that its
//! own last state came from. What cannot be written stays in memory, and counts as stored until it is.

mod backup;
mod cartridge_ram;
mod drafts;
mod item;
mod roms;
mod runs;
mod saves;

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::Result;

use crate::digest;
use crate::media::ProgramId;
use crate::storage::{MemoryStorage, Storage};
use saves::TapeOfSaves;

pub use backup::is_from_backup;
pub use item::{Item, Kind, Label, Play, SLOTS, safe_title};
pub use runs::FALSE_START_PRESSES;

/// A file that could not be written.
#[derive(Clone)]
struct Unstored {
    bytes: Arc<[u8]>,
    /// The stored file that goes once this one is safe.
    replaces: Option<PathBuf>,
    cause: String,
}

#[derive(Default)]
struct StoreState {
    today: Duration,
    /// The latest date of any item that has been seen. A clock that is coarse or wrong must not upset their order.
    latest: Duration,
    unstored: BTreeMap<PathBuf, Unstored>,
    /// The small files that have been read. They never change.
    cache: HashMap<PathBuf, Arc<[u8]>>,
    /// The tapes that SAVE adds to. The files of a later one count as newer.
    save_tapes: Vec<TapeOfSaves>,
    /// For each cartridge, the short hash of the RAM that this instance last read or stored.
    cartridge_ram: HashMap<u64, u64>,
    /// The draft that this instance wrote last.
    own_draft: Option<PathBuf>,
}

/// Clones are the same store.
#[derive(Clone)]
pub struct Store {
    storage: Arc<dyn Storage>,
    state: Arc<Mutex<StoreState>>,
}

/// An empty store in memory, as a script has.
impl Default for Store {
    fn default() -> Self {
        Self::new(Arc::new(MemoryStorage::default()))
    }
}

impl Store {
    pub fn new(storage: Arc<dyn Storage>) -> Self {
        Self {
            storage,
            state: Arc::default(),
        }
    }

    fn state(&self) -> MutexGuard<'_, StoreState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// `today` is the time since 1970.
    pub fn set_date(&self, today: Duration) {
        self.state().today = today;
    }

    /// A label for something that is made now.
    pub fn label(&self, kind: Kind, owner: ProgramId, title: &str) -> Label {
        if self.state().latest.is_zero() {
            Kind::all().for_each(|kind| drop(self.items(kind)));
        }
        let mut state = self.state();
        state.latest = state.today.max(state.latest + Duration::from_millis(1));
        Label {
            kind,
            date: state.latest,
            owner,
            title: title.into(),
            play: None,
        }
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let mut paths = self.storage.list(folder);
        let is_inside = |path: &&PathBuf| path.parent() == Some(folder);
        paths.extend(self.state().unstored.keys().filter(is_inside).cloned());
        paths.sort_unstable();
        paths.dedup();
        paths
    }

    /// The newest is first.
    pub fn items(&self, kind: Kind) -> Vec<Item> {
        let paths = self.list(&kind.folder(&*self.storage));
        let mut items: Vec<Item> = paths
            .iter()
            .filter_map(|path| Item::at(kind, path))
            .collect();
        for unstored in self.state().unstored.values() {
            items.retain(|item| Some(&item.path) != unstored.replaces.as_ref());
        }
        if kind == Kind::Save {
            items.extend(self.only_on_save_tapes(&items));
        }
        items.sort_by_key(|item| Reverse((item.label.date, item.label.play)));
        if kind != Kind::Run
            && let Some(newest) = items.first()
        {
            let mut state = self.state();
            state.latest = state.latest.max(newest.label.date);
        }
        items
    }

    pub fn newest(&self, kind: Kind, owner: ProgramId) -> Option<Item> {
        self.items(kind)
            .into_iter()
            .find(|item| item.label.owner == owner)
    }

    pub fn read(&self, path: &Path) -> Result<Arc<[u8]>> {
        let state = self.state();
        let unstored = state.unstored.get(path).map(|unstored| &unstored.bytes);
        let in_memory = unstored.or(state.cache.get(path)).cloned();
        drop(state);
        in_memory.map_or_else(|| Ok(self.storage.read(path)?.into()), Ok)
    }

    /// For the files that every LOAD looks through. One that another instance has just removed is empty.
    fn read_small(&self, path: &Path) -> Arc<[u8]> {
        let Ok(bytes) = self.read(path) else {
            return Arc::default();
        };
        self.state().cache.insert(path.into(), bytes.clone());
        bytes
    }

    /// The file that this one `replaces` is removed once this one is safe.
    pub fn put(&self, label: Label, bytes: &[u8], replaces: Option<&Path>) -> Item {
        let item = Item::new(&*self.storage, label, digest::short([bytes]));
        self.write(&item.path, bytes.into(), replaces.map(Path::to_path_buf));
        item
    }

    fn write(&self, path: &Path, bytes: Arc<[u8]>, mut replaces: Option<PathBuf>) {
        let superseded = replaces
            .as_ref()
            .and_then(|old| self.state().unstored.remove(old));
        if let Some(superseded) = superseded {
            replaces = superseded.replaces;
        }
        replaces.take_if(|old| old == path);
        match self.storage.write(path, &bytes) {
            Ok(()) => {
                self.state().unstored.remove(path);
                if let Some(old) = replaces {
                    // A file that cannot be removed only takes room.
                    let _ = self.storage.remove(&old);
                }
            }
            Err(error) => {
                let cause = error.root_cause().to_string();
                self.state().unstored.insert(
                    path.into(),
                    Unstored {
                        bytes,
                        replaces,
                        cause,
                    },
                );
            }
        }
    }

    /// Tries again to write whatever is only in memory.
    pub fn retry(&self) {
        let paths: Vec<PathBuf> = self.state().unstored.keys().cloned().collect();
        for path in paths {
            let unstored = self.state().unstored.get(&path).cloned();
            if let Some(file) = unstored {
                self.write(&path, file.bytes, file.replaces);
            }
        }
    }

    pub fn is_stored(&self, path: &Path) -> bool {
        !self.state().unstored.contains_key(path)
    }

    /// How many things are not stored and why, if any is not.
    pub fn failure(&self) -> Option<(usize, String)> {
        let unstored = &self.state().unstored;
        Some((unstored.len(), unstored.values().next()?.cause.clone()))
    }

    /// Removes an item or a ROM for good.
    pub fn remove(&self, path: &Path) -> Result<()> {
        let is_save = path.parent() == Some(&Kind::Save.folder(&*self.storage));
        let saved = is_save.then(|| self.blocks_in(path));
        let unstored = self.state().unstored.remove(path);
        let replaced = unstored.and_then(|unstored| unstored.replaces);
        for path in replaced.as_deref().into_iter().chain([path]) {
            if self.storage.exists(path) {
                self.storage
                    .remove(path)
                    .map_err(crate::printable::plain_error)?;
            }
        }
        if let Some(blocks) = saved {
            self.hide_on_save_tapes(&blocks);
        }
        Ok(())
    }
}
