//! The desktop's own file dialogs. The window is still drawn while one is open.

use std::path::PathBuf;
use std::pin::Pin;
use std::thread;
use std::time::{Duration, Instant};

use rfd::{AsyncFileDialog, FileHandle};
use winit::event_loop::EventLoopProxy;
use winit::window::Window;

use crate::session::FilePurpose;

/// The extensions that the dialog for opening a file shows at first.
pub const SOFTWARE: [&str; 24] = [
    "img", "dsk", "flac", "mp3", "ogg", "tap", "tzx", "pzx", "csw", "wav", "bas", "txt", "dck",
    "hex", "ihx", "bin", "rom", "szx", "z80", "sna", "scr", "zip", "gz", "pok",
];
/// `rfd` reports a dialog that cannot open as a cancelled one, but nobody cancels this fast.
const QUICKEST_CANCEL: Duration = Duration::from_millis(400);

pub enum Answer {
    Chosen(FilePurpose, PathBuf),
    Cancelled,
    NoDialog(FilePurpose),
}

/// The answer comes as an event. macOS needs the dialog to be made on the main thread.
pub fn ask(purpose: FilePurpose, stem: &str, window: &Window, answers: EventLoopProxy<Answer>) {
    let dialog = AsyncFileDialog::new()
        .set_parent(window)
        .set_title(purpose.title());
    let choice: Pin<Box<dyn Future<Output = Option<FileHandle>> + Send>> =
        match purpose.extensions() {
            [] if purpose == FilePurpose::LibraryFolder => Box::pin(dialog.pick_folder()),
            // On macOS all filters become one, with no way to choose any other file.
            [] if cfg!(target_os = "macos") => Box::pin(dialog.pick_file()),
            [] => {
                let both_cases = SOFTWARE.map(|name| [name.to_string(), name.to_uppercase()]);
                let dialog = dialog.add_filter("TS 2068 software", both_cases.as_flattened());
                Box::pin(dialog.add_filter("All files", &["*"]).pick_file())
            }
            [usual, ..] => Box::pin(dialog.set_file_name(format!("{stem}.{usual}")).save_file()),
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

/// A program that a double click has started has no standard error, and would vanish without a word.
#[cfg(windows)]
pub fn show_failure(error: &anyhow::Error) {
    use std::os::windows::io::AsRawHandle;

    if std::io::stderr().as_raw_handle().is_null() {
        rfd::MessageDialog::new()
            .set_level(rfd::MessageLevel::Error)
            .set_title("TS 2068")
            .set_description(crate::printable::printable(format_args!("{error:#}")))
            .show();
    }
}
