//! The status line: what the machine is doing, and the settings that change how it takes keys.

use egui::{Align, Button, Label, Layout, RichText, Ui};

use super::theme;
use super::wording::tooltip;
use crate::session::command::Terms;
use crate::session::input::controls::Controller;
use crate::session::{Command, Dialog, Session};

/// Tells whether the user has asked to see a problem again.
pub fn show(ui: &mut Ui, session: &Session, commands: &mut Vec<Command>) -> bool {
    let mut asks_for_problem = false;
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        buttons(ui, session, commands);
        let messages = session.messages();
        if messages.error().or(messages.risk()).is_some() {
            let sign = RichText::new("⚠").color(theme::error(ui));
            asks_for_problem = ui
                .small_button(sign)
                .on_hover_text("Show the problem again")
                .clicked();
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            activity(ui, session);
            let key = Terms::of(session).shortcut(&Command::Help);
            let text = match key {
                Some(key) if !session.settings().has_seen_help => {
                    RichText::new(format!("Press {key} for the shortcuts")).color(theme::accent(ui))
                }
                _ => RichText::new(session.caption()).weak(),
            };
            ui.add(Label::new(text).truncate());
        });
    });
    asks_for_problem
}

/// Shows nothing while the machine is simply running.
pub fn activity(ui: &mut Ui, session: &Session) {
    if let Some(status) = session.unusual_status() {
        ui.add(Label::new(RichText::new(status).color(theme::accent(ui))).truncate());
    }
}

/// They stand from the right.
fn buttons(ui: &mut Ui, session: &Session, commands: &mut Vec<Command>) {
    let settings = session.settings();
    let mut button = |label: &str, is_on: bool, command: Command| {
        let button = ui.add(Button::new(label).small().selected(is_on));
        let button = button.on_hover_ui(|ui| _ = ui.label(tooltip(session, &command)));
        commands.extend(button.clicked().then_some(command));
    };
    button(
        "2068 keys",
        settings.authentic_keyboard,
        Command::AUTHENTIC_KEYS,
    );
    button("Skip waiting", settings.skip_waiting, Command::SKIP_WAITING);
    if let Some(label) = session.steering_label(Controller::Keyboard) {
        button(
            &format!("Arrows: {label}"),
            false,
            Command::Dialog(Dialog::Controls),
        );
    }
    if session.offer().is_some_and(|offer| offer.is_aside) {
        button("Resume your run", false, Command::AcceptOffer);
    } else if session.has_program_ended() {
        button("Start again", false, Command::Restart);
    }
}
