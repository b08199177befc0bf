//! One of the two machines, seen only as a program could see it.

use std::ops::Range;

use super::resident::Resident;
use crate::basic::system::{
    self, E_LINE, FLAGS, KSTATE, LAST_K, NEW_KEY, PPC, PROG, RUNNING, SUBPPC, VARS,
};
use crate::dialect::Dialect;
use crate::firmware::font::Glyph;
use crate::firmware::{firmware_map, sinclair_snapshot};
use crate::machine::picture::{Rgb, SCREEN_COLUMNS, SCREEN_LINES};
use crate::machine::scld::{self, DISPLAY_FILE_SIZE, Mode, SECOND_FILE};
use crate::machine::state::State;
use crate::machine::tape::Segment;
use crate::machine::{
    AddOn, Bank, Block, Chunk, Deck, Event, Keys, Machine, Model, RAM_START, Rom, is_rom,
};
use crate::operator::diagnostics::missing_entries;
use crate::operator::hooks::{self, RunEvent};
use crate::operator::screen::screen_text;
use crate::operator::typing;

const KSTATE_AND_LAST_K: Range<u16> = KSTATE..LAST_K + 1;
const FRAMES: Range<u16> = system::FRAMES..system::FRAMES + 3;

const AFTER_LROS_HEADER: u16 = 5;
pub const START_UP_FRAMES: u32 = 200;
const VIDEO_MODE_BITS: u8 = 0x3F;
/// Tells the counting of a statement from a memory test that passes over SUBPPC.
const INDEXED_INC_SIZE: u16 = 3;
/// The reset, and NEW.
const TIMEX_RESTARTS: [u16; 2] = [0x0000, 0x0D1D];
const SPECTRUM_RESTARTS: [u16; 3] = [0x0000, 0x11B7, 0x11CB];
const TV_FLAG: u16 = 0x5C3C;
const CLEAR_AT_KEY: u8 = 0x20;
const DF_SZ: u16 = 0x5C6B;
const BANNER_ROWS: usize = 4;

/// A moment that both machines must come to, in the same order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SyncPoint {
    Statement {
        line: u16,
        number: u8,
    },
    /// The firmware calls machine code, or returns to it.
    Code(u16),
    /// A menu has switched a game in, and the CPU has run through memory to its first instruction.
    WildRun,
}

/// What is looked at between instructions.
#[derive(Clone, Copy)]
struct Moment {
    pc: u16,
    statement: u8,
    is_in_firmware: bool,
    interrupts_enabled: bool,
}

#[derive(Clone)]
pub struct Side {
    machine: Machine,
    is_spectrum: bool,
    /// T-states run.
    time: u64,
    saved: Vec<Block>,
    /// The first warning that a user of our firmware would get.
    warning: Option<String>,
    resident: Resident,
    /// The address at which the firmware starts the cartridge's machine code.
    cartridge_entry: Option<u16>,
    /// Its own HOME ROM, and the one that programs are to see when they read it as data.
    swapped_roms: Option<[Vec<Chunk>; 2]>,
    /// From NEW or a reset until the banner, or until the cartridge starts.
    is_restarting: bool,
    /// Our firmware is about to start a statement again, which the genuine ROM has already begun.
    repeats_statement: bool,
    /// Where our firmware does so.
    retry_address: Option<u16>,
    /// Where in the firmware the interrupt routine, which may be a program's, will return to.
    interrupted_at: Option<u16>,
}

#[derive(Clone, PartialEq, Eq)]
pub struct VideoState {
    pub border: u8,
    pub mode: u8,
    pub bytes: Vec<u8>,
}

impl Side {
    /// Switches a machine on, and runs it until it has started up.
    pub fn start(rom: Rom) -> Self {
        let is_spectrum = Dialect::is_spectrum_rom(rom.home());
        let model = if is_spectrum {
            &Model::TC2068
        } else {
            &Model::TS2068
        };
        let mut side = Self {
            machine: Machine::with_model(model, &rom),
            is_spectrum,
            time: 0,
            saved: Vec::new(),
            warning: None,
            resident: Resident::default(),
            cartridge_entry: None,
            swapped_roms: None,
            is_restarting: false,
            repeats_statement: false,
            retry_address: None,
            interrupted_at: None,
        };
        side.machine.attach(AddOn::Kempston, is_spectrum);
        side.skip_frames(START_UP_FRAMES);
        if !is_spectrum {
            side.resident = Resident::of(&side.machine);
        }
        side
    }

    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    pub fn time(&self) -> u64 {
        self.time
    }

    pub fn frames(&self) -> u64 {
        self.time / u64::from(self.machine.model().frame_t_states)
    }

    pub fn saved(&self) -> &[Block] {
        &self.saved
    }

    pub fn warning(&self) -> Option<&str> {
        self.warning.as_deref()
    }

    pub fn has_cartridge_failed_to_start(&self) -> bool {
        self.is_restarting && self.cartridge_entry.is_some()
    }

