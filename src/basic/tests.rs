use super::{number, tokenize, tokens};

/// A one-line program's text, with tokens as `[NAME]` and hidden numbers as `#`.
fn shape(line: &str) -> String {
    let program = tokenize(&format!("1 {line}")).unwrap();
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
    tokenize(listing).unwrap_err().to_string()
}

#[test]
fn a_line_is_its_number_length_text_and_end() {
    assert_eq!(
        tokenize("300 PRINT 7").unwrap(),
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
fn layout_does_not_change_the_program() {
    assert_eq!(
        tokenize("# note\n\n  20 CLS\n10\tPRINT \\\n  1"),
        tokenize("10 PRINT 1\n20 CLS")
    );
}

#[test]
fn a_mistake_is_named_by_row_and_column() {
    assert_eq!(
        error("10 CLS\nPRINT"),
        "2:1: a line must start with its number"
    );
    assert_eq!(
        error("10000 CLS"),
        "1:1: line number 10000 is not from 1 to 9999"
    );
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
        if let Ok(program) = tokenize(&format!("1 {text}")) {
            assert_eq!(usize::from(program[2]) + 4, program.len(), "{text}");
        }
    }
}
