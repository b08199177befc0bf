//! Carrying a script out.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, bail};
use thiserror::Error;

use super::{Command, Script};
use crate::formats::png::{self, PngError};
use crate::machine::Keys;
use crate::machine::picture::{HEIGHT, WIDTH};
use crate::operator::screen_text::{self, Glance};
use crate::operator::software::Software;
use crate::operator::{Notice, Operator, files};

const RELEASE_FRAMES: u32 = 8;
/// How long `type` waits for the machine to take a key.
const TYPING_PATIENCE: u32 = 3600;
/// And for it to have dealt with the last.
const LONGEST_RELEASE: u32 = 60;

/// An expectation that failed, as against a script or file that is at fault.
#[derive(Debug, Error)]
#[error("{cause}")]
pub struct Unmet {
    pub cause: String,
    /// The screen at the time, as text.
    pub screen: Vec<String>,
}

struct Run<'a> {
    operator: &'a mut Operator,
    output: &'a mut dyn Write,
    warn: &'a mut dyn FnMut(&Notice),
}

impl Script {
    /// Stops at the first failure, which is an [`Unmet`] if it was an expectation.
    pub fn run(
        &self,
        operator: &mut Operator,
        output: &mut dyn Write,
        warn: &mut dyn FnMut(&Notice),
    ) -> Result<()> {
        let mut run = Run {
            operator,
            output,
            warn,
        };
        run.heed_notices()?;
        for line in &self.lines {
            run.command(&line.command)
                .with_context(|| line.place.clone())?;
        }
        run.operator.finish();
        run.heed_notices()
    }
}

impl Run<'_> {
    fn command(&mut self, command: &Command) -> Result<()> {
        match command {
            Command::Open(path) => {
                self.operator.open(&Software::read(path)?)?;
                self.heed_notices()
            }
            Command::Wait(frames) => self.hold(Keys::NONE, *frames),
            Command::Until { text, limit } => self.until(text, *limit),
            Command::Key { keys, frames } => {
                self.hold(*keys, *frames)?;
                self.hold(Keys::NONE, RELEASE_FRAMES)
            }
            Command::Type(codes) => self.type_codes(codes),
            Command::Poke { address, bytes } => {
                (*address..=u16::MAX)
                    .zip(bytes)
                    .for_each(|(address, &byte)| self.operator.poke(address, byte));
                Ok(())
            }
            Command::Peek { address, count } => {
                let addresses = (*address..=u16::MAX).take(*count as usize);
                let hex: String = addresses
                    .map(|at| format!("{:02x}", self.operator.machine().peek(at)))
                    .collect();
                self.print(&hex)
            }
            Command::Reset => {
                self.operator.reset();
                Ok(())
            }
            Command::Text => self.print(&self.screen().join("\n")),
            Command::Frames => self.print(&self.operator.machine().frames().to_string()),
            Command::Export(path) => {
                self.operator.export(path)?;
                self.heed_notices()
            }
            Command::Expect(text) if self.shows(text) => Ok(()),
            Command::Expect(text) => self.fail(format!("\"{text}\" is not on the screen")),
            Command::ExpectScreenshot(path) => self.expect_screenshot(path),
        }
    }

    fn hold(&mut self, keys: Keys, frames: u32) -> Result<()> {
        (0..frames).try_for_each(|_| {
            self.operator.run_frame(keys);
            self.heed_notices()
        })
    }

    fn type_codes(&mut self, codes: &[u8]) -> Result<()> {
        self.operator.typist_mut().type_codes(codes);
        let (mut left, mut ignored_for) = (codes.len(), 0);
        while left > 0 {
            self.hold(Keys::NONE, 1)?;
            let before = std::mem::replace(&mut left, self.operator.typist().keys_waiting());
            ignored_for = if left == before { ignored_for + 1 } else { 0 };
            if ignored_for == TYPING_PATIENCE {
                return self.fail(format!(
                    "the machine took no key for {TYPING_PATIENCE} frames, with {left} still to type"
                ));
            }
        }
        self.hold(Keys::NONE, RELEASE_FRAMES)?;
        for _ in RELEASE_FRAMES..LONGEST_RELEASE {
            if self.operator.is_about_to_look() {
                break;
            }
            self.hold(Keys::NONE, 1)?;
        }
        Ok(())
    }

    fn heed_notices(&mut self) -> Result<()> {
        for notice in self.operator.take_notices() {
            match notice {
                Notice::Failure(error) => return Err(error),
                Notice::Warning(_) => (self.warn)(&notice),
                Notice::Saved { .. } | Notice::Printed(_) => {}
            }
        }
        Ok(())
    }

    fn until(&mut self, text: &str, limit: u32) -> Result<()> {
        let mut last_read = None;
        for frames_left in (0..=limit).rev() {
            let glance = Some(Glance::at(self.operator.machine()));
            if glance != last_read && self.shows(text) {
                return Ok(());
            }
            last_read = glance;
            self.hold(Keys::NONE, frames_left.min(1))?;
        }
        self.fail(format!("\"{text}\" did not appear within {limit} frames"))
    }

    fn expect_screenshot(&self, path: &Path) -> Result<()> {
        let name = path.display();
        if !path.exists() {
            return self.fail(format!("the expected picture {name} does not exist"));
        }
        let expected = match png::decode(&files::read(path)?, WIDTH, HEIGHT) {
            Ok(pixels) => pixels,
            Err(error @ PngError::OtherSize(..)) => {
                return self.fail(format!("{name}: {error}, not {WIDTH}x{HEIGHT}"));
            }
            Err(error) => bail!("{name}: {error}"),
        };
        let actual = self.operator.screenshot();
        let mut differences = (0..actual.len()).filter(|&index| actual[index] != expected[index]);
        let Some(first) = differences.next() else {
            return Ok(());
        };
        let (count, x, y) = (differences.count() + 1, first % WIDTH, first / WIDTH);
        self.fail(format!(
            "the screen differs from {name} in {count} pixels, the first at ({x}, {y})"
        ))
    }

    fn shows(&self, text: &str) -> bool {
        screen_text::read(self.operator.machine())
            .iter()
            .any(|row| row.contains(text))
    }

    fn screen(&self) -> Vec<String> {
        screen_text::read(self.operator.machine())
            .iter()
            .map(|row| row.trim_end().to_string())
            .collect()
    }

    fn print(&mut self, text: &str) -> Result<()> {
        writeln!(self.output, "{text}").context("cannot write to standard output")
    }

    fn fail(&self, cause: String) -> Result<()> {
        Err(Unmet {
            cause,
            screen: self.screen(),
        }
        .into())
    }
}