    pub fn is_restarting(&self) -> bool {
        self.is_restarting
    }

    /// Call this on the side that has our firmware.
    pub fn stand_in_for(&mut self, genuine: &Self) {
        self.resident.also_recognise(&genuine.resident);
        let firmware = firmware_map::of(self.machine.dialect());
        self.machine.watch_rom_entries(firmware.program_jumps());
        self.retry_address = firmware.address_of("retry_statement");
    }

    /// Makes machine code outside the firmware see `other`'s HOME ROM.
    pub fn use_rom_data_of(&mut self, other: &Self) {
        self.swapped_roms = Some([self.home_rom(), other.home_rom()]);
    }

    pub fn insert_tape(&mut self, tape: &[Segment]) {
        *self.machine.deck_mut() = Deck::new(tape.to_vec());
    }

    pub fn resume(&mut self, state: &State) {
        self.machine.restore(state);
        self.machine.attach(AddOn::Kempston, self.is_spectrum);
    }

    /// Call this on the side that has our firmware.
    pub fn leave_genuine_rom(&mut self) {
        if self.is_spectrum {
            sinclair_snapshot::resume(&mut self.machine);
        }
    }

    /// Resets the machine with a cartridge in it.
    pub fn insert_cartridge(&mut self, chunks: &[Chunk], entry: Option<u16>) {
        (RAM_START..=u16::MAX).for_each(|address| self.machine.poke(address, 0));
        self.machine.insert_cartridge(chunks);
        self.machine.reset();
        self.cartridge_entry = entry;
        self.is_restarting = true;
        if chunks.iter().any(|chunk| chunk.bank == Bank::Home) {
            (self.swapped_roms, self.is_restarting) = (None, false);
            self.machine.forget_rom();
        }
    }

    /// Runs whole frames, which are neither timed nor compared.
    pub fn skip_frames(&mut self, frames: u32) {
        (0..frames).for_each(|_| drop(hooks::run_frame(&mut self.machine, Keys::NONE)));
    }

    /// Runs to the next sync point, or for a frame's time if none comes.
    pub fn advance(&mut self, keys: Keys) -> Option<SyncPoint> {
        let end = self.time + u64::from(self.machine.model().frame_t_states);
        let (mut sync_point, mut events) = (None, Vec::new());
        while sync_point.is_none() && self.time < end {
            self.repeats_statement |=
                self.is_in_firmware() && self.retry_address == Some(self.machine.pc());
            let (before, start) = (self.moment(), self.machine.time());
            events.extend(hooks::run_instruction(&mut self.machine, keys));
            self.time += self.machine.time() - start;
            self.resident.follow(&self.machine);
            sync_point = self.sync_point_between(before, self.moment());
        }
        for event in events {
            match event {
                RunEvent::Machine(Event::Saved(block)) => self.saved.push(block),
                RunEvent::EnteredRom(entry) if self.warning.is_none() => {
                    self.warning = missing_entries::warning(entry, self.machine.dialect());
                }
                _ => {}
            }
        }
        if sync_point.is_some() && self.repeats_statement {
            self.repeats_statement = false;
            return None;
        }
        sync_point
    }

    fn moment(&self) -> Moment {
        Moment {
            pc: self.machine.pc(),
            statement: self.machine.peek(SUBPPC),
            is_in_firmware: self.is_in_firmware(),
            interrupts_enabled: self.machine.interrupts_enabled(),
        }
    }

    fn sync_point_between(&mut self, before: Moment, now: Moment) -> Option<SyncPoint> {
        let has_crossed = before.is_in_firmware != now.is_in_firmware;
        if has_crossed && let Some(roms) = &self.swapped_roms {
            self.machine
                .insert_cartridge(&roms[usize::from(!now.is_in_firmware)]);
        }
        let bank = self.machine.bank_at(now.pc);
        if self.is_restarting && bank == Bank::Dock && self.cartridge_entry == Some(now.pc) {
            self.is_restarting = false;
            return Some(SyncPoint::Code(now.pc));
        }
        if bank == Bank::Dock && now.pc == AFTER_LROS_HEADER && self.cartridge_entry.is_none() {
            return Some(SyncPoint::WildRun);
        }
        if self.is_restarting || bank == Bank::Home && self.restarts().contains(&now.pc) {
            self.is_restarting = self.cartridge_entry.is_some()
                || !self.shows_banner()
                || !self.resident.is_installed(&self.machine);
            return None;
        }
        if let Some(address) = self.interrupted_at {
            if address == now.pc {
                self.interrupted_at = None;
            }
            return None;
        }
        let is_di = now.pc == before.pc.wrapping_add(1);
        if before.is_in_firmware && before.interrupts_enabled && !now.interrupts_enabled && !is_di {
            self.interrupted_at = Some(before.pc);
            return None;
        }
        if has_crossed && !now.is_in_firmware {
            return Some(SyncPoint::Code(now.pc));
        }
        let counts_statement = now.is_in_firmware
            && now.statement == before.statement.wrapping_add(1)
            && now.pc == before.pc.wrapping_add(INDEXED_INC_SIZE)
            && self.machine.peek(FLAGS) & RUNNING != 0;
        counts_statement.then(|| SyncPoint::Statement {
            line: self.machine.peek_word(PPC),
            number: now.statement,
        })
    }

