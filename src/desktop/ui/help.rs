//! The list of keyboard shortcuts that F1 shows.

use egui::{Id, Label, Modal, RichText, Ui, Vec2};

use super::theme;
use super::widgets::{labelled_row, scroll_beyond};
use crate::session::Session;
use crate::session::command::{KeyGroup, Terms};

const COLUMN_WIDTH: f32 = 216.0;
const COLUMN_GAP: f32 = 24.0;
const MOST_COLUMNS: f32 = 3.0;
/// The room for the title, the last line and the margins.
const MARGINS: Vec2 = Vec2::new(48.0, 100.0);

/// The heading and the gap after the group take about two rows.
fn height_in_rows(group: &KeyGroup) -> usize {
    group.rows.len() + 2
}

fn show_group(ui: &mut Ui, group: &KeyGroup) {
    ui.label(RichText::new(group.heading).strong());
    for [job, keys] in &group.rows {
        labelled_row(ui, Label::new(job), |ui| {
            ui.label(RichText::new(keys).color(theme::accent(ui)));
        });
    }
    ui.add_space(8.0);
}

/// Shares the groups out in their order, so that the columns are about as tall as each other.
fn show_columns(columns: &mut [Ui], groups: &[KeyGroup]) {
    let total: usize = groups.iter().map(height_in_rows).sum();
    let mut above = 0;
    for group in groups {
        let middle = above + height_in_rows(group) / 2;
        let column = &mut columns[middle * columns.len() / total];
        column.spacing_mut().item_spacing = Vec2::new(6.0, 1.0);
        column.spacing_mut().interact_size.y = 0.0;
        column.vertical(|ui| show_group(ui, group));
        above += height_in_rows(group);
    }
}

/// Draws the list, and tells whether a click has closed it.
pub fn show(ui: &Ui, session: &Session) -> bool {
    let room = (ui.ctx().content_rect().size() - MARGINS).max(Vec2::ZERO);
    let step = COLUMN_WIDTH + COLUMN_GAP;
    let count = ((room.x + COLUMN_GAP) / step)
        .floor()
        .clamp(1.0, MOST_COLUMNS);
    let modal = Modal::new(Id::new("help")).frame(super::modal_frame(ui));
    let modal = modal.show(ui.ctx(), |ui| {
        ui.set_width(count * step - COLUMN_GAP + ui.spacing().scroll.allocated_width());
        ui.heading("Keyboard shortcuts");
        ui.add_space(4.0);
        scroll_beyond(room.y).show(ui, |ui| {
            ui.spacing_mut().item_spacing.x = COLUMN_GAP;
            ui.columns(count as usize, |columns| {
                show_columns(columns, &Terms::of(session).key_groups("Tab"))
            });
        });
        ui.weak("Escape closes this list. So does any other key, which also does its job.");
    });
    modal.backdrop_response.clicked()
}
