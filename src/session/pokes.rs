//! POKEs into the running program: those that are typed, and the sets of a POK file as switches.

use anyhow::{Context, Result, ensure};

use super::Session;
use crate::formats::pok::PokeSet;
use crate::machine::Machine;
use crate::media::software::{Content, Software, Target, Unpacked, title_of};
use crate::media::{ProgramId, symbols};
use crate::message::{Message, Remedy};
use crate::notation::InputEvent;
use crate::operator::Operator;

pub struct PokeSwitch {
    set: PokeSet,
    /// One for each POKE that asks for a value.
    values: Vec<u8>,
    /// What each POKE replaced when the set was last switched on.
    replaced: Vec<Option<u8>>,
}

#[derive(Default)]
pub struct PokeSwitches {
    switches: Vec<PokeSwitch>,
    /// The program that they are for.
    program: Option<ProgramId>,
}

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

impl PokeSwitch {
    pub fn set(&self) -> &PokeSet {
        &self.set
    }

    /// The values that the player gave, for the POKEs that ask for one.
    pub fn values(&self) -> &[u8] {
        &self.values
    }

    /// Memory tells, so the answer is still right after a rewind or a quick load.
    pub fn is_on(&self, machine: &Machine) -> bool {
        self.pokes()
            .all(|(address, value)| machine.peek(address) == value)
    }

    fn pokes(&self) -> impl Iterator<Item = (u16, u8)> {
        let (pokes, mut given) = (self.set.pokes.iter(), self.values.iter().copied());
        pokes.filter_map(move |poke| Some((poke.address, poke.value.or_else(|| given.next())?)))
    }
}

impl PokeSwitches {
    pub fn new(sets: &[PokeSet], program: ProgramId) -> Self {
        let switch = |set: &PokeSet| PokeSwitch {
            set: set.clone(),
            // An odd value is less likely than 0 to be in memory already, and so to look switched on.
            values: vec![99; set.asked().count()],
            replaced: set.pokes.iter().map(|poke| poke.original).collect(),
        };
        Self {
            switches: sets.iter().map(switch).collect(),
            program: Some(program),
        }
    }

    fn are_for(&self, operator: &Operator) -> bool {
        self.program == Some(operator.launch().program)
    }

    /// Gives the POKEs that switch a set on or off. `values` are for the POKEs that ask for one.
    pub fn switch(
        &mut self,
        operator: &Operator,
        index: usize,
        is_on: bool,
        values: &[u8],
    ) -> Result<Vec<(u16, u8)>> {
        ensure!(
            self.are_for(operator) && index < self.switches.len(),
            "those POKEs are for another program"
        );
        let (switch, machine) = (&mut self.switches[index], operator.machine());
        let name = switch.set.name.clone();
        ensure!(!switch.set.needs_128k, "\"{name}\" is for a 128K Spectrum");
        if !is_on {
            let pokes = switch.pokes().zip(&switch.replaced);
            let undoing: Option<Vec<_>> = pokes
                .map(|((address, _), &old)| Some((address, old?)))
                .collect();
            return undoing.with_context(|| {
                format!("\"{name}\" cannot be switched off, since what it replaced is unknown")
            });
        }
        if !switch.is_on(machine) {
            switch.replaced = switch
                .pokes()
                .map(|poke| Some(machine.peek(poke.0)))
                .collect();
        }
        (switch.values.iter_mut().zip(values)).for_each(|(old, &new)| *old = new);
        Ok(switch.pokes().collect())
    }
}

impl Session {
    /// Those for the program that is running.
    pub fn poke_switches(&self) -> &[PokeSwitch] {
        if self.poke_switches.are_for(&self.operator) {
            &self.poke_switches.switches
        } else {
            &[]
        }
    }

    /// A POK file that is in the program's zip, or has its name, is for that program.
    pub(super) fn find_pokes_for(&mut self, program: &Unpacked) {
        let paths = ["pok", "POK"].map(|extension| program.path.with_extension(extension));
        let beside = paths.iter().find(|path| self.storage().is_file(path));
        let read = match (&program.pok, beside) {
            (Some(pok), _) => {
                Software::from_unpacked((**pok).clone(), Target::default(), None, &|_| Ok(()))
            }
            (None, Some(path)) => self.storage().read_software(path, Target::default()),
            (None, None) => return,
        };
        match read {
            Ok(Software {
                content: Content::Pokes(sets),
                file,
                ..
            }) => {
                self.poke_switches = PokeSwitches::new(&sets, self.operator.launch().program);
                let text = format!(
                    "{} has POKEs for this program",
                    title_of(file.source.as_ref())
                );
                self.show(Message::news(text).with_remedy(Remedy::Pokes));
            }
            Ok(_) => {}
            Err(error) => self.show(Message::from(error).into_warning()),
        }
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
        self.show(Message::news(message));
        Ok(())
    }

    /// Makes all of the POKEs, or none.
    pub(super) fn poke_all(&mut self, pokes: &[(u16, u8)]) -> Result<()> {
        let machine = self.operator.machine();
        for &(address, value) in pokes {
            ensure!(
                machine.is_ram(address) || machine.peek(address) == value,
                "{address} is in ROM, which a POKE cannot change. Nothing was poked"
            );
        }
        self.note_presses(1);
        for &(address, value) in pokes {
            self.operator
                .input(InputEvent::Poke((address, vec![value])));
        }
        self.video.show_current_state(&self.operator);
        Ok(())
    }
}
