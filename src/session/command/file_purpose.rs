//! The reasons for which a user is asked to choose a file.

use std::path::PathBuf;

use crate::media::catalogue;
use crate::media::export::{self, SCREENS, SNAPSHOTS, TAPES};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FilePurpose {
    Open,
    InsertTape,
    InsertCartridge,
    Rom,
    SpectrumRom,
    SaveTo,
    SaveTape,
    /// The entry with this index in the catalogue.
    SaveFile(usize),
    SaveSnapshot,
    SaveScreenshot,
    RecordScript,
    RecordGif,
    /// The item of My files that was last chosen for export, and its extension.
    Export(&'static [&'static str; 1]),
    BackUp,
    Restore,
    /// A folder, whose programs join the library.
    LibraryFolder,
}

impl FilePurpose {
    pub fn title(self) -> &'static str {
        match self {
            Self::Open => "Open a tape, disk, listing, cartridge, snapshot or screen",
            Self::InsertTape => "Put a tape in the deck, or a disk in the drive",
            Self::InsertCartridge => "Put a cartridge in the slot",
            Self::Rom => "Choose a ROM image",
            Self::SpectrumRom => "Choose a Spectrum's ROM",
            Self::SaveTo => "Choose the tape that SAVE adds to",
            Self::SaveTape => "Save the tape as TAP, TZX or WAV",
            Self::SaveFile(_) => {
                "Save the file as TAP, as a listing (BAS), a picture (PNG) or its bytes (BIN)"
            }
            Self::SaveSnapshot => "Save a snapshot as SZX or Z80",
            Self::SaveScreenshot => "Save a screenshot as PNG or SCR",
            Self::RecordScript => "Record a script, which starts the program afresh",
            Self::RecordGif => "Record an animated GIF",
            Self::Export(_) => "Export it as a file",
            Self::BackUp => "Back up all of My files as one zip",
            Self::Restore => "Add the contents of a backup to My files",
            Self::LibraryFolder => "Add a folder to the library",
        }
    }

    /// The extensions of the file to write, the usual one first. A file to read has none.
    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Open
            | Self::InsertTape
            | Self::InsertCartridge
            | Self::Rom
            | Self::Restore
            | Self::LibraryFolder
            | Self::SpectrumRom => &[],
            Self::SaveTo => &TAPES[..1],
            Self::SaveTape => &TAPES,
            Self::SaveFile(_) => &catalogue::EXTENSIONS,
            Self::SaveSnapshot => &SNAPSHOTS,
            Self::SaveScreenshot => &SCREENS,
            Self::RecordScript => &["script"],
            Self::RecordGif => &["gif"],
            Self::Export(extension) => extension,
            Self::BackUp => &["zip"],
        }
    }

    /// SAVE only ever adds to its tape.
    pub fn replaces_file(self) -> bool {
        self != Self::SaveTo && !self.extensions().is_empty()
    }

    /// Adds the usual extension to a name that lacks a right one.
    pub fn complete(self, path: PathBuf) -> PathBuf {
        match self.extensions() {
            known @ [usual, ..] if !known.contains(&export::extension(&path).as_str()) => {
                path.with_added_extension(usual)
            }
            _ => path,
        }
    }
}
