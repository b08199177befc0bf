//! Programs that read a port with nothing on it, while they wait or while they play.

use std::time::Duration;

use super::player::Player;

const WARNING: &str = "may be waiting for a printer or another device that is not attached";
/// Twice as long as the warning takes to come.
const LONG_ENOUGH: Duration = Duration::from_secs(9);

/// A listing that runs `code` at address 40000.
fn calling(code: &[u8]) -> String {
    let pokes = (40000..).zip(code);
    let pokes: String = pokes
        .map(|(at, byte)| format!("POKE {at},{byte}: "))
        .collect();
    format!("10 {pokes}RANDOMIZE USR 40000\n")
}

/// Reads the row of keys that has BREAK and SPACE, and then `port`, until either answers.
fn waiting_for_space_or(port: u8) -> String {
    // LD A,7F; IN A,(FE); RRA; RET NC; IN A,(port); INC A; JR Z,start; RET
    calling(&[
        0x3E, 0x7F, 0xDB, 0xFE, 0x1F, 0xD0, 0xDB, port, 0x3C, 0x28, 0xF5, 0xC9,
    ])
}

#[test]
fn a_wait_for_an_absent_printer_gets_one_warning_that_names_the_port() {
    // A&J's interface is not emulated.
    // IN A,(41); BIT 0,A; JR NZ,start; RET
    let mut player = Player::running(&calling(&[0xDB, 0x41, 0xCB, 0x47, 0x20, 0xFA, 0xC9]));
    player.wait(Duration::from_secs(2));
    assert!(!player.log.contains(WARNING));
    player.is_told("port 0x41 (65)");
    player.wait(LONG_ENOUGH);
    assert_eq!(player.log.matches(WARNING).count(), 1);
}

#[test]
fn a_wait_that_break_can_end_is_a_wait_too() {
    Player::running(&waiting_for_space_or(0x41)).is_told("port 0x41 (65)");
    Player::running("10 IF IN 65>127 THEN GO TO 10\n").is_told("port 0x41 (65)");
}

#[test]
fn a_game_that_reads_an_absent_joystick_gets_no_warning() {
    let title = "10 IF IN 31<>16 AND INKEY$=\"\" THEN GO TO 10\n";
    let playing = "10 FOR t=1 TO 1e9: LET j=IN 31: NEXT t\n";
    for listing in [title, playing, &waiting_for_space_or(0x1F)] {
        let mut player = Player::running(listing);
        player.wait(LONG_ENOUGH);
        assert!(player.session.operator().machine().vacant_reads() > 100);
        assert!(!player.log.contains(WARNING), "{listing}");
    }
}

#[test]
fn a_port_of_the_machines_own_is_not_vacant_even_if_it_reads_255() {
    let mut player = Player::running("10 SOUND 0,255: IF IN 246=255 THEN PRINT \"read\"\n");
    player.sees("read");
    assert_eq!(player.session.operator().machine().vacant_reads(), 0);
}
