//! Choosing the model and the ROM in which a snapshot can resume.

use anyhow::Result;

use super::setup::{self, Setup};
use super::snapshot_origin::{Origin, resident_routines};
use crate::firmware::rom::{self, is_built_in};
use crate::firmware::sinclair_snapshot::{self, Resumption};
use crate::formats::snapshot::{Snapshot, z80};
use crate::machine::{AddOn, Bank, Machine, Model, Rom, is_rom};
use crate::message::{Message, Remedy};

/// The value of port F4 that switches an emulator cartridge's ROM in.
const ROM_CHUNKS: u8 = 0b11;

/// A snapshot that names a Timex model runs on that. A Spectrum's runs on the
/// TC 2048, as the nearest model, unless an emulator cartridge is to supply its ROM.
fn choose_model(snapshot: &Snapshot, origin: &Origin, setup: &Setup) -> &'static Model {
    match (snapshot.model.timex(), origin) {
        (Some(model), _) => model,
        (_, Origin::BuiltIn(_) | Origin::Timex) if !setup.model.is_2068 => &Model::TS2068,
        (_, Origin::Spectrum) if setup.spectrum_rom.is_some() || !setup.has_spectrum_emulator() => {
            &Model::TC2048
        }
        (_, Origin::Carried(_) | Origin::Any) => &Model::TC2048,
        _ => setup.model,
    }
}

/// Gives the ROM to run the snapshot on, and tells whether it is the right one.
fn choose_rom(snapshot: &Snapshot, origin: &Origin, setup: &Setup) -> (Rom, bool) {
    let chosen = setup.rom.clone();
    let is_given = !is_built_in(&chosen);
    match origin {
        Origin::Carried(rom) => ((*rom).clone(), true),
        Origin::Any => (chosen, true),
        Origin::BuiltIn(rom) => (rom.clone(), true),
        Origin::Timex if resident_routines(snapshot).is_none() && setup.is_spectrum_mode() => {
            (setup.running_rom(), true)
        }
        Origin::Timex => (chosen, is_given),
        Origin::Spectrum => (setup.rom_for_spectrum(), setup.spectrum_rom.is_some()),
    }
}

/// A machine that goes on from a snapshot, and a warning if it lacks the right ROM.
pub fn resume(snapshot: &Snapshot, setup: &Setup) -> Result<(Machine, Option<Message>)> {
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
    let resumption = (is_spectrum && !is_right)
        .then(|| sinclair_snapshot::resume(&mut machine))
        .flatten();
    if resumption == Some(Resumption::Rough) {
        let warning = Message::warning(Resumption::warning(pc)).with_remedy(Remedy::OriginalRom);
        return Ok((machine, Some(warning)));
    }
    if is_right || resumption == Some(Resumption::Harmless) {
        let warning = snapshot
            .has_level_data
            .then(|| Message::warning(z80::LEVEL_DATA));
        return Ok((machine, warning));
    }
    let remedy = Remedy::OriginalRom;
    if is_in_rom {
        let text = format!("the snapshot was stopped inside {needed}, and cannot go on in another");
        return Err(Message::error(text).with_remedy(remedy).into());
    }
    let mut text = format!("the snapshot was made with {needed}, and may fail without it");
    if snapshot.has_level_data {
        text = format!("{}; {text}", z80::LEVEL_DATA);
    }
    Ok((machine, Some(Message::warning(text).with_remedy(remedy))))
}
