//! The card that shows the keys.

use egui::{Align2, Area, Frame, Grid, Id, Order, RichText, Ui, Vec2};

use super::ACCENT;
use crate::operator::live::settings::Settings;

const PC_TYPING: [[&str; 2]; 5] = [
    ["print", "Spell keywords out"],
    ["Tab", "Edit the current line"],
    ["Escape", "BREAK"],
    ["Ctrl+V", "Paste a listing"],
    ["save \"name\"", "Keep a program"],
];
const AUTHENTIC_TYPING: [[&str; 2]; 5] = [
    ["Shift", "CAPS SHIFT"],
    ["Ctrl, Alt", "SYMBOL SHIFT"],
    ["Tab", "Both, for the E cursor"],
    ["Escape", "BREAK"],
    ["Shift+Insert", "Paste a listing"],
];
const FILES: [[&str; 2]; 2] = [["F3", "Open a file"], ["F2", "Where SAVE goes"]];
const FUNCTIONS: [[&str; 2]; 7] = [
    ["F6", "Skip the waiting"],
    ["Hold F7", "Rewind"],
    ["Hold F8", "Fast forward"],
    ["F9", "PC or 2068 keys"],
    ["F10", "Show the keyboard"],
    ["F4", "Arrows as a joystick"],
    ["F11", "Full screen"],
];

pub fn show(ui: &Ui, settings: &Settings) {
    let typing = if settings.authentic_keyboard {
        AUTHENTIC_TYPING
    } else {
        PC_TYPING
    };
    let area = Area::new(Id::new("help")).anchor(Align2::CENTER_CENTER, Vec2::ZERO);
    area.order(Order::Foreground).fade_in(false).interactable(false).show(ui.ctx(), |ui| {
        Frame::window(ui.style()).inner_margin(14.0).show(ui, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            ui.heading("The keys");
            ui.add_space(6.0);
            Grid::new("keys").spacing([12.0, 4.0]).show(ui, |ui| {
                for (left, right) in typing.iter().chain(&FILES).zip(&FUNCTIONS) {
                    for [key, job] in [left, right] {
                        ui.label(RichText::new(*key).color(ACCENT));
                        ui.label(*job);
                    }
                    ui.end_row();
                }
            });
            ui.add_space(8.0);
            ui.weak("This card goes at the first key, which the machine gets too. F1 brings it back.");
        });
    });
}
