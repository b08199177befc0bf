//! Running one launch for a while, first with no key and then with a few, to give it a verdict.

use super::finding::{Finding, LaunchMode, Verdict, without_name};
use super::picture_chooser::{self, PictureChooser};
use crate::dialect::Dialect;
use crate::machine::{Keys, Machine};
use crate::media::Launch;
use crate::media::catalogue::Entry;
use crate::media::setup::Cartridge;
use crate::media::software::{Content, Software};
use crate::message::{Message, Remedy};
use crate::operator::diagnostics::report::{ErrorReport, PRINTING_FRAMES};
use crate::operator::diagnostics::warnings::TAPE_END;
use crate::operator::running::program_in;
use crate::operator::{Event, LoadOptions, Operator, Start, typing};

/// The frames from one look at the machine to the next.
const STEP: u32 = 30;
/// A ROM may test the memory for this long, which fills the screen with stripes.
const START_UP_FRAMES: u32 = 120;
/// The least and the most frames with no key. Only a program that is busy or drawing gets more.
const WITHOUT_KEYS: (u32, u32) = (600, 3600);
const AFTER_KEYS: (u32, u32) = (120, 600);
/// A tape that plays as pulses does not use up those frames, until it has played for 15 minutes.
const MOST_TAPE_FRAMES: u32 = 54_000;
/// These get past most title pages, menus and questions.
const KEYS: [&[u8]; 4] = [b"\r", b"1\r", b"n\r", b"0\r"];

pub struct Outcome {
    pub finding: Finding,
    /// It runs, and shows that it has not hung.
    pub works: bool,
    /// How many of the tape's next programs it has loaded, one after another.
    pub parts_loaded: usize,
    pub furthest_segment: usize,
}

impl From<Finding> for Outcome {
    fn from(finding: Finding) -> Self {
        Self {
            finding,
            works: false,
            parts_loaded: 0,
            furthest_segment: 0,
        }
    }
}

/// Why a trial is over before its time.
enum End {
    Prompt,
    Fault(Verdict, String),
}

struct Trial<'a> {
    software: &'a Software,
    /// The programs after this one on its tape.
    later: &'a [&'a Entry],
    operator: Operator,
    pictures: PictureChooser,
    frames: u32,
    tape_frames: u32,
    can_start: bool,
    has_pressed_keys: bool,
    has_polled: bool,
    shows_message: bool,
    /// The DOS's last complaint, which explains the report that follows it.
    dos_fault: Option<(Verdict, String)>,
    parts_loaded: usize,
    segment: usize,
    furthest_segment: usize,
}

pub fn run(software: &Software, mode: LaunchMode, later: &[&Entry]) -> Outcome {
    let mut trial = Trial {
        software,
        later,
        operator: Operator::new(mode.setup()),
        pictures: PictureChooser::default(),
        frames: 0,
        tape_frames: 0,
        can_start: false,
        has_pressed_keys: false,
        has_polled: false,
        shows_message: false,
        dos_fault: None,
        parts_loaded: 0,
        segment: 0,
        furthest_segment: 0,
    };
    let end = trial.play().err();
    trial.conclude(end, mode)
}

