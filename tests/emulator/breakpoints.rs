//! Breakpoints, stepping, and looking at memory and ports, from a script.

use crate::support::Desk;

const MARKS: &str = "10 DIM m(2): LET n$=\"Bob\"\n20 FOR i=1 TO 3: GO SUB 100: NEXT i\n30 PRINT m(i)\n100 LET m(2)=i*i\n110 RETURN\n";

/// A desk with `code.bin` and its symbols, and the commands that stop at its first instruction.
fn at_machine_code() -> (Desk, &'static str) {
    let desk = Desk::new();
    let source = "org 40000 | di | call fill | ld a,7 | out (0xF5),a | ld a,0x3E | out (0xF6),a | ld hl,(50003) | ei | ret \
                  | fill: ld hl,50000 | ld b,5 | next: ld (hl),b | inc hl | djnz next | ret";
    desk.write("code.bin", desk.assemble(source));
    desk.write(
        "code.sym",
        "start EQU 40000\nfill EQU 40017\nnext EQU 40022\ntable EQU 50000\n",
    );
    (
        desk,
        "symbols code.sym\nopen code.bin@40000\nuntil-address start\n",
    )
}

#[track_caller]
fn assert_fails(desk: &Desk, script: &str, status: i32, cause: &str) {
    let outcome = desk.run(&[], script);
    assert!(
        outcome.status == status && outcome.messages.contains(cause),
        "{cause}: {outcome:?}"
    );
}

#[test]
fn basic_is_stopped_stepped_and_followed_back_from_an_error() {
    let desk = Desk::new();
    desk.write("marks.bas", MARKS);
    let script = "open marks.bas\nbreak line 100 if i=2 and n$=\"Bob\"\nbreak variable m(2) if i=3\nbreak error\n\
                  wait 600\nuntil-break\nvariables\nstep-out\nwhere\nstep\nstep-over\nbreakpoints\ndisable 2\n\
                  continue\nstep-back\nwhere\nlist 30 30\nstep-back 2\nwhere";
    let expected = "Stopped at line 100 if i=2 and n$=\"Bob\"\n\
                    m(2) = 0 1\nn$ = \"Bob\"\ni = 2 (TO 3 STEP 1, in line 20)\n20:3\n\
                    Stopped at a change of m(2) if i=3, made by 100:1\n\
                    1: line 100 if i=2 and n$=\"Bob\" (hits: 1)\n2: a change of m(2) if i=3 (hits: 1)\nerror: any BASIC error\n\
                    Stopped on 3 Subscript wrong, 30:1\n30:1\n  30 PRINT m(i)\n110:1 from 20:2\n";
    assert_eq!(desk.run(&[], script).succeeded(), expected);
    desk.ts2068(&["test", "test.script"]).succeeded();

    for (commands, status, cause) in [
        (
            "break line 100\nuntil \"Subscript\"",
            1,
            "stopped at line 100, before the command was done",
        ),
        (
            "break line 100\nunbreak 1\ncontinue 50",
            1,
            "no breakpoint was reached within 50 frames",
        ),
        ("step\nstep-out", 1, "no GO SUB is under way"),
        ("step\nstep-back 99", 1, "no earlier step"),
        ("enable 1", 2, "there is no breakpoint 1"),
        ("break line 10 if", 2, "a condition is missing"),
        ("break write 9 8", 2, "ends before it starts"),
    ] {
        assert_fails(&desk, &format!("open marks.bas\n{commands}"), status, cause);
    }
}

#[test]
fn a_long_step_back_undoes_as_long_a_step_over_many_frames() {
    let desk = Desk::new();
    desk.write("busy.bas", "10 LET a=0\n20 LET a=a+SIN 1: GO TO 20");
    for (forward, back, count) in [
        ("step-instruction", "step-instruction-back", 200_000),
        ("step", "step-back", 100),
    ] {
        let commands =
            format!("wait 20\n{forward}\nregisters\n{forward} {count}\n{back} {count}\nregisters");
        let printed = desk.run(&["busy.bas"], &commands).succeeded();
        let (before, after) = printed.split_at(printed.len() / 2);
        assert_eq!(before, after);
    }
}

#[test]
fn machine_code_is_listed_and_stepped_both_ways() {
    let (desk, start) = at_machine_code();
    let commands = "step-instruction\ndisassemble pc 2\nstep-instruction 4\ncalls\nstep-instruction-back 4\n\
                    expect-register pc start+1\nexpect-memory table 0\nstep-instruction-over\n\
                    expect-register pc start+4\ndump table 5\ndisassemble next 3";
    let printed = desk.run(&[], &format!("{start}{commands}")).succeeded();
    assert!(
        printed.starts_with("9C41  CD519C    CALL fill\n9C44  3E07      LD A, 0x07\n9C57  next+1 is next\n9C41  start+1 calls fill\n"),
        "{printed}"
    );
    assert!(printed.contains("\nC350  05 04 03 02 01 "), "{printed}");
    assert!(
        printed.ends_with(
            "9C56  70        next: LD (HL), B\n9C57  23        INC HL\n9C58  10FC      DJNZ next\n"
        ),
        "{printed}"
    );
}

