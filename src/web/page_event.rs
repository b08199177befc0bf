//! What the player asks the page to do.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum PageEventKind {
    /// Ask for files, and pass them to `Player::open` with `text` as the purpose.
    ChooseFile = "choose-file",
    /// Download `bytes` under the name `text`.
    Download = "download",
    ReadClipboard = "read-clipboard",
    WriteClipboard = "write-clipboard",
    ToggleFullScreen = "toggle-full-screen",
    ToggleKeyboard = "toggle-keyboard",
    ShowCatalogue = "show-catalogue",
    ShowMyFiles = "show-my-files",
    /// The user wants to go on with the draft whose id is `text`, and whose own text is `bytes`.
    OpenDraft = "open-draft",
    ShowSlots = "show-slots",
    ShowControls = "show-controls",
    ShowPokes = "show-pokes",
    ShowHelp = "show-help",
    /// BASIC has stopped with the report `text`, at `row` if the program came from a listing.
    BasicError = "basic-error",
}

#[wasm_bindgen(getter_with_clone)]
pub struct PageEvent {
    #[wasm_bindgen(readonly)]
    pub kind: PageEventKind,
    #[wasm_bindgen(readonly)]
    pub text: String,
    #[wasm_bindgen(readonly)]
    pub bytes: Vec<u8>,
    #[wasm_bindgen(readonly)]
    pub row: Option<usize>,
}

impl PageEvent {
    pub fn new(kind: PageEventKind, text: impl Into<String>) -> Self {
        Self {
            kind,
            text: text.into(),
            bytes: Vec::new(),
            row: None,
        }
    }

    pub fn download(name: String, bytes: Vec<u8>) -> Self {
        Self {
            bytes,
            ..Self::new(PageEventKind::Download, name)
        }
    }
}
