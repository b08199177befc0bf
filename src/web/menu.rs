//! The page's menu and toolbar, made from the session's list of commands.

use wasm_bindgen::prelude::*;

use crate::media::builtin;
use crate::session::command::{Entry, Item, MENUS};
use crate::session::input::host_keys;
use crate::session::{Command, Dialog, FilePurpose, Session};

/// The commands that the page has buttons of its own for.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Action {
    Open = "open",
    MyFiles = "my-files",
    BackUp = "back-up",
    Restore = "restore",
    Pause = "pause",
    Rewind = "rewind",
    FastForward = "fast-forward",
    SkipWaiting = "skip-waiting",
    Mute = "mute",
    AcceptOffer = "accept-offer",
    DeclineOffer = "decline-offer",
    DismissError = "dismiss-error",
}

impl Action {
    pub fn command(self) -> Option<Command> {
        Some(match self {
            Self::Open => Command::ChooseFile(FilePurpose::Open),
            Self::MyFiles => Command::Dialog(Dialog::MyFiles),
            Self::BackUp => Command::ChooseFile(FilePurpose::BackUp),
            Self::Restore => Command::ChooseFile(FilePurpose::Restore),
            Self::Pause => Command::Pause,
            Self::Rewind => Command::Rewind,
            Self::FastForward => Command::FastForward,
            Self::SkipWaiting => Command::SkipWaiting,
            Self::Mute => Command::Mute,
            Self::AcceptOffer => Command::AcceptOffer,
            Self::DeclineOffer => Command::DeclineOffer,
            Self::DismissError => Command::DismissError,
            _ => return None,
        })
    }
}

/// A browser has no use for the commands about windows, folders, scripts and the debugger.
fn is_offered(command: &Command) -> bool {
    use Command::*;
    !matches!(
        command,
        ChooseFile(FilePurpose::SaveTo | FilePurpose::RecordScript)
            | Screenshot
            | Quit
            | Pane(_)
            | Scale(_)
            | WholePixels
            | Debug(_)
    )
}

/// Reset's keys reload the page, NMI's open a window, and Paste's must reach the browser for it to give the text.
pub fn keeps_shortcut(command: &Command) -> bool {
    is_offered(command) && !matches!(command, Command::Reset | Command::Nmi | Command::Paste)
}

/// A button. `group` is empty for one that stands directly in its menu.
#[wasm_bindgen(getter_with_clone)]
pub struct MenuItem {
    pub menu: String,
    pub group: String,
    pub label: String,
    pub shortcut: Option<String>,
    /// Only a setting is on or off.
    #[wasm_bindgen(js_name = isOn)]
    pub is_on: Option<bool>,
}

pub struct Menu<'a> {
    session: &'a Session,
    is_mac: bool,
    items: Vec<(MenuItem, Command)>,
}

impl<'a> Menu<'a> {
    pub fn items(session: &'a Session, is_mac: bool) -> Vec<(MenuItem, Command)> {
        let mut menu = Self {
            session,
            is_mac,
            items: Vec::new(),
        };
        for item in MENUS {
            if let Item::Menu(name, items) = item {
                menu.add_items([name, ""], items);
            }
        }
        menu.items
    }

    /// `place` is the menu's name and the group's.
    fn add_items(&mut self, place: [&str; 2], items: &[Item]) {
        for item in items {
            match item {
                Item::Entry(entry) => self.add_entry(place, entry),
                Item::Menu(group, items) => self.add_items([place[0], group], items),
                Item::BuiltInTapes => {
                    for (name, _) in builtin::TAPES {
                        self.add(
                            place,
                            &name.to_ascii_uppercase(),
                            None,
                            Command::OpenBuiltIn(name),
                        );
                    }
                    let tape = self.session.storage().abashi_1988();
                    if self.session.storage().is_file(&tape) {
                        self.add(
                            place,
                            "ABASHI of 1988",
                            None,
                            Command::UseFile(FilePurpose::Open, tape),
                        );
                    }
                }
                Item::VolumeSlider => {
                    for percent in [25, 50, 75, 100] {
                        let label = format!("{percent}%");
                        self.add([place[0], "Volume"], &label, None, Command::Volume(percent));
                    }
                }
                // Earlier runs are among "My files".
                Item::Autosaves | Item::RecentFiles | Item::Separator | Item::Note(_) => {}
            }
        }
    }

    fn add_entry(&mut self, place: [&str; 2], entry: &Entry) {
        match entry.command {
            ref command if !is_offered(command) || !self.session.is_available(command) => {}
            // A download has no dialog in which to choose a format, so each format has a button.
            Command::ChooseFile(purpose) if purpose.extensions().len() > 1 => {
                for extension in purpose.extensions() {
                    let group = entry.label.trim_end_matches('…');
                    let command = download(self.session, purpose, extension);
                    self.add(
                        [place[0], group],
                        &extension.to_ascii_uppercase(),
                        None,
                        command,
                    );
                }
            }
            ref command => self.add(place, entry.label, self.shortcut(entry), command.clone()),
        }
    }

    fn shortcut(&self, entry: &Entry) -> Option<String> {
        let keys = entry.shortcut(host_keys::has_shortcuts(
            self.is_mac,
            self.session.settings(),
        ));
        let keys = keys.filter(|_| !matches!(entry.command, Command::Reset | Command::Nmi))?;
        Some(if self.is_mac {
            keys.replace("Ctrl+", "⌘")
        } else {
            keys.into()
        })
    }

    fn add(
        &mut self,
        [menu, group]: [&str; 2],
        label: &str,
        shortcut: Option<String>,
        command: Command,
    ) {
        use Command::*;
        let is_setting = matches!(
            command,
            SwitchKeyboard
                | SetControls(_)
                | Font(_)
                | Pause
                | SkipWaiting
                | Speed(_)
                | Volume(_)
                | Mute
                | BuiltInRom
                | Machine(_)
                | SpectrumMode
                | Kempston
                | ChooseFile(FilePurpose::Rom | FilePurpose::SpectrumRom)
        );
        let item = MenuItem {
            menu: menu.into(),
            group: group.into(),
            label: label.into(),
            shortcut,
            is_on: is_setting.then(|| self.session.is_on(&command)),
        };
        self.items.push((item, command));
    }
}

/// The command that writes a download, which is named after the program.
pub fn download(session: &Session, purpose: FilePurpose, extension: &str) -> Command {
    let stem = session.suggested_stem(purpose);
    Command::UseFile(
        purpose,
        format!("{}/{stem}.{extension}", super::storage::DOWNLOADS).into(),
    )
}
