//! Finding and wording the ways in which the two machines differ.

use std::fmt;
use std::ops::RangeInclusive;

use super::side::{Side, SyncPoint, VideoState};
use crate::machine::scld::{self, BITMAP_SIZE, DISPLAY_FILE_SIZE};
use crate::operator::screen::screen_text;

/// Our time, as a part of the genuine ROM's.
pub const ACCEPTED_TIME_RATIO: RangeInclusive<f64> = 0.7..=1.3;
const BYTES_SHOWN: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// They go on to different statements, or to different machine code.
    Course,
    Report,
    Screen,
    Variables,
    /// The program in memory, or what was saved.
    Program,
    Time,
}

impl Kind {
    pub const HIDDEN: [Self; 3] = [Self::Variables, Self::Program, Self::Time];

    pub fn is_visible(self) -> bool {
        !Self::HIDDEN.contains(&self)
    }
}

#[derive(Clone)]
pub struct Difference {
    pub kind: Kind,
    pub after: Option<SyncPoint>,
    pub frame: u64,
    pub description: String,
}

impl fmt::Display for Difference {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            kind,
            after,
            frame,
            description,
        } = self;
        write!(
            formatter,
            "{kind:?} after {}, frame {frame}: {description}",
            location(*after)
        )
    }
}

pub fn location(sync_point: Option<SyncPoint>) -> String {
    match sync_point {
        Some(SyncPoint::Statement {
            line: 0x8000..,
            number,
        }) => format!("0:{number}"),
        Some(SyncPoint::Statement { line, number }) => format!("{line}:{number}"),
        Some(SyncPoint::Code(address)) => format!("code at {address:04X}"),
        Some(SyncPoint::WildRun) => "a wild run".to_string(),
        None => "nothing".to_string(),
    }
}

pub fn on_screen(genuine: &Side, ours: &Side) -> Option<(Kind, String)> {
    let (theirs, mine) = (genuine.screen(), ours.screen());
    if theirs == mine {
        return None;
    }
    if let Some(difference) = in_report(genuine, ours) {
        return Some(difference);
    }
    let first = theirs
        .bytes
        .iter()
        .zip(&mine.bytes)
        .position(|(a, b)| a != b);
    let Some(index) = first else {
        return Some((Kind::Screen, in_border_or_mode(&theirs, &mine)?));
    };
    let offset = index % DISPLAY_FILE_SIZE;
    let (part, row) = match (0..192).find(|&line| scld::line_offset(line) == offset & !31) {
        Some(line) => ("pixels", line / 8),
        None => ("attribute", (offset - BITMAP_SIZE) / 32),
    };
    let [their_row, my_row] =
        [genuine, ours].map(|side| screen_text::read(side.machine()).remove(row));
    let description = format!(
        "{part} at {row},{}\n    genuine {:02X} |{their_row}|\n    ours    {:02X} |{my_row}|",
        offset % 32,
        theirs.bytes[index],
        mine.bytes[index]
    );
    Some((Kind::Screen, description))
}

pub fn in_report(genuine: &Side, ours: &Side) -> Option<(Kind, String)> {
    let [theirs, mine] = [genuine, ours].map(|side| side.report().unwrap_or_default());
    (theirs != mine).then(|| {
        (
            Kind::Report,
            format!("genuine \"{theirs}\", ours \"{mine}\""),
        )
    })
}

pub fn in_border_or_mode(theirs: &VideoState, mine: &VideoState) -> Option<String> {
    ((theirs.border, theirs.mode) != (mine.border, mine.mode)).then(|| {
        format!(
            "genuine has border {} and mode {}, ours {} and {}",
            theirs.border, theirs.mode, mine.border, mine.mode
        )
    })
}

pub fn in_bytes(genuine: &[u8], ours: &[u8]) -> Option<String> {
    if genuine == ours {
        return None;
    }
    let first = genuine.iter().zip(ours).take_while(|(a, b)| a == b).count();
    let start = first.saturating_sub(BYTES_SHOWN / 2);
    let [genuine, ours] =
        [genuine, ours].map(|bytes| &bytes[start..bytes.len().min(start + BYTES_SHOWN)]);
    Some(format!(
        "from byte {start}, genuine {genuine:02X?}, ours {ours:02X?}"
    ))
}

pub fn in_time(genuine: &Side, ours: &Side) -> Option<String> {
    (!ACCEPTED_TIME_RATIO.contains(&(ours.time() as f64 / genuine.time() as f64))).then(|| {
        format!(
            "genuine {} frames, ours {}",
            genuine.frames(),
            ours.frames()
        )
    })
}
