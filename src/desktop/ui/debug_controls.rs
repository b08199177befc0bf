//! What the BASIC pane and the Z80 pane have in common.

use anyhow::Result;
use egui::{Color32, FontId, Id, Label, RichText, Sense, TextEdit, Ui};

use super::theme;
use super::widgets::{is_entered, select_text};
use crate::debugger::condition::Language;
use crate::debugger::edit::Edit;
use crate::session::command::Terms;
use crate::session::{Command, DebugCommand, Session};

pub const BREAKPOINT: Color32 = Color32::from_rgb(0xC0, 0x20, 0x20);

pub fn font() -> FontId {
    FontId::monospace(12.0)
}

pub fn code(text: impl Into<String>) -> RichText {
    RichText::new(text).font(font())
}

pub fn clickable(text: RichText) -> Label {
    Label::new(text).sense(Sense::CLICK)
}

pub fn show_error(ui: &mut Ui, text: &str) {
    ui.add(Label::new(RichText::new(text).color(theme::error(ui))).wrap());
}

/// Why what was typed in a field was not taken. It is shown until the field changes.
#[derive(Default)]
pub struct Complaint(Option<String>);

impl Complaint {
    pub fn check<T>(&mut self, result: Result<T>) -> Option<T> {
        self.0 = result.as_ref().err().map(|error| format!("{error:#}"));
        result.ok()
    }

    pub fn show(&mut self, ui: &mut Ui, has_changed: bool) {
        if has_changed {
            self.0 = None;
        }
        if let Some(text) = &self.0 {
            show_error(ui, text);
        }
    }
}

/// The buttons to pause or continue, and to step.
pub fn buttons(ui: &mut Ui, session: &Session, commands: &mut Vec<Command>) {
    use DebugCommand::{Step, StepBack, StepOut, StepOver};
    let steps = [Step, StepOver, StepOut, StepBack].map(Command::Debug);
    let terms = Terms::of(session);
    for row in [Command::Pause]
        .iter()
        .chain(&steps)
        .filter_map(|command| terms.row(command))
    {
        let is_continue = row.command == Command::Pause && session.is_paused();
        let label = if is_continue { "Go on" } else { row.label };
        let mut button = ui.add(egui::Button::new(label).min_size([48.0, 0.0].into()));
        if let Some(shortcut) = terms.shortcut(&row.command) {
            button = button.on_hover_text(shortcut);
        }
        commands.extend(button.clicked().then(|| row.command.clone()));
    }
}

/// The field in which a value is changed, as `name=value`.
#[derive(Default)]
pub struct EditField {
    text: String,
    /// The characters to select, once a click has filled the field.
    selection: Option<[usize; 2]>,
    complaint: Complaint,
}

impl EditField {
    /// Fills the field, so that typing replaces the value.
    pub fn offer(&mut self, name: &str, value: &str) {
        let (text, start) = (format!("{name}={value}"), name.chars().count() + 1);
        *self = Self {
            selection: Some([start, text.chars().count()]),
            text,
            complaint: Complaint::default(),
        };
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        language: Language,
        commands: &mut Vec<Command>,
    ) {
        let (id, is_paused) = (Id::new("edit"), session.is_paused());
        if let Some([start, end]) = self.selection.take() {
            select_text(ui, id, start, end);
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let hint = match language {
            _ if !is_paused => "Pause to change a value",
            Language::Basic => "Click a value, or type total=5",
            Language::MachineCode => "Click a value, or type hl=draw or (score)=1",
        };
        let row = ui.horizontal(|ui| {
            ui.label("Set");
            let field = TextEdit::singleline(&mut self.text).id(id).hint_text(hint);
            ui.add(field.desired_width(f32::INFINITY))
        });
        if is_entered(ui, &row.inner) && !self.text.is_empty() {
            let edit = Edit::parse(
                &self.text,
                language,
                session.operator().debugger().symbols(),
            );
            if let Some(edit) = self.complaint.check(edit) {
                commands.push(DebugCommand::Edit(edit.into()).into());
                self.text.clear();
            }
        }
        self.complaint
            .show(ui, row.inner.changed() && row.inner.has_focus());
    }
}
