//! `ts2068 test`, as an author uses it.

use std::fs::{self, File};

use crate::support::{Desk, Outcome, genuine_rom};

const HELLO: &str = "10 CLS: PRINT FLASH 1;\"hello\"\n";
const CHECK: &str = "open hello.bas\nuntil \"0 OK, 10\"\nexpect-screenshot shots/hello.png\n";

fn project(listing: &str, script: &str) -> Desk {
    let desk = Desk::new();
    desk.write("tests/hello.bas", listing);
    desk.write("tests/hello.script", script);
    desk
}

fn test(desk: &Desk, options: &[&str]) -> Outcome {
    desk.ts2068(&[&["test", "tests"], options].concat())
}

impl Outcome {
    #[track_caller]
    fn failed(&self, status: i32, words: &[&str]) {
        let has_words = words.iter().all(|word| self.messages.contains(word));
        assert!(
            self.status == status && has_words,
            "wanted {words:?}, got {self:?}"
        );
    }
}

/// Runs `commands` on a listing, as a test.
fn check(listing: &str, commands: &str) -> Outcome {
    test(
        &project(listing, &format!("open hello.bas\n{commands}")),
        &[],
    )
}

fn red_pixels(desk: &Desk, picture: &str) -> usize {
    let mut reader = png::Decoder::new(std::io::Cursor::new(desk.read(picture)))
        .read_info()
        .unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    pixels
        .chunks(3)
        .filter(|pixel| *pixel == [255, 0, 0])
        .count()
}

#[test]
fn a_picture_is_missing_then_written_then_right_then_wrong_by_one_pixel() {
    let desk = project(HELLO, CHECK);
    test(&desk, &[]).failed(1, &["hello.script:3", "does not exist", "--update"]);
    assert!(!desk.path("tests/shots").exists());

    assert!(
        test(&desk, &["--update"])
            .succeeded()
            .contains("created tests/shots/hello.png")
    );
    assert!(!test(&desk, &["--update"]).succeeded().contains("hello.png"));
    assert_eq!(
        test(&desk, &[]).succeeded(),
        "ok     tests/hello.script\n\n1 passed, 0 failed\n"
    );

    let expected = desk.read("tests/shots/hello.png");
    desk.write("tests/hello.bas", HELLO.replace("CLS:", "CLS: PLOT 0,0:"));
    desk.write(
        "tests/hello.script",
        format!("mask-cells 23 0 1 32\n{CHECK}"),
    );
    let (actual, difference) = (
        "test-results/tests/hello-actual.png",
        "test-results/tests/hello-difference.png",
    );
    test(&desk, &[]).failed(
        1,
        &[
            "hello.script:4",
            "4 pixels",
            "(64, 398)",
            "|hello ",
            actual,
            difference,
        ],
    );
    assert_eq!(red_pixels(&desk, difference), 4);
    assert_eq!(desk.read("tests/shots/hello.png"), expected);

    let seen = desk.read(actual);
    assert!(
        test(&desk, &["--update"])
            .succeeded()
            .contains("updated tests/shots/hello.png")
    );
    assert_eq!(desk.read("tests/shots/hello.png"), seen);
    assert!(!desk.path(actual).exists());
}

#[test]
fn neither_flash_nor_a_masked_region_fails_a_picture_or_a_text() {
    let checks = "expect-screenshot a.png\nexpect-text a.txt\n";
    let clock = "10 CLS: PRINT FLASH 1;\"time\": PRINT AT 2,3;PEEK 23672: PAUSE 0: GO TO 10\n";
    let start = format!("open hello.bas\nwait 30\n{checks}wait 16\n{checks}key A\n");
    let desk = project(clock, &format!("{start}mask 112 80 48 16\n{checks}"));
    test(&desk, &["--update"]).succeeded();
    let text = String::from_utf8(desk.read("tests/a.txt")).unwrap();
    desk.write(
        "tests/a.txt",
        format!("\u{FEFF}{}", text.trim_end().replace('\n', "  \r\n")),
    );
    test(&desk, &[]).succeeded();

    desk.write(
        "tests/hello.script",
        format!("{start}mask-cells 2 3 1 3\nunmask\nexpect-text a.txt"),
    );
    test(&desk, &[]).failed(1, &["differs from tests/a.txt:3", "hello-actual.txt"]);
    test(&desk, &["--update"]).failed(1, &["another check needs that file"]);
}

