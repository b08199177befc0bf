//! The real window, worked by real key presses and clicks.

use std::fs;

use crate::desktop::{Desktop, SETTINGS};
use crate::support::Desk;

fn open_listing(listing: &str, options: &[&str]) -> Desktop {
    let desk = Desk::new();
    desk.write("test.bas", listing);
    Desktop::open(desk, &[&["test.bas"], options].concat())
}

#[test]
fn abashi_starts_by_itself_and_rolls_the_dice() {
    let desktop = Desktop::open(Desk::new(), &[]);
    for page in ["1/3", "2/3", "3/3"] {
        desktop.wait_for_text(page);
        desktop.wait_for_text("to Continue");
        desktop.tap(&["Return"]);
    }
    desktop.wait_for_text("R=Roll");
    assert_eq!(desktop.dice(), [0; 5]);

    desktop.tap(&["r"]);
    desktop.wait_for_text("Roll 2");
    assert!(desktop.dice().iter().all(|pips| (1..=6).contains(pips)));
    assert_eq!(desktop.messages().matches("silently").count(), 1);
}

#[test]
fn a_burst_of_quick_taps_is_typed_whole_on_the_authentic_keyboard() {
    let desktop = Desktop::open(Desk::new(), &["--basic"]);
    desktop.wait_for_text("BASIC");
    desktop.tap(&[
        "F9",
        "p",
        "1",
        "1",
        "KP_Add",
        "KP_Begin",
        "9",
        "BackSpace",
        "KP_Enter",
    ]);
    desktop.wait_for_text("0 OK");
    assert!(desktop.text().starts_with("16 "), "{}", desktop.text());
}

#[test]
fn a_key_does_not_stick_when_the_focus_goes() {
    let desktop = open_listing("10 PRINT AT 5,0;\"[\";INKEY$;\"] \": GO TO 10\n", &[]);
    desktop.wait_for_text("[]");
    desktop.xdotool(&["keydown", "a"]);
    desktop.wait_for_text("[a]");
    let root_window = ["search", "--maxdepth", "0", "--name", ""];
    desktop.xdotool(&[&root_window[..], &["windowfocus"]].concat());
    desktop.wait_for_text("[]");
}

#[test]
fn a_save_goes_to_the_data_folder_at_once() {
    let desktop = open_listing("10 SAVE \"mine\" LINE 20\n20 PRINT \"again\"\n", &[]);
    desktop.wait_for_text("Start tape");
    desktop.tap(&["Return"]);
    desktop.wait_for_message("data/ts2068/saves.tap");
    let desk = &desktop.desk;
    desk.run(&["data/ts2068/saves.tap"], "until \"again\"")
        .succeeded();
}

#[test]
fn a_failed_save_is_kept_and_written_with_the_next() {
    let listing = "10 SAVE \"one\": PRINT \"alive\": SAVE \"two\"\n";
    let desktop = open_listing(listing, &["--save-to", "later/out.tap"]);
    desktop.wait_for_text("Start tape");
    desktop.tap(&["Return"]);
    desktop.wait_for_message("SAVE failed");
    desktop.wait_for_text("alive");

    fs::create_dir(desktop.desk.path("later")).unwrap();
    desktop.tap(&["Return"]);
    desktop.wait_for_message("saved \"two\"");
    let tape = String::from_utf8_lossy(&desktop.desk.read("later/out.tap")).into_owned();
    assert!(tape.contains("one       ") && tape.contains("two       "));
}

#[test]
fn the_window_stays_up_when_its_tape_is_missing() {
    let desktop = Desktop::open(Desk::new(), &["gone.tap"]);
    desktop.wait_for_message("gone.tap");
    desktop.wait_for_text("BASIC");
    desktop.type_text("print 6*7\n");
    desktop.wait_for_text("42");
}

#[test]
fn f4_makes_the_arrows_a_joystick() {
    let desktop = open_listing(
        "10 PRINT AT 5,0;\"[\";STICK (1,1);STICK (2,1);\"]\": GO TO 10\n",
        &[],
    );
    desktop.wait_for_text("[00]");
    desktop.tap(&["F4"]);
    desktop.xdotool(&["keydown", "Up", "keydown", "Right", "keydown", "Control_R"]);
    desktop.wait_for_text("[91]");
}

#[test]
fn a_program_is_typed_run_saved_and_loaded_again_after_a_reset() {
    let desktop = Desktop::open(Desk::new(), &["--basic"]);
    desktop.type_text("10 for i=1 to 3\n20 print \"[\";i*i;\"]\";\n30 next i\nrun\n");
    desktop.wait_for_text("[1][4][9]");
    desktop.type_text("save \"squares\"\n\n");
    desktop.wait_for_message("saved \"squares\"");
    desktop.tap(&["F5"]);
    desktop.wait_for_text("TS 2068 BASIC");
    desktop.type_text("load \"\"\nlist\n");
    desktop.wait_for_text("20 PRINT \"[\";i*i;\"]\";");
}

