//! A folder to work in, and the binary run inside it.

use std::io::{BufRead, BufReader, Write};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};
use std::{env, fs};

use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_ts2068");

pub fn in_project(path: &str) -> String {
    format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))
}

/// A path that must be given from outside the project.
pub fn outside(variable: &str) -> String {
    env::var(variable).unwrap_or_else(|_| panic!("this test needs {variable} to be set"))
}

pub fn genuine_rom() -> String {
    outside("TS2068_GENUINE_ROM")
}

/// For what runs in real time. The limit is only a guard against a hang, and far above any wait.
#[track_caller]
pub fn wait_until(mut is_so: impl FnMut() -> bool, complaint: impl Fn() -> String) {
    let start = Instant::now();
    while !is_so() {
        assert!(
            start.elapsed() < Duration::from_secs(120),
            "{}",
            complaint()
        );
        sleep(Duration::from_millis(30));
    }
}

/// `signal` is a name such as TERM.
#[cfg(target_os = "linux")]
pub fn send_signal(signal: &str, process: u32) {
    Outcome::of(Command::new("sh").args(["-c", &format!("kill -s {signal} {process}")]))
        .succeeded();
}

/// The number in two bytes that `peek` has printed.
pub fn peeked_word(hex: &str) -> u16 {
    u16::from_str_radix(hex.trim(), 16).unwrap().swap_bytes()
}

pub struct Desk(TempDir);

#[derive(Debug)]
pub struct Outcome {
    pub status: i32,
    pub output: String,
    pub messages: String,
}

impl Desk {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path());
        command
    }

    pub fn ts2068(&self, arguments: &[&str]) -> Outcome {
        Outcome::of(self.command(BINARY).args(arguments))
    }

    /// The binary, from a shell that has first run `setting`, such as a `ulimit`.
    #[cfg(target_os = "linux")]
    pub fn ts2068_after(&self, setting: &str, arguments: &[&str]) -> Command {
        let mut command = self.command("bash");
        command.args(["-c", &format!("{setting}; exec \"$@\""), "bash", BINARY]);
        command.args(arguments);
        command
    }

    /// The names in the folder, in order.
    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<String> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// `ts2068 run` with these arguments, and `script` as its script file.
    pub fn run(&self, arguments: &[&str], script: &str) -> Outcome {
        self.write("test.script", script);
        self.ts2068(&[&["run", "--script", "test.script"], arguments].concat())
    }

    /// Runs a listing under a script that must succeed, and gives what the script printed.
    pub fn run_listing(&self, listing: &str, arguments: &[&str], script: &str) -> String {
        self.write("test.bas", listing);
        self.run(&[&["test.bas"], arguments].concat(), script)
            .succeeded()
    }

    /// Assembles Z80 source, in which `|` parts instructions as a new line does.
    pub fn assemble(&self, source: &str) -> Vec<u8> {
        self.write("code.asm", source.replace('|', "\n") + "\n");
        let includes = in_project("tests/machine-code");
        let arguments = ["--alocal", "-I", &includes, "code.asm", "code.bin"];
        Outcome::of(self.command("pasmo").args(arguments)).succeeded();
        self.read("code.bin")
    }

    /// Gives the BASIC statements that put `source` at 40000, each with a colon after it.
    pub fn assemble_as_pokes(&self, source: &str) -> String {
        (40000..)
            .zip(self.assemble(&format!("org 40000 | {source}")))
            .map(|(address, byte)| format!("POKE {address},{byte}: "))
            .collect()
    }

    /// Runs `source` as the machine's HOME ROM under a script, and gives what that printed.
    pub fn run_as_rom(&self, source: &str, script: &str) -> String {
        self.run(&["--rom", self.make_rom(source)], script)
            .succeeded()
    }

    /// Gives the file's name.
    pub fn make_rom(&self, source: &str) -> &'static str {
        let mut rom = self.assemble(source);
        rom.resize(0x4000, 0);
        self.write("home.rom", rom);
        "home.rom"
    }

    /// Fuse with `home.rom` and `exrom.rom` in each Timex model. At `address` it prints `value`, and exits.
    pub fn fuse(&self, address: u16, value: &str) -> Command {
        let mut fuse = self.command("timeout");
        // Fuse ignores SIGTERM while it shows a message.
        fuse.args(["--signal=KILL", "20", "fuse-sdl", "--no-sound"]);
        fuse.args(["--rom-48", "home.rom", "--rom-tc2048", "home.rom"]);
        fuse.args(["--rom-ts2068-0", "home.rom", "--rom-ts2068-1", "exrom.rom"]);
        fuse.args(["--rom-tc2068-0", "home.rom", "--rom-tc2068-1", "exrom.rom"]);
        let commands = format!("break {address}\ncommands 1\nprint {value}\nexit 0\nend");
        fuse.args(["--debugger-command", &commands]);
        fuse.env("SDL_VIDEODRIVER", "dummy")
            .env("HOME", self.path(""));
        fuse
    }

    pub fn convert(&self, from: &str, to: &str) -> Vec<u8> {
        self.ts2068(&["convert", from, to]).succeeded();
        self.read(to)
    }

    /// Tokenizes a listing into NAME.tap, and gives the tape's bytes.
    pub fn make_tape(&self, name: &str, listing: &str) -> Vec<u8> {
        let (source, tape) = (format!("{name}.bas"), format!("{name}.tap"));
        self.write(&source, listing);
        self.ts2068(&["tokenize", &source, "-o", &tape]).succeeded();
        self.read(&tape)
    }
}

