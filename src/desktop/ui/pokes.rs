//! The dialog for typing a POKE, and for switching the POKEs of a POK file.

use egui::{Button, Checkbox, DragValue, RichText, TextEdit, Ui};

use super::theme;
use super::widgets::{button, is_entered};
use super::wording::sentence;
use crate::printable::printable;
use crate::session::pokes::{self, PokeSwitch};
use crate::session::{Command, FilePurpose, Session};

#[derive(Default)]
pub struct PokesDialog {
    text: String,
    has_had_focus: bool,
    /// The session's messages are shown here once they are about a POKE.
    has_poked: bool,
}

impl PokesDialog {
    pub fn show(&mut self, ui: &mut Ui, session: &Session, commands: &mut Vec<Command>) {
        ui.horizontal(|ui| self.field(ui, commands));
        ui.label(RichText::new(printable(self.note(session))).color(theme::accent(ui)));
        ui.separator();
        for (index, switch) in session.poke_switches().iter().enumerate() {
            let switched = ui
                .horizontal(|ui| checkbox(ui, session, index, switch))
                .inner;
            self.has_poked |= switched.is_some();
            commands.extend(switched);
        }
        if session.poke_switches().is_empty() {
            ui.weak("A POK file lists POKEs that change a game. One in the game's zip, or with its name and in its folder, opens with it.");
        }
        let open = Command::ChooseFile(FilePurpose::Open);
        button(ui, "Open a POK file…", open, commands);
    }

    fn field(&mut self, ui: &mut Ui, commands: &mut Vec<Command>) {
        ui.label("POKE");
        let field = TextEdit::singleline(&mut self.text).hint_text("35899,0");
        let field = ui.add(field.desired_width(ui.available_width() - 60.0));
        let is_entered = is_entered(ui, &field);
        if is_entered || !std::mem::replace(&mut self.has_had_focus, true) {
            field.request_focus();
        }
        let is_valid = pokes::parse(&self.text).is_ok();
        if ui.add_enabled(is_valid, Button::new("Apply")).clicked() || is_entered && is_valid {
            commands.push(Command::Poke(std::mem::take(&mut self.text)));
            self.has_poked = true;
        }
    }

    /// What is wrong with the text so far, or what its address holds, or what the last POKE did.
    fn note(&self, session: &Session) -> String {
        let messages = session.messages();
        match pokes::parse(&self.text).map(|pokes| pokes[0].0) {
            _ if self.text.is_empty() => match messages.error().or(messages.info()) {
                Some(last) if self.has_poked => sentence(session, last),
                _ => String::new(),
            },
            Ok(address) => format!(
                "{address} now holds {}",
                session.operator().machine().peek(address)
            ),
            Err(error) => error.to_string(),
        }
    }
}

fn checkbox(ui: &mut Ui, session: &Session, index: usize, switch: &PokeSwitch) -> Option<Command> {
    let mut is_on = switch.is_on(session.operator().machine());
    let mut values = switch.values().to_vec();
    for (value, address) in values.iter_mut().zip(switch.set().asked()) {
        let field = ui.add(DragValue::new(value).update_while_editing(false));
        is_on |= field
            .on_hover_text(format!("The value for {address}"))
            .changed();
    }
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
    let name = printable(&switch.set().name);
    let checkbox = ui.add_enabled(!switch.set().needs_128k, Checkbox::new(&mut is_on, name));
    let is_clicked = checkbox
        .on_disabled_hover_text("This is for a 128K Spectrum")
        .changed();
    (is_clicked || values != switch.values()).then_some(Command::SwitchPokes {
        index,
        is_on,
        values,
    })
}
