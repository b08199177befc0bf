//! `survey`, `publish` and `info`, on a folder such as an archivist has.

use std::fs;

use serde_json::{Value, json};

use crate::catalogue::oliger_disk;
use crate::making::{code_file, tape_file, zip};
use crate::support::Desk;

const GAME: &str = "10 CLS: PRINT INK 2;\"A GAME\"\n20 PAUSE 0: GO TO 20\n";
const LOADER: &str = "10 LOAD \"\"CODE: CLS: PRINT \"level \";PEEK 40000: PAUSE 0\n";

/// Gives the bytes of a tape, which is made outside the folder that is surveyed.
fn tape(listing: &str) -> Vec<u8> {
    Desk::new().make_tape("game", listing)
}

fn desk_with(files: &[(&str, Vec<u8>)]) -> Desk {
    let desk = Desk::new();
    for (name, bytes) in files {
        desk.write(&format!("in/{name}"), bytes);
    }
    desk
}

fn survey(desk: &Desk) -> (String, Vec<Value>) {
    let summary = desk.ts2068(&["survey", "in", "-o", "out"]).succeeded();
    let collection: Value = serde_json::from_slice(&desk.read("out/collection.json")).unwrap();
    assert_eq!(collection["version"], 1);
    (summary, collection["programs"].as_array().unwrap().clone())
}

fn column(programs: &[Value], key: &str) -> Value {
    programs.iter().map(|row| row[key].clone()).collect()
}

fn picture(desk: &Desk, program: &Value) -> Vec<u8> {
    desk.read(&format!("out/{}", program["picture"].as_str().unwrap()))
}

fn screenshot(listing: &str) -> Vec<u8> {
    let desk = Desk::new();
    desk.run_listing(listing, &[], "wait 100\nscreenshot shot.png");
    desk.read("shot.png")
}

fn publish(desk: &Desk) {
    for name in ["index.html", "ts2068.js", "ts2068.wasm"] {
        desk.write(&format!("player/{name}"), name);
    }
    desk.ts2068(&["publish", "in", "-o", "out", "--player", "player"])
        .succeeded();
}

/// The name and the content of each file of the site.
fn site(desk: &Desk) -> Vec<(String, String)> {
    let files = walkdir::WalkDir::new(desk.path("out"))
        .into_iter()
        .flatten();
    let read = |entry: walkdir::DirEntry| {
        let content = String::from_utf8_lossy(&fs::read(entry.path()).ok()?).into();
        Some((entry.file_name().display().to_string(), content))
    };
    files.filter_map(read).collect()
}

#[test]
fn each_file_gets_a_verdict_with_its_reason() {
    let game = tape(GAME);
    let cases = [
        ("a.tap", game.clone(), "runs", "reads the keys"),
        ("b.bas", "10 PRINT 1\n".into(), "runs", "ends at the prompt"),
        (
            "c.bas",
            "10 INPUT n: PRINT 1/(n-1)\n".into(),
            "runs",
            "after some keys",
        ),
        (
            "d.bas",
            "10 PAUSE 200: PRINT x\n".into(),
            "stops",
            "2 Variable not found, 10:2",
        ),
        (
            "e.bas",
            "10 RANDOMIZE USR 1368\n".into(),
            "needs-rom",
            "0x0558",
        ),
        (
            "f.tap",
            game[..game.len() - 5].into(),
            "damaged",
            "is cut short",
        ),
        (
            "g.tap",
            tape(LOADER),
            "damaged",
            "a part that its tape lacks",
        ),
        ("h.tap", Vec::new(), "damaged", "the file is empty"),
        (
            "i.zip",
            b"PK\x03\x04 and no more".into(),
            "damaged",
            "cannot unpack",
        ),
        (
            "j.tap",
            code_file(40000, &[1, 2, 3]),
            "data",
            "no program to start",
        ),
        (
            "k.scr",
            [vec![0x55; 6144], vec![0x38; 768]].concat(),
            "data",
            "a picture",
        ),
        (
            "l.txt",
            "Dear member,\nhere are the tapes.\n".into(),
            "unsupported",
            "no listing",
        ),
        (
            "m/n.pdf",
            "%PDF-1.4".into(),
            "unsupported",
            "a PDF document",
        ),
    ];
    let desk = desk_with(&cases.clone().map(|(name, bytes, ..)| (name, bytes)));
    let (_, programs) = survey(&desk);
    assert_eq!(programs.len(), cases.len());
    for (program, (file, _, verdict, reason)) in programs.iter().zip(cases) {
        assert!(
            program["file"] == file
                && program["verdict"] == verdict
                && program["reason"].as_str().unwrap().contains(reason),
            "{program}"
        );
    }
}

