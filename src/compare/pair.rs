//! Both machines, held in step at each sync point, so that their different speeds do not matter.

use std::collections::BTreeMap;

use super::cartridge;
use super::difference::{self, Difference, Kind};
use super::likeness::{self, PictureWatch};
use super::side::{START_UP_FRAMES, Side, SyncPoint, VideoState};
use crate::basic::{END_OF_LINE, tokens};
use crate::dialect::Dialect;
use crate::firmware::font::{self, Font};
use crate::firmware::{images, rom};
use crate::machine::state::State;
use crate::machine::tape::Segment;
use crate::machine::{Bank, Chunk, Keys, Model, Rom};

/// With no sync point and no change of screen for this long, a machine is taken to be waiting.
const IDLE_FRAMES: u32 = 45;
/// Or for this long, if it shows a report.
const REPORT_FRAMES: u32 = 3;
/// How long one machine waits at a sync point for the other.
const SYNC_TIMEOUT_FRAMES: u32 = 1500;
const HOLD_FRAMES: u64 = 5;
const RELEASE_FRAMES: u64 = 8;

#[derive(Clone)]
pub struct Pair {
    genuine: Side,
    ours: Side,
    sync_point: Option<SyncPoint>,
    /// The first of each kind.
    differences: Vec<Difference>,
    /// The T-states that each BASIC line took on the genuine ROM and on ours.
    line_times: BTreeMap<u16, [u64; 2]>,
    /// Frames for which nothing has happened on either machine.
    idle_frames: u32,
    /// Present if each machine has its own font, so that their pixels cannot be the same.
    picture_watch: Option<PictureWatch>,
    /// The frame in which the text was last compared. Reading it at every statement would be slow.
    text_frame: u64,
}

/// Our firmware for the same machine.
fn counterpart(genuine: &Rom) -> Rom {
    if Dialect::is_spectrum_rom(genuine.home()) {
        rom::built_in().with_home(images::SPECTRUM)
    } else {
        rom::built_in()
    }
}

impl Pair {
    /// Two machines on which `LOAD ""` has been typed, all but the ENTER.
    pub fn new(genuine: &Rom) -> Self {
        // With one font in both, equal text is equal pixels. It is the genuine one, without which
        // some cartridges do not start on the genuine ROM.
        let font = font::in_rom(genuine.image());
        let place = Rom::HOME_SIZE - font.len()..Rom::HOME_SIZE;
        Self::of(
            genuine,
            counterpart(genuine).changed(|image| image[place].copy_from_slice(font)),
        )
    }

    /// As [`Self::new`], with our firmware exactly as a user gets it.
    pub fn as_shipped(genuine: &Rom, font: Font) -> Self {
        Self {
            picture_watch: Some(PictureWatch::default()),
            ..Self::of(genuine, font.put_in(counterpart(genuine)))
        }
    }

    fn of(genuine: &Rom, ours: Rom) -> Self {
        let [genuine, mut ours] = [genuine.clone(), ours].map(|rom| {
            let mut side = Side::start(rom);
            for code in [tokens::LOAD, b'"', b'"'] {
                side.type_code(code);
                side.skip_frames(IDLE_FRAMES);
            }
            side
        });
        ours.stand_in_for(&genuine);
        Self {
            genuine,
            ours,
            sync_point: None,
            differences: Vec::new(),
            line_times: BTreeMap::new(),
            idle_frames: 0,
            picture_watch: None,
            text_frame: 0,
        }
    }

    fn shares_font(&self) -> bool {
        self.picture_watch.is_none()
    }

    /// Lets programs on our side read the genuine ROM's bytes, which games use as noise.
    pub fn with_genuine_rom_data(&self) -> Self {
        let mut pair = self.clone();
        pair.ours.use_rom_data_of(&self.genuine);
        pair
    }

    pub fn loading(&self, tape: &[Segment]) -> Self {
        let mut pair = self.clone();
        pair.genuine.insert_tape(tape);
        pair.ours.insert_tape(tape);
        pair.type_code(END_OF_LINE);
        pair
    }

