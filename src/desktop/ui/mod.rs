//! The menus, the status line and the panes, around the machine's picture.

mod auto_hide;
mod basic;
mod breakpoints;
mod catalogue;
mod code_view;
mod controls;
mod debug_controls;
mod dialog;
mod file_chooser;
mod folder;
mod help;
mod keyboard;
mod library;
mod media;
mod memory_view;
mod menus;
mod my_files;
mod notices;
mod pokes;
mod preview;
mod printer;
mod slots;
mod status_line;
#[cfg(test)]
mod tests;
mod theme;
mod toolbar;
mod variables;
mod widgets;
mod wording;
mod z80;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use egui::{
    Color32, ColorImage, Context, Frame, Panel, Pos2, Rect, TextureHandle, TextureOptions, Ui,
    UiBuilder, Vec2,
};

use super::canvas::{NoGpu, PICTURE};
use crate::debugger::DebugMode;
use crate::machine::TapePosition;
use crate::machine::picture::{HEIGHT, Picture, Rgb, WIDTH};
use crate::message::Message;
use crate::session::command::{MENUS, Terms};
use crate::session::input::controls::Controller;
use crate::session::library::Library;
use crate::session::settings::{Settings, SidePane};
use crate::session::{Command, Dialog, FilePurpose, Offer, Session};
use auto_hide::AutoHide;
use basic::BasicPane;
use breakpoints::BreakpointList;
use dialog::OpenDialog;
use file_chooser::FileChooser;
use keyboard::KeyboardPane;
use library::LibraryView;
use media::MediaPane;
use menus::Menus;
use notices::Notices;
use preview::Preview;
use printer::PrinterPane;
use toolbar::Toolbar;
use z80::Z80Pane;

pub use theme::set_style;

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

#[derive(Default)]
pub struct Interface {
    shows_help: bool,
    chooser: Option<FileChooser>,
    /// The folder in which the next file chooser opens. At first that is the current folder.
    folder: Option<PathBuf>,
    dialog: Option<OpenDialog>,
    library: Option<LibraryView>,
    auto_hide: AutoHide,
    preview: Option<Preview>,
    toolbar: Toolbar,
    pub notices: Notices,
    media: MediaPane,
    printer: PrinterPane,
    keyboard: KeyboardPane,
    basic: BasicPane,
    z80: Z80Pane,
    breakpoints: BreakpointList,
}

/// All that the window shows of the session. It needs drawing only when this changes.
#[derive(PartialEq)]
pub struct VisibleState {
    pub title: String,
    picture: (Rc<Picture>, bool),
    status: String,
    steering: Option<String>,
    has_program_ended: bool,
    settings: Settings,
    opening_progress: Option<String>,
    offer: Option<Offer>,
    messages: [Option<Message>; 3],
    tape: Option<(TapePosition, bool)>,
    paper_rows: usize,
    library: Option<u32>,
    debugged_moment: Option<u64>,
}

impl VisibleState {
    pub fn of(session: &Session) -> Self {
        let (picture, flash_swapped) = session.picture();
        let (operator, machine) = (session.operator(), session.operator().machine());
        let moment = match session.is_paused() {
            true => machine.time(),
            false => machine.frames() / FRAMES_PER_PANE_REDRAW,
        };
        let deck = machine.deck();
        let messages = session.messages();
        Self {
            title: session.caption(),
            picture: (picture.clone(), flash_swapped && picture.has_flash()),
            status: session.status(),
            steering: session.steering_label(Controller::Keyboard),
            has_program_ended: session.has_program_ended(),
            settings: session.settings().clone(),
            opening_progress: session.opening_progress(),
            offer: session.offer(),
            messages: [messages.risk(), messages.error(), messages.info()]
                .map(|message| message.cloned()),
            tape: (session.settings().side_pane == SidePane::Tape)
                .then_some((deck.position, deck.is_playing)),
            debugged_moment: (operator.debugger().mode() != DebugMode::Off).then_some(moment),
            library: session.library().map(Library::revision),
            paper_rows: operator
                .printout()
                .map_or(0, |printout| printout.rows().len()),
        }
    }
}

