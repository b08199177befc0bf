//! Reading and writing whole files in any storage, with errors that name them.

use std::any::Any;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::{Draft, Storage, online};
use crate::basic;
use crate::firmware::rom;
use crate::formats::tape::wav::{self, Observer};
use crate::formats::{limits, text};
use crate::machine::Rom;
use crate::media::builtin;
use crate::media::software::{Software, Target, Unpacked};
use crate::media::symbols::Symbols;
use crate::printable::plain_error;

const LARGEST_SYMBOL_FILE: usize = 16 * limits::MB;

fn cannot_write(path: &Path) -> String {
    format!("{}: cannot write it", path.display())
}

impl dyn Storage + '_ {
    pub fn is_file(&self, path: &Path) -> bool {
        self.stamp(path).is_some()
    }

    pub fn read(&self, path: &Path) -> Result<Vec<u8>> {
        self.read_within(path, limits::of_file)
    }

    /// `limit` gives the largest size allowed for a file that starts with the given bytes.
    pub fn read_within(&self, path: &Path, limit: impl Fn(&[u8]) -> usize) -> Result<Vec<u8>> {
        self.open(path)
            .and_then(|file| limits::read(file, limit))
            .map_err(plain_error)
            .with_context(|| format!("{}: cannot read it", path.display()))
    }

    /// Reads a ROM from the files that `--rom` names. With none, it is the built-in firmware.
    pub fn read_rom(&self, paths: &[PathBuf]) -> Result<Rom> {
        let parts = paths
            .iter()
            .map(|path| Ok((path.as_path(), self.read(path)?)));
        rom::from_files(parts.collect::<Result<_>>()?)
    }

    /// Reads a file. If there is no such file, it is the built-in tape of that name, or the online archive's.
    pub fn read_software(&self, path: &Path, target: Target) -> Result<Software> {
        self.read_software_observed(path, target, &|_| Ok(()))
    }

    /// `observer` is told how the decoding of a recording is going, and can stop it.
    pub fn read_software_observed(
        &self,
        path: &Path,
        target: Target,
        observer: Observer,
    ) -> Result<Software> {
        if let Some(software) = self.read_recording(path, target, observer) {
            return software;
        }
        if builtin::tape(path).is_some() && !self.is_file(path) {
            return Software::built_in(&path.to_string_lossy())?.read_for(target);
        }
        if let Some(inner) = self.online_path(path) {
            let archive = self.online_archive();
            return archive
                .context(path.display().to_string())?
                .software(inner, target);
        }
        let (outer, inner) = self.split_at_archive(path);
        let mut file = Unpacked::within(outer, self.read(outer)?, inner, self.html_parser())?;
        // A listing's program is named after its file, however that was typed on a system that ignores case.
        if let Some(stored) = self.canonical(outer)
            && let Some(stem) = stored.file_stem().map(|stem| stem.to_string_lossy())
            && file.member.is_empty()
            && stem.to_lowercase() == file.stem.to_lowercase()
        {
            file.stem = stem.into();
        }
        self.software_in(file, target, observer)
    }

    /// Decodes a file, and reads any others that its `#! code` rows name.
    pub fn software_in(
        &self,
        file: Unpacked,
        target: Target,
        observer: Observer,
    ) -> Result<Software> {
        let mut software = Software::from_unpacked(file, target, self.sound_decoder(), observer)?;
        if self.has_user_folders() && software.file.member.is_empty() {
            let folder = software.file.path.with_file_name("");
            software
                .read_code_files(|name| self.read_within(&folder.join(name), |_| limits::MB))?;
        }
        Ok(software)
    }

    /// The path in the online archive that `name` stands for, unless a file has that name.
    pub fn online_path<'a>(&self, name: &'a Path) -> Option<&'a str> {
        let path = online::path_in(name)?;
        (!self.is_file(name)).then_some(path)
    }

    /// A path may lead into a zip as into a folder. Gives the file to read, and the rest of the path.
    /// For machine code, that is its `@ADDRESS`.
    pub fn split_at_archive<'a>(&self, path: &'a Path) -> (&'a Path, &'a Path) {
        let file = (path.components().as_path())
            .ancestors()
            .find(|file| self.is_file(file));
        if file.is_none()
            && let Some(text) = path.to_str()
            && let Some((file, address)) = text.rfind('@').map(|at| text.split_at(at))
            && self.is_file(file.as_ref())
        {
            return (file.as_ref(), address.as_ref());
        }
        let file = file.unwrap_or(path);
        (file, path.strip_prefix(file).unwrap_or("".as_ref()))
    }

    /// The files that a listing's `#! code` and `#! tape` rows name. Any other file, or a missing one, names none.
    pub fn code_files_of(&self, path: &Path) -> Vec<PathBuf> {
        let is_small = self
            .stamp(path)
            .is_some_and(|stamp| stamp.size <= limits::TEXT as u64);
        let bytes = is_small.then(|| self.read(path).ok()).flatten();
        let text = text::decode(
            &bytes
                .filter(|bytes| text::is_text(bytes))
                .unwrap_or_default(),
        );
        let names = basic::code_files(&text).into_iter();
        names
            .map(|name| path.with_file_name("").join(name))
            .collect()
    }

    /// Adds the symbols of an assembler's file.
    pub fn add_symbols(&self, symbols: &mut Symbols, path: &Path) -> Result<()> {
        let (bytes, name) = (
            self.read_within(path, |_| LARGEST_SYMBOL_FILE)?,
            path.display().to_string(),
        );
        ensure!(
            bytes.is_empty() || text::is_text(&bytes),
            "{name}: this is not a file of symbols: it is not text"
        );
        symbols.add(&text::decode(&bytes), &name)
    }

    pub fn read_symbols(&self, paths: &[PathBuf]) -> Result<Arc<Symbols>> {
        let mut symbols = Symbols::default();
        paths
            .iter()
            .try_for_each(|path| self.add_symbols(&mut symbols, path))?;
        Ok(symbols.into())
    }

    /// Decodes a WAV or a FLAC as it is read, since it may be too large for memory. Any other file
    /// gives nothing. A pipe is left unopened, since it cannot be read twice.
    pub fn read_recording(
        &self,
        path: &Path,
        target: Target,
        observer: Observer,
    ) -> Option<Result<Software>> {
        let size = self.stamp(path)?.size;
        let (mut file, mut start) = (self.open(path).ok()?, [0; wav::SIGNATURE_SIZE]);
        file.read_exact(&mut start).ok()?;
        if wav::is_wav(&start) {
            return Some(Software::from_wav(path, file, target, observer));
        }
        if !wav::is_flac(&start) || size > limits::LARGE_FILE as u64 {
            return None;
        }
        let sound = self.sound_decoder()?(&mut file, observer);
        let tape = sound.and_then(|sound| wav::read_decoded(sound, target.clock_hz, observer));
        Some(Software::from_recording(path, wav::FLAC_NAME, tape, target))
    }

    /// Replaces a file in one step, so that it is only ever the old one or the new one.
    /// Its folder is made if it is missing.
    pub fn write(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        self.make_folder_of(path)?;
        self.create(path)
            .and_then(|Draft { mut sink, commit }| {
                sink.write_all(bytes)?;
                drop(sink);
                commit()
            })
            .map_err(plain_error)
            .with_context(|| cannot_write(path))
    }

    /// Starts a file that grows during a run, and makes its folder if that is missing.
    pub fn start_stream(&self, path: &Path) -> io::Result<Draft> {
        self.make_missing_folder(path)?;
        self.create_stream(path)
    }

    pub fn make_folder_of(&self, path: &Path) -> Result<()> {
        let made = self.make_missing_folder(path).map_err(plain_error);
        made.with_context(|| cannot_write(path))
    }

    /// A file in the folder's place is left for the write to report, which does so more clearly.
    fn make_missing_folder(&self, path: &Path) -> io::Result<()> {
        let missing = path.parent().filter(|folder| !self.exists(folder));
        missing.map_or(Ok(()), |folder| self.make_folder(folder))
    }

    /// Makes the file's folder and fails as writing the file would, but leaves the file as it is.
    pub fn prepare_to_write(&self, path: &Path) -> Result<()> {
        self.make_folder_of(path)?;
        let draft = self.create(path).map_err(plain_error);
        draft.map(drop).with_context(|| cannot_write(path))
    }

    /// The lock is on the file's folder, so this makes the folder if it is missing.
    pub fn lock_for_writing(&self, path: &Path) -> Result<Box<dyn Any>> {
        self.make_folder_of(path)?;
        self.lock(path).with_context(|| cannot_write(path))
    }

    /// Replaces a file by what `change` makes of it, while other instances wait to do the same.
    /// A file that is missing, or is a device, counts as empty.
    pub fn update(
        &self,
        path: &Path,
        change: impl FnOnce(Vec<u8>) -> Result<Vec<u8>>,
    ) -> Result<()> {
        let _lock = self.lock_for_writing(path)?;
        let bytes = if self.is_file(path) {
            self.read(path)?
        } else {
            Vec::new()
        };
        self.write(
            path,
            &change(bytes).with_context(|| path.display().to_string())?,
        )
    }

    /// `STEM-N.png` beside `path`, with a number that no earlier picture or its text has taken.
    /// STEM is the name of `path`, less any number of its own.
    pub fn next_free_picture(&self, path: &Path) -> PathBuf {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let numbered = name
            .rsplit_once('-')
            .filter(|(_, end)| end.parse::<u64>().is_ok());
        let stem = numbered.map_or(&name[..], |(stem, _)| stem);
        let mut names =
            (1..).map(|number: u64| path.with_file_name(format!("{stem}-{number}.png")));
        names
            .find(|path| !self.exists(path) && !self.exists(&path.with_extension("txt")))
            .unwrap_or_default()
    }
}
