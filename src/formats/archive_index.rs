//! The index of the online archive: a row of text for each tape.
//!
//! A stranger writes it, so a row is taken only if its path is plain, and its text is made printable.

use anyhow::{Context, Result, bail, ensure};
use flate2::bufread::GzDecoder;

use super::{limits, signatures};
use crate::printable::printable;

/// The limit for the index, packed or not. A row takes about 100 bytes.
pub const LARGEST: usize = 4 * limits::MB;
const SIGNATURE: &str = "#tspico-taps";
const VERSION: &str = "1";
/// In bytes. The real rows are a tenth of this.
const LONGEST_ROW: usize = 1000;

/// What the archive's keepers type to start a tape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StartMethod {
    Load,
    LoadAndRun,
    LoadCode,
    /// Only the program's page tells.
    Other,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IndexRow {
    /// Such as `TAP/GAMES/name.tap`.
    pub path: String,
    pub start: StartMethod,
    pub title: String,
    /// These two may be empty.
    pub year: String,
    pub publisher: String,
    /// In bytes.
    pub size: u64,
    post: Option<u64>,
}

pub struct Index {
    pub rows: Vec<IndexRow>,
    /// How many rows were left out, for a path that is not plain or for missing fields.
    pub skipped: usize,
}

/// Whether the path stays beneath any address that it is added to.
fn is_plain(path: &str) -> bool {
    let is_name = |part: &str| !matches!(part, "" | "." | "..");
    path.split('/').all(is_name) && !path.contains('\\') && printable(path) == path
}

impl IndexRow {
    fn read(text: &str) -> Option<Self> {
        let mut fields = text.split('\t');
        let mut field = || fields.next();
        let row = Self {
            path: field()?.into(),
            start: match field()? {
                "L" => StartMethod::Load,
                "R" => StartMethod::LoadAndRun,
                "C" => StartMethod::LoadCode,
                _ => StartMethod::Other,
            },
            title: printable(field()?),
            year: printable(field()?),
            publisher: printable(field()?),
            size: field()?.parse().ok()?,
            post: field().and_then(|number| number.parse().ok()),
        };
        (is_plain(&row.path) && text.len() <= LONGEST_ROW).then_some(row)
    }

    /// Such as `GAMES`.
    pub fn group(&self) -> &str {
        self.path.split('/').nth(1).unwrap_or_default()
    }

    /// The address of the page that gives the program's credit.
    pub fn page(&self) -> Option<String> {
        Some(format!("https://timexsinclair.com/?p={}", self.post?))
    }
}

impl Index {
    /// A browser may have unpacked the file already.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        let unpacked;
        let bytes = if bytes.starts_with(signatures::GZIP) {
            unpacked = limits::read(GzDecoder::new(bytes), |_| LARGEST)?;
            &unpacked
        } else {
            bytes
        };
        let text = String::from_utf8_lossy(bytes);
        let mut lines = text.lines();
        let mut heading = lines.next().unwrap_or_default().split('\t');
        ensure!(
            heading.next() == Some(SIGNATURE),
            "the server sent something else, such as a web page"
        );
        if heading.next() != Some(VERSION) {
            bail!("it has a newer format, which needs a newer ts2068");
        }
        let (mut rows, mut skipped) = (Vec::new(), 0);
        for line in lines {
            match IndexRow::read(line) {
                Some(row) => rows.push(row),
                None => skipped += usize::from(!line.is_empty()),
            }
        }
        rows.first().context("it lists no tape")?;
        Ok(Self { rows, skipped })
    }

    pub fn row(&self, path: &str) -> Option<&IndexRow> {
        self.rows.iter().find(|row| row.path == path)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn index(rows: &str) -> Result<Index> {
        let heading = "#tspico-taps\t1\t2026-11-01\ttapes 1\tmax-tap 9\r\n";
        Index::read(format!("{heading}{rows}").as_bytes())
    }

    #[test]
    fn a_row_gives_its_group_its_page_and_only_printable_text() {
        let rows = "TAP/COLLECT/club/a b.tap\tR\tClub: \x1B[2Ja\t198x\t\t70\t12\r\n\
            TAP/MISC/b.tap\tQ\tb\t\t\t9\tjavascript:1\n";
        let Index { rows, skipped } = index(rows).unwrap();
        assert_eq!((rows[0].group(), skipped), ("COLLECT", 0));
        assert_eq!(rows[0].title, "Club: \\u{1b}[2Ja");
        assert_eq!(rows[0].page().unwrap(), "https://timexsinclair.com/?p=12");
        assert_eq!((rows[1].start, rows[1].page()), (StartMethod::Other, None));
    }

    #[test]
    fn a_path_that_could_lead_elsewhere_is_left_out() {
        let hostile = [
            "../up.tap",
            "TAP/../../up.tap",
            "/root.tap",
            "//host/a.tap",
            "http://host/a.tap",
            "TAP\\..\\a.tap",
            "TAP/./a.tap",
            "TAP/a\x1B.tap",
            "",
        ];
        let paths = hostile.into_iter().chain(["TAP/MISC/..a.tap"]);
        let rows: String = paths
            .map(|path| format!("{path}\tL\ta\t\t\t9\t\n"))
            .collect();
        let index = index(&rows).unwrap();
        assert_eq!((index.rows.len(), index.skipped), (1, hostile.len()));
    }

    #[test]
    fn an_index_with_no_usable_row_is_refused() {
        let error = index("TAP/MISC/a.tap\tL\n").err().unwrap();
        assert_eq!(error.to_string(), "it lists no tape");
    }
}
