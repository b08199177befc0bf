//! A day of play with rewind on, as fast as it will go. `scripts/soak` runs it.

use std::fs;
use std::time::Duration;

use super::player::{Player, at_prompt};
use crate::media::builtin;
use crate::operator::typing::Stroke;
use crate::session::Command;
use crate::storage::MemoryStorage;

const HOURS: usize = 24;
const HOUR: Duration = Duration::from_secs(3600);
const KEYS: &[u8] = b"rrrt12345  \r\r\rny";

fn megabytes_in_use() -> f64 {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let line = status
        .lines()
        .find(|line| line.starts_with("VmRSS"))
        .unwrap();
    line.split_whitespace()
        .nth(1)
        .unwrap()
        .parse::<f64>()
        .unwrap()
        / 1000.0
}

#[test]
#[ignore = "a benchmark of twenty minutes"]
fn a_day_of_play_leaves_memory_flat() {
    let mut player = Player::start(&MemoryStorage::default(), at_prompt());
    let (mut random, mut sizes) = (fastrand::Rng::with_seed(1), Vec::new());
    for (hour, (game, _)) in (1..=HOURS).zip(builtin::TAPES.iter().cycle()) {
        player.apply(Command::OpenBuiltIn(game));
        let end = player.time() + HOUR;
        while player.time() < end {
            player.advance();
            match random.u32(..3000) {
                0 => player.apply(Command::RewindSeconds(random.u64(1..20))),
                1..40 if !player.session.operator().typist().has_work() => {
                    player.apply(Command::Tap(Stroke::of_code(*random.choice(KEYS).unwrap())));
                }
                _ => {}
            }
        }
        sizes.push(megabytes_in_use());
        println!(
            "hour {hour}: {:.0} emulated seconds, {:.1} MB",
            player.session.operator().seconds_run(),
            sizes[hour - 1]
        );
    }
    let most = |sizes: &[f64]| sizes.iter().copied().fold(0.0, f64::max);
    let (morning, rest) = sizes.split_at(4);
    assert!(most(rest) < 1.1 * most(morning));
}
