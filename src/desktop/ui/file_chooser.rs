//! Choosing a file in the window, where the desktop has no dialog for that.
//!
//! The crates `egui-file-dialog` and `egui_file` do not open a path that is simply typed or pasted.
//! The first also lets a held Enter replace a file, and the second has no arrow keys.

use std::env;
use std::path::{self, Path, PathBuf};

use directories::BaseDirs;
use egui::{
    Align, Button, Checkbox, Frame, Id, Key, Label, Layout, Modal, Modifiers, RichText, TextEdit,
    Ui, Vec2,
};

use super::folder::{Folder, FolderEntry};
use super::widgets::{outlined, scroll_beyond, select_text};
use super::{modal_frame, theme};
use crate::desktop::dialogs::SOFTWARE;
use crate::media::export;
use crate::printable::printable;
use crate::session::{Command, FilePurpose, Session};

/// The room that is left around the list of files, and the most that the list takes.
const MARGINS: Vec2 = Vec2::new(56.0, 190.0);
const LARGEST_LIST: Vec2 = Vec2::new(600.0, 380.0);
const ROW_HEIGHT: f32 = 19.0;
/// The end of a folder's path says most, so a longer one loses its start.
const POINTS_PER_CHARACTER: f32 = 7.0;

pub struct FileChooser {
    purpose: FilePurpose,
    folder: Folder,
    name: String,
    /// What the user has typed of a name, which filters the list. Stepping through the list keeps it.
    filter: String,
    /// Set when the name has been put in the field, so that it is selected and typing replaces it.
    selects_name: bool,
    shows_all_files: bool,
}

/// What accepting the name in the field would do.
enum Choice {
    Nothing,
    Enter(PathBuf),
    Missing,
    Use(PathBuf),
    Replace(PathBuf),
}

fn home() -> Option<PathBuf> {
    BaseDirs::new().map(|folders| folders.home_dir().into())
}

/// Messages name a file in the current folder as the user would, without that folder.
fn shortened(path: PathBuf) -> PathBuf {
    let current = env::current_dir().and_then(|folder| folder.canonicalize());
    let inside = current
        .ok()
        .and_then(|folder| path.strip_prefix(folder).ok());
    inside.unwrap_or(&path).into()
}

impl FileChooser {
    /// For a file to write, suggests a name from `stem` that would replace nothing.
    pub fn new(purpose: FilePurpose, folder: &Path, stem: &str) -> Self {
        let folder = Folder::read(folder);
        let name = match purpose.extensions() {
            [] => String::new(),
            [usual, ..] if purpose.replaces_file() => folder.free_name(stem, usual),
            [usual, ..] => format!("{stem}.{usual}"),
        };
        Self::with_name(purpose, folder, name)
    }

    /// Starts with `path` chosen, and so asks whether to replace it.
    pub fn confirming(purpose: FilePurpose, path: &Path) -> Self {
        let name = printable(path.file_name().unwrap_or_default().display());
        Self::with_name(purpose, Folder::read(path.parent().unwrap_or(path)), name)
    }

    fn with_name(purpose: FilePurpose, folder: Folder, name: String) -> Self {
        Self {
            purpose,
            folder,
            name,
            filter: String::new(),
            selects_name: true,
            shows_all_files: false,
        }
    }

    pub fn folder(&self) -> &Path {
        &self.folder.path
    }

    fn is_for_writing(&self) -> bool {
        !self.purpose.extensions().is_empty()
    }

    fn is_for_folder(&self) -> bool {
        self.purpose == FilePurpose::LibraryFolder
    }

    fn listed(&self) -> Vec<&FolderEntry> {
        let extensions = match self.purpose.extensions() {
            [] => &SOFTWARE[..],
            written => written,
        };
        let filter = self.filter.to_lowercase();
        let is_listed = |entry: &&FolderEntry| {
            let is_of_kind = entry.is_folder
                || self.shows_all_files
                || extensions.contains(&export::extension(&entry.path).as_str());
            is_of_kind && entry.name.to_lowercase().contains(&filter)
        };
        let mut listed: Vec<_> = self.folder.entries.iter().filter(is_listed).collect();
        listed.sort_by_key(|entry| !entry.name.to_lowercase().starts_with(&filter));
        listed
    }

    /// The list follows a path as it is typed: it goes into each folder, and is filtered by the rest.
    fn follow_typing(&mut self) {
        if let Some(end) = self.name.rfind(path::is_separator)
            && let folder = self.resolve(&self.name[..=end])
            && folder.is_dir()
        {
            self.folder = Folder::read(&folder);
            self.name.replace_range(..=end, "");
        }
        self.filter = self.name.clone();
    }

    /// Makes the name as long as all of the files that it begins have in common, as a shell does.
    fn complete(&mut self) {
        let (typed, listed) = (self.name.to_lowercase(), self.listed());
        let names = listed.iter().map(|entry| entry.name.as_str());
        let begun = names.filter(|name| name.to_lowercase().starts_with(&typed));
        let only = (listed.len() == 1).then(|| listed[0].name.as_str());
        if let Some(name) = begun.reduce(common_start).or(only) {
            self.name = name.into();
            self.follow_typing();
        }
    }

