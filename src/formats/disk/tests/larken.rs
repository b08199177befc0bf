use super::*;
use crate::formats::disk::builder::LARKEN_DIRECTORY as DIRECTORY;
use crate::formats::disk::larken::{CYLINDERS, FILE_LENGTH, FREE_MAP, IN_USE, NAME_MARK, TITLE};

/// The files take the tracks with indexes 1, 2, 3 to 5, and 6.
fn disk() -> (Vec<u8>, [DiskFile; 4]) {
    let files = [
        program("menu.B1", 10, 20),
        code("font.C1", 768),
        code("big.C1", 12_000),
        program("last.B1", NO_START_LINE, 30),
    ];
    (builder::image(Dos::Larken, &files), files)
}

#[test]
fn the_extension_gives_each_files_kind() {
    let state = |name| file(name, FileKind::State, 0x57DA, &noise(name, 7000));
    let files = [
        with_variable(program("a.B1", 1, 200)),
        program("a.B2", NO_START_LINE, 1),
        screen("a.C1"),
        code("README", 10),
        file("a.A1", FileKind::Numbers, 0x8100, b"\x01\x01\0\0\0\x07\0\0"),
        file("a.A$", FileKind::Characters, 0xC100, ARRAY),
        state("AUTOSTART"),
        state("NMI-S1.CM"),
    ];
    check(&builder::image(Dos::Larken, &files), &files, &[], &[]);
}

#[test]
fn a_header_holds_the_line_before_the_start() {
    let image = patched(&disk().0, TRACK_SIZE + 0x11, &[99, 0]);
    assert_eq!(read(&image).unwrap().files[0].start, 100);
}

#[test]
fn the_title_loses_its_layout() {
    let image = patched(
        &disk().0,
        TITLE,
        b"  CLUB   disk-------No. 1 - side-A---\0old",
    );
    assert_eq!(read(&image).unwrap().title, b"CLUB disk No. 1 - side-A");
}

#[test]
fn the_free_map_may_have_any_length_and_a_mark_at_its_end() {
    let (image, files) = disk();
    for (length, end) in [
        (40, &[][..]),
        (80, &[]),
        (165, &[]),
        (165, &[NAME_MARK]),
        (244, &[]),
    ] {
        let mut start = [&vec![IN_USE; length], end, &image[DIRECTORY..TITLE]].concat();
        start.resize(TITLE - FREE_MAP, 0);
        check(&patched(&image, FREE_MAP, &start), &files, &[], &[]);
    }
}

#[test]
fn an_erased_file_is_not_listed() {
    let (image, files) = disk();
    check(
        &patched(&image, DIRECTORY + 1, &[0xFE]),
        &files[1..],
        &[],
        &[],
    );
}

#[test]
fn names_alike_keep_their_own_bytes() {
    let files = [code("a.C1", 100), code("A.C1", 100), code("a.C1", 200)];
    check(&builder::image(Dos::Larken, &files), &files, &[], &[]);
}

#[test]
fn an_image_of_one_side_gives_the_files_on_that_side() {
    let (image, files) = disk();
    let damaged = [
        "menu.B1 lacks track 0 of side 1, which is not in the image",
        "big.C1 lacks track 1 of side 1, which is not in the image",
    ];
    check(&side_0(&image), &files, &damaged, &[ONE_SIDED]);
}

#[test]
fn a_halved_image_gives_the_files_on_even_tracks() {
    let files = [
        code("a.C1", 9),
        code("b.C1", 6000),
        code("c.C1", 6000),
        code("d.C1", 9),
    ];
    let image = patched(&builder::image(Dos::Larken, &files), CYLINDERS, &[80]);
    let damaged = [
        "b.C1 lacks track 1, which is not in the image",
        "d.C1 lacks track 3, which is not in the image",
    ];
    check(&halved(&image), &files, &damaged, &[HALVED]);
}

#[test]
fn a_truncated_image_gives_the_files_before_the_cut() {
    let (image, files) = disk();
    let damaged = [
        "big.C1 lacks part of track 2, which is not in the image",
        "last.B1 lacks track 3, which is not in the image",
    ];
    check(&image[..4 * TRACK_SIZE + 1000], &files, &damaged, &[SHORT]);
}

#[test]
fn a_lost_or_repeated_sector_damages_only_its_own_file() {
    let (image, files) = disk();
    let damaged = ["big.C1 uses track 2, near which sectors have slipped"];
    check(&without_sector(&image, 4, 5), &files, &damaged, &[SLIPPED]);
    check(
        &with_sector_twice(&image, 4, 5),
        &files,
        &damaged,
        &[SLIPPED],
    );
}

#[test]
fn files_are_found_after_a_lost_track() {
    let (image, files) = disk();
    let damaged = ["font.C1 lacks track 1, which holds something else"];
    check(
        &with_tracks(&image, |index| index != 2),
        &files,
        &damaged,
        &[SLIPPED],
    );
}

#[test]
fn each_kind_of_filler_is_damage() {
    let (image, files) = disk();
    for filler in [b"\xE5".as_slice(), b"\xF6", b"-=[BAD SECTOR]=-"] {
        let damaged = ["big.C1 has a blank or unread sector on track 2"];
        check(
            &with_sector_filled(&image, 4, 9, filler),
            &files,
            &damaged,
            &[],
        );
        check(&with_sector_filled(&image, 2, 2, filler), &files, &[], &[]);
    }
}

#[test]
fn a_track_from_another_save_of_the_file_is_damage() {
    let (image, files) = disk();
    let image = patched(&image, 4 * TRACK_SIZE + FILE_LENGTH, &[0]);
    let damaged = ["big.C1 has a header on track 2 that does not fit it"];
    check(&image, &files, &damaged, &[]);
}

#[test]
fn a_lost_sector_of_the_directory_is_noted() {
    let files: Vec<_> = (0..30).map(|n| code(&format!("{n}.C1"), 9)).collect();
    let image = with_sector_filled(&builder::image(Dos::Larken, &files), 0, 1, &[0]);
    let disk = read(&image).unwrap();
    assert_eq!(disk.damage, [DAMAGED_DIRECTORY]);
    assert_eq!(disk.files, [&files[..10], &files[25..]].concat());
}
