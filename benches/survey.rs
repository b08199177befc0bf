//! Times `ts2068 survey` against plainly running the same frames, and on ten times the files.

use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::Value;
use ts2068::Emulator;
use wait4::Wait4;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const FILES: usize = 60;
/// A game that reads the keys, a drawing that is always busy, a menu that waits, and a short program.
/// Keys change none of them, so a plain run does the same work.
const PROGRAMS: [&str; 4] = [
    "10 PRINT AT RND*21,RND*31; INK RND*6;\"*\": LET k$=INKEY$: GO TO 10",
    "10 FOR x=0 TO 255: PLOT x,88+RND*80*SIN (x/9): NEXT x: GO TO 10",
    "10 CLS: FOR n=1 TO 9: PRINT n;\". A choice\": NEXT n\n20 PAUSE 0: GO TO 20",
    "10 FOR n=1 TO 20: PRINT n,n*n: NEXT n",
];

/// Gives the CPU's seconds, and the megabytes at the peak.
fn survey(folder: &Path) -> Result<(f64, f64)> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ts2068"));
    command.current_dir(folder).stdout(Stdio::null());
    let used = command
        .args(["survey", "in", "-o", "out"])
        .spawn()?
        .wait4()?;
    assert!(used.status.success(), "the survey failed");
    let seconds = (used.rusage.utime + used.rusage.stime).as_secs_f64();
    Ok((seconds, used.rusage.maxrss as f64 / 1e6))
}

fn make_files(folder: &Path, count: usize) -> Result<()> {
    fs::create_dir_all(folder.join("in"))?;
    for (number, program) in PROGRAMS.iter().cycle().take(count).enumerate() {
        fs::write(
            folder.join(format!("in/{number}.bas")),
            format!("1 REM {number}\n{program}\n"),
        )?;
    }
    Ok(())
}

fn run_plainly(folder: &Path) -> Result<f64> {
    // Switching on and typing LOAD take about this many of a program's frames.
    const LOADING_FRAMES: u64 = 50;
    let collection: Value = serde_json::from_slice(&fs::read(folder.join("out/collection.json"))?)?;
    let start = Instant::now();
    for program in collection["programs"].as_array().ok_or("no programs")? {
        let mut machine = Emulator::new();
        machine.open(
            folder
                .join("in")
                .join(program["file"].as_str().ok_or("no file")?),
        )?;
        let frames = program["frames"].as_u64().ok_or("no frames")?;
        machine.wait(frames.saturating_sub(LOADING_FRAMES) as u32)?;
    }
    Ok(start.elapsed().as_secs_f64())
}

fn main() -> Result<()> {
    for count in [FILES, 10 * FILES] {
        let folder = tempfile::tempdir()?;
        make_files(folder.path(), count)?;
        let ((seconds, megabytes), (again, _)) = (survey(folder.path())?, survey(folder.path())?);
        let ratio = seconds / run_plainly(folder.path())?;
        println!(
            "{count} files: {seconds:.2} s of CPU, {ratio:.2} times a plain run; {megabytes:.0} MB; {again:.2} s when unchanged"
        );
    }
    Ok(())
}
