//! A file's bytes once they are out of any archive, with the files that go with it there.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Error, Result, anyhow, ensure};

use super::archive::{self, Archive, Member};
use super::code_tape;
use crate::basic::{self, web_page::HtmlParser};
use crate::formats::intel_hex::MachineCode;
use crate::formats::tape::tap;
use crate::formats::{self, Kind, limits, text};
use crate::media::export;

#[derive(Clone)]
pub struct Unpacked {
    /// The path that was opened, which may be that of an archive, or lead into one.
    pub path: PathBuf,
    /// The file's name, for messages.
    pub source: String,
    /// The file's name within its zip. Empty if it was in none.
    pub member: String,
    /// The file's name without folder or extension.
    pub stem: String,
    pub kind: Kind,
    /// Empty for a recording, which is too large to keep, and for several tapes that were joined.
    pub bytes: Vec<u8>,
    pub warnings: Vec<String>,
    /// The zip's POK file for this program.
    pub pok: Option<Arc<Unpacked>>,
    /// Until it is read: for a tape, the zip's other tapes, and for a listing, the files that it names.
    pub companions: Vec<Unpacked>,
}

fn stem(name: impl AsRef<Path>) -> String {
    let stem = name.as_ref().file_stem().unwrap_or_default();
    stem.to_string_lossy().into_owned()
}

impl Unpacked {
    pub(super) fn named(path: &Path, kind: Kind) -> Self {
        Self {
            path: path.into(),
            source: path.display().to_string(),
            member: String::new(),
            stem: stem(path),
            kind,
            bytes: Vec::new(),
            warnings: Vec::new(),
            pok: None,
            companions: Vec::new(),
        }
    }

    fn of_member(path: &Path, Member { name, kind, bytes }: Member) -> Self {
        let mut file = Self {
            bytes,
            ..Self::named(path, kind)
        };
        if !name.is_empty() {
            file.source = format!("{}/{name}", file.source);
            file.member = name;
        }
        let name = file.source.trim_end_matches(".gz").trim_end_matches(".GZ");
        file.stem = stem(name);
        // POKEs as a magazine prints them would otherwise run as a listing, in place of their game.
        if kind == Kind::Text
            && export::extension(name.as_ref()) == "pok"
            && !basic::is_listing(&text::sample(&file.bytes))
        {
            file.kind = Kind::Pok;
        }
        file
    }

    /// `place` is the addresses as they were written.
    fn into_code_tape(self, address: u16, start: Option<u16>, place: &str) -> Result<Self> {
        let mut code = MachineCode::new(start);
        let blocks = (code.put(address.into(), &self.bytes))
            .and_then(|()| code_tape::blocks(&self.stem, &code));
        let mut path = self.path;
        path.as_mut_os_string().push(format!("@{place}"));
        Ok(Self {
            bytes: tap::write(&blocks.context(self.source)?)?,
            stem: self.stem,
            ..Self::named(&path, Kind::Tap)
        })
    }

    /// Leaves a web page as it is.
    pub fn of(path: &Path, bytes: Vec<u8>) -> Result<Self> {
        Self::within(path, bytes, "".as_ref(), None)
    }

    /// Each file of an archive that may be a program, by itself, and why any other could not be
    /// unpacked. A file that is no archive gives itself.
    pub fn each_in(
        path: &Path,
        bytes: Vec<u8>,
        html_parser: Option<HtmlParser>,
    ) -> Result<(Vec<Self>, Option<Error>)> {
        let mut archive = Archive::unpack_all(bytes, html_parser)?;
        let companions = |member: &Member| -> Vec<Self> {
            let named = named_files(&archive, member).into_iter();
            let copy = |index: usize| Self::of_member(path, archive.members[index].clone());
            named.map(copy).collect()
        };
        let companions: Vec<_> = archive.members.iter().map(companions).collect();
        let is_wanted = |member: &Member| {
            member.name.is_empty()
                || is_spoilt_tape(member)
                || archive::can_be_opened(member.kind, &member.bytes)
        };
        let members = archive.members.drain(..).zip(companions);
        let files = members
            .filter(|(member, _)| is_wanted(member))
            .map(|(member, companions)| Self {
                companions,
                ..Self::of_member(path, member)
            });
        Ok((files.collect(), archive.failure))
    }

    /// The best thing to open at `inner`, which is a file or a folder of the archive at `path`.
    /// If that ends in `@ADDRESS`, the file is machine code for that address.
    pub fn within(
        path: &Path,
        bytes: Vec<u8>,
        inner: &Path,
        html_parser: Option<HtmlParser>,
    ) -> Result<Self> {
        if let Some((member, place)) = inner.to_string_lossy().rsplit_once('@') {
            if let Some((address, start)) = code_tape::addresses(place) {
                let file = Self::best_within(path, bytes, member.as_ref(), None)?;
                return file.into_code_tape(address, start, place);
            }
            ensure!(
                !member.is_empty() || formats::identify(&bytes) == Kind::Zip,
                "{}: `{place}` is not an address from 0 to 65535",
                path.display()
            );
        }
        Self::best_within(path, bytes, inner, html_parser)
    }

