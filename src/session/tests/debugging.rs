//! The debugger, worked by commands.

use super::player::{Player, opening, storage_with};
use crate::debugger::DebugMode;
use crate::debugger::breakpoint::{Breakpoint, BreakpointKind};
use crate::debugger::condition::Language;
use crate::debugger::edit::Edit;
use crate::session::settings::SidePane;
use crate::session::{Command, DebugCommand, LaunchOptions};

fn add_breakpoint(player: &mut Player, kind: BreakpointKind, place: &str, condition: &str) {
    let symbols = player.session.operator().debugger().symbols();
    let breakpoint = Breakpoint::parse(kind, place, condition, symbols).unwrap();
    player.apply(DebugCommand::AddBreakpoint(breakpoint.into()).into());
}

#[test]
fn a_breakpoint_acts_with_no_pane_open_and_then_the_program_is_stepped_and_changed() {
    let listing = "10 LET n=0\n20 LET n=n+1: GO SUB 40: GO TO 20\n40 PRINT AT 5,0;n: RETURN\n";
    let mut player = Player::running(listing);
    add_breakpoint(&mut player, BreakpointKind::Change, "n", "n=25");
    player.has_status("Stopped at a change of n if n=25, made by 20:1");
    assert!(player.session.settings().side_pane == SidePane::Basic);

    player.apply(DebugCommand::Mode(DebugMode::Statements).into());
    let edit = Edit::parse("n=700", Language::Basic, &Default::default()).unwrap();
    player.apply(DebugCommand::Edit(edit.into()).into());
    for (command, place) in [
        (DebugCommand::Step, "40:1"),
        (DebugCommand::StepOut, "20:3"),
        (DebugCommand::StepBack, "40:2"),
        (DebugCommand::StepBack, "40:1"),
        (DebugCommand::StepBack, "20:2"),
        (DebugCommand::StepOver, "20:3"),
    ] {
        player.apply(command.into());
        player.has_status(&format!("Stopped at {place}"));
    }
    assert!(player.screen().contains("700"));
}

#[test]
fn the_debugger_stops_on_an_error_with_its_report_on_the_screen() {
    let mut player = Player::running("10 PAUSE 0: PRINT x\n");
    player.apply(DebugCommand::StopOnErrors.into());
    player.types("ab");
    player.has_status("Stopped on 2 Variable not found, 10:2");
    assert!(player.screen().contains("2 Variable not found"));
}

#[test]
fn running_the_assembler_is_enough_to_rerun_a_watched_listing_with_its_new_labels() {
    let storage = storage_with("#! code a.bin 60000\n10 LOAD \"\"CODE: PRINT \"got \";USR 60000\n");
    // LD BC,1; RET
    storage.put("a.bin", [0x01, 1, 0, 0xC9]);
    let options = LaunchOptions {
        watches: true,
        symbol_files: vec!["a.sym".into()],
        ..opening("test.bas")
    };
    let mut player = Player::start(&storage, options);
    player.sees("got 1");
    storage.put("a.sym", "done EQU 60003\n");
    player.is_told("runs again");
    player.sees("got 1");
    add_breakpoint(&mut player, BreakpointKind::Address, "done", "");

    // LD BC,1; INC BC; RET
    storage.put("a.bin", [0x01, 1, 0, 0x03, 0xC9]);
    storage.put("a.sym", "done EQU 0EA64H\n");
    player.has_status("Stopped at address done");
    assert_eq!(player.session.operator().machine().pc(), 60_004);
    player.apply(Command::Pause);
    player.sees("got 2");
}

#[test]
fn a_value_that_is_changed_in_the_debugger_ends_a_recording() {
    let options = LaunchOptions {
        record: Some("play.script".into()),
        ..opening("test.bas")
    };
    let mut player = Player::start(
        &storage_with("10 LET n=1\n20 PRINT AT 0,0;\"n=\";n: GO TO 20\n"),
        options,
    );
    player.sees("n=1");
    player.apply(Command::Pause);
    let edit = Edit::parse("n=7", Language::Basic, &Default::default()).unwrap();
    player.apply(DebugCommand::Edit(edit.into()).into());
    player.is_told("the recording has ended, since a script cannot change a value in the debugger");
}
