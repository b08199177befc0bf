//! The text that is written beside a printout.

use super::player::{Player, at_prompt};
use crate::firmware::font::Font;
use crate::operator::screen::printout;
use crate::storage::MemoryStorage;

/// Prints three cells that are no character, as text of 64 columns is.
const PRINT_PATTERN: &str = "poke usr \"a\",255: lprint chr$ 144;chr$ 144;chr$ 144\n";

/// Types `command` in the light font, and waits until `out.png` has been written.
fn prints(storage: &MemoryStorage, command: &str) -> Player {
    let mut player = Player::start_with(storage, at_prompt(), |operator, outputs| {
        operator.set_font(Font::Light);
        outputs.print_over(operator, "out.png".into());
    });
    player.types(command);
    player.is_told("printed to out.png");
    player
}

#[test]
fn each_line_is_read_in_the_font_that_printed_it() {
    let storage = MemoryStorage::default();
    let mut player = prints(&storage, "lprint \"(light)\"\n");
    player.session.set_font(Font::Bold);
    player.types("lprint \"(bold)\"\n");
    player.until("both lines", |player| {
        player.storage.text("out.txt") == "(light)\n(bold)\n"
    });

    let picture = storage.get("out.png").unwrap();
    assert!(printout::is_text_of("(light)\n(bold)\n", &picture));
    assert!(!printout::is_text_of("(night)\n(bold)\n", &picture));
}

#[test]
fn a_printout_has_no_text_file_until_something_on_it_can_be_read() {
    let storage = MemoryStorage::default();
    let mut player = prints(&storage, PRINT_PATTERN);
    assert_eq!(storage.get("out.txt"), None);
    player.types("lprint \"end\"\n");
    player.until("a text", |player| player.storage.get("out.txt").is_some());
    assert_eq!(storage.text("out.txt"), "\u{FFFD}\u{FFFD}\u{FFFD}\nend\n");
}

#[test]
fn an_unreadable_printout_removes_the_text_of_the_one_that_it_replaces_and_no_other() {
    let storage = MemoryStorage::default();
    prints(&storage, "lprint \"old\"\n");
    assert_eq!(storage.text("out.txt"), "old\n");
    prints(&storage, PRINT_PATTERN);
    assert_eq!(storage.get("out.txt"), None);

    storage.put("out.txt", "a b\n");
    prints(&storage, PRINT_PATTERN);
    assert_eq!(storage.text("out.txt"), "a b\n");
}
