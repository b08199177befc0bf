//! Reading the files of one program for what they show of the machine that it was made for.

use std::ops::Range;

use super::{call_sign, is_only_in};
use crate::basic::statements;
use crate::basic::system::{CHANS, SPECTRUM_CHANNELS};
use crate::basic::tokens::REM;
use crate::dialect::Dialect;
use crate::machine::disk::{DiskFile, FileKind};
use crate::machine::{RAM_START, Rom, is_rom};
use crate::media::catalogue::{Catalogue, Entry};
use crate::media::software::{Content, Software};

/// From where a Spectrum's BASIC program starts to where a 2068's does.
const BELOW_2068_PROGRAM: Range<u16> = 23755..26710;
/// From where a 2068's program starts to its user-defined graphics.
const ROOM_FOR_2068_PROGRAM: usize = 65368 - 26710;
/// A 2068 keeps its machine stack here, unless the second display file is open.
const TIMEX_STACK: Range<usize> = 0x6000..0x6200;
/// On a Spectrum, the text of a REM that begins a program is at this address.
const FIRST_REMARK: u16 = 23760;
const LONGEST_LOADER: usize = 256;
/// Loaders send the screen's channel to a RET, so that LOAD prints no names.
const SILENCING_POKE: &str = "POKE 23739,111";

const CALL: u8 = 0xCD;
const LOAD_BLOCK: u16 = 0x0556;
/// Three bytes of data may look like a CALL, so one machine must lead by this many routines.
const SURE_LEAD: usize = 4;
/// In much data, chance alone gives such a lead. So it must also cover what chance gives, this many times.
const TIMES_CHANCE: usize = 3;
/// OUT (F5),A, and then within a few bytes OUT (F6),A or IN A,(F6).
const SELECT_AY_REGISTER: [u8; 2] = [0xD3, 0xF5];
const USE_AY_REGISTER: [[u8; 2]; 2] = [[0xD3, 0xF6], [0xDB, 0xF6]];
const AY_ACCESS_SIZE: usize = 12;

/// The program that a medium starts, and the files that it may load after itself from a tape.
pub struct Parts {
    files: Vec<DiskFile>,
    programs: Vec<Vec<u8>>,
    /// The statements of each line of the programs, as text.
    lines: Vec<Vec<String>>,
}

impl Parts {
    pub fn of(software: &Software) -> Option<Self> {
        let catalogue = software.catalogue();
        let start = first_file(software, &catalogue)?;
        let is_disk = matches!(software.content, Content::Disk(_));
        let count = if is_disk { 1 } else { usize::MAX };
        let (mut files, mut programs, mut lines) = (Vec::new(), Vec::new(), Vec::new());
        let mut wants_program = true;
        for entry in catalogue.entries.into_iter().skip(start).take(count) {
            if let Some(program) = entry.program() {
                if !wants_program {
                    break;
                }
                let read = statements::lines(&program, Dialect::Timex).lines;
                let mut statements = read.iter().flat_map(|line| &line.statements);
                wants_program = statements.any(|text| loads_program(text));
                lines.extend(read.into_iter().map(|line| line.statements));
                programs.push(program);
            }
            files.push(entry.file);
        }
        Some(Self {
            files,
            programs,
            lines,
        })
    }

    fn contents(&self) -> impl Iterator<Item = &[u8]> {
        let whole = self.files.iter().flat_map(|file| &file.data);
        whole.map(|bytes| &bytes[..])
    }

    pub fn has_timex_statements(&self) -> bool {
        let mut statements = self.lines.iter().flatten();
        statements.any(|text| text.starts_with("ON ERR ") || text.starts_with("SOUND "))
    }

    pub fn has_timex_code(&self) -> bool {
        self.contents().any(uses_timex_ay) || self.mostly_calls(Dialect::Timex, Dialect::Spectrum)
    }

    pub fn sign(&self) -> Option<String> {
        // A statement after IF may be in a program that suits both machines.
        let mut always_run = (self.lines.iter())
            .flat_map(|line| line.iter().take_while(|text| !text.starts_with("IF ")));
        if let Some(sign) = always_run.find_map(|text| self.sign_in_statement(text)) {
            return Some(sign);
        }
        let mut calls_in_basic = self
            .programs
            .iter()
            .flat_map(|bytes| called_addresses(bytes));
        let sign = if calls_in_basic.any(|address| address == LOAD_BLOCK) {
            "its loader calls the Spectrum's tape routine"
        } else if let Some(sign) = self.files.iter().find_map(sign_in_file) {
            sign
        } else if self.mostly_calls(Dialect::Spectrum, Dialect::Timex) && !self.has_timex_code() {
            "its code calls several of the Spectrum's routines"
        } else {
            return None;
        };
        Some(sign.into())
    }

