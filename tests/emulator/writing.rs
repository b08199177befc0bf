//! Writing files when things go wrong: nothing that was there is lost, and the user is told.

use std::fs::{self, Permissions};
use std::io::Read;
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::Stdio;

use crate::support::{self, BINARY, Desk, Outcome};

const SAVES: &str = "10 SAVE \"big\" CODE 0,9000\n";
const SAVING: &str = "until \"Start tape\"\nkey ENTER\nuntil \"0 OK\"";
/// Each writes over 4 KB to the file that is named first.
const WRITERS: [(&str, &[&str]); 3] = [
    (
        "old.tap",
        &["run", "saves.bas", "--save-to", "old.tap", "-e", SAVING],
    ),
    ("old.szx", &["run", "-e", "snapshot old.szx"]),
    ("old.tzx", &["convert", "abashi", "old.tzx"]),
];
const NOBODY: u32 = 65_534;

/// Also gives what each of the files holds.
fn desk_with_old_files() -> (Desk, Vec<u8>) {
    let desk = Desk::new();
    desk.write("saves.bas", SAVES);
    let old = desk.make_tape("old", "10 CLS\n");
    WRITERS.iter().for_each(|(name, _)| desk.write(name, &old));
    (desk, old)
}

#[test]
fn being_killed_in_the_middle_of_a_write_leaves_the_old_file() {
    let (desk, old) = desk_with_old_files();
    for (name, arguments) in WRITERS {
        let killed = desk.ts2068_after("ulimit -c 0 -f 4", arguments).status();
        assert!(
            killed.unwrap().signal().is_some() && desk.read(name) == old,
            "{name}"
        );
        desk.ts2068(arguments).succeeded();
        assert!(desk.read(name).len() > 4096);
    }
}

#[test]
fn a_disk_that_fills_is_reported_and_left_as_it_was() {
    let (desk, old) = desk_with_old_files();
    let names = desk.names();
    for (name, arguments) in WRITERS {
        Outcome::of(&mut desk.ts2068_after("trap '' XFSZ; ulimit -f 4", arguments))
            .said_once(2, &[name, "cannot write it: file too large"]);
        assert_eq!((&desk.read(name), &desk.names()), (&old, &names));
    }
}

#[test]
fn a_full_disk_is_reported_for_every_output() {
    let desk = Desk::new();
    desk.write("prints.bas", "10 LPRINT 1: SAVE \"a\"\n");
    for (option, name) in [
        ("--save-to", "a.tap"),
        ("--wav", "a.wav"),
        ("--gif", "a.gif"),
        ("--printer", "a.png"),
    ] {
        symlink("/dev/full", desk.path(name)).unwrap();
        let outcome = desk.run(&["prints.bas", option, name], SAVING);
        let is_told = |line: &str| line.contains(name) && line.contains("no space left");
        assert!(
            outcome.status == 2 && outcome.messages.lines().any(is_told),
            "{outcome:?}"
        );
    }
}

#[test]
fn a_full_disk_is_reported_for_standard_output() {
    let desk = Desk::new();
    desk.write("a.script", "wait 1\n");
    for arguments in [
        &["list", "abashi"][..],
        &["run", "-e", "text"],
        &["run", "-e", "wait 1", "--profile"],
        &["test", "a.script"],
    ] {
        Outcome::of(&mut desk.ts2068_after("exec >/dev/full", arguments))
            .said_once(2, &["cannot write to standard output: no space left"]);
    }
}

#[test]
fn a_folder_or_file_that_is_read_only_is_reported_and_left_alone() {
    let (desk, old) = desk_with_old_files();
    let set_mode = |name: &str, mode| {
        fs::set_permissions(desk.path(name), Permissions::from_mode(mode)).unwrap()
    };
    // Nothing is read-only to root, and another user may not be let into the project's folder.
    let is_root = fs::metadata(desk.path("")).unwrap().uid() == 0;
    Outcome::of(desk.command("cp").args([BINARY, "ts2068"])).succeeded();
    // The last mode lets somebody write, but not this user.
    for (folder, file) in [(0o555, 0o666), (0o777, 0o444), (0o777, 0o464)] {
        for (name, arguments) in WRITERS {
            set_mode("", folder);
            set_mode(name, file);
            let mut command = desk.command("./ts2068");
            if is_root {
                command.uid(NOBODY).gid(NOBODY);
            }
            Outcome::of(command.args(arguments)).said_once(2, &[name, "cannot write it"]);
            assert_eq!(desk.read(name), old);
        }
    }
}

#[test]
fn a_link_stays_a_link_though_its_file_is_not_there_yet() {
    let desk = Desk::new();
    symlink("true.tap", desk.path("link.tap")).unwrap();
    assert_eq!(desk.convert("abashi", "link.tap"), desk.read("true.tap"));
    assert!(desk.path("link.tap").is_symlink());
}

