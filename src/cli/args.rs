//! The command line's shape.

use std::convert::Infallible;
use std::env;
use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgGroup, Args, Parser, Subcommand, value_parser};

use super::survey::{PublishArguments, SurveyArguments};
use crate::basic::LAST_LINE;
use crate::dialect::Dialect;
use crate::formats::tape::header::NAME_SIZE;
use crate::host::pico_bridge::PicoAddress;
use crate::machine::Model;
use crate::media::catalogue::Choice;
use crate::media::export;
use crate::script::suite::OUTPUT_FOLDER;

const EXAMPLES: &str = "\
Examples:
  # Play a tape, BASIC listing, cartridge or snapshot
  ts2068 game.tap
  # Play one program of a club's tape or disk
  ts2068 club.img --program calendar
  # Play a tape as a Spectrum's, if it does not start as one by itself
  ts2068 --spectrum --machine tc2068 game.tzx
  # Start at the BASIC prompt, with SAVE writing to mine.tap
  ts2068 --basic --save-to mine.tap
  # Run 120 frames with no window, and print the screen as text
  ts2068 run game.bas -e \"wait 120\" -e text
  # Recover a tape from a recording of a cassette
  ts2068 convert cassette.wav game.tap

The exit status is 0 for success, 1 if an expectation or a test failed, and 2 for bad input.";

const RUN_EXAMPLES: &str = "\
Examples:
  ts2068 run abashi -e \"wait 120\" -e \"screenshot title.png\"
  ts2068 run -e 'wait 60' -e 'type \"print 6*7\\n\"' -e text
  ts2068 run game.tap --script opening.script --wav opening.wav";

const TEST_EXAMPLES: &str = "\
Examples:
  # Create or update the expected screenshots
  ts2068 test tests --update
  # Run the tests, and write a JUnit report for CI
  ts2068 test tests --junit out.xml";

const ABOUT: &str = if cfg!(feature = "window") {
    "A Timex/Sinclair TS 2068 emulator. With no arguments it opens a window and plays the dice game ABASHI"
} else {
    "A Timex/Sinclair TS 2068 emulator. This build has no window"
};

#[derive(Parser)]
#[command(name = "ts2068", version, about = ABOUT, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,

    #[command(flatten)]
    pub machine: MachineArguments,

    /// Open the window at the BASIC prompt
    #[arg(long, conflicts_with = "file")]
    pub basic: bool,

    /// Play in the terminal; this is the default when there is no display
    #[arg(long)]
    pub terminal: bool,

    /// Rerun FILE whenever it is saved, or a file of its `#! code` rows, or the symbols
    #[arg(long, requires = "file")]
    pub watch: bool,

    /// Record your play as a test script; F12 adds a screenshot check
    #[arg(long, value_name = "F.script")]
    pub record: Option<PathBuf>,
}

#[derive(Args)]
pub struct SetupArguments {
    /// The model to emulate [default: ts2068, or the one that a snapshot names]
    #[arg(long = "machine", value_name = "MODEL", value_parser = model_parser(), ignore_case = true)]
    pub model: Option<&'static Model>,

    /// Run the Spectrum firmware in place of the 2068's [default: only for a program that is plainly a Spectrum's]
    #[arg(long)]
    pub spectrum: bool,

    /// Never start a program as a Spectrum's. --machine ts2068 does the same
    #[arg(long, conflicts_with = "spectrum")]
    pub no_spectrum: bool,

    /// Use this ROM image in place of the built-in firmware: all 24 KB, the TS-Pico's 32 KB, or only the main 16 KB (HOME).
    /// Repeat the option to add the 8 KB extension ROM (EXROM). With --spectrum or on the TC 2048, it is the Spectrum's ROM
    #[arg(long, value_name = "F")]
    pub rom: Vec<PathBuf>,

    /// Put this cartridge in the slot, where it stays when a tape is opened
    #[arg(long, value_name = "F")]
    pub cartridge: Option<PathBuf>,

