//! The RAM of an inserted cartridge, which lasts as if it had a battery.

use super::{Kind, Store};
use crate::digest;
use crate::formats::cartridge;
use crate::machine::Chunk;
use crate::media::ProgramId;

impl Store {
    /// The cartridge as it was last stored.
    pub fn cartridge_ram(&self, cartridge: u64) -> Option<Vec<Chunk>> {
        let item = self.newest(Kind::CartridgeRam, ProgramId::of_medium(cartridge))?;
        cartridge::read_dck(&self.read(&item.path).ok()?).ok()
    }

    /// Call this when a machine starts, or goes on from a run, with these chunks in its slot.
    pub fn note_cartridge_ram(&self, cartridge: u64, chunks: &[Chunk]) {
        let digest = digest::short([cartridge::write_dck(chunks)]);
        self.state().cartridge_ram.insert(cartridge, digest);
    }

    /// Stores the RAM if it has changed since it was noted. It replaces only the state that it has grown from, so an old
    /// run that is resumed leaves a newer state whole.
    pub fn put_cartridge_ram(&self, cartridge: u64, title: &str, chunks: &[Chunk]) {
        let bytes = cartridge::write_dck(chunks);
        let digest = digest::short([&bytes]);
        let before = self.state().cartridge_ram.insert(cartridge, digest);
        if before.is_some_and(|before| before != digest) {
            let (owner, items) = (
                ProgramId::of_medium(cartridge),
                self.items(Kind::CartridgeRam),
            );
            let earlier = items
                .iter()
                .find(|item| item.label.owner == owner && item.digest == before);
            let label = self.label(Kind::CartridgeRam, owner, title);
            self.put(label, &bytes, earlier.map(|item| &*item.path));
        }
    }
}
