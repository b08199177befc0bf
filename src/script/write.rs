//! What a player did, as a script that does it again.

use super::strokes;
use crate::console::printable;
use crate::operator::live::journal::{Deed, Entry};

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

fn command(deed: &Deed) -> String {
    match deed {
        Deed::UsedOtherRom => {
            "# This was played with another ROM, which --rom must give.".to_string()
        }
        Deed::AttachedPrinter => "printer".to_string(),
        Deed::UsedRealTape => "real-tape".to_string(),
        Deed::Opened(name) => format!("open {}", printable(name)),
        Deed::Reset => "reset".to_string(),
        Deed::Pressed(stroke) => format!("press {}", strokes::write(*stroke)),
        Deed::Released(stroke) => format!("release {}", strokes::write(*stroke)),
        Deed::ReleasedAll => "release-all".to_string(),
        Deed::Pasted(text) => format!("paste {}", quote(text)),
        Deed::SawError(report) => format!("allow-error {}", quote(report)),
        Deed::Checked(name) => format!("expect-screenshot {}\n", printable(name)),
        Deed::Stopped => String::new(),
    }
}

pub fn write(entries: &[Entry]) -> String {
    let mut lines = vec!["# Recorded by playing.".to_string()];
    // An error must be allowed before it comes.
    let (errors, deeds): (Vec<&Entry>, Vec<&Entry>) = entries
        .iter()
        .partition(|entry| matches!(entry.deed, Deed::SawError(_)));
    lines.extend(errors.iter().map(|entry| command(&entry.deed)));

    let (mut deeds, mut now) = (deeds.into_iter().peekable(), 0);
    while let Some(Entry { frame, deed }) = deeds.next() {
        if *frame > now {
            lines.push(format!("wait {}", frame - now));
        }
        now = *frame;
        if let Deed::Pressed(stroke) = *deed
            && let Some(release) = deeds.next_if(|next| next.deed == Deed::Released(stroke))
        {
            lines.push(format!(
                "tap {} {}",
                strokes::write(stroke),
                release.frame - now
            ));
            now = release.frame;
        } else {
            lines.push(command(deed));
        }
    }
    format!("{}\n", lines.join("\n").trim_end())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_files_name_cannot_add_a_command() {
        let deed = Deed::Opened("a\nreset".to_string());
        assert!(write(&[Entry { frame: 0, deed }]).ends_with("\nopen a\\nreset\n"));
    }
}
