//! Our firmware stands in for the genuine ROM: unchanged it must match, and a planted fault must show.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use super::difference::{Difference, Kind};
use super::pair::Pair;
use super::{Comparison, Playing, Seeds, passes, scenarios};
use crate::firmware::{firmware_map, font, images, rom};
use crate::formats::png;
use crate::machine::Rom;
use crate::machine::picture::{HEIGHT, WIDTH};

const RET: u8 = 0xC9;
const LONGEST_RUN_FRAMES: u64 = 400;

fn address_of(label: &str) -> usize {
    firmware_map::TIMEX.address_of(label).unwrap().into()
}

/// Our firmware, with `new` in place of the first `old` from a label of the HOME ROM.
fn replacing(label: &str, old: &[u8], new: &[u8]) -> Rom {
    let mut image = *images::FIRMWARE;
    let from_label = &mut image[address_of(label)..];
    let start = from_label.windows(old.len()).position(|bytes| bytes == old);
    from_label[start.unwrap()..][..new.len()].copy_from_slice(new);
    Rom::new(&image)
}

/// Our firmware, with a routine of the HOME ROM that does nothing.
fn disabling(label: &str) -> Rom {
    replacing(label, &[images::FIRMWARE[address_of(label)]], &[RET])
}

fn misspelling_ok() -> Rom {
    replacing("reports", b"O", b"Q")
}

/// The folder is deleted when it is dropped.
fn temporary_file(name: &str, contents: impl AsRef<[u8]>) -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, contents).unwrap();
    (folder, path)
}

fn differences(genuine: &Rom, listing: &str) -> Vec<Difference> {
    let (_folder, path) = temporary_file("test.bas", listing);
    let mut pair = scenarios::open(&Pair::new(genuine), &path).unwrap();
    scenarios::run_to_report(&mut pair, LONGEST_RUN_FRAMES);
    pair.finish();
    pair.differences().to_vec()
}

#[track_caller]
fn assert_reported(faulty: &Rom, listing: &str, kind: Kind, words: &str) {
    if let [first, ..] = &differences(&rom::built_in(), listing)[..] {
        panic!("with no fault: {first}");
    }
    let found = differences(faulty, listing);
    let texts: Vec<String> = found.iter().map(Difference::to_string).collect();
    assert!(
        matches!(&found[..], [only] if only.kind == kind) && texts[0].contains(words),
        "{texts:?}"
    );
}

#[track_caller]
fn assert_fails_only_with(faulty: &Rom, comparison: &Comparison) {
    assert!(passes(comparison, &rom::built_in()).unwrap());
    assert!(!passes(comparison, faulty).unwrap());
}

#[test]
fn another_course_through_the_program_is_reported() {
    let listing = "10 GO TO 30\n20 REM\n30 REM";
    let words = "genuine goes to 20:1, ours to 30:1";
    assert_reported(&disabling("do_go_to"), listing, Kind::Course, words);
}

#[test]
fn a_call_of_other_machine_code_is_reported() {
    let listing = "10 POKE 40000,201: POKE 40001,201: RANDOMIZE 1\n\
        20 RANDOMIZE USR (40000+PEEK 23670)";
    let words = "genuine goes to code at 9C40, ours to code at 9C41";
    assert_reported(&disabling("do_randomize"), listing, Kind::Course, words);
}

#[test]
fn another_report_is_reported() {
    let words = "genuine \"0 QK, 10:1\", ours \"0 OK, 10:1\"";
    assert_reported(&misspelling_ok(), "10 REM", Kind::Report, words);
}

#[test]
fn one_pixel_or_attribute_of_either_display_file_is_reported() {
    for (listing, words) in [
        ("10 POKE 16417,1", "pixels at 1,1"),
        ("10 POKE 22562,1", "attribute at 1,2"),
        ("10 OUT 255,2: POKE 24579,1: OUT 255,0", "pixels at 0,3"),
    ] {
        assert_reported(&disabling("do_poke"), listing, Kind::Screen, words);
    }
}

#[test]
fn a_pixel_that_a_later_statement_clears_is_reported() {
    let listing = "10 POKE 16384,1: CLS";
    assert_reported(&disabling("do_poke"), listing, Kind::Screen, "after 10:1");
}