#[test]
fn ranges_of_memory_and_ports_are_watched() {
    let (desk, start) = at_machine_code();
    let commands = "until-write table+1 table+9\nexpect-register b 4\nuntil-write table+1 table+9\nexpect-register b 3\n\
                    break write table table+9 if b=1\ncontinue\nuntil-port 0xF6\nexpect-ay 7 0x3E\nay\n\
                    until-read table+4 table+4\nexpect-register hl 0x0102\ncpu";
    let printed = desk.run(&[], &format!("{start}{commands}")).succeeded();
    assert!(
        printed.starts_with("Stopped at a write to table to table+9 if b=1, with next+1 next\n"),
        "{printed}"
    );
    assert!(
        printed.contains(" r7=0x3E ") && printed.contains(" iff1=0 im=1 "),
        "{printed}"
    );
    assert_fails(
        &desk,
        &format!("{start}until-write 60000 60100 5"),
        1,
        "no instruction wrote to the addresses 60000 to 60100 within 5 frames",
    );
}

#[test]
fn a_bank_is_read_whether_or_not_it_is_switched_in() {
    let desk = Desk::new();
    desk.write(
        "a.dck",
        [&[0, 0, 0, 0, 0, 0, 0, 0, 2][..], &[0xC9; 8192]].concat(),
    );
    let script = "cartridge a.dck\nwait 60\npoke 0xE000 0\npeek dock:0xE000\npeek 0xE000\ndisassemble DOCK:0xE000 1\n\
                  out 0xF4 0x80\npeek 0xE000\nexpect-memory home:0xE000 0\nports";
    assert_eq!(
        desk.run(&[], script).succeeded(),
        "c9\n00\nE000  C9        RET\nc9\nfe=0x07 f4=0x80 ff=0x00 chunks=HOME,HOME,HOME,HOME,HOME,HOME,HOME,DOCK\n"
    );
}

#[test]
fn memory_is_copied_to_and_from_files_and_compared_with_them() {
    let desk = Desk::new();
    desk.write("my data.bin", [1, 2, 3]);
    desk.write("game.bas", "10 STOP\n");
    desk.write("game.asm", "ret\n");
    let load = "wait 60\nload-memory my data.bin 65533\n";
    desk.run(
        &[],
        &format!("{load}expect-memory-file \"my data.bin\" 65533\nsave-memory out/a.bin 65534 2"),
    )
    .succeeded();
    assert_eq!(desk.read("out/a.bin"), [2, 3]);
    for (commands, status, cause) in [
        (
            "poke 65534 9\nexpect-memory-file my data.bin 65533",
            1,
            "in 1 of 3 bytes; address 65534 (0xFFFE) holds 0x09, not 0x02",
        ),
        ("load-memory my data.bin 65534", 2, "do not fit in memory"),
        ("load-memory my data.bin 0", 2, "is in ROM"),
        ("save-memory a.bin 65534 3", 2, "from 1 to 2"),
        ("save-memory a.bin 0", 2, "an address and a count"),
        (
            "save-memory my data.bin 0 3",
            2,
            "would overwrite what it is made from",
        ),
        ("save-memory game.asm 0 8", 2, "would overwrite a program"),
        ("save-memory game.bas 0 8", 2, "would overwrite a program"),
    ] {
        assert_fails(&desk, &format!("{load}{commands}"), status, cause);
    }
}

#[test]
fn absent_text_sound_and_an_scr_are_expected() {
    let desk = Desk::new();
    desk.write("a.bas", "10 PRINT \"ready\": PAUSE 100: BEEP 1,0\n");
    let start = "open a.bas\nuntil \"ready\"\n";
    desk.write(
        "a.script",
        format!("{start}expect-screenshot a.scr\nexpect-absent \"OK\"\nexpect-sound 120"),
    );
    desk.ts2068(&["test", "a.script", "--update"]).succeeded();
    desk.run(
        &[],
        &format!("{start}poke 18465 1\npoke 22817 1\nmask-cells 9 1 1 1\nexpect-screenshot a.scr"),
    )
    .succeeded();
    for (commands, cause) in [
        ("expect-absent \"ready\"", "\"ready\" is on the screen"),
        ("expect-sound", "there was no sound within 60 frames"),
        (
            "poke 22817 1\nexpect-screenshot a.scr",
            "differs from a.scr in 1 byte, at row 9, column 1",
        ),
        (
            "out 255 2\nexpect-screenshot a.scr",
            "takes 12288 bytes, not 6912",
        ),
    ] {
        assert_fails(&desk, &format!("{start}{commands}"), 1, cause);
    }
}

#[test]
fn text_has_block_graphics_and_the_letters_of_user_graphics() {
    let desk = Desk::new();
    let listing = "10 CLS: FOR c=129 TO 143: PRINT CHR$ c;: NEXT c\n20 POKE USR \"c\",85: PRINT '\"\\c\"; INVERSE 1;\"\\c\"\n\
                   30 PRINT INVERSE 1;\" two  words \"\n";
    let text = desk.run_listing(
        listing,
        &[],
        "until \"0 OK\"\nexpect \"▙█\"\nexpect-absent \"two█\"\ntext",
    );
    assert!(
        text.starts_with("▝▘▀▗▐▚▜▖▞▌▛▄▟▙█\nCC\n two  words\n"),
        "{text}"
    );
    desk.write("a.txt", &text);
    desk.write(
        "b.txt",
        text.replace(
            "▝▘▀▗▐▚▜▖▞▌▛▄▟▙█\nCC",
            &format!("{}\n\u{FFFD}\u{FFFD}", "\u{FFFD}".repeat(14)),
        ),
    );
    desk.write("c.txt", text.replace('▚', "▞"));
    let script =
        "open test.bas\nuntil \"0 OK\"\nexpect-text a.txt\nexpect-text b.txt\nexpect-text c.txt";
    assert_fails(&desk, script, 1, "differs from c.txt:1");
}
