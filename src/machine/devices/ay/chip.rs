//! The AY-3-8912 itself: its registers, its three channels of sound, and its I/O port.

use super::generators::{Divider, Envelope, NOISE_BITS, Noise, Tone};
use crate::machine::model::TStates;
use crate::machine::sound::SoundStep;

/// The bits that each register keeps.
const MASKS: [u8; 16] = [
    0xFF, 0x0F, 0xFF, 0x0F, 0xFF, 0x0F, // tones
    0x1F, 0xFF, // noise and mixer
    0x1F, 0x1F, 0x1F, // levels
    0xFF, 0xFF, 0x0F, // envelope
    0xFF, 0xFF, // ports
];
const NOISE_PERIOD: usize = 6;
const MIXER: usize = 7;
const FIRST_LEVEL: usize = 8;
const ENVELOPE_PERIOD: usize = 11;
const SHAPE: usize = 13;
const PORT_A: usize = 14;
const PORT_B: usize = 15;
const PORT_A_IS_OUTPUT: u8 = 0x40;
const PORT_B_IS_OUTPUT: u8 = 0x80;
/// What a port reads while no switch pulls a line down.
const PULLED_UP: u8 = 0xFF;

const CHANNELS: usize = 3;
const USES_ENVELOPE: u8 = 0x10;
/// The chip runs at half the CPU's clock, and its generators at an eighth of that.
const T_STATES_PER_TICK: TStates = 16;
/// Fuse's figures for the sixteen levels, as parts of 65536.
const LEVELS: [i32; 16] = [
    0x0000, 0x0385, 0x053D, 0x0770, 0x0AD7, 0x0FD5, 0x15B0, 0x230C, 0x2B4C, 0x43C1, 0x5A4B, 0x732F,
    0x9204, 0xAFF1, 0xD921, 0xFFFF,
];
/// One channel's amplitude, chosen so that three channels and the beeper fit in a 16-bit sample.
const MAX_AMPLITUDE: i32 = 6_000;

#[derive(Clone, Default)]
pub struct Chip {
    registers: [u8; 16],
    selected: usize,
    tones: [Tone; CHANNELS],
    noise: Noise,
    envelope: Envelope,
    /// The time in this frame up to which the generators have run.
    time: TStates,
    /// The sum of the three channels at that time, and channel A less channel C.
    output: (i32, i32),
}

impl Chip {
    /// Uses the low four bits of `register`, as Fuse does. A real chip is said to deselect itself
    /// for a higher number.
    pub fn select(&mut self, register: u8) {
        self.selected = usize::from(register) % MASKS.len();
    }

    pub fn selected(&self) -> u8 {
        self.selected as u8
    }

    /// Writes the selected register, and returns any step in the sound that this makes at once.
    pub fn write(&mut self, value: u8, now: TStates) -> Option<SoundStep> {
        self.skip_to(now);
        self.registers[self.selected] = value & MASKS[self.selected];
        if self.selected == SHAPE {
            self.envelope = Envelope::default();
        }
        self.mix(now)
    }

    /// Reads the selected register. `switches` has a 1 for each line of port A that a stick pulls
    /// down.
    pub fn read(&self, switches: u8) -> u8 {
        let is_input = |bit: u8| self.registers[MIXER] & bit == 0;
        match self.selected {
            PORT_A if is_input(PORT_A_IS_OUTPUT) => !switches,
            PORT_A => self.registers[PORT_A] & !switches,
            PORT_B if is_input(PORT_B_IS_OUTPUT) => PULLED_UP,
            register => self.registers[register],
        }
    }

    /// The selected register, all the registers, and the generators' counters.
    pub fn state(&self) -> (u8, [u8; 16], [u32; 10]) {
        let [[a, a_high], [b, b_high], [c, c_high]] =
            self.tones.map(|tone| [tone.divider.0, tone.is_high.into()]);
        let (noise, envelope) = (&self.noise, &self.envelope);
        let phases = [
            a,
            a_high,
            b,
            b_high,
            c,
            c_high,
            noise.divider.0,
            noise.bits,
            envelope.divider.0,
            envelope.steps,
        ];
        (self.selected(), self.registers, phases)
    }

    pub fn restore(&mut self, selected: u8, registers: [u8; 16], phases: Option<[u32; 10]>) {
        self.select(selected);
        self.registers = std::array::from_fn(|register| registers[register] & MASKS[register]);
        if let Some([tones @ .., noise, bits, envelope, steps]) = phases {
            self.tones = std::array::from_fn(|channel| Tone {
                divider: Divider(tones[2 * channel]),
                is_high: tones[2 * channel + 1] != 0,
            });
            self.noise = Noise {
                divider: Divider(noise),
                bits: bits % (1 << NOISE_BITS),
            };
            self.envelope = Envelope {
                divider: Divider(envelope),
                steps: steps % 256,
            };
        }
        self.mix(0);
    }

    /// The frequency in Hz of each channel whose tone can be heard.
    pub fn pitches(&self, cpu_clock_hz: u32) -> impl Iterator<Item = f64> {
        let is_audible = |&channel: &usize| !self.is_muted(channel) && self.level(channel) > 0;
        let pitch = move |channel: usize| {
            f64::from(cpu_clock_hz) / f64::from(2 * T_STATES_PER_TICK * self.period(2 * channel))
        };
        (0..CHANNELS).filter(is_audible).map(pitch)
    }

    fn level(&self, channel: usize) -> u8 {
        match self.registers[FIRST_LEVEL + channel] {
            level if level & USES_ENVELOPE == 0 => level,
            _ => self.envelope.level(self.registers[SHAPE]),
        }
    }