#[test]
fn scripts_are_found_filtered_and_told_alike_on_any_number_of_threads() {
    let desk = project(HELLO, "open hello.bas\nwait 200\ntext");
    desk.write("tests/deep/er/b.SCRIPT", "expect \"never\"");
    desk.write("tests/c.script", "wait");
    desk.write("tests/.git/d.script", "wait");
    let run = |jobs: &str| {
        let Outcome {
            status,
            output,
            messages,
        } = test(&desk, &["tests/c.script", "-j", jobs, "--junit", "j.xml"]);
        (
            status,
            output,
            messages,
            desk.read("j.xml"),
            desk.read("test-results/report.html"),
        )
    };
    let alone = run("1");
    let lines = "ERROR  tests/c.script\nFAILED tests/deep/er/b.SCRIPT\nok     tests/hello.script\n\n1 passed, 2 failed\n";
    assert!(alone.0 == 2 && alone.1.starts_with(lines), "{}", alone.1);
    assert!(alone == run("3"));

    assert!(
        test(&desk, &["--filter", "hello"])
            .succeeded()
            .ends_with("1 passed, 0 failed\n")
    );
    test(&desk, &["--filter", "nothing"]).said_once(1, &["no script"]);
    fs::create_dir(desk.path("empty")).unwrap();
    desk.ts2068(&["test", "empty"])
        .said_once(1, &["no *.script", "empty"]);
    desk.ts2068(&["test", "tests", "gone"])
        .said_once(2, &["gone", "no such file"]);
}

#[test]
#[cfg_attr(windows, ignore = "Windows forbids its script's name")]
fn users_text_stays_text_in_both_reports() {
    let desk = project("10 PRINT \"<b>]]>&\"\n", "wait 1");
    desk.write(
        "tests/<i>&\"\x1b.script",
        "open hello.bas\nwait 20\ntext\nexpect \"<script>\x07\"",
    );
    let outcome = test(&desk, &["--junit", "out/j.xml", "--html", "out/r.html"]);
    assert!(!format!("{}{}", outcome.output, outcome.messages).contains(['\x1b', '\x07']));

    let [xml, html] =
        ["out/j.xml", "out/r.html"].map(|name| String::from_utf8(desk.read(name)).unwrap());
    let document = roxmltree::Document::parse(&xml).unwrap();
    let failure = document
        .descendants()
        .find(|node| node.has_tag_name("failure"))
        .unwrap();
    assert!(
        failure
            .attribute("message")
            .unwrap()
            .contains("\"<script>\\u{7}\" is not on")
    );
    assert!(failure.text().unwrap().contains("|<b>]]>& "));
    assert_eq!(document.root_element().attribute("failures"), Some("1"));
    assert!(
        ["<b>", "<i>", "<script>"]
            .iter()
            .all(|tag| !html.contains(tag))
    );
    assert!(html.contains("&lt;b&gt;]]&gt;&amp;") && html.contains("data:image/png"));
}

fn errors_fail_unless_expected(options: &[&str]) {
    let check = |listing: &str, commands: &str| {
        test(
            &project(listing, &format!("open hello.bas\n{commands}")),
            options,
        )
    };
    let faulty = "10 PAUSE 0\n1230 PRINT x: LET x=1\n";
    let report = [
        "line 1230",
        "\"2 Variable not found, 1230:1\"",
        "|2 Variable not found",
    ];
    for commands in [
        "type \" \"",
        "type \" cls\\n\"",
        "wait 9\nkey A\nuntil \"1230:1\"",
    ] {
        check(faulty, commands).failed(1, &report);
    }
    check("1 NEXT i\n", "wait 30\nopen hello.bas\nuntil \"Variable\"")
        .failed(1, &["hello.script:"]);
    check("9999 LET a=1: LET b=2: PRINT AT 30,0\n", "wait 30")
        .failed(1, &["B Integer out of range, 9999:3"]);
    check(HELLO, "type \"return\\n\"").failed(1, &["a typed command", "7 RETURN without GO"]);

    check(
        faulty,
        "type \" \"\nwait 30\nexpect \"2 Variable not found\"",
    )
    .succeeded();
    check(faulty, "allow-error \"not found\"\ntype \" cls\\n\"").succeeded();
    check("10 STOP\n", "wait 30\ntype \"print 1+\\n\"").succeeded();
    check(
        "10 ON ERR GO TO 30: PRINT x: LET x=1\n30 ON ERR RESET: PAUSE 0\n",
        "wait 60",
    )
    .succeeded();
}

#[test]
fn a_basic_error_fails_a_test_that_does_not_expect_it() {
    errors_fail_unless_expected(&[]);
}

#[test]
#[ignore = "needs TS2068_GENUINE_ROM"]
fn a_basic_error_is_noticed_on_the_genuine_rom() {
    errors_fail_unless_expected(&["--rom", &genuine_rom()]);
}

