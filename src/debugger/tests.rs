use super::basic_state::{self, Statement};
use super::breakpoint::{Breakpoint, BreakpointKind};
use super::condition::Language;
use super::disassembly::Disassembler;
use super::edit::Edit;
use super::registers::Register;
use super::{DebugMode, Goal, Stop, call_stack};
use crate::basic::reference::Reference;
use crate::firmware::rom;
use crate::formats::snapshot::szx;
use crate::machine::{Keys, Rom};
use crate::media::software::Software;
use crate::media::symbols::Symbols;
use crate::operator::Operator;
use crate::operator::test_support::{self, on_both_firmwares};

const CODE: u16 = 50_000;
const SYMBOLS: &str = "start EQU 50000\ninner EQU 50019\nscore EQU 60000\n";
#[rustfmt::skip]
const ROUTINE: [u8; 23] = [
    0xCD, 0x63, 0xC3,       // start: CALL inner
    0x01, 0x09, 0x00,       // LD BC,9
    0x21, 0x5C, 0xEA,       // LD HL,score-4
    0xED, 0xB9,             // CPDR
    0x1C,                   // INC E
    0x32, 0x60, 0xEA,       // LD (score),A
    0xD3, 0x1F,             // OUT (31),A
    0x18, 0xED,             // JR start
    0xD5, 0x3C, 0xD1, 0xC9, // inner: PUSH DE; INC A; POP DE; RET
];

fn opening(rom: &Rom, listing: &str, prepare: impl FnOnce(&mut Operator)) -> Operator {
    let mut operator = Operator::new(rom.clone());
    prepare(&mut operator);
    test_support::open(&mut operator, &test_support::listing(listing));
    operator
}

fn add(operator: &mut Operator, kind: BreakpointKind, place: &str, condition: &str) {
    let symbols = operator.debugger().symbols();
    operator.add_breakpoint(Breakpoint::parse(kind, place, condition, symbols).unwrap());
}

fn edit(operator: &mut Operator, language: Language, text: &str) -> anyhow::Result<()> {
    operator.edit(&Edit::parse(text, language, operator.debugger().symbols())?)
}

fn set_symbols(operator: &mut Operator, text: &str) {
    let mut symbols = Symbols::default();
    symbols.add(text, "test.sym").unwrap();
    operator.debugger_mut().set_symbols(symbols.into());
}

/// Gives why the machine has stopped.
fn go_on(operator: &mut Operator, goal: Option<Goal>) -> String {
    operator.debugger_mut().set_goal(goal);
    let stop = (0..600).find_map(|_| {
        operator.run_frame(Keys::NONE);
        operator.debugger().stop().cloned()
    });
    match stop.expect("it stops") {
        Stop::Goal => "goal".into(),
        Stop::Breakpoint(breakpoint, _) => breakpoint.to_string(),
        Stop::Error(report) => report,
    }
}

/// The statement, and the value of `i` if there is one.
fn state(operator: &Operator) -> String {
    let values = basic_state::values(operator.machine(), &Reference::parse("i").unwrap());
    format!(
        "{} {}",
        Statement::running(operator.machine()),
        values.unwrap_or_default().concat()
    )
}

fn basic_is_stepped_to_an_error_and_back_again(rom: &Rom) {
    let listing =
        "10 FOR i=1 TO 2: GO SUB 50: NEXT i\n20 PRINT x\n50 IF i=2 THEN LET i=7\n60 RETURN\n";
    let mut operator = opening(rom, listing, |operator| {
        operator.debugger_mut().set_mode(DebugMode::Statements);
        operator.debugger_mut().set_stops_on_errors(true);
        add(operator, BreakpointKind::Line, "10", "");
    });
    if !operator.debugger().is_stopped() {
        go_on(&mut operator, None);
    }
    let course = [
        "10:1 ", "10:2 1", "50:1 1", "60:1 1", "10:3 1", "10:2 2", "50:1 2", "50:2 2", "60:1 7",
        "10:3 7", "20:1 8",
    ];
    for place in course {
        assert_eq!(state(&operator), place);
        let calls = basic_state::go_subs(operator.machine()).unwrap();
        let call = (!place.starts_with(['1', '2'])).then_some(Statement {
            line: 10,
            number: 2,
        });
        assert_eq!(calls, call.as_slice());
        go_on(&mut operator, Some(Goal::Statement));
    }
    assert!(operator.debugger().stop() == Some(&Stop::Error("2 Variable not found, 20:1".into())));
    for place in course.iter().rev() {
        assert!(operator.step_back(1));
        assert_eq!(state(&operator), *place);
    }
    go_on(&mut operator, Some(Goal::Line(60)));
    assert_eq!(state(&operator), "60:1 1");
    go_on(&mut operator, Some(Goal::StatementWithin(0)));
    assert_eq!(state(&operator), "10:3 1");
}

