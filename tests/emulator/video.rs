//! Each video mode, and changes made while the beam is in the picture.

use std::fs;

use crate::support::{Desk, in_project};

/// Runs `tests/video/card.asm` and then `program`, and checks the picture of this name.
fn looks_like(name: &str, program: &str) {
    let card = fs::read_to_string(in_project("tests/video/card.asm")).unwrap();
    let picture = in_project(&format!("tests/video/{name}.png"));
    let desk = Desk::new();
    desk.write(
        "test.script",
        format!("wait 60\nexpect-screenshot {picture}"),
    );
    let rom = desk.make_rom(&format!("{card}|{program}"));
    desk.ts2068(&["test", ".", "--rom", rom]).succeeded();
}

fn set_mode(mode: u8) -> String {
    format!("ld a,{mode} | out ($FF),a | jr $")
}

#[test]
fn each_of_the_eight_modes() {
    for mode in 0..8 {
        looks_like(&format!("mode-{mode}"), &set_mode(mode));
    }
}

#[test]
fn the_512_column_mode_has_eight_pairs_of_colours() {
    let each_in_turn = "frame: halt | ld a,6 | pair: out ($FF),a | ld b,0 | djnz $ | djnz $ | add a,8 | cp 64 | jr c,pair | jr frame";
    looks_like("colour-pairs", each_in_turn);
}

#[test]
fn the_border_changes_in_mid_line() {
    // A line is 224 T-states, as each turn here is.
    let stripes = "frame: halt | ld b,28 | djnz $ | ld c,36
                   line: ld a,2 | out ($FE),a | ld b,3 | djnz $ | ld a,5 | out ($FE),a | ld b,9 | djnz $ | inc hl | inc hl | dec c | jr nz,line
                   jr frame";
    looks_like("border-in-mid-line", stripes);
}

#[test]
fn the_mode_changes_in_mid_frame() {
    let split = "frame: halt | xor a | out ($FF),a | ld bc,1180
                 wait: dec bc | ld a,b | or c | jr nz,wait | ld a,2 | out ($FF),a | jr frame";
    looks_like("mode-in-mid-frame", split);
}

#[test]
fn a_screen_file_has_the_size_of_its_mode() {
    for (mode, size) in [(0, 6912), (1, 6912), (2, 12288), (0x3E, 12289)] {
        let desk = Desk::new();
        desk.run_as_rom(
            &set_mode(mode),
            "wait 1\npoke 0x4000 1\npoke 0x6000 2\nscreenshot s.scr",
        );
        let file = desk.read("s.scr");
        assert_eq!((file.len(), file[0]), (size, 1 + mode % 2));
    }
}

#[test]
fn text_has_64_columns_in_the_512_column_mode() {
    // The cells between come from the second display file.
    let listing = "10 CLS: PRINT \"AC\": OUT 255,6: PAUSE 0\n";
    let text = Desk::new().run_listing(listing, &[], "wait 30\ntext");
    let first: Vec<char> = text.chars().take(3).collect();
    assert_eq!([first[0], first[2]], ['A', 'C']);
}
