//! One machine being worked as a person would: opening a file, typing, and reading the screen.
//!
//! An [`Operator`] takes bytes and keys, and gives [`Event`]s. It touches no file and no clock.

mod add_ons;
mod debugging;
pub mod diagnostics;
mod dos;
mod event;
mod export;
pub mod hooks;
pub mod key_survey;
mod loading;
pub mod outgoing;
mod relaunch;
pub mod running;
mod save_assembler;
pub mod screen;
#[cfg(test)]
pub mod test_support;
pub mod typing;

use std::mem;
use std::sync::Arc;

use crate::basic;
use crate::debugger::Debugger;
use crate::dialect::Dialect;
use crate::firmware::font::Font;
use crate::firmware::user_rom::UserRom;
use crate::formats::snapshot::{Snapshot, SnapshotModel};
use crate::machine::drive::Drive;
use crate::machine::picture::{Picture, Rgb};
use crate::machine::ts_pico::PicoHost;
use crate::machine::{self, Deck, Keys, Machine, Motor, RomEntry};
use crate::media::{Launch, Setup, spectrum_detection};
use crate::message::Message;
use diagnostics::report;
use diagnostics::report::ErrorDetector;
use diagnostics::warnings::Warnings;
use dos::DosEvent;
use hooks::RunEvent;
use loading::opening::Opening;
use running::Running;
use save_assembler::SaveAssembler;
use screen::printout::Printout;
use screen::screen_text;
use typing::Typist;

pub use event::Event;
pub use loading::Start;
pub use loading::loader::LoadOptions;

pub struct Operator {
    running: Running,
    uses_real_tape: bool,
    has_ulaplus: bool,
    pico: Option<Arc<dyn PicoHost>>,
    /// The keys of a frame that is held up until the TS-Pico's host answers.
    keys_of_held_frame: Option<Keys>,
    machine: Machine,
    typist: Typist,
    debugger: Debugger,
    opening: Opening,
    save_assembler: SaveAssembler,
    /// The printer's paper, if a printer is attached.
    printout: Option<Printout>,
    errors: ErrorDetector,
    warnings: Warnings,
    events: Vec<Event>,
    /// Emulated time in total, across resets and newly opened files.
    seconds_run: f64,
    /// Follow the program's keyboard polls even while no key is waiting. That is slower.
    always_tracks_polls: bool,
}

impl Operator {
    /// Switches a machine on.
    pub fn new(setup: impl Into<Setup>) -> Self {
        let setup = setup.into();
        let mut machine = setup.switch_on();
        setup.font.install(&mut machine);
        Self {
            warnings: Warnings::default(),
            running: Running::new(Launch::switching_on(setup)),
            uses_real_tape: false,
            has_ulaplus: true,
            pico: None,
            keys_of_held_frame: None,
            machine,
            typist: Typist::default(),
            debugger: Debugger::default(),
            opening: Opening::Idle,
            save_assembler: SaveAssembler::default(),
            printout: None,
            errors: ErrorDetector::default(),
            events: Vec::new(),
            seconds_run: 0.0,
            always_tracks_polls: false,
        }
    }

    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    pub fn running(&self) -> &Running {
        &self.running
    }

    pub fn launch(&self) -> &Launch {
        &self.running.launch
    }

    /// What the running program was started on. A snapshot may have brought another model.
    pub fn setup(&self) -> &Setup {
        &self.running.launch.setup
    }

    pub fn seconds_run(&self) -> f64 {
        self.seconds_run
    }

    pub fn typist(&self) -> &Typist {
        &self.typist
    }

    pub fn typist_mut(&mut self) -> &mut Typist {
        &mut self.typist
    }

    pub fn debugger(&self) -> &Debugger {
        &self.debugger
    }

    pub fn debugger_mut(&mut self) -> &mut Debugger {
        &mut self.debugger
    }

    pub fn printout(&self) -> Option<&Printout> {
        self.printout.as_ref()
    }

    pub fn deck_mut(&mut self) -> &mut Deck {
        self.warnings.note_tape_change();
        self.machine.deck_mut()
    }

    /// Call this when the user's files may have changed, and every save so far has been stored.
    pub fn read_disk_changes(&mut self) {
        self.machine.read_disk_changes();
    }

