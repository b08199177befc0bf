use super::*;
use crate::formats::disk::dsk::{
    ITEM_SIZE, PAGE_SIZE, SECTOR_COUNT, SECTOR_LIST, STATUS, TRACK_SIZES,
};
use crate::formats::disk::tos::{ENTRY_SIZE, EXTENT_SIZE, SECTORS_PER_TRACK};

/// The builder's sectors are a page each, and follow a page of header.
fn track_offset(track: usize) -> usize {
    PAGE_SIZE + track * (1 + SECTORS_PER_TRACK) * PAGE_SIZE
}

fn item_offset(track: usize, place: usize) -> usize {
    track_offset(track) + SECTOR_LIST + place * ITEM_SIZE
}

fn entry_offset(index: usize) -> usize {
    track_offset(4) + PAGE_SIZE + index * ENTRY_SIZE
}

/// Takes a sector out as an imager does, from the track's list and its size too.
fn without(image: &[u8], track: usize, place: usize) -> Vec<u8> {
    let mut image = image.to_vec();
    let start = track_offset(track);
    image[item_offset(track, place)..start + PAGE_SIZE].rotate_left(ITEM_SIZE);
    image[start + SECTOR_COUNT] -= 1;
    image[TRACK_SIZES + track] -= 1;
    image.drain(start + (1 + place) * PAGE_SIZE..start + (2 + place) * PAGE_SIZE);
    image
}

fn inside(folders: &[&str], file: DiskFile) -> DiskFile {
    let folders = folders.iter().map(|&folder| folder.into()).collect();
    DiskFile { folders, ..file }
}

/// The directory is track 4. The files take blocks 4 to 5, 6 to 25, and 26.
fn disk() -> (Vec<u8>, [DiskFile; 3]) {
    let files = [
        program("START", 1, 30),
        code("BIG.COD", 20_000),
        code("LAST", 300),
    ];
    (builder::image(Dos::Tos, &files), files)
}

#[test]
fn the_header_gives_each_files_kind() {
    let files = [
        with_variable(program("A.BAS", 10, 400)),
        program("B", NO_START_LINE, 1),
        file("N", FileKind::Numbers, 0x8200, b"\x01\x01\0\0\0\x07\0\0"),
        file("S", FileKind::Characters, 0xC300, ARRAY),
        screen("A.SCR"),
        file("A.TXT", FileKind::Data, 0, b"A file with no header"),
    ];
    check(&builder::image(Dos::Tos, &files), &files, &[], &[]);
}

#[test]
fn a_file_may_end_at_the_edge_of_a_sector_or_an_extent() {
    let sizes = [255, 256, 257, EXTENT_SIZE, EXTENT_SIZE + 1, 2 * EXTENT_SIZE];
    let files = sizes.map(|size| code(&size.to_string(), size - 5));
    check(&builder::image(Dos::Tos, &files), &files, &[], &[]);
}

#[test]
fn folders_keep_names_alike_apart() {
    let files = [
        code("A", 20_000),
        inside(&["GAMES"], code("A", 20_001)),
        inside(&["GAMES", "OLD"], code("A", 20_002)),
    ];
    check(&builder::image(Dos::Tos, &files), &files, &[], &[]);
}

#[test]
fn sectors_are_found_by_their_ids_in_any_order() {
    let (mut image, files) = disk();
    image[item_offset(5, 0)..item_offset(5, 16)].rotate_left(3 * ITEM_SIZE);
    image[track_offset(5) + PAGE_SIZE..track_offset(6)].rotate_left(3 * PAGE_SIZE);
    check(&image, &files, &[], &[]);
}

#[test]
fn a_plain_dsk_is_read_too() {
    let (image, files) = disk();
    let image = patched(
        &patched(&image, 0, b"MV - CPCEMU Disk"),
        0x32,
        &[0, 17, 0, 0],
    );
    check(&image, &files, &[], &[]);
}

#[test]
fn attributes_are_no_part_of_a_name_and_erased_files_are_not_listed() {
    let (mut image, files) = disk();
    image[entry_offset(2) + 9] |= 0x80;
    image[entry_offset(4)] = BLANK;
    check(&image, &files[..2], &[], &[]);
}

