//! Small valid files of each kind, for mutations to start from.

use std::fs;
use std::path::Path;

use ts2068::{Emulator, fuzzing};

use crate::making::{gzip, tagged, words, zip, zlib};

type Files = Vec<Vec<u8>>;

/// Starts an input that is only the content of our own SZX block.
pub const BARE_DETAILS: &[u8] = b"details:";

const LISTINGS: [&str; 5] = [
    "10 PRINT \"hi\";1.5e3: GO TO 10\n",
    "10 DEF FN s(a,b$)=VAL \"SQR 4\"+BIN 101\n20 LET free=FREE: ON ERR RESET : REM \\a\\::\\*\n",
    "Title\n\n@top: PRINT \"\\{INK 2}\\{AT 1,2}\\{i2vi}\\#016\\{0x10}\";\\\n1\\{=0000140000}\nCLS\n90+5 GO TO @top\n\\{bytes}a\n",
    "Check 1F\nAuto 10\nVar ab: Num = -1.5\nVar a$: Str = \"x\"\"\"\nVar b: NumArray(2) = 1, 2\n10 STOP\n",
    "1 FOR i=1TO 9 STEP 2: IF i<>3 THEN SAVE \"£\" DATA a()\n2 DIM to1(2): NEXT i\n",
];

fn converted(bytes: &[u8], extension: &str) -> Vec<u8> {
    fuzzing::convert(bytes, extension).expect("seeds are valid")
}

/// A short pilot tone and the block FF 00 FF, as samples in each pulse at 11,025 Hz.
fn pulses() -> Vec<u8> {
    [&[7; 220][..], &[2; 2], &[5; 16], &[3; 16], &[5; 16], &[40]].concat()
}

fn wav(format: u16, channels: u16, levels: [&[u8]; 2]) -> Vec<u8> {
    let width = levels[0].len() as u16;
    let fields = [
        format,
        channels,
        11_025,
        0,
        0,
        0,
        channels * width,
        8 * width,
    ];
    let extension = words(&[22, 8 * width, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0]);
    let pulse =
        |(length, level): (u8, &[u8])| level.repeat(usize::from(length) * channels as usize);
    let pulses = pulses().into_iter().zip(levels.into_iter().cycle());
    let samples: Vec<u8> = pulses.flat_map(pulse).collect();
    let format = tagged(b"fmt ", &[&words(&fields), &extension]);
    tagged(b"RIFF", &[b"WAVE", &format, &tagged(b"data", &[&samples])])
}

/// The tests' own recordings in FLAC, MP3 and Ogg, which would take an encoder to make here.
fn compressed_recordings() -> Files {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../recordings");
    let entries = fs::read_dir(folder).into_iter().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.file_stem().is_some_and(|stem| stem == "hello"));
    paths.sort();
    paths.iter().map(|path| fs::read(path).unwrap()).collect()
}

pub fn tapes() -> Files {
    let tap = converted(LISTINGS[0].as_bytes(), "tap");
    let tzx = converted(&tap, "tzx");
    let tzx_blocks: [&[u8]; 9] = [
        b"\x24\x03\0\x12\x78\x08\x50\0\x25\x13\x02\x9B\x02\xDF\x02\x14\x57\x03\xAE\x06\x08\x01\0\x03\0\0\xFF\0\xFF",
        b"\x11\x09\0\x01\0\x02\0\x03\0\x04\0\x01\0\x02\0\0\x01\0\0\x80\x20\x05\0",
        b"\x2B\x01\0\0\0\x01\x15\x0A\0\0\0\x06\x01\0\0\xCB",
        b"\x18\x0C\0\0\0\0\0\x44\xAC\0\x01\x02\0\0\0\x01\x02",
        b"\x19\x1F\0\0\0\0\0\x01\0\0\0\x01\x01\x02\0\0\0\x02\x02\0\x07\0\0\x02\0\0\x03\0\0\0\x03\x04\0\x05\0\x80",
        b"\x26\x01\0\x02\0\x23\x03\0\x13\x01\x09\0\x27",
        b"\x32\x05\0\x01\0\x02hi\x21\x01g\x22\x30\x01t\x31\x01\x01m",
        b"\x28\x05\0\x01\x01\0\x01a\x33\x01\0\0\0\x2A\0\0\0\0",
        b"\x35custom          \x01\0\0\0x\x5AXTape!\x1A\x01\x14",
    ];
    let csw = b"Compressed Square Wave\x1A";
    let data = words(&[24, 0x8000, 945, 0x0202, 855, 855, 1710, 1710]);
    let pzx = [
        tagged(b"PZXT", &[b"\x01\0Title"]),
        tagged(b"PULS", &[&words(&[0x8000 | 300, 2168, 667, 735])]),
        tagged(b"DATA", &[&data, b"\xFF\0\xFF"]),
        tagged(b"PAUS", &[&[0, 0, 9, 0]]),
    ];
    let mut files = vec![
        pzx.concat(),
        [csw, &b"\x01\x01\x11\x2B\x01\0\0\0\0"[..], &pulses()].concat(),
        [
            csw,
            &b"\x02\0\x11\x2B\0\0\0\0\0\0\x02\x01\0"[..],
            &[0; 16],
            &zlib(&pulses()),
        ]
        .concat(),
        wav(1, 1, [&[40], &[200]]),
        wav(0xFFFE, 2, [&[0, 0x40], &[0, 0xC0]]),
        wav(3, 1, [&0.5_f32.to_le_bytes(), &(-0.5_f32).to_le_bytes()]),
        gzip(&tap),
        zip(&[
            ("a/b.tap", &tap),
            ("c.bas", b"1 CLS"),
            ("d.gz", &gzip(&tzx)),
        ]),
    ];
    files.extend(tzx_blocks.map(|blocks| [&tzx[..10], blocks].concat()));
    files.extend([tap, tzx]);
    files.extend(compressed_recordings());
    files
}

