//! What the debugging tools cost, in instructions of the host, as valgrind counts them.
//!
//! TS2068_BASELINE may name a build from before them, to show what they cost when switched off.

use std::error::Error;
use std::process::Command;
use std::{env, fs};

const PROGRAM: &str = "10 FOR i=1 TO 1E6: PRINT AT 0,0;i: NEXT i\n";

fn instructions(binary: &str, options: &[&str]) -> Result<f64, Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("busy.bas"), PROGRAM)?;
    let mut command = Command::new("valgrind");
    command
        .current_dir(&folder)
        .args(["--tool=callgrind", "--callgrind-out-file=counts", binary]);
    let output = command
        .args(["run", "busy.bas", "-e", "wait 600"])
        .args(options)
        .output()?;
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    let counts = fs::read_to_string(folder.path().join("counts"))?;
    let total = counts
        .lines()
        .find_map(|line| line.strip_prefix("summary: "));
    Ok(total.ok_or("valgrind gave no summary")?.parse()?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let binary = env!("CARGO_BIN_EXE_ts2068");
    let off = instructions(binary, &[])?;
    println!("switched off: {off} instructions");
    let percent_more = |more: f64, than: f64| 100.0 * (more / than - 1.0);
    println!(
        "with --coverage: {:+.1}%",
        percent_more(instructions(binary, &["--coverage"])?, off)
    );
    if let Ok(baseline) = env::var("TS2068_BASELINE") {
        println!(
            "switched off, against the baseline: {:+.1}%",
            percent_more(off, instructions(&baseline, &[])?)
        );
    }
    Ok(())
}
