//! An archive as a folder: its files, and which of them to open. A name in it never becomes a path.

use std::io;

use anyhow::{Context, Error, Result};

use crate::basic;
use crate::basic::web_page::{self, HtmlParser};
use crate::formats::compressed::Unpacker;
use crate::formats::{self, Kind, limits, text};
use crate::printable::plain_error;

pub const DEEPEST_ARCHIVE: u32 = 3;
/// A text in a zip is taken for a listing if its first rows, up to this many, hold BASIC.
const ROWS_TO_TELL: usize = 500;
/// Numbers in names are compared with this many digits, so that part 10 follows part 9.
const DIGITS: usize = 8;

#[derive(Clone)]
pub struct Member {
    /// With `/` after each folder, and after each inner archive. Empty for a file that is in no zip.
    pub name: String,
    pub kind: Kind,
    pub bytes: Vec<u8>,
}

/// What a file unpacks to. A file that is no archive is its own one member.
pub struct Archive {
    pub members: Vec<Member>,
    /// Why the first file that could not be unpacked was not.
    pub failure: Option<Error>,
    html_parser: Option<HtmlParser>,
}

pub fn can_be_opened(kind: Kind, bytes: &[u8]) -> bool {
    let start = || -> String {
        text::sample(bytes)
            .split_inclusive('\n')
            .take(ROWS_TO_TELL)
            .collect()
    };
    kind <= Kind::Scr && (kind != Kind::Text || basic::is_listing(&start()))
}

pub fn is_tape(kind: Kind) -> bool {
    matches!(kind, Kind::Tzx | Kind::Tap | Kind::Pzx | Kind::Warajevo)
}

pub fn is_recording(kind: Kind) -> bool {
    matches!(kind, Kind::Csw | Kind::Recording(_))
}

