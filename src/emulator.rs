//! The library's face: scripts, for a test that is written in Rust.

use std::fmt;
use std::panic::Location;
use std::path::Path;
use std::sync::Arc;

use crate::firmware::rom;
use crate::host::DISK;
use crate::media::Setup;
use crate::notation::quote;
use crate::operator::Operator;
use crate::printable::printable;
use crate::script::{FailedExpectation, Runner, Script, suite};

/// A TS 2068 with no window or sound device, which runs only while a method does.
///
/// Each method is the script command of its name, as under `ts2068 test`: time is counted in
/// emulated frames, and a BASIC error that is not expected is a failure. Paths are relative to the
/// current folder, which for `cargo test` is the package's.
pub struct Emulator(Runner);

/// Why a method failed. It prints as the place, the cause, and the screen as text.
pub struct Error(String);

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

/// The same as `Display`, since this is what a test that fails prints.
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl std::error::Error for Error {}

impl Error {
    /// The pictures of a failure are named after `caller`.
    fn of(error: &anyhow::Error, caller: &Location) -> Self {
        let mut lines = vec![printable(format_args!("{error:#}"))];
        if let Some(failed_expectation) = error.downcast_ref::<FailedExpectation>() {
            let mut stem =
                suite::output_stem(suite::OUTPUT_FOLDER.as_ref(), caller.file().as_ref());
            stem.as_mut_os_string().push(format!("-{}", caller.line()));
            lines.extend(failed_expectation.framed_screen());
            lines.extend(
                failed_expectation
                    .write_artifacts(&stem)
                    .iter()
                    .map(printable),
            );
        }
        Self(lines.join("\n"))
    }
}

#[track_caller]
fn call_location() -> String {
    let caller = Location::caller();
    format!("{}:{}", caller.file(), caller.line())
}

impl Default for Emulator {
    fn default() -> Self {
        Self::new()
    }
}

impl Emulator {
    /// Switches on with the built-in firmware.
    pub fn new() -> Self {
        Self::of(rom::built_in().into())
    }

    /// Switches on with a ROM image, as `--rom` takes one.
    #[track_caller]
    pub fn with_rom(path: impl AsRef<Path>) -> Result<Self, Error> {
        let caller = Location::caller();
        let setup = DISK.read_setup(&[path.as_ref().to_path_buf()], false);
        setup
            .map(Self::of)
            .map_err(|error| Error::of(&error, caller))
    }

    fn of(setup: Setup) -> Self {
        let mut operator = Operator::new(setup);
        operator.attach_printer();
        Self(Runner::for_test(operator))
    }

    /// Whether to write the expected files that are missing or differ, as `--update` does.
    pub fn set_update(&mut self, update: bool) {
        self.0.expected_files.updates = update.then(Arc::default);
    }

    /// Runs any script commands, one a line, and gives what they print.
    #[track_caller]
    pub fn run(&mut self, commands: &str) -> Result<String, Error> {
        let (call, is_one) = (call_location(), commands.lines().count() == 1);
        let location = |row: usize| {
            if is_one {
                call.clone()
            } else {
                format!("{call}, row {row}")
            }
        };
        let symbols = self.0.driver.operator.debugger().symbols();
        self.run_script(Script::from_text(commands, location, symbols))
    }

    #[track_caller]
    fn run_script(&mut self, script: anyhow::Result<Script>) -> Result<String, Error> {
        let caller = Location::caller();
        let mut printed = Vec::new();
        // The test harness captures these lines, and shows them if the test fails.
        let mut warn = |message: &_| eprintln!("ts2068: {}", printable(message));
        let ran = script.and_then(|script| self.0.run(&script, &mut printed, &mut warn));
        for change in self.0.expected_files.take_changes() {
            eprintln!("ts2068: {}", printable(change));
        }
        ran.map_err(|error| Error::of(&error, caller))?;
        Ok(String::from_utf8_lossy(&printed).into_owned())
    }

    /// Restarts with a tape, listing, cartridge, snapshot or screen, or a built-in tape by name.
    #[track_caller]
    pub fn open(&mut self, path: impl AsRef<Path>) -> Result<(), Error> {
        self.run_script(Ok(Script::opening(path.as_ref(), call_location())))
            .map(drop)
    }

    /// Runs so many frames, of which a second has 60 on the TS 2068.
    #[track_caller]
    pub fn wait(&mut self, frames: u32) -> Result<(), Error> {
        self.run(&format!("wait {frames}")).map(drop)
    }

    /// Runs until `text` stands in one row of the screen, for at most 3600 frames.
    #[track_caller]
    pub fn until(&mut self, text: &str) -> Result<(), Error> {
        self.run(&format!("until {}", quote(text))).map(drop)
    }

    /// Types as a person would, keywords included. A new line is ENTER.
    #[track_caller]
    pub fn type_text(&mut self, text: &str) -> Result<(), Error> {
        self.run(&format!("type {}", quote(text))).map(drop)
    }

    /// Fails unless the screen equals a PNG file. It then writes the actual and a difference
    /// picture to the folder `test-results`, and the error names them.
    #[track_caller]
    pub fn expect_screenshot(&mut self, path: impl AsRef<Path>) -> Result<(), Error> {
        self.run_script(Script::expecting_screenshot(path.as_ref(), call_location()))
            .map(drop)
    }

    /// The screen's 24 rows, without their trailing spaces.
    pub fn text(&self) -> Vec<String> {
        self.0.driver.operator.screen_rows()
    }

    /// So many bytes of memory as the CPU now sees it, or fewer at the end of memory.
    pub fn peek(&self, address: u16, count: usize) -> Vec<u8> {
        self.0.driver.operator.peek(address, count)
    }
}
