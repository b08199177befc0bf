//! The border, the colours, the window's place and the list of shortcuts.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

use super::player::{Player, SETTINGS, at_prompt};
use crate::machine::picture::Rgb;
use crate::session::settings::{Border, Look, Monochrome, WindowPlace};
use crate::session::{Change, Command, FilePurpose};
use crate::storage::MemoryStorage;

const BLACK: Rgb = [0; 3];
const BLUE: Rgb = [0, 0, 0xC0];
const RED: Rgb = [0xC0, 0, 0];
/// A red border, and a blue cell in the first and the last corner of the screen.
const CORNERS: &str = "10 BORDER 2: CLS: PRINT AT 9,0;\"ready\": POKE 22528,9: POKE 23295,9\n\
    20 GO TO 20\n";

fn colours(player: &Player) -> BTreeSet<Rgb> {
    player.session.image().pixels.into_iter().collect()
}

fn showing_corners() -> Player {
    let mut player = Player::running(CORNERS);
    player.sees("ready");
    player.wait(Duration::from_millis(200));
    player
}

#[test]
fn a_smaller_border_leaves_the_whole_screen_in_the_middle() {
    let mut player = showing_corners();
    let (picture, flash_swapped) = player.session.picture();
    assert!(player.session.image().pixels == picture.render(flash_swapped));
    for (border, size, [left, top]) in [
        (Border::Full, [640, 480], [64, 48]),
        (Border::Narrow, [544, 408], [16, 12]),
        (Border::None, [512, 384], [0, 0]),
    ] {
        player.apply(Command::Set(Change::Border(border)));
        let image = player.session.image();
        let mut pixels = image.pixels.iter();
        let margin = top * size[0] + left;
        assert_eq!((image.size, pixels.len()), (size, size[0] * size[1]));
        assert_eq!(pixels.clone().position(|&rgb| rgb != RED), Some(margin));
        assert_eq!(pixels.nth_back(margin), Some(&BLUE));
        assert_eq!(image.pixels[margin], BLUE);
    }
}

#[test]
fn monochrome_gives_each_colour_a_grey_of_its_own() {
    let mut player = Player::running("10 FOR i=0 TO 7: PRINT PAPER i;\" \": NEXT i\n");
    player.until("colours", |player| colours(player).len() == 8);
    player.apply(Command::Set(Change::Monochrome(Monochrome::White)));
    let greys = colours(&player);
    assert_eq!(greys.len(), 8);
    assert!(greys.iter().all(|&[r, g, b]| r == g && g == b), "{greys:?}");
}

#[test]
fn monochrome_shows_64_columns_at_full_contrast_in_any_pair_of_colours() {
    for ink in 0..8 {
        let listing = format!("10 PRINT \"ready\": OUT 255,{}\n20 GO TO 20\n", 6 + 8 * ink);
        let mut player = Player::running(&listing);
        player.until("64 columns", |player| {
            let (picture, _) = player.session.picture();
            [0, 239].iter().all(|&line| picture.is_hi_res(line, 0))
        });
        player.apply(Command::Set(Change::Monochrome(Monochrome::White)));
        assert_eq!(colours(&player), [BLACK, [0xFF; 3]].into(), "ink {ink}");
    }
}

#[test]
fn screenshots_and_gifs_are_the_same_whatever_the_display() {
    let files = |commands: &[Command]| {
        let mut player = showing_corners();
        commands
            .iter()
            .for_each(|command| player.apply(command.clone()));
        player.use_file(FilePurpose::SaveScreenshot, "a.png");
        player.use_file(FilePurpose::RecordGif, "a.gif");
        (0..10).for_each(|_| player.advance());
        player.apply(Command::StopRecordingGif);
        ["a.png", "a.gif"].map(|name| player.session.storage().read(Path::new(name)).unwrap())
    };
    let changed = files(&[
        Command::Set(Change::Border(Border::None)),
        Command::Set(Change::Monochrome(Monochrome::Amber)),
        Command::Set(Change::Look(Look::Television)),
    ]);
    assert!(changed == files(&[]));
}

#[test]
fn the_display_is_the_same_at_the_next_start() {
    let choices = [
        Command::Set(Change::Border(Border::Narrow)),
        Command::Set(Change::Monochrome(Monochrome::Green)),
        Command::Set(Change::Look(Look::Scanlines)),
    ];
    let mut player = Player::start(&MemoryStorage::default(), at_prompt());
    for choice in &choices {
        assert!(!player.has_on(choice));
        player.apply(choice.clone());
    }
    let player = Player::start(&player.quits(), at_prompt());
    assert!(choices.iter().all(|choice| player.has_on(choice)));
}

#[test]
fn a_dragged_size_and_a_scale_each_replace_the_other() {
    let storage = MemoryStorage::default();
    storage.put(SETTINGS, "scale = 2");
    let mut player = Player::start(&storage, at_prompt());
    let place = |position, size| {
        Command::Set(Change::Window(WindowPlace {
            position,
            size,
            is_maximised: false,
        }))
    };
    let settings = || storage.text(SETTINGS).trim().replace("\n\n", "\n");
    player.apply(place(Some([-30, 40]), None));
    assert_eq!(settings(), "scale = 2\nwindow-position = [-30, 40]");
    player.apply(place(None, Some([700, 500])));
    assert_eq!(
        settings(),
        "window-position = [-30, 40]\nwindow-size = [700, 500]"
    );
    player.apply(Command::Set(Change::Scale(1)));
    assert_eq!(settings(), "window-position = [-30, 40]\nscale = 1");
}

#[test]
fn the_hint_about_f1_is_wanted_until_the_shortcuts_have_been_shown() {
    let mut player = Player::running(CORNERS);
    player.types("a");
    player.sees("ready");
    assert!(!player.session.settings().has_seen_help);
    player.apply(Command::Help);
    let player = Player::start(&player.quits(), at_prompt());
    assert!(player.session.settings().has_seen_help);
}
