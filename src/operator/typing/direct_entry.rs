//! Enters a whole line into the editor of a spare machine, with no queue and no keys.

use super::editor::Editor;
use super::lookahead::is_at_prompt;
use super::polls::{POLL_WATCH, PollDetector};
use crate::basic::END_OF_LINE;
use crate::basic::typed_line::LastKey;
use crate::machine::{Keys, Machine};
use crate::operator::hooks;

/// Far longer than a ROM takes to start.
const FRAMES_TO_START: usize = 600;

/// Runs a machine that has just been switched on, until its editor is about to look for a key.
pub fn wait_for_editor(mut machine: Machine) -> Option<Machine> {
    let mut detector = PollDetector::default();
    (0..FRAMES_TO_START).find(|_| {
        let mut has_polled = false;
        hooks::run_frame_with(&mut machine, POLL_WATCH, |machine| {
            let is_first = detector.detect(machine).is_some_and(|poll| {
                poll.kind.reads_system_variable() && !std::mem::replace(&mut has_polled, true)
            });
            (!(is_first && is_at_prompt(machine))).then_some(Keys::NONE)
        });
        machine.is_mid_frame()
    })?;
    Some(machine)
}

/// Puts `line` into the editor of a machine from [`wait_for_editor`], and presses ENTER.
pub fn enter_line(machine: &mut Machine, line: &[u8]) {
    if let Some(mut editor) = Editor::of(machine, LastKey::default()) {
        editor.line.replace(line);
        editor.finish(Some(END_OF_LINE));
    }
}
