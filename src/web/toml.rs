//! The settings' TOML, read and written by a small JavaScript library in place of `toml_edit`.

use anyhow::{Result, anyhow};
use serde::Serialize;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::*;

use crate::session::settings::{Settings, TomlCodec};

pub const CODEC: TomlCodec = TomlCodec { parse, edit };

#[wasm_bindgen(raw_module = "../element/toml.ts")]
extern "C" {
    #[wasm_bindgen(catch, js_name = parseToml)]
    fn parse_toml(text: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_name = editToml)]
    fn edit_toml(text: &str, before: JsValue, after: JsValue) -> Result<String, JsValue>;
}

fn parse(text: &str) -> Result<Settings> {
    let table = parse_toml(text).map_err(|_| anyhow!("it is not TOML"))?;
    serde_wasm_bindgen::from_value(table).map_err(|_| anyhow!("a setting has a wrong value"))
}

fn edit(text: &str, before: &Settings, after: &Settings) -> Result<String> {
    let failure = || anyhow!("the settings cannot be written as TOML");
    let table = |settings: &Settings| {
        let serializer = Serializer::json_compatible();
        settings.serialize(&serializer).map_err(|_| failure())
    };
    edit_toml(text, table(before)?, table(after)?).map_err(|_| failure())
}