/// The open pane decides whether a step is a statement or an instruction.
pub fn debug_mode(pane: SidePane) -> DebugMode {
    match pane {
        SidePane::Basic => DebugMode::Statements,
        SidePane::Z80 => DebugMode::Instructions,
        SidePane::None | SidePane::Tape | SidePane::Printer => DebugMode::Off,
    }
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

/// The size of the picture with the chosen border.
pub fn image_size(settings: &Settings) -> Vec2 {
    settings.border.image_size().map(|side| side as f32).into()
}

impl Interface {
    /// Tells whether the help was open.
    pub fn hide_help(&mut self) -> bool {
        std::mem::take(&mut self.shows_help)
    }

    pub fn toggle_help(&mut self) {
        self.shows_help ^= true;
    }

    /// Whether something is open that takes the keys from the machine.
    pub fn is_modal(&self) -> bool {
        self.preview.is_some() || self.has_dialog()
    }

    /// Whether something is open for which the machine waits.
    pub fn has_dialog(&self) -> bool {
        self.chooser.is_some() || self.dialog.is_some()
    }

    pub fn open_dialog(&mut self, dialog: Dialog) {
        self.dialog = Some(OpenDialog::new(dialog));
    }

    pub fn choose_file(&mut self, purpose: FilePurpose, stem: &str) {
        let folder = self.folder.as_deref().unwrap_or(Path::new("."));
        self.chooser = Some(FileChooser::new(purpose, folder, stem));
    }

    pub fn confirm_replacing(&mut self, purpose: FilePurpose, path: &Path) {
        self.chooser = Some(FileChooser::confirming(purpose, path));
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        no_gpu: Option<NoGpu>,
        commands: &mut Vec<Command>,
    ) {
        let settings = session.settings();
        theme::follow(ui.ctx(), settings.theme);
        let has_pane = settings.keyboard_pane || settings.side_pane != SidePane::None;
        // On the full screen the bars lie over the picture, so that it stays still as they come and go.
        let is_bare = settings.full_screen && !has_pane;
        if is_bare {
            show_picture(ui, settings);
        }
        if session.library().is_none() && self.library.take().is_some() {
            // The search field gives up the focus, so that the next key goes to the machine.
            ui.memory_mut(egui::Memory::stop_text_input);
        }
        let is_asking = self.shows_help || self.is_modal();
        let has_bars = !is_bare || self.auto_hide.shows_bars(ui, is_asking);
        if has_bars {
            self.show_bars(ui, session, no_gpu, commands);
        }
        self.show_panes(ui, session, commands);
        if !is_bare {
            show_picture(ui, settings);
        }
        self.notices.show(ui, session, commands);
        self.shows_help = self.shows_help && !help::show(ui, session);
        self.preview.take_if(|preview| preview.show(ui));
        let had_dialog = self.has_dialog();
        if let Some(library) = session.library() {
            let view = self.library.get_or_insert_default();
            view.show(ui, session, library, commands);
        }
        self.dialog
            .take_if(|dialog| dialog.show(ui, session, commands));
        if let Some(closed) = self
            .chooser
            .take_if(|chooser| chooser.show(ui, session, commands))
        {
            self.folder = Some(closed.folder().into());
        }
        if had_dialog && !self.has_dialog() {
            // The field gives up the focus now, so that the next key goes to the machine.
            ui.memory_mut(egui::Memory::stop_text_input);
            ui.ctx().request_repaint();
        }
    }

    fn show_bars(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        no_gpu: Option<NoGpu>,
        commands: &mut Vec<Command>,
    ) {
        let [top, bottom] = [Panel::top("menus"), Panel::bottom("status")]
            .map(|bar| bar.show_separator_line(false));
        show_panel(ui, top, BAR_HEIGHT, |ui| {
            egui::MenuBar::new().ui(ui, |ui| {
                Menus {
                    session,
                    no_gpu,
                    commands,
                }
                .items(ui, MENUS);
                self.toolbar.show(ui, session, commands);
            })
        });
        show_panel(ui, bottom, BAR_HEIGHT, |ui| {
            if status_line::show(ui, session, commands) {
                self.notices.show_problem();
            }
        });
    }

    fn show_panes(&mut self, ui: &mut Ui, session: &Session, commands: &mut Vec<Command>) {
        if session.settings().keyboard_pane {
            show_panel(ui, Panel::bottom("keyboard"), KEYBOARD_HEIGHT, |ui| {
                self.keyboard.show(ui, commands)
            });
        }
        let pane = session.settings().side_pane;
        if pane == SidePane::None {
            return;
        }
        let (panel, breakpoints) = (Panel::right("side"), &mut self.breakpoints);
        show_panel(ui, panel, side_width(pane), |ui| {
            pane_tabs(ui, session, commands);
            match pane {
                SidePane::None => {}
                SidePane::Basic => self.basic.show(ui, session, breakpoints, commands),
                SidePane::Z80 => self.z80.show(ui, session, breakpoints, commands),
                SidePane::Tape => {
                    let asked = self.media.show(ui, session, commands);
                    self.preview = asked.or(self.preview.take());
                }
                SidePane::Printer => self.printer.show(ui, session, commands),
            }
        });
    }
}

/// Gives a panel exactly `size`. egui would shift a panel whose content overflows, so the content
/// goes into a child whose size the panel never learns.
fn show_panel<R>(ui: &mut Ui, panel: Panel, size: f32, content: impl FnOnce(&mut Ui) -> R) -> R {
    let panel = panel.resizable(false).exact_size(size);
    panel
        .show(ui, |ui| content(&mut ui.new_child(UiBuilder::new())))
        .inner
}

/// The picture takes the room that the panels so far have left.
fn show_picture(ui: &Ui, settings: &Settings) {
    let (room, density) = (ui.available_rect_before_wrap(), ui.pixels_per_point());
    let place = fit(room * density, image_size(settings), settings.whole_pixels) / density;
    let whole = Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0));
    ui.painter().image(PICTURE, place, whole, Color32::WHITE);
}