    /// Whether a tape or a disk is being opened.
    pub fn is_loading(&self) -> bool {
        self.opening.is_loading()
    }

    /// The program's first jump to an address that the firmware does not provide.
    pub fn stray_entry(&self) -> Option<RomEntry> {
        self.warnings.stray_entry()
    }

    /// The screen as text, without trailing spaces.
    pub fn screen_rows(&self) -> Vec<String> {
        let rows = screen_text::read_with_graphics(&self.machine);
        rows.iter().map(|row| row.trim_end().into()).collect()
    }

    /// Gives fewer than `count` bytes at the end of memory.
    pub fn peek(&self, address: u16, count: usize) -> Vec<u8> {
        let addresses = (address..=u16::MAX).take(count);
        addresses
            .map(|address| self.machine.peek(address))
            .collect()
    }

    pub fn poke(&mut self, address: u16, value: u8) {
        self.machine.poke(address, value);
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        mem::take(&mut self.events)
    }

    /// From now on, every block is played and recorded as pulses.
    pub fn use_real_tape(&mut self) {
        (self.uses_real_tape, self.machine.has_instant_tape) = (true, false);
    }

    /// Holds for every later tape too.
    pub fn set_tape_looping(&mut self, loops: bool) {
        self.machine.loops_tape = loops;
    }

    /// Live play needs this to tell a busy program from one that is waiting for a key.
    pub fn always_track_polls(&mut self) {
        self.always_tracks_polls = true;
    }

    pub fn tear_off_paper(&mut self) {
        if let Some(paper) = &mut self.printout {
            *paper = Printout::default();
        }
    }

    pub fn reset(&mut self) {
        self.debugger.note_restart(&self.machine);
        self.machine.reset();
        self.reconnect_pico();
        self.typist = Typist::default();
    }

    fn keep_tape_of(&mut self, (machine, running): (&Machine, &Running)) {
        let mut deck = machine.deck().clone();
        deck.set_motor(Motor::Automatic);
        deck.set_time(0);
        (*self.machine.deck_mut(), self.running.tape) = (deck, running.tape.left_in());
    }

    fn keep_disk_of(&mut self, (machine, running): (&Machine, &Running)) {
        *self.machine.drive_mut() = machine.drive().map(Drive::after_restart);
        self.running.disk = running.disk.left_in();
    }

    /// Changes the built-in firmware's font with no restart. The screen stays as it is.
    pub fn set_font(&mut self, font: Font) {
        self.running.launch.setup.font = font;
        font.install_with_graphics(&mut self.machine);
    }

    pub fn nmi(&mut self) {
        // Most ROMs restart at an NMI, which is no fault of the program's.
        self.warnings.skip_rom_entries();
        self.machine.nmi();
    }

    /// Replaces the machine by one that is no earlier moment of it, and gives the old one.
    fn restart(&mut self, mut machine: Machine, running: Running) -> (Machine, Running) {
        let before = mem::replace(&mut self.running, running);
        self.setup().font.install(&mut machine);
        self.debugger.note_restart(&self.machine);
        self.reconnect_pico();
        (self.replace_machine(machine), before)
    }

    /// The user's Spectrum ROM, if `machine` has that in place of the 2068's own HOME ROM.
    pub fn spectrum_rom_in(&self, machine: &Machine) -> Option<&UserRom> {
        let rom = self.setup().spectrum_rom.as_ref()?;
        let home = machine.home_rom();
        (*home == *rom.bytes && *home != *self.setup().rom.home()).then_some(rom)
    }

    /// The new machine gets the old one's add-ons and tape mode. Gives the old machine.
    fn replace_machine(&mut self, mut machine: Machine) -> Machine {
        self.interrupt_save();
        machine.has_instant_tape = !self.uses_real_tape;
        machine.loops_tape = self.machine.loops_tape;
        machine.read_disk_changes();
        self.fit_add_ons(&mut machine);
        self.typist = Typist::default();
        (self.errors, self.warnings) = (ErrorDetector::default(), Warnings::default());
        mem::replace(&mut self.machine, machine)
    }

