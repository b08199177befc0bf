//! Finding the files to try.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use walkdir::{DirEntry, WalkDir};

use crate::printable::{plain_error, with_slashes};

/// The cache, which also marks a folder as the output of a survey.
pub const CACHE_FOLDER: &str = ".ts2068-survey";

#[derive(Clone)]
pub struct Source {
    pub path: PathBuf,
    /// The path from the folder under which it was found, with `/` between its parts.
    pub name: String,
    /// That folder, or a named file's own, with every link followed.
    folder: Arc<Path>,
}

impl Source {
    /// A stranger's listing must not bring one of the user's other files onto a site.
    pub fn may_use(&self, file: &Path) -> bool {
        let real = file.canonicalize();
        real.is_ok_and(|real| real.starts_with(&self.folder))
    }
}

/// A hidden folder, or the output of a survey, holds nothing of the collection.
fn is_left_out(entry: &DirEntry) -> bool {
    let name = entry.file_name();
    let is_hidden = name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX";
    entry.depth() > 0
        && entry.file_type().is_dir()
        && (is_hidden || entry.path().join(CACHE_FOLDER).is_dir())
}

/// Every file under these paths, once and in order. One that cannot be read is among them.
pub fn find(paths: &[PathBuf]) -> Result<Vec<Source>> {
    let (mut sources, mut seen) = (Vec::new(), HashSet::new());
    for root in paths {
        let real_root = root.canonicalize().map_err(plain_error);
        let real_root = real_root.with_context(|| format!("{}: cannot read it", root.display()))?;
        let folder: Arc<Path> = match real_root.parent() {
            Some(parent) if !real_root.is_dir() => parent.into(),
            _ => real_root.as_path().into(),
        };
        let walk = WalkDir::new(root).follow_links(true).sort_by_file_name();
        for entry in walk.into_iter().filter_entry(|entry| !is_left_out(entry)) {
            let path = match entry {
                Ok(entry) if entry.file_type().is_dir() => continue,
                Ok(entry) => entry.into_path(),
                Err(error) if error.loop_ancestor().is_some() => continue,
                Err(error) => error.path().unwrap_or(root).into(),
            };
            let inner = path.strip_prefix(root).unwrap_or(&path);
            if seen.insert(real_root.join(inner)) {
                let (name, folder) = (name_of(root, inner), folder.clone());
                sources.push(Source { path, name, folder });
            }
        }
    }
    Ok(sources)
}

fn name_of(root: &Path, inner: &Path) -> String {
    match root.file_name() {
        Some(name) if inner.as_os_str().is_empty() => name.display().to_string(),
        _ => with_slashes(inner.display()),
    }
}
