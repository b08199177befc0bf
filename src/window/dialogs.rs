//! File dialogs, which the machine runs on behind.

use std::path::PathBuf;
use std::pin::Pin;
use std::thread;
use std::time::{Duration, Instant};

use rfd::{AsyncFileDialog, FileHandle};
use winit::event_loop::EventLoopProxy;
use winit::window::Window;

use crate::operator::export::{SCREENS, SNAPSHOTS, TAPES};
use crate::operator::files;

const SOFTWARE: [&str; 16] = [
    "tap", "tzx", "pzx", "csw", "wav", "bas", "txt", "dck", "bin", "rom", "szx", "z80", "sna",
    "scr", "zip", "gz",
];
/// `rfd` reports a dialog that cannot open as a cancelled one, but nobody cancels this fast.
const QUICKEST_CANCEL: Duration = Duration::from_millis(400);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Open,
    InsertTape,
    Rom,
    SaveTo,
    SaveTape,
    SaveSnapshot,
    SaveScreenshot,
    RecordScript,
    RecordAnimation,
}

pub enum Answer {
    Chosen(Purpose, PathBuf),
    Cancelled,
    NoDialog(Purpose),
}

impl Purpose {
    pub fn title(self) -> &'static str {
        match self {
            Self::Open => "Open a tape, listing, cartridge, snapshot or screen",
            Self::InsertTape => "Put a tape in the deck",
            Self::Rom => "Choose a ROM image",
            Self::SaveTo => "Choose the tape that SAVE adds to",
            Self::SaveTape => "Save the tape as TAP, TZX or WAV",
            Self::SaveSnapshot => "Save a snapshot as SZX or Z80",
            Self::SaveScreenshot => "Save a screenshot as PNG or SCR",
            Self::RecordScript => "Record a script, which starts the program afresh",
            Self::RecordAnimation => "Record an animated GIF",
        }
    }

    /// Those of the file that it writes, the usual one first. None if it reads one.
    fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Open | Self::InsertTape | Self::Rom => &[],
            Self::SaveTo => &TAPES[..1],
            Self::SaveTape => &TAPES,
            Self::SaveSnapshot => &SNAPSHOTS,
            Self::SaveScreenshot => &SCREENS,
            Self::RecordScript => &["script"],
            Self::RecordAnimation => &["gif"],
        }
    }

    /// SAVE only ever adds to its tape.
    pub fn replaces_file(self) -> bool {
        self != Self::SaveTo && !self.extensions().is_empty()
    }

    /// Adds the usual extension to a name that lacks a right one.
    pub fn complete(self, path: PathBuf) -> PathBuf {
        match self.extensions() {
            known @ [usual, ..] if !known.contains(&files::extension(&path).as_str()) => {
                path.with_added_extension(usual)
            }
            _ => path,
        }
    }
}

/// The answer comes as an event. macOS needs the dialog to be made on the main thread.
pub fn ask(purpose: Purpose, title: &str, window: &Window, answers: EventLoopProxy<Answer>) {
    let dialog = AsyncFileDialog::new()
        .set_parent(window)
        .set_title(purpose.title());
    let choice: Pin<Box<dyn Future<Output = Option<FileHandle>> + Send>> =
        match purpose.extensions() {
            // There all filters become one, with no way to choose any other file.
            [] if cfg!(target_os = "macos") => Box::pin(dialog.pick_file()),
            [] => {
                let both_cases = SOFTWARE.map(|name| [name.to_string(), name.to_uppercase()]);
                let dialog = dialog.add_filter("TS 2068 software", both_cases.as_flattened());
                Box::pin(dialog.add_filter("All files", &["*"]).pick_file())
            }
            [usual, ..] => {
                let stem = title.split('.').next().unwrap_or(title);
                Box::pin(dialog.set_file_name(format!("{stem}.{usual}")).save_file())
            }
        };
    let asked = Instant::now();
    thread::spawn(move || {
        let answer = match pollster::block_on(choice) {
            Some(file) => Answer::Chosen(purpose, file.path().to_path_buf()),
            None if asked.elapsed() < QUICKEST_CANCEL => Answer::NoDialog(purpose),
            None => Answer::Cancelled,
        };
        // This fails only if the window has closed meanwhile.
        let _ = answers.send_event(answer);
    });
}