pub fn cartridges() -> Files {
    let chunk = |start: &[u8]| [start, &vec![0xFF; 8192 - start.len()]].concat();
    let lros = chunk(b"\0\x01\x05\0\xFE\x18\xFE");
    let basic = chunk(b"\x01\x02\x08\x80\xEF\x01\0\0\0\x0A\x02\0\xFB\x0D\x80");
    let code = chunk(b"\x02\x02\x08\x80\xEF\x01\0\0\x18\xFE");
    vec![
        [&[0, 2, 0, 0, 0, 0, 0, 0, 1][..], &lros].concat(),
        [&[0, 0, 0, 0, 0, 2, 0, 0, 0][..], &basic].concat(),
        [&[0xFF, 3, 0, 0, 0, 0, 0, 0, 0][..], &code].concat(),
        vec![0xFE, 1, 0, 0, 0, 0, 0, 0, 1, 0xFF, 1, 1, 0, 0, 0, 0, 0, 0],
        basic[..1024].to_vec(),
        basic[..20].to_vec(),
        lros,
        code,
    ]
}

/// A machine with empty memory that polls EAR, and `details` in our own block.
pub fn szx_with(details: &[u8]) -> Vec<u8> {
    let mut page = b"\xDB\xFE\x18\xFC".to_vec();
    page.resize(0x4000, 0);
    let page = zlib(&page);
    let name = [&b"ts2068"[..], &[0; 26]].concat();
    [
        b"ZXST\x01\x04\x0C\0".to_vec(),
        tagged(b"CRTR", &[&name, &[2, 0, 0, 0], &zlib(details)]),
        tagged(b"Z80R", &[&[0; 23], &[0x80], &[0; 13]]),
        tagged(b"RAMP", &[&[1, 0, 5], &page]),
        tagged(b"RAMP", &[&[1, 0, 2], &page]),
        tagged(b"RAMP", &[&[1, 0, 0], &page]),
    ]
    .concat()
}

pub fn snapshots(corpus: &Path) -> Files {
    let path = corpus.join("seed-running.szx");
    let script = "type \"10 dim a(2): for i=1 to 2: let b$=\\\"x\\\": pause 0\\nrun\\n\"\nwait 9";
    let script = format!("{script}\nsnapshot {}", path.display());
    Emulator::new().run(&script).unwrap();
    let z80 = converted(&fs::read(path).unwrap(), "z80");

    let runs = [&b"\xED\xED\xC0\0".repeat(256)[..], b"\0\xED\xED\0"].concat();
    let version_1 = [&[0; 7][..], &[0x80, 0, 0, 0, 0, 0x20], &[0; 17], &runs].concat();
    let mut sna = vec![0; 49_179];
    (sna[24], sna[28]) = (0x40, 0x80);
    let encoding = words(&[2168, 300, 667, 735, 855, 1710]);
    let details = [
        &[0; 10][..],
        &[0xFC, 1],
        &[0; 52],
        &tagged(b"", &[b"\xFF\0\xFF"]),
        &[0, 8, 0],
        &encoding,
        b"\0\0\0\0\x01\x01\0\0\0\x09\0\0\0\x01",
    ]
    .concat();
    let timex = [
        tagged(b"SCLD", &[&[0x80, 2]]),
        tagged(b"DOCK", &[&[7, 0, 7], &zlib(&[0; 8192])]),
    ];
    vec![
        [szx_with(&details), timex.concat()].concat(),
        [BARE_DETAILS, &details].concat(),
        converted(&z80, "scr"),
        vec![6; 12_289],
        z80,
        version_1,
        sna,
    ]
}

