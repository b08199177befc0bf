//! Where the user's files go when they have named no place.

use std::path::PathBuf;
use std::{env, fs};

use directories::ProjectDirs;

fn project() -> Option<ProjectDirs> {
    ProjectDirs::from("", "", "ts2068")
}

/// A file in the user's data folder, or else in the temporary one.
pub fn data_file(name: &str) -> PathBuf {
    let data = project().map(|folders| folders.data_dir().to_path_buf());
    match data.filter(|folder| fs::create_dir_all(folder).is_ok()) {
        Some(folder) => folder.join(name),
        None => env::temp_dir().join(format!("ts2068-{name}")),
    }
}

pub fn settings() -> PathBuf {
    const NAME: &str = "settings.toml";
    project().map_or_else(
        || data_file(NAME),
        |folders| folders.config_dir().join(NAME),
    )
}

pub fn default_tape() -> PathBuf {
    data_file("saves.tap")
}

/// `STEM-N.png`, with a number that no earlier picture or its text has taken.
pub fn new_picture(stem: &str) -> PathBuf {
    let mut names = (1..).map(|number: u64| data_file(&format!("{stem}-{number}.png")));
    names
        .find(|path| !path.exists() && !path.with_extension("txt").exists())
        .unwrap_or_default()
}
