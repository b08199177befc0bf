//! The project's own files: built ones match their sources, imports point one way, and
//! the core has no I/O.

use std::fs;
use std::path::PathBuf;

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

/// From the bottom up. A module may import only from the layers before its own.
const LAYERS: [&str; 16] = [
    "dialect digest",
    "machine basic printable",
    "message",
    "formats",
    "firmware",
    "media",
    "debugger",
    "operator",
    "notation storage",
    "store",
    "outputs",
    "session",
    "host",
    "script",
    "compare desktop emulator fuzzing terminal web",
    "cli",
];

fn layer_of(module: &str) -> Option<usize> {
    LAYERS
        .iter()
        .position(|layer| layer.split(' ').any(|own| own == module))
}

/// Each source file's path within `src`, its top module, and its text without its tests.
fn product_code() -> Vec<(String, String, String)> {
    let source = in_project("src");
    let files = walkdir::WalkDir::new(&source)
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    let read = |file: PathBuf| {
        let name = file
            .strip_prefix(&source)
            .unwrap()
            .to_str()?
            .strip_suffix(".rs")?;
        let module = name.split(['/', '\\']).next()?;
        let text = fs::read_to_string(&file).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next()?;
        let is_test = name.contains("test") && module != "cli" || name.ends_with("vectors");
        (!is_test).then(|| (name.to_string(), module.to_string(), code.to_string()))
    };
    files.filter_map(read).collect()
}

#[test]
fn no_module_imports_from_a_layer_above_it() {
    for (file, module, code) in product_code() {
        for after in code.replace("pub(in crate::", "").split("crate::").skip(1) {
            let (path, _) = after.split_once([':', ';']).unwrap();
            for name in path
                .split(|c: char| !c.is_alphabetic())
                .filter(|name| !name.is_empty())
            {
                let is_below = layer_of(name).is_some_and(|layer| Some(layer) < layer_of(&module));
                assert!(name == module || is_below, "{file} imports {name}");
            }
        }
    }
}

#[test]
fn the_core_touches_no_file_clock_thread_signal_or_console() {
    let modules = [
        "fs",
        "env",
        "process",
        "thread",
        "net",
        "tempfile",
        "directories",
        "signal_hook",
        "walkdir",
    ];
    let types = ["Instant", "SystemTime", "UNIX_EPOCH"];
    // Of `Path`'s methods, these ask the file system.
    let path_calls = [
        ".exists()",
        ".is_file()",
        ".is_dir()",
        ".is_symlink()",
        ".metadata()",
        ".canonicalize()",
        ".read_dir()",
    ];
    let calls = [
        "path::absolute",
        "stdin()",
        "stdout()",
        "stderr()",
        "print!",
        "println!",
    ];
    let mut core = product_code();
    core.retain(|(_, module, _)| {
        layer_of(module).is_some_and(|layer| Some(layer) < layer_of("host"))
    });
    assert!(core.len() > 100);
    for (file, _, code) in core {
        for line in code
            .lines()
            .filter(|line| !line.trim_start().starts_with("//"))
        {
            let mut words = line.split(|c: char| !c.is_alphanumeric() && c != '_');
            let is_path =
                |word: &str| line.contains("std::") || line.contains(&format!("{word}::"));
            let is_impure = words
                .any(|word| types.contains(&word) || modules.contains(&word) && is_path(word))
                || calls.iter().any(|call| line.contains(call))
                || code.contains("Path") && path_calls.iter().any(|call| line.contains(call));
            assert!(!is_impure, "{file}: {line}");
        }
    }
}
