//! What the BASIC pane and the Z80 pane have in common.

use egui::{Color32, FontId, Label, RichText, Ui};

use crate::operator::live::Session;
use crate::window::commands::Command;
use crate::window::host_keys;

pub const BREAKPOINT: Color32 = Color32::from_rgb(0xC0, 0x20, 0x20);
const TROUBLE: Color32 = Color32::from_rgb(0xFF, 0x80, 0x80);

pub fn font() -> FontId {
    FontId::monospace(12.0)
}

pub fn code(text: impl Into<String>) -> RichText {
    RichText::new(text).font(font())
}

pub fn trouble(ui: &mut Ui, text: &str) {
    ui.add(Label::new(RichText::new(text).color(TROUBLE)).wrap());
}

/// Pause or Go on, and then the pane's own.
pub fn buttons(
    ui: &mut Ui,
    session: &Session,
    own: [(&str, Command); 2],
    commands: &mut Vec<Command>,
) {
    let pause = (
        if session.is_paused { "Go on" } else { "Pause" },
        Command::Pause,
    );
    for (name, command) in [pause].into_iter().chain(own) {
        let mut button = ui.add(egui::Button::new(name).min_size([48.0, 0.0].into()));
        if let Some(shortcut) = command.shortcut(host_keys::has_shortcuts(&session.settings)) {
            button = button.on_hover_text(ui.ctx().format_shortcut(&shortcut));
        }
        commands.extend(button.clicked().then_some(command));
    }
}
