use super::*;
use crate::formats::disk::oliger::{DIRECTORY, ENTRY_SIZE};
use crate::formats::disk::oliger_slots::{STATE_ADDRESS, STATE_SIZE};

fn menu() -> DiskFile {
    program("0", 0, 25)
}

fn state(name: &str) -> DiskFile {
    file(
        name,
        FileKind::State,
        STATE_ADDRESS,
        &noise(name, STATE_SIZE),
    )
}

/// After the menu, the files take the tracks with indexes 1, 2 to 3, 4, 5 and 6.
fn disk() -> (Vec<u8>, [DiskFile; 6]) {
    let files = [
        menu(),
        program("first", 1, 40),
        code("big", 9000),
        program("second", 1, 30),
        code("font", 768),
        code("text", 2000),
    ];
    (builder::image(Dos::Oliger, &files), files)
}

#[test]
fn every_type_is_read_and_one_name_may_have_several() {
    let files = [
        with_variable(menu()),
        with_variable(program("game", 9000, 300)),
        file("game", FileKind::Numbers, 0x8200, b"\x01\x01\0\0\0\x07\0\0"),
        file("game", FileKind::Characters, 0xC300, ARRAY),
        screen("game"),
        state("game"),
        file("game", FileKind::Variables, 0, VARIABLE),
    ];
    for (cylinders, sides) in [(40, 1), (40, 2), (80, 1), (80, 2)] {
        check(
            &builder::oliger_image(&files, cylinders, sides),
            &files,
            &[],
            &[],
        );
    }
}

#[test]
fn line_4000_hex_means_no_start() {
    let image = builder::image(Dos::Oliger, &[program("a", 0x4000, 1)]);
    check(&image, &[program("a", NO_START_LINE, 1)], &[], &[]);
}

#[test]
fn a_programs_length_may_take_in_variables() {
    let mut file = with_variable(program("a", 1, 3));
    file.program_length += VARIABLE.len() as u16;
    let files = [file];
    check(&builder::image(Dos::Oliger, &files), &files, &[], &[]);
}

#[test]
fn an_image_of_one_side_gives_the_files_on_that_side() {
    let (image, files) = disk();
    let damaged = [
        "first lacks track 0 of side 1, which is not in the image",
        "big lacks track 1 of side 1, which is not in the image",
        "font lacks track 2 of side 1, which is not in the image",
    ];
    check(&side_0(&image), &files, &damaged, &[ONE_SIDED]);
}

#[test]
fn a_halved_image_gives_the_files_on_even_tracks() {
    let (image, files) = disk();
    let damaged = [
        "big lacks track 1, which is not in the image",
        "text lacks track 3, which is not in the image",
    ];
    check(
        &halved(&builder::oliger_image(&files, 80, 2)),
        &files,
        &damaged,
        &[HALVED],
    );
    check(
        &halved(&image)[..image.len() / 2],
        &files,
        &damaged,
        &[HALVED],
    );
}

#[test]
fn a_truncated_image_gives_the_files_before_the_cut() {
    let (image, files) = disk();
    let damaged = ["text lacks part of track 3, which is not in the image"];
    check(&image[..6 * TRACK_SIZE + 1999], &files, &damaged, &[SHORT]);
    check(&image[..6 * TRACK_SIZE + 2000], &files, &[], &[SHORT]);
}

#[test]
fn a_cut_in_the_last_file_does_not_make_its_neighbour_pass_for_it() {
    let files = [program("a", 1, 1), code("b", 2100), code("c", 2100)];
    let image = builder::image(Dos::Oliger, &files);
    let damaged = ["c lacks part of track 1 of side 1, which is not in the image"];
    check(&image[..3 * TRACK_SIZE + 100], &files, &damaged, &[SHORT]);
}

#[test]
fn a_few_sectors_more_or_fewer_at_the_end_do_no_harm() {
    let (image, files) = disk();
    check(&without_sector(&image, 79, 9), &files, &[], &[SHORT]);
    check(&with_sector_twice(&image, 79, 9), &files, &[], &[]);
}

#[test]
fn a_lost_sector_damages_only_its_own_file() {
    let (image, files) = disk();
    let damaged = ["big uses track 1 of side 1, near which sectors have slipped"];
    check(
        &with_sector_twice(&image, 2, 5),
        &files,
        &damaged,
        &[SLIPPED],
    );
    let damaged = ["big has a blank or unread sector on track 1 of side 1"];
    check(&without_sector(&image, 2, 5), &files, &damaged, &[SLIPPED]);
}

#[test]
fn a_repeated_sector_in_the_last_file_shows_in_the_images_size() {
    let (image, files) = disk();
    let damaged = ["text uses track 3, near which sectors have slipped"];
    check(&with_sector_twice(&image, 6, 0), &files, &damaged, &[]);
}

#[test]
fn a_blank_program_is_not_replaced_by_one_of_the_same_length() {
    let files = [program("old", 1, 5), program("new", 1, 5)];
    let image = with_sector_filled(&builder::image(Dos::Oliger, &files), 2, 0, &[BLANK]);
    check(
        &image,
        &files,
        &["new has a blank or unread sector on track 1"],
        &[],
    );
}

#[test]
fn zeros_in_a_program_break_its_lines() {
    let (image, files) = disk();
    let damaged = ["first has a broken BASIC line at byte 500"];
    check(
        &with_sector_filled(&image, 1, 1, &[0]),
        &files,
        &damaged,
        &[],
    );
}

#[test]
fn a_bad_entry_damages_only_its_own_file() {
    let (image, files) = disk();
    let font = find(&image, b"font      ");
    for (offset, bytes, cause) in [
        (
            0x0A,
            [9].as_slice(),
            "font has a type that the DOS does not have",
        ),
        (0x0C, &[0x20], "font is longer than the tracks that it has"),
        (0x11, &[0, 0], "font points at the directory"),
        (0x11, &[1, 0], "font shares track 1 with another file"),
        (
            0x11,
            &[200],
            "font lacks track 200 of side 1, which is not in the image",
        ),
    ] {
        check(
            &patched(&image, font + offset, bytes),
            &files,
            &[cause],
            &[],
        );
    }
}

#[test]
fn a_lost_sector_of_the_directory_is_noted() {
    let (image, files) = disk();
    let image = patched(&image, DIRECTORY + ENTRY_SIZE, &[BLANK; ENTRY_SIZE]);
    let rest = [&files[..2], &files[3..]].concat();
    check(&image, &rest, &[], &[DAMAGED_DIRECTORY]);
}

#[test]
fn version_1_has_a_menu_and_numbered_states() {
    let files = [menu(), state("1"), state("8"), state("9"), state("16")];
    check(&builder::oliger_version_1_image(&files), &files, &[], &[]);
}

#[test]
fn a_halved_image_of_version_1_has_only_its_menu_whole() {
    let files = [menu(), state("1"), state("3"), state("10")];
    let damaged = [
        "1 lacks track 1, which is not in the image",
        "3 lacks track 21, which is not in the image",
        "10 lacks track 11 of side 1, which is not in the image",
    ];
    let image = halved(&builder::oliger_version_1_image(&files));
    check(&image, &files, &damaged, &[PROBABLY_HALVED]);
}
