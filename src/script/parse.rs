//! From a script's text to its commands.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use super::masks::Region;
use super::{
    BreakpointCommand, CodeCommand, Expectation, ExpectedKind, Inspection, Line, MemoryCommand,
    Script, ScriptCommand, Source, UNTIL_FRAMES, located, machine_code,
};
use crate::formats::{limits, text};
use crate::host::pico_bridge::PicoAddress;
use crate::host::{DISK, confinement};
use crate::machine::picture::{HEIGHT, SCREEN_COLUMNS, WIDTH};
use crate::media::symbols::Symbols;
use crate::media::{builtin, export};
use crate::notation::scanner::{self, Scanner};
use crate::notation::{Check, FramesOr, InputEvent, Step};
use crate::operator::screen::screen_text::ROWS;
use crate::storage::online;

const KEY_FRAMES: u32 = 4;
const LISTENING_FRAMES: u32 = 60;
const HIGHEST_PITCH: u32 = 20_000;
/// Files that include each other could otherwise grow without end.
const MAX_INCLUDE_DEPTH: u32 = 8;
const MOST_SYMBOL_FILES: usize = 32;
const MOST_FILES: usize = 10_000;
/// With each file counted as often as it is included.
const LARGEST_SCRIPT: usize = 16 * limits::MB;

impl Script {
    /// `symbols` are the labels that the script may use from its start.
    pub fn read(path: &Path, symbols: &Arc<Symbols>) -> Result<Self> {
        Parser::script(symbols, |parser| parser.add_file(path, 0))
    }

    /// Reads the commands given with `-e`.
    pub fn from_arguments(commands: &[String], symbols: &Arc<Symbols>) -> Result<Self> {
        Parser::script(symbols, |parser| {
            commands.iter().zip(1..).try_for_each(|(text, number)| {
                parser.add(text, |_| format!("-e {number}"), Path::new(""), 0)
            })
        })
    }

