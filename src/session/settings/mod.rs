//! The user's settings, and their TOML text.

mod change;
pub mod controls;
mod display;
mod document;
pub mod store;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use crate::firmware::font::Font;
use crate::formats::text;
use crate::machine::Model;
use crate::media::{Launch, ProgramId};
use crate::storage::Storage;
use crate::store::safe_title;

pub use change::{Change, Switch};
use controls::{Controls, Mapping, Scheme};
pub use display::{Border, Look, Monochrome, Theme, WindowPlace};
pub use document::TomlCodec;

const SPEEDS: RangeInclusive<u32> = 25..=400;
const PLAIN_CONTROLS: Controls = Controls::of(Scheme::Cursor);
const SCALES: [u32; 4] = [1, 2, 3, 4];

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum SidePane {
    #[default]
    None,
    Tape,
    Printer,
    Basic,
    Z80,
}

#[derive(Clone, PartialEq, Deserialize, Serialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Settings {
    pub authentic_keyboard: bool,
    /// These two are for a program that has no entry in `controls`.
    pub arrows: Mapping,
    pub gamepad: Mapping,
    /// Those two follow what each program reads, for as long as they have their default values.
    pub automatic_controls: bool,
    pub skip_waiting: bool,
    /// The speed and the volume are in percent.
    pub speed: u32,
    pub volume: u32,
    pub muted: bool,
    /// The AY's channel A is to the left, and C to the right.
    pub stereo: bool,
    /// The window's size, as a multiple of the picture's. With none, `window_size` applies.
    pub scale: Option<u32>,
    /// The room that the user has dragged out for the picture with its full border, in points.
    /// With none, it suits the monitor.
    pub window_size: Option<[u16; 2]>,
    /// The window's top left corner, in the desktop's pixels.
    pub window_position: Option<[i32; 2]>,
    pub maximised: bool,
    pub font: Font,
    pub theme: Theme,
    pub look: Look,
    pub border: Border,
    pub monochrome: Monochrome,
    pub whole_pixels: bool,
    pub full_screen: bool,
    pub side_pane: SidePane,
    pub keyboard_pane: bool,
    /// Until this is set, the window has a hint about F1.
    pub has_seen_help: bool,
    /// The id of a model. With none, it is the TS 2068.
    pub machine: Option<String>,
    pub kempston: bool,
    pub rom: Option<PathBuf>,
    pub spectrum_rom: Option<PathBuf>,
    /// The ids of the programs that start in Spectrum mode, and of those that never do by themselves.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub spectrum_programs: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub timex_programs: Vec<String>,
    pub save_to: Option<PathBuf>,
    pub recent: Vec<PathBuf>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub library_folders: Vec<PathBuf>,
    /// By the title and the id of each program, or by a title alone.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub controls: BTreeMap<String, Controls>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            authentic_keyboard: false,
            arrows: PLAIN_CONTROLS.arrows,
            gamepad: PLAIN_CONTROLS.gamepad,
            automatic_controls: true,
            skip_waiting: false,
            speed: 100,
            volume: 100,
            muted: false,
            stereo: false,
            scale: None,
            window_size: None,
            window_position: None,
            maximised: false,
            font: Font::default(),
            theme: Theme::default(),
            look: Look::default(),
            border: Border::default(),
            monochrome: Monochrome::default(),
            whole_pixels: false,
            full_screen: false,
            side_pane: SidePane::default(),
            keyboard_pane: false,
            has_seen_help: false,
            machine: None,
            kempston: false,
            rom: None,
            spectrum_rom: None,
            spectrum_programs: Vec::new(),
            timex_programs: Vec::new(),
            save_to: None,
            recent: Vec::new(),
            library_folders: Vec::new(),
            controls: BTreeMap::new(),
        }
    }
}

/// A path that means the same from any folder, if TOML can hold it.
pub fn storable(storage: &dyn Storage, path: &Path) -> Option<PathBuf> {
    storage
        .absolute(path)
        .filter(|path| path.to_str().is_some())
}

impl Settings {
    pub fn parse(bytes: &[u8], codec: TomlCodec) -> Result<Self> {
        let settings = (codec.parse)(&text::decode(bytes))?;
        let (slowest, fastest) = SPEEDS.into_inner();
        ensure!(
            SPEEDS.contains(&settings.speed),
            "speed must be from {slowest} to {fastest}"
        );
        ensure!(settings.volume <= 100, "volume must be from 0 to 100");
        ensure!(
            settings.scale.is_none_or(|scale| SCALES.contains(&scale)),
            "scale must be one of {SCALES:?}"
        );
        settings.model()?;
        Ok(settings)
    }

    pub fn model(&self) -> Result<&'static Model> {
        let named = self.machine.as_deref().map(Model::named);
        named
            .unwrap_or(Ok(&Model::TS2068))
            .map_err(anyhow::Error::msg)
    }

    /// What to multiply samples by. Squaring the volume makes its steps sound even.
    pub fn gain(&self) -> f32 {
        let volume = if self.muted { 0 } else { self.volume };
        (volume as f32 / 100.0).powi(2)
    }

    /// Gives nothing for a program of which nothing is remembered.
    pub fn is_for_spectrum(&self, program: ProgramId) -> Option<bool> {
        let id = program.to_string();
        let is_listed = self.spectrum_programs.contains(&id);
        (is_listed || self.timex_programs.contains(&id)).then_some(is_listed)
    }

    pub fn usual_controls(&self) -> Controls {
        let usual = |mapping: Mapping, plain| match self.automatic_controls && mapping == plain {
            true => Mapping::of(Scheme::Automatic),
            false => mapping,
        };
        Controls {
            arrows: usual(self.arrows, PLAIN_CONTROLS.arrows),
            gamepad: usual(self.gamepad, PLAIN_CONTROLS.gamepad),
        }
    }

    /// A program's key in `controls`. It ends in the program's id, after a title for the reader.
    pub fn controls_key(&self, launch: &Launch) -> String {
        let id = format!(" #{}", launch.program);
        let known = self.controls.keys().find(|key| key.ends_with(&id));
        known
            .cloned()
            .unwrap_or_else(|| safe_title(&launch.title) + &id)
    }

    /// A key that is only a title serves every program of that title which has no controls of its own.
    pub fn controls_for(&self, launch: &Launch) -> Controls {
        let keys = [self.controls_key(launch), safe_title(&launch.title)];
        let stored = keys.iter().find_map(|key| self.controls.get(key));
        stored.copied().unwrap_or(self.usual_controls())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn damage_is_told_with_its_place() {
        for (text, cause) in [
            ("muted = true\nvolume = loud", "row 2"),
            ("muted = true\n\nvolume = \"loud\"", "row 3"),
            ("machine = 'zx81'", "no machine `zx81`"),
            ("speed = 0", "speed must be"),
            ("\0\0\0\0\0", "row 1"),
        ] {
            let error = Settings::parse(text.as_bytes(), TomlCodec::NATIVE)
                .err()
                .unwrap()
                .to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
