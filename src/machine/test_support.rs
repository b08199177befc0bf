//! Running a machine in a test, with no operator to serve its hooks.

use super::{Event, FrameRun, Hook, Keys, Machine, Traps, Watch};

#[derive(Debug, PartialEq, Eq)]
pub struct Happenings {
    pub events: Vec<Event>,
    pub hooks: Vec<Hook>,
}

impl Machine {
    pub(super) fn run_frame(&mut self, keys: Keys) -> Happenings {
        self.run_frame_with(Watch::Nothing, |_| Some(keys))
    }

    pub(super) fn run_frame_with(
        &mut self,
        watch: Watch,
        mut keys: impl FnMut(&mut Self) -> Option<Keys>,
    ) -> Happenings {
        self.run_frame_with_traps(watch, &Traps::default(), &mut keys)
    }

    pub(super) fn run_frame_with_traps(
        &mut self,
        watch: Watch,
        traps: &Traps,
        keys: &mut dyn FnMut(&mut Self) -> Option<Keys>,
    ) -> Happenings {
        let (mut run, mut hooks) = (FrameRun::begin(self, watch, traps), Vec::new());
        while let Some(hook) = run.next_hook(self, keys) {
            if let Hook::RomEntry(entry) = hook {
                self.watch_return_from(entry);
            }
            hooks.push(hook);
        }
        let events = self.take_events();
        Happenings { events, hooks }
    }
}
