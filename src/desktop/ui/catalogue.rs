//! The files of the disk and the tape, each with its buttons.

use std::ops::Range;

use egui::{Align, Button, Label, Layout, RichText, ScrollArea, Ui};

use super::preview::Preview;
use crate::machine::Machine;
use crate::media::catalogue::{Catalogue, Entry, Location};
use crate::media::tape_index::{TapeIndex, minutes};
use crate::printable::printable;
use crate::session::{Command, FilePurpose};

/// Two lines: the file's name beside its buttons, and its details.
const ROW_HEIGHT: f32 = 42.0;

enum CatalogueRow {
    /// The index of an entry in the catalogue.
    File(usize),
    /// A stretch of tape that holds no file, with its segment.
    Signal(usize, String),
    End(usize),
}

impl CatalogueRow {
    /// A disk's file has none.
    fn segment(&self, catalogue: &Catalogue) -> Option<usize> {
        match *self {
            Self::File(index) => match catalogue.entries[index].location {
                Location::Tape(segment) => Some(segment),
                Location::Disk(..) => None,
            },
            Self::Signal(segment, _) | Self::End(segment) => Some(segment),
        }
    }
}

/// A long recording is slow to index, so this is kept for as long as the tape and the disk are.
pub struct FileList {
    catalogue: Catalogue,
    pub index: TapeIndex,
    rows: Vec<CatalogueRow>,
    /// The row at the tape's head when the list was last drawn, and the rows that were in view.
    shown: Option<(usize, Range<usize>)>,
}

impl FileList {
    pub fn of(machine: &Machine) -> Self {
        let segments = machine.deck().segments();
        let (catalogue, index) = (Catalogue::of_machine(machine), TapeIndex::of(segments));
        let files = (0..catalogue.entries.len()).map(CatalogueRow::File);
        let mut rows: Vec<CatalogueRow> = files.collect();
        let signals = index.entries.iter().filter(|entry| entry.number.is_none());
        rows.extend(signals.map(|entry| CatalogueRow::Signal(entry.segment, entry.text.clone())));
        rows.extend((!segments.is_empty()).then_some(CatalogueRow::End(segments.len())));
        rows.sort_by_key(|row| row.segment(&catalogue));
        Self {
            catalogue,
            index,
            rows,
            shown: None,
        }
    }

    /// The file that is being read, or else the one that comes next.
    fn row_at_head(&self, machine: &Machine) -> usize {
        let head = machine.deck().position.segment;
        let next_block = self
            .index
            .entries
            .iter()
            .find(|entry| entry.segment >= head);
        let next = Some(next_block.map_or(usize::MAX, |entry| entry.segment));
        let after = self
            .rows
            .partition_point(|row| row.segment(&self.catalogue) <= next);
        after.saturating_sub(1)
    }

    /// Gives the preview that the user has asked for, if any.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        machine: &Machine,
        commands: &mut Vec<Command>,
    ) -> Option<Preview> {
        if self.rows.is_empty() {
            return None;
        }
        let has_tape = !machine.deck().segments().is_empty();
        let at_head = has_tape.then(|| self.row_at_head(machine));
        let mut area = ScrollArea::vertical().auto_shrink(false);
        // The list follows the head, but stays where the user has scrolled it while the tape rests.
        if let Some(row) = at_head
            && self.shown.as_ref().is_none_or(|(before, in_view)| {
                *before != row && !(in_view.start + 1..in_view.end.saturating_sub(2)).contains(&row)
            })
        {
            let step = ROW_HEIGHT + ui.spacing().item_spacing.y;
            area = area.vertical_scroll_offset(row.saturating_sub(2) as f32 * step);
        }
        let mut preview = None;
        let in_view = area.show_rows(ui, ROW_HEIGHT, self.rows.len(), |ui, in_view| {
            for number in in_view.clone() {
                let size = [ui.available_width(), ROW_HEIGHT].into();
                ui.allocate_ui(size, |ui| {
                    ui.set_height(ROW_HEIGHT);
                    let is_at_head = Some(number) == at_head;
                    let asked = self.row(ui, &self.rows[number], is_at_head, machine, commands);
                    preview = preview.take().or(asked);
                });
            }
            in_view
        });
        self.shown = Some((at_head.unwrap_or_default(), in_view.inner));
        preview
    }

    fn row(
        &self,
        ui: &mut Ui,
        row: &CatalogueRow,
        is_at_head: bool,
        machine: &Machine,
        commands: &mut Vec<Command>,
    ) -> Option<Preview> {
        let (name, details) = match row {
            CatalogueRow::File(index) => {
                let entry = &self.catalogue.entries[*index];
                (
                    entry.path(),
                    entry.damage().unwrap_or_else(|| entry.describe()),
                )
            }
            CatalogueRow::Signal(_, text) => ("A signal".into(), text.clone()),
            CatalogueRow::End(_) => ("The end of the tape".into(), String::new()),
        };
        let (name, details) = (printable(name), printable(details));
        let mut preview = None;
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if let CatalogueRow::File(index) = *row {
                    preview = buttons(ui, &self.catalogue.entries[index], index, machine, commands);
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    match row.segment(&self.catalogue) {
                        Some(segment) => {
                            let time = minutes(self.index.times[segment], machine.model().clock_hz);
                            let label = Button::selectable(is_at_head, format!("{time}  {name}"))
                                .truncate();
                            let response = ui.add(label).on_hover_text("Click to wind to here");
                            commands
                                .extend(response.clicked().then_some(Command::WindTape(segment)));
                        }
                        None => _ = ui.add(Label::new(RichText::new(name).strong()).truncate()),
                    }
                });
            });
        });
        ui.add(Label::new(RichText::new(details).weak()).truncate());
        preview
    }
}

/// They are added from the right.
fn buttons(
    ui: &mut Ui,
    entry: &Entry,
    index: usize,
    machine: &Machine,
    commands: &mut Vec<Command>,
) -> Option<Preview> {
    let extensions = entry.extensions();
    let mut button = |label: &str, is_offered: bool| is_offered && ui.button(label).clicked();
    let saves = button("Save…", !extensions.is_empty());
    let shows = button("List", extensions.contains(&"bas"))
        | button("Show", extensions.contains(&"png"))
        | button("Read", extensions.contains(&"txt"));
    let runs = button("Run", extensions.contains(&"bas"));
    commands.extend(saves.then_some(Command::ChooseFile(FilePurpose::SaveFile(index))));
    commands.extend(runs.then_some(Command::RunFile(index)));
    shows.then(|| Preview::of(ui.ctx(), entry, machine.dialect()))?
}