    /// `location` names a row of the text.
    pub fn from_text(
        text: &str,
        location: impl Fn(usize) -> String,
        symbols: &Arc<Symbols>,
    ) -> Result<Self> {
        Parser::script(symbols, |parser| {
            parser.add(text, location, Path::new(""), 0)
        })
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// `open` alone, for a path that a line of text may not be able to hold.
    pub fn opening(path: &Path, location: String) -> Self {
        Self::of(ScriptCommand::Step(Step::Open(path.into())), location)
    }

    /// Likewise `expect-screenshot`.
    pub fn expecting_screenshot(path: &Path, location: String) -> Result<Self> {
        let expectation = screenshot_expectation(path.into()).context(location.clone())?;
        Ok(Self::of(ScriptCommand::Expect(expectation), location))
    }

    fn of(command: ScriptCommand, location: String) -> Self {
        Self {
            lines: vec![Line {
                location,
                source: Source::default(),
                command,
            }],
            files: Vec::new(),
        }
    }
}

#[derive(Default)]
struct Parser {
    lines: Vec<Line>,
    files: Vec<PathBuf>,
    bytes_read: usize,
    symbol_files: usize,
    symbols: Arc<Symbols>,
}

impl Parser {
    fn script(
        symbols: &Arc<Symbols>,
        fill: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<Script> {
        let mut parser = Self {
            symbols: symbols.clone(),
            ..Self::default()
        };
        fill(&mut parser)?;
        Ok(Script {
            lines: parser.lines,
            files: parser.files,
        })
    }

    fn add_file(&mut self, path: &Path, depth: u32) -> Result<()> {
        let (bytes, name) = (DISK.read_within(path, |_| LARGEST_SCRIPT)?, path.display());
        self.files.push(path.to_path_buf());
        self.bytes_read += bytes.len();
        ensure!(
            self.files.len() <= MOST_FILES && self.bytes_read <= LARGEST_SCRIPT,
            "with {name}, the script is over the limit of {MOST_FILES} files or {} MB",
            LARGEST_SCRIPT / limits::MB
        );
        ensure!(
            text::is_text(&bytes),
            "{name}: this is not a script: it is not text"
        );
        let folder = path.parent().unwrap_or(Path::new(""));
        self.add(
            &text::decode(&bytes),
            |row| format!("{name}:{row}"),
            folder,
            depth,
        )
    }

    fn add(
        &mut self,
        text: &str,
        location: impl Fn(usize) -> String,
        folder: &Path,
        depth: u32,
    ) -> Result<()> {
        for (rest, row) in text.lines().map(str::trim).zip(1..) {
            if !rest.is_empty() && !rest.starts_with('#') {
                let (location, symbols) = (location(row), self.symbols.clone());
                let added = self.add_line(Scanner::new(rest, folder, &symbols), &location, depth);
                located(added, &location)?;
            }
        }
        Ok(())
    }

    fn add_symbols(&mut self, path: PathBuf) -> Result<ScriptCommand> {
        // Each of these commands keeps a whole table.
        self.symbol_files += 1;
        ensure!(
            self.symbol_files <= MOST_SYMBOL_FILES,
            "a script may read {MOST_SYMBOL_FILES} files of symbols at most"
        );
        DISK.add_symbols(Arc::make_mut(&mut self.symbols), &path)?;
        self.files.push(path);
        Ok(ScriptCommand::Symbols(self.symbols.clone()))
    }

    fn add_line(&mut self, mut scanner: Scanner, location: &str, depth: u32) -> Result<()> {
        let (text, name) = (scanner.rest(), scanner.word("a command")?);
        if name.eq_ignore_ascii_case("include") {
            ensure!(
                depth < MAX_INCLUDE_DEPTH,
                "the files include each other too deeply"
            );
            return self.add_file(&scanner.path()?, depth + 1);
        }
        let command = match name.eq_ignore_ascii_case("symbols") {
            true => self.add_symbols(scanner.path()?)?,
            false if name.eq_ignore_ascii_case("attempt") => {
                let turns = scanner.frames()?;
                let command = command(scanner.word("a command")?, &mut scanner)?;
                ScriptCommand::Attempt(turns, command.into())
            }
            false => command(name, &mut scanner)?,
        };
        ensure!(
            scanner.rest().is_empty(),
            "`{}` is too much for `{name}`",
            scanner.rest()
        );
        let file = scanner.named_file().map(|name| {
            let start = name.as_ptr().addr() - text.as_ptr().addr();
            (start..start + name.len(), scanner.folder().join(name))
        });
        if let Some((_, path)) = &file {
            // The storage would refuse it too, but only once the command was under way.
            confinement::check(path).with_context(|| path.display().to_string())?;
        }
        self.lines.push(Line {
            location: location.to_string(),
            source: Source {
                text: text.into(),
                file,
            },
            command,
        });
        Ok(())
    }
}

fn command(name: &str, scanner: &mut Scanner) -> Result<ScriptCommand> {
    let lower = name.to_ascii_lowercase();
    if let Some(event) = InputEvent::read(&lower, scanner)? {
        return Ok(ScriptCommand::Input(event));
    }
    if let Some(mut step) = Step::read(&lower, scanner)? {
        if let Step::Open(name) | Step::Insert(name) | Step::Cartridge(name) = &mut step {
            // A file of the same name comes before a built-in tape, or one of the online archive.
            let path = scanner.folder().join(&name);
            if DISK.is_file(&path)
                || builtin::tape(name).is_none() && online::path_in(name).is_none()
            {
                *name = path;
            }
        }
        return Ok(ScriptCommand::Step(step));
    }
    Ok(match lower.as_str() {
        "key" => ScriptCommand::Key {
            keys: scanner.keys()?,
            frames: scanner.optional(KEY_FRAMES, Scanner::frames)?,
        },
        "joystick" => ScriptCommand::Key {
            keys: scanner.stick()?,
            frames: scanner.optional(KEY_FRAMES, Scanner::frames)?,
        },
        "type" => ScriptCommand::Type(scanner.typed_text()?),
        "text" => ScriptCommand::Text,
        "frames" => ScriptCommand::Frames,
        "screenshot" => ScriptCommand::Export(scanner.file(&export::SCREENS)?),
        "snapshot" => ScriptCommand::Export(scanner.file(&export::SNAPSHOTS)?),
        "mask" => ScriptCommand::Mask(pixel_region(scanner)?),
        "mask-cells" => ScriptCommand::Mask(cell_region(scanner)?),
        "unmask" => ScriptCommand::Unmask,
        "tspico" if scanner.takes("off") => ScriptCommand::TsPico(None),
        "tspico" => {
            confinement::check_network()?;
            let given = scanner.optional(None, |scanner| {
                Ok(Some(scanner.word("an address")?.parse()?))
            })?;
            ScriptCommand::TsPico(Some(PicoAddress::or_usual(given.as_ref())?))
        }
        "live" => ScriptCommand::Live,
        lower if let Some((goal, failure)) = machine_code::parse_goal(lower, scanner)? => {
            ScriptCommand::UntilCode {
                goal,
                failure,
                limit: scanner.optional(UNTIL_FRAMES, Scanner::frames)?,
            }
        }
        lower if let Some(command) = MemoryCommand::parse(lower, scanner)? => {
            ScriptCommand::Memory(command)
        }
        lower if let Some(command) = BreakpointCommand::parse(lower, scanner)? => {
            ScriptCommand::Breakpoints(command)
        }
        lower if let Some(inspection) = Inspection::parse(lower, scanner)? => {
            ScriptCommand::Inspect(inspection)
        }
        lower if let Some(command) = CodeCommand::parse(lower, scanner)? => {
            ScriptCommand::InspectCode(command)
        }
        _ => ScriptCommand::Expect(expectation(name, scanner)?),
    })
}

fn expectation(name: &str, scanner: &mut Scanner) -> Result<Expectation> {
    let lower = name.to_ascii_lowercase();
    Ok(match lower.as_str() {
        "until-still" => Expectation::Still(scanner.optional(UNTIL_FRAMES, Scanner::frames)?),
        "expect" => Expectation::OnScreen {
            text: scanner.text()?,
            limit: None,
        },
        "expect-absent" => Expectation::Absent(scanner.text()?),
        "expect-silence" => Expectation::Silence(listening_frames(scanner)?),
        "expect-sound" => Expectation::Sound(listening_frames(scanner)?),
        "expect-pitch" => Expectation::Pitch {
            hertz: scanner.number("a pitch in Hz", 1..=HIGHEST_PITCH)?,
            limit: scanner.optional(LISTENING_FRAMES, Scanner::frames)?,
        },
        "expect-printed" => Expectation::Printed(scanner.text()?),
        "expect-saved" => Expectation::Saved(scanner.text()?),
        "expect-text" => Expectation::File(ExpectedKind::ScreenText, scanner.file(&["txt"])?),
        "expect-tape" => Expectation::File(ExpectedKind::SavedTape, scanner.file(&["tap"])?),
        "expect-printout" => match scanner.file(&["txt", "png"])? {
            path if export::extension(&path) == "png" => {
                Expectation::File(ExpectedKind::PaperPicture, path)
            }
            path => Expectation::File(ExpectedKind::PaperText, path),
        },
        _ => match Check::read(&lower, scanner)? {
            Some(Check::Until(text, FramesOr(limit))) => Expectation::OnScreen {
                text,
                limit: Some(limit),
            },
            Some(Check::Screenshot(file)) => screenshot_expectation(scanner.folder().join(file))?,
            None => bail!("there is no command `{name}`"),
        },
    })
}

fn screenshot_expectation(path: PathBuf) -> Result<Expectation> {
    scanner::check_extension(&path, &export::SCREENS)?;
    Ok(match export::extension(&path).as_str() {
        "scr" => Expectation::File(ExpectedKind::ScreenMemory, path),
        _ => Expectation::File(ExpectedKind::Screenshot, path),
    })
}

fn listening_frames(scanner: &mut Scanner) -> Result<u32> {
    scanner.optional(LISTENING_FRAMES, |scanner| {
        scanner.number("a number of frames", 1..=u32::MAX)
    })
}

fn number_within(scanner: &mut Scanner, what: &str, least: usize, most: usize) -> Result<usize> {
    Ok(scanner.number(what, least as u32..=most as u32)? as usize)
}

fn pixel_region(scanner: &mut Scanner) -> Result<Region> {
    let (x, y) = (
        number_within(scanner, "an x", 0, WIDTH - 1)?,
        number_within(scanner, "a y", 0, HEIGHT - 1)?,
    );
    Ok(Region {
        columns: x..x + number_within(scanner, "a width", 1, WIDTH - x)?,
        rows: y..y + number_within(scanner, "a height", 1, HEIGHT - y)?,
    })
}

fn cell_region(scanner: &mut Scanner) -> Result<Region> {
    let row = number_within(scanner, "a row", 0, ROWS - 1)?;
    let column = number_within(scanner, "a column", 0, SCREEN_COLUMNS - 1)?;
    let rows = number_within(scanner, "a number of rows", 1, ROWS - row)?;
    let columns = number_within(scanner, "a number of columns", 1, SCREEN_COLUMNS - column)?;
    Ok(Region::of_cells(
        row..row + rows,
        column..column + columns,
        SCREEN_COLUMNS,
    ))
}
