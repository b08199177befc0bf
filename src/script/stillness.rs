//! Whether the picture has stopped changing. FLASH does not count as a change.

use anyhow::Result;

use super::masks::Masks;
use super::run::ScriptRun;
use crate::machine::Keys;
use crate::machine::picture::{CELL_WIDTH, COLUMNS, PALETTE, Picture, ShownCell, WIDTH};
use crate::operator::{Operator, hooks};

/// A picture is still once it has been the same for this many frames.
pub const STILL_FRAMES: u32 = 30;

/// Pictures that are stored differently may look alike, as when ink and paper are the same.
fn looks_different(old: &Picture, new: &Picture, masks: &Masks) -> bool {
    let shows = |line: usize, column: usize, old: ShownCell, new: ShownCell| {
        let [old, new] = [old, new].map(|cell| cell.render(|colour| PALETTE[usize::from(colour)]));
        let start = 2 * line * WIDTH + column * CELL_WIDTH;
        // Each line is two rows of pixels.
        let is_masked = |x| masks.cover_pixel(start + x) && masks.cover_pixel(start + WIDTH + x);
        (0..CELL_WIDTH).any(|x| old[x] != new[x] && !is_masked(x))
    };
    let mut lines = old
        .shown_lines(false)
        .zip(new.shown_lines(false))
        .enumerate();
    old != new
        && lines.any(|(line, (old, new))| {
            (0..COLUMNS).any(|x| old[x] != new[x] && shows(line, x, old[x], new[x]))
        })
}

/// Runs until the picture is still, outside `masks`. Tells whether that came within `limit` frames.
pub fn run_until_still(run: &mut ScriptRun, masks: &Masks, limit: u32) -> Result<bool> {
    let (mut last, mut still_frames) = (run.operator().machine().picture().clone(), 0);
    for _ in 0..limit {
        run.hold(Keys::NONE, 1)?;
        let picture = run.operator().machine().picture();
        still_frames = if looks_different(&last, picture, masks) {
            0
        } else {
            still_frames + 1
        };
        if still_frames == STILL_FRAMES {
            return Ok(true);
        }
        last.clone_from(picture);
    }
    Ok(false)
}

/// In how many frames the picture will change outside `masks`, if that is soon. A copy finds out.
pub fn frames_to_next_change(operator: &Operator, masks: &Masks) -> Option<u32> {
    let (now, mut ahead) = (operator.next_picture(), operator.machine().clone());
    // The rest of a frame that has begun would show what was drawn before now.
    hooks::run_frame(&mut ahead, Keys::NONE);
    (1..=STILL_FRAMES).find(|_| {
        hooks::run_frame(&mut ahead, Keys::NONE);
        looks_different(&now, ahead.picture(), masks)
    })
}
