//! Messages on standard error.

use std::fmt::Display;
use std::io::{self, Write};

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
