//! The menus, the status line and the panes, around the machine's picture.

mod bars;
mod basic;
mod catalogue;
mod debug_controls;
mod help;
mod keyboard;
mod menus;
mod name_prompt;
mod preview;
mod printer;
mod tape;
mod z80;

use std::rc::Rc;

use egui::{CentralPanel, Color32, Frame, Panel, Pos2, Rect, Theme, Ui, Vec2};

use super::canvas::PICTURE;
use super::host_keys::IS_MAC;
use crate::machine::TapePosition;
use crate::machine::picture::{HEIGHT, Picture, WIDTH};
use crate::operator::debugger::DebugMode;
use crate::session::Command;
use crate::session::FilePurpose;
use crate::session::Session;
use crate::session::command::{Entry, MENUS};
use crate::session::host_keys;
use crate::session::settings::{Settings, SidePane};
use basic::BasicPane;
use keyboard::KeyboardPane;
use menus::Menus;
use name_prompt::NamePrompt;
use preview::Preview;
use printer::PrinterPane;
use tape::TapePane;
use z80::Z80Pane;

pub const PICTURE_SIZE: Vec2 = Vec2::new(WIDTH as f32, HEIGHT as f32);
const BAR_HEIGHT: f32 = 24.0;
const PANES: [SidePane; 4] = [
    SidePane::Tape,
    SidePane::Printer,
    SidePane::Basic,
    SidePane::Z80,
];
/// A debugger's pane is drawn again after so many frames.
const FRAMES_PER_PANE_REDRAW: u64 = 6;
const KEYBOARD_HEIGHT: f32 = 256.0;
const ACCENT: Color32 = Color32::from_rgb(0xFF, 0xC8, 0x50);

pub struct Interface {
    shows_help: bool,
    prompt: Option<NamePrompt>,
    preview: Option<Preview>,
    tape: TapePane,
    printer: PrinterPane,
    keyboard: KeyboardPane,
    basic: BasicPane,
    z80: Z80Pane,
}

/// All that the window shows of the session. It needs drawing only when this changes.
#[derive(PartialEq)]
pub struct VisibleState {
    pub title: String,
    picture: (Rc<Picture>, bool),
    status: String,
    settings: Settings,
    /// The progress of a file being read, the offer, the error and the info.
    notes: [Option<String>; 4],
    tape: Option<(TapePosition, bool)>,
    paper_rows: usize,
    debugged_moment: Option<u64>,
}

impl VisibleState {
    pub fn of(session: &Session) -> Self {
        let (picture, flash_swapped) = session.picture();
        let (operator, deck) = (session.operator(), session.operator().machine().deck());
        let [error, info] = [session.messages().error(), session.messages().info()]
            .map(|text| text.map(str::to_string));
        Self {
            title: session.caption(),
            picture: (picture.clone(), flash_swapped && picture.has_flash()),
            status: session.status(),
            settings: session.settings().clone(),
            notes: [
                session.opening_progress(),
                session.offer().map(|offer| offer.question),
                error,
                info,
            ],
            tape: (session.settings().side_pane == SidePane::Tape)
                .then_some((deck.position, deck.is_playing)),
            debugged_moment: operator
                .debugger()
                .is_on()
                .then(|| match session.is_paused() {
                    true => operator.machine().time(),
                    false => operator.machine().frames() / FRAMES_PER_PANE_REDRAW,
                }),
            paper_rows: operator
                .printout()
                .map_or(0, |printout| printout.rows().len()),
        }
    }
}

/// Debugging is slow, so the window asks for it only while one of its two panes is open.
pub fn debug_mode(pane: SidePane) -> DebugMode {
    match pane {
        SidePane::Basic => DebugMode::Statements,
        SidePane::Z80 => DebugMode::Instructions,
        SidePane::None | SidePane::Tape | SidePane::Printer => DebugMode::Off,
    }
}

/// The entry's first shortcut that works with these settings, as this system writes it.
fn shortcut_text(entry: &Entry, settings: &Settings) -> Option<String> {
    let control = if cfg!(target_os = "macos") {
        "Cmd"
    } else {
        "Ctrl"
    };
    Some(
        entry
            .shortcut(host_keys::has_shortcuts(IS_MAC, settings))?
            .replace("Ctrl", control),
    )
}

fn side_width(pane: SidePane) -> f32 {
    match pane {
        SidePane::None => 0.0,
        SidePane::Tape | SidePane::Printer => 288.0,
        SidePane::Basic | SidePane::Z80 => 400.0,
    }
}

/// What the bars and the open panes add to the picture's size.
pub fn surround(settings: &Settings) -> Vec2 {
    let side = side_width(settings.side_pane);
    let keyboard = if settings.keyboard_pane {
        KEYBOARD_HEIGHT
    } else {
        0.0
    };
    Vec2::new(side, 2.0 * BAR_HEIGHT + keyboard)
}

pub fn set_style(context: &egui::Context) {
    context.set_theme(Theme::Dark);
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.all_styles_mut(|style| {
        style.animation_time = 0.0;
        style.interaction.selectable_labels = false;
        style.visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(210);
        style.visuals.widgets.inactive.fg_stroke.color = Color32::from_gray(230);
        style.visuals.window_shadow = egui::Shadow::NONE;
        style.visuals.popup_shadow = egui::Shadow::NONE;
        style.spacing.scroll = egui::style::ScrollStyle::solid();
    });
}

