//! `ts2068 search`: the tapes of the online archive that match some words.

use anyhow::Result;

use crate::host::DISK;
use crate::host::console::{self, print_last, tell};
use crate::session::library::{LibraryEntry, Query};
use crate::storage::online;

/// Prints a row for each match, with tabs between its fields.
pub fn search(words: &[String]) -> Result<()> {
    let archive = DISK.online_archive()?;
    let fetch = || archive.index(&|_| false);
    let dated = console::with_spinner("fetching the online archive's index", fetch)?;
    if let Some(failure) = dated.failure {
        tell(format_args!(
            "warning: this is from an earlier copy: {failure:#}"
        ));
    }
    if let count @ 1.. = dated.index.skipped {
        tell(format_args!(
            "warning: the index has unusable rows, which are left out: {count}"
        ));
    }
    let (query, mut text) = (Query::new(&words.join(" ")), String::new());
    for row in &dated.index.rows {
        if query.matches(&LibraryEntry::of_row(row)) {
            let (name, page) = (online::name_of(row), row.page().unwrap_or_default());
            let fields: [&str; 6] = [
                &name,
                &row.title,
                &row.year,
                &row.publisher,
                row.group(),
                &page,
            ];
            text += &(fields.join("\t") + "\n");
        }
    }
    if text.is_empty() {
        tell("nothing in the online archive has all of those words");
    }
    print_last(text)
}
