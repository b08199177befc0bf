//! Small files that ask for endless time or memory. Each is answered within 2 GB.

use flate2::{Compress, Compression, FlushCompress};

use crate::making::{gzip, tagged, tape_file, words, zip, zlib};
use crate::support::{Desk, Outcome};

/// The seconds are of the processor, and only a guard against a hang: an unoptimised build on a
/// busy machine is many times slower than what users get.
const CAPS: &str = "ulimit -v 2000000 -t 60";
const MB: usize = 1 << 20;
const ZLIB_HEADER: &[u8] = b"\x78\x9C";
const SZX_HEADER: &[u8] = b"ZXST\x01\x04\x0C\0";
const TZX_WITH_A_BLOCK: &[u8] = b"ZXTape!\x1A\x01\x14\x10\xE8\x03\x03\0\xFF\x07\xF8";

fn capped(desk: &Desk, arguments: &[&str]) -> Outcome {
    Outcome::of(&mut desk.ts2068_after(CAPS, arguments))
}

fn info(parts: &[&[u8]]) -> Outcome {
    let desk = Desk::new();
    desk.write("file", parts.concat());
    capped(&desk, &["info", "file"])
}

#[track_caller]
fn assert_damage(parts: &[&[u8]], fault: &str) {
    let output = info(parts).succeeded();
    let last = output.lines().last().unwrap();
    assert!(last.starts_with("damage") && last.contains(fault), "{last}");
}

#[track_caller]
fn assert_refused(parts: &[&[u8]], limit: &str) {
    info(parts).said_once(2, &["file: block ", "over the limit of", limit]);
}

/// A bare deflate stream of 4,000 MB of ones.
fn bomb() -> Vec<u8> {
    let mut megabyte = Vec::with_capacity(MB);
    Compress::new(Compression::best(), false)
        .compress_vec(&[1; MB], &mut megabyte, FlushCompress::Full)
        .unwrap();
    megabyte.repeat(4000)
}

fn in_loop(blocks: &[&[u8]]) -> Vec<u8> {
    [TZX_WITH_A_BLOCK, b"\x24\xFF\xFF", &blocks.concat(), b"\x25"].concat()
}

fn our_szx_block(packed: &[u8]) -> Vec<u8> {
    tagged(b"CRTR", &[b"ts2068", &[0; 26], &[2, 0, 0, 0], packed])
}

#[test]
fn an_archive_that_unpacks_to_gigabytes_is_refused() {
    let bomb = bomb();
    info(&[&gzip(b"")[..10], &bomb]).said_once(2, &["file", "limit of 128 MB"]);

    let sizes = [bomb.len() as u32, 4000 << 20]
        .map(u32::to_le_bytes)
        .concat();
    let entry = [
        &words(&[20, 0, 8, 0, 33, 0, 0])[..],
        &sizes,
        &words(&[1, 0]),
    ]
    .concat();
    let file = [b"PK\x03\x04", &entry[..], b"a", &bomb].concat();
    let list = [b"PK\x01\x02\x14\0", &entry[..], &[0; 14], b"a"].concat();
    let places = [list.len() as u32, file.len() as u32]
        .map(u32::to_le_bytes)
        .concat();
    info(&[
        &file,
        &list,
        b"PK\x05\x06",
        &words(&[0, 0, 1, 1]),
        &places,
        &[0; 2],
    ])
    .said_once(2, &["cannot unpack a", "limit of 128 MB"]);
}