    /// Attach a Kempston joystick interface. Spectrum mode and the TC 2048 always have one
    #[arg(long)]
    pub kempston: bool,
}

#[derive(Args)]
pub struct SymbolArguments {
    /// Read labels from an assembler's symbol file or map, to use wherever an address is; may be repeated
    #[arg(long = "symbols", value_name = "F")]
    pub files: Vec<PathBuf>,
}

#[derive(Args)]
pub struct SyntaxArguments {
    /// Fail, and do not just warn, if a listing has a line that the machine's editor would refuse
    #[arg(long)]
    pub strict: bool,
}

#[derive(Args)]
pub struct TokenizeArguments {
    /// The listing to read
    #[arg(value_name = "IN.bas")]
    pub listing: PathBuf,

    /// The tape to write, a .tap, .tzx or .wav; or a .dck, for a cartridge that starts by itself
    #[arg(short, long, value_name = "OUT.tap")]
    pub output: PathBuf,

    /// The first program's name on the tape [default: the listing's file name]
    #[arg(long, value_parser = tape_name)]
    pub name: Option<String>,

    /// Make the first program start itself at this line once it has loaded
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(..=i64::from(LAST_LINE)))]
    pub line: Option<u16>,

    #[command(flatten)]
    pub dialect: DialectArguments,

    #[command(flatten)]
    pub symbols: SymbolArguments,

    #[command(flatten)]
    pub syntax: SyntaxArguments,
}

#[derive(Args)]
pub struct DialectArguments {
    /// Use the Spectrum's BASIC, which lacks FREE, STICK and the 2068's other keywords
    #[arg(long)]
    spectrum: bool,
}

impl DialectArguments {
    pub fn dialect(&self) -> Dialect {
        match self.spectrum {
            true => Dialect::Spectrum,
            false => Dialect::Timex,
        }
    }
}

#[derive(Args)]
pub struct MachineArguments {
    /// A tape, disk, BASIC listing, cartridge, snapshot or screen to open, the built-in `abashi` or `yatz`, or an archive:PATH from `search`.
    /// Machine code is a file of Intel HEX, or a binary with its address, as in code.bin@32768
    pub file: Option<PathBuf>,

    /// Start this program of the tape or disk: its name, or its place among the BASIC programs, from 1
    #[arg(long, value_name = "P", requires = "file", value_parser = choice)]
    pub program: Option<Choice>,

    #[command(flatten)]
    pub setup: SetupArguments,

    #[command(flatten)]
    pub symbols: SymbolArguments,

    /// Plug a TS-Pico in, and connect to its host at tcp:HOST:PORT [default: tcp:127.0.0.1:2068]
    #[arg(
        long,
        value_name = "ADDRESS",
        require_equals = true,
        conflicts_with = "kempston"
    )]
    pub tspico: Option<Option<PicoAddress>>,

    /// The tape file that BASIC's SAVE appends to; it is created if missing
    #[arg(long, value_name = "F.tap")]
    pub save_to: Option<PathBuf>,

    /// Turn off instant loading and saving: play and record every tape block as pulses
    #[arg(long)]
    pub real_tape: bool,

    /// Start the tape again whenever it ends
    #[arg(long)]
    pub loop_tape: bool,

    /// Record the sound to a WAV file
    #[arg(long, value_name = "F.wav")]
    pub wav: Option<PathBuf>,

    /// Record the screen as an animated GIF
    #[arg(long, value_name = "F.gif", value_parser = ending_in("gif"))]
    pub gif: Option<PathBuf>,

    /// Write the printer's output to this image, and its text to F.txt
    #[arg(long, value_name = "F.png", value_parser = ending_in("png"))]
    pub printer: Option<PathBuf>,
}

#[derive(Args)]
pub struct CoverageArguments {
    /// Print each BASIC line's run count and time, and list the lines that never ran
    #[arg(long)]
    pub coverage: bool,

    /// Print the BASIC lines that took the most time, and with symbols the machine code too
    #[arg(long)]
    pub profile: bool,