fn basic_stops_on_a_condition_and_when_a_variable_changes(rom: &Rom) {
    let listing = "10 PAUSE 9: DIM d(3): LET n$=\"\"\n20 FOR i=1 TO 9: LET n$=n$+\"x\"\n\
                   30 LET d(1)=i: LET d(2)=INT (i/6)\n40 NEXT i\n50 LET d(2)=5\n";
    let mut operator = opening(rom, listing, |_| {});
    add(
        &mut operator,
        BreakpointKind::Line,
        "40",
        "i>=3 and n$<>\"xxx\" and i<5 or gone=1",
    );
    go_on(&mut operator, None);
    assert_eq!(state(&operator), "40:1 4");

    add(&mut operator, BreakpointKind::Change, "d(2)", "");
    assert_eq!(go_on(&mut operator, None), "a change of d(2)");
    assert_eq!(state(&operator), "40:1 6");
    // What the user changes is no change of the program's, and the last statement's is.
    edit(&mut operator, Language::Basic, "d(2)=9").unwrap();
    edit(&mut operator, Language::Basic, "i=9").unwrap();
    go_on(&mut operator, None);
    assert_eq!(state(&operator), "50:1 10");
    for (text, cause) in [
        ("d()=1", "give the subscripts of one"),
        ("d(4)=1", "do not fit"),
        ("n$=\"\"", "only at the start of a statement"),
        ("q=1", "no variable q"),
        ("i=1e99", "not a number"),
    ] {
        let error = edit(&mut operator, Language::Basic, text).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

on_both_firmwares!(
    basic_is_stepped_to_an_error_and_back_again
    basic_stops_on_a_condition_and_when_a_variable_changes
);

#[test]
fn stopping_changes_nothing_that_the_machine_does() {
    let [plain, stopped] = [false, true].map(|stops| {
        let mut operator = Operator::new(rom::built_in());
        test_support::open(&mut operator, &Software::built_in("yatz").unwrap());
        while operator.machine().frames() < 300 {
            if stops {
                operator.debugger_mut().set_goal(Some(Goal::Statement));
            }
            operator.run_frame(Keys::NONE);
        }
        (
            szx::write(&operator.snapshot()),
            operator.machine().picture().clone(),
        )
    });
    assert!(plain == stopped);
}

/// Stopped at the start of `ROUTINE`, with A and E at 0 and no breakpoint.
fn in_routine() -> Operator {
    let listing = format!("10 PAUSE 5: RANDOMIZE USR {CODE}\n");
    let mut operator = opening(&rom::built_in(), &listing, |operator| {
        set_symbols(operator, SYMBOLS)
    });
    operator.debugger_mut().set_mode(DebugMode::Instructions);
    (CODE..)
        .zip(ROUTINE)
        .for_each(|(address, byte)| operator.poke(address, byte));
    go_on(&mut operator, Some(Goal::Address(CODE)));
    for text in ["a=0", "e=0"] {
        edit(&mut operator, Language::MachineCode, text).unwrap();
    }
    operator
}

fn register(operator: &Operator, name: &str) -> u16 {
    Register::named(name).unwrap().get(operator.machine())
}

#[test]
fn machine_code_is_shown_with_its_labels_and_stepped_into_out_of_over_and_back() {
    let mut operator = in_routine();
    let disassembler = Disassembler::new(operator.machine(), operator.debugger().symbols());
    let rows: Vec<_> = disassembler.instructions(CODE).take(8).collect();
    assert_eq!(rows[0].label, Some("start"));
    assert_eq!(
        [0, 5, 7].map(|row| &rows[row].text),
        ["CALL inner", "LD (score), A", "JR start"]
    );

    let mut course = vec![operator.machine().registers()];
    for _ in 0..2 {
        go_on(&mut operator, Some(Goal::Instructions(1)));
        course.push(operator.machine().registers());
    }
    let call = call_stack::calls(operator.machine()).next().unwrap();
    let disassembler = Disassembler::new(operator.machine(), operator.debugger().symbols());
    let names =
        [call.from, call.to, operator.machine().pc()].map(|address| disassembler.name(address));
    assert_eq!(names, ["start", "inner", "inner+1"]);
    let out = Goal::out_of_routine(operator.machine());
    go_on(&mut operator, Some(out));
    for offset in [3, 6, 9, 11] {
        assert_eq!(operator.machine().pc(), CODE + offset);
        let over = Goal::over_instruction(operator.machine());
        go_on(&mut operator, Some(over));
    }
    while operator.machine().registers() != course[2] {
        assert!(operator.step_back(1));
    }
    for registers in course[..2].iter().rev() {
        assert!(operator.step_back(1));
        assert_eq!(operator.machine().registers(), *registers);
    }
}

#[test]
fn machine_code_stops_at_each_kind_of_breakpoint_once_its_condition_holds() {
    for (kind, place, condition, offset, a) in [
        (BreakpointKind::Address, "inner+1", "a=0x20", 20, 32),
        (BreakpointKind::Read, "score-6", "e>=5", 9, 6),
        (
            BreakpointKind::Write,
            "score",
            "(score)=200 AND peek 60001=0",
            15,
            200,
        ),
        (BreakpointKind::Port, "31", "", 17, 1),
    ] {
        let mut operator = in_routine();
        add(&mut operator, kind, place, condition);
        assert!(go_on(&mut operator, None).contains(place));
        assert_eq!(
            (operator.machine().pc(), register(&operator, "a")),
            (CODE + offset, a),
            "{place}"
        );
    }
}

#[test]
fn a_breakpoint_catches_what_a_program_does_at_once_but_not_its_loading() {
    let mut operator = opening(&rom::built_in(), "10 POKE 60000,7\n", |operator| {
        add(operator, BreakpointKind::Write, "60000", "");
    });
    if !operator.debugger().is_stopped() {
        go_on(&mut operator, None);
    }
    assert_eq!(
        (state(&operator).as_str(), operator.machine().peek(60_000)),
        ("10:1 ", 7)
    );
}

#[test]
fn a_breakpoint_moves_with_its_label_and_can_be_switched_off() {
    let mut operator = in_routine();
    add(&mut operator, BreakpointKind::Port, "31", "");
    add(&mut operator, BreakpointKind::Address, "inner", "");
    operator
        .debugger_mut()
        .breakpoints_mut()
        .set_enabled(0, false);
    set_symbols(&mut operator, "inner EQU 50017");
    assert_eq!(go_on(&mut operator, None), "address inner");
    assert_eq!(operator.machine().pc(), CODE + 17);
    let entries = operator.debugger().breakpoints().entries();
    assert_eq!([entries[0].hits, entries[1].hits], [0, 1]);
}

#[test]
fn registers_and_memory_are_changed_and_a_bad_change_or_condition_says_why() {
    let mut operator = in_routine();
    for text in ["HL' = score+1", "ixh=$12", "carry=1", "(score)=1, 2 0xFF"] {
        edit(&mut operator, Language::MachineCode, text).unwrap();
    }
    assert_eq!(
        ["hl'", "ixh", "carry"].map(|name| register(&operator, name)),
        [60_001, 0x12, 1]
    );
    assert_eq!(operator.machine().peek_bytes(60_000..60_003), [1, 2, 255]);
    for (text, cause) in [
        ("a=256", "from 0 to 255"),
        ("(100)=1", "is in ROM"),
        ("65535=1 2", "past address 65535"),
        ("hl", "`=`"),
    ] {
        let error = edit(&mut operator, Language::MachineCode, text).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    for (condition, cause) in [
        ("a", "not a comparison"),
        ("a=", "lacks"),
        ("a=\"x\"", "a string with a number"),
        ("q=1", "no label"),
    ] {
        let parsed =
            Breakpoint::parse(BreakpointKind::Address, "0", condition, &Symbols::default());
        assert!(
            parsed.is_err_and(|error| error.to_string().contains(cause)),
            "{condition}"
        );
    }
}
