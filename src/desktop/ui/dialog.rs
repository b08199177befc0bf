//! The frame around My files and the dialogs of the Game menu.

use egui::{Id, Label, Modal, RichText, Ui, Vec2};

use super::controls::ControlsDialog;
use super::my_files::MyFilesDialog;
use super::pokes::PokesDialog;
use super::slots::SlotsDialog;
use super::widgets::{labelled_row, scroll_beyond};
use crate::session::command::MyFilesCommand;
use crate::session::{Command, Dialog, Session};

/// The room for the title and the margins.
const MARGINS: Vec2 = Vec2::new(40.0, 76.0);

pub enum OpenDialog {
    MyFiles(MyFilesDialog),
    Slots(SlotsDialog),
    Controls(ControlsDialog),
    Pokes(PokesDialog),
}

impl OpenDialog {
    pub fn new(dialog: Dialog) -> Self {
        match dialog {
            Dialog::MyFiles => Self::MyFiles(MyFilesDialog::default()),
            Dialog::QuickSaves => Self::Slots(SlotsDialog::default()),
            Dialog::Controls => Self::Controls(ControlsDialog::default()),
            Dialog::Pokes => Self::Pokes(PokesDialog::default()),
        }
    }

    /// Draws the dialog, and tells whether it has closed.
    pub fn show(&mut self, ui: &Ui, session: &Session, commands: &mut Vec<Command>) -> bool {
        let room = (ui.ctx().content_rect().size() - MARGINS).max(Vec2::ZERO);
        let title = session.title();
        let (name, width) = match self {
            Self::MyFiles(_) => ("My files".to_string(), 560.0),
            Self::Slots(_) => (format!("Quick saves of {title}"), 600.0),
            Self::Controls(_) => (format!("Controls of {title}"), 460.0),
            Self::Pokes(_) => (format!("POKEs for {title}"), 400.0),
        };
        let modal = Modal::new(Id::new(&name)).frame(super::modal_frame(ui));
        let modal = modal.show(ui.ctx(), |ui| {
            ui.set_width(room.x.min(width));
            let (title, mut is_closed) = (RichText::new(&name).heading(), false);
            labelled_row(ui, Label::new(title), |ui| {
                is_closed = ui.button("Close").clicked()
            });
            ui.add_space(4.0);
            let area = scroll_beyond(room.y).auto_shrink([false, true]);
            area.show(ui, |ui| match self {
                Self::MyFiles(files) => files.show(ui, session, commands),
                Self::Slots(slots) => slots.show(ui, session, commands),
                Self::Controls(controls) => controls.show(ui, session, commands),
                Self::Pokes(pokes) => pokes.show(ui, session, commands),
            });
            is_closed
        });
        let is_leaving = |command: &Command| {
            matches!(
                command,
                Command::QuickLoad(_)
                    | Command::ChooseFile(_)
                    | Command::MyFiles(MyFilesCommand::Open(_) | MyFilesCommand::Export(_))
            )
        };
        modal.inner || modal.should_close() || commands.iter().any(is_leaving)
    }
}
