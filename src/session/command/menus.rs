//! The rows of the commands, in their menus.

use super::row::{MenuItem, Row, RowKind, RowState};
use super::{Command, DebugCommand, Dialog, FilePurpose};
use crate::firmware::font::Font;
use crate::firmware::rom;
use crate::machine::{AddOn, Model};
use crate::session::Session;
use crate::session::environment::FrontEnd;
use crate::session::settings::controls::{Controls, Scheme};
use crate::session::settings::{Border, Change, Look, Monochrome, SidePane, Switch, Theme};

/// The command that switches a field of the settings, with any news of its going off and on.
macro_rules! flip {
    ($field:ident) => {
        flip!($field, None)
    };
    ($field:ident, $news:expr) => {
        Command::Set(Change::Flip(Switch {
            name: stringify!($field),
            is_on: |settings| settings.$field,
            flip: |settings| settings.$field ^= true,
            news: $news,
        }))
    };
}

/// The switches that a front end has buttons of its own for.
impl Command {
    pub const MUTE: Self = flip!(muted);
    pub const FULL_SCREEN: Self = flip!(full_screen);
    pub const KEYBOARD_PANE: Self = flip!(keyboard_pane);
    pub const SKIP_WAITING: Self = flip!(
        skip_waiting,
        Some([
            "the machine now always runs at its true speed",
            "the machine now runs fast while a program computes",
        ])
    );
    pub const AUTHENTIC_KEYS: Self = flip!(
        authentic_keyboard,
        Some([
            "PC keys: keywords are spelled out",
            "2068 keys: a keyword is one key",
        ])
    );
}

const EVERY: &[FrontEnd] = &[FrontEnd::Window, FrontEnd::Page, FrontEnd::Terminal];
const NATIVE: &[FrontEnd] = &[FrontEnd::Window, FrontEnd::Terminal];
const WINDOW: &[FrontEnd] = &[FrontEnd::Window];

const fn action(label: &'static str, keys: &'static str, command: Command) -> Row {
    Row::new(RowKind::Action, label, keys, command)
}

const fn toggle(label: &'static str, keys: &'static str, command: Command) -> Row {
    Row::new(RowKind::Toggle, label, keys, command)
}

const fn choice(label: &'static str, command: Command, state: RowState) -> Row {
    Row::new(RowKind::Choice, label, "", command).with_state(state)
}

const fn setting(label: &'static str, keys: &'static str, change: Change) -> Row {
    Row::new(RowKind::Choice, label, keys, Command::Set(change))
}

const fn display(label: &'static str, keys: &'static str, change: Change) -> MenuItem {
    MenuItem::Row(setting(label, keys, change))
}

const fn of_window(label: &'static str, keys: &'static str, change: Change) -> MenuItem {
    MenuItem::Row(setting(label, keys, change).in_front_ends(WINDOW))
}

const fn pane(label: &'static str, keys: &'static str, pane: SidePane) -> MenuItem {
    let is_open: RowState =
        |session, command| *command == Command::Pane(session.settings().side_pane);
    MenuItem::Row(
        toggle(label, keys, Command::Pane(pane))
            .with_state(is_open)
            .in_front_ends(WINDOW),
    )
}

const fn model(model: &'static Model) -> MenuItem {
    MenuItem::Row(choice(
        model.name,
        Command::Machine(model),
        |session, command| {
            *command == Command::Machine(session.launcher.shown_model(&session.operator))
        },
    ))
}

const fn font(font: Font) -> MenuItem {
    MenuItem::Row(choice(
        font.label(),
        Command::Font(font),
        |session, command| *command == Command::Font(session.settings().font),
    ))
}

const fn scheme(scheme: Scheme) -> MenuItem {
    let command = Command::SetControls(Controls::of(scheme));
    MenuItem::Row(choice(scheme.label(), command, |session, command| {
        *command == Command::SetControls(session.controls())
    }))
}

const fn step(label: &'static str, keys: &'static str, step: DebugCommand) -> MenuItem {
    MenuItem::Unlisted(action(label, keys, Command::Debug(step)).in_front_ends(WINDOW))
}

fn is_spectrum(session: &Session, _: &Command) -> bool {
    session.launcher.shows_spectrum_mode(&session.operator)
}

fn is_chosen_rom(session: &Session, command: &Command) -> bool {
    let setup = session.operator.setup();
    let chosen = match is_spectrum(session, command) {
        true if setup.spectrum_rom.is_some() => Command::ChooseFile(FilePurpose::SpectrumRom),
        false if !rom::is_built_in(&setup.rom) => Command::ChooseFile(FilePurpose::Rom),
        _ => Command::BuiltInRom,
    };
    *command == chosen
}

fn is_2068(session: &Session) -> bool {
    session.launcher.chosen().model.is_2068
}

fn has_cartridge(session: &Session) -> bool {
    session.operator.machine().has_cartridge() || session.launcher.chosen().cartridge.is_some()
}

fn can_unplug_kempston(session: &Session) -> bool {
    !session.operator.setup().is_spectrum_mode()
        && !session.operator.machine().model().has_kempston
        && !session.operator.has_pico_host()
}

