//! One thing that the user has made. Its file's name says all that is needed to list it.
//!
//! A name is `MILLISECONDS+PROGRAM+SECONDS+PRESSES+HASH+TITLE.EXTENSION`. Earlier releases wrote
//! `MILLISECONDS-TITLE.szx` for a run or a quick save, and `MILLISECONDS-RANDOM.tap` for a SAVE in a browser.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::media::ProgramId;
use crate::storage::Storage;

pub const SLOTS: RangeInclusive<u8> = 1..=6;
/// In bytes. A longer title loses its middle, since many differ only at the end.
const LONGEST_TITLE: usize = 90;
const LONGEST_OLD_TITLE: usize = 40;
/// The title of what was saved by no known program.
pub const EARLIER_SAVES: &str = "Earlier saves";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Run,
    Slot(u8),
    /// A file that SAVE has put on tape.
    Save,
    DiskChange,
    CartridgeRam,
    /// The text of the web page's editor.
    Draft,
    /// An empty file, whose hash is that of a file on the save tape which LOAD must pass over.
    Hidden,
}

impl Kind {
    pub fn all() -> impl Iterator<Item = Self> {
        let others = [
            Self::Save,
            Self::DiskChange,
            Self::CartridgeRam,
            Self::Draft,
            Self::Hidden,
        ];
        Self::snapshots().chain(others)
    }

    pub fn snapshots() -> impl Iterator<Item = Self> {
        [Self::Run].into_iter().chain(SLOTS.map(Self::Slot))
    }

    /// The folder within the data folder, and the extension.
    fn place(self) -> (String, &'static str) {
        let (folder, extension) = match self {
            Self::Run => ("resume", "szx"),
            Self::Slot(slot) => return (format!("slots/{slot}"), "szx"),
            Self::Save => ("saves", "tap"),
            Self::DiskChange => ("disks", "file"),
            Self::CartridgeRam => ("cartridges", "dck"),
            Self::Draft => ("drafts", "bas"),
            Self::Hidden => ("hidden", "mark"),
        };
        (folder.into(), extension)
    }

    pub fn folder_name(self) -> String {
        self.place().0
    }

    pub fn folder(self, storage: &dyn Storage) -> PathBuf {
        storage.data_folder().join(self.folder_name())
    }
}

/// How much a run has been played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Play {
    pub seconds: u64,
    pub presses: u64,
}

/// What is known of an item besides its bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    pub kind: Kind,
    /// Since 1970. For a run it is when that was last played, and not when it was written.
    pub date: Duration,
    pub owner: ProgramId,
    pub title: String,
    /// Earlier releases did not count it.
    pub play: Option<Play>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    pub label: Label,
    pub path: PathBuf,
    /// The short hash of the content, unless an earlier release wrote the file.
    pub digest: Option<u64>,
}

/// The title as earlier releases stored it, and as it is safe in a suggested file name.
pub fn safe_title(title: &str) -> String {
    let safe = |c: char| {
        if c.is_alphanumeric() || " .-".contains(c) {
            c
        } else {
            '_'
        }
    };
    title.chars().map(safe).take(LONGEST_OLD_TITLE).collect()
}

fn title_in_name(title: &str) -> String {
    let is_unsafe = |c: char| c.is_control() || "<>:\"/\\|?*".contains(c);
    let title = title.replace(is_unsafe, "_");
    if title.len() <= LONGEST_TITLE {
        return title;
    }
    let start = title.floor_char_boundary(LONGEST_TITLE / 2);
    let end = title.ceil_char_boundary(title.len() - LONGEST_TITLE / 2 + '…'.len_utf8());
    format!("{}…{}", &title[..start], &title[end..])
}

impl Item {
    pub fn new(storage: &dyn Storage, mut label: Label, digest: u64) -> Self {
        label.title = title_in_name(&label.title);
        label.date = Duration::from_millis(label.date.as_millis() as u64);
        let play = label.play.map_or("+".into(), |play| {
            format!("{}+{}", play.seconds, play.presses)
        });
        let Label { owner, title, .. } = &label;
        let (milliseconds, extension) = (label.date.as_millis(), label.kind.place().1);
        let name = format!("{milliseconds:013}+{owner}+{play}+{digest:016x}+{title}.{extension}");
        Self {
            path: label.kind.folder(storage).join(name),
            digest: Some(digest),
            label,
        }
    }

    /// Gives nothing for a file that the store did not write.
    pub fn at(kind: Kind, path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_str()?;
        let stem = name.strip_suffix(kind.place().1)?.strip_suffix('.')?;
        let fields: Vec<&str> = stem.splitn(6, '+').collect();
        let (date, owner, play, digest, title) = match fields[..] {
            [date, owner, seconds, presses, digest, title] => {
                let play = seconds.parse().ok().zip(presses.parse().ok());
                let digest = u64::from_str_radix(digest, 16).ok()?;
                (
                    date,
                    owner.parse().ok()?,
                    play,
                    Some(digest),
                    title.to_string(),
                )
            }
            _ => {
                let (date, title) = stem.split_once('-')?;
                let title = safe_title(if kind == Kind::Save {
                    EARLIER_SAVES
                } else {
                    title
                });
                (date, ProgramId::titled(&title), None, None, title)
            }
        };
        let label = Label {
            kind,
            date: Duration::from_millis(date.parse().ok()?),
            owner,
            title: crate::printable::printable(title),
            play: play.map(|(seconds, presses)| Play { seconds, presses }),
        };
        Some(Self {
            label,
            path: path.into(),
            digest,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::storage::MemoryStorage;

    #[test]
    fn any_title_makes_one_short_name_that_reads_back() {
        let storage = MemoryStorage::default();
        for title in [
            "a+b+c",
            "../up: *",
            "",
            &format!("{} (Side B).tzx", "é".repeat(200)),
        ] {
            let label = Label {
                kind: Kind::Slot(2),
                date: Duration::from_millis(5),
                owner: "12ab.3".parse().unwrap(),
                title: title.into(),
                play: Some(Play {
                    seconds: 7,
                    presses: 9,
                }),
            };
            let item = Item::new(&storage, label, 42);
            assert_eq!(item.path.parent(), Some("data/slots/2".as_ref()));
            assert!(item.path.as_os_str().len() < 200);
            assert_eq!(item.label.title.ends_with("(Side B).tzx"), title.len() > 90);
            assert_eq!(Item::at(Kind::Slot(2), &item.path), Some(item));
        }
    }
}
