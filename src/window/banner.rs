//! Messages along the bottom of the window, in the firmware's font.

use std::time::{Duration, Instant};

use crate::machine::picture::{HEIGHT, Rgb, WIDTH};
use crate::operator::{builtin, screen_text};

const NEWS_TIME: Duration = Duration::from_secs(6);
const GLYPH_WIDTH: usize = 8;
/// Each of the font's eight lines is drawn twice.
const ROW_HEIGHT: usize = 16;
const ROW_LENGTH: usize = WIDTH / GLYPH_WIDTH - 2;
const MOST_ROWS: usize = 12;

const INK: Rgb = [0xFF, 0xFF, 0xFF];
const NEWS_PAPER: Rgb = [0x20, 0x28, 0x40];
const TROUBLE_PAPER: Rgb = [0x90, 0x10, 0x10];

#[derive(Default)]
pub struct Banner {
    /// With the time at which it goes.
    news: Option<(String, Instant)>,
    trouble: Option<String>,
    changed: bool,
}

impl Banner {
    pub fn show_news(&mut self, text: String, now: Instant) {
        self.news = Some((text, now + NEWS_TIME));
        self.changed = true;
    }

    pub fn show_trouble(&mut self, text: String) {
        self.trouble = Some(text);
        self.changed = true;
    }

    pub fn resolve_trouble(&mut self) {
        self.changed |= self.trouble.take().is_some();
    }

    /// Lets old news go, and tells whether anything has changed since this was last asked.
    pub fn has_changed_by(&mut self, now: Instant) -> bool {
        self.changed |= self.news.take_if(|(_, end)| *end <= now).is_some();
        std::mem::take(&mut self.changed)
    }

    pub fn draw(&self, image: &mut [Rgb]) {
        let news = self.news.iter().map(|(text, _)| (text, NEWS_PAPER));
        let trouble = self.trouble.iter().map(|text| (text, TROUBLE_PAPER));
        let rows: Vec<(String, Rgb)> = news
            .chain(trouble)
            .flat_map(|(text, paper)| {
                wrap(text)
                    .into_iter()
                    .take(MOST_ROWS)
                    .map(move |row| (row, paper))
            })
            .collect();
        let strips =
            image[(HEIGHT - rows.len() * ROW_HEIGHT) * WIDTH..].chunks_mut(ROW_HEIGHT * WIDTH);
        for (strip, (row, paper)) in strips.zip(&rows) {
            strip.fill(*paper);
            draw_row(strip, row);
        }
    }
}

/// Breaks at spaces, and within a word only if it is longer than a row.
fn wrap(text: &str) -> Vec<String> {
    let characters: Vec<char> = text.chars().collect();
    let mut rest = &characters[..];
    let mut rows = Vec::new();
    while rest.len() > ROW_LENGTH {
        let space = rest[..=ROW_LENGTH]
            .iter()
            .rposition(|&character| character == ' ');
        rows.push(String::from_iter(&rest[..space.unwrap_or(ROW_LENGTH)]));
        rest = &rest[space.map_or(ROW_LENGTH, |space| space + 1)..];
    }
    rows.push(String::from_iter(rest));
    rows
}

fn draw_row(strip: &mut [Rgb], row: &str) {
    let glyphs: &[[u8; 8]] = screen_text::rom_font(builtin::FIRMWARE).as_chunks().0;
    for (character, column) in row.chars().zip(1..) {
        let code = match character {
            '`' => b'\'', // The machine has a pound sign there.
            ' '..='~' => character as u8,
            _ => b'?',
        };
        for (y, line) in strip.chunks_mut(WIDTH).enumerate() {
            let bits = glyphs[usize::from(code - b' ')][y / 2];
            for x in (0..GLYPH_WIDTH).filter(|x| bits << x & 0x80 != 0) {
                line[column * GLYPH_WIDTH + x] = INK;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_path_wraps_without_losing_a_character() {
        let path = "é".repeat(200);
        assert_eq!(
            wrap(&format!("saved to {path}")).concat(),
            format!("saved to{path}")
        );
    }

    #[test]
    fn news_goes_by_itself_and_trouble_stays() {
        let (mut banner, start) = (Banner::default(), Instant::now());
        banner.show_news("saved".to_string(), start);
        banner.show_trouble("x".repeat(5000));
        assert!(banner.has_changed_by(start));
        assert!(!banner.has_changed_by(start + NEWS_TIME / 2));
        assert!(banner.has_changed_by(start + NEWS_TIME));

        let mut image = vec![[0; 3]; WIDTH * HEIGHT];
        banner.draw(&mut image);
        assert!(image.contains(&TROUBLE_PAPER) && !image.contains(&NEWS_PAPER));
    }
}
