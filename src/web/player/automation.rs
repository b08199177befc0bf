//! What the element's API does for a page's own scripts.

use anyhow::{Context, anyhow};
use wasm_bindgen::prelude::*;

use super::Player;
use crate::basic;
use crate::media::SpectrumMode;
use crate::operator::outgoing::ProgramFile;
use crate::session::automation::LinkedLaunch;
use crate::session::{Command, FilePurpose};
use crate::web::js_error;
use crate::web::listing::{self, Mistake};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Element")]
    pub type Element;
    #[wasm_bindgen(method, js_name = getAttribute)]
    fn attribute(this: &Element, name: &str) -> Option<String>;
}

/// All that starts the running program elsewhere.
#[wasm_bindgen(getter_with_clone)]
pub struct SharedLaunch {
    #[wasm_bindgen(readonly)]
    pub file: NamedBytes,
    #[wasm_bindgen(readonly)]
    pub cartridge: Option<NamedBytes>,
    /// The element's attributes, in the form of a URL's query.
    #[wasm_bindgen(readonly)]
    pub attributes: String,
}

impl From<ProgramFile> for NamedBytes {
    fn from(ProgramFile { name, bytes, .. }: ProgramFile) -> Self {
        Self { name, bytes }
    }
}

#[wasm_bindgen(getter_with_clone)]
#[derive(Clone)]
pub struct NamedBytes {
    #[wasm_bindgen(readonly)]
    pub name: String,
    #[wasm_bindgen(readonly)]
    pub bytes: Vec<u8>,
}

fn launch_of(element: Option<Element>, cartridge: Option<String>) -> LinkedLaunch {
    let attribute = |name: &str| element.as_ref()?.attribute(name);
    LinkedLaunch {
        program: attribute("program"),
        machine: attribute("machine"),
        spectrum_mode: match attribute("spectrum").as_deref() {
            None => SpectrumMode::Auto,
            Some("off") => SpectrumMode::Off,
            Some(_) => SpectrumMode::On,
        },
        has_kempston: attribute("kempston").is_some(),
        rom: attribute("rom"),
        cartridge: cartridge.map(Into::into),
    }
}

#[wasm_bindgen]
impl Player {
    /// Opens a built-in tape, or a file that the page has chosen. The attributes of any `element` give its launch.
    pub fn present(
        &mut self,
        path: &str,
        is_paused: bool,
        element: Option<Element>,
        cartridge: Option<String>,
    ) {
        let launch = launch_of(element, cartridge);
        self.session.open_linked(path.as_ref(), &launch, is_paused);
    }

    #[wasm_bindgen(js_name = presentPrompt)]
    pub fn present_prompt(&mut self, is_paused: bool, element: Element, cartridge: Option<String>) {
        self.session
            .open_linked_prompt(&launch_of(Some(element), cartridge));
        self.set_paused(is_paused);
    }

    #[wasm_bindgen(js_name = setPaused)]
    pub fn set_paused(&mut self, is_paused: bool) {
        let toggle = self.session.is_paused() != is_paused;
        self.apply(toggle.then_some(Command::Pause));
    }

    /// After a file has been opened, this is why it could not be.
    pub fn error(&self) -> Option<String> {
        self.sentence(self.session.messages().error())
    }

    pub fn text(&self) -> Vec<String> {
        self.session.operator().screen_rows()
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
        self.session.operator().peek(address, count)
    }

    pub fn poke(&mut self, address: u16, bytes: &[u8]) {
        self.session.poke(address, bytes);
    }

    pub fn check(&mut self, listing: &str) -> Vec<Mistake> {
        listing::mistakes(&mut self.checker, &self.session, listing)
    }

    /// The tape, the machine or its screen, in the format that the extension names.
    pub fn export(&self, extension: &str) -> Result<NamedBytes, JsError> {
        let bytes = self.session.operator().export(extension, &mut Vec::new());
        let name = self.file_name(extension);
        Ok(NamedBytes {
            bytes: bytes.context(name.clone()).map_err(js_error)?,
            name,
        })
    }

    /// The file from which the program was started, unless the user has since changed the program.
    pub fn source(&self) -> Option<NamedBytes> {
        let file = self.session.operator().program_file().ok()??;
        file.is_original.then(|| file.into())
    }

    pub fn launch(&self) -> Result<Option<SharedLaunch>, JsError> {
        let Some(shared) = self.session.shared_program().map_err(js_error)? else {
            return Ok(None);
        };
        let LinkedLaunch {
            program,
            machine,
            spectrum_mode,
            has_kempston,
            rom,
            ..
        } = shared.launch;
        let spectrum = match spectrum_mode {
            SpectrumMode::Auto => None,
            SpectrumMode::On | SpectrumMode::ByRom => Some(""),
            SpectrumMode::Off => Some("off"),
        };
        let attributes = [
            ("program", program),
            ("machine", machine),
            ("spectrum", spectrum.map(String::from)),
            ("kempston", has_kempston.then(String::new)),
            ("rom", rom),
        ];
        let attributes = attributes
            .into_iter()
            .filter_map(|(name, value)| Some(format!("{name}={}", value?)));
        Ok(Some(SharedLaunch {
            file: shared.file.into(),
            cartridge: shared.cartridge.map(Into::into),
            attributes: attributes.collect::<Vec<_>>().join("&"),
        }))
    }
}

impl Player {
    fn file_name(&self, extension: &str) -> String {
        let stem = self.session.suggested_stem(FilePurpose::SaveTape);
        format!("{stem}.{extension}")
    }
}