impl Interface {
    pub fn new(settings: &Settings) -> Self {
        Self {
            shows_help: !settings.has_seen_help,
            prompt: None,
            preview: None,
            tape: TapePane::default(),
            printer: PrinterPane::default(),
            keyboard: KeyboardPane::default(),
            basic: BasicPane::default(),
            z80: Z80Pane::default(),
        }
    }

    /// Gives the command that notes the help as seen, if it was open.
    pub fn hide_help(&mut self) -> Option<Command> {
        self.shows_help.then(|| self.toggle_help())
    }

    pub fn toggle_help(&mut self) -> Command {
        self.shows_help ^= true;
        Command::HelpSeen
    }

    /// Whether something is open that takes the keys from the machine.
    pub fn is_modal(&self) -> bool {
        self.preview.is_some()
    }

    pub fn ask_for_name(&mut self, purpose: FilePurpose, name: String) {
        self.prompt = Some(NamePrompt::new(purpose, name));
    }

    pub fn show(&mut self, ui: &mut Ui, session: &Session, commands: &mut Vec<Command>) {
        let bar = |panel: Panel| {
            panel
                .resizable(false)
                .exact_size(BAR_HEIGHT)
                .show_separator_line(false)
        };
        bar(Panel::top("menus")).show(ui, |ui| {
            egui::MenuBar::new().ui(ui, |ui| Menus { session, commands }.items(ui, MENUS))
        });
        let status =
            bar(Panel::bottom("status")).show(ui, |ui| bars::status(ui, session, commands));
        if session.settings().keyboard_pane {
            let panel = Panel::bottom("keyboard")
                .resizable(false)
                .exact_size(KEYBOARD_HEIGHT);
            panel.show(ui, |ui| self.keyboard.show(ui, commands));
        }
        let side = Panel::right("side")
            .resizable(false)
            .exact_size(side_width(session.settings().side_pane));
        match session.settings().side_pane {
            SidePane::None => {}
            SidePane::Basic => _ = side.show(ui, |ui| self.basic.show(ui, session, commands)),
            SidePane::Z80 => _ = side.show(ui, |ui| self.z80.show(ui, session, commands)),
            SidePane::Tape => {
                let asked = side.show(ui, |ui| self.tape.show(ui, session, commands));
                self.preview = asked.inner.or(self.preview.take());
            }
            SidePane::Printer => _ = side.show(ui, |ui| self.printer.show(ui, session, commands)),
        }
        let room = CentralPanel::default().frame(Frame::NONE).show(ui, |ui| {
            let (room, density) = (ui.max_rect(), ui.pixels_per_point());
            let place = fit(room * density, session.settings().whole_pixels) / density;
            let whole = Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0));
            ui.painter().image(PICTURE, place, whole, Color32::WHITE);
            room
        });
        bars::notes(ui, room.inner, session, !status.inner, commands);
        if self.shows_help {
            help::show(ui, session.settings());
            if ui.input(|input| input.pointer.any_pressed()) {
                commands.extend(self.hide_help());
            }
        }
        self.preview.take_if(|preview| preview.show(ui));
        if self
            .prompt
            .take_if(|prompt| prompt.show(ui, commands))
            .is_some()
        {
            // The field gives up the focus now, so that the next key goes to the machine.
            ui.memory_mut(egui::Memory::stop_text_input);
        }
    }
}

/// Centres the picture in `room`, as large as it will go. Both are in the screen's own pixels.
fn fit(room: Rect, whole_pixels: bool) -> Rect {
    let largest = (room.size() / PICTURE_SIZE).min_elem().max(0.0);
    // One machine pixel is two picture pixels. In a small window, uneven scaling is unreadable.
    let is_whole = largest >= 0.5 && (whole_pixels || largest < 0.625);
    let size = PICTURE_SIZE
        * if is_whole {
            (largest * 2.0).floor() / 2.0
        } else {
            largest
        };
    Rect::from_min_size((room.center() - size / 2.0).round(), size.round())
}

/// The top row of a side pane, from which the others can be chosen.
fn pane_tabs(ui: &mut Ui, open: SidePane, commands: &mut Vec<Command>) {
    ui.add_space(2.0);
    ui.horizontal(|ui| {
        for pane in PANES {
            let name = Command::Pane(pane).entry().map_or("", |entry| entry.label);
            if ui.selectable_label(pane == open, name).clicked() && pane != open {
                commands.push(Command::Pane(pane));
            }
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            commands.extend(ui.button("Close").clicked().then_some(Command::Pane(open)));
        });
    });
    ui.separator();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_picture_keeps_its_shape_in_any_window() {
        let room = |width, height| Rect::from_min_size(Pos2::ZERO, Vec2::new(width, height));
        for (room, whole_pixels, size) in [
            (room(1920.0, 1080.0), false, [1440.0, 1080.0]),
            (room(1920.0, 1080.0), true, [1280.0, 960.0]),
            (room(320.0, 900.0), false, [320.0, 240.0]),
            (room(0.0, 0.0), true, [0.0, 0.0]),
        ] {
            assert_eq!(
                fit(room, whole_pixels),
                Rect::from_center_size(room.center(), size.into())
            );
        }
    }
}
