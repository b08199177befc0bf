//! Looking inside BASIC from a script, and coverage.

use crate::support::{Desk, genuine_rom};

/// Gives the dice after a roll, and then where it is after each of three steps.
fn abashi_under_the_debugger(options: &[&str]) -> String {
    let script = "until \"to Continue\"\ntype \"\\n\\n\\n\"\nuntil \"R=Roll\"\npoke 23670 152 0\ntap \"r\"\n\
                  until-line 1130\nvariable d\nexpect-variable r 1\nwhere\nstep\nwhere\nstep 2\nwhere\n\
                  until \"T=Take a score\"\nexpect-variable r 2";
    Desk::new()
        .run(&[&["abashi"], options].concat(), script)
        .succeeded()
}

#[test]
fn abashi_is_stopped_at_a_line_where_its_dice_are_read_and_goes_on() {
    // Each die keeps the last of five faces, from the generator that the ROMs share.
    let seeds = std::iter::successors(Some(152_u32), |seed| Some(75 * (seed + 1) % 65537 - 1));
    let dice: Vec<String> = seeds
        .step_by(5)
        .skip(1)
        .take(5)
        .map(|seed| (1 + 6 * seed / 65536).to_string())
        .collect();
    let output = abashi_under_the_debugger(&[]);
    let lines: Vec<&str> = output.lines().collect();
    assert_eq!(lines[0], dice.join(" "));
    let places: Vec<&str> = lines[1..]
        .iter()
        .map(|line| line.split_once(" from ").unwrap().0)
        .collect();
    assert_eq!(places, ["1130:1", "1030:1", "1040:1"]);
}

fn variables_and_trace(options: &[&str]) -> String {
    let listing = "10 LET Total=-1.5: LET b=1e10: LET c=-7: LET a$=\"say \"\"\\a\": LET e$=\"\"\n\
                   20 DIM c(2,3): LET c(2,1)=1/3: DIM n$(2,3): LET n$(2)=\"ab\"\n\
                   30 FOR i=1 TO 2\n40 NEXT i: ON ERR GO TO 60: PRINT x: LET x=0\n60 ON ERR RESET: STOP\n";
    let script = "trace on\nuntil-line 10\nuntil \"9 STOP\"\nvariable total\nvariable B\nvariable c\nvariable c()\n\
                  variable c(2)\nvariable a$\nvariable a$(2)\nvariable n$\nvariable i\n\
                  expect-variable n$(2) \"ab \"\nexpect-variable e$ \"\"\nexpect-variable c(2) .33333333 0 0.0";
    Desk::new().run_listing(listing, options, script)
}

#[test]
fn every_kind_of_variable_is_read_and_lines_are_traced() {
    assert_eq!(
        variables_and_trace(&[]),
        "line 10\nline 20\nline 30\nline 40\nline 40\nline 60\n-1.5\n1E+10\n-7\n0 0 0 0.33333333 0 0\n\
         0.33333333 0 0\n\"say \"\"\\a\"\n\"a\"\n\"   \" \"ab \"\n3\n"
    );
}

#[test]
#[ignore = "needs TS2068_GENUINE_ROM"]
fn basic_reads_the_same_on_the_genuine_rom() {
    let options = ["--rom", &genuine_rom()];
    assert_eq!(
        abashi_under_the_debugger(&options),
        abashi_under_the_debugger(&[])
    );
    assert_eq!(variables_and_trace(&options), variables_and_trace(&[]));
    lines_are_counted_and_timed(&options);
}

#[test]
fn what_is_wrong_missing_or_corrupt_fails_with_a_message() {
    const PROGRAM: u16 = 26710;
    let desk = Desk::new();
    desk.write("a.bas", "10 DIM a(2)\n");
    let variables = PROGRAM + 16;
    for (commands, cause) in [
        (
            "expect-variable a 0 1".to_string(),
            "a is 0 0, not 0 1".to_string(),
        ),
        ("variable a(3)".into(), "do not fit a(2)".into()),
        ("variable b$".into(), "no variable b$".into()),
        (
            "until-line 10 5".into(),
            "line 10 did not begin within 5 frames".into(),
        ),
        (
            format!("poke {} 255 255\nvariable a", variables + 1),
            format!("corrupt from address {variables}"),
        ),
        (
            "poke 23627 255 255\nvariable a".into(),
            "cannot be found".into(),
        ),
        // This length leads back to the line's own start.
        (
            format!("poke {} 252 255\nlist", PROGRAM + 2),
            format!("corrupt from address {PROGRAM}"),
        ),
        ("poke 23613 0 200\nwhere".into(), "has no end".into()),
    ] {
        let outcome = desk.run(&["a.bas"], &format!("until \"0 OK\"\n{commands}"));
        assert!(
            outcome.status == 1 && outcome.messages.contains(&cause),
            "{cause}: {outcome:?}"
        );
    }
    desk.run(&[], "variable 1a")
        .said_once(2, &["`1a` is not a variable"]);
}

fn lines_are_counted_and_timed(options: &[&str]) {
    let listing = "# A comment.\n10 FOR i=1 TO 3\n20 PAUSE 20: NEXT i\n\n30 REM unused\n40 GO TO 60\n50 PRINT 1\n60 CLS\n";
    let desk = Desk::new();
    let options = [&["--coverage", "--lcov", "a.info"], options].concat();
    let table = desk.run_listing(listing, &options, "wait 600");
    let row = |line: &str| {
        let mut rows = table
            .lines()
            .map(|row| row.split_whitespace().collect::<Vec<_>>());
        let row = rows.find(|row| row.first() == Some(&line)).unwrap();
        (
            row[1].parse::<u32>().unwrap(),
            row[2].parse::<f64>().unwrap(),
        )
    };
    assert!(
        row("20").0 == 3 && (row("20").1 - 1.0).abs() < 0.1,
        "{table}"
    );
    assert!(
        row("60").1 < 0.2,
        "the time at the prompt is nobody's: {table}"
    );
    assert!(
        table.ends_with("4 of 5 lines ran (80%)\nnever ran: 50\n"),
        "{table}"
    );
    let lcov = "SF:test.bas\nDA:2,1\nDA:3,3\nDA:6,1\nDA:7,0\nDA:8,1\nLF:5\nLH:4\nend_of_record\n";
    assert_eq!(String::from_utf8(desk.read("a.info")).unwrap(), lcov);
}

#[test]
fn a_run_reports_its_lines_as_a_table_and_as_lcov() {
    lines_are_counted_and_timed(&[]);
}

#[test]
fn a_test_run_adds_up_its_scripts_and_credits_a_tape_to_its_listing() {
    let desk = Desk::new();
    desk.make_tape(
        "game",
        "10 INPUT a: IF a THEN GO TO 30\n20 STOP\n30 PRINT a\n",
    );
    desk.write("one/a.script", "open ../game.bas\ntype \"0\\n\"");
    desk.write("b.script", "open game.tap\ntype \"1\\n\"");
    let output = desk
        .ts2068(&["test", ".", "--profile", "--lcov", "out/a.info"])
        .succeeded();
    assert_eq!(output.matches("game.bas").count(), 1, "{output}");
    assert!(
        desk.read("out/a.info")
            .starts_with(b"SF:game.bas\nDA:1,2\nDA:2,1\nDA:3,1\n")
    );
}
