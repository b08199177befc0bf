//! The browser's clocks, and the page's TOML.

use std::time::Duration;

use wasm_bindgen::prelude::*;

use super::toml;
use crate::session::Platform;
use crate::session::settings::TomlCodec;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds_since_load() -> f64;
    #[wasm_bindgen(js_namespace = Date, js_name = now)]
    fn milliseconds_since_1970() -> f64;
}

pub struct Browser;

impl Platform for Browser {
    fn now(&self) -> Duration {
        Duration::from_micros((milliseconds_since_load() * 1000.0) as u64)
    }

    fn date(&self) -> Duration {
        Duration::from_millis(milliseconds_since_1970() as u64)
    }

    /// The one kind of work that takes long is done beforehand, in `large_files`.
    fn spawn(&self, work: Box<dyn FnOnce() + Send>) {
        work();
    }

    fn toml_codec(&self) -> TomlCodec {
        toml::CODEC
    }
}
