//! Outputs that are sent to a folder which does not exist yet, or which other instances write in.

use crate::support::{BINARY, Desk};

#[test]
fn every_output_makes_its_folder() {
    let desk = Desk::new();
    let tape = desk.make_tape("game", "10 LPRINT 1: SAVE \"game\"\n");
    desk.write(
        "steps",
        "until \"Start tape\"\ntype \"\\n\"\nuntil \"0 OK\"\nscreenshot a/b/s.png\nsnapshot c/s.szx",
    );
    for command in [
        "run game.tap --script steps --save-to d/s.tap --printer e/p.png --wav f/s.wav --gif g/s.gif",
        "tokenize game.bas -o h/game.tap",
        "convert game.tap i/game.tzx",
        "firmware -o j/our.rom",
    ] {
        desk.ts2068(&command.split(' ').collect::<Vec<_>>())
            .succeeded();
    }
    let written = "a/b/s.png c/s.szx d/s.tap e/p.png e/p.txt f/s.wav g/s.gif i/game.tzx j/our.rom";
    for file in written.split(' ') {
        assert!(!desk.read(file).is_empty(), "{file}");
    }
    assert_eq!(desk.read("h/game.tap"), tape);
}

#[test]
fn a_new_folder_is_no_way_round_the_rules_for_replacing() {
    let desk = Desk::new();
    let tape = desk.make_tape("game", "10 REM mine\n");
    let record = |wav| desk.ts2068(&["run", "-e", "wait 1", "--gif", "new/a.gif", "--wav", wav]);
    // Windows drops `new/..` from a path before it looks for either.
    let cause = if cfg!(windows) {
        "would overwrite a program"
    } else {
        "does not exist"
    };
    record("new/../game.tap").said_once(2, &["new/../game.tap", cause]);
    record("./new/a.gif").said_once(2, &["one output would overwrite another"]);
    assert_eq!(desk.read("game.tap"), tape);
    assert_eq!(desk.names(), ["game.bas", "game.tap"]);
}

#[test]
fn instances_that_save_to_one_tape_lose_no_block() {
    const EACH: usize = 25;
    let desk = Desk::new();
    let script = "until \"Start tape\"\nkey ENTER\n".repeat(EACH) + "until \"0 OK\"";
    let start = |name: &str| {
        desk.write(
            name,
            format!("10 FOR i=1 TO {EACH}: SAVE \"{name}\" CODE 0,999: NEXT i\n"),
        );
        let arguments = ["run", name, "--save-to", "one.tap", "-e", &script];
        desk.command(BINARY).args(arguments).spawn().unwrap()
    };
    let names = ["a", "b", "c", "d"];
    for mut instance in names.map(start) {
        assert!(instance.wait().unwrap().success());
    }
    let held = desk.ts2068(&["info", "one.tap"]).succeeded();
    let counts = names.map(|name| held.matches(&format!("Bytes: \"{name}\"")).count());
    assert_eq!(
        (counts, held.matches("999 bytes").count()),
        ([EACH; 4], 4 * EACH)
    );
}
