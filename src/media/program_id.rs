//! Telling programs apart by their content. A title is only for showing.

use std::fmt;
use std::str::FromStr;

use super::catalogue::{Choice, Location};
use super::software::{Content, Software};
use crate::digest;

/// A medium, and one of its programs. A reset, another model or another file name leaves it the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ProgramId {
    /// The short hash of the medium's content.
    pub medium: u64,
    /// The program that starts when none is chosen is 0.
    number: u32,
}

impl ProgramId {
    pub fn of_medium(medium: u64) -> Self {
        Self { medium, number: 0 }
    }

    /// For a program of which only the title is known, as in what earlier releases stored.
    pub fn titled(title: &str) -> Self {
        Self::of_medium(digest::short(["title ", title]))
    }

    /// Whatever is typed at the prompt, with no file opened.
    pub fn basic() -> Self {
        Self::titled(BASIC)
    }

    pub fn of(software: &Software) -> Self {
        let chosen = software.chosen_entry().and_then(|entry| {
            let mut programs = numbers(software).into_iter();
            programs.find(|program| program.0 == entry.location)
        });
        Self {
            medium: software.medium_id(),
            number: chosen.map_or(0, |(_, number)| number),
        }
    }

    /// The choice that starts this program of its medium.
    pub fn choice_in(self, software: &Software) -> Option<Choice> {
        if self.number == 0 {
            return None;
        }
        let index = numbers(software)
            .iter()
            .position(|program| program.1 == self.number)?;
        Some(Choice::Place(index + 1))
    }
}

pub const BASIC: &str = "BASIC";

/// A number for each program. A disk's are made from names, since saving may change the places.
fn numbers(software: &Software) -> Vec<(Location, u32)> {
    let boot = match &software.content {
        Content::Disk(drive) => drive.boot_file(),
        _ => None,
    };
    let catalogue = software.catalogue();
    let programs = catalogue.programs().zip(0..);
    let numbered = programs.map(|(entry, index)| match entry.location {
        Location::Tape(_) => (entry.location, index),
        Location::Disk(_, file) if Some(file) == boot => (entry.location, 0),
        Location::Disk(..) => (entry.location, digest::short([entry.path()]) as u32 | 1),
    });
    numbered.collect()
}

/// Such as `00c0ffee00c0ffee`, or `00c0ffee00c0ffee.2`.
impl fmt::Display for ProgramId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.number {
            0 => write!(formatter, "{:016x}", self.medium),
            number => write!(formatter, "{:016x}.{number:x}", self.medium),
        }
    }
}

impl FromStr for ProgramId {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (medium, number) = text.split_once('.').unwrap_or((text, "0"));
        Ok(Self {
            medium: u64::from_str_radix(medium, 16)?,
            number: u32::from_str_radix(number, 16)?,
        })
    }
}