    fn best_within(
        path: &Path,
        bytes: Vec<u8>,
        inner: &Path,
        html_parser: Option<HtmlParser>,
    ) -> Result<Self> {
        let source = path.display().to_string();
        let wanted = archive::normalised(&inner.to_string_lossy());
        let wanted = wanted.with_context(|| format!("{source}: `..` leads out of it"))?;
        let mut archive = Archive::unpack(bytes, &wanted, html_parser).context(source.clone())?;
        let ranked = archive.ranked(&wanted);
        let Some(&best) = ranked.first() else {
            let nothing = match &wanted[..] {
                "" => anyhow!(
                    "the archive holds no tape, disk, listing, cartridge, snapshot or screen"
                ),
                _ => anyhow!("it holds nothing to open at {wanted}"),
            };
            return Err(archive.failure.unwrap_or(nothing).context(source));
        };

        let mut warnings = Vec::from_iter(
            archive
                .failure
                .take()
                .map(|failure| format!("{source}: {failure:#}")),
        );
        let (sides, others) = sides_and_others(&archive.members, &ranked);
        if let [other, more @ ..] = &others[..] {
            let (taken, other) = (&archive.members[best].name, &archive.members[*other].name);
            let more = match more.len() {
                0 => String::new(),
                count => format!(" and {count} more"),
            };
            warnings.push(format!(
                "{source}: took {taken}, and left out {other}{more}; name it as {source}/{other}"
            ));
        }
        if wanted.is_empty()
            && let Some(spoilt) = archive.members.iter().find(|member| is_spoilt_tape(member))
            && !spoilt.name.is_empty()
        {
            warnings.push(format!(
                "{source}: {} is {}",
                spoilt.name,
                spoilt.kind.name()
            ));
        }
        let named = named_files(&archive, &archive.members[best]);
        let pok = pok_for(&archive.members, &archive.members[best]);
        let mut members: Vec<Option<Member>> = archive.members.into_iter().map(Some).collect();
        let mut take = |index: usize| Some(Self::of_member(path, members[index].take()?));
        let mut file = take(best).expect("the best member is taken first");
        file.pok = pok.and_then(&mut take).map(Arc::new);
        file.companions = sides.into_iter().chain(named).filter_map(take).collect();
        file.warnings = warnings;
        file.path.extend(inner);
        Ok(file)
    }
}

/// Divides the members after the best into the tapes that follow it, and the others that a user might
/// have wanted. A program's picture or POK file is neither.
fn sides_and_others(members: &[Member], ranked: &[usize]) -> (Vec<usize>, Vec<usize>) {
    let best = members[ranked[0]].kind;
    let (mut sides, mut others) = (Vec::new(), Vec::new());
    for &index in &ranked[1..] {
        let kind = members[index].kind;
        let is_alike = |test: fn(Kind) -> bool| test(best) && test(kind);
        if is_alike(archive::is_tape) || is_alike(archive::is_recording) {
            sides.push(index);
        } else if !matches!(kind, Kind::Pok | Kind::Scr) || kind == best {
            others.push(index);
        }
    }
    (sides, others)
}

/// Whether the member has a tape's name, but is no tape.
fn is_spoilt_tape(member: &Member) -> bool {
    matches!(member.kind, Kind::Empty | Kind::Unknown)
        && export::TAPES.contains(&export::extension(member.name.as_ref()).as_str())
}

fn named_files(archive: &Archive, listing: &Member) -> Vec<usize> {
    if listing.kind != Kind::Text || listing.name.is_empty() || listing.bytes.len() > limits::TEXT {
        return Vec::new();
    }
    let names = || archive.members.iter().map(|member| member.name.as_str());
    let index = |file: String| archive::find_beside(&listing.name, &file, names());
    basic::code_files(&text::decode(&listing.bytes))
        .into_iter()
        .filter_map(index)
        .collect()
}

/// The POK file with the longest name that the program's name begins with, or else the only one.
fn pok_for(members: &[Member], program: &Member) -> Option<usize> {
    let name = |member: &Member| stem(&member.name).to_ascii_lowercase();
    let poks: Vec<usize> = (0..members.len())
        .filter(|&index| members[index].kind == Kind::Pok)
        .collect();
    let named = poks
        .iter()
        .filter(|&&index| name(program).starts_with(&name(&members[index])));
    match poks[..] {
        [only] => Some(only),
        _ => named
            .max_by_key(|&&index| name(&members[index]).len())
            .copied(),
    }
}