#[test]
fn a_zip_cannot_ask_for_memory_by_its_list_of_files() {
    let zip64_of = |members: u64| {
        let archive = zip(&[("a.bas", b"10 CLS")]);
        let place = |tag: &[u8]| archive.windows(4).position(|own| own == tag).unwrap() as u64;
        let (list, end) = (place(b"PK\x01\x02"), place(b"PK\x05\x06"));
        let counts = [members, members, end - list, list].map(u64::to_le_bytes);
        [
            &archive[..end as usize],
            b"PK\x06\x06",
            &words(&[44, 0, 0, 0, 45, 45, 0, 0, 0, 0]),
            counts.as_flattened(),
            b"PK\x06\x07\0\0\0\0",
            &end.to_le_bytes(),
            b"\x01\0\0\0PK\x05\x06\0\0\0\0",
            &[0xFF; 12],
            &[0; 2],
        ]
        .concat()
    };
    assert!(info(&[&zip64_of(1)]).succeeded().contains("a listing"));
    info(&[&zip64_of(65_536)]).said_once(2, &["over 65535 files"]);

    let huge_zip = [gzip(b"PK\x03\x04"), gzip(&[0; MB]).repeat(200)].concat();
    info(&[&huge_zip]).said_once(2, &["limit of 128 MB"]);
}

#[test]
fn archives_are_nested_three_deep_and_no_more() {
    let three = gzip(&zip(&[("a.gz", &gzip(b"10 CLS"))]));
    assert!(info(&[&three]).succeeded().contains("a listing"));
    info(&[&gzip(&three)]).said_once(2, &["nested over 3 deep"]);
}

#[test]
fn a_stream_within_a_file_is_not_unpacked_to_gigabytes() {
    let bomb = [ZLIB_HEADER, &bomb()].concat();
    let csw = b"Compressed Square Wave\x1A\x02\0\x44\xAC\0\0\0\0\0\0\x02\0\0";
    assert_refused(&[csw, &[0; 16], &bomb], "128 MB");
    info(&[SZX_HEADER, &tagged(b"RAMP", &[&[1, 0, 5], &bomb])]).said_once(2, &["RAMP block"]);
    info(&[SZX_HEADER, &our_szx_block(&bomb)]).said_once(2, &["CRTR block"]);
}

#[test]
fn a_length_of_4_gb_is_only_damage() {
    let length = [0xFF; 4];
    assert_damage(&[TZX_WITH_A_BLOCK, b"\x19", &length, b"a"], "cut short");
    assert_damage(&[b"PZXT", &length, b"\x01\0"], "cut short");
    info(&[SZX_HEADER, b"RAMP", &length, b"a"]).said_once(2, &["cut short"]);
    info(&[b"RIFF", &length, b"WAVEfmt ", &length, b"a"]).said_once(2, &["cut short"]);
}

#[test]
fn a_tzx_that_goes_round_in_no_time_is_refused() {
    let calls_itself = [b"\x26\xFF\xFF", &[0; 2 * 0xFFFF][..]].concat();
    let empty_loops = b"\x24\xFF\xFF\x25".repeat(99);
    assert_refused(&[TZX_WITH_A_BLOCK, &empty_loops], "a million");
    assert_refused(&[TZX_WITH_A_BLOCK, &calls_itself], "128 MB");
    let samples_of_no_length = in_loop(&[b"\x15\0\0\0\0\x08\0\0\x01", &[0; 0x1_0000]]);
    let pilots_of_no_length = in_loop(&[b"\x11", &[0; 10], b"\xFF\xFF\x08\0\0\x01\0\0\0"]);
    assert_refused(&[&samples_of_no_length], "128 MB");
    assert_refused(&[&pilots_of_no_length], "24 hours");
}

#[test]
fn an_endless_tzx_is_read_once_round() {
    assert_damage(&[TZX_WITH_A_BLOCK, b"\x23\0\0"], "makes the tape endless");
}

#[test]
fn a_tape_past_a_limit_is_refused_and_not_cut_off() {
    assert_refused(&[&b"\x03\0\xFF\x07\xF8".repeat(100_001)], "24 hours");
    let short_block = [&b"\x11"[..], &[0; 12], b"\x08\0\0\x01\0\0\0"].concat();
    assert_refused(
        &[TZX_WITH_A_BLOCK, &short_block.repeat(200_001)],
        "200,000 blocks",
    );
    let tone = tagged(b"PULS", &[&words(&[0xFFFF, 0])]);
    assert_refused(
        &[&tagged(b"PZXT", &[b"\x01\0"]), &tone.repeat(999)],
        "30 million pulses",
    );
    let one_a_second = b"Compressed Square Wave\x1A\x01\x01\x01\0\x01\0\0\0\0";
    assert_refused(&[one_a_second, b"\0\xFF\xFF\xFF\xFF"], "24 hours");
}

