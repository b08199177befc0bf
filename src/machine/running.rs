//! Running the machine: each instruction by the quickest way that gives the exact result.

use super::cpu::stop_conditions::{self, Marks, StopConditions};
use super::wait_loops::WaitLoops;
use super::{
    CHUNK_SIZE, Event, INTERRUPT_HANDLER, Keys, Machine, RAM_START, TStates, Traps, Watch,
    instant_tape, is_rom, loader_detection,
};

impl Machine {
    /// Runs one frame with `keys` held, and returns what happened.
    pub fn run_frame(&mut self, keys: Keys) -> Vec<Event> {
        self.run_frame_with(Watch::Nothing, |_| Some(keys))
    }

    /// Runs one frame, and calls `keys` before the instructions in `watch` and some others.
    /// If `keys` returns `None` the machine stops there, and the next call runs the rest of the
    /// frame.
    pub fn run_frame_with(
        &mut self,
        watch: Watch,
        mut keys: impl FnMut(&mut Self) -> Option<Keys>,
    ) -> Vec<Event> {
        self.run_frame_with_traps(watch, &Traps::default(), &mut keys)
    }

    /// As [`Self::run_frame_with`], and `keys` is called at `traps` too.
    pub fn run_frame_with_traps(
        &mut self,
        watch: Watch,
        traps: &Traps,
        keys: &mut dyn FnMut(&mut Self) -> Option<Keys>,
    ) -> Vec<Event> {
        if !std::mem::replace(&mut self.is_mid_frame, true) {
            self.board.start_frame();
        }
        let (mut wait_loops, mut has_run_fast) = (WaitLoops::new(self, watch, traps), false);
        while !self.board.is_frame_over() {
            let Some(keys) = keys(self) else {
                return self.take_events();
            };
            self.board.set_keys(keys);
            self.board.log.restart(!traps.accesses.is_empty());
            let may_hurry = watch != Watch::Everything
                && self.board.now() >= self.model().interrupt_t_states
                && self.dos_trap().is_none()
                && !self.is_in_trapped_ram(traps);
            // The fast path has stopped for an instruction that needs the slow one.
            has_run_fast =
                may_hurry && !has_run_fast && self.run_fast(watch, traps, wait_loops.next_turn());
            if has_run_fast {
                continue;
            }
            if may_hurry {
                let start = self.board.now();
                wait_loops.before_step(self);
                if self.board.now() > start {
                    continue;
                }
            }
            if wait_loops.is_studying() {
                self.board.log.restart(true);
            }
            self.step();
            wait_loops.after_step(self);
        }
        self.end_frame();
        self.is_mid_frame = false;
        self.take_events()
    }

    pub(super) fn is_in_trapped_ram(&self, traps: &Traps) -> bool {
        traps.code_in_ram && !is_rom(self.pc()) && !self.is_halted()
    }

    /// Runs one instruction with `keys` held, and returns how long it took.
    pub fn run_instruction(&mut self, keys: Keys) -> TStates {
        let start = self.board.now();
        self.board.set_keys(keys);
        self.board.log.restart(false);
        self.step();
        let elapsed = self.board.now() - start;
        if self.board.is_frame_over() {
            self.end_frame();
            self.board.start_frame();
        }
        elapsed
    }

    /// Returns the events that [`Self::run_instruction`] has collected.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// Takes an interrupt, or runs one instruction on the CPU's slow path.
    pub(super) fn step(&mut self) {
        if self.dos_trap().is_some_and(|trap| self.serve_dos(trap)) {
            return;
        }
        let origin @ (pc, _) = self.origin();
        if self.board.is_interrupting() && self.cpu.interrupt(&mut self.board) {
            return self.detect_interrupt_vector(pc);
        }
        if instant_tape::is_entry(&self.board, pc) {
            self.enter_tape_routine();
        }
        self.cpu.step(&mut self.board);
        self.detect_rom_entry(origin);
        // A loader gives up within a frame, so the tape cannot wait for the frame's end to start.
        if self.board.devices.tape.take_start_of_polling() {
            loader_detection::start_tape_if_loading(self);
        }
    }

    /// Runs on the CPU's fast path, up to an instruction that needs [`Self::step`] or the caller.
    /// Tells whether any instruction ran.
    fn run_fast(&mut self, watch: Watch, traps: &Traps, until: TStates) -> bool {
        let (model, start) = (self.model(), self.board.now());
        if start >= until {
            return false;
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
            ],
            dos_addresses: self.dos_addresses(),
            jump: jumps.channel,
            watched_reads,
            at_ports: watch != Watch::Nothing || traps.has_ports(),
            traps,
        };
        let (now, exit_address) = self.cpu.run_fast(&mut self.board, model, start, stops);
        self.board.set_now(now);
        if let Some(from) = exit_address {
            self.detect_rom_entry((from, self.bank_at(from)));
        }
        now > start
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
        let event = loader_detection::stop_tape_unless_loading(self, frame);
        self.events.extend(event);
    }
}
