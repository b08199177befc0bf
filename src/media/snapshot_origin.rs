//! Telling which ROM a snapshot was running.

use crate::basic::system::{CHANS, MSTBOT, SPECTRUM_CHANNELS};
use crate::firmware::images::{RESIDENT_SAMPLE, firmware_with};
use crate::firmware::rom;
use crate::firmware::user_rom::UserRom;
use crate::formats::snapshot::{Snapshot, SnapshotModel};
use crate::machine::Rom;
use crate::machine::state::State;

/// A 2068's ROM copies routines to RAM as it starts. They lie at one of these two addresses.
const RESIDENT_ADDRESSES: [u16; 2] = [0x6200, 0xF9C0];

fn points_to(state: &State, variable: u16, address: u16) -> bool {
    state.ram[usize::from(variable) - Rom::HOME_SIZE..].starts_with(&address.to_le_bytes())
}

/// The first bytes of the routines in RAM, if a 2068's ROM has started up in this memory.
pub fn resident_routines(snapshot: &Snapshot) -> Option<&[u8]> {
    let place = RESIDENT_ADDRESSES
        .into_iter()
        .find(|&place| points_to(&snapshot.state, MSTBOT, place))?;
    Some(&snapshot.state.ram[usize::from(place) - Rom::HOME_SIZE..][..RESIDENT_SAMPLE])
}

/// Which ROM a snapshot was running, as far as its content shows.
pub enum Origin<'a> {
    Carried(&'a Rom),
    /// The CPU is halted with interrupts off, so no ROM will ever run; or none has begun to run.
    Any,
    BuiltIn(Rom),
    Timex,
    Spectrum,
}

impl<'a> Origin<'a> {
    pub fn of(snapshot: &'a Snapshot) -> Self {
        let (state, registers) = (&snapshot.state, &snapshot.state.registers);
        let has_spectrum_channels =
            points_to(state, CHANS, SPECTRUM_CHANNELS) && state.cartridge.is_empty();
        let is_at_reset = registers.pc == 0 && state.switched_chunks == 0 && !registers.iff1;
        let named = snapshot.rom_hash.and_then(rom::release_with);
        match (&snapshot.rom, resident_routines(snapshot), snapshot.model) {
            (Some(rom), ..) => Self::Carried(rom),
            _ if registers.halted && !registers.iff1 => Self::Any,
            _ if let Some(rom) = named => Self::BuiltIn(rom),
            (.., SnapshotModel::Ts2068) if is_at_reset => Self::Any,
            (_, Some(sample), _) if let Some(image) = firmware_with(sample) => {
                Self::BuiltIn(Rom::new(image))
            }
            (_, Some(_), _) => Self::Timex,
            (.., SnapshotModel::Ts2068) if !has_spectrum_channels => Self::Timex,
            (.., SnapshotModel::Tc2068) if !state.cartridge.is_empty() => Self::Timex,
            _ => Self::Spectrum,
        }
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Carried(rom) if UserRom::within(rom, "").is_none() => {
                "the built-in firmware, which it holds"
            }
            Self::Carried(_) => "a ROM of its own",
            Self::Any => "any ROM",
            Self::BuiltIn(_) => "the built-in firmware",
            Self::Timex => "the genuine TS 2068 ROM",
            Self::Spectrum => "a Spectrum's ROM",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::firmware::images;
    use crate::machine::{Keys, Machine};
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
