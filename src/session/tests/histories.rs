//! Long random histories of two players on one storage, which must keep the store's four rules.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use fastrand::Rng;

use super::player::{Player, at_prompt};
use super::shelf::own_rom;
use crate::basic;
use crate::dialect::Dialect;
use crate::firmware::rom;
use crate::formats::disk::builder;
use crate::formats::snapshot::szx;
use crate::formats::tape::header::{self, CODE, Header, NO_START_LINE};
use crate::formats::tape::tap;
use crate::machine::disk::{Dos, FileKind};
use crate::machine::{AddOn, Model, Rom};
use crate::session::settings::controls::{Controls, Scheme};
use crate::session::{Command, FilePurpose};
use crate::storage::{MemoryStorage, Storage};

const STEPS: usize = 120;
/// Each program keeps two words here: the one that it saves and loads, and its score.
const FILE: u16 = 50000;
const SCORE: u16 = 50002;
/// What a program is given: this much plus a value to save, or plus a score, or else a LOAD.
const SAVE: u16 = 20000;
const PLAY: u16 = 10000;

struct Program {
    path: &'static str,
    is_disk: bool,
    /// The value in the file "data" that comes on the medium.
    supplied: Option<u16>,
}

const fn tape(path: &'static str, supplied: Option<u16>) -> Program {
    Program {
        path,
        is_disk: false,
        supplied,
    }
}

const PROGRAMS: [Program; 5] = [
    tape("a/game.tap", None),
    tape("b/game.tap", Some(1)),
    tape(
        "The longest name that any game has ever had (Side A).tap",
        None,
    ),
    tape(
        "The longest name that any game has ever had (Side B).tap",
        Some(2),
    ),
    Program {
        path: "ledger.img",
        is_disk: true,
        supplied: Some(3),
    },
];

impl Program {
    fn bytes(&self, number: usize) -> Vec<u8> {
        let mark = if self.is_disk { "/" } else { "" };
        let listing = format!(
            "10 CLEAR 49999: DEF FN w(a)=PEEK a+256*PEEK (a+1): LET c=0\n\
             20 CLS: PRINT \"game {number} did \";c;\".\": INPUT c\n\
             30 IF c<{PLAY} THEN LOAD {mark}\"data\"CODE: GO TO 20\n\
             40 LET v=c-{PLAY}: LET a={SCORE}: IF c>{SAVE} THEN LET v=c-{SAVE}: LET a={FILE}\n\
             50 POKE a,v-256*INT (v/256): POKE a+1,INT (v/256)\n\
             60 IF c>{SAVE} THEN SAVE {mark}\"data\"CODE {FILE},2\n\
             70 GO TO 20\n"
        );
        let lines = basic::tokenize(&listing, Dialect::Timex).unwrap().program;
        let data = self.supplied.map(u16::to_le_bytes);
        if self.is_disk {
            let files = [
                builder::file("0", FileKind::Program, 10, &lines),
                builder::file("data", FileKind::Code, FILE, &data.unwrap()),
            ];
            return builder::image(Dos::Oliger, &files);
        }
        let mut blocks = header::program_blocks(b"game", Some(10), &lines, &[]).to_vec();
        let header = Header {
            kind: CODE,
            name: header::padded_name(b"data"),
            length: 2,
            start: FILE,
            program_length: NO_START_LINE,
        };
        blocks.extend(data.iter().flat_map(|data| header.with_data(data)));
        tap::write(&blocks).unwrap()
    }
}

/// One instance of the emulator, and what it should be running.
struct Seat {
    player: Player,
    /// The program, unless it has been reset or none has been opened.
    playing: Option<usize>,
    /// The score of this run, once it has one.
    score: Option<u16>,
    model: &'static Model,
    has_own_rom: bool,
    /// The programs that have been given Kempston controls.
    kempston: BTreeSet<usize>,
}

struct World {
    storage: MemoryStorage,
    seats: Vec<Seat>,
    /// Every value that has been saved, with its program, the oldest first.
    saves: Vec<(usize, u16)>,
    slots: BTreeMap<usize, u16>,
    /// The score at which each run was left.
    runs: BTreeSet<u16>,
    kempston: BTreeSet<usize>,
    /// The last value that was used. No two are the same.
    last_value: u16,
    story: Vec<String>,
}

impl World {
    fn new() -> Self {
        let storage = MemoryStorage::default();
        for (number, program) in PROGRAMS.iter().enumerate() {
            storage.put(program.path, program.bytes(number));
        }
        storage.put("own.rom", own_rom());
        let mut world = Self {
            storage,
            seats: Vec::new(),
            saves: Vec::new(),
            slots: BTreeMap::new(),
            runs: BTreeSet::new(),
            kempston: BTreeSet::new(),
            last_value: 100,
            story: Vec::new(),
        };
        world.seats = vec![world.start(), world.start()];
        world
    }

    fn start(&self) -> Seat {
        let player = Player::start(&self.storage, at_prompt());
        let settings = player.session.settings();
        Seat {
            playing: None,
            score: None,
            model: settings.model().unwrap(),
            has_own_rom: settings.rom.is_some(),
            kempston: self.kempston.clone(),
            player,
        }
    }

