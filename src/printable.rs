//! Users' text and the system's errors, made fit to show in a message.

use std::fmt::Display;
use std::io;

/// Besides control codes, Unicode has marks that break a line or turn its text round.
fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// Escapes control codes, so that a file's name cannot send commands to a terminal.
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

/// A path with `/` between its parts, as every system reads it.
pub fn with_slashes(path: impl Display) -> String {
    path.to_string().replace(std::path::MAIN_SEPARATOR, "/")
}

/// An I/O error in plain words, without the system's error number. The error's kind is kept.
pub fn plain_error(error: io::Error) -> anyhow::Error {
    let mut text = match (error.kind(), error.raw_os_error()) {
        // Each system has its own words for this.
        (io::ErrorKind::NotFound, Some(_)) => "no such file or directory".to_string(),
        _ => error.to_string(),
    };
    // `tempfile` adds the name of its own file, and Windows a full stop.
    for addition in [" at path ", " (os error"] {
        text.truncate(text.find(addition).unwrap_or(text.len()));
    }
    let mut text = text.trim_end_matches('.').to_string();
    text.get_mut(..1).map(str::make_ascii_lowercase);
    io::Error::new(error.kind(), text).into()
}

/// For XML and HTML. What XML cannot hold at all becomes the replacement character.
pub fn escape_markup(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        match character {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '"' => escaped += "&quot;",
            '\'' => escaped += "&#39;",
            '\n' | '\t' => escaped.push(character),
            ..' ' | '\u{FFFE}' | '\u{FFFF}' => escaped.push(char::REPLACEMENT_CHARACTER),
            _ => escaped.push(character),
        }
    }
    escaped
}
