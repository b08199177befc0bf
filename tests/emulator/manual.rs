//! The examples in `docs` do what their pages say.

use std::fs;

use crate::support::{BINARY, Desk, Outcome, in_project};

struct Page(String);

impl Page {
    fn named(name: &str) -> Self {
        Self(fs::read_to_string(in_project(&format!("docs/{name}.md"))).unwrap())
    }

    /// The first fenced block that has this text.
    fn example(&self, text: &str) -> &str {
        let mut blocks = self.0.split("```").skip(1).step_by(2);
        let block = blocks.find(|block| block.contains(text)).unwrap();
        block.split_once('\n').unwrap().1
    }
}

#[test]
fn the_first_test_passes_and_then_fails_as_shown() {
    let (desk, page) = (Desk::new(), Page::named("testing"));
    let listing = page.example("10 CLS");
    desk.write("square.bas", listing);
    desk.write("tests/square.script", page.example("open ../square.bas"));
    desk.ts2068(&["test", "tests", "--update"]).succeeded();
    desk.ts2068(&["test", "tests"]).succeeded();

    desk.write("square.bas", listing.replace("DRAW 0,-n", "DRAW 0,9-n"));
    let outcome = desk.ts2068(&["test", "tests"]);
    let (verdict, message) = page.example("FAILED").split_once('\n').unwrap();
    assert!(
        outcome.output.starts_with(verdict) && outcome.messages.starts_with(message),
        "{outcome:?}"
    );
}

#[test]
fn the_scripts_run() {
    let (desk, page) = (Desk::new(), Page::named("testing"));
    desk.run(&["abashi"], page.example("to Continue"))
        .succeeded();
    desk.run(&[], page.example("10 input")).succeeded();
}

#[test]
fn the_bug_is_found_where_it_is_said_to_be() {
    let (desk, page) = (Desk::new(), Page::named("programming"));
    desk.write("marks.bas", page.example("10 DIM"));
    let printed = desk.run(&[], page.example("until-line")).succeeded();
    assert_eq!(printed.lines().count(), 3);
    for line in printed.lines() {
        assert!(page.0.contains(&format!("`{line}`")), "{line}");
    }
}

#[test]
fn the_test_of_the_machine_code_fails_until_its_bug_is_mended() {
    let (desk, page) = (Desk::new(), Page::named("programming"));
    desk.write("game.bas", page.example("#! code score.bin"));
    desk.write("game.script", page.example("symbols score.sym"));
    let test = |source: &str| {
        desk.write("score.asm", source);
        let arguments = ["score.asm", "score.bin", "score.sym"];
        Outcome::of(desk.command("pasmo").args(arguments)).succeeded();
        desk.ts2068(&["test", "game.script", "--update"])
    };
    let source = page.example("org 60000");
    let failure = test(source);
    assert!(
        failure.messages.starts_with(page.example("not 330")),
        "{failure:?}"
    );
    test(&source.replace("store:", &format!("{}store:", page.example("inc h")))).succeeded();
}

#[test]
fn the_session_at_the_prompt_goes_as_shown() {
    let (desk, page) = (Desk::new(), Page::named("driving"));
    desk.write("marks.bas", Page::named("programming").example("10 DIM"));
    let (mut typed, mut shown) = (String::new(), String::new());
    for line in page.example("ts2068>").split_inclusive('\n').skip(1) {
        match line.strip_prefix("ts2068> ") {
            Some(command) => typed += command,
            None => shown += line,
        }
    }
    desk.write("typed", typed);
    let input = fs::File::open(desk.path("typed")).unwrap();
    let printed = Outcome::of(
        desk.command(BINARY)
            .args(["shell", "marks.bas"])
            .stdin(input),
    );
    assert_eq!(printed.succeeded(), shown);
    desk.ts2068(&["test", "tests"]).succeeded();
}

#[test]
fn the_listings_are_read() {
    let (desk, page) = (Desk::new(), Page::named("programming"));
    desk.make_tape("escapes", page.example("INK 2"));
    desk.run_listing(page.example("@again"), &[], "until \"hello\"");
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let anchor = |row: &str| {
        let heading = row.strip_prefix('#')?.trim_start_matches(['#', ' ']);
        let is_kept = |letter: &char| letter.is_alphanumeric() || " -".contains(*letter);
        let kept: String = heading.chars().filter(is_kept).collect();
        Some(kept.to_lowercase().replace(' ', "-"))
    };
    let entries = fs::read_dir(in_project("docs")).unwrap().flatten();
    let pages = entries
        .map(|entry| entry.path())
        .filter(|path| path.is_file());
    for page in pages.chain([in_project("README.md").into()]) {
        let text = fs::read_to_string(&page).unwrap();
        let links = text
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = match file {
                "" => page.clone(),
                _ => page.with_file_name(file),
            };
            let has_heading = || {
                let text = fs::read_to_string(&target).unwrap();
                text.lines()
                    .filter_map(anchor)
                    .any(|found| found == heading)
            };
            assert!(
                target.exists() && (heading.is_empty() || has_heading()),
                "{}: {link}",
                page.display()
            );
        }
    }
}
