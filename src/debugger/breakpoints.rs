//! The list of breakpoints, and finding the one that the machine has reached.

use super::basic_state;
use super::breakpoint::{Breakpoint, Trigger};
use super::condition::Language;
use super::moment::Moment;
use crate::machine::{Machine, Traps};
use crate::media::symbols::Symbols;

pub struct BreakpointEntry {
    pub breakpoint: Breakpoint,
    pub is_enabled: bool,
    /// How often it has stopped the machine.
    pub hits: u64,
    /// For a change of a variable: the bytes of its value when they were last looked at.
    value: Option<Vec<u8>>,
}

impl BreakpointEntry {
    /// Looks at the variable again. Tells whether it has been made or changed since the last look.
    fn has_changed(&mut self, machine: &Machine) -> bool {
        let Trigger::Change(reference) = &self.breakpoint.trigger else {
            return false;
        };
        let value = basic_state::bytes_of(machine, reference);
        let has_changed = value != self.value.as_deref();
        if has_changed {
            self.value = value.map(<[u8]>::to_vec);
        }
        has_changed && value.is_some()
    }

    fn is_hit(&mut self, machine: &Machine, moment: Moment) -> bool {
        let is_triggered = match self.breakpoint.trigger {
            Trigger::Line(line) => moment.line() == Some(line),
            Trigger::Change(_) => moment.is_between_statements() && self.has_changed(machine),
            Trigger::Address(address) => moment.address == Some(address),
            Trigger::Access(trap) => machine.has_just_made(trap),
        };
        let mut condition = self.breakpoint.condition.iter();
        is_triggered && self.is_enabled && condition.all(|condition| condition.holds(machine))
    }
}

#[derive(Default)]
pub struct Breakpoints(Vec<BreakpointEntry>);

impl Breakpoints {
    pub fn entries(&self) -> &[BreakpointEntry] {
        &self.0
    }

    /// The index of the first breakpoint with this trigger, whatever its condition.
    pub fn position(&self, trigger: &Trigger) -> Option<usize> {
        self.0
            .iter()
            .position(|entry| entry.breakpoint.trigger == *trigger)
    }

    /// The breakpoint takes the place of one with the same trigger, which is how a condition is changed.
    pub fn add(&mut self, breakpoint: Breakpoint, machine: &Machine) {
        self.0
            .retain(|entry| entry.breakpoint.trigger != breakpoint.trigger);
        self.0.push(BreakpointEntry {
            breakpoint,
            is_enabled: true,
            hits: 0,
            value: None,
        });
        self.note_variables(machine);
    }

    pub fn remove(&mut self, index: usize) {
        if index < self.0.len() {
            self.0.remove(index);
        }
    }

    pub fn set_enabled(&mut self, index: usize, is_enabled: bool) {
        if let Some(entry) = self.0.get_mut(index) {
            entry.is_enabled = is_enabled;
        }
    }

    /// Call this when the variables have changed by no doing of the program's.
    pub(super) fn note_variables(&mut self, machine: &Machine) {
        self.0
            .iter_mut()
            .for_each(|entry| _ = entry.has_changed(machine));
    }

    /// Moves each breakpoint with its label. One whose label has gone stays where it was.
    pub(super) fn follow_labels(&mut self, symbols: &Symbols) {
        for BreakpointEntry {
            breakpoint: old, ..
        } in &mut self.0
        {
            if let Ok(new) = Breakpoint::parse(old.kind, &old.place, &old.condition_text, symbols) {
                *old = new;
            }
        }
    }

    pub(super) fn add_traps(&self, traps: &mut Traps) {
        for entry in &self.0 {
            match entry.breakpoint.trigger {
                Trigger::Line(_) | Trigger::Change(_) => traps.statements = true,
                _ if !entry.is_enabled => {}
                Trigger::Address(address) => traps.addresses.push(address),
                Trigger::Access(access) => traps.accesses.push(access),
            }
        }
    }

    /// The first breakpoint that is hit. While `is_loading`, only BASIC's count.
    pub(super) fn hit(
        &mut self,
        machine: &Machine,
        moment: Moment,
        is_loading: bool,
    ) -> Option<Breakpoint> {
        let mut first = None;
        for entry in &mut self.0 {
            let counts = !is_loading || entry.breakpoint.kind.language() == Language::Basic;
            if counts && entry.is_hit(machine, moment) {
                entry.hits += 1;
                first.get_or_insert_with(|| entry.breakpoint.clone());
            }
        }
        first
    }
}
