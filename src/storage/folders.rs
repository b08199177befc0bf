//! Where the user's files go when they have named no place.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::Storage;
use crate::printable::plain_error;

impl dyn Storage + '_ {
    pub fn make_data_folder(&self) -> Result<()> {
        let folder = self.data_folder();
        let made = self.make_folder(&folder).map_err(plain_error);
        made.with_context(|| format!("{}: cannot make the data folder", folder.display()))
    }

    fn data_file(&self, name: &str) -> PathBuf {
        // If the folder cannot be made, writing the file fails, and that is reported.
        let _ = self.make_data_folder();
        self.data_folder().join(name)
    }

    pub fn settings_file(&self) -> PathBuf {
        self.settings_folder().join("settings.toml")
    }

    pub fn default_tape(&self) -> PathBuf {
        self.data_file("saves.tap")
    }

    /// This tape exists once the user has opened the 1988 edition.
    pub fn abashi_1988(&self) -> PathBuf {
        self.data_folder().join("abashi-1988.tap")
    }

    /// The next free `STEM-N.png` in the data folder.
    pub fn new_picture(&self, stem: &str) -> PathBuf {
        self.next_free_picture(&self.data_file(stem))
    }
}
