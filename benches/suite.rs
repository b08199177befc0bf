//! Times `ts2068 test` on 100 short scripts, each of which loads a program, answers it and checks
//! its picture.

use std::fs;
use std::process::Command;
use std::time::Instant;

const SCRIPTS: u32 = 100;
const RUNS: usize = 5;
const PROGRAM: &str = "10 INPUT n: PRINT n;\" squared is \";n*n\n";

fn main() -> std::io::Result<()> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("square.bas"), PROGRAM)?;
    for n in 0..SCRIPTS {
        let script = format!(
            "open square.bas\ntype \"{n}\\n\"\nuntil \"0 OK\"\nexpect-screenshot {n}.png\n"
        );
        fs::write(folder.path().join(format!("{n}.script")), script)?;
    }
    let test = |options: &[&str]| -> std::io::Result<f64> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ts2068"));
        command
            .current_dir(&folder)
            .args(["test", ".", "--jobs", "2"])
            .args(options);
        let start = Instant::now();
        assert!(command.output()?.status.success(), "a script failed");
        Ok(start.elapsed().as_secs_f64())
    };
    test(&["--update"])?;
    let mut times: Vec<f64> = (0..RUNS).map(|_| test(&[])).collect::<Result<_, _>>()?;
    times.sort_by(f64::total_cmp);
    println!(
        "{SCRIPTS} scripts on two threads: {:.2} s, the median of {RUNS} runs from {:.2} to {:.2}",
        times[RUNS / 2],
        times[0],
        times[RUNS - 1]
    );
    Ok(())
}
