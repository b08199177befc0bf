//! The TS-Pico, against a stand-in for its host.

use std::io::{Read, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};
use std::thread;

use crate::support::{BINARY, Desk, Outcome};

/// It answers each read of data with the next number, and each read of the status with 64.
struct StandIn {
    address: String,
    /// The requests of each connection.
    connections: Arc<Mutex<Vec<Vec<[u8; 2]>>>>,
}

impl StandIn {
    /// Each connection is closed after `most` requests.
    fn start(most: usize) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let host = Self {
            address: format!("tcp:{}", listener.local_addr().unwrap()),
            connections: Arc::default(),
        };
        let connections = host.connections.clone();
        thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                connections.lock().unwrap().push(Vec::new());
                let (mut request, mut numbers) = ([0; 2], (1..=u8::MAX).cycle());
                for _ in 0..most {
                    let Ok(()) = stream.read_exact(&mut request) else {
                        break;
                    };
                    connections
                        .lock()
                        .unwrap()
                        .last_mut()
                        .unwrap()
                        .push(request);
                    let reply = if request[0] == 1 {
                        numbers.next().unwrap()
                    } else {
                        64
                    };
                    let _ = stream.write_all(&[reply]);
                }
            }
        });
        host
    }

    fn connections(&self) -> Vec<Vec<[u8; 2]>> {
        self.connections.lock().unwrap().clone()
    }
}

#[test]
fn each_access_reaches_the_host_once_whatever_is_tried_on_copies() {
    let (desk, host) = (Desk::new(), StandIn::start(usize::MAX));
    let block = desk.assemble_as_pokes(
        "ld hl,50000 | ld bc,$030E | inir | ld hl,50000 | ld bc,$030F | otir | ret",
    );
    let listing = format!(
        "10 OUT 14,9: {block}RANDOMIZE USR 40000: PRINT \"ready\"\n\
         20 LET k$=INKEY$: IF k$=\"\" THEN GO TO 20\n30 OUT 526,CODE k$: PRINT IN 15;\" \";IN 14: PRINT 1/0\n"
    );
    // A key, a screenshot and a report are each tried on a copy.
    let script = format!(
        "tspico {}\nuntil \"ready\"\nscreenshot a.png\ntype \"a\"\nuntil \"64 4\"\nwait 60",
        host.address
    );
    desk.run_listing(&listing, &[], &script);
    let block = [[1, 0], [1, 0], [1, 0], [3, 1], [3, 2], [3, 3]];
    assert_eq!(
        host.connections(),
        [[&[[0, 9]], &block[..], &[[0, b'a'], [2, 0], [1, 0]]].concat()]
    );
}

#[test]
fn stepping_back_and_on_again_gives_the_same_replies_and_sends_nothing_twice() {
    let (desk, host) = (Desk::new(), StandIn::start(usize::MAX));
    let listing = "10 LET a=IN 14: OUT 14,7: LET b=IN 14\n20 PRINT a;b;IN 14\n";
    let script = "until-line 20\nstep-back 2\nuntil \"123\"";
    desk.run_listing(listing, &["--tspico", &host.address], script);
    assert_eq!(host.connections(), [[[1, 0], [0, 7], [1, 0], [1, 0]]]);
}

#[test]
fn a_lost_host_gets_one_warning_and_is_tried_again_only_after_a_reset() {
    let (desk, host) = (Desk::new(), StandIn::start(2));
    desk.write(
        "test.bas",
        "10 PRINT IN 14;IN 14;\" \";IN 14;\" \";IN 15;\" \";IN 14\n",
    );
    let script = "until \"12 0 255 0\"\nreset\nwait 60\ntype \"print 100+in 14\\n\"\nuntil \"101\"";
    desk.run(&["--tspico", &host.address, "test.bas"], script)
        .said_once(0, &["warning", "lost the TS-Pico host", &host.address]);
    assert_eq!(host.connections().len(), 2);
}

#[test]
fn nothing_connects_unless_it_is_asked_for() {
    let (desk, host) = (Desk::new(), StandIn::start(usize::MAX));
    desk.run(&["--tspico", &host.address], "wait 60\nsnapshot a.szx")
        .succeeded();
    desk.write(
        "read.script",
        "type \"print in 14;\\\"/\\\";in 15\\n\"\nuntil \"0/255\"",
    );
    let with_variable = |arguments: &[&str]| {
        let mut command = desk.command(BINARY);
        command.env("TSPICO_BRIDGE", &host.address).args(arguments);
        Outcome::of(&mut command)
    };
    with_variable(&["run", "a.szx", "--script", "read.script"]).succeeded();
    assert!(host.connections().is_empty());
    let commands = ["-e", "type \"print 100+in 14\\n\"", "-e", "until \"101\""];
    with_variable(&[&["run", "--tspico", "a.szx"], &commands[..]].concat()).succeeded();
}

#[test]
fn it_cannot_be_attached_beside_a_kempston_interface() {
    let (desk, host) = (Desk::new(), StandIn::start(0));
    let plug_in = format!("tspico {}", host.address);
    for script in [
        format!("kempston\n{plug_in}"),
        format!("{plug_in}\nkempston"),
        format!("machine tc2048\n{plug_in}"),
    ] {
        desk.run(&[], &script).said_once(2, &["use the same ports"]);
    }
    desk.run(&[], "tspico 2068")
        .said_once(2, &["tcp:HOST:PORT"]);
}

#[test]
fn a_rom_of_32_kb_has_two_chunks_of_exrom_and_its_own_tape_routines() {
    let desk = Desk::new();
    // Switch the EXROM in, from RAM, and call its routine for loading a block.
    let caller = "org 0 | di | ld sp,0 | ld hl,code | ld de,$8000 | ld bc,99 | ldir | jp $8000 | \
        code: ld a,$80 | out ($FF),a | ld a,3 | out ($F4),a | ld ix,$9000 | ld de,17 | xor a | scf | call $00FC | \
        ld a,($2000) | ld ($A001),a | jr $";
    let mut rom = desk.assemble(caller);
    rom.resize(0x40FC, 0);
    rom.extend(desk.assemble("org $00FC | ld a,$11 | ld ($A000),a | ret"));
    rom.resize(0x6000, 0);
    rom.resize(0x8000, 0x22);
    desk.write("pico.rom", rom);
    desk.make_tape("game", "10 REM\n");
    let look = "wait 2\npeek 0xA000 2\npeek 0x2000 1";
    let script = format!("insert game.tap\n{look}\nsnapshot a.szx\nopen a.szx\n{look}");
    assert_eq!(
        desk.run(&["--rom", "pico.rom"], &script)
            .succeeded()
            .replace(' ', ""),
        "1122\n22\n".repeat(2)
    );
    desk.run(&["a.szx"], "wait 1").said_once(2, &["pico.rom"]);
}
