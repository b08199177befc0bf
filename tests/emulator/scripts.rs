//! The script commands and the other subcommands, as the manual gives them.

use crate::support::Desk;

const HELLO: &str = "10 PRINT AT 2,3;\"hello £\"; INVERSE 1;\"!\"\n";
const ENDED: &str = "until \"0 OK\"\n";

#[test]
fn text_prints_24_rows_and_reads_inverse_cells() {
    let screen = Desk::new().run_listing(HELLO, &[], &format!("{ENDED}text"));
    let rows: Vec<&str> = screen.lines().collect();
    assert_eq!(
        (rows.len(), rows[2], rows[23]),
        (24, "   hello £!", "0 OK, 10:1")
    );
}

#[test]
fn time_starts_at_power_on_and_a_key_takes_twelve_frames() {
    let script = "frames\nwait 5\nframes\nkey A\nframes\nkey CAPS+A 20\nframes";
    assert_eq!(Desk::new().run(&[], script).succeeded(), "0\n5\n17\n45\n");
}

#[test]
fn poke_changes_ram_but_not_rom() {
    let script = "poke 0x8000 1 0xAB\npeek 32768 3\npoke 0x13 0\npeek 0x13";
    assert_eq!(Desk::new().run(&[], script).succeeded(), "01ab00\nff\n");
}

#[test]
fn a_command_typed_at_the_prompt_runs() {
    let script = "until \"BASIC\"\nkey P\nkey 6\nkey SYMBOL+B\nkey 7\nkey ENTER\nuntil \"42\"";
    Desk::new().run(&[], script).succeeded();
}

#[test]
fn text_that_never_comes_fails_and_shows_the_screen() {
    let desk = Desk::new();
    desk.write("hello.bas", HELLO);
    let outcome = desk.run(&["hello.bas"], "until \"goodbye\" 50");
    assert_eq!((outcome.status, &outcome.output[..]), (1, ""));
    assert!(outcome.messages.contains("test.script:1") && outcome.messages.contains("hello"));
}

#[test]
fn one_wrong_pixel_fails_a_picture_but_the_phase_of_flash_does_not() {
    let desk = Desk::new();
    let record = format!("{ENDED}screenshot a.png\nwait 16\nexpect-screenshot a.png\n");
    desk.run_listing("10 PRINT FLASH 1;\"on\"\n", &[], &record);
    let spoil = format!("{ENDED}poke 0x4810 1\nexpect-screenshot a.png");
    let outcome = desk.run(&["test.bas"], &spoil);
    assert_eq!(outcome.status, 1);
    assert!(outcome.messages.contains("4 pixels"), "{outcome:?}");
}

#[test]
fn paths_in_a_script_are_relative_to_it() {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("sub")).unwrap();
    desk.write("sub/hello.bas", HELLO);
    desk.write(
        "sub/a.script",
        "\u{FEFF}open hello.bas\r\nuntil \"hello\"\r\nscreenshot a.scr\r\n",
    );
    desk.ts2068(&["run", "--script", "sub/a.script"])
        .succeeded();
    assert_eq!(desk.read("sub/a.scr").len(), 6912);
}

#[test]
fn tokenize_sets_the_name_and_the_start_line() {
    let desk = Desk::new();
    desk.write("a.bas", "10 STOP\n20 PRINT \"second\"\n");
    desk.ts2068(&[
        "tokenize", "a.bas", "-o", "a.tap", "--name", "mine", "--line", "20",
    ])
    .succeeded();
    desk.run(&["a.tap"], "until \"second\"\nexpect \"Program: mine\"")
        .succeeded();
}

#[test]
fn the_firmware_written_out_works_whole_or_in_halves() {
    let desk = Desk::new();
    desk.ts2068(&["firmware", "-o", "all.rom"]).succeeded();
    let image = desk.read("all.rom");
    desk.write("home.rom", &image[..16_384]);
    desk.write("ex.rom", &image[16_384..]);
    desk.run_listing(HELLO, &["--rom", "all.rom"], ENDED);
    desk.run_listing(HELLO, &["--rom", "home.rom", "--rom", "ex.rom"], ENDED);
}

#[test]
fn a_tzx_with_standard_blocks_opens() {
    let desk = Desk::new();
    let tap = desk.make_tape("plain", "10 PRINT \"from a TZX\"\n");
    // A standard block is an id, a pause, and then a block as a TAP has it.
    let (header, data) = tap.split_at(21);
    let start = b"\x10\xE8\x03";
    desk.write(
        "game.tzx",
        [
            b"ZXTape!\x1A\x01\x14\x30\x02hi",
            &start[..],
            header,
            start,
            data,
        ]
        .concat(),
    );
    desk.run(&["game.tzx"], "until \"from a TZX\"").succeeded();
}

#[test]
fn a_trapped_error_takes_a_frame_as_on_the_genuine_rom() {
    let listing = "10 LET n=0: ON ERR GO TO 20: POKE 23672,0\n20 LET n=n+1: IF n<50 THEN NEXT a\n30 PRINT \"took \";PEEK 23672: IF 0 THEN FOR a=1 TO 1\n";
    let screen = Desk::new().run_listing(listing, &[], "until \"0 OK\"\ntext");
    let frames: u32 = screen.split("took ").nth(1).unwrap().trim_start()[..2]
        .parse()
        .unwrap();
    assert!(frames.abs_diff(50) <= 1, "{frames} frames");
}

#[test]
fn type_enters_a_program_and_answers_it() {
    let script = r#"
        type "10 input \"Tag? \";n$: for i=1 to 2: print n$;i: next i\n"
        type "RUN\nBox [\\]\n"
        expect "Box [\\]2"
        type "list\n"
        expect "INPUT \"Tag? \";n$: FOR i=1"
    "#;
    Desk::new().run(&[], script).succeeded();
}

#[test]
fn type_fails_if_the_machine_lacks_a_character_or_never_takes_a_key() {
    let desk = Desk::new();
    desk.run(&[], "type \"5 €\"")
        .said_once(2, &["test.script:1", "no character '€'"]);
    desk.write("busy.bas", "10 GO TO 10\n");
    let outcome = desk.run(&["busy.bas"], "type \"ab\"");
    assert!(
        outcome.status == 1 && outcome.messages.contains("2 still to type"),
        "{outcome:?}"
    );
}

#[test]
fn a_script_starts_in_the_bold_font_and_may_choose_the_light_one() {
    let desk = Desk::new();
    // The letter A in the ROM, and the user-defined graphic that starts as its copy.
    let letters = "peek 0x3E08 8\npeek 0xFF58 8\n";
    let script = format!(
        "{ENDED}{letters}font light\n{letters}expect \"hello\"\n\
         open test.bas\nuntil \"hello\"\n{letters}FONT Bold\nexpect \"hello\"\n{letters}"
    );
    let [bold, light] = ["003c62627e626200\n", "003844447c444400\n"].map(|a| a.repeat(2));
    assert_eq!(
        desk.run_listing(HELLO, &[], &script),
        format!("{bold}{light}{light}{bold}")
    );
    desk.run(&[], "font italic")
        .said_once(2, &["test.script:1", "`italic`", "light, bold"]);
}

#[test]
fn a_script_starts_at_the_same_frame_in_either_font() {
    let start = |font| Desk::new().run(&[], &format!("{font}\nopen yatz\nframes"));
    assert_eq!(start("font light").succeeded(), start("").succeeded());
}
