//! Opening one file at a time: first reading it, and then loading it into the machine.
//!
//! The old program runs on while a large file is read. Commands wait while a tape loads.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;

use super::reader::{self, BackgroundReader};
use super::watcher::Watcher;
use crate::formats::tape::wav::Progress;
use crate::media::Setup;
use crate::media::catalogue::Choice;
use crate::media::software::{Software, title_of};
use crate::operator::LoadOptions;
use crate::session::command::Command;
use crate::session::environment::Environment;
use crate::session::fetch::Fetch;
use crate::session::recorder::RecordedOperator;

/// About eight minutes of frames. That leaves as long again before FRAMES carries into its third byte.
const LONGEST_HEAD_START: u128 = 30_000;

/// Why a file is being opened.
#[derive(Clone)]
pub enum Intent {
    /// The session's first program, with the script to record from its start.
    First {
        script: Option<PathBuf>,
        is_chosen: bool,
    },
    Open,
    /// A web page has chosen the program. If `is_paused`, it starts just as it does in a script, and then waits.
    Linked {
        is_paused: bool,
    },
    /// To start the running program again.
    Restart,
    /// The program has only just begun, and has turned out to be a Spectrum's. Its run goes on.
    Relaunch,
    /// To start the running program again, and record this script.
    Record(PathBuf),
    /// To start the program at this place on the tape or disk that is in.
    Pick(usize),
    /// To put a tape or disk in, and leave the machine as it is.
    Insert,
    /// The watched file has been saved.
    Rerun,
}

/// A file to open, and how.
pub struct OpenRequest {
    pub path: PathBuf,
    pub choice: Option<Choice>,
    /// The user's choices, or those that a link has brought.
    pub choices: Setup,
    pub intent: Intent,
}

/// How far an opening has come.
pub enum Progression {
    Read(Box<(OpenRequest, Result<Software>)>),
    Loaded(Intent, Result<()>),
}

enum OpeningStage {
    /// A small file is read with no note of progress.
    Reading {
        request: OpenRequest,
        reader: BackgroundReader,
        is_quick: bool,
    },
    /// A tape is coming from the online archive.
    Fetching(OpenRequest, Fetch<Software>),
    Read(OpenRequest, Box<Result<Software>>),
    Loading(String, Intent),
}

pub struct Opener {
    job: Option<OpeningStage>,
    watcher: Option<Watcher>,
    /// The commands that came while a tape was loading.
    waiting: VecDeque<Command>,
}

pub fn progress_text(path: &Path, progress: Option<Progress>) -> String {
    let name = title_of(path);
    match progress {
        None => format!("Reading {name}"),
        Some(Progress {
            attempt: 0,
            percent,
        }) => format!("Reading {name}: {percent}%"),
        Some(Progress { attempt, percent }) => {
            format!("Reading {name}, attempt {}: {percent}%", attempt + 1)
        }
    }
}

/// For a recording, the program starts at the same frame as in a script.
pub fn load_options(environment: &Environment, intent: &Intent, is_recording: bool) -> LoadOptions {
    let as_in_script = LoadOptions {
        keeps_other_medium: intent.picked().is_some(),
        ..LoadOptions::default()
    };
    match intent {
        Intent::Linked { is_paused: true } => as_in_script,
        _ if is_recording => as_in_script,
        _ => LoadOptions {
            is_interactive: true,
            head_start: (environment.platform.date().as_millis() % LONGEST_HEAD_START) as u16,
            ..as_in_script
        },
    }
}

impl Intent {
    fn picked(&self) -> Option<usize> {
        match self {
            Self::Pick(place) => Some(*place),
            _ => None,
        }
    }

    pub fn starts_recording(&self) -> bool {
        matches!(
            self,
            Self::Record(_)
                | Self::First {
                    script: Some(_),
                    ..
                }
        )
    }
}

impl Opener {
    pub fn new(
        environment: &Environment,
        watched: Option<PathBuf>,
        symbol_files: Vec<PathBuf>,
    ) -> Self {
        Self {
            job: None,
            watcher: watched.map(|path| Watcher::new(&*environment.storage, path, symbol_files)),
            waiting: VecDeque::new(),
        }
    }