    #[track_caller]
    fn holds(&self, rule: &str, is_kept: bool) {
        assert!(is_kept, "{rule}, after:\n{}", self.story.join("\n"));
    }

    fn peek(&self, address: u16) -> u16 {
        let session = &self.seats[0].player.session;
        session.operator().machine().peek_word(address)
    }

    /// Gives the program a new value, added to `base`, and waits until it has been dealt with.
    fn enter(&mut self, base: u16) -> u16 {
        self.last_value += 1;
        let (input, seat) = (base + self.last_value, &mut self.seats[0]);
        seat.player.types(&format!("{input}\n"));
        if base == SAVE && !PROGRAMS[seat.playing.unwrap()].is_disk {
            seat.player.sees("Start tape");
            seat.player.types("\n");
        }
        seat.player.sees(&format!("did {input}."));
        self.last_value
    }

    fn leave_run(&mut self) {
        self.runs.extend(self.seats[0].score.take());
    }

    /// Waits for the program's start, which must be on the machine that the user has chosen.
    fn expect_start(&mut self, number: usize) {
        let seat = &mut self.seats[0];
        seat.player.advance();
        seat.player.sees(&format!("game {number} did 0."));
        seat.playing = Some(number);
        self.holds(
            "opening gives the chosen machine",
            self.is_as_chosen(number),
        );
    }

    fn is_as_chosen(&self, number: usize) -> bool {
        let seat = &self.seats[0];
        let operator = seat.player.session.operator();
        operator.machine().model() == seat.model
            && rom::is_built_in(&operator.setup().rom) != seat.has_own_rom
            && operator.machine().has(AddOn::Kempston) == seat.kempston.contains(&number)
    }

    fn open(&mut self, number: usize) {
        self.leave_run();
        let player = &mut self.seats[0].player;
        player.use_file(FilePurpose::Open, PROGRAMS[number].path);
        self.expect_start(number);
    }

    fn save(&mut self, number: usize) {
        let value = self.enter(SAVE);
        self.saves.push((number, value));
    }

    fn load(&mut self, number: usize) {
        let latest = self.saves.iter().rfind(|save| save.0 == number);
        let latest = latest.map(|save| save.1).or(PROGRAMS[number].supplied);
        if let Some(expected) = latest.or(self.saves.last().map(|save| save.1)) {
            self.enter(0);
            self.holds("what was saved loads back", self.peek(FILE) == expected);
        }
    }

    fn play(&mut self) {
        self.seats[0].score = Some(self.enter(PLAY));
    }

    fn quick_save(&mut self, number: usize) {
        self.play();
        self.seats[0].player.apply(Command::QuickSave(Some(1)));
        self.slots.insert(number, self.last_value);
    }

    fn quick_load(&mut self, number: usize) {
        self.play();
        self.seats[0].player.apply(Command::QuickLoad(Some(1)));
        self.seats[0].player.wait(Duration::from_millis(100));
        let expected = self.slots.get(&number).unwrap_or(&self.last_value);
        self.holds("a program has its own slots", self.peek(SCORE) == *expected);
        self.play();
        // The save has kept its own machine, which may since have been unchosen.
        if !self.is_as_chosen(number) {
            self.open(number);
        }
    }

    /// A SAVE is made within the time that is rewound, and stays saved.
    fn rewind(&mut self, number: usize) {
        self.play();
        self.seats[0].player.wait(Duration::from_secs(4));
        let score = self.last_value;
        self.enter(PLAY);
        self.save(number);
        self.seats[0].player.apply(Command::RewindSeconds(4));
        self.seats[0].player.wait(Duration::from_millis(100));
        self.holds("rewind goes back", self.peek(SCORE) == score);
    }

    fn reset(&mut self) {
        self.leave_run();
        self.seats[0].player.apply(Command::Reset);
        self.seats[0].playing = None;
    }

    /// Only a choice that differs from the present one starts the program again.
    fn change_machine(&mut self, number: usize, rng: &mut Rng) {
        self.play();
        let seat = &mut self.seats[0];
        let before = (seat.model, seat.has_own_rom);
        if rng.bool() {
            seat.model = [&Model::TS2068, &Model::TC2068][rng.usize(..2)];
            seat.player.apply(Command::Machine(seat.model));
        } else if rng.bool() {
            seat.has_own_rom = true;
            seat.player.use_file(FilePurpose::Rom, "own.rom");
        } else {
            seat.has_own_rom = false;
            seat.player.apply(Command::BuiltInRom);
        }
        if before == (seat.model, seat.has_own_rom) {
            seat.player.wait(Duration::from_millis(100));
            let goes_on = self.peek(SCORE) == self.last_value;
            return self.holds("the same choice changes nothing", goes_on);
        }
        self.leave_run();
        self.expect_start(number);
    }

    fn choose_kempston(&mut self, number: usize) {
        let seat = &mut self.seats[0];
        let controls = Controls::of(Scheme::Kempston);
        seat.player.apply(Command::SetControls(controls));
        seat.kempston.insert(number);
        self.kempston.insert(number);
    }

