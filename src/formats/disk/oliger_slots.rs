//! Version 1 of Oliger's JLO SAFE has no directory, only a fixed slot for each of sixteen states.

use super::catalog::Catalog;
use super::contents::is_filler;
use super::layout::{ImageView, SECTOR_SIZE, TRACK_SIZE, Track};
use super::tracks::{Landmark, Tracks};
use crate::machine::disk::{DiskFile, FileKind};

const SLOTS: usize = 16;
const SLOTS_PER_SIDE: usize = 8;
const TRACKS_PER_SLOT: usize = 10;
/// File 0, the menu, starts the disk and ends here at the latest.
pub const FILE_0_END: usize = 0x600;
/// The first slot leaves room for file 0, and the others leave as much blank.
const GAP: usize = FILE_0_END;
pub const STATE_SIZE: usize = TRACKS_PER_SLOT * TRACK_SIZE - GAP;
pub const STATE_ADDRESS: u16 = 0x3E00;
/// Fewer written sectors than this are noise, or have slipped in from the next slot.
const MIN_WRITTEN_SECTORS: usize = 5;

pub fn tracks_of(slot: usize) -> [Track; TRACKS_PER_SLOT] {
    std::array::from_fn(|index| Track {
        cylinder: slot % SLOTS_PER_SIDE * TRACKS_PER_SLOT + index,
        side: slot / SLOTS_PER_SIDE,
    })
}

/// Whether a state starts after the slot's gap, and goes on in the next track that was imaged.
fn has_start_in(view: ImageView, slot: usize) -> bool {
    let list = tracks_of(slot);
    let gap = (GAP / SECTOR_SIZE) as isize;
    (slot == 0 || (0..gap).all(|sector| view.is_blank(list[0], sector)))
        && view.is_written(list[0], gap)
        && view.is_written(list[view.layout.step], 0)
}

pub fn landmarks() -> Vec<Landmark<'static>> {
    let landmark = |slot| {
        let span = [(tracks_of(slot)[0], 0); 2];
        // File 0 starts the image, so the first slot cannot have slipped.
        Landmark::hint(span, move |view| {
            (slot > 0 || view.slip == 0) && has_start_in(view, slot)
        })
    };
    (0..SLOTS).map(landmark).collect()
}

fn is_used(list: &[Track], tracks: &Tracks) -> bool {
    let sectors = list
        .iter()
        .flat_map(|&track| tracks.bytes(track).chunks(SECTOR_SIZE));
    let is_written = |sector: &&[u8]| !is_filler(sector) && sector.iter().any(|&byte| byte != 0);
    sectors.skip(GAP / SECTOR_SIZE).filter(is_written).count() >= MIN_WRITTEN_SECTORS
}

pub fn add_states(catalog: &mut Catalog, tracks: &Tracks) {
    for slot in 0..SLOTS {
        let list = tracks_of(slot);
        if is_used(&list, tracks) {
            let name = (slot + 1).to_string().into_bytes();
            let description = DiskFile::new(name, FileKind::State, [STATE_ADDRESS, 0]);
            catalog.add(description, tracks.read(&list, GAP, STATE_SIZE, &|_| false));
        }
    }
}
