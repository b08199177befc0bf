//! The files that a command reads and writes, checked before it opens any of them.
//!
//! No output may replace a file that the command reads, another of its outputs, or a program.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::DISK;
use super::atomic_file::{is_windows_device, resolve};
use super::overwrite_guard::{self, OutputKind};

/// Whether this system's usual file system does.
const IGNORES_CASE: bool = cfg!(any(windows, target_os = "macos"));

/// Every path in the plan has its links resolved.
#[derive(Clone, Default)]
pub struct FilePlan {
    /// Programs, scripts and ROMs that are read as they were before the command.
    inputs: HashSet<PathBuf>,
    /// The files that a script compares with, which only `--update` may write.
    expected: HashSet<PathBuf>,
    outputs: HashSet<PathBuf>,
}

/// Hard links are the same file by two paths. A pipe is never compared, as opening it may block.
fn contains_file(paths: &HashSet<PathBuf>, file: &Path) -> bool {
    let is_same =
        |path: &PathBuf| path.is_file() && same_file::is_same_file(path, file).unwrap_or(false);
    file.is_file() && paths.iter().any(is_same)
}

/// Once `new` had been made, `new/../game.tap` would name a file that no check has seen.
fn check_way_to(path: &Path) -> Result<()> {
    let is_dead_end = |folder: &Path| folder.ends_with("..") && !folder.exists();
    ensure!(
        !path.ancestors().any(is_dead_end),
        "{}: cannot write it: the folder before `..` does not exist",
        path.display()
    );
    Ok(())
}

impl FilePlan {
    /// A file that an earlier step writes is the command's own, and no input.
    pub fn add_input(&mut self, path: &Path) {
        let path = resolve(path);
        if !self.outputs.contains(&path) && !self.expected.contains(&path) {
            self.inputs.insert(path);
        }
    }

    pub fn add_inputs<'a>(&mut self, paths: impl IntoIterator<Item = &'a PathBuf>) {
        paths.into_iter().for_each(|path| self.add_input(path));
    }

    /// A file to open, and the files that go onto its tape if it is a listing.
    pub fn add_software(&mut self, path: &Path) {
        self.add_input(DISK.split_at_archive(path).0);
        self.add_inputs(&DISK.code_files_of(path));
    }

    pub fn add_expected(&mut self, path: &Path) {
        let path = resolve(path);
        if !self.outputs.contains(&path) {
            self.expected.insert(path);
        }
    }

    /// Takes in what another script of the same suite reads.
    pub fn add_inputs_of(&mut self, other: Self) {
        self.inputs.extend(other.inputs);
        self.expected.extend(other.expected);
    }

    /// For a step of a script, which may write a file that an earlier step wrote.
    pub fn add_export(&mut self, path: &Path, output: OutputKind) -> Result<()> {
        if !self.outputs.contains(&resolve(path)) {
            self.add_output(path, output)?;
        }
        Ok(())
    }

    /// Call this once every input is in the plan.
    pub fn add_output(&mut self, path: &Path, output: OutputKind) -> Result<()> {
        self.check_not_input(path)?;
        overwrite_guard::check(path, output)?;
        self.reserve(path)
    }

    /// SAVE replaces nothing, so its tape may be an input too.
    pub fn add_save_tape(&mut self, path: &Path) -> Result<()> {
        self.reserve(path)
    }

    fn reserve(&mut self, path: &Path) -> Result<()> {
        check_way_to(path)?;
        let is_device = path.exists() && !path.is_file() || is_windows_device(path);
        let file = resolve(path);
        let differs_only_in_case = |other: &PathBuf| other.as_os_str().eq_ignore_ascii_case(&file);
        let is_taken = IGNORES_CASE && self.outputs.iter().any(differs_only_in_case);
        ensure!(
            self.outputs.insert(file) && !is_taken || is_device,
            "{}: one output would overwrite another; give each a file name of its own",
            path.display()
        );
        Ok(())
    }

    pub fn check_not_input(&self, path: &Path) -> Result<()> {
        if contains_file(&self.inputs, path) || contains_file(&self.expected, path) {
            bail!(overwrites_input(path));
        }
        Ok(())
    }

    /// Whether `--update` may replace this expected file.
    pub fn check_update(&self, path: &Path, output: OutputKind) -> Result<()> {
        check_way_to(path)?;
        ensure!(!contains_file(&self.inputs, path), overwrites_input(path));
        overwrite_guard::check(path, output)
    }
}

fn overwrites_input(path: &Path) -> String {
    format!(
        "{}: the result would overwrite what it is made from",
        path.display()
    )
}
