//! Nothing that a command reads is replaced, and no program; an earlier output is.

use std::fs;

use crate::support::Desk;

/// The command is refused for the sake of the file `name`, and changes nothing in the folder.
#[track_caller]
fn assert_refused(desk: &Desk, arguments: &[&str], name: &str) {
    let (names, before) = (desk.names(), desk.read(name));
    desk.ts2068(arguments)
        .said_once(2, &[name, "would overwrite"]);
    assert!(
        (desk.names(), desk.read(name)) == (names, before),
        "{arguments:?}"
    );
}

#[test]
fn no_output_of_a_run_takes_the_place_of_its_input() {
    let desk = Desk::new();
    let listing = "10 LPRINT 1\n";
    desk.write("game.txt", listing);
    for [option, output] in [
        ["--wav", "game.txt"],
        ["--printer", "game.png"],
        ["--lcov", "./game.txt"],
    ] {
        let outcome = desk.run(&["game.txt", option, output], "wait 200");
        assert!(
            outcome.status == 2 && outcome.messages.contains("would overwrite"),
            "{outcome:?}"
        );
        assert_eq!(desk.read("game.txt"), listing.as_bytes());
    }
}

#[test]
fn an_option_whose_value_is_forgotten_overwrites_no_program_or_script() {
    let desk = Desk::new();
    desk.make_tape("game", "10 CLS\n");
    desk.convert("game.tap", "cassette.wav");
    desk.write("a.script", "wait 1\n");
    for arguments in [
        &["--record", "game.tap"][..],
        &["--record", "game.bas"],
        &["--wav", "cassette.wav"],
        &["run", "-e", "text", "--wav", "game.tap"],
        &["run", "-e", "text", "--lcov", "game.bas"],
        &["test", ".", "--html", "game.bas"],
        &["test", ".", "--junit", "a.script"],
    ] {
        let name = arguments[arguments.len() - 1];
        let before = desk.read(name);
        desk.ts2068(arguments)
            .said_once(2, &[name, "would overwrite"]);
        assert!(desk.read(name) == before, "{arguments:?}");
    }
}

#[test]
fn the_outputs_of_an_earlier_run_are_overwritten() {
    let desk = Desk::new();
    desk.write("a.bas", "10 BEEP .5,20\n20 BEEP .5,32\n");
    desk.write("a.script", "open a.bas\nwait 99\nlist\n");
    for _ in 0..2 {
        desk.ts2068(&["run", "--script", "a.script", "--wav", "a.wav"])
            .succeeded();
        desk.ts2068(&["test", ".", "--junit", "j", "--html", "h", "--lcov", "l"])
            .succeeded();
    }
}

#[test]
fn a_printout_replaces_an_earlier_one_of_a_listing_but_no_listing() {
    let desk = Desk::new();
    desk.write("a.bas", "10 LLIST\n20 REM \\a 1\n");
    let printing = ["run", "a.bas", "--printer", "p.png", "-e", "wait 200"];
    desk.write("p.txt", "10 PRINT 1\n");
    assert_refused(&desk, &printing, "p.txt");

    fs::remove_file(desk.path("p.txt")).unwrap();
    desk.ts2068(&printing).succeeded();
    desk.ts2068(&printing).succeeded();
    let printed = String::from_utf8(desk.read("p.txt")).unwrap();
    desk.write("p.txt", printed.replace("20", "30"));
    assert_refused(&desk, &printing, "p.txt");
}

#[test]
fn a_printout_in_the_light_font_is_replaced_but_no_listing_beside_an_unreadable_one() {
    let desk = Desk::new();
    desk.write("a.bas", "10 LLIST\n");
    desk.write("b.bas", "10 CLS: PLOT 2,2: DRAW 90,90: COPY\n");
    let printing = |commands| ["run", "--printer", "p.png", "-e", commands];
    for _ in 0..2 {
        desk.ts2068(&printing("font light\nopen a.bas\nwait 200"))
            .succeeded();
        assert!(desk.read("p.txt").ends_with(b"LLIST\n"));
    }
    let unreadable = printing("open b.bas\nuntil \"0 OK\"");
    desk.ts2068(&unreadable).succeeded();
    assert_eq!(desk.names(), ["a.bas", "b.bas", "p.png"]);
    desk.write("p.txt", "10 PRINT 1\n");
    assert_refused(&desk, &unreadable, "p.txt");
}

