//! Writing a player's input as the text of a script.

use super::input_event::{Entry, InputEvent};
use crate::basic;
use crate::machine::Stick;
use crate::operator::typing::Stroke;
use crate::printable::printable;

/// How long a script's `until` and its like wait, unless they are given a limit.
pub const UNTIL_FRAMES: u32 = 3600;

/// The keys that a script names with one word.
pub const NAMED_STROKES: [(&str, Stroke); 11] = [
    ("enter", Stroke::Enter),
    ("backspace", Stroke::Backspace),
    ("delete", Stroke::Delete),
    ("left", Stroke::Left),
    ("right", Stroke::Right),
    ("up", Stroke::Up),
    ("down", Stroke::Down),
    ("home", Stroke::Home),
    ("end", Stroke::End),
    ("edit", Stroke::Edit),
    ("break", Stroke::Break),
];

pub fn stroke_name(stroke: Stroke) -> String {
    match stroke {
        Stroke::Character(code @ b' '..=127) => quote(&basic::to_char(code).to_string()),
        Stroke::Character(code) => format!("code {code}"),
        Stroke::Chord(keys) => {
            let mut sticks = Stick::ALL
                .iter()
                .map(|stick| (stick.names(keys), stick.name()));
            match sticks.find(|(names, _)| !names.is_empty()) {
                Some((names, stick)) => format!("joystick {stick} {names}"),
                None => format!("key {}", keys.names()),
            }
        }
        _ => NAMED_STROKES
            .iter()
            .filter(|named| named.1 == stroke)
            .map(|named| named.0)
            .collect(),
    }
}

pub fn quote(text: &str) -> String {
    let lines = text.replace("\r\n", "\n").replace('\r', "\n");
    format!(
        "\"{}\"",
        lines
            .replace('\\', "\\\\")
            .replace('"', "\\\"")
            .replace('\n', "\\n")
    )
}

fn switch(name: &str, is_on: bool) -> String {
    format!("{name}{}", if is_on { "" } else { " off" })
}

fn command(event: &InputEvent) -> String {
    match event {
        InputEvent::UsedOtherRom(name) => {
            format!(
                "# This was played with {}, which --rom must give.",
                printable(name)
            )
        }
        InputEvent::AttachedPrinter => "printer".to_string(),
        InputEvent::UsedRealTape => "real-tape".to_string(),
        InputEvent::ChoseFont(font) => format!("font {}", font.id()),
        InputEvent::ChoseModel(model) => format!("machine {}", model.id),
        InputEvent::SetSpectrumMode(is_on) => switch("spectrum", *is_on),
        InputEvent::SetKempston(is_on) => switch("kempston", *is_on),
        InputEvent::SetCartridge(Some(name)) => format!("cartridge {}", printable(name)),
        InputEvent::SetCartridge(None) => "eject".to_string(),
        InputEvent::Nmi => "nmi".to_string(),
        InputEvent::Poked(address, value) => format!("poke {address} {value}"),
        InputEvent::Opened(name) => format!("open {}", printable(name)),
        InputEvent::Inserted(name) => format!("insert {}", printable(name)),
        InputEvent::RewoundTape => "rewind".to_string(),
        InputEvent::Picked(place) => format!("program {place}"),
        InputEvent::Reset => "reset".to_string(),
        InputEvent::Pressed(stroke) => format!("press {}", stroke_name(*stroke)),
        InputEvent::Released(stroke) => format!("release {}", stroke_name(*stroke)),
        InputEvent::ReleasedAll => "release-all".to_string(),
        InputEvent::Pasted(text) => format!("paste {}", quote(text)),
        InputEvent::SawError(report) => format!("allow-error {}", quote(report)),
        InputEvent::CheckedScreenshot(name) => format!("expect-screenshot {}\n", printable(name)),
        InputEvent::Stopped => String::new(),
    }
}

/// The command may wait twice as long as the `frames` that the text took to come.
fn until(text: &str, frames: u64) -> String {
    match 2 * frames {
        limit if limit > UNTIL_FRAMES.into() => format!("until {} {limit}", quote(text)),
        _ => format!("until {}", quote(text)),
    }
}

pub fn write(entries: &[Entry]) -> String {
    let mut lines = vec!["# Recorded by playing.".to_string()];
    // An error must be allowed before it comes.
    let (errors, events): (Vec<&Entry>, Vec<&Entry>) = entries
        .iter()
        .partition(|entry| matches!(entry.event, InputEvent::SawError(_)));
    lines.extend(errors.iter().map(|entry| command(&entry.event)));

    let (mut events, mut now) = (events.into_iter().peekable(), 0);
    while let Some(Entry { frame, event, cue }) = events.next() {
        // How long a key is held matters in itself, so that wait stays a count of frames.
        if let Some(cue) = cue
            .as_ref()
            .filter(|_| !matches!(event, InputEvent::Released(_)))
        {
            lines.push(until(&cue.text, cue.frame - now));
            now = cue.frame;
        }
        if *frame > now {
            lines.push(format!("wait {}", frame - now));
        }
        now = *frame;
        if let InputEvent::Pressed(stroke) = *event
            && let Some(release) = events.next_if(|next| next.event == InputEvent::Released(stroke))
        {
            lines.push(format!(
                "tap {} {}",
                stroke_name(stroke),
                release.frame - now
            ));
            now = release.frame;
        } else {
            lines.push(command(event));
        }
    }
    format!("{}\n", lines.join("\n").trim_end())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_files_name_cannot_add_a_command() {
        let event = InputEvent::Opened("a\nreset".to_string());
        assert!(
            write(&[Entry {
                frame: 0,
                event,
                cue: None
            }])
            .ends_with("\nopen a\\nreset\n")
        );
    }
}
