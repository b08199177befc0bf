//! Learns which keys and joystick switches a program responds to, by trying each on a copy of the machine.
//!
//! A trial holds one key for a few passes of the program's loop, and compares the screen with that of
//! a copy which had no key. Passes are counted and not frames, since any key changes a scan's timing.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::hooks;
use super::typing::polls::{POLL_WATCH, Poll, PollDetector, PollKind, PollOrigin};
use super::typing::{is_editor_polling, legends};
use crate::machine::picture::{SCREEN_COLUMNS, SCREEN_LINES};
use crate::machine::{Keys, Machine};

/// A program that does not poll twice from one place within this many frames is taken to be busy.
const LISTENING_FRAMES: u64 = 120;
/// A trial lasts at least this many frames and passes.
const TRIAL_FRAMES: u64 = 10;
const TRIAL_PASSES: u32 = 3;
/// A loop that makes this many passes only waits for a key, and a shorter trial will do.
const WAITING_PASSES: u32 = 60;
/// The ROM's interrupt, or a program's own debouncing, needs a key for this many frames.
const LEAST_HOLD_FRAMES: u64 = 3;
/// A trial's screen is taken at the latest this long after twice the time of the trial with no key.
const WORK_FRAMES: u64 = 20;
/// A key has left the loop if the program is not back after this many more. A jump may take so long.
const RETURN_FRAMES: u64 = 100;
/// The most frames that one call of [`KeySurvey::advance`] runs.
const FRAMES_PER_STEP: u64 = 8;
/// When this many keys give the same screen, the program is waiting for any key.
const ANY_KEY_COUNT: usize = 24;
/// When the keys give this many different screens, the program is taking text.
const TEXT_OUTCOMES: usize = 24;

pub const CURSOR_KEYS: [&str; 4] = ["CAPS+7", "CAPS+6", "CAPS+5", "CAPS+8"];

/// A BASIC program often takes only these, and expects CAPS LOCK to be on.
pub fn capitals() -> impl DoubleEndedIterator<Item = Keys> {
    (b'A'..=b'Z').map(legends::keys_for)
}

/// What one key did to the screen.
#[derive(Clone, Copy, Debug)]
pub struct Response {
    pub keys: Keys,
    /// A hash of the screen. Keys with the same outcome do the same thing.
    pub outcome: u64,
    /// The program stayed in its loop, as it does not for a key that pauses or quits.
    pub keeps_polling: bool,
    /// The middle of what changed, in pixels from the left and from the top.
    pub centre: [i32; 2],
    /// How many bits of the screen changed.
    pub size: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Findings {
    /// One for each key that changed the screen in a way that most keys did not.
    pub responses: Vec<Response>,
    /// The joystick switches that the program reads, whether or not they did anything.
    pub switches_read: Keys,
    /// The program reads the keyboard's rows, and not keys that the ROM has decoded.
    pub reads_rows: bool,
    /// With no key down, the screen stays as it is.
    pub is_still: bool,
    pub takes_any_key: bool,
    pub takes_text: bool,
}

impl Findings {
    pub fn response_to(&self, keys: Keys) -> Option<&Response> {
        self.responses.iter().find(|response| response.keys == keys)
    }

    fn conclude(&mut self) {
        let (mut common, mut outcomes) = (None, 0);
        for (index, response) in self.responses.iter().enumerate() {
            let later = self.responses[index..].iter();
            match later
                .filter(|other| other.outcome == response.outcome)
                .count()
            {
                1 => outcomes += 1,
                ANY_KEY_COUNT.. => common = Some(response.outcome),
                _ => {}
            }
        }
        (self.takes_text, self.takes_any_key) = (outcomes >= TEXT_OUTCOMES, common.is_some());
        self.responses
            .retain(|response| Some(response.outcome) != common);
    }
}

/// What the program is doing about the keyboard.
pub enum Listening {
    Busy,
    /// The ROM's editor is taking a line.
    Editor,
    Loop(Box<KeySurvey>),
}

/// A copy of the machine, which follows the program's polls.
#[derive(Clone)]
struct Trial {
    machine: Machine,
    detector: PollDetector,
    /// The frames that it has run, and the passes that it has made of the loop.
    frame: u64,
    passes: u32,
}

impl Trial {
    /// Runs for up to `frames`. At each poll, `answer` gives the keys from then on, or ends the run.
    /// Tells whether it did.
    fn run(
        &mut self,
        mut keys: Keys,
        frames: u64,
        answer: &mut dyn FnMut(&Machine, Poll, u64) -> Option<Keys>,
    ) -> bool {
        for _ in 0..frames {
            hooks::run_frame_with(&mut self.machine, POLL_WATCH, |machine| {
                if let Some(poll) = self.detector.detect(machine)
                    && poll.kind.is_from_program()
                {
                    keys = answer(machine, poll, self.frame)?;
                }
                Some(keys)
            });
            if self.machine.is_mid_frame() {
                return true;
            }
            self.frame += 1;
        }
        false
    }

