//! The small parts that several panes and dialogs are made of.

use egui::text::{CCursor, CCursorRange};
use egui::{
    Align, Color32, Id, Image, Key, Label, Layout, Rect, Response, ScrollArea, Stroke, TextEdit,
    TextureHandle, Ui, Widget,
};

use crate::session::Command;

/// A button that gives `command` when it is clicked.
pub fn button(ui: &mut Ui, label: &str, command: Command, commands: &mut Vec<Command>) -> Response {
    let response = ui.button(label);
    commands.extend(response.clicked().then_some(command));
    response
}

/// Adds a checkbox or a radio button with an outline, without which one that is off shows no box.
pub fn outlined(ui: &mut Ui, widget: impl Widget) -> Response {
    let usual = ui.style().clone();
    let outline = Stroke::new(1.0, ui.visuals().weak_text_color());
    let states = &mut ui.visuals_mut().widgets;
    (states.inactive.bg_stroke, states.hovered.bg_stroke) = (outline, outline);
    let response = ui.add(widget);
    ui.set_style(usual);
    response
}

/// A row that `right` fills from the right. The label gets the room that is left.
pub fn labelled_row(ui: &mut Ui, label: Label, right: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            right(ui);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(label.truncate())
            });
        });
    });
}

/// An area that scrolls once its content is taller than `height`.
pub fn scroll_beyond(height: f32) -> ScrollArea {
    ScrollArea::vertical()
        .max_height(height)
        .min_scrolled_height(height)
}

/// An area that takes the rest of its pane, however little that is.
pub fn scroll_in_rest(name: &str) -> ScrollArea {
    let area = ScrollArea::vertical().id_salt(name);
    area.auto_shrink(false).min_scrolled_height(0.0)
}

/// A missing picture leaves a dark rectangle.
pub fn paint_picture(ui: &Ui, picture: Option<&TextureHandle>, place: Rect) {
    match picture {
        Some(texture) => Image::new(texture).paint_at(ui, place),
        None => _ = ui.painter().rect_filled(place, 0, Color32::from_gray(12)),
    }
}

pub fn is_entered(ui: &Ui, field: &Response) -> bool {
    field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
}

/// Selects the characters of a text field from `start` up to `end`.
pub fn select_text(ui: &Ui, field: Id, start: usize, end: usize) {
    let range = CCursorRange::two(CCursor::new(start), CCursor::new(end));
    let mut state = TextEdit::load_state(ui.ctx(), field).unwrap_or_default();
    state.cursor.set_char_range(Some(range));
    state.store(ui.ctx(), field);
}
