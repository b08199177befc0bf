//! The tape pane: the deck's buttons, where SAVE goes, and the files of the tape and the disk.

use egui::{Button, Label, ProgressBar, Ui};

use super::catalogue::FileList;
use super::preview::Preview;
use super::widgets::button;
use crate::machine::drive::Drive;
use crate::machine::{Deck, Motor};
use crate::media::tape_index::{TapeIndex, minutes};
use crate::printable::printable;
use crate::session::{Command, FilePurpose, Session};

#[derive(Default)]
pub struct TapePane {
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

impl TapePane {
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
        controls(ui, deck, commands);
        let (position, length) = (position(deck, &list.index), list.index.length());
        let [played, whole] =
            [position, length].map(|time| minutes(time, machine.model().clock_hz));
        let bar = ProgressBar::new(position as f32 / length.max(1) as f32).corner_radius(2);
        ui.add(bar.text(format!("{played} of {whole}")));
        save_target(ui, session, commands);
        ui.separator();
        list.show(ui, machine, commands)
    }
}

fn controls(ui: &mut Ui, deck: &Deck, commands: &mut Vec<Command>) {
    ui.horizontal(|ui| {
        button(ui, "Rewind", Command::RewindTape, commands);
        let play = Button::new("Play").selected(deck.is_playing);
        let tip = "LOAD starts the tape by itself";
        if ui
            .add_enabled(!deck.remaining().is_empty(), play)
            .on_hover_text(tip)
            .clicked()
        {
            commands.push(Command::TapeMotor(Motor::Playing));
        }
        if ui
            .add(Button::new("Stop").selected(deck.motor == Motor::Stopped))
            .clicked()
        {
            commands.push(Command::TapeMotor(Motor::Stopped));
        }
        for (name, purpose) in [
            ("Insert…", FilePurpose::InsertTape),
            ("Save as…", FilePurpose::SaveTape),
        ] {
            button(ui, name, Command::ChooseFile(purpose), commands);
        }
    });
}

fn save_target(ui: &mut Ui, session: &Session, commands: &mut Vec<Command>) {
    let Some(target) = session.outputs().save_tape().target() else {
        return;
    };
    ui.separator();
    let text = printable(format_args!("SAVE adds to {}", target.display()));
    ui.add(Label::new(text).wrap());
    ui.horizontal(|ui| {
        let change = Command::ChooseFile(FilePurpose::SaveTo);
        button(ui, "Change…", change, commands);
        let insert = Command::UseFile(FilePurpose::InsertTape, target.to_path_buf());
        button(ui, "Put that tape in the deck", insert, commands);
    });
}
