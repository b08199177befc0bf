//! Stopping the machine and going on, and screens.

use crate::making::{tagged, words};
use crate::support::Desk;

const SZX_HEADER: usize = 8;
const Z80_PC: usize = 32;

/// Prints all of RAM and the time, and saves the picture.
fn observe(picture: &str) -> String {
    format!("peek 0x4000 49152\nframes\nscreenshot {picture}\n")
}

#[test]
fn a_restored_game_goes_on_as_if_nothing_had_happened() {
    let mut random = fastrand::Rng::with_seed(1988);
    let mut play = |moves: usize| -> String {
        let mut step = |_| {
            format!(
                "key {}\nwait {}\n",
                random
                    .choice(["ENTER", "ENTER", "R", "1", "T", "SPACE"])
                    .unwrap(),
                random.u8(..60)
            )
        };
        (0..moves).map(&mut step).collect()
    };
    for moves in [3, 14, 25, 40] {
        let desk = Desk::new();
        let (before, after) = (play(moves), play(10));
        let script = format!(
            "{before}snapshot mid.szx\n{after}{}",
            observe("straight.png")
        );
        let straight = desk.run(&["abashi"], &script).succeeded();
        let resumed = desk
            .run(&["mid.szx"], &(after + &observe("resumed.png")))
            .succeeded();
        assert!(
            straight == resumed && desk.read("straight.png") == desk.read("resumed.png"),
            "after {before}"
        );
    }
}

#[test]
fn the_rest_of_the_tape_is_kept_even_while_it_plays() {
    let desk = Desk::new();
    let parts = [
        desk.make_tape("one", "10 LOAD \"\"\n"),
        desk.make_tape("two", "10 REM\n"),
    ];
    desk.write("parts.tap", parts.concat());
    let ending = format!("until \"0 OK\"\n{}", observe("end.png"));
    let straight = desk
        .run(
            &["parts.tap", "--real-tape"],
            &format!("wait 365\nsnapshot mid.szx\n{ending}"),
        )
        .succeeded();
    assert!(desk.run(&["mid.szx", "--real-tape"], &ending).succeeded() == straight);
}

/// Sets both ports and an AY register, halts, and after the next interrupt notes them all at 9000.
const TIMEX_STATE: &str = "org $8000 | di | ld a,$C0 | out ($F4),a | ld a,2 | out ($FF),a | ld a,11 | out ($F5),a | ld a,77 | out ($F6),a
    ld hl,$9000 | ei | wait: halt | ld a,($9003) | and a | jr z,wait
    in a,($F4) | ld (hl),a | inc hl | in a,($FF) | ld (hl),a | inc hl | in a,($F6) | ld (hl),a | jr $";

#[test]
fn both_formats_keep_the_timex_state_of_a_halted_machine() {
    let desk = Desk::new();
    let code: Vec<String> = desk
        .assemble(TIMEX_STATE)
        .iter()
        .map(u8::to_string)
        .collect();
    let script = format!(
        "poke 0x8000 {}\nwait 30\nsnapshot a.szx\nsnapshot a.z80",
        code.join(" ")
    );
    desk.run_listing("10 PAUSE 9: RANDOMIZE USR 32768\n", &[], &script);
    desk.convert("a.szx", "b.z80");
    desk.convert("a.z80", "b.szx");
    for name in ["a.szx", "a.z80", "b.szx", "b.z80"] {
        assert_eq!(
            desk.run(&[name], "poke 0x9003 1\nwait 3\npeek 0x9000 3")
                .succeeded(),
            "c0024d\n",
            "{name}"
        );
    }
    assert!(
        desk.ts2068(&["info", "a.szx"])
            .succeeded()
            .contains("halted")
    );
}

#[test]
fn an_szx_names_its_rom_and_carries_its_cartridge() {
    let desk = Desk::new();
    let mut rom = desk.assemble("ld a,$80 | out ($F4),a | ld hl,$E000 | inc (hl) | jr $");
    rom.resize(0x4000, 0);
    desk.write("own.rom", rom);
    desk.write("ram.dck", [0, 0, 0, 0, 0, 0, 0, 0, 1]);
    let outcome = desk.run(
        &["ram.dck", "--rom", "own.rom"],
        "wait 1\nsnapshot a.szx\nsnapshot a.z80",
    );
    outcome.said_once(0, &["a.z80", "cannot hold the cartridge"]);
    let info = desk.ts2068(&["info", "a.szx"]).succeeded();
    assert!(info.contains("the ROM \"own.rom\" (SHA-1 "), "{info}");
    desk.run(&["a.szx"], "text")
        .said_once(2, &["a.szx", "own.rom", "SHA-1", "--rom"]);
    assert_eq!(
        desk.run(&["a.szx", "--rom", "own.rom"], "reset\nwait 1\npeek 0xE000")
            .succeeded(),
        "02\n"
    );
}

