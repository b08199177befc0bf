//! Opening a disk: its chosen program, or else its boot program if that can run, or else CAT.

use anyhow::{Context, Result, bail};

use super::catalogue::{Catalogue, Location};
use super::loader::{Load, Loader};
use super::opening::{Loading, Opening};
use super::software::Software;
use super::{Event, LoadOptions, Operator, dos};
use crate::machine::Keys;
use crate::machine::drive::{Drive, Request};

/// A boot program counts as running if it has not failed after this many frames, loading included.
const TRIAL_FRAMES: usize = 900;

impl Operator {
    pub(super) fn open_disk(
        &mut self,
        software: &Software,
        drive: &Drive,
        options: LoadOptions,
    ) -> Result<Opening> {
        let (source, catalogue) = (&software.file.source, Catalogue::of_drive(drive));
        let mut warnings = software.file.warnings.clone();
        let request = match &software.choice {
            Some(choice) => {
                let entry = catalogue.choose(choice).context(source.clone())?;
                match (entry.damage(), entry.location) {
                    (None, Location::Disk(_, index)) => Request::Run(index),
                    (damage, _) => bail!("{source}: {}", damage.unwrap_or_default()),
                }
            }
            None => {
                warnings.extend(
                    software
                        .damage()
                        .map(|damage| format!("{source}: {damage}")),
                );
                self.boot_request(source, drive, &catalogue)
            }
        };
        let loading = self.begin_disk_load(source, drive, request, options, warnings);
        if software.is_in_machine() {
            self.keep_tape_of(&loading.previous);
        }
        Ok(Opening::Loading(loading))
    }

    fn boot_request(&mut self, source: &str, drive: &Drive, catalogue: &Catalogue) -> Request {
        let boot = dos::boot_file(drive).map(|index| (index, &catalogue.entries[index]));
        let reason = match boot {
            None => "has no boot program".to_string(),
            Some((index, entry)) => match entry.damage().or_else(|| self.trial_run(drive, index)) {
                None => return Request::Run(index),
                Some(fault) => format!("has a boot program that cannot run ({fault})"),
            },
        };
        self.events.extend([
            Event::Info(format!("{source} {reason}, so its catalogue is shown")),
            Event::ShowCatalogue,
        ]);
        Request::Catalogue
    }

    /// Runs a file on a spare machine, and gives the first thing that goes wrong.
    fn trial_run(&self, drive: &Drive, index: usize) -> Option<String> {
        let mut spare = Self::new(self.setup.clone());
        let loading = spare.begin_disk_load(
            "",
            drive,
            Request::Run(index),
            LoadOptions::default(),
            Vec::new(),
        );
        spare.opening = Opening::Loading(loading);
        (0..TRIAL_FRAMES).find_map(|_| {
            spare.run_frame(Keys::NONE);
            spare
                .take_events()
                .into_iter()
                .find_map(|event| match event {
                    Event::Warning(text) => Some(text),
                    Event::BasicError(report) => Some(report.to_string()),
                    _ => None,
                })
        })
    }

    fn begin_disk_load(
        &mut self,
        source: &str,
        drive: &Drive,
        request: Request,
        options: LoadOptions,
        warnings: Vec<String>,
    ) -> Box<Loading> {
        let previous = self.restart(self.setup.switch_on());
        *self.machine.drive_mut() = Some(drive.after_restart());
        self.debugger.begin_loading(0);
        Box::new(Loading {
            loader: Loader::start(Load::Disk(request), options, &mut self.machine),
            previous,
            source: source.into(),
            warnings,
        })
    }
}
