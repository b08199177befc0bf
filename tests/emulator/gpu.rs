//! The window drawn through `pixels`, on Mesa's software GPU and under a window manager.

use std::process::Stdio;

use crate::desktop::{self, Desktop, Process, SETTINGS, Server, WINDOW};
use crate::glyphs::BAR;
use crate::support::Desk;
use crate::window_display::{PAPER, RED, RED_BORDER};

/// With no frame, a window can lie in the very corner of the screen.
const OPENBOX_SETTINGS: &str = "<openbox_config xmlns='http://openbox.org/3.4/rc'>\
    <theme><keepBorder>no</keepBorder></theme><applications>\
    <application class='*'><decor>no</decor></application></applications></openbox_config>";
/// It keeps the window drawing every frame.
pub const ECHO: &str =
    "10 PRINT AT 0,0;RND: IF INKEY$<>\"\" THEN PRINT AT 9,0;\"key \";INKEY$\n20 GO TO 10\n";

#[test]
#[ignore = "needs mesa-vulkan-drivers and openbox"]
fn the_window_stays_on_the_gpu_through_fifty_changes_of_size() {
    let desk = Desk::new();
    desk.write("echo.bas", ECHO);
    desk.write("openbox.xml", OPENBOX_SETTINGS);
    desk.write(SETTINGS, "has-seen-help = true\nscale = 1");
    let server = Server::start(&desk, [1200, 800]);
    let mut openbox = desk.command("openbox");
    openbox.args(["--config-file", "openbox.xml", "--startup", "touch managed"]);
    openbox
        .env("DISPLAY", &server.display)
        .env("HOME", desk.path(""));
    let _openbox = Process(openbox.stderr(Stdio::null()).spawn().unwrap());
    crate::support::wait_until(
        || desk.path("managed").exists(),
        || "no window manager".into(),
    );
    let mut emulator = desktop::emulator(&desk, &["echo.bas"]);
    emulator.env("TS2068_RENDERER", "gpu");
    let desktop = Desktop::open_on(server, desk, emulator);

    let place = |[width, height]: [usize; 2]| {
        let size = [width, height].map(|side| side.to_string());
        desktop.xdotool(&[
            "getactivewindow",
            "windowsize",
            &size[0],
            &size[1],
            "windowmove",
            "0",
            "0",
        ]);
    };
    for (round, key) in ["a", "b", "c", "d", "e"].into_iter().enumerate() {
        desktop.xdotool(&[
            "key", "--delay", "40", "F11", "F11", "ctrl+t", "ctrl+b", "ctrl+b",
        ]);
        (0..5).for_each(|step| place([601 + 97 * step, 451 + 50 * round]));
        desktop.type_text(key);
        desktop.wait_until(key, || {
            place(WINDOW);
            desktop.text().contains(&format!("key {key}"))
        });
    }
    assert!(
        !desktop.messages().contains("GPU"),
        "{}",
        desktop.messages()
    );
    desktop.tap(&["ctrl+q"]);
    desktop.closed();
}

#[test]
#[ignore = "needs mesa-vulkan-drivers"]
fn the_gpu_draws_scanlines_and_a_television_and_then_sharp_pixels_with_no_border() {
    let desk = Desk::new();
    desk.write("test.bas", RED_BORDER);
    let mut emulator = desktop::emulator(&desk, &["test.bas"]);
    emulator.env("TS2068_RENDERER", "gpu");
    let desktop = Desktop::open_on(Server::start(&desk, WINDOW), desk, emulator);
    let red_at = |x, y| desktop.pixel(x, BAR + y)[0];
    let is_menu_closed = || desktop.pixel(230, 170)[1] > 0x80;
    desktop.wait_for_text("ready");

    desktop.choose_from_view_menu(171, 1);
    desktop.wait_until("scanlines", || {
        red_at(9, 100) > red_at(9, 101).saturating_add(50)
    });
    desktop.wait_for_text("ready");
    desktop.choose_from_view_menu(171, 2);
    desktop.wait_until("round corners", || {
        red_at(2, 2) == 0 && red_at(9, 240) > 0x80 && is_menu_closed()
    });
    desktop.choose_from_view_menu(171, 0);
    desktop.wait_until("sharp pixels", || {
        desktop.pixel(2, BAR + 2) == RED && is_menu_closed()
    });
    desktop.choose_from_view_menu(192, 2);
    desktop.wait_until("paper in the corners", || {
        [desktop.pixel(0, BAR), desktop.pixel(511, BAR + 351)] == [PAPER; 2]
    });
    assert!(
        !desktop.messages().contains("GPU"),
        "{}",
        desktop.messages()
    );
}