    /// Write the line coverage of each BASIC listing in LCOV format
    #[arg(long, value_name = "F")]
    pub lcov: Option<PathBuf>,
}

#[derive(Args)]
#[command(group = ArgGroup::new("what to do").required(true).args(["script", "commands"]))]
pub struct RunArguments {
    #[command(flatten)]
    pub machine: MachineArguments,
    /// A file of script commands
    #[arg(long, value_name = "F")]
    pub script: Option<PathBuf>,
    /// One script command; may be repeated
    #[arg(short = 'e', value_name = "COMMAND")]
    pub commands: Vec<String>,
    #[command(flatten)]
    pub syntax: SyntaxArguments,
    #[command(flatten)]
    pub coverage: CoverageArguments,
}

#[derive(Args)]
pub struct ShellArguments {
    #[command(flatten)]
    pub machine: MachineArguments,
    /// Answer each line of input with one line of JSON
    #[arg(long)]
    pub json: bool,
    /// A file of script commands to run first
    #[arg(long, value_name = "F", conflicts_with = "commands")]
    pub script: Option<PathBuf>,
    /// One script command to run first; may be repeated
    #[arg(short = 'e', value_name = "COMMAND")]
    pub commands: Vec<String>,
    #[command(flatten)]
    pub syntax: SyntaxArguments,
    #[command(flatten)]
    pub coverage: CoverageArguments,
}

#[derive(Args)]
pub struct McpArguments {
    #[command(flatten)]
    pub setup: SetupArguments,
    #[command(flatten)]
    pub symbols: SymbolArguments,
    /// The longest that one call of a tool may run
    #[arg(long, value_name = "SECONDS", default_value_t = 20, value_parser = value_parser!(u32).range(1..))]
    pub time_limit: u32,
}

#[derive(Args)]
pub struct TestArguments {
    /// Scripts to run, or folders to search for *.script files
    #[arg(value_name = "PATH", required = true)]
    pub paths: Vec<PathBuf>,

    /// Write any expected screenshots and other expected files that are missing or differ
    #[arg(long)]
    pub update: bool,

    /// Run only the scripts whose path contains TEXT; may be repeated
    #[arg(long, short = 'k', value_name = "TEXT")]
    pub filter: Vec<String>,

    /// Write the results as JUnit XML
    #[arg(long, value_name = "F")]
    pub junit: Option<PathBuf>,

    /// Write the results as one HTML page [default: report.html in the output folder, if a test fails]
    #[arg(long, value_name = "F")]
    pub html: Option<PathBuf>,

    /// The folder for the screenshots of failed tests
    #[arg(long, short, value_name = "FOLDER", default_value = OUTPUT_FOLDER)]
    pub output: PathBuf,

    /// How many scripts to run in parallel [default: one for each core]
    #[arg(long, short, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,

    #[command(flatten)]
    pub setup: SetupArguments,

    #[command(flatten)]
    pub symbols: SymbolArguments,

    #[command(flatten)]
    pub syntax: SyntaxArguments,

    #[command(flatten)]
    pub coverage: CoverageArguments,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run a script as fast as possible, with no window or sound device
    #[command(after_help = RUN_EXAMPLES)]
    Run(RunArguments),
    /// Run scripts as tests, and compare their screens with the expected screenshots
    #[command(after_help = TEST_EXAMPLES)]
    Test(TestArguments),
    /// Run each script command as it is typed, or as a program sends it; `help` there lists them
    Shell(ShellArguments),
    /// Serve a coding agent by the Model Context Protocol, with only the files beneath the current folder
    Mcp(McpArguments),

    /// Turn a BASIC listing (a text file) into a tape or a cartridge
    Tokenize(TokenizeArguments),

    /// Print a file's BASIC program, as a listing that `tokenize` accepts
    List {
        /// A tape, disk, listing, cartridge or snapshot
        file: PathBuf,
        /// The program's name, or its place among the file's BASIC programs, from 1 [default: the first]
        #[arg(long, value_name = "P", value_parser = choice)]
        program: Option<Choice>,
        /// Print every program, each under a `#! zmakebas` row with its name and start line
        #[arg(long, conflicts_with = "program")]
        all: bool,
        #[command(flatten)]
        dialect: DialectArguments,
    },