#[test]
fn another_border_or_video_mode_is_reported() {
    for (listing, words) in [
        ("10 OUT 254,2", "border 7 and mode 0, ours 2 and 0"),
        // This screen never settles, since the stack is in the second display file.
        ("10 OUT 255,2", "border 7 and mode 0, ours 7 and 2"),
    ] {
        assert_reported(&disabling("do_out"), listing, Kind::Screen, words);
    }
}

#[test]
fn a_variable_with_another_value_is_reported() {
    let listing = "10 RANDOMIZE 7: LET a=PEEK 23670";
    assert_reported(&disabling("do_randomize"), listing, Kind::Variables, "07");
}

#[test]
fn a_changed_program_or_saved_file_is_reported() {
    for listing in [
        "10 REM a\n20 POKE PEEK 23635+256*PEEK 23636+5,98",
        "10 POKE 40000,98: SAVE \"a\" CODE 40000,1",
    ] {
        assert_reported(&disabling("do_poke"), listing, Kind::Program, "62");
    }
}

#[test]
fn another_running_time_is_reported() {
    let listing = "10 FOR i=1 TO 10: PAUSE 20: NEXT i";
    assert_reported(&disabling("do_pause"), listing, Kind::Time, "frames");
}

#[test]
fn a_fault_fails_the_generated_programs() {
    let programs = Comparison::Programs(Seeds { count: 5, from: 0 });
    assert_fails_only_with(&replacing("reports", b"STOP", b"HALT"), &programs);
}

#[test]
fn swapped_cursor_keys_fail_the_generated_typing() {
    let typing = Comparison::Typing(Seeds { count: 3, from: 0 });
    assert_fails_only_with(&replacing("base_codes", b"65", b"56"), &typing);
}

#[test]
fn a_fault_that_shows_only_after_a_key_fails_a_tape() {
    let (_folder, path) = temporary_file("test.bas", "10 PAUSE 0: BORDER 2: GO TO 10");
    let tapes = Comparison::Tapes {
        paths: vec![path],
        seconds: 5,
        playing: Playing::default(),
    };
    assert_fails_only_with(&disabling("do_border"), &tapes);
}

#[test]
fn a_cartridge_that_shows_the_roms_bytes_after_a_choice_fails_unless_the_rom_is_lent() {
    const DCK_HEADER: [u8; 9] = [0, 0, 0, 0, 0, 2, 0, 0, 0];
    const AROS_HEADER: [u8; 8] = [2, 2, 0x08, 0x80, 0xEF, 1, 0, 0];
    let [low, high] = (address_of("reports") as u16 + 1).to_le_bytes();
    let code: [&[u8]; 8] = [
        &[0xF3],             // DI
        &[0x3E, 0xF7],       // LD A,$F7
        &[0xDB, 0xFE],       // IN A,($FE)
        &[0xE6, 0x04],       // AND 4, which is the key 3
        &[0x20, 0xF8],       // JR NZ, back to LD A,$F7
        &[0x3A, low, high],  // LD A,(reports+1)
        &[0x32, 0x00, 0x40], // LD ($4000),A
        &[0x18, 0xFE],       // JR $
    ];
    let mut file = [&DCK_HEADER[..], &AROS_HEADER, &code.concat()].concat();
    file.resize(DCK_HEADER.len() + 0x2000, 0);
    let (_folder, path) = temporary_file("test.dck", file);
    let cartridges = |lend_rom| Comparison::Cartridges {
        paths: vec![path.clone()],
        seconds: 0,
        keys: Vec::new(),
        playing: Playing {
            lend_rom,
            ..Playing::default()
        },
    };
    assert_fails_only_with(&misspelling_ok(), &cartridges(false));
    assert!(passes(&cartridges(true), &misspelling_ok()).unwrap());
}

/// Our firmware, with each line of the font changed. `change` also gets the character's code.
fn with_font(change: impl Fn(u8, u8) -> u8) -> Rom {
    let mut image = *images::FIRMWARE;
    let glyphs = image[address_of("font")..Rom::HOME_SIZE].chunks_mut(font::GLYPH_SIZE);
    for (glyph, code) in glyphs.zip(font::FIRST_CODE..) {
        glyph
            .iter_mut()
            .for_each(|line| *line = change(code, *line));
    }
    Rom::new(&image)
}