#[rustfmt::skip]
pub const MENUS: &[MenuItem] = {
    use Command::{ChooseFile, Dialog as Show};
    use MenuItem::{Menu, Note, Row, Separator, Unlisted};
    &[
        Menu("File", &[
            Row(action("Open…", "Ctrl+O F3", ChooseFile(FilePurpose::Open))),
            Row(action("Library…", "Ctrl+Shift+L", Command::OpenLibrary)),
            Menu("Recent files", &[MenuItem::RecentFiles]),
            Menu("Built-in tapes", &[MenuItem::BuiltInTapes]),
            Menu("Resume", &[MenuItem::Runs]),
            Row(action("My files…", "Ctrl+F", Show(Dialog::MyFiles))),
            Separator,
            Row(action("Insert tape or disk…", "", ChooseFile(FilePurpose::InsertTape))),
            Row(action("Save tape as…", "Ctrl+S", ChooseFile(FilePurpose::SaveTape))),
            Row(action("Choose where SAVE goes…", "F2", ChooseFile(FilePurpose::SaveTo)).in_front_ends(NATIVE)),
            Separator,
            Row(action("Save snapshot as…", "Ctrl+Shift+S", ChooseFile(FilePurpose::SaveSnapshot))),
            Row(action("Save screenshot as…", "", ChooseFile(FilePurpose::SaveScreenshot))),
            Row(action("Quick screenshot", "F12", Command::Screenshot).in_front_ends(NATIVE)),
            Separator,
            Row(action("Quit", "Ctrl+Q", Command::Quit).in_front_ends(NATIVE)),
            Unlisted(action("Accept an offer", "Ctrl+G", Command::AcceptOffer).in_front_ends(EVERY)),
        ]),
        Menu("Edit", &[
            Row(action("Paste", "Ctrl+V Shift+Insert", Command::Paste)),
            Row(action("Copy the screen as text", "Ctrl+C", Command::CopyScreenText)),
            Separator,
            Row(toggle("Authentic 2068 keys", "F9", Command::AUTHENTIC_KEYS).in_front_ends(EVERY)),
        ]),
        Menu("Machine", &[
            Row(action("Reset", "F5 Ctrl+R", Command::Reset).in_front_ends(EVERY)),
            Row(toggle("Pause", "Ctrl+P Pause", Command::Pause).in_front_ends(EVERY)
                .with_state(|session, _| session.is_paused())),
            Menu("Rewind", &[
                Row(action("5 seconds", "", Command::RewindSeconds(5))),
                Row(action("1 minute", "", Command::RewindSeconds(60))),
                Row(action("5 minutes", "", Command::RewindSeconds(300))),
                Note("Or hold F7"),
            ]),
            Separator,
            Row(toggle("Skip the waiting", "F6", Command::SKIP_WAITING).in_front_ends(EVERY)),
            Menu("Speed", &[
                Row(setting("25%", "", Change::Speed(25))),
                Row(setting("50%", "", Change::Speed(50))),
                Row(setting("100%", "", Change::Speed(100))),
                Row(setting("200%", "", Change::Speed(200))),
                Row(setting("400%", "", Change::Speed(400))),
                Note("Hold F8 to fast-forward"),
            ]),
            Separator,
            MenuItem::VolumeSlider,
            Row(toggle("Mute", "Ctrl+M", Command::MUTE)),
            Row(toggle("Stereo", "", flip!(stereo))),
            Separator,
            Menu("ROM", &[
                Row(choice("Built-in firmware", Command::BuiltInRom, is_chosen_rom)),
                Row(choice("A ROM image…", ChooseFile(FilePurpose::Rom), is_chosen_rom)),
                Row(choice("A Spectrum's ROM…", ChooseFile(FilePurpose::SpectrumRom), is_chosen_rom)),
                Note("Changing the ROM restarts the machine"),
            ]),
            Menu("Model", &[
                model(&Model::TS2068),
                model(&Model::TC2068),
                model(&Model::TC2048),
                Note("Changing the model restarts the machine"),
            ]),
            Row(toggle("Spectrum mode", "", Command::SpectrumMode).with_state(is_spectrum).only_when(is_2068)),
            Separator,
            Row(action("Insert cartridge…", "", ChooseFile(FilePurpose::InsertCartridge)).only_when(is_2068)),
            Row(action("Eject the cartridge", "", Command::EjectCartridge).only_when(has_cartridge)),
            Row(toggle("TS-Pico", "", Command::TsPico).in_front_ends(NATIVE).only_when(is_2068)
                .with_state(|session, _| session.operator.has_pico_host())),
            Row(toggle("Kempston joystick", "", Command::Kempston).only_when(can_unplug_kempston)
                .with_state(|session, _| session.operator.machine().has(AddOn::Kempston))),
            Row(toggle("Loop the tape", "", Command::LoopTape).in_front_ends(&[FrontEnd::Window])
                .with_state(|session, _| session.operator.machine().loops_tape)),
            Row(action("NMI", "Ctrl+N", Command::Nmi).in_front_ends(EVERY)),
            Unlisted(action("Rewind", "F7", Command::Rewind).in_front_ends(EVERY)),
            Unlisted(action("Fast forward", "F8", Command::FastForward).in_front_ends(EVERY)),
        ]),
        Menu("View", &[
            pane("Media", "Ctrl+T", SidePane::Tape),
            pane("Printer", "Ctrl+L", SidePane::Printer),
            pane("BASIC", "Ctrl+B", SidePane::Basic),
            pane("Z80", "Ctrl+D", SidePane::Z80),
            Row(toggle("2068 keyboard", "F10 Ctrl+K", Command::KEYBOARD_PANE)),
            Separator,
            Menu("Scale", &[
                of_window("1×", "Ctrl+1", Change::Scale(1)),
                of_window("2×", "Ctrl+2", Change::Scale(2)),
                of_window("3×", "Ctrl+3", Change::Scale(3)),
                of_window("4×", "", Change::Scale(4)),
                Row(toggle("Whole pixels only", "", flip!(whole_pixels))),
            ]),
            Menu("Look", &[
                display("Sharp pixels", "", Change::Look(Look::Sharp)),
                display("Scanlines", "", Change::Look(Look::Scanlines)),
                display("Television", "", Change::Look(Look::Television)),
            ]),
            Menu("Border", &[
                display("Full", "", Change::Border(Border::Full)),
                display("Narrow", "", Change::Border(Border::Narrow)),
                display("None", "", Change::Border(Border::None)),
            ]),
            Menu("Colours", &[
                display("Full colour", "", Change::Monochrome(Monochrome::Off)),
                display("Black and white", "", Change::Monochrome(Monochrome::White)),
                display("Green monitor", "", Change::Monochrome(Monochrome::Green)),
                display("Amber monitor", "", Change::Monochrome(Monochrome::Amber)),
                Note("Monochrome makes 64-column text clearer"),
            ]),
            Menu("Font", &[font(Font::Light), font(Font::Bold), Note("For the built-in firmware")]),
            Menu("Theme", &[
                of_window("As the desktop", "", Change::Theme(Theme::System)),
                of_window("Dark", "", Change::Theme(Theme::Dark)),
                of_window("Light", "", Change::Theme(Theme::Light)),
            ]),
            Row(toggle("Full screen", "F11", Command::FULL_SCREEN)),
        ]),
        Menu("Game", &[
            Row(action("Start again", "", Command::Restart).only_when(Session::can_restart)),
            Separator,
            Row(action("Quick save", "PageUp", Command::QuickSave(None)).in_front_ends(EVERY)),
            Row(action("Quick load", "PageDown", Command::QuickLoad(None)).in_front_ends(EVERY)),
            Row(action("Undo the load or save", "Ctrl+Z", Command::Undo).in_front_ends(EVERY)),
            Row(action("Quick saves…", "Ctrl+E", Show(Dialog::QuickSaves))),
            Separator,
            Menu("Controls", &[
                scheme(Scheme::Automatic),
                scheme(Scheme::Cursor),
                scheme(Scheme::Joystick1),
                scheme(Scheme::Joystick2),
                scheme(Scheme::Kempston),
                scheme(Scheme::Qaop),
                scheme(Scheme::Digits),
                Note("For the arrows and a gamepad"),
            ]),
            Row(action("Change the controls…", "Ctrl+J", Show(Dialog::Controls))),
            Separator,
            Row(action("POKEs…", "Ctrl+Shift+P", Show(Dialog::Pokes))),
            Unlisted(action("Change the arrows", "F4", Command::NextArrows).in_front_ends(EVERY)),
        ]),
        Menu("Record", &[
            Row(action("Record a script…", "", ChooseFile(FilePurpose::RecordScript)).in_front_ends(WINDOW)
                .only_when(|session| !session.operator.is_recording())),
            Row(action("Add a screenshot check", "F12", Command::AddScreenshotCheck).in_front_ends(NATIVE)
                .only_when(|session| session.operator.is_recording())),
            Row(action("Stop recording the script", "", Command::StopRecordingScript).in_front_ends(WINDOW)
                .only_when(|session| session.operator.is_recording())),
            Row(action("Record a GIF…", "", ChooseFile(FilePurpose::RecordGif))
                .only_when(|session| !session.outputs.is_recording_gif())),
            Row(action("Stop recording the GIF", "", Command::StopRecordingGif)
                .only_when(|session| session.outputs.is_recording_gif())),
        ]),
        Menu("Help", &[
            Row(action("Keyboard shortcuts", "F1", Command::Help)),
            Separator,
            Note(concat!("ts2068 ", env!("CARGO_PKG_VERSION"))),
        ]),
        Menu("Debugger", &[
            step("Step", "Ctrl+Right", DebugCommand::Step),
            step("Over", "Ctrl+Down", DebugCommand::StepOver),
            step("Out", "Ctrl+Up", DebugCommand::StepOut),
            step("Back", "Ctrl+Left", DebugCommand::StepBack),
        ]),
    ]
};
