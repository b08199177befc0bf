//! Building cartridges and tapes from listings, running bare machine code, and looping a tape.

use crate::support::{Desk, genuine_rom};

const GAME: &str = "10 FOR i=1 TO 2: READ w$: GO SUB 100: NEXT i\n20 STOP\n30 PRINT \"never\"\n40 DATA \"one\",\"two\"\n100 PRINT w$: RETURN\n";

fn a_cartridge_is_built_listed_debugged_and_covered(options: &[&str]) {
    let desk = Desk::new();
    // The remarks take the last lines into the cartridge's second chunk.
    let remarks: String = (50..90)
        .map(|line| format!("{line} REM {}\n", "x".repeat(220)))
        .collect();
    desk.write("game.bas", GAME.to_string() + &remarks);
    desk.ts2068(&["tokenize", "game.bas", "-o", "game.dck"])
        .succeeded();
    let script = "list 20 20\nuntil-line 100\nwhere\nvariable w$\nlist 100\nuntil \"9 STOP\"\nexpect \"two\"";
    let printed = desk
        .run(&[&["game.dck", "--coverage"], options].concat(), script)
        .succeeded();
    assert!(
        printed.starts_with(
            "  20 STOP\n100:1 from 10:3\n\"one\"\n 100 PRINT w$: RETURN\n\ngame.bas\n"
        ),
        "{printed}"
    );
    assert!(
        printed.ends_with("3 of 4 lines ran (75%)\nnever ran: 30\n"),
        "{printed}"
    );

    desk.write("code.bin", [0x01, 42, 0, 0xC9]);
    desk.write(
        "late.bas",
        "#! code code.bin 49152\n10 STOP\n20 PRINT USR 49152\n",
    );
    let made = desk.ts2068(&["tokenize", "late.bas", "-o", "late.dck", "--line", "20"]);
    assert!(
        made.status == 0 && made.messages.contains("`0 GO TO 20` is added"),
        "{made:?}"
    );
    desk.run(
        &[&["late.dck"], options].concat(),
        "until \"0 OK, 20:1\"\nexpect \"42\"",
    )
    .succeeded();
}

#[test]
fn a_listing_becomes_a_cartridge() {
    a_cartridge_is_built_listed_debugged_and_covered(&[]);
}

#[test]
#[ignore = "needs TS2068_GENUINE_ROM"]
fn a_listings_cartridge_runs_on_the_genuine_rom() {
    a_cartridge_is_built_listed_debugged_and_covered(&["--rom", &genuine_rom()]);
}

#[test]
fn a_tape_becomes_a_cartridge_and_a_snapshot_gives_that_back() {
    let desk = Desk::new();
    desk.make_tape("game", GAME);
    let cartridge = desk.convert("game.tap", "game.dck");
    desk.run(
        &["game.dck"],
        "until \"two\"\nsnapshot a.szx\nopen game.tap\nsnapshot b.szx",
    )
    .succeeded();
    assert!(desk.convert("a.szx", "back.dck") == cartridge);
    assert_eq!(
        desk.ts2068(&["list", "a.szx"]).succeeded(),
        desk.ts2068(&["list", "game.tap"]).succeeded()
    );
    desk.ts2068(&["convert", "b.szx", "b.dck"])
        .said_once(2, &["b.szx: it holds no cartridge"]);
}

#[test]
fn what_a_cartridge_cannot_hold_is_reported() {
    let desk = Desk::new();
    desk.write("code.bin", [0xC9]);
    for (listing, status, words) in [
        (
            format!("10 REM {}", "x".repeat(32_760)),
            2,
            "7 bytes too long",
        ),
        (
            "#! code code.bin 30000\n10 STOP".into(),
            2,
            "has room only from 32783",
        ),
        (
            "10 STOP\n#! zmakebas -n more\n10 STOP".into(),
            2,
            "no place for \"more\"",
        ),
        ("10 CLS: DEF FN a()=1".into(), 0, "line 10 has a DEF FN"),
    ] {
        desk.write("a.bas", listing);
        desk.ts2068(&["tokenize", "a.bas", "-o", "a.dck"])
            .said_once(status, &["a.bas", words]);
    }
}