    /// The two bytes that are displayed for each cell of each line.
    fn screen(&self) -> Vec<u8> {
        let ((mode, video_ram), mut bytes) = (self.machine.video(), Vec::new());
        for line in 0..SCREEN_LINES {
            for part in mode.fetch(line, &video_ram) {
                bytes.extend_from_slice(part);
            }
        }
        bytes
    }
}

fn is_long_enough(passes: u32, frame: u64) -> bool {
    passes >= TRIAL_PASSES && frame >= TRIAL_FRAMES
        || passes >= WAITING_PASSES && frame > LEAST_HOLD_FRAMES
}

/// The trials of one loop, which can be spread over time.
pub struct KeySurvey {
    start: Trial,
    /// Every place from which the loop polls.
    pub origins: Vec<PollOrigin>,
    /// The poll by which passes are counted.
    anchor: PollOrigin,
    /// The length of the trial with no key, and the screen at its end.
    passes: u32,
    frames: u64,
    screen: Vec<u8>,
    untried: Vec<Keys>,
    /// The trial of the last of those keys, and its response once its screen has been taken.
    trial: Option<(Trial, Option<Response>)>,
    findings: Findings,
}

/// Runs a copy of `machine` until it has settled into a loop that polls.
pub fn listen(machine: &Machine, detector: &PollDetector) -> Listening {
    let mut start = Trial {
        machine: machine.clone(),
        detector: detector.clone(),
        frame: 0,
        passes: 0,
    };
    let (mut seen, mut is_editor) = (Vec::<(PollOrigin, u32)>::new(), false);
    start.run(Keys::NONE, LISTENING_FRAMES, &mut |machine, poll, frame| {
        let origin = poll.origin(machine);
        let place = seen.iter().position(|seen| seen.0 == origin);
        is_editor =
            place.is_none() && poll.kind == PollKind::NewKeyFlag && is_editor_polling(machine);
        let passes = 1 + place.map_or(0, |place| seen.remove(place).1);
        seen.push((origin, passes));
        (!is_editor && !is_long_enough(passes, frame)).then_some(Keys::NONE)
    });
    if is_editor {
        return Listening::Editor;
    }
    start.frame = 0;
    // A key cuts a PAUSE short, so that counts the passes only if the loop has no other poll.
    let repeated = || seen.iter().rev().filter(|seen| seen.1 > 1);
    let anchor = repeated().find(|seen| seen.0.kind != PollKind::NewKeyFlag);
    let survey = anchor
        .or(repeated().next())
        .and_then(|anchor| KeySurvey::begin(start, anchor.0));
    survey.map_or(Listening::Busy, |survey| Listening::Loop(Box::new(survey)))
}

impl KeySurvey {
    /// Makes the trial with no key, which shows what the loop reads.
    fn begin(start: Trial, anchor: PollOrigin) -> Option<Self> {
        let (mut trial, mut findings) = (start.clone(), Findings::default());
        let (mut origins, mut passes, mut frames, mut reads_keys) = (Vec::new(), 0, 0, false);
        let has_looped = trial.run(Keys::NONE, LISTENING_FRAMES, &mut |machine, poll, frame| {
            let origin = poll.origin(machine);
            if !origins.contains(&origin) {
                origins.push(origin);
                findings.switches_read = findings.switches_read | poll.switches_read(machine);
                findings.reads_rows |= poll.kind.reads_rows();
                reads_keys |= poll.kind != PollKind::Joystick;
            }
            if origin != anchor {
                return Some(Keys::NONE);
            }
            (passes, frames) = (passes + 1, frame + 1);
            (!is_long_enough(passes, frame)).then_some(Keys::NONE)
        });
        let mut untried: Vec<Keys> = findings.switches_read.each().collect();
        if reads_keys {
            untried.extend(Keys::KEYBOARD.each().chain(CURSOR_KEYS.map(Keys::named)));
        }
        if reads_keys && !findings.reads_rows {
            untried.extend(capitals());
        }
        let screen = trial.screen();
        findings.is_still = screen == start.screen();
        has_looped.then_some(Self {
            start,
            origins,
            anchor,
            passes,
            frames,
            screen,
            untried,
            trial: None,
            findings,
        })
    }