#[test]
fn each_program_of_a_tape_disk_or_zip_has_a_launch_that_starts_it() {
    let club = tape(
        "#! zmakebas -n 2 -a 10\n10 PRINT \"first\": PAUSE 0\n\
         #! zmakebas -n second -a 10\n10 PRINT \"second\": PAUSE 0\n",
    );
    let two_parts = tape(
        "#! zmakebas -n loader -a 10\n10 LOAD \"\"\n#! zmakebas -n main -a 10\n10 PRINT \"main\"\n",
    );
    let spectrum = tape("10 CLEAR 24999: PRINT \"low\": PAUSE 0\n");
    // Nothing shows that this is a Spectrum's, but only there does its program start at 23755.
    let unmarked = tape("10 PRINT \"placed \";1/(PEEK 23635=203): PAUSE 0\n");
    let desk = desk_with(&[
        ("a.img", oliger_disk(&club)),
        ("b.tap", club),
        (
            "c.zip",
            zip(&[
                ("x/parts.tap", &two_parts),
                ("README", b"Hello"),
                ("z.tap", &spectrum),
            ]),
        ),
        ("d.tap", unmarked),
    ]);
    let (_, programs) = survey(&desk);
    assert_eq!(
        column(&programs, "title"),
        json!(["a 2", "second", "b 2", "second", "parts", "z", "d"])
    );
    assert_eq!(
        column(&programs, "spectrum"),
        json!([false, false, false, false, false, true, true])
    );
    let shown = [
        "first", "second", "first", "second", "main", "low", "placed 1",
    ];
    for (program, text) in programs.iter().zip(shown) {
        assert_eq!(program["verdict"], "runs");
        let parts = [&program["file"], &program["member"]].map(Value::as_str);
        let path = ["in"]
            .into_iter()
            .chain(parts.into_iter().flatten())
            .collect::<Vec<_>>()
            .join("/");
        let options = program["options"]
            .as_array()
            .unwrap()
            .iter()
            .flat_map(Value::as_str);
        let arguments: Vec<&str> = [&path[..]].into_iter().chain(options).collect();
        desk.run(&arguments, &format!("until \"{text}\" 200"))
            .succeeded();
    }
}

#[test]
fn the_picture_has_no_report_and_no_message_of_loading() {
    let desk = desk_with(&[
        ("a.bas", "10 PRINT AT 9,9;\"Hello\"\n".into()),
        ("b.bas", "10 PRINT AT 9,9;\"Hello\": PRINT x\n".into()),
        (
            "c.bas",
            "10 PAUSE 0: PRINT AT 9,9;\"Hello\": INPUT a$\n".into(),
        ),
        ("d.bas", "10 REM\n".into()),
    ]);
    let (_, programs) = survey(&desk);
    let hello = screenshot("10 CLS: PRINT AT 9,9;\"Hello\": PAUSE 0\n");
    assert!(picture(&desk, &programs[0]) == hello && picture(&desk, &programs[1]) == hello);
    assert!(programs[2]["picture"].is_string() && programs[3]["picture"].is_null());
}

#[test]
fn a_program_is_the_same_on_any_medium_but_not_with_other_code() {
    let with_level = |level: u8| [tape(LOADER), code_file(40000, &[level])].concat();
    let desk = desk_with(&[
        ("a.bas", GAME.into()),
        ("b.img", oliger_disk(&tape(GAME))),
        ("c.tap", [with_level(1), tape(GAME)].concat()),
        ("d.tap", with_level(2)),
        ("e.tap", with_level(1)),
    ]);
    assert_eq!(
        column(&survey(&desk).1, "same_as"),
        json!([
            ["b.img", "c.tap"],
            ["a.bas", "c.tap"],
            ["e.tap"],
            ["a.bas", "b.img"],
            [],
            ["c.tap"]
        ])
    );
}

