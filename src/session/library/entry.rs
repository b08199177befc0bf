//! One program in the library, and searching for it.

use std::path::PathBuf;

use crate::collection::{Finding, Verdict};
use crate::formats::archive_index::IndexRow;
use crate::printable::printable;
use crate::session::command::FoundProgram;
use crate::session::{Command, FilePurpose};
use crate::storage::online;

#[derive(Clone)]
pub struct LibraryEntry {
    pub title: String,
    /// Such as `1984 · Timex · GAMES`.
    pub details: String,
    /// The file that has the picture: a run, a built-in game or a PNG.
    pub picture: Option<PathBuf>,
    /// The address of the program's own page, which gives its credit.
    pub page: Option<String>,
    /// The archive's group.
    pub(super) group: String,
    pub(super) command: Command,
    /// The title and the details, in lower case.
    searched: String,
}

impl LibraryEntry {
    /// Empty `details` are left out.
    pub(super) fn new(title: &str, details: &[&str], command: Command) -> Self {
        let mut details = details.to_vec();
        details.retain(|detail| !detail.is_empty());
        let details = details.join(" · ");
        Self {
            searched: format!("{title} {details}").to_lowercase(),
            title: title.into(),
            details,
            picture: None,
            page: None,
            group: String::new(),
            command,
        }
    }

    pub fn of_row(row: &IndexRow) -> Self {
        Self::of_row_with(row, "")
    }

    pub(super) fn of_row_with(row: &IndexRow, remark: &str) -> Self {
        let details = [&row.year, &row.publisher, row.group(), remark];
        let command = Command::UseFile(FilePurpose::Open, online::name_of(row).into());
        Self {
            page: row.page(),
            group: row.group().into(),
            ..Self::new(&row.title, &details, command)
        }
    }

    /// Gives nothing if there is no program to start. `name` is the file's path within its folder.
    pub fn of_finding(title: &str, name: &str, path: PathBuf, finding: &Finding) -> Option<Self> {
        let remark = match finding.verdict {
            Verdict::NeedsRom => finding.verdict.label(),
            _ if !finding.can_start => return None,
            Verdict::Stops | Verdict::Damaged => finding.verdict.label(),
            _ => "",
        };
        let command = Command::OpenFound(Box::new(FoundProgram {
            path,
            choice: finding.choice.clone(),
            mode: finding.mode,
        }));
        Some(Self::new(title, &[remark, &printable(name)], command))
    }

    pub fn with_picture(self, picture: Option<PathBuf>) -> Self {
        Self { picture, ..self }
    }

    /// What stands in for a picture: the title's first letter, and a colour for that letter.
    pub fn monogram(&self) -> (char, [u8; 3]) {
        const COLOURS: [[u8; 3]; 6] = [
            [0x2B, 0x4C, 0xA8],
            [0xA8, 0x36, 0x2B],
            [0x8E, 0x34, 0x8E],
            [0x24, 0x74, 0x3A],
            [0x1C, 0x70, 0x7C],
            [0x86, 0x68, 0x12],
        ];
        let letter = self.title.chars().find(char::is_ascii_alphanumeric);
        let letter = letter.unwrap_or('?').to_ascii_uppercase();
        (letter, COLOURS[letter as usize % COLOURS.len()])
    }
}

/// Words that must all be in an entry, in any order and either case.
pub struct Query(String);

impl Query {
    pub fn new(text: &str) -> Self {
        Self(text.to_lowercase())
    }

    pub fn matches(&self, entry: &LibraryEntry) -> bool {
        let mut words = self.0.split_whitespace();
        words.all(|word| entry.searched.contains(word))
    }
}