const MOVES: &str = "10 LET k$=INKEY$: IF k$=\"\" THEN GO TO 10\n\
    20 PRINT AT 9,0;\"move \";k$: IF k$=\"s\" THEN SAVE \"game\"\n30 GO TO 10\n";

#[test]
fn rewind_takes_back_a_move_and_a_reset_but_not_a_save() {
    let desktop = open_listing(MOVES, &["--save-to", "out.tap"]);
    desktop.type_text("a");
    desktop.wait_for_text("move a");
    desktop.type_text("s\n");
    desktop.wait_for_message("saved");
    desktop.wait_for_text("move s");
    desktop.tap(&["F5"]);
    desktop.wait_for_text("TS 2068 BASIC");

    desktop.xdotool(&["keydown", "F7"]);
    desktop.wait_until("start", || {
        let text = desktop.text();
        text.contains("Program: test") && !text.contains("move")
    });
    desktop.xdotool(&["keyup", "F7"]);
    desktop.type_text("b");
    desktop.wait_for_text("move b");
    assert!(
        desktop
            .desk
            .ts2068(&["info", "out.tap"])
            .succeeded()
            .contains("game")
    );
}

#[test]
fn the_waiting_is_skipped_and_that_is_remembered() {
    // At true speed this takes 200 seconds, which is beyond the test's patience.
    let desktop = open_listing("10 FOR i=1 TO 20: BEEP 10,0: NEXT i: PRINT \"done\"\n", &[]);
    desktop.tap(&["F6"]);
    desktop.wait_for_text("done");
    assert!(desktop.settings().contains("skip-waiting = true"));
}

#[test]
fn the_screen_is_copied_and_pasted_through_the_clipboard() {
    let listing = "10 CLS: PRINT \"10 print 6*7\"'\"run\": PAUSE 0: NEW\n";
    let desktop = open_listing(listing, &[]);
    desktop.wait_for_text("run");
    desktop.tap(&["ctrl+c", "space"]);
    desktop.wait_for_text("TS 2068 BASIC");
    desktop.tap(&["ctrl+v"]);
    desktop.wait_for_text("42");
}

#[test]
fn the_next_start_offers_to_go_on() {
    let desktop = open_listing(MOVES, &[]);
    desktop.type_text("x");
    desktop.wait_for_text("move x");
    desktop.tap(&["ctrl+q"]);

    let desktop = Desktop::open(desktop.closed(), &["--basic"]);
    desktop.wait_for_text("TS 2068 BASIC");
    desktop.tap(&["ctrl+g"]);
    desktop.wait_for_text("move x");
    desktop.type_text("y");
    desktop.wait_for_text("move y");
}

#[test]
fn a_run_is_kept_as_it_goes_on_in_one_file() {
    let desk = Desk::new();
    desk.write(SETTINGS, "has-seen-help = true\nspeed = 400");
    desk.write("test.bas", MOVES);
    let desktop = Desktop::open(desk, &["test.bas"]);
    let kept = |desk: &Desk| -> Vec<String> {
        let files = fs::read_dir(desk.path("data/ts2068/resume"))
            .into_iter()
            .flatten();
        let paths = files.map(|file| file.unwrap().path().display().to_string());
        paths.filter(|path| path.ends_with(".szx")).collect()
    };
    desktop.wait_until("snapshot", || !kept(&desktop.desk).is_empty());
    desktop.type_text("x");
    desktop.wait_for_text("move x");
    desktop.tap(&["ctrl+q"]);

    let desk = desktop.closed();
    let [last] = &kept(&desk)[..] else {
        panic!("{:?}", kept(&desk));
    };
    desk.run(&[last], "expect \"move x\"").succeeded();
}

#[test]
fn the_help_card_swallows_no_key_and_comes_back_with_f1() {
    let desk = Desk::new();
    desk.write(SETTINGS, "");
    desk.write("test.bas", MOVES);
    let desktop = Desktop::open(desk, &["test.bas"]);
    let is_covered = || desktop.cells()[12][16] != [0; 8];
    desktop.wait_until("card", || {
        desktop.text().contains("Program") && is_covered()
    });
    desktop.type_text("q");
    desktop.wait_for_text("move q");
    desktop.wait_until("setting", || {
        desktop.settings().contains("has-seen-help = true")
    });
    assert!(!is_covered());
    desktop.tap(&["F1"]);
    desktop.wait_until("card", is_covered);
}

