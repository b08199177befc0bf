//! The settings in a browser, where `toml_edit` would add a tenth to the download.
//!
//! No user edits this file, so every row is `key = value`. The browser reads and writes each
//! value as JSON.

use anyhow::{Context, Result};
use js_sys::{Array, JSON, Object};
use serde::Serialize;
use serde_wasm_bindgen::Serializer;

use super::Settings;

const EQUALS: &str = " = ";

pub fn parse(text: &str) -> Result<Settings> {
    let rows = text.lines().filter_map(|row| row.split_once(EQUALS));
    let members: Vec<String> = rows
        .map(|(key, value)| format!("\"{key}\":{value}"))
        .collect();
    let object = JSON::parse(&format!("{{{}}}", members.join(","))).ok();
    object
        .and_then(|object| serde_wasm_bindgen::from_value(object).ok())
        .context("the settings are damaged")
}

/// A setting that is `None` has no row.
fn rows(settings: &Settings) -> Result<Vec<String>> {
    let serializer = Serializer::new().serialize_maps_as_objects(true);
    let object = settings.serialize(&serializer).ok();
    let object = Object::from(object.context("the settings cannot be written")?);
    let row = |entry| {
        let entry = Array::from(&entry);
        let value = JSON::stringify(&entry.get(1)).ok()?.as_string()?;
        Some(entry.get(0).as_string()? + EQUALS + &value)
    };
    Ok(Object::entries(&object).iter().filter_map(row).collect())
}

/// `text`, with the changes from `before` to `after`.
pub fn edit(text: &str, before: &Settings, after: &Settings) -> Result<String> {
    let (before, after) = (rows(before)?, rows(after)?);
    let added = after.iter().filter(|row| !before.contains(row));
    let dropped = before.iter().filter(|row| !after.contains(row));
    let changed: Vec<&str> = added.clone().chain(dropped).map(|row| key(row)).collect();
    let kept = text.lines().filter(|row| !changed.contains(&key(row)));
    let all = kept.chain(added.map(String::as_str));
    Ok(all.flat_map(|row| [row, "\n"]).collect())
}

fn key(row: &str) -> &str {
    row.split_once(EQUALS).map_or(row, |(key, _)| key)
}
