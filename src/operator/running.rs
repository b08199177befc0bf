//! Which program the machine is running, and where its tape and its disk came from.

use std::collections::HashSet;
use std::sync::Arc;

use crate::basic::split_lines;
use crate::basic::system::{E_LINE, PROG, VARS, WORKSP};
use crate::formats::snapshot::run_notes::{Arrival, RunNotes};
use crate::machine::Machine;
use crate::media::catalogue::{Catalogue, Entry};
use crate::media::launch::Launch;
use crate::media::software::{Content, Software};

/// An edit line with nothing typed in it has an ENTER and an end mark.
const EMPTY_EDIT_LINE: u16 = 0x800D;

/// The tape or the disk that is in.
#[derive(Clone, Default)]
pub struct Medium {
    /// There is none for what a snapshot has brought.
    pub software: Option<Arc<Software>>,
    pub arrival: Arrival,
}

/// It goes back with the machine in a rewind.
#[derive(Clone)]
pub struct Running {
    pub launch: Launch,
    pub tape: Medium,
    pub disk: Medium,
    /// Until then, whatever is in memory was put there by the launched program.
    has_been_at_prompt: bool,
    /// The program as a Spectrum's, once running has shown it to be one.
    pub(super) relaunch: Option<Arc<Launch>>,
    /// The question of a relaunch is settled.
    pub(super) has_relaunch_verdict: bool,
}

/// Where the BASIC program in memory has come from.
pub enum Provenance {
    /// The medium, or else there is no telling, as in a game that has overwritten BASIC.
    Medium,
    /// Most of it is one of the medium's programs.
    Edited,
    /// The user has typed or loaded these lines, which may be none, in place of the medium's.
    Other(Vec<u8>),
}

/// The lines of the BASIC program in memory.
pub fn program_in(machine: &Machine) -> Vec<u8> {
    machine.peek_bytes(machine.peek_word(PROG)..machine.peek_word(VARS))
}

impl Medium {
    /// For a medium that stays in while another program starts.
    pub fn left_in(&self) -> Self {
        let arrival = match self.arrival {
            Arrival::Inserted => Arrival::Inserted,
            Arrival::Launched | Arrival::LeftIn => Arrival::LeftIn,
        };
        Self {
            arrival,
            ..self.clone()
        }
    }
}

impl Running {
    pub fn new(launch: Launch) -> Self {
        let (mut tape, mut disk) = (Medium::default(), Medium::default());
        match launch.software.as_ref().map(|software| &software.content) {
            Some(Content::Tape(_) | Content::Listing(_)) => tape.software = launch.software.clone(),
            Some(Content::Disk(_)) => disk.software = launch.software.clone(),
            Some(_) => {}
            None => tape.arrival = Arrival::LeftIn,
        }
        Self {
            launch,
            tape,
            disk,
            has_been_at_prompt: false,
            relaunch: None,
            has_relaunch_verdict: false,
        }
    }

    pub fn resumed(launch: Launch, notes: &RunNotes) -> Self {
        let mut running = Self::new(launch);
        running.has_been_at_prompt = notes.has_been_at_prompt;
        // The user has chosen to go on with the run as it is.
        running.has_relaunch_verdict = true;
        for (medium, arrival) in [
            (&mut running.tape, notes.tape),
            (&mut running.disk, notes.disk),
        ] {
            medium.arrival = arrival;
            medium.software.take_if(|_| arrival != Arrival::Launched);
        }
        running
    }

    /// After the prompt, a call may be of the user's own making, and a restart would lose their work.
    pub(super) fn may_relaunch(&self) -> bool {
        !self.has_relaunch_verdict && !self.has_been_at_prompt
    }

    pub fn has_been_at_prompt(&self) -> bool {
        self.has_been_at_prompt
    }

    pub fn notes(&self, machine: &Machine) -> RunNotes {
        let battery = self.launch.battery.as_ref();
        RunNotes {
            tape: self.tape.arrival,
            disk: self.disk.arrival,
            recorded: machine.deck().recorded(),
            has_been_at_prompt: self.has_been_at_prompt,
            battery: battery.map(|(id, name)| (*id, name.to_string())),
        }
    }

    /// Call this after each frame, once the program has loaded. A loaded program that starts by itself
    /// leaves its LOAD in the edit line, which BASIC empties only for its next command.
    pub fn watch_for_prompt(&mut self, machine: &Machine) {
        let line = machine.peek_word(E_LINE);
        let end = machine.peek_word(WORKSP).wrapping_sub(2);
        // With keys typed ahead, no frame may end with the line empty. Its number then shows the editor at work.
        let is_numbered = line < end && machine.peek(line).is_ascii_digit();
        self.has_been_at_prompt |=
            machine.peek_word(end) == EMPTY_EDIT_LINE && (line == end || is_numbered);
    }

    /// Compares the program in memory with those in `catalogue`.
    pub fn provenance(&self, machine: &Machine, catalogue: &Catalogue) -> Provenance {
        let program = program_in(machine);
        let lines = split_lines(&program);
        let supplied: Vec<Vec<u8>> = catalogue.programs().filter_map(Entry::program).collect();
        let needs_no_program = supplied.is_empty() || machine.has_cartridge();
        if !self.has_been_at_prompt
            || lines.iter().any(|line| !line.is_complete)
            || supplied.contains(&program)
            || program.is_empty() && needs_no_program
        {
            return Provenance::Medium;
        }
        let supplied_lines = supplied.iter().flat_map(|program| split_lines(program));
        let supplied_lines: HashSet<&[u8]> = supplied_lines.map(|line| line.bytes).collect();
        let shared = lines
            .iter()
            .filter(|line| supplied_lines.contains(line.bytes));
        if 2 * shared.map(|line| line.bytes.len()).sum::<usize>() > program.len() {
            Provenance::Edited
        } else {
            Provenance::Other(program)
        }
    }
}
