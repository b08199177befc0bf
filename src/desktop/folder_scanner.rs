//! Trying the programs in the user's folders for the library, in the background, as `survey` does.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};
use std::{slice, thread};

use anyhow::Result;
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use crate::formats::png;
use crate::host::{self, DISK};
use crate::machine::picture::{HEIGHT, Rgb, WIDTH};
use crate::message::Message;
use crate::session::Session;
use crate::session::library::LibraryEntry;
use crate::survey::{self, Cache, Program};

const UPDATE_INTERVAL: Duration = Duration::from_millis(250);

#[derive(Default)]
struct Scan {
    /// The entries of each file, in the order of the files.
    entries: Vec<Vec<LibraryEntry>>,
    files_done: usize,
    problem: Option<Message>,
    is_finished: bool,
}

#[derive(Default)]
pub struct FolderScanner {
    /// The thread has only a weak reference to this, by which it finds that it has been cancelled.
    scan: Option<Arc<Mutex<Scan>>>,
    folders: Vec<PathBuf>,
    was_library_open: bool,
    updated_at: Option<Instant>,
    /// How many entries the library has from these folders.
    shown: usize,
}

fn lock(scan: &Mutex<Scan>) -> MutexGuard<'_, Scan> {
    scan.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The picture of an entry from a folder.
pub fn picture(path: &Path) -> Option<Vec<Rgb>> {
    png::decode(&DISK.read(path).ok()?, WIDTH, HEIGHT).ok()
}

impl FolderScanner {
    /// Looks through the folders whenever the library opens, and tells the session what is found.
    pub fn poll(&mut self, session: &mut Session) {
        let is_open = session.library().is_some();
        let has_opened = !std::mem::replace(&mut self.was_library_open, is_open) && is_open;
        if !is_open {
            return;
        }
        let folders = &session.settings().library_folders;
        if *folders != self.folders {
            (self.folders, self.shown) = (folders.clone(), 0);
            self.start();
        } else if has_opened && self.scan.is_none() && !folders.is_empty() {
            self.start();
        }
        if self
            .updated_at
            .is_none_or(|at| at.elapsed() >= UPDATE_INTERVAL)
        {
            self.updated_at = Some(Instant::now());
            self.update(session);
        }
    }

    fn start(&mut self) {
        let scan = Arc::<Mutex<Scan>>::default();
        let (shared, folders) = (Arc::downgrade(&scan), self.folders.clone());
        thread::spawn(move || {
            let scanned = run(&folders, &shared);
            if let Some(scan) = shared.upgrade() {
                let mut scan = lock(&scan);
                (scan.problem, scan.is_finished) = (scanned.err().map(Message::from), true);
            }
        });
        self.scan = Some(scan);
    }

    fn update(&mut self, session: &mut Session) {
        let Some(shared) = self.scan.clone() else {
            return;
        };
        let scan = lock(&shared);
        // The last scan's entries stay until this one has caught up.
        let count = scan.entries.iter().map(Vec::len).sum();
        if scan.is_finished || count > self.shown {
            self.shown = count;
            session.set_folder_entries(scan.entries.concat());
        }
        session.set_folder_note(match &scan.problem {
            Some(problem) => problem.sentence(None, None),
            None if scan.is_finished => String::new(),
            None => format!("Tried {} of {} files", scan.files_done, scan.entries.len()),
        });
        if scan.is_finished {
            self.scan = None;
        }
    }
}

/// A folder that cannot be read does not keep the others from being tried.
fn run(folders: &[PathBuf], scan: &Weak<Mutex<Scan>>) -> Result<()> {
    let (mut sources, mut unread) = (Vec::new(), Ok(()));
    for folder in folders {
        match survey::find(slice::from_ref(folder)) {
            Ok(found) => sources.extend(found),
            Err(error) => unread = Err(error),
        }
    }
    if let Some(scan) = scan.upgrade() {
        lock(&scan).entries.resize(sources.len(), Vec::new());
    }
    let cache = Cache::open(&host::cache_folder().join("library"))?;
    let try_file = |(index, source): (usize, &survey::Source)| {
        anyhow::ensure!(scan.strong_count() > 0, "the scan has been cancelled");
        let record = cache.record_of(source)?;
        let key = record.key.clone();
        let entries = Program::all_in(source, record).filter_map(|program| entry(&program, &cache));
        if let (entries, Some(scan)) = (entries.collect(), scan.upgrade()) {
            let mut scan = lock(&scan);
            scan.entries[index] = entries;
            scan.files_done += 1;
        }
        Ok(key)
    };
    // One core is left for the game.
    let threads = thread::available_parallelism().map_or(1, |cores| cores.get() - 1);
    let pool = ThreadPoolBuilder::new()
        .num_threads(threads.max(1))
        .build()?;
    let files = sources.par_iter().enumerate().with_max_len(1);
    let keys: Vec<String> = pool.install(|| files.map(try_file).collect::<Result<_>>())?;
    // A drive that is unplugged keeps its findings.
    unread.map(|()| cache.keep_only(keys.iter().map(String::as_str)))
}

fn entry(program: &Program, cache: &Cache) -> Option<LibraryEntry> {
    let (examined, mut path) = (&program.examined, program.source.path.clone());
    path.extend(Path::new(&examined.member));
    let entry = LibraryEntry::of_finding(
        &program.title,
        &program.medium_name(),
        path,
        &examined.finding,
    )?;
    Some(entry.with_picture(cache.picture_of(examined)))
}
