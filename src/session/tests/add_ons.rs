//! The add-ons in live play: a TS-Pico whose host takes its time, a palette in a rewind, and stereo.

use std::sync::Arc;
use std::time::Duration;

use super::player::{Player, opening, storage_with};
use super::slow_host::SlowHost;
use crate::machine::AddOn;
use crate::session::Command;
use crate::session::settings::Settings;
use crate::session::timing::resampler::Resampler;

fn playing_with(host: &Arc<SlowHost>, listing: &str) -> Player {
    Player::start_with(
        &storage_with(listing),
        opening("test.bas"),
        |operator, _| operator.set_pico_host(Some(host.clone())),
    )
}

#[test]
fn a_slow_host_holds_the_machine_up_and_gets_each_access_once() {
    let host = Arc::default();
    // LD HL,50000; LD BC,030E; INIR; RET
    let listing = "10 FOR a=40000 TO 40008: READ b: POKE a,b: NEXT a: DATA 33,80,195,1,14,3,237,178,201\n\
        20 OUT 15,5: RANDOMIZE USR 40000: PRINT PEEK 50000;PEEK 50001;PEEK 50002;IN 14;\".\"\n\
        30 PAUSE 0: OUT 14,8: PRINT \"done\"\n";
    let mut player = playing_with(&host, listing);
    player.sees("1234.");
    player.types("a");
    player.sees("done");
    assert_eq!(
        host.0.lock().unwrap().1,
        [[3, 5], [1, 0], [1, 0], [1, 0], [1, 0], [0, 8]]
    );
}

#[test]
fn going_back_says_that_the_card_stays_and_unplugging_frees_the_ports() {
    let mut player = playing_with(&Arc::default(), "10 PRINT \"ready\": PAUSE 0\n");
    player.sees("ready");
    player.apply(Command::QuickSave(None));
    player.apply(Command::RewindSeconds(5));
    player.is_told("rewind cannot take the TS-Pico's card back");
    player.apply(Command::QuickLoad(None));
    player.is_told("a quick load cannot take the TS-Pico's card back");
    assert!(player.has_on(&Command::TsPico) && !player.is_offered(&Command::Kempston));
    player.apply(Command::TsPico);
    player.apply(Command::Kempston);
    let machine = player.session.operator().machine();
    assert!(machine.has(AddOn::Kempston) && !machine.has(AddOn::TsPico));
}

#[test]
fn a_rewind_takes_the_palette_back() {
    let mut player = Player::running(
        "10 OUT 48955,64: OUT 65339,1: OUT 48955,15: OUT 65339,28: PAUSE 0: OUT 65339,224: PAUSE 0\n",
    );
    let border = |player: &Player| player.session.image().pixels[0];
    player.wait(Duration::from_secs(6));
    player.types("a");
    player.until("a green border", |player| border(player) == [0, 0xFF, 0]);
    player.apply(Command::RewindSeconds(5));
    assert_eq!(border(&player), [0xFF, 0, 0]);
}

#[test]
fn in_stereo_channel_a_is_to_the_left() {
    let mut player = Player::running("10 SOUND 7,62;0,100;8,15: PRINT \"on\": PAUSE 0\n");
    player.sees("on");
    player.wait(Duration::from_secs(1));
    let loudness = |stereo: bool| {
        let (sound, settings) = (
            player.session.operator().machine().sound(),
            Settings {
                stereo,
                ..Settings::default()
            },
        );
        let samples: Vec<[i16; 2]> = Resampler::new(48_000.0)
            .samples(&sound, &settings, 0.0)
            .collect();
        [0, 1].map(|ear| {
            samples
                .iter()
                .map(|sample| i32::from(sample[ear]).abs())
                .sum::<i32>()
        })
    };
    let ([left, right], [one, other]) = (loudness(true), loudness(false));
    assert!(left > 4 * right && right > 0 && one == other);
}
