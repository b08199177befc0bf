//! A file's listing, text or picture, shown over the window.

use egui::{Context, Id, Image, Label, Modal, RichText, TextureHandle, TextureOptions, Ui, Vec2};

use super::widgets::scroll_beyond;
use crate::dialect::Dialect;
use crate::media::catalogue::Entry;
use crate::printable::printable;

/// The room that is left around the preview, and the most that it takes.
const MARGINS: Vec2 = Vec2::new(60.0, 110.0);
const LARGEST: Vec2 = Vec2::new(760.0, 720.0);

enum Previewed {
    Text(String),
    Picture(TextureHandle),
}

pub struct Preview {
    title: String,
    content: Previewed,
}

impl Preview {
    pub fn of(context: &Context, entry: &Entry, dialect: Dialect) -> Option<Self> {
        let picture = || {
            let pixels = entry.picture()?;
            Some(Previewed::Picture(super::texture(
                context,
                &pixels,
                TextureOptions::NEAREST,
            )))
        };
        Some(Self {
            title: printable(entry.describe()),
            content: entry
                .listing(dialect)
                .or_else(|| entry.text())
                .map(Previewed::Text)
                .or_else(picture)?,
        })
    }

    /// Draws the preview, and tells whether the user has closed it.
    pub fn show(&self, ui: &Ui) -> bool {
        let room = (ui.ctx().content_rect().size() - MARGINS).min(LARGEST);
        let modal = Modal::new(Id::new("preview")).show(ui.ctx(), |ui| {
            ui.set_max_width(room.x);
            ui.strong(&self.title);
            match &self.content {
                Previewed::Text(text) => {
                    let listing = Label::new(RichText::new(text).monospace()).wrap();
                    let area = scroll_beyond(room.y).id_salt(&self.title);
                    area.auto_shrink([false, true])
                        .show(ui, |ui| ui.add(listing.selectable(true)));
                }
                Previewed::Picture(texture) => _ = ui.add(Image::new(texture).max_size(room)),
            }
            let buttons = ui.horizontal(|ui| {
                let is_closed = ui.button("Close").clicked();
                if let Previewed::Text(text) = &self.content
                    && ui.button("Copy the text").clicked()
                {
                    ui.ctx().copy_text(text.clone());
                }
                is_closed
            });
            buttons.inner
        });
        modal.inner || modal.should_close()
    }
}
