//! `#! zmakebas` rows, and listings of several programs.

use super::{bytes, error};
use crate::basic::listing::tokenize_all;
use crate::basic::{Listing, encode_name, heading, is_listing, list, paste, tokenize};
use crate::dialect::Dialect;

const TWO: &str = "#! zmakebas -n first -a 10\n10 LOAD \"\"\n\n#! zmakebas -n second\n10 CLS\n";

fn all(text: &str) -> Vec<Listing> {
    tokenize_all(text, Dialect::Timex).unwrap_or_else(|errors| panic!("{errors}\n{text}"))
}

fn only(text: &str) -> Listing {
    let [listing] = all(text).try_into().expect(text);
    listing
}

#[test]
fn a_heading_gives_the_name_and_start_line_however_it_is_written() {
    for (row, name) in [
        ("#! zmakebas -n game -a 20", "game"),
        ("\u{FEFF}#!zmakebas -a20 -ngame\r", "game"),
        (
            "#!/usr/bin/env -S zmakebas -n \"two words\" -a 20",
            "two words",
        ),
        (
            "#!/usr/bin/zmakebas -la 20 -o out.tap -n 'a \"b\"' in.bas",
            "a \"b\"",
        ),
        ("  #! zmakebas+ -n Bob's -a 20 # not -a 30", "Bob's"),
        ("#! zmakebas -n “a b” -a 20 && fuse -n x", "a b"),
        (
            "#!/usr/bin/env zmakebas\n#! zmakebas -n game\n#! zmakebas -a 20",
            "game",
        ),
    ] {
        let listing = only(&format!("{row}\n20 CLS\r\n"));
        assert_eq!(listing.name.as_deref(), Some(name), "{row}");
        assert_eq!(listing.start_line, Some(20), "{row}");
        assert_eq!((listing.program, listing.notes), (bytes("20 CLS"), vec![]));
    }
}

#[test]
fn other_rows_that_start_alike_are_comments() {
    for row in [
        "#!/bin/sh -a x",
        "#! made by zmakebas -a 1",
        "#! zmakebas is a tool",
        "# zmakebas -a 1 \\",
        "#!",
    ] {
        let listing = only(&format!("10 CLS\n{row}\n20 CLS"));
        assert_eq!(
            (listing.program, listing.start_line),
            (bytes("10 CLS\n20 CLS"), None)
        );
    }
}

#[test]
fn a_heading_numbers_the_lines_and_may_start_at_a_label() {
    let listing = only("#! zmakebas -l -s 100 -i5 -a @go\nCls\n@go:\nprint 1");
    assert_eq!(listing.program, bytes("100 CLS\n105 PRINT 1"));
    assert_eq!(listing.start_line, Some(105));
    assert_eq!(
        bytes("#! zmakebas -l\ncls\n90 stop\nnew"),
        bytes("10 CLS\n90 STOP\n92 NEW")
    );
}

#[test]
fn what_a_heading_loses_gets_a_note() {
    let listing = only("#! zmakebas -r --fast -n café-au-lait\n10 CLS");
    assert_eq!(listing.name.unwrap(), "caf?-au-la");
    assert_eq!(
        listing.notes,
        [
            "1:13: ignored `-r`: the program is made for an ordinary tape",
            "1:16: ignored the unknown option in `--fast`",
            "1:26: the name has `?` for each character that the TS 2068 lacks",
            "1:26: the name is cut to a tape's 10 characters",
        ]
    );
}

#[test]
fn a_bad_value_is_named_by_its_row_and_column_in_the_file() {
    for (options, message) in [
        ("-a ten", "2:16: `ten` is not a start line from 0 to 16383"),
        (
            "-a16384",
            "2:15: `16384` is not a start line from 0 to 16383",
        ),
        ("-a @top", "2:16: no line has the label @top"),
        ("-i 0", "2:16: `0` is not a step from 1 to 9999"),
        ("-l -n", "2:16: `-n` needs a value"),
        ("-n \"a b", "2:16: this value has no closing quote"),
        (
            r"-n \{300}",
            r"2:16: `\{300}` is not a byte from 0 to 255 or a control code",
        ),
    ] {
        assert_eq!(
            error(&format!("@top: CLS\n#! zmakebas {options}\n10 CLS")),
            message
        );
    }
    assert_eq!(error("\n#! zmakebas -a 1"), "2:1: there are no BASIC lines");
}

