//! What a front end can read from a session.

use std::rc::Rc;

use super::messages::Messages;
use super::settings::Settings;
use super::{Activity, Session};
use crate::dialect::Dialect;
use crate::machine::Model;
use crate::machine::picture::{Picture, flash_swapped};
use crate::operator::Operator;
use crate::outputs::Outputs;
use crate::printable::printable;
use crate::storage::Storage;

impl Session {
    pub fn operator(&self) -> &Operator {
        &self.operator
    }

    pub fn outputs(&self) -> &Outputs {
        &self.outputs
    }

    pub fn storage(&self) -> &dyn Storage {
        &*self.environment.storage
    }

    pub fn settings(&self) -> &Settings {
        self.settings.get()
    }

    pub fn messages(&self) -> &Messages {
        &self.messages
    }

    /// The name of the program that is running.
    pub fn title(&self) -> &str {
        &self.operator.launch().title
    }

    /// The program's name, and whatever is unusual about the machine that it runs on.
    pub fn caption(&self) -> String {
        let (machine, setup) = (self.operator.machine(), self.operator.setup());
        let (title, model) = (self.title(), machine.model());
        let cartridge = if machine.has_cartridge() {
            setup.cartridge.as_ref()
        } else {
            None
        };
        let cartridge = cartridge.map(|cartridge| cartridge.title());
        let rom = self
            .operator
            .spectrum_rom_in(machine)
            .map(|rom| printable(&rom.name));
        let is_spectrum_mode = machine.dialect() == Dialect::Spectrum;
        let parts = [
            (*model != Model::TS2068).then(|| model.name.to_string()),
            is_spectrum_mode.then(|| "Spectrum mode".to_string()),
            rom,
            cartridge.filter(|name| name != title),
        ];
        match parts.into_iter().flatten().collect::<Vec<_>>().join(", ") {
            hardware if hardware.is_empty() => title.to_string(),
            hardware => format!("{title} ({hardware})"),
        }
    }

    /// The picture, and whether flashing cells are swapped. FLASH keeps true time at any speed.
    pub fn picture(&self) -> (&Rc<Picture>, bool) {
        (self.video.picture(), flash_swapped(self.timeline.ticks()))
    }

    pub fn activity(&self) -> Activity {
        if self.is_dialog_open() {
            Activity::Paused
        } else if self.opener.is_loading() {
            Activity::Loading
        } else {
            self.transport.activity()
        }
    }

    pub fn is_paused(&self) -> bool {
        self.transport.is_paused()
    }

    pub fn is_dialog_open(&self) -> bool {
        self.transport.is_dialog_open()
    }

    /// How the reading of a large file is going, in words.
    pub fn opening_progress(&self) -> Option<String> {
        self.opener.progress()
    }

    /// A few words on what the machine is doing.
    pub fn status(&self) -> String {
        self.unusual_status().unwrap_or("Running".to_string())
    }

    /// The same, unless the machine is simply running.
    pub fn unusual_status(&self) -> Option<String> {
        let (typist, speed) = (self.operator.typist(), self.settings().speed);
        let waiting = (typist.lines_waiting(), typist.keys_waiting());
        Some(match (self.activity(), waiting) {
            _ if self.is_dialog_open() => "Paused while a dialog is open".to_string(),
            (Activity::Paused, _) => self.operator.stop_reason().unwrap_or("Paused".to_string()),
            (Activity::Rewinding, _) => "Rewinding".to_string(),
            (Activity::FastForward, _) => "Fast forward".to_string(),
            (Activity::Loading, _) => "Loading".to_string(),
            (_, (lines @ 1.., _)) => format!("Pasting, {lines} to go"),
            (_, (_, 1)) if typist.is_program_busy(self.operator.machine()) => {
                "1 key typed ahead".to_string()
            }
            (_, (_, keys @ 2..)) => format!("{keys} keys typed ahead"),
            (Activity::Skipping, _) => "Skipping".to_string(),
            _ if self.operator.is_recording() || self.outputs.is_recording_gif() => {
                "Recording".to_string()
            }
            _ if speed != 100 => format!("Running at {speed}%"),
            _ => return None,
        })
    }
}
