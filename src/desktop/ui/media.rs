//! The media pane: the cartridge, the disk and the tape that are in, each with its own buttons.

use egui::{Button, Label, ProgressBar, RichText, Ui};

use super::catalogue::FileList;
use super::preview::Preview;
use super::widgets::{button, labelled_row};
use crate::machine::drive::Drive;
use crate::machine::{CHUNK_SIZE, Deck, Motor};
use crate::media::software::title_of;
use crate::media::tape_index::{TapeIndex, minutes};
use crate::operator::running::Medium;
use crate::printable::printable;
use crate::session::{Command, FilePurpose, Session};

#[derive(Default)]
pub struct MediaPane {
    /// The list, with the deck and the drive that it describes.
    listed: Option<(Deck, Option<Drive>, FileList)>,
}

/// The T-states from the start of the tape to the head.
fn position(deck: &Deck, index: &TapeIndex) -> u64 {
    let (segment, pulse) = (deck.position.segment, deck.position.pulse as u64);
    let start = index.times[segment];
    deck.remaining().first().map_or(start, |at_head| {
        let length = index.times[segment + 1] - start;
        start + length / at_head.pulse_count().max(1) as u64 * pulse
    })
}

impl MediaPane {
    /// Gives the preview that the user has asked for, if any.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        commands: &mut Vec<Command>,
    ) -> Option<Preview> {
        let machine = session.operator().machine();
        let (deck, drive) = (machine.deck(), machine.drive());
        self.listed.take_if(|(listed_deck, listed_drive, _)| {
            let has_same_files = match (listed_drive, drive) {
                (Some(listed), Some(drive)) => listed.holds_same_files(drive),
                (listed, drive) => listed.is_none() && drive.is_none(),
            };
            !has_same_files || !listed_deck.holds_same_tape(deck)
        });
        let (.., list) = self
            .listed
            .get_or_insert_with(|| (deck.clone(), drive.cloned(), FileList::of(machine)));
        let has_tape = !deck.segments().is_empty();
        if machine.has_cartridge() {
            cartridge(ui, session, commands);
        }
        if let Some(drive) = drive {
            disk(ui, session, drive, commands);
        }
        if has_tape {
            tape(ui, session, &list.index, commands);
        } else if drive.is_none() {
            empty_deck(ui, session, commands);
        }
        list.show(ui, machine, commands)
    }
}

/// Such as `Tape: game.tap`, with a button that changes the medium.
fn heading(
    ui: &mut Ui,
    kind: &str,
    name: Option<String>,
    purpose: FilePurpose,
    commands: &mut Vec<Command>,
) {
    let text = name.map_or(kind.into(), |name| format!("{kind}: {name}"));
    labelled_row(ui, Label::new(RichText::new(text).strong()), |ui| {
        button(ui, "Insert…", Command::ChooseFile(purpose), commands)
            .on_hover_text(purpose.title());
    });
}

fn name_of(medium: &Medium) -> Option<String> {
    medium.software.as_ref().map(|software| software.title())
}

fn cartridge(ui: &mut Ui, session: &Session, commands: &mut Vec<Command>) {
    let operator = session.operator();
    let name = operator
        .setup()
        .cartridge
        .as_ref()
        .map(|cartridge| cartridge.title());
    heading(
        ui,
        "Cartridge",
        name,
        FilePurpose::InsertCartridge,
        commands,
    );
    let chunks = operator.machine().cartridge();
    let sizes = [("ROM", false), ("RAM", true)]
        .into_iter()
        .filter_map(|(name, is_ram)| {
            let count = chunks.iter().filter(|chunk| chunk.is_ram == is_ram).count();
            (count > 0).then(|| format!("{} KB of {name}", count * CHUNK_SIZE / 1024))
        });
    let sizes = RichText::new(sizes.collect::<Vec<_>>().join(", ")).weak();
    labelled_row(ui, Label::new(sizes), |ui| {
        button(ui, "Eject", Command::EjectCartridge, commands)
            .on_hover_text("This restarts the machine");
    });
    ui.separator();
}

fn disk(ui: &mut Ui, session: &Session, drive: &Drive, commands: &mut Vec<Command>) {
    let name = name_of(&session.operator().running().disk);
    heading(ui, "Disk", name, FilePurpose::InsertTape, commands);
    let files = match drive.files().count() {
        1 => "1 file".into(),
        count => format!("{count} files"),
    };
    ui.weak(format!("{files}. My files keeps what is saved to it."));
    ui.separator();
}

fn tape(ui: &mut Ui, session: &Session, index: &TapeIndex, commands: &mut Vec<Command>) {
    let (name, machine) = (
        name_of(&session.operator().running().tape),
        session.operator().machine(),
    );
    heading(ui, "Tape", name, FilePurpose::InsertTape, commands);
    transport(ui, machine.deck(), commands);
    let (position, length) = (position(machine.deck(), index), index.length());
    let [played, whole] = [position, length].map(|time| minutes(time, machine.model().clock_hz));
    let bar = ProgressBar::new(position as f32 / length.max(1) as f32).corner_radius(2);
    ui.add(bar.text(format!("{played} of {whole}")));
    save_target(ui, session, commands);
    ui.separator();
}

fn empty_deck(ui: &mut Ui, session: &Session, commands: &mut Vec<Command>) {
    heading(
        ui,
        "No tape or disk",
        None,
        FilePurpose::InsertTape,
        commands,
    );
    save_target(ui, session, commands);
}

fn transport(ui: &mut Ui, deck: &Deck, commands: &mut Vec<Command>) {
    ui.horizontal(|ui| {
        button(ui, "Rewind", Command::RewindTape, commands);
        let play = Button::new("Play").selected(deck.is_playing);
        let play = ui.add_enabled(!deck.remaining().is_empty(), play);
        if play
            .on_hover_text("LOAD starts the tape by itself")
            .clicked()
        {
            commands.push(Command::TapeMotor(Motor::Playing));
        }
        let stop = Button::new("Stop").selected(deck.motor == Motor::Stopped);
        if ui.add(stop).clicked() {
            commands.push(Command::TapeMotor(Motor::Stopped));
        }
        button(
            ui,
            "Save as…",
            Command::ChooseFile(FilePurpose::SaveTape),
            commands,
        );
    });
}

fn save_target(ui: &mut Ui, session: &Session, commands: &mut Vec<Command>) {
    let Some(target) = session.outputs().save_tape().target() else {
        return;
    };
    let text = RichText::new(format!("SAVE adds to {}", title_of(target))).weak();
    labelled_row(ui, Label::new(text), |ui| {
        let insert = Command::UseFile(FilePurpose::InsertTape, target.to_path_buf());
        button(ui, "Insert it", insert, commands);
        let change = button(
            ui,
            "Change…",
            Command::ChooseFile(FilePurpose::SaveTo),
            commands,
        );
        change.on_hover_text(printable(target.display()));
    });
}