fn with_short_underscore() -> Rom {
    with_font(|code, line| if code == b'_' { line & 0x7E } else { line })
}

fn passes_playing(genuine: &Rom, listing: &str, playing: Playing) -> bool {
    let (_folder, path) = temporary_file("test.bas", listing);
    let tapes = Comparison::Tapes {
        paths: vec![path],
        seconds: 5,
        playing,
    };
    passes(&tapes, genuine).unwrap()
}

fn as_shipped() -> Playing {
    Playing {
        as_shipped: true,
        ..Playing::default()
    }
}

#[test]
fn a_short_underscore_fails_only_as_shipped() {
    let rules_a_line = "10 PRINT \"____\"";
    // 16127 is the address of the underscore's last line.
    let paints_with_it = "10 PAPER 7*(PEEK 16127=255): CLS\n20 GO TO 20";
    let branches_on_it = "10 IF PEEK 16127=255 THEN STOP";
    for listing in [rules_a_line, paints_with_it, branches_on_it] {
        let faulty = with_short_underscore();
        assert!(passes_playing(&faulty, listing, Playing::default()));
        assert!(!passes_playing(&faulty, listing, as_shipped()), "{listing}");
        assert!(passes_playing(&rom::built_in(), listing, as_shipped()));
    }
}

#[test]
fn as_shipped_other_letters_pass_and_other_text_fails() {
    let listing = "10 FOR c=32 TO 122: PRINT CHR$ c;INVERSE 1;CHR$ c;: NEXT c\n\
        20 PRINT OVER 1;AT 1,0;\"overprinted\"";
    let light = || Playing {
        light: true,
        ..as_shipped()
    };
    assert!(passes_playing(&rom::built_in(), listing, light()));
    assert!(!passes_playing(&misspelling_ok(), listing, light()));
}

#[test]
fn both_screens_of_a_program_that_differs_are_saved() {
    let folder = TempDir::new().unwrap();
    let saving = || Playing {
        screenshots: Some(folder.path().into()),
        ..as_shipped()
    };
    let path = folder.path().join("test.bas.png");
    passes_playing(&rom::built_in(), "10 BORDER 2", saving());
    assert!(!path.exists());
    passes_playing(&with_short_underscore(), "10 PRINT \"_\"", saving());
    assert!(png::decode(&fs::read(path).unwrap(), WIDTH, 2 * HEIGHT).is_ok());
}

#[test]
fn one_line_at_another_speed_fails_the_pace() {
    let (_folder, listing) = temporary_file("test.bas", "10 PAUSE 20\n20 REM");
    assert_fails_only_with(&disabling("do_pause"), &Comparison::Pace { listing });
}

#[test]
fn a_listing_with_no_line_to_time_fails_the_pace() {
    let (_folder, listing) = temporary_file("test.bas", "10 REM");
    let error = passes(&Comparison::Pace { listing }, &rom::built_in()).unwrap_err();
    assert!(error.to_string().contains("no line was timed"), "{error}");
}

/// Whether an image passes that is blank but for these bytes of ours, at another address.
fn passes_sharing(start: usize, length: usize) -> bool {
    let mut image = [0; Rom::SIZE];
    image[0x5000..][..length].copy_from_slice(&images::FIRMWARE[start..][..length]);
    passes(&Comparison::Bytes, &Rom::new(&image)).unwrap()
}

#[test]
fn sixteen_shared_bytes_fail_unless_they_are_in_a_dictated_table() {
    assert!(passes_sharing(address_of("do_beep"), 14));
    assert!(!passes_sharing(address_of("do_beep"), 16));
    assert!(passes_sharing(address_of("keywords"), 100));
}

#[test]
fn shared_bytes_that_adjoin_a_dictated_table_fail() {
    assert!(!passes_sharing(address_of("keywords") - 40, 140));
}

#[test]
fn a_spectrums_rom_is_compared_with_the_spectrum_firmware() {
    let programs = Comparison::Programs(Seeds { count: 4, from: 0 });
    let mut home = *images::SPECTRUM;
    assert!(passes(&programs, &rom::built_in().with_home(&home)).unwrap());
    home[usize::from(firmware_map::SPECTRUM.known_address("print_number"))] = RET;
    assert!(!passes(&programs, &rom::built_in().with_home(&home)).unwrap());
}
