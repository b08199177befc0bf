//! The library in the real window.

use crate::desktop::{self, Desktop, Server, WINDOW};
use crate::stand_in::{INDEX, Reply, StandIn};
use crate::support::Desk;

/// ABASHI's border, which is in the picture on the first card.
fn is_yellow(desktop: &Desktop, x: usize) -> bool {
    let [red, _, blue] = desktop.pixel(x, 160);
    red > 0xA0 && blue < 0x20
}

fn open_library(desktop: &Desktop, once_shown: &str) {
    desktop.wait_for_text(once_shown);
    desktop.tap(&["ctrl+shift+l"]);
    desktop.wait_until("library", || {
        is_yellow(desktop, 29) && !is_yellow(desktop, 2)
    });
}

#[test]
fn the_keyboard_finds_a_tape_in_the_archive_and_a_stall_does_not_freeze_the_window() {
    let desk = Desk::new();
    let archive = StandIn::start(&desk);
    archive.set(INDEX, Reply::Stall);
    let tape = desk.make_tape("frog", "10 PRINT AT 9,9;\"hop\"\n");
    archive.set("TAP/ARCADE/frog.tap", Reply::File(tape));
    let mut emulator = desktop::emulator(&desk, &[]);
    archive.serve(&desk, &mut emulator);
    let desktop = Desktop::open_on(Server::start(&desk, WINDOW), desk, emulator);

    open_library(&desktop, "ABASHI");
    assert!(archive.take_requests().is_empty());
    desktop.tap(&["Tab", "Tab", "Return"]);
    desktop.wait_until("request", || archive.take_requests() == [INDEX]);
    desktop.tap(&["shift+Tab", "Return"]);
    desktop.tap(&["Right", "Return"]);

    archive.set_rows("TAP/MISC/a.tap\tL\tA\t\t\t9\t\nTAP/ARCADE/frog.tap\tR\tFrog\t\t\t9\t\n");
    open_library(&desktop, "Roll 1");
    desktop.tap(&["Tab", "Tab", "Return"]);
    desktop.type_text("fro");
    // Until the index has come, Enter has nothing to start.
    desktop.wait_until("frog", || {
        desktop.tap(&["Return"]);
        desktop.text().contains("hop")
    });
}

#[test]
fn a_folder_is_added_and_the_second_program_of_its_tape_is_found_at_the_next_start() {
    let desk = Desk::new();
    let [first, second] = ["apple", "pear"]
        .map(|name| desk.make_tape(name, &format!("10 PRINT AT 9,9;\"a {name}\"\n")));
    desk.write("games/fruit.tap", [first, second].concat());
    desk.write("games/notes.txt", "These are my games.");
    let desktop = Desktop::open(desk, &[]);
    open_library(&desktop, "ABASHI");
    desktop.tap(&["Tab", "Tab", "Tab", "Return"]);
    desktop.wait_until("chooser", || desktop.pixel(320, 300)[1] < 0x10);
    desktop.type_text("games/");
    desktop.tap(&["Return"]);
    desktop.wait_until("setting", || desktop.settings().contains("games"));
    desktop.tap(&["ctrl+q"]);

    let desktop = Desktop::open(desktop.closed(), &[]);
    open_library(&desktop, "ABASHI");
    desktop.type_text("pear");
    desktop.wait_until("pear", || {
        desktop.tap(&["Return"]);
        desktop.text().contains("a pear")
    });
}
