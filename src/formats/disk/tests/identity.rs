use super::*;
use crate::formats::disk::catalog::MAX_FILES;
use crate::formats::disk::{DiskFormat, aerco, dsk, identify, larken, oliger};

fn refusal(image: &[u8]) -> String {
    read(image).unwrap_err().to_string()
}

#[test]
fn an_empty_disk_of_each_dos_has_its_title_and_no_files() {
    for dos in [Dos::Larken, Dos::Oliger, Dos::Aerco, Dos::Tos] {
        let image = builder::image(dos, &[]);
        let disk = read(&image).unwrap();
        assert_eq!((disk.dos, &disk.title[..]), (dos, builder::TITLE));
        check(&image, &[], &[], &[]);
    }
}

#[test]
fn the_fuzzers_samples_hold_whole_files() {
    for image in builder::samples() {
        let files = read(&image).unwrap().files;
        let is_whole = |file: &DiskFile| file.data.is_ok() || file.name == b"1";
        assert!(files.len() > 1 && files.iter().all(is_whole));
    }
}

#[test]
fn cp_m_disks_are_named() {
    let aerco = builder::image(Dos::Aerco, &[]);
    let rp_m = patched(&aerco, aerco::BOOT_CODE, b"\xF3\x31\0");
    let tos = builder::image(Dos::Tos, &[]);
    let zebra = patched(
        &tos,
        find(&tos, b"\xFFTEST"),
        b"\0PIP     COM\0\0\0\x08\x04",
    );
    for image in [rp_m, zebra] {
        assert_eq!(refusal(&image), "this is a CP/M disk, which cannot be read");
    }
}

#[test]
fn a_ql_disk_is_named() {
    let image = patched(&vec![0; 720 * SECTOR_SIZE], 0, b"QL5A");
    assert_eq!(
        refusal(&image),
        "this is a Sinclair QL disk, which cannot be read"
    );
}

#[test]
fn a_dsk_that_ends_before_its_directory_is_not_called_cp_m() {
    let image = builder::image(Dos::Tos, &[]);
    for size in [dsk::EXTENDED_SIGNATURE.len(), 10_000] {
        let expected = DiskFormat::Foreign("the start of a DSK image");
        assert_eq!(identify(&image[..size]), Some(expected));
    }
}

#[test]
fn other_bytes_are_no_disk() {
    let size = builder::RAW_SIZE;
    let short_jump = patched(&noise("rom", 16_384), 0, aerco::FIRST_JUMP);
    for bytes in [
        vec![],
        vec![0; size],
        vec![BLANK; size],
        noise("any", size),
        short_jump,
    ] {
        assert_eq!(refusal(&bytes), "this is no disk image");
    }
}

#[test]
fn an_image_may_have_4_mb() {
    let mut image = builder::image(Dos::Larken, &[]);
    image.resize(4 << 20, BLANK);
    assert!(read(&image).is_ok());
    image.push(BLANK);
    assert_eq!(refusal(&image), "it is over the limit of 4 MB");
}

#[test]
fn the_list_of_files_has_a_limit() {
    let cells = b"\xFFa.C1     \xFD\xF9".repeat(MAX_FILES + 1);
    let cells = [&cells[..], &[larken::DIRECTORY_END]].concat();
    let image = patched(
        &builder::image(Dos::Larken, &[]),
        builder::LARKEN_DIRECTORY,
        &cells,
    );
    let disk = read(&image).unwrap();
    assert_eq!(disk.files.len(), 256);
    assert_eq!(disk.damage, ["only the first 256 files are listed"]);
}

#[test]
fn entries_for_the_same_tracks_cannot_give_more_than_4_mb() {
    let image = builder::image(Dos::Oliger, &[code("big", 60_000)]);
    let entries = image[oliger::DIRECTORY..][..oliger::ENTRY_SIZE].repeat(71);
    let entries = [&entries[..], &[oliger::DIRECTORY_END]].concat();
    check(
        &patched(&image, oliger::DIRECTORY, &entries),
        &vec![code("big", 60_000); 71],
        &["big is past the limit of 4 MB for all files"; 2],
        &[],
    );
}
