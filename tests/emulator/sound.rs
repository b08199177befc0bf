//! What `--wav` records.

use std::f64::consts::TAU;

use crate::support::Desk;

const AY_HZ: f64 = 1_764_000.0;

/// Gives the sample rate and the samples. A pause sets the sound apart from the key clicks.
fn record(listing: &str) -> (f64, Vec<i16>) {
    let desk = Desk::new();
    let listing = format!("5 PAUSE 30\n{listing}");
    desk.run_listing(&listing, &["--wav", "a.wav"], "until \"0 OK\"");
    let mut wav = hound::WavReader::open(desk.path("a.wav")).unwrap();
    assert_eq!(wav.spec().bits_per_sample, 16);
    let rate = f64::from(wav.spec().sample_rate);
    (rate, wav.samples().map(Result::unwrap).collect())
}

/// The pitch in Hz and the length in seconds of the last unbroken tone.
fn last_tone(listing: &str) -> (f64, f64) {
    let (rate, samples) = record(listing);
    let rise = |at: usize| i32::from(samples[at]) - i32::from(samples[at - 2]) > 2500;
    let edges: Vec<f64> = (3..samples.len())
        .filter(|&at| rise(at) && !rise(at - 1))
        .map(|at| at as f64 / rate)
        .collect();
    let tone = edges.chunk_by(|a, b| b - a < 0.05).last().unwrap();
    // A tone may be switched on in the middle of a cycle.
    let tone = &tone[1..];
    let length = tone[tone.len() - 1] - tone[0];
    ((tone.len() - 1) as f64 / length, length)
}

#[test]
fn a_beep_has_its_pitch_and_its_length() {
    for (semitones, wanted) in [(0, 261.63), (9, 440.0), (-24, 65.41), (36, 2093.0)] {
        let (pitch, length) = last_tone(&format!("10 BEEP 1,{semitones}\n"));
        assert!(
            (pitch / wanted - 1.0).abs() < 0.005 && (length - 1.0).abs() < 0.03 + 1.0 / wanted,
            "BEEP 1,{semitones} gave {pitch} Hz for {length} s"
        );
    }
}

#[test]
fn each_channel_of_the_ay_has_its_pitch() {
    for (channel, period) in [(0, 251), (1, 3000), (2, 40)] {
        let (low, high, mixer) = (2 * channel, 2 * channel + 1, 63 - (1 << channel));
        let (pitch, _) = last_tone(&format!(
            "10 SOUND {low},{};{high},{};7,{mixer};{},15: PAUSE 60: SOUND {},0: PAUSE 9\n",
            period % 256,
            period / 256,
            8 + channel,
            8 + channel
        ));
        let wanted = AY_HZ / 16.0 / f64::from(period);
        assert!(
            (pitch / wanted - 1.0).abs() < 0.005,
            "{pitch} Hz for {wanted}"
        );
    }
}

#[test]
fn a_sawtooth_envelope_has_its_period() {
    // With tone and noise off, the channel is the envelope itself: a leap up for each fall.
    let (rate, _) =
        last_tone("10 SOUND 7,63;11,200;12,0;13,8;8,16: PAUSE 120: SOUND 8,0: PAUSE 9\n");
    let wanted = AY_HZ / 256.0 / 200.0;
    assert!((rate / wanted - 1.0).abs() < 0.01, "{rate} Hz for {wanted}");
}

/// How strong this frequency is in the samples, through a Hann window.
fn strength(samples: &[i16], cycles_per_sample: f64) -> f64 {
    let (mut real, mut imaginary) = (0.0, 0.0);
    for (at, &sample) in samples.iter().enumerate() {
        let weight = 1.0 - (TAU * at as f64 / samples.len() as f64).cos();
        let (sin, cos) = (TAU * cycles_per_sample * at as f64).sin_cos();
        real += f64::from(sample) * weight * cos;
        imaginary += f64::from(sample) * weight * sin;
    }
    real.hypot(imaginary)
}

#[test]
fn the_aliases_of_a_high_beep_are_30_decibels_down() {
    let (rate, samples) = record("10 BEEP 1,47.2\n");
    let middle = &samples[samples.len() - rate as usize / 2..][..2048];
    let at = |hz: f64| strength(middle, hz / rate);
    let frequencies = || (5..1000).map(|step| f64::from(step) * 20.0);
    let pitch = frequencies()
        .max_by(|&a, &b| at(a).total_cmp(&at(b)))
        .unwrap();
    assert!((pitch - 4000.0).abs() < 100.0, "{pitch} Hz");
    let is_harmonic = |hz: f64| (hz - (hz / pitch).round() * pitch).abs() < 200.0;
    let worst = frequencies()
        .filter(|&hz| !is_harmonic(hz))
        .map(at)
        .fold(0.0, f64::max);
    let decibels = 20.0 * (at(pitch) / worst).log10();
    assert!(decibels > 30.0, "{decibels} dB");
}

#[test]
fn noise_is_heard_and_has_no_pitch() {
    let (rate, samples) = record("10 SOUND 6,8;7,55;8,15: PAUSE 60\n");
    let middle = &samples[samples.len() - rate as usize / 2..][..2048];
    let mut strengths: Vec<f64> = (5..200)
        .map(|step| strength(middle, f64::from(step) * 20.0 / rate))
        .collect();
    strengths.sort_by(f64::total_cmp);
    let (median, loudest) = (
        strengths[strengths.len() / 2],
        strengths[strengths.len() - 1],
    );
    assert!(
        median > 10_000.0 && loudest < 6.0 * median,
        "{median} and {loudest}"
    );
}
