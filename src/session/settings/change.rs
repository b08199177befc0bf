//! Each way in which the settings can change.

use std::path::PathBuf;

use super::controls::Controls;
use super::{Border, Look, Monochrome, Settings, SidePane, Theme, WindowPlace};
use crate::firmware::font::Font;
use crate::machine::Model;
use crate::media::ProgramId;

const MOST_RECENT: usize = 10;

/// A setting that is on or off.
#[derive(Clone, Copy)]
pub struct Switch {
    pub name: &'static str,
    pub is_on: fn(&Settings) -> bool,
    pub flip: fn(&mut Settings),
    /// What to tell the user as it goes off and on, if nothing else would show that.
    pub news: Option<[&'static str; 2]>,
}

impl PartialEq for Switch {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

#[derive(Clone, PartialEq)]
pub enum Change {
    Flip(Switch),
    /// The speed and the volume are in percent.
    Speed(u32),
    Volume(u32),
    Scale(u32),
    Window(WindowPlace),
    Font(Font),
    Theme(Theme),
    Look(Look),
    Border(Border),
    Monochrome(Monochrome),
    SidePane(SidePane),
    SeenHelp,
    Machine(&'static Model),
    Kempston(bool),
    Rom(Option<PathBuf>),
    SpectrumRom(Option<PathBuf>),
    /// Whether this one program is a Spectrum's.
    ForSpectrum(ProgramId, bool),
    SaveTo(Option<PathBuf>),
    Recent(PathBuf),
    /// Whether the library has this folder.
    LibraryFolder(PathBuf, bool),
    /// The strings are keys from [`Settings::controls_key`].
    Controls(String, Controls),
    MoveControls {
        from: String,
        to: String,
    },
    UsualControls(Controls),
}

impl Settings {
    pub(super) fn apply(&mut self, change: Change) {
        match change {
            Change::Flip(switch) => (switch.flip)(self),
            Change::Speed(percent) => self.speed = percent,
            Change::Volume(percent) => self.volume = percent,
            Change::Scale(scale) => {
                (self.scale, self.window_size, self.full_screen) = (Some(scale), None, false)
            }
            Change::Window(place) => {
                self.window_position = place.position.or(self.window_position);
                self.maximised = place.is_maximised;
                if place.size.is_some() {
                    (self.scale, self.window_size) = (None, place.size);
                }
            }
            Change::Font(font) => self.font = font,
            Change::Theme(theme) => self.theme = theme,
            Change::Look(look) => self.look = look,
            Change::Border(border) => self.border = border,
            Change::Monochrome(monochrome) => self.monochrome = monochrome,
            Change::SidePane(pane) => self.side_pane = pane,
            Change::SeenHelp => self.has_seen_help = true,
            Change::Machine(model) => self.machine = Some(model.id.into()),
            Change::Kempston(is_on) => self.kempston = is_on,
            Change::Rom(path) => self.rom = path,
            Change::SpectrumRom(path) => self.spectrum_rom = path,
            Change::ForSpectrum(program, is_for_spectrum) => {
                let id = program.to_string();
                self.spectrum_programs.retain(|listed| *listed != id);
                self.timex_programs.retain(|listed| *listed != id);
                if is_for_spectrum {
                    self.spectrum_programs.push(id);
                } else {
                    self.timex_programs.push(id);
                }
            }
            Change::SaveTo(path) => self.save_to = path,
            Change::Recent(path) => {
                self.recent.retain(|earlier| *earlier != path);
                self.recent.insert(0, path);
                self.recent.truncate(MOST_RECENT);
            }
            Change::LibraryFolder(folder, is_in) => {
                self.library_folders.retain(|other| *other != folder);
                self.library_folders.extend(is_in.then_some(folder));
            }
            Change::Controls(key, controls) => _ = self.controls.insert(key, controls),
            Change::MoveControls { from, to } => {
                if let Some(controls) = self.controls.remove(&from) {
                    self.controls.insert(to, controls);
                }
            }
            Change::UsualControls(controls) => {
                (self.arrows, self.gamepad) = (controls.arrows, controls.gamepad);
                self.automatic_controls = false;
            }
        }
    }

    /// Whether a switch is on, or a choice is the one that holds.
    pub fn has(&self, change: &Change) -> bool {
        if let Change::Flip(switch) = change {
            return (switch.is_on)(self);
        }
        let mut changed = self.clone();
        changed.apply(change.clone());
        changed == *self
    }
}