    /// Runs one frame with `keys` held, besides whatever is being typed.
    /// The debugger or a slow TS-Pico host may cut the frame short, and then the next call runs the rest of it.
    pub fn run_frame(&mut self, keys: Keys) {
        self.opening.advance_boot_trial(&mut self.events);
        if self.is_trying_boot_program() {
            return;
        }
        let held = self.keys_of_held_frame.take();
        let keys = held.or_else(|| self.opening.next_keys()).unwrap_or(keys);
        self.machine.link_pico(self.pico.as_ref());
        for event in self.run_machine(keys) {
            self.handle(event);
        }
        self.warn(self.pico.as_ref().and_then(|host| host.end_turn()));
        if self.machine.is_waiting_for_host() {
            self.keys_of_held_frame = Some(keys);
            return;
        }
        let typing_errors = self.typist.take_errors();
        self.warn(typing_errors.iter().map(ToString::to_string));
        if !self.machine.is_mid_frame() {
            self.end_frame();
        }
        if self
            .opening
            .advance(&mut self.machine, &mut self.running, &mut self.events)
        {
            self.end_loading();
        }
    }

    /// Whether frames are run on a spare machine, to try a disk's boot program. The machine itself
    /// waits meanwhile, so it has no new picture or sound.
    pub fn is_trying_boot_program(&self) -> bool {
        self.opening.is_trying_boot_program()
    }

    fn run_machine(&mut self, keys: Keys) -> Vec<RunEvent> {
        let (machine, debugger) = (&mut self.machine, &mut self.debugger);
        debugger.begin_frame();
        // A key would clear the report that the debugger is about to stop on.
        if self.errors.is_holding_report() {
            return hooks::run_frame(machine, Keys::NONE);
        }
        let debugger = Some(debugger).filter(|debugger| debugger.is_on());
        self.typist
            .run_frame(machine, keys, self.always_tracks_polls, debugger)
    }

    fn end_frame(&mut self) {
        self.seconds_run += self.machine.model().seconds_per_frame();
        if !self.machine.is_saving_pulses() {
            self.events
                .extend(self.save_assembler.tick(self.machine.deck_mut()));
        }
        let report = self.errors.detect(&self.machine);
        self.look_for_spectrum_sign(|machine| match &report {
            Some(report) => spectrum_detection::sign_in_report(&report.text),
            None => spectrum_detection::sign_in_registers(machine),
        });
        if self.is_relaunch_due() {
            return;
        }
        if !self.opening.is_loading() {
            self.running.watch_for_prompt(&self.machine);
        }
        let port_wait = self.warnings.for_port_wait(&self.machine);
        self.tell(port_wait);
        if let Some(text) = self.errors.take_printed_report() {
            self.debugger.stop_on_error(text);
        }
        if let Some(report) = report {
            if self.debugger.is_on() && self.debugger.stops_on_errors() {
                self.protect_report();
                self.errors.hold_report(&report);
            }
            self.events.push(Event::BasicError(report));
        }
    }

    /// Drops every waiting key, since a key would clear the error report that is being printed.
    pub fn protect_report(&mut self) {
        self.typist = Typist::default();
        report::forget_new_key(&mut self.machine);
    }

