//! The TC 2068 and the TC 2048, the Kempston joystick, and the NMI button.

use crate::support::{Desk, Outcome, peeked_word};

/// Leaves what the ports and the banks read as at 8000, and then keeps reading the Kempston.
const PROBE: &str = "org 0 | di | jp start
    org $66 | ld hl,$8010 | inc (hl) | retn
    start: ld sp,0 | ld hl,probe | ld de,$9000 | ld bc,100 | ldir | jp $9000
    probe: ld a,7 | out ($F5),a | ld a,$3F | out ($F6),a | in a,($F6) | ld ($8000),a
    ld a,$80 | out ($FF),a | ld a,1 | out ($F4),a | ld a,(0) | ld ($8001),a
    xor a | out ($F4),a
    again: in a,($1F) | ld ($8002),a | in a,($DF) | ld ($8003),a
    ld hl,$8004 | in a,($1F) | or (hl) | ld (hl),a | jr again";

fn probe(options: &[&str], script: &str) -> String {
    let desk = Desk::new();
    let options = [&["--rom", desk.make_rom(PROBE)], options].concat();
    let outcome = desk.run(&options, script);
    assert_eq!(outcome.status, 0, "{outcome:?}");
    outcome.output
}

#[test]
fn the_tc_2048_has_a_kempston_port_but_no_ay_and_no_exrom() {
    let read = |options: &[&str]| probe(options, "wait 2\npeek 0x8000 4");
    assert_eq!(read(&["--machine", "tc2048"]), "ffff0000\n");
    assert_eq!(read(&["--machine", "tc2068"]), "3ff3ffff\n");
    // The add-on decodes more of the address than the TC 2048 does.
    assert_eq!(read(&["--kempston"]), "3ff300ff\n");
    assert_eq!(read(&["--spectrum"]), "3ff300ff\n");
}

#[test]
fn each_switch_of_the_kempston_sets_its_bit() {
    for (switch, bits) in [
        ("right", "01"),
        ("left", "02"),
        ("down", "04"),
        ("up+fire", "18"),
    ] {
        let script = format!("wait 2\njoystick kempston {switch}\npeek 0x8004\npeek 0x8002");
        assert_eq!(probe(&[], &script), format!("{bits}\n00\n"));
    }
    assert_eq!(probe(&["--kempston"], "joystick 1 up\npeek 0x8004"), "00\n");
}

#[test]
fn an_nmi_comes_once_though_interrupts_are_off_and_the_program_goes_on() {
    let script = "wait 2\nnmi\nwait 9\njoystick kempston fire\npeek 0x8010\npeek 0x8004";
    assert_eq!(probe(&[], script), "01\n10\n");
}

#[test]
fn the_firmware_restarts_at_an_nmi_unless_nmiadd_is_set() {
    let desk = Desk::new();
    let listing = "10 PRINT \"ready\": PAUSE 0: PRINT \"still\";\" here\"\n";
    let script = "until \"ready\"\npoke 23728 1\nnmi\nkey A\nuntil \"still here\"\n\
                  poke 23728 0\nnmi\nwait 60\nlist\ntext";
    assert!(!desk.run_listing(listing, &[], script).contains("ready"));
}

#[test]
fn a_second_on_the_tc_2068_is_50_frames_and_its_notes_are_lower() {
    let desk = Desk::new();
    let listing = "10 SOUND 0,100;7,62;8,15: PAUSE 0\n";
    let samples = |frames: u32| {
        let script = format!("wait {frames}");
        desk.run_listing(
            listing,
            &["--machine", "tc2068", "--wav", "out.wav"],
            &script,
        );
        desk.read("out.wav").len() / 2
    };
    // 1,252 frames of 69,888 T-states at 3.5 MHz are 25 seconds.
    assert!((samples(1252) - samples(0)).abs_diff(25 * 44_100) < 10);
    desk.run_listing(listing, &["--machine", "tc2068"], "expect-pitch 1094");
}

