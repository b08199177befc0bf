//! Counting the time that machine code in RAM takes, by the label that each instruction comes under.

use std::collections::BTreeMap;

use super::moment::Moment;
use crate::machine::{Machine, is_rom};
use crate::media::symbols::Symbols;

#[derive(Clone)]
pub struct LabelTally {
    pub label: String,
    /// How often the instruction at the label began.
    pub runs: u64,
    pub t_states: u64,
}

#[derive(Default)]
pub struct CodeProfiler {
    /// Each label's figures, by its address.
    tallies: BTreeMap<u16, LabelTally>,
    /// The address of the label whose code is running, and since when.
    running: Option<(u16, u64)>,
}

impl CodeProfiler {
    /// Call this before each instruction in RAM, and after it.
    pub fn follow(&mut self, machine: &Machine, moment: Moment, symbols: &Symbols) {
        let (now, pc) = (machine.time(), machine.pc());
        if let Some((address, since)) = self.running.take()
            && let Some(tally) = self.tallies.get_mut(&address)
        {
            tally.t_states += now.saturating_sub(since);
        }
        // A halted CPU's PC is past its HALT, which may be the last instruction under a label.
        let label = symbols.label_before(pc.wrapping_sub(machine.is_halted().into()));
        let is_own = |&(_, address): &(&str, u16)| !is_rom(address) && !machine.is_interrupt_due();
        if let Some((label, address)) = label.filter(is_own) {
            let tally = self.tallies.entry(address).or_insert_with(|| LabelTally {
                label: label.into(),
                runs: 0,
                t_states: 0,
            });
            tally.runs += u64::from(moment.address == Some(address));
            self.running = Some((address, now));
        }
    }

    pub fn finish(self) -> Vec<LabelTally> {
        self.tallies.into_values().collect()
    }
}
