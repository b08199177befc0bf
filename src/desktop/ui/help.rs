//! The list of keyboard shortcuts that F1 shows, and the hint that leads a newcomer to it.

use egui::{Align, Button, Id, Label, Layout, Modal, RichText, ScrollArea, Ui, Vec2};

use super::{ACCENT, shortcut_text, shortcuts};
use crate::session::Command;
use crate::session::command::{self, Entry};
use crate::session::settings::Settings;

const COLUMN_WIDTH: f32 = 216.0;
const COLUMN_GAP: f32 = 24.0;
const MOST_COLUMNS: f32 = 3.0;
/// The room for the title, the last line and the margins.
const MARGINS: Vec2 = Vec2::new(48.0, 100.0);

const PC_TYPING: [[&str; 2]; 4] = [
    ["Keywords", "Spell them out"],
    ["Edit the current line", "Tab"],
    ["SYMBOL SHIFT", "Alt"],
    ["BREAK", "Escape"],
];
const AUTHENTIC_TYPING: [[&str; 2]; 4] = [
    ["CAPS SHIFT", "Shift"],
    ["SYMBOL SHIFT", "Ctrl, Alt"],
    ["Both, for the E cursor", "Tab"],
    ["BREAK", "Escape"],
];

struct Group {
    heading: &'static str,
    /// A job, and its keys.
    rows: Vec<[String; 2]>,
}

/// The hint stands in the free end of the menu bar, where it hides nothing.
pub fn hint(ui: &mut Ui, settings: &Settings, commands: &mut Vec<Command>) {
    let key = Command::Help
        .entry()
        .and_then(|entry| shortcut_text(entry, settings));
    if let Some(key) = key.filter(|_| !settings.has_seen_help) {
        let text = RichText::new(format!("Press {key} for the shortcuts")).color(ACCENT);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let is_clicked = ui.add(Button::new(text).truncate()).clicked();
            commands.extend(is_clicked.then_some(Command::Help));
        });
    }
}

fn row(entry: &Entry, settings: &Settings) -> Option<[String; 2]> {
    let keys: Vec<String> = shortcuts(entry, settings).collect();
    let hold = entry.command.on_release().map_or("", |_| "Hold ");
    let job = match entry.command {
        Command::Scale(_) => format!("Scale {}", entry.label),
        _ => entry.label.trim_end_matches('…').to_string(),
    };
    (!keys.is_empty()).then(|| [job, format!("{hold}{}", keys.join(", "))])
}

fn groups(settings: &Settings) -> Vec<Group> {
    let (heading, typing) = match settings.authentic_keyboard {
        true => ("Typing with 2068 keys", AUTHENTIC_TYPING),
        false => ("Typing with PC keys", PC_TYPING),
    };
    let typing = Group {
        heading,
        rows: typing.map(|row| row.map(str::to_string)).into(),
    };
    let menus = command::shortcut_groups().into_iter();
    let menus = menus.map(|(heading, entries)| Group {
        heading,
        rows: entries
            .iter()
            .filter_map(|entry| row(entry, settings))
            .collect(),
    });
    menus
        .chain([typing])
        .filter(|group| !group.rows.is_empty())
        .collect()
}

impl Group {
    /// The heading and the gap after the group take about two rows.
    fn height_in_rows(&self) -> usize {
        self.rows.len() + 2
    }

    fn show(&self, ui: &mut Ui) {
        ui.label(RichText::new(self.heading).strong());
        for [job, keys] in &self.rows {
            ui.horizontal(|ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    ui.label(RichText::new(keys).color(ACCENT));
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.add(Label::new(job).truncate())
                    });
                });
            });
        }
        ui.add_space(8.0);
    }
}

/// Shares the groups out in their order, so that the columns are about as tall as each other.
fn show_columns(columns: &mut [Ui], groups: &[Group]) {
    let total: usize = groups.iter().map(Group::height_in_rows).sum();
    let mut above = 0;
    for group in groups {
        let middle = above + group.height_in_rows() / 2;
        let column = &mut columns[middle * columns.len() / total];
        column.spacing_mut().item_spacing = Vec2::new(6.0, 1.0);
        column.spacing_mut().interact_size.y = 0.0;
        column.vertical(|ui| group.show(ui));
        above += group.height_in_rows();
    }
}

/// Draws the list, and tells whether a click has closed it.
pub fn show(ui: &Ui, settings: &Settings) -> bool {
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
        let list = ScrollArea::vertical()
            .max_height(room.y)
            .min_scrolled_height(room.y);
        list.show(ui, |ui| {
            ui.spacing_mut().item_spacing.x = COLUMN_GAP;
            ui.columns(count as usize, |columns| {
                show_columns(columns, &groups(settings))
            });
        });
        ui.weak("Escape closes this list. So does any other key, which also does its job.");
    });
    modal.backdrop_response.clicked()
}
