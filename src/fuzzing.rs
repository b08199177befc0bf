//! What `tests/fuzz` calls: a file's bytes go to each thing that a command would do with them.
//!
//! A refusal is a good outcome. A panic, a hang, or a broken promise that is asserted here is not.

use crate::basic::variables::Variables;
use crate::basic::{self, statements};
use crate::debugger::basic_state::{Area, StoredProgram};
use crate::debugger::breakpoint::{Breakpoint, BreakpointKind};
use crate::dialect::Dialect;
use crate::firmware::rom;
use crate::formats::archive_index::Index;
use crate::formats::disk::{self, builder};
use crate::formats::tape::tap;
use crate::formats::text;
use crate::host::DISK;
use crate::machine::Keys;
use crate::machine::disk::FileKind;
use crate::machine::tape::{CLOCK_HZ, Segment};
use crate::media::Launch;
use crate::media::program::Program;
use crate::media::software::{Content, Software, Target, Unpacked};
use crate::media::symbols::Symbols;
use crate::media::tape_index::TapeIndex;
use crate::operator::{LoadOptions, Operator, Start};
use crate::script::Script;
use crate::session::settings::{Settings, TomlCodec, store};

/// Longer tapes take too long to write as WAV.
const LONGEST_WAV_SECONDS: u64 = 12;
const MOST_FILES: usize = 8;

fn read(bytes: &[u8]) -> anyhow::Result<Software> {
    let file = Unpacked::within(
        "fuzzed".as_ref(),
        bytes.to_vec(),
        "".as_ref(),
        DISK.html_parser(),
    )?;
    Software::from_unpacked(file, Target::default(), DISK.sound_decoder(), &|_| Ok(()))
}

/// As `ts2068 convert` does.
pub fn convert(bytes: &[u8], extension: &str) -> Option<Vec<u8>> {
    read(bytes).ok()?.convert(extension, &mut Vec::new()).ok()
}

/// A file of any kind, as `info`, `list`, `convert` and `run` take it.
pub fn file(bytes: &[u8]) {
    let software = match read(bytes) {
        Ok(software) => software,
        Err(error) => {
            if let Some(errors) = error.downcast_ref::<basic::ListingErrors>() {
                errors.diagnostics().for_each(drop);
            }
            return assert!(format!("{error:#}").starts_with("fuzzed"));
        }
    };
    software.describe();
    if let Ok(bytes) = software.first_program() {
        program(&bytes);
    }
    for entry in software.catalogue().entries.iter().take(MOST_FILES) {
        assert!(!entry.safe_stem().contains(['/', '\\']));
        let cheap = entry
            .extensions()
            .into_iter()
            .filter(|extension| ["bin", "tap"].contains(extension));
        cheap.for_each(|extension| drop(entry.export(extension, Dialect::Timex)));
    }
    match &software.content {
        Content::Tape(_) => tape(&software),
        Content::Listing(listings) => {
            drop(software.convert("dck", &mut Vec::new()));
            for listing in listings {
                variables(&listing.variables);
                for line in listing.statement_texts() {
                    listing.position_at(line.start, line.typed.len());
                }
            }
        }
        Content::Disk(_) => {
            drop(software.convert("tap", &mut Vec::new()));
            run(&software);
        }
        Content::Pokes(_) => {}
        Content::Cartridge(_) => {
            drop(software.convert("dck", &mut Vec::new()));
            run(&software)
        }
        Content::Snapshot(_) | Content::Screen(_) => {
            for extension in ["szx", "z80", "scr"] {
                let written = software.convert(extension, &mut Vec::new()).unwrap();
                assert!(extension == "scr" || read(&written).is_ok());
            }
            run(&software);
        }
    }
}

/// The bytes as Intel HEX, and as a plain binary file whose first two bytes give its address.
pub fn machine_code(bytes: &[u8]) {
    file(bytes);
    if let Some((address, code)) = bytes.split_first_chunk() {
        let place = format!("@{}", u16::from_le_bytes(*address));
        if let Ok(tape) = Unpacked::within("fuzzed".as_ref(), code.into(), place.as_ref(), None) {
            file(&tape.bytes);
        }
    }
}

/// Images of each DOS, without their unused ends, so that mutations fall on bytes that matter.
pub fn disk_samples() -> Vec<Vec<u8>> {
    builder::samples()
}