    /// Runs a few more frames of the trials. Gives the findings once there is none left.
    pub fn advance(&mut self) -> Option<&Findings> {
        for _ in 0..FRAMES_PER_STEP {
            let Some(&keys) = self.untried.last() else {
                self.findings.conclude();
                return Some(&self.findings);
            };
            let (mut trial, mut response) = self
                .trial
                .take()
                .unwrap_or_else(|| (self.start.clone(), None));
            if self.run_frame(keys, &mut trial, &mut response) {
                self.findings.responses.extend(response);
                self.untried.pop();
            } else {
                self.trial = Some((trial, response));
            }
        }
        None
    }

    /// Runs one frame of the trial of `keys`. Tells whether the trial is over.
    fn run_frame(&self, keys: Keys, trial: &mut Trial, response: &mut Option<Response>) -> bool {
        // The key is released before the end, since some programs act only then.
        let keys_at = |frame, passes| {
            let is_held =
                frame < LEAST_HOLD_FRAMES || frame < self.frames && 3 * passes <= 2 * self.passes;
            if is_held { keys } else { Keys::NONE }
        };
        let mut passes = trial.passes;
        let has_looped = trial.run(
            keys_at(trial.frame, passes),
            1,
            &mut |machine, poll, frame| {
                passes += u32::from(poll.origin(machine) == self.anchor);
                (passes < self.passes).then(|| keys_at(frame, passes))
            },
        );
        trial.passes = passes;
        let screen_frame = 2 * self.frames + WORK_FRAMES;
        if response.is_none() && (has_looped || trial.frame >= screen_frame) {
            let Some(found) = self.response_of(keys, trial) else {
                return true;
            };
            let mut earlier = self.findings.responses.iter();
            if let Some(&same) = earlier.find(|earlier| earlier.outcome == found.outcome) {
                *response = Some(Response { keys, ..same });
                return true;
            }
            *response = Some(found);
        }
        if let Some(response) = response {
            response.keeps_polling = has_looped;
        }
        has_looped || trial.frame >= screen_frame + RETURN_FRAMES
    }

    fn response_of(&self, keys: Keys, trial: &Trial) -> Option<Response> {
        let (screen, mut hasher) = (trial.screen(), DefaultHasher::new());
        let (centre, size) = change_between(&self.screen, &screen)?;
        screen.hash(&mut hasher);
        Some(Response {
            keys,
            outcome: hasher.finish(),
            keeps_polling: false,
            centre,
            size,
        })
    }
}

/// The mean place and the number of the bits in which two screens differ, if any do.
fn change_between(before: &[u8], after: &[u8]) -> Option<([i32; 2], usize)> {
    let (mut sums, mut count) = ([0, 0], 0);
    for (index, (old, new)) in before.iter().zip(after).enumerate() {
        let (left, line) = (index % SCREEN_COLUMNS * 8, index / (2 * SCREEN_COLUMNS));
        let mut changed = old ^ new;
        while changed != 0 {
            sums = [
                sums[0] + left + 7 - changed.trailing_zeros() as usize,
                sums[1] + line,
            ];
            (changed, count) = (changed & (changed - 1), count + 1);
        }
    }
    (count > 0).then(|| (sums.map(|sum| (sum / count) as i32), count))
}
