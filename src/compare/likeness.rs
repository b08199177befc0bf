//! Comparing two screens whose fonts differ, by what does not depend on the letters' shapes.

use super::difference::{self, Kind};
use super::side::Side;
use crate::firmware::font::Glyph;
use crate::machine::picture::{
    BORDER_COLUMNS, BORDER_LINES, CELL_WIDTH, Rgb, SCREEN_COLUMNS, SCREEN_LINES, WIDTH,
};
use crate::operator::screen::screen_text::Alphabet;

/// The side of a patch, in a screenshot's pixels. It is four cells, over which letters average out.
const PATCH_SIZE: usize = 4 * CELL_WIDTH;
const PATCH_COLUMNS: usize = SCREEN_COLUMNS * CELL_WIDTH / PATCH_SIZE;
const PATCHES: usize = PATCH_COLUMNS * 2 * SCREEN_LINES / PATCH_SIZE;
/// How far a patch's mean red, green or blue may differ. Bold text moves it by less than half this.
const COLOUR_TOLERANCE: usize = 64;
/// A title in enlarged letters may spoil this many patches.
const MOST_UNLIKE_PATCHES: usize = PATCHES / 8;
const LOOK_FRAMES: u64 = 30;
/// Machines that are out of step may change their screens at different times, so a difference
/// must last for this many looks.
const LASTING_LOOKS: u32 = 5;

/// Compares the report, the border, the mode and the text. The machines must be in step.
pub fn in_text(genuine: &Side, ours: &Side) -> Option<(Kind, String)> {
    if let Some(description) = difference::in_border_or_mode(&genuine.screen(), &ours.screen()) {
        return Some((Kind::Screen, description));
    }
    let alphabets = [genuine, ours].map(|side| Alphabet::of(side.machine()));
    let mut rows = genuine.glyphs().into_iter().zip(ours.glyphs()).enumerate();
    let description = rows.find_map(|(row, (theirs, mine))| {
        let mut cells = theirs.into_iter().zip(mine).enumerate();
        cells.find_map(|(column, glyphs)| {
            Some(format!(
                "at {row},{column}, {}",
                in_cell(&alphabets, glyphs.into())?
            ))
        })
    })?;
    Some(difference::in_report(genuine, ours).unwrap_or((Kind::Screen, description)))
}

/// A cell that holds no character may be part of an enlarged or overprinted one, so it passes.
fn in_cell(alphabets: &[Alphabet; 2], glyphs: [Glyph; 2]) -> Option<String> {
    if glyphs[0] == glyphs[1] {
        return None;
    }
    let (theirs, mine) = (alphabets[0].find(glyphs[0])?, alphabets[1].find(glyphs[1])?);
    if theirs != mine {
        // A part of a picture can pass for a dot or a dash, but hardly for a letter.
        let has_letter = theirs.0.is_alphanumeric() || mine.0.is_alphanumeric();
        return has_letter.then(|| format!("genuine has {}, ours {}", name(theirs), name(mine)));
    }
    let (character, is_inverted) = mine;
    let ink = if is_inverted { 0 } else { u8::MAX };
    (joins(glyphs[0], ink) != joins(glyphs[1], ink))
        .then(|| format!("{character:?} joins up with its neighbours in only one font"))
}

fn name((character, is_inverted): (char, bool)) -> String {
    let style = if is_inverted { "inverse " } else { "" };
    format!("{style}{character:?}")
}

/// Whether a row of this glyph makes an unbroken line, and whether a column of it does.
fn joins(glyph: Glyph, ink: u8) -> [bool; 2] {
    let lines = glyph.map(|line| !(line ^ ink));
    let upright = lines.iter().fold(u8::MAX, |bits, line| bits & line);
    [lines.contains(&u8::MAX), upright != 0]
}

/// Looks at both pictures now and then, as if from across a room. The machines need not be in step.
#[derive(Clone, Default)]
pub struct PictureWatch {
    next_frame: u64,
    unlike_looks: u32,
}

impl PictureWatch {
    pub fn look(&mut self, frame: u64, genuine: &Side, ours: &Side) -> Option<String> {
        if frame < self.next_frame {
            return None;
        }
        self.next_frame = frame + LOOK_FRAMES;
        let [theirs, mine] = [genuine, ours].map(Side::screenshot);
        let is_unlike = |&patch: &usize| {
            let [theirs, mine] = [&theirs, &mine].map(|pixels| mean_colour(pixels, patch));
            (0..3).any(|part| theirs[part].abs_diff(mine[part]) > COLOUR_TOLERANCE)
        };
        let unlike = (0..PATCHES).filter(is_unlike).count();
        self.unlike_looks = if unlike > MOST_UNLIKE_PATCHES {
            self.unlike_looks + 1
        } else {
            0
        };
        (self.unlike_looks >= LASTING_LOOKS)
            .then(|| format!("{unlike} of the picture's {PATCHES} patches have another colour"))
    }
}

fn mean_colour(pixels: &[Rgb], patch: usize) -> [usize; 3] {
    let left = BORDER_COLUMNS * CELL_WIDTH + patch % PATCH_COLUMNS * PATCH_SIZE;
    let top = 2 * BORDER_LINES + patch / PATCH_COLUMNS * PATCH_SIZE;
    let mut sums = [0; 3];
    for line in pixels.chunks(WIDTH).skip(top).take(PATCH_SIZE) {
        for pixel in &line[left..][..PATCH_SIZE] {
            (0..3).for_each(|part| sums[part] += usize::from(pixel[part]));
        }
    }
    sums.map(|sum| sum / (PATCH_SIZE * PATCH_SIZE))
}
