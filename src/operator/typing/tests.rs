//! Each story is told on the built-in firmware, and on the genuine ROM where that is at hand.

use std::{env, fs};

use super::{Stroke, legends};
use crate::basic::system::{LAST_K, PROG, VARS};
use crate::basic::{self, tokens};
use crate::dialect::Dialect;
use crate::firmware::rom;
use crate::machine::{Keys, Rom};
use crate::media::software::Software;
use crate::operator::test_support::{self, Person, genuine_rom, on_both_firmwares};

const BUSY: &str = "FOR i=1 TO 300: NEXT i";

impl Person {
    /// `|` parts the lines, which are numbered 10, 20 and so on. BUSY stands for a long wait.
    fn running(rom: &Rom, lines: &str) -> Self {
        let numbered = lines
            .split('|')
            .zip(1..)
            .map(|(line, n)| format!("{n}0 {line}\n"));
        let listing = format!(
            "1 CLS\n{}",
            numbered.collect::<String>().replace("BUSY", BUSY)
        );
        let mut person = Self::opening(rom, &test_support::listing(listing));
        person.wait(20);
        person
    }

    fn taps(&mut self, strokes: &[Stroke]) {
        strokes.iter().for_each(|&stroke| self.hold(stroke, 0));
    }

    fn pastes(&mut self, text: &str) {
        self.0
            .typist_mut()
            .paste(basic::paste(text, Dialect::Timex).unwrap());
        self.is_through();
    }

    fn is_through(&mut self) {
        self.until("the last key", 30_000, |person| {
            !person.0.typist().has_work()
        });
    }

    fn program(&self) -> Vec<u8> {
        let machine = self.0.machine();
        machine.peek_bytes(machine.peek_word(PROG)..machine.peek_word(VARS))
    }

    /// Hidden numbers are left out, since the ROMs round them in their own way and leave junk in DEF FN.
    fn listing(&self) -> String {
        without_hidden_numbers(&self.program())
    }
}

fn without_hidden_numbers(program: &[u8]) -> String {
    let listing = basic::list(program, Dialect::Timex);
    let mut parts = listing.split("\\{=");
    let first = parts.next().unwrap().to_string();
    parts.fold(first, |text, part| text + &part[11..])
}

on_both_firmwares! {
    keys_typed_ahead_come_in_order_and_once_each_however_a_program_reads_them
    machine_code_that_scans_for_itself_gets_each_tap
    a_key_is_not_spent_on_a_statement_that_ignores_it
    held_keys_are_seen_at_once_and_for_as_long_as_they_are_held
    keys_that_overlap_come_once_each
    a_save_starts_at_any_key_and_uses_it_up
    escape_breaks_in_anywhere
    the_editing_keys_do_what_they_say
    a_typed_program_is_the_same_as_a_tokenized_one
    an_input_takes_symbols_keywords_and_the_programs_caps_lock
    a_pasted_listing_goes_in_whole_but_for_a_line_that_is_refused
    the_authentic_keys_give_what_their_legends_say
    a_program_is_hurried_only_while_it_ignores_the_keyboard
}