#[test]
fn an_update_replaces_no_listing_and_nothing_that_any_script_reads() {
    let desk = Desk::new();
    desk.make_tape("game", "10 SAVE \"other\" CODE 0,1\n");
    desk.write("source.txt", "10 LPRINT 1\n");
    desk.write("steps.txt", "wait 1\n");
    desk.write("z.script", "include steps.txt\nopen game.tap\n");
    for (script, name) in [
        (
            "open source.txt\nwait 60\nexpect-text source.txt",
            "source.txt",
        ),
        ("wait 60\nexpect-text source.txt", "source.txt"),
        (
            "wait 60\ntype \"lprint 1\\n\"\nexpect-printout source.txt",
            "source.txt",
        ),
        ("wait 60\nexpect-text steps.txt", "steps.txt"),
        (
            "open game.bas\nwait 60\nkey ENTER\nwait 200\nexpect-tape game.tap",
            "game.tap",
        ),
    ] {
        desk.write("a.script", script);
        let before = desk.read(name);
        desk.ts2068(&["test", ".", "--update"])
            .said_once(2, &[name, "would overwrite"]);
        assert_eq!(desk.read(name), before);
    }
}

#[test]
fn an_update_replaces_an_expected_text_that_shows_a_listing() {
    let desk = Desk::new();
    desk.write(
        "a.script",
        "open a.bas\nwait 200\nexpect-text s.txt\nexpect-printout p.txt",
    );
    for remark in ["one", "two"] {
        desk.write("a.bas", format!("10 CLS: LIST: LLIST: REM {remark}\n"));
        desk.ts2068(&["test", ".", "--update"]).succeeded();
    }
    desk.ts2068(&["test", "."]).succeeded();
}

#[test]
fn no_output_replaces_what_a_script_reads_or_another_output() {
    let desk = Desk::new();
    desk.run(&[], "wait 60\nsnapshot s.szx\nscreenshot s.png")
        .succeeded();
    desk.write("steps", "wait 1\n");
    desk.write("a.bas", "10 CLS\n");
    desk.write("a.script", "include steps\n");
    for (arguments, name) in [
        (&["run", "s.szx", "-e", "snapshot s.szx"][..], "s.szx"),
        (
            &["run", "-e", "open s.szx", "-e", "snapshot s.szx"],
            "s.szx",
        ),
        (
            &["run", "-e", "expect-screenshot s.png", "--printer", "s.png"],
            "s.png",
        ),
        (
            &["run", "-e", "screenshot s.png", "--printer", "s.png"],
            "s.png",
        ),
        (&["run", "-e", "include steps", "--wav", "steps"], "steps"),
        (&["test", ".", "--junit", "steps"], "steps"),
        (&["tokenize", "steps", "-o", "a.bas"], "a.bas"),
        (&["firmware", "-o", "a.bas"], "a.bas"),
    ] {
        assert_refused(&desk, arguments, name);
    }
    let snapshot = desk.read("s.szx");
    desk.ts2068(&["tokenize", "a.bas", "-o", "s.szx"])
        .said_once(2, &["s.szx", "must end in .tap"]);
    assert_eq!(desk.read("s.szx"), snapshot);
    desk.ts2068(&["run", "-e", "text", "--wav", "new", "--save-to", "./new"])
        .said_once(2, &["one output would overwrite another"]);
}

#[test]
fn a_script_may_open_and_write_again_what_it_has_written() {
    let desk = Desk::new();
    for _ in 0..2 {
        desk.run(&[], "snapshot s.szx\nopen s.szx\nwait 1\nsnapshot s.szx")
            .succeeded();
        desk.ts2068(&["firmware", "-o", "our.rom"]).succeeded();
        desk.ts2068(&[
            "tokenize",
            &crate::support::in_project("tapes/yatz.bas"),
            "-o",
            "yatz",
        ])
        .succeeded();
    }
}

#[test]
fn a_hard_link_to_an_input_is_that_input() {
    let desk = Desk::new();
    desk.write("steps", "wait 1\n");
    desk.make_tape("game", "10 CLS\n");
    fs::hard_link(desk.path("steps"), desk.path("a.gif")).unwrap();
    fs::hard_link(desk.path("game.tap"), desk.path("a.tzx")).unwrap();
    assert_refused(
        &desk,
        &["run", "--script", "steps", "--gif", "a.gif"],
        "a.gif",
    );
    assert_refused(&desk, &["convert", "game.tap", "a.tzx"], "a.tzx");
}

#[test]
fn a_run_whose_program_does_not_open_leaves_old_recordings_untouched() {
    let desk = Desk::new();
    let recording = ["run", "--wav", "a.wav", "--gif", "a.gif", "-e", "wait 30"];
    desk.ts2068(&recording).succeeded();
    desk.write("damaged.tap", b"\x03\0\xFF\x07\x00");
    let state = || (desk.names(), desk.read("a.wav"), desk.read("a.gif"));
    let before = state();
    for more in [
        &["missing.bas"][..],
        &["damaged.tap"],
        &["-e", "open missing.bas"],
    ] {
        desk.ts2068(&[&recording, more].concat()).said_once(2, &[]);
        assert!(state() == before, "{more:?}");
    }
    desk.ts2068(&[
        "run",
        "-e",
        "text",
        "--wav",
        "a.wav",
        "--gif",
        "damaged.tap/a.gif",
    ])
    .said_once(2, &["damaged.tap/a.gif"]);
    assert!(state() == before);
}
