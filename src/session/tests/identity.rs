//! A program is known by its content, and never taken for another.

use std::time::Duration;

use super::player::{Player, opening};
use super::shelf::{COUNTER, game_cartridge, program, storage_of};
use crate::formats::disk::builder;
use crate::machine::disk::Dos;
use crate::media::catalogue::Choice;
use crate::session::settings::controls::{Controls, Scheme};
use crate::session::{Command, LaunchOptions};

fn counter(remark: &str) -> String {
    format!("5 REM {remark}\n{COUNTER}")
}

#[test]
fn programs_of_one_name_have_their_own_quick_saves_runs_and_controls() {
    let disk = |owner: &str| builder::image(Dos::Oliger, &[program("menu", &counter(owner))]);
    let sides =
        ["A", "B"].map(|side| format!("A very long name for such a small game (Side {side}).bas"));
    let storage = storage_of([
        ("a/game.bas", counter("a").into()),
        ("b/game.bas", counter("b").into()),
        (&sides[0], counter("side A").into()),
        (&sides[1], counter("side B").into()),
        ("alice.img", disk("alice")),
        ("bob.img", disk("bob")),
    ]);
    let start = |file: &str| {
        let choice = file.ends_with(".img").then(|| Choice::Text("menu".into()));
        let mut player = Player::start(
            &storage,
            LaunchOptions {
                choice,
                ..opening(file)
            },
        );
        player.sees("SCORE 0.");
        player
    };
    let files = [
        "a/game.bas",
        "b/game.bas",
        &sides[0],
        &sides[1],
        "alice.img",
        "bob.img",
    ];
    for (score, file) in (1..).zip(files) {
        let mut player = start(file);
        assert_eq!(
            (player.session.offer(), player.session.controls()),
            (None, Controls::default())
        );
        player.scores(score);
        player.apply(Command::SetControls(Controls::of(Scheme::Qaop)));
        player.apply(Command::QuickSave(None));
        player.quits();
    }
    for (score, file) in (1..).zip(files) {
        for command in [Command::QuickLoad(None), Command::AcceptOffer] {
            let mut player = start(file);
            player.apply(command);
            player.sees(&format!("SCORE {score}."));
        }
    }
}

#[test]
fn a_file_that_is_moved_and_renamed_is_the_same_program() {
    let storage = storage_of([
        ("old.bas", COUNTER.into()),
        ("games/new.bas", COUNTER.into()),
    ]);
    let mut player = Player::scoring(&storage, "old.bas", 7);
    player.apply(Command::SetControls(Controls::of(Scheme::Qaop)));
    let mut player = Player::start(&player.quits(), opening("games/new.bas"));
    player.apply(Command::AcceptOffer);
    player.sees("SCORE 7.");
    assert_eq!(player.session.controls(), Controls::of(Scheme::Qaop));
}

#[test]
fn a_program_is_the_same_from_the_catalogue_as_from_the_command_line() {
    let tape = format!("#! zmakebas -n first\n10 PAUSE 0\n#! zmakebas -n second\n{COUNTER}");
    let storage = storage_of([("club.bas", tape.into())]);
    let mut player = Player::start(&storage, opening("club.bas"));
    player.apply(Command::RunFile(1));
    player.scores(5);
    player.quits();
    let choice = Some(Choice::Text("second".into()));
    let mut player = Player::start(
        &storage,
        LaunchOptions {
            choice,
            ..opening("club.bas")
        },
    );
    player.apply(Command::AcceptOffer);
    player.sees("SCORE 5.");
}

#[test]
fn a_reset_leaves_a_cartridge_the_same_program() {
    let storage = storage_of([("game.dck", game_cartridge(COUNTER))]);
    let mut player = Player::scoring(&storage, "game.dck", 7);
    player.apply(Command::SetControls(Controls::of(Scheme::Qaop)));
    player.apply(Command::QuickSave(None));
    player.apply(Command::Reset);
    player.wait(Duration::from_secs(2));
    player.sees("SCORE 0.");
    assert_eq!(
        (player.session.title(), player.session.controls()),
        ("game.dck", Controls::of(Scheme::Qaop))
    );
    player.apply(Command::QuickLoad(None));
    player.sees("SCORE 7.");
}

#[test]
fn a_watched_listing_that_is_edited_keeps_its_controls_and_has_its_saves_at_the_next_start() {
    let storage = storage_of([("w.bas", "10 PRINT \"first\"".into())]);
    let watching = LaunchOptions {
        watches: true,
        ..opening("w.bas")
    };
    let mut player = Player::start(&storage, watching);
    player.sees("first");
    player.apply(Command::NextArrows);
    let controls = player.session.controls();
    storage.put("w.bas", COUNTER);
    player.scores(5);
    player.apply(Command::QuickSave(None));
    let mut player = Player::start(&player.quits(), opening("w.bas"));
    player.sees("SCORE 0.");
    assert_eq!(player.session.controls(), controls);
    player.apply(Command::QuickLoad(None));
    player.sees("SCORE 5.");
}
