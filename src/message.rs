//! What has happened, as a value that each front end words in its own terms.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

use crate::digest::Digest;
use crate::printable::printable;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// All went as it should. A player is told, but a script prints nothing.
    News,
    /// All is well, though perhaps not as the user expects.
    Note,
    Warning,
    Error,
}

/// What the user can do about a message. `Command::mending` gives a player's command for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    OriginalRom,
    /// The ROM that a snapshot or a link names by this hash.
    NamedRom(Digest),
    SpectrumMode,
    AnotherSaveTape,
    Rewind,
    Undo,
    AddCheck,
    Pokes,
    Controls,
}

impl Remedy {
    /// The end of "To …".
    fn goal(self) -> &'static str {
        match self {
            Self::OriginalRom => "run it on the original ROM",
            Self::NamedRom(_) => "supply that ROM",
            Self::SpectrumMode => "try Spectrum mode",
            Self::AnotherSaveTape => "put it on another tape",
            Self::Rewind => "go back to an earlier moment",
            Self::Undo => "undo that",
            Self::AddCheck => "add a screenshot check",
            Self::Pokes => "switch them on",
            Self::Controls => "choose the keys yourself",
        }
    }

    /// How the command line reaches the goal, if it can.
    pub fn option(self) -> Option<&'static str> {
        match self {
            Self::OriginalRom | Self::NamedRom(_) => Some("give its file with --rom"),
            Self::SpectrumMode => Some("use --spectrum"),
            Self::AnotherSaveTape
            | Self::Rewind
            | Self::Undo
            | Self::AddCheck
            | Self::Pokes
            | Self::Controls => None,
        }
    }
}

/// It prints as the command line words it. As an error, it keeps its remedy through any context.
#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    severity: Severity,
    /// In lower case and with no full stop, as an error's text is. It names no key, menu or option.
    text: String,
    /// What a player is told instead, if the text has a path or a cause that only an author needs.
    plain_text: Option<String>,
    /// A file that has been written, whose name ends the text.
    file: Option<PathBuf>,
    remedy: Option<Remedy>,
}

impl Message {
    fn new(severity: Severity, text: impl Display) -> Self {
        Self {
            severity,
            text: printable(format_args!("{text:#}")),
            plain_text: None,
            file: None,
            remedy: None,
        }
    }

    pub fn news(text: impl Display) -> Self {
        Self::new(Severity::News, text)
    }

    pub fn note(text: impl Display) -> Self {
        Self::new(Severity::Note, text)
    }

    pub fn warning(text: impl Display) -> Self {
        Self::new(Severity::Warning, text)
    }

    pub fn error(text: impl Display) -> Self {
        Self::new(Severity::Error, text)
    }

    pub fn with_remedy(self, remedy: impl Into<Option<Remedy>>) -> Self {
        let remedy = remedy.into();
        Self { remedy, ..self }
    }

    pub fn into_warning(self) -> Self {
        let severity = Severity::Warning;
        Self { severity, ..self }
    }

    pub fn with_file(self, path: impl Into<PathBuf>) -> Self {
        let file = Some(path.into());
        Self { file, ..self }
    }

    pub fn for_player(self, text: impl Display) -> Self {
        let plain_text = Some(printable(text));
        Self { plain_text, ..self }
    }

    /// Begins the text with the name of the file that it is about.
    pub fn about(self, source: &str) -> Self {
        let text = format!("{}: {}", printable(source), self.text);
        Self { text, ..self }
    }

    /// Adds a sentence to the text.
    pub fn and(self, sentence: &str) -> Self {
        let text = format!("{}. {sentence}", self.text);
        Self { text, ..self }
    }

    pub fn severity(&self) -> Severity {
        self.severity
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    pub fn remedy(&self) -> Option<Remedy> {
        self.remedy
    }

    /// The message for a player. `file` is what the front end calls [`Self::file`], and `means` is
    /// how it reaches the remedy, such as `press F2`.
    pub fn sentence(&self, file: Option<&str>, means: Option<&str>) -> String {
        let text = self.plain_text.as_ref().unwrap_or(&self.text);
        let mut sentence = self.words(text, file, means);
        if !starts_with_file_name(text) {
            sentence.get_mut(..1).map(str::make_ascii_uppercase);
        }
        if !sentence.ends_with(['.', '…']) {
            sentence.push('.');
        }
        sentence
    }

    /// The message for standard error. `means` is for a remedy that has no option.
    pub fn line(&self, means: Option<&str>) -> String {
        let prefix = if self.severity == Severity::Warning {
            "warning: "
        } else {
            ""
        };
        let (file, option) = (
            self.file().map(Path::to_string_lossy),
            self.remedy.and_then(Remedy::option),
        );
        format!(
            "{prefix}{}",
            self.words(&self.text, file.as_deref(), option.or(means))
        )
    }

    fn words(&self, text: &str, file: Option<&str>, means: Option<&str>) -> String {
        let mut words = text.to_string();
        if let Some(file) = file {
            words += &format!(" {}", printable(file));
        }
        if let (Some(remedy), Some(means)) = (self.remedy, means) {
            words += &format!(". To {}, {means}", remedy.goal());
        }
        words
    }
}

/// A file's name keeps its case. It shows by its extension, or as one word before a colon.
fn starts_with_file_name(text: &str) -> bool {
    let has_extension = |words: &str| {
        let mut after_stops = words.split('.').skip(1);
        after_stops.any(|after| after.starts_with(char::is_alphabetic))
    };
    match text.find([':', '"', ',']).map(|end| text.split_at(end)) {
        Some((opening, rest)) => {
            has_extension(opening) || !opening.contains(' ') && rest.starts_with(':')
        }
        // A name that ends the text does not begin it.
        None => text
            .rsplit_once(' ')
            .is_some_and(|(before, _)| has_extension(before)),
    }
}

impl Display for Message {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.line(None))
    }
}

impl std::error::Error for Message {}

impl From<anyhow::Error> for Message {
    fn from(error: anyhow::Error) -> Self {
        let text_of = |cause: &(dyn std::error::Error + 'static)| match cause.downcast_ref::<Self>()
        {
            Some(message) => message.text.clone(),
            None => cause.to_string(),
        };
        let causes: Vec<String> = error.chain().map(text_of).collect();
        Self::error(causes.join(": ")).with_remedy(error.downcast_ref().and_then(Self::remedy))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_keeps_its_remedy_for_each_front_end_to_word() {
        let cause = Message::error("it needs another ROM").with_remedy(Remedy::OriginalRom);
        let error = anyhow::Error::new(cause).context("my game.szx");
        assert_eq!(
            format!("{error:#}"),
            "my game.szx: it needs another ROM. To run it on the original ROM, give its file with --rom"
        );
        let message = Message::from(error);
        assert_eq!(
            message.sentence(None, Some("press F1")),
            "my game.szx: it needs another ROM. To run it on the original ROM, press F1."
        );
        assert_eq!(
            message.sentence(None, None),
            "my game.szx: it needs another ROM."
        );
    }

    #[test]
    fn a_sentence_has_a_capital_unless_a_file_name_begins_it() {
        for (text, sentence) in [
            (
                "the tape has ended. BREAK stops it",
                "The tape has ended. BREAK stops it.",
            ),
            ("saved \"a.b\"", "Saved \"a.b\"."),
            ("stopped reading a.img", "Stopped reading a.img."),
            ("game: it is empty", "game: it is empty."),
            (
                "two games.tap holds 2 programs",
                "two games.tap holds 2 programs.",
            ),
        ] {
            assert_eq!(Message::news(text).sentence(None, None), sentence);
        }
    }
}
