//! The ROMs that the user has supplied, so that a snapshot or a link that names one can open.

use std::path::PathBuf;

use super::{Store, safe_title};
use crate::firmware::user_rom::UserRom;
use crate::machine::Rom;
use crate::media::software::title_of;

const SIZES: [usize; 4] = [Rom::LONG_SIZE, Rom::SIZE, Rom::HOME_SIZE, Rom::EXROM_SIZE];

impl Store {
    pub fn roms(&self) -> Vec<(PathBuf, UserRom)> {
        let read = |path: PathBuf| {
            let rom = UserRom {
                name: title_of(&path).into(),
                bytes: self
                    .read(&path)
                    .ok()
                    .filter(|bytes| SIZES.contains(&bytes.len()))?,
            };
            Some((path, rom))
        };
        self.list(&self.storage.rom_folder())
            .into_iter()
            .filter_map(read)
            .collect()
    }

    /// Gives the path of the stored copy. It has the ROM's own name, unless another ROM has taken that.
    pub fn put_rom(&self, rom: &UserRom) -> PathBuf {
        let stored = self.roms();
        if let Some((path, _)) = stored.iter().find(|(_, stored)| stored.bytes == rom.bytes) {
            return path.clone();
        }
        let name = safe_title(&rom.name);
        let mut path = self.storage.rom_folder().join(format!(
            "{}.rom",
            name.trim_end_matches(".rom").trim_start_matches('.')
        ));
        if self.storage.exists(&path)
            || !self.is_stored(&path)
            || !name.starts_with(char::is_alphanumeric)
        {
            path.set_file_name(format!("{:.8}-{name}", rom.rom_name().digest.to_string()));
        }
        self.write(&path, rom.bytes.clone(), None);
        path
    }
}
