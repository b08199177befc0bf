//! Any file that a user can open, recognised by its content and taken out of any archive.

mod archive;
mod basic_cartridge;
mod code_tape;
mod conversion;
mod description;
mod identity;
mod listing_tape;
mod programs;
mod sides;
mod unpacked;

use std::io::{self, Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail};

use super::catalogue::Choice;
use super::symbols::Symbols;
use super::{builtin, export, program};
use crate::basic::{self, Listing};
use crate::dialect::Dialect;
use crate::formats::archive_index::IndexRow;
use crate::formats::snapshot::{Snapshot, sna, szx, z80};
use crate::formats::tape::wav::{Observer, SoundDecoder};
use crate::formats::tape::{Tape, csw, pzx, tap, tzx, warajevo, wav};
use crate::formats::{Kind, cartridge, disk, intel_hex, limits, pok, scr, text};
use crate::machine::Chunk;
use crate::machine::drive::Drive;
use crate::machine::tape::CLOCK_HZ;
use crate::printable::plain_error;
use archive::DEEPEST_ARCHIVE;

pub use super::screen_viewer::viewer_state;
pub use archive::can_be_opened;
pub use conversion::picture_of_state;
pub use identity::title_of;
pub use unpacked::Unpacked;

#[derive(Clone)]
pub enum Content {
    Tape(Tape),
    /// The programs of one text.
    Listing(Vec<Listing>),
    Disk(Drive),
    Cartridge(Vec<Chunk>),
    Snapshot(Box<Snapshot>),
    Screen(scr::ScreenFile),
    Pokes(Vec<pok::PokeSet>),
}

/// What must be known of a machine in order to read a file for it. The default is the TS 2068.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Target {
    /// A tape's pauses and samples become T-states of this clock.
    pub clock_hz: u32,
    pub dialect: Dialect,
}

impl Default for Target {
    fn default() -> Self {
        Self {
            clock_hz: CLOCK_HZ,
            dialect: Dialect::Timex,
        }
    }
}

#[derive(Clone)]
pub struct Software {
    pub file: Unpacked,
    pub target: Target,
    pub content: Content,
    /// The program to start, if that is not the first.
    pub choice: Option<Choice>,
    /// The assembler's labels that a listing may use, as [`Self::set_symbols`] has given them.
    pub symbols: Arc<Symbols>,
    /// One of our own games, or the ABASHI of 1988.
    pub is_built_in: bool,
    /// For a medium that is taken from a machine, the short hash of the file that it came from.
    pub medium: Option<u64>,
    /// For a tape of the online archive, the row that gives its title and how it starts.
    pub index_row: Option<Arc<IndexRow>>,
}

fn recorded(tape: io::Result<Tape>) -> Result<Content> {
    let tape = tape.map_err(plain_error);
    Ok(Content::Tape(tape.context("cannot read the recording")?))
}

impl Unpacked {
    /// Plain machine code can pass for a damaged file of any kind.
    fn with_advice(&self, error: anyhow::Error) -> anyhow::Error {
        let source = &self.source;
        if export::extension(source.as_ref()) != "bin" {
            return error;
        }
        anyhow!("{error:#}. To run it as machine code, add its address, as in {source}@32768")
    }

