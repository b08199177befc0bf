//! My files: all that is stored, by program, with what can be done with each thing.

use std::collections::HashMap;
use std::path::PathBuf;

use egui::{Button, Label, Rect, RichText, Sense, TextureHandle, Ui, Vec2};

use super::theme;
use super::widgets::{button, labelled_row, paint_picture};
use crate::session::command::MyFilesCommand;
use crate::session::my_files::{Group, StoredFile};
use crate::session::{Command, FilePurpose, Session};

const THUMBNAIL: Vec2 = Vec2::new(96.0, 72.0);
const PLAIN_ROW: Vec2 = Vec2::new(96.0, 40.0);
const NOTHING: &str = "Nothing is here yet. Your runs, quick saves and whatever you SAVE will be.";

#[derive(Default)]
pub struct MyFilesDialog {
    /// Listing is slow, so the list is kept until a command may have changed it.
    groups: Option<Vec<Group>>,
    /// A picture is read when its row is first seen.
    pictures: HashMap<PathBuf, Option<TextureHandle>>,
    /// A removal that waits for the user to confirm it, and the size of its button.
    doubtful: Option<(MyFilesCommand, Vec2)>,
    listed_at_risk: bool,
}

impl MyFilesDialog {
    pub fn show(&mut self, ui: &mut Ui, session: &Session, commands: &mut Vec<Command>) {
        ui.horizontal_wrapped(|ui| {
            for (label, purpose) in [
                ("Back up everything…", FilePurpose::BackUp),
                ("Restore a backup…", FilePurpose::Restore),
            ] {
                button(ui, label, Command::ChooseFile(purpose), commands);
            }
        });
        let is_at_risk = session.messages().risk().is_some();
        let is_fresh = std::mem::replace(&mut self.listed_at_risk, is_at_risk) == is_at_risk;
        let groups = match self.groups.take() {
            Some(groups) if is_fresh => groups,
            _ => session.my_files().groups(),
        };
        if groups.is_empty() {
            ui.add_space(6.0);
            ui.weak(NOTHING);
        }
        for group in &groups {
            ui.separator();
            ui.add(Label::new(RichText::new(&group.title).strong().size(15.0)).truncate());
            if let Some((medium, label)) = group.put_back {
                ui.horizontal(|ui| {
                    self.confirmed_button(ui, label, MyFilesCommand::PutBack(medium), commands)
                });
            }
            for row in &group.rows {
                self.show_row(ui, session, row, commands);
            }
        }
        if commands.is_empty() {
            self.groups = Some(groups);
        } else {
            ui.ctx().request_repaint();
        }
    }

    fn show_row(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        row: &StoredFile,
        commands: &mut Vec<Command>,
    ) {
        // Laying out thousands of rows would take a second for each frame.
        let size = if row.has_picture {
            THUMBNAIL
        } else {
            PLAIN_ROW
        };
        if !ui.is_rect_visible(Rect::from_min_size(ui.cursor().min, size).expand(THUMBNAIL.y)) {
            ui.allocate_space(size);
            return;
        }
        ui.horizontal(|ui| {
            ui.set_min_height(size.y);
            if row.has_picture {
                self.show_picture(ui, session, row);
            }
            ui.vertical(|ui| {
                labelled_row(ui, Label::new(&row.name), |ui| {
                    self.show_buttons(ui, row, commands)
                });
                ui.add(Label::new(RichText::new(&row.details).weak()).truncate());
                if !row.is_stored {
                    ui.colored_label(theme::accent(ui), "Not stored yet");
                }
            });
        });
    }

    fn show_picture(&mut self, ui: &mut Ui, session: &Session, row: &StoredFile) {
        let (place, _) = ui.allocate_exact_size(THUMBNAIL, Sense::hover());
        if !ui.is_rect_visible(place) {
            return;
        }
        let read = || {
            Some(super::thumbnail(
                ui.ctx(),
                &session.my_files().picture_in(&row.path)?,
            ))
        };
        let picture = self.pictures.entry(row.path.clone()).or_insert_with(read);
        paint_picture(ui, picture.as_ref(), place);
    }

    /// The buttons stand from the right.
    fn show_buttons(&mut self, ui: &mut Ui, row: &StoredFile, commands: &mut Vec<Command>) {
        let removal = MyFilesCommand::Remove(row.path.clone());
        let is_doubtful = self
            .doubtful
            .as_ref()
            .is_some_and(|(doubted, _)| *doubted == removal);
        self.confirmed_button(ui, "Remove", removal, commands);
        if is_doubtful {
            return;
        }
        let export = MyFilesCommand::Export(row.path.clone());
        button(ui, "Export…", Command::MyFiles(export), commands);
        if let Some(label) = row.action {
            let open = MyFilesCommand::Open(row.path.clone());
            button(ui, label, Command::MyFiles(open), commands);
        }
    }

    /// Keep takes the place of the button, so that a double click loses nothing.
    fn confirmed_button(
        &mut self,
        ui: &mut Ui,
        label: &str,
        command: MyFilesCommand,
        commands: &mut Vec<Command>,
    ) {
        let Some(&(_, size)) = self
            .doubtful
            .as_ref()
            .filter(|(doubted, _)| *doubted == command)
        else {
            let button = ui.button(label);
            if button.clicked() {
                self.doubtful = Some((command, button.rect.size()));
            }
            return;
        };
        if ui.add(Button::new("No, keep it").min_size(size)).clicked() {
            self.doubtful = None;
        } else if ui
            .button(RichText::new(format!("{label}, for good")).color(theme::accent(ui)))
            .clicked()
        {
            self.doubtful = None;
            commands.push(Command::MyFiles(command));
        }
    }
}
