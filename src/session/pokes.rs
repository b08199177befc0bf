//! POKEs into the running program: one that is typed, and the trainers of a POK file as switches.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::Session;
use super::recorder::InputEvent;
use crate::formats::pok::Trainer;
use crate::media::software::{Content, Target, title_of};
use crate::media::{ProgramId, symbols};

pub struct Cheat {
    pub trainer: Trainer,
    /// The value that the player gave, for a trainer that asks for one.
    pub value: u8,
    /// What each POKE replaced when the cheat was last switched on.
    replaced: Vec<Option<u8>>,
}

/// The cheats, and the program that they are for.
#[derive(Default)]
pub struct Cheats(Vec<Cheat>, Option<ProgramId>);

fn number<T: TryFrom<u32>>(word: &str) -> Option<T> {
    symbols::number(word)?.try_into().ok()
}

/// Reads `35899,0` or `POKE 0x8C3B,0`, and several of those with colons between them, as magazines
/// print them.
pub fn parse(text: &str) -> Result<Vec<(u16, u8)>> {
    let poke = |statement: &str| {
        let numbers = statement
            .trim()
            .trim_start_matches("poke")
            .replace(',', " ");
        let words: Vec<&str> = numbers.split_whitespace().collect();
        let [address, value] = words
            .try_into()
            .ok()
            .context("a POKE is an address and a value, such as 35899,0")?;
        Ok((
            number(address).with_context(|| format!("{address} is no address from 0 to 65535"))?,
            number(value).with_context(|| format!("{value} is no value from 0 to 255"))?,
        ))
    };
    text.to_ascii_lowercase().split(':').map(poke).collect()
}

impl Cheat {
    fn pokes(&self) -> impl Iterator<Item = (u16, u8)> {
        let pokes = self.trainer.pokes.iter();
        pokes.map(|poke| (poke.address, poke.value.unwrap_or(self.value)))
    }
}

impl Session {
    /// The cheats for the program that is running.
    pub fn cheats(&self) -> &[Cheat] {
        let Cheats(cheats, program) = &self.cheats;
        if *program == Some(self.operator.launch().program) {
            cheats
        } else {
            &[]
        }
    }

    /// Memory tells, so the answer is still right after a rewind or a quick load.
    pub fn is_cheat_on(&self, cheat: &Cheat) -> bool {
        let machine = self.operator.machine();
        cheat
            .pokes()
            .all(|(address, value)| machine.peek(address) == value)
    }

    pub(super) fn set_trainers(&mut self, trainers: &[Trainer]) {
        let cheat = |trainer: &Trainer| Cheat {
            trainer: trainer.clone(),
            // An odd value is less likely than 0 to be in memory already, and so to look switched on.
            value: 99,
            replaced: trainer.pokes.iter().map(|poke| poke.original).collect(),
        };
        let program = Some(self.operator.launch().program);
        self.cheats = Cheats(trainers.iter().map(cheat).collect(), program);
    }

    /// A POK file that has the program's name is for that program.
    pub(super) fn find_trainers_beside(&mut self, program: &Path) {
        let paths = ["pok", "POK"].map(|extension| program.with_extension(extension));
        let Some(path) = paths.iter().find(|path| self.storage().is_file(path)) else {
            return;
        };
        match self
            .storage()
            .read_software(path, Target::default())
            .map(|own| own.content)
        {
            Ok(Content::Trainers(trainers)) => {
                self.set_trainers(&trainers);
                self.messages.show_info(format_args!(
                    "Game > POKEs has the cheats of {}",
                    title_of(path)
                ));
            }
            Ok(_) => {}
            Err(error) => self.messages.show_info(format_args!("warning: {error:#}")),
        }
    }

    /// `value` is for a trainer that asks for one.
    pub(super) fn switch_cheat(&mut self, index: usize, is_on: bool, value: u8) -> Result<()> {
        let cheat = self
            .cheats()
            .get(index)
            .context("that cheat is for another program")?;
        let (name, was_on) = (cheat.trainer.name.clone(), self.is_cheat_on(cheat));
        ensure!(
            !cheat.trainer.needs_128k,
            "\"{name}\" is for a 128K Spectrum"
        );
        let (cheat, machine) = (&mut self.cheats.0[index], self.operator.machine());
        let pokes: Option<Vec<(u16, u8)>> = if is_on {
            if !was_on {
                cheat.replaced = cheat
                    .pokes()
                    .map(|poke| Some(machine.peek(poke.0)))
                    .collect();
            }
            cheat.value = value;
            Some(cheat.pokes().collect())
        } else {
            let pokes = cheat.pokes().zip(&cheat.replaced);
            pokes
                .map(|((address, _), &old)| Some((address, old?)))
                .collect()
        };
        let unknown =
            || format!("\"{name}\" cannot be switched off, since what it replaced is unknown");
        self.poke_all(&pokes.with_context(unknown)?)
    }

    pub(super) fn poke_text(&mut self, text: &str) -> Result<()> {
        let pokes = parse(text)?;
        let describe = |&(address, value): &(u16, u8)| {
            format!(
                "{address} held {} and now holds {value}",
                self.operator.machine().peek(address)
            )
        };
        let message = pokes.iter().map(describe).collect::<Vec<_>>().join("; ");
        self.poke_all(&pokes)?;
        self.messages.show_info(message);
        Ok(())
    }

    fn poke_all(&mut self, pokes: &[(u16, u8)]) -> Result<()> {
        self.note_presses(1);
        for &(address, value) in pokes {
            self.operator.poke(address, value);
            self.recorder.add(InputEvent::Poked(address, value));
            let is_changed = self.operator.machine().peek(address) == value;
            ensure!(
                is_changed,
                "{address} is in ROM, which a POKE cannot change"
            );
        }
        self.video.show_current_state(&self.operator);
        Ok(())
    }
}