/// Whether `name` is `path`, or lies in a folder or an archive of that name.
fn is_within(name: &str, path: &str) -> bool {
    let rest = name.strip_prefix(path);
    path.is_empty() || rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// `name` with one kind of separator, and with each `.` and `..` followed. Gives nothing if that
/// leads out of the archive.
pub fn normalised(name: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in name.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

/// The place among `names` of the file that the listing at `listing` calls `file`. The zip may have
/// been made on a system that ignores case.
pub fn find_beside<'a>(
    listing: &str,
    file: &str,
    mut names: impl Iterator<Item = &'a str> + Clone,
) -> Option<usize> {
    let wanted = normalised(&format!("{listing}/../{file}"))?;
    let exact = names.clone().position(|name| name == wanted);
    exact.or_else(|| names.position(|name| name.eq_ignore_ascii_case(&wanted)))
}

impl Member {
    fn is_web_page(&self) -> bool {
        matches!(self.kind, Kind::Text | Kind::Pok)
            && self.bytes.len() <= limits::WEB_PAGE
            && web_page::is_page(&text::sample(&self.bytes))
    }

    fn is_archive(&self) -> bool {
        matches!(self.kind, Kind::Zip | Kind::Gzip)
    }

    /// The name with no extension, in a form that sorts as a person would.
    fn sorting_name(&self) -> String {
        let stem = match self.name.rsplit_once('.') {
            Some((stem, extension)) if extension.len() == 3 => stem,
            _ => &self.name,
        };
        let lower = stem.to_ascii_lowercase();
        let runs = lower
            .as_bytes()
            .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
        let padded = |run: &[u8]| match String::from_utf8_lossy(run) {
            digits if run[0].is_ascii_digit() => format!("{digits:0>DIGITS$}"),
            text => text.into(),
        };
        runs.map(padded).collect()
    }

    /// The member with the lowest rank is opened. Tapes rank alike, since the sides of one may differ.
    fn rank(&self) -> (Kind, bool, String, Kind, &str) {
        let group = match self.kind {
            kind if is_tape(kind) => Kind::Tzx,
            kind if is_recording(kind) => Kind::Csw,
            kind => kind,
        };
        // A README may quote a few lines of BASIC.
        let is_other_text =
            group == Kind::Text && !self.name.to_ascii_lowercase().ends_with(".bas");
        (
            group,
            is_other_text,
            self.sorting_name(),
            self.kind,
            &self.name,
        )
    }
}

impl Archive {
    /// Inner archives are unpacked only while one of them is the best that `wanted` has to open.
    pub fn unpack(bytes: Vec<u8>, wanted: &str, html_parser: Option<HtmlParser>) -> Result<Self> {
        let is_best_packed = |archive: &Self| {
            let best = archive.ranked(wanted).first().copied();
            best.is_none_or(|best| archive.members[best].is_archive())
        };
        Self::unpack_while(bytes, wanted, html_parser, is_best_packed)
    }

    pub fn unpack_all(bytes: Vec<u8>, html_parser: Option<HtmlParser>) -> Result<Self> {
        Self::unpack_while(bytes, "", html_parser, |_| true)
    }

    fn unpack_while(
        bytes: Vec<u8>,
        wanted: &str,
        html_parser: Option<HtmlParser>,
        goes_deeper: impl Fn(&Self) -> bool,
    ) -> Result<Self> {
        let mut archive = Self {
            members: Vec::new(),
            failure: None,
            html_parser,
        };
        archive.add(String::new(), bytes);
        let mut unpacker = Unpacker::default();
        for _ in 0..DEEPEST_ARCHIVE {
            let is_needed = |member: &Member| {
                let is_on_the_way =
                    is_within(wanted, &member.name) || is_within(&member.name, wanted);
                member.is_archive() && is_on_the_way
            };
            if !archive.members.iter().any(is_needed) || !goes_deeper(&archive) {
                break;
            }
            for member in std::mem::take(&mut archive.members) {
                match is_needed(&member) {
                    true => archive.add_contents(&member, &mut unpacker)?,
                    false => archive.members.push(member),
                }
            }
        }
        Ok(archive)
    }

    /// A web page is as much a wrapping as an archive is, so only its text is kept.
    fn add(&mut self, name: String, bytes: Vec<u8>) {
        let mut member = Member {
            name,
            kind: formats::identify(&bytes),
            bytes,
        };
        if member.is_web_page()
            && let Some(parser) = self.html_parser
        {
            member.bytes = (web_page::text_of(&text::decode(&member.bytes), parser) + "\n").into();
            member.kind = formats::identify(&member.bytes);
        }
        self.members.push(member);
    }

    /// Damage to an inner archive spoils only that one, but a limit ends all unpacking.
    fn add_contents(&mut self, packed: &Member, unpacker: &mut Unpacker) -> Result<()> {
        let added = match packed.kind {
            Kind::Gzip => unpacker.gunzip(&packed.bytes).map(|bytes| {
                self.add(packed.name.clone(), bytes);
            }),
            _ => unpacker.unzip(&packed.bytes, |name, bytes| {
                let path = format!("{}/{name}", packed.name);
                let name = normalised(&path).unwrap_or(name);
                match bytes {
                    Ok(bytes) => self.add(name, bytes),
                    Err(error) => self.note_failure(&name, error),
                }
            }),
        };
        match added {
            Err(error) if !packed.name.is_empty() && !unpacker.is_exhausted() => {
                self.note_failure(&packed.name, error);
                Ok(())
            }
            added => added.map_err(plain_error).context("cannot unpack it"),
        }
    }

    fn note_failure(&mut self, name: &str, error: io::Error) {
        let failure = || plain_error(error).context(format!("cannot unpack {name}"));
        self.failure.get_or_insert_with(failure);
    }

    /// The index of each member within `wanted` that can be opened, the best first. A file that is
    /// named exactly counts too, and so does a POK file.
    pub fn ranked(&self, wanted: &str) -> Vec<usize> {
        let is_candidate = |member: &Member| {
            member.name == wanted
                || is_within(&member.name, wanted)
                    && (member.kind == Kind::Pok
                        || member.is_web_page()
                        || can_be_opened(member.kind, &member.bytes))
        };
        let mut ranks = Vec::new();
        for (index, member) in self.members.iter().enumerate() {
            if is_candidate(member) {
                ranks.push((member.rank(), index));
            }
        }
        ranks.sort_unstable();
        ranks.into_iter().map(|(_, index)| index).collect()
    }
}
