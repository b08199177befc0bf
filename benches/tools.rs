//! What a frame costs, in instructions of the host, as valgrind counts them. Unlike a time, the count
//! is the same on every run, so `.ci/run` holds it to these limits.

use std::fs;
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

fn per_frame(arguments: &[&str], command: &str) -> Result<f64> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("busy.bas"), BUSY)?;
    fs::write(
        folder.path().join("load.bas"),
        "10 LOAD \"\"CODE\n#! code busy.bas 40000\n",
    )?;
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
            .current_dir(&folder)
            .output()
            .context("valgrind")?;
        let messages = String::from_utf8_lossy(&output.stderr);
        ensure!(
            output.status.success() || messages.contains("did not begin"),
            "{messages}"
        );
        let counts = fs::read_to_string(folder.path().join("counts"))?;
        let total = counts
            .lines()
            .find_map(|line| line.strip_prefix("summary: "));
        Ok(total.context("valgrind gave no summary")?.parse()?)
    };
    Ok((count(FRAMES[1])? - count(FRAMES[0])?) / f64::from(FRAMES[1] - FRAMES[0]))
}

fn main() -> Result<()> {
    let busy = per_frame(&["busy.bas"], "wait")?;
    println!("Busy BASIC: {busy:.0} instructions a frame");
    ensure!(
        busy <= MOST_FOR_BUSY_BASIC,
        "that is over {MOST_FOR_BUSY_BASIC}: are the handlers still inlined?"
    );
    for (name, arguments, command, most) in CASES {
        let share = per_frame(arguments, command)? / busy;
        println!("{name}: {share:.2} times as many");
        ensure!(share <= most, "that is over {most}");
    }
    Ok(())
}
