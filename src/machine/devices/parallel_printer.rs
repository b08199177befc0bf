//! A printer that is always ready, on both AERCO's interface and Tasman's.
//!
//! The ports are as real programs drive them. Nothing here has been checked on the interfaces.

use super::memory::Memory;
use super::szx_block::BlockKind;
use super::{Device, DeviceContext, IDLE_BUS};
use crate::dialect::Dialect;
use crate::machine::Event;
use crate::machine::model::Model;

/// A write sends a byte. In a read, bit 4 is low for "not busy", and bit 1 for "has paper".
const AERCO: u8 = 0x7F;
const AERCO_READY: u8 = !0x12;
/// Bit 0 is low for "not busy".
const TASMAN_STATUS: u8 = 0xBF;
const TASMAN_READY: u8 = !0x01;
const TASMAN_DATA: u8 = 0x7B;
/// This is the TS 2040's port too, to which the strobe means only "motor off".
const TASMAN_CONTROL: u8 = 0xFB;
const TASMAN_STROBE: u8 = !0x08;

#[derive(Clone, Default)]
pub struct ParallelPrinter {
    /// The byte that Tasman's interface holds until the strobe.
    latch: Option<u8>,
    /// The bytes that were sent in this frame.
    sent: Vec<u8>,
}

impl Device for ParallelPrinter {
    const BLOCK: Option<BlockKind> = Some(BlockKind {
        name: b"ts2068 parallel printer",
        is_standard: false,
        least_size: 1,
    });

    fn to_block(&self) -> Option<Vec<u8>> {
        Some(vec![self.latch?])
    }

    fn from_block(body: &[u8]) -> Option<Self> {
        Some(Self {
            latch: body.first().copied(),
            sent: Vec::new(),
        })
    }

    /// AERCO's port is left out, so that a Spectrum's program which waits on it gets its warning.
    #[inline]
    fn answers(&self, port: u16, _model: &Model) -> bool {
        port as u8 == TASMAN_STATUS
    }

    #[inline]
    fn read_port(&mut self, port: u16, context: &DeviceContext) -> u8 {
        match port as u8 {
            AERCO if has_aerco(context) => AERCO_READY,
            TASMAN_STATUS => TASMAN_READY,
            _ => IDLE_BUS,
        }
    }

    #[inline]
    fn write_port(&mut self, port: u16, value: u8, context: &mut DeviceContext) {
        match port as u8 {
            AERCO if has_aerco(context) => self.sent.push(value),
            TASMAN_DATA => self.latch = Some(value),
            TASMAN_CONTROL if value == TASMAN_STROBE => self.sent.extend(self.latch.take()),
            _ => {}
        }
    }

    fn end_frame(&mut self, _context: &DeviceContext, events: &mut Vec<Event>) {
        if !self.sent.is_empty() {
            events.push(Event::SentToPrinter(std::mem::take(&mut self.sent)));
        }
    }

    /// The original machine reports the bytes, so a checkpoint must not print them again.
    fn compact(&mut self, _memory: &Memory) {
        self.sent = Vec::new();
    }
}

/// A Spectrum's game takes that port for a Fuller joystick, which would seem to be held down.
fn has_aerco(context: &DeviceContext) -> bool {
    context.memory.dialect() == Dialect::Timex
}
