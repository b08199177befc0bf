//! The real window, on an X server of its own.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, ExitStatus, Stdio};

use crate::glyphs::{self, BAR, Cells};
use crate::support::{self, BINARY, Desk, Outcome};

pub const SETTINGS: &str = "config/ts2068/settings.toml";
/// The window's size at first.
pub const WINDOW: [usize; 2] = [640, 480 + 2 * BAR];

/// A child process that ends with the test.
pub struct Process(pub Child);

impl Process {
    pub fn wait_for_end(&mut self) -> ExitStatus {
        support::wait_until(
            || self.0.try_wait().unwrap().is_some(),
            || "it is still open".into(),
        );
        self.0.wait().unwrap()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// The emulator on a machine that has nothing but a display. Its messages go to the file `messages`.
pub fn emulator(desk: &Desk, arguments: &[&str]) -> Command {
    // An empty ALSA configuration is a machine with no sound card.
    desk.write("alsa.conf", "");
    if !desk.path(SETTINGS).exists() {
        desk.write(SETTINGS, "has-seen-help = true");
    }
    let mut emulator = desk.command(BINARY);
    emulator
        .args(arguments)
        .env_remove("WAYLAND_DISPLAY")
        .env_remove("DISPLAY");
    emulator.env("XDG_DATA_HOME", desk.path("data"));
    emulator.env("XDG_CONFIG_HOME", desk.path("config"));
    emulator.env("XDG_CACHE_HOME", desk.path("cache"));
    // With no web address, a stray key cannot reach the real archive.
    emulator.env("TS2068_ARCHIVE", "none");
    // Nor is there a desktop portal or zenity.
    emulator
        .env("DBUS_SESSION_BUS_ADDRESS", "disabled:")
        .env("PATH", "");
    emulator.env("ALSA_CONFIG_PATH", desk.path("alsa.conf"));
    emulator.stderr(File::create(desk.path("messages")).unwrap());
    emulator
}

/// An X server, whose screen is a file on the desk.
pub struct Server {
    _process: Process,
    pub display: String,
    size: [usize; 2],
}

impl Server {
    pub fn start(desk: &Desk, size @ [width, height]: [usize; 2]) -> Self {
        let mut server = desk.command("Xvfb");
        server.args([
            "-displayfd",
            "1",
            "-fbdir",
            ".",
            "-nolisten",
            "tcp",
            "-noreset",
        ]);
        server.args(["-screen", "0", &format!("{width}x{height}x24")]);
        let server = server.stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = Process(server.spawn().expect("Xvfb is installed"));
        let mut number = String::new();
        BufReader::new(process.0.stdout.as_mut().unwrap())
            .read_line(&mut number)
            .unwrap();
        Self {
            _process: process,
            display: format!(":{}", number.trim()),
            size,
        }
    }
}

pub struct Desktop {
    emulator: Process,
    server: Server,
    pub desk: Desk,
}

impl Desktop {
    /// Opens the window with these arguments, on a screen that it just fills.
    pub fn open(desk: Desk, arguments: &[&str]) -> Self {
        let command = emulator(&desk, arguments);
        Self::open_on(Server::start(&desk, WINDOW), desk, command)
    }

    pub fn open_on(server: Server, desk: Desk, mut emulator: Command) -> Self {
        let desktop = Self {
            emulator: Process(emulator.env("DISPLAY", &server.display).spawn().unwrap()),
            server,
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

    pub fn xdotool(&self, arguments: &[&str]) -> String {
        let mut command = self.desk.command("xdotool");
        let outcome = Outcome::of(command.env("DISPLAY", &self.server.display).args(arguments));
        outcome.succeeded()
    }

    /// The window's left, top, width and height.
    pub fn geometry(&self) -> [usize; 4] {
        let lines = self.xdotool(&["getwindowfocus", "getwindowgeometry", "--shell"]);
        ["X=", "Y=", "WIDTH=", "HEIGHT="].map(|name| {
            let value = lines.lines().find_map(|line| line.strip_prefix(name));
            value.unwrap().parse().unwrap()
        })
    }

    /// Clicks the item with this index in the submenu at height `y`. The picture must be light there.
    pub fn choose_from_view_menu(&self, y: u32, index: u32) {
        let is_covered = |x: usize, y: u32| self.pixel(x, y as usize)[1] < 0x60;
        self.click(152, 12);
        self.wait_until("menu", || is_covered(230, y));
        self.xdotool(&["mousemove", "170", &y.to_string()]);
        self.wait_until("submenu", || is_covered(300, y + 31));
        self.click(300, y + 21 * index);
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
        assert!(self.emulator.wait_for_end().success());
        self.desk
    }

    pub fn settings(&self) -> String {
        String::from_utf8(self.desk.read(SETTINGS)).unwrap()
    }

    pub fn messages(&self) -> String {
        String::from_utf8(self.desk.read("messages")).unwrap()
    }

    /// The screen's pixels, as blue, green, red and a spare byte. They end the server's XWD file.
    fn screen(&self) -> Vec<u8> {
        let ([width, height], mut dump) = (self.server.size, self.desk.read("Xvfb_screen0"));
        dump.split_off(dump.len() - width * height * 4)
    }

    pub fn pixel(&self, x: usize, y: usize) -> [u8; 3] {
        let pixel = &self.screen()[(y * self.server.size[0] + x) * 4..];
        [pixel[2], pixel[1], pixel[0]]
    }

    /// Those of a window in the top left corner of the screen.
    pub fn cells(&self) -> Cells {
        let (width, pixels) = (self.server.size[0], self.screen());
        glyphs::cells(|x, y| pixels[(y * width + x) * 4 + 1])
    }

    pub fn text(&self) -> String {
        glyphs::text(&self.cells())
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