#[test]
fn a_second_run_tries_only_what_has_changed() {
    let desk = desk_with(&[
        ("kept.tap", tape(GAME)),
        ("gone.bas", "10 PRINT 1\n".into()),
        (
            "loads.bas",
            format!("#! code level.bin 40000\n{LOADER}").into(),
        ),
        ("level.bin", vec![1]),
    ]);
    let (_, before) = survey(&desk);
    assert!(survey(&desk).0.starts_with("files: 4, of which 0 tried"));
    fs::remove_file(desk.path("in/gone.bas")).unwrap();
    fs::rename(desk.path("in/kept.tap"), desk.path("in/j.tap")).unwrap();
    desk.write("in/level.bin", [2]);
    let (summary, after) = survey(&desk);
    assert!(
        summary.starts_with("files: 3, of which 2 tried"),
        "{summary}"
    );
    assert_eq!(after[0]["title"], "j");
    assert!(
        after[0]["picture"] == before[1]["picture"] && after[2]["picture"] != before[3]["picture"]
    );
    assert_eq!(fs::read_dir(desk.path("out/pictures")).unwrap().count(), 2);

    fs::remove_dir_all(desk.path("out/pictures")).unwrap();
    assert!(picture(&desk, &survey(&desk).1[0]).starts_with(b"\x89PNG"));
}

#[test]
fn the_output_may_lie_among_the_files_but_replaces_none_of_the_users() {
    let desk = desk_with(&[("game.bas", GAME.into())]);
    for _ in 0..2 {
        let summary = desk.ts2068(&["survey", "in", "-o", "in/out"]).succeeded();
        assert!(summary.starts_with("files: 1,"), "{summary}");
    }
    desk.ts2068(&["survey", "in", "-o", "in"])
        .said_once(2, &["a folder of its own"]);
    desk.ts2068(&["survey", "nowhere", "-o", "new"])
        .said_once(2, &["nowhere: cannot read it"]);
    desk.write("mine/collection.csv", "My own list\n");
    desk.ts2068(&["survey", "in", "-o", "mine"])
        .said_once(2, &["mine/collection.csv", "overwrite"]);
    desk.write("home/index.html", "<!doctype html><h1>My page</h1>");
    publish(&desk);
    desk.ts2068(&["publish", "in", "-o", "home", "--player", "player"])
        .said_once(2, &["home/index.html", "overwrite"]);
    desk.ts2068(&["publish", "in", "-o", "new", "--player", "in"])
        .said_once(2, &["not the web player"]);
    assert!(!desk.path("new").exists());
}

#[test]
fn names_stay_text_in_the_table_and_in_the_pages() {
    let two =
        "#! zmakebas -n =cmd(a)\n10 PRINT \"</pre><i>\"\n#! zmakebas -n <b>bold\n10 PRINT 2\n";
    let desk = desk_with(&[("@a&b.html", tape(two))]);
    publish(&desk);
    let table = String::from_utf8(desk.read("out/collection.csv")).unwrap();
    assert!(
        table.contains("\n\"'@a&b.html\",\"'=cmd(a)\",\"runs\""),
        "{table}"
    );
    let files = site(&desk);
    let pages = || files.iter().filter(|(name, _)| name.ends_with(".html"));
    assert!(pages().all(|(_, page)| !page.contains("<i>") && !page.contains("<b>bold")));
    assert!(pages().any(|(_, page)| page.contains("&lt;/pre&gt;&lt;i&gt;")));
    assert!(files.iter().any(|(name, _)| name == "_a_b.bin"));
}

