//! Drawing the machine's screen, with notes beside it, by rows that have changed.

use std::io::{self, Write};

use crossterm::style::{Color, Colors, Print, ResetColor, SetColors};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, queue};

use super::keys;
use crate::machine::picture::Rgb;
use crate::message::Message;
use crate::operator::screen::screen_cells::{self, TextCell};
use crate::session::command::Terms;
use crate::session::{Command, Session};

/// For a terminal that does not know its size.
const USUAL_SIZE: (u16, u16) = (80, 24);
const BORDER_WIDTH: usize = 2;
const LEAST_NOTES_WIDTH: usize = 10;

#[derive(Clone, PartialEq)]
struct TextRow {
    cells: Vec<TextCell>,
    note: String,
}

#[derive(Default)]
pub struct TerminalView {
    drawn: Vec<TextRow>,
}

/// The nearest colour in the 6 by 6 by 6 cube, which all colour terminals have and no theme changes.
fn colour(rgb: Rgb) -> Color {
    let [red, green, blue] = rgb.map(|level| level.saturating_sub(35) / 40);
    Color::AnsiValue(16 + 36 * red + 6 * green + blue)
}

fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut rows = vec![String::new()];
    for word in text.split_inclusive(' ') {
        for part in word.chars().collect::<Vec<char>>().chunks(width) {
            match rows.last_mut() {
                Some(row) if row.chars().count() + part.len() <= width => row.extend(part),
                _ => rows.push(part.iter().collect()),
            }
        }
    }
    rows
}

/// A remedy is a key, or else an option for the next start.
fn sentence(session: &Session, message: &Message) -> String {
    let terms = Terms::of(session);
    let means = message.remedy().and_then(|remedy| {
        let by_option = || Some(format!("start again and {}", remedy.option()?));
        terms.by_key(&Command::mending(remedy)).or_else(by_option)
    });
    terms.sentence(message, means.as_deref())
}

fn notes(session: &Session, width: usize) -> Vec<String> {
    let offer = session
        .offer()
        .map(|offer| format!("{} Ctrl+G does that.", offer.question));
    let opening = session
        .opening_progress()
        .map(|progress| format!("{progress}. Escape cancels"));
    let shown = session.messages();
    let [error, risk, info] = [shown.error(), shown.risk(), shown.info()]
        .map(|message| Some(sentence(session, message?)));
    let messages = [opening, error, risk, info, offer];
    let mut notes = wrap(
        &format!("{}: {}", session.caption(), session.status()),
        width,
    );
    for message in messages.into_iter().flatten() {
        notes.push(String::new());
        notes.extend(wrap(&message, width));
    }
    notes.push(String::new());
    notes.extend(
        keys::help(session)
            .iter()
            .map(|row| row.chars().take(width).collect()),
    );
    notes
}

fn compose(session: &Session, width: usize, height: usize) -> Vec<TextRow> {
    let (picture, flash_swapped) = session.picture();
    let mut rows = screen_cells::read(session.operator().machine(), picture, flash_swapped);
    let [paper, ink] = picture.colours(0, 0, false);
    let border = TextCell {
        character: ' ',
        paper,
        ink,
    };
    if height >= rows.len() + 2 {
        let edge = vec![border; rows[0].len()];
        rows = [vec![edge.clone()], rows, vec![edge]].concat();
    }
    // Prompts stand at the bottom, so a short terminal loses the top.
    rows.drain(..rows.len().saturating_sub(height));
    let room = width.saturating_sub(rows[0].len());
    let side = vec![border; BORDER_WIDTH.min(room / 2)];
    let notes_width = room.saturating_sub(2 * BORDER_WIDTH + 2);
    let notes = (notes_width >= LEAST_NOTES_WIDTH).then(|| notes(session, notes_width));
    let mut notes = notes.into_iter().flatten();
    let row = |cells: Vec<TextCell>| TextRow {
        cells: [&side[..], &cells, &side]
            .concat()
            .into_iter()
            .take(width)
            .collect(),
        note: notes.next().unwrap_or_default(),
    };
    rows.into_iter().map(row).collect()
}

impl TerminalView {
    pub fn draw(&mut self, session: &Session) -> io::Result<()> {
        let size = terminal::size()
            .ok()
            .filter(|size| size.0 > 0 && size.1 > 0);
        let (width, height) = size.unwrap_or(USUAL_SIZE);
        let rows = compose(session, width.into(), height.into());
        let mut bytes = Vec::new();
        if self.drawn.is_empty() {
            queue!(bytes, ResetColor, Clear(ClearType::All))?;
        }
        for (row, y) in rows.iter().zip(0..) {
            if self.drawn.get(usize::from(y)) != Some(row) {
                queue!(bytes, cursor::MoveTo(0, y))?;
                draw_row(row, width.into(), &mut bytes)?;
            }
        }
        self.drawn = rows;
        let mut output = io::stdout().lock();
        output.write_all(&bytes)?;
        output.flush()
    }
}

fn draw_row(row: &TextRow, width: usize, bytes: &mut Vec<u8>) -> io::Result<()> {
    for run in row
        .cells
        .chunk_by(|a, b| (a.paper, a.ink) == (b.paper, b.ink))
    {
        let text: String = run.iter().map(|cell| cell.character).collect();
        let colours = Colors::new(colour(run[0].ink), colour(run[0].paper));
        queue!(bytes, SetColors(colours), Print(text))?;
    }
    queue!(bytes, ResetColor)?;
    if row.cells.len() < width {
        queue!(
            bytes,
            Print(" "),
            Print(&row.note),
            Clear(ClearType::UntilNewLine)
        )?;
    }
    Ok(())
}
