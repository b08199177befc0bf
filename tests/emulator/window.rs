//! The real window, on an X server of its own, worked by real key presses.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::support::{BINARY, Desk, Outcome, in_project};

/// The window runs in real time. This is only a guard against a hang, and far above any wait.
const PATIENCE: Duration = Duration::from_secs(120);
const WIDTH: usize = 640;
const HEIGHT: usize = 480;
const FONT: usize = 0x3D00;

/// A child process that ends with the test.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

struct Desktop {
    emulator: Process,
    _server: Process,
    display: String,
    desk: Desk,
}

impl Desktop {
    /// Opens the window with these arguments, on a screen that it just fills.
    fn open(desk: Desk, arguments: &[&str]) -> Self {
        let mut server = desk.command("Xvfb");
        server.args(["-displayfd", "1", "-fbdir", ".", "-nolisten", "tcp"]);
        server.args(["-screen", "0", &format!("{WIDTH}x{HEIGHT}x24")]);
        let server = server.stdout(Stdio::piped()).stderr(Stdio::null());
        let mut server = Process(server.spawn().expect("Xvfb is installed"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap())
            .read_line(&mut number)
            .unwrap();
        let display = format!(":{}", number.trim());

        // An empty ALSA configuration is a machine with no sound card.
        desk.write("alsa.conf", "");
        let mut emulator = desk.command(BINARY);
        emulator.args(arguments).env_remove("WAYLAND_DISPLAY");
        emulator.env("DISPLAY", &display);
        emulator.env("XDG_DATA_HOME", desk.path("data"));
        emulator.env("ALSA_CONFIG_PATH", desk.path("alsa.conf"));
        emulator.stderr(File::create(desk.path("messages")).unwrap());
        let desktop = Self {
            emulator: Process(emulator.spawn().unwrap()),
            _server: server,
            display,
            desk,
        };
        desktop.wait_for_message("silently");
        desktop.xdotool(&[
            "search",
            "--sync",
            "--name",
            "ts2068",
            "windowfocus",
            "--sync",
        ]);
        desktop
    }

    fn xdotool(&self, arguments: &[&str]) {
        let mut command = self.desk.command("xdotool");
        let outcome = Outcome::of(command.env("DISPLAY", &self.display).args(arguments));
        assert_eq!(outcome.status, 0, "{outcome:?}");
    }

    /// Each tap is far shorter than a frame.
    fn tap(&self, keys: &[&str]) {
        self.xdotool(&[&["key", "--delay", "1"], keys].concat());
    }

    fn messages(&self) -> String {
        String::from_utf8(self.desk.read("messages")).unwrap()
    }

    /// The window's 24 rows of 32 cells, each as eight lines of pixels that are set if dark.
    fn cells(&self) -> Vec<Vec<[u8; 8]>> {
        // The server's XWD file ends with the pixels, four bytes each and green second.
        let dump = self.desk.read("Xvfb_screen0");
        let pixels = &dump[dump.len() - WIDTH * HEIGHT * 4..];
        let is_dark = |x: usize, y: usize| pixels[((48 + 2 * y) * WIDTH + 64 + 2 * x) * 4 + 1] < 99;
        let line = |column: usize, y: usize| {
            (0..8).fold(0, |bits, x| {
                bits << 1 | u8::from(is_dark(column * 8 + x, y))
            })
        };
        let cell = |row: usize, column| std::array::from_fn(|y| line(column, row * 8 + y));
        (0..24)
            .map(|row| (0..32).map(|column| cell(row, column)).collect())
            .collect()
    }

    fn text(&self) -> String {
        let firmware = fs::read(in_project("assets/firmware/firmware.rom")).unwrap();
        let character = |cell: &[u8; 8]| {
            let code = firmware[FONT..][..95 * 8]
                .chunks(8)
                .position(|glyph| glyph == cell || glyph == cell.map(|line| !line));
            code.map_or('\u{FFFD}', |code| char::from(code as u8 + b' '))
        };
        let row = |cells: &Vec<_>| {
            cells
                .iter()
                .map(character)
                .chain(['\n'])
                .collect::<String>()
        };
        self.cells().iter().map(row).collect()
    }

    #[track_caller]
    fn wait_until(&self, what: &str, is_so: impl Fn() -> bool) {
        let start = Instant::now();
        while !is_so() {
            assert!(
                start.elapsed() < PATIENCE,
                "no {what}:\n{}{}",
                self.text(),
                self.messages()
            );
            sleep(Duration::from_millis(30));
        }
    }

    #[track_caller]
    fn wait_for_text(&self, text: &str) {
        self.wait_until(text, || self.text().contains(text));
    }

    #[track_caller]
    fn wait_for_message(&self, text: &str) {
        self.wait_until(text, || self.messages().contains(text));
    }

    /// How many pips each of ABASHI's five dice shows.
    fn dice(&self) -> [usize; 5] {
        let cells = self.cells();
        std::array::from_fn(|die| {
            let face = cells[2 + 4 * die..][..3]
                .iter()
                .flat_map(|row| &row[27..30]);
            face.filter(|cell| cell[3] != 0).count()
        })
    }
}

fn open_listing(listing: &str, options: &[&str]) -> Desktop {
    let desk = Desk::new();
    desk.write("test.bas", listing);
    Desktop::open(desk, &[&["test.bas"], options].concat())
}

#[test]
fn abashi_starts_by_itself_and_rolls_the_dice() {
    let desktop = Desktop::open(Desk::new(), &[]);
    for page in ["1/3", "2/3", "3/3"] {
        desktop.wait_for_text(page);
        desktop.wait_for_text("to Continue");
        desktop.tap(&["Return"]);
    }
    desktop.wait_for_text("R=Roll");
    assert_eq!(desktop.dice(), [0; 5]);

    desktop.tap(&["r"]);
    desktop.wait_for_text("Roll 2");
    assert!(desktop.dice().iter().all(|pips| (1..=6).contains(pips)));
    assert_eq!(desktop.messages().matches("silently").count(), 1);
}

#[test]
fn a_burst_of_quick_taps_is_typed_whole() {
    let desktop = Desktop::open(Desk::new(), &["--basic"]);
    desktop.wait_for_text("BASIC");
    desktop.tap(&[
        "p",
        "1",
        "1",
        "KP_Add",
        "KP_Begin",
        "9",
        "BackSpace",
        "KP_Enter",
    ]);
    desktop.wait_for_text("0 OK");
    assert!(desktop.text().starts_with("16 "), "{}", desktop.text());
}

#[test]
fn a_key_does_not_stick_when_the_focus_goes() {
    let desktop = open_listing("10 PRINT AT 5,0;\"[\";INKEY$;\"] \": GO TO 10\n", &[]);
    desktop.wait_for_text("[]");
    desktop.xdotool(&["keydown", "a"]);
    desktop.wait_for_text("[a]");
    let root_window = ["search", "--maxdepth", "0", "--name", ""];
    desktop.xdotool(&[&root_window[..], &["windowfocus"]].concat());
    desktop.wait_for_text("[]");
}

#[test]
fn a_save_goes_to_the_data_folder_at_once() {
    let desktop = open_listing("10 SAVE \"mine\" LINE 20\n20 PRINT \"again\"\n", &[]);
    desktop.wait_for_text("Start tape");
    desktop.tap(&["Return"]);
    desktop.wait_for_message("data/ts2068/saves.tap");
    let desk = &desktop.desk;
    desk.run(&["data/ts2068/saves.tap"], "until \"again\"")
        .succeeded();
}

#[test]
fn a_failed_save_is_kept_and_written_with_the_next() {
    let listing = "10 SAVE \"one\": PRINT \"alive\": SAVE \"two\"\n";
    let desktop = open_listing(listing, &["--save-to", "later/out.tap"]);
    desktop.wait_for_text("Start tape");
    desktop.tap(&["Return"]);
    desktop.wait_for_message("SAVE failed");
    desktop.wait_for_text("alive");

    fs::create_dir(desktop.desk.path("later")).unwrap();
    desktop.tap(&["Return"]);
    desktop.wait_for_message("saved \"two\"");
    let tape = String::from_utf8_lossy(&desktop.desk.read("later/out.tap")).into_owned();
    assert!(tape.contains("one       ") && tape.contains("two       "));
}

#[test]
fn the_window_stays_up_when_its_tape_is_missing() {
    let mut desktop = Desktop::open(Desk::new(), &["gone.tap"]);
    desktop.wait_for_message("gone.tap");
    desktop.wait_for_text("BASIC");
    assert!(desktop.emulator.0.try_wait().unwrap().is_none());
}

#[test]
fn f4_makes_the_arrows_a_joystick() {
    let desktop = open_listing(
        "10 PRINT AT 5,0;\"[\";STICK (1,1);STICK (2,1);\"]\": GO TO 10\n",
        &[],
    );
    desktop.wait_for_text("[00]");
    desktop.tap(&["F4"]);
    desktop.xdotool(&["keydown", "Up", "keydown", "Right", "keydown", "Control_R"]);
    desktop.wait_for_text("[91]");
}

#[test]
fn f5_twice_resets_the_machine() {
    let desktop = open_listing("10 PRINT \"running\"\n", &[]);
    desktop.wait_for_text("running");
    desktop.tap(&["F5"]);
    desktop.wait_for_message("F5 again");
    assert!(desktop.text().contains("running"));
    desktop.tap(&["F5"]);
    desktop.wait_for_text("TS 2068 BASIC");
}

#[test]
fn a_printout_goes_to_the_data_folder() {
    let desktop = open_listing("10 LPRINT \"on paper\"\n", &[]);
    desktop.wait_for_message("data/ts2068/printout-1.png");
    assert_eq!(
        desktop.desk.read("data/ts2068/printout-1.txt"),
        b"on paper\n"
    );
}
