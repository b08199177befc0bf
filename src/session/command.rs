//! Everything that a user can ask for, and the one list of labels and keys.
//!
//! The window's menus, its shortcuts, its help and the terminal's keys are all made from that list.

use std::path::PathBuf;

use super::debugging::DebugCommand;
use super::event::Dialog;
use super::file_purpose::FilePurpose;
use super::my_files::MyFilesCommand;
use super::settings::controls::{Controls, Scheme};
use super::settings::{Border, Look, Monochrome, SidePane, WindowPlace};
use crate::firmware::font::Font;
use crate::machine::{Model, Motor};
use crate::operator::typing::Stroke;

#[derive(Clone, PartialEq)]
pub enum Command {
    /// Has the front end ask for a file. The answer comes as [`Self::UseFile`].
    ChooseFile(FilePurpose),
    UseFile(FilePurpose, PathBuf),
    /// The machine waits for as long as the front end has a dialog open.
    DialogOpen(bool),
    OpenBuiltIn(&'static str),
    CancelOpening,
    MyFiles(MyFilesCommand),
    /// The answers to [`super::Session::offer`].
    AcceptOffer,
    DeclineOffer,
    Screenshot,
    AddScreenshotCheck,
    StopRecordingScript,
    StopRecordingGif,
    /// A message from the front end itself, such as about its sound device.
    ShowInfo(String),
    ShowError(String),
    DismissError,
    DismissRisk,
    Quit,

    Press(Stroke),
    Release(Stroke),
    /// A press and a release, for a keyboard that does not report releases.
    Tap(Stroke),
    /// Has the front end read its clipboard. The text comes as [`Self::PasteText`].
    Paste,
    PasteText(String),
    CopyScreenText,
    SwitchKeyboard,
    /// These three are for the program that is running.
    SetControls(Controls),
    NextArrows,
    MakeControlsUsual,

    Dialog(Dialog),
    /// With no slot, it is [`super::Session::current_slot`].
    QuickSave(Option<u8>),
    QuickLoad(Option<u8>),
    /// Undoes the last quick load or save.
    Undo,
    /// Such as `35899,0`.
    Poke(String),
    /// `index` is that of one of [`super::Session::cheats`], and `value` is for one that asks for it.
    SwitchCheat {
        index: usize,
        is_on: bool,
        value: u8,
    },

    Reset,
    Nmi,
    Pause,
    /// Rewinding and fast-forward last until the command from [`Self::on_release`].
    Rewind,
    EndRewind,
    FastForward,
    EndFastForward,
    RewindSeconds(u64),
    SkipWaiting,
    /// The speed and the volume are in percent.
    Speed(u32),
    Volume(u32),
    /// A volume that is not stored yet, since the slider is still being dragged.
    PreviewVolume(u32),
    Mute,
    Machine(&'static Model),
    SpectrumMode,
    BuiltInRom,
    EjectCartridge,
    Kempston,
    /// Winds the tape to the segment with this index.
    WindTape(usize),
    RewindTape,
    /// Starts the entry with this index in [`super::Session::catalogue`].
    RunFile(usize),
    TapeMotor(Motor),
    TearOffPaper,

    Debug(DebugCommand),

    /// Opens the pane, or closes it if it is open.
    Pane(SidePane),
    KeyboardPane,
    Scale(u32),
    WholePixels,
    FullScreen,
    Font(Font),
    Look(Look),
    Border(Border),
    Monochrome(Monochrome),
    RememberWindow(WindowPlace),
    Help,
}

pub struct Entry {
    pub label: &'static str,
    /// The default shortcuts, such as `Ctrl+Shift+S`, with spaces between them.
    pub keys: &'static str,
    pub command: Command,
}

pub enum Item {
    Entry(Entry),
    Menu(&'static str, &'static [Item]),
    Separator,
    Note(&'static str),
    /// These four stand for items that depend on the user's files and settings.
    RecentFiles,
    BuiltInTapes,
    Autosaves,
    VolumeSlider,
}

const fn entry(label: &'static str, keys: &'static str, command: Command) -> Item {
    Item::Entry(Entry {
        label,
        keys,
        command,
    })
}

const fn scheme(scheme: Scheme) -> Item {
    entry(
        scheme.label(),
        "",
        Command::SetControls(Controls::of(scheme)),
    )
}

const fn font(font: Font) -> Item {
    entry(font.label(), "", Command::Font(font))
}

#[rustfmt::skip]
pub const MENUS: &[Item] = {
    use Command::*;
    use Item::{Menu, Note, Separator};
    use super::settings;
    use crate::firmware::font::Font::{Bold, Light};
    &[
        Menu("File", &[
            entry("Open…", "Ctrl+O F3", ChooseFile(FilePurpose::Open)),
            Menu("Recent files", &[Item::RecentFiles]),
            Menu("Built-in tapes", &[Item::BuiltInTapes]),
            Menu("Resume", &[Item::Autosaves]),
            entry("My files…", "Ctrl+F", Dialog(super::Dialog::MyFiles)),
            Separator,
            entry("Insert tape or disk…", "", ChooseFile(FilePurpose::InsertTape)),
            entry("Save tape as…", "Ctrl+S", ChooseFile(FilePurpose::SaveTape)),
            entry("Choose where SAVE goes…", "F2", ChooseFile(FilePurpose::SaveTo)),
            Separator,
            entry("Save snapshot as…", "Ctrl+Shift+S", ChooseFile(FilePurpose::SaveSnapshot)),
            entry("Save screenshot as…", "", ChooseFile(FilePurpose::SaveScreenshot)),
            entry("Quick screenshot", "F12", Screenshot),
            Separator,
            entry("Quit", "Ctrl+Q", Quit),
        ]),
        Menu("Edit", &[
            entry("Paste", "Ctrl+V Shift+Insert", Paste),
            entry("Copy the screen as text", "Ctrl+C", CopyScreenText),
            Separator,
            entry("Authentic 2068 keys", "F9", SwitchKeyboard),
        ]),
        Menu("Machine", &[
            entry("Reset", "F5 Ctrl+R", Reset),
            entry("Pause", "Ctrl+P Pause", Pause),
            Menu("Rewind", &[
                entry("5 seconds", "", RewindSeconds(5)),
                entry("1 minute", "", RewindSeconds(60)),
                entry("5 minutes", "", RewindSeconds(300)),
                Note("Or hold F7"),
            ]),
            Separator,
            entry("Skip the waiting", "F6", SkipWaiting),
            Menu("Speed", &[
                entry("25%", "", Speed(25)),
                entry("50%", "", Speed(50)),
                entry("100%", "", Speed(100)),
                entry("200%", "", Speed(200)),
                entry("400%", "", Speed(400)),
                Note("Hold F8 to fast-forward"),
            ]),
            Separator,
            Item::VolumeSlider,
            entry("Mute", "Ctrl+M", Mute),
            Separator,
            Menu("ROM", &[
                entry("Built-in firmware", "", BuiltInRom),
                entry("A ROM image…", "", ChooseFile(FilePurpose::Rom)),
                entry("A Spectrum's ROM…", "", ChooseFile(FilePurpose::SpectrumRom)),
                Note("Changing the ROM restarts the machine"),
            ]),
            Menu("Model", &[
                entry(Model::TS2068.name, "", Machine(&Model::TS2068)),
                entry(Model::TC2068.name, "", Machine(&Model::TC2068)),
                entry(Model::TC2048.name, "", Machine(&Model::TC2048)),
                Note("Changing the model restarts the machine"),
            ]),
            entry("Spectrum mode", "", SpectrumMode),
            Separator,
            entry("Insert cartridge…", "", ChooseFile(FilePurpose::InsertCartridge)),
            entry("Eject the cartridge", "", EjectCartridge),
            entry("Kempston joystick", "", Kempston),
            entry("NMI", "Ctrl+N", Nmi),
        ]),
        Menu("View", &[
            entry("Tape", "Ctrl+T", Pane(SidePane::Tape)),
            entry("Printer", "Ctrl+L", Pane(SidePane::Printer)),
            entry("BASIC", "Ctrl+B", Pane(SidePane::Basic)),
            entry("Z80", "Ctrl+D", Pane(SidePane::Z80)),
            entry("2068 keyboard", "F10 Ctrl+K", KeyboardPane),
            Separator,
            Menu("Scale", &[
                entry("1×", "Ctrl+1", Scale(1)),
                entry("2×", "Ctrl+2", Scale(2)),
                entry("3×", "Ctrl+3", Scale(3)),
                entry("4×", "", Scale(4)),
                entry("Whole pixels only", "", WholePixels),
            ]),
            Menu("Look", &[
                entry("Sharp pixels", "", Look(settings::Look::Sharp)),
                entry("Scanlines", "", Look(settings::Look::Scanlines)),
                entry("Television", "", Look(settings::Look::Television)),
            ]),
            Menu("Border", &[
                entry("Full", "", Border(settings::Border::Full)),
                entry("Narrow", "", Border(settings::Border::Narrow)),
                entry("None", "", Border(settings::Border::None)),
            ]),
            Menu("Colours", &[
                entry("Full colour", "", Monochrome(settings::Monochrome::Off)),
                entry("Black and white", "", Monochrome(settings::Monochrome::White)),
                entry("Green monitor", "", Monochrome(settings::Monochrome::Green)),
                entry("Amber monitor", "", Monochrome(settings::Monochrome::Amber)),
                Note("Monochrome makes 64-column text clearer"),
            ]),
            Menu("Font", &[font(Light), font(Bold), Note("For the built-in firmware")]),
            entry("Full screen", "F11", FullScreen),
        ]),
        Menu("Game", &[
            entry("Quick save", "PageUp", QuickSave(None)),
            entry("Quick load", "PageDown", QuickLoad(None)),
            entry("Undo the load or save", "Ctrl+Z", Undo),
            entry("Slots…", "Ctrl+E", Dialog(super::Dialog::QuickSaves)),
            Separator,
            Menu("Controls", &[
                scheme(Scheme::Cursor),
                scheme(Scheme::Joystick1),
                scheme(Scheme::Joystick2),
                scheme(Scheme::Kempston),
                scheme(Scheme::Qaop),
                scheme(Scheme::Digits),
                Note("For the arrows and a gamepad"),
            ]),
            entry("Your own controls…", "Ctrl+J", Dialog(super::Dialog::Controls)),
            Separator,
            entry("POKEs…", "Ctrl+Shift+P", Dialog(super::Dialog::Pokes)),
        ]),
        Menu("Record", &[
            entry("Record a script…", "", ChooseFile(FilePurpose::RecordScript)),
            entry("Add a screenshot check", "F12", AddScreenshotCheck),
            entry("Stop recording the script", "", StopRecordingScript),
            entry("Record a GIF…", "", ChooseFile(FilePurpose::RecordGif)),
            entry("Stop recording the GIF", "", StopRecordingGif),
        ]),
        Menu("Help", &[
            entry("Keyboard shortcuts", "F1", Help),
            Separator,
            Note(concat!("ts2068 ", env!("CARGO_PKG_VERSION"))),
        ]),
    ]
};

/// The commands that have a key but are in no menu, under their headings in the list of shortcuts.
#[rustfmt::skip]
const KEYS_ONLY: &[Item] = &[
    Item::Menu("File", &[entry("Accept an offer", "Ctrl+G", Command::AcceptOffer)]),
    Item::Menu("Game", &[entry("Arrows as a joystick", "F4", Command::NextArrows)]),
    Item::Menu("Machine", &[
        entry("Rewind", "F7", Command::Rewind),
        entry("Fast forward", "F8", Command::FastForward),
    ]),
    Item::Menu("Debugger", &[
        entry("Step", "Ctrl+Right", Command::Debug(DebugCommand::Step)),
        entry("Over", "Ctrl+Down", Command::Debug(DebugCommand::StepOver)),
        entry("Out", "Ctrl+Up", Command::Debug(DebugCommand::StepOut)),
        entry("Back", "Ctrl+Left", Command::Debug(DebugCommand::StepBack)),
    ]),
];

fn entries_in(items: &'static [Item]) -> Vec<&'static Entry> {
    let of_item = |item: &'static Item| match item {
        Item::Entry(entry) => vec![entry],
        Item::Menu(_, items) => entries_in(items),
        _ => Vec::new(),
    };
    items.iter().flat_map(of_item).collect()
}

pub fn entries() -> impl Iterator<Item = &'static Entry> {
    [MENUS, KEYS_ONLY].into_iter().flat_map(entries_in)
}

/// Every entry that has a key, under the name of its menu.
pub fn shortcut_groups() -> Vec<(&'static str, Vec<&'static Entry>)> {
    let mut groups: Vec<(&str, Vec<&Entry>)> = Vec::new();
    for item in MENUS.iter().chain(KEYS_ONLY) {
        let Item::Menu(name, items) = item else {
            continue;
        };
        let mut entries = entries_in(items);
        entries.retain(|entry| !entry.keys.is_empty());
        match groups.iter_mut().find(|group| group.0 == *name) {
            Some(group) => group.1.extend(entries),
            None => groups.push((name, entries)),
        }
    }
    groups
}

impl Entry {
    /// The first shortcut that works. `has_control` tells whether the Ctrl key is free for shortcuts.
    pub fn shortcut(&self, has_control: bool) -> Option<&'static str> {
        self.shortcuts(has_control).next()
    }

    pub fn shortcuts(&self, has_control: bool) -> impl Iterator<Item = &'static str> {
        let keys = self.keys.split_whitespace();
        keys.filter(move |key| has_control || !key.starts_with("Ctrl+"))
    }
}

