//! What the printer has printed, kept as a picture of the paper and as text.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::screen_text::{Alphabet, GLYPH_SIZE};
use super::{Notice, files};
use crate::formats::png;
use crate::machine::Machine;
use crate::machine::picture::Rgb;
use crate::machine::printer::{self, DOTS, DotRow};

/// The files are written once the printer has been still for this long.
const QUIET_FRAMES: u32 = 30;

#[derive(Default)]
pub struct Printout {
    /// The text goes beside it, with the extension `txt`. Without it, nothing is written.
    pub picture: Option<PathBuf>,
    pub rows: Vec<DotRow>,
    pub text: String,
    frames_until_written: Option<u32>,
    /// The files lack some of the rows, perhaps because writing them failed.
    is_out_of_date: bool,
}

impl Printout {
    pub fn kept_in(picture: PathBuf) -> Self {
        Self {
            picture: Some(picture),
            ..Self::default()
        }
    }

    pub fn pixels(&self) -> Vec<Rgb> {
        self.rows
            .iter()
            .flat_map(printer::dots)
            .map(|is_black| [if is_black { 0 } else { u8::MAX }; 3])
            .collect()
    }

    /// A row of text is read as soon as it is whole, while its font is still the machine's.
    pub fn add(&mut self, row: DotRow, machine: &Machine) {
        self.rows.push(row);
        (self.frames_until_written, self.is_out_of_date) = (Some(QUIET_FRAMES), true);
        if let ([.., lines], []) = self.rows.as_chunks::<GLYPH_SIZE>() {
            let alphabet = Alphabet::of(machine);
            let text: String = (0..row.len())
                .map(|column| alphabet.read(lines.map(|line| line[column])))
                .collect();
            self.text += text.trim_end();
            self.text.push('\n');
        }
    }

    /// Call this every frame.
    pub fn tick(&mut self) -> Option<Notice> {
        let frames = self.frames_until_written.as_mut()?;
        *frames -= 1;
        if *frames == 0 { self.write() } else { None }
    }

    /// Writes the files, if they are out of date.
    pub fn write(&mut self) -> Option<Notice> {
        self.frames_until_written = None;
        let picture = self.picture.clone().filter(|_| self.is_out_of_date)?;
        let written = self.write_files(&picture);
        self.is_out_of_date = written.is_err();
        Some(written.map_or_else(Notice::Failure, |()| Notice::Printed(picture)))
    }

    fn write_files(&self, picture: &Path) -> Result<()> {
        files::write(picture, &png::encode_dots(self.rows.as_flattened(), DOTS)?)?;
        files::write(&picture.with_extension("txt"), self.text.as_bytes())
    }
}
