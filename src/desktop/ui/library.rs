//! The library: a search field, the shelves, and a card for each program.

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use egui::text::LayoutJob;
use egui::{
    Align, Align2, Color32, Event, FocusDirection, FontId, Id, Key, Label, Layout, Modal, Rect,
    RichText, Sense, Stroke, StrokeKind, TextEdit, TextStyle, TextureHandle, Ui, UiBuilder, Vec2,
};

use super::widgets::{button, labelled_row, paint_picture, scroll_in_rest};
use super::{modal_frame, theme};
use crate::desktop::folder_scanner;
use crate::media::software::title_of;
use crate::message::Message;
use crate::printable::{plain_error, printable};
use crate::session::command::{LibraryCommand, Shelf};
use crate::session::library::{Library, LibraryEntry, Results};
use crate::session::settings::Change;
use crate::session::{Command, FilePurpose, Session};

/// The room that is left around the library, and the most that it takes.
const MARGINS: Vec2 = Vec2::new(40.0, 40.0);
const LARGEST: Vec2 = Vec2::new(1200.0, 900.0);
const THUMBNAIL: Vec2 = Vec2::new(96.0, 72.0);
const PADDING: f32 = 5.0;
const CARD_HEIGHT: f32 = THUMBNAIL.y + 2.0 * PADDING;
const NARROWEST_CARD: f32 = 280.0;
/// A frame reads pictures for this long, and leaves the rest to the next.
const PICTURE_TIME: Duration = Duration::from_millis(6);
/// About 20 MB of textures.
const MOST_PICTURES: usize = 256;

#[derive(Default)]
pub struct LibraryView {
    pictures: HashMap<PathBuf, Option<TextureHandle>>,
    /// How far the cards are scrolled.
    offset: f32,
    /// The selected place when it was last brought into view, and the shelf and the search then.
    followed: Option<(usize, Shelf, String)>,
}

fn search_field() -> Id {
    Id::new("library search")
}

/// Takes the keys that move and start, before the search field can. Any typing goes to that field.
fn take_keys(ui: &Ui) -> Vec<LibraryCommand> {
    let focused = ui.memory(|memory| memory.focused());
    let mut is_on_button = focused.is_some_and(|id| id != search_field());
    let mut commands = Vec::new();
    let mut take = |event: &Event| match event {
        Event::Key {
            key: Key::Enter, ..
        } if is_on_button => false,
        Event::Key {
            key,
            pressed: true,
            modifiers,
            ..
        } if modifiers.is_none()
            && let Some(command) = LibraryCommand::of_key(&format!("{key:?}")) =>
        {
            commands.push(command);
            is_on_button = false;
            true
        }
        _ => {
            is_on_button &= !matches!(event, Event::Text(text) if text != " ");
            false
        }
    };
    ui.input_mut(|input| input.events.retain(|event| !take(event)));
    if !is_on_button && focused != Some(search_field()) {
        ui.memory_mut(|memory| memory.request_focus(search_field()));
    }
    if !commands.is_empty() {
        // egui would move the focus at an arrow key.
        ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
    }
    commands
}

impl LibraryView {
    pub fn show(
        &mut self,
        ui: &Ui,
        session: &Session,
        library: &Library,
        commands: &mut Vec<Command>,
    ) {
        let size = (ui.ctx().content_rect().size() - MARGINS).clamp(Vec2::ZERO, LARGEST);
        let modal = Modal::new(Id::new("library")).frame(modal_frame(ui));
        let modal = modal.show(ui.ctx(), |ui| {
            let (place, _) = ui.allocate_exact_size(size, Sense::hover());
            let ui = &mut ui.new_child(UiBuilder::new().max_rect(place));
            ui.spacing_mut().item_spacing.y = 6.0;
            let keyed = match ui.memory(|memory| memory.allows_interaction(ui.layer_id())) {
                true => take_keys(ui),
                false => Vec::new(),
            };
            labelled_row(ui, Label::new(RichText::new("Library").heading()), |ui| {
                button(
                    ui,
                    "Close",
                    Command::Library(LibraryCommand::Close),
                    commands,
                );
            });
            show_search(ui, library, commands);
            commands.extend(keyed.into_iter().map(Command::Library));
            show_shelves(ui, library, commands);
            if library.shelf() == Shelf::Own {
                show_folders(ui, session, library, commands);
            }
            self.show_cards(ui, session, library, commands);
        });
        if modal.should_close() {
            commands.push(Command::Library(LibraryCommand::Close));
        }
    }

    fn show_cards(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        library: &Library,
        commands: &mut Vec<Command>,
    ) {
        let (results, room) = (library.results(), ui.available_size());
        let columns = ((room.x / NARROWEST_CARD) as usize).max(1);
        if columns != results.columns() {
            commands.push(Command::Library(LibraryCommand::Columns(columns)));
        }
        let mut area = scroll_in_rest("library");
        let selection = Some((results.selected(), library.shelf(), results.search().into()));
        if self.followed != selection {
            self.followed = selection;
            let top = (results.selected() / columns) as f32 * CARD_HEIGHT;
            area =
                area.vertical_scroll_offset(self.offset.max(top + CARD_HEIGHT - room.y).min(top));
        }
        if self.pictures.len() > MOST_PICTURES {
            self.pictures.clear();
        }
        let deadline = Instant::now() + PICTURE_TIME;
        ui.spacing_mut().item_spacing = Vec2::ZERO;
        let rows = results.count().div_ceil(columns);
        let shown = area.show_rows(ui, CARD_HEIGHT, rows, |ui, rows| {
            let size = Vec2::new(ui.available_width() / columns as f32, CARD_HEIGHT);
            for row in rows {
                ui.horizontal(|ui| {
                    for place in row * columns..(row + 1) * columns {
                        if let Some(entry) = results.at(place) {
                            let picture = self.picture(ui, session, entry, deadline);
                            show_card(ui, size, (results, place), picture, commands);
                        }
                    }
                });
            }
        });
        self.offset = shown.state.offset.y;
    }