    pub fn reset(&mut self) {
        *self = Self {
            time: self.time,
            output: self.output,
            ..Self::default()
        };
    }

    pub fn end_frame(&mut self, frame_t_states: TStates) {
        self.skip_to(frame_t_states);
        self.time -= frame_t_states;
    }

    /// Runs up to `now` and adds the steps to `sound`, jumping from one audible change to the next.
    pub fn play_until(&mut self, now: TStates, sound: &mut Vec<SoundStep>) {
        sound.extend(self.mix(self.time));
        while let ticks @ 1.. = self.ticks_until(now) {
            sound.extend(self.advance(ticks.min(self.ticks_to_audible_change())));
        }
    }

    /// Runs up to `now` without making the sound.
    fn skip_to(&mut self, now: TStates) {
        if let ticks @ 1.. = self.ticks_until(now) {
            self.advance(ticks);
        }
    }

    fn ticks_until(&self, now: TStates) -> u32 {
        now.saturating_sub(self.time) / T_STATES_PER_TICK
    }

    fn ticks_to_audible_change(&self) -> u32 {
        let of_channel = |channel: usize| {
            let level = self.registers[FIRST_LEVEL + channel];
            let is_on = |bit: usize| level != 0 && !self.is_muted(bit);
            let tone = self.tones[channel]
                .divider
                .ticks_left(self.period(2 * channel));
            let noise = self.noise.divider.ticks_left(2 * self.noise_period());
            let envelope = self
                .envelope
                .divider
                .ticks_left(2 * self.period(ENVELOPE_PERIOD));
            let generators = [
                (tone, is_on(channel)),
                (noise, is_on(CHANNELS + channel)),
                (envelope, level & USES_ENVELOPE != 0),
            ];
            generators.map(|(ticks, is_audible)| if is_audible { ticks } else { u32::MAX })
        };
        (0..CHANNELS).flat_map(of_channel).fold(u32::MAX, u32::min)
    }

    fn advance(&mut self, ticks: u32) -> Option<SoundStep> {
        // The noise generator's state cannot be heard while every level is 0, so it is not
        // advanced.
        if self.registers[FIRST_LEVEL..][..CHANNELS] != [0; CHANNELS] {
            self.noise.advance(ticks, self.noise_period());
        }
        for channel in 0..CHANNELS {
            self.tones[channel].advance(ticks, self.period(2 * channel));
        }
        self.envelope.advance(ticks, self.period(ENVELOPE_PERIOD));
        self.time += ticks * T_STATES_PER_TICK;
        self.mix(self.time)
    }

    fn noise_period(&self) -> u32 {
        self.registers[NOISE_PERIOD].max(1).into()
    }

    fn is_muted(&self, mixer_bit: usize) -> bool {
        self.registers[MIXER] >> mixer_bit & 1 != 0
    }

    fn period(&self, register: usize) -> u32 {
        let bytes = [self.registers[register], self.registers[register + 1]];
        u16::from_le_bytes(bytes).max(1).into()
    }

    fn mix(&mut self, at: TStates) -> Option<SoundStep> {
        let [a, b, c] = std::array::from_fn(|channel| self.channel_output(channel));
        let before = std::mem::replace(&mut self.output, (a + b + c, a - c));
        (before != self.output).then_some(SoundStep {
            at,
            change: self.output.0 - before.0,
            side: self.output.1 - before.1,
        })
    }

    fn channel_output(&self, channel: usize) -> i32 {
        let is_high = (self.tones[channel].is_high || self.is_muted(channel))
            && (self.noise.is_high() || self.is_muted(CHANNELS + channel));
        let level = if is_high { self.level(channel) } else { 0 };
        (LEVELS[usize::from(level)] * MAX_AMPLITUDE) >> 16
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read_back(ay: &mut Chip, register: u8, value: u8) -> u8 {
        ay.select(register);
        ay.write(value, 0);
        ay.read(0)
    }

    #[test]
    fn playing_and_skipping_agree_with_going_tick_by_tick() {
        let mut random = fastrand::Rng::with_seed(1);
        let [mut ticking, mut playing, mut skipping] = [(); 3].map(|()| Chip::default());
        let (mut ticked, mut played, mut now) = (Vec::new(), Vec::new(), 0);
        for _ in 0..3000 {
            now += random.u32(..3000);
            while ticking.ticks_until(now) > 0 {
                ticked.extend(ticking.advance(1));
            }
            playing.play_until(now, &mut played);

            let (register, value) = (random.u8(..14), random.u8(..) >> random.u8(..8));
            for ay in [&mut ticking, &mut playing, &mut skipping] {
                ay.select(register);
            }
            ticked.extend(ticking.write(value, now));
            played.extend(playing.write(value, now));
            skipping.write(value, now);
            assert_eq!([playing.state(), skipping.state()], [ticking.state(); 2]);
        }
        assert!(ticked.len() > 10_000 && played == ticked);
    }

    #[test]
    fn a_register_keeps_only_its_own_bits() {
        let mut ay = Chip::default();
        let kept = [0, 1, 8, 17].map(|register| read_back(&mut ay, register, 0xFF));
        assert_eq!(kept, [0xFF, 0x0F, 0x1F, 0x0F]);
    }

    #[test]
    fn what_is_written_to_an_input_port_shows_once_it_is_an_output() {
        let mut ay = Chip::default();
        assert_eq!(read_back(&mut ay, 14, 0x5A), 0xFF);
        read_back(&mut ay, 7, PORT_A_IS_OUTPUT);
        ay.select(14);
        assert_eq!(ay.read(0), 0x5A);
        assert_eq!(ay.read(0x02), 0x58, "a stick still pulls a line down");
    }
}
