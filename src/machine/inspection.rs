//! Reading a machine without changing it: its time, output, memory and CPU.

use std::borrow::Cow;
use std::ops::Range;

use super::cpu::stop_conditions::COUNT_STATEMENT;
use super::devices::{Device, memory};
use super::picture::Picture;
use super::printer::Printer;
use super::scld::Mode;
use super::scld::palette::PaletteRegisters;
use super::sound::FrameSound;
use super::{
    Access, AccessTrap, AddOn, Bank, Deck, Machine, Model, Read, Registers, Rom, TStates, is_rom,
};
use crate::dialect::Dialect;

impl Machine {
    pub fn model(&self) -> &'static Model {
        self.board.model()
    }

    /// The frames run since power-on.
    pub fn frames(&self) -> u64 {
        self.board.frames
    }

    /// The T-states since power-on.
    pub fn time(&self) -> u64 {
        self.frames() * u64::from(self.model().frame_t_states) + u64::from(self.board.now())
    }

    pub fn time_in_frame(&self) -> TStates {
        self.board.now()
    }

    /// Whether a [`super::FrameRun`] has begun a frame and not finished it.
    pub fn is_mid_frame(&self) -> bool {
        self.is_mid_frame
    }

    pub fn deck(&self) -> &Deck {
        &self.board.devices.tape.deck
    }

    /// Whether the MIC socket is in the middle of a recording. A tone from the ROM is one from its start.
    pub fn is_saving_pulses(&self) -> bool {
        let is_in_rom = usize::from(self.pc()) < super::Rom::HOME_SIZE;
        self.board.devices.microphone.is_recording() || is_in_rom && self.may_be_saving_pulses()
    }

    /// As [`Self::is_saving_pulses`], and also while it is too early to tell a SAVE from a note.
    pub fn may_be_saving_pulses(&self) -> bool {
        self.board.devices.microphone.may_be_recording()
    }

    /// The chunks of the DOCK and EXROM banks that a cartridge fills, as they now are.
    pub fn cartridge(&self) -> Vec<super::Chunk> {
        self.board.memory.cartridge()
    }

    pub fn is_printing(&self) -> bool {
        let printer = self.board.devices.printer.as_ref();
        printer.is_some_and(Printer::is_running)
    }

    /// The last frame's picture.
    pub fn picture(&self) -> &Picture {
        self.board.devices.scld.picture()
    }

    /// The picture of what video RAM holds now, wherever the beam is.
    pub fn still_picture(&self) -> Picture {
        let mut picture = self
            .board
            .devices
            .scld
            .still_picture(&self.board.memory.video_ram());
        picture.palette = self.board.still_colours();
        picture
    }

    /// The registers of ULAplus, while it is on.
    pub fn palette(&self) -> Option<[u8; PaletteRegisters::COLOURS]> {
        self.board.devices.ulaplus.as_ref()?.colours_in_use()
    }

    /// The video mode, and the memory from address 4000 that it displays.
    pub fn video(&self) -> (Mode, Cow<'_, [u8]>) {
        (
            self.board.devices.scld.mode(),
            self.board.memory.video_ram(),
        )
    }

    pub fn border(&self) -> u8 {
        self.board.devices.scld.border()
    }

    /// The last frame's sound.
    pub fn sound(&self) -> FrameSound {
        let (model, mut steps) = (self.model(), Vec::new());
        self.board.devices.add_sound(model, &mut steps);
        FrameSound { model, steps }
    }

    /// The times in the last frame at which the beeper went high.
    pub fn speaker_rises(&self) -> impl Iterator<Item = TStates> {
        self.board.devices.beeper.rising_edges()
    }

    /// The frequency in Hz of each AY channel whose tone can be heard.
    pub fn ay_pitches(&self) -> impl Iterator<Item = f64> {
        self.board.devices.ay.chip.pitches(self.model().clock_hz)
    }

    pub fn ay_registers(&self) -> [u8; 16] {
        self.board.devices.ay.chip.state().1
    }

    /// The HOME ROM, or what a cartridge has put in its place.
    pub fn home_rom(&self) -> Cow<'_, [u8]> {
        self.board.memory.home_rom()
    }

    /// HOME and the EXROM, with whatever a cartridge has put in their place.
    pub fn rom(&self) -> Rom {
        self.board.memory.rom()
    }

    /// The dialect of the ROM that the CPU now sees.
    pub fn dialect(&self) -> Dialect {
        self.board.memory.dialect()
    }

    /// Whether `bank` starts with a Spectrum's ROM, whether or not it is switched in.
    pub fn has_spectrum_rom(&self, bank: Bank) -> bool {
        self.board.memory.has_spectrum_rom(bank)
    }

    pub fn has_cartridge(&self) -> bool {
        self.board.memory.has_cartridge()
    }

    pub fn has(&self, add_on: AddOn) -> bool {
        self.board.devices.has(add_on)
    }

    /// Whether no device answers a read of `port`.
    pub fn is_vacant(&self, port: u16) -> bool {
        self.board.is_vacant(port)
    }

    /// How often such a port has been read since power-on.
    pub fn vacant_reads(&self) -> u64 {
        self.board.vacant_reads
    }

    /// The HOME bank from address 4000, whatever is switched in.
    pub fn home_ram(&self) -> Cow<'_, [u8]> {
        self.board.memory.home_ram()
    }

    /// The bank that the CPU now sees at `address`.
    pub fn bank_at(&self, address: u16) -> Bank {
        self.board.memory.bank_at(address)
    }

    /// Whether the CPU now sees RAM at `address`.
    pub fn is_ram(&self, address: u16) -> bool {
        memory::is_ram(self.board.memory.mapped_ram_chunks(), address)
    }

    /// All memory, as the CPU now sees it.
    pub fn memory(&self) -> &[u8] {
        self.board.memory.mapped()
    }

    /// Reads memory as the CPU now sees it.
    pub fn peek(&self, address: u16) -> u8 {
        self.board.memory.read(address)
    }

    pub fn peek_word(&self, address: u16) -> u16 {
        u16::from_le_bytes([self.peek(address), self.peek(address.wrapping_add(1))])
    }

    pub fn peek_bytes(&self, addresses: Range<u16>) -> Vec<u8> {
        addresses.map(|address| self.peek(address)).collect()
    }

    /// Reads a bank, whether or not it is switched in.
    pub fn peek_in(&self, bank: Bank, address: u16) -> u8 {
        self.board.memory.read_in(bank, address)
    }

    pub fn registers(&self) -> Registers {
        self.cpu.registers()
    }

    pub fn pc(&self) -> u16 {
        self.cpu.pc()
    }

    pub fn sp(&self) -> u16 {
        self.cpu.sp()
    }

    pub fn interrupts_enabled(&self) -> bool {
        self.cpu.interrupts_enabled()
    }

    pub fn is_halted(&self) -> bool {
        self.cpu.is_halted()
    }

    /// Whether the next instruction is a repeating block instruction, such as LDIR.
    pub fn is_repeating(&self) -> bool {
        self.peek_word(self.pc()) & 0xF4FF == 0xB0ED
    }

    /// Whether the next instruction is a repeat of the last, such as LDIR makes.
    pub fn is_mid_repeat(&self) -> bool {
        self.is_repeating()
            && self
                .cpu
                .has_just_run(self.peek_word(self.pc()).to_le_bytes())
    }

    /// Whether the CPU takes an interrupt before it runs the instruction at PC.
    pub fn is_interrupt_due(&self) -> bool {
        self.board.is_interrupting() && self.cpu.accepts_interrupt()
    }

    /// Whether the last instruction was the ROM's count of a BASIC statement.
    pub fn has_counted_statement(&self) -> bool {
        let [prefix, opcode, _] = COUNT_STATEMENT;
        let start = self.pc().wrapping_sub(COUNT_STATEMENT.len() as u16);
        self.cpu.has_just_run([prefix, opcode])
            && is_rom(start)
            && self.memory()[start.into()..].starts_with(&COUNT_STATEMENT)
    }

    /// What the last instruction read and wrote, if [`super::Traps::accesses`] has stopped it.
    pub fn last_accesses(&self) -> impl Iterator<Item = Access> {
        self.board.log.accesses()
    }

    pub fn has_just_made(&self, trap: AccessTrap) -> bool {
        self.last_accesses().any(|access| access.is_caught_by(trap))
    }

    /// A number that changes whenever anything but the CPU writes to memory.
    pub fn pokes(&self) -> u32 {
        self.pokes
    }

    /// The port or memory that the next instruction reads. `None` if an interrupt comes first.
    pub fn next_read(&self) -> Option<Read> {
        if self.is_interrupt_due() {
            return None;
        }
        self.cpu.next_read(self.board.memory.mapped())
    }
}
