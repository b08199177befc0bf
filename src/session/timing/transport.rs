//! How fast the machine is asked to run: paused, at true speed, or in one of the fast modes.

use crate::operator::Operator;

/// Frames for each tick. A limit keeps a program that never ends from taking a whole core.
const SKIPPING_FRAMES: u32 = 32;
const FAST_FORWARD_FRAMES: u32 = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Activity {
    #[default]
    Running,
    Paused,
    Rewinding,
    FastForward,
    Loading,
    Pasting,
    Skipping,
}

impl Activity {
    pub fn most_frames_in_a_tick(self) -> u32 {
        match self {
            Self::Paused | Self::Rewinding => 0,
            Self::Running => 1,
            Self::FastForward => FAST_FORWARD_FRAMES,
            Self::Skipping => SKIPPING_FRAMES,
            Self::Loading | Self::Pasting => u32::MAX,
        }
    }
}

#[derive(Default)]
pub struct Transport {
    /// What was chosen for the last tick.
    activity: Activity,
    is_paused: bool,
    /// A dialog stops the machine too, and leaves the user's own pause as it is.
    is_dialog_open: bool,
    is_fast_forward: bool,
    is_pasting: bool,
    /// For how many ticks rewind has been held.
    rewind_ticks: Option<u64>,
}

impl Transport {
    pub fn activity(&self) -> Activity {
        self.activity
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    pub fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
    }

    pub fn is_dialog_open(&self) -> bool {
        self.is_dialog_open
    }

    pub fn set_dialog_open(&mut self, is_open: bool) {
        self.is_dialog_open = is_open;
    }

    pub fn set_fast_forward(&mut self, is_on: bool) {
        self.is_fast_forward = is_on;
    }

    /// The machine runs flat out until the operator has nothing left to type.
    pub fn start_pasting(&mut self) {
        self.is_pasting = true;
    }

    /// Tells whether rewind was not being held already.
    pub fn start_rewinding(&mut self) -> bool {
        let is_new = self.rewind_ticks.is_none();
        self.rewind_ticks.get_or_insert(0);
        is_new
    }

    pub fn stop_rewinding(&mut self) {
        self.rewind_ticks = None;
    }

    /// Counts one more tick of rewinding, and gives the count.
    pub fn count_rewind_tick(&mut self) -> u64 {
        let ticks = self.rewind_ticks.get_or_insert(0);
        *ticks += 1;
        *ticks
    }

    /// Chooses the activity for the next tick.
    pub fn choose(&mut self, operator: &Operator, skips_waiting: bool) -> Activity {
        self.is_pasting &= operator.typist().has_work();
        self.activity = self.due(operator, skips_waiting);
        self.activity
    }

    pub fn due(&self, operator: &Operator, skips_waiting: bool) -> Activity {
        let (machine, typist) = (operator.machine(), operator.typist());
        if self.rewind_ticks.is_some() {
            Activity::Rewinding
        } else if self.is_paused {
            Activity::Paused
        } else if machine.deck().is_loading {
            Activity::Loading
        } else if self.is_pasting && typist.has_work() {
            Activity::Pasting
        } else if skips_waiting && typist.may_fast_forward(machine) {
            Activity::Skipping
        } else if self.is_fast_forward {
            Activity::FastForward
        } else {
            Activity::Running
        }
    }
}