fn keys_typed_ahead_come_in_order_and_once_each_however_a_program_reads_them(rom: &Rom) {
    for reader in [
        "LET k$=INKEY$: IF k$=\"\" THEN GO TO 20",
        "IF INKEY$=\"\" THEN GO TO 20|LET k$=INKEY$",
        "IF INKEY$<>\"\" THEN GO TO 20|LET k$=INKEY$: IF k$=\"\" THEN GO TO 30",
        "LET k$=INKEY$: IF k$<>\"\" THEN GO TO 20|PAUSE 0: LET k$=INKEY$",
        "PAUSE 0: LET k$=INKEY$",
        "PAUSE 0: LET k$=CHR$ PEEK 23560",
        "POKE 23560,0|IF NOT PEEK 23560 THEN GO TO 30|LET k$=CHR$ PEEK 23560",
        "IF PEEK 23557 THEN GO TO 20|IF NOT PEEK 23557 THEN GO TO 30|LET k$=CHR$ PEEK 23560",
        "FOR i=1 TO 30: NEXT i: LET k$=INKEY$",
        "IF INKEY$=\"a\" THEN LET k$=\"a\": GO TO 90|IF INKEY$=\"B\" THEN LET k$=\"B\": GO TO 90|\
         IF INKEY$=\" \" THEN LET k$=\" \": GO TO 90|IF INKEY$<>\"+\" THEN GO TO 20|LET k$=\"+\"",
    ] {
        for after in ["", "BEEP .2,0:"] {
            let padding = "|REM".repeat(6 - reader.matches('|').count());
            let lines = format!("PRINT \"[\";: BUSY|{reader}{padding}|PRINT k$;: {after} GO TO 20");
            let mut person = Person::running(rom, &lines);
            person.types("aaB +a");
            person.is_through();
            person.wait(90);
            assert_eq!(person.screen().trim(), "[aaB +a", "{lines}");
        }
    }

    let mut person = Person::running(
        rom,
        "BUSY: LET a$=INKEY$|LET b$=INKEY$: IF b$=\"\" THEN GO TO 20|\
         INPUT c$: INPUT d: PRINT a$;b$;c$;d",
    );
    person.types("xyz\n12\nprint 7*7\n");
    person.sees("xyz12");
    person.sees("49");
}

fn machine_code_that_scans_for_itself_gets_each_tap(rom: &Rom) {
    // Waits for no key and then for one in the row A to G, and returns its bits.
    let code = "62,253,219,254,47,230,31,32,247,62,253,219,254,47,230,31,40,247,79,6,0,201";
    let mut person = Person::running(
        rom,
        &format!(
            "FOR a=60000 TO 60021: READ b: POKE a,b: NEXT a: BUSY|\
             PRINT USR 60000;\",\";: GO TO 20|DATA {code}"
        ),
    );
    person.types("assg");
    person.is_through();
    person.wait(60);
    assert_eq!(person.screen().trim(), "1,2,2,16,");
}

fn a_key_is_not_spent_on_a_statement_that_ignores_it(rom: &Rom) {
    let mut person = Person::running(
        rom,
        "BUSY: INPUT INKEY$: BEEP .5,0|LET k$=INKEY$: IF k$=\"\" THEN GO TO 20|PRINT k$;: GO TO 10",
    );
    person.types("123");
    person.sees("123");
}

fn held_keys_are_seen_at_once_and_for_as_long_as_they_are_held(rom: &Rom) {
    let mut person = Person::running(rom, "PRINT AT 0,0;\"[\";INKEY$;\"] \": GO TO 10");
    person.0.typist_mut().press(Stroke::Character(b'q'));
    person.until("key", 4, |person| person.screen().contains("[q]"));
    for _ in 0..100 {
        person.wait(1);
        assert!(person.screen().contains("[q]"));
    }
    person.0.typist_mut().release(Stroke::Character(b'q'));
    person.until("release", 4, |person| person.screen().contains("[]"));

    let mut person = Person::running(rom, "POKE 60000,IN 65278: POKE 60001,IN 32766: GO TO 10");
    let rows = |person: &Person| person.0.machine().peek_bytes(60000..60002);
    b"zx "
        .iter()
        .for_each(|&code| person.0.typist_mut().press(Stroke::Character(code)));
    person.until("three keys", 4, |person| rows(person) == [0b11001, 0b11110]);
    b"zx "
        .iter()
        .for_each(|&code| person.0.typist_mut().release(Stroke::Character(code)));
    person.wait(20);
    assert!(rows(&person) == [0b11111; 2] && !person.0.typist().has_work());
}

fn keys_that_overlap_come_once_each(rom: &Rom) {
    let mut person = Person::running(
        rom,
        "IF INKEY$=\"\" THEN GO TO 10|LET k$=INKEY$: PRINT k$;|\
         IF INKEY$=k$ THEN GO TO 30|GO TO 10",
    );
    let keys = b"I am".map(Stroke::Character);
    person.0.typist_mut().press(keys[0]);
    for pair in keys.windows(2) {
        person.wait(5);
        person.0.typist_mut().press(pair[1]);
        person.wait(3);
        person.0.typist_mut().release(pair[0]);
    }
    person.wait(30);
    assert_eq!(person.screen().trim(), "I am");
}

