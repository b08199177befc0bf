use std::path::Path;
use std::{env, fs};

use super::basic_state::{self, Statement};
use super::{Breakpoint, Goal, Stop};
use crate::basic::variables::Reference;
use crate::formats::snapshot::szx;
use crate::machine::{Keys, Rom};
use crate::operator::software::Software;
use crate::operator::{Operator, builtin, files};

const CODE: u16 = 50_000;

fn built_in() -> Operator {
    Operator::new(Rom::new(builtin::FIRMWARE))
}

fn open(operator: &mut Operator, listing: &str) {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, listing).unwrap();
    operator
        .open(&Software::read(file.path()).unwrap())
        .unwrap();
}

fn go_on(operator: &mut Operator, goal: Option<Goal>) -> Stop {
    operator.debug().goal = goal;
    let stop = (0..600).find_map(|_| {
        operator.run_frame(Keys::NONE);
        operator.debug().stop.clone()
    });
    stop.expect("it stops")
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

fn steps_there_and_back(mut operator: Operator) {
    operator.debug().keep_steps(true);
    operator.debug().stops_on_errors = true;
    operator.debug().toggle(Breakpoint::Line(10));
    open(
        &mut operator,
        "10 FOR i=1 TO 2: GO SUB 50: NEXT i\n20 PRINT x\n50 IF i=2 THEN LET i=7\n60 RETURN\n",
    );
    if !operator.is_stopped() {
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
    assert!(operator.debug().stop == Some(Stop::Error("2 Variable not found, 20:1".into())));
    for place in course.iter().rev() {
        assert!(operator.step_back());
        assert_eq!(state(&operator), *place);
    }
    go_on(&mut operator, Some(Goal::Line(60)));
    assert_eq!(state(&operator), "60:1 1");
}

#[test]
fn basic_is_stepped_to_an_error_and_back_again() {
    steps_there_and_back(built_in());
}

#[test]
#[ignore = "needs TS2068_GENUINE_ROM"]
fn basic_is_stepped_alike_on_the_genuine_rom() {
    let rom = files::read_rom(&[env::var("TS2068_GENUINE_ROM").unwrap().into()]);
    steps_there_and_back(Operator::new(rom.unwrap()));
}

#[test]
fn stopping_changes_nothing_that_the_machine_does() {
    let [plain, stopped] = [false, true].map(|stops| {
        let mut operator = built_in();
        operator
            .open(&Software::read(Path::new("yatz")).unwrap())
            .unwrap();
        while operator.machine().frames() < 300 {
            if stops {
                operator.debug().goal = Some(Goal::Statement);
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

#[test]
fn machine_code_is_stepped_into_and_over_and_stops_at_an_address_a_write_and_a_port() {
    #[rustfmt::skip]
    let code = [
        0xCD, 0x52, 0x00,       // CALL just_return
        0x01, 0x09, 0x00,       // LD BC,9
        0xED, 0xB1,             // CPIR
        0x32, 0x60, 0xEA,       // LD (60000),A
        0xD3, 0x1F,             // OUT (31),A
        0x18, 0xF1,             // JR to the start
    ];
    let mut operator = built_in();
    open(
        &mut operator,
        &format!("10 PAUSE 5: RANDOMIZE USR {CODE}\n"),
    );
    (CODE..)
        .zip(code)
        .for_each(|(address, byte)| operator.poke(address, byte));
    let text: Vec<String> = operator
        .disassemble(CODE)
        .take(6)
        .map(|row| row.text)
        .collect();
    assert_eq!([&text[0], &text[5]], ["CALL just_return", "JR 0xc350"]);

    let breakpoints = [
        Breakpoint::Address(CODE),
        Breakpoint::Write(60_000),
        Breakpoint::Port(31),
    ];
    operator.debug().breakpoints.extend(breakpoints);
    let mut go = |goal: fn(&Operator) -> Option<Goal>| {
        let goal = goal(&operator);
        (go_on(&mut operator, goal), operator.machine().pc())
    };
    assert!(go(|_| None) == (Stop::Breakpoint(breakpoints[0]), CODE));
    for offset in [3, 6, 8] {
        assert!(go(|operator| Some(operator.goal_over())) == (Stop::Goal, CODE + offset));
    }
    for (breakpoint, offset) in [(1, 11), (2, 13), (0, 0)] {
        assert!(go(|_| None) == (Stop::Breakpoint(breakpoints[breakpoint]), CODE + offset));
    }
    assert!(go(|_| Some(Goal::Instruction)) == (Stop::Goal, 0x0052));
}
