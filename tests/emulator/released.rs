//! What users wrote for a released version, or stored with it, still works.

use std::fs;

use crate::support::{Desk, in_project, outside};

/// A copy of the folder, so that nothing can rewrite the released files.
fn copy_of(folder: &str) -> Desk {
    let desk = Desk::new();
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    for entry in entries.filter(|entry| entry.path().is_file()) {
        fs::copy(entry.path(), desk.path(entry.file_name())).unwrap();
    }
    desk
}

fn ours() -> Desk {
    copy_of(&in_project("tests/released"))
}

/// Opens the window with the folder's settings, changes one, and finds all the others kept.
#[cfg(all(feature = "window", target_os = "linux"))]
fn assert_settings_are_kept(desk: Desk) {
    use crate::desktop::{Desktop, SETTINGS};

    let released = String::from_utf8(desk.read("settings.toml")).unwrap();
    desk.write(SETTINGS, &released);
    let desktop = Desktop::open(desk, &["--basic"]);
    desktop.tap(&["F6"]);
    let changed = released.replace("skip-waiting = true", "skip-waiting = false");
    desktop.wait_until("change", || desktop.settings() != released);
    assert_eq!(desktop.settings().trim_end(), changed.trim_end());
    assert!(
        !desktop.messages().contains("settings"),
        "{}",
        desktop.messages()
    );
}

#[test]
fn released_scripts_pass_with_their_pictures_tapes_and_snapshots() {
    let output = ours().ts2068(&["test", "."]).succeeded();
    assert!(output.ends_with("5 passed, 0 failed\n"), "{output}");
}

#[test]
fn a_released_script_prints_the_same_bytes() {
    let desk = ours();
    let printed = desk.ts2068(&["run", "--script", "tour.script"]).succeeded();
    // As the changelog says, `text` now shows block graphics.
    let unread_blocks = "\u{FFFD}".repeat(14) + " ";
    let released = String::from_utf8(desk.read("tour.out")).unwrap();
    assert_eq!(printed, released.replace(&unread_blocks, "▝▘▀▗▐▚▜▖▞▌▛▄▟▙█"));
}

#[test]
fn released_command_lines_still_work() {
    let desk = ours();
    for line in String::from_utf8(desk.read("commands.txt"))
        .unwrap()
        .lines()
    {
        let outcome = desk.ts2068(&line.split(' ').collect::<Vec<_>>());
        assert_eq!(outcome.status, 0, "{line}: {}", outcome.messages);
    }
}

#[test]
#[cfg(all(feature = "window", target_os = "linux"))]
fn released_settings_are_read_and_kept() {
    let desk = ours();
    // The settings name this ROM.
    desk.ts2068(&["firmware", "-o", "my.rom"]).succeeded();
    assert_settings_are_kept(desk);
}

#[test]
#[ignore = "needs TS2068_RELEASED and TS2068_RELEASED_04B53C1"]
fn released_files_from_outside_the_project_still_work() {
    for variable in ["TS2068_RELEASED", "TS2068_RELEASED_04B53C1"] {
        let desk = copy_of(&outside(variable));
        desk.ts2068(&["test", "."]).succeeded();
        #[cfg(all(feature = "window", target_os = "linux"))]
        assert_settings_are_kept(desk);
    }
}