#[test]
fn a_listing_takes_in_another_tape_and_an_assemblers_labels() {
    let desk = Desk::new();
    desk.write("code.bin", [0x01, 42, 0, 0xC9]);
    desk.write("code.sym", "answer EQU 60000\n");
    let other = desk.make_tape("second part", "#! zmakebas -a 10\n10 PRINT \"second\"\n");
    desk.write(
        "a.bas",
        "#! code code.bin answer\n#! tape second part.tap\n10 CLEAR @answer-1: LOAD \"\"CODE\n20 @last: PRINT USR @answer;\" \";@last: LOAD \"\"\n",
    );
    let script = "until \"42 20\"\nuntil \"second\"";
    desk.run(&["a.bas", "--symbols", "code.sym"], script)
        .succeeded();
    desk.run(
        &[],
        &format!("spectrum\nsymbols code.sym\nopen a.bas\n{script}"),
    )
    .succeeded();
    desk.ts2068(&["tokenize", "a.bas", "-o", "a.tap", "--symbols", "code.sym"])
        .succeeded();
    assert!(desk.read("a.tap").ends_with(&other));
    assert!(
        desk.ts2068(&["list", "a.tap"])
            .output
            .contains("CLEAR 60000-1")
    );

    let without_symbols = desk.run(&["a.bas"], "text");
    assert!(
        without_symbols.status == 2
            && without_symbols
                .messages
                .contains("a.bas:3:10: no line has the label @answer"),
        "{without_symbols:?}"
    );
    desk.write("cut.tap", &other[..other.len() - 3]);
    for (file, cause) in [
        ("code.bin", "takes a TAP"),
        ("cut.tap", "cut short"),
        ("b.tap", "overwrite"),
    ] {
        desk.write("b.tap", &other);
        desk.write("b.bas", format!("10 STOP\n#! tape {file}\n"));
        desk.ts2068(&["tokenize", "b.bas", "-o", "b.tap"])
            .said_once(2, &[file, cause]);
    }
}

#[test]
fn a_binary_with_an_address_and_intel_hex_are_run() {
    let desk = Desk::new();
    // RET, and then LD A,'!': RST 16: RET.
    desk.write("code.bin", [0xC9, 0x3E, b'!', 0xD7, 0xC9]);
    desk.run(&["code.bin@0xFF00,0xFF01"], "until \"0 OK\"\nexpect \"!\"")
        .succeeded();
    desk.run(
        &["code.bin@32768"],
        "until-address 32768\nuntil \"0 OK\"\nexpect-absent \"!\"",
    )
    .succeeded();
    desk.write(
        "code.hex",
        ":01400000556A\r\n:01900000214E\r\n:058000003A0090D7C911\r\n:00000001FF\r\n",
    );
    desk.convert("code.hex", "code.tap");
    for file in ["code.hex", "code.tap"] {
        desk.run(&[file], "until \"!\"\nexpect-memory 0x9000 0x21")
            .succeeded();
    }
    for (file, cause) in [
        ("code.bin", "as in code.bin@32768"),
        ("code.bin@65533", "5 bytes do not fit"),
        ("code.bin@0", "in the ROM"),
        ("code.bin@start", "`start` is not an address"),
    ] {
        desk.run(&[file], "text").said_once(2, &["code.bin", cause]);
    }
    desk.run(&["code.bin@32768"], "save-memory code.bin 32768 5")
        .said_once(2, &["overwrite"]);
}

#[test]
fn a_tape_that_loops_starts_again_at_its_end() {
    let desk = Desk::new();
    desk.write("byte.bin", [7]);
    desk.write(
        "a.bas",
        "#! code byte.bin 40000\n10 FOR i=1 TO 3: LOAD \"\"CODE: NEXT i: PRINT \"thrice\"\n",
    );
    desk.run(&["a.bas", "--loop-tape"], "until \"thrice\"")
        .succeeded();
    desk.run(
        &[],
        "loop-tape\nreal-tape\nopen a.bas\nuntil \"thrice\" 6000",
    )
    .succeeded();
    assert_eq!(
        desk.run(
            &["a.bas", "--loop-tape"],
            "loop-tape off\nuntil \"thrice\" 200"
        )
        .status,
        1
    );
}
