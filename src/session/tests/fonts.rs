//! Choosing the built-in firmware's font while playing.

use std::time::Duration;

use super::player::{MOVES, Player, at_prompt, opening, storage_with};
use super::recording::replay;
use crate::debugger::disassembly::Disassembler;
use crate::firmware::font::{self, FIRST_CODE, Font};
use crate::firmware::{firmware_map, images};
use crate::operator::screen::screen_text;
use crate::session::{Command, FilePurpose, LaunchOptions};
use crate::storage::MemoryStorage;

/// Shows two user-defined graphics at each key. The second is the program's own.
const GRAPHICS: &str = "10 POKE USR \"b\",255: PRINT \"ready\"\n\
    20 PAUSE 0: PRINT \"key \";CHR$ PEEK 23560;\" \\a\\b\": GO TO 20\n";

fn start_in(font: Font, storage: &MemoryStorage, options: LaunchOptions) -> Player {
    let mut player = Player::start(storage, options);
    player.apply(Command::Font(font));
    player
}

impl Player {
    /// Waits until `text` is on the screen in the very glyphs of `font`.
    #[track_caller]
    fn sees_in(&mut self, font: Font, text: &str) {
        let glyph = |code: u8| font.glyphs().as_chunks().0[usize::from(code - FIRST_CODE)];
        let wanted: Vec<_> = text.bytes().map(glyph).collect();
        self.until(&format!("{text} in {font:?}"), |player| {
            let rows = screen_text::glyphs(player.session.operator().machine());
            rows.iter()
                .any(|row| row.windows(wanted.len()).any(|cells| cells == wanted))
        });
    }
}

#[test]
fn new_text_and_untouched_graphics_take_the_font_and_old_text_can_still_be_read() {
    let mut player = start_in(Font::Bold, &storage_with(GRAPHICS), opening("test.bas"));
    player.types("1");
    player.sees_in(Font::Bold, "key 1 A");
    player.apply(Command::Font(Font::Light));
    player.types("2");
    player.sees_in(Font::Light, "key 2 A");
    player.is_told("new text is in the light font");
    player.sees_in(Font::Bold, "key 1 A");
    player.sees("key 1 A\u{FFFD}");
    player.sees("key 2 A\u{FFFD}");
    let rows = screen_text::glyphs(player.session.operator().machine());
    let own_graphics = rows.iter().map(|row| row[7]).filter(|cell| cell[0] == 255);
    let own_graphics: Vec<_> = own_graphics.collect();
    assert!(matches!(own_graphics[..], [before, after] if before == after));
}

#[test]
fn the_font_outlasts_a_rewind_a_reset_a_cartridge_and_another_file() {
    let storage = storage_with(GRAPHICS);
    storage.put("ram.dck", [0, 0, 0, 0, 0, 0, 1, 0, 0]);
    let mut player = start_in(Font::Bold, &storage, opening("test.bas"));
    player.wait(Duration::from_secs(3));
    player.apply(Command::Font(Font::Light));
    player.apply(Command::RewindSeconds(1));
    player.types("1");
    player.sees_in(Font::Light, "key 1 A");

    player.apply(Command::Reset);
    player.sees_in(Font::Light, "BASIC");
    player.use_file(FilePurpose::Open, "ram.dck");
    player.types("print 6*7\n");
    player.sees_in(Font::Light, "42");
    player.use_file(FilePurpose::Open, "test.bas");
    player.types("2");
    player.sees_in(Font::Light, "key 2 A");
}

#[test]
fn with_the_light_font_the_firmware_still_counts_as_built_in() {
    let storage = storage_with("10 RANDOMIZE USR 15000\n");
    let mut player = start_in(Font::Light, &storage, at_prompt());
    player.use_file(FilePurpose::Open, "test.bas");
    player.is_told("which the built-in firmware does not provide");
    let machine = player.session.operator().machine();
    let address = firmware_map::TIMEX.address_of("do_cls").unwrap();
    assert!(
        Disassembler::new(machine, &Default::default())
            .instructions(address)
            .next()
            .unwrap()
            .label
            .is_some()
    );
    assert!(machine.has_instant_tape);
}

#[test]
fn a_users_own_rom_keeps_its_font() {
    let storage = MemoryStorage::default();
    let mut image = *images::FIRMWARE;
    *image.last_mut().unwrap() ^= 1;
    storage.put("own.rom", image);
    let mut player = start_in(Font::Light, &storage, at_prompt());
    player.use_file(FilePurpose::Rom, "own.rom");
    player.apply(Command::Font(Font::Light));
    player.sees_in(Font::Bold, "BASIC");
    player.is_told("this ROM keeps its own");

    player.apply(Command::BuiltInRom);
    player.sees_in(Font::Light, "BASIC");
}

#[test]
fn a_snapshot_opens_in_the_font_of_whoever_opens_it() {
    for (saver, opener) in [(Font::Light, Font::Bold), (Font::Bold, Font::Light)] {
        for file in ["game.szx", "game.z80"] {
            let mut player = start_in(saver, &storage_with(GRAPHICS), opening("test.bas"));
            player.types("1");
            player.sees_in(saver, "key 1");
            player.use_file(FilePurpose::SaveSnapshot, file);
            let carried = player.session.operator().snapshot().rom.unwrap();
            assert!(font::in_rom(carried.home()) == Font::Bold.glyphs());

            let mut other = start_in(opener, &player.storage, at_prompt());
            other.use_file(FilePurpose::Open, file);
            other.types("2");
            other.sees_in(opener, "key 2");
            other.sees("key 1");
            assert!(!other.log.contains("warning"), "{}", other.log);
        }
    }
}

#[test]
fn a_recording_names_its_fonts_and_replays_to_the_same_pictures() {
    let mut player = start_in(Font::Light, &storage_with(MOVES), opening("test.bas"));
    player.types("a");
    player.sees("move a");
    player.use_file(FilePurpose::RecordScript, "play.script");
    player.types("b");
    player.sees_in(Font::Light, "move b");
    player.apply(Command::Screenshot);
    player.wait(Duration::from_secs(2));
    player.apply(Command::Font(Font::Bold));
    player.apply(Command::RewindSeconds(1));
    player.types("c");
    player.sees_in(Font::Bold, "move c");
    player.apply(Command::Screenshot);

    let storage = player.quits();
    let script = storage.text("play.script");
    let fonts: Vec<_> = script
        .lines()
        .filter(|line| line.starts_with("font"))
        .collect();
    assert_eq!(fonts, ["font light", "font bold"]);
    assert_eq!(script.matches("expect-screenshot").count(), 2);
    replay(&storage);
}

#[test]
fn live_play_is_in_the_light_font_until_the_user_chooses_the_other() {
    let mut player = Player::running(MOVES);
    player.types("x");
    player.sees_in(Font::Light, "move x");
    player.apply(Command::Font(Font::Bold));
    let mut player = Player::start(&player.quits(), opening("test.bas"));
    player.types("y");
    player.sees_in(Font::Bold, "move y");
}
