//! Running the machine: each instruction by the quickest way that gives the exact result.

use super::cpu::stop_conditions::{self, Marks, StopConditions};
use super::hooks::rom_entry::RUNAWAY_ADDRESS;
use super::hooks::{Hook, instant_tape, loader_detection};
use super::wait_loops::WaitLoops;
use super::{
    CHUNK_SIZE, Event, INTERRUPT_HANDLER, Keys, Machine, RAM_START, RomEntry, TStates, Traps,
    Watch, is_rom,
};

/// The run of one frame, or of the rest of it, from one [`Hook`] to the next.
pub struct FrameRun<'a> {
    watch: Watch,
    traps: &'a Traps,
    wait_loops: WaitLoops<'a>,
    /// PC and SP, while the machine is stopped for the DOS.
    dos_turn: Option<(u16, u16)>,
}

impl<'a> FrameRun<'a> {
    pub fn begin(machine: &mut Machine, watch: Watch, traps: &'a Traps) -> Self {
        if !std::mem::replace(&mut machine.is_mid_frame, true) {
            machine.board.start_frame();
        }
        Self {
            watch,
            traps,
            wait_loops: WaitLoops::new(machine, watch, traps),
            dos_turn: None,
        }
    }

    /// Runs to the next hook. With none, the run is over: the frame has ended, or `keys` has
    /// returned `None`, and then the next run does the rest of the frame.
    ///
    /// `keys` is asked before the instructions that are watched, at the traps, and at some others.
    pub fn next_hook(
        &mut self,
        machine: &mut Machine,
        keys: &mut dyn FnMut(&mut Machine) -> Option<Keys>,
    ) -> Option<Hook> {
        let (watch, traps, mut has_run_fast) = (self.watch, self.traps, false);
        if self.dos_turn.take() == Some((machine.pc(), machine.sp()))
            && let Some(entry) = self.step(machine)
        {
            return Some(Hook::RomEntry(entry));
        }
        while !machine.board.is_frame_over() {
            let keys = keys(machine)?;
            machine.board.set_keys(keys);
            machine.board.log.restart(!traps.accesses.is_empty());
            if let Some(trap) = machine.dos_trap() {
                self.dos_turn = Some((machine.pc(), machine.sp()));
                return Some(Hook::Dos(trap));
            }
            let start = machine.board.now();
            if watch != Watch::Everything
                && start >= machine.model().interrupt_t_states
                && !machine.is_in_trapped_ram(traps)
            {
                // The fast path stops only for an instruction that needs the slow one.
                if !has_run_fast
                    && let Some(entry) = machine.run_fast(watch, traps, self.wait_loops.next_turn())
                {
                    return Some(Hook::RomEntry(entry));
                }
                has_run_fast = machine.board.now() > start;
                if !has_run_fast {
                    self.wait_loops.before_step(machine);
                }
                if machine.board.now() > start {
                    continue;
                }
            }
            has_run_fast = false;
            if let Some(entry) = self.step(machine) {
                return Some(Hook::RomEntry(entry));
            }
            if machine.is_waiting_for_host() {
                return None;
            }
        }
        machine.end_frame();
        machine.is_mid_frame = false;
        None
    }

    #[inline(always)]
    fn step(&mut self, machine: &mut Machine) -> Option<RomEntry> {
        if self.wait_loops.is_studying() {
            machine.board.log.restart(true);
        }
        let entry = machine.step();
        self.wait_loops.after_step(machine, entry.is_some());
        entry
    }
}

impl Machine {
    pub(super) fn is_in_trapped_ram(&self, traps: &Traps) -> bool {
        traps.code_in_ram && !is_rom(self.pc()) && !self.is_halted()
    }

    /// Runs one instruction with `keys` held. The caller must first look for a [`Self::dos_trap`].
    pub fn run_instruction(&mut self, keys: Keys) -> Option<RomEntry> {
        self.board.set_keys(keys);
        self.board.log.restart(false);
        let entry = self.step();
        if self.board.is_frame_over() {
            self.end_frame();
            self.board.start_frame();
        }
        entry
    }

    /// For a copy that looks ahead. It holds no key, and passes any hook by.
    pub(super) fn run_frame_until_tape_plays(&mut self) {
        let traps = Traps::default();
        let mut keys = |machine: &mut Self| (!machine.deck().is_playing).then_some(Keys::NONE);
        let mut run = FrameRun::begin(self, Watch::Nothing, &traps);
        while run.next_hook(self, &mut keys).is_some() {}
    }