    fn sign_in_statement(&self, statement: &str) -> Option<String> {
        // Any other string may be text that only speaks of such a statement.
        let strings = statement.matches('"').count() / 2;
        if statement.starts_with("REM") || strings > statement.matches("VAL ").count() {
            return None;
        }
        let statement = statement.replace("VAL ", "").replace(['"', ':'], "");
        let number_after = |keyword| statement.split_once(keyword)?.1.trim().parse::<u16>().ok();
        if statement.trim() == SILENCING_POKE {
            Some(format!("its {SILENCING_POKE} is for a Spectrum's channels"))
        } else if let Some(address) = self.poke_into_loader(&statement) {
            Some(format!("its loader POKEs itself at {address}"))
        } else if let Some(address) = number_after("CLEAR ") {
            let is_low = BELOW_2068_PROGRAM.contains(&address);
            is_low.then(|| format!("its CLEAR {address} is too low for a 2068"))
        } else {
            let address = number_after("USR ")?;
            if address == FIRST_REMARK && self.programs.iter().any(|bytes| starts_with_code(bytes))
            {
                return Some(format!("it calls its own first line at {address}"));
            }
            is_only_in(Dialect::Spectrum, address).then(|| call_sign(address))
        }
    }

    /// The address, if the statement POKEs where a Spectrum would have a loader's own lines.
    fn poke_into_loader(&self, statement: &str) -> Option<u16> {
        let (address, _) = statement.trim().strip_prefix("POKE ")?.split_once(',')?;
        let address: u16 = address.trim().parse().ok()?;
        let offset = usize::from(address.checked_sub(BELOW_2068_PROGRAM.start)?);
        let is_loader = |bytes: &Vec<u8>| (offset + 1..=LONGEST_LOADER).contains(&bytes.len());
        self.programs.iter().any(is_loader).then_some(address)
    }

    fn mostly_calls(&self, dialect: Dialect, other: Dialect) -> bool {
        let mut is_called = [false; Rom::HOME_SIZE];
        for address in self.contents().flat_map(called_addresses) {
            if is_rom(address) {
                is_called[usize::from(address)] = true;
            }
        }
        let routines_of = |dialect| {
            let called = (0..).zip(&is_called).filter(|(_, is_called)| **is_called);
            called
                .filter(|&(address, _)| is_only_in(dialect, address))
                .count()
        };
        let called = is_called.iter().filter(|is_called| **is_called).count();
        let routines = (0..RAM_START).filter(|&address| is_only_in(dialect, address));
        let lead = routines_of(dialect).saturating_sub(routines_of(other));
        lead >= SURE_LEAD
            && lead >= SURE_LEAD + TIMES_CHANCE * called * routines.count() / Rom::HOME_SIZE
    }
}

/// The index of the file that opening `software` loads first.
fn first_file(software: &Software, catalogue: &Catalogue) -> Option<usize> {
    let mut entries = catalogue.entries.iter();
    match (&software.choice, &software.content) {
        (Some(choice), _) => {
            let chosen = catalogue.choose(choice).ok()?.location;
            entries.position(|entry| entry.location == chosen)
        }
        (None, Content::Disk(drive)) => drive.boot_file(),
        (None, _) => entries.position(Entry::is_program).or(Some(0)),
    }
}

fn loads_program(statement: &str) -> bool {
    statement.starts_with("LOAD ") && statement.trim_end_matches([':', ' ']).ends_with('"')
}

/// Whether a program begins with a REM that holds more than text.
fn starts_with_code(program: &[u8]) -> bool {
    const SAMPLE: usize = 8;
    match program {
        [_, _, _, _, REM, text @ ..] => !text.iter().take(SAMPLE).all(u8::is_ascii),
        _ => false,
    }
}

fn called_addresses(code: &[u8]) -> impl Iterator<Item = u16> {
    let calls = code.windows(3).filter(|bytes| bytes[0] == CALL);
    calls.map(|bytes| u16::from_le_bytes([bytes[1], bytes[2]]))
}

fn uses_timex_ay(code: &[u8]) -> bool {
    code.windows(AY_ACCESS_SIZE).any(|bytes| {
        let mut pairs = bytes.array_windows();
        bytes.starts_with(&SELECT_AY_REGISTER) && pairs.any(|pair| USE_AY_REGISTER.contains(pair))
    })
}

fn sign_in_file(file: &DiskFile) -> Option<&'static str> {
    let (bytes, start) = (file.data.as_ref().ok()?, usize::from(file.start));
    let channels = usize::from(CHANS)
        .checked_sub(start)
        .and_then(|offset| bytes.get(offset..));
    // A dump of a 2068's whole memory begins lower, and brings a stack of its own.
    let covers_stack = (BELOW_2068_PROGRAM.start.into()..TIMEX_STACK.start).contains(&start)
        && start + bytes.len() > TIMEX_STACK.end;
    match file.kind {
        FileKind::Program if bytes.len() > ROOM_FOR_2068_PROGRAM => {
            Some("it is too long for a 2068")
        }
        FileKind::Code if covers_stack => Some("its code loads over a 2068's stack"),
        FileKind::Code if channels?.starts_with(&SPECTRUM_CHANNELS.to_le_bytes()) => {
            Some("it loads a Spectrum's system variables")
        }
        _ => None,
    }
}
