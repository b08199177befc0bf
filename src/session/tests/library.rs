//! The library, and the online archive behind it.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::player::{MOVES, Player, at_prompt, opening, storage_with};
use crate::formats::tape::tap;
use crate::media::software::Software;
use crate::session::command::{LibraryCommand, Shelf};
use crate::session::input::controls::{Controller, Pads};
use crate::session::library::Library;
use crate::session::{Command, FilePurpose, LaunchOptions};
use crate::storage::online::{ArchiveClient, FetchError, Request};
use crate::storage::{MemoryStorage, Storage};

const BASE: &str = "stand-in/";
const INDEX: &str = "tspico-taps.txt.gz";
const HOURS: Duration = Duration::from_secs(2 * 3600);

#[derive(Default)]
struct Served {
    files: BTreeMap<String, Vec<u8>>,
    rows: BTreeMap<String, String>,
    is_down: bool,
    date: Duration,
    requests: Vec<String>,
    /// While this is set, the client is a browser's that has had no answer yet.
    under_way: Option<Arc<()>>,
}

#[derive(Default)]
struct StandIn(Mutex<Served>);

impl StandIn {
    fn serving(storage: &MemoryStorage) -> Arc<Self> {
        let archive = Arc::new(Self::default());
        storage.set_archive_client(archive.clone());
        archive
    }

    fn change<T>(&self, change: impl FnOnce(&mut Served) -> T) -> T {
        change(&mut self.0.lock().unwrap())
    }

    /// Publishes a program that prints `text`. `credits` are its title, year and publisher.
    fn publish(&self, path: &str, credits: &str, text: &str) {
        let listing = format!("10 PRINT \"{text}\"\n");
        let software = Software::from_bytes("a.bas".as_ref(), listing.into()).unwrap();
        let tape = tap::write(&software.tape().unwrap().blocks()).unwrap();
        let row = format!("{path}\tR\t{credits}\t{}\t7\n", tape.len());
        self.change(|served| {
            served.rows.insert(path.into(), row);
            served.files.insert(path.into(), tape);
        });
    }

    fn take_requests(&self) -> Vec<String> {
        self.change(|served| std::mem::take(&mut served.requests))
    }
}

impl ArchiveClient for StandIn {
    fn base_address(&self) -> String {
        BASE.into()
    }

    fn cache_folder(&self) -> PathBuf {
        "cache".into()
    }

    fn date(&self) -> Duration {
        self.change(|served| served.date)
    }

    fn get(&self, request: Request) -> Result<Vec<u8>, FetchError> {
        let path = request.address.strip_prefix(BASE).unwrap();
        let mut served = self.0.lock().unwrap();
        served.requests.push(path.into());
        let rows: String = served.rows.values().cloned().collect();
        match &served.under_way {
            Some(token) => Err(FetchError::Pending(Arc::downgrade(token))),
            None if served.is_down => Err(FetchError::Unreachable),
            None if path == INDEX => Ok(format!("#tspico-taps\t1\n{rows}").into()),
            None => (served.files.get(path).cloned()).ok_or(FetchError::Status(404)),
        }
    }
}

/// A player at the prompt, and an archive of three tapes.
fn with_archive() -> (Player, Arc<StandIn>) {
    let storage = MemoryStorage::default();
    let archive = StandIn::serving(&storage);
    archive.publish("TAP/ARCADE/frog.tap", "Frog Hop\t1984\tTimex", "hop");
    archive.publish("TAP/GAMES/chess.tap", "Échecs\t1983\tPsion", "check");
    archive.publish("TAP/GAMES/mine.tap", "Mine Field\t1984\t", "boom");
    (Player::start(&storage, at_prompt()), archive)
}

impl Player {
    fn library(&self) -> &Library {
        self.session.library().expect("the library is open")
    }

    fn in_library(&mut self, command: LibraryCommand) {
        self.apply(Command::Library(command));
        self.advance();
    }

    fn opens_archive(&mut self) {
        self.apply(Command::OpenLibrary);
        self.in_library(LibraryCommand::Show(Shelf::Archive));
    }

