//! The names on a disk: finding a file or a folder, and listing them for CAT.

use std::sync::Arc;

use super::{DosEvent, Failure, Server};
use crate::basic::END_OF_LINE;
use crate::machine::disk::{DiskFile, Dos, FileKind};
use crate::machine::drive::Drive;

/// TOS puts this between folders, and before a path that starts at the root.
const SEPARATOR: u8 = b':';
const PARENT: &[u8] = b"^";
const NAME_COLUMNS: usize = 15;

/// The folders that `path` leads through from the current one, and its last name.
pub fn resolve<'a>(drive: &Drive, path: &'a [u8]) -> (Vec<Vec<u8>>, &'a [u8]) {
    let mut folders = drive.folders.clone();
    if drive.disk.dos != Dos::Tos {
        return (folders, path);
    }
    let mut names = path.split(|&code| code == SEPARATOR);
    let last = names.next_back().unwrap_or_default();
    for name in names {
        match name {
            [] => folders.clear(),
            PARENT => drop(folders.pop()),
            _ if folders.is_empty()
                && name.eq_ignore_ascii_case(&drive.disk.title)
                && !has_folder(drive, &[name.to_vec()]) => {}
            _ => folders.push(name.to_ascii_uppercase()),
        }
    }
    (folders, last)
}

/// A folder's name may be given without its extension, DIR.
fn is_in(file: &DiskFile, folders: &[Vec<u8>]) -> bool {
    let stem = |name: &Vec<u8>| {
        name.strip_suffix(b".DIR")
            .unwrap_or(name)
            .to_ascii_uppercase()
    };
    let path = file.folders.iter().take(folders.len());
    path.map(stem).eq(folders.iter().map(stem))
}

fn has_folder(drive: &Drive, folders: &[Vec<u8>]) -> bool {
    folders.is_empty() || drive.files().any(|file| is_in(file, folders))
}

pub fn folder(drive: &Drive, path: &[u8]) -> Result<Vec<Vec<u8>>, Failure> {
    let whole = [
        path.strip_suffix(&[SEPARATOR]).unwrap_or(path),
        &[SEPARATOR],
    ]
    .concat();
    let folders = resolve(drive, &whole).0;
    if has_folder(drive, &folders) {
        Ok(folders)
    } else {
        Err(Failure::NotFound(path.to_vec()))
    }
}

pub fn is_directly_in(file: &DiskFile, folders: &[Vec<u8>]) -> bool {
    file.folders.len() == folders.len() && is_in(file, folders)
}

impl Server<'_> {
    /// The newest file of this name, with its bytes. With no `kind`, any will do.
    pub(super) fn find(
        &mut self,
        path: &[u8],
        kind: Option<FileKind>,
    ) -> Result<(DiskFile, Arc<[u8]>), Failure> {
        let (folders, name) = resolve(&self.drive, path);
        let files = || self.drive.files();
        let fits = |file: &&DiskFile| {
            kind.is_none_or(|kind| file.kind == kind)
                && is_directly_in(file, &folders)
                && file.name.eq_ignore_ascii_case(name)
        };
        let is_exact = |file: &&DiskFile| self.dos() == Dos::Larken && file.name == name;
        let exact = files().filter(fits).find(is_exact);
        let on_disk = exact.or_else(|| files().find(fits)).cloned();
        let is_saved = on_disk
            .as_ref()
            .is_none_or(|file| self.drive.changes.contains(file));
        let file = on_disk.or_else(|| self.find_among_saves(name, folders, kind?));
        let file = file.ok_or_else(|| Failure::NotFound(path.to_vec()))?;
        if is_saved {
            let name = self.dos().name_on_tape(name);
            self.events.push(DosEvent::FoundInSaves(name));
        }
        let data = file.data.clone();
        Ok((
            file,
            data.map_err(|cause| Failure::Unusable(path.to_vec(), cause))?,
        ))
    }

    fn find_among_saves(
        &self,
        name: &[u8],
        folders: Vec<Vec<u8>>,
        kind: FileKind,
    ) -> Option<DiskFile> {
        let wanted = DiskFile {
            folders,
            ..DiskFile::new(name.to_vec(), kind, [0; 2])
        };
        self.machine
            .user_files
            .as_ref()?
            .for_disk(&wanted, &self.drive.disk)
    }
}

/// In a pattern, `+` stands for the rest of the name or of the extension, and `?` for one letter.
fn fits_pattern(name: &[u8], pattern: &[u8]) -> bool {
    let parts = |text: &[u8]| -> Vec<Vec<u8>> {
        let parts = text.split(|&code| code == b'.');
        parts.map(<[u8]>::to_ascii_uppercase).collect()
    };
    let fits = |(part, wanted): (&Vec<u8>, &Vec<u8>)| {
        let fixed = wanted.iter().take_while(|&&code| code != b'+').count();
        (part.len() == fixed || part.len() > fixed && wanted.len() > fixed)
            && (0..fixed).all(|at| wanted[at] == b'?' || wanted[at] == part[at])
    };
    let name_parts = [parts(name), vec![Vec::new()]].concat();
    pattern.is_empty() || name_parts.iter().zip(&parts(pattern)).all(fits)
}

/// What CAT prints: the title, and a row for each file under the current folder.
pub fn catalogue(drive: &Drive, pattern: &[u8]) -> Vec<u8> {
    // Control codes in a name would be obeyed.
    let plain = |&code: &u8| {
        if (b' '..=b'z').contains(&code) {
            code
        } else {
            b'?'
        }
    };
    let mut text: Vec<u8> = drive.disk.title.iter().map(plain).collect();
    text.push(END_OF_LINE);
    let (folders, pattern) = resolve(drive, pattern);
    let is_listed = |file: &&DiskFile| is_in(file, &folders) && fits_pattern(&file.name, pattern);
    for file in drive.files().filter(is_listed) {
        let path = [
            &file.folders[folders.len()..],
            std::slice::from_ref(&file.name),
        ]
        .concat();
        let name = path.join(&SEPARATOR);
        text.extend(name.iter().map(plain));
        let size =
            (file.data.as_ref()).map_or("damaged".to_string(), |data| data.len().to_string());
        let gap = NAME_COLUMNS.saturating_sub(name.len());
        text.extend(format!("{:gap$} {:9}{size:>7}\r", "", file.kind.name()).bytes());
    }
    text
}
