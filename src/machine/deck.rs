//! The cassette deck: a tape, the place on it, and a microphone.

use std::sync::Arc;

use super::signal::{Block, Pulse, Stretch};
use super::timing::{self, TStates};

/// A recording ends when MIC has been still for this long.
const QUIET: TStates = 4 * timing::FRAME;
/// More than the longest block has.
const MOST_RECORDED: usize = 1 << 21;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub stretch: usize,
    pub pulse: usize,
    /// How much of that pulse has been played.
    pub played: TStates,
}

/// Who works the motor.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Motor {
    /// It runs while a loader listens.
    #[default]
    Automatic,
    /// The user has pressed Play. That holds to the end of the tape.
    Playing,
    /// The user has pressed Stop. That holds for as long as a loader keeps listening.
    Stopped,
}

#[derive(Clone, Default)]
pub struct Deck {
    stretches: Arc<Vec<Stretch>>,
    pub place: Place,
    pub is_playing: bool,
    /// It is playing, and a loader is listening.
    pub is_loading: bool,
    pub motor: Motor,
    /// The time in this frame up to which the tape has moved.
    time: TStates,
}

impl Deck {
    pub fn new(stretches: Vec<Stretch>) -> Self {
        Self {
            stretches: Arc::new(stretches),
            ..Self::default()
        }
    }

    pub fn stretches(&self) -> &[Stretch] {
        &self.stretches
    }

    pub fn holds_same_tape(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.stretches, &other.stretches)
    }

    pub fn work_motor(&mut self, motor: Motor) {
        (self.motor, self.is_playing) = (motor, motor == Motor::Playing);
    }

    pub fn wind_to(&mut self, stretch: usize) {
        self.place = Place {
            stretch,
            ..Place::default()
        };
        if self.motor == Motor::Stopped {
            self.motor = Motor::Automatic;
        }
    }

    /// Changes the tape for a longer one, in which this one starts at stretch `offset`.
    pub fn restore_whole_tape(&mut self, whole: Vec<Stretch>, offset: usize) {
        let recorded = self.stretches[whole.len() - offset..].to_vec();
        self.stretches = Arc::new([whole, recorded].concat());
        self.place.stretch += offset;
    }

    /// The tape from the stretch at the head onwards.
    pub fn rest(&self) -> &[Stretch] {
        &self.stretches[self.place.stretch..]
    }

    /// Winds past whatever the ROM would not read, and gives the block that is then at the head.
    pub fn wind_to_block(&mut self) -> Option<&Stretch> {
        while let Some(stretch) = self.rest().first()
            && (stretch.block().is_none() || self.is_in_data(stretch))
        {
            self.wind_on();
        }
        self.rest().first()
    }

    fn is_in_data(&self, stretch: &Stretch) -> bool {
        let data_pulses = 16 * stretch.block().map_or(0, |block| block.len());
        self.place.pulse > stretch.pulse_count().saturating_sub(data_pulses)
    }

    pub fn wind_on(&mut self) {
        self.place = Place {
            stretch: self.place.stretch + 1,
            ..Place::default()
        };
    }

    /// Adds a block at the end of the tape, where a later LOAD or VERIFY will find it.
    pub fn record(&mut self, block: Block) {
        Arc::make_mut(&mut self.stretches).extend(Stretch::standard_with_pause(block));
    }

    /// Says what time it is, without moving the tape.
    pub(super) fn set_time(&mut self, now: TStates) {
        self.time = now;
    }

    /// The level at the EAR socket, which is low while no tape plays.
    pub fn is_high(&mut self, now: TStates) -> bool {
        let elapsed = now.saturating_sub(std::mem::replace(&mut self.time, now));
        if !self.is_playing {
            return false;
        }
        self.place.played = self.place.played.saturating_add(elapsed);
        while let Some(stretch) = self.rest().first() {
            match stretch.pulse(self.place.pulse) {
                Some(pulse) if self.place.played < pulse.length => return pulse.is_high,
                Some(pulse) => {
                    self.place.played -= pulse.length;
                    self.place.pulse += 1;
                }
                None => (self.place.stretch, self.place.pulse) = (self.place.stretch + 1, 0),
            }
        }
        self.place.played = 0;
        false
    }

    pub fn end_frame(&mut self, now: TStates) {
        self.is_high(now);
        self.time -= timing::FRAME;
    }
}

/// Collects what the machine sends to the MIC socket.
#[derive(Clone, Default)]
pub struct Microphone {
    pulses: Vec<Pulse>,
    is_high: bool,
    /// How long the level had lasted when this frame began, less the time of any edge since.
    lasted: i64,
}

impl Microphone {
    pub fn set(&mut self, is_high: bool, now: TStates) {
        if is_high != self.is_high && self.pulses.len() < MOST_RECORDED {
            self.pulses.push(self.pulse_up_to(now));
            (self.is_high, self.lasted) = (is_high, -i64::from(now));
        }
    }

    fn pulse_up_to(&self, now: TStates) -> Pulse {
        let length = (self.lasted + i64::from(now)).clamp(0, QUIET.into()) as TStates;
        Pulse {
            length,
            is_high: self.is_high,
        }
    }

    /// A click or two is no recording.
    pub fn is_recording(&self) -> bool {
        self.pulses.len() > 2
    }

    /// Gives a recording that has ended.
    pub fn end_frame(&mut self) -> Option<Vec<Pulse>> {
        self.lasted += i64::from(timing::FRAME);
        let last = self.pulse_up_to(0);
        (last.length == QUIET && !self.pulses.is_empty()).then(|| {
            self.pulses.push(last);
            std::mem::take(&mut self.pulses)
        })
    }
}
