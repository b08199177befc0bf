//! The buttons for what a player does most, in the free end of the menu bar.

use egui::{Align, Button, Layout, RichText, Ui, Vec2};

use super::wording::tooltip;
use crate::session::command::Terms;
use crate::session::settings::SidePane;
use crate::session::{Command, Dialog, FilePurpose, Session};

const ICON_BUTTON: Vec2 = Vec2::new(22.0, 20.0);
const WORD_BUTTON: Vec2 = Vec2::new(36.0, 20.0);
const ICON_SIZE: f32 = 16.0;
const GROUP_GAP: f32 = 4.0;

/// A narrow window has as many of the groups as fit.
const GROUPS: [&[(&str, Command)]; 4] = [
    &[
        ("📚", Command::OpenLibrary),
        ("🗁", Command::ChooseFile(FilePurpose::Open)),
    ],
    &[
        ("⏪", Command::Rewind),
        ("⏸", Command::Pause),
        ("⏩", Command::FastForward),
    ],
    &[
        ("Save", Command::QuickSave(None)),
        ("Load", Command::QuickLoad(None)),
    ],
    &[
        ("🎮", Command::Dialog(Dialog::Controls)),
        ("🖭", Command::Pane(SidePane::Tape)),
        ("🖮", Command::KEYBOARD_PANE),
        ("🔇", Command::MUTE),
        ("⛶", Command::FULL_SCREEN),
    ],
];

/// A button's text, and its size.
fn face(label: &str) -> (RichText, Vec2) {
    match label.is_ascii() {
        true => (RichText::new(label), WORD_BUTTON),
        false => (RichText::new(label).size(ICON_SIZE), ICON_BUTTON),
    }
}

#[derive(Default)]
pub struct Toolbar {
    /// A command that lasts while the pointer holds its button down.
    held: Option<Command>,
}

impl Toolbar {
    pub fn show(&mut self, ui: &mut Ui, session: &Session, commands: &mut Vec<Command>) {
        let (mut room, mut held) = (ui.available_width(), None);
        let fitting = GROUPS.iter().take_while(|group| {
            room -= GROUP_GAP + group.iter().map(|button| face(button.0).1.x).sum::<f32>();
            room >= 0.0
        });
        let groups: Vec<_> = fitting.collect();
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for group in groups.into_iter().rev() {
                for (label, command) in group.iter().rev() {
                    let row = Terms::of(session).row(command);
                    let (text, size) = face(label);
                    let button = Button::new(text)
                        .min_size(size)
                        .selected(row.is_some_and(|row| row.is_on(session)));
                    let button = ui
                        .add(button)
                        .on_hover_ui(|ui| _ = ui.label(tooltip(session, command)));
                    if command.on_release().is_none() {
                        commands.extend(button.clicked().then(|| command.clone()));
                    } else if button.is_pointer_button_down_on() || button.clicked() {
                        held = Some(command.clone());
                        ui.ctx().request_repaint();
                    }
                }
                ui.add_space(GROUP_GAP);
            }
        });
        if held != self.held {
            commands.extend(self.held.as_ref().and_then(Command::on_release));
            commands.extend(held.clone());
            self.held = held;
        }
    }
}
