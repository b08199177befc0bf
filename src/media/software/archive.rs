//! Taking the best thing to open out of an archive. A name in an archive never becomes a path.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};

use crate::basic;
use crate::formats::compressed::Unpacker;
use crate::formats::{self, Kind, text};
use crate::printable::plain_error;

pub const DEEPEST_ARCHIVE: u32 = 3;
/// A text in a zip is taken for a listing if its first rows, up to this many, hold BASIC.
const ROWS_TO_TELL: usize = 500;

/// A file's bytes, once they are out of any archive.
#[derive(Clone)]
pub struct Unpacked {
    /// The file itself, or the archive that it came out of.
    pub path: PathBuf,
    /// The file's name, for messages.
    pub source: String,
    /// The file's name without folder or extension.
    pub stem: String,
    pub kind: Kind,
    /// Empty for a recording, which is too large to keep.
    pub bytes: Vec<u8>,
    pub warnings: Vec<String>,
}

fn stem(name: impl AsRef<Path>) -> String {
    let stem = name.as_ref().file_stem().unwrap_or_default();
    stem.to_string_lossy().into_owned()
}

pub fn can_be_opened(kind: Kind, bytes: &[u8]) -> bool {
    let start = || -> String {
        text::sample(bytes)
            .split_inclusive('\n')
            .take(ROWS_TO_TELL)
            .collect()
    };
    kind < Kind::Text || kind == Kind::Text && basic::is_listing(&start())
}

impl Unpacked {
    pub(super) fn named(path: &Path, kind: Kind) -> Self {
        Self {
            path: path.into(),
            source: path.display().to_string(),
            stem: stem(path),
            kind,
            bytes: Vec::new(),
            warnings: Vec::new(),
        }
    }

    pub fn of(path: &Path, bytes: Vec<u8>) -> Result<Self> {
        let mut file = Self::named(path, formats::identify(&bytes));
        file.bytes = bytes;
        let mut unpacker = Unpacker::default();
        for _ in 0..DEEPEST_ARCHIVE {
            let source = file.source.clone();
            match file.kind {
                Kind::Gzip => file.gunzip(&mut unpacker).context(source)?,
                Kind::Zip => file.unzip(&mut unpacker).context(source)?,
                _ => break,
            }
        }
        Ok(file)
    }

    fn gunzip(&mut self, unpacker: &mut Unpacker) -> Result<()> {
        let bytes = unpacker.gunzip(&self.bytes).map_err(plain_error);
        self.bytes = bytes.context("cannot unpack it")?;
        self.kind = formats::identify(&self.bytes);
        self.stem = stem(&self.stem);
        Ok(())
    }

    /// Takes the best thing to open, and the first by name among equals.
    fn unzip(&mut self, unpacker: &mut Unpacker) -> Result<()> {
        let mut best: Option<(Kind, String, Vec<u8>)> = None;
        let (mut count, mut failure) = (0, None);
        let unpacked = unpacker.unzip(&self.bytes, |name, bytes| match bytes {
            Ok(bytes) => {
                let file = (formats::identify(&bytes), name, bytes);
                if can_be_opened(file.0, &file.2) {
                    count += 1;
                    best = best.take().into_iter().chain([file]).min();
                }
            }
            Err(error) => {
                failure.get_or_insert_with(|| {
                    plain_error(error).context(format!("cannot unpack {name}"))
                });
            }
        });
        unpacked.map_err(plain_error).context("cannot unpack it")?;
        let Some((kind, name, bytes)) = best else {
            let nothing = "the archive holds no tape, disk, listing, cartridge, snapshot or screen";
            return Err(failure.unwrap_or_else(|| anyhow!(nothing)));
        };
        let source = &self.source;
        self.warnings
            .extend(failure.map(|failure| format!("{source}: {failure:#}")));
        if count > 1 {
            self.warnings.push(format!(
                "{source}: took {name}, one of {count} files in it that could be opened"
            ));
        }
        let last_part = name.rsplit(['/', '\\']).next().unwrap_or_default();
        (self.source, self.stem) = (format!("{source}/{name}"), stem(last_part));
        (self.kind, self.bytes) = (kind, bytes);
        Ok(())
    }
}
