//! Messages on standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

const TICK: Duration = Duration::from_millis(200);

/// Control codes in a message can only be a user's text, so they are shown, not obeyed.
pub fn printable(message: impl Display) -> String {
    let shown = |c: char| {
        if c.is_control() {
            c.escape_default().to_string()
        } else {
            c.to_string()
        }
    };
    message.to_string().chars().map(shown).collect()
}

pub fn tell(message: impl Display) {
    show(&[format!("ts2068: {}", printable(message))]);
}

pub fn show(lines: &[String]) {
    // If standard error has gone there is nowhere left to say so.
    let _ = writeln!(io::stderr(), "{}", lines.join("\n"));
}

/// Shows what is being done and for how long, if standard error is a terminal.
pub fn while_busy<T>(what: impl Display, work: impl FnOnce() -> T) -> T {
    let style =
        ProgressStyle::with_template("{spinner} {msg} ({elapsed})").expect("the template is valid");
    let spinner = ProgressBar::new_spinner()
        .with_style(style)
        .with_message(printable(what));
    spinner.enable_steady_tick(TICK);
    let result = work();
    spinner.finish_and_clear();
    result
}
