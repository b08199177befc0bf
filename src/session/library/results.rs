//! The entries that match a search, laid out in a grid with one of them selected.

use super::entry::{LibraryEntry, Query};

#[derive(Default)]
pub struct Results {
    entries: Vec<LibraryEntry>,
    search: String,
    /// Indices into `entries`.
    matches: Vec<usize>,
    /// A *place* is an index into `matches`.
    selected: usize,
    columns: usize,
}

impl Results {
    pub fn search(&self) -> &str {
        &self.search
    }

    pub fn count(&self) -> usize {
        self.matches.len()
    }

    pub fn at(&self, place: usize) -> Option<&LibraryEntry> {
        Some(&self.entries[*self.matches.get(place)?])
    }

    pub fn selected(&self) -> usize {
        self.selected
    }

    pub fn columns(&self) -> usize {
        self.columns.max(1)
    }

    /// Such as `12 of 2300 programs`.
    pub(super) fn summary(&self) -> String {
        match (self.count(), self.entries.len()) {
            (_, 0) => String::new(),
            (0, _) => "No program has all of those words.".into(),
            (1, 1) => "1 program".into(),
            (count, all) if count == all => format!("{all} programs"),
            (count, all) => format!("{count} of {all} programs"),
        }
    }

    /// The search and the selected place stay.
    pub(super) fn set_entries(&mut self, entries: Vec<LibraryEntry>) {
        self.entries = entries;
        self.filter();
    }

    pub(super) fn set_search(&mut self, search: String) {
        (self.search, self.selected) = (search, 0);
        self.filter();
    }

    pub(super) fn set_columns(&mut self, columns: usize) {
        self.columns = columns;
    }

    pub(super) fn select(&mut self, place: usize) {
        self.selected = place.min(self.count().saturating_sub(1));
    }

    pub(super) fn step(&mut self, [right, down]: [isize; 2]) {
        let distance = right + down * self.columns() as isize;
        self.select(self.selected.saturating_add_signed(distance));
    }

    /// For a gamepad, which cannot type: searches for each group in turn, and then for nothing.
    pub(super) fn search_next_group(&mut self) {
        let mut groups: Vec<&str> = vec![""];
        for entry in &self.entries {
            if !groups.contains(&entry.group.as_str()) {
                groups.push(&entry.group);
            }
        }
        let current = groups.iter().position(|group| *group == self.search);
        let next = groups[current.map_or(0, |index| (index + 1) % groups.len())];
        self.set_search(next.into());
    }

    fn filter(&mut self) {
        let query = Query::new(&self.search);
        let is_match = |index: &usize| query.matches(&self.entries[*index]);
        self.matches = (0..self.entries.len()).filter(is_match).collect();
        self.select(self.selected);
    }
}