    fn titles(&self) -> Vec<&str> {
        let results = self.library().results();
        let entries = (0..).map_while(|place| results.at(place));
        entries.map(|entry| entry.title.as_str()).collect()
    }

    fn finds(&mut self, words: &str) -> Vec<&str> {
        self.in_library(LibraryCommand::Search(words.into()));
        self.titles()
    }

    fn opens_frog(&mut self) {
        self.use_file(FilePurpose::Open, "archive:TAP/ARCADE/frog.tap");
    }

    fn taps_pad(&mut self, name: &str) {
        let mut pads = Pads::default();
        for down in [&[name][..], &[]] {
            for command in pads.set(Controller::Gamepad, down) {
                self.apply(command);
            }
        }
        self.advance();
    }
}

#[test]
fn the_library_has_the_games_and_resumes_what_was_played() {
    let mut player = Player::start(&storage_with(MOVES), opening("test.bas"));
    player.types("x");
    player.sees("move x");
    let mut player = Player::start(&player.quits(), LaunchOptions::default());
    player.sees("to Continue");
    player.apply(Command::OpenLibrary);
    assert_eq!(player.titles(), ["ABASHI", "YATZ", "test.bas"]);
    let picture = |place| {
        let entry = player.library().results().at(place).unwrap();
        player.session.library_picture(entry.picture.as_ref()?)
    };
    let [abashi, yatz, run] = [0, 1, 2].map(|place| picture(place).unwrap());
    // Each game has set its own border by then.
    assert!(abashi[0] == player.session.operator().screenshot()[0] && abashi[0] != yatz[0]);

    assert_eq!(player.finds("TEST"), ["test.bas"]);
    player.in_library(LibraryCommand::Start(None));
    assert!(player.session.library().is_none());
    player.sees("move x");
    assert!(run == player.session.operator().screenshot());
}

#[test]
fn nothing_is_fetched_until_the_archives_shelf_is_shown() {
    let (mut player, archive) = with_archive();
    player.apply(Command::OpenLibrary);
    assert!(player.finds("frog").is_empty());
    player.in_library(LibraryCommand::Start(None));
    assert!(archive.take_requests().is_empty());
    player.in_library(LibraryCommand::Show(Shelf::Archive));
    assert_eq!(player.titles(), ["Frog Hop"]);
    assert_eq!(archive.take_requests(), [INDEX]);
}

#[test]
fn the_archive_is_searched_by_title_year_publisher_and_group() {
    let (mut player, _) = with_archive();
    player.opens_archive();
    assert_eq!(player.finds("échecs"), ["Échecs"]);
    assert_eq!(player.finds("1984"), ["Frog Hop", "Mine Field"]);
    assert_eq!(player.library().summary(), "2 of 3 programs");
    assert_eq!(player.finds("psion"), ["Échecs"]);
    assert_eq!(player.finds(" games  1984"), ["Mine Field"]);
    player.in_library(LibraryCommand::Start(None));
    player.sees("boom");
    assert_eq!(player.session.title(), "Mine Field");
}

#[test]
fn a_gamepad_alone_finds_and_starts_a_program() {
    let (mut player, _) = with_archive();
    for button in ["select", "fire4", "fire3", "fire3"] {
        player.taps_pad(button);
    }
    assert_eq!(player.titles(), ["Échecs", "Mine Field"]);
    player.taps_pad("fire2");
    assert!(player.session.library().is_none());
    for button in ["select", "down", "down", "fire"] {
        player.taps_pad(button);
    }
    player.sees("boom");
}