    pub fn resuming(&self, state: &State) -> Self {
        let mut pair = self.clone();
        pair.genuine.resume(state);
        pair.ours.resume(state);
        pair.ours.leave_genuine_rom();
        pair
    }

    /// Runs up to the moment at which the cartridge starts, or else to the banner.
    pub fn starting(&self, chunks: &[Chunk]) -> Self {
        let (mut pair, entry) = (self.clone(), cartridge::entry(chunks));
        pair.genuine.insert_cartridge(chunks, entry);
        pair.ours.insert_cartridge(chunks, entry);
        for _ in 0..START_UP_FRAMES {
            if pair.advance(Keys::NONE) {
                break;
            }
        }
        if entry.is_some() {
            cartridge::share_banner(&pair.genuine, &mut pair.ours);
        }
        if self.shares_font() && chunks.iter().all(|chunk| chunk.bank == Bank::Dock) {
            cartridge::restore_own_graphics(&mut pair.ours);
        }
        pair
    }

    pub fn genuine(&self) -> &Side {
        &self.genuine
    }

    pub fn ours(&self) -> &Side {
        &self.ours
    }

    pub fn differences(&self) -> &[Difference] {
        &self.differences
    }

    pub fn line_time(&self, line: u16) -> Option<[u64; 2]> {
        self.line_times.get(&line).copied()
    }

    pub fn type_code(&mut self, code: u8) {
        self.genuine.type_code(code);
        self.ours.type_code(code);
        self.idle_frames = 0;
    }

    /// Types a code, and runs until both machines have taken it.
    pub fn type_and_wait(&mut self, code: u8) {
        self.type_code(code);
        for _ in 0..IDLE_FRAMES {
            if self.has_diverged()
                || !(self.genuine.has_key_waiting() || self.ours.has_key_waiting())
            {
                return;
            }
            self.advance(Keys::NONE);
        }
    }

    /// The genuine machine's time.
    pub fn frames(&self) -> u64 {
        self.genuine.frames()
    }

    pub fn frames_in(&self, seconds: u32) -> u64 {
        (f64::from(seconds) * self.model().frames_per_second()) as u64
    }

