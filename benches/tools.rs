//! What the debugging tools cost, in instructions of the host, as valgrind counts them.

use std::error::Error;
use std::fs;
use std::process::Command;

const TS2068: &str = env!("CARGO_BIN_EXE_ts2068");
const PROGRAM: &str = "10 FOR i=1 TO 1E6: PRINT AT 0,0;i: NEXT i\n";

fn instructions(options: &[&str]) -> Result<f64, Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("busy.bas"), PROGRAM)?;
    let mut command = Command::new("valgrind");
    command
        .current_dir(&folder)
        .args(["--tool=callgrind", "--callgrind-out-file=counts", TS2068]);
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
    let off = instructions(&[])?;
    println!("switched off: {off} instructions");
    println!(
        "with --coverage: {:.1} times as many",
        instructions(&["--coverage"])? / off
    );
    Ok(())
}