/// A picture of the machine's whole screen, for egui to draw.
fn texture(context: &Context, pixels: &[Rgb], options: TextureOptions) -> TextureHandle {
    let image = ColorImage::from_rgb([WIDTH, HEIGHT], pixels.as_flattened());
    context.load_texture("screen", image, options)
}

/// The same at a quarter of the width, with each square of pixels mixed, so that text does not break up.
fn thumbnail(context: &Context, pixels: &[Rgb]) -> TextureHandle {
    const SIDE: usize = 4;
    let size = [WIDTH / SIDE, HEIGHT / SIDE];
    let mixed = (0..size[0] * size[1]).flat_map(|index| {
        let corner = SIDE * (index / size[0] * WIDTH + index % size[0]);
        let square = (0..SIDE * SIDE).map(move |at| pixels[corner + at / SIDE * WIDTH + at % SIDE]);
        [0, 1, 2].map(|part| {
            (square
                .clone()
                .map(|pixel| usize::from(pixel[part]))
                .sum::<usize>()
                / (SIDE * SIDE)) as u8
        })
    });
    let image = ColorImage::from_rgb(size, &mixed.collect::<Vec<u8>>());
    context.load_texture("thumbnail", image, TextureOptions::LINEAR)
}

fn modal_frame(ui: &Ui) -> Frame {
    Frame::popup(ui.style()).inner_margin(12.0)
}

/// Centres `image` in `room`, as large as it will go. Both are in the screen's own pixels.
fn fit(room: Rect, image: Vec2, whole_pixels: bool) -> Rect {
    let largest = (room.size() / image).min_elem().max(0.0);
    // One machine pixel is two picture pixels. In a small window, uneven scaling is unreadable.
    let is_whole = largest >= 0.5 && (whole_pixels || largest < 0.625);
    let size = image
        * if is_whole {
            (largest * 2.0).floor() / 2.0
        } else {
            largest
        };
    Rect::from_min_size((room.center() - size / 2.0).round(), size.round())
}

/// The top row of a side pane, from which the others can be chosen.
fn pane_tabs(ui: &mut Ui, session: &Session, commands: &mut Vec<Command>) {
    let open = session.settings().side_pane;
    ui.add_space(2.0);
    ui.horizontal(|ui| {
        for pane in PANES {
            let name = Terms::of(session)
                .row(&Command::Pane(pane))
                .map_or("", |row| row.label);
            if ui.selectable_label(pane == open, name).clicked() && pane != open {
                commands.push(Command::Pane(pane));
            }
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            widgets::button(ui, "Close", Command::Pane(open), commands);
        });
    });
    ui.separator();
}
