//! The warning for a keyword that is spelled out in a string that reaches VAL.

use crate::basic::tokenize;
use crate::dialect::Dialect;

/// The warnings for a program whose lines are separated by `|`, and numbered 10, 20 and so on.
fn warnings(lines: &str) -> Vec<String> {
    let numbered = lines.split('|').zip(1..);
    let text: String = numbered
        .map(|(line, tens)| format!("{tens}0 {line}\n"))
        .collect();
    tokenize(&text, Dialect::Timex).unwrap().notes
}

#[test]
fn the_warning_names_the_string_and_the_escapes_that_mend_it() {
    assert_eq!(
        warnings(r#"LET f$="SQR PI*pi": PRINT VAL f$;VAL f$"#),
        [concat!(
            r#"1:11: "SQR PI*pi" reaches VAL, which cannot read a keyword that is spelled out; "#,
            r"in the string, write `\{187}` for SQR and `\{167}` for PI"
        )]
    );
    assert!(warnings(r#"LET f$="\{187} \{167}*\{167}": PRINT VAL f$"#).is_empty());
}

#[test]
fn a_string_is_followed_on_its_way_to_val() {
    for (program, string) in [
        (r#"LET a$="CHR$ 65"|LET B$=A$|PRINT VAL$ b$"#, "CHR$ 65"),
        (r#"PRINT VAL ("sin "+STR$ 1)"#, "sin "),
        (
            r#"LET f$="1"|LET f$=f$+(" AND x" AND a$="PI")|PRINT VAL f$"#,
            " AND x",
        ),
        (
            r#"DIM f$(2,9)|LET f$(1)="x<=2": LET f$(2)="1"|PRINT VAL f$(i)"#,
            "x<=2",
        ),
        (r#"LET f$="f: SQR81"|PRINT VAL f$(4 TO )"#, "f: SQR81"),
        (
            r#"LET f$="LEN ""a"""|IF x THEN LET f$="1"|PRINT VAL f$"#,
            r#"LEN ""a"""#,
        ),
        (
            r#"LET f$="PI": GO SUB 30|LET f$="1": STOP|PRINT VAL f$: RETURN"#,
            "PI",
        ),
        (r#"LET f$="1"|PRINT VAL f$|LET f$="RND": GO TO 20"#, "RND"),
        (
            r#"FOR i=1 TO 2: READ n$,f$: PRINT n$,VAL f$: NEXT i|DATA "PI","3","e","EXP 1""#,
            "EXP 1",
        ),
        (
            r#"READ n: FOR i=1 TO n: READ f$: PRINT VAL f$: NEXT i|DATA 2,"LN 2","1""#,
            "LN 2",
        ),
        (
            r#"PRINT FN v("PI",1,"COS 0")|DEF FN v(a$,x,b$)=LEN a$+VAL b$"#,
            "COS 0",
        ),
        (r#"DEF FN f$(a$)="ABS "+a$|PRINT VAL FN f$("1")"#, "ABS "),
    ] {
        let warnings = warnings(program);
        assert_eq!(warnings.len(), 1, "{program}: {warnings:?}");
        assert!(
            warnings[0].contains(&format!(" \"{string}\" reaches VAL")),
            "{warnings:?}"
        );
    }
}

#[test]
fn ordinary_programs_get_no_warning() {
    for program in [
        r#"PRINT VAL "SQR 81";"SQR 81""#,
        r#"LET a$="SQR 81": LET b$="9": PRINT a$;VAL b$+LEN a$;VAL STR$ LEN a$"#,
        r#"LET a$="Y OR N"|PRINT a$|INPUT "?"; LINE a$|IF a$="" THEN GO TO 30|PRINT VAL a$"#,
        r#"LET a$="YES OR NO": LET a$="1 TO 5": LET a$="IN": GO SUB 20|PRINT VAL a$"#,
        r#"LET Pi=3: LET f$="pi*2": PRINT VAL f$"#,
        r#"LET f$="""SIN""": PRINT VAL$ f$"#,
        r#"LET a$="LEN 12": PRINT VAL a$(5 TO 6)"#,
        r#"LET a$="PI": PRINT FN v("1")|DEF FN v(a$)=VAL a$"#,
        r#"READ t$: FOR i=1 TO 2: READ v$: PRINT VAL v$: NEXT i|DATA "PI","1","2""#,
    ] {
        assert_eq!(warnings(program), [""; 0], "{program}");
    }
}

#[test]
fn a_program_of_nonsense_is_only_warned_of_its_own_strings() {
    let pieces = [
        "VAL ",
        "FN ",
        "a$",
        "a",
        "(",
        ")",
        "+",
        ",",
        "=",
        " TO ",
        "1",
        "\"PI\"",
        "\"\" ",
        "\\\"",
        ":LET ",
        ":READ ",
        ":DATA ",
        ":DEF FN ",
        ":IF 1 THEN PRINT ",
    ];
    let mut random = fastrand::Rng::with_seed(2068);
    for _ in 0..3000 {
        let line: String = (0..12)
            .map(|_| pieces[random.usize(..pieces.len())])
            .collect();
        for warning in warnings(&format!("LET a$=\"1\": PRINT {line}")) {
            assert!(warning.contains("\"PI\""), "{line}: {warning}");
        }
    }
    let deep = format!("PRINT VAL {}\"1\"{}", "(".repeat(5000), ")".repeat(5000));
    assert!(warnings(&deep).is_empty());
}