/// The binary, while it takes lines and answers with lines of JSON.
pub struct Conversation {
    pub process: Child,
    replies: BufReader<ChildStdout>,
}

impl Conversation {
    pub fn start(command: &mut Command) -> Self {
        let mut process = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let replies = BufReader::new(process.stdout.take().unwrap());
        Self { process, replies }
    }

    pub fn send(&mut self, line: impl AsRef<[u8]>) {
        let input = self.process.stdin.as_mut().unwrap();
        input.write_all(&[line.as_ref(), b"\n"].concat()).unwrap();
    }

    #[track_caller]
    pub fn reply(&mut self) -> Value {
        let mut line = String::new();
        self.replies.read_line(&mut line).unwrap();
        serde_json::from_str(&line).unwrap_or_else(|_| panic!("`{line}` is not JSON"))
    }

    #[track_caller]
    pub fn ask(&mut self, line: impl AsRef<[u8]>) -> Value {
        self.send(line);
        self.reply()
    }

    /// Ends the input, asserts success, and gives the lines that were still to come.
    #[track_caller]
    pub fn end(mut self) -> Vec<String> {
        drop(self.process.stdin.take());
        let rest = (&mut self.replies).lines().map(Result::unwrap).collect();
        assert!(self.process.wait().unwrap().success());
        rest
    }
}

impl Drop for Conversation {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// Gives the paths in a text as Unix writes them. Escapes keep their backslashes.
fn with_slashes(text: String) -> String {
    let is_path = |word: &str| {
        word.starts_with(char::is_alphanumeric) && word.contains('.') && !word.contains(r"\u{")
    };
    let convert = |word: &str| match is_path(word) {
        true => word.replace(MAIN_SEPARATOR, "/"),
        false => word.to_string(),
    };
    text.split_inclusive([' ', '\n']).map(convert).collect()
}

impl Outcome {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            status: output.status.code().expect("it was not killed"),
            output: with_slashes(String::from_utf8(output.stdout).unwrap()),
            messages: with_slashes(String::from_utf8(output.stderr).unwrap()),
        }
    }

    /// Asserts success without a word on standard error, and gives the standard output.
    #[track_caller]
    pub fn succeeded(self) -> String {
        assert!(
            self.status == 0 && self.messages.is_empty(),
            "status {}\n{}",
            self.status,
            self.messages
        );
        self.output
    }

    /// The number that Fuse's debugger has printed.
    #[track_caller]
    pub fn printed_number(&self) -> u16 {
        let hex = self.output.lines().find_map(|line| line.strip_prefix("0x"));
        u16::from_str_radix(hex.unwrap_or_else(|| panic!("{self:?}")), 16).unwrap()
    }

    /// Asserts this status, and a single line of message that has all of `words`.
    #[track_caller]
    pub fn said_once(&self, status: i32, words: &[&str]) {
        let has_words = words.iter().all(|word| self.messages.contains(word));
        assert!(
            self.status == status && self.messages.lines().count() == 1 && has_words,
            "wanted status {status} and {words:?}, got {self:?}"
        );
    }
}
