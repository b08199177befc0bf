//! POK files, which list the POKEs that change a game, such as for endless lives.
//!
//! A row `Nname` begins a set of POKEs. Each `M bank address value original` adds a POKE to it, and the
//! last has Z in place of M. A row `Y` ends the file.

use anyhow::{Context, Result, bail, ensure};

const MOST_SETS: usize = 1000;
/// This bit of a bank means that the POKE goes to memory as it is mapped.
const ANY_BANK: u32 = 8;
/// From here up, a 128K Spectrum switches banks. A 48K machine always has bank 0 there.
const BANKED_START: u32 = 0xC000;
const ASK_FOR_VALUE: u32 = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Poke {
    pub address: u16,
    /// With none, the player chooses the value.
    pub value: Option<u8>,
    /// What the game has there, if the file says.
    pub original: Option<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PokeSet {
    pub name: String,
    pub pokes: Vec<Poke>,
    pub needs_128k: bool,
}

/// Each row that is not blank, with its number, its first letter and the rest.
fn rows(text: &str) -> impl Iterator<Item = (usize, char, &str)> {
    text.lines().zip(1..).filter_map(|(row, number)| {
        let mut characters = row.trim().chars();
        Some((
            number,
            characters.next()?.to_ascii_uppercase(),
            characters.as_str().trim(),
        ))
    })
}

fn numbers(fields: &str) -> Option<[u32; 4]> {
    let numbers: Option<Vec<u32>> = fields
        .split_whitespace()
        .map(|field| field.parse().ok())
        .collect();
    numbers?.try_into().ok()
}

pub fn is_pok(text: &str) -> bool {
    let mut rows = rows(text);
    matches!(rows.next(), Some((_, 'N', _)))
        && matches!(rows.find(|row| row.1 != 'N'), Some((_, 'M' | 'Z', rest)) if numbers(rest).is_some())
}

impl PokeSet {
    fn add(&mut self, fields: &str) -> Result<()> {
        let [bank, address, value, original] = numbers(fields)
            .context("a POKE needs four numbers: bank, address, value and original")?;
        let byte = |number: u32| {
            u8::try_from(number)
                .ok()
                .with_context(|| format!("{number} is no byte"))
        };
        self.needs_128k |= bank & ANY_BANK == 0 && bank != 0 && address >= BANKED_START;
        self.pokes.push(Poke {
            address: (address.try_into().ok())
                .with_context(|| format!("{address} is no address"))?,
            value: (value != ASK_FOR_VALUE).then(|| byte(value)).transpose()?,
            // Files have 0 where nobody has looked the original up.
            original: (original != 0).then(|| byte(original)).transpose()?,
        });
        Ok(())
    }

    pub fn asks_for_value(&self) -> bool {
        self.pokes.iter().any(|poke| poke.value.is_none())
    }
}

pub fn read(text: &str) -> Result<Vec<PokeSet>> {
    let mut sets: Vec<PokeSet> = Vec::new();
    for (number, letter, rest) in rows(text) {
        match (letter, sets.last_mut()) {
            ('N', _) => sets.push(PokeSet {
                name: rest.into(),
                pokes: Vec::new(),
                needs_128k: false,
            }),
            ('M' | 'Z', Some(set)) => set.add(rest).with_context(|| format!("row {number}"))?,
            ('Y', _) => break,
            _ => bail!("row {number}: a row of a POK file starts with N, M, Z or Y"),
        }
        ensure!(
            sets.len() <= MOST_SETS,
            "row {number}: it has over {MOST_SETS} sets of POKEs"
        );
    }
    sets.retain(|set| !set.pokes.is_empty());
    Ok(sets)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sets_are_read_as_their_authors_have_typed_them() {
        let text = "NLives\r\nZ  8 35899 256   0\r\n\r\nNLevel 2\r\nm 8 24000 1 53\r\nZ 3 50000 0 0\r\nY\r\n\x1A";
        assert!(is_pok(text));
        let [lives, level] = &read(text).unwrap()[..] else {
            panic!()
        };
        assert!(lives.name == "Lives" && lives.asks_for_value() && !lives.needs_128k);
        assert!(level.pokes[0].original == Some(53) && level.needs_128k);
    }

    #[test]
    fn a_listing_under_a_title_is_no_pok_file() {
        assert!(!is_pok("NUMBERS\nMake a guess\n10 PRINT 1"));
    }

    #[test]
    fn a_mistake_is_told_with_its_row() {
        for (row, cause) in [
            ("Z 8 70000 1 0", "70000 is no address"),
            ("Z 8 1 300 0", "300 is no byte"),
            ("Z 8 1", "four numbers"),
            ("?", "starts with N"),
        ] {
            let error = format!("{:#}", read(&format!("Na\n{row}")).unwrap_err());
            assert!(
                error.starts_with("row 2") && error.contains(cause),
                "{error}"
            );
        }
    }
}
