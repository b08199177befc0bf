//! The settings as a TOML document, which the user may have edited.

use anyhow::{Result, anyhow};
use toml_edit::ser::to_document;
use toml_edit::{DocumentMut, Item, Table};

use super::Settings;

/// A reader and a writer of the document. The page has its own, which take far less to download.
#[derive(Clone, Copy)]
pub struct TomlCodec {
    pub parse: fn(&str) -> Result<Settings>,
    /// Gives the text, with the changes from the first settings to the second.
    pub edit: fn(&str, &Settings, &Settings) -> Result<String>,
}

impl TomlCodec {
    /// This one keeps the user's comments and layout.
    pub const NATIVE: Self = Self { parse, edit };
}

fn parse(text: &str) -> Result<Settings> {
    toml_edit::de::from_str(text).map_err(|error| {
        let before = &text.as_bytes()[..error.span().map_or(0, |span| span.start)];
        let row = 1 + before.iter().filter(|&&byte| byte == b'\n').count();
        anyhow!("row {row}: {}", error.message().trim())
    })
}

fn edit(text: &str, before: &Settings, after: &Settings) -> Result<String> {
    let mut document: DocumentMut = match text {
        "" => to_document(&Settings::default())?,
        _ => format!("{text}\n").parse()?,
    };
    let (before, after) = (to_document(before)?, to_document(after)?);
    for (key, item) in after.iter() {
        if before.get(key).map(Item::to_string) != Some(item.to_string()) {
            set(document.as_table_mut(), key, item.clone());
        }
    }
    for (key, _) in before.iter().filter(|(key, _)| !after.contains_key(key)) {
        remove(&mut document, key);
    }
    Ok(document.to_string())
}

/// Changes a setting's value, and keeps any comment after it. A table gets a section of its own.
fn set(table: &mut Table, key: &str, mut item: Item) {
    let old = table.entry(key).or_insert(Item::None);
    if let Some(rows) = item.as_table_like()
        && let Some(section) = old.or_insert(toml_edit::table()).as_table_like_mut()
    {
        return rows
            .iter()
            .for_each(|(key, row)| _ = section.insert(key, row.clone()));
    }
    if let (Some(old), Some(new)) = (old.as_value(), item.as_value_mut()) {
        *new.decor_mut() = old.decor().clone();
    }
    *old = item;
}

/// Removes a setting. The comments above and after it go to the end of the file.
fn remove(document: &mut DocumentMut, key: &str) {
    let Some((key, item)) = document.remove_entry(key) else {
        return;
    };
    let after = item.as_value().and_then(|value| value.decor().suffix());
    let parts = [key.leaf_decor().prefix(), after, Some(document.trailing())];
    let comments: String = parts
        .into_iter()
        .filter_map(|part| Some(part?.as_str()?.trim()).filter(|text| !text.is_empty()))
        .flat_map(|text| [text, "\n"])
        .collect();
    document.set_trailing(comments);
}
