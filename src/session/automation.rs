//! What a web page that embeds the machine can do with it, besides applying commands.
//!
//! These run their frames at once, as a script does, whether or not the session is paused.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use super::Session;
use super::opener::Intent;
use crate::operator::font::Font;
use crate::operator::typing::TypingWait;

impl Session {
    /// Opens a program that the page has chosen, and not the user. With `is_paused` it starts
    /// exactly as in a script, and then stands still.
    pub fn present(&mut self, path: &Path, is_paused: bool) {
        if is_paused {
            self.operator.set_font(Font::Bold);
        }
        self.open(path, Intent::Present { is_paused });
    }

    pub fn is_opening(&self) -> bool {
        self.opener.postpones_commands()
    }

    /// Types as the script command does.
    pub fn type_now(&mut self, codes: &[u8]) -> Result<()> {
        self.finish_opening();
        self.refresh_earlier_saves();
        self.autosaver.note_play();
        let mut wait = TypingWait::start(self.operator.typist_mut(), codes);
        let typed = loop {
            match wait.needs_frame(self.operator.typist(), self.operator.machine()) {
                Ok(true) => self.run_frame(),
                ended => break ended.map(drop),
            }
        };
        self.show_result();
        typed
    }

    pub fn run_now(&mut self, frames: u32) {
        self.finish_opening();
        self.refresh_earlier_saves();
        (0..frames).for_each(|_| self.run_frame());
        self.show_result();
    }

    pub fn poke(&mut self, address: u16, value: u8) {
        self.operator.poke(address, value);
    }

    /// Stores all that closing would lose, since a page that is hidden may be closed with no warning.
    pub fn store_now(&mut self) {
        self.finish_opening();
        let stored = self.store_everything();
        self.outputs.flush(&self.operator);
        self.show_notices();
        self.messages.report(stored);
    }

    /// The file from which the program was started, or the name of its built-in tape.
    pub fn source(&self) -> Option<&Path> {
        self.timeline.program().source.as_deref()
    }

    fn finish_opening(&mut self) {
        self.continue_opening(Duration::MAX);
    }

    fn show_result(&mut self) {
        self.video.show_current_state(&self.operator);
        self.show_notices();
    }
}
