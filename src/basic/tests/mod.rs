mod headings;
mod val_warnings;

use super::{list, number, tokenize, tokens};
use crate::dialect::Dialect;

fn bytes(listing: &str) -> Vec<u8> {
    tokenize(listing, Dialect::Timex).unwrap().program
}

/// A one-line program's text, with tokens as `[NAME]` and hidden numbers as `#`.
fn shape(line: &str) -> String {
    let program = bytes(&format!("1 {line}"));
    let mut bytes = program[4..program.len() - 1].iter();
    let mut shape = String::new();
    while let Some(&byte) = bytes.next() {
        match tokens::spellings().find(|&(token, _)| token == byte) {
            Some((_, spelling)) => shape += &format!("[{spelling}]"),
            None if byte == 0x0E => {
                shape.push('#');
                bytes.nth(4);
            }
            None if (32..127).contains(&byte) => shape.push(char::from(byte)),
            None => shape += &format!("<{byte}>"),
        }
    }
    shape
}

fn error(listing: &str) -> String {
    tokenize(listing, Dialect::Timex).unwrap_err().to_string()
}

#[test]
fn a_line_is_its_number_length_text_and_end() {
    assert_eq!(
        bytes("300 PRINT 7"),
        [1, 44, 9, 0, 245, b'7', 14, 0, 0, 7, 0, 0, 13]
    );
}

#[test]
fn numbers_take_the_integer_form_when_they_can() {
    assert_eq!(number::encode(65535.0), Some([0, 0, 0xFF, 0xFF, 0]));
    assert_eq!(number::encode(65536.0), Some([0x91, 0, 0, 0, 0]));
    assert_eq!(number::encode(0.5), Some([0x80, 0, 0, 0, 0]));
    assert_eq!(number::encode(0.1), Some([0x7D, 0x4C, 0xCC, 0xCC, 0xCD]));
    assert_eq!(number::encode(0.999_999_999_99), Some([0x81, 0, 0, 0, 0]));
    assert_eq!(number::encode(1e-40), Some([0; 5]));
    assert_eq!(number::encode(1.8e38), None);
}

#[test]
fn literals_and_parameters_get_hidden_numbers_but_names_do_not() {
    assert_eq!(
        shape("LET a1=1.5e-3+.5+BIN 101+BIN"),
        "[LET]a1=1.5e-3#+.5#+[BIN]101#+[BIN]#"
    );
    assert_eq!(
        shape("DEF FN a$(x, y$)=y$: DEF FN b()=1"),
        "[DEF FN]a$(x#,y$#)=y$:[DEF FN]b()=1#"
    );
}

#[test]
fn keywords_take_any_case_and_spacing() {
    assert_eq!(
        shape("goto10: GO  SUB 5: onerr cont"),
        "[GO TO]10#:[GO SUB]5#:[ON ERR][CONTINUE]"
    );
    assert_eq!(
        shape("FOR i=1TO2: IF a<=b THEN PRINT chr$a"),
        "[FOR]i=1#[TO]2#:[IF]a[<=]b[THEN][PRINT][CHR$]a"
    );
}

#[test]
fn names_may_be_spelled_like_keywords() {
    assert_eq!(
        shape("PRINT total;a1to;free;FREE: LET free=1"),
        "[PRINT]total;a1to;free;[FREE]:[LET]free=1#"
    );
    assert_eq!(
        shape("READ sound: IF ink THEN PRINT INK 2"),
        "[READ]sound:[IF]ink[THEN][PRINT][INK]2#"
    );
    assert_eq!(shape("LET sin1=SIN1+sin1"), "[LET]sin1=[SIN]1#+sin1");
    assert_eq!(shape("SAVE a$ DATA d()"), "[SAVE]a$[DATA]d()");
}

