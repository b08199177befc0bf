//! The machine's keyboard, to look at, to click and to search.

use egui::{
    Align2, Color32, FontId, Pos2, Rect, Sense, Stroke as Outline, StrokeKind, TextEdit, Ui, Vec2,
};

use super::theme::{self, HIGHLIGHT};
use super::widgets::is_entered;
use crate::machine::Keys;
use crate::operator::typing::Stroke;
use crate::operator::typing::legends::{self, KeyCap, ROWS, SearchHit};
use crate::session::Command;
use crate::session::input::controls::ShiftLatch;

/// The keyboard's width, in keys, and how far in each row starts.
const KEYS_ACROSS: f32 = 11.0;
const INDENTS: [f32; 4] = [0.0, 0.4, 0.65, 1.0];
const WIDEST_KEY: f32 = 84.0;
const ROW_HEIGHT: f32 = 52.0;
/// The room for the legends above and below a key.
const LEGEND_HEIGHT: f32 = 11.0;
const SPACE_BAR_HEIGHT: f32 = 16.0;

const CAP: Color32 = Color32::from_gray(0xDC);
const PRESSED_CAP: Color32 = Color32::from_rgb(0x90, 0xC0, 0xF0);
const MAIN_INK: Color32 = Color32::BLACK;
const SYMBOL_INK: Color32 = Color32::from_rgb(0xB0, 0x10, 0x10);

fn above_ink(ui: &Ui) -> Color32 {
    theme::either(
        ui,
        Color32::from_rgb(0x80, 0xE0, 0x90),
        Color32::from_rgb(0x00, 0x68, 0x20),
    )
}

#[derive(Default)]
pub struct KeyboardPane {
    search: String,
    shifts: ShiftLatch,
    held: Option<Stroke>,
}

/// Writes `text` as large as `size`, or smaller if it would be wider than `room`.
fn legend(ui: &Ui, (at, anchor): (Pos2, Align2), text: &str, size: f32, room: f32, ink: Color32) {
    let natural = ui
        .painter()
        .layout_no_wrap(text.to_string(), FontId::proportional(size), ink);
    let size = (2.0 * size * (room / natural.size().x).min(1.0)).floor() / 2.0;
    ui.painter()
        .text(at, anchor, text, FontId::proportional(size), ink);
}

/// The block that a digit gives at the G cursor.
fn block_graphic(ui: &Ui, digit: u8, top_left: Pos2) {
    let quarter = Vec2::splat(4.0);
    for (bit, offset) in [[1.0, 0.0], [0.0, 0.0], [1.0, 1.0]].into_iter().enumerate() {
        if digit >> bit & 1 != 0 {
            let place = Rect::from_min_size(top_left + quarter * Vec2::from(offset), quarter);
            ui.painter().rect_filled(place, 0, MAIN_INK);
        }
    }
    let whole = Rect::from_min_size(top_left, 2.0 * quarter);
    ui.painter().rect_stroke(
        whole,
        0,
        Outline::new(1.0, Color32::GRAY),
        StrokeKind::Outside,
    );
}

fn write_on(ui: &Ui, cap: &KeyCap, key: Rect) {
    let (inside, width) = (key.shrink2(Vec2::new(3.0, 1.0)), key.width());
    let within = |anchor: Align2| (anchor.pos_in_rect(&inside), anchor);
    let above = (key.center_top(), Align2::CENTER_BOTTOM);
    legend(ui, above, cap.extended, 9.5, width, above_ink(ui));
    let below = (key.center_bottom(), Align2::CENTER_TOP);
    legend(
        ui,
        below,
        cap.extended_with_symbol,
        9.5,
        width,
        theme::error(ui),
    );
    let left = within(Align2::LEFT_TOP);
    legend(ui, left, cap.name, 14.0, width, MAIN_INK);
    let is_word = cap.with_symbol.chars().count() > 2;
    let size = if is_word { 10.0 } else { 14.0 };
    let right = within(Align2::RIGHT_TOP);
    legend(ui, right, cap.with_symbol, size, width - 18.0, SYMBOL_INK);
    let bottom = within(Align2::CENTER_BOTTOM);
    legend(ui, bottom, cap.main, 10.0, width - 2.0, MAIN_INK);
    if let Ok(digit @ 1..=8) = cap.name.parse() {
        let corner = inside.center_top() + Vec2::new(-5.0, 3.0);
        block_graphic(ui, digit, corner.round());
    }
}

