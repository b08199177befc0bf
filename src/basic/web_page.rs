//! The text of a web page that a browser has saved, in the rows that it showed.

use super::rows;

/// The elements that begin and end a row.
const BLOCKS: &str = "address article aside blockquote body center dd div dl dt figcaption figure \
    footer h1 h2 h3 h4 h5 h6 header hr li main nav ol p section table tr ul";
/// The elements whose spaces and line ends are shown as they are.
const PREFORMATTED: &str = "listing plaintext pre textarea xmp";
const UNSEEN: &str = "button noscript script select style template title";

/// A piece of a page. An element's name is in lower case.
pub enum Markup<'a> {
    Start(&'a str),
    End(&'a str),
    Text(&'a str),
}

/// Gives each piece of a page in turn. A browser has its own parser, so the host supplies this.
pub type HtmlParser = fn(&str, &mut dyn FnMut(Markup));

pub fn is_page(text: &str) -> bool {
    let tag = text.trim_start().strip_prefix('<');
    let is_in_name = |c: char| c.is_ascii_alphanumeric();
    tag.is_some_and(|tag| {
        let after_name = tag.trim_start_matches(is_in_name);
        // A word processor's XML is no page, and its rows would run together.
        tag.starts_with('!')
            || tag.starts_with('?') && tag.contains("<html")
            || tag.starts_with(is_in_name) && after_name.starts_with(['>', ' ', '\n'])
    })
}

#[derive(Default)]
struct Page {
    text: String,
    /// How many elements of each kind are open.
    preformatted: usize,
    unseen: usize,
    /// Where the last preformatted element began in `text`.
    preformatted_start: usize,
    /// Where `text` has a line end from outside any preformatted element.
    soft_breaks: Vec<usize>,
}

impl Page {
    fn is_at_row_start(&self) -> bool {
        self.text.is_empty() || self.text.ends_with('\n')
    }

    fn tag(&mut self, name: &str, step: isize) {
        let is_among = |names: &str| names.split(' ').any(|known| known == name);
        if is_among(UNSEEN) {
            self.unseen = self.unseen.saturating_add_signed(step);
        } else if name == "br" && step > 0 {
            self.end_row();
        } else if name == "sup" && step > 0 {
            self.text.push('^');
        } else if is_among("td th") && step > 0 && !self.is_at_row_start() {
            self.text.push(' ');
        } else if is_among(BLOCKS) || is_among(PREFORMATTED) {
            if !self.is_at_row_start() {
                self.end_row();
            }
            if is_among(PREFORMATTED) {
                // A blank row parts one listing from the next.
                if step < 0
                    && self.text[self.preformatted_start..]
                        .lines()
                        .nth(1)
                        .is_some()
                {
                    self.text.push('\n');
                }
                self.preformatted = self.preformatted.saturating_add_signed(step);
                self.preformatted_start = self.text.len();
            }
        }
    }

    /// A browser shows no space at the end of a row, but one after a backslash is part of an escape.
    fn end_row(&mut self) {
        let kept = self.text.trim_end_matches(' ');
        if self.preformatted == 0 && !kept.chars().rev().take(2).any(|last| last == '\\') {
            let floor = self.soft_breaks.last().map_or(0, |&at| at);
            self.text
                .truncate(kept.len().max(floor).max(self.preformatted_start));
        }
        self.text.push('\n');
    }

    fn characters(&mut self, characters: &str) {
        if self.unseen > 0 {
            return;
        }
        for character in characters.chars() {
            if self.preformatted > 0 || !character.is_ascii_whitespace() {
                self.text.push(character);
                continue;
            }
            let follows_break = self.soft_breaks.last() == Some(&self.text.len());
            if self.is_at_row_start() || follows_break {
                continue;
            }
            match character {
                '\n' => self.soft_breaks.push(self.text.len()),
                _ => self.text.push(' '),
            }
        }
    }

    /// A line end in the markup is a space, unless a style says otherwise. The sign of such a style
    /// is that a number and a keyword follow one.
    fn with_soft_breaks(&self) -> String {
        let starts = [&[0], &self.soft_breaks[..], &[self.text.len()]].concat();
        let parts = starts.windows(2).map(|part| &self.text[part[0]..part[1]]);
        let (mut text, mut is_styled) = (String::new(), false);
        for part in parts {
            let first_row = part.split('\n').next().unwrap_or_default();
            match rows::split(first_row).first() {
                _ if text.is_empty() || first_row.is_empty() => {}
                Some(row)
                    if row.has_number()
                        && row.looks_like_basic()
                        && (is_styled || !row.after_number().starts_with(':')) =>
                {
                    is_styled = true;
                    text.push('\n')
                }
                _ => text.push(' '),
            }
            text += part;
            is_styled &= !part.contains('\n');
        }
        text
    }
}

pub fn text_of(html: &str, parse: HtmlParser) -> String {
    let mut page = Page::default();
    parse(html, &mut |markup| match markup {
        Markup::Start(name) => page.tag(name, 1),
        Markup::End(name) => page.tag(name, -1),
        Markup::Text(text) => page.characters(text),
    });
    page.with_soft_breaks()
}