#[test]
fn strings_and_remarks_are_kept_as_written() {
    assert_eq!(
        shape(r#"PRINT "a ""TO"" 1": REM  PRINT 1 "#),
        r#"[PRINT]"a ""TO"" 1":[REM] PRINT 1 "#
    );
}

#[test]
fn a_literal_after_val_holds_keywords() {
    assert_eq!(
        shape(r#"PRINT VAL "1 AND LEN ""PI""";"PI""#),
        r#"[PRINT][VAL]"1[AND][LEN]""PI""";"PI""#
    );
}

#[test]
fn escapes_give_graphics_and_control_codes() {
    assert_eq!(
        shape(r"REM \a\U\':\:.\\£`↑"),
        r"[REM]<144><164><135><142>\``^"
    );
    assert_eq!(
        shape(r"REM \{0x10}\{2}\{AT 1,2}\{TAB 3}"),
        "[REM]<16><2><22><1><2><23><3><0>"
    );
}

#[test]
fn a_string_with_enter_is_stored_in_a_form_that_the_machine_can_run() {
    assert_eq!(
        bytes(r#"1 PRINT LEN "a\{ENTER}b\{enter}""#),
        bytes(r#"1 PRINT LEN ("a"+CHR$ 13+"b"+CHR$ 13+"")"#)
    );
    assert_eq!(
        shape(r#"PRINT "\{13}": REM "\{ENTER}""#),
        r#"[PRINT]"<13>":[REM]"<13>""#
    );
}

#[test]
fn the_number_escape_gives_a_literal_another_value() {
    for (written, hidden) in [
        (r"0\{NUMBER 21184}", r"0\{=0000C05200}"),
        (r"0 \{number  +21184 }", r"0\{=0000C05200}"),
        (r"0\{NUMBER -2}", r"0\{=00FFFEFF00}"),
        (r"0\{NUMBER -0.5}", r"0\{=8080000000}"),
        (r"0\{NUMBER 1E-1}", r"0\{=7D4CCCCCCD}"),
        (r"BIN 1\{NUMBER 0x8f25800000}", r"BIN 1\{=8F25800000}"),
    ] {
        assert_eq!(
            bytes(&format!("1 PRINT {written}")),
            bytes(&format!("1 PRINT {hidden}"))
        );
    }
    for value in ["", " x", " 1e39", " inf", " 0x12"] {
        assert_eq!(
            error(&format!("1 PRINT 0\\{{NUMBER{value}}}")),
            format!(
                "1:10: `\\{{NUMBER{value}}}` is not a number up to 1.7E38, or 0x and ten hex digits"
            )
        );
    }
}

#[test]
fn layout_does_not_change_the_program() {
    let (messy, tidy) = (
        tokenize("# note\n\n  20 CLS\n10\tPRINT \\\n  1", Dialect::Timex).unwrap(),
        tokenize("10 PRINT 1\n20 CLS", Dialect::Timex).unwrap(),
    );
    assert_eq!(messy.rows, [(10, 4), (20, 3)].into());
    assert_eq!(
        super::Listing {
            rows: tidy.rows.clone(),
            places: tidy.places.clone(),
            ..messy
        },
        tidy
    );
}

#[test]
fn an_error_is_named_by_row_and_column() {
    assert_eq!(
        error("10 CLS\nPRINT"),
        "2:1: a line must start with its number, or with # if it is not BASIC"
    );
    assert_eq!(error("10000 CLS"), "1:1: this line's number is over 9999");
    assert_eq!(error("10 CLS\n10 STOP"), "2:1: line 10 is already in row 1");
    assert_eq!(
        error("10 PRINT \"a"),
        "1:10: this string has no closing quote"
    );
    assert_eq!(error("10 PRINT 1e39"), "1:10: this number is over 1.7E38");
    assert_eq!(error("10 REM é"), "1:8: the TS 2068 has no character 'é'");
    assert_eq!(
        error("10 REM \\{256}"),
        "1:8: `\\{256}` is not a byte from 0 to 255 or a control code"
    );
    assert_eq!(error("# nothing"), "1:1: there are no BASIC lines");
}

#[test]
fn random_text_gives_an_error_or_a_well_formed_line() {
    let pieces = [
        "\"", "\\", "{", "}", "VAL", "DEF FN", "BIN", "REM", "(", ")", ",", ".", "e", "1", " ",
        "a$", ":",
    ];
    let mut random = fastrand::Rng::with_seed(1988);
    for _ in 0..3000 {
        let text: String = (0..random.usize(..12))
            .map(|_| pieces[random.usize(..pieces.len())])
            .collect();
        if let Ok(listing) = tokenize(&format!("1 {text}"), Dialect::Timex) {
            let program = listing.program;
            assert_eq!(usize::from(program[2]) + 4, program.len(), "{text}");
        }
    }
}

#[test]
fn every_error_is_shown_with_a_caret() {
    let errors = tokenize("20 PRINT 1e99\n10 PRINT \"a\n20 CLS", Dialect::Timex)
        .unwrap_err()
        .in_file("x.bas");
    let shown: Vec<[String; 3]> = errors.diagnostics().collect();
    assert_eq!(shown.len(), 3);
    assert_eq!(
        shown[1],
        [
            "x.bas:2:10: this string has no closing quote",
            "10 PRINT \"a",
            "         ^"
        ]
    );
}

#[test]
fn a_program_too_big_is_refused_with_its_size() {
    let listing: String = (1..=400)
        .map(|line| format!("{line} REM {}\n", "x".repeat(94)))
        .collect();
    assert!(error(&listing).starts_with("388:1: the program is too big: it has 40000 bytes"));
}

#[test]
fn prose_around_a_program_is_skipped_with_a_note() {
    let page = "My game\n1988 was a good year.\nPrint it out first.\n\n10 CLS\n20 STOP\n\n2 players can play.\nThe end";
    let listing = tokenize(page, Dialect::Timex).unwrap();
    assert_eq!(listing.program, bytes("10 CLS\n20 STOP"));
    assert_eq!(
        listing.notes,
        ["1:1: skipped rows of text that are not the program: 3 above it and 2 below it"]
    );
    assert_eq!(
        error("10 CLS\nand so on\n20 STOP"),
        "2:1: a line must start with its number, or with # if it is not BASIC"
    );
}

#[test]
fn a_mistyped_keyword_is_kept_with_a_note() {
    let listing = tokenize("10 PRNT 1\n20 STOP", Dialect::Timex).unwrap();
    assert_eq!(listing.program[..2], [0, 10]);
    assert_eq!(
        listing.notes,
        ["1:4: `PRNT` is not a keyword, so the machine will refuse this statement"]
    );
}

#[test]
fn labels_stand_for_line_numbers() {
    let labelled =
        "cls\n@top:\n  print \"@top\": gosub @sub\ngoto @top\n9000+10 @sub: beep 1,1\nreturn";
    let numbered =
        "10 CLS\n12 PRINT \"@top\": GO SUB 9000\n14 GO TO 12\n9000 BEEP 1,1\n9010 RETURN";
    assert_eq!(bytes(labelled), bytes(numbered));
    assert_eq!(bytes("@top:\n5 GO TO @top"), bytes("5 GO TO 5"));
    assert_eq!(error("@a: GO TO @b"), "1:11: no line has the label @b");
}

#[test]
fn basins_headers_give_the_start_line_and_the_variables() {
    let text = "Check 1A2B3C4D\nAuto 20\nVar a: Num = -2\nVar hi: Num = 0.5\nVar n$: Str = \"x\"\n\n20 REM \\{i6p1}\\{vi}\\#065";
    let listing = tokenize(text, Dialect::Timex).unwrap();
    assert_eq!(listing.start_line, Some(20));
    assert_eq!(
        listing.variables,
        *b"a\0\xFF\xFE\xFF\0\xA8\xE9\x80\0\0\0\0N\x01\0x"
    );
    assert_eq!(
        listing.program,
        bytes(r"20 REM \{INK 6}\{PAPER 1}\{INVERSE 1}A")
    );
}

#[test]
fn a_listing_is_written_as_a_person_would() {
    let listing = concat!(
        "  10 DEF FN s(a,b$)=a*PI+LEN b$: LET free=FREE\n",
        "  20 IF free<=1.5 OR RND>.5 THEN ON ERR GO TO 10\n",
        "  30 PRINT AT 1,2;\"\\{INK 2}\\a\\:. \"\"q\"\"\";VAL \"SQR 16\"\n",
        "  40 GO TO 10\\{=0000140000}: REM a: b\\{32}\n",
    );
    assert_eq!(list(&bytes(listing), Dialect::Timex), listing);
}

#[test]
fn any_bytes_come_back_from_their_listing() {
    let pieces: [&[u8]; 22] = [
        b"\"",
        b"\xB0\"",
        b"\xEA",
        b"\xCE",
        b"\xC4",
        b"\xF1",
        b"\xCB",
        b":",
        b" ",
        b"to",
        b"a",
        b"(",
        b")",
        b"<",
        b"=",
        b"1",
        b".",
        b"e",
        b"\x0E\0\0\x01\0\0",
        b"\\",
        b"@",
        b"\x80",
    ];
    let mut random = fastrand::Rng::with_seed(1988);
    for _ in 0..1500 {
        let mut program = Vec::new();
        for _ in 0..random.usize(1..4) {
            let mut piece = |_| {
                if random.u8(..8) == 0 {
                    vec![random.u8(..)]
                } else {
                    pieces[random.usize(..pieces.len())].to_vec()
                }
            };
            let text = [
                vec![tokens::PRINT],
                (0..8).flat_map(&mut piece).collect(),
                vec![13],
            ]
            .concat();
            let skipped = usize::from(random.u8(..4) == 0);
            program.extend([
                random.u8(..44),
                random.u8(..),
                (text.len() - skipped) as u8,
                0,
            ]);
            program.extend(&text[skipped..]);
        }
        let listing = list(&program, Dialect::Timex);
        assert_eq!(
            tokenize(&listing, Dialect::Timex).map(|again| again.program),
            Ok(program),
            "{listing}"
        );
    }
}
