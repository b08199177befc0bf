//! Everything but the CPU, and the wiring between them.

use super::ay::Ay;
use super::cpu::{AddressSpace, BareBus, Bus};
use super::deck::Deck;
use super::hazards::Hazards;
use super::keyboard::Keys;
use super::memory::{Bank, Memory, Rom};
use super::microphone::Microphone;
use super::printer::{self, DotRow, Printer};
use super::scld::Scld;
use super::soundtrack::Soundtrack;
use super::timing::{self, TStates, is_contended};

// Ports are decoded on all of A0-A7.
const PORT_CHUNKS: u8 = 0xF4;
const PORT_AY_SELECT: u8 = 0xF5;
pub const PORT_AY_DATA: u8 = 0xF6;
pub const PORT_KEYS_AND_BORDER: u8 = 0xFE;
const PORT_CONTROL: u8 = 0xFF;

const BORDER_BITS: u8 = 0x07;
const MIC_BIT: u8 = 0x08;
const EAR_SHIFT: u8 = 6;
const SPEAKER_BIT: u8 = 0x10;
const EXROM_BIT: u8 = 0x80;
/// What the CPU reads when nothing drives the data bus.
const UNATTACHED: u8 = 0xFF;

#[derive(Clone, Copy)]
pub enum Access {
    Write(u16),
    Port(u16),
}

#[derive(Clone)]
pub struct Board {
    /// The time since the frame began.
    pub now: TStates,
    pub memory: Memory,
    pub scld: Scld,
    pub keys: Keys,
    pub ay: Ay,
    /// The last value written to port FE.
    pub border_and_sound: u8,
    pub deck: Deck,
    /// The reads of port FE since the motor was last seen to.
    pub ear_reads: u32,
    pub microphone: Microphone,
    pub printer: Option<Printer>,
    /// The rows that the printer has finished and nobody has taken.
    pub printed: Vec<DotRow>,
    pub soundtrack: Soundtrack,
    /// Kept only for a debugger.
    pub accesses: Option<Vec<Access>>,
}

impl Board {
    pub fn new(rom: &Rom) -> Self {
        Self {
            now: 0,
            memory: Memory::new(rom),
            scld: Scld::new(),
            keys: Keys::NONE,
            ay: Ay::default(),
            border_and_sound: 0,
            deck: Deck::default(),
            ear_reads: 0,
            microphone: Microphone::default(),
            printer: None,
            printed: Vec::new(),
            soundtrack: Soundtrack::default(),
            accesses: None,
        }
    }

    pub fn store(&mut self, address: u16, value: u8) {
        self.put(address, value, self.now);
    }

    pub fn start_frame(&mut self) {
        self.soundtrack.start(&self.ay);
    }

    pub fn end_frame(&mut self) {
        self.scld.end_frame(&self.memory.video_ram());
        self.ay.end_frame();
        self.deck.end_frame(self.now.max(timing::FRAME));
        self.printer.iter_mut().for_each(Printer::end_frame);
        self.now -= timing::FRAME;
    }

    /// Memory keeps what it holds.
    pub fn reset(&mut self) {
        self.switch_chunks(0);
        self.set_control(0);
        self.ay.reset();
        self.start_frame();
    }

    pub fn set_border_and_sound(&mut self, value: u8) {
        let changed = value ^ std::mem::replace(&mut self.border_and_sound, value);
        if changed & BORDER_BITS != 0 {
            self.draw_up_to_now();
            self.scld.border = value & BORDER_BITS;
        }
        if changed & SPEAKER_BIT != 0 {
            self.soundtrack
                .move_speaker(value & SPEAKER_BIT != 0, self.now);
        }
        self.microphone.set(value & MIC_BIT != 0, self.now);
    }

    pub fn set_control(&mut self, value: u8) {
        self.draw_up_to_now();
        self.scld.control = value;
        self.switch_chunks(self.memory.switched_chunks());
    }

    pub fn switch_chunks(&mut self, chunks: u8) {
        let other_bank = match self.scld.control & EXROM_BIT {
            0 => Bank::Dock,
            _ => Bank::Exrom,
        };
        self.memory.switch(chunks, other_bank);
    }

    fn write_ay(&mut self, value: u8) {
        self.soundtrack
            .note_ay_write(self.ay.selected(), value, self.now);
        self.ay.write(value, self.now);
    }

    fn log(&mut self, access: Access) {
        if let Some(accesses) = &mut self.accesses {
            accesses.push(access);
        }
    }

    fn printer_at(&mut self, port: u8) -> Option<&mut Printer> {
        self.printer.as_mut().filter(|_| printer::answers(port))
    }

    fn draw_up_to_now(&mut self) {
        self.scld.catch_up(self.now, &self.memory.video_ram());
    }

    fn cycle(&mut self, contended: bool, t_states: TStates) {
        if contended {
            self.now += timing::contention(self.now);
        }
        self.now += t_states;
    }

    /// The three T-states of a port cycle that follow its first.
    fn finish_port_cycle(&mut self, port: u16) {
        self.log(Access::Port(port));
        if matches!(
            port as u8,
            PORT_CHUNKS | PORT_KEYS_AND_BORDER | PORT_CONTROL
        ) {
            self.cycle(true, 3);
        } else {
            self.idle(port, 3);
        }
    }
}

impl BareBus for Board {
    fn memory(&mut self) -> &mut AddressSpace {
        self.memory.seen_mut()
    }

    fn hazards(&self) -> Hazards {
        Hazards::new(self.memory.ram_seen(), &self.scld)
    }

    fn put(&mut self, address: u16, value: u8, time: TStates) {
        if self.scld.shows(address) {
            self.scld.catch_up(time, &self.memory.video_ram());
        }
        self.memory.write(address, value);
    }
}

impl Bus for Board {
    fn peek(&self, address: u16) -> u8 {
        self.memory.read(address)
    }

    fn fetch(&mut self, address: u16) -> u8 {
        self.cycle(is_contended(address), 4);
        self.memory.read(address)
    }

    fn read(&mut self, address: u16) -> u8 {
        self.cycle(is_contended(address), 3);
        self.memory.read(address)
    }

    fn write(&mut self, address: u16, value: u8) {
        self.cycle(is_contended(address), 3);
        self.store(address, value);
        self.log(Access::Write(address));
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
        let ([high, low], now) = (port.to_be_bytes(), self.now);
        match low {
            PORT_CHUNKS => self.memory.switched_chunks(),
            PORT_AY_DATA => self.ay.read(self.keys.read_sticks(high)),
            // Bits 5 and 7 read 0.
            PORT_KEYS_AND_BORDER => {
                self.ear_reads += 1;
                self.keys.read(high) | u8::from(self.deck.is_high(now)) << EAR_SHIFT
            }
            PORT_CONTROL => self.scld.control,
            _ => self
                .printer_at(low)
                .map_or(UNATTACHED, |printer| printer.read(now)),
        }
    }

    fn output(&mut self, port: u16, value: u8) {
        self.idle(port, 1);
        match port as u8 {
            PORT_CHUNKS => self.switch_chunks(value),
            PORT_AY_SELECT => self.ay.select(value),
            PORT_AY_DATA => self.write_ay(value),
            PORT_KEYS_AND_BORDER => self.set_border_and_sound(value),
            PORT_CONTROL => self.set_control(value),
            low => {
                let now = self.now;
                let row = self
                    .printer_at(low)
                    .and_then(|printer| printer.write(value, now));
                self.printed.extend(row);
            }
        }
        self.finish_port_cycle(port);
    }

    fn acknowledge(&mut self) -> u8 {
        self.now += 7;
        UNATTACHED
    }
}