#[test]
fn memory_and_sound_are_checked() {
    let tune = "10 POKE 60000,7: PAUSE 0: BEEP .05,9: BEEP .05,0: PAUSE 0\n\
                20 SOUND 0,125;2,251;7,60;8,15;9,9: PAUSE 0\n";
    let start = "wait 20\nexpect-memory 60000 7 0\nexpect-silence\nkey A\n";
    let chord = "wait 9\nexpect-silence 9\nkey B\nexpect-pitch 440\nexpect-pitch 880\n";
    check(
        tune,
        &format!("{start}expect-pitch 440\nexpect-pitch 262\n{chord}"),
    )
    .succeeded();
    check(tune, &format!("{start}expect-pitch 466")).failed(1, &["466 Hz", "Hz, 262 Hz"]);
    check(tune, &format!("{start}{chord}expect-silence")).failed(1, &["sound in frame 1"]);
    check(tune, "wait 20\nexpect-memory 60000 8").failed(1, &["holds 07, not 08"]);
}

#[test]
fn the_printer_and_the_saved_tape_are_checked() {
    let program = "10 LPRINT \"total 42\": SAVE \"sums\"\n";
    let script = "open hello.bas\ntype \" \"\nuntil \"0 OK\"\nexpect-printed \"total\"\nexpect-saved \"sums\"\n\
                  expect-printout a.txt\nexpect-printout a.png\nexpect-tape a.tap\n";
    let desk = project(program, script);
    test(&desk, &["--update"]).succeeded();
    assert_eq!(desk.read("tests/a.txt"), b"total 42\n");
    desk.run(&["tests/a.tap"], "until \"Start tape\"")
        .succeeded();
    test(&desk, &[]).succeeded();
    for (from, to, cause) in [
        ("42", "43", "\"total 43\", not \"total 42\""),
        ("total", "sum", "\"total\" has not been printed"),
        (
            "sums",
            "other",
            "\"sums\" has not been saved; \"other\" has",
        ),
        (
            "\n",
            ": REM\n",
            "differs from tests/a.tap at byte 12 of block 1",
        ),
    ] {
        desk.write("tests/hello.bas", program.replace(from, to));
        test(&desk, &[]).failed(1, &[cause]);
    }
    test(&project(HELLO, "expect-tape a.tap"), &["--update"])
        .failed(1, &["nothing has been saved"]);
}

#[test]
fn git_is_told_to_ignore_only_the_usual_folder_for_failures() {
    let desk = project(HELLO, "expect \"absent\"");
    test(&desk, &["-o", "kept"]).failed(1, &["absent"]);
    assert!(desk.path("kept/report.html").exists() && !desk.path("kept/.gitignore").exists());
    test(&desk, &[]).failed(1, &["absent"]);
    assert_eq!(desk.read("test-results/.gitignore"), b"*\n");
    std::fs::remove_file(desk.path("test-results/.gitignore")).unwrap();
    test(&desk, &[]).failed(1, &["absent"]);
    assert!(!desk.path("test-results/.gitignore").exists());
}

#[test]
fn an_included_file_is_checked_with_the_script_and_cannot_include_itself() {
    let desk = project(HELLO, "include parts/start.steps\nexpect \"hello\"");
    desk.write(
        "tests/parts/start.steps",
        "open ../hello.bas\nuntil \"0 OK\"",
    );
    test(&desk, &[]).succeeded();
    desk.write("tests/parts/start.steps", "include start.steps");
    test(&desk, &[]).failed(2, &["start.steps:1", "too deeply"]);
}

#[test]
fn a_gif_lasts_as_long_as_the_run_and_ends_on_its_last_screen() {
    let desk = Desk::new();
    let listing = "10 FOR i=1 TO 4: BORDER i: PAUSE 30: NEXT i\n";
    let frames: f64 = desk
        .run_listing(listing, &["--gif", "a.gif"], "until \"0 OK\"\nframes")
        .trim()
        .parse()
        .unwrap();
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let decoder = options
        .read_info(File::open(desk.path("a.gif")).unwrap())
        .unwrap();
    let parts: Vec<gif::Frame> = decoder.into_iter().map(Result::unwrap).collect();
    let seconds = parts.iter().map(|part| f64::from(part.delay)).sum::<f64>() / 100.0;
    assert!(
        (seconds - 1.0 - frames / 60.11).abs() < 0.05,
        "{seconds} s for {frames} frames"
    );
    let corners = parts.iter().filter(|part| (part.left, part.top) == (0, 0));
    let borders: Vec<&[u8]> = corners.map(|part| &part.buffer[..3]).collect();
    assert!(
        borders.ends_with(&[&[0, 0, 192], &[192, 0, 0], &[192, 0, 192], &[0, 192, 0]]),
        "{borders:?}"
    );
}
