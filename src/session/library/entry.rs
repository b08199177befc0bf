//! One program in the library, and searching for it.

use std::path::PathBuf;

use crate::formats::archive_index::IndexRow;
use crate::session::{Command, FilePurpose};
use crate::storage::online;

pub struct LibraryEntry {
    pub title: String,
    /// Such as `1984 · Timex · GAMES`.
    pub details: String,
    /// What [`crate::session::Session::library_picture`] takes. Entries with the same one look alike.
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

    pub(super) fn with_picture(self, picture: Option<PathBuf>) -> Self {
        Self { picture, ..self }
    }

    /// What stands in for a picture: the title's first letter, and a colour that its group shares.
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
        let sum: usize = self.group.bytes().map(usize::from).sum();
        (
            letter.unwrap_or('?').to_ascii_uppercase(),
            COLOURS[sum % COLOURS.len()],
        )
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