    fn content(
        &self,
        target: Target,
        decoder: Option<SoundDecoder>,
        observer: Observer,
    ) -> Result<Content> {
        let bytes = &self.bytes;
        Ok(match self.kind {
            Kind::Tap => Content::Tape(tap::read(bytes, target.clock_hz)?),
            Kind::Tzx => Content::Tape(tzx::read(bytes, target.clock_hz)?),
            Kind::Pzx => Content::Tape(pzx::read(bytes, target.clock_hz)?),
            Kind::Warajevo => Content::Tape(warajevo::read(bytes, target.clock_hz)?),
            Kind::Csw => Content::Tape(csw::read(bytes, target.clock_hz)?),
            Kind::Disk(_) => Content::Disk(Drive::new(disk::read(bytes)?.into())),
            Kind::Recording(wav::NAME) => recorded(wav::read_observed(
                Cursor::new(bytes),
                target.clock_hz,
                observer,
            ))?,
            Kind::Recording(_) => recorded(wav::read_compressed(
                bytes,
                decoder,
                target.clock_hz,
                observer,
            ))?,
            Kind::Dck => Content::Cartridge(cartridge::read_dck(bytes)?),
            Kind::Dump(address) => Content::Cartridge(cartridge::read_dump(bytes, address)?),
            Kind::Szx => Content::Snapshot(szx::read(bytes)?.into()),
            Kind::Z80 => Content::Snapshot(z80::read(bytes)?.into()),
            Kind::Sna => Content::Snapshot(sna::read(bytes)?.into()),
            Kind::Scr => Content::Screen(scr::read(bytes)),
            Kind::Text if bytes.len() > limits::TEXT => {
                return Err(limits::exceeded(limits::TEXT)).context("cannot read it as a listing");
            }
            Kind::Text => Content::Listing(basic::tokenize_with_symbols(
                &text::decode(bytes),
                target.dialect,
                None,
            )?),
            Kind::IntelHex => {
                let code = intel_hex::read(bytes)?;
                Content::Tape(Tape::of_blocks(code_tape::blocks(&self.stem, &code)?))
            }
            Kind::Pok => Content::Pokes(pok::read(&text::decode(bytes))?),
            Kind::Empty => bail!("the file is empty"),
            Kind::Zip | Kind::Gzip => {
                bail!("the archives in it are nested over {DEEPEST_ARCHIVE} deep")
            }
            Kind::Unsupported(what) => bail!("this is {what}, which cannot be opened"),
            Kind::Document(what) => bail!("this is {what}; save it as plain text or as HTML"),
            Kind::Unknown => {
                bail!("this is not a tape, a disk, a listing, a cartridge, a snapshot or a screen")
            }
        })
    }
}

impl Software {
    fn new(file: Unpacked, target: Target, content: Content) -> Self {
        Self {
            file,
            target,
            content,
            choice: None,
            symbols: Arc::default(),
            is_built_in: false,
            medium: None,
            index_row: None,
        }
    }

    /// A WAV is decoded as it is read, since it may be too large for memory.
    pub fn from_wav(
        name: &Path,
        recording: impl Read + Seek,
        target: Target,
        observer: Observer,
    ) -> Result<Self> {
        let tape = wav::read_observed(recording, target.clock_hz, observer);
        Self::from_recording(name, wav::NAME, tape, target)
    }

    /// `tape` is what was read from a recording in that `format`.
    pub fn from_recording(
        name: &Path,
        format: &'static str,
        tape: io::Result<Tape>,
        target: Target,
    ) -> Result<Self> {
        let file = Unpacked::named(name, Kind::Recording(format));
        let content = recorded(tape).context(file.source.clone())?;
        Ok(Self::new(file, target, content))
    }

    pub fn built_in(name: &str) -> Result<Self> {
        let bytes =
            builtin::tape(name.as_ref()).with_context(|| format!("no tape {name} is built in"))?;
        Ok(Self {
            is_built_in: true,
            ..Self::from_bytes(name.as_ref(), bytes.to_vec())?
        })
    }

    pub fn from_bytes(name: &Path, bytes: Vec<u8>) -> Result<Self> {
        Self::decode(name, bytes, Target::default(), &|_| Ok(()))
    }

    /// `observer` is told how the decoding of a recording is going, and can stop it.
    pub fn decode(name: &Path, bytes: Vec<u8>, target: Target, observer: Observer) -> Result<Self> {
        Self::from_unpacked(Unpacked::of(name, bytes)?, target, None, observer)
    }

