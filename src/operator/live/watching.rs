//! Running a file again whenever it is saved.

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Result, bail};

use super::{Session, title_of};
use crate::basic::{self, Listing};
use crate::operator::software::{Content, Software};

const LOOKING_INTERVAL: Duration = Duration::from_millis(150);

type Stamp = Option<(SystemTime, u64)>;

pub struct Watched {
    path: PathBuf,
    next_look: Instant,
    /// The file as it was at the last look, and when it was last read.
    seen: Stamp,
    read: Stamp,
    /// The lines of the program that is running, which need no checking again.
    good_lines: HashSet<Vec<u8>>,
}

impl Watched {
    pub fn new(path: PathBuf) -> Self {
        let mut watched = Self {
            path,
            next_look: Instant::now(),
            seen: None,
            read: None,
            good_lines: HashSet::new(),
        };
        watched.read = watched.stamp();
        if let Ok(Software {
            content: Content::Listing(listing),
            ..
        }) = Software::read(&watched.path)
        {
            watched
                .good_lines
                .extend(basic::typed_lines(&listing.program));
        }
        watched
    }

    fn stamp(&self) -> Stamp {
        let metadata = fs::metadata(&self.path).ok()?;
        Some((metadata.modified().ok()?, metadata.len()))
    }

    /// An editor may take the file away or write it in parts, so it must have been still for a look.
    fn has_been_saved(&mut self, now: Instant) -> bool {
        if now < self.next_look {
            return false;
        }
        self.next_look = now + LOOKING_INTERVAL;
        let stamp = self.stamp();
        let is_still = std::mem::replace(&mut self.seen, stamp) == stamp;
        is_still && stamp.is_some() && std::mem::replace(&mut self.read, stamp) != stamp
    }
}

impl Session {
    pub(super) fn look_at_watched_file(&mut self, now: Instant) {
        let Some(mut watched) = self.watched.take() else {
            return;
        };
        if watched.has_been_saved(now) {
            match self.run_again(&mut watched) {
                Ok(()) => {
                    self.tell_outcome(Ok(()));
                    self.messages.say(format_args!(
                        "{} was saved, and runs again",
                        watched.path.display()
                    ));
                }
                Err(error) => self
                    .messages
                    .complain(format_args!("{error:#}. The last good program goes on")),
            }
        }
        self.watched = Some(watched);
    }

    fn run_again(&mut self, watched: &mut Watched) -> Result<()> {
        let software = Software::read(&watched.path)?;
        if let Content::Listing(listing) = &software.content {
            self.check_syntax(listing, watched)?;
        }
        self.start_program(&software, &watched.path, &title_of(&watched.path))
    }

    fn check_syntax(&self, listing: &Listing, watched: &mut Watched) -> Result<()> {
        let lines = basic::typed_lines(&listing.program);
        let changed = lines
            .iter()
            .filter(|line| !watched.good_lines.contains(*line));
        if let Some(line) = self.operator.first_refused(changed.cloned().collect()) {
            let row = listing.rows.get(&line).copied().unwrap_or(1);
            bail!(
                "{}:{row}: line {line} has a syntax error",
                watched.path.display()
            );
        }
        watched.good_lines = lines.into_iter().collect();
        Ok(())
    }
}
