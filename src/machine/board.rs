//! Everything but the CPU: the clock, the memory and the devices, and the bus that joins them.

use super::Event;
use super::bus_log::{BusEvent, BusLog};
use super::cpu::{AddressSpace, Bus, UntimedBus};
use super::devices::keyboard::Keys;
use super::devices::memory::{Memory, Rom};
use super::devices::scld::palette::PaletteLog;
use super::devices::ulaplus::UlaPlus;
use super::devices::{Device, DeviceContext, Devices, IDLE_BUS};
use super::model::{Model, TStates, is_contended};
use super::write_filter::WriteFilter;

#[derive(Clone)]
pub struct Board<M = Memory> {
    model: &'static Model,
    /// The frames run since power-on.
    pub frames: u64,
    /// The time since the frame began.
    now: TStates,
    keys: Keys,
    /// The reads since power-on of ports that have nothing on them.
    pub vacant_reads: u64,
    pub memory: M,
    pub devices: Devices,
    pub log: BusLog,
}

impl<M> Board<M> {
    /// A clone with other memory, and with an empty log.
    pub fn copy_with_memory<N>(&self, memory: N) -> Board<N> {
        Board {
            model: self.model,
            frames: self.frames,
            now: self.now,
            keys: self.keys,
            vacant_reads: self.vacant_reads,
            memory,
            devices: self.devices.clone(),
            log: BusLog::default(),
        }
    }
}

impl Board {
    pub fn new(model: &'static Model, rom: &Rom) -> Self {
        Self {
            model,
            frames: 0,
            now: 0,
            keys: Keys::NONE,
            vacant_reads: 0,
            memory: Memory::new(model, rom),
            devices: Devices::new(model),
            log: BusLog::default(),
        }
    }

    pub fn model(&self) -> &'static Model {
        self.model
    }

    pub fn now(&self) -> TStates {
        self.now
    }

    pub fn set_now(&mut self, now: TStates) {
        self.now = now;
    }

    pub fn keys(&self) -> Keys {
        self.keys
    }

    pub fn set_keys(&mut self, keys: Keys) {
        self.keys = keys;
    }

    pub fn is_vacant(&self, port: u16) -> bool {
        !self.devices.answers(port, self.model)
    }

    /// The colours of ULAplus for a picture in which nothing changes.
    pub fn still_colours(&self) -> Option<Box<PaletteLog>> {
        self.devices.ulaplus.as_ref()?.still_colours()
    }

    pub fn is_frame_over(&self) -> bool {
        self.now >= self.model.frame_t_states
    }

    /// Whether the INT line is active.
    pub fn is_interrupting(&self) -> bool {
        self.now < self.model.interrupt_t_states && !self.devices.scld.inhibits_interrupt()
    }

    /// Writes to memory without a bus cycle.
    pub fn poke(&mut self, address: u16, value: u8) {
        self.store(address, value, self.now);
    }

    /// Writes to a port without a bus cycle.
    pub fn poke_port(&mut self, port: u16, value: u8) {
        let (devices, mut context) = self.split();
        devices.write_port(port, value, &mut context);
    }

    pub fn start_frame(&mut self) {
        self.devices.start_frame();
    }

    pub fn end_frame(&mut self, events: &mut Vec<Event>) {
        let (devices, context) = self.split();
        devices.end_frame(&context, events);
        let palette = self
            .devices
            .ulaplus
            .as_mut()
            .and_then(UlaPlus::take_frames_colours);
        self.devices.scld.set_palette(palette);
        self.now -= self.model.frame_t_states;
        self.frames += 1;
    }

    /// Resets the devices. Memory keeps its contents.
    pub fn reset(&mut self) {
        let (devices, mut context) = self.split();
        devices.reset(&mut context);
        devices.start_frame();
    }

    fn store(&mut self, address: u16, value: u8, time: TStates) {
        let scld = &mut self.devices.scld;
        if scld.displays(address) {
            scld.catch_up(self.model, time, &self.memory.video_ram());
        }
        self.memory.write(address, value);
    }

    fn split(&mut self) -> (&mut Devices, DeviceContext<'_>) {
        let context = DeviceContext {
            model: self.model,
            now: self.now,
            keys: self.keys,
            memory: &mut self.memory,
        };
        (&mut self.devices, context)
    }

    fn cycle(&mut self, is_contended: bool, t_states: TStates) {
        if is_contended {
            let (at, delay) = (self.now, self.model.contention_delay(self.now));
            self.log.add(BusEvent::Contention { at, delay });
            self.now += delay;
        }
        self.now += t_states;
    }

    /// Spends the three T-states of a port cycle that follow its first.
    #[inline(always)]
    fn finish_port_cycle(&mut self, port: u16) {
        let ulaplus = self.devices.ulaplus.as_ref();
        if self.model.ports.is_always_contended(port) || ulaplus.is_some_and(|it| it.has_port(port))
        {
            self.cycle(true, 3);
        } else {
            self.idle(port, 3);
        }
    }
}

impl UntimedBus for Board {
    fn memory(&mut self) -> &mut AddressSpace {
        self.memory.mapped_mut()
    }

    fn write_filter(&self) -> WriteFilter {
        WriteFilter::new(
            self.model,
            self.memory.mapped_ram_chunks(),
            &self.devices.scld,
        )
    }

    fn now(&self) -> TStates {
        self.now
    }

    fn set_now(&mut self, now: TStates) {
        self.now = now;
    }

    fn write_at(&mut self, address: u16, value: u8, time: TStates) {
        let old = self.memory.read(address);
        self.log.add(BusEvent::Write { address, old });
        self.store(address, value, time);
    }
}

impl Bus for Board {
    fn peek(&self, address: u16) -> u8 {
        self.memory.read(address)
    }

    fn fetch(&mut self, address: u16) -> u8 {
        self.cycle(is_contended(address), 4);
        self.log.add(BusEvent::Fetch(address));
        self.memory.read(address)
    }

    fn read(&mut self, address: u16) -> u8 {
        self.cycle(is_contended(address), 3);
        self.log.add(BusEvent::Read(address));
        self.memory.read(address)
    }

    fn write(&mut self, address: u16, value: u8) {
        self.cycle(is_contended(address), 3);
        self.write_at(address, value, self.now);
    }

    fn idle(&mut self, address: u16, t_states: TStates) {
        if is_contended(address) {
            (0..t_states).for_each(|_| self.cycle(true, 1));
        } else {
            self.now += t_states;
        }
    }

    fn input(&mut self, port: u16) -> u8 {
        self.idle(port, 1);
        self.finish_port_cycle(port);
        self.log.add(BusEvent::Input { port, at: self.now });
        let (devices, context) = self.split();
        let value = devices.read_port(port, &context);
        // The value is tested first, which spares a tape loader's reads a second decoding.
        if value == IDLE_BUS && self.is_vacant(port) {
            self.vacant_reads += 1;
        }
        value
    }

    fn output(&mut self, port: u16, value: u8) {
        self.idle(port, 1);
        self.log.add(BusEvent::Output(port));
        self.poke_port(port, value);
        self.finish_port_cycle(port);
    }

    fn acknowledge(&mut self) -> u8 {
        self.now += 7;
        IDLE_BUS
    }
}
