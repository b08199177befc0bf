//! What goes with the binary.

use crate::support::{BINARY, Desk, Outcome};

#[test]
fn install_writes_the_manual_the_completions_and_the_desktop_entry() {
    let desk = Desk::new();
    let listed = desk.ts2068(&["install", "--into", "share"]).succeeded();
    assert!(listed.lines().all(|file| desk.path(file).is_file()));
    let text = |file: &str| String::from_utf8(desk.read(&format!("share/{file}"))).unwrap();

    // Not as an `Outcome`, which on Windows would take roff's backslashes for those of a path.
    let manual = desk.command(BINARY).arg("man").output().unwrap().stdout;
    assert_eq!(text("man/man1/ts2068.1").into_bytes(), manual);
    assert!(text("man/man1/ts2068-run.1").contains("script"));
    let completions = text("bash-completion/completions/ts2068");
    assert_eq!(
        completions,
        desk.ts2068(&["completions", "bash"]).succeeded()
    );
    assert!(completions.contains("--real-tape"));

    let (entry, types) = (
        text("applications/ts2068.desktop"),
        text("mime/packages/ts2068.xml"),
    );
    let types = roxmltree::Document::parse(&types).unwrap();
    let types = types
        .root_element()
        .children()
        .filter_map(|node| node.attribute("type"));
    let types: String = types.map(|name| format!("{name};")).collect();
    assert!(entry.contains(&format!("MimeType={types}\n")));
}

#[test]
#[cfg_attr(windows, ignore = "runs a Unix shell")]
fn the_examples_in_the_help_for_run_work() {
    let desk = Desk::new();
    desk.make_tape("game", "10 PRINT \"hello\"\n");
    desk.write("opening.script", "until \"hello\"\n");
    let help = desk.ts2068(&["run", "--help"]).succeeded();
    let examples: Vec<&str> = help
        .lines()
        .filter_map(|line| line.strip_prefix("  ts2068 "))
        .collect();
    assert_eq!(examples.len(), 3);
    for example in examples {
        let command = format!("\"$0\" {example}");
        let mut shell = desk.command("sh");
        Outcome::of(shell.args(["-c", &command, BINARY])).succeeded();
    }
}
