//! The real window, worked by real key presses and clicks.
//!
//! Only what needs a window is here. The other stories of play are in `src/session/tests`.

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
fn the_arrows_become_a_joystick_by_themselves_for_a_program_that_reads_one() {
    let desktop = open_listing("10 PRINT AT 5,0;\"[\";STICK (1,2);\"]\": GO TO 10\n", &[]);
    desktop.wait_for_text("[0]");
    desktop.xdotool(&["keydown", "Right"]);
    desktop.wait_for_text("[8]");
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
    20 PRINT AT 9,0;\"move \";k$: GO TO 10\n";

#[test]
fn rewind_lasts_while_f7_is_held() {
    let desktop = open_listing(MOVES, &[]);
    desktop.wait_for_text("Program: test");
    desktop.tap(&["F5"]);
    desktop.wait_for_text("TS 2068 BASIC");
    desktop.xdotool(&["keydown", "F7"]);
    desktop.wait_for_text("Program: test");
    desktop.xdotool(&["keyup", "F7"]);
    desktop.type_text("b");
    desktop.wait_for_text("move b");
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
fn the_next_start_offers_to_resume() {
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
fn a_first_start_covers_nothing_and_the_list_of_shortcuts_swallows_only_escape() {
    let desk = Desk::new();
    desk.write(SETTINGS, "");
    desk.write("test.bas", MOVES);
    let desktop = Desktop::open(desk, &["test.bas"]);
    let is_covered = || desktop.cells()[12][16] != [0; 8];
    let has_hint = || (8..60).any(|x| matches!(desktop.pixel(x, 516), [0xA0..=0xFF, _, 0..0x60]));
    desktop.wait_until("hint", || desktop.text().contains("Program") && has_hint());
    assert!(!is_covered());

    desktop.tap(&["F1"]);
    desktop.wait_until("list", is_covered);
    desktop.tap(&["Escape"]);
    desktop.wait_until("picture", || !is_covered() && !has_hint());
    desktop.tap(&["F1"]);
    desktop.wait_until("list", is_covered);
    desktop.type_text("q");
    desktop.wait_for_text("move q");
    assert!(!is_covered());
}

#[test]
fn a_menu_writes_a_snapshot_with_no_file_dialog_at_hand() {
    let desktop = open_listing("10 PRINT AT 20,0;\"kept\"\n", &[]);
    desktop.wait_for_text("kept");
    desktop.click(18, 12);
    desktop.wait_until("menu", || !desktop.text().contains("Program"));
    desktop.click(60, 242);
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

#[test]
fn page_up_saves_page_down_loads_and_the_arrows_take_the_programs_own_keys() {
    let desk = Desk::new();
    desk.write(
        SETTINGS,
        "[controls]\n'test.bas' = { arrows = 'qaop fire=M' }",
    );
    desk.write("test.bas", MOVES);
    let desktop = Desktop::open(desk, &["test.bas"]);
    desktop.wait_for_text("Program");
    desktop.tap(&["Left"]);
    desktop.wait_for_text("move o");
    desktop.tap(&["Prior"]);
    for (key, screen) in [
        ("Control_R", "move m"),
        ("Next", "move o"),
        ("ctrl+z", "move m"),
    ] {
        desktop.tap(&[key]);
        desktop.wait_for_text(screen);
    }
}
