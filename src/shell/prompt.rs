//! The prompt at a terminal, with line editing, history, and completion of commands and files.

use anyhow::{Context, Result};
use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::error::ReadlineError;
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::history::DefaultHistory;
use rustyline::validate::Validator;
use rustyline::{CompletionType, Config, Editor, Helper};

use super::help;
use super::lines::InputLine;

struct Completion(FilenameCompleter);

impl Completer for Completion {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &rustyline::Context,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let start = &line[..cursor];
        if start.contains(' ') {
            return self.0.complete_path(line, cursor);
        }
        let names = help::command_names()
            .into_iter()
            .filter(|name| name.starts_with(start));
        let pair = |name: &str| Pair {
            display: name.into(),
            replacement: name.into(),
        };
        Ok((0, names.map(pair).collect()))
    }
}

impl Hinter for Completion {
    type Hint = String;
}
impl Highlighter for Completion {}
impl Validator for Completion {}
impl Helper for Completion {}

pub struct Prompt(Editor<Completion, DefaultHistory>);

impl Prompt {
    pub fn new() -> Result<Self> {
        let config = Config::builder()
            .auto_add_history(true)
            .completion_type(CompletionType::List);
        let mut editor = Editor::with_config(config.build()).context("cannot use the terminal")?;
        editor.set_helper(Some(Completion(FilenameCompleter::new())));
        Ok(Self(editor))
    }

    /// Gives nothing at Ctrl+D. Ctrl+C drops the line, and so does a key that is not UTF-8.
    pub fn read(&mut self) -> Option<InputLine> {
        let line = match self.0.readline("ts2068> ") {
            Ok(line) => line,
            Err(ReadlineError::Interrupted) => String::new(),
            Err(ReadlineError::Io(error)) if error.kind() == std::io::ErrorKind::InvalidData => {
                String::new()
            }
            Err(_) => return None,
        };
        Some(InputLine::Bytes(line.into()))
    }
}
