//! Programs that use each DOS, on the built-in firmware and on the genuine ROM where that is at hand.

use crate::basic;
use crate::dialect::Dialect;
use crate::firmware::rom;
use crate::formats::disk::builder::{self, file};
use crate::formats::snapshot::szx;
use crate::formats::tape::header::NO_START_LINE;
use crate::machine::disk::{DiskFile, Dos, FileKind};
use crate::machine::{Keys, Rom, Watch};
use crate::media::catalogue::Choice;
use crate::media::software::Software;
use crate::media::{Launch, Setup};
use crate::operator::test_support::{self, Person, on_both_firmwares};
use crate::operator::{LoadOptions, Start, hooks};

fn program(name: &str, start_line: u16, listing: &str) -> DiskFile {
    let listing = basic::tokenize(listing, Dialect::Timex).unwrap();
    file(name, FileKind::Program, start_line, &listing.program)
}

fn code(name: &str) -> DiskFile {
    file(name, FileKind::Code, 40000, &[11, 22, 33])
}

fn disk(dos: Dos, files: &[DiskFile]) -> Software {
    Software::from_bytes("test.img".as_ref(), builder::image(dos, files)).unwrap()
}

/// Starts the first of the files.
fn running(setup: &(impl Into<Setup> + Clone), dos: Dos, files: &[DiskFile]) -> Person {
    let mut software = disk(dos, files);
    software.choice = Some(Choice::Place(1));
    Person::opening(setup, &software)
}

/// For each DOS: the names of a program and of CODE, and the statements that load them.
const LOADERS: [(Dos, [&str; 2], [&str; 2]); 4] = [
    (
        Dos::Larken,
        ["next.B1", "bytes.C1"],
        [
            "RANDOMIZE USR 100: LOAD \"ne\"+\"xt.B1\"",
            "RANDOMIZE USR VAL \"100\": OPEN #4,\"dd\": PRINT #4: LOAD \"bytes.C1\"CODE",
        ],
    ),
    (
        Dos::Oliger,
        ["next", "bytes"],
        ["LOAD /\"ne\"+\"xt\"", "LET /d=0: LOAD /\"bytes\"CODE"],
    ),
    (
        Dos::Aerco,
        ["next.bas", "bytes.bin"],
        [
            "LET w$=\"NEXT.BAS\": CAT \"w$\",",
            "OUT 244,1: CAT \"bytes.bin\",",
        ],
    ),
    (
        Dos::Tos,
        ["NEXT", "BYTES.COD"],
        ["LOAD *\"ne\"+\"xt\"", "LOAD *\"bytes.cod\"CODE"],
    ),
];

fn chain(dos: Dos, [next, bytes]: [&str; 2], [load_next, load_bytes]: [&str; 2]) -> Vec<DiskFile> {
    let first = match dos {
        Dos::Larken => "first.B1",
        Dos::Aerco => "first.bas",
        _ => "FIRST",
    };
    let listing = format!("10 {load_bytes}: PRINT \"byte \";PEEK 40001;: {load_next}");
    let second = "10 PRINT \"wrong start\": STOP\n20 PRINT \" then next\"";
    vec![
        program(first, NO_START_LINE, &listing),
        program(next, 20, second),
        code(bytes),
    ]
}

on_both_firmwares! {
    each_dos_loads_code_and_then_another_program
    what_is_saved_loads_again_and_goes_to_the_save_tape
    arrays_and_variables_come_back_as_they_were_saved
    merge_adds_lines_and_a_length_cuts_a_load_short
    a_statement_that_is_typed_passes_the_syntax_check
    what_cannot_be_served_is_named_and_on_err_catches_it
    a_disk_starts_its_boot_program_or_else_shows_its_catalogue
    tos_has_folders_and_patterns
    a_larken_program_gets_new_variables_after_those_that_it_was_saved_with
    with_no_disk_in_the_statements_fail_as_on_a_bare_machine
}

fn each_dos_loads_code_and_then_another_program(setup: &(impl Into<Setup> + Clone)) {
    for (dos, names, statements) in LOADERS {
        let mut person = running(setup, dos, &chain(dos, names, statements));
        person.sees("byte 22 then next");
        person.sees("OK, 20:1");
        assert_eq!(person.warnings(), [""; 0], "{dos:?}");
    }
}

#[test]
fn each_dos_works_in_spectrum_mode() {
    each_dos_loads_code_and_then_another_program(&Setup::from(rom::built_in()).for_spectrum());
}