impl KeyboardPane {
    pub fn show(&mut self, ui: &mut Ui, commands: &mut Vec<Command>) {
        let hits = legends::search(&self.search);
        ui.horizontal(|ui| self.search_row(ui, &hits, commands));

        let room = ui.available_rect_before_wrap();
        let unit = (room.width() / KEYS_ACROSS).min(WIDEST_KEY);
        let origin = Pos2::new(room.center().x - unit * KEYS_ACROSS / 2.0, room.top() - 2.0);
        let place = |row: usize, column: f32, width: f32| {
            let corner = origin + Vec2::new(column * unit, row as f32 * ROW_HEIGHT);
            Rect::from_min_size(corner, Vec2::new(width * unit, ROW_HEIGHT))
                .shrink2(Vec2::new(1.5, LEGEND_HEIGHT))
        };
        let mut pressed = None;
        for (row, caps) in ROWS.into_iter().enumerate() {
            for (column, cap) in caps.iter().enumerate() {
                let key = place(row, INDENTS[row] + column as f32, 1.0);
                let is_found = hits.first().is_some_and(|hit| hit.key == cap.name);
                pressed = self
                    .key(ui, key, Keys::named(cap.name), is_found, commands)
                    .or(pressed);
                write_on(ui, cap, key);
            }
        }
        let bar = place(4, 2.5, 6.0).translate(Vec2::new(0.0, 3.0 - LEGEND_HEIGHT));
        for (key, name, text, ink) in [
            (place(2, 9.65, 1.35), "ENTER", "ENTER", MAIN_INK),
            (place(3, 0.0, 1.0), "CAPS", "CAPS\nSHIFT", MAIN_INK),
            (place(3, 8.0, 1.0), "SYMBOL", "SYMBOL\nSHIFT", SYMBOL_INK),
            (place(3, 9.0, 1.0), "SPACE", "BREAK", MAIN_INK),
            (place(3, 10.0, 1.0), "CAPS", "CAPS\nSHIFT", MAIN_INK),
            (
                bar.with_max_y(bar.top() + SPACE_BAR_HEIGHT),
                "SPACE",
                "SPACE",
                MAIN_INK,
            ),
        ] {
            pressed = self
                .key(ui, key, Keys::named(name), false, commands)
                .or(pressed);
            legend(
                ui,
                (key.center(), Align2::CENTER_CENTER),
                text,
                10.0,
                key.width() - 4.0,
                ink,
            );
        }
        self.follow_pointer(pressed, commands);
        if self.held.is_some() {
            // If a click began and ended within one redraw, the next redraw must release its key.
            ui.ctx().request_repaint();
        }
    }

    fn search_row(&mut self, ui: &mut Ui, hits: &[SearchHit], commands: &mut Vec<Command>) {
        let field = TextEdit::singleline(&mut self.search).hint_text("Find a keyword");
        let field = ui.add(field.desired_width(110.0));
        let is_entered = is_entered(ui, &field);
        let Some(best) = hits.first() else {
            if self.search.trim().is_empty() {
                ui.colored_label(above_ink(ui), "Above: after both shifts.");
                ui.colored_label(theme::error(ui), "Below: the same, with SYMBOL SHIFT.");
            } else {
                ui.weak("No key has that.");
            }
            return;
        };
        ui.colored_label(
            theme::accent(ui),
            format!("{}: {}", best.legend, best.directions),
        );
        if let Some(code) = legends::code_of(best.legend)
            && (ui.button("Type it").clicked() || is_entered)
        {
            commands.push(Command::Tap(Stroke::Character(code)));
            self.search.clear();
        }
        for hit in &hits[1..] {
            if ui.available_width() > 70.0 && ui.small_button(hit.legend).clicked() {
                self.search = hit.legend.to_string();
            }
        }
    }

    /// Draws a key's cap, and gives its keys if the pointer is pressing it.
    fn key(
        &mut self,
        ui: &mut Ui,
        place: Rect,
        keys: Keys,
        is_found: bool,
        commands: &mut Vec<Command>,
    ) -> Option<Keys> {
        let id = ui.next_auto_id();
        ui.skip_ahead_auto_ids(1);
        let response = ui.interact(place, id, Sense::CLICK);
        let is_shift = keys.overlaps(Keys::SHIFTS);
        if is_shift && response.clicked() {
            commands.extend(self.shifts.toggle(keys));
        }
        let is_pressed = response.is_pointer_button_down_on() || response.clicked();
        let colour = if is_pressed || self.shifts.holds(keys) {
            PRESSED_CAP
        } else if is_found {
            HIGHLIGHT
        } else if response.hovered() {
            Color32::WHITE
        } else {
            CAP
        };
        ui.painter().rect_filled(place, 3, colour);
        (is_pressed && !is_shift).then_some(keys)
    }

    fn follow_pointer(&mut self, pressed: Option<Keys>, commands: &mut Vec<Command>) {
        match (pressed, self.held) {
            (Some(keys), None) => {
                let stroke = self.shifts.take_chord(keys);
                commands.push(Command::Press(stroke));
                self.held = Some(stroke);
            }
            (None, Some(stroke)) => {
                commands.push(Command::Release(stroke));
                self.held = None;
            }
            _ => {}
        }
    }
}
