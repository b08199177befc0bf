//! Opening a disk: its chosen program, or else its boot program if that can run, or else CAT.

use anyhow::{Context, Result, bail};

use super::loader::{Load, Loader};
use super::opening::{Loading, Opening};
use crate::machine::Keys;
use crate::machine::drive::{Drive, Request};
use crate::media::catalogue::{Catalogue, Location};
use crate::media::software::Software;
use crate::operator::{Event, LoadOptions, Operator, Start, dos};

/// A boot program counts as running if it has not failed after this many frames, loading included.
const TRIAL_FRAMES: usize = 900;

impl Operator {
    pub(super) fn open_disk(
        &mut self,
        software: &Software,
        drive: &Drive,
        start: &Start,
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
                self.boot_request(source, drive, start, &catalogue)
            }
        };
        let mut loading = self.begin_disk_load(drive, start, request, options);
        (loading.source, loading.warnings) = (source.clone(), warnings);
        if options.keeps_other_medium {
            self.keep_tape_of((&loading.previous.0, &loading.previous.1));
        }
        Ok(Opening::Loading(loading))
    }

    fn boot_request(
        &mut self,
        source: &str,
        drive: &Drive,
        start: &Start,
        catalogue: &Catalogue,
    ) -> Request {
        let boot = drive
            .boot_file()
            .map(|index| (index, &catalogue.entries[index]));
        let reason = match boot {
            None => "has no boot program".to_string(),
            Some((index, entry)) => match entry.damage().or_else(|| trial_run(drive, start, index))
            {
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

    fn begin_disk_load(
        &mut self,
        drive: &Drive,
        start: &Start,
        request: Request,
        options: LoadOptions,
    ) -> Box<Loading> {
        let previous = self.switch_on(start);
        *self.machine.drive_mut() = Some(drive.after_restart());
        self.debugger.begin_loading(0);
        Box::new(Loading {
            loader: Loader::start(Load::Disk(request), options, &mut self.machine),
            previous,
            source: String::new(),
            warnings: Vec::new(),
        })
    }
}

/// Runs a file on a spare machine, and gives the first thing that goes wrong.
fn trial_run(drive: &Drive, start: &Start, index: usize) -> Option<String> {
    let mut spare = Operator::new(start.launch.setup.clone());
    let loading = spare.begin_disk_load(drive, start, Request::Run(index), LoadOptions::default());
    spare.opening = Opening::Loading(loading);
    let mut dos_failure = None;
    for _ in 0..TRIAL_FRAMES {
        spare.run_frame(Keys::NONE);
        for event in spare.take_events() {
            match event {
                // The program may catch this with ON ERR, as one does that looks for its own file.
                Event::Warning(text) if spare.warnings.is_from_dos(&text) => {
                    dos_failure = Some(text)
                }
                Event::Warning(text) => return Some(text),
                Event::BasicError(report) => {
                    return Some(dos_failure.unwrap_or(report.to_string()));
                }
                _ => {}
            }
        }
    }
    // No program can do without a statement or a call that is not emulated.
    dos_failure.filter(|text| text.ends_with(dos::NOT_EMULATED))
}