    pub fn read(&mut self, environment: &Environment, request: OpenRequest) {
        let (path, target) = (&request.path, request.choices.target());
        if environment.storage.online_path(path).is_some() {
            let path = path.clone();
            let fetch = Fetch::start(environment, move |storage| {
                storage.read_software(&path, target)
            });
            return self.job = Some(OpeningStage::Fetching(request, fetch));
        }
        let is_quick = reader::is_quick(&*environment.storage, path);
        let reader = match (&request.intent, &self.watcher) {
            (Intent::Rerun, Some(watcher)) => BackgroundReader::start(
                environment,
                path,
                target,
                watcher.syntax_check(request.choices.running_rom()),
            ),
            _ if is_quick => {
                let read = environment.storage.read_software(path, target);
                return self.job = Some(OpeningStage::Read(request, Box::new(read)));
            }
            _ => BackgroundReader::start(environment, path, target, |_| Ok(())),
        };
        self.job = Some(OpeningStage::Reading {
            request,
            reader,
            is_quick,
        });
    }

    /// Call this once the operator has begun to open the file of this name.
    pub fn follow_load(&mut self, name: String, intent: Intent) {
        self.job = Some(OpeningStage::Loading(name, intent));
    }

    /// While [`Self::is_loading`], the caller must run the operator's frames between polls.
    pub fn poll(&mut self, operator: &mut RecordedOperator) -> Option<Progression> {
        match self.job.take()? {
            OpeningStage::Read(request, read) => {
                Some(Progression::Read(Box::new((request, *read))))
            }
            OpeningStage::Reading {
                request, reader, ..
            } if let Some(read) = reader.poll() => {
                Some(Progression::Read(Box::new((request, read))))
            }
            OpeningStage::Fetching(request, fetch) if let Some(read) = fetch.poll() => {
                Some(Progression::Read(Box::new((request, read))))
            }
            OpeningStage::Loading(_, intent)
                if let Some(loaded) = operator.take_open_result(intent.picked()) =>
            {
                Some(Progression::Loaded(intent, loaded))
            }
            job => {
                self.job = Some(job);
                None
            }
        }
    }

    pub fn note_started(&mut self, software: &Software) {
        if let (Some(watcher), listings @ [_, ..]) = (&mut self.watcher, software.listings()) {
            watcher.accept(listings);
        }
    }

    /// Gives the name of the file that was being opened, and why.
    pub fn cancel(&mut self, operator: &mut RecordedOperator) -> Option<(String, Intent)> {
        operator.cancel_opening();
        Some(match self.job.take()? {
            OpeningStage::Reading { request, .. }
            | OpeningStage::Fetching(request, _)
            | OpeningStage::Read(request, _) => (title_of(&request.path), request.intent),
            OpeningStage::Loading(name, intent) => (name, intent),
        })
    }

    pub fn is_loading(&self) -> bool {
        matches!(self.job, Some(OpeningStage::Loading(..)))
    }

    /// How the reading of a large file is going, in words.
    pub fn progress(&self) -> Option<String> {
        match &self.job {
            Some(OpeningStage::Reading {
                request,
                reader,
                is_quick: false,
            }) => Some(progress_text(&request.path, reader.progress())),
            Some(OpeningStage::Fetching(request, _)) => {
                Some(format!("Fetching {}", title_of(&request.path)))
            }
            _ => None,
        }
    }

    pub fn watched_symbol_files(&self) -> &[PathBuf] {
        self.watcher.as_ref().map_or(&[], Watcher::symbol_files)
    }

    /// Gives the watched file if it has been saved.
    pub fn poll_watched(&mut self, environment: &Environment, now: Duration) -> Option<PathBuf> {
        let saved = self.watcher.as_mut()?.poll(&*environment.storage, now);
        saved.map(Path::to_path_buf)
    }

    /// A new command must not overtake those that are waiting already.
    pub fn postpones_commands(&self) -> bool {
        self.is_loading() || !self.waiting.is_empty()
    }

    pub fn postpone(&mut self, command: Command) {
        self.waiting.push_back(command);
    }

    /// The next command that was postponed, once no tape is loading.
    pub fn take_postponed(&mut self) -> Option<Command> {
        if self.is_loading() {
            None
        } else {
            self.waiting.pop_front()
        }
    }
}