fn escape_breaks_in_anywhere(rom: &Rom) {
    for (lines, report) in [
        ("GO TO 10", "L BREAK"),
        ("BEEP 2,0: GO TO 10", "L BREAK"),
        ("PAUSE 0: GO TO 10", "L BREAK"),
        ("LET k$=INKEY$: GO TO 10", "L BREAK"),
        ("FOR i=1 TO 23: PRINT: NEXT i: PRINT 1: GO TO 10", "D BREAK"),
        ("LOAD \"\"", "D BREAK"),
        ("INPUT a", "H STOP in INPUT"),
        ("INPUT a$", "H STOP in INPUT"),
        ("INPUT LINE a$", "H STOP in INPUT"),
    ] {
        let mut person = Person::running(rom, lines);
        person.wait(30);
        person.taps(&[Stroke::Break]);
        person.wait(150);
        assert!(
            person.screen().contains(report),
            "{lines}\n{}",
            person.screen()
        );
    }
}

fn the_editing_keys_do_what_they_say(rom: &Rom) {
    use Stroke::{Backspace, Break, Delete, Edit, End, Enter, Home, Left, Right, Up};
    let mut person = Person::at_prompt(rom);
    person.types("nonsense");
    person.is_through();
    person.taps(&[Break, Backspace]);
    person.types("10 list");
    person.taps(&[Backspace]);
    person.types("prnt 1+x2");
    person.taps(&[Left, Left, Delete, Home, Right, Right, Right, Right]);
    person.types("i");
    person.taps(&[End, Enter]);
    person.types("20 cls\n");
    person.taps(&[Up, Edit, End]);
    person.types("*pi\n");
    person.is_through();
    person.wait(30);
    assert_eq!(person.listing(), "  10 PRINT 1+2*PI\n  20 CLS\n");
}

const PROGRAM: &str = "10 DEF FN f(x)=INT (x/2): REM  print it\n\
    20 LET free=3: FOR i=1 TO 9 STEP 2: IF i<>free AND i<=7 THEN PRINT INK 1;FN f(i);\n\
    30 NEXT i: ON ERR GO TO 40: PRINT \"{[to]} £©\\\\\";VAL \"SQR 4\";free\n\
    40 ON ERR RESET : LET a$=INKEY$+STR$ FREE: SOUND 7,63\n";

fn a_typed_program_is_the_same_as_a_tokenized_one(rom: &Rom) {
    let mut person = Person::at_prompt(rom);
    person.types(&PROGRAM.replace("\\\\", "\\").replace(" : ", ":"));
    person.is_through();
    person.wait(60);
    assert_eq!(
        person.listing(),
        basic::list(
            &basic::tokenize(PROGRAM, Dialect::Timex).unwrap().program,
            Dialect::Timex
        )
    );
}

fn an_input_takes_symbols_keywords_and_the_programs_caps_lock(rom: &Rom) {
    let mut person = Person::running(
        rom,
        "INPUT a$: INPUT LINE b$: INPUT c: POKE 23658,8: INPUT d$: PRINT a$;b$;c;d$;LEN b$",
    );
    person.types("[Go to]\nprint \"\nsqr 81\nyes\n");
    person.sees("[Go to]print \"9YES7");
}

fn a_pasted_listing_goes_in_whole_but_for_a_line_that_is_refused(rom: &Rom) {
    let game =
        fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/tapes/abashi.bas")).unwrap();
    let mut person = Person::at_prompt(rom);
    person.pastes(&game.replace('\n', "\r\n"));
    assert_eq!(
        person.listing(),
        without_hidden_numbers(&basic::tokenize(&game, Dialect::Timex).unwrap().program)
    );

    person.pastes("new\n10 PRINT \"\\a\";\n20 PRINT 1+\n30 PRINT 6*7\nrun\n");
    person.sees("42");
    assert_eq!(person.listing(), "  10 PRINT \"\\a\";\n  30 PRINT 6*7\n");
    let notices = person.warnings();
    assert!(
        matches!(&notices[..], [only] if only.contains("line 20")),
        "{notices:?}"
    );

    let mut person = Person::running(rom, "PRINT INKEY$;: GO TO 10");
    person.pastes(PROGRAM);
    assert!(person.warnings()[0].contains("only at the BASIC prompt"));
    assert_eq!(person.screen().trim(), "");
}

