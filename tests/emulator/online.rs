//! `search` and `archive:PATH`, against a stand-in for the online archive.

use crate::stand_in::{HEADING, INDEX, Reply, StandIn, gzip};
use crate::support::{BINARY, Desk, Outcome};

const FROG: &str = "archive:TAP/ARCADE/frog hop #1.tap";
const FROG_PATH: &str = "TAP/ARCADE/frog%20hop%20%231.tap";
const ROWS: &str = "TAP/ARCADE/frog hop #1.tap\tR\tFrog Hop\t1984\tTimex\t40\t12\n\
    TAP/COLLECT/club/mine.tap\tL\tClub: Mine Field\t198x\t\t40\t\n";

struct User {
    desk: Desk,
    archive: StandIn,
}

impl User {
    fn new() -> Self {
        let desk = Desk::new();
        let archive = StandIn::start(&desk);
        archive.set_rows(ROWS);
        let user = Self { desk, archive };
        user.publish_frog("hop");
        user
    }

    fn publish_frog(&self, text: &str) {
        let tape = self
            .desk
            .make_tape("frog", &format!("10 PRINT \"{text}\"\n"));
        self.archive.set(FROG_PATH, Reply::File(tape));
    }

    fn ts2068(&self, arguments: &[&str]) -> Outcome {
        let mut command = self.desk.command(BINARY);
        Outcome::of(self.archive.serve(&self.desk, &mut command).args(arguments))
    }

    fn screen_of(&self, file: &str) -> Outcome {
        self.ts2068(&["run", file, "-e", "wait 30", "-e", "text"])
    }

    /// Afterwards each tape's copy is older than the index.
    fn refresh(&self) {
        self.ts2068(&["search", "frog"]).succeeded();
    }
}

#[test]
fn search_gives_a_row_for_each_match_whose_start_is_a_file_for_any_command() {
    let user = User::new();
    assert_eq!(
        user.ts2068(&["search", "TIMEX", "arcade", "1984"])
            .succeeded(),
        format!("{FROG}\tFrog Hop\t1984\tTimex\tARCADE\thttps://timexsinclair.com/?p=12\n")
    );
    assert_eq!(
        user.ts2068(&["search", "198"]).succeeded().lines().count(),
        2
    );
    user.ts2068(&["search", "toad"]).said_once(0, &["nothing"]);

    user.archive.take_requests();
    assert!(
        user.ts2068(&["list", FROG])
            .succeeded()
            .contains("PRINT \"hop\"")
    );
    assert!(user.ts2068(&["info", FROG]).succeeded().contains("Program"));
    user.ts2068(&["convert", FROG, "copy.tap"]).succeeded();
    assert_eq!(user.desk.read("copy.tap"), user.desk.read("frog.tap"));
    user.ts2068(&["extract", FROG, "-o", "files"]).succeeded();
    let script = format!("open {FROG}\nuntil \"hop\"\n");
    user.desk.write("tests/frog.script", script);
    user.ts2068(&["test", "tests"]).succeeded();
    assert_eq!(user.archive.take_requests(), [FROG_PATH]);
}

#[test]
fn a_command_that_names_no_tape_of_the_archive_fetches_nothing() {
    let user = User::new();
    user.screen_of("abashi").succeeded();
    user.screen_of("missing.tap")
        .said_once(2, &["no such file"]);
    assert!(user.archive.take_requests().is_empty());
}

#[test]
fn a_tape_starts_as_its_row_says() {
    let user = User::new();
    // Its variable is there after LOAD, and RUN clears it.
    let save = "type \"10 print 6*7: print v\\nlet v=5: save \\\"p\\\"\\n\"\nuntil \"Start tape\"\n\
        type \"\\n\"\nuntil \"0 OK\"\ntype \"save \\\"c\\\" code 0,9\\n\"\nuntil \"Start tape\"\n\
        type \"\\n\"\nuntil \"0 OK\"";
    user.desk
        .run(&["--save-to", "both.tap"], &format!("wait 60\n{save}"))
        .succeeded();
    let methods = ["L", "R", "C", "S"];
    let row = |method| format!("TAP/MISC/{method}.tap\t{method}\tTape\t\t\t99\t34\n");
    user.archive.set_rows(&methods.map(row).concat());
    let [load, run, code, other] = methods.map(|method| {
        let path = format!("TAP/MISC/{method}.tap");
        user.archive
            .set(&path, Reply::File(user.desk.read("both.tap")));
        user.screen_of(&format!("archive:{path}"))
    });
    let (load, code) = (load.succeeded(), code.succeeded());
    assert!(load.contains("Program: p") && load.contains("0 OK") && !load.contains("42"));
    assert!(run.output.starts_with("42\n") && run.output.contains("Variable not found"));
    assert!(code.contains("Bytes: c") && code.contains("0 OK"), "{code}");
    assert_eq!(other.output, load);
    other.said_once(
        0,
        &["more than LOAD or RUN", "https://timexsinclair.com/?p=34"],
    );
}

