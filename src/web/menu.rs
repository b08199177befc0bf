//! The page's menu and toolbar, made from the session's list of commands.

use wasm_bindgen::prelude::*;

use crate::session::command::{LibraryCommand, MENUS, MenuItem, Row, RowKind, Terms};
use crate::session::settings::Change;
use crate::session::{Command, Dialog, FilePurpose, Session};

/// What a player needs most, beyond a phone's toolbar. These stand at the top of the menu, in no section.
const COMMON: [Command; 8] = [
    Command::Dialog(Dialog::MyFiles),
    Command::Dialog(Dialog::QuickSaves),
    Command::Dialog(Dialog::Controls),
    Command::Undo,
    Command::SKIP_WAITING,
    Command::MUTE,
    Command::FULL_SCREEN,
    Command::KEYBOARD_PANE,
];

/// The commands that the page has buttons of its own for.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum ButtonCommand {
    Open = "open",
    Library = "library",
    CloseLibrary = "close-library",
    MyFiles = "my-files",
    BackUp = "back-up",
    Restore = "restore",
    QuickSave = "quick-save",
    QuickLoad = "quick-load",
    Controls = "controls",
    Restart = "restart",
    Pause = "pause",
    Rewind = "rewind",
    FastForward = "fast-forward",
    SkipWaiting = "skip-waiting",
    Mute = "mute",
    AcceptOffer = "accept-offer",
    DeclineOffer = "decline-offer",
    DismissError = "dismiss-error",
    DismissInfo = "dismiss-info",
}

impl ButtonCommand {
    pub fn command(self) -> Option<Command> {
        Some(match self {
            Self::Open => Command::ChooseFile(FilePurpose::Open),
            Self::Library => Command::OpenLibrary,
            Self::CloseLibrary => Command::Library(LibraryCommand::Close),
            Self::MyFiles => Command::Dialog(Dialog::MyFiles),
            Self::BackUp => Command::ChooseFile(FilePurpose::BackUp),
            Self::Restore => Command::ChooseFile(FilePurpose::Restore),
            Self::QuickSave => Command::QuickSave(None),
            Self::QuickLoad => Command::QuickLoad(None),
            Self::Controls => Command::Dialog(Dialog::Controls),
            Self::Restart => Command::Restart,
            Self::Pause => Command::Pause,
            Self::Rewind => Command::Rewind,
            Self::FastForward => Command::FastForward,
            Self::SkipWaiting => Command::SKIP_WAITING,
            Self::Mute => Command::MUTE,
            Self::AcceptOffer => Command::AcceptOffer,
            Self::DeclineOffer => Command::DeclineOffer,
            Self::DismissError => Command::DismissError,
            Self::DismissInfo => Command::DismissInfo,
            _ => return None,
        })
    }
}

/// A button of the menu. `group` is empty for one that stands directly in its menu.
#[wasm_bindgen(getter_with_clone)]
pub struct MenuButton {
    /// The section, which is empty for one of the common commands.
    #[wasm_bindgen(readonly)]
    pub menu: String,
    #[wasm_bindgen(readonly)]
    pub group: String,
    #[wasm_bindgen(readonly)]
    pub label: String,
    #[wasm_bindgen(readonly)]
    pub shortcut: Option<String>,
    /// An action is neither on nor off.
    #[wasm_bindgen(readonly, js_name = isOn)]
    pub is_on: Option<bool>,
}

/// The whole menu, and each button's command.
pub fn buttons(session: &Session) -> Vec<(MenuButton, Command)> {
    let of_menu = |item: &MenuItem| match item {
        MenuItem::Menu(name, items) => items
            .iter()
            .flat_map(|item| buttons_of(session, name, "", item))
            .collect(),
        _ => Vec::new(),
    };
    let mut buttons: Vec<(MenuButton, Command)> = MENUS.iter().flat_map(of_menu).collect();
    for (button, command) in &mut buttons {
        if COMMON.contains(command) {
            button.menu.clear();
        }
        // The element has the state of these two, and the settings do not.
        if [Command::FULL_SCREEN, Command::KEYBOARD_PANE].contains(command) {
            button.is_on = None;
        }
    }
    buttons
}

fn buttons_of(
    session: &Session,
    menu: &str,
    group: &str,
    item: &MenuItem,
) -> Vec<(MenuButton, Command)> {
    let plain = |group: &str, label: &str| MenuButton {
        menu: menu.into(),
        group: group.into(),
        label: label.into(),
        shortcut: None,
        is_on: None,
    };
    match item {
        MenuItem::Menu(group, items) => items
            .iter()
            .flat_map(|item| buttons_of(session, menu, group, item))
            .collect(),
        MenuItem::Row(row) if !row.is_offered(session) => Vec::new(),
        // A download has no dialog in which to choose a format, so each format has a button.
        MenuItem::Row(Row {
            command: Command::ChooseFile(purpose),
            label,
            ..
        }) if purpose.extensions().len() > 1 => {
            let button = |extension: &&str| {
                let button = plain(label.trim_end_matches('…'), &extension.to_ascii_uppercase());
                (button, download(session, *purpose, extension))
            };
            purpose.extensions().iter().map(button).collect()
        }
        MenuItem::Row(row) => {
            let button = MenuButton {
                shortcut: Terms::of(session).shortcut(&row.command),
                is_on: (row.kind != RowKind::Action).then(|| row.is_on(session)),
                ..plain(group, row.label)
            };
            vec![(button, row.command.clone())]
        }
        MenuItem::BuiltInTapes => {
            let tapes = session.built_in_tapes().into_iter();
            tapes
                .map(|(label, command)| (plain(group, &label), command))
                .collect()
        }
        MenuItem::VolumeSlider => {
            let button = |percent: u32| {
                let is_on = Some(session.settings().volume == percent);
                let button = MenuButton {
                    is_on,
                    ..plain("Volume", &format!("{percent}%"))
                };
                (button, Command::Set(Change::Volume(percent)))
            };
            [25, 50, 75, 100].map(button).into()
        }
        // Earlier runs are among My files.
        MenuItem::Runs
        | MenuItem::RecentFiles
        | MenuItem::Unlisted(_)
        | MenuItem::Separator
        | MenuItem::Note(_) => Vec::new(),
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
