//! Opening one file at a time: first reading it, and then loading it into the machine.
//!
//! The old program runs on while a large file is read. Commands wait while a tape loads.

mod reader;
mod watcher;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;

use super::command::Command;
use super::environment::Environment;
use crate::formats::tape::wav::Progress;
use crate::machine::Machine;
use crate::operator::catalogue::Choice;
use crate::operator::software::{Content, Software};
use crate::operator::{LoadOptions, Operator};
use crate::printable::printable;
use reader::Reader;
use watcher::Watcher;

/// The web page watches no file, and saying so here keeps that code out of the download.
pub const CAN_WATCH: bool = cfg!(not(target_family = "wasm"));
/// About eight minutes of frames. That leaves as long again before FRAMES carries into its third byte.
const LONGEST_HEAD_START: u128 = 30_000;

/// Why a file is being opened.
pub enum Intent {
    /// The session's first program, with the script to record from its start.
    Launch {
        script: Option<PathBuf>,
        is_chosen: bool,
    },
    Open,
    /// A web page has chosen the program. If `is_paused`, it starts just as it does in a script, and then waits.
    #[cfg_attr(not(test), expect(dead_code))]
    Present {
        is_paused: bool,
    },
    /// To start a built-in program.
    BuiltIn,
    /// To start the program again, or to resume a run of it, under this title.
    Restart(Rc<str>),
    /// To load a quick save, in place of the machine `before`.
    QuickLoad {
        slot: u8,
        before: Box<Machine>,
    },
    /// To start the program again, and record this script.
    Record(PathBuf),
    /// To start the program at this place on the tape or disk that is in.
    Pick(usize),
    /// To put a tape or disk in, and leave the machine as it is.
    Insert,
    /// The watched file has been saved.
    Rerun,
}

/// A file that has opened, or failed to.
pub struct Opened {
    pub path: PathBuf,
    pub intent: Intent,
    pub result: Result<Software>,
}

enum Stage {
    Reading(Reader),
    Read(Result<Software>),
    Loading(Software),
}

struct Job {
    path: PathBuf,
    intent: Intent,
    stage: Stage,
    /// A small file is opened with no note of progress.
    is_quick: bool,
}

pub struct Opener {
    job: Option<Job>,
    watcher: Option<Watcher>,
    /// The command line's file and its chosen program, which holds for a restart too.
    choice: Option<(PathBuf, Choice)>,
    /// The commands that came while a tape was loading.
    waiting: VecDeque<Command>,
}

pub fn title_of(path: &Path) -> String {
    printable(path.file_name().unwrap_or_default().display())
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
            format!("Reading {name} through filter {}: {percent}%", attempt + 1)
        }
    }
}

/// For a recording, the program starts at the same frame as in a script.
fn load_options(environment: &Environment, intent: &Intent, is_recording: bool) -> LoadOptions {
    let live = LoadOptions {
        is_live: true,
        ..LoadOptions::default()
    };
    match intent {
        Intent::Present { is_paused: true } => LoadOptions::default(),
        Intent::Record(_)
        | Intent::Launch {
            script: Some(_), ..
        } => live,
        _ if is_recording => live,
        _ => LoadOptions {
            is_interactive: true,
            head_start: (environment.platform.date().as_millis() % LONGEST_HEAD_START) as u16,
            ..live
        },
    }
}

impl Opener {
    pub fn new(
        environment: &Environment,
        watched: Option<PathBuf>,
        symbol_files: Vec<PathBuf>,
        choice: Option<(PathBuf, Choice)>,
    ) -> Self {
        Self {
            choice,
            job: None,
            watcher: watched.map(|path| Watcher::new(&*environment.storage, path, symbol_files)),
            waiting: VecDeque::new(),
        }
    }

    pub fn start(
        &mut self,
        environment: &Environment,
        operator: &Operator,
        path: &Path,
        intent: Intent,
    ) {
        let is_quick = reader::is_quick(&*environment.storage, path);
        let target = operator.setup().target();
        let stage = match (&intent, &self.watcher) {
            (Intent::Rerun, Some(watcher)) if CAN_WATCH => Stage::Reading(Reader::start(
                environment,
                path,
                target,
                watcher.syntax_check(operator.setup().running_rom()),
            )),
            _ if is_quick => Stage::Read(environment.storage.read_software(path, target)),
            _ => Stage::Reading(Reader::start(environment, path, target, |_| Ok(()))),
        };
        self.job = Some(Job {
            path: path.into(),
            intent,
            stage,
            is_quick,
        });
    }

    /// Opens software that needs no reading, under this name.
    pub fn start_with(&mut self, software: Result<Software>, name: &Path, intent: Intent) {
        self.job = Some(Job {
            path: name.into(),
            intent,
            stage: Stage::Read(software),
            is_quick: true,
        });
    }

    /// Moves the opening on, and gives the outcome once there is one.
    /// While [`Self::is_loading`], the caller must run the operator's frames between polls.
    pub fn poll(
        &mut self,
        environment: &Environment,
        operator: &mut Operator,
        is_recording: bool,
    ) -> Option<Opened> {
        let Job {
            path,
            intent,
            mut stage,
            is_quick,
        } = self.job.take()?;
        let result = loop {
            if let Stage::Read(Ok(software)) = &mut stage {
                software.symbols = operator.debugger().symbols().clone();
            }
            stage = match stage {
                Stage::Reading(reader) if let Some(read) = reader.poll() => Stage::Read(read),
                Stage::Read(Ok(mut software))
                    if !matches!(intent, Intent::Insert)
                        && !matches!(software.content, Content::Trainers(_)) =>
                {
                    self.choice.take_if(|_| matches!(intent, Intent::Open));
                    if let Some((_, choice)) = self
                        .choice
                        .as_ref()
                        .filter(|own| own.0 == software.file.path)
                    {
                        software.choice = Some(choice.clone());
                    }
                    let options = load_options(environment, &intent, is_recording);
                    environment.storage.open_in(operator, &software, options);
                    Stage::Loading(software)
                }
                Stage::Read(read) => break read,
                Stage::Loading(software) if let Some(loaded) = operator.take_open_result() => {
                    break loaded
                        .map(|()| software)
                        .inspect(|software| self.note_started(software));
                }
                stage => {
                    self.job = Some(Job {
                        path,
                        intent,
                        stage,
                        is_quick,
                    });
                    return None;
                }
            };
        };
        Some(Opened {
            path,
            intent,
            result,
        })
    }

    fn note_started(&mut self, software: &Software) {
        if let (Some(watcher), listings @ [_, ..]) = (&mut self.watcher, software.listings()) {
            watcher.accept(listings);
        }
    }

    /// Gives the file that was being opened, and why.
    pub fn cancel(&mut self, operator: &mut Operator) -> Option<(PathBuf, Intent)> {
        operator.cancel_opening();
        self.job.take().map(|job| (job.path, job.intent))
    }

    pub fn is_loading(&self) -> bool {
        self.job
            .as_ref()
            .is_some_and(|job| matches!(job.stage, Stage::Loading(_)))
    }

    /// How the reading of a large file is going, in words.
    pub fn progress(&self) -> Option<String> {
        let Some(Job {
            path,
            stage: Stage::Reading(reader),
            is_quick: false,
            ..
        }) = &self.job
        else {
            return None;
        };
        Some(progress_text(path, reader.progress()))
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