    pub fn model(&self) -> &'static Model {
        self.genuine.machine().model()
    }

    pub fn dialect(&self) -> Dialect {
        self.genuine.machine().dialect()
    }

    /// Whether what the user sees has differed, after which there is no sense in going on.
    pub fn has_diverged(&self) -> bool {
        self.differences
            .iter()
            .any(|difference| difference.kind.is_visible())
    }

    /// Runs until both machines wait, or else to the first sync point after `frames`.
    /// Tells whether they wait.
    pub fn run_until_idle(&mut self, frames: u64) -> bool {
        let end = self.frames() + frames;
        let limit = end + u64::from(SYNC_TIMEOUT_FRAMES);
        while !self.has_diverged() && self.frames() < limit {
            let may_press = self.advance(Keys::NONE) || self.is_in_step() || self.runs_freely();
            if may_press && self.frames() >= end {
                return false;
            }
            if self.idle_frames >= IDLE_FRAMES
                || self.idle_frames == REPORT_FRAMES && self.both_report()
            {
                self.compare();
                return true;
            }
        }
        // A program can end on a screen that never settles, as when the second display file shows the stack.
        if !self.has_diverged() && self.both_report() {
            self.compare();
        }
        false
    }

    fn both_report(&self) -> bool {
        self.genuine.report().is_some() && self.ours.report().is_some()
    }

    pub fn press(&mut self, keys: Keys) {
        self.hold(keys, HOLD_FRAMES);
        self.hold(Keys::NONE, RELEASE_FRAMES);
    }

    pub fn hold(&mut self, keys: Keys, frames: u64) {
        let end = self.frames() + frames;
        while !self.has_diverged() && self.frames() < end {
            self.advance(keys);
        }
        self.idle_frames = 0;
    }

    /// Runs both for a frame, or to their next sync point. Tells whether that came.
    fn advance(&mut self, keys: Keys) -> bool {
        let screens: [VideoState; 2] = [self.genuine.screen(), self.ours.screen()];
        let start = [self.genuine.time(), self.ours.time()];
        let mut sync_points = [self.genuine.advance(keys), self.ours.advance(keys)];
        for _ in 0..SYNC_TIMEOUT_FRAMES {
            match sync_points {
                [None, Some(_)] => sync_points[0] = self.genuine.advance(keys),
                [Some(_), None] => sync_points[1] = self.ours.advance(keys),
                _ => break,
            }
        }
        if let Some(SyncPoint::Statement { line, .. }) = self.sync_point {
            let times = self.line_times.entry(line).or_default();
            times[0] += self.genuine.time() - start[0];
            times[1] += self.ours.time() - start[1];
        }
        let frame = self.frames();
        if let Some(watch) = &mut self.picture_watch
            && let Some(description) = watch.look(frame, &self.genuine, &self.ours)
        {
            self.note(Kind::Screen, description);
        }
        if sync_points == [None, None] {
            if self.is_in_step() {
                self.compare();
            }
            let is_idle = !self.genuine.is_restarting()
                && screens == [self.genuine.screen(), self.ours.screen()];
            self.idle_frames = if is_idle { self.idle_frames + 1 } else { 0 };
            return false;
        }

        if sync_points[0] != sync_points[1] {
            let [genuine, ours] = sync_points.map(difference::location);
            self.note(
                Kind::Course,
                format!("genuine goes to {genuine}, ours to {ours}"),
            );
        }
        if sync_points == [Some(SyncPoint::WildRun); 2] {
            cartridge::share_wild_run(&self.genuine, &mut self.ours);
        }
        self.compare();
        self.ours.sync_time_with(&self.genuine);
        self.sync_point = sync_points[0];
        self.idle_frames = 0;
        true
    }

    /// A game that never calls the firmware has no sync points, but stays in step without them.
    fn is_in_step(&self) -> bool {
        let place = |side: &Side| (side.machine().time_in_frame(), side.machine().pc());
        !self.genuine.is_in_firmware() && place(&self.genuine) == place(&self.ours)
    }

    /// Drawing other letters may take a game another time, after which it is never in step again.
    fn runs_freely(&self) -> bool {
        !self.shares_font() && !self.genuine.is_in_firmware() && !self.ours.is_in_firmware()
    }

    fn on_screen(&mut self) -> Option<(Kind, String)> {
        if self.shares_font() {
            return difference::on_screen(&self.genuine, &self.ours);
        }
        let frame = self.frames();
        if std::mem::replace(&mut self.text_frame, frame) == frame {
            return None;
        }
        likeness::in_text(&self.genuine, &self.ours)
    }

    fn compare(&mut self) {
        if let Some((kind, description)) = self.on_screen() {
            self.note(kind, description);
        }
        if !self.has(Kind::Variables)
            && let Some(description) =
                difference::in_bytes(&self.genuine.variables(), &self.ours.variables())
        {
            self.note(Kind::Variables, description);
        }
    }

    /// Compares what would be too slow to check at every sync point.
    pub fn finish(&mut self) {
        if self.has_diverged() {
            return;
        }
        let stored = |side: &Side| [side.program(), side.saved().concat()].concat();
        if let Some(description) = difference::in_bytes(&stored(&self.genuine), &stored(&self.ours))
        {
            self.note(Kind::Program, description);
        }
        if let Some(description) = difference::in_time(&self.genuine, &self.ours) {
            self.note(Kind::Time, description);
        }
    }

    fn has(&self, kind: Kind) -> bool {
        self.differences
            .iter()
            .any(|difference| difference.kind == kind)
    }

    fn note(&mut self, kind: Kind, description: String) {
        if !self.has(kind) {
            let (after, frame) = (self.sync_point, self.frames());
            self.differences.push(Difference {
                kind,
                after,
                frame,
                description,
            });
        }
    }
}
