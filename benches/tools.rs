//! What a frame costs, in instructions of the host, as valgrind counts them. Unlike a time, the count
//! is the same on every run, so `.ci/run` holds it to these limits.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

const TS2068: &str = env!("CARGO_BIN_EXE_ts2068");
const BUSY: &str = "10 FOR i=1 TO 1E6: PRINT AT 0,0;i: NEXT i\n20 STOP\n";
/// The cost of starting is taken off, by running for two numbers of frames.
const FRAMES: [u32; 2] = [100, 400];
/// A build for tests takes about two thirds of this. Without the `z80` crate inlined into the CPU's
/// handlers it takes several times as many.
const MOST_FOR_BUSY_BASIC: f64 = 800_000.0;

/// Each has its name, its arguments up to the number of frames, and the most that it may cost, as a
/// share of busy BASIC. The waits for a line and an address end at their limits.
const CASES: [(&str, &[&str], &str, f64); 5] = [
    ("With coverage", &["busy.bas", "--coverage"], "wait", 1.2),
    ("With a trap at a line", &["busy.bas"], "until-line 20", 1.2),
    (
        "With a trap at an address",
        &["busy.bas"],
        "until-address 0x2000",
        1.2,
    ),
    ("At the idle prompt", &[], "wait", 0.4),
    ("Loading pulses", &["load.bas", "--real-tape"], "wait", 1.0),
];

/// The game of `workloads`, at its origin.
const GAME: &str = "game.bin@0x7000";
const GAME_FRAMES: [u32; 2] = [20, 80];
/// Each has its name, its arguments, those of the run that it is compared with, and its limit.
const GAME_CASES: [(&str, &[&str], &[&str], f64); 2] = [
    (
        "The game with a GIF, over the same without",
        &[GAME, "--gif", "game.gif"],
        &[GAME],
        5.0,
    ),
    (
        "Its profile with 10,000 constants, over one with ten",
        &[GAME, "--profile", "--symbols", "10000.map"],
        &[GAME, "--profile", "--symbols", "10.map"],
        1.5,
    ),
];

fn write_workloads(folder: &Path) -> Result<()> {
    fs::write(folder.join("busy.bas"), BUSY)?;
    let loader = "10 LOAD \"\"CODE\n#! code busy.bas 40000\n";
    fs::write(folder.join("load.bas"), loader)?;
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/workloads/game.asm");
    let mut pasmo = Command::new("pasmo");
    let status = pasmo.arg(source).arg(folder.join("game.bin")).status();
    ensure!(status.context("pasmo")?.success(), "pasmo failed");
    for count in [10, 10_000] {
        // The constants lie between the label and its code, where a search for the label meets them all.
        let mut map = String::from("game = $7000 ; addr, public\n");
        map.extend((0..count).map(|number| format!("k{number} = $7001 ; const, public\n")));
        fs::write(folder.join(format!("{count}.map")), map)?;
    }
    Ok(())
}

fn per_frame(folder: &Path, arguments: &[&str], command: &str, frames: [u32; 2]) -> Result<f64> {
    let count = |frames: u32| -> Result<f64> {
        let mut valgrind = Command::new("valgrind");
        valgrind.args([
            "--tool=cachegrind",
            "--cache-sim=no",
            "--cachegrind-out-file=counts",
        ]);
        valgrind.args([TS2068, "run", "-e", &format!("{command} {frames}")]);
        let output = valgrind
            .args(arguments)
            .current_dir(folder)
            .output()
            .context("valgrind")?;
        let messages = String::from_utf8_lossy(&output.stderr);
        ensure!(
            output.status.success() || messages.contains("did not begin"),
            "{messages}"
        );
        let counts = fs::read_to_string(folder.join("counts"))?;
        let total = counts
            .lines()
            .find_map(|line| line.strip_prefix("summary: "));
        Ok(total.context("valgrind gave no summary")?.parse()?)
    };
    Ok((count(frames[1])? - count(frames[0])?) / f64::from(frames[1] - frames[0]))
}

fn check(name: &str, share: f64, most: f64) -> Result<()> {
    println!("{name}: {share:.2} times as many");
    ensure!(share <= most, "that is over {most}");
    Ok(())
}

fn main() -> Result<()> {
    let temporary = tempfile::tempdir()?;
    let folder = temporary.path();
    write_workloads(folder)?;
    let busy = per_frame(folder, &["busy.bas"], "wait", FRAMES)?;
    println!("Busy BASIC: {busy:.0} instructions a frame");
    ensure!(
        busy <= MOST_FOR_BUSY_BASIC,
        "that is over {MOST_FOR_BUSY_BASIC}: are the handlers still inlined?"
    );
    for (name, arguments, command, most) in CASES {
        check(
            name,
            per_frame(folder, arguments, command, FRAMES)? / busy,
            most,
        )?;
    }
    for (name, arguments, plain, most) in GAME_CASES {
        let cost = |arguments| per_frame(folder, arguments, "wait", GAME_FRAMES);
        check(name, cost(arguments)? / cost(plain)?, most)?;
    }
    Ok(())
}
