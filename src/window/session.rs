//! The operator in real time: keys in, picture, sound and messages out.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{env, fs};

use anyhow::{Result, ensure};
use directories::ProjectDirs;
use winit::keyboard::{Key, PhysicalKey};

use super::banner::Banner;
use super::gamepads::Gamepads;
use super::host_keys::HostKeys;
use super::pacer::Pacer;
use super::speaker::Speaker;
use crate::console;
use crate::machine::Stick;
use crate::machine::picture::{Picture, Rgb};
use crate::operator::fingers::Fingers;
use crate::operator::software::Software;
use crate::operator::{Notice, Operator};

const SHORTCUTS: &str = "F2 save to, F3 open, F4 joystick, F5 reset, F11 full screen";

/// While a tape plays, the machine runs flat out for this long between two looks at the keys.
const LOADING_SPELL: Duration = Duration::from_millis(30);

pub struct Session {
    operator: Operator,
    host_keys: HostKeys,
    gamepads: Gamepads,
    fingers: Fingers,
    pacer: Pacer,
    speaker: Option<Speaker>,
    banner: Banner,
    /// What was last sent to be drawn, with its phase of FLASH.
    shown: Option<(Picture, bool)>,
    new_title: Option<String>,
    warned_of_loss: bool,
    /// Reset has been pressed, and no other key since.
    asked_to_reset: bool,
}

/// A file in the user's data folder, or else in the temporary one.
fn data_file(name: &str) -> PathBuf {
    let data = ProjectDirs::from("", "", "ts2068").map(|folders| folders.data_dir().to_path_buf());
    match data.filter(|folder| fs::create_dir_all(folder).is_ok()) {
        Some(folder) => folder.join(name),
        None => env::temp_dir().join(format!("ts2068-{name}")),
    }
}

fn default_tape() -> PathBuf {
    data_file("saves.tap")
}

/// One that no earlier printout has taken.
fn default_printout() -> Option<PathBuf> {
    let mut names = (1..).map(|number: u32| data_file(&format!("printout-{number}.png")));
    names.find(|path| !path.exists() && !path.with_extension("txt").exists())
}

impl Session {
    pub fn new(mut operator: Operator, default_saves: bool) -> Self {
        operator.is_watched = true;
        if default_saves {
            operator.save_to(default_tape());
        }
        if !operator.has_printer()
            && let Some(picture) = default_printout()
        {
            operator.print_to(picture);
        }
        Self {
            operator,
            host_keys: HostKeys::default(),
            gamepads: Gamepads::new(),
            fingers: Fingers::default(),
            pacer: Pacer::new(Instant::now()),
            speaker: None,
            banner: Banner::default(),
            shown: None,
            new_title: Some(format!("ts2068 ({SHORTCUTS})")),
            warned_of_loss: false,
            asked_to_reset: false,
        }
    }

    pub fn start(&mut self, file: Option<&Path>) {
        match Speaker::open() {
            Ok(speaker) => self.speaker = Some(speaker),
            Err(_) => self.say("there is no sound device to use, so it plays silently"),
        }
        file.inspect(|file| self.open(file));
        self.pacer = Pacer::new(Instant::now());
    }

    pub fn open(&mut self, path: &Path) {
        match Software::read(path).and_then(|software| self.operator.open(&software)) {
            Ok(()) => {
                let name = console::printable(path.file_name().unwrap_or_default().display());
                self.new_title = Some(format!("{name} - ts2068 ({SHORTCUTS})"));
                self.banner.resolve_trouble();
                self.release_all();
            }
            Err(error) => self.complain(format_args!("{error:#}")),
        }
    }

    pub fn save_to(&mut self, path: PathBuf) {
        if !self.operator.has_unsaved_blocks() {
            self.say(format_args!("SAVE now goes to {}", path.display()));
        }
        self.operator.save_to(path);
    }

    /// The cursor keys go from the keyboard to each joystick in turn, and back.
    pub fn choose_next_stick(&mut self) {
        let (stick, job) = match self.host_keys.stick {
            None => (Some(Stick::One), "joystick 1, and right Ctrl or Alt fires"),
            Some(Stick::One) => (Some(Stick::Two), "joystick 2, and right Ctrl or Alt fires"),
            Some(Stick::Two) => (None, "cursor keys again"),
        };
        self.host_keys.stick = stick;
        self.release_all();
        self.say(format_args!("the arrows are {job}"));
    }

