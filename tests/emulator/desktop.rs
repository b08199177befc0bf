//! The real window, on an X server of its own.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use crate::support::{self, BINARY, Desk, Outcome, in_project};

pub const SETTINGS: &str = "config/ts2068/settings.toml";
const WIDTH: usize = 640;
/// The picture lies between the menus and the status line.
const BAR: usize = 24;
const HEIGHT: usize = 480 + 2 * BAR;
const FONT: usize = 0x3D00;

/// A child process that ends with the test.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Desktop {
    emulator: Process,
    _server: Process,
    display: String,
    pub desk: Desk,
}

impl Desktop {
    /// Opens the window with these arguments, on a screen that it just fills.
    pub fn open(desk: Desk, arguments: &[&str]) -> Self {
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
        if !desk.path(SETTINGS).exists() {
            desk.write(SETTINGS, "has-seen-help = true");
        }
        let mut emulator = desk.command(BINARY);
        emulator.args(arguments).env_remove("WAYLAND_DISPLAY");
        emulator.env("DISPLAY", &display);
        emulator.env("XDG_DATA_HOME", desk.path("data"));
        emulator.env("XDG_CONFIG_HOME", desk.path("config"));
        // Nor is there a desktop portal or zenity.
        emulator
            .env("DBUS_SESSION_BUS_ADDRESS", "disabled:")
            .env("PATH", "");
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

    pub fn xdotool(&self, arguments: &[&str]) {
        let mut command = self.desk.command("xdotool");
        let outcome = Outcome::of(command.env("DISPLAY", &self.display).args(arguments));
        assert_eq!(outcome.status, 0, "{outcome:?}");
    }

    /// Each tap is far shorter than a frame.
    pub fn tap(&self, keys: &[&str]) {
        self.xdotool(&[&["key", "--delay", "1"], keys].concat());
    }

    pub fn type_text(&self, text: &str) {
        self.xdotool(&["type", "--delay", "5", text]);
    }

    pub fn click(&self, x: u32, y: u32) {
        self.xdotool(&["mousemove", &x.to_string(), &y.to_string(), "click", "1"]);
    }

    /// Waits for the emulator to end well, and gives the folder back.
    pub fn closed(mut self) -> Desk {
        let emulator = &mut self.emulator.0;
        support::wait_until(
            || emulator.try_wait().unwrap().is_some(),
            || "it is still open".into(),
        );
        assert!(emulator.wait().unwrap().success());
        self.desk
    }

    pub fn settings(&self) -> String {
        String::from_utf8(self.desk.read(SETTINGS)).unwrap()
    }

    pub fn messages(&self) -> String {
        String::from_utf8(self.desk.read("messages")).unwrap()
    }

    /// The window's 24 rows of 32 cells, each as eight lines of pixels that are set if dark.
    pub fn cells(&self) -> Vec<Vec<[u8; 8]>> {
        // The server's XWD file ends with the pixels, four bytes each and green second.
        let dump = self.desk.read("Xvfb_screen0");
        let pixels = &dump[dump.len() - WIDTH * HEIGHT * 4..];
        let is_dark =
            |x: usize, y: usize| pixels[((BAR + 48 + 2 * y) * WIDTH + 64 + 2 * x) * 4 + 1] < 99;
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

    pub fn text(&self) -> String {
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
    pub fn wait_until(&self, what: &str, is_so: impl Fn() -> bool) {
        support::wait_until(is_so, || {
            format!("no {what}:\n{}{}", self.text(), self.messages())
        });
    }

    #[track_caller]
    pub fn wait_for_text(&self, text: &str) {
        self.wait_until(text, || self.text().contains(text));
    }

    #[track_caller]
    pub fn wait_for_message(&self, text: &str) {
        self.wait_until(text, || self.messages().contains(text));
    }

    /// How many pips each of ABASHI's five dice shows.
    pub fn dice(&self) -> [usize; 5] {
        let cells = self.cells();
        std::array::from_fn(|die| {
            let face = cells[2 + 4 * die..][..3]
                .iter()
                .flat_map(|row| &row[27..30]);
            face.filter(|cell| cell[3] != 0).count()
        })
    }
}
