//! How a picture, a text or a tape differs from the one that was expected.

use anyhow::{Result, bail, ensure};

use crate::formats::png::{self, PngError};
use crate::formats::scr;
use crate::formats::tape::tap;
use crate::machine::picture::Rgb;

const WRONG_PIXEL: Rgb = [0xFF, 0x00, 0x00];
const MASKED_PIXEL: Rgb = [0xB0, 0xC8, 0xF0];

#[derive(Default)]
pub struct Mismatch {
    pub cause: String,
    /// A PNG with the wrong pixels marked.
    pub difference: Option<Vec<u8>>,
    pub differing_rows: Vec<String>,
}

impl From<String> for Mismatch {
    fn from(cause: String) -> Self {
        Self {
            cause,
            ..Self::default()
        }
    }
}

/// `differing_rows` is given the expected pixels, if they differ.
pub fn compare_pictures(
    actual: &[Rgb],
    width: usize,
    expected: &[u8],
    is_masked: impl Fn(usize) -> bool,
    differing_rows: impl FnOnce(&[Rgb]) -> Vec<String>,
) -> Result<Option<Mismatch>> {
    let height = actual.len() / width;
    let expected = match png::decode(expected, width, height) {
        Ok(pixels) => pixels,
        Err(error @ PngError::OtherSize(..)) => {
            return Ok(Some(format!(": {error}, not {width}x{height}").into()));
        }
        Err(error) => bail!("{error}"),
    };
    let is_wrong = |index: &usize| actual[*index] != expected[*index] && !is_masked(*index);
    let mut wrong = (0..actual.len()).filter(is_wrong);
    let Some(first) = wrong.next() else {
        return Ok(None);
    };
    let (count, x, y) = (wrong.count() + 1, first % width, first / width);
    let mark = |index: usize| match actual[index].map(u32::from).iter().sum::<u32>() {
        _ if is_wrong(&index) => WRONG_PIXEL,
        _ if is_masked(index) => MASKED_PIXEL,
        // The rest is faded, to show where the marks are.
        light => [0xC0 + (light / 12) as u8; 3],
    };
    let pixels = if count == 1 { "pixel" } else { "pixels" };
    Ok(Some(Mismatch {
        cause: format!(" in {count} {pixels}, the first at ({x}, {y})"),
        differing_rows: differing_rows(&expected),
        difference: Some(png::encode(
            &(0..actual.len()).map(mark).collect::<Vec<Rgb>>(),
            width,
        )?),
    }))
}

/// Spaces at the end of a row do not count, nor do empty rows at the end.
pub fn compare_rows(
    actual: &[String],
    expected: &str,
    is_masked: impl Fn(usize, usize) -> bool,
) -> Option<String> {
    let expected: Vec<&str> = expected.lines().collect();
    (0..actual.len().max(expected.len())).find_map(|row| {
        let seen = actual.get(row).map_or("", |text| text.trim_end());
        let wanted = expected.get(row).map_or("", |text| text.trim_end());
        let at = |text: &str, column: usize| text.chars().nth(column).unwrap_or(' ');
        let mut columns = 0..seen.chars().count().max(wanted.chars().count());
        let differs =
            columns.any(|column| at(seen, column) != at(wanted, column) && !is_masked(row, column));
        differs.then(|| format!(":{}: it has \"{seen}\", not \"{wanted}\"", row + 1))
    })
}

/// Compares two SCR files byte for byte, but for the cells that are masked.
pub fn compare_screens(
    actual: &[u8],
    expected: &[u8],
    is_masked: impl Fn(usize, usize) -> bool,
) -> Result<Option<String>> {
    let (size, wanted_size) = (actual.len(), expected.len());
    ensure!(
        scr::is_size(wanted_size),
        "this is not an SCR file: it has {wanted_size} bytes"
    );
    if size != wanted_size {
        return Ok(Some(format!(
            ": as an SCR it takes {size} bytes, not {wanted_size}"
        )));
    }
    let differing = (0..size).filter(|&offset| actual[offset] != expected[offset]);
    let mut cells = differing
        .map(|offset| scr::cell_of(offset, size))
        .filter(|cell| cell.is_none_or(|(row, column)| !is_masked(row, column)));
    Ok(cells.next().map(|first| match (first, cells.count() + 1) {
        (None, _) => " in its palette, or in the colour that port FF gives it".to_string(),
        (Some((row, column)), 1) => format!(" in 1 byte, at row {row}, column {column}"),
        (Some((row, column)), count) => {
            format!(" in {count} bytes, the first at row {row}, column {column}")
        }
    }))
}

pub fn compare_tapes(actual: &[u8], expected: &[u8]) -> Option<String> {
    let [seen, wanted] = [actual, expected].map(tap::blocks);
    let Some(block) = seen
        .iter()
        .zip(&wanted)
        .position(|(seen, wanted)| seen != wanted)
    else {
        return (seen.len() != wanted.len())
            .then(|| format!(": it has {} blocks, not {}", seen.len(), wanted.len()));
    };
    let same = seen[block]
        .iter()
        .zip(&*wanted[block])
        .take_while(|(seen, wanted)| seen == wanted);
    Some(format!(" at byte {} of block {}", same.count(), block + 1))
}
