//! The memory, and the devices on the CPU's ports.
//!
//! To add a port device, implement [`Device`] for it in a file of its own, and give it a row in the
//! `devices!` list below. Port access, reset, rewind and SZX snapshots all follow from that list.

mod add_on;
mod ay;
mod beeper;
mod kempston;
pub mod keyboard;
pub mod memory;
mod microphone;
mod parallel_printer;
pub mod printer;
pub mod scld;
pub mod szx_block;
pub mod tape;
pub mod ts_pico;
pub mod ulaplus;

use super::Event;
use super::model::{Model, TStates};
use super::sound::SoundStep;
use keyboard::Keys;
use memory::Memory;
use szx_block::{BlockKind, DeviceBlock};

/// What the CPU reads when nothing drives the data bus.
pub const IDLE_BUS: u8 = 0xFF;

/// The parts of the machine that a device may use, besides its own state.
pub struct DeviceContext<'a> {
    pub model: &'static Model,
    /// The time since the frame began.
    pub now: TStates,
    /// The keys and joystick switches that are held.
    pub keys: Keys,
    pub memory: &'a mut Memory,
}

/// Every device sees every port access, and decodes the address for itself.
pub trait Device: Clone + Default {
    /// The block of an SZX snapshot that holds the device's state, if it has one to itself.
    const BLOCK: Option<BlockKind> = None;

    /// Whether an add-on is attached until it is taken out.
    const IS_USUAL: bool = false;

    /// The body of that block. A device that is not in use may give none.
    fn to_block(&self) -> Option<Vec<u8>> {
        None
    }

    /// `body` has at least the block's least size. `None` if it tells of no such device.
    fn from_block(_body: &[u8]) -> Option<Self> {
        None
    }

    /// Whether an add-on is part of this model, and so is always attached.
    fn is_built_into(_model: &Model) -> bool {
        false
    }

    /// Returns the data bus as this device leaves it. A bit is low if any device pulls it low, so
    /// devices can share a port.
    fn read_port(&mut self, _port: u16, _context: &DeviceContext) -> u8 {
        IDLE_BUS
    }

    /// Whether the device drives the bus in a read of this port, even if only with [`IDLE_BUS`].
    fn answers(&self, _port: u16, _model: &Model) -> bool {
        false
    }

    fn write_port(&mut self, _port: u16, _value: u8, _context: &mut DeviceContext) {}

    /// Responds to the reset line.
    fn reset(&mut self, _context: &mut DeviceContext) {}

    /// Forgets the last frame's sound.
    fn start_frame(&mut self) {}

    /// Catches up with the frame's end, and moves stored times back by one frame.
    fn end_frame(&mut self, _context: &DeviceContext, _events: &mut Vec<Event>) {}

    /// Adds this device's part of the last frame's sound.
    fn add_sound(&self, _model: &Model, _steps: &mut Vec<SoundStep>) {}

    /// Makes a clone small enough for a checkpoint. Most devices are small already.
    fn compact(&mut self, _memory: &Memory) {}

    /// Rebuilds whatever [`Self::compact`] dropped that the device needs to run.
    fn expand(&mut self, _memory: &Memory) {}

    /// The bytes that a compacted clone owns on the heap.
    fn heap_size(&self) -> usize {
        0
    }
}

/// Defines [`Devices`], and passes each call of [`Device`] on to its fields in order. The calls
/// are static, since a tape loader reads a port a thousand times in a frame.
///
/// An add-on's row has an `Option`, and the name of its variant of [`AddOn`].
macro_rules! devices {
    ($($name:ident: $device:ty $(as $add_on:ident)?,)*) => {
        #[derive(Clone, Default)]
        pub struct Devices {
            $(pub $name: $device,)*
        }

        /// A device that the user may plug in.
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub enum AddOn {
            $($($add_on,)?)*
        }

        impl Devices {
            const BLOCKS: &[Option<BlockKind>] = &[$(<$device>::BLOCK,)*];

            pub fn new(model: &Model) -> Self {
                let mut devices = Self::default();
                $($(devices.attach(AddOn::$add_on, <$device>::IS_USUAL, model);)?)*
                devices
            }

            pub fn attach(&mut self, add_on: AddOn, is_attached: bool, model: &Model) {
                match add_on {
                    $($(AddOn::$add_on => add_on::attach(&mut self.$name, is_attached, model),)?)*
                }
            }

            pub fn has(&self, add_on: AddOn) -> bool {
                match add_on {
                    $($(AddOn::$add_on => self.$name.is_some(),)?)*
                }
            }

            pub fn blocks(&self) -> Vec<DeviceBlock> {
                let blocks = [$(<$device>::BLOCK.zip(self.$name.to_block()),)*].into_iter().flatten();
                blocks.map(|(kind, body)| DeviceBlock { kind, body }).collect()
            }

            /// A device that has no block among these stays as it is.
            pub fn restore(&mut self, blocks: &[DeviceBlock]) {
                for block in blocks {
                    $(if <$device>::BLOCK == Some(block.kind)
                        && let Some(device) = <$device>::from_block(&block.body)
                    {
                        self.$name = device;
                    })*
                }
            }
        }

        impl Device for Devices {
            #[inline]
            fn read_port(&mut self, port: u16, context: &DeviceContext) -> u8 {
                $(self.$name.read_port(port, context))&*
            }

            #[inline]
            fn answers(&self, port: u16, model: &Model) -> bool {
                $(self.$name.answers(port, model))||*
            }

            #[inline]
            fn write_port(&mut self, port: u16, value: u8, context: &mut DeviceContext) {
                $(self.$name.write_port(port, value, context);)*
            }

            fn reset(&mut self, context: &mut DeviceContext) {
                $(self.$name.reset(context);)*
            }

            fn start_frame(&mut self) {
                $(self.$name.start_frame();)*
            }

            fn end_frame(&mut self, context: &DeviceContext, events: &mut Vec<Event>) {
                $(self.$name.end_frame(context, events);)*
            }

            fn add_sound(&self, model: &Model, steps: &mut Vec<SoundStep>) {
                $(self.$name.add_sound(model, steps);)*
            }

            fn compact(&mut self, memory: &Memory) {
                $(self.$name.compact(memory);)*
            }

            fn expand(&mut self, memory: &Memory) {
                $(self.$name.expand(memory);)*
            }

            fn heap_size(&self) -> usize {
                0 $(+ self.$name.heap_size())*
            }
        }
    };
}

devices! {
    scld: scld::Scld,
    keyboard: keyboard::KeyMatrix,
    tape: tape::TapeInput,
    beeper: beeper::Beeper,
    ay: ay::Ay,
    kempston: Option<kempston::Kempston> as Kempston,
    printer: Option<printer::Printer> as Printer,
    parallel_printer: Option<parallel_printer::ParallelPrinter> as ParallelPrinter,
    ts_pico: Option<ts_pico::TsPico> as TsPico,
    ulaplus: Option<ulaplus::UlaPlus> as UlaPlus,
    microphone: microphone::Microphone,
}