    fn resolve(&self, name: &str) -> PathBuf {
        match Path::new(name).strip_prefix("~").ok().zip(home()) {
            Some((rest, home)) => home.join(rest),
            None => self.folder.path.join(name),
        }
    }

    fn choice(&self) -> Choice {
        // A file's true name may have characters that the list cannot show.
        let listed = self
            .folder
            .entries
            .iter()
            .find(|entry| entry.name == self.name);
        let name = self.name.trim();
        let path = match (listed, self.resolve(name)) {
            (Some(entry), _) => entry.path.clone(),
            _ if name.is_empty() && self.is_for_folder() => {
                return Choice::Use(self.folder.path.clone());
            }
            _ if name.is_empty() => return Choice::Nothing,
            // Part of a name will do for the best match, which the list marks.
            (_, path) if !self.is_for_writing() && !path.exists() => self
                .listed()
                .first()
                .map_or(path, |entry| entry.path.clone()),
            (_, path) => path,
        };
        if path.is_dir() {
            return Choice::Enter(path);
        }
        let path = self.purpose.complete(path);
        let can_be_made = self.is_for_writing()
            && !name.ends_with('/')
            && path.parent().is_some_and(Path::is_dir);
        match path.exists() {
            true if self.is_for_folder() => Choice::Use(self.folder.path.clone()),
            true if self.purpose.replaces_file() => Choice::Replace(path),
            false if !can_be_made => Choice::Missing,
            _ => Choice::Use(path),
        }
    }

    fn set_name(&mut self, name: String) {
        (self.name, self.selects_name) = (name, true);
    }

    /// The name of a file to write comes along into the new folder.
    fn enter(&mut self, path: &Path) {
        let keeps_name = self.is_for_writing() && !matches!(self.choice(), Choice::Enter(_));
        if !keeps_name {
            self.name.clear();
        }
        self.filter.clear();
        self.selects_name = true;
        self.folder = Folder::read(path);
    }

    /// Draws the chooser, and tells whether the user has answered or cancelled it.
    pub fn show(&mut self, ui: &Ui, session: &Session, commands: &mut Vec<Command>) -> bool {
        let size = (ui.ctx().content_rect().size() - MARGINS).clamp(Vec2::ZERO, LARGEST_LIST);
        let modal = Modal::new(Id::new("file chooser")).frame(modal_frame(ui));
        let modal = modal.show(ui.ctx(), |ui| {
            ui.set_width(size.x);
            ui.spacing_mut().item_spacing.y = 6.0;
            ui.add(Label::new(RichText::new(self.purpose.title()).strong()).truncate());
            ui.horizontal(|ui| self.places(ui, session));
            let well = Frame::NONE.fill(ui.visuals().extreme_bg_color);
            let is_picked = well.show(ui, |ui| self.list(ui, size.y)).inner;
            self.field(ui);
            let is_entered = is_picked || ui.input(|input| input.key_pressed(Key::Enter));
            self.buttons(ui, is_entered, commands)
        });
        modal.inner || modal.should_close()
    }

    fn places(&mut self, ui: &mut Ui, session: &Session) {
        for (label, place) in [
            ("Up", self.folder.path.parent().map(Path::to_path_buf)),
            ("Home", home()),
            ("Data folder", Some(session.storage().data_folder())),
        ] {
            let button = ui.add_enabled(place.is_some(), Button::new(label));
            if button.clicked()
                && let Some(place) = place
            {
                self.enter(&place);
            }
        }
        let mut path = printable(self.folder.path.display());
        let room = (ui.available_width() / POINTS_PER_CHARACTER) as usize;
        if let Some((start, _)) = path.char_indices().nth_back(room) {
            path.replace_range(..start, "…");
        }
        ui.add(Label::new(path).truncate());
    }

    /// Tells whether a file has been double-clicked.
    fn list(&mut self, ui: &mut Ui, height: f32) -> bool {
        let entries = self.listed();
        let selected = match self.choice() {
            Choice::Enter(path) | Choice::Use(path) | Choice::Replace(path) => {
                entries.iter().position(|entry| entry.path == path)
            }
            Choice::Nothing | Choice::Missing => None,
        };
        let stepped = step_by_keys(ui, selected, entries.len());
        let mut area = scroll_beyond(height)
            .id_salt((&self.folder.path, &self.filter))
            .auto_shrink(false);
        if let Some(row) = stepped {
            area = area.vertical_scroll_offset((row as f32 * ROW_HEIGHT - height / 2.0).max(0.0));
        }
        let (mut clicked, mut is_picked) = (None, false);
        ui.spacing_mut().item_spacing.y = 0.0;
        area.show_rows(ui, ROW_HEIGHT, entries.len(), |ui, rows| {
            for row in rows {
                let response = ui.add(row_button(ui, entries[row], Some(row) == selected));
                // The second click of a double click on a folder lands on a row of the new folder.
                let is_second = response.double_clicked();
                is_picked |= is_second && Some(row) == selected;
                if response.clicked() && !is_second {
                    clicked = Some(row);
                }
            }
            match &self.folder.error {
                Some(error) => {
                    _ = ui.colored_label(theme::accent(ui), format!(" Cannot list it: {error}"))
                }
                None if entries.is_empty() && !self.filter.is_empty() => {
                    _ = ui.weak(" No file here has such a name.")
                }
                None if entries.is_empty() => _ = ui.weak(" No file of that kind is here."),
                None => {}
            }
        });
        match clicked.or(stepped).map(|row| entries[row]) {
            Some(entry) if entry.is_folder && clicked.is_some() => self.enter(&entry.path.clone()),
            Some(entry) => self.set_name(entry.name.clone()),
            None => {}
        }
        is_picked
    }