#[test]
fn a_pilot_tone_full_of_clicks_is_gone_through_once() {
    let clicks = in_loop(&[
        b"\x12",
        &words(&[2168, 250]),
        b"\x13\x02",
        &words(&[667, 735]),
    ]);
    assert!(
        info(&[&clicks])
            .succeeded()
            .contains("pulses that the ROM cannot read")
    );
}

#[test]
fn a_tape_too_long_for_a_format_is_not_converted() {
    let desk = Desk::new();
    desk.write(
        "long.tzx",
        [
            TZX_WITH_A_BLOCK,
            &[b"\x12", &words(&[900, 300])[..], b"\x20\xFF\xFF"]
                .concat()
                .repeat(200),
        ]
        .concat(),
    );
    capped(&desk, &["convert", "long.tzx", "a.wav"])
        .said_once(2, &["long.tzx", "limit of 3 hours"]);
    let pulses = tagged(
        b"PULS",
        &[
            &words(&[0x8000 | 300, 900]),
            &words(&[0x8000 | 1000, 0x8E00, 0]),
        ],
    );
    desk.write("long.pzx", [tagged(b"PZXT", &[b"\x01\0"]), pulses].concat());
    capped(&desk, &["convert", "long.pzx", "a.tzx"]).said_once(2, &["long.pzx", "limit of 128 MB"]);
}

#[test]
fn a_few_bytes_cannot_ask_for_memory_over_and_over() {
    let blank_ram = [0, 1, 1, 1, 1, 1, 1, 1, 1];
    info(&[&blank_ram.repeat(99_999)]).said_once(2, &["limit of 256 chunks"]);
    let chunk = tagged(b"DOCK", &[&[7, 0, 0], &zlib(&[0; 8192])]);
    info(&[SZX_HEADER, &chunk.repeat(999)]).said_once(2, &["limit of 256 blocks"]);
    let page = [
        &[4, 1, 8][..],
        &b"\xED\xED\xFF\0".repeat(64),
        b"\xED\xED\x40\0",
    ]
    .concat();
    info(&[&[0; 30], &[23, 0], &[0; 23], &page.repeat(999)]).said_once(2, &["limit of 256 blocks"]);
}

#[test]
fn the_tape_in_a_snapshot_is_held_to_what_a_tape_can_be() {
    let encoded =
        |block: &[u8]| [tagged(b"", &[block]), vec![0, 8, 0], words(&[0xFFFF; 6])].concat();
    for tape in [encoded(b""), encoded(b"a").repeat(999)] {
        let details = zlib(&[&[0; 64], &tape[..]].concat());
        info(&[SZX_HEADER, &our_szx_block(&details)]).said_once(2, &["damaged in its CRTR block"]);
    }
}

#[test]
fn an_endless_device_is_refused_wherever_a_file_is_read() {
    let desk = Desk::new();
    for arguments in [
        &["info", "/dev/zero"][..],
        &["run", "--rom", "/dev/zero", "-e", "text"],
        &["run", "--script", "/dev/zero"],
        &["run", "-e", "include /dev/zero"],
    ] {
        capped(&desk, arguments).said_once(2, &["/dev/zero", "over the limit"]);
    }
}

#[test]
fn scripts_cannot_include_each_other_without_end() {
    let desk = Desk::new();
    desk.write("self", "include self\n");
    capped(&desk, &["run", "--script", "self"]).said_once(2, &["too deeply"]);
    for depth in 0..7 {
        desk.write(
            &depth.to_string(),
            format!("include {}\n", depth + 1).repeat(99),
        );
    }
    desk.write("7", "# Nothing.\n");
    capped(&desk, &["run", "--script", "0"]).said_once(2, &["limit of 10000 files"]);
}

