//! Joysticks, the printer, reset, and ports with nothing on them.

use crate::support::{Desk, genuine_rom};

fn sticks_reach_basic(options: &[&str]) {
    let listing = "10 IF NOT STICK (2,1)+STICK (2,2) THEN GO TO 10\n\
                   20 PRINT STICK (1,1);\" \";STICK (2,1);\" \";STICK (1,2);\" \";STICK (2,2): GO TO 10\n";
    let script = "joystick 1 up+right+fire 12\nexpect \"9 1 0 0\"\njoystick 2 DOWN+left+fire 12\nexpect \"0 0 6 1\"";
    Desk::new().run_listing(listing, options, script);
}

#[test]
fn each_joystick_reaches_stick() {
    sticks_reach_basic(&[]);
}

#[test]
fn a_joystick_has_only_five_switches() {
    let desk = Desk::new();
    desk.run(&[], "joystick 3 up")
        .said_once(2, &["test.script:1", "from 1 to 2"]);
    desk.run(&[], "joystick 1 up+jump")
        .said_once(2, &["`jump`", "fire"]);
}

fn paper_comes_out(options: &[&str]) {
    let desk = Desk::new();
    let listing = "10 CLS: PRINT AT 21,0;\"last\": PLOT 255,175: LPRINT \"a\",1: LLIST 20: COPY\n20 REM end\n";
    desk.run_listing(
        listing,
        &[&["--printer", "paper.png"], options].concat(),
        "until \"0 OK\"",
    );

    let text = String::from_utf8(desk.read("paper.txt")).unwrap();
    let rows: Vec<&str> = text.lines().collect();
    assert_eq!(rows[..2], ["a               1", "  20>REM end"]);
    assert_eq!((rows.len(), rows[23]), (24, "last"));

    let picture = png::Decoder::new(std::io::Cursor::new(desk.read("paper.png")));
    let mut reader = picture.read_info().unwrap();
    assert_eq!(reader.info().size(), (256, 24 * 8));
    let mut whites = vec![0; 32 * 24 * 8];
    reader.next_frame(&mut whites).unwrap();
    assert_eq!(
        whites[16 * 32..][..32],
        [[0xFF; 31].as_slice(), &[0xFE]].concat(),
        "the dot plotted"
    );
}

#[test]
fn lprint_llist_and_copy_come_out_as_a_picture_and_as_text() {
    paper_comes_out(&[]);
}

#[test]
#[ignore = "needs TS2068_GENUINE_ROM"]
fn sticks_and_printer_work_on_the_genuine_rom() {
    sticks_reach_basic(&["--rom", &genuine_rom()]);
    paper_comes_out(&["--rom", &genuine_rom()]);
}

#[test]
fn paper_that_cannot_be_written_is_an_error() {
    let desk = Desk::new();
    desk.write("print.bas", "10 LPRINT 1\n");
    let outcome = desk.run(
        &["print.bas", "--printer", "print.bas/paper.png"],
        "wait 200",
    );
    outcome.said_once(2, &["print.bas/paper.png", "cannot write"]);
}

#[test]
fn ports_with_nothing_on_them_read_255() {
    let listing =
        "10 PRINT \"<\";IN 251;\" \";IN 31;\" \";IN 252;\" \";IN 245;\" \";IN 65278;\">\"\n";
    Desk::new().run_listing(listing, &[], "until \"<255 255 255 255 31>\"");
    Desk::new().run_listing(
        listing,
        &["--printer", "p.png"],
        "until \"<62 255 255 255 31>\"",
    );
}

#[test]
fn reset_clears_the_ports_and_the_ay_but_not_the_memory() {
    // Notes the ports, counts the starts, and then sets the ports.
    let rom = "ld hl,$8000 | in a,($F4) | ld (hl),a | inc hl | in a,($FF) | ld (hl),a | inc hl
               xor a | out ($F5),a | in a,($F6) | ld (hl),a | inc hl | inc (hl)
               ld a,$46 | out ($F4),a | out ($FF),a | out ($F6),a | jr $";
    let notes = Desk::new().run_as_rom(rom, "wait 2\nreset\nwait 2\npeek 0x8000 4");
    assert_eq!(notes, "00000002\n");
}

#[test]
fn a_script_is_warned_of_a_wait_for_an_absent_device() {
    let desk = Desk::new();
    desk.write("wait.bas", "10 IF IN 191>127 THEN GO TO 10\n");
    desk.run(&["wait.bas"], "wait 600")
        .said_once(0, &["warning", "port 0xBF (191)", "not attached"]);
}

#[test]
fn both_parallel_interfaces_print_whole_lines_without_the_printers_codes() {
    let aerco = "IF IN 127=237 THEN OUT 127,c";
    let tasman = "IF IN 191=254 THEN OUT 251,0: OUT 123,c: OUT 251,247: OUT 251,255";
    let long = "A line that is much longer than the 32 columns of the paper";
    // Emphasised, double width with a digit for its number, and two columns of graphics.
    let codes = "CHR$ 27+\"E\"+CHR$ 27+\"W1\"+CHR$ 27+\"K\"+CHR$ 2+CHR$ 0+\"xy\"+CHR$ 15";
    for send in [aerco, tasman] {
        let desk = Desk::new();
        let listing = format!(
            "10 LET a$={codes}+\"{long}  \"+CHR$ 13+CHR$ 10+CHR$ 13+\"a\"+CHR$ 9+\"b\"\n\
             20 FOR i=1 TO LEN a$: LET c=CODE a$(i): {send}\n30 NEXT i: LPRINT \"thermal\"\n"
        );
        // The second run replaces the first one's files.
        for _ in 0..2 {
            desk.run_listing(
                &listing,
                &["--printer", "paper.png"],
                "until \"0 OK\"\nexpect-printed \"32 columns of the\"",
            );
        }
        assert_eq!(
            desk.read("paper.txt"),
            format!("{long}\n\na       b\nthermal\n").as_bytes()
        );
    }
}
