//! A firmware image.

use std::sync::Arc;

use super::CHUNK_SIZE;

/// The 16 KB HOME ROM followed by the EXROM, which is 8 KB, or 16 KB in the TS-Pico's. Clones share the bytes.
#[derive(Clone)]
pub struct Rom(Arc<[u8]>);

impl Rom {
    pub const HOME_SIZE: usize = 0x4000;
    pub const EXROM_SIZE: usize = CHUNK_SIZE;
    pub const SIZE: usize = Self::HOME_SIZE + Self::EXROM_SIZE;
    pub const LONG_SIZE: usize = Self::SIZE + CHUNK_SIZE;

    pub fn new(image: &[u8; Self::SIZE]) -> Self {
        Self(Arc::new(*image))
    }

    /// For an image of either size.
    pub fn of(image: &[u8]) -> Option<Self> {
        [Self::SIZE, Self::LONG_SIZE]
            .contains(&image.len())
            .then(|| Self(image.into()))
    }

    /// A copy with some bytes changed.
    pub fn changed(&self, change: impl FnOnce(&mut [u8])) -> Self {
        let mut image = self.0.to_vec();
        change(&mut image);
        Self(image.into())
    }

    pub fn has_long_exrom(&self) -> bool {
        self.0.len() == Self::LONG_SIZE
    }

    pub fn image(&self) -> &[u8] {
        &self.0
    }

    pub fn home(&self) -> &[u8] {
        &self.0[..Self::HOME_SIZE]
    }

    pub fn exrom(&self) -> &[u8] {
        &self.0[Self::HOME_SIZE..]
    }

    /// This ROM's EXROM, with another HOME.
    pub fn with_home(&self, home: &[u8; Self::HOME_SIZE]) -> Self {
        self.changed(|image| image[..Self::HOME_SIZE].copy_from_slice(home))
    }
}
