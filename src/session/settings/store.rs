//! Keeping the settings in a TOML file that the user and other windows may change too.
//!
//! Only the settings that this run has changed are written, into the file as it then is.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::{Change, Settings, TomlCodec};
use crate::formats::{limits, text};
use crate::storage::Storage;

/// The default value has no file, and so stores nothing.
#[derive(Default)]
pub struct SettingsStore {
    current: Settings,
    /// The settings as they were last read from the file or written to it, and the codec for that file.
    stored: Option<(Settings, TomlCodec)>,
}

impl SettingsStore {
    /// A damaged file gives an error, and so no store that could overwrite it.
    pub fn read(storage: &dyn Storage, codec: TomlCodec) -> Result<Self> {
        let path = storage.settings_file();
        let current = if storage.exists(&path) {
            Settings::parse(&storage.read_within(&path, |_| limits::TEXT)?, codec)
                .with_context(|| path.display().to_string())?
        } else {
            Settings::default()
        };
        Ok(Self {
            stored: Some((current.clone(), codec)),
            current,
        })
    }

    pub fn get(&self) -> &Settings {
        &self.current
    }

    /// The change holds even if it cannot be stored.
    pub fn set(&mut self, storage: &dyn Storage, change: Change) -> Result<()> {
        self.preview(change);
        self.store(storage)
    }

    /// Makes a change that is stored only with the next one.
    pub fn preview(&mut self, change: Change) {
        self.current.apply(change);
    }

    /// Writes the file if any setting has changed.
    pub fn store(&mut self, storage: &dyn Storage) -> Result<()> {
        let Some((stored, codec)) = self
            .stored
            .as_mut()
            .filter(|(stored, _)| *stored != self.current)
        else {
            return Ok(());
        };
        let (before, path) = (
            std::mem::replace(stored, self.current.clone()),
            storage.settings_file(),
        );
        storage.make_folder_of(&path)?;
        storage.update(&path, |file| {
            Ok(merge(&file, &before, &self.current, *codec)?.into())
        })
    }
}

/// The text of `file`, with the changes from `before` to `after`.
pub fn merge(file: &[u8], before: &Settings, after: &Settings, codec: TomlCodec) -> Result<String> {
    // A file that has been damaged meanwhile is left for the user to mend.
    let (in_file, mut after) = (Settings::parse(file, codec)?, after.clone());
    if after.recent != before.recent {
        let opened = std::mem::replace(&mut after.recent, in_file.recent);
        let is_new =
            |(place, path): &(usize, &PathBuf)| *place == 0 || !before.recent.contains(path);
        let new = opened.iter().enumerate().filter(is_new);
        for (_, path) in new.rev() {
            after.apply(Change::Recent(path.clone()));
        }
    }
    if after.controls != before.controls {
        let ours = std::mem::replace(&mut after.controls, in_file.controls).into_iter();
        let changed = ours.filter(|(title, new)| before.controls.get(title) != Some(new));
        after.controls.extend(changed);
    }
    (codec.edit)(&text::decode(file), before, &after)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::storage::MemoryStorage;

    #[test]
    fn a_file_from_notepad_or_a_later_version_keeps_its_comments_and_unknown_settings() {
        let file = b"\xEF\xBB\xBF# Mine\r\nvolume = 30 # quiet\r\n# Timex\r\nrom = '/a' # old\r\nscanlines = true\r\n";
        let before = Settings::parse(file, TomlCodec::NATIVE).unwrap();
        let after = Settings {
            volume: 40,
            muted: true,
            rom: None,
            ..before.clone()
        };
        assert_eq!(
            merge(file, &before, &after, TomlCodec::NATIVE).unwrap(),
            "# Mine\nvolume = 40 # quiet\nscanlines = true\nmuted = true\n# Timex\n# old\n"
        );
    }

    #[test]
    fn two_runs_keep_each_others_changes_and_recent_files() {
        let storage = MemoryStorage::default();
        let [mut first, mut second] =
            [(); 2].map(|()| SettingsStore::read(&storage, TomlCodec::NATIVE).unwrap());
        first.set(&storage, Change::Volume(30)).unwrap();
        first.set(&storage, Change::Recent("a.tap".into())).unwrap();
        second.set(&storage, Change::Speed(200)).unwrap();
        second
            .set(&storage, Change::Recent("b.tap".into()))
            .unwrap();
        let both = SettingsStore::read(&storage, TomlCodec::NATIVE)
            .unwrap()
            .current;
        assert_eq!(
            (both.volume, both.speed, both.recent),
            (30, 200, vec!["b.tap".into(), "a.tap".into()])
        );
    }

    #[test]
    fn a_file_that_is_damaged_during_a_run_is_left_as_it_is() {
        let storage = MemoryStorage::default();
        let mut store = SettingsStore::read(&storage, TomlCodec::NATIVE).unwrap();
        storage.put("config/settings.toml", "speed = fast");
        assert!(store.set(&storage, Change::Volume(30)).is_err());
        assert_eq!(storage.text("config/settings.toml"), "speed = fast");
    }
}
