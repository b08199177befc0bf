//! Listings as people copy them from a magazine or save them from the web.

use crate::making::zip;
use crate::support::{Desk, Outcome};

fn tokenize(desk: &Desk, text: &str) -> Outcome {
    desk.write("in.txt", text);
    desk.ts2068(&["tokenize", "in.txt", "-o", "out.tap"])
}

/// The lines that `text` gives, with one space after each number.
fn lines_of(text: &str) -> String {
    let desk = Desk::new();
    desk.write("in.txt", text);
    let listed = desk.ts2068(&["list", "in.txt"]);
    assert_eq!(listed.status, 0, "{text}\n{}", listed.messages);
    listed
        .output
        .lines()
        .map(|row| row.trim().to_string() + "\n")
        .collect()
}

#[test]
fn a_saved_web_page_gives_the_lines_that_it_showed() {
    let wanted = "10 IF 1<2 THEN PRINT \"a  `b\"\n20 STOP\n";
    for page in [
        "<!DOCTYPE html><title>1 LET</title><script>\n5 IF(a<b)\n</script><h1>Game</h1>\
         <pre><code>10 <b>IF</b> 1&lt;2 THEN PRINT &quot;a  &pound;b&#34;\n20 STOP</code></pre>Bye",
        "<html><p>10 IF 1&lt;2 THEN\n  PRINT \"a&nbsp;\n£b\"<br>\n20 STOP<!-- 30 NEW --></html>",
        "<p>10 IF 1&lt;2 THEN PRINT \"a&nbsp; £b\" <p>20 STOP",
        "<table><tr><td>10<td>IF 1<2 THEN PRINT \"a  £b\"<tr><td>20</td><td>STOP</td></table>",
        "<div style='white-space: pre'>10 IF 1&lt;2 THEN PRINT \"a  £b\"\n20 STOP</div>",
    ] {
        assert_eq!(lines_of(page), wanted, "{page}");
    }
    assert_eq!(
        lines_of("<p>20 RESTORE\n100: PRINT 10<sup>3</sup>"),
        "20 RESTORE 100: PRINT 10^3\n"
    );
    let desk = Desk::new();
    tokenize(&desk, "{\\rtf1\\ansi\n10 CLS\\\n20 STOP}").said_once(2, &["RTF", "plain text"]);
    let paragraphs = b"<?xml version='1.0'?><w:p>10 REM a</w:p><w:p>20 STOP</w:p>";
    desk.write("in.docx", zip(&[("word/document.xml", paragraphs)]));
    desk.ts2068(&["list", "in.docx"])
        .said_once(2, &["holds no tape"]);

    desk.write("saved.html", "<pre>10 CLS</pre>");
    desk.write("a.script", "wait 1");
    desk.ts2068(&["test", "a.script", "--html", "saved.html"])
        .said_once(2, &["would overwrite a program"]);
}

#[test]
fn an_indented_row_goes_on_with_the_line_above() {
    let text = "10 PRINT \"one\";:\n   PRINT \"two\": REM the\n   end\n20 DATA 1,2,3,\n   4,5\n30 STOP\n   That is all there is\n";
    let wanted = "10 PRINT \"one\";: PRINT \"two\": REM the end\n20 DATA 1,2,3,4,5\n30 STOP\n";
    assert_eq!(lines_of(text), wanted);
    let text = "10 LET\n     b=4: GO SUB\n     100: PRINT\n     #0;b\n";
    assert_eq!(lines_of(text), "10 LET b=4: GO SUB 100: PRINT #0;b\n");
    for (text, place) in [
        ("10 PRINT \"one\n   two\"\n", "1:13"),
        ("10 REM title\n   PRINT 1\n", "2:4"),
        ("10 DATA 1,2\n   3,4\n", "2:4"),
    ] {
        let refused = tokenize(&Desk::new(), text);
        assert_eq!(refused.status, 2);
        assert!(
            refused.messages.contains(place) && refused.messages.contains("ambiguous"),
            "{}",
            refused.messages
        );
    }
}

#[test]
fn block_characters_and_a_typesetters_signs_are_the_machines_own() {
    let listing = "10 PRINT CODE \"▝\";\" \";CODE \"▀\";\" \";CODE \"▙\";\" \";CODE \"█\";\" \";5−2;\" \";1≤2;1≠1";
    Desk::new().run_listing(listing, &[], "until \"129 131 142 143 3 10\"");
}

#[test]
fn a_page_may_have_several_programs() {
    let desk = Desk::new();
    for between in ["\nThe next one counts.\n\n", "\n", "And now\nanother:\n"] {
        desk.write(
            "two.txt",
            format!("Two\n\n10 PRINT \"first\"\n20 STOP\n{between}10 PRINT \"second\"\n"),
        );
        for (place, text) in [("1", "first"), ("2", "second")] {
            let ran = desk.run(
                &["two.txt", "--program", place],
                &format!("until \"{text}\""),
            );
            assert_eq!(ran.status, 0, "{}", ran.messages);
            assert!(ran.messages.contains("another program starts here"));
        }
    }
    assert_eq!(lines_of("20 STOP\n\n10 CLS\n"), "10 CLS\n20 STOP\n");
    assert_eq!(tokenize(&desk, "10 CLS\n20 CLS\n\n20 STOP\n").status, 2);
}

