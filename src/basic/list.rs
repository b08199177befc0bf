//! From a program's bytes to a listing that gives the same bytes back.
//!
//! Each line is written in the plainest way that is found to read back exactly.

use super::escapes;
use super::line::{self, Context};
use super::listing::{END_OF_LINE, LAST_LINE};
use super::rows::{self, RAW_BYTES};
use super::spell::{self, Care};

/// Each line may spoil a name for the next. After so many rounds of that, all are guarded.
const MOST_ROUNDS: usize = 8;
const LINE_HEADER: usize = 4;
/// Where a line number's high byte would be, this and above is something else.
const NOT_A_LINE: u8 = 0x40;

pub(super) struct Line<'a> {
    pub bytes: &'a [u8],
    /// It is as long as it says, and ends as a line does.
    pub is_whole: bool,
    /// No way of spelling it will do, or it is out of order.
    care: Option<Care>,
}

impl Line<'_> {
    pub(super) fn number(&self) -> Option<u16> {
        let is_whole = self.bytes.len() > LINE_HEADER && self.bytes[0] < NOT_A_LINE;
        is_whole.then(|| u16::from_be_bytes([self.bytes[0], self.bytes[1]]))
    }

    pub(super) fn text(&self) -> &[u8] {
        let text = self.bytes.get(LINE_HEADER..).unwrap_or_default();
        text.strip_suffix(&[END_OF_LINE]).unwrap_or(text)
    }

    fn reads_back(&self, care: Care, context: &mut Context) -> bool {
        let mut symbols = Vec::new();
        let notes = context.notes.len();
        let spelled = spell::line(self.text(), care);
        if !rows::is_listing(&format!("1 {spelled}")) {
            return false;
        }
        let text = escapes::expand(&spelled, 1, &mut symbols)
            .and_then(|_| line::tokenize(&symbols, context));
        text.is_ok_and(|text| text == self.text()) && context.notes.len() == notes
    }

    fn write(&self) -> String {
        let spelled = |care: Care| {
            format!(
                "{:4} {}",
                self.number().unwrap_or(0),
                spell::line(self.text(), care)
            )
        };
        let raw = format!("{RAW_BYTES}{}\n", spell::raw(self.bytes));
        match (self.care, self.number()) {
            (Some(care), _) => format!("{}\n", spelled(care).trim_end()),
            (None, Some(_)) => format!("# {}\n{raw}", spelled(Care::Plain).trim()),
            (None, None) => raw,
        }
    }
}

pub(super) fn split(mut program: &[u8]) -> Vec<Line<'_>> {
    let (mut lines, mut last) = (Vec::new(), None);
    while !program.is_empty() {
        let length = match *program {
            [first, _, low, high, ..] if first < NOT_A_LINE => {
                LINE_HEADER + usize::from(u16::from_le_bytes([low, high]))
            }
            _ => usize::MAX,
        };
        let bytes;
        (bytes, program) = program.split_at(length.min(program.len()));
        let is_whole = bytes.len() == length && bytes.ends_with(&[END_OF_LINE]);
        let mut line = Line {
            bytes,
            is_whole,
            care: None,
        };
        if is_whole && line.number() > last && line.number() <= Some(LAST_LINE) {
            (last, line.care) = (line.number(), Some(Care::Plain));
        }
        lines.push(line);
    }
    lines
}

pub fn list(program: &[u8]) -> String {
    let mut lines = split(program);
    // How one line is written can change which words are names in another.
    for round in 0.. {
        if round == MOST_ROUNDS {
            lines
                .iter_mut()
                .for_each(|line| line.care = line.care.and(Some(Care::Guarded)));
        }
        let mut context = Context::default();
        let mut misread = || -> Vec<usize> {
            let is_misread = |line: &Line, context: &mut Context| {
                line.care
                    .is_some_and(|care| !line.reads_back(care, context))
            };
            (0..lines.len())
                .filter(|&index| is_misread(&lines[index], &mut context))
                .collect()
        };
        misread();
        let misread = misread();
        if misread.is_empty() {
            break;
        }
        for index in misread {
            lines[index].care = (lines[index].care == Some(Care::Plain)).then_some(Care::Guarded);
        }
    }
    lines.iter().map(Line::write).collect()
}