    pub fn from_unpacked(
        mut file: Unpacked,
        target: Target,
        decoder: Option<SoundDecoder>,
        observer: Observer,
    ) -> Result<Self> {
        let content = file.content(target, decoder, observer);
        let content = content.map_err(|error| file.with_advice(error));
        let mut content =
            content.map_err(|error| match error.downcast::<basic::ListingErrors>() {
                Ok(errors) => errors.in_file(&file.source).into(),
                Err(error) => error.context(file.source.clone()),
            })?;
        if matches!(file.kind, Kind::Recording(_)) {
            file.bytes = Vec::new();
        }
        let companions = std::mem::take(&mut file.companions);
        match &mut content {
            Content::Listing(listings) => {
                let notes = (listings.iter())
                    .flat_map(|listing| listing.notes.iter().chain(&listing.doubts));
                file.warnings
                    .extend(notes.map(|note| format!("{}:{note}", file.source)));
            }
            Content::Tape(tape) if !companions.is_empty() => {
                let read = |side: &Unpacked| side.content(target, decoder, observer);
                sides::join(&mut file, tape, &companions, read)?
            }
            _ => {}
        }
        let mut software = Self::new(file, target, content);
        if !software.file.member.is_empty() {
            software.take_code_files(&companions)?;
        }
        software.is_built_in = software.abashi_1988().is_some();
        Ok(software)
    }

    /// The tape, disk or cartridge that is in a machine, which no file stands for.
    pub fn in_machine(content: Content, target: Target) -> Self {
        let (name, kind) = match &content {
            Content::Disk(drive) => ("the disk", Kind::Disk(drive.disk.dos)),
            Content::Cartridge(_) => ("the cartridge", Kind::Dck),
            _ => ("the tape", Kind::Tzx),
        };
        let file = Unpacked {
            path: PathBuf::new(),
            ..Unpacked::named(name.as_ref(), kind)
        };
        Self::new(file, target, content)
    }

    /// The same medium, for a machine with another clock or BASIC. A recording is not read again.
    pub fn read_for(mut self, target: Target) -> Result<Self> {
        let is_timed = matches!(self.content, Content::Tape(_) | Content::Listing(_));
        if target == self.target || !is_timed || self.file.bytes.is_empty() || self.medium.is_some()
        {
            return Ok(self);
        }
        let content = self.file.content(target, None, &|_| Ok(()));
        match content.context(self.file.source.clone())? {
            Content::Listing(listings) => self.replace_listings(listings),
            content => self.content = content,
        }
        self.target = target;
        self.set_symbols(self.symbols.clone());
        Ok(self)
    }

    /// For bytes that were read from no file of the name that they were given.
    pub fn without_path(mut self) -> Self {
        self.file.stem = self.title();
        self.file.path = PathBuf::new();
        self
    }

    pub fn is_in_machine(&self) -> bool {
        self.file.path.as_os_str().is_empty()
    }

    /// The programs of a listing. Other software has none.
    pub fn listings(&self) -> &[Listing] {
        match &self.content {
            Content::Listing(listings) => listings,
            _ => &[],
        }
    }

    /// What is wrong with a tape or a disk, in one sentence.
    pub fn damage(&self) -> Option<String> {
        match &self.content {
            Content::Tape(tape) => program::damage_in(tape),
            Content::Disk(drive) => {
                let count = drive.files().filter(|file| file.data.is_err()).count();
                let files = (count > 0).then(|| format!("{count} of its files cannot be read"));
                let faults = drive.disk.damage.iter().cloned().chain(files);
                faults.reduce(|all, fault| format!("{all}; {fault}"))
            }
            _ => None,
        }
    }

    /// As [`Self::damage`], after the file's name.
    pub fn damage_warning(&self) -> Option<String> {
        Some(format!("{}: {}", self.file.source, self.damage()?))
    }

    /// The tape in the file, or a tape made from its listing.
    pub fn tape(&self) -> Result<Tape> {
        match &self.content {
            Content::Tape(tape) => Ok(tape.clone()),
            Content::Listing(listings) => self.tape_of(listings),
            _ => Err(self.wrong_kind("not a tape")),
        }
    }

    /// The error for a file of a kind that will not do. `reason` ends the sentence.
    pub fn wrong_kind(&self, reason: &str) -> anyhow::Error {
        let (source, kind) = (&self.file.source, self.file.kind.name());
        anyhow!("{source}: this is {kind}, {reason}")
    }
}
