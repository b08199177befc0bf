//! Running the frames that are due, forwards or in a rewind.

pub mod pacer;
pub mod resampler;
pub mod timeline;
pub mod transport;

use std::time::Duration;

use super::opening::offer::Offers;
use super::{Activity, Event, Session};
use crate::machine::sound::FrameSound;
use timeline::{TICKS_PER_MOMENT, TICKS_PER_SECOND};

/// In a fast mode, the machine runs for at most this long before the front end gets a turn.
const TIME_SLICE: Duration = Duration::from_millis(30);
/// Autosaves during play guard against a crash or a power cut.
const TICKS_PER_AUTOSAVE: u64 = 30 * TICKS_PER_SECOND;
const TICKS_PER_BATTERY_SAVE: u64 = 2 * TICKS_PER_SECOND;

impl Session {
    /// When [`Self::advance`] should next be called, on the platform's clock.
    pub fn wake_at(&self) -> Duration {
        if self.opener.is_loading() {
            Duration::ZERO
        } else {
            self.pacer.wake_at()
        }
    }

    /// Lets the time up to `now` go by with nothing run, as in a minimised window.
    pub fn skip_to(&mut self, now: Duration) {
        self.pacer.skip_to(now);
    }

    /// Runs whatever is due by `now`.
    pub fn advance(&mut self, now: Duration) {
        self.store.set_date(self.environment.platform.date());
        if self.transport.is_dialog_open() {
            // As in a pause, the frames fall due but are not run.
            self.pacer.frames_due(now);
        } else {
            self.run_due_work(now);
        }
        self.advance_library(now);
        self.autosaver.poll();
        self.retry_writes(now);
        self.show_events();
        self.messages.expire(now);
    }

    fn run_due_work(&mut self, now: Duration) {
        let deadline = now + TIME_SLICE;
        if !self.opener.is_loading()
            && let Some(path) = self.opener.poll_watched(&self.environment, now)
        {
            self.rerun(&path);
        }
        self.continue_opening(deadline);
        self.pacer
            .set_pace(self.operator.machine().model(), self.settings.get().speed);
        if self.opener.is_loading() {
            self.pacer.skip_to(now);
        } else {
            self.run_ticks(now, deadline);
        }
    }

    pub(super) fn continue_opening(&mut self, deadline: Duration) {
        self.poll_opener();
        while self.opener.is_loading() {
            self.operator.run_frame(&mut self.outputs);
            self.poll_opener();
            if self.environment.platform.now() >= deadline {
                break;
            }
        }
        // An instant load is over too soon to be worth showing.
        if self.opener.is_loading() && self.operator.machine().deck().is_playing {
            self.video.show_last_frame(&self.operator);
        }
        while let Some(command) = self.opener.take_postponed() {
            self.dispatch(command);
        }
    }

    fn run_ticks(&mut self, now: Duration, deadline: Duration) {
        let skips_waiting = self.settings.get().skip_waiting;
        if self.transport.activity() == Activity::Paused {
            self.pacer.skip_to(now);
        }
        let mut has_run = false;
        for _ in 0..self.pacer.frames_due(now) {
            match self.transport.choose(&self.operator, skips_waiting) {
                Activity::Paused => {}
                Activity::Rewinding => self.rewind_further(),
                activity => {
                    self.tick(activity, deadline);
                    has_run = true;
                }
            }
            if self.operator.is_waiting_for_host() {
                break;
            }
        }
        if has_run {
            self.follow_controls();
        }
        if has_run
            && !self.operator.debugger().is_stopped()
            && self.video.show_last_frame(&self.operator)
        {
            self.pacer.note_activity();
        }
        if self.transport.is_paused() {
            self.transport.choose(&self.operator, skips_waiting);
        }
    }

    fn tick(&mut self, activity: Activity, deadline: Duration) {
        if self.timeline.ticks().is_multiple_of(TICKS_PER_MOMENT) {
            self.remember_moment();
        }
        if self.timeline.ticks().is_multiple_of(TICKS_PER_SECOND / 4) {
            // Another instance may have saved on the same disk.
            self.operator.read_disk_changes();
        }
        self.run_frame();
        // Sound is muted while the machine runs faster than normal, as it would be a screech.
        let is_normal = activity == Activity::Running
            && !self.transport.is_paused()
            && !self.operator.is_waiting_for_host();
        let sound = if is_normal {
            self.operator.machine().sound()
        } else {
            FrameSound {
                model: self.operator.machine().model(),
                steps: Vec::new(),
            }
        };
        if !is_normal || !sound.steps.is_empty() {
            self.pacer.note_activity();
        }
        self.events.push(Event::Sound(sound));
        if !is_normal {
            self.run_extra_frames(deadline);
        }
        self.timeline.tick();
        self.count_tick();
        if self.timeline.ticks().is_multiple_of(TICKS_PER_BATTERY_SAVE) {
            self.launcher.store_cartridge_ram(&self.operator);
        }
        if self.timeline.ticks().is_multiple_of(TICKS_PER_AUTOSAVE) {
            let written = self
                .operator
                .recording()
                .map_or(Ok(()), |recording| recording.write());
            self.show_any_error(written);
            self.autosaver
                .take_turn(&*self.environment.platform, &self.store, &self.operator);
        }
    }

    fn run_extra_frames(&mut self, deadline: Duration) {
        let (skips_waiting, mut frames) = (self.settings.get().skip_waiting, 1);
        while frames
            < self
                .transport
                .due(&self.operator, skips_waiting)
                .most_frames_in_a_tick()
            && self.environment.platform.now() < deadline
        {
            self.run_frame();
            frames += 1;
        }
    }

    pub(super) fn run_frame(&mut self) {
        self.operator.run_frame(&mut self.outputs);
        self.drop_slips();
        self.finish_quick_save();
        self.relaunch_if_due();
        self.pause_if_stopped();
    }

    pub(super) fn count_tick(&self) {
        let seconds = self.operator.machine().model().seconds_per_frame();
        self.autosaver
            .run()
            .note_time(Duration::from_secs_f64(seconds));
    }

    pub(super) fn remember_moment(&mut self) {
        self.timeline.remember(&self.operator, self.autosaver.run());
    }

    fn rewind_further(&mut self) {
        self.pacer.note_activity();
        if let Some(ticks) = timeline::rewind_step(self.transport.count_rewind_tick()) {
            self.go_back(ticks);
        }
    }

    pub(super) fn go_back(&mut self, ticks: u64) {
        let earliest = self
            .operator
            .recording()
            .map_or(0, |recording| recording.first_tick());
        let Some((machine, context)) = self.timeline.go_back(ticks, earliest) else {
            return;
        };
        let is_other_run = !context.run.is(self.autosaver.run());
        if is_other_run {
            self.leave_run();
        }
        self.operator
            .go_back_to(machine, context.running, context.bookmark);
        if is_other_run {
            self.launcher.note_cartridge_ram(&self.operator);
            self.autosaver.set_run(context.run);
            self.offers = Offers::default();
            self.quick_saves.forget();
        }
        self.note_presses(0);
        self.video.show_current_state(&self.operator);
    }
}
