//! One frame's sound, kept as its causes and made only for a listener.

use super::ay::Ay;
use super::sound::Step;
use super::timing::TStates;

/// Leaves headroom for the ringing of a band-limited edge, and for the AY's three channels.
const SPEAKER_AMPLITUDE: i32 = 10_000;

#[derive(Clone, Copy)]
struct AyWrite {
    at: TStates,
    register: u8,
    value: u8,
}

#[derive(Clone, Default)]
pub struct Soundtrack {
    speaker_steps: Vec<Step>,
    first_ay: Ay,
    ay_writes: Vec<AyWrite>,
}

impl Soundtrack {
    pub fn start(&mut self, ay: &Ay) {
        self.speaker_steps.clear();
        self.ay_writes.clear();
        self.first_ay.clone_from(ay);
    }

    pub fn move_speaker(&mut self, is_high: bool, at: TStates) {
        let change = SPEAKER_AMPLITUDE * if is_high { 1 } else { -1 };
        self.speaker_steps.push(Step { at, change });
    }

    pub fn note_ay_write(&mut self, register: u8, value: u8, at: TStates) {
        self.ay_writes.push(AyWrite {
            at,
            register,
            value,
        });
    }

    pub fn speaker_rises(&self) -> impl Iterator<Item = TStates> {
        let rises = self.speaker_steps.iter().filter(|step| step.change > 0);
        rises.map(|step| step.at)
    }

    /// Plays the frame again on a copy of the AY.
    pub fn steps(&self) -> Vec<Step> {
        let (mut steps, mut ay) = (self.speaker_steps.clone(), self.first_ay.clone());
        for write in &self.ay_writes {
            ay.play_until(write.at, &mut steps);
            ay.select(write.register);
            steps.extend(ay.write(write.value, write.at));
        }
        ay.play_until(super::timing::FRAME, &mut steps);
        steps
    }
}
