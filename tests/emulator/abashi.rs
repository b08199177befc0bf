//! Whole games of ABASHI, in both editions and on both firmwares.

use std::fs;

use crate::support::{Desk, genuine_rom, in_project, outside};

const JOKER_CARD: [&str; 2] = [
    "4 6 6 0 5 12 33 - 26 22 0 0 0 50 20 - 118 33 151",
    "0 4 6 16 20 18 64 35 21 0 0 30 0 50 17 100 253 64 317",
];
const TIE_CARD: [&str; 2] = [
    "2 8 9 12 10 18 59 - 12 17 0 0 0 50 18 - 97 59 156",
    "1 4 3 12 0 6 26 - 19 26 25 0 40 0 20 - 130 26 156",
];
const PRINT_FONT: &str = "peek 0x3D00 768\n";
const TO_THE_FIRST_ROLL: &str = "until \"R=Roll\"\n";

struct Table {
    desk: Desk,
    tape: &'static str,
    rom: Option<String>,
}

impl Table {
    fn our_edition(rom: Option<String>) -> Self {
        let (desk, tape) = (Desk::new(), "abashi");
        Self { desk, tape, rom }
    }

    fn listing_of_1988(rom: Option<String>) -> Self {
        let (desk, tape) = (Desk::new(), "1988.tap");
        desk.convert(&shared_file("published.txt"), tape);
        Self { desk, tape, rom }
    }

    fn play(&self, script: &str) -> String {
        let mut arguments = vec![self.tape, "--save-to", "saved.tap"];
        arguments.extend(self.rom.iter().flat_map(|rom| ["--rom", rom]));
        self.desk.run(&arguments, script).succeeded()
    }

    /// Plays a game and then `ending`. Gives each player's column of the card, with - for a blank.
    fn card_after(&self, game: &str, ending: &str) -> [String; 2] {
        let script = format!("{}screenshot card.scr\n{PRINT_FONT}{ending}", script(game));
        let font = bytes_of(self.play(&script).trim());
        let screen = self.desk.read("card.scr");
        [15, 21].map(|left| {
            let score = |row| {
                let digits = (left..left + 3).map(|column| character(&screen, &font, row, column));
                Some(digits.collect::<String>().trim().to_string())
                    .filter(|score| !score.is_empty())
                    .unwrap_or("-".to_string())
            };
            let rows = (1..=7).chain(9..=17).chain(19..=21);
            rows.map(score).collect::<Vec<_>>().join(" ")
        })
    }

    /// Plays both games. After the first it saves the program and quits.
    fn plays_saves_and_quits(&self, last_report: &str) {
        let save_and_quit = format!(
            "until \"(S)ave\"\nwait 60\nkey S\nuntil \"Start tape\"\nwait 30\nkey ENTER\n\
             until \"(S)ave\"\nwait 60\nkey Q\nuntil \"{last_report}\"\n\
             expect \"The Ancient Game of\"\n"
        );
        assert_eq!(self.card_after("joker", &save_and_quit), JOKER_CARD);
        assert_eq!(self.card_after("tie", ""), TIE_CARD);
        self.saved_tape_starts_with(&[]);
        if let Ok(rom) = std::env::var("TS2068_GENUINE_ROM") {
            self.saved_tape_starts_with(&["--rom", &rom]);
        }
    }

    fn saved_tape_starts_with(&self, options: &[&str]) {
        let arguments = [&["saved.tap"], options].concat();
        self.desk.run(&arguments, &opening()).succeeded();
    }

    fn frames_in_a_roll(&self) -> u32 {
        let roll = "wait 10\nframes\nkey R\nuntil \"Roll 2\"\nframes\n";
        let output = self.play(&(opening() + roll));
        let frames: Vec<u32> = output.lines().map(|line| line.parse().unwrap()).collect();
        frames[1] - frames[0]
    }
}

fn script(game: &str) -> String {
    fs::read_to_string(in_project(&format!("tests/abashi/{game}.steps"))).unwrap()
}

/// From the title, through the instructions, to the first prompt.
fn opening() -> String {
    let game = script("joker");
    game.split_inclusive(TO_THE_FIRST_ROLL)
        .next()
        .unwrap()
        .to_string()
}