fn what_is_saved_loads_again_and_goes_to_the_save_tape(rom: &Rom) {
    for (dos, name, save, load) in [
        (
            Dos::Larken,
            "a.B1",
            "RANDOMIZE USR 100: SAVE \"new.C1\"CODE 40000,2",
            "RANDOMIZE USR 100: LOAD \"new.C1\"CODE 50000",
        ),
        (
            Dos::Oliger,
            "a",
            "SAVE //\"new\"CODE 40000,2",
            "LOAD /\"new\"CODE 50000",
        ),
        (
            Dos::Aerco,
            "a.bas",
            "MOVE \"new.bin\",40000,2",
            "CAT \"a:new.bin\",50000",
        ),
        (
            Dos::Tos,
            "A",
            "SAVE *\"new\"CODE 40000,2",
            "LOAD *\"NEW\"CODE 50000",
        ),
    ] {
        let listing = format!(
            "10 FOR i=1 TO 2: POKE 40001,i: {save}: NEXT i\n20 {load}: PRINT \"got \";PEEK 50001"
        );
        let mut person = running(rom, dos, &[program(name, 10, &listing)]);
        person.sees("got 2");
        let events = ["saved", "saved", "found a file"];
        assert_eq!(person.warnings(), events, "{dos:?}");
    }
}

fn arrays_and_variables_come_back_as_they_were_saved(rom: &Rom) {
    let listing = "10 DIM a(3): LET a(2)=7: DIM b$(2,4): LET b$(2)=\"four\": LET long=5\n\
        20 SAVE /\"a\" DATA a(): SAVE /\"a\" DATA b$(): SAVE /\"a\" VAL\n\
        30 CLEAR: LOAD /\"a\" DATA c(): LOAD /\"a\" DATA d$(): LET x=c(2): PRINT x;d$(2)\n\
        40 LOAD /\"a\" VAL: PRINT long;a(2);b$(2): PRINT x";
    let mut person = running(rom, Dos::Oliger, &[program("p", 10, listing)]);
    person.sees("2 Variable not found");
    let screen = person.screen();
    let rows: Vec<&str> = screen.split_whitespace().take(2).collect();
    assert_eq!(rows, ["7four", "57four"]);
}

fn merge_adds_lines_and_a_length_cuts_a_load_short(rom: &Rom) {
    let listing = "10 LOAD *\"bytes\"CODE 50000,2: PRINT PEEK 50001;PEEK 50002;\n\
        20 MERGE *\"more\"\n30 GO SUB 100: PRINT \"back\": STOP";
    let files = [
        program("MAIN", 10, listing),
        program("MORE", NO_START_LINE, "100 PRINT \" merged \";: RETURN"),
        code("BYTES"),
    ];
    running(rom, Dos::Tos, &files).sees("220 merged back");
}

fn a_statement_that_is_typed_passes_the_syntax_check(rom: &Rom) {
    for (dos, names, statements) in LOADERS {
        let mut person = Person::at_prompt(rom);
        let files = chain(dos, names, statements);
        person.0.insert(&disk(dos, &files)).unwrap();
        person.types(&format!("1 {}\nrun\n", statements[0]));
        person.sees("then next");
    }
}

fn what_cannot_be_served_is_named_and_on_err_catches_it(rom: &Rom) {
    let broken = DiskFile {
        data: Err(String::new()),
        ..code("broken")
    };
    for (statement, report, message) in [
        ("LOAD /\"gone\"", "F ", "at 10:1, the disk has no \"gone\""),
        ("LOAD /\"broken\"CODE", "R ", "at 10:1, \"broken\" "),
        ("FORMAT /\"new\"", "J ", "FORMAT / is not emulated"),
        (
            "POKE 4e4,205: POKE 40001,10: POKE 40002,0: PRINT USR 4e4",
            "J ",
            "entry at 0x000A is not",
        ),
        ("SAVE /\"all\"ABS", "J ", "saving of a state is not"),
    ] {
        let files = |listing: String| [program("p", 1, &listing), broken.clone()];
        let mut person = running(rom, Dos::Oliger, &files(format!("10 {statement}")));
        person.sees(", 10:");
        let told = person.warnings();
        assert!(
            told[0].contains(message) && told[1].starts_with(report),
            "{told:?}"
        );

        let listing =
            format!("5 ON ERR GO TO 20\n10 {statement}\n20 ON ERR RESET: PRINT \"caught\"");
        running(rom, Dos::Oliger, &files(listing)).sees("caught");
    }
}