#[test]
fn a_site_has_texts_and_arrays_and_nothing_that_is_private_or_gone() {
    let letter = format!(
        "{:64}{:64}",
        "Dear member,", "the next meeting is on Friday."
    );
    let names = [&[2, 2, 0, 3, 0][..], b"AnnBob"].concat();
    let files = [
        tape(GAME),
        code_file(33280, letter.as_bytes()),
        tape_file(b"\x02names     ", [0xCE00, 0x8000], &names),
    ];
    let desk = desk_with(&[
        ("club.img", oliger_disk(&files.concat())),
        ("diary.txt", "A secret, in plain words.\n".into()),
        (
            "pack.zip",
            zip(&[
                ("old.bas", b"10 PRINT \"withdrawn\"\n"),
                ("note", b"A secret"),
            ]),
        ),
    ]);
    publish(&desk);
    let has = |text: &str| {
        site(&desk)
            .iter()
            .any(|(_, content)| content.contains(text))
    };
    assert!(has("Dear member,\nthe next meeting is on Friday.\n"));
    assert!(has(
        "n$(2,3)\n  (1) = &quot;Ann&quot;\n  (2) = &quot;Bob&quot;\n"
    ));
    assert!(has("withdrawn") && !has("secret") && !has(&desk.path("").display().to_string()));
    fs::remove_file(desk.path("in/pack.zip")).unwrap();
    publish(&desk);
    assert!(has("A GAME") && !has("withdrawn"));
}

#[test]
fn a_second_publish_makes_only_the_pages_that_would_differ() {
    let desk = desk_with(&[("a.tap", tape(GAME))]);
    publish(&desk);
    let folders = fs::read_dir(desk.path("out/programs")).unwrap();
    let page = folders.last().unwrap().unwrap().path().join("1.html");
    let text = || fs::read_to_string(&page).unwrap();
    let first = text();
    fs::write(&page, "left alone").unwrap();
    publish(&desk);
    assert_eq!(text(), "left alone");
    fs::remove_file(&page).unwrap();
    publish(&desk);
    assert_eq!(text(), first);

    desk.write("in/copy.tap", tape(GAME));
    publish(&desk);
    assert!(text().contains("copy.tap"));
    let retitled = [
        "publish", "in", "-o", "out", "--player", "player", "--title", "Club",
    ];
    desk.ts2068(&retitled).succeeded();
    assert!(text().contains("Club"));
    fs::remove_file(desk.path("in/copy.tap")).unwrap();
    publish(&desk);
    assert_eq!(text(), first);
}

#[test]
fn a_listing_brings_no_file_from_outside_the_folder_onto_the_site() {
    let listing = |file: &str| format!("#! code {file} 40000\n{LOADER}").into_bytes();
    let desk = desk_with(&[
        ("games/fair.bas", listing("../level.bin")),
        ("games/prying.bas", listing("../../diary.bin")),
        ("level.bin", b"\0A level".into()),
    ]);
    desk.write("diary.bin", "\0A secret");
    publish(&desk);
    let has = |text: &str| site(&desk).iter().any(|(_, file)| file.contains(text));
    assert!(has("A level") && !has("secret"));
    assert!(has(
        "it takes ../../diary.bin, from outside the surveyed folder"
    ));
}

#[test]
fn a_survey_leaves_a_site_alone() {
    let desk = desk_with(&[("game.bas", GAME.into())]);
    publish(&desk);
    desk.ts2068(&["survey", "in", "-o", "out"])
        .said_once(2, &["use `publish`"]);
}

#[test]
fn a_renamed_listing_gets_its_new_name() {
    let desk = desk_with(&[("old.bas", GAME.into())]);
    survey(&desk);
    fs::rename(desk.path("in/old.bas"), desk.path("in/new.bas")).unwrap();
    assert_eq!(survey(&desk).1[0]["name"], "new");
}

#[test]
fn info_goes_on_past_a_bad_file_and_gives_json() {
    let desk = desk_with(&[("a.tap", tape(GAME)), ("b.tap", code_file(40000, &[1, 2]))]);
    let outcome = desk.ts2068(&["info", "in/a.tap", "nothing", "in/b.tap", "--json"]);
    outcome.said_once(2, &["nothing: cannot read it"]);
    let lines = outcome.output.lines();
    let files: Vec<Value> = lines
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(column(&files, "file"), json!(["in/a.tap", "in/b.tap"]));
    let code = &files[1]["files"][0];
    assert!(code["address"] == 40000 && code["size"] == 2, "{code}");
    let words = desk.ts2068(&["info", "in/a.tap", "in/b.tap"]).succeeded();
    assert!(words.starts_with("in/a.tap: a TAP tape\n") && words.contains("\n\nin/b.tap: "));
}
