//! The real window with real files and threads.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::desktop::{self, Desktop, Server, WINDOW};
use crate::making::long_recording;
use crate::support::{Desk, in_project, outside};

#[test]
fn a_watched_listing_runs_again_when_an_editor_replaces_it() {
    let desk = Desk::new();
    desk.write("test.bas", "10 PRINT AT 9,0;\"first\"\n");
    let desktop = Desktop::open(desk, &["test.bas", "--watch"]);
    desktop.wait_for_text("first");
    desktop.desk.write("new", "10 PRINT AT 9,0;\"second\"\n");
    fs::rename(desktop.desk.path("new"), desktop.desk.path("test.bas")).unwrap();
    desktop.wait_for_text("second");
}

#[test]
fn my_files_asks_where_to_write_a_backup() {
    let desk = Desk::new();
    desk.write("a.bas", "10 PRINT AT 12,12;\"kept\"\n");
    let desktop = Desktop::open(desk, &["a.bas"]);
    desktop.wait_for_text("kept");
    desktop.tap(&["Prior"]);
    desktop.wait_for_message("saved in slot 1");
    desktop.tap(&["ctrl+f"]);
    desktop.wait_until("dialog", || !desktop.text().contains("kept"));
    desktop.click(100, 189);
    desktop.wait_until("chooser", || desktop.pixel(320, 96)[1] < 0x30);
    desktop.type_text("all");
    desktop.tap(&["Return"]);
    desktop.wait_for_message("all.zip");
    let info = desktop.desk.ts2068(&["info", "all.zip"]);
    assert!(info.output.contains("SZX snapshot"), "{info:?}");
}

#[test]
fn a_save_that_the_data_folder_cannot_take_is_reported_and_kept_for_f2() {
    let desk = Desk::new();
    desk.write(
        "data",
        "A file, so that not even root can make a folder here.",
    );
    desk.write("a.bas", "10 SAVE \"mine\"\n");
    let desktop = Desktop::open(desk, &["a.bas"]);
    desktop.wait_for_text("Start tape");
    desktop.tap(&["Return"]);
    desktop.wait_for_message("It is kept. To put it on another tape, press F2");
    desktop.tap(&["F2"]);
    desktop.wait_until("prompt", || desktop.cells()[12][16] != [0; 8]);
    desktop.type_text("rescued");
    desktop.tap(&["Return"]);
    desktop.wait_for_message("saved \"mine\" to rescued.tap");
}

#[test]
fn with_no_file_dialog_the_window_browses_folders_and_suggests_a_free_name() {
    let desk = Desk::new();
    desk.write("a-folder/game.bas", "10 PRINT AT 9,0;\"found\"\n");
    desk.write("a-folder/game.szx", "An earlier snapshot.");
    let desktop = Desktop::open(desk, &["--basic"]);
    let choose = |shortcut| {
        desktop.tap(&[shortcut]);
        desktop.wait_until("chooser", || desktop.cells()[12][16] != [0; 8]);
    };
    desktop.wait_for_text("TS 2068 BASIC");
    choose("F3");
    desktop.tap(&["Down", "Return", "Down", "Return"]);
    desktop.wait_for_text("found");
    choose("ctrl+shift+s");
    desktop.tap(&["Return"]);
    desktop.wait_for_message("wrote a-folder/game-2.szx");
}

#[test]
fn the_windows_own_file_chooser_completes_a_path_and_opens_the_best_match() {
    let desk = Desk::new();
    for name in ["alpha", "beta-one", "beta-two"] {
        desk.write(
            &format!("some games/{name}.bas"),
            format!("10 PRINT AT 9,0;\"[{name}]\"\n"),
        );
    }
    let desktop = Desktop::open(desk, &["--basic"]);
    desktop.wait_for_text("TS 2068 BASIC");
    for (typed, name) in [("so\tB\tt\t", "[beta-two]"), ("lph", "[alpha]")] {
        desktop.tap(&["F3"]);
        desktop.wait_until("chooser", || desktop.cells()[12][16] != [0; 8]);
        desktop.type_text(typed);
        desktop.tap(&["Return"]);
        desktop.wait_for_text(name);
    }
}