impl Trial<'_> {
    fn machine(&self) -> &Machine {
        self.operator.machine()
    }

    fn play(&mut self) -> Result<(), End> {
        let launch = Launch::new(self.software.clone(), self.operator.setup());
        let launch = launch.map_err(|error| self.failed_load(error.into()))?;
        self.open(launch)?;
        self.watch(WITHOUT_KEYS)?;
        for keys in KEYS {
            self.has_pressed_keys = true;
            self.pictures.note_key();
            self.operator.typist_mut().type_codes(keys);
            self.watch(AFTER_KEYS)?;
            if self.operator.typist().keys_waiting() == keys.len() {
                break;
            }
            self.has_polled = true;
        }
        Ok(())
    }

    fn open(&mut self, launch: Launch) -> Result<(), End> {
        let start = Start {
            launch,
            user_files: None,
        };
        self.operator.open(&start, LoadOptions::default());
        (self.pictures, self.parts_loaded, self.furthest_segment) = Default::default();
        if !self.operator.is_loading() {
            // A snapshot warns that it may fail without its ROM. Running it will tell.
            self.operator.take_events();
        }
        loop {
            if let Some(result) = self.operator.take_open_result() {
                self.can_start = result.is_ok();
                return result.map_err(|error| self.failed_load(error.into()));
            }
            self.operator.run_frame(Keys::NONE);
            self.frames += 1;
        }
    }

    fn failed_load(&mut self, error: Message) -> End {
        let needs_rom = |message: &Message| message.remedy() == Some(Remedy::OriginalRom);
        let mut events = self.operator.take_events().into_iter();
        let warning = events.find_map(|event| match event {
            Event::Message(message) if needs_rom(&message) => Some(message),
            _ => None,
        });
        let cause = warning.unwrap_or(error);
        let verdict = match cause.remedy() {
            Some(Remedy::OriginalRom | Remedy::NamedRom(_)) => Verdict::NeedsRom,
            _ if self.software.damage().is_some() => Verdict::Damaged,
            _ => Verdict::Stops,
        };
        End::Fault(verdict, cause.text().into())
    }

    fn watch(&mut self, (least, most): (u32, u32)) -> Result<(), End> {
        let start = self.frames - self.tape_frames;
        loop {
            (0..STEP).try_for_each(|_| self.run_frame())?;
            self.count_parts();
            if self.is_at_prompt() {
                return Err(End::Prompt);
            }
            if self.frames < START_UP_FRAMES && self.machine().has_cartridge() {
                continue;
            }
            let is_drawing = self.pictures.offer(self.operator.machine());
            let elapsed = self.frames - self.tape_frames - start;
            if elapsed >= most || elapsed >= least && !is_drawing && self.is_polling() {
                return Ok(());
            }
        }
    }

    /// Only a copy of the machine can tell for sure, so two quick signs are looked for first.
    fn is_at_prompt(&self) -> bool {
        (self.shows_message || self.operator.running().has_been_at_prompt())
            && typing::is_at_prompt(self.machine())
    }

    fn is_polling(&mut self) -> bool {
        let is_polling = self.operator.typist().expects_poll(self.machine());
        self.has_polled |= is_polling;
        is_polling
    }

    fn run_frame(&mut self) -> Result<(), End> {
        self.operator.run_frame(Keys::NONE);
        self.frames += 1;
        let showed_message = self.shows_message;
        self.shows_message = picture_chooser::shows_message(self.machine());
        if self.shows_message && !showed_message && self.operator.typist().has_work() {
            // A key that is left over would bring a listing in place of the program's last picture.
            self.operator.protect_report();
        }
        let deck = self.operator.machine().deck();
        self.tape_frames += u32::from(deck.is_loading && self.tape_frames < MOST_TAPE_FRAMES);
        if self.segment != deck.position.segment {
            self.segment = deck.position.segment;
            self.furthest_segment = self.furthest_segment.max(self.segment);
            self.count_parts();
            // With instant loading, a loading screen may last for no whole frame.
            self.pictures.offer_still(self.operator.machine());
        }
        if let Some(launch) = self.operator.take_relaunch() {
            self.operator.take_events();
            self.has_pressed_keys = false;
            return self.open(launch);
        }
        let events = self.operator.take_events();
        events.into_iter().try_for_each(|event| self.judge(event))
    }

    fn count_parts(&mut self) {
        let next = self.later.get(self.parts_loaded);
        if next.and_then(|entry| entry.program()) == Some(program_in(self.machine()))
            && next.is_some_and(|entry| entry.is_before(self.furthest_segment))
        {
            self.parts_loaded += 1;
        }
    }

    fn judge(&mut self, event: Event) -> Result<(), End> {
        match event {
            Event::DosFailed(error) => {
                let verdict = match &error {
                    error if error.is_unserved => Verdict::Unsupported,
                    error if error.is_damage => Verdict::Damaged,
                    _ => Verdict::Stops,
                };
                self.dos_fault = Some((verdict, error.to_string()));
                Ok(())
            }
            Event::BasicError(report) => Err(self.fault_in(&report)),
            Event::Message(message) if message.text() == TAPE_END => Err(self.tape_end()),
            Event::Message(message) => match (self.operator.stray_entry(), message.remedy()) {
                // The key may have meant "quit".
                (Some(entry), _) if entry.address == 0 && self.has_pressed_keys => Err(End::Prompt),
                (Some(_), Some(Remedy::OriginalRom | Remedy::SpectrumMode)) => {
                    Err(End::Fault(Verdict::NeedsRom, message.text().into()))
                }
                _ => Ok(()),
            },
            _ => Ok(()),
        }
    }

    fn fault_in(&mut self, report: &ErrorReport) -> End {
        let is_bad_load = report.text.starts_with("R ") && self.software.damage().is_some();
        let (verdict, reason) = match self.dos_fault.take() {
            Some((verdict, cause)) => (verdict, format!("{report}: {cause}")),
            None if is_bad_load => (Verdict::Damaged, report.to_string()),
            None => (Verdict::Stops, report.to_string()),
        };
        match self.has_pressed_keys && !is_bad_load {
            // The keys were guesses, so the program is not to blame.
            true => End::Fault(
                Verdict::Runs,
                format!("it starts; after some keys, {reason}"),
            ),
            false => End::Fault(verdict, reason),
        }
    }

    fn tape_end(&self) -> End {
        let is_on_tape = matches!(
            self.software.content,
            Content::Tape(_) | Content::Listing(_)
        );
        if is_on_tape && !self.has_pressed_keys && !self.has_polled {
            End::Fault(
                Verdict::Damaged,
                "it waits for a part that its tape lacks".into(),
            )
        } else {
            End::Fault(Verdict::Runs, "it starts, and asks for another tape".into())
        }
    }

    fn conclude(mut self, end: Option<End>, mode: LaunchMode) -> Outcome {
        let has_ended = matches!(end, Some(End::Prompt));
        let is_in_editor = has_ended && !self.shows_message;
        if self.can_start && !is_in_editor && !matches!(end, Some(End::Fault(Verdict::NeedsRom, _)))
        {
            (0..PRINTING_FRAMES).for_each(|_| self.operator.run_frame(Keys::NONE));
            self.pictures.offer(self.operator.machine());
        }
        let has_picture = self.pictures.has_picture();
        let has_program = !program_in(self.machine()).is_empty() || self.has_pressed_keys;
        let is_alive = self.has_polled || self.pictures.is_moving();
        let is_asking = matches!(end, Some(End::Fault(Verdict::Runs, _)));
        let (verdict, reason) = match (end, self.dos_fault.take()) {
            (Some(End::Fault(verdict, reason)), _) => (verdict, reason),
            // No program can do without a statement that is not emulated, even if ON ERR hides that.
            (_, Some(fault @ (Verdict::Unsupported, _))) if !self.has_polled => fault,
            _ if has_ended && !has_program && !self.is_program() => {
                (Verdict::Data, "it starts nothing by itself".into())
            }
            _ if has_ended => (Verdict::Runs, "it runs, and ends at the prompt".into()),
            _ if self.has_polled => (Verdict::Runs, "it runs, and reads the keys".into()),
            _ if is_alive => (Verdict::Runs, "it runs, and reads no key".into()),
            _ => {
                let reason = "it gives no error, but reads no key, and its picture stands still";
                (Verdict::Runs, reason.into())
            }
        };
        let launch = self.operator.launch();
        let is_detected = launch.spectrum_sign.is_some();
        Outcome {
            works: verdict == Verdict::Runs
                && (is_alive && has_picture
                    || is_asking
                    || has_ended && (has_program || has_picture)),
            parts_loaded: self.parts_loaded,
            furthest_segment: self.furthest_segment,
            finding: Finding {
                mode: if is_detected {
                    LaunchMode::Spectrum
                } else {
                    mode
                },
                is_spectrum: self.machine().dialect() == Dialect::Spectrum,
                can_start: self.can_start,
                frames: self.frames,
                picture: self.pictures.into_picture(),
                ..Finding::new(verdict, without_name(reason, &self.software.file.source))
            },
        }
    }

    /// Whether the medium is more than bytes for another program to use.
    fn is_program(&self) -> bool {
        let cartridge = self.operator.setup().cartridge.as_ref();
        cartridge.is_some_and(Cartridge::takes_over)
            || self
                .software
                .first_program()
                .is_ok_and(|lines| !lines.is_empty())
    }
}
