//! A device's state as a block of an SZX snapshot. Only the device knows what the body means.

use super::Devices;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct BlockKind {
    /// The block's id, or else the name of a creator block.
    pub name: &'static [u8],
    /// Whether SZX defines the block. Any other goes in a creator block, which other emulators skip.
    pub is_standard: bool,
    /// A file with a shorter body is damaged.
    pub least_size: usize,
}

#[derive(Clone)]
pub struct DeviceBlock {
    pub kind: BlockKind,
    pub body: Vec<u8>,
}

impl BlockKind {
    /// Those of every device.
    pub fn all() -> impl Iterator<Item = Self> {
        Devices::BLOCKS.iter().flatten().copied()
    }
}

impl DeviceBlock {
    /// The block as its device would write it, or `None` if it tells of no such device.
    pub fn normalized(self) -> Option<Self> {
        let (kind, mut devices) = (self.kind, Devices::default());
        devices.restore(&[self]);
        devices
            .blocks()
            .into_iter()
            .find(|block| block.kind == kind)
    }
}
