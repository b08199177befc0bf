//! The menu bar, drawn from the session's list of commands.

use std::path::Path;

use egui::{Atom, Checkbox, RadioButton, RichText, ScrollArea, Slider, TextWrapMode, Ui};

use super::widgets::{button, outlined};
use crate::desktop::canvas::NoGpu;
use crate::media::software::title_of;
use crate::printable::printable;
use crate::session::command::{MenuItem, MyFilesCommand, Row, RowKind, Terms};
use crate::session::settings::{Change, Look};
use crate::session::{Command, FilePurpose, Session};

const LONGEST_NAME: usize = 36;
/// My files has the rest.
const MOST_RUNS: usize = 50;
const TALLEST_LIST: f32 = 260.0;

pub struct Menus<'a> {
    pub session: &'a Session,
    pub no_gpu: Option<NoGpu>,
    pub commands: &'a mut Vec<Command>,
}

fn short_name(path: &Path) -> String {
    let name = title_of(path);
    match name.char_indices().nth(LONGEST_NAME) {
        Some((end, _)) => format!("{}…", &name[..end]),
        None => name,
    }
}

fn look_of(row: &Row) -> Option<Look> {
    match row.command {
        Command::Set(Change::Look(look)) => Some(look),
        _ => None,
    }
}

impl Menus<'_> {
    pub fn items(&mut self, ui: &mut Ui, items: &[MenuItem]) {
        for item in items {
            match item {
                MenuItem::Row(row) if row.is_offered(self.session) => self.row(ui, row),
                MenuItem::Row(_) | MenuItem::Unlisted(_) => {}
                MenuItem::Menu(_, items)
                    if items
                        .iter()
                        .all(|item| matches!(item, MenuItem::Unlisted(_))) => {}
                MenuItem::Menu(name, items) => {
                    ui.menu_button(*name, |ui| {
                        ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
                        self.items(ui, items);
                        self.explain_disabled(ui, items);
                    });
                }
                MenuItem::Separator => _ = ui.separator(),
                MenuItem::Note(text) => _ = ui.weak(*text),
                MenuItem::RecentFiles => self.recent_files(ui),
                MenuItem::BuiltInTapes => {
                    for (label, command) in self.session.built_in_tapes() {
                        button(ui, &label, command, self.commands);
                    }
                }
                MenuItem::Runs => self.runs(ui),
                MenuItem::VolumeSlider => _ = ui.horizontal(|ui| self.volume(ui)),
            }
        }
    }

    fn row(&mut self, ui: &mut Ui, row: &Row) {
        let mut is_on = row.is_on(self.session);
        let shortcut = Terms::of(self.session).shortcuts(row).into_iter().next();
        let text = (
            row.label,
            Atom::grow(),
            RichText::new(shortcut.unwrap_or_default()).weak(),
        );
        let response = match row.kind {
            // The setting is kept for a run that has a GPU, but the menu shows what is drawn.
            _ if self.no_gpu.is_some()
                && let Some(look) = look_of(row) =>
            {
                ui.add_enabled(
                    look == Look::Sharp,
                    RadioButton::new(look == Look::Sharp, text),
                )
            }
            RowKind::Action => ui.button(text),
            RowKind::Toggle => outlined(ui, Checkbox::new(&mut is_on, text)),
            RowKind::Choice => outlined(ui, RadioButton::new(is_on, text)),
        };
        if response.clicked() {
            self.commands.push(row.command.clone());
        }
    }

    fn explain_disabled(&self, ui: &mut Ui, items: &[MenuItem]) {
        if let Some(no_gpu) = self.no_gpu
            && items
                .iter()
                .any(|item| matches!(item, MenuItem::Row(row) if look_of(row).is_some()))
        {
            ui.weak(format!("These two need a GPU, and\n{}", no_gpu.reason()));
        }
    }

    fn recent_files(&mut self, ui: &mut Ui) {
        let recent = &self.session.settings().recent;
        for path in recent {
            let open = Command::UseFile(FilePurpose::Open, path.clone());
            button(ui, &short_name(path), open, self.commands)
                .on_hover_text(printable(path.display()));
        }
        if recent.is_empty() {
            ui.weak("None yet");
        }
    }

    fn runs(&mut self, ui: &mut Ui) {
        let all = self.session.my_files().runs();
        if all.is_empty() {
            ui.weak("No earlier run yet");
        }
        let list = ScrollArea::vertical().max_height(TALLEST_LIST);
        list.show(ui, |ui| {
            for run in all.into_iter().take(MOST_RUNS) {
                let label = self.session.my_files().describe(&run);
                let open = Command::MyFiles(MyFilesCommand::Open(run.path));
                button(ui, &label, open, self.commands);
            }
        });
    }

    fn volume(&mut self, ui: &mut Ui) {
        ui.label("Volume");
        let mut volume = self.session.settings().volume;
        let slider = ui.add(Slider::new(&mut volume, 0..=100).show_value(false));
        if slider.changed() && slider.is_pointer_button_down_on() {
            self.commands.push(Command::PreviewVolume(volume));
        } else if slider.changed() || slider.drag_stopped() || slider.clicked() {
            self.commands.push(Command::Set(Change::Volume(volume)));
        }
    }
}
