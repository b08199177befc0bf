//! `--terminal`, in a pseudo-terminal.

use std::io::{Read, Write};
use std::sync::{Arc, Mutex};
use std::thread;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use vt100::{Color, Parser, Screen};

use crate::making::long_recording;
use crate::support::{self, BINARY, Desk};

struct Terminal {
    emulator: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keys: Box<dyn Write + Send>,
    parser: Arc<Mutex<Parser>>,
    modes_before: String,
    desk: Desk,
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.emulator.kill();
    }
}

impl Terminal {
    fn open(arguments: &[&str]) -> Self {
        let (desk, size) = (Desk::new(), PtySize::default());
        let pair = native_pty_system().openpty(size).unwrap();
        let modes_before = format!("{:?}", pair.master.get_termios());
        let mut command = CommandBuilder::new(BINARY);
        command.args(arguments);
        command.env_clear();
        command.env("HOME", desk.path(""));
        let emulator = pair.slave.spawn_command(command).unwrap();

        let [rows, columns] = [size.rows, size.cols].map(|count| count.try_into().unwrap());
        let parser = Arc::new(Mutex::new(Parser::new(rows, columns, 0)));
        let (mut output, shared) = (pair.master.try_clone_reader().unwrap(), parser.clone());
        thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = output.read(&mut bytes) {
                shared.lock().unwrap().process(&bytes[..count]);
            }
        });
        let keys = pair.master.take_writer().unwrap();
        Self {
            emulator,
            master: pair.master,
            keys,
            parser,
            modes_before,
            desk,
        }
    }

    fn screen(&self) -> Screen {
        self.parser.lock().unwrap().screen().clone()
    }

    fn send(&mut self, text: &str) {
        self.keys.write_all(text.as_bytes()).unwrap();
    }

    #[track_caller]
    fn wait_until(&self, is_so: impl Fn(&Screen) -> bool) {
        support::wait_until(|| is_so(&self.screen()), || self.screen().contents());
    }

    #[track_caller]
    fn wait_for_text(&self, text: &str) {
        self.wait_until(|screen| screen.contents().contains(text));
    }

    #[track_caller]
    fn is_left_as_it_was(&mut self) {
        self.wait_until(|screen| {
            !screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste()
        });
        assert!(self.emulator.wait().unwrap().success());
        assert_eq!(
            format!("{:?}", self.master.get_termios()),
            self.modes_before
        );
    }
}

#[test]
fn a_turn_of_abashi_is_played_in_colour() {
    const F6: &str = "\x1b[17~";
    const YELLOW: Color = Color::Idx(142);
    let mut terminal = Terminal::open(&["--terminal"]);
    terminal.wait_for_text("to Continue");
    terminal.send(&format!("{F6}\r\r\r"));
    terminal.wait_for_text("Player #1, it is your turn");
    assert_eq!(terminal.screen().cell(5, 0).unwrap().bgcolor(), YELLOW);

    terminal.send("r135rt");
    terminal.wait_for_text("Register Score");
    let screen = terminal.screen();
    let dice: String = screen.rows(2 + 27, 3).skip(2).take(19).collect();
    assert!(
        dice.chars().any(|block| "▘▝▖▗█▀▄▌▐".contains(block)),
        "{dice}"
    );
    assert!(screen.contents().contains("Full House"));

    terminal.send(" \r");
    terminal.wait_for_text("Player #2, it is your turn");
    terminal.send("\x03");
    terminal.is_left_as_it_was();
}

#[test]
fn with_no_display_it_takes_the_terminal_and_a_signal_gives_it_back() {
    let mut terminal = Terminal::open(&["--basic"]);
    terminal.wait_for_text("TS 2068 BASIC");
    terminal.send("\x1b[200~10 PRINT 6*7\r20 PRINT \"£\"\r\x1b[201~run\r");
    terminal.wait_for_text("42");
    terminal.wait_for_text("£");

    support::send_signal("TERM", terminal.emulator.process_id().unwrap());
    terminal.is_left_as_it_was();
    let kept = terminal.desk.path(".local/share/ts2068/resume");
    let kept = kept.read_dir().unwrap().next().unwrap().unwrap().path();
    terminal
        .desk
        .run(&[kept.to_str().unwrap()], "expect \"42\"")
        .succeeded();
}

#[test]
fn a_long_recording_shows_its_progress_until_escape_cancels_it() {
    let desk = Desk::new();
    long_recording(&desk.path("long.wav"));
    let mut terminal = Terminal::open(&["--terminal", desk.path("long.wav").to_str().unwrap()]);
    terminal.wait_for_text("Reading long.wav: ");
    terminal
        .wait_until(|screen| screen.contents().contains('%') && !screen.contents().contains(" 0%"));
    terminal.send("\x1b");
    terminal.wait_for_text("Stopped reading long.wav.");
}

#[test]
fn without_a_terminal_it_says_so() {
    Desk::new()
        .ts2068(&["--terminal"])
        .said_once(2, &["needs a terminal"]);
}

#[test]
fn the_shell_has_editing_completion_and_history_and_outlives_ctrl_c() {
    const UP: &str = "\x1b[A";
    const LEFT: &str = "\x1b[D";
    let mut terminal = Terminal::open(&["shell"]);
    let mut answer = |keys: &str, text: &str| {
        terminal.wait_until(|screen| {
            screen.bracketed_paste() && screen.contents().trim_end().ends_with("ts2068>")
        });
        terminal.send(keys);
        terminal.wait_for_text(text);
    };
    answer(&format!("wait 1{LEFT}7\r"), "wait 71\nts2068>");
    answer(&format!("{UP}\r"), "wait 71\nts2068> wait 71\nts2068>");
    answer("fra\t\r", "142");
    answer("never mind\x03", "mind\nts2068>");
    answer("wait 4000000000\r", "4000000000");
    terminal.wait_until(|screen| {
        // Until the command has begun, there is nothing for Ctrl+C to stop.
        support::send_signal("INT", terminal.emulator.process_id().unwrap());
        screen.contents().contains("it was interrupted")
    });
    terminal.wait_until(Screen::bracketed_paste);
    terminal.send("help loop\r");
    terminal.wait_for_text("Start the tape again");
    terminal.wait_until(Screen::bracketed_paste);
    terminal.send("\x04");
    terminal.is_left_as_it_was();
}
