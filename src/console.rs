//! Messages on standard error, and making users' text safe to show.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

const TICK: Duration = Duration::from_millis(200);

/// Besides control codes, Unicode has marks that break a line or turn its text round.
fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// Control codes in a message can only be a user's text, so they are shown, not obeyed.
pub fn printable(message: impl Display) -> String {
    let mut shown = String::new();
    for character in message.to_string().chars() {
        if is_control(character) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

pub fn printable_lines(lines: impl IntoIterator<Item: Display>) -> String {
    lines
        .into_iter()
        .map(|line| printable(line) + "\n")
        .collect()
}

pub fn tell(message: impl Display) {
    show(&[format!("ts2068: {}", printable(message))]);
}

pub fn show(lines: &[String]) {
    // If standard error has gone there is nowhere left to say so.
    let _ = io::stderr().write_all((lines.join("\n") + "\n").as_bytes());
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