    /// Takes two presses, since the program in memory is lost.
    pub fn reset(&mut self) {
        if std::mem::take(&mut self.asked_to_reset) {
            self.operator.reset();
            self.say("the machine has been reset");
        } else {
            self.asked_to_reset = true;
            self.say("F5 again resets the machine");
        }
    }

    pub fn press(&mut self, position: PhysicalKey, meaning: &Key) {
        self.asked_to_reset = false;
        self.host_keys.press(position, meaning);
        self.fingers.set(self.host_keys.matrix());
        if !self.operator.has_unsaved_blocks() {
            self.banner.resolve_trouble();
        }
    }

    pub fn release(&mut self, position: PhysicalKey) {
        self.host_keys.release(position);
        self.fingers.set(self.host_keys.matrix());
    }

    pub fn release_all(&mut self) {
        self.host_keys.release_all();
        self.fingers.set(self.host_keys.matrix());
    }

    pub fn next_frame_at(&self) -> Instant {
        self.pacer.next_frame_at()
    }

    /// Runs the frames that are due by `now`, and tells whether the window needs redrawing.
    pub fn run_until(&mut self, now: Instant) -> bool {
        if let Some(news) = self.gamepads.update() {
            self.say(news);
        }
        while self.operator.machine().deck().is_playing && now.elapsed() < LOADING_SPELL {
            self.operator.run_frame(self.fingers.next_frame());
            self.pacer = Pacer::new(Instant::now());
        }
        for _ in 0..self.pacer.frames_due(now) {
            self.operator
                .run_frame(self.fingers.next_frame() | self.gamepads.switches());
            if let Some(speaker) = &mut self.speaker {
                speaker.play_frame(self.operator.machine().sound());
            }
        }
        if self.speaker.take_if(|speaker| speaker.is_lost()).is_some() {
            self.say("the sound device has gone, so it plays silently");
        }
        self.pass_on_notices();

        let machine = self.operator.machine();
        let is_shown = |(picture, flash): &(Picture, bool)| {
            picture == machine.picture() && *flash == machine.flash_swapped()
        };
        let is_new = !self.shown.as_ref().is_some_and(is_shown);
        if is_new {
            self.shown = Some((machine.picture().clone(), machine.flash_swapped()));
        }
        self.banner.has_changed_by(now) || is_new
    }

    pub fn image(&self) -> Vec<Rgb> {
        let machine = self.operator.machine();
        let mut image = machine.picture().render(machine.flash_swapped());
        self.banner.draw(&mut image);
        image
    }

    pub fn take_title(&mut self) -> Option<String> {
        self.new_title.take()
    }

    /// Refuses once if closing would lose a SAVE.
    pub fn may_close(&mut self) -> bool {
        self.rescue_saves();
        if !self.operator.has_unsaved_blocks() || std::mem::replace(&mut self.warned_of_loss, true)
        {
            return true;
        }
        self.complain(
            "a SAVE is not on disk yet: F2 chooses a file for it, and closing again discards it",
        );
        false
    }

    pub fn finish(&mut self) -> Result<()> {
        self.rescue_saves();
        self.operator.finish();
        self.pass_on_notices();
        ensure!(
            !self.operator.has_unsaved_blocks(),
            "a SAVE was never written to disk"
        );
        Ok(())
    }

    /// Tries the chosen tape once more, then the default one.
    fn rescue_saves(&mut self) {
        if !self.operator.retry_saves() {
            self.operator.save_to(default_tape());
        }
        self.pass_on_notices();
    }

    fn pass_on_notices(&mut self) {
        for notice in self.operator.take_notices() {
            match notice {
                Notice::Failure(_) if self.operator.has_unsaved_blocks() => {
                    self.complain(format_args!(
                        "{notice}. It is kept: F2 chooses another file"
                    ));
                }
                Notice::Failure(_) => self.complain(notice),
                Notice::Saved { .. } => {
                    self.banner.resolve_trouble();
                    self.say(notice);
                }
                Notice::Printed(_) | Notice::Warning(_) => self.say(notice),
            }
        }
    }

    /// Shows a message for a while.
    pub fn say(&mut self, message: impl Display) {
        console::tell(&message);
        self.banner
            .show_news(console::printable(message), Instant::now());
    }

    /// Shows a message until the user has dealt with it.
    fn complain(&mut self, message: impl Display) {
        console::tell(&message);
        self.banner.show_trouble(console::printable(message));
    }
}