fn sna(pc: u16) -> Vec<u8> {
    let mut bytes = vec![0; 49_179];
    bytes[23..25].copy_from_slice(&0x9000_u16.to_le_bytes());
    bytes[27 + 0x5000..][..2].copy_from_slice(&pc.to_le_bytes());
    // LD (8100),SP; JR $
    bytes[27 + 0x4000..][..6].copy_from_slice(&[0xED, 0x73, 0x00, 0x81, 0x18, 0xFE]);
    bytes
}

#[test]
fn a_snapshot_that_needs_another_rom_says_which() {
    let desk = Desk::new();
    desk.write("rom.sna", sna(0x15E1));
    desk.run(&["rom.sna"], "text")
        .said_once(2, &["rom.sna", "a Spectrum's ROM", "--rom"]);
    desk.write("ram.sna", sna(0x8000));
    let outcome = desk.run(&["ram.sna"], "wait 1\npeek 0x8100 2");
    assert_eq!(outcome.succeeded(), "0290\n");

    desk.write("48.rom", [0x76; 0x4000]);
    let outcome = desk.run(&["rom.sna", "--rom", "48.rom"], "peek 0");
    assert_eq!(outcome.succeeded(), "76\n");

    let mut timex = desk.convert("rom.sna", "a.z80");
    timex[Z80_PC + 2] = 128;
    desk.write("timex.z80", &timex);
    desk.run(&["timex.z80"], "text")
        .said_once(2, &["timex.z80", "the genuine TS 2068 ROM", "--rom"]);
    timex[Z80_PC + 2] = 4;
    desk.write("big.z80", timex);
    desk.run(&["big.z80"], "text")
        .said_once(2, &["big.z80", "128K"]);
}

#[test]
fn a_cut_or_spoilt_snapshot_is_refused_or_runs() {
    let desk = Desk::new();
    desk.run(&[], "wait 30\nsnapshot a.szx\nsnapshot a.z80")
        .succeeded();
    let mut random = fastrand::Rng::with_seed(5);
    for name in ["a.szx", "a.z80"] {
        let whole = desk.read(name);
        desk.write("cut", &whole[..whole.len() - 9]);
        desk.run(&["cut"], "wait 1")
            .said_once(2, &["cut short or damaged", "at byte"]);
        for _ in 0..40 {
            let mut spoilt = whole.clone();
            spoilt[random.usize(SZX_HEADER..260)] = random.u8(..);
            desk.write("spoilt", spoilt);
            let outcome = desk.run(&["spoilt"], "wait 2");
            assert!(matches!(outcome.status, 0 | 2), "{outcome:?}");
        }
    }
}

#[test]
fn a_screen_of_each_size_opens_and_is_written_again() {
    let desk = Desk::new();
    let mut random = fastrand::Rng::with_seed(6912);
    for (size, last) in [(6912, &[][..]), (12288, &[]), (12288, &[0x16])] {
        let screen: Vec<u8> = (0..size)
            .map(|_| random.u8(..))
            .chain(last.iter().copied())
            .collect();
        desk.write("in.scr", &screen);
        desk.convert("in.scr", "in.png");
        desk.run(
            &["in.scr"],
            "wait 9\nscreenshot out.scr\nexpect-screenshot in.png",
        )
        .succeeded();
        assert_eq!(desk.read("out.scr"), screen);
        desk.convert("in.scr", "in.szx");
        desk.run(&["in.szx"], "expect-screenshot in.png")
            .succeeded();
    }
}

/// A Spectrum's Z80 of version 2 that loops at 4000, with a tone in the AY's registers.
fn spectrum_z80(options: u8, pages: &[u8]) -> Vec<u8> {
    let ay = [200, 0, 0, 0, 0, 0, 0, 0x3E, 15, 0, 0, 0, 0, 0, 0, 0];
    let mut file = [&[0; 30][..], &[23, 0, 0, 0x40, 0, 0, 0, options, 0], &ay].concat();
    for &page in pages {
        file.extend([&[0xFF, 0xFF, page, 0x18, 0xFE][..], &[0; 0x3FFE]].concat());
    }
    file
}

#[test]
fn the_ay_of_a_spectrum_counts_only_if_the_snapshot_says_that_it_has_one() {
    const FIRST_AY_REGISTER: usize = 39;
    for (options, tone) in [(0, 0), (0x04, 200)] {
        let desk = Desk::new();
        desk.write("in.z80", spectrum_z80(options, &[8, 4, 5]));
        desk.convert("in.z80", "out.szx");
        assert_eq!(desk.convert("out.szx", "out.z80")[FIRST_AY_REGISTER], tone);
    }
}

