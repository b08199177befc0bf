//! Loading a program as a person would: wait for BASIC, and type `LOAD ""`.
//!
//! The loader moves on by one step after each frame, so it never keeps its caller waiting.

use std::collections::VecDeque;
use std::iter::repeat_n;

use anyhow::{Context, Result, anyhow};

use crate::basic::system::{E_LINE, FRAMES, KEY_SLOTS, NO_KEY};
use crate::dialect::Dialect;
use crate::machine::drive::{Drive, DriveRequest};
use crate::machine::tape::Segment;
use crate::machine::{Bank, Deck, Keys, Machine, TapePosition};
use crate::media::program::Program;
use crate::operator::screen::screen_text;
use crate::operator::typing;

/// A ROM has started up once it has counted this many interrupts in a row.
const SETTLED_FRAMES: u32 = 12;
const START_UP_LIMIT: u32 = 600;

/// The keys for LOAD, CODE and RUN, where a keyword is a single key and where it is spelled out.
const KEYWORD_KEYS: [&[&str]; 3] = [&["J"], &["CAPS+SYMBOL", "I"], &["R"]];
const SPELLED_KEYS: [&[&str]; 3] = [
    &["L", "O", "A", "D"],
    &["C", "O", "D", "E"],
    &["R", "U", "N"],
];
const EMPTY_NAME: &[&str] = &["SYMBOL+P", "SYMBOL+P"];
/// OUT 244,3, which switches the ROM of a Spectrum emulator cartridge in.
const SWITCH_OVER_KEYS: &[&str] = &[
    "CAPS+SYMBOL",
    "SYMBOL+O",
    "2",
    "4",
    "4",
    "SYMBOL+N",
    "3",
    "ENTER",
];
const DELETE: &str = "CAPS+0";
const COLON: &str = "SYMBOL+Z";
const HOLD_FRAMES: usize = 2;
/// The ROM takes the same key as a new press only after five frames without it.
const RELEASE_FRAMES: usize = 6;
/// Loading has failed if the tape has not moved for this many frames.
const STALL_LIMIT: u32 = 300;

/// The default suits a script, which must start from the same frame every time.
#[derive(Clone, Copy, Default)]
pub struct LoadOptions {
    /// Hand the machine over as soon as pulses are loading, so that a player can watch the rest.
    pub is_interactive: bool,
    /// Added to FRAMES, as if the machine had been left on. Otherwise RANDOMIZE would deal a
    /// player the same game each time.
    pub head_start: u16,
    /// For a program that is picked from the tape or the disk, the other of the two stays in.
    pub keeps_other_medium: bool,
}

enum Stage {
    /// `clock` is FRAMES before the frame, which has gone up by one in each of the last `counted`.
    StartUp {
        frames: u32,
        counted: u32,
        clock: u8,
    },
    /// The first key shows whether this ROM has keyword keys.
    FirstKey,
    RestOfCommand,
    /// The head was at `position` before the frame, and had not moved for `stalled` frames.
    Loading {
        position: TapePosition,
        stalled: u32,
    },
}

impl Stage {
    fn start_up(machine: &Machine) -> Self {
        Self::StartUp {
            frames: 0,
            counted: 0,
            clock: machine.peek(FRAMES),
        }
    }
}

pub enum Load {
    Tape(Program),
    /// The DOS carries this out in place of the LOAD that is typed.
    Disk(DriveRequest),
}

pub struct Loader {
    load: Load,
    options: LoadOptions,
    stage: Stage,
    /// The keys to hold in each of the coming frames.
    keys: VecDeque<Keys>,
    /// With a cartridge in, the machine as it was switched on. The cartridge may never give a prompt.
    switched_on: Option<Machine>,
    must_switch_over: bool,
}

/// How far the loader has come.
pub enum LoadProgress {
    Loading,
    Loaded,
    /// The cartridge runs in place of BASIC, so the tape is only in the deck.
    LeftToCartridge,
}

impl Loader {
    /// Puts any tape into `machine`, which has just been switched on.
    pub fn start(load: Load, options: LoadOptions, machine: &mut Machine) -> Self {
        if let Load::Tape(program) = &load {
            *machine.deck_mut() = Deck::new(program.segments.clone());
        }
        Self {
            load,
            options,
            stage: Stage::start_up(machine),
            keys: VecDeque::new(),
            switched_on: machine.has_cartridge().then(|| machine.clone()),
            must_switch_over: machine.has_spectrum_rom(Bank::Dock),
        }
    }

    /// Call this before the first frame, for a disk whose boot program cannot run.
    pub fn show_catalogue_instead(&mut self) {
        self.load = Load::Disk(DriveRequest::Catalogue);
    }

    /// Takes the keys to hold in the next frame.
    pub fn next_keys(&mut self) -> Keys {
        self.keys.pop_front().unwrap_or(Keys::NONE)
    }

    /// Call this after each frame.
    pub fn advance(&mut self, machine: &mut Machine) -> Result<LoadProgress> {
        match self.stage {
            _ if !self.keys.is_empty() => {}
            Stage::StartUp {
                frames,
                counted,
                clock,
            } => {
                let now = machine.peek(FRAMES);
                let counted = if now == clock.wrapping_add(1) {
                    counted + 1
                } else {
                    0
                };
                self.stage = Stage::StartUp {
                    frames: frames + 1,
                    counted,
                    clock: now,
                };
                let has_settled = counted > 0 && counted.is_multiple_of(SETTLED_FRAMES);
                if has_settled && (self.switched_on.is_none() || typing::is_at_prompt(machine)) {
                    self.begin_typing(machine);
                } else if frames + 1 >= START_UP_LIMIT {
                    return self.give_up(machine);
                }
            }
            Stage::FirstKey => self.type_rest_of_command(machine),
            Stage::RestOfCommand => return self.follow_load(machine, None),
            Stage::Loading { position, stalled } => {
                return self.follow_load(machine, Some((position, stalled)));
            }
        }
        Ok(LoadProgress::Loading)
    }

