//! What the element's API does for a page's own scripts.

use anyhow::{Context, anyhow};
use wasm_bindgen::prelude::*;

use super::Player;
use crate::basic;
use crate::operator::{builtin, export, screen_text};
use crate::session::{Command, FilePurpose, title_of};
use crate::web::js_error;
use crate::web::listing::{self, Mistake};

#[wasm_bindgen(getter_with_clone)]
pub struct NamedBytes {
    pub name: String,
    pub bytes: Vec<u8>,
}

#[wasm_bindgen]
impl Player {
    /// Opens a built-in tape, or a file that the page has chosen.
    pub fn present(&mut self, path: &str, is_paused: bool) {
        self.session.present(path.as_ref(), is_paused);
    }

    #[wasm_bindgen(js_name = presentPrompt)]
    pub fn present_prompt(&mut self, is_paused: bool) {
        let has_run = self.session.operator().seconds_run() > 0.0;
        self.apply(has_run.then_some(Command::Reset));
        self.set_paused(is_paused);
    }

    #[wasm_bindgen(js_name = setPaused)]
    pub fn set_paused(&mut self, is_paused: bool) {
        let toggle = self.session.is_paused() != is_paused;
        self.apply(toggle.then_some(Command::Pause));
    }

    /// After a file has been opened, this is why it could not be.
    pub fn error(&self) -> Option<String> {
        self.session.messages().error().map(String::from)
    }

    pub fn text(&self) -> Vec<String> {
        let rows = screen_text::read(self.session.operator().machine());
        rows.iter().map(|row| row.trim_end().into()).collect()
    }

    #[wasm_bindgen(js_name = typeText)]
    pub fn type_text(&mut self, text: &str) -> Result<(), JsError> {
        let codes =
            basic::characters(text).map_err(|errors| js_error(anyhow!("{}", errors.cause())))?;
        self.session.type_now(&codes).map_err(js_error)
    }

    pub fn wait(&mut self, frames: u32) {
        self.session.run_now(frames);
    }

    pub fn peek(&self, address: u16, count: usize) -> Vec<u8> {
        let (machine, addresses) = (self.session.operator().machine(), address..=u16::MAX);
        addresses
            .take(count)
            .map(|address| machine.peek(address))
            .collect()
    }

    pub fn poke(&mut self, address: u16, bytes: &[u8]) {
        for (address, &byte) in (address..=u16::MAX).zip(bytes) {
            self.session.poke(address, byte);
        }
    }

    pub fn check(&mut self, listing: &str) -> Vec<Mistake> {
        listing::mistakes(&mut self.checker, self.session.operator().setup(), listing)
    }

    /// The tape, the machine or its screen, in the format that the extension names.
    pub fn export(&self, extension: &str) -> Result<NamedBytes, JsError> {
        let bytes = export::bytes(self.session.operator(), extension, &mut Vec::new());
        let name = self.file_name(extension);
        Ok(NamedBytes {
            bytes: bytes.context(name.clone()).map_err(js_error)?,
            name,
        })
    }

    /// The file from which the program was started.
    pub fn source(&self) -> Option<NamedBytes> {
        let path = self.session.source()?;
        Some(match (self.files().read(path), builtin::tape(path)) {
            (Ok(bytes), _) => NamedBytes {
                name: title_of(path),
                bytes,
            },
            (_, tape) => NamedBytes {
                name: self.file_name("tap"),
                bytes: tape?.into(),
            },
        })
    }
}

impl Player {
    fn file_name(&self, extension: &str) -> String {
        let stem = self.session.suggested_stem(FilePurpose::SaveTape);
        format!("{stem}.{extension}")
    }
}