#[test]
fn the_machine_waits_while_a_file_is_chosen() {
    let desk = Desk::new();
    desk.write(
        "a.bas",
        "10 FOR i=1 TO 1e6: PRINT AT 9,0;\"count \";i;\".\": PAUSE 9: NEXT i\n",
    );
    // This stands in for zenity. It answers once the test has made the file `answer`.
    desk.write(
        "zenity",
        "#!/bin/sh\n: >opened\nuntil [ -e answer ]; do /bin/sleep 0.1; done\necho now.szx\n",
    );
    fs::set_permissions(desk.path("zenity"), fs::Permissions::from_mode(0o755)).unwrap();
    let mut emulator = desktop::emulator(&desk, &["a.bas"]);
    emulator.env("PATH", desk.path(""));
    let desktop = Desktop::open_on(Server::start(&desk, WINDOW), desk, emulator);
    desktop.wait_for_text("count");
    desktop.tap(&["ctrl+shift+s"]);
    desktop.wait_until("dialog", || desktop.desk.path("opened").exists());
    desktop.wait_until("standstill", || {
        let before = desktop.text();
        desktop.xdotool(&["sleep", "1"]);
        desktop.text() == before
    });
    let asked_at = desktop.text();
    desktop.desk.write("answer", "");
    desktop.wait_for_message("wrote now.szx");
    desktop.wait_until("counting", || desktop.text() != asked_at);
}

#[test]
fn the_machine_runs_while_a_long_recording_is_read_and_escape_cancels_that() {
    let desk = Desk::new();
    long_recording(&desk.path("long.wav"));
    let desktop = Desktop::open(desk, &["long.wav"]);
    desktop.type_text("print 6*7\n");
    desktop.wait_for_text("42");
    desktop.tap(&["Escape"]);
    desktop.wait_for_message("stopped reading long.wav");
}

#[test]
fn a_recording_is_read_in_the_background_and_then_runs_and_is_recorded() {
    let desk = Desk::new();
    desk.make_tape("hello", "10 PRINT AT 9,0;\"hello there\"\n");
    desk.convert("hello.tap", "hello.wav");
    let desktop = Desktop::open(desk, &["hello.wav", "--record", "a.script"]);
    desktop.wait_for_text("hello there");
    desktop.tap(&["F12", "ctrl+q"]);
    desktop.closed().ts2068(&["test", "a.script"]).succeeded();
}

#[test]
fn a_recording_has_no_path_through_the_home_folder_and_names_its_rom() {
    let desk = Desk::new();
    desk.write("private/ram.dck", [0, 0, 0, 0, 0, 0, 0, 0, 1]);
    desk.write("private/a.bas", "10 PRINT AT 9,0;\"hello\"\n");
    let mut rom = fs::read(in_project("assets/firmware/firmware.rom")).unwrap();
    rom[0x3FFF] ^= 1;
    desk.write("private/mine.rom", rom);
    fs::create_dir(desk.path("project")).unwrap();
    let mut emulator = desktop::emulator(&desk, &["private/a.bas", "--rom", "private/mine.rom"]);
    emulator.args([
        "--cartridge",
        "private/ram.dck",
        "--record",
        "project/a.script",
    ]);
    emulator.env("HOME", desk.path(""));
    let desktop = Desktop::open_on(Server::start(&desk, WINDOW), desk, emulator);
    desktop.wait_for_text("hello");
    desktop.tap(&["F12", "ctrl+q"]);
    let desk = desktop.closed();
    let script = String::from_utf8(desk.read("project/a.script")).unwrap();
    assert!(
        script.contains("mine.rom") && !script.contains("private"),
        "{script}"
    );
    fs::rename(desk.path("private/mine.rom"), desk.path("given.rom")).unwrap();
    fs::remove_dir_all(desk.path("private")).unwrap();
    desk.ts2068(&["test", "project", "--rom", "given.rom"])
        .succeeded();
}

#[test]
#[ignore = "needs TS2068_ABASHI_1988"]
fn the_listing_of_1988_is_in_the_menu_and_starts_with_no_file_once_it_has_been_opened() {
    let desk = Desk::new();
    fs::copy(
        outside("TS2068_ABASHI_1988") + "/published.txt",
        desk.path("page.txt"),
    )
    .unwrap();
    let desktop = Desktop::open(desk, &["page.txt"]);
    desktop.wait_for_text("By Herb Bowers, Sr.");
    desktop.tap(&["ctrl+q"]);
    let desk = desktop.closed();
    fs::remove_file(desk.path("page.txt")).unwrap();

    let desktop = Desktop::open(desk, &[]);
    desktop.wait_for_text("By Herb Bowers, Sr.");
    desktop.tap(&["ctrl+q"]);
    let desk = desktop.closed();

    let desktop = Desktop::open(desk, &["--basic"]);
    desktop.wait_for_text("TS 2068 BASIC");
    desktop.click(18, 12);
    desktop.wait_until("menu", || desktop.cells()[8][2] != [0; 8]);
    desktop.xdotool(&["mousemove", "60", "99"]);
    desktop.wait_until("submenu", || desktop.cells()[4][14] != [0; 8]);
    desktop.click(290, 141);
    desktop.wait_for_text("By Herb Bowers, Sr.");
}
