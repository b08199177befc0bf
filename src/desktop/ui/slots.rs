//! The dialog of a program's quick saves, each with its picture and its time.

use egui::{Button, Label, RichText, Sense, TextureHandle, TextureOptions, Ui, Vec2};

use super::widgets::paint_picture;
use super::{PICTURE_SIZE, theme};
use crate::session::{Command, Session};
use crate::store::{Item, SLOTS};

const NARROWEST_SLOT: f32 = 124.0;
const MOST_COLUMNS: f32 = 3.0;

struct SlotView {
    number: u8,
    save: Option<Item>,
    picture: Option<TextureHandle>,
}

/// Reading a picture is slow, so the slots are kept until a save changes one.
#[derive(Default)]
pub struct SlotsDialog(Vec<SlotView>);

impl SlotsDialog {
    pub fn show(&mut self, ui: &mut Ui, session: &Session, commands: &mut Vec<Command>) {
        if self.0.is_empty() {
            self.0 = SLOTS
                .map(|number| SlotView::read(ui, session, number))
                .collect();
        }
        let count = (ui.available_width() / NARROWEST_SLOT).clamp(1.0, MOST_COLUMNS) as usize;
        for row in self.0.chunks(count) {
            ui.columns(count, |columns| {
                for (slot, ui) in row.iter().zip(columns) {
                    ui.vertical(|ui| slot.show(ui, session, commands));
                }
            });
            ui.add_space(6.0);
        }
        ui.weak("Page Up saves and Page Down loads. They use the slot whose name is coloured.");
        if commands
            .iter()
            .any(|command| matches!(command, Command::QuickSave(_)))
        {
            self.0.clear();
            ui.ctx().request_repaint();
        }
    }
}

impl SlotView {
    fn read(ui: &Ui, session: &Session, number: u8) -> Self {
        let save = session.quick_save_in(number);
        let pixels = save
            .as_ref()
            .and_then(|save| session.my_files().picture_in(&save.path));
        Self {
            number,
            save,
            picture: pixels.map(|pixels| super::texture(ui.ctx(), &pixels, TextureOptions::LINEAR)),
        }
    }

    fn show(&self, ui: &mut Ui, session: &Session, commands: &mut Vec<Command>) {
        let size: Vec2 = PICTURE_SIZE * ui.available_width() / PICTURE_SIZE.x;
        let (place, picture) = ui.allocate_exact_size(size, Sense::click());
        paint_picture(ui, self.picture.as_ref(), place);
        let age = self
            .save
            .as_ref()
            .map(|save| session.my_files().age_of(save));
        let mut text = RichText::new(format!(
            "{}: {}",
            self.number,
            age.unwrap_or("empty".into())
        ));
        if self.number == session.current_slot() {
            text = text.color(theme::accent(ui));
        }
        ui.add(Label::new(text).truncate());
        ui.horizontal(|ui| {
            let (slot, is_used) = (Some(self.number), self.save.is_some());
            let saves = ui.button("Save").clicked();
            let loads = ui.add_enabled(is_used, Button::new("Load")).clicked();
            commands.extend(saves.then_some(Command::QuickSave(slot)));
            commands.extend(
                (loads || is_used && picture.clicked()).then_some(Command::QuickLoad(slot)),
            );
        });
    }
}