#[test]
fn a_snapshot_of_a_16k_spectrum_opens_and_stays_one() {
    let desk = Desk::new();
    desk.write("in.z80", spectrum_z80(0x80, &[8]));
    desk.convert("in.z80", "out.szx");
    desk.convert("out.szx", "out.z80");
    for file in ["in.z80", "out.szx", "out.z80"] {
        assert!(
            desk.ts2068(&["info", file])
                .succeeded()
                .contains("machine: 16K Spectrum")
        );
        assert_eq!(
            desk.run(&[file], "peek 0x4000\npeek 0x8000").output,
            "18\nff\n"
        );
    }
}

#[test]
fn a_z80_is_no_screen_or_sna_though_it_has_the_size_of_one() {
    let desk = Desk::new();
    let mut file = spectrum_z80(0x80, &[]);
    // A packed page of 9,810 zeros in runs, and then 6,574 bytes as they are.
    let runs = [
        b"\xED\xED\x8C\0".repeat(69),
        b"\xED\xED\x96\0".to_vec(),
        vec![1; 6574],
    ]
    .concat();
    file.extend([&(runs.len() as u16).to_le_bytes()[..], &[8], &runs].concat());
    assert_eq!(file.len(), 6912);
    desk.write("in", &file);
    assert!(
        desk.ts2068(&["info", "in"])
            .succeeded()
            .contains("a Z80 snapshot")
    );
}

#[test]
fn a_z80_of_ours_opens_on_our_firmware_whenever_it_was_taken() {
    const MSTBOT: u16 = 0x5CC0;
    let desk = Desk::new();
    let spoilt = format!("wait 100\npoke {MSTBOT} 0 0");
    for before in ["", "wait 1", "wait 3", "wait 10", &spoilt] {
        let script = format!(
            "{before}\nsnapshot q.z80\nopen q.z80\nwait 100\ntype \"PRINT 6*7\\n\"\nuntil \"42\""
        );
        desk.run(&[], &script).succeeded();
    }
    desk.run(&[], "snapshot q.z80").succeeded();
    desk.convert("q.z80", "q.szx");
    desk.run(&["q.szx"], "wait 1").succeeded();
}

#[test]
fn an_slt_is_a_z80_with_a_word_on_its_levels() {
    let desk = Desk::new();
    desk.run(&[], "wait 100\nsnapshot a.z80").succeeded();
    let table = words(&[1, 1, 4, 0, 0, 0, 0, 0]);
    desk.write(
        "a.slt",
        [&desk.read("a.z80")[..], b"\0\0\0SLT", &table, b"abcd"].concat(),
    );
    let info = desk.ts2068(&["info", "a.slt"]).succeeded();
    assert!(
        info.contains("a Z80 snapshot") && info.contains("level data"),
        "{info}"
    );
    desk.run(&["a.slt"], "wait 1")
        .said_once(0, &["a.slt", "level data"]);

    desk.write("padded.z80", [desk.read("a.z80"), vec![0x1A; 77]].concat());
    desk.run(&["padded.z80"], "wait 1").succeeded();
}

#[test]
fn a_snapshot_asks_for_a_kempston_in_any_of_the_ways_that_its_format_has() {
    let desk = Desk::new();
    let reads = |name: &str, value: u8| {
        let script = format!("type \"PRINT \\\"=\\\";IN 31\\n\"\nuntil \"={value}\"");
        desk.run(&[name], &script).succeeded();
    };
    desk.run(&[], "wait 100\nsnapshot a.szx").succeeded();
    for (block, value) in [
        (tagged(b"JOY\0", &[&[0, 0, 0, 0, 8, 8]]), 255),
        (tagged(b"KEYB", &[&[0, 0, 0, 0, 8]]), 255),
        (tagged(b"KEYB", &[&[0, 0, 0, 0, 0]]), 0),
        (tagged(b"JOY\0", &[&[0, 0, 0, 0, 8, 0]]), 0),
        (tagged(b"JOY\0", &[&[1, 0, 0, 0, 8, 8]]), 0),
    ] {
        desk.write("b.szx", [desk.read("a.szx"), block].concat());
        desk.convert("b.szx", "b.z80");
        reads("b.szx", value);
        reads("b.z80", value);
    }
    let ours = tagged(b"JOY\0", &[&[1, 0, 0, 0, 0, 8]]);
    let written = desk.convert("b.szx", "c.szx");
    assert!(written.windows(ours.len()).any(|block| block == ours));
}