#[test]
fn abashi_plays_on_the_tc_2068_and_its_tape_loads_as_pulses() {
    let script = "machine tc2068\nreal-tape\nopen abashi\nuntil \"to Continue\"";
    Desk::new().run(&[], script).succeeded();
}

#[test]
fn snapshots_carry_their_model_and_the_kempston() {
    let desk = Desk::new();
    let rom = desk.make_rom(PROBE);
    for (model, name, numbers) in [
        ("tc2068", "TC 2068", [9, 15]),
        ("tc2048", "TC 2048", [8, 14]),
    ] {
        let options = ["--machine", model, "--rom", rom, "--kempston"];
        desk.run(&options, "wait 2\nsnapshot a.szx\nsnapshot a.z80");
        assert_eq!([desk.read("a.szx")[6], desk.read("a.z80")[34]], numbers);
        let script = "poke 0x8002 9\nwait 1\nsnapshot b.szx\npeek 0x8002";
        assert_eq!(desk.run(&["a.szx", "--rom", rom], script).output, "00\n");
        for arguments in [
            &["a.szx", "--rom", rom][..],
            &["a.z80", "--rom", rom, "--machine", "ts2068"],
        ] {
            desk.run(arguments, "wait 1\nsnapshot b.szx");
            assert!(desk.ts2068(&["info", "b.szx"]).succeeded().contains(name));
        }
    }
}

#[test]
fn a_wrong_model_or_switch_is_refused_with_the_right_ones() {
    let desk = Desk::new();
    desk.run(&[], "machine zx81")
        .said_once(2, &["test.script:1", "ts2068, tc2068, tc2048"]);
    desk.run(&[], "spectrum maybe")
        .said_once(2, &["test.script:1", "not on, off or auto"]);
    assert_eq!(desk.run(&["--machine", "zx81"], "wait 1").status, 2);
}

/// Counts the turns in its twentieth frame, up from the number at 9000. So the result depends on
/// both the model's frame and the snapshot's memory.
const COUNTER: &str = "org 0 | di | ld sp,0 | im 1 | ld b,20 | ld de,0 | ei | halt
    turn: inc de | jr turn
    org $38 | djnz more | jp done
    more: ld de,($9000) | ei | ret
    org $100 | done: ld ($8000),de | jr $";

#[test]
#[ignore = "needs Debian's fuse-emulator-sdl and fuse-emulator-utils"]
fn fuse_and_we_resume_each_others_snapshots_of_each_model() {
    for model in ["tc2068", "tc2048"] {
        let desk = Desk::new();
        let rom = desk.make_rom(COUNTER);
        let script =
            "wait 7\npoke 0x9001 16\nsnapshot ours.szx\nsnapshot ours.z80\nwait 20\npeek 0x8000 2";
        let count = desk.run(&["--machine", model, "--rom", rom], script).output;
        let turns = peeked_word(&count);
        desk.write("exrom.rom", [0; 0x2000]);
        for ours in ["ours.szx", "ours.z80"] {
            // Fuse's recording starts with a snapshot of its own.
            let mut fuse = desk.fuse(0x100, "z80:de");
            let in_fuse = Outcome::of(fuse.args(["--record", "run.rzx", ours])).printed_number();
            assert!(
                in_fuse.abs_diff(turns) <= 1,
                "{model} {ours}: {in_fuse}, not {turns}"
            );
            for theirs in ["theirs.szx", "theirs.z80"] {
                let extract = ["-e", &format!("0,{theirs}"), "run.rzx"];
                assert_eq!(Outcome::of(desk.command("rzxtool").args(extract)).status, 0);
                let resumed = desk.run(&[theirs, "--rom", rom], "wait 20\npeek 0x8000 2");
                assert_eq!(resumed.output, count, "{model}: {ours} as {theirs}");
            }
        }
    }
}
