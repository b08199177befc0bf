//! `ts2068 shell`, as a program drives it.

use std::io::Write;

use serde_json::json;

use crate::support::{BINARY, Conversation, Desk};

const COUNTER: &str = "10 LET n=0\n20 LET n=n+1: PRINT AT 0,0;n;\" \";RND: GO TO 20\n";

fn shell(desk: &Desk, arguments: &[&str]) -> Conversation {
    Conversation::start(
        desk.command(BINARY)
            .args(["shell", "--json"])
            .args(arguments),
    )
}

impl Conversation {
    /// Gives what a command that must succeed has printed.
    #[track_caller]
    fn output_of(&mut self, command: &str) -> String {
        let reply = self.ask(command);
        assert_eq!(reply["ok"], true, "{command}: {reply}");
        reply["output"].as_str().unwrap().into()
    }

    #[track_caller]
    fn error_of(&mut self, command: impl AsRef<[u8]>) -> String {
        let reply = self.ask(command);
        assert_eq!(reply["ok"], false, "{reply}");
        reply["error"].as_str().unwrap().into()
    }

    /// Adds a check that only a run of the very same course can pass, and saves the script.
    #[track_caller]
    fn save_with_exact_check(&mut self, script: &str) {
        let t_states = self.output_of("t-states");
        self.output_of(&format!("expect-t-states {0} {0}", t_states.trim()));
        assert_eq!(
            self.ask(format!("save-script {script}"))["warnings"],
            json!([])
        );
    }
}