    fn handle(&mut self, event: RunEvent) {
        if let RunEvent::EnteredRom(entry) = event {
            self.look_for_spectrum_call(entry);
        }
        match event {
            // The run is about to be abandoned, so the user need not hear how it went wrong.
            RunEvent::EnteredRom(_) if self.is_relaunch_due() => {}
            RunEvent::Machine(machine::Event::Saved(block)) => {
                self.warnings.note_tape_change();
                self.events
                    .extend(self.save_assembler.add(block, self.machine.deck_mut()));
            }
            RunEvent::Machine(machine::Event::Recorded(pulses)) => {
                self.events.extend(
                    self.save_assembler
                        .add_pulses(&pulses, self.machine.deck_mut()),
                );
            }
            RunEvent::Machine(machine::Event::Printed(row)) => {
                let warning = self
                    .printout
                    .as_mut()
                    .and_then(|paper| paper.add(row, &self.machine));
                self.warn(warning);
            }
            RunEvent::Machine(machine::Event::SentToPrinter(bytes)) => {
                let warning = self
                    .printout
                    .as_mut()
                    .and_then(|paper| paper.add_bytes(&bytes));
                self.warn(warning);
            }
            RunEvent::EnteredRom(entry) => {
                let is_built_in = self.machine.watches_rom_entries();
                let warning = if spectrum_detection::is_call(entry) && self.has_2068_rom() {
                    self.warnings.for_spectrum_call(entry, is_built_in)
                } else if is_built_in {
                    self.warnings.for_rom_entry(entry, self.machine.dialect())
                } else {
                    None
                };
                self.tell(warning);
            }
            RunEvent::Rescued(entry) => {
                let warning = self.warnings.for_rescue(entry);
                self.tell(warning);
            }
            RunEvent::Machine(machine::Event::EndOfTape) => {
                if self.machine.deck().has_ended() {
                    let warning = self.warnings.for_tape_end();
                    self.warn(warning);
                }
            }
            RunEvent::Dos(DosEvent::Saved(file, blocks)) => {
                if let Some(drive) = self.machine.drive() {
                    let medium = self.running.disk.software.as_ref();
                    let disk_title =
                        medium.map_or(self.launch().title.to_string(), |medium| medium.title());
                    self.events.push(Event::SavedToDisk {
                        disk: drive.disk.id,
                        disk_title,
                        file,
                        blocks,
                    });
                }
            }
            RunEvent::Machine(machine::Event::FoundInSaves(name))
            | RunEvent::Dos(DosEvent::FoundInSaves(name)) => {
                self.events.push(Event::FoundInSaves(basic::to_text(&name)));
            }
            RunEvent::Dos(DosEvent::Failed(error)) => {
                if self.warnings.is_new(&error) {
                    self.events.push(Event::DosFailed(error));
                }
            }
        }
    }

    fn has_2068_rom(&self) -> bool {
        Dialect::of_rom(&self.machine.home_rom()) == Some(Dialect::Timex)
    }

    fn warn(&mut self, warnings: impl IntoIterator<Item = String>) {
        self.tell(warnings.into_iter().map(Message::warning));
    }

    fn tell(&mut self, messages: impl IntoIterator<Item = Message>) {
        self.events.extend(messages.into_iter().map(Event::Message));
    }

    /// Gives up a SAVE whose header has come but whose data has not.
    pub fn interrupt_save(&mut self) {
        self.events
            .extend(self.save_assembler.interrupt(self.machine.deck_mut()));
    }

    /// Whether a snapshot of this moment would resume whole, and not with half a SAVE or LOAD.
    pub fn is_at_rest(&self) -> bool {
        !self.machine.is_saving_pulses()
            && !self.save_assembler.is_mid_file()
            && !self.opening.is_loading()
    }

    /// All of the run, for the store. The built-in firmware is as it was released, since the font is
    /// the user's choice.
    pub fn whole_snapshot(&self) -> Snapshot {
        let (state, rom) = self.machine.state();
        Snapshot {
            state,
            rom: Some(Font::Bold.put_in(rom)),
            run: Some(self.running.notes(&self.machine)),
            ..Snapshot::new(SnapshotModel::of(self.machine.model()))
        }
    }

    /// Returns to an earlier moment, but keeps the font.
    pub fn go_back_to(&mut self, mut earlier: Machine, mut running: Running) {
        running.launch.setup.font = self.setup().font;
        self.running = running;
        self.setup().font.install_with_graphics(&mut earlier);
        let left = self.replace_machine(earlier);
        self.debugger.note_rewind(&left, &self.machine);
    }

    /// The picture that the beam is about to draw.
    ///
    /// The last frame's picture would lack whatever was printed or poked behind the beam.
    pub fn next_picture(&self) -> Picture {
        if self.debugger.is_stopped() {
            return self.machine.still_picture();
        }
        let mut ahead = self.machine.clone();
        hooks::run_frame(&mut ahead, Keys::NONE);
        ahead.picture().clone()
    }

    /// The next picture as pixels, with FLASH in its first phase.
    pub fn screenshot(&self) -> Vec<Rgb> {
        self.next_picture().render(false)
    }
}
