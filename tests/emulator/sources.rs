//! The project's own files: built ones match their sources, imports point one way, and
//! the core has no I/O and is the same in every build.

mod modules;

use std::collections::BTreeSet;
use std::fs;

use crate::support::{Desk, Outcome, in_project};
use modules::{ModulePath, Modules};

#[test]
#[cfg_attr(windows, ignore = "runs a shell script")]
fn the_firmware_image_matches_its_source() {
    let desk = Desk::new();
    let built = Outcome::of(desk.command(&in_project("scripts/build-firmware")).arg("."));
    assert_eq!(built.status, 0, "{}", built.messages);
    for name in [
        "firmware.rom",
        "firmware.sym",
        "spectrum.rom",
        "spectrum.sym",
    ] {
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
    "collection notation storage",
    "store",
    "outputs",
    "session",
    "host",
    "script survey",
    "compare desktop emulator fuzzing shell terminal web",
    "cli",
];

fn layer_of(module: &str) -> Option<usize> {
    LAYERS
        .iter()
        .position(|layer| layer.split(' ').any(|name| name == module))
}

/// The name and the code of each module below `host`.
fn core_modules() -> Vec<(String, String)> {
    let is_core = |top: &String| layer_of(top).is_some_and(|layer| Some(layer) < layer_of("host"));
    let mut modules = Modules::read().0;
    modules.retain(|path, _| path.first().is_some_and(is_core));
    assert!(modules.len() > 100);
    let named = modules
        .into_iter()
        .map(|(path, code)| (path.join("/"), code));
    named.collect()
}

#[test]
fn no_module_imports_from_a_layer_above_it() {
    let modules = Modules::read();
    for path in modules.0.keys() {
        let Some(top) = path.first() else { continue };
        for imported in modules.imported_by(path) {
            let Some(name) = imported.first() else {
                continue;
            };
            let is_below = layer_of(name).is_some_and(|layer| Some(layer) < layer_of(top));
            assert!(name == top || is_below, "{} imports {name}", path.join("/"));
        }
    }
}

/// Pairs of modules with one parent, of which the first, or a module within it, imports the second.
/// A module's use of its parent, as for an `impl` block, makes no pair.
fn imports_between_siblings() -> BTreeSet<(ModulePath, ModulePath)> {
    let (modules, mut pairs) = (Modules::read(), BTreeSet::new());
    for from in modules.0.keys() {
        for to in modules.imported_by(from) {
            if let Some(fork) = from.iter().zip(&to).position(|(one, other)| one != other) {
                pairs.insert((from[..=fork].to_vec(), to[..=fork].to_vec()));
            }
        }
    }
    pairs
}

#[test]
fn no_sibling_modules_import_each_other_in_a_circle() {
    let imports = imports_between_siblings();
    assert!(imports.len() > 500);
    let leads_to = |start: &ModulePath, goal: &ModulePath| {
        let (mut seen, mut next) = (BTreeSet::new(), vec![start]);
        while let Some(module) = next.pop() {
            let onward = imports
                .iter()
                .filter(|(from, to)| from == module && seen.insert(to));
            next.extend(onward.map(|(_, to)| to));
        }
        seen.contains(goal)
    };
    let in_circles: Vec<String> = imports
        .iter()
        .filter(|(from, to)| leads_to(to, from))
        .map(|(from, to)| format!("{} imports {}", from.join("/"), to.join("/")))
        .collect();
    assert!(in_circles.is_empty(), "{in_circles:#?}");
}

/// The CPU's handlers call one another in tail position. WebAssembly does not promise that such a
/// call is a jump, so there they run in a loop, which on other hosts is slower.
const THE_ONE_PLATFORM_TEST: (&str, &str) = (
    "machine/cpu/handlers",
    r#"const IS_WASM: bool = cfg!(target_family = "wasm");"#,
);

#[test]
fn the_core_is_the_same_for_every_feature_and_platform() {
    let is_conditional = |line: &str| {
        let mut words = line.split(|c: char| !c.is_alphanumeric() && c != '_');
        let for_tests = ["(test)", "(fuzzing)", "(any(test, fuzzing))"];
        words.any(|word| word == "cfg" || word.starts_with("cfg_"))
            && !for_tests.iter().any(|allowed| {
                line.replace("cfg!", "cfg")
                    .contains(&format!("cfg{allowed}"))
            })
    };
    let mut found = Vec::new();
    for (module, code) in core_modules() {
        for line in code.lines() {
            let is_javascript = line.contains("wasm_bindgen") || line.contains("js_sys");
            if (is_conditional(line) || is_javascript) && (&*module, line) != THE_ONE_PLATFORM_TEST
            {
                found.push(format!("{module}: {}", line.trim()));
            }
        }
    }
    assert!(found.is_empty(), "{found:#?}");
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
    for (file, code) in core_modules() {
        for line in code.lines() {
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
