//! POK files, which list the POKEs that change a game, such as for endless lives.
//!
//! A row `Nname` begins a set of POKEs. Each `M bank address value original` adds a POKE to it, and the
//! last has Z in place of M. A row `Y` ends the file.

use anyhow::{Context, Result, bail, ensure};

use crate::basic;

const COMMENT_MARKS: [char; 4] = ['#', ';', '/', '\''];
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

/// Each row that is no comment and is not blank, with its number, its first letter and the rest.
fn rows(text: &str) -> impl Iterator<Item = (usize, char, &str)> {
    text.lines().zip(1..).filter_map(|(row, number)| {
        let mut characters = row.trim().chars();
        let letter = characters
            .next()
            .filter(|first| !COMMENT_MARKS.contains(first))?;
        Some((
            number,
            letter.to_ascii_uppercase(),
            characters.as_str().trim(),
        ))
    })
}

/// The numbers of an M or Z row, up to any comment.
fn numbers(fields: &str) -> Option<Vec<u32>> {
    let fields = fields.split(COMMENT_MARKS).next()?.split([' ', '\t', ',']);
    let fields = fields.filter(|field| !field.is_empty());
    fields.map(|field| field.parse().ok()).collect()
}

/// Whether the row is meant as a POKE, even if it is mistyped. "Z80 code" and "M is for menu" are not.
fn is_poke(&(_, letter, rest): &(usize, char, &str)) -> bool {
    let fields = rest.split([' ', '\t', ',']);
    let numbers = fields.filter(|field| field.parse::<u32>().is_ok());
    matches!(letter, 'M' | 'Z') && (numbers.count() > 1 || rest.parse::<u32>().is_ok())
}

pub fn is_pok(text: &str) -> bool {
    let mut from_name = rows(text).skip_while(|row| row.1 != 'N');
    from_name.any(|row| is_poke(&row)) && !basic::is_listing(text)
}

impl PokeSet {
    fn add(&mut self, fields: &str) -> Result<()> {
        let [bank, address, value, original] = numbers(fields)
            .and_then(|numbers| numbers.try_into().ok())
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

    /// The address of each POKE whose value the player chooses.
    pub fn asked(&self) -> impl Iterator<Item = u16> {
        let asking = self.pokes.iter().filter(|poke| poke.value.is_none());
        asking.map(|poke| poke.address)
    }
}

pub fn read(text: &str) -> Result<Vec<PokeSet>> {
    let mut sets: Vec<PokeSet> = Vec::new();
    // Any text may stand before the first POKE, and after a Y, which another file may follow.
    let mut is_among_pokes = false;
    for row @ (number, letter, rest) in rows(text) {
        is_among_pokes |= is_poke(&row);
        match (letter, sets.last_mut()) {
            ('N', _) => sets.push(PokeSet {
                name: rest.into(),
                pokes: Vec::new(),
                needs_128k: false,
            }),
            _ if !is_among_pokes => {}
            ('M' | 'Z', Some(set)) => set.add(rest).with_context(|| format!("row {number}"))?,
            ('Y', _) => is_among_pokes = false,
            _ => bail!("row {number}: a row of a POK file starts with N, M, Z or Y"),
        }
        ensure!(
            sets.len() <= MOST_SETS,
            "row {number}: it has over {MOST_SETS} sets of POKEs"
        );
    }
    sets.retain(|set| !set.pokes.is_empty());
    ensure!(
        !sets.is_empty(),
        "it has no POKE: that is a row such as `NLives`, and then `Z 8 35899 0 0`"
    );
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
        assert!(lives.name == "Lives" && lives.asked().eq([35899]) && !lives.needs_128k);
        assert!(level.pokes[0].original == Some(53) && level.needs_128k);
    }

    #[test]
    fn comments_and_files_that_were_joined_are_read_past() {
        let text = "# Game\nMade by Zed\nNLives\n; tried\nZ 8,35899,0,0 ; 53\nY\nMore\nNTime\nZ 8 24000 1 0\nY";
        assert!(is_pok(text));
        let names: Vec<String> = read(text)
            .unwrap()
            .into_iter()
            .map(|set| set.name)
            .collect();
        assert_eq!(names, ["Lives", "Time"]);
        assert!(is_pok("NLives\nZ 8 35899 0\nY"));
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
            let error = format!("{:#}", read(&format!("Na\nM 8 1 1 0\n{row}")).unwrap_err());
            assert!(
                error.starts_with("row 3") && error.contains(cause),
                "{error}"
            );
        }
    }
}