#[test]
fn every_line_gets_one_reply_and_a_failure_leaves_the_machine_running() {
    let desk = Desk::new();
    let mut shell = shell(&desk, &[]);
    let done = json!({"ok": true, "output": "", "warnings": [], "frame": 60});
    for line in ["wait 60", "", "  # a comment", "\u{FEFF}poke 40000 1 2\r"] {
        assert_eq!(shell.ask(line), done);
    }
    let error = "\"nothing\" did not appear within 40 frames";
    assert_eq!(
        shell.ask("until \"nothing\" 40"),
        json!({"ok": false, "error": error, "output": "", "warnings": [], "frame": 100})
    );
    assert_eq!(shell.error_of("fly"), "there is no command `fly`");
    assert_eq!(
        shell.error_of(b"\xA3\x1B[2J"),
        "there is no command `£\\u{1b}[2J`"
    );
    assert!(shell.error_of("x".repeat(1 << 20)).len() < 1000);
    assert!(
        shell
            .error_of("x".repeat(9 << 20))
            .contains("limit of 4 MB")
    );
    assert!(shell.error_of("open missing.tap").contains("no such file"));
    assert_eq!(shell.output_of("peek 40000 2"), "0102\n");
    assert!(
        shell
            .output_of("help until-write")
            .starts_with("until-write FIRST LAST")
    );

    let warnings = &shell.ask(r#"type "print 1/0\n""#)["warnings"];
    assert!(
        warnings[0].as_str().unwrap().contains("6 Number too big"),
        "{warnings}"
    );
    shell
        .process
        .stdin
        .as_mut()
        .unwrap()
        .write_all(b"peek 40001")
        .unwrap();
    assert!(matches!(&shell.end()[..], [last] if last.contains(r#""02\n""#)));
}

#[test]
fn options_that_print_leave_the_replies_alone() {
    let desk = Desk::new();
    desk.write("a.bas", "10 PRINT x\n");
    let mut command = desk.command(BINARY);
    command.args(["shell", "a.bas", "--json", "--coverage", "-e", "text"]);
    let mut shell = Conversation::start(command.stderr(std::process::Stdio::null()));
    assert_eq!(shell.output_of("list"), "  10 PRINT x\n");
    assert_eq!(shell.output_of("quit"), "");
    assert_eq!(shell.end(), [""; 0]);
    desk.ts2068(&["shell", "missing.tap", "--json"])
        .said_once(2, &["missing.tap"]);
}

#[test]
fn commands_give_what_they_give_in_a_script() {
    let desk = Desk::new();
    desk.write("counter.bas", COUNTER);
    desk.write(
        "code.bin",
        desk.assemble("org 40000 | ld a,7 | ld (41000),a | ret"),
    );
    for script in [
        "open counter.bas\nwait 100\nframes\ntext\nt-states",
        "open counter.bas\nlist\nuntil-line 10\nstep 2\nwhere\nvariable n\nt-states",
        "wait 60\nload-memory code.bin 40000\ntype \"print usr 40000\\n\"\nuntil-address 40002\nregisters\nt-states",
        "wait 60\nload-memory code.bin 40000\ntype \"print usr 40000\\n\"\nuntil-write 40999 41001\nregisters\nt-states",
    ] {
        let mut shell = shell(&desk, &[]);
        let printed: String = script.lines().map(|line| shell.output_of(line)).collect();
        assert_eq!(printed, desk.run(&[], script).succeeded(), "{script}");
    }
}

#[test]
fn a_saved_session_passes_as_a_test_despite_its_failures() {
    let desk = Desk::new();
    desk.write("src/my game.bas", COUNTER);
    desk.write(
        "more/steps",
        "wait 3\nsave-memory dump.bin 16384 6912\nexpect \"nothing\"",
    );
    let mut shell = shell(&desk, &["src/my game.bas", "--machine", "tc2068"]);
    for failing in [
        "expect \"nothing\"",
        "fly",
        "until \"nothing\" 25",
        "until-line 30 5",
        "include more/steps",
    ] {
        shell.error_of(failing);
    }
    for command in [
        "joystick kempston up",
        "break line 20 if n>40",
        "continue",
        "step-back 3",
        "unbreak",
        "tap break 20",
        r#"type "lprint 1: print 1/0\n""#,
        "expect-printed \"1\"",
        "open abashi",
        "until \"to Continue\"",
    ] {
        shell.output_of(command);
    }
    shell.save_with_exact_check("tests/session.script");
    assert!(
        shell
            .error_of("save-script game.bas")
            .contains("must end in .script")
    );
    let script = String::from_utf8(desk.read("tests/session.script")).unwrap();
    assert!(
        script.contains("\nopen ../src/my game.bas\n") && !script.contains("nothing"),
        "{script}"
    );
    for _ in 0..2 {
        desk.ts2068(&["test", "tests"]).succeeded();
    }
}

#[test]
fn a_saved_session_starts_where_its_program_was_last_changed() {
    let desk = Desk::new();
    desk.write("a.bas", "10 PRINT \"wrong\"\n");
    let mut shell = shell(&desk, &[]);
    for command in ["machine tc2068", "open a.bas", "until \"wrong\""] {
        shell.output_of(command);
    }
    desk.write("a.bas", "10 PRINT \"mended\"\n");
    assert!(
        shell.ask("save-script a.script")["warnings"][0]
            .as_str()
            .unwrap()
            .contains("a.bas has changed")
    );
    shell.output_of("open a.bas");
    shell.output_of("until \"mended\"");
    shell.save_with_exact_check("a.script");
    desk.ts2068(&["test", "a.script"]).succeeded();
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_ends_only_the_command_and_a_request_to_terminate_finishes_the_files() {
    use crate::support::{send_signal, wait_until};

    let desk = Desk::new();
    desk.write("counter.bas", COUNTER);
    desk.write("long", "wait 5\nscreenshot begun.png\nstep 4000000000");
    let mut shell = shell(&desk, &["counter.bas", "--gif", "a.gif"]);
    shell.send("include long");
    wait_until(
        || desk.path("begun.png").exists(),
        || "it has not begun".into(),
    );
    send_signal("INT", shell.process.id());
    assert_eq!(shell.reply()["error"], "long:3: it was interrupted");
    send_signal("INT", shell.process.id());
    assert!(shell.output_of("variable n").trim().parse::<u32>().unwrap() > 0);
    shell.error_of("open missing.tap");
    shell.save_with_exact_check("a.script");
    desk.ts2068(&["test", "a.script"]).succeeded();

    send_signal("TERM", shell.process.id());
    assert_eq!(shell.process.wait().unwrap().code(), None);
    assert!(desk.read("a.gif").ends_with(b";"));
}