#[test]
fn a_header_is_not_written_while_its_data_is_still_going_out_as_pulses() {
    let desk = Desk::new();
    desk.write("saves.bas", SAVES);
    // The script's one look at the disk comes half way through the data.
    let script = "until \"Start tape\"\nkey ENTER\nwait 1500\nopen out.tap";
    let outcome = desk.run(
        &["saves.bas", "--real-tape", "--save-to", "out.tap"],
        script,
    );
    assert_eq!(outcome.status, 2);
    assert!(
        outcome
            .messages
            .contains("out.tap: cannot read it: no such file"),
        "{outcome:?}"
    );
    assert!(!desk.path("out.tap").exists());
}

#[test]
fn a_closed_pipe_ends_every_command_quietly() {
    let desk = Desk::new();
    desk.write("a.script", "wait 1\n");
    desk.write("a.bas", "10 CLS\n");
    symlink("/dev/stdout", desk.path("piped.tzx")).unwrap();
    // A command that has nothing left to do but print has succeeded.
    for (status, arguments) in [
        (0, &["--help"][..]),
        (0, &["info", "abashi"]),
        (0, &["list", "abashi"]),
        (0, &["man"]),
        (0, &["completions", "bash"]),
        (141, &["run", "-e", "text"]),
        (141, &["run", "a.bas", "-e", "wait 9", "--coverage"]),
        (141, &["test", "a.script"]),
        (141, &["convert", "abashi", "piped.tzx"]),
        (141, &["tokenize", "a.bas", "-o", "/dev/stdout"]),
        (141, &["firmware", "-o", "/dev/stdout"]),
    ] {
        let mut reader = desk.command("true").stdin(Stdio::piped()).spawn().unwrap();
        let pipe = reader.stdin.take().unwrap();
        reader.wait().unwrap();
        let outcome = Outcome::of(desk.command(BINARY).args(arguments).stdout(pipe));
        assert!(
            outcome.status == status && outcome.messages.is_empty(),
            "{arguments:?}: {outcome:?}"
        );
    }
}

#[test]
fn a_run_that_is_interrupted_leaves_its_printout_and_recordings_whole() {
    for signal in ["INT", "TERM"] {
        let desk = Desk::new();
        desk.write(
            "a.bas",
            "10 FOR i=1 TO 1e9: LPRINT i: PRINT AT 0,0;i: NEXT i\n",
        );
        let outputs = ["--printer", "p.png", "--gif", "a.gif", "--wav", "a.wav"];
        let script = ["-e", "wait 200", "-e", "frames", "-e", "wait 4000000000"];
        let mut command = desk.command(BINARY);
        command.args(["run", "a.bas"]).args(outputs).args(script);
        let mut run = command.stdout(Stdio::piped()).spawn().unwrap();
        run.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        support::send_signal(signal, run.id());

        assert!(run.wait().unwrap().signal().is_some());
        assert!(desk.read("p.txt").starts_with(b"1\n2\n3\n"));
        assert!(desk.read("p.png").starts_with(b"\x89PNG"));
        assert_eq!(desk.read("a.gif").last(), Some(&b';'));
        let sound = hound::WavReader::open(desk.path("a.wav")).unwrap();
        assert_eq!(44 + 2 * sound.len() as usize, desk.read("a.wav").len());
    }
}

/// The bytes that a run writes to files, all told, as Linux counts them for the shell that waits for it.
fn bytes_written(desk: &Desk, arguments: &[&str]) -> usize {
    let mut shell = desk.command("bash");
    shell.args([
        "-c",
        "\"$@\" && grep wchar /proc/$$/io && true",
        "bash",
        BINARY,
    ]);
    let count = Outcome::of(shell.args(arguments)).succeeded();
    count.trim_start_matches("wchar:").trim().parse().unwrap()
}

#[test]
fn five_times_the_saves_take_about_five_times_the_writing() {
    let [few, many] = [40, 200].map(|count| {
        let desk = Desk::new();
        desk.write(
            "a.bas",
            format!("10 FOR i=1 TO {count}: SAVE \"a\" CODE 0,16384: NEXT i\n"),
        );
        let script = "until \"Start tape\"\nkey ENTER\n".repeat(count) + "until \"0 OK\"";
        let written = bytes_written(
            &desk,
            &["run", "a.bas", "--save-to", "a.tap", "-e", &script],
        );
        assert_eq!(desk.read("a.tap").len(), count * (21 + 16_388));
        written
    });
    assert!(many < 8 * few, "{few} and {many} bytes");
}

#[test]
fn five_times_the_printed_lines_take_about_five_times_the_writing() {
    let [few, many] = [400, 2000].map(|count| {
        let desk = Desk::new();
        desk.write(
            "a.bas",
            format!("10 FOR i=1 TO {count}: LPRINT RND;RND;RND: PAUSE 31: NEXT i\n"),
        );
        let script = "until \"0 OK\" 1000000";
        let written = bytes_written(&desk, &["run", "a.bas", "--printer", "p.png", "-e", script]);
        assert!(desk.read("p.txt").split(|&byte| byte == b'\n').count() > count);
        written
    });
    assert!(many < 10 * few, "{few} and {many} bytes");
}
