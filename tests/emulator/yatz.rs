//! YATZ: its scores against a model, whole games, and its pace.

use std::fs;

use crate::support::{Desk, genuine_rom, in_project};

const SLOTS: usize = 13;
const SCORES_AT: usize = 50_000;

fn model(slot: usize, dice: [u8; 5]) -> u8 {
    let counts = [1, 2, 3, 4, 5, 6].map(|face| dice.iter().filter(|&&die| die == face).count());
    let has_alike = |so_many| counts.iter().any(|&count| count >= so_many);
    let has_run = |length| counts.windows(length).any(|run| !run.contains(&0));
    let sum = dice.iter().sum();
    match slot {
        1..=6 => (slot * counts[slot - 1]) as u8,
        7 if has_alike(3) => sum,
        8 if has_alike(4) => sum,
        9 if counts.contains(&3) && counts.contains(&2) => 25,
        10 if has_run(4) => 30,
        11 if has_run(5) => 40,
        12 if has_alike(5) => 50,
        13 => sum,
        _ => 0,
    }
}

/// Each hand once, and in no particular order within itself.
fn hands() -> Vec<[u8; 5]> {
    let mut random = fastrand::Rng::with_seed(9816);
    let throws =
        (0..6_u32.pow(5)).map(|n| [0, 1, 2, 3, 4].map(|die| 1 + (n / 6_u32.pow(die) % 6) as u8));
    let mut hands: Vec<[u8; 5]> = throws.filter(|dice| dice.is_sorted()).collect();
    hands.iter_mut().for_each(|dice| random.shuffle(dice));
    hands
}

#[test]
fn all_252_hands_score_as_the_model_says_in_all_13_slots() {
    let hands = hands();
    assert_eq!(hands.len(), 252);
    // The game's own routines, under a driver in place of its start.
    let game = fs::read_to_string(in_project("tapes/yatz.bas")).unwrap();
    let all_dice: String = hands.as_flattened().iter().map(u8::to_string).collect();
    let driver = format!(
        "3 DIM d(5): LET a$=\"{all_dice}\": LET place={SCORES_AT}\n\
         4 FOR h=0 TO LEN a$-5 STEP 5: FOR i=1 TO 5: LET d(i)=CODE a$(h+i)-48: NEXT i: GO SUB 2000\n\
         5 FOR s=1 TO {SLOTS}: LET slot=s: GO SUB 2100: POKE place,points: LET place=place+1: NEXT s\n\
         6 NEXT h: STOP\n"
    );
    let script = format!(
        "until \"9 STOP\" 60000\npeek {SCORES_AT} {}",
        hands.len() * SLOTS
    );
    let scores = Desk::new().run_listing(&game.replace("2 GO TO 5000\n", &driver), &[], &script);
    let mut scores = scores.trim().as_bytes().chunks(2);
    for dice in hands {
        for slot in 1..=SLOTS {
            let score = u8::from_str_radix(str::from_utf8(scores.next().unwrap()).unwrap(), 16);
            assert_eq!(score, Ok(model(slot, dice)), "{dice:?} in slot {slot}");
        }
    }
}

#[test]
fn whole_games_score_and_look_as_they_should() {
    let games = Desk::new().ts2068(&["test", &in_project("tests/yatz")]);
    assert!(games.succeeded().ends_with("3 passed, 0 failed\n"));
}

/// Each `until` is given only the frames that the game may take: 90 for 1.5 s, less a key's 9.
fn keeps_its_pace(options: &[&str]) {
    let hide_all = "type \" 8 8 8 8 \"\n";
    let turn = format!(
        "{hide_all}key R 1\nuntil \"Roll 2\" 81\n{hide_all}key R 1\nuntil \"Score\" 81\n\
         wait 5\nkey ENTER 1\nuntil \"Roll 1\" 81\n"
    );
    let script = format!("until \"Roll 1\"\n{}", turn.repeat(3));
    Desk::new()
        .run(&[&["yatz"], options].concat(), &script)
        .succeeded();

    // Within 20 frames the underline has gone from the first die, and is beneath the second.
    let (first, second) = (0x40A1, 0x40A6);
    let underline =
        format!("key 8 1\nwait 11\nexpect-memory {first} 0\nexpect-memory {second} 255\n");
    // The same on the card, where only YATZ and Chance are left.
    let last_slot = "type \"s\\n\"\n".repeat(11) + "type \"s\"\nkey 8 1\nwait 11\n";
    let chance_in_inverse = format!("expect-memory {} 255\n", 0x48AD);
    let script = format!("until \"Roll 1\"\nwait 5\n{underline}{last_slot}{chance_in_inverse}");
    Desk::new()
        .run(&[&["yatz"], options].concat(), &script)
        .succeeded();
}

#[test]
fn a_roll_or_a_score_takes_under_a_second_and_a_half_and_a_move_a_third_of_one() {
    keeps_its_pace(&[]);
}

#[test]
#[ignore = "needs TS2068_GENUINE_ROM"]
fn it_plays_alike_on_the_genuine_rom() {
    let options = ["--rom", &genuine_rom()];
    keeps_its_pace(&options);
    for game in ["lucky", "unlucky", "rolling"] {
        let script = fs::read_to_string(in_project(&format!("tests/yatz/{game}.script"))).unwrap();
        // That ROM's font is not the one in the pictures.
        let steps = script
            .lines()
            .filter(|line| !line.contains("open ") && !line.contains(".png"));
        let steps: String = steps.flat_map(|line| [line, "\n"]).collect();
        Desk::new()
            .run(&[&["yatz"], &options[..]].concat(), &steps)
            .succeeded();
    }
}