#[test]
fn damaged_settings_are_reported_and_kept() {
    let (desk, damaged) = (Desk::new(), "volume = 40\nspeed = fast\n");
    desk.write(SETTINGS, damaged);
    let desktop = Desktop::open(desk, &["--basic"]);
    desktop.wait_for_message("settings.toml: row 2");
    desktop.tap(&["F6", "ctrl+q"]);
    assert_eq!(desktop.closed().read(SETTINGS), damaged.as_bytes());
}

#[test]
fn a_menu_writes_a_snapshot_with_no_file_dialog_at_hand() {
    let desktop = open_listing("10 PRINT AT 20,0;\"kept\"\n", &[]);
    desktop.wait_for_text("kept");
    desktop.click(18, 12);
    desktop.wait_until("menu", || !desktop.text().starts_with("Program"));
    desktop.click(60, 200);
    desktop.wait_until("prompt", || desktop.cells()[12][16] != [0; 8]);
    desktop.type_text("now");
    desktop.tap(&["Return"]);
    desktop.wait_for_message("wrote now.szx");
    desktop
        .desk
        .run(&["now.szx"], "expect \"kept\"")
        .succeeded();
}

#[test]
fn a_printout_goes_to_the_data_folder() {
    let desktop = open_listing("10 LPRINT \"on paper\"\n", &[]);
    desktop.wait_for_message("data/ts2068/printout-1.png");
    assert_eq!(
        desktop.desk.read("data/ts2068/printout-1.txt"),
        b"on paper\n"
    );
}

#[test]
fn what_is_played_is_recorded_and_replays_to_the_same_frames() {
    // It shows when each key came and how often it had looked, so one frame's error would tell.
    let listing = "10 LET n=0\n20 LET n=n+1: LET k$=INKEY$: IF k$=\"\" THEN GO TO 20\n\
                   30 PRINT k$;\"@\";PEEK 23672;\"/\";n;\" \";: BEEP .3,0: IF k$<>\"e\" THEN GO TO 20\n\
                   40 PRINT x\n";
    let desktop = open_listing(listing, &["--record", "play.script"]);
    desktop.type_text("aB\"");
    desktop.wait_for_text("\"@");
    desktop.tap(&["F12", "F6"]);
    desktop.wait_for_message("added a check of play-1.png");
    desktop.type_text("z");
    desktop.wait_for_text("z@");
    desktop.xdotool(&["keydown", "F7"]);
    desktop.wait_until("rewinding", || !desktop.text().contains("z@"));
    desktop.xdotool(&["keyup", "F7", "keydown", "h"]);
    desktop.wait_until("held key", || desktop.text().matches("h@").count() >= 2);
    desktop.xdotool(&["keyup", "h"]);
    desktop.type_text("eprint 6*7\n");
    desktop.wait_for_text("0 OK");
    desktop.tap(&["F12", "ctrl+q"]);

    let desk = desktop.closed();
    let script = String::from_utf8(desk.read("play.script")).unwrap();
    let lines = [
        "open test.bas",
        "\"h\"",
        "allow-error \"2 Variable",
        "expect-screenshot play-",
    ];
    assert!(lines.iter().all(|line| script.contains(line)), "{script}");
    desk.ts2068(&["test", "play.script"]).succeeded();
}

#[test]
fn a_watched_listing_runs_again_when_saved_unless_it_has_a_mistake() {
    let program = |word: &str| format!("10 PRINT AT 9,0;\"{word} \";INKEY$\n\n20 GO TO 10\n");
    let desktop = open_listing(&program("first"), &["--watch"]);
    desktop.wait_for_text("first");
    desktop.desk.write("new", program("second"));
    fs::rename(desktop.desk.path("new"), desktop.desk.path("test.bas")).unwrap();
    desktop.wait_for_text("second");

    for (mistake, message) in [
        ("GO TO \"10", "test.bas:3:10"),
        ("GO TO 10+", "test.bas:3: line 20"),
    ] {
        desktop
            .desk
            .write("test.bas", program("third").replace("GO TO 10", mistake));
        desktop.wait_for_message(message);
    }
    desktop.type_text("k");
    desktop.wait_for_text("second k");
    desktop.desk.write("test.bas", program("fourth"));
    desktop.wait_for_text("fourth");
}

#[test]
fn the_window_comes_back_from_having_no_room_for_anything() {
    let desktop = open_listing(MOVES, &[]);
    let resize = |width, height| {
        desktop.xdotool(&["getwindowfocus", "windowsize", "--sync", width, height]);
    };
    resize("1", "1");
    desktop.type_text("a");
    resize("640", "528");
    desktop.wait_for_text("move a");
}
