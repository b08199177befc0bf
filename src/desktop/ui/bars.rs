//! The status line, and the notes that stay over the picture until they are answered.

use egui::{Align, Align2, Area, Color32, Frame, Id, Label, Layout, Rect, RichText, Ui};

use super::wording::sentence;
use super::{ACCENT, widgets};
use crate::session::command::Terms;
use crate::session::input::controls::Controller;
use crate::session::{Activity, Command, Dialog, Session};

const ERROR: Color32 = Color32::from_rgb(0x80, 0x14, 0x14);
const OFFER: Color32 = Color32::from_rgb(0x20, 0x30, 0x58);
const INFO: Color32 = Color32::from_gray(0x30);
const MARGIN: f32 = 4.0;
/// A longer message is cut short in the window, and is whole on standard error.
const LONGEST_MESSAGE: usize = 500;

/// Tells whether there was room for the latest message.
pub fn status(ui: &mut Ui, session: &Session, commands: &mut Vec<Command>) -> bool {
    let settings = session.settings();
    let keys = if settings.authentic_keyboard {
        "2068 keys"
    } else {
        "PC keys"
    };
    let pace = if settings.skip_waiting {
        "Skips waiting"
    } else {
        "True speed"
    };
    let mut shows_info = false;
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let mut switch = |name: &str, tip: &str, command: Command| {
            if ui.small_button(name).on_hover_text(tip).clicked() {
                commands.push(command);
            }
        };
        let tip = "F9 switches between PC keys and 2068 keys";
        switch(keys, tip, Command::AUTHENTIC_KEYS);
        let tip = "F6 switches between true speed and skipping the waiting";
        switch(pace, tip, Command::SKIP_WAITING);
        if let Some(label) = session.steering_label(Controller::Keyboard) {
            let tip = "Click to change what the arrow keys do";
            switch(&label, tip, Command::Dialog(Dialog::Controls));
        }
        if settings.muted {
            switch("Muted", "Click for sound", Command::MUTE);
        }
        if let Some(offer) = session.offer().filter(|offer| offer.is_aside) {
            switch("Resume your run", &offer.question, Command::AcceptOffer);
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let mut status = RichText::new(session.status());
            if session.activity() != Activity::Running {
                status = status.color(ACCENT);
            }
            ui.add(Label::new(status).truncate());
            ui.separator();
            let info = session
                .messages()
                .info()
                .map(|info| sentence(session, info))
                .filter(|info| fits(ui, info));
            shows_info = info.is_some();
            let text = info.map_or(RichText::new(session.caption()), |info| {
                RichText::new(info).color(ACCENT)
            });
            ui.add(Label::new(text).truncate());
        });
    });
    shows_info
}

fn fits(ui: &Ui, text: &str) -> bool {
    let font = egui::TextStyle::Body.resolve(ui.style());
    ui.painter()
        .layout_no_wrap(text.to_string(), font, ACCENT)
        .size()
        .x
        <= ui.available_width()
}

/// The notes lie along the top of the picture, since a program's prompts are at the bottom.
pub fn notes(
    ui: &Ui,
    room: Rect,
    session: &Session,
    shows_info: bool,
    commands: &mut Vec<Command>,
) {
    let messages = session.messages();
    let mut notes = Vec::new();
    let button = |label: &str, command: Command| (label.to_string(), command);
    if let Some(error) = messages.error() {
        let buttons = vec![button("OK", Command::DismissError)];
        notes.push((ERROR, sentence(session, error), buttons));
    }
    if let Some(risk) = messages.risk() {
        let my_files = button("My files", Command::Dialog(Dialog::MyFiles));
        let buttons = vec![button("OK", Command::DismissRisk), my_files];
        notes.push((ERROR, sentence(session, risk), buttons));
    }
    if let Some(progress) = session.opening_progress() {
        let buttons = vec![button("Cancel (Esc)", Command::CancelOpening)];
        notes.push((OFFER, progress, buttons));
    }
    if let Some(offer) = session.offer().filter(|offer| !offer.is_aside) {
        let key = Terms::of(session).shortcut(&Command::AcceptOffer);
        let yes = key.map_or(offer.answer.into(), |key| {
            format!("{} ({key})", offer.answer)
        });
        let no = button("Not now", Command::DeclineOffer);
        notes.push((OFFER, offer.question, vec![no, (yes, Command::AcceptOffer)]));
    }
    if shows_info && let Some(info) = messages.info() {
        notes.push((INFO, sentence(session, info), Vec::new()));
    }
    if notes.is_empty() {
        return;
    }
    let area = Area::new(Id::new("notes"))
        .pivot(Align2::LEFT_TOP)
        .fixed_pos(room.min);
    area.fade_in(false).constrain(false).show(ui.ctx(), |ui| {
        ui.set_width(room.width());
        ui.spacing_mut().item_spacing.y = 0.0;
        for (colour, text, buttons) in notes {
            let frame = Frame::NONE.fill(colour).inner_margin(MARGIN);
            frame.show(ui, |ui| note(ui, &text, buttons, commands));
        }
    });
}

/// The buttons stand from the right.
fn note(ui: &mut Ui, text: &str, buttons: Vec<(String, Command)>, commands: &mut Vec<Command>) {
    ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
        for (label, command) in buttons {
            widgets::button(ui, &label, command, commands);
        }
        let text: String = text.chars().take(LONGEST_MESSAGE).collect();
        ui.vertical(|ui| ui.add(Label::new(RichText::new(text).color(Color32::WHITE)).wrap()));
    });
}
