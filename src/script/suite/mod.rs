//! Many scripts as one test run.

pub mod html;
pub mod junit;
mod markup;

use std::collections::{BTreeMap, HashSet};
use std::num::NonZeroUsize;
use std::path::{Component, Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::{env, thread};

use anyhow::{Result, anyhow};
use walkdir::WalkDir;

use super::{Runner, Script, Unmet, Updates};
use crate::console;
use crate::machine::Rom;
use crate::operator::debugger::profile::Profile;
use crate::operator::{Notice, Operator, files};

pub const OUTPUT_FOLDER: &str = "test-results";

pub struct Suite {
    pub rom: Rom,
    /// Where the pictures of failures go.
    pub output: PathBuf,
    pub updates: Option<Arc<Updates>>,
    pub threads: NonZeroUsize,
    pub profiles: bool,
}

/// How one script went. Nothing in it depends on the host or the moment.
pub struct Outcome {
    pub name: String,
    pub frames: u64,
    pub printed: String,
    /// Warnings, and then where the pictures of a failure are.
    pub notes: Vec<String>,
    pub changes: Vec<String>,
    pub profiles: Vec<Profile>,
    pub failure: Option<anyhow::Error>,
}

impl Outcome {
    pub fn unmet(&self) -> Option<&Unmet> {
        self.failure.as_ref()?.downcast_ref()
    }

    /// The script or one of its files is at fault, and not the program under test.
    pub fn is_error(&self) -> bool {
        self.failure.is_some() && self.unmet().is_none()
    }

    pub fn verdict(&self) -> &'static str {
        match &self.failure {
            None => "ok",
            Some(_) if self.is_error() => "ERROR",
            Some(_) => "FAILED",
        }
    }

    pub fn message(&self) -> Option<String> {
        self.failure
            .as_ref()
            .map(|error| console::printable(format_args!("{error:#}")))
    }

    /// The screen in a frame, and the notes.
    pub fn details(&self) -> Vec<String> {
        let screen = self.unmet().map(Unmet::framed_screen).unwrap_or_default();
        screen
            .into_iter()
            .chain(self.notes.iter().map(console::printable))
            .collect()
    }
}

/// Such as `3 passed, 1 failed`.
pub fn summary(outcomes: &[Outcome]) -> String {
    let failed = outcomes
        .iter()
        .filter(|outcome| outcome.failure.is_some())
        .count();
    let counts = format!("{} passed, {failed} failed", outcomes.len() - failed);
    match outcomes.iter().map(|outcome| outcome.changes.len()).sum() {
        0 => counts,
        1 => format!("{counts}, 1 expected file written"),
        changed => format!("{counts}, {changed} expected files written"),
    }
}

/// Every script under these paths, once and in order. A file that is named is taken as it is.
pub fn find(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let (mut scripts, mut seen) = (Vec::new(), HashSet::new());
    for path in paths {
        let walk = WalkDir::new(path)
            .follow_links(true)
            .sort_by_file_name()
            .into_iter();
        let shown = walk.filter_entry(|entry| {
            entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
        });
        for entry in shown {
            let found = match entry {
                Ok(entry) if entry.file_type().is_dir() => continue,
                Ok(entry) if entry.depth() > 0 && !is_script(entry.path()) => continue,
                Ok(entry) => entry.into_path(),
                // A link that leads nowhere, or back to a folder above it.
                Err(error)
                    if error.depth() > 0
                        && error
                            .path()
                            .is_some_and(|path| path.is_symlink() && !is_script(path)) =>
                {
                    continue;
                }
                Err(error) => {
                    let name = error.path().unwrap_or(path).display().to_string();
                    let cause = error
                        .into_io_error()
                        .map_or_else(|| anyhow!("it leads to itself"), files::cause);
                    return Err(cause.context(format!("{name}: cannot read it")));
                }
            };
            if seen.insert(found.canonicalize().unwrap_or(found.clone())) {
                scripts.push(found.strip_prefix(".").unwrap_or(&found).to_path_buf());
            }
        }
    }
    Ok(scripts)
}

fn is_script(path: &Path) -> bool {
    files::extension(path) == "script"
}

/// A place within `output` that mirrors `path`, so that no two share one.
pub fn output_stem(output: &Path, path: &Path) -> PathBuf {
    let here = env::current_dir().unwrap_or_default();
    let path = path.strip_prefix(here).unwrap_or(path).with_extension("");
    let parts = path.components().filter_map(|part| match part {
        Component::Normal(name) => Some(name),
        Component::ParentDir => Some("_up".as_ref()),
        _ => None,
    });
    output.join(parts.collect::<PathBuf>())
}

impl Suite {
    /// `tell` hears of each outcome in the order of the scripts, as soon as it can.
    pub fn run(
        &self,
        scripts: &[PathBuf],
        mut tell: impl FnMut(&Outcome) -> Result<()>,
    ) -> Result<Vec<Outcome>> {
        let next = AtomicUsize::new(0);
        thread::scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            for _ in 0..self.threads.get().min(scripts.len()) {
                let (sender, next) = (sender.clone(), &next);
                scope.spawn(move || {
                    let mut indices =
                        std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                    // Sending fails once nobody is listening.
                    indices.try_for_each(|index| {
                        sender.send((index, self.test(scripts.get(index)?))).ok()
                    })
                });
            }
            drop(sender);
            let (mut outcomes, mut early) = (Vec::new(), BTreeMap::new());
            for (index, outcome) in receiver {
                early.insert(index, outcome);
                while let Some(outcome) = early.remove(&outcomes.len()) {
                    tell(&outcome)?;
                    outcomes.push(outcome);
                }
            }
            Ok(outcomes)
        })
    }

    fn test(&self, path: &Path) -> Outcome {
        let stem = output_stem(&self.output, path);
        Unmet::remove_exhibits(&stem);
        let mut runner = Runner::for_test(Operator::new(self.rom.clone()));
        runner.updates = self.updates.clone();
        if self.profiles {
            runner.start_profiling();
        }
        let (mut printed, mut notes) = (Vec::new(), Vec::new());
        let mut warn = |notice: &Notice| notes.push(notice.to_string());
        let failure = Script::read(path)
            .and_then(|script| runner.run(&script, &mut printed, &mut warn))
            .err();
        if let Some(unmet) = failure
            .as_ref()
            .and_then(|error| error.downcast_ref::<Unmet>())
        {
            notes.extend(unmet.write_exhibits(&stem));
        }
        Outcome {
            name: console::printable(path.display()),
            frames: runner.operator.frames_run(),
            printed: String::from_utf8_lossy(&printed).into_owned(),
            notes,
            profiles: runner.operator.take_profiles(),
            changes: runner.changes,
            failure,
        }
    }
}
