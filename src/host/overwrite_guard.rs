//! Whether the file that is already at an output's path may be replaced.
//!
//! A listing is never replaced. A script is replaced only by a script, and a tape, snapshot or
//! cartridge only by an output that is also a program.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::Path;

use anyhow::{Result, ensure};

use super::{DISK, html_parser};
use crate::basic::{self, web_page};
use crate::formats::tape::wav;
use crate::formats::{self, Kind, limits, text};
use crate::machine::picture::SCREEN_COLUMNS;
use crate::media::export::{self, CARTRIDGE, SNAPSHOTS, TAPES};
use crate::media::program;
use crate::media::software::can_be_opened;
use crate::operator::screen::printout;
use crate::operator::screen::screen_text::ROWS;

/// Enough of a WAV to reach its first header, and little enough to decode at once.
const SAMPLE_SIZE: u64 = 16 * limits::MB as u64;

const REPORT_TITLE: &str = "<title>ts2068 test: ";

/// What is to be written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OutputKind {
    /// A TAP whose name has no extension, which may replace only a TAP.
    Tape,
    /// A tape, snapshot, cartridge or SCR, in the format that its name says.
    Program,
    Script,
    /// These three may show a program's lines, and so look like a listing.
    ScreenText,
    ExpectedPaperText,
    TextBesidePaper,
    /// So many bytes of memory. An earlier copy of them may look like any kind of file.
    Memory(u64),
    /// A picture, sound, report or ROM.
    Other,
}

impl OutputKind {
    /// For a command that writes a tape.
    pub fn tape(path: &Path) -> Self {
        if path.extension().is_some() {
            Self::Program
        } else {
            Self::Tape
        }
    }

    /// For a command that writes whatever the extension says.
    pub fn named(path: &Path) -> Self {
        let programs = [&TAPES[..], &SNAPSHOTS, &["scr", CARTRIDGE]].concat();
        if programs.contains(&export::extension(path).as_str()) {
            Self::Program
        } else {
            Self::Other
        }
    }
}

pub fn is_script(path: &Path) -> bool {
    export::extension(path) == "script"
}

/// This also catches an option whose value is forgotten, as in `ts2068 --record game.tap`.
pub fn check(path: &Path, output: OutputKind) -> Result<()> {
    if !path.is_file() {
        return Ok(());
    }
    let (may_replace, existing) = if is_script(path) {
        (output == OutputKind::Script, "a script")
    } else {
        (!holds_a_program(path, output), "a program")
    };
    ensure!(
        may_replace,
        "{}: the output would overwrite {existing}; give the output a file name of its own",
        path.display()
    );
    Ok(())
}

/// Whether the file is a program that `output` must not replace.
fn holds_a_program(path: &Path, output: OutputKind) -> bool {
    let read = |file: File| limits::read(file.take(SAMPLE_SIZE), |_| usize::MAX);
    let Ok(start) = File::open(path).and_then(read) else {
        return false;
    };
    match (formats::identify(&start), output) {
        (kind, OutputKind::Memory(size)) if kind != Kind::Text && size == start.len() as u64 => {
            false
        }
        // Any other text may be the source of the code.
        (Kind::Text, OutputKind::Memory(size))
            if size != start.len() as u64 && export::extension(path) != "bin" =>
        {
            true
        }
        (Kind::Tap, OutputKind::Tape) => false,
        (kind, OutputKind::Program) if kind != Kind::Text => false,
        // `--wav` may replace its own earlier sound. No output is a recording in any other format.
        (Kind::Recording(wav::NAME), _) => wav::read(Cursor::new(start))
            .is_ok_and(|tape| !program::TapeFile::all_on(&tape).is_empty()),
        // A report in XML or HTML may quote a listing.
        (Kind::Text, _) if start.starts_with(b"<") => {
            let page = text::decode(&start);
            web_page::is_page(&page)
                && !page.contains(REPORT_TITLE)
                && basic::is_listing(&web_page::text_of(&page, html_parser::parse))
        }
        (Kind::Document(_), _) => true,
        (Kind::Text, _) if is_transcript(path, &start, output) => false,
        (kind, _) => can_be_opened(kind, &start),
    }
}

/// Whether a text has the shape of one that was read off the screen or the paper.
fn is_transcript(path: &Path, bytes: &[u8], output: OutputKind) -> bool {
    let text = text::decode(bytes);
    let fits = |columns: usize| text.lines().all(|row| row.chars().count() <= columns);
    // LLIST sets a line's number to the right of four columns.
    let is_listed = |row: &str| {
        row.get(..4)
            .is_some_and(|start| start.trim_start().parse::<u16>().is_ok())
    };
    match output {
        OutputKind::ScreenText => {
            fits(2 * SCREEN_COLUMNS) && bytes.iter().filter(|&&byte| byte == b'\n').count() == ROWS
        }
        OutputKind::ExpectedPaperText => fits(SCREEN_COLUMNS) && text.lines().any(is_listed),
        OutputKind::TextBesidePaper => DISK
            .read(&path.with_extension("png"))
            .is_ok_and(|picture| printout::is_text_of(&text, &picture)),
        _ => false,
    }
}