#[test]
fn brackets_may_be_nested_until_the_machine_is_full() {
    let desk = Desk::new();
    let nested = |depth: usize| format!("  10 PRINT {}1{}\n", "(".repeat(depth), ")".repeat(depth));
    desk.write("deep.bas", nested(19_000));
    assert_eq!(
        capped(&desk, &["list", "deep.bas"]).succeeded(),
        nested(19_000)
    );
    capped(
        &desk,
        &["run", "deep.bas", "-e", "until \"4 Out of memory\""],
    )
    .succeeded();

    desk.write("deep.bas", nested(30_000));
    for arguments in [
        &["tokenize", "deep.bas", "-o", "a.tap"][..],
        &["list", "deep.bas"],
        &["run", "deep.bas", "-e", "text"],
    ] {
        let outcome = capped(&desk, arguments);
        assert!(
            outcome.status == 2 && outcome.messages.contains("too big"),
            "{outcome:?}"
        );
    }
}

#[test]
fn the_longest_line_is_gone_through_once() {
    for (start, part, end, cause) in [
        ("10 PRINT ", "1+", "1", "too big"),
        ("10 PRINT VAL \"", "1TO", "\"", "too big"),
        ("10 CLS\n", "@a:", "", "no line follows"),
        ("10 REM ", "long", "", "limit of 1 MB"),
    ] {
        let outcome = info(&[[start, &part.repeat(300_000), end].concat().as_bytes()]);
        assert!(
            outcome.status == 2 && outcome.messages.contains(cause),
            "{outcome:?}"
        );
    }
}

#[test]
fn a_paste_is_held_to_the_size_of_a_listing() {
    let script = format!("paste \"{}\"", "10 CLS\\n".repeat(200_000));
    Desk::new()
        .run(&[], &script)
        .said_once(2, &["test.script:1", "limit of 1 MB"]);
}

#[test]
fn a_program_in_which_each_line_spoils_a_name_for_the_next_is_listed() {
    let line = |number: u16| {
        let text = [
            &b"\xF1"[..],
            format!("pi{number}=pi{}\r", number - 1).as_bytes(),
        ]
        .concat();
        [
            &number.to_be_bytes()[..],
            &words(&[text.len() as u16]),
            &text,
        ]
        .concat()
    };
    let program: Vec<u8> = (1..2000).flat_map(line).collect();
    let desk = Desk::new();
    let tape = tape_file(b"\0chain     ", [0x8000, program.len() as u16], &program);
    desk.write("in.tap", &tape);
    let listing = capped(&desk, &["list", "in.tap"]).succeeded();
    desk.write("chain.bas", listing);
    desk.ts2068(&["tokenize", "chain.bas", "-o", "chain.tap"])
        .said_once(0, &["`pi0` is read here"]);
    assert!(desk.read("chain.tap") == tape);
}

#[test]
fn the_files_of_a_zip_may_not_claim_more_bytes_than_it_has() {
    const PACKED_SIZE: usize = 20;
    let mut archive = zip(&[("a.bas", b"10 CLS")]);
    let listed = archive.windows(4).position(|tag| tag == b"PK\x01\x02");
    archive[listed.unwrap() + PACKED_SIZE + 1] = 9;
    info(&[&archive]).said_once(2, &["a.bas", "overlap"]);
}

#[test]
fn a_pasted_line_is_gone_through_once_and_stops_when_memory_is_full() {
    let desk = Desk::new();
    for (start, part) in [
        ("", "hello world "),
        ("10 rem ", "x"),
        ("10 print \"", "a"),
        ("10 print ", "1 or "),
    ] {
        let paste = |size: usize| {
            let text = format!("{start}{}", part.repeat(size / part.len())).replace('"', "\\\"");
            desk.write("paste", format!("wait 60\npaste \"{text}\"\nwait 1000"));
            Outcome::of(&mut desk.ts2068_after("ulimit -t 10", &["run", "--script", "paste"]))
        };
        paste(36_000).succeeded();
        paste(1_000_000).said_once(0, &["memory is full"]);
    }
}
