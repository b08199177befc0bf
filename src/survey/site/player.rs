//! The web page that plays a site's programs, which `scripts/web` builds.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

use crate::host::DISK;
use crate::survey::output_folder::{OutputFolder, PLAYER};

const CORE: &str = "ts2068.wasm";
const NEEDED: [&str; 3] = [CORE, "ts2068.js", "index.html"];
/// From the program's own folder: in the Linux and Windows downloads, the wheel, and the Mac's app.
const USUAL_PLACES: [&str; 3] = ["web", "../share/ts2068/web", "../Resources/web"];

/// The page's files, and the licences of what is in them.
pub struct Player(Vec<(String, PathBuf)>);

impl Player {
    pub fn find(named: Option<&Path>) -> Result<Self> {
        let is_player = |folder: &Path| NEEDED.iter().all(|name| folder.join(name).is_file());
        let beside_program = || {
            let program = env::current_exe()
                .and_then(|path| path.canonicalize())
                .ok()?;
            let places = USUAL_PLACES.map(|place| program.with_file_name(place));
            places.into_iter().find(|folder| is_player(folder))
        };
        let folder = named.map(PathBuf::from).or_else(beside_program).context(
            "this copy of ts2068 has no web player beside it; build one with `scripts/web --out SITE`, and give --player SITE",
        )?;
        ensure!(
            is_player(&folder),
            "{}: this is not the web player, which is what `scripts/web --out` writes",
            folder.display()
        );
        let walk = WalkDir::new(&folder)
            .max_depth(2)
            .follow_links(true)
            .into_iter();
        let entries = walk.filter_entry(|entry| {
            entry.depth() == 0 || entry.file_type().is_file() || entry.file_name() == "licences"
        });
        let files = entries
            .flatten()
            .filter(|entry| entry.file_type().is_file());
        let named = files.filter_map(|entry| {
            let name = entry
                .path()
                .strip_prefix(&folder)
                .ok()?
                .to_str()?
                .to_string();
            Some((name, entry.into_path()))
        });
        Ok(Self(named.collect()))
    }

    pub(super) fn check(folder: &OutputFolder) -> Result<()> {
        let path = folder.path(PLAYER);
        ensure!(
            !path.join("index.html").exists() || path.join(CORE).exists(),
            "{}: the result would overwrite a page that ts2068 did not write; move it, or choose another folder",
            path.display()
        );
        Ok(())
    }

    pub(super) fn copy_to(&self, folder: &OutputFolder) -> Result<()> {
        let mut files = self.0.iter();
        files.try_for_each(|(name, path)| {
            folder.update(&format!("{PLAYER}/{name}"), &DISK.read(path)?)
        })
    }
}
