//! The one list of all breakpoints, which both of the debugger's panes show.

use egui::{Label, TextEdit, Ui};

use super::debug_controls::Complaint;
use super::widgets::{is_entered, scroll_in_rest};
use crate::debugger::breakpoint::{Breakpoint, BreakpointKind, Trigger};
use crate::session::{Command, DebugCommand, Session};

/// Each kind, with its button's label and an example of its place.
const KINDS: [(BreakpointKind, &str, &str); 6] = [
    (BreakpointKind::Line, "Line", "120"),
    (BreakpointKind::Change, "Variable", "total, or d(2)"),
    (BreakpointKind::Address, "Address", "draw, or 60000"),
    (BreakpointKind::Read, "Read", "score, or a to b"),
    (BreakpointKind::Write, "Write", "score, or a to b"),
    (BreakpointKind::Port, "Port", "254"),
];

pub struct BreakpointList {
    kind: BreakpointKind,
    place: String,
    condition: String,
    complaint: Complaint,
}

impl Default for BreakpointList {
    fn default() -> Self {
        Self {
            kind: BreakpointKind::Line,
            place: String::new(),
            condition: String::new(),
            complaint: Complaint::default(),
        }
    }
}

/// Such as `Breakpoints (2)`.
pub fn tab_label(session: &Session) -> String {
    match session.operator().debugger().breakpoints().entries().len() {
        0 => "Breakpoints".into(),
        count => format!("Breakpoints ({count})"),
    }
}

pub fn is_set(session: &Session, trigger: &Trigger) -> bool {
    session
        .operator()
        .debugger()
        .breakpoints()
        .position(trigger)
        .is_some()
}

/// The command for a click on a line or an instruction, which sets a breakpoint or removes it.
pub fn toggle(session: &Session, kind: BreakpointKind, place: &str) -> Option<Command> {
    let debugger = session.operator().debugger();
    let breakpoint = Breakpoint::parse(kind, place, "", debugger.symbols()).ok()?;
    Some(Command::Debug(
        match debugger.breakpoints().position(&breakpoint.trigger) {
            Some(index) => DebugCommand::RemoveBreakpoint(index),
            None => DebugCommand::AddBreakpoint(breakpoint.into()),
        },
    ))
}

impl BreakpointList {
    pub fn show(&mut self, ui: &mut Ui, session: &Session, commands: &mut Vec<Command>) {
        self.form(ui, session, commands);
        scroll_in_rest("breakpoints").show(ui, |ui| self.list(ui, session, commands));
    }

    fn form(&mut self, ui: &mut Ui, session: &Session, commands: &mut Vec<Command>) {
        let mut example = "";
        ui.horizontal(|ui| {
            for (kind, label, own_example) in KINDS {
                ui.selectable_value(&mut self.kind, kind, label);
                if kind == self.kind {
                    example = own_example;
                }
            }
        });
        let row = ui.horizontal(|ui| {
            let place = ui.add(
                TextEdit::singleline(&mut self.place)
                    .hint_text(example)
                    .desired_width(110.0),
            );
            ui.label("if");
            let condition =
                TextEdit::singleline(&mut self.condition).hint_text("always, or a>3 and b=0");
            let condition = ui.add(condition.desired_width(ui.available_width() - 52.0));
            if ui.button("Add").clicked() || is_entered(ui, &place) || is_entered(ui, &condition) {
                let symbols = session.operator().debugger().symbols();
                let parsed = Breakpoint::parse(self.kind, &self.place, &self.condition, symbols);
                if let Some(breakpoint) = self.complaint.check(parsed) {
                    commands.push(DebugCommand::AddBreakpoint(breakpoint.into()).into());
                    (self.place, self.condition) = Default::default();
                }
                return false;
            }
            place.changed() || condition.changed()
        });
        self.complaint.show(ui, row.inner);
    }

    fn list(&mut self, ui: &mut Ui, session: &Session, commands: &mut Vec<Command>) {
        let debugger = session.operator().debugger();
        for (index, entry) in debugger.breakpoints().entries().iter().enumerate() {
            ui.horizontal(|ui| {
                let (breakpoint, mut is_enabled) = (&entry.breakpoint, entry.is_enabled);
                if ui.checkbox(&mut is_enabled, "").changed() {
                    commands.push(DebugCommand::EnableBreakpoint(index, is_enabled).into());
                }
                if ui
                    .small_button("×")
                    .on_hover_text("Remove this breakpoint")
                    .clicked()
                {
                    commands.push(DebugCommand::RemoveBreakpoint(index).into());
                }
                let text = match entry.hits {
                    0 => breakpoint.to_string(),
                    hits => format!("{breakpoint} (hit {hits}×)"),
                };
                // A click brings it into the fields, where its condition can be changed.
                if ui
                    .add(Label::new(text).truncate().sense(egui::Sense::CLICK))
                    .clicked()
                {
                    (self.kind, self.place) = (breakpoint.kind, breakpoint.place.clone());
                    self.condition.clone_from(&breakpoint.condition_text);
                }
            });
        }
        let mut stops = debugger.stops_on_errors();
        if ui.checkbox(&mut stops, "Stop on a BASIC error").changed() {
            commands.push(DebugCommand::StopOnErrors.into());
        }
    }
}