#[test]
fn a_missing_sector_damages_only_its_own_file() {
    let (image, files) = disk();
    let damaged = ["BIG.COD lacks sector 5 of track 6, which is not in the image"];
    check(&without(&image, 6, 3), &files, &damaged, &[]);
    check(&without(&image, 2, 3), &files, &[], &[]);
}

#[test]
fn a_sector_that_failed_its_check_or_is_blank_is_damage() {
    let (image, files) = disk();
    let failed = patched(&image, item_offset(5, 1) + STATUS, &[0x20, 0x20]);
    let damaged = ["START lacks sector 7 of track 5, which was read with an error"];
    check(&failed, &files, &damaged, &[]);
    let blank = patched(&image, track_offset(6) + PAGE_SIZE, &[BLANK; PAGE_SIZE]);
    check(
        &blank,
        &files,
        &["BIG.COD has a blank or unread sector in block 8"],
        &[],
    );
}

#[test]
fn a_track_of_the_wrong_size_does_not_hide_those_after_it() {
    let (mut image, files) = disk();
    image.drain(track_offset(7) - PAGE_SIZE..track_offset(7));
    let damaged = ["BIG.COD lacks sector 0 of track 6, which has slipped in the image"];
    check(&image, &files, &damaged, &[SHORT]);
}

#[test]
fn a_truncated_image_gives_the_files_before_the_cut() {
    let (image, files) = disk();
    let damaged = [
        "BIG.COD lacks sector 7 of track 7, which is not in the image",
        "LAST lacks sector 8 of track 10, which is not in the image",
    ];
    check(&image[..track_offset(7) + 600], &files, &damaged, &[SHORT]);
}

#[test]
fn a_file_that_has_lost_either_extent_is_named() {
    let (image, [start, big, last]) = disk();
    let damaged = ["BIG.COD lacks a part whose entry is not in the directory"];
    let erased = |index| patched(&image, entry_offset(index), &[BLANK]);
    check(
        &erased(3),
        &[start.clone(), big.clone(), last.clone()],
        &damaged,
        &[],
    );
    check(&erased(2), &[start, last, big], &damaged, &[]);
}

#[test]
fn a_bad_list_of_blocks_is_damage() {
    let (image, files) = disk();
    for (block, cause) in [
        (0, "LAST is longer than the blocks that it has"),
        (1, "LAST points at the directory"),
        (4, "LAST points at another file's blocks"),
        (
            200,
            "LAST lacks sector 0 of track 54, which is not in the image",
        ),
    ] {
        check(
            &patched(&image, entry_offset(4) + 0x10, &[block]),
            &files,
            &[cause],
            &[],
        );
    }
}

#[test]
fn files_outlive_the_sector_that_held_their_folder_and_the_title() {
    let file = |folder, n: usize| inside(&[folder], code(&format!("F{n}"), 9));
    let files: Vec<_> = (0..9).map(|n| file("GAMES", n)).collect();
    let image = without(&builder::image(Dos::Tos, &files), 4, 0);
    let rest: Vec<_> = (6..9).map(|n| file("FOLDER1", n)).collect();
    check(&image, &rest, &[], &[DAMAGED_DIRECTORY]);
}

#[test]
fn the_leftovers_of_an_erased_folder_are_noted_but_not_listed() {
    let (image, files) = disk();
    let note = "some files are left out, because their folder is not in the directory";
    check(
        &patched(&image, entry_offset(4), &[7]),
        &files[..2],
        &[],
        &[note],
    );
}

#[test]
fn a_line_of_a_false_length_is_whole_only_if_the_controller_checked_it() {
    let files = [file(
        "LOADER",
        FileKind::Program,
        1,
        b"\0\x01\xFF\xFF\xEF\"\"\xAF\r",
    )];
    check(&builder::image(Dos::Tos, &files), &files, &[], &[]);
    let damaged = ["LOADER has a broken BASIC line at byte 0"];
    check(&builder::image(Dos::Oliger, &files), &files, &damaged, &[]);
}