/// A disk image as it is, and filled up with blank sectors to the size of a usual disk.
pub fn disk(bytes: &[u8]) {
    let mut filled = bytes.to_vec();
    filled.resize(bytes.len().max(builder::RAW_SIZE), builder::BLANK);
    for disk in [bytes, &filled].into_iter().flat_map(disk::read) {
        for file in &disk.files {
            match &file.data {
                Ok(data) => assert!(usize::from(file.program_length) <= data.len()),
                Err(cause) => assert!(!cause.is_empty()),
            }
            assert!(file.kind == FileKind::Program || file.program_length == 0);
        }
    }
    // Opening a disk tries out its boot program, which takes as long as reading it a hundred times.
    let checksum = bytes.iter().fold(0, |sum, byte| sum ^ byte);
    if checksum == 0 && disk::identify(bytes).is_some() {
        file(bytes);
    }
}

fn tape(software: &Software) {
    let tape = software.tape().unwrap();
    let convert = |extension| software.convert(extension, &mut Vec::new());
    if let Ok(written) = convert("tap") {
        assert_eq!(tap::blocks(&written).first(), tape.blocks().first());
    }
    drop(convert("tzx"));
    let length: u64 = tape.segments.iter().map(Segment::length).sum();
    if length < LONGEST_WAV_SECONDS * u64::from(CLOCK_HZ) {
        drop(convert("wav"));
    }
    drop(Program::on(tape, None));
}

/// Runs two frames, and looks at the machine as the window's panes do.
fn run(software: &Software) {
    let mut operator = Operator::new(rom::built_in());
    let Ok(launch) = Launch::new(software.clone(), operator.setup()) else {
        return;
    };
    let user_files = None;
    operator.open(&Start { launch, user_files }, LoadOptions::default());
    (0..2).for_each(|_| operator.run_frame(Keys::NONE));
    let machine = operator.machine();
    TapeIndex::of(machine.deck().segments());
    drop(StoredProgram::of(machine).map(|program| program.lines(Dialect::Timex)));
    drop(Area::of_variables(machine).map(|area| drop(area.variables())));
}

fn program(bytes: &[u8]) {
    let listing = basic::list(bytes, Dialect::Timex);
    assert!(listing.chars().all(|c| c == '\n' || !c.is_control()));
    match basic::tokenize(&listing, Dialect::Timex) {
        Ok(again) => assert_eq!(again.program, bytes, "{listing}"),
        Err(errors) => assert!(
            bytes.is_empty() || errors.cause().contains("too big"),
            "{errors}\n{listing}"
        ),
    }
    statements::lines(bytes, Dialect::Timex);
    basic::typed_lines(bytes);
}

fn variables(bytes: &[u8]) {
    for variable in Variables::read(bytes).all {
        variable.title();
        for subscripts in [&[][..], &[0], &[1], &[2, 1], &[1, 1, 9]] {
            _ = variable.values(subscripts).map(Iterator::count);
        }
    }
}

/// The bytes as a file, as pasted text, and as a program and variables in memory.
pub fn listing(bytes: &[u8]) {
    if text::is_text(bytes) {
        file(bytes);
        drop(basic::paste(&text::decode(bytes), Dialect::Timex));
    } else {
        program(bytes);
        variables(bytes);
    }
}

/// A script is only checked, and may read no other file, so that none of the host's is touched.
/// The same text is also read as a file of symbols, an address and a breakpoint's condition.
pub fn script(bytes: &[u8]) {
    let text = text::decode(bytes);
    let (mut symbols, lower) = (Symbols::default(), text.to_ascii_lowercase());
    drop(symbols.add(&text, "fuzzed"));
    for row in text.lines().take(MOST_FILES) {
        drop(symbols.address(row));
        for kind in [BreakpointKind::Line, BreakpointKind::Address] {
            drop(Breakpoint::parse(BreakpointKind::Write, row, "", &symbols));
            drop(Breakpoint::parse(kind, "1", row, &symbols));
        }
    }
    if !lower.contains("include") && !lower.contains("symbols") {
        drop(Script::from_text(
            &text,
            |row| row.to_string(),
            &symbols.into(),
        ));
    }
}

/// Settings that are read can be written, and read again.
pub fn settings(bytes: &[u8]) {
    let codec = TomlCodec::NATIVE;
    if let Ok(settings) = Settings::parse(bytes, codec) {
        let written = store::merge(bytes, &settings, &Settings::default(), codec).unwrap();
        Settings::parse(written.as_bytes(), codec).unwrap();
    }
}

/// Nothing in the online archive's index may lead out of the archive, or act on a terminal.
pub fn archive_index(bytes: &[u8]) {
    for row in Index::read(bytes).into_iter().flat_map(|index| index.rows) {
        let leads_out = |part: &str| part.is_empty() || part == "..";
        assert!(!row.path.split(['/', '\\']).any(leads_out));
        for text in [&row.path, &row.title, &row.year, &row.publisher] {
            assert!(!text.contains(char::is_control));
        }
    }
}
