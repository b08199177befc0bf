//! Fuzzes one kind of input. `scripts/fuzz` runs it, and names the kind by the corpus folder.

#![no_main]

#[path = "../../emulator/making.rs"]
#[expect(dead_code, reason = "the tests use more of it")]
mod making;
mod seeds;

use std::path::PathBuf;
use std::sync::OnceLock;
use std::{env, fs};

use ts2068::fuzzing;

type Target = fn(&[u8]);

static TARGET: OnceLock<Target> = OnceLock::new();

/// Chooses the target, and puts valid files in its corpus.
fn start() -> Target {
    let corpus = PathBuf::from(env::var_os("TS2068_CORPUS").expect("scripts/fuzz sets this"));
    let (target, seeds): (Target, _) = match corpus.file_name().and_then(|name| name.to_str()) {
        Some("tapes") => (fuzzing::file, seeds::tapes()),
        Some("disks") => (fuzzing::disk, fuzzing::disk_samples()),
        Some("cartridges") => (fuzzing::file, seeds::cartridges()),
        Some("snapshots") => (snapshot, seeds::snapshots(&corpus)),
        Some("listings") => (fuzzing::listing, seeds::listings()),
        Some("code") => (fuzzing::machine_code, seeds::machine_code()),
        Some("scripts") => (fuzzing::script, seeds::scripts()),
        Some("settings") => (fuzzing::settings, seeds::settings()),
        Some("index") => (fuzzing::archive_index, seeds::archive_indexes()),
        _ => panic!("{} names no kind of input", corpus.display()),
    };
    for (number, seed) in seeds.iter().enumerate() {
        fs::write(corpus.join(format!("seed-{number}")), seed).unwrap();
    }
    target
}

/// Mutations would not get past the checksum of our own SZX block, so that is packed here.
fn snapshot(bytes: &[u8]) {
    match bytes.strip_prefix(seeds::BARE_DETAILS) {
        Some(details) => fuzzing::file(&seeds::szx_with(details)),
        None => fuzzing::file(bytes),
    }
}

libfuzzer_sys::fuzz_target!(init: TARGET.get_or_init(start), |bytes: &[u8]| {
    TARGET.wait()(bytes)
});
