use super::*;
use crate::formats::disk::aerco::{DIRECTORY, ENTRY_SIZE};

/// The files take tracks 1, 2, 3 to 4, 5 to 6, and 7, all on side 0.
fn disk() -> (Vec<u8>, [DiskFile; 5]) {
    let files = [
        program("first.bas", 1, 30),
        program("boot.bas", 10, 20),
        screen("title.scr"),
        code("big.bin", 9000),
        program("last.bas", NO_START_LINE, 40),
    ];
    (builder::image(Dos::Aerco, &files), files)
}

#[test]
fn the_type_gives_the_extension_and_one_name_may_have_several() {
    let files = [
        with_variable(program("Mail Merge.bas", 100, 300)),
        file(
            "a.dat",
            FileKind::Numbers,
            0x8200,
            b"\x01\x01\0\0\0\x07\0\0",
        ),
        file("a.chr", FileKind::Characters, 0xC300, ARRAY),
        code("a.bin", TRACK_SIZE - 17),
        code("a.bin", TRACK_SIZE - 16),
        screen("a.scr"),
        file("a.aro", FileKind::Data, 0, b"cartridge"),
        file("a.var", FileKind::Variables, 0, b"a\0\0\x01\0\0\x80"),
    ];
    check(&builder::image(Dos::Aerco, &files), &files, &[], &[]);
}

#[test]
fn a_file_runs_on_from_the_end_of_side_0_to_the_start_of_side_1() {
    let files = ["a.bin", "b.bin", "c.bin", "d.bin"].map(|name| code(name, 60_000));
    let image = builder::image(Dos::Aerco, &files);
    assert_eq!(
        image[DIRECTORY + 3 * ENTRY_SIZE + 0x11..][..5],
        [37, 38, 39, 0x80, 0x81]
    );
    check(&image, &files, &[], &[]);
    let damaged = ["d.bin lacks track 0 of side 1, which is not in the image"];
    check(&side_0(&image), &files, &damaged, &[]);
}

#[test]
fn a_directory_may_have_more_than_63_entries() {
    let files: Vec<_> = (0..79).map(|n| code(&format!("{n}.bin"), 9)).collect();
    check(&builder::image(Dos::Aerco, &files), &files, &[], &[]);
}

#[test]
fn an_image_of_one_side_is_sound() {
    let (image, files) = disk();
    check(&side_0(&image), &files, &[], &[]);
}

#[test]
fn a_halved_image_gives_the_files_on_even_tracks() {
    let (image, files) = disk();
    let damaged = [
        "first.bas lacks track 1, which is not in the image",
        "title.scr lacks track 3, which is not in the image",
        "big.bin lacks track 5, which is not in the image",
        "last.bas lacks track 7, which is not in the image",
    ];
    // With side 1 unused, the even tracks are just where an image of side 0 has them.
    check(&halved(&image), &files, &damaged, &[PROBABLY_HALVED]);
}

#[test]
fn a_truncated_image_gives_the_files_before_the_cut() {
    let (image, files) = disk();
    let damaged = [
        "big.bin lacks part of track 6, which is not in the image",
        "last.bas lacks track 7, which is not in the image",
    ];
    check(&image[..12 * TRACK_SIZE + 100], &files, &damaged, &[]);
}

#[test]
fn a_screen_is_not_trusted_where_sectors_have_slipped() {
    let (image, files) = disk();
    let damaged = ["title.scr uses track 4, near which sectors have slipped"];
    check(
        &without_sector(&side_0(&image), 3, 5),
        &files,
        &damaged,
        &[SLIPPED],
    );
}

#[test]
fn a_screen_is_found_after_a_lost_track() {
    let (image, files) = disk();
    let damaged = ["first.bas lacks track 1, which holds something else"];
    let image = with_tracks(&side_0(&image), |index| index != 1);
    check(&image, &files, &damaged, &[SLIPPED]);
}

#[test]
fn a_blank_sector_damages_a_screen() {
    let (image, files) = disk();
    let damaged = ["title.scr has a blank or unread sector on track 4"];
    check(
        &with_sector_filled(&image, 8, 3, &[BLANK]),
        &files,
        &damaged,
        &[],
    );
}

#[test]
fn a_sector_that_turns_to_noise_breaks_a_program() {
    let (image, files) = disk();
    let image = patched(
        &image,
        4 * TRACK_SIZE + 140,
        &noise("slip", SECTOR_SIZE - 140),
    );
    check(
        &image,
        &files,
        &["boot.bas has a broken BASIC line at byte 100"],
        &[],
    );
}

#[test]
fn a_bad_list_of_tracks_is_damage() {
    let (image, files) = disk();
    let list = DIRECTORY + 2 * ENTRY_SIZE + 0x11;
    for (tracks, cause) in [
        ([0, 0], "title.scr has no tracks"),
        ([3, 0], "title.scr is longer than the tracks that it has"),
        ([3, 3], "title.scr lists track 3 twice"),
        ([3, 5], "title.scr shares track 5 with another file"),
    ] {
        check(&patched(&image, list, &tracks), &files, &[cause], &[]);
    }
}

#[test]
fn a_lost_sector_of_the_directory_is_noted() {
    let (image, files) = disk();
    let image = with_sector_filled(&image, 0, 2, &[BLANK]);
    check(&image, &files, &[], &[DAMAGED_DIRECTORY]);
}
