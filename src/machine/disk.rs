//! A disk as its DOS shows it to a program: a title and a list of files.

use std::sync::Arc;

/// The name of Oliger's menu program. Its other numbered files are states.
pub const OLIGER_MENU: &[u8] = b"0";

/// The disk operating system that formatted a disk. Each has its own BASIC statements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Dos {
    Larken,
    Oliger,
    Aerco,
    Tos,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Program,
    Numbers,
    Characters,
    Code,
    /// All of a program's variables, with or without the byte that ends them in memory.
    Variables,
    /// The machine's memory, as the DOS saved it in mid-run.
    State,
    /// Bytes that have no address, such as a text.
    Data,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DiskFile {
    /// The name as a program spells it, with any extension and without padding.
    pub name: Vec<u8>,
    /// The folders that lead to the file from the root. Only TOS has folders.
    pub folders: Vec<Vec<u8>>,
    pub kind: FileKind,
    /// The first parameter of a tape's header: a start line, an address, or an array's name in the high byte.
    pub start: u16,
    /// The length of a program without its variables.
    pub program_length: u16,
    /// The file's bytes without any header, or else what is wrong with them.
    pub data: Result<Arc<[u8]>, String>,
}

impl DiskFile {
    /// An empty file in the root, with the two parameters of a tape's header.
    pub fn new(name: Vec<u8>, kind: FileKind, [start, program_length]: [u16; 2]) -> Self {
        Self {
            name,
            folders: Vec::new(),
            kind,
            start,
            program_length,
            data: Ok(Arc::default()),
        }
    }

    pub fn replaces(&self, other: &Self) -> bool {
        (self.kind, &self.folders) == (other.kind, &other.folders)
            && self.name.eq_ignore_ascii_case(&other.name)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Disk {
    pub dos: Dos,
    pub title: Vec<u8>,
    pub files: Vec<DiskFile>,
    /// What is wrong with the image as a whole.
    pub damage: Vec<String>,
    /// The image that all this was read from, which a snapshot keeps.
    pub image: Arc<[u8]>,
    /// The image's short hash, under which the changes to the disk are stored.
    pub id: u64,
}