    /// Write each file of a tape or disk into a folder: its bytes, and a program's listing or a screen's picture
    Extract {
        /// A tape or disk
        file: PathBuf,
        /// The folder for the files. None that is already there is changed
        #[arg(short, long, value_name = "FOLDER")]
        output: PathBuf,
        #[command(flatten)]
        dialect: DialectArguments,
    },

    /// Describe the contents of a tape, disk, cartridge or snapshot, and any damage
    Info {
        /// The files to describe
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,
        /// Print one line of JSON for each file
        #[arg(long)]
        json: bool,
    },

    /// Try every program under some folders, and write a verdict and a picture for each
    Survey(SurveyArguments),

    /// Survey some folders, and make a web site that plays their programs
    Publish(PublishArguments),

    /// Convert a tape or disk to .tap, .tzx or .wav, or a snapshot or screen to .szx, .z80, .scr or .png; or a tape or snapshot to a .dck cartridge
    Convert {
        /// The file to read, whose content tells its format
        #[arg(value_name = "IN")]
        input: PathBuf,
        /// The file to write, whose extension chooses its format
        #[arg(value_name = "OUT")]
        output: PathBuf,
    },

    /// Write the built-in 24 KB firmware to a file, for other emulators and for EPROMs
    Firmware {
        /// Write the 16 KB Spectrum firmware instead
        #[arg(long)]
        spectrum: bool,

        /// The ROM image to write
        #[arg(short, long, value_name = "OUT.rom")]
        output: PathBuf,
    },

    /// Find tapes in the online archive. Each row begins archive:PATH, which is good wherever a command opens one FILE
    #[command(hide = !cfg!(feature = "online"))]
    Search {
        /// A match has every word in its title, year, publisher or group
        #[arg(value_name = "WORD", required = true)]
        words: Vec<String>,
    },

    /// Add ts2068 to the desktop's menus, and install its manual pages and shell completions, as suits this system
    Install {
        /// Write the files for Linux under this folder, such as a package's usr/share, in place of ~/.local/share
        #[arg(long, value_name = "FOLDER")]
        into: Option<PathBuf>,
    },

    /// Print the tab-completion script for a shell
    Completions { shell: clap_complete::Shell },

    /// Print the manual page, for `man -l -`
    Man,

    /// Compare the built-in firmware with Timex's genuine ROM, by running the same input on both
    #[cfg(feature = "compare")]
    Compare(crate::compare::Compare),
}

/// The process's arguments. Only an address may follow `--tspico` as its value, so that a FILE can too.
pub fn words() -> Vec<OsString> {
    let mut words: Vec<OsString> = Vec::new();
    for word in env::args_os() {
        match words.last_mut() {
            Some(last) if last == "--tspico" && word.as_encoded_bytes().starts_with(b"tcp:") => {
                last.extend(["=".as_ref(), &*word])
            }
            _ => words.push(word),
        }
    }
    words
}

fn model_parser() -> impl TypedValueParser<Value = &'static Model> {
    PossibleValuesParser::new(Model::ALL.map(|model| model.id)).try_map(|id| Model::named(&id))
}

fn choice(text: &str) -> Result<Choice, Infallible> {
    Ok(Choice::Text(text.into()))
}

fn tape_name(name: &str) -> Result<String, String> {
    if name.chars().count() <= NAME_SIZE {
        Ok(name.to_string())
    } else {
        Err(format!("a name on tape has at most {NAME_SIZE} characters"))
    }
}

fn ending_in(extension: &'static str) -> impl Fn(&str) -> Result<PathBuf, String> + Clone {
    move |name| {
        let path = Some(PathBuf::from(name)).filter(|path| export::extension(path) == extension);
        path.ok_or_else(|| format!("the name must end in .{extension}"))
    }
}
