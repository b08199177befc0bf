//! The status line, and the notes that stay over the picture until they are answered.

use egui::{Align, Align2, Area, Color32, Frame, Id, Label, Layout, Rect, RichText, Ui};

use super::ACCENT;
use super::wording::sentence;
use crate::session::command::Terms;
use crate::session::settings::controls::Controls;
use crate::session::{Activity, Command, Dialog, Offer, Session};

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
    let arrows =
        Some(session.controls().arrows).filter(|arrows| *arrows != Controls::default().arrows);
    let offer = session.offer().filter(|offer| offer.is_aside);
    let switches = [
        Some((
            keys,
            "F9 switches between PC keys and 2068 keys",
            Command::AUTHENTIC_KEYS,
        )),
        Some((
            pace,
            "F6 switches between true speed and skipping the waiting",
            Command::SKIP_WAITING,
        )),
        arrows.map(|arrows| {
            (
                arrows.label(),
                "Click to change what the arrow keys do",
                Command::Dialog(Dialog::Controls),
            )
        }),
        settings
            .muted
            .then_some(("Muted", "Click for sound", Command::MUTE)),
        offer.as_ref().map(|offer| {
            (
                "Resume your run",
                offer.question.as_str(),
                Command::AcceptOffer,
            )
        }),
    ];
    let mut shows_info = false;
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        for (name, tip, command) in switches.into_iter().flatten() {
            commands.extend(
                ui.small_button(name)
                    .on_hover_text(tip)
                    .clicked()
                    .then_some(command),
            );
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let status = RichText::new(session.status());
            let is_usual = session.activity() == Activity::Running;
            let status = if is_usual {
                status
            } else {
                status.color(ACCENT)
            };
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
    let info = if shows_info { messages.info() } else { None };
    let [error, risk, info] =
        [messages.error(), messages.risk(), info].map(|message| Some(sentence(session, message?)));
    let (opening, offer) = (
        session.opening_progress(),
        session.offer().filter(|offer| !offer.is_aside),
    );
    if error.is_none() && risk.is_none() && info.is_none() && opening.is_none() && offer.is_none() {
        return;
    }
    let area = Area::new(Id::new("notes"))
        .pivot(Align2::LEFT_TOP)
        .fixed_pos(room.min);
    area.fade_in(false).constrain(false).show(ui.ctx(), |ui| {
        ui.set_width(room.width());
        ui.spacing_mut().item_spacing.y = 0.0;
        if let Some(error) = &error {
            commands.extend(note(ui, ERROR, error, &[("OK", Command::DismissError)]));
        }
        if let Some(risk) = &risk {
            commands.extend(note(
                ui,
                ERROR,
                risk,
                &[
                    ("OK", Command::DismissRisk),
                    ("My files", Command::Dialog(Dialog::MyFiles)),
                ],
            ));
        }
        if let Some(progress) = &opening {
            commands.extend(note(
                ui,
                OFFER,
                progress,
                &[("Cancel (Esc)", Command::CancelOpening)],
            ));
        }
        if let Some(Offer {
            question, answer, ..
        }) = &offer
        {
            let key = Terms::of(session).shortcut(&Command::AcceptOffer);
            let yes = key.map_or(answer.to_string(), |key| format!("{answer} ({key})"));
            let buttons = [
                ("Not now", Command::DeclineOffer),
                (&yes, Command::AcceptOffer),
            ];
            commands.extend(note(ui, OFFER, question, &buttons));
        }
        if let Some(info) = &info {
            note(ui, INFO, info, &[]);
        }
    });
}

/// Gives the command of the button that was clicked. The buttons stand from the right.
fn note(ui: &mut Ui, colour: Color32, text: &str, buttons: &[(&str, Command)]) -> Option<Command> {
    let mut clicked = None;
    Frame::NONE
        .fill(colour)
        .inner_margin(MARGIN)
        .show(ui, |ui| {
            ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                for (name, command) in buttons {
                    if ui.button(*name).clicked() {
                        clicked = Some(command.clone());
                    }
                }
                let text: String = text.chars().take(LONGEST_MESSAGE).collect();
                ui.vertical(|ui| {
                    ui.add(Label::new(RichText::new(text).color(Color32::WHITE)).wrap())
                });
            });
        });
    clicked
}
