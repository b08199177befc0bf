//! My files: all that is stored, by program, with what can be done with each thing.

use std::collections::HashMap;
use std::path::PathBuf;

use egui::{
    Align, Button, Color32, Image, Label, Layout, Rect, RichText, Sense, TextureHandle, Ui, Vec2,
};

use super::ACCENT;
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
                commands.extend(
                    ui.button(label)
                        .clicked()
                        .then_some(Command::ChooseFile(purpose)),
                );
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
                ui.horizontal(|ui| {
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        self.show_buttons(ui, row, commands);
                        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                            ui.add(Label::new(&row.name).truncate())
                        });
                    })
                });
                ui.add(Label::new(RichText::new(&row.details).weak()).truncate());
                if !row.is_stored {
                    ui.colored_label(ACCENT, "Not stored yet");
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
        match self.pictures.entry(row.path.clone()).or_insert_with(read) {
            Some(texture) => Image::new(&*texture).paint_at(ui, place),
            None => _ = ui.painter().rect_filled(place, 0, Color32::from_gray(12)),
        }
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
        let others = [
            Some(("Export…", MyFilesCommand::Export(row.path.clone()))),
            row.action
                .map(|label| (label, MyFilesCommand::Open(row.path.clone()))),
        ];
        for (label, command) in others.into_iter().flatten() {
            commands.extend(
                ui.button(label)
                    .clicked()
                    .then_some(Command::MyFiles(command)),
            );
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
            .button(RichText::new(format!("{label}, for good")).color(ACCENT))
            .clicked()
        {
            self.doubtful = None;
            commands.push(Command::MyFiles(command));
        }
    }
}