    fn quit_and_start(&mut self) {
        self.leave_run();
        self.seats.remove(0).player.quits();
        self.seats.insert(0, self.start());
    }

    /// The run that has just been played is the one on offer, and goes on.
    fn come_back(&mut self, number: usize) {
        (0..4).for_each(|_| self.play());
        let score = self.last_value;
        self.quit_and_start();
        self.open(number);
        self.seats[0].player.apply(Command::AcceptOffer);
        self.seats[0].player.wait(Duration::from_millis(100));
        self.holds("Resume continues the last run", self.peek(SCORE) == score);
        self.runs.remove(&score);
        self.play();
        // The run has kept its own machine, which the other instance may since have unchosen.
        self.open(number);
    }

    fn with_no_room(&mut self, number: usize, rng: &mut Rng) {
        self.play();
        self.storage.set_read_only("data", true);
        match rng.usize(..3) {
            0 => self.save(number),
            1 => self.quick_save(number),
            _ => self.reset(),
        }
        self.seats[0].player.wait(Duration::from_secs(10));
        let is_shown = self.seats[0].player.session.messages().risk().is_some();
        self.holds("what is not stored is shown as such", is_shown);
        self.storage.set_read_only("data", false);
        self.seats[0].player.wait(Duration::from_secs(10));
        let messages = self.seats[0].player.session.messages();
        let is_stored = messages.risk().or(messages.error()).is_none();
        self.holds("it is stored once there is room", is_stored);
    }

    /// An instance looks for another's changes to its disk four times a second, which no person outruns.
    fn change_seats(&mut self) {
        self.seats.swap(0, 1);
        self.seats[0].player.wait(Duration::from_millis(300));
    }

    fn step(&mut self, rng: &mut Rng) {
        let other = rng.usize(..PROGRAMS.len());
        let number = self.seats[0].playing;
        let action = match number {
            Some(_) => ACTIONS[rng.usize(..ACTIONS.len())],
            None => "open",
        };
        self.story
            .push(format!("in {number:?}: {action} ({other})"));
        let number = number.unwrap_or_default();
        match action {
            "open" => self.open(other),
            "play" => self.play(),
            "SAVE" => self.save(number),
            "LOAD" => self.load(number),
            "quick save" => self.quick_save(number),
            "quick load" => self.quick_load(number),
            "rewind" => self.rewind(number),
            "reset" => self.reset(),
            "change the machine" => self.change_machine(number, rng),
            "Kempston controls" => self.choose_kempston(number),
            "quit" => self.quit_and_start(),
            "come back" => self.come_back(number),
            "no room" => self.with_no_room(number, rng),
            _ => self.change_seats(),
        }
    }

    fn check_runs(&self) {
        let score_in = |path| {
            let ram = szx::read(&self.storage.get(path).unwrap())
                .unwrap()
                .state
                .ram;
            let at = usize::from(SCORE) - Rom::HOME_SIZE;
            u16::from_le_bytes([ram[at], ram[at + 1]])
        };
        let files = self.storage.list("data/resume".as_ref());
        let stored: BTreeSet<u16> = files.into_iter().map(score_in).collect();
        self.holds("no run is dropped", self.runs.is_subset(&stored));
    }

    fn check_what_leaves(&mut self) {
        let seat = &mut self.seats[0];
        seat.player.use_file(FilePurpose::SaveSnapshot, "out.szx");
        let has_own_rom = seat.has_own_rom;
        let snapshot = szx::read(&self.storage.get("out.szx").unwrap()).unwrap();
        self.holds("no ROM leaves", snapshot.rom.is_none() == has_own_rom);
        let deck = snapshot.state.details.unwrap().deck;
        let blocks: Vec<_> = deck.segments().iter().filter_map(|s| s.block()).collect();
        let on_disk = snapshot
            .state
            .drive
            .map_or(0, |drive| drive.carried.len() + drive.changes.len());
        let is_saved = |block: &[u8]| {
            let mut values = self.saves.iter().map(|save| save.1.to_le_bytes());
            values.any(|value| block.len() == 4 && block[1..3] == value)
        };
        let has_save = on_disk > 0 || blocks.iter().any(|block| is_saved(block));
        self.holds("no saved file leaves", !has_save);
    }
}

const ACTIONS: [&str; 17] = [
    "open",
    "open",
    "play",
    "SAVE",
    "SAVE",
    "LOAD",
    "LOAD",
    "quick save",
    "quick load",
    "rewind",
    "reset",
    "change the machine",
    "Kempston controls",
    "quit",
    "come back",
    "no room",
    "go to the other instance",
];

fn play_history(seed: u64) {
    let (mut world, mut rng) = (World::new(), Rng::with_seed(seed));
    for _ in 0..STEPS {
        world.step(&mut rng);
        world.check_runs();
        world.check_what_leaves();
    }
}

seq_macro::seq!(SEED in 0..6 {
    #[test]
    fn the_four_rules_hold_through_history_~SEED() {
        play_history(SEED);
    }
});
