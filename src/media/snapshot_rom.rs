//! Choosing the model and the ROM in which a snapshot can resume.

use anyhow::{Result, anyhow};

use super::setup::{self, Setup};
use super::spectrum_detection::ADVICE;
use crate::basic::system::{CHANS, MSTBOT};
use crate::firmware::images::{RESIDENT_SAMPLE, firmware_with};
use crate::firmware::rom::{self, is_built_in};
use crate::formats::snapshot::{Snapshot, SnapshotModel};
use crate::machine::state::State;
use crate::machine::{AddOn, Bank, Machine, Model, Rom, is_rom};

/// A 2068's ROM copies routines to RAM as it starts. They lie at one of these two addresses.
const RESIDENT_ADDRESSES: [u16; 2] = [0x6200, 0xF9C0];
/// Where a Spectrum's ROM puts its channels. A 2068's puts them higher.
const SPECTRUM_CHANNELS: u16 = 0x5CB6;
/// The value of port F4 that switches an emulator cartridge's ROM in.
const ROM_CHUNKS: u8 = 0b11;

fn points_to(state: &State, variable: u16, address: u16) -> bool {
    state.ram[usize::from(variable) - Rom::HOME_SIZE..].starts_with(&address.to_le_bytes())
}

/// The first bytes of the routines in RAM, if a 2068's ROM has started up in this memory.
fn resident_routines(snapshot: &Snapshot) -> Option<&[u8]> {
    let place = RESIDENT_ADDRESSES
        .into_iter()
        .find(|&place| points_to(&snapshot.state, MSTBOT, place))?;
    Some(&snapshot.state.ram[usize::from(place) - Rom::HOME_SIZE..][..RESIDENT_SAMPLE])
}

/// Which ROM a snapshot was running, as far as its content shows.
pub enum Origin<'a> {
    Carried(&'a Rom),
    /// The CPU is halted with interrupts off, so no ROM will ever run.
    Any,
    BuiltIn(&'static [u8; Rom::SIZE]),
    Timex,
    Spectrum,
}

impl<'a> Origin<'a> {
    pub fn of(snapshot: &'a Snapshot) -> Self {
        let (state, registers) = (&snapshot.state, &snapshot.state.registers);
        let has_spectrum_channels =
            points_to(state, CHANS, SPECTRUM_CHANNELS) && state.cartridge.is_empty();
        match (&snapshot.rom, resident_routines(snapshot), snapshot.model) {
            (Some(rom), ..) => Self::Carried(rom),
            _ if registers.halted && !registers.iff1 => Self::Any,
            (_, Some(sample), _) if let Some(image) = firmware_with(sample) => Self::BuiltIn(image),
            (_, Some(_), _) => Self::Timex,
            (.., SnapshotModel::Ts2068) if !has_spectrum_channels => Self::Timex,
            _ => Self::Spectrum,
        }
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Carried(rom) if is_built_in(rom) => "the built-in firmware, which it holds",
            Self::Carried(_) => "a ROM of its own",
            Self::Any => "any ROM",
            Self::BuiltIn(_) => "the built-in firmware",
            Self::Timex => "the genuine TS 2068 ROM",
            Self::Spectrum => "a Spectrum's ROM",
        }
    }
}

/// Whether the snapshot would run on the setup's Spectrum ROM, if the setup had one.
pub fn wants_spectrum_rom(snapshot: &Snapshot, origin: &Origin, setup: &Setup) -> bool {
    let is_tc2048 = snapshot.model.timex().is_none_or(|model| !model.is_2068);
    matches!(origin, Origin::Spectrum) && (is_tc2048 || setup.needs_spectrum_rom())
}

/// A snapshot that names a Timex model runs on that. A Spectrum's runs on the
/// TC 2048, as the nearest model, if there is a ROM for it.
fn choose_model(snapshot: &Snapshot, origin: &Origin, setup: &Setup) -> &'static Model {
    match (snapshot.model.timex(), origin) {
        (Some(model), _) => model,
        (_, Origin::BuiltIn(_) | Origin::Timex) if !setup.model.is_2068 => &Model::TS2068,
        (_, Origin::Spectrum) if setup.spectrum_rom.is_some() => &Model::TC2048,
        (_, Origin::Carried(_) | Origin::Any) => &Model::TC2048,
        _ => setup.model,
    }
}