impl Command {
    /// `key` is a name such as `O`, `F3` or `Right`. A shortcut with no modifier works whatever
    /// else is held, since a game may have the player holding Shift.
    pub fn of_key(key: &str, has_control: bool, has_shift: bool) -> Option<Self> {
        let control = if has_control { "Ctrl+" } else { "" };
        let chord = format!("{control}{}{key}", if has_shift { "Shift+" } else { "" });
        let fits = |shortcut: &str| shortcut == chord || shortcut == key;
        let entry = entries().find(|entry| entry.keys.split(' ').any(fits))?;
        Some(entry.command.clone())
    }

    pub fn entry(&self) -> Option<&'static Entry> {
        entries().find(|entry| entry.command == *self)
    }

    /// For a command that lasts while its key is held, the command that ends it.
    pub fn on_release(&self) -> Option<Self> {
        match *self {
            Self::Press(stroke) => Some(Self::Release(stroke)),
            Self::Rewind => Some(Self::EndRewind),
            Self::FastForward => Some(Self::EndFastForward),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shortcut_gives_its_own_command() {
        // F12 is one key with two labels: the screenshot becomes a check while a script is recorded.
        for entry in entries().filter(|entry| entry.command != Command::AddScreenshotCheck) {
            for shortcut in entry.keys.split_whitespace() {
                let key = shortcut.rsplit('+').next().unwrap();
                let found =
                    Command::of_key(key, shortcut.contains("Ctrl+"), shortcut.contains("Shift+"));
                assert!(found.as_ref() == Some(&entry.command), "{shortcut}");
            }
        }
    }

    #[test]
    fn the_groups_of_shortcuts_leave_none_out() {
        let listed: usize = shortcut_groups().iter().map(|group| group.1.len()).sum();
        assert_eq!(
            listed,
            entries().filter(|entry| !entry.keys.is_empty()).count()
        );
    }

    #[test]
    fn a_function_key_works_with_shift_held_and_a_bare_letter_is_no_shortcut() {
        assert!(Command::of_key("F7", false, true) == Some(Command::Rewind));
        assert!(Command::of_key("S", false, true).is_none());
    }
}
