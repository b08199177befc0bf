//! The debugger as the operator offers it.

use super::profile::Profile;
use super::{Debugger, Stop};
use crate::operator::Operator;

impl Operator {
    pub fn debugger(&self) -> Option<&Debugger> {
        self.debugger.as_ref()
    }

    /// Switches it on, if need be.
    pub fn debug(&mut self) -> &mut Debugger {
        self.debugger.get_or_insert_default()
    }

    pub fn take_debugger(&mut self) -> Option<Debugger> {
        self.machine.log_accesses(false);
        self.debugger.take()
    }

    pub fn is_stopped(&self) -> bool {
        self.debugger
            .as_ref()
            .is_some_and(|debugger| debugger.stop.is_some())
    }

    /// The profiles so far, with the time of the line that is still running.
    pub fn take_profiles(&mut self) -> Vec<Profile> {
        let Some(mut profiler) = self
            .debugger
            .as_mut()
            .and_then(|debugger| debugger.profiler.take())
        else {
            return Vec::new();
        };
        profiler.turn_to(&self.machine, None);
        profiler.profiles
    }

    /// Goes back to where the last statement began, and tells whether that was remembered.
    pub fn step_back(&mut self) -> bool {
        let now = self.machine.time();
        let steps = self
            .debugger
            .as_mut()
            .and_then(|debugger| debugger.steps.as_mut());
        let moment = steps.and_then(|steps| steps.back_to(now.checked_sub(1)?));
        let Some(snapshot) = moment
            .filter(|moment| moment.tick < now)
            .and_then(|moment| moment.snapshot())
        else {
            return false;
        };
        self.go_back_to(&snapshot);
        self.debug().stop = Some(Stop::Goal);
        true
    }
}