    fn restarts(&self) -> &'static [u16] {
        if self.is_spectrum {
            &SPECTRUM_RESTARTS
        } else {
            &TIMEX_RESTARTS
        }
    }

    pub fn is_in_firmware(&self) -> bool {
        let pc = self.machine.pc();
        is_rom(pc) && self.machine.bank_at(pc) != Bank::Dock || self.resident.is_running()
    }

    fn home_rom(&self) -> Vec<Chunk> {
        let rom = self.machine.home_rom();
        let chunks = rom.as_chunks().0.iter().enumerate();
        chunks
            .map(|(index, &bytes)| Chunk {
                bank: Bank::Home,
                index,
                is_ram: false,
                bytes: Box::new(bytes),
            })
            .collect()
    }

    /// Takes over all that depends on time alone, so that RANDOMIZE and key presses agree.
    pub fn sync_time_with(&mut self, other: &Self) {
        let (machine, other) = (&mut self.machine, &other.machine);
        machine.sync_time_with(other);
        for address in KSTATE_AND_LAST_K.chain(FRAMES) {
            machine.poke(address, other.peek(address));
        }
        machine.poke(
            FLAGS,
            machine.peek(FLAGS) & !NEW_KEY | other.peek(FLAGS) & NEW_KEY,
        );
    }

    /// Changes what a poke could not reach: registers, and RAM that a cartridge has switched out.
    pub fn edit_state(&mut self, edit: impl FnOnce(&mut State)) {
        let (mut state, _) = self.machine.state();
        edit(&mut state);
        self.machine.restore(&state);
    }

    pub fn borrows_rom_data(&self) -> bool {
        self.swapped_roms.is_some()
    }

    /// Hands over a key's code, as the interrupt would.
    pub fn type_code(&mut self, code: u8) {
        typing::latch_code(&mut self.machine, code);
    }

    pub fn has_key_waiting(&self) -> bool {
        self.machine.peek(FLAGS) & NEW_KEY != 0
    }

    pub fn screen(&self) -> VideoState {
        let (border, (Mode(control), ram)) = (self.machine.border(), self.machine.video());
        let mode = control & VIDEO_MODE_BITS;
        let mut bytes = ram[..DISPLAY_FILE_SIZE].to_vec();
        if self.shows_banner() {
            banner_offsets().for_each(|offset| bytes[offset] = 0);
        }
        if mode != 0 {
            bytes.extend(&ram[SECOND_FILE..][..DISPLAY_FILE_SIZE]);
        }
        VideoState {
            border,
            mode,
            bytes,
        }
    }

    /// The rows of cells, down to any banner.
    pub fn glyphs(&self) -> Vec<Vec<Glyph>> {
        let mut rows = screen_text::glyphs(&self.machine);
        if self.shows_banner() {
            rows.truncate(screen_text::ROWS - BANNER_ROWS);
        }
        rows
    }

    pub fn screenshot(&self) -> Vec<Rgb> {
        self.machine.picture().render(false)
    }

    /// Each firmware has a banner of its own, which stands from NEW to the next key.
    fn shows_banner(&self) -> bool {
        let peek = |address| self.machine.peek_in(Bank::Home, address);
        let has_run = [peek(PPC), peek(PPC + 1)] != [0, 0];
        let has_banner = if self.is_spectrum {
            peek(TV_FLAG) & CLEAR_AT_KEY != 0
        } else {
            usize::from(peek(DF_SZ)) == BANNER_ROWS
        };
        !has_run && has_banner
    }

    pub fn variables(&self) -> Vec<u8> {
        self.between(VARS, E_LINE)
    }

    pub fn program(&self) -> Vec<u8> {
        self.between(PROG, VARS)
    }

    fn between(&self, start: u16, end: u16) -> Vec<u8> {
        self.machine
            .peek_bytes(self.machine.peek_word(start)..self.machine.peek_word(end))
    }

    /// The report in the lower screen, such as `9 STOP statement, 10:1`.
    pub fn report(&self) -> Option<String> {
        let text = screen_text::read(&self.machine)[22..].concat();
        let (line, statement) = text.rsplit_once(", ")?.1.trim().split_once(':')?;
        let is_report = line.parse::<u16>().is_ok() && statement.parse::<u8>().is_ok();
        is_report.then(|| text.trim().to_string())
    }
}

/// The banner's bytes in the display file.
pub fn banner_offsets() -> impl Iterator<Item = usize> {
    let lines = (SCREEN_LINES - BANNER_ROWS * 8..SCREEN_LINES).map(scld::line_offset);
    lines.flat_map(|start| start..start + SCREEN_COLUMNS)
}
