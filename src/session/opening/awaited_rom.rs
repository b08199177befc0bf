//! A program that will start, or start again, once the user gives the ROM that it needs.

use super::opener::Intent;
use crate::media::Setup;
use crate::media::software::Software;
use crate::message::Remedy;

pub struct AwaitedRom {
    pub remedy: Remedy,
    pub software: Software,
    pub choices: Setup,
    pub intent: Intent,
}

impl AwaitedRom {
    /// `given` is the setup that a ROM's file has been read into.
    pub fn is_in(&self, given: &Setup) -> bool {
        match self.remedy {
            Remedy::NamedRom(digest) => given
                .user_roms()
                .iter()
                .any(|rom| rom.part_with(digest).is_some()),
            _ => false,
        }
    }
}
