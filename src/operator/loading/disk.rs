//! Opening a disk: its chosen program, or else its boot program if that can run, or else CAT.

use anyhow::{Context, Result, bail};

use super::boot_trial::BootTrial;
use super::loader::{Load, Loader};
use super::opening::{self, Loading, Opening};
use crate::machine::drive::{Drive, DriveRequest};
use crate::media::catalogue::{Catalogue, Location};
use crate::media::software::Software;
use crate::operator::{LoadOptions, Operator, Start};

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
                    (None, Location::Disk(_, index)) => DriveRequest::Run(index),
                    (damage, _) => bail!("{source}: {}", damage.unwrap_or_default()),
                }
            }
            None => {
                warnings.extend(software.damage_warning());
                self.boot_request(source, drive, &catalogue)
            }
        };
        let mut loading = self.begin_disk_load(drive, start, request, options);
        (loading.source, loading.warnings) = (source.clone(), warnings);
        if software.choice.is_none() && request != DriveRequest::Catalogue {
            loading.boot_trial = Some(begin_trial(drive, start, request));
        }
        if options.keeps_other_medium {
            self.keep_tape_of((&loading.previous.0, &loading.previous.1));
        }
        Ok(Opening::Loading(loading))
    }

    fn boot_request(&mut self, source: &str, drive: &Drive, catalogue: &Catalogue) -> DriveRequest {
        let fault = match drive.boot_file() {
            Some(index) => match catalogue.entries[index].damage() {
                None => return DriveRequest::Run(index),
                damage => damage,
            },
            None => None,
        };
        self.events
            .extend(opening::showing_catalogue(source, fault));
        DriveRequest::Catalogue
    }

    fn begin_disk_load(
        &mut self,
        drive: &Drive,
        start: &Start,
        request: DriveRequest,
        options: LoadOptions,
    ) -> Box<Loading> {
        let previous = self.switch_on(start);
        *self.machine.drive_mut() = Some(drive.after_restart());
        self.debugger.begin_loading(0);
        Box::new(Loading {
            loader: Loader::start(Load::Disk(request), options, &mut self.machine),
            boot_trial: None,
            previous,
            source: String::new(),
            warnings: Vec::new(),
        })
    }
}

fn begin_trial(drive: &Drive, start: &Start, request: DriveRequest) -> BootTrial {
    let mut spare = Operator::new(start.launch.setup.clone());
    let loading = spare.begin_disk_load(drive, start, request, LoadOptions::default());
    spare.opening = Opening::Loading(loading);
    BootTrial::new(spare)
}