    fn field(&mut self, ui: &mut Ui) {
        let id = Id::new("file name");
        // The field keeps the focus, so that no key goes astray.
        ui.memory_mut(|memory| {
            if !memory.has_focus(id) {
                memory.request_focus(id);
            }
        });
        if !ui.is_sizing_pass() && std::mem::take(&mut self.selects_name) {
            select_text(ui, id, 0, self.name.chars().count());
        }
        let completes = ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Tab));
        let field = TextEdit::singleline(&mut self.name)
            .id(id)
            .return_key(None)
            .lock_focus(true);
        let field = field.hint_text("Part of a name, or a path. Tab completes it");
        let has_changed = ui.add(field.desired_width(f32::INFINITY)).changed();
        let typed = self.name.clone();
        if has_changed {
            self.follow_typing();
        }
        if completes {
            self.complete();
        }
        if self.name != typed {
            let end = self.name.chars().count();
            select_text(ui, id, end, end);
        }
        if has_changed || completes {
            ui.ctx().request_repaint();
        }
    }

    /// Tells whether the chooser is finished with.
    fn buttons(&mut self, ui: &mut Ui, is_entered: bool, commands: &mut Vec<Command>) -> bool {
        let choice = self.choice();
        let usual = if self.is_for_writing() {
            "Save"
        } else {
            "Open"
        };
        let (label, warning) = match choice {
            Choice::Enter(_) => ("Open", None),
            Choice::Replace(_) => (
                "Replace",
                Some("That file exists. Click Replace, or give another name."),
            ),
            Choice::Missing if self.is_for_writing() => (usual, Some("There is no such folder.")),
            Choice::Missing => (usual, Some("No file has that name.")),
            Choice::Use(_) if self.is_for_folder() => ("Add this folder", None),
            Choice::Nothing | Choice::Use(_) => (usual, None),
        };
        let note = RichText::new(warning.unwrap_or(" ")).color(theme::accent(ui));
        ui.add(Label::new(note).truncate());
        let is_possible = !matches!(choice, Choice::Nothing | Choice::Missing);
        let row = ui.horizontal(|ui| {
            outlined(
                ui,
                Checkbox::new(&mut self.shows_all_files, "Show all files"),
            );
            let buttons = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let button = |label| Button::new(label).min_size([64.0, 0.0].into());
                let is_clicked = ui.add_enabled(is_possible, button(label)).clicked();
                (is_clicked, ui.add(button("Cancel")).clicked())
            });
            buttons.inner
        });
        let (is_clicked, is_cancelled) = row.inner;
        let path = match choice {
            Choice::Use(path) if is_clicked || is_entered => path,
            // Enter alone never replaces a file.
            Choice::Replace(path) if is_clicked => path,
            Choice::Enter(path) if is_clicked || is_entered => {
                self.enter(&path);
                return false;
            }
            _ => return is_cancelled,
        };
        // The current folder would be shortened to nothing.
        let path = if self.is_for_folder() {
            path
        } else {
            shortened(path)
        };
        commands.push(Command::UseFile(self.purpose, path));
        true
    }
}

/// The start of `first` that `second` has too, in either case.
fn common_start<'a>(first: &'a str, second: &str) -> &'a str {
    let same = first
        .chars()
        .zip(second.chars())
        .take_while(|(a, b)| a.to_lowercase().eq(b.to_lowercase()));
    &first[..same.map(|(character, _)| character.len_utf8()).sum()]
}

fn row_button<'a>(ui: &Ui, entry: &FolderEntry, is_selected: bool) -> Button<'a> {
    let icon = if entry.is_folder { "🗀" } else { "🗋" };
    Button::selectable(is_selected, format!("{icon}  {}", entry.name))
        .right_text("")
        .truncate()
        .min_size([ui.available_width(), ROW_HEIGHT].into())
}

/// The row that the up and down arrows have moved to, if they were pressed.
fn step_by_keys(ui: &Ui, selected: Option<usize>, count: usize) -> Option<usize> {
    let [up, down] = [Key::ArrowUp, Key::ArrowDown]
        .map(|key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)));
    if up + down == 0 {
        return None;
    }
    let last = count.checked_sub(1)?;
    let row = selected.map_or(down.saturating_sub(1), |row| row + down);
    Some(row.saturating_sub(up).min(last))
}
