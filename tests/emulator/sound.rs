//! What `--wav` records.

use crate::support::Desk;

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
    let rise = |at: usize| i32::from(samples[at]) - i32::from(samples[at - 2]) > 5000;
    let edges: Vec<f64> = (3..samples.len())
        .filter(|&at| rise(at) && !rise(at - 1))
        .map(|at| at as f64 / rate)
        .collect();
    let tone = edges.chunk_by(|a, b| b - a < 0.05).last().unwrap();
    let length = tone[tone.len() - 1] - tone[0];
    ((tone.len() - 1) as f64 / length, length)
}

#[test]
fn a_beep_has_its_pitch_and_its_length() {
    for (semitones, wanted) in [(0, 261.63), (9, 440.0), (-24, 65.41), (36, 2093.0)] {
        let (pitch, length) = last_tone(&format!("10 BEEP 1,{semitones}\n"));
        assert!(
            (pitch / wanted - 1.0).abs() < 0.005 && (length - 1.0).abs() < 0.03,
            "BEEP 1,{semitones} gave {pitch} Hz for {length} s"
        );
    }
}
