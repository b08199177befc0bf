//! File dialogs, which the machine runs on behind.

use std::path::PathBuf;
use std::pin::Pin;
use std::thread;
use std::time::{Duration, Instant};

use rfd::{AsyncFileDialog, FileHandle};
use winit::event_loop::EventLoopProxy;
use winit::window::Window;

pub const NO_DIALOG: &str = "no file dialog answered: install zenity or a desktop portal, \
                             or drop a tape on the window";

const EXTENSIONS: &str = "tap tzx pzx csw wav bas txt dck bin rom szx z80 sna scr zip gz";
/// `rfd` reports a dialog that cannot open as a cancelled one, but nobody cancels this fast.
const QUICKEST_CANCEL: Duration = Duration::from_millis(400);

#[derive(Clone, Copy)]
pub enum Purpose {
    Open,
    SaveTo,
}

pub enum Answer {
    Chosen(Purpose, PathBuf),
    Cancelled,
    NoDialog,
}

/// The answer comes as an event. macOS needs the dialog to be made on the main thread.
pub fn ask(purpose: Purpose, window: &Window, answers: EventLoopProxy<Answer>) {
    let dialog = AsyncFileDialog::new().set_parent(window);
    let choice: Pin<Box<dyn Future<Output = Option<FileHandle>> + Send>> = match purpose {
        Purpose::Open => Box::pin(
            dialog
                .set_title("Open a tape, listing, cartridge, snapshot or screen")
                .add_filter(
                    "TS 2068 software",
                    &[EXTENSIONS.to_string(), EXTENSIONS.to_uppercase()]
                        .join(" ")
                        .split(' ')
                        .collect::<Vec<_>>(),
                )
                .add_filter("All files", &["*"])
                .pick_file(),
        ),
        Purpose::SaveTo => Box::pin(
            dialog
                .set_title("Choose the tape that SAVE adds to")
                .set_file_name("saves.tap")
                .save_file(),
        ),
    };
    let asked = Instant::now();
    thread::spawn(move || {
        let answer = match pollster::block_on(choice) {
            Some(file) => Answer::Chosen(purpose, file.path().to_path_buf()),
            None if asked.elapsed() < QUICKEST_CANCEL => Answer::NoDialog,
            None => Answer::Cancelled,
        };
        // This fails only if the window has closed meanwhile.
        let _ = answers.send_event(answer);
    });
}
