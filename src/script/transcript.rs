//! The commands of a live run, as a script that does the same again.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::{Inspection, MemoryCommand, ScriptCommand, Source};
use crate::formats::limits;
use crate::host::DISK;
use crate::notation::{InputEvent, Step};
use crate::printable::{printable, with_slashes};
use crate::storage::Stamp;

/// Leaves room within the limit of a script for longer paths.
const LARGEST: usize = 12 * limits::MB;

/// What a command means for those that come after the next `open`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Action,
    /// It holds for every later program.
    Setting,
    /// A setting that gives the same result however often it is repeated.
    Symbols,
}

struct Entry {
    source: Source,
    role: Role,
}

#[derive(Default)]
pub struct Transcript {
    entries: Vec<Entry>,
    size: usize,
    /// Each file that the commands have read, as it was then, unless they wrote it themselves.
    inputs: Vec<(PathBuf, Option<Stamp>)>,
    outputs: HashSet<PathBuf>,
    /// Why the commands since the last `open` cannot be repeated.
    gap: Option<&'static str>,
}

fn role_of(command: &ScriptCommand) -> Role {
    use InputEvent::{Font, Kempston, LoopTape, UlaPlus, UseRealTape};
    match command {
        ScriptCommand::Symbols(_) => Role::Symbols,
        ScriptCommand::Input(Kempston(_) | Font(_) | UseRealTape | LoopTape(_) | UlaPlus(_))
        | ScriptCommand::TsPico(_)
        | ScriptCommand::Step(
            Step::Machine(_) | Step::SpectrumMode(_) | Step::Cartridge(_) | Step::Eject,
        )
        | ScriptCommand::Inspect(Inspection::Trace(_))
        | ScriptCommand::Mask(_)
        | ScriptCommand::Unmask => Role::Setting,
        ScriptCommand::Breakpoints(command) if command.is_setting() => Role::Setting,
        _ => Role::Action,
    }
}

impl Source {
    /// `command`, and then the file's name.
    pub(super) fn with_file(command: &str, path: &Path) -> Self {
        let text = format!("{command} {}", printable(path.display()));
        Self {
            file: Some((command.len() + 1..text.len(), path.into())),
            text,
        }
    }

    /// The command as a script in `folder` must write it. A name that is no file's stays as it is.
    fn text_in(&self, folder: &Path) -> String {
        let mut text = self.text.clone();
        if let Some((place, path)) = &self.file
            && let (file, inner) = DISK.split_at_archive(path)
            && DISK.is_file(file)
            && let Some(home) = DISK.canonical(&Path::new(".").join(file).with_file_name(""))
        {
            let mut relative = pathdiff::diff_paths(&home, folder).unwrap_or(home);
            relative.extend(file.file_name());
            match inner.to_string_lossy().starts_with('@') {
                true => relative.as_mut_os_string().push(inner),
                false => relative.extend(inner),
            }
            text.replace_range(place.clone(), &printable(with_slashes(relative.display())));
        }
        text
    }
}

impl Transcript {
    /// Adds a command that has succeeded.
    pub fn add(&mut self, command: &ScriptCommand, source: &Source) {
        match (command, &source.file) {
            (ScriptCommand::Live, _) => return,
            (ScriptCommand::Step(Step::Open(_)), _) => self.note_opening(),
            (
                ScriptCommand::Export(_) | ScriptCommand::Memory(MemoryCommand::Save(..)),
                Some((_, path)),
            ) => {
                self.outputs.insert(path.clone());
            }
            _ => {}
        }
        self.push(source.clone(), role_of(command));
    }

    /// Adds what a failed command did to the machine in so many turns.
    pub fn add_failure(&mut self, command: &ScriptCommand, source: &Source, turns: u64) {
        let text = match command {
            ScriptCommand::Expect(_) | ScriptCommand::Step(Step::Wait(_)) => {
                format!("wait {turns}")
            }
            _ if turns == 0 => "wait 0".into(),
            _ => format!("attempt {turns} {}", source.text),
        };
        self.push(Source { text, file: None }, Role::Action);
    }

    pub fn push(&mut self, source: Source, role: Role) {
        if self.size > LARGEST && role == Role::Action {
            self.gap = Some("the commands are over the limit for a script");
            return;
        }
        self.note_inputs(&source);
        self.size += source.text.len() + 1;
        self.entries.push(Entry { source, role });
    }

    fn note_inputs(&mut self, source: &Source) {
        if let Some((_, path)) = &source.file
            && !self.outputs.contains(path)
        {
            let mut files = DISK.code_files_of(path);
            files.push(DISK.split_at_archive(path).0.into());
            for file in files {
                let input = (file.clone(), DISK.stamp(&file));
                if !self.inputs.contains(&input) {
                    self.inputs.push(input);
                }
            }
        }
    }

    /// Call this before adding an `open`. If what came before cannot be repeated, only its settings stay.
    pub fn note_opening(&mut self) {
        if self.gap.take().is_none() && self.changed_file().is_none() {
            return;
        }
        let mut symbol_files = HashSet::new();
        for Entry { source, role } in std::mem::take(self).entries {
            if role == Role::Setting
                || role == Role::Symbols && symbol_files.insert(source.text.clone())
            {
                self.push(source, role);
            }
        }
    }

    pub fn note_gap(&mut self, reason: &'static str) {
        self.gap = Some(reason);
    }

    /// A file that is no longer as the commands read it.
    pub fn changed_file(&self) -> Option<&Path> {
        let mut inputs = self.inputs.iter();
        inputs
            .find(|(path, stamp)| DISK.stamp(path) != *stamp)
            .map(|(path, _)| path.as_path())
    }

    /// The script, for `folder` with its links followed. `reports` are the BASIC errors that have come.
    pub fn script<'a>(
        &self,
        folder: &Path,
        reports: impl Iterator<Item = &'a String>,
    ) -> Result<String> {
        if let Some(reason) = self.gap {
            bail!("{reason}; `open` a file to start afresh");
        }
        let allowed = reports.map(|report| Step::AllowError(report.clone()).to_string());
        let commands = self
            .entries
            .iter()
            .map(|entry| entry.source.text_in(folder));
        let lines = ["live".to_string()]
            .into_iter()
            .chain(allowed)
            .chain(commands);
        Ok(lines.map(|line| line + "\n").collect())
    }
}