pub fn listings() -> Files {
    let variables = b"a\0\0\x01\0\0\xA1b\xE3\x81\0\0\0\0A\x01\0x\xC1\x07\0\x02\x02\0\x01\0xy\
        \x81\x08\0\x01\x01\0\0\0\0\0\0\xE9\0\0\x01\0\0\0\0\x09\0\0\0\0\x01\0\0\x0A\0\x02\x80";
    let mut files = vec![
        variables.to_vec(),
        b"NEW\n1 CLS\nRUN\n".to_vec(),
        b"Na\nM 8 35899 256 0\nZ 3 50000 1 2\nY\n".to_vec(),
    ];
    for listing in LISTINGS {
        let tap = converted(listing.as_bytes(), "tap");
        files.extend([listing.into(), tap[24..tap.len() - 1].to_vec()]);
    }
    let utf16 = LISTINGS[0].encode_utf16().flat_map(u16::to_le_bytes);
    files.push(utf16.collect());
    files
}

pub fn machine_code() -> Files {
    vec![
        b":038000003E2AC94C\r\n:0190000076F9\r\n:00000001FF\r\n".into(),
        b":020000040000FA\n:020000020800F4\n:01000000C936\n:040000050000800077\n:00000001FF\n"
            .into(),
        b"\0\x80\x3E\x2A\xC9".into(),
    ]
}

pub fn scripts() -> Files {
    let commands = r#"# a comment
        open abashi|reset|printer|real-tape|wait 0x10|key CAPS+A 3|joystick 2 up+fire 9
        type "print \"£\"\n"|press "a"|release key A|tap code 7 2|tap enter|release-all
        paste "10 PRINT 1\n20 GO TO @a\nRUN\n"|poke 65534 1 2|peek 0x4000 9|text|frames
        screenshot "a b.png"|snapshot a.szx|mask 1 2 3 4|mask-cells 1 2 3 4|unmask|allow-error "9"
        until "a" 9|expect "a"|expect-memory 1 2|expect-silence 3|expect-pitch 440 9
        expect-printed "a"|expect-saved "a"|expect-screenshot a.png|expect-text a.txt
        expect-tape a.tap|expect-printout a.png|variable a$(1,2)|expect-variable d() 1.5e9 "x"
        until-line 10 9|step 2|where|list|trace on|loop-tape off|live|attempt 3 key A 9
        break write 1 2 if a=3|break line 10|break error|unbreak 1|disable 2|continue 9|step-back 2
        step-instruction 9|disassemble dock:0 3|dump hl 9|until-write 1 2 3|until-port 254|out 254 1
        load-memory "a b" 1|save-memory a b 1 2|expect-memory-file a home:1|expect-ay 7 56"#;
    commands.split(['|', '\n']).map(Vec::from).collect()
}

pub fn settings() -> Files {
    vec![
        b"arrows = \"joystick1\"\nspeed = 200\nvolume = 5\nscale = 2\nside-pane = \"z80\"\n".into(),
        b"[controls]\n'a.tap' = { arrows = 'qaop fire=CAPS+1 up=kempston.up' }".into(),
        b"muted = true\r\nrom = 'a.rom'\r\nsave-to = \"\\u00e9\"\r\nrecent = [\"a\", \"b\"]".into(),
        b"later = { a = 1.5, b = [[0x1]] }\nwhen = 1983-11-01T10:00:00Z\n[[c.d]]\ne = '''f'''"
            .into(),
    ]
}

pub fn archive_indexes() -> Files {
    let index = b"#tspico-taps\t1\t2026-11-01\r\nTAP/GAMES/a b.tap\tR\tA\t1984\tB\t70\t12\n";
    vec![index.into(), gzip(index)]
}