fn bytes_of(hex: &str) -> Vec<u8> {
    let byte = |at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
    (0..hex.len()).step_by(2).map(byte).collect()
}

/// Reads a digit or a space, even where one of the card's rules runs through it.
fn character(screen: &[u8], font: &[u8], row: usize, column: usize) -> char {
    let top = row / 8 * 2048 + row % 8 * 32 + column;
    let is_there = |character: &char| {
        let glyph = &font[(*character as usize - 32) * 8..][..8];
        (0..8).all(|line| [glyph[line], 0xFF].contains(&screen[top + line * 256]))
    };
    " 0123456789".chars().find(is_there).unwrap_or('?')
}

fn shared_file(name: &str) -> String {
    format!("{}/{name}", outside("TS2068_ABASHI_1988"))
}

#[test]
fn our_edition_plays_both_games_saves_and_quits() {
    Table::our_edition(None).plays_saves_and_quits("0 OK");
}

#[test]
fn our_edition_rolls_in_under_four_seconds() {
    assert!(Table::our_edition(None).frames_in_a_roll() < 240);
}

#[test]
fn our_edition_looks_as_it_should_in_scripts_that_run_every_line() {
    let output = Desk::new()
        .ts2068(&["test", &in_project("tests/abashi"), "--coverage"])
        .succeeded();
    assert!(
        output.contains("lines ran (100%)") && output.ends_with("3 passed, 0 failed\n"),
        "{output}"
    );
}

#[test]
#[ignore = "needs TS2068_ABASHI_1988"]
fn the_listing_of_1988_converts_alike_as_published_saved_or_clean() {
    let desk = Table::listing_of_1988(None).desk;
    let tape = desk.read("1988.tap");
    assert_eq!(tape.len(), 8_994);
    assert_eq!(u16::from_le_bytes([tape[14], tape[15]]), 8_969);

    let published = fs::read_to_string(shared_file("published.txt")).unwrap();
    desk.write(
        "notepad.txt",
        format!("\u{FEFF}{}", published.replace('\n', "\r\n")),
    );
    for listing in [&shared_file("abashi.bas"), "notepad.txt"] {
        assert_eq!(desk.convert(listing, "again.tap"), tape, "{listing}");
    }
}

#[test]
#[ignore = "needs TS2068_ABASHI_1988"]
fn the_listing_of_1988_is_the_true_game_when_its_page_is_opened_or_pasted() {
    let (desk, page) = (
        Table::listing_of_1988(None).desk,
        shared_file("published.txt"),
    );
    let true_listing = desk.ts2068(&["list", "1988.tap"]).succeeded();
    assert_eq!(desk.run(&[&page], "list").succeeded(), true_listing);

    let text = fs::read_to_string(&page)
        .unwrap()
        .replace('"', "\\\"")
        .replace('\n', "\\n");
    let pasting = format!("wait 60\npaste \"{text}\"\nwait 6000\nlist");
    let pips = |listing: &str| listing.matches("\\s").count();
    assert_eq!(
        pips(&desk.run(&[], &pasting).succeeded()),
        pips(&true_listing)
    );
}

#[test]
#[ignore = "needs TS2068_ABASHI_1988"]
fn the_listing_of_1988_plays_both_games_saves_and_quits() {
    Table::listing_of_1988(None).plays_saves_and_quits("0 OK, 1360:3");
}

#[test]
#[ignore = "needs TS2068_ABASHI_1988"]
fn the_listing_of_1988_rolls_at_its_old_pace() {
    let frames = Table::listing_of_1988(None).frames_in_a_roll();
    assert!(frames.abs_diff(436) <= 436 / 4, "{frames} frames");
}

#[test]
#[ignore = "needs TS2068_GENUINE_ROM"]
fn our_edition_plays_on_the_genuine_rom() {
    let table = Table::our_edition(Some(genuine_rom()));
    table.plays_saves_and_quits("0 OK");
    assert!(table.frames_in_a_roll() < 240);
}

#[test]
#[ignore = "needs TS2068_GENUINE_ROM and TS2068_ABASHI_1988"]
fn the_first_edition_plays_on_the_genuine_rom() {
    Table::listing_of_1988(Some(genuine_rom())).plays_saves_and_quits("0 OK, 1360:3");
}
