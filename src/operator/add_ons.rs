//! Plugging add-ons in and out with no restart, and carrying them over to the next machine.

use std::sync::Arc;

use anyhow::{Result, ensure};

use super::Operator;
use super::screen::printout::Printout;
use crate::machine::ts_pico::PicoHost;
use crate::machine::{AddOn, Machine};

const PRINTERS: [AddOn; 2] = [AddOn::Printer, AddOn::ParallelPrinter];
const SHARED_PORTS: &str =
    "the TS-Pico and a Kempston joystick use the same ports, so only one can be attached";

impl Operator {
    /// The TS 2040 and the parallel printer share one roll of paper.
    pub fn attach_printer(&mut self) {
        self.printout.get_or_insert_with(Printout::default);
        for printer in PRINTERS {
            self.machine.attach(printer, true);
        }
    }

    /// Spectrum mode always has the interface, unless it has the TS-Pico.
    pub fn set_kempston(&mut self, has_kempston: bool) -> Result<()> {
        ensure!(!has_kempston || self.pico.is_none(), SHARED_PORTS);
        self.running.launch.setup.has_kempston = has_kempston;
        if self.pico.is_none() {
            self.set_pico_host(None);
        }
        Ok(())
    }

    pub fn set_ulaplus(&mut self, is_attached: bool) {
        self.has_ulaplus = is_attached;
        self.machine.attach(AddOn::UlaPlus, is_attached);
    }

    pub fn has_pico_host(&self) -> bool {
        self.pico.is_some()
    }

    /// Fails if the user has asked for a Kempston interface, or for the model that has one built in.
    pub fn check_room_for_pico(&self) -> Result<()> {
        ensure!(
            !self.setup().has_kempston && !self.machine.model().has_kempston,
            SHARED_PORTS
        );
        Ok(())
    }

    /// The TS-Pico takes the place of any Kempston interface, which comes back when it goes.
    pub fn set_pico_host(&mut self, host: Option<Arc<dyn PicoHost>>) {
        self.pico = host;
        self.machine.attach(AddOn::TsPico, false);
        self.machine
            .attach(AddOn::Kempston, self.setup().attaches_kempston());
        self.machine.link_pico(self.pico.as_ref());
    }

    pub fn is_waiting_for_host(&self) -> bool {
        self.keys_of_held_frame.is_some()
    }

    pub(super) fn reconnect_pico(&mut self) {
        self.keys_of_held_frame = None;
        if let Some(host) = &self.pico {
            host.reconnect();
        }
    }

    /// For a machine that is about to take the place of this one.
    pub(super) fn fit_add_ons(&mut self, machine: &mut Machine) {
        self.keys_of_held_frame = None;
        if self.printout.is_some() {
            PRINTERS
                .into_iter()
                .for_each(|printer| machine.attach(printer, true));
        }
        machine.attach(AddOn::UlaPlus, self.has_ulaplus);
        machine.link_pico(self.pico.as_ref());
    }
}
