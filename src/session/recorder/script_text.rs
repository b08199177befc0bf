//! A recording's lines, with the waits between them, as the text of a script.

use super::cue::Cue;
use super::line::{RecordedLine, TimedLine};
use crate::notation::{Check, FramesOr, InputEvent, Step, UNTIL_FRAMES};

#[derive(Default)]
struct ScriptText {
    lines: Vec<String>,
    /// The frame that the lines so far lead to.
    frame: u64,
}

impl ScriptText {
    fn frames_to(&mut self, frame: u64) -> u32 {
        let frames = frame - std::mem::replace(&mut self.frame, frame);
        frames.try_into().unwrap_or(u32::MAX)
    }

    /// An `until` may wait twice as long as its text took to come.
    fn wait(&mut self, cue: Option<&Cue>, frame: u64) {
        if let Some(cue) = cue {
            let limit = self
                .frames_to(cue.frame)
                .saturating_mul(2)
                .max(UNTIL_FRAMES);
            self.lines
                .push(Check::Until(cue.text.clone(), FramesOr(limit)).to_string());
        }
        if frame > self.frame {
            let wait = Step::Wait(self.frames_to(frame));
            self.lines.push(wait.to_string());
        }
    }
}

/// The recording ends at `last_frame`, and `last_cue` has come since its last line.
pub fn write(lines: &[TimedLine], last_cue: Option<&Cue>, last_frame: u64) -> String {
    let mut text = ScriptText::default();
    text.lines.push("# Recorded by playing.".into());
    // An error must be allowed before it comes.
    let (errors, others): (Vec<&TimedLine>, Vec<&TimedLine>) = lines
        .iter()
        .partition(|timed| matches!(timed.line, RecordedLine::Step(Step::AllowError(_))));
    text.lines
        .extend(errors.iter().map(|timed| timed.line.to_string()));

    let mut others = others.into_iter().peekable();
    while let Some(TimedLine { frame, line, cue }) = others.next() {
        // How long a key is held matters in itself, so that wait stays a count of frames.
        let is_release = matches!(line, RecordedLine::Input(InputEvent::Release(_)));
        text.wait(if is_release { None } else { cue.as_ref() }, *frame);
        if let RecordedLine::Input(InputEvent::Press(stroke)) = *line
            && let Some(release) =
                others.next_if(|next| next.line == RecordedLine::Input(InputEvent::Release(stroke)))
        {
            let tap = Step::Tap(stroke, FramesOr(text.frames_to(release.frame)));
            text.lines.push(tap.to_string());
        } else {
            text.lines.push(line.to_string());
        }
    }
    text.wait(last_cue, last_frame);
    format!("{}\n", text.lines.join("\n").trim_end())
}