/// Gives the ROM to run the snapshot on, and tells whether it is the right one.
fn choose_rom(snapshot: &Snapshot, origin: &Origin, setup: &Setup) -> (Rom, bool) {
    if let Some(spectrum) = &setup.spectrum_rom
        && wants_spectrum_rom(snapshot, origin, setup)
    {
        return (setup.rom.with_home(&spectrum.image), true);
    }
    let own = setup.rom.clone();
    let is_given = !is_built_in(&own);
    let is_home_alone = rom::is_home_alone(&own);
    match *origin {
        Origin::Carried(rom) => (rom.clone(), true),
        Origin::Any => (own, true),
        Origin::BuiltIn(image) => (Rom::new(image), true),
        Origin::Timex if resident_routines(snapshot).is_none() && setup.is_spectrum_mode => {
            (setup.running_rom(), true)
        }
        Origin::Timex => (own, is_given),
        Origin::Spectrum => (own, is_given && (is_home_alone || snapshot.model.is_2068())),
    }
}

/// A machine that goes on from a snapshot.
pub struct Resumed {
    pub machine: Result<Machine>,
    pub warning: Option<String>,
    pub lacks_spectrum_rom: bool,
}

pub fn resume(snapshot: &Snapshot, setup: &Setup) -> Resumed {
    let (origin, mut state) = (Origin::of(snapshot), snapshot.state.clone());
    let is_spectrum = matches!(origin, Origin::Spectrum);
    let (rom, mut is_right) = choose_rom(snapshot, &origin, setup);
    let mut machine = rom::switch_on(choose_model(snapshot, &origin, setup), &rom);
    machine.attach(AddOn::Kempston, setup.attaches_kempston());
    if let Some(cartridge) = setup.cartridge_in_slot()
        && machine.model().is_2068
        && state.cartridge.is_empty()
    {
        // A ROM that the snapshot carries must not be replaced.
        let mut chunks = cartridge.chunks().to_vec();
        chunks.retain(|chunk| chunk.bank == Bank::Dock || snapshot.rom.is_none());
        setup::insert(&mut machine, &chunks);
        if is_spectrum && !is_right && cartridge.is_spectrum_emulator() {
            is_right = true;
            state.switched_chunks |= ROM_CHUNKS * u8::from(machine.has_spectrum_rom(Bank::Dock));
        }
    }
    machine.restore(&state);

    let (needed, pc) = (origin.name(), state.registers.pc);
    let bank = snapshot.bank_at(pc);
    let is_in_rom = bank == Bank::Exrom || bank == Bank::Home && is_rom(pc);
    let advice = if is_spectrum {
        format!(". {ADVICE}")
    } else {
        String::new()
    };
    Resumed {
        machine: match is_in_rom && !is_right {
            true => Err(anyhow!(
                "the snapshot was stopped inside {needed}, and cannot go on in another; give that with --rom{advice}"
            )),
            false => Ok(machine),
        },
        warning: (!is_right).then(|| {
            format!("the snapshot was made with {needed}, and may fail without it; --rom takes that{advice}")
        }),
        lacks_spectrum_rom: is_spectrum && !is_right,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::firmware::images;
    use crate::machine::Keys;
    use crate::operator::hooks;

    #[test]
    fn each_release_of_the_firmware_is_told_by_its_routines_in_ram() {
        for image in &images::FIRMWARE_RELEASES {
            let mut machine = Machine::new(&Rom::new(image));
            (0..60).for_each(|_| drop(hooks::run_frame(&mut machine, Keys::NONE)));
            let start = machine.peek_word(MSTBOT);
            let sample = machine.peek_bytes(start..start + RESIDENT_SAMPLE as u16);
            assert!(firmware_with(&sample) == Some(image));
        }
    }
}