#[test]
fn each_program_has_its_own_lines_names_and_memory() {
    let programs = all(TWO);
    assert_eq!(programs[0], tokenize(TWO, Dialect::Timex).unwrap());
    assert_eq!((programs.len(), programs[1].start_line), (2, None));
    assert_eq!(programs[1].rows, [(10, 5)].into());

    let programs = all("@a: LET FREE=1\n#! zmakebas\n@a: PRINT FREE");
    assert_eq!(programs[1].program, bytes("10 PRINT FREE"));
    let large = format!("#! zmakebas\n10 REM {}\n", "x".repeat(30_000));
    assert_eq!(all(&large.repeat(2)).len(), 2);
}

#[test]
fn prose_above_a_heading_and_a_heading_above_nothing_are_not_programs() {
    let listing = only("My game\n#! zmakebas -n game\n10 CLS\n#! zmakebas -o game.tap");
    assert_eq!(listing.name.unwrap(), "game");
    assert_eq!(
        listing.notes,
        [
            "1:1: skipped rows of text that are not the program: 1 above it",
            "4:1: there are no BASIC lines below this row, so it is ignored",
        ]
    );
}

#[test]
fn a_paste_types_the_first_program_and_the_commands_around_the_listing() {
    let pasted = paste(&format!("NEW\n{TWO}RUN\n"), Dialect::Timex).unwrap();
    assert_eq!(pasted.lines, [b"10\xEF\"\""]);
    assert_eq!([pasted.before, pasted.after], [b"NEW\r", b"RUN\r"]);
    assert_eq!(pasted.notes, [" only the first of its 2 programs is typed"]);

    let unnumbered = "#! zmakebas -l\ncls\nstop\n";
    assert!(is_listing(unnumbered) && !is_listing("#!/bin/sh\ncls\n"));
    assert_eq!(
        paste(unnumbered, Dialect::Timex).unwrap().lines,
        [b"10\xFB", b"12\xE2"]
    );
}

#[test]
fn a_heading_quotes_only_a_name_that_needs_it() {
    assert_eq!(
        heading(b"game.1    ", Some(0)),
        "#! zmakebas -n game.1 -a 0\n"
    );
    assert_eq!(heading(b"  ", None), "#! zmakebas -n \"\"\n");
    assert_eq!(
        heading(b" \"\x1B\xEF", None),
        "#! zmakebas -n \" \\\"\\{27}\\{239}\"\n"
    );
}

#[test]
fn any_programs_come_back_from_their_headings_and_listings() {
    let on_tape = |name: &[u8]| [name, &[b' '; 10]].concat()[..10].to_vec();
    let whole = bytes("10 PRINT \"a\": GO TO 10\n20 REM \\\\");
    let mut random = fastrand::Rng::with_seed(2068);
    for _ in 0..500 {
        let (mut text, mut saved) = (String::new(), Vec::new());
        for _ in 0..random.usize(1..4) {
            let length = random.usize(..14);
            let awkward = b" \"'\\#-@{}a1.:\x10\x16\x17\x80\x85";
            let code = |_| match random.bool() {
                true => random.u8(..),
                false => awkward[random.usize(..awkward.len())],
            };
            let name: Vec<u8> = (0..length).map(code).collect();
            let start_line =
                [None, Some(0), Some(16383), Some(random.u16(..16384))][random.usize(..4)];
            let program = match random.u8(..4) {
                0 => Vec::new(),
                1 => whole.clone(),
                2 => whole[..random.usize(..whole.len())].to_vec(),
                _ => (0..length).map(|_| random.u8(..)).collect(),
            };
            text += &(heading(&name, start_line) + &list(&program, Dialect::Timex));
            saved.push((on_tape(&name), start_line, program));
        }
        assert!(text.bytes().all(|code| matches!(code, b'\n' | b' '..=b'~')));
        let parts = |listing: Listing| {
            let name = on_tape(&encode_name(&listing.name.unwrap()));
            (name, listing.start_line, listing.program)
        };
        assert_eq!(
            all(&text).into_iter().map(parts).collect::<Vec<_>>(),
            saved,
            "{text}"
        );
    }
}

#[test]
fn a_random_heading_gives_an_error_in_its_row_or_leaves_the_lines_alone() {
    let pieces = [
        " ", " -", "a", "n", "l", "s", "1", "@", "\"", "'", "\\", "{", "}", "é", "“",
    ];
    let mut random = fastrand::Rng::with_seed(2068);
    for _ in 0..3000 {
        let options: String = (0..8)
            .map(|_| pieces[random.usize(..pieces.len())])
            .collect();
        match tokenize(&format!("#! zmakebas -{options}\n10 CLS"), Dialect::Timex) {
            Ok(listing) => assert_eq!(listing.program, bytes("10 CLS"), "{options}"),
            Err(errors) => assert!(errors.to_string().starts_with("1:"), "{options}"),
        }
    }
}