    /// What has happened since the last call.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// Takes an interrupt, or runs one instruction on the CPU's slow path.
    pub(super) fn step(&mut self) -> Option<RomEntry> {
        let origin @ (pc, _) = self.origin();
        if self.board.is_interrupting() && self.cpu.interrupt(&mut self.board) {
            return self.detect_interrupt_vector(pc);
        }
        if instant_tape::is_entry(&self.board, pc) {
            self.enter_tape_routine();
        }
        if self.board.devices.ts_pico.is_some() {
            self.step_unless_host_is_slow();
        } else {
            self.cpu.step(&mut self.board);
        }
        // A loader gives up within a frame, so the tape cannot wait for the frame's end to start.
        if self.board.devices.tape.take_start_of_polling() {
            loader_detection::start_tape_if_loading(self);
        }
        self.detect_rom_entry(origin)
    }

    /// Takes the instruction back if the TS-Pico's host has not answered. No other device is at those
    /// ports, and what INI has stored is stored again.
    #[cold]
    fn step_unless_host_is_slow(&mut self) {
        let (cpu, now) = (self.cpu.clone(), self.board.now());
        if let Some(pico) = &mut self.board.devices.ts_pico {
            pico.is_waiting = false;
        }
        self.cpu.step(&mut self.board);
        if self.is_waiting_for_host() {
            self.cpu = cpu;
            self.board.set_now(now);
        }
    }

    /// Runs on the CPU's fast path, up to an instruction that needs [`Self::step`] or the caller.
    fn run_fast(&mut self, watch: Watch, traps: &Traps, until: TStates) -> Option<RomEntry> {
        let (model, start) = (self.model(), self.board.now());
        if start >= until {
            return None;
        }
        let (watched_reads, handler) = match watch {
            Watch::Reads(start, end) => (start..end, INTERRUPT_HANDLER),
            _ => (0..0, 0),
        };
        let (routines, jumps) = (instant_tape::routines(&self.board), self.entries.jumps());
        let stacked_return = self.entries.stacked_return().unwrap_or(0);
        let stops = &StopConditions {
            until: until.min(model.frame_t_states),
            other_areas: self.areas_beyond_pc(),
            addresses: [
                0,
                routines.save,
                routines.load,
                handler,
                jumps.usr,
                jumps.error,
                stacked_return,
                RUNAWAY_ADDRESS,
            ],
            rare_addresses: self.dos_addresses(),
            at_statements: traps.statements || self.drive.is_some(),
            jump: jumps.channel,
            watched_reads,
            at_ports: watch != Watch::Nothing || traps.has_ports(),
            traps,
        };
        let (cpu, board, loops) = (&mut self.cpu, &mut self.board, &mut self.counting_loops);
        let (now, exit_address) = cpu.run_fast(board, model, start, stops, |cpu, board| {
            board.devices.tape.is_plain_read(board.now()) || loops.skip(cpu, board)
        });
        self.board.set_now(now);
        let from = exit_address?;
        self.detect_rom_entry((from, self.bank_at(from)))
    }

    /// The areas that the CPU can reach only by entering the ROM or leaving it.
    #[inline]
    fn areas_beyond_pc(&self) -> Marks {
        use stop_conditions::{FIRST_ROM_CHUNK, RAM, SECOND_ROM_CHUNK};
        const SECOND_CHUNK: u16 = CHUNK_SIZE as u16;
        match self.cpu.pc() {
            RAM_START.. => FIRST_ROM_CHUNK | SECOND_ROM_CHUNK,
            _ if self.bank_at(0) == self.bank_at(SECOND_CHUNK) => RAM,
            ..SECOND_CHUNK => SECOND_ROM_CHUNK | RAM,
            _ => FIRST_ROM_CHUNK | RAM,
        }
    }

    fn end_frame(&mut self) {
        let frame = self.frames();
        self.board.end_frame(&mut self.events);
        self.has_saved_in_frame = false;
        if self.loops_tape && self.deck().has_ended() {
            self.deck_mut().rewind();
        }
        let event = loader_detection::stop_tape_unless_loading(self, frame);
        self.events.extend(event);
    }
}