fn the_authentic_keys_give_what_their_legends_say(rom: &Rom) {
    let mut person = Person::at_prompt(rom);
    for cap in legends::ROWS.into_iter().flatten() {
        let key = Keys::named(cap.name);
        for (legend, chords) in [
            (cap.main, vec![key]),
            (cap.with_symbol, vec![Keys::SYMBOL | key]),
            (cap.extended, vec![Keys::SHIFTS, key]),
            (
                cap.extended_with_symbol,
                vec![Keys::SHIFTS, Keys::SYMBOL | key],
            ),
        ] {
            let Some(code) = legends::code_of(legend).filter(|&code| code != tokens::DELETE) else {
                continue;
            };
            person.taps(&[Stroke::Break]);
            person.is_through();
            person.taps(&chords.into_iter().map(Stroke::Chord).collect::<Vec<_>>());
            person.is_through();
            assert_eq!(person.0.machine().peek(LAST_K), code, "{legend}");
        }
    }
}

fn a_program_is_hurried_only_while_it_ignores_the_keyboard(rom: &Rom) {
    let hurried_frames = |lines: &str| {
        let mut person = Person::running(rom, lines);
        person.wait(60);
        let is_hurried = |_: &u32| {
            person.wait(1);
            person.0.typist().may_fast_forward(person.0.machine())
        };
        (0..100).filter(is_hurried).count()
    };
    for computing in [
        "GO TO 10",
        "BEEP 5,0",
        "PLOT 0,0: DRAW OVER 1;99,99: GO TO 10",
    ] {
        assert_eq!(hurried_frames(computing), 100, "{computing}");
    }
    for attending in [
        "STOP",
        "PAUSE 0",
        "INPUT a",
        "IF PEEK 23560<>1 THEN GO TO 10",
        "IF IN 32766 THEN GO TO 10",
        "IF NOT STICK (1,1) THEN GO TO 10",
        "FOR i=1 TO 60: NEXT i: LET k$=INKEY$: GO TO 10",
    ] {
        assert_eq!(hurried_frames(attending), 0, "{attending}");
    }
}

fn holds_three_dice_and_rolls(rom: &Rom, game: &Software) {
    let mut person = Person::opening(rom, game);
    person.sees("to Continue");
    person.types("\n\n\nr135r");
    let is_flashing = |person: &Person, die: u16| {
        let mut rows = 4 * die - 2..=4 * die;
        rows.any(|row| person.0.machine().peek(0x5800 + 32 * row + 31) >= 0x80)
    };
    let held = |person: &Person| {
        (1..=5)
            .filter(|&die| is_flashing(person, die))
            .collect::<Vec<_>>()
    };
    person.until("three held dice", 3000, |person| held(person) == [1, 3, 5]);
    person.sees("Roll 3");
    person.wait(900);
    assert!(person.screen().contains("R=Roll") && held(&person).is_empty());
}

#[test]
fn a_whole_turn_of_abashi_can_be_typed_ahead() {
    holds_three_dice_and_rolls(&rom::built_in(), &Software::built_in("abashi").unwrap());
}

#[test]
#[ignore = "needs TS2068_ABASHI_1988"]
fn a_whole_turn_of_the_listing_of_1988_can_be_typed_ahead() {
    let game = test_support::listing(
        fs::read(env::var("TS2068_ABASHI_1988").unwrap() + "/abashi.bas").unwrap(),
    );
    holds_three_dice_and_rolls(&rom::built_in(), &game);
    if env::var_os("TS2068_GENUINE_ROM").is_some() {
        holds_three_dice_and_rolls(&genuine_rom(), &game);
    }
}

fn a_save_starts_at_any_key_and_uses_it_up(rom: &Rom) {
    for frames in [0, 10] {
        let mut person = Person::running(rom, r#"SAVE "a"|BUSY|INPUT a$|PRINT "<";a$;">""#);
        person.sees("Start tape");
        person.hold(Stroke::Character(b'x'), frames);
        person.taps(&[Stroke::Character(b'y'), Stroke::Enter]);
        person.sees("<y>");
    }
}
