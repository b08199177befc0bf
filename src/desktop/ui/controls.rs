//! The dialog in which the arrow keys and the gamepad are mapped.

use egui::{Button, Event, Grid, RadioButton, Ui};

use super::theme;
use super::widgets::outlined;
use crate::machine::Keys;
use crate::session::input::controls::{Control, Controller};
use crate::session::settings::controls::{
    Controls, INPUT_LABELS, KEYBOARD_INPUTS, Mapping, Scheme, target_label, target_rows,
};
use crate::session::{Command, Session};

const CONTROLLERS: [Controller; 2] = [Controller::Keyboard, Controller::Gamepad];

#[derive(Default)]
pub struct ControlsDialog {
    /// The input that is being asked for, while the user assigns the directions and fire in turn.
    asked: Option<usize>,
}

impl ControlsDialog {
    pub fn show(&mut self, ui: &mut Ui, session: &Session, commands: &mut Vec<Command>) {
        let before = session.controls();
        let mut mappings = [before.arrows, before.gamepad];
        self.ask_in_turn(ui, session, &mut mappings);
        ui.separator();
        grid(ui, session, &mut mappings);
        let [arrows, gamepad] = mappings;
        let after = Controls { arrows, gamepad };
        commands.extend((after != before).then_some(Command::SetControls(after)));
        ui.add_space(4.0);
        ui.weak("On the keyboard, right Ctrl and right Alt fire. A second gamepad is the other joystick.");
        let is_usual = before == session.settings().usual_controls();
        let button = ui.add_enabled(!is_usual, Button::new("Use these for other programs too"));
        commands.extend(button.clicked().then_some(Command::MakeControlsUsual));
    }

    /// Each answer is a key that is pressed or clicked, and serves both the arrows and the gamepad.
    fn ask_in_turn(&mut self, ui: &mut Ui, session: &Session, mappings: &mut [Mapping; 2]) {
        let in_use = session.keys_in_use().keys();
        let Some(input) = self.asked else {
            if !in_use.is_empty() {
                ui.label(format!("This program now reads: {}", session.keys_in_use()));
            }
            if ui.button("Assign the five keys in turn").clicked() {
                self.asked = Some(0);
            }
            return;
        };
        let question = format!(
            "Press or click the program's key for: {}",
            INPUT_LABELS[input]
        );
        ui.colored_label(theme::accent(ui), question);
        let mut answer = pressed_key(ui);
        ui.horizontal_wrapped(|ui| {
            for &keys in in_use.iter().chain([&Keys::NONE]) {
                if ui.button(target_label(keys)).clicked() {
                    answer = answer.or(Some(keys));
                }
            }
        });
        if let Some(keys) = answer {
            *mappings = mappings.map(|mapping| mapping.with(input, keys));
            self.asked = (input + 1 < KEYBOARD_INPUTS).then_some(input + 1);
        }
    }
}

/// The machine's key that has the name of the one just pressed, such as `Q`, `Space` or `Enter`.
fn pressed_key(ui: &Ui) -> Option<Keys> {
    ui.input(|input| {
        input.events.iter().find_map(|event| match event {
            Event::Key {
                key,
                pressed: true,
                repeat: false,
                ..
            } => Keys::parse(key.name()).ok(),
            _ => None,
        })
    })
}

fn grid(ui: &mut Ui, session: &Session, mappings: &mut [Mapping; 2]) {
    let grid = Grid::new("controls").striped(true);
    grid.min_col_width(ui.available_width() / 4.0)
        .show(ui, |ui| {
            for heading in ["", "Arrow keys", "Gamepad"] {
                ui.strong(heading);
            }
            ui.end_row();
            ui.label("Start from");
            for mapping in &mut *mappings {
                scheme_menu(ui, mapping);
            }
            ui.end_row();
            for (input, label) in INPUT_LABELS.into_iter().enumerate() {
                ui.label(label);
                for (controller, mapping) in CONTROLLERS.into_iter().zip(&mut *mappings) {
                    if controller == Controller::Keyboard && input >= KEYBOARD_INPUTS {
                        ui.label("");
                    } else {
                        target_menu(ui, session, controller.control(input), mapping);
                    }
                }
                ui.end_row();
            }
        });
}

fn scheme_menu(ui: &mut Ui, mapping: &mut Mapping) {
    ui.menu_button(mapping.scheme.label(), |ui| {
        for scheme in Scheme::ALL {
            if outlined(
                ui,
                RadioButton::new(mapping.scheme == scheme, scheme.label()),
            )
            .clicked()
            {
                *mapping = Mapping::of(scheme);
            }
        }
    });
}

/// The machine's keyboard and joysticks in small, on which to click what the control presses.
fn target_menu(ui: &mut Ui, session: &Session, control: Control, mapping: &mut Mapping) {
    let (chosen, unassigned) = (
        mapping.chosen(control.input),
        session.unassigned_label(control),
    );
    let key_fill = ui.visuals().widgets.inactive.weak_bg_fill;
    ui.menu_button(chosen.map_or(unassigned.clone(), target_label), |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        // A menu's buttons have no background, but these should look like keys.
        ui.visuals_mut().widgets.inactive.weak_bg_fill = key_fill;
        let mut target = |ui: &mut Ui, name: &str, keys: Option<Keys>| {
            let button = Button::new(name).min_size([20.0, 20.0].into());
            if ui.add(button.selected(keys == chosen)).clicked() {
                *mapping = mapping.with(control.input, keys);
            }
        };
        target(ui, &unassigned, None);
        for (heading, targets) in target_rows() {
            ui.horizontal(|ui| {
                if let Some(heading) = heading {
                    ui.label(heading);
                }
                for (name, keys) in targets {
                    target(ui, name, Some(keys));
                }
            });
        }
    });
}
