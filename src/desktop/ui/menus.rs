//! The menu bar, drawn from the session's list of commands.

use std::path::Path;

use egui::{Button, Checkbox, RadioButton, Response, ScrollArea, Slider, TextWrapMode, Ui};

use super::shortcut_text;
use crate::desktop::canvas::NoGpu;
use crate::media::builtin;
use crate::media::software::title_of;
use crate::printable::printable;
use crate::session::command::{Entry, Item};
use crate::session::my_files::MyFilesCommand;
use crate::session::settings::Look;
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

impl Menus<'_> {
    pub fn items(&mut self, ui: &mut Ui, items: &[Item]) {
        for item in items {
            match item {
                Item::Entry(entry) if self.session.is_available(&entry.command) => {
                    self.entry(ui, entry)
                }
                Item::Entry(_) => {}
                Item::Menu(name, items) => {
                    menu_button(ui, name, &mut |ui| {
                        ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
                        self.items(ui, items);
                        self.explain_disabled(ui, items);
                    });
                }
                Item::Separator => _ = ui.separator(),
                Item::Note(text) => _ = ui.weak(*text),
                Item::RecentFiles => self.recent_files(ui),
                Item::BuiltInTapes => self.built_in_tapes(ui),
                Item::Autosaves => self.autosaves(ui),
                Item::VolumeSlider => _ = ui.horizontal(|ui| self.volume(ui)),
            }
        }
    }

    fn entry(&mut self, ui: &mut Ui, entry: &Entry) {
        let mut is_on = self.session.is_on(&entry.command);
        let response = match entry.command {
            // The setting is kept for a run that has a GPU, but the menu shows what is drawn.
            Command::Look(look) if self.no_gpu.is_some() => {
                let is_sharp = look == Look::Sharp;
                ui.add_enabled(is_sharp, RadioButton::new(is_sharp, entry.label))
            }
            Command::SetControls(_)
            | Command::Font(_)
            | Command::Speed(_)
            | Command::Machine(_)
            | Command::Look(_)
            | Command::Border(_)
            | Command::Monochrome(_) => ui.add(RadioButton::new(is_on, entry.label)),
            Command::WholePixels => ui.add(Checkbox::new(&mut is_on, entry.label)),
            _ => {
                let shortcut = shortcut_text(entry, self.session.settings()).unwrap_or_default();
                ui.add(
                    Button::new(entry.label)
                        .selected(is_on)
                        .shortcut_text(shortcut),
                )
            }
        };
        self.commands
            .extend(response.clicked().then(|| entry.command.clone()));
    }

    fn explain_disabled(&self, ui: &mut Ui, items: &[Item]) {
        let is_look = |item: &Item| {
            matches!(
                item,
                Item::Entry(Entry {
                    command: Command::Look(_),
                    ..
                })
            )
        };
        if let Some(no_gpu) = self.no_gpu.filter(|_| items.iter().any(is_look)) {
            ui.weak(format!("These two need a GPU, and\n{}", no_gpu.reason()));
        }
    }

    fn button(&mut self, ui: &mut Ui, label: &str, command: Command) -> Response {
        let response = ui.button(label);
        self.commands.extend(response.clicked().then_some(command));
        response
    }

    fn recent_files(&mut self, ui: &mut Ui) {
        let recent = &self.session.settings().recent;
        for path in recent {
            self.button(
                ui,
                &short_name(path),
                Command::UseFile(FilePurpose::Open, path.clone()),
            )
            .on_hover_text(printable(path.display()));
        }
        if recent.is_empty() {
            ui.weak("None yet");
        }
    }

    fn built_in_tapes(&mut self, ui: &mut Ui) {
        for (name, _) in builtin::TAPES {
            self.button(ui, &name.to_uppercase(), Command::OpenBuiltIn(name));
        }
        let storage = self.session.storage();
        let tape = storage.abashi_1988();
        if storage.is_file(&tape) {
            self.button(
                ui,
                "ABASHI of 1988",
                Command::UseFile(FilePurpose::Open, tape),
            );
        }
    }

    fn autosaves(&mut self, ui: &mut Ui) {
        let all = self.session.runs();
        if all.is_empty() {
            ui.weak("No earlier run yet");
        }
        let list = ScrollArea::vertical().max_height(TALLEST_LIST);
        list.show(ui, |ui| {
            for run in all.into_iter().take(MOST_RUNS) {
                self.button(
                    ui,
                    &self.session.describe(&run),
                    Command::MyFiles(MyFilesCommand::Open(run.path)),
                );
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
            self.commands.push(Command::Volume(volume));
        }
    }
}

/// egui's menu is large, and would be compiled again for each type of closure.
pub fn menu_button(ui: &mut Ui, label: &str, contents: &mut dyn FnMut(&mut Ui)) {
    ui.menu_button(label, contents);
}