fn a_disk_starts_its_boot_program_or_else_shows_its_catalogue(rom: &Rom) {
    let other = program("other.bas", 10, "10 PRINT \"other runs\"");
    let with_boot = |listing| {
        disk(
            Dos::Aerco,
            &[other.clone(), program("boot.bas", 10, listing)],
        )
    };
    Person::opening(rom, &with_boot("10 PRINT \"menu\": PAUSE 0")).sees("menu");

    for (software, reason) in [
        (with_boot("10 CAT \"gone.bas\","), "has no \"gone.bas\""),
        (disk(Dos::Aerco, &[other]), "has no boot program"),
    ] {
        let mut person = Person::opening(rom, &software);
        person.sees("other.bas");
        assert!(person.warnings()[0].contains(reason));
        person.types("cat \"other.bas\",\n");
        person.sees("other runs");
    }
}

#[test]
fn opening_a_disk_returns_before_its_boot_program_has_been_tried() {
    let boot = program("boot.bas", 10, "10 PAUSE 300: CAT \"gone.bas\",");
    let mut person = Person::at_prompt(&rom::built_in());
    let start = Start {
        launch: Launch::new(disk(Dos::Aerco, &[boot]), person.0.setup()).unwrap(),
        user_files: None,
    };
    person.0.open(&start, LoadOptions::default());
    person.wait(300);
    assert!(person.0.is_trying_boot_program());
    assert_eq!(person.warnings(), [""; 0]);
    assert_eq!(person.0.machine().frames(), 0);

    person.sees("boot.bas");
    assert!(person.warnings()[0].contains("has no \"gone.bas\""));
}

fn tos_has_folders_and_patterns(rom: &Rom) {
    let in_games = |file: DiskFile| DiskFile {
        folders: vec![b"GAMES".to_vec()],
        ..file
    };
    let files = [
        program("MAIN", 10, "10 GO TO *\"games\": LOAD *\"main\""),
        in_games(program("MAIN", 10, "10 CAT *\"+.cod\": PRINT \"inner\"")),
        in_games(code("MAP.COD")),
        code("ROOT.COD"),
    ];
    let mut person = running(rom, Dos::Tos, &files);
    person.sees("inner");
    let screen = person.screen();
    assert!(
        screen.contains("MAP.COD") && !screen.contains("ROOT") && !screen.contains("MAIN"),
        "{screen}"
    );
}

fn a_larken_program_gets_new_variables_after_those_that_it_was_saved_with(rom: &Rom) {
    const A_IS_5_AND_THE_END: [u8; 7] = [b'a', 0, 0, 5, 0, 0, 0x80];
    let lines = program("p.B1", 10, "10 LET b=2: PRINT \"got \";a*b");
    let data = [lines.data.as_deref().unwrap(), &A_IS_5_AND_THE_END].concat();
    let file = DiskFile {
        data: Ok(data.into()),
        ..lines
    };
    running(rom, Dos::Larken, &[file]).sees("got 10");
}

fn with_no_disk_in_the_statements_fail_as_on_a_bare_machine(rom: &Rom) {
    let mut person = Person::opening(rom, &test_support::listing("10 LOAD /\"next\""));
    person.sees("C Nonsense in BASIC");
}

#[test]
fn a_snapshot_from_any_frame_of_a_load_keeps_the_disk_and_goes_on() {
    let listing = "10 LET a$=\"data\"\n\
        20 FOR i=1 TO 6: LOAD /a$CODE 50000+i*2: NEXT i: CAT: LOAD /\"next\"";
    let files = [
        program("p", 10, listing),
        program("next", 10, "10 PRINT \"got \";PEEK 50013"),
        file("data", FileKind::Code, 40000, &[0, 9]),
    ];
    let rom = rom::built_in();
    let mut person = running(&rom, Dos::Oliger, &files);
    let mut count = 0;
    while !person.screen().contains("got 9") {
        let bytes = szx::write(&person.0.snapshot());
        let snapshot = Software::from_bytes("test.szx".as_ref(), bytes).unwrap();
        Person::opening(&rom, &snapshot).sees("got 9");
        person.wait(1);
        count += 1;
    }
    assert!(count > 5, "{count}");
}

#[test]
fn the_fast_path_serves_the_dos_at_the_same_moments_as_the_slow_one() {
    for (dos, names, statements) in LOADERS {
        let mut person = Person::at_prompt(&rom::built_in());
        let files = chain(dos, names, statements);
        person.0.insert(&disk(dos, &files)).unwrap();
        person.types(&format!("pause 30: {}: {}\n", statements[1], statements[0]));
        let [mut fast, mut slow] = [(); 2].map(|()| person.0.machine().clone());
        for _ in 0..90 {
            hooks::run_frame(&mut fast, Keys::NONE);
            hooks::run_frame_with(&mut slow, Watch::Everything, |_| Some(Keys::NONE));
            assert_eq!(fast.registers(), slow.registers(), "{dos:?}");
        }
        assert_eq!(fast.peek(40001), 22, "{dos:?}");
    }
}
