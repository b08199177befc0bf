//! Passes the user's keys to the machine, so that none is lost or typed twice.
//!
//! Each press is queued as a *tap* until the running program *polls* the keyboard. A key that is
//! still held by then stays down. All timing is in emulated frames.

mod active_tap;
mod busy_detector;
mod direct_entry;
mod editor;
mod held_keys;
mod key_injection;
pub mod legends;
mod lookahead;
pub mod polls;
mod queue;
mod slip_detector;
mod stroke;
mod tap;
#[cfg(test)]
mod tests;
mod wait;

use crate::basic::Paste;
use crate::debugger::Debugger;
use crate::machine::{Keys, Machine, Traps, Watch};
use crate::operator::hooks::{self, RunEvent};
use busy_detector::BusyDetector;
use held_keys::HeldKeys;
use key_injection::KeyInjector;
use polls::{POLL_WATCH, Poll, PollDetector, PollKind, PollOrigin};
use slip_detector::SlipDetector;
use tap::Tap;

pub use direct_entry::{enter_line, wait_for_editor};
pub use key_injection::TypingError;
pub use lookahead::{is_at_prompt, is_editor_polling, latch_code};
pub use stroke::Stroke;
pub use wait::{RELEASE_FRAMES, TypingWait};

/// Runs the machine's frames, and decides which keys each keyboard poll sees.
#[derive(Default)]
pub struct Typist {
    held: HeldKeys,
    injector: KeyInjector,
    poll_detector: PollDetector,
    busy_detector: BusyDetector,
    slip_detector: SlipDetector,
    /// Where the program last polled from, and in which frame.
    last_poll: Option<(PollOrigin, u64)>,
    /// The keys that the program's last poll saw. The later rows of a scan must see the same.
    polled_keys: Keys,
    /// The machine's time when it last took a key from the queue.
    last_key_time: u64,
}

impl Typist {
    /// A press of a key that is already down is the host's auto-repeat, which only the editor needs.
    pub fn press(&mut self, stroke: Stroke) {
        let is_new = self.held.press(stroke);
        let keys = match stroke {
            Stroke::Chord(keys) if stroke.is_switch() => keys.without_sticks() | self.held.shifts(),
            Stroke::Chord(keys) => self.held.with_shifts(keys),
            _ => stroke.keys(),
        };
        let repeats = !self.has_work()
            && !self.held.is_visible(stroke)
            && !matches!(stroke, Stroke::Enter | Stroke::Break | Stroke::Chord(_));
        let is_tap = !stroke.is_switch() || keys == Keys::SHIFTS && stroke.keys().overlaps(keys);
        if is_new && is_tap || !is_new && repeats {
            self.injector.push_tap(Tap {
                stroke,
                keys,
                is_held: is_new && !stroke.is_switch(),
                is_repeat: false,
            });
        }
    }

    /// Notes that the newest tap came quickly after one of the same key. That changes nothing by itself.
    pub fn mark_repeat(&mut self) {
        self.injector.queue.mark_repeat();
    }

    /// Whether the next tap is the second of a double tap, whose first has started some long work.
    pub fn has_slip(&self, machine: &Machine) -> bool {
        self.injector
            .queue
            .next_tap()
            .is_some_and(|tap| tap.is_repeat)
            && self.slip_detector.has_started_long_work(machine.frames())
    }

    /// Drops the next tap. If its key is still held, a game that reads the rows goes on to see it down.
    pub fn drop_tap(&mut self) {
        if let Some(tap) = self.injector.drop_tap()
            && tap.is_held
            && self.last_poll.is_some_and(|poll| poll.0.kind.reads_rows())
        {
            self.held.make_visible(tap.stroke);
        }
    }

    pub fn last_poll(&self) -> Option<(PollOrigin, u64)> {
        self.last_poll
    }

    pub fn last_key_time(&self) -> u64 {
        self.last_key_time
    }

    pub fn poll_detector(&self) -> &PollDetector {
        &self.poll_detector
    }

    /// Whether no key is held, waiting or being given to the program.
    pub fn is_idle(&self, machine: &Machine) -> bool {
        self.held.is_empty() && self.injector.is_idle(machine.frames())
    }

    pub fn holds(&self, stroke: Stroke) -> bool {
        self.held.contains(stroke)
    }

    pub fn release(&mut self, stroke: Stroke) {
        self.held.release(stroke);
        self.injector.release(stroke);
    }

    /// Presses a key and releases it at once.
    pub fn tap(&mut self, stroke: Stroke) {
        self.injector.push_tap(Tap {
            stroke,
            keys: stroke.keys(),
            is_held: false,
            is_repeat: false,
        });
    }

    pub fn type_codes(&mut self, codes: &[u8]) {
        codes
            .iter()
            .for_each(|&code| self.tap(Stroke::of_code(code)));
    }

    pub fn paste(&mut self, paste: Paste) {
        self.type_codes(&paste.before);
        for line in paste.lines {
            self.injector.queue.push_line(line);
        }
        self.type_codes(&paste.after);
    }