    fn load_command(&self, [load, code, run]: [&'static [&'static str]; 3]) -> Vec<&'static str> {
        match self.load {
            Load::Tape(Program {
                code_files: files @ 1..,
                ..
            }) => vec![[load, EMPTY_NAME, code].concat(); files].join(&COLON),
            Load::Tape(Program {
                needs_run: true, ..
            }) => [load, EMPTY_NAME, &[COLON], run].concat(),
            _ => [load, EMPTY_NAME].concat(),
        }
    }

    fn give_up(&mut self, machine: &mut Machine) -> Result<LoadProgress> {
        *machine = self
            .switched_on
            .take()
            .context("cannot load it: the ROM does not start up into BASIC")?;
        if let Load::Tape(program) = &mut self.load {
            *machine.deck_mut() = Deck::new(std::mem::take(&mut program.whole));
            machine.deck_mut().set_recorded(program.recorded);
        }
        Ok(LoadProgress::LeftToCartridge)
    }

    fn begin_typing(&mut self, machine: &mut Machine) {
        if std::mem::take(&mut self.must_switch_over) && machine.dialect() != Dialect::Spectrum {
            self.type_keys(SWITCH_OVER_KEYS);
            self.stage = Stage::start_up(machine);
        } else {
            self.type_first_key(machine);
        }
    }

    fn type_first_key(&mut self, machine: &mut Machine) {
        let clock = machine.peek_word(FRAMES);
        machine.poke_word(FRAMES, clock.wrapping_add(self.options.head_start));
        self.type_keys(&self.load_command(KEYWORD_KEYS)[..1]);
        self.stage = Stage::FirstKey;
    }

    fn type_rest_of_command(&mut self, machine: &mut Machine) {
        if let (Load::Disk(request), Some(drive)) = (&self.load, machine.drive_mut()) {
            drive.request = Some(*request);
        }
        // Some replacements for the Spectrum's ROM have no keyword keys.
        if machine.peek(machine.peek_word(E_LINE)) == b'j' {
            self.type_keys(&[DELETE]);
            self.type_keys(&self.load_command(SPELLED_KEYS));
        } else {
            self.type_keys(&self.load_command(KEYWORD_KEYS)[1..]);
        }
        self.keys.push_back(Keys::named("ENTER"));
        self.stage = Stage::RestOfCommand;
    }

    fn type_keys(&mut self, chords: &[&str]) {
        for names in chords {
            self.keys.extend(repeat_n(Keys::named(names), HOLD_FRAMES));
            self.keys.extend(repeat_n(Keys::NONE, RELEASE_FRAMES));
        }
    }

    /// `before` is the stage's state after the last frame, unless ENTER has only just been pressed.
    fn follow_load(
        &mut self,
        machine: &mut Machine,
        before: Option<(TapePosition, u32)>,
    ) -> Result<LoadProgress> {
        let (position, is_playing) = (machine.deck().position, machine.deck().is_playing);
        let has_loaded = match &self.load {
            Load::Tape(program) => {
                let is_past_header =
                    before.is_some_and(|(then, _)| is_playing && then.segment > program.header);
                machine.deck().has_reached(program.loaded_at)
                    || self.options.is_interactive && is_past_header
            }
            Load::Disk(_) => !machine.drive().is_some_and(Drive::is_loading),
        };
        if has_loaded {
            self.finish(machine);
            return Ok(LoadProgress::Loaded);
        }
        let stalled = match before {
            Some((then, stalled)) if then == position => stalled + 1,
            _ => 0,
        };
        if stalled == STALL_LIMIT {
            return Err(self.stall_error(machine));
        }
        self.stage = Stage::Loading { position, stalled };
        Ok(LoadProgress::Loading)
    }

    fn finish(&mut self, machine: &mut Machine) {
        // Loading took so little time that a new press of ENTER would pass for the old one.
        for slot in KEY_SLOTS {
            machine.poke(slot, NO_KEY);
            machine.poke(slot + 1, 0);
        }
        if let Load::Tape(program) = &mut self.load {
            let deck = machine.deck_mut();
            deck.restore_whole_tape(std::mem::take(&mut program.whole), program.wound);
            deck.set_recorded(deck.recorded() + program.recorded);
        }
    }

    fn stall_error(&self, machine: &Machine) -> anyhow::Error {
        let place = match &self.load {
            Load::Tape(program) => {
                let played = program
                    .whole
                    .iter()
                    .take(program.wound + machine.deck().position.segment);
                format!("at block {}", played.filter_map(Segment::block).count())
            }
            Load::Disk(_) => "from the disk".to_string(),
        };
        let rows = screen_text::read(machine);
        match rows
            .iter()
            .rev()
            .map(|row| row.trim())
            .find(|row| !row.is_empty())
        {
            Some(row) => anyhow!("the machine stopped loading {place}, showing \"{row}\""),
            None => anyhow!("the machine stopped loading {place}"),
        }
    }
}
