//! The real window's size, place, border, colours and full screen.

use crate::desktop::{self, Desktop, SETTINGS, Server, WINDOW};
use crate::glyphs::BAR;
use crate::support::Desk;

pub const RED_BORDER: &str = "10 BORDER 2: CLS: PRINT AT 9,0;\"ready\"\n20 GO TO 20\n";
pub const RED: [u8; 3] = [0xC0, 0, 0];
pub const PAPER: [u8; 3] = [0xC0; 3];
const FULL_HD: [usize; 2] = [1920, 1080];

fn desk_with(settings: &str) -> Desk {
    let desk = Desk::new();
    desk.write("test.bas", RED_BORDER);
    desk.write(SETTINGS, settings);
    desk
}

fn open_on(screen: [usize; 2], desk: Desk) -> Desktop {
    let mut emulator = desktop::emulator(&desk, &["test.bas"]);
    emulator.env("TS2068_RENDERER", "software");
    Desktop::open_on(Server::start(&desk, screen), desk, emulator)
}

#[test]
fn the_window_suits_the_monitor_and_then_comes_back_where_it_was_left() {
    let desktop = open_on(FULL_HD, desk_with(""));
    assert_eq!(desktop.geometry(), [0, 0, 960, 720 + 2 * BAR]);
    desktop.xdotool(&[
        "getwindowfocus",
        "windowmove",
        "300",
        "200",
        "windowsize",
        "800",
        "648",
    ]);
    desktop.wait_until("new size", || {
        desktop.pixel(1098, 500) == RED && desktop.pixel(302, 230) == RED
    });
    desktop.tap(&["ctrl+t"]);
    desktop.wait_until("pane", || desktop.geometry() == [300, 200, 800 + 288, 648]);
    desktop.tap(&["ctrl+q"]);

    let desktop = open_on(FULL_HD, desktop.closed());
    assert_eq!(desktop.geometry(), [300, 200, 800 + 288, 648]);
    desktop.tap(&["ctrl+t"]);
    desktop.wait_until("picture alone", || {
        desktop.geometry() == [300, 200, 800, 648]
    });
}

#[test]
fn a_window_that_was_left_on_a_larger_desktop_is_not_lost() {
    for position in ["[2500, 300]", "[-900, 0]", "[400, 400]"] {
        let settings = format!("window-position = {position}\nwindow-size = [1600, 1200]");
        let desktop = open_on(WINDOW, desk_with(&settings));
        assert_eq!(desktop.geometry(), [0, 0, WINDOW[0], WINDOW[1]]);
        desktop.wait_for_text("ready");
    }
}

#[test]
fn the_window_shrinks_to_the_screen_when_the_menu_takes_the_border_away() {
    let desktop = open_on(WINDOW, desk_with(""));
    desktop.wait_for_text("ready");
    desktop.choose_from_view_menu(192, 2);
    desktop.wait_until("size", || desktop.geometry() == [0, 0, 512, 384 + 2 * BAR]);
    desktop.wait_until("paper in the corners", || {
        [desktop.pixel(0, BAR), desktop.pixel(511, BAR + 351)] == [PAPER; 2]
    });
}

#[test]
fn without_a_gpu_the_picture_is_sharp_but_may_be_monochrome() {
    let desktop = open_on(
        WINDOW,
        desk_with("look = 'television'\nmonochrome = 'white'"),
    );
    desktop.wait_for_text("ready");
    let [red, green, blue] = desktop.pixel(0, BAR);
    assert!(red > 0 && red == green && green == blue);
    assert_eq!(desktop.pixel(0, BAR + 1), [red, green, blue]);
}

#[test]
fn the_full_screen_has_only_the_picture_until_the_mouse_moves() {
    // With no window manager the window keeps its size, so black is left where the bars were.
    let desktop = open_on(WINDOW, desk_with(""));
    let bars = || [2, WINDOW[1] - 2].map(|y| desktop.pixel(400, y) != [0; 3]);
    desktop.wait_for_text("ready");
    assert_eq!(bars(), [true; 2]);
    desktop.tap(&["F11"]);
    desktop.wait_until("bare picture", || bars() == [false; 2]);
    desktop.wait_until("bars", || {
        desktop.xdotool(&["mousemove", "200", "200", "mousemove", "210", "210"]);
        bars() == [true; 2]
    });
    desktop.wait_until("bare picture again", || bars() == [false; 2]);
    desktop.wait_for_text("ready");
    desktop.tap(&["F11"]);
    desktop.wait_until("window", || bars() == [true; 2]);
}
