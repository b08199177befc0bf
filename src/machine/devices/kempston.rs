//! The Kempston joystick interface, which is the one that most Spectrum games support.

use super::szx_block::BlockKind;
use super::{Device, DeviceContext, IDLE_BUS};
use crate::machine::model::Model;

/// The interfaces that SZX names for a player's joystick.
const KEMPSTON: u8 = 0;
const NO_JOYSTICK: u8 = 8;
/// The block starts with flags, and then has the interface of each player.
const FLAGS_SIZE: usize = 4;
/// The flag for an interface that is attached, even if no player uses it.
const IS_ATTACHED: u8 = 1;

#[derive(Clone, Default)]
pub struct Kempston;

impl Device for Kempston {
    const BLOCK: Option<BlockKind> = Some(BlockKind {
        name: b"JOY\0",
        is_standard: true,
        least_size: 0,
    });

    fn to_block(&self) -> Option<Vec<u8>> {
        Some(vec![IS_ATTACHED, 0, 0, 0, KEMPSTON, NO_JOYSTICK])
    }

    fn from_block(body: &[u8]) -> Option<Self> {
        let (flags, players) = body.split_at_checked(FLAGS_SIZE)?;
        (flags[0] & IS_ATTACHED != 0 || players.contains(&KEMPSTON)).then_some(Self)
    }

    fn is_built_into(model: &Model) -> bool {
        model.has_kempston
    }

    #[inline]
    fn answers(&self, port: u16, model: &Model) -> bool {
        model.ports.kempston.matches(port)
    }

    #[inline]
    fn read_port(&mut self, port: u16, context: &DeviceContext) -> u8 {
        if self.answers(port, context.model) {
            context.keys.read_kempston()
        } else {
            IDLE_BUS
        }
    }
}
