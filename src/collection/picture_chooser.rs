//! Choosing the picture that shows a program best, from those that it has drawn.

use std::collections::HashSet;
use std::ops::Range;

use crate::basic::system::{DF_SZ, SHOWS_MESSAGE, TV_FLAG};
use crate::firmware::font::GLYPH_SIZE;
use crate::machine::picture::{
    BORDER_COLUMNS, BORDER_LINES, Picture, Rgb, SCREEN_COLUMNS, SCREEN_LINES,
};
use crate::machine::scld::{DISPLAY_FILE, line_offset};
use crate::machine::{Machine, is_rom};
use crate::operator::screen::screen_text::{self, ROWS};

/// What LOAD prints before the name of each file.
const LOAD_MESSAGES: [&str; 4] = [
    "Program: ",
    "Bytes: ",
    "Number array: ",
    "Character array: ",
];
/// No report, and not the ROM's greeting, has more rows.
const TALLEST_MESSAGE: usize = 6;
/// More inked cells than this make a picture no better, so a full page of text can lose to a title.
const ENOUGH_CELLS: u32 = 300;
const ENOUGH_COLOURS: usize = 7;
/// A cell is noise, as when code is loaded into the screen, if this many of its 128 half-pixels
/// differ from those one line up, and also from those two lines up. Text has about 25.
const NOISY_CHANGES: u32 = 42;
/// After a key, a picture must be this much better, in percent, to replace a title.
const MARGIN_AFTER_KEY: u32 = 140;

#[derive(Default)]
pub struct PictureChooser {
    best: Option<Picture>,
    /// What another picture must exceed.
    score_to_beat: u32,
    /// A key has come since the best picture.
    has_had_key: bool,
    last: Option<Picture>,
    has_changed: bool,
}

/// Whether the lower screen has a report or another message of the ROM's.
pub fn shows_message(machine: &Machine) -> bool {
    machine.peek(TV_FLAG) & SHOWS_MESSAGE != 0
        && usize::from(machine.peek(DF_SZ)) <= TALLEST_MESSAGE
        && is_rom(machine.pc())
}

impl PictureChooser {
    /// Considers the last frame, and tells whether it is the best so far.
    pub fn offer(&mut self, machine: &Machine) -> bool {
        let before = self.score_to_beat;
        self.consider(machine, machine.picture());
        self.score_to_beat > before
    }

    /// Considers what is in video RAM now.
    pub fn offer_still(&mut self, machine: &Machine) {
        self.consider(machine, &machine.still_picture());
    }

    fn consider(&mut self, machine: &Machine, picture: &Picture) {
        if self.last.as_ref() == Some(picture) {
            return;
        }
        self.has_changed = self.last.replace(picture.clone()).is_some();
        // Taking the ROM's words out can only lower the score, and costs more than scoring does.
        if score(picture) <= self.score_to_beat {
            return;
        }
        let picture = without_messages(machine).unwrap_or_else(|| picture.clone());
        let score = score(&picture);
        if score > self.score_to_beat {
            (self.best, self.score_to_beat, self.has_had_key) = (Some(picture), score, false);
        }
    }

    pub fn note_key(&mut self) {
        if !std::mem::replace(&mut self.has_had_key, true) {
            self.score_to_beat = self.score_to_beat * MARGIN_AFTER_KEY / 100;
        }
        self.has_changed = false;
    }

    /// Whether the picture has changed since the last key.
    pub fn is_moving(&self) -> bool {
        self.has_changed
    }

    pub fn has_picture(&self) -> bool {
        self.best.is_some()
    }

    pub fn into_picture(self) -> Option<Picture> {
        self.best
    }
}

/// The picture without the rows that the ROM has written, if it has any.
fn without_messages(machine: &Machine) -> Option<Picture> {
    let lower_screen = match shows_message(machine) {
        true => ROWS - usize::from(machine.peek(DF_SZ))..ROWS,
        false => Range::default(),
    };
    let is_message = |(row, text): &(usize, String)| {
        let text = text.trim_end();
        // The message may be only half printed.
        let is_load_message =
            |start: &&str| text.starts_with(start) || text.len() > 1 && start.starts_with(text);
        lower_screen.contains(row) || LOAD_MESSAGES.iter().any(is_load_message)
    };
    let rows = screen_text::read(machine).into_iter().enumerate();
    let mut rows = rows.filter(is_message).peekable();
    rows.peek()?;
    let mut copy = machine.clone();
    for line in rows.flat_map(|(row, _)| row * GLYPH_SIZE..(row + 1) * GLYPH_SIZE) {
        copy.poke_bytes(
            DISPLAY_FILE + line_offset(line) as u16,
            &[0; SCREEN_COLUMNS],
        );
    }
    Some(copy.still_picture())
}

/// Grows with the cells that show something, and with their colours. A blank screen scores 0.
fn score(picture: &Picture) -> u32 {
    let (mut inked, mut noisy, mut colours) = (0_u32, 0, HashSet::<Rgb>::new());
    let mut last_colours = None;
    for top in (BORDER_LINES..BORDER_LINES + SCREEN_LINES).step_by(GLYPH_SIZE) {
        for column in BORDER_COLUMNS..BORDER_COLUMNS + SCREEN_COLUMNS {
            let [paper, ink] = picture.colours(top + GLYPH_SIZE / 2, column, false);
            let pixels = |line: usize| picture.pixels(line, column);
            let lines = top..top + GLYPH_SIZE;
            let changes = |step: usize| -> u32 {
                let differences = lines.clone().map(|line| pixels(line) ^ pixels(line - step));
                differences.map(u16::count_ones).sum()
            };
            let has_ink = ink != paper && lines.clone().any(|line| pixels(line) != 0);
            let shown = [paper, if has_ink { ink } else { paper }];
            let is_new_colour = last_colours.replace(shown) != Some(shown);
            if has_ink && changes(1).min(changes(2)) >= NOISY_CHANGES {
                noisy += 1;
            } else if has_ink || is_new_colour {
                inked += 1;
            }
            if is_new_colour {
                colours.extend(shown);
            }
        }
    }
    // The first cell always has a new colour.
    let cells = inked.saturating_sub(1 + noisy).min(ENOUGH_CELLS);
    (cells * 100).isqrt() * (2 + colours.len().min(ENOUGH_COLOURS) as u32)
}
