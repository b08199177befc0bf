//! What the printer has printed, kept as a picture of the paper and as text.

use std::path::PathBuf;

use anyhow::Result;

use super::screen_text::{Alphabet, GLYPH_SIZE};
use super::{Notice, files};
use crate::formats::png;
use crate::machine::Machine;
use crate::machine::printer::{DOTS, DotRow};

/// The files are written once the printer has been still for this long.
const QUIET_FRAMES: u32 = 30;

pub struct Printout {
    pub picture: PathBuf,
    pub rows: Vec<DotRow>,
    pub text: String,
    frames_until_written: Option<u32>,
}

impl Printout {
    /// The text goes beside `picture`, with the extension `txt`.
    pub fn new(picture: PathBuf) -> Self {
        Self {
            picture,
            rows: Vec::new(),
            text: String::new(),
            frames_until_written: None,
        }
    }

    /// A row of text is read as soon as it is whole, while its font is still the machine's.
    pub fn add(&mut self, row: DotRow, machine: &Machine) {
        self.rows.push(row);
        self.frames_until_written = Some(QUIET_FRAMES);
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
        self.frames_until_written.take()?;
        Some(
            self.write_files()
                .map_or_else(Notice::Failure, |()| Notice::Printed(self.picture.clone())),
        )
    }

    fn write_files(&self) -> Result<()> {
        files::write(
            &self.picture,
            &png::encode_dots(self.rows.as_flattened(), DOTS)?,
        )?;
        files::write(&self.picture.with_extension("txt"), self.text.as_bytes())
    }
}
