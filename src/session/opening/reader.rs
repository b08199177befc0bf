//! Reading a file in the background, since a long recording takes many seconds to decode.

use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;

use crate::formats::tape::wav::Progress;
use crate::media::software::{Software, Target};
use crate::session::environment::Environment;
use crate::session::platform::Task;
use crate::storage::Storage;

/// No file up to this size takes long to read, unless it was made to.
const LARGEST_QUICK_FILE: u64 = 64 << 10;

/// Dropping a reader cancels the reading.
pub struct BackgroundReader {
    /// The task has only a weak reference to this, by which it finds that it has been cancelled.
    progress: Arc<Mutex<Option<Progress>>>,
    task: Task<Result<Software>>,
}

/// A missing file is quick too, and a pipe is not.
pub fn is_quick(storage: &dyn Storage, path: &Path) -> bool {
    let (path, _) = storage.split_at_archive(path);
    !storage.exists(path)
        || storage
            .stamp(path)
            .is_some_and(|stamp| stamp.size <= LARGEST_QUICK_FILE)
}

impl BackgroundReader {
    /// `check` runs in the background too, and can refuse what has been read.
    pub fn start(
        environment: &Environment,
        path: &Path,
        target: Target,
        check: impl FnOnce(&Software) -> Result<()> + Send + 'static,
    ) -> Self {
        let progress: Arc<Mutex<Option<Progress>>> = Arc::default();
        let shared = Arc::downgrade(&progress);
        let observer = move |progress: Progress| {
            let shared = shared.upgrade().ok_or(io::ErrorKind::Interrupted)?;
            *shared.lock().unwrap_or_else(PoisonError::into_inner) = Some(progress);
            Ok(())
        };
        let (storage, path) = (environment.storage.clone(), path.to_path_buf());
        let task = Task::start(&*environment.platform, move || {
            let software = storage.read_software_observed(&path, target, &observer)?;
            check(&software).map(|()| software)
        });
        Self { progress, task }
    }

    /// Only a recording reports its progress.
    pub fn progress(&self) -> Option<Progress> {
        *self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn poll(&self) -> Option<Result<Software>> {
        self.task.poll()
    }
}