#[test]
fn a_row_that_may_be_a_mistyped_line_is_reported_and_not_skipped() {
    let desk = Desk::new();
    for row in [
        "l0 LET a=5",
        "lO CLS",
        "1O CLS",
        "l GO TO 20",
        "S PAPER 5",
        "I5LET a=5",
        ">10 CLS",
        "10. CLS",
        "10 PRNT 1",
        "10 pritn \"a\"",
        "10 a=5",
        "10 LETa=5",
        "LET a=5",
        "CLS",
    ] {
        for (text, place) in [
            (format!("{row}\n20 STOP\n"), "in.txt:1:"),
            (format!("A game\n\n{row}\n\n20 STOP\n"), "in.txt:3:"),
            (format!("2 STOP\n\n{row}\n\nThe end\n"), "in.txt:3:"),
        ] {
            let messages = tokenize(&desk, &text).messages;
            let is_about_row =
                |message: &str| message.contains(place) && !message.contains("skipped");
            assert!(messages.lines().any(is_about_row), "{text}\n{messages}");
        }
    }
    for row in [
        "DRAW POKER",
        "1988 AD",
        "2068 BASIC games",
        "3 lives",
        "To LOAD it",
        "RUN",
        "LOAD \"game\"",
        "```",
        "====",
        "48K RAM",
    ] {
        assert_eq!(
            lines_of(&format!("{row}\n\n20 STOP\n\n{row}\n")),
            "20 STOP\n",
            "{row}"
        );
    }
}

#[test]
fn a_variable_that_never_gets_a_value_and_a_next_with_no_for_are_warned_of() {
    let desk = Desk::new();
    let sound = "10 LET high score=1: DIM a(2): INPUT AT 1,1;(HighScore);b$;a(1), LINE c$: READ d,e$\n\
                 20 DEF FN f(x,y$)=x+LEN y$+d: LOAD \"\" DATA g(): FOR i=1 TO 2E1: NEXT I\n\
                 30 PRINT FN f(g(1),b$(i TO ));c$;e$;\"z\": REM q\n";
    assert_eq!(tokenize(&desk, sound).messages, "");
    for (line, warning) in [
        (
            "40 PRINT hiscore;hiscore",
            "4:10: `hiscore` is read here, but is never given a value",
        ),
        ("40 LET d(1)=2", "4:8: `d()` is read here, but has no DIM"),
        ("40 INPUT (z$);d", "4:11: `z$` is read"),
        ("40 PRINT x", "4:10: `x` is read"),
        ("40 IF d THEN NEXT d", "4:19: NEXT d has no FOR d"),
    ] {
        tokenize(&desk, &format!("{sound}{line}\n")).said_once(0, &[warning]);
    }
    assert_eq!(tokenize(&desk, "10 MERGE \"\": PRINT a\n").messages, "");
}

#[test]
fn a_listing_with_endless_code_rows_is_refused_before_any_file_is_read() {
    let refused = tokenize(
        &Desk::new(),
        &("#! code a.bin 1\n".repeat(50_000) + "10 CLS"),
    );
    assert!(
        refused.status == 2
            && refused
                .messages
                .contains("1001:1: it is over the limit of 1000")
    );
}

#[test]
fn an_outputs_extension_chooses_its_format_or_is_refused() {
    let desk = Desk::new();
    let tap = desk.make_tape("a", "10 CLS\n");
    for (name, signature) in [("a.TZX", "ZXTape!"), ("a.wav", "RIFF")] {
        desk.ts2068(&["tokenize", "a.bas", "-o", name]).succeeded();
        assert!(desk.read(name).starts_with(signature.as_bytes()));
        assert_eq!(desk.convert(name, "back.tap"), tap);
    }
    desk.write("a.script", "wait 1\n");
    for command in [
        "tokenize a.bas -o new.szx",
        "firmware -o new.dck",
        "run -e text --save-to new.tzx",
        "run -e text --wav new.mp3",
        "run -e text --lcov new.html",
        "test a.script --junit new.html",
        "test a.script --html new.pdf",
        "--record new.gif",
    ] {
        let words: Vec<&str> = command.split(' ').collect();
        desk.ts2068(&words)
            .said_once(2, &["new.", "the name must end in"]);
    }
    assert!(!desk.names().iter().any(|name| name.starts_with("new")));
}

#[test]
fn a_disk_systems_statements_are_no_mistakes_but_the_rest_of_their_lines_is_checked() {
    let desk = Desk::new();
    let listing = "10 LET /d=1: LOAD /\"a\"CODE 26000: CAT\n20 IF 1 THEN SAVE *\"a\" LINE 1\n30 FOR /1 TO 9: NEXT\n";
    assert_eq!(tokenize(&desk, listing).messages, "");
    tokenize(&desk, "10 LOAD /10: PRINT 1+)\n").said_once(0, &["1:22: line 10 has a syntax error"]);
    tokenize(&desk, "10 FOR i=1 TO 2: NEXT\n").said_once(0, &["line 10 has a syntax error"]);
}
