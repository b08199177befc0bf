//! ULAplus, a palette of 64 colours. Until a program turns it on, it changes nothing.

use super::scld::{
    self,
    palette::{PaletteLog, PaletteRegisters},
};
use super::szx_block::BlockKind;
use super::{Device, DeviceContext, IDLE_BUS};
use crate::machine::model::Model;

const SELECT_PORT: u16 = 0xBF3B;
const DATA_PORT: u16 = 0xFF3B;

#[derive(Clone, Default)]
pub struct UlaPlus {
    selected: u8,
    registers: PaletteRegisters,
    /// This frame's colours, from the first write to a register.
    log: Option<Box<PaletteLog>>,
}

impl UlaPlus {
    /// One that is turned on, with these colours.
    pub fn showing(colours: [u8; PaletteRegisters::COLOURS]) -> Self {
        Self {
            registers: PaletteRegisters {
                colours,
                is_on: true,
            },
            ..Self::default()
        }
    }

    /// ULAplus is part of the video chip, so its ports are contended as that chip's own are.
    pub fn has_port(&self, port: u16) -> bool {
        port == SELECT_PORT || port == DATA_PORT
    }

    pub fn colours_in_use(&self) -> Option<[u8; PaletteRegisters::COLOURS]> {
        self.registers.is_on.then_some(self.registers.colours)
    }

    /// The colours of a frame in which nothing changes.
    pub fn still_colours(&self) -> Option<Box<PaletteLog>> {
        self.registers
            .is_on
            .then(|| PaletteLog::new(self.registers))
    }

    /// The colours of the frame that has just ended, if it had any of ours.
    pub fn take_frames_colours(&mut self) -> Option<Box<PaletteLog>> {
        match self.log.take() {
            Some(log) => log.was_ever_on().then_some(log),
            None => self.still_colours(),
        }
    }

    fn write(&mut self, register: u8, value: u8, context: &DeviceContext) {
        let before = self.registers;
        self.registers.write(register, value);
        if self.registers != before {
            let (line, column) = scld::beam_at(context.model, context.now);
            let log = self.log.get_or_insert_with(|| PaletteLog::new(before));
            log.add(line, column, register, value);
        }
    }
}

impl Device for UlaPlus {
    const BLOCK: Option<BlockKind> = Some(BlockKind {
        name: b"PLTT",
        is_standard: true,
        least_size: 2 + PaletteRegisters::COLOURS,
    });
    const IS_USUAL: bool = true;

    fn to_block(&self) -> Option<Vec<u8>> {
        let is_untouched = self.selected == 0 && self.registers == PaletteRegisters::default();
        let PaletteRegisters { colours, is_on } = self.registers;
        (!is_untouched).then(|| [&[is_on.into(), self.selected], &colours[..]].concat())
    }

    fn from_block(body: &[u8]) -> Option<Self> {
        let ([flags, selected], colours) = body.split_first_chunk()?;
        Some(Self {
            selected: *selected,
            registers: PaletteRegisters {
                colours: *colours.first_chunk()?,
                is_on: flags & 1 != 0,
            },
            log: None,
        })
    }

    #[inline]
    fn answers(&self, port: u16, _model: &Model) -> bool {
        port == DATA_PORT
    }

    #[inline]
    fn read_port(&mut self, port: u16, _context: &DeviceContext) -> u8 {
        match port {
            DATA_PORT => self.registers.read(self.selected).unwrap_or(IDLE_BUS),
            _ => IDLE_BUS,
        }
    }

    #[inline]
    fn write_port(&mut self, port: u16, value: u8, context: &mut DeviceContext) {
        match port {
            SELECT_PORT => self.selected = value,
            DATA_PORT => self.write(self.selected, value, context),
            _ => {}
        }
    }

    /// BASIC would otherwise start in the last program's colours.
    fn reset(&mut self, context: &mut DeviceContext) {
        self.write(PaletteRegisters::MODE, 0, context);
    }

    fn heap_size(&self) -> usize {
        self.log.as_deref().map_or(0, PaletteLog::heap_size)
    }
}
