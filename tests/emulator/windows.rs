//! What is different on Windows: its console, names, locks and line ends, and `install`.

use std::fs::{self, File};
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::process::CommandExt;
use std::path::Path;

use crate::support::{BINARY, Desk, Outcome, wait_until};

#[test]
#[ignore = "needs the ctrl-c.exe that scripts/test-windows builds"]
fn under_wine_ctrl_c_ends_a_run_once_its_files_are_finished() {
    const CREATE_NO_WINDOW: u32 = 0x0800_0000;
    let desk = Desk::new();
    let mut command = desk.command(BINARY);
    command.args(["run", "--gif", "run.gif", "-e", "screenshot begun.png"]);
    command.args(["-e", "wait 1000000"]);
    // It gets a console of its own, so that the key does not end the tests.
    let mut emulator = command.creation_flags(CREATE_NO_WINDOW).spawn().unwrap();

    let has_begun = || desk.path("begun.png").exists();
    wait_until(has_begun, || "the run has not begun".into());
    Outcome::of(desk.command("ctrl-c").arg(emulator.id().to_string())).succeeded();
    assert_eq!(emulator.wait().unwrap().code(), Some(130));
    let gif_trailer = b';';
    assert_eq!(desk.read("run.gif").last(), Some(&gif_trailer));
}

#[test]
fn a_name_that_windows_forbids_gets_one_message() {
    let desk = Desk::new();
    for name in ["what?.rom", "a|b.rom", "new</our.rom"] {
        desk.ts2068(&["firmware", "-o", name]).said_once(2, &[name]);
    }
    assert_eq!(desk.names(), [""; 0]);
}

#[test]
fn nul_swallows_any_number_of_outputs() {
    let desk = Desk::new();
    desk.ts2068(&["firmware", "-o", "NUL"]).succeeded();
    desk.run_listing("10 CLS\n", &["--wav", "NUL", "--lcov", "NUL"], "wait 9");
    assert_eq!(desk.names(), ["test.bas", "test.script"]);
}

#[test]
fn a_file_is_never_lost_to_a_device_of_its_name() {
    let desk = Desk::new();
    let outcome = desk.ts2068(&["firmware", "-o", "nul.rom"]);
    // Windows 11 allows this name.
    if desk.names().is_empty() {
        outcome.said_once(2, &["nul.rom", "device"]);
    } else {
        outcome.succeeded();
    }
}

#[test]
fn two_outputs_may_not_differ_only_in_case() {
    let desk = Desk::new();
    desk.ts2068(&[
        "run", "-e", "wait 1", "--wav", "take.gif", "--gif", "TAKE.gif",
    ])
    .said_once(2, &["one output would overwrite another"]);
}

#[test]
fn a_file_that_another_program_holds_is_left_whole() {
    let desk = Desk::new();
    desk.write("our.rom", "old");
    let may_read = 1;
    let mut options = File::options();
    options.read(true).share_mode(may_read);
    let _held = options.open(desk.path("our.rom")).unwrap();
    desk.ts2068(&["firmware", "-o", "our.rom"])
        .said_once(2, &["our.rom"]);
    assert_eq!(desk.read("our.rom"), b"old");
    assert_eq!(desk.names(), ["our.rom"]);
}

#[test]
fn a_test_passes_with_backslashes_and_the_line_ends_that_git_gives_it() {
    let desk = Desk::new();
    desk.write("hello.bas", "10 PRINT \"hello\"\r\n");
    desk.write(
        "tests/hello.script",
        "open ..\\hello.bas\r\nuntil \"0 OK\"\r\nexpect-text hello.txt\r\n",
    );
    desk.ts2068(&["test", "tests", "--update"]).succeeded();
    let text = String::from_utf8(desk.read("tests/hello.txt")).unwrap();
    desk.write("tests/hello.txt", text.replace('\n', "\r\n"));
    desk.ts2068(&["test", r".\tests"]).succeeded();
}

#[test]
#[ignore = "changes the user's Start menu and registry, so it is for a prefix of Wine"]
fn under_wine_install_adds_a_shortcut_and_a_command_for_files() {
    let output = Desk::new().command(BINARY).arg("install").output().unwrap();
    let listed = String::from_utf8(output.stdout).unwrap();
    let (shortcut, key) = listed.trim_end().split_once('\n').unwrap();
    assert!(shortcut.ends_with(r"Start Menu\Programs\TS 2068.lnk"));
    fs::remove_file(shortcut).unwrap();

    let user = windows_registry::CURRENT_USER;
    let key = key.strip_prefix(r"HKEY_CURRENT_USER\").unwrap();
    let open = user.open(format!(r"{key}\shell\open\command")).unwrap();
    let command = open.get_string("").unwrap();
    let program = command.strip_suffix(r#" "%1""#).unwrap().trim_matches('"');
    assert!(same_file::is_same_file(Path::new(program), BINARY).unwrap());
    user.remove_tree(key).unwrap();
}

#[test]
fn a_listings_program_has_its_files_own_name_in_whatever_case_that_is_typed() {
    let desk = Desk::new();
    desk.write("Game.bas", "10 STOP\n");
    desk.run(&["GAME.BAS"], "until \"Program: Game\"")
        .succeeded();
}
