//! What the page shows around the picture.

use wasm_bindgen::prelude::*;

use super::touch_controls::{PanelTab, TouchControls};
use super::wording::ShownMessage;
use crate::machine::tape::Segment;
use crate::session::Session;
use crate::session::library::Library;
use crate::session::settings::Look;

const BLOCKS_OF_A_FILE: usize = 2;

#[wasm_bindgen]
#[derive(Clone, Copy, PartialEq)]
pub enum PageLook {
    Sharp = "sharp",
    Scanlines = "scanlines",
    Television = "television",
}

#[wasm_bindgen(getter_with_clone)]
#[derive(Clone, PartialEq)]
pub struct Status {
    /// The program, and the machine that it runs on.
    #[wasm_bindgen(readonly)]
    pub caption: String,
    /// The width of the pixels that the page is given, which depends on the border.
    #[wasm_bindgen(readonly, js_name = imageWidth)]
    pub image_width: usize,
    #[wasm_bindgen(readonly)]
    pub look: PageLook,
    #[wasm_bindgen(readonly, js_name = hasWholePixels)]
    pub has_whole_pixels: bool,
    /// What the machine is doing, unless it is simply running.
    #[wasm_bindgen(readonly)]
    pub activity: Option<String>,
    #[wasm_bindgen(readonly)]
    pub info: Option<ShownMessage>,
    #[wasm_bindgen(readonly)]
    pub error: Option<ShownMessage>,
    /// A question, and the label of the button that accepts it.
    #[wasm_bindgen(readonly)]
    pub offer: Option<String>,
    /// The path of the run that is offered.
    #[wasm_bindgen(readonly, js_name = offeredRun)]
    pub offered_run: Option<String>,
    /// Play has begun, so the offer belongs in the toolbar.
    #[wasm_bindgen(readonly, js_name = isOfferAside)]
    pub is_offer_aside: bool,
    /// These four are the fields of [`TouchControls`].
    #[wasm_bindgen(readonly)]
    pub tab: PanelTab,
    #[wasm_bindgen(readonly)]
    pub keys: String,
    #[wasm_bindgen(readonly, js_name = idleKeys)]
    pub idle_keys: String,
    #[wasm_bindgen(readonly, js_name = keysBesidePad)]
    pub keys_beside_pad: String,
    /// A program has stopped at BASIC's prompt, and can be started again.
    #[wasm_bindgen(readonly, js_name = hasEnded)]
    pub has_ended: bool,
    #[wasm_bindgen(readonly, js_name = isPaused)]
    pub is_paused: bool,
    #[wasm_bindgen(readonly, js_name = isMuted)]
    pub is_muted: bool,
    #[wasm_bindgen(readonly, js_name = skipsWaiting)]
    pub skips_waiting: bool,
    /// A disk is in, or a tape with more than one file.
    #[wasm_bindgen(readonly, js_name = hasFiles)]
    pub has_files: bool,
    /// While the library is open, a number that changes whenever the library does.
    #[wasm_bindgen(readonly)]
    pub library: Option<u32>,
    /// Why closing the tab would lose a file, if it would.
    #[wasm_bindgen(readonly)]
    pub risk: Option<String>,
}

impl Status {
    /// `failure` is why a printout is not stored.
    pub fn of(session: &Session, failure: Option<String>) -> Self {
        let printout_risk = failure.map(|cause| {
            format!("A printout is not stored: {cause}. It lasts until this tab closes.")
        });
        let (messages, settings) = (session.messages(), session.settings());
        let shown = |message| ShownMessage::of(session, message);
        let (offer, machine) = (session.offer(), session.operator().machine());
        let mut blocks = machine.deck().segments().iter().filter_map(Segment::block);
        let touch = TouchControls::of(session);
        Self {
            caption: session.caption(),
            image_width: settings.border.image_size()[0],
            look: match settings.look {
                Look::Sharp => PageLook::Sharp,
                Look::Scanlines => PageLook::Scanlines,
                Look::Television => PageLook::Television,
            },
            has_whole_pixels: settings.whole_pixels,
            activity: session.opening_progress().or(session.unusual_status()),
            info: messages.info().map(shown),
            error: messages.error().map(shown),
            offered_run: offer
                .as_ref()
                .map(|offer| offer.run.path.display().to_string()),
            is_offer_aside: offer.as_ref().is_some_and(|offer| offer.is_aside),
            offer: offer.map(|offer| offer.question),
            tab: touch.tab,
            keys: touch.keys,
            idle_keys: touch.idle_keys,
            keys_beside_pad: touch.keys_beside_pad,
            has_ended: session.has_program_ended(),
            is_paused: session.is_paused(),
            is_muted: settings.muted,
            skips_waiting: settings.skip_waiting,
            has_files: machine.drive().is_some() || blocks.nth(BLOCKS_OF_A_FILE).is_some(),
            library: session.library().map(Library::revision),
            risk: messages
                .risk()
                .map(|risk| shown(risk).text)
                .or(printout_risk),
        }
    }
}