    pub fn keys_waiting(&self) -> usize {
        self.injector.queue.tap_count()
    }

    pub fn lines_waiting(&self) -> usize {
        self.injector.queue.line_count()
    }

    /// Whether any key or pasted line is still queued.
    pub fn has_work(&self) -> bool {
        !self.injector.queue.is_empty()
    }

    /// Whether the program is busy, and no key is held that it could read twice at a higher speed.
    pub fn may_fast_forward(&self, machine: &Machine) -> bool {
        self.held.is_empty() && self.is_program_busy(machine)
    }

    /// Whether the program has neither polled for input nor halted for a while.
    pub fn is_program_busy(&self, machine: &Machine) -> bool {
        self.busy_detector.is_busy(machine.frames())
    }

    /// Whether the program will poll for input in the next frame, which is tried on a copy.
    pub fn expects_poll(&self, machine: &Machine) -> bool {
        let (mut detector, mut has_polled) = (self.poll_detector.clone(), false);
        hooks::run_frame_with(&mut machine.clone(), POLL_WATCH, |copy| {
            has_polled |= detector
                .detect(copy)
                .is_some_and(|poll| poll.kind.is_from_program());
            Some(Keys::NONE)
        });
        has_polled
    }

    pub fn take_errors(&mut self) -> Vec<TypingError> {
        self.injector.take_errors()
    }

    /// Runs one frame, with the `forced` keys down throughout. The debugger may cut it short.
    ///
    /// Detecting polls is slow, so it is done only while a key is in use, or if `always_detects`.
    pub fn run_frame(
        &mut self,
        machine: &mut Machine,
        forced: Keys,
        always_detects: bool,
        mut debugger: Option<&mut Debugger>,
    ) -> Vec<RunEvent> {
        let frame = machine.frames();
        let is_idle = self.is_idle(machine);
        let run_unwatched = |machine: &mut Machine, debugger: Option<&mut Debugger>| {
            run(machine, Watch::Nothing, debugger, &mut |_| Some(forced))
        };
        if is_idle && (!always_detects || machine.deck().is_loading) {
            self.polled_keys = Keys::NONE;
            self.poll_detector.skip_frame();
            return run_unwatched(machine, debugger);
        }
        let (always_down, mut has_seen_enough) = (forced | self.held.joysticks(), false);
        let mut events = run(
            machine,
            POLL_WATCH,
            debugger.as_deref_mut(),
            &mut |machine| {
                let Some(poll) = self.poll_detector.detect(machine) else {
                    return Some(always_down | self.polled_keys);
                };
                let waiting = self.injector.queue.len();
                let keys = self.answer_poll(machine, poll);
                if self.injector.queue.len() < waiting {
                    self.last_key_time = machine.time();
                }
                // With no key to give, one poll shows all that there is to know: the program is waiting.
                has_seen_enough = is_idle
                    && poll.kind.is_from_program()
                    && self.polled_keys == Keys::NONE
                    && !self.injector.has_active_tap();
                (!has_seen_enough).then_some(always_down | keys)
            },
        );
        if has_seen_enough {
            events.extend(run_unwatched(machine, debugger));
        }
        if machine.is_halted() {
            self.busy_detector.record_poll(frame);
        }
        self.held.end_frame();
        events
    }

    /// Returns the keys that `poll` finds down.
    fn answer_poll(&mut self, machine: &mut Machine, poll: Poll) -> Keys {
        if !poll.kind.is_from_program() {
            return self.injector.answer_rom(machine, poll, &mut self.held);
        }
        let (frame, waiting) = (machine.frames(), self.injector.queue.len());
        self.busy_detector.record_poll(frame);
        self.slip_detector.record_poll(frame);
        self.last_poll = Some((poll.origin(machine), frame));
        if poll.kind != PollKind::Joystick {
            self.polled_keys =
                self.injector
                    .answer_program(machine, poll, &self.poll_detector, &mut self.held);
        }
        if self.injector.queue.len() < waiting {
            self.slip_detector
                .record_key(self.injector.has_typed_in_editor());
        }
        self.polled_keys
    }
}

/// Runs the rest of the frame, or until `debugger` or `keys` stops it.
fn run(
    machine: &mut Machine,
    watch: Watch,
    debugger: Option<&mut Debugger>,
    keys: &mut dyn FnMut(&mut Machine) -> Option<Keys>,
) -> Vec<RunEvent> {
    let Some(debugger) = debugger else {
        return hooks::run_frame_with_traps(machine, watch, &Traps::default(), keys);
    };
    let watch = if debugger.needs_every_instruction() {
        Watch::Everything
    } else {
        watch
    };
    hooks::run_frame_with_traps(machine, watch, &debugger.traps(), &mut |machine| {
        if debugger.stops(machine) {
            return None;
        }
        let keys = keys(machine)?;
        debugger.note_keys(machine, keys);
        Some(keys)
    })
}
