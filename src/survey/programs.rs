//! The rows of a collection: each finding, with what its file's name and the other files add to it.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use super::cache::{Examined, Record};
use super::sources::Source;
use crate::collection::LaunchMode;
use crate::printable::printable;

pub struct Program {
    pub source: Arc<Source>,
    pub title: String,
    pub examined: Examined,
    /// The indices of all the rows that have this program, this one among them.
    pub copies: Arc<[usize]>,
}

pub fn list(sources: &[Source], records: Vec<Record>) -> Vec<Program> {
    let mut programs = Vec::new();
    for (source, record) in sources.iter().zip(records) {
        programs.extend(Program::all_in(source, record));
    }
    let mut groups: HashMap<u64, Vec<usize>> = HashMap::new();
    for (index, program) in programs.iter().enumerate() {
        if let Some(fingerprint) = program.examined.finding.fingerprint {
            groups.entry(fingerprint).or_default().push(index);
        }
    }
    for group in groups.into_values().map(Arc::<[usize]>::from) {
        for &index in group.iter() {
            programs[index].copies = group.clone();
        }
    }
    programs
}

impl Program {
    pub fn all_in(source: &Source, record: Record) -> impl Iterator<Item = Self> {
        let source = Arc::new(source.clone());
        record.programs.into_iter().map(move |examined| Self {
            source: source.clone(),
            title: title(&source.name, &examined),
            examined,
            copies: Arc::default(),
        })
    }

    /// The file's path, which leads on into it if it is an archive.
    pub fn medium_name(&self) -> String {
        match &self.examined.member[..] {
            "" => self.source.name.clone(),
            member => format!("{}/{member}", self.source.name),
        }
    }

    /// Each option of the launch by its name, which is also its name in a link.
    pub fn options(&self) -> Vec<(&'static str, Option<&str>)> {
        let finding = &self.examined.finding;
        let choice = finding.choice.as_deref();
        let mut options = Vec::from_iter(choice.map(|choice| ("program", Some(choice))));
        match finding.mode {
            LaunchMode::Plain => {}
            LaunchMode::Spectrum => {
                options.extend([("machine", Some("tc2068")), ("spectrum", None)])
            }
            LaunchMode::NoSpectrum => options.push(("machine", Some("ts2068"))),
        }
        options
    }

    /// The same program on other media, once for each.
    pub fn others<'a>(&'a self, all: &'a [Self]) -> impl Iterator<Item = &'a Self> {
        let is_on_same_medium = |one: &Self, other: &Self| {
            Arc::ptr_eq(&one.source, &other.source) && one.examined.member == other.examined.member
        };
        let media =
            (self.copies).chunk_by(move |&one, &other| is_on_same_medium(&all[one], &all[other]));
        media
            .map(|indices| &all[indices[0]])
            .filter(move |other| !is_on_same_medium(self, other))
    }
}

/// The name of a file with one program says more than the ten letters on its tape.
fn title(file: &str, examined: &Examined) -> String {
    let name = match &examined.member[..] {
        "" => file,
        member => member,
    };
    let stem = Path::new(name.trim_end_matches(".gz")).file_stem();
    let stem = printable(stem.unwrap_or_default().display());
    let finding = &examined.finding;
    let name = finding.name.as_deref().unwrap_or_default();
    let name = name.replace(char::REPLACEMENT_CHARACTER, " ");
    match (&finding.choice, name.trim()) {
        (None, _) => stem,
        (Some(_), name) if name.contains(char::is_alphabetic) => name.into(),
        (Some(choice), "") => format!("{stem} {choice}"),
        (Some(_), name) => format!("{stem} {name}"),
    }
}
