//! The built files in the project are those that their sources give.

use std::fs;

use crate::support::{Desk, Outcome, in_project};

#[test]
fn the_firmware_image_matches_its_source() {
    let desk = Desk::new();
    let built = Outcome::of(desk.command(&in_project("scripts/build-firmware")).arg("."));
    assert_eq!(built.status, 0, "{}", built.messages);
    for name in ["firmware.rom", "firmware.sym"] {
        let kept = fs::read(in_project(&format!("assets/firmware/{name}"))).unwrap();
        assert!(
            desk.read(name) == kept,
            "{name} is stale: run scripts/build-firmware"
        );
    }
}

#[test]
fn each_built_in_tape_matches_its_listing() {
    for name in ["abashi", "yatz"] {
        let desk = Desk::new();
        let listing = in_project(&format!("tapes/{name}.bas"));
        desk.ts2068(&["tokenize", &listing, "-o", "new.tap", "--line", "1"])
            .succeeded();
        assert!(
            desk.read("new.tap") == fs::read(in_project(&format!("tapes/{name}.tap"))).unwrap(),
            "tapes/{name}.tap is stale: the top of its listing says how to make it"
        );
    }
}
