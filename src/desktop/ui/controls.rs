//! The dialog in which the arrow keys and the gamepad are mapped.

use egui::{Button, Color32, Grid, Ui};

use crate::session::settings::controls::{
    Controls, INPUT_LABELS, INPUTS, KEYBOARD_INPUTS, Mapping, Scheme, target_label, target_rows,
};
use crate::session::{Command, Session};

pub fn show(ui: &mut Ui, session: &Session, commands: &mut Vec<Command>) {
    let before = session.controls();
    let Controls {
        mut arrows,
        mut gamepad,
    } = before;
    let width = ui.available_width() / 3.0 - ui.spacing().item_spacing.x;
    let grid = Grid::new("controls").striped(true).min_col_width(width);
    grid.show(ui, |ui| {
        for heading in ["", "Arrow keys", "Gamepad"] {
            ui.strong(heading);
        }
        ui.end_row();
        ui.label("Start from");
        scheme_menu(ui, &mut arrows);
        scheme_menu(ui, &mut gamepad);
        ui.end_row();
        for (input, label) in INPUT_LABELS.into_iter().enumerate() {
            ui.label(label);
            match input < KEYBOARD_INPUTS {
                true => target_menu(ui, &mut arrows, input, true),
                false => _ = ui.label(""),
            }
            target_menu(ui, &mut gamepad, input, false);
            ui.end_row();
        }
    });
    let after = Controls { arrows, gamepad };
    commands.extend((after != before).then_some(Command::SetControls(after)));
    ui.add_space(4.0);
    ui.weak(
        "On the keyboard, right Ctrl and right Alt fire. A second gamepad is the other joystick.",
    );
    let is_usual = before == session.settings().usual_controls();
    let button = ui.add_enabled(!is_usual, Button::new("Use these for other programs too"));
    commands.extend(button.clicked().then_some(Command::MakeControlsUsual));
}

fn scheme_menu(ui: &mut Ui, mapping: &mut Mapping) {
    ui.menu_button(mapping.scheme.label(), |ui| {
        for scheme in Scheme::ALL {
            if ui.button(scheme.label()).clicked() {
                *mapping = Mapping::of(scheme);
            }
        }
    });
}

/// The machine's keyboard and joysticks in small, on which to click what the input presses.
fn target_menu(ui: &mut Ui, mapping: &mut Mapping, input: usize, is_key: bool) {
    let is_mapped = !is_key || mapping.keys_for_key(INPUTS[input]).is_some();
    let current = mapping.keys(input);
    let label = if is_mapped {
        target_label(current)
    } else {
        "As usual".into()
    };
    ui.menu_button(label, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        // A menu's buttons have no background, but these should look like keys.
        ui.visuals_mut().widgets.inactive.weak_bg_fill = Color32::from_gray(60);
        for (heading, targets) in target_rows() {
            ui.horizontal(|ui| {
                if let Some(heading) = heading {
                    ui.label(heading);
                }
                for (name, keys) in targets {
                    let button = Button::new(name).min_size([20.0, 20.0].into());
                    if ui
                        .add(button.selected(is_mapped && keys == current))
                        .clicked()
                    {
                        *mapping = mapping.with(input, keys);
                    }
                }
            });
        }
    });
}
