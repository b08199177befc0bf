//! The printer pane: the paper, as it comes out.

use egui::{Color32, ColorImage, ScrollArea, TextureHandle, TextureOptions, Ui};

use crate::machine::printer::{self, DOTS, DotRow};
use crate::media::software::title_of;
use crate::printable::printable;
use crate::session::{Command, Session};

/// The paper is shown in sheets of so many rows of dots, since a texture can be only so tall.
const SHEET_ROWS: usize = 256;
const PAPER: Color32 = Color32::from_rgb(0xF4, 0xF2, 0xE8);

#[derive(Default)]
pub struct PrinterPane {
    /// The textures of the sheets that were last in view, each with its number.
    sheets: Vec<(usize, TextureHandle)>,
    /// The printout's size when they were made. A parallel printer adds to a line that is there already.
    size: usize,
}

fn sheet_image(rows: &[DotRow]) -> ColorImage {
    let colour = |is_black: bool| if is_black { Color32::BLACK } else { PAPER };
    ColorImage::new(
        [DOTS, rows.len()],
        rows.iter().flat_map(printer::dots).map(colour).collect(),
    )
}

impl PrinterPane {
    pub fn show(&mut self, ui: &mut Ui, session: &Session, commands: &mut Vec<Command>) {
        let Some(printout) = session
            .operator()
            .printout()
            .filter(|paper| !paper.rows().is_empty())
        else {
            self.sheets.clear();
            ui.weak("LPRINT, LLIST, COPY and a parallel printer's text come out here.");
            return;
        };
        if std::mem::replace(&mut self.size, printout.size()) != self.size {
            self.sheets.clear();
        }
        let buttons = ui.horizontal(|ui| {
            if ui.button("Copy the text").clicked() {
                ui.ctx().copy_text(printout.text().to_string());
            }
            ui.button("Tear off")
                .on_hover_text("Later printing goes to a new file")
                .clicked()
        });
        if let Some(picture) = session.outputs().paper_picture() {
            let place = ui.weak(format!("Saved as {}", title_of(picture)));
            place.on_hover_text(printable(picture.display()));
        }
        let paper = ScrollArea::vertical()
            .auto_shrink(false)
            .stick_to_bottom(true);
        paper.show(ui, |ui| self.paper(ui, printout.rows()));
        if buttons.inner {
            commands.push(Command::TearOffPaper);
        }
    }

    fn paper(&mut self, ui: &mut Ui, rows: &[DotRow]) {
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut earlier = std::mem::take(&mut self.sheets);
        for (number, rows) in rows.chunks(SHEET_ROWS).enumerate() {
            let (_, place) = ui.allocate_space([DOTS as f32, rows.len() as f32].into());
            if ui.is_rect_visible(place) {
                let is_same = |sheet: &mut (usize, TextureHandle)| sheet.0 == number;
                let sheet = earlier.extract_if(.., is_same).next().unwrap_or_else(|| {
                    (
                        number,
                        ui.ctx()
                            .load_texture("paper", sheet_image(rows), TextureOptions::NEAREST),
                    )
                });
                egui::Image::new(&sheet.1).paint_at(ui, place);
                self.sheets.push(sheet);
            }
        }
    }
}
