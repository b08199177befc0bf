//! The front end for a browser. The page's own code, in `assets/web`, calls a [`player::Player`].
//!
//! The page draws, plays and asks. Every decision about the machine is made on this side.

mod archive_client;
mod browser;
mod html_parser;
mod input;
mod large_files;
mod listing;
mod local_store;
mod menu;
mod page_event;
mod player;
mod screen;
mod speaker;
mod status;
mod storage;
mod toml;
mod touch_controls;
mod touch_keys;
mod wording;

use wasm_bindgen::JsError;

fn js_error(error: anyhow::Error) -> JsError {
    JsError::new(&crate::printable::printable(format_args!("{error:#}")))
}
