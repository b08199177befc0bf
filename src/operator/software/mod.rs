//! Whatever a user may open, told by its content and taken out of any archive.

mod converting;

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::{builtin, files};
use crate::basic::{self, Listing};
use crate::formats::snapshot::{Snapshot, sna, szx, z80};
use crate::formats::tape::{Tape, csw, header, pzx, tap, tzx, wav};
use crate::formats::{self, Kind, cartridge, compressed, scr, text};
use crate::machine::Chunk;

const DEEPEST_ARCHIVE: u32 = 3;

pub enum Content {
    Tape(Tape),
    Listing(Listing),
    Cartridge(Vec<Chunk>),
    /// A screen is a machine that shows it and does nothing.
    Snapshot(Box<Snapshot>),
}

/// A file's bytes, once they are out of any archive.
pub struct Unpacked {
    /// The file's name, for messages.
    pub source: String,
    /// Its name without folder or extension.
    pub stem: String,
    pub kind: Kind,
    pub bytes: Vec<u8>,
    pub warnings: Vec<String>,
}

pub struct Software {
    pub file: Unpacked,
    pub content: Content,
}

fn stem(name: impl AsRef<Path>) -> String {
    name.as_ref()
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

fn built_in_tape(name: &Path) -> Option<Vec<u8>> {
    let tape = builtin::TAPES
        .iter()
        .find(|tape| name.as_os_str() == tape.0);
    tape.map(|(_, bytes)| bytes.to_vec())
}

impl Unpacked {
    /// Reads a file, or the built-in tape of that name if there is no such file.
    pub fn read(path: &Path) -> Result<Self> {
        match built_in_tape(path).filter(|_| !path.is_file()) {
            Some(bytes) => Self::of(path, bytes),
            None => Self::of(path, files::read(path)?),
        }
    }

    fn of(path: &Path, bytes: Vec<u8>) -> Result<Self> {
        let mut file = Self {
            source: path.display().to_string(),
            stem: stem(path),
            kind: formats::identify(&bytes),
            bytes,
            warnings: Vec::new(),
        };
        for _ in 0..DEEPEST_ARCHIVE {
            let source = file.source.clone();
            match file.kind {
                Kind::Gzip => file.gunzip().context(source)?,
                Kind::Zip => file.unzip().context(source)?,
                _ => break,
            }
        }
        Ok(file)
    }

    fn gunzip(&mut self) -> Result<()> {
        self.bytes = compressed::gunzip(&self.bytes)
            .map_err(files::cause)
            .context("cannot unpack it")?;
        self.kind = formats::identify(&self.bytes);
        self.stem = stem(&self.stem);
        Ok(())
    }

    /// Takes the best thing to open, and the first by name among equals.
    fn unzip(&mut self) -> Result<()> {
        let files = compressed::unzip(&self.bytes)
            .map_err(files::cause)
            .context("cannot unpack it")?;
        let mut usable: Vec<(Kind, String, Vec<u8>)> = files
            .into_iter()
            .map(|(name, bytes)| (formats::identify(&bytes), name, bytes))
            .filter(|(kind, _, bytes)| {
                *kind < Kind::Text || *kind == Kind::Text && basic::is_listing(&text::decode(bytes))
            })
            .collect();
        ensure!(
            !usable.is_empty(),
            "the archive holds no tape, listing, cartridge, snapshot or screen"
        );
        usable.sort_by_key(|file| file.0);
        let (kind, name, bytes) = usable.remove(0);
        if !usable.is_empty() {
            self.warnings.push(format!(
                "{}: took {name}, one of {} files in it that could be opened",
                self.source,
                usable.len() + 1
            ));
        }
        (self.source, self.stem) = (format!("{}/{name}", self.source), stem(&name));
        (self.kind, self.bytes) = (kind, bytes);
        Ok(())
    }

    fn content(&self) -> Result<Content> {
        let bytes = &self.bytes;
        Ok(match self.kind {
            Kind::Tap => Content::Tape(tap::read(bytes)),
            Kind::Tzx => Content::Tape(tzx::read(bytes)),
            Kind::Pzx => Content::Tape(pzx::read(bytes)),
            Kind::Csw => Content::Tape(csw::read(bytes)),
            Kind::Wav => Content::Tape(
                wav::read(bytes).map_err(|error| anyhow!("cannot read the recording: {error}"))?,
            ),
            Kind::Dck => Content::Cartridge(cartridge::read_dck(bytes)?),
            Kind::Dump(address) => Content::Cartridge(cartridge::read_dump(bytes, address)?),
            Kind::Szx => Content::Snapshot(szx::read(bytes)?.into()),
            Kind::Z80 => Content::Snapshot(z80::read(bytes)?.into()),
            Kind::Sna => Content::Snapshot(sna::read(bytes)?.into()),
            Kind::Scr => Content::Snapshot(scr::read(bytes).into()),
            Kind::Text => Content::Listing(basic::tokenize(&text::decode(bytes))?),
            Kind::Empty => bail!("the file is empty"),
            Kind::Zip | Kind::Gzip => bail!("the archives in it are nested too deeply"),
            Kind::Unsupported(what) => bail!("this is {what}, which cannot be opened"),
            Kind::Unknown => {
                bail!("this is not a tape, a listing, a cartridge, a snapshot or a screen")
            }
        })
    }
}

impl Software {
    pub fn read(path: &Path) -> Result<Self> {
        Self::of(Unpacked::read(path)?)
    }

    pub fn built_in(name: &str) -> Result<Self> {
        let bytes =
            built_in_tape(name.as_ref()).with_context(|| format!("no tape {name} is built in"))?;
        Self::from_bytes(name.as_ref(), bytes)
    }

    pub fn from_bytes(name: &Path, bytes: Vec<u8>) -> Result<Self> {
        Self::of(Unpacked::of(name, bytes)?)
    }

    fn of(mut file: Unpacked) -> Result<Self> {
        let content =
            file.content()
                .map_err(|error| match error.downcast::<basic::Mistakes>() {
                    Ok(mistakes) => mistakes.in_file(&file.source).into(),
                    Err(error) => error.context(file.source.clone()),
                })?;
        if let Content::Listing(listing) = &content {
            file.warnings.extend(
                listing
                    .notes
                    .iter()
                    .map(|note| format!("{}:{note}", file.source)),
            );
        }
        Ok(Self { file, content })
    }

    /// The tape that it is, or that its listing makes.
    pub fn tape(&self) -> Result<Tape> {
        match &self.content {
            Content::Tape(tape) => Ok(tape.clone()),
            Content::Listing(listing) => Ok(tape_of(listing, &self.file.stem, None)),
            _ => bail!(
                "{}: this is {}, not a tape",
                self.file.source,
                self.file.kind.name()
            ),
        }
    }
}

/// `start_line` overrules the listing's own.
pub fn tape_of(listing: &Listing, name: &str, start_line: Option<u16>) -> Tape {
    let start_line = start_line.or(listing.start_line);
    Tape::of_blocks(header::program_blocks(
        &basic::encode_name(name),
        start_line,
        &listing.program,
        &listing.variables,
    ))
}