#[test]
fn a_failing_archive_gets_one_clear_message() {
    let newer = gzip(&(HEADING.replace("\t1\t", "\t2\t") + ROWS));
    let bomb = gzip(&(HEADING.to_string() + &"\n".repeat(5 << 20)));
    for (path, reply, cause) in [
        (
            INDEX,
            Reply::Page(500),
            "index: the server answered with error 500",
        ),
        (INDEX, Reply::Page(200), "such as a web page"),
        (INDEX, Reply::File(newer), "needs a newer ts2068"),
        (INDEX, Reply::File(bomb), "over the limit of 4 MB"),
        (INDEX, Reply::Endless, "over the limit of 4 MB"),
        (INDEX, Reply::RedirectLoop, "redirects"),
        (FROG_PATH, Reply::Page(429), "error 429"),
        (FROG_PATH, Reply::Page(200), "not a tape"),
        (FROG_PATH, Reply::Page(404), "withdrawn"),
        (FROG_PATH, Reply::CutShort, "cannot fetch it"),
        (FROG_PATH, Reply::Endless, "over the limit of 1 MB"),
    ] {
        let user = User::new();
        user.archive.set(path, reply);
        user.screen_of(FROG).said_once(2, &[FROG, cause]);
        // No part of the failure has been kept.
        user.archive.set_rows(ROWS);
        user.publish_frog("hop");
        assert!(user.screen_of(FROG).succeeded().starts_with("hop"));
    }
}

#[test]
fn what_was_played_works_when_the_archive_fails_or_stalls() {
    let user = User::new();
    user.screen_of(FROG).succeeded();
    user.refresh();
    for (reply, cause) in [
        (Reply::Page(500), "error 500"),
        (Reply::Stall, "took too long"),
    ] {
        user.archive.set(FROG_PATH, reply);
        let outcome = user.screen_of(FROG);
        outcome.said_once(0, &["warning", "earlier copy", cause]);
        assert!(outcome.output.starts_with("hop"));
    }
    user.archive.set(INDEX, Reply::Page(500));
    let outcome = user.ts2068(&["search", "frog"]);
    outcome.said_once(0, &["earlier copy"]);
    assert!(outcome.output.starts_with(FROG));
}

#[test]
fn a_new_index_brings_a_replaced_tape_and_takes_a_withdrawn_one_away() {
    let user = User::new();
    user.screen_of(FROG).succeeded();
    user.publish_frog("new");
    user.refresh();
    assert!(user.screen_of(FROG).succeeded().starts_with("new"));

    user.archive.set_rows(&ROWS.replace("frog hop #1", "frog"));
    user.refresh();
    user.screen_of(FROG).said_once(2, &["withdrawn"]);
}

#[test]
fn a_hostile_index_leads_nowhere_else_and_stays_text() {
    let user = User::new();
    let outside = [
        "../up.tap",
        "TAP/../../up.tap",
        "/up.tap",
        "TAP\\..\\..\\up.tap",
    ];
    let escaped = "TAP/%2e%2e/%2e%2e/up.tap?a";
    let row = |path: &&str| format!("{path}\tR\tFrog\x1B[2J\x07\t\t\t40\t1&x\n");
    let rows: String = outside.iter().chain([&escaped]).map(row).collect();
    user.archive.set_rows(&rows);
    let found = user.ts2068(&["search", "frog"]);
    found.said_once(0, &["left out: 4"]);
    let title = "Frog\\u{1b}[2J\\u{7}";
    assert_eq!(
        found.output,
        format!("archive:{escaped}\t{title}\t\t\t%2e%2e\t\n")
    );
    for path in outside {
        user.screen_of(&format!("archive:{path}"))
            .said_once(2, &["does not have it"]);
    }

    let encoded = "TAP/%252e%252e/%252e%252e/up.tap%3Fa";
    user.archive
        .set(encoded, Reply::File(user.desk.read("frog.tap")));
    user.screen_of(&format!("archive:{escaped}")).succeeded();
    let mut requests = user.archive.take_requests();
    requests.retain(|path| path != INDEX);
    assert_eq!(requests, [encoded]);
    let files = walkdir::WalkDir::new(user.desk.path(""))
        .into_iter()
        .flatten();
    assert!(
        !files
            .into_iter()
            .any(|file| file.file_name().to_string_lossy().contains("up.tap"))
    );
}