#[test]
fn a_held_direction_repeats_and_the_selection_stays_in_the_grid() {
    let (mut player, _) = with_archive();
    player.opens_archive();
    let mut pads = Pads::default();
    for down in [&["right"][..], &[]] {
        let commands = pads.set(Controller::Gamepad, down);
        commands
            .into_iter()
            .for_each(|command| player.apply(command));
        player.wait(Duration::from_secs(1));
        assert_eq!(player.library().results().selected(), 2);
    }
    player.in_library(LibraryCommand::Columns(2));
    for (key, place) in [("ArrowUp", 0), ("ArrowLeft", 0), ("PageDown", 2)] {
        player.in_library(LibraryCommand::of_key(key).unwrap());
        assert_eq!(player.library().results().selected(), place, "{key}");
    }
}

#[test]
fn what_was_played_works_when_the_archive_is_down() {
    let (mut player, archive) = with_archive();
    player.opens_frog();
    player.sees("hop");
    archive.change(|served| (served.is_down, served.date) = (true, HOURS));

    let mut player = Player::start(&player.quits(), at_prompt());
    player.opens_archive();
    assert_eq!(
        player.library().problem().unwrap(),
        "Cannot get the online archive's index: the server is out of reach. This list is an earlier copy."
    );
    assert_eq!(player.finds("offline"), ["Frog Hop"]);
    player.in_library(LibraryCommand::Start(None));
    player.sees("hop");

    player.use_file(FilePurpose::Open, "archive:TAP/GAMES/mine.tap");
    player.is_told("mine.tap: cannot fetch it: the server is out of reach");
    archive.change(|served| served.is_down = false);
    player.opens_archive();
    assert_eq!(player.library().problem(), None);
}

#[test]
fn a_copy_serves_for_an_hour_and_then_a_replaced_tape_is_fetched() {
    let (mut player, archive) = with_archive();
    player.opens_frog();
    player.sees("hop");
    archive.publish("TAP/ARCADE/frog.tap", "Frog Hop\t1984\tTimex", "new");
    archive.take_requests();
    player.opens_frog();
    player.sees("hop");
    assert!(archive.take_requests().is_empty());

    archive.change(|served| served.date = HOURS);
    player.opens_frog();
    player.sees("new");
}

#[test]
fn the_copy_of_a_withdrawn_tape_is_removed() {
    for is_still_listed in [false, true] {
        let (mut player, archive) = with_archive();
        player.opens_frog();
        player.sees("hop");
        archive.change(|served| {
            served.files.remove("TAP/ARCADE/frog.tap");
            served
                .rows
                .retain(|path, _| is_still_listed || !path.contains("frog"));
            served.date = HOURS;
        });
        player.opens_frog();
        player.is_told("frog.tap: the online archive does not have it");
        let storage: &dyn Storage = &player.storage;
        assert!(storage.online_archive().unwrap().tape_copies().is_empty());
    }
}

#[test]
fn the_old_program_runs_on_while_a_tape_is_fetched_and_that_can_be_cancelled() {
    let mut player = Player::running(MOVES);
    StandIn::serving(&player.storage).publish("TAP/ARCADE/frog.tap", "Frog\t\t", "hop");
    player.types("a");
    player.sees("move a");
    player.platform.hold_work();
    player.opens_frog();
    player.types("b");
    player.sees("move b");
    assert_eq!(
        player.session.opening_progress().unwrap(),
        "Fetching frog.tap"
    );
    player.apply(Command::CancelOpening);
    player.platform.release_work();
    player.types("c");
    player.sees("move c");
}

#[test]
fn a_browser_is_asked_again_only_when_its_answer_has_come() {
    let (mut player, archive) = with_archive();
    archive.change(|served| served.under_way = Some(Arc::default()));
    player.opens_archive();
    player.wait(Duration::from_secs(1));
    assert_eq!(player.library().summary(), "Fetching the index…");
    assert_eq!(archive.take_requests(), [INDEX]);
    archive.change(|served| served.under_way = None);
    player.advance();
    assert_eq!(player.library().summary(), "3 programs");
}

#[test]
fn a_tape_plays_with_a_warning_if_its_copy_cannot_be_stored() {
    let (mut player, _) = with_archive();
    player.storage.set_read_only("cache", true);
    player.opens_frog();
    player.sees("hop");
    player.is_told("frog.tap: it will not work offline");
}