    fn picture(
        &mut self,
        ui: &Ui,
        session: &Session,
        entry: &LibraryEntry,
        deadline: Instant,
    ) -> Option<&TextureHandle> {
        let path = entry.picture.as_ref()?;
        if !self.pictures.contains_key(path) {
            if Instant::now() > deadline {
                ui.ctx().request_repaint();
                return None;
            }
            let pixels = folder_scanner::picture(path).or_else(|| session.library_picture(path));
            let texture = pixels.map(|pixels| super::thumbnail(ui.ctx(), &pixels));
            self.pictures.insert(path.clone(), texture);
        }
        self.pictures[path].as_ref()
    }
}

fn show_search(ui: &mut Ui, library: &Library, commands: &mut Vec<Command>) {
    let mut text = library.results().search().to_string();
    let field = TextEdit::singleline(&mut text)
        .id(search_field())
        .hint_text(library.shelf().search_hint())
        .return_key(None)
        .margin(PADDING);
    if ui.add(field.desired_width(f32::INFINITY)).changed() {
        commands.push(Command::Library(LibraryCommand::Search(text)));
    }
}

fn show_shelves(ui: &mut Ui, library: &Library, commands: &mut Vec<Command>) {
    let showing = |shelf| Command::Library(LibraryCommand::Show(shelf));
    ui.horizontal(|ui| {
        for shelf in Shelf::ALL {
            let tab = ui.selectable_label(shelf == library.shelf(), shelf.label());
            commands.extend(tab.clicked().then(|| showing(shelf)));
        }
        ui.add(Label::new(RichText::new(library.summary()).weak()).truncate());
    });
    if let Some(problem) = library.problem() {
        ui.horizontal_wrapped(|ui| {
            ui.colored_label(theme::error(ui), problem);
            button(ui, "Try again", showing(library.shelf()), commands);
        });
    }
}

fn show_folders(ui: &mut Ui, session: &Session, library: &Library, commands: &mut Vec<Command>) {
    ui.horizontal_wrapped(|ui| {
        let adding = Command::ChooseFile(FilePurpose::LibraryFolder);
        button(ui, "Add a folder…", adding, commands);
        for folder in &session.settings().library_folders {
            let removal = Command::Set(Change::LibraryFolder(folder.clone(), false));
            let hint = format!("Take {} out of the library", printable(folder.display()));
            button(ui, &format!("{} ×", title_of(folder)), removal, commands).on_hover_text(hint);
        }
        ui.weak(library.folder_note());
    });
}

fn show_card(
    ui: &mut Ui,
    size: Vec2,
    (results, place): (&Results, usize),
    picture: Option<&TextureHandle>,
    commands: &mut Vec<Command>,
) {
    let Some(entry) = results.at(place) else {
        return;
    };
    // Tab passes over the cards, which the arrow keys reach.
    let (card, response) = ui.allocate_exact_size(size, Sense::CLICK);
    if response.clicked() {
        commands.push(Command::Library(LibraryCommand::Start(Some(place))));
    }
    let (painter, visuals) = (ui.painter(), ui.visuals());
    if response.hovered() {
        painter.rect_filled(card, PADDING, visuals.widgets.inactive.weak_bg_fill);
    }
    if place == results.selected() {
        let outline = Stroke::new(2.0, theme::accent(ui));
        painter.rect_stroke(card, PADDING, outline, StrokeKind::Inside);
    }
    let inside = card.shrink(PADDING);
    let frame = Rect::from_min_size(inside.min, THUMBNAIL);
    if picture.is_some() {
        paint_picture(ui, picture, frame);
    } else {
        let (letter, [red, green, blue]) = entry.monogram();
        painter.rect_filled(frame, 0, Color32::from_rgb(red, green, blue));
        let font = FontId::proportional(THUMBNAIL.y / 2.0);
        painter.text(
            frame.center(),
            Align2::CENTER_CENTER,
            letter,
            font,
            Color32::WHITE,
        );
    }
    let beside = inside.with_min_x(frame.right() + 2.0 * PADDING);
    let layout = Layout::top_down(Align::Min);
    let ui = &mut ui.new_child(
        UiBuilder::new()
            .id_salt(place)
            .max_rect(beside)
            .layout(layout),
    );
    ui.spacing_mut().item_spacing.y = 2.0;
    let title = RichText::new(&entry.title).strong().size(14.0);
    ui.add(Label::new(title).truncate());
    let mut details = LayoutJob::simple(
        entry.details.clone(),
        TextStyle::Body.resolve(ui.style()),
        ui.visuals().weak_text_color(),
        beside.width(),
    );
    details.wrap.max_rows = 2;
    ui.add(Label::new(details).wrap());
    if let Some(page) = &entry.page
        && ui.link("Its page").on_hover_text(page).clicked()
        && let Err(error) = open::that_detached(page)
    {
        let error = plain_error(error).context(format!("cannot start a browser for {page}"));
        commands.push(Command::Show(Message::from(error)));
    }
}
