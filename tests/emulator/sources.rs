//! The project's own files: built ones match their sources, and imports point one way.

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

#[test]
fn no_module_imports_from_a_layer_above_it() {
    let layers = [
        "machine basic console",
        "formats",
        "operator",
        "script",
        "compare emulator fuzzing terminal window",
        "cli",
    ];
    let layer_of = |name: &str| {
        layers
            .iter()
            .position(|layer| layer.split(' ').any(|own| own == name))
    };
    let source = in_project("src");
    let files = walkdir::WalkDir::new(&source)
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    for file in files.filter(|file| file.is_file() && !file.ends_with("tests.rs")) {
        let top = file.strip_prefix(&source).unwrap().iter().next().unwrap();
        let module = top.to_str().unwrap().trim_end_matches(".rs");
        for after in fs::read_to_string(&file).unwrap().split("crate::").skip(1) {
            let (path, _) = after.split_once([':', ';']).unwrap();
            for name in path
                .split(|c: char| !c.is_alphabetic())
                .filter(|name| !name.is_empty())
            {
                let is_below = layer_of(name).is_some_and(|layer| Some(layer) < layer_of(module));
                assert!(
                    name == module || is_below,
                    "{} imports {name}",
                    file.display()
                );
            }
        }
    }
}
