//! The BASIC pane's GO SUB stack and variables. A click on a value offers to change it.

use egui::collapsing_header::CollapsingState;
use egui::{Id, Label, RichText, Ui};

use super::debug_controls::{self, EditField, clickable, code};
use crate::basic::variables::Variable;
use crate::debugger::basic_state::{self, Area, Statement};
use crate::machine::Machine;

const LONGEST_SUMMARY: usize = 60;
const LONGEST_VALUE: usize = 400;
const MOST_ROWS: usize = 500;

pub fn show(ui: &mut Ui, machine: &Machine, edit: &mut EditField) {
    go_subs(ui, machine);
    let area = match Area::of_variables(machine) {
        Ok(area) => area,
        Err(error) => return debug_controls::show_error(ui, &error.to_string()),
    };
    let (mut variables, damage) = area.variables();
    if let Some(damage) = &damage {
        debug_controls::show_error(ui, damage);
    }
    variables
        .all
        .sort_by_cached_key(|variable| (!variable.is_array(), variable.title()));
    ui.spacing_mut().item_spacing.y = 0.0;
    for (&variable, index) in variables.all.iter().take(MOST_ROWS).zip(0..) {
        let summary =
            |length: usize| format!("{} = {}", variable.title(), values(variable, &[], length));
        let Some(rows) = variable.dimensions().next() else {
            let looping = variable
                .looping()
                .map_or(String::new(), |text| format!("  {text}"));
            value_row(ui, summary(LONGEST_VALUE) + &looping, variable, &[], edit);
            continue;
        };
        let id = ui.id().with((variable.title(), index));
        collapsing(ui, id, code(summary(LONGEST_SUMMARY)), |ui| {
            for row in 1..=MOST_ROWS.min(rows) {
                let text = format!("{row:3}: {}", values(variable, &[row], LONGEST_VALUE));
                value_row(ui, text, variable, &[row], edit);
            }
        });
    }
}

/// A click offers the first of the values that `subscripts` select.
fn value_row(
    ui: &mut Ui,
    text: String,
    variable: Variable,
    subscripts: &[usize],
    edit: &mut EditField,
) {
    if ui.add(clickable(code(text)).wrap()).clicked() {
        // A string array's last dimension is its strings' length, and needs no subscript.
        let needed = variable
            .dimensions()
            .count()
            .saturating_sub(variable.is_string().into());
        let ones = std::iter::repeat_n(&1, needed.saturating_sub(subscripts.len()));
        let numbers: Vec<String> = subscripts
            .iter()
            .chain(ones)
            .map(usize::to_string)
            .collect();
        let mut name: String = variable.name().collect();
        if variable.is_array() {
            name += &format!("({})", numbers.join(","));
        }
        let first = variable.values(subscripts).into_iter().flatten().next();
        edit.offer(&name, &first.unwrap_or_default());
    }
}

fn go_subs(ui: &mut Ui, machine: &Machine) {
    match basic_state::go_subs(machine) {
        Ok(calls) if calls.is_empty() => _ = ui.weak("No GO SUB is under way."),
        Ok(calls) => {
            let places: Vec<String> = calls.iter().map(Statement::to_string).collect();
            ui.add(Label::new(format!("In a GO SUB from {}", places.join(", from "))).wrap());
        }
        Err(error) => debug_controls::show_error(ui, &error.to_string()),
    }
}

/// As egui's `CollapsingHeader`, whose title can be neither wrapped nor cut short to fit the pane.
fn collapsing(ui: &mut Ui, id: Id, title: RichText, body: impl FnOnce(&mut Ui)) {
    let state = CollapsingState::load_with_default_open(ui.ctx(), id, false);
    let mut is_clicked = false;
    let mut header = state.show_header(ui, |ui| {
        let title = clickable(title).truncate().show_tooltip_when_elided(false);
        is_clicked = ui.add(title).clicked();
    });
    if is_clicked {
        header.toggle();
    }
    header.body(body);
}

/// As many of the variable's values as fit in `length` characters.
fn values(variable: Variable, subscripts: &[usize], length: usize) -> String {
    let some: Vec<String> = variable
        .values(subscripts)
        .into_iter()
        .flatten()
        .take(length)
        .collect();
    let text = some.join(" ");
    if text.len() > length {
        format!("{}…", &text[..text.floor_char_boundary(length)])
    } else {
        text
    }
}
