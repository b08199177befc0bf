//! Many scripts as one test run.

mod discovery;
pub mod html;
pub mod junit;
mod outcome;

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::path::{Component, Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::{env, fs, thread};

use anyhow::Result;

use super::{FailedExpectation, Runner, Script, SyntaxPolicy, Updates};
use crate::host::file_plan::FilePlan;
use crate::media::Setup;
use crate::media::symbols::Symbols;
use crate::message::Message;
use crate::operator::Operator;
use crate::printable::printable;

pub use discovery::find;
pub use outcome::{Outcome, summary};

pub const OUTPUT_FOLDER: &str = "test-results";

pub struct Suite {
    pub setup: Setup,
    /// Where the pictures of failures go.
    pub output: PathBuf,
    pub updates: Option<Arc<Updates>>,
    pub threads: NonZeroUsize,
    pub symbols: Arc<Symbols>,
    pub syntax: SyntaxPolicy,
    /// Whether to count BASIC's lines, and whether machine code too.
    pub profiles_lines: bool,
    pub profiles_labels: bool,
}

/// A place within `output` that mirrors `path`, so that no two share one.
pub fn output_stem(output: &Path, path: &Path) -> PathBuf {
    let here = env::current_dir().unwrap_or_default();
    let path = path.strip_prefix(here).unwrap_or(path).with_extension("");
    let parts = path.components().filter_map(|part| match part {
        Component::Normal(name) => Some(name),
        Component::ParentDir => Some("_up".as_ref()),
        _ => None,
    });
    output.join(parts.collect::<PathBuf>())
}

/// What these scripts read. One that is at fault says so when it runs.
pub fn plan(scripts: &[PathBuf], symbols: &Arc<Symbols>) -> FilePlan {
    let mut whole = FilePlan::default();
    for path in scripts {
        let mut of_script = FilePlan::default();
        of_script.add_input(path);
        let _ = Script::read(path, symbols).and_then(|script| script.plan(&mut of_script));
        whole.add_inputs_of(of_script);
    }
    whole
}

/// Reads a script, and removes what an earlier failure wrote, which could be taken for this run's.
fn prepare(path: &Path, stem: &Path, symbols: &Arc<Symbols>) -> Result<Script> {
    let mut plan = FilePlan::default();
    let script =
        Script::read(path, symbols).and_then(|script| script.plan(&mut plan).map(|()| script));
    for artifact in FailedExpectation::artifact_paths(stem) {
        plan.check_not_input(&artifact)?;
        // Most often there is none.
        let _ = fs::remove_file(artifact);
    }
    script
}

impl Suite {
    /// `on_outcome` hears of each outcome in the order of the scripts, as soon as it can.
    pub fn run(
        &self,
        scripts: &[PathBuf],
        mut on_outcome: impl FnMut(&Outcome) -> Result<()>,
    ) -> Result<Vec<Outcome>> {
        let next = AtomicUsize::new(0);
        thread::scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            for _ in 0..self.threads.get().min(scripts.len()) {
                let (sender, next) = (sender.clone(), &next);
                scope.spawn(move || {
                    let mut indices =
                        std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                    // Sending fails once nobody is listening.
                    indices.try_for_each(|index| {
                        sender.send((index, self.test(scripts.get(index)?))).ok()
                    })
                });
            }
            drop(sender);
            let (mut outcomes, mut out_of_order) = (Vec::new(), HashMap::new());
            for (index, outcome) in receiver {
                out_of_order.insert(index, outcome);
                while let Some(outcome) = out_of_order.remove(&outcomes.len()) {
                    on_outcome(&outcome)?;
                    outcomes.push(outcome);
                }
            }
            Ok(outcomes)
        })
    }

    fn test(&self, path: &Path) -> Outcome {
        let stem = output_stem(&self.output, path);
        let mut operator = Operator::new(self.setup.clone());
        operator.debugger_mut().set_symbols(self.symbols.clone());
        let mut runner = Runner::for_test(operator);
        runner.driver.syntax = self.syntax.clone();
        runner.expected_files.updates = self.updates.clone();
        if self.profiles_lines {
            runner.start_profiling(self.profiles_labels);
        }
        let (mut printed, mut notes, mut pictures) = (Vec::new(), Vec::new(), Vec::new());
        let mut warn = |message: &Message| notes.push(message.to_string());
        let failure = prepare(path, &stem, &self.symbols)
            .and_then(|script| runner.run(&script, &mut printed, &mut warn))
            .err();
        if let Some(failed_expectation) = failure
            .as_ref()
            .and_then(|error| error.downcast_ref::<FailedExpectation>())
        {
            notes.extend(failed_expectation.write_artifacts(&stem));
            pictures = failed_expectation.picture_paths(&stem);
        }
        Outcome {
            name: printable(path.display()),
            seconds: runner.driver.operator.seconds_run(),
            printed: String::from_utf8_lossy(&printed).into_owned(),
            notes,
            path: path.into(),
            pictures,
            profiles: runner.driver.operator.take_profiles(),
            changes: runner.expected_files.take_changes(),
            failure,
        }
    }
}
