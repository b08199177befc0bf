//! The frame around My files and the dialogs of the Game menu.

use egui::{Align, Id, Label, Layout, Modal, RichText, ScrollArea, Ui, Vec2};

use super::controls;
use super::my_files::MyFilesDialog;
use super::pokes::PokesDialog;
use super::slots::SlotsDialog;
use crate::session::command::MyFilesCommand;
use crate::session::{Command, Dialog, Session};

/// The room for the title and the margins.
const MARGINS: Vec2 = Vec2::new(40.0, 76.0);

pub enum OpenDialog {
    MyFiles(MyFilesDialog),
    Slots(SlotsDialog),
    Controls,
    Pokes(PokesDialog),
}

impl OpenDialog {
    pub fn new(dialog: Dialog) -> Self {
        match dialog {
            Dialog::MyFiles => Self::MyFiles(MyFilesDialog::default()),
            Dialog::QuickSaves => Self::Slots(SlotsDialog::default()),
            Dialog::Controls => Self::Controls,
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
            Self::Controls => (format!("Controls of {title}"), 400.0),
            Self::Pokes(_) => (format!("POKEs for {title}"), 400.0),
        };
        let modal = Modal::new(Id::new(&name)).frame(super::modal_frame(ui));
        let modal = modal.show(ui.ctx(), |ui| {
            ui.set_width(room.x.min(width));
            let is_closed = title_row(ui, &name);
            let area = ScrollArea::vertical().auto_shrink([false, true]);
            let area = area.max_height(room.y).min_scrolled_height(room.y);
            area.show(ui, |ui| match self {
                Self::MyFiles(files) => files.show(ui, session, commands),
                Self::Slots(slots) => slots.show(ui, session, commands),
                Self::Controls => controls::show(ui, session, commands),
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

/// Tells whether Close was clicked.
fn title_row(ui: &mut Ui, title: &str) -> bool {
    let mut is_closed = false;
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            is_closed = ui.button("Close").clicked();
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(RichText::new(title).heading()).truncate())
            });
        });
    });
    ui.add_space(4.0);
    is_closed
}
