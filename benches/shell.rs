//! Times the replies of `ts2068 shell --json` to commands that run no frames, through its pipes.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

const REPLIES: usize = 2000;
const BUDGET: Duration = Duration::from_millis(1);
const COMMANDS: [&str; 9] = [
    "frames",
    "peek 16384 256",
    "poke 60000 1",
    "registers",
    "disassemble pc",
    "variables",
    "text",
    "expect \"to Continue\"",
    "expect \"this fails\"",
];

fn main() -> Result<()> {
    let mut shell = Command::new(env!("CARGO_BIN_EXE_ts2068"))
        .args(["shell", "abashi", "--json", "-e", "until \"to Continue\""])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let mut input = shell.stdin.take().context("no input")?;
    let mut replies = BufReader::new(shell.stdout.take().context("no output")?).lines();
    for command in COMMANDS {
        let (line, mut times) = (format!("{command}\n"), Vec::new());
        for _ in 0..REPLIES {
            let start = Instant::now();
            input.write_all(line.as_bytes())?;
            let reply = replies.next().context("no reply")??;
            times.push(start.elapsed());
            ensure!(
                reply.contains("\"ok\":true") != command.contains("fails"),
                "{reply}"
            );
        }
        times.sort();
        let [median, slow] = [50, 99].map(|percent| times[REPLIES * percent / 100]);
        println!(
            "{command:22} median {:4} µs, 99% within {:5} µs",
            median.as_micros(),
            slow.as_micros()
        );
        ensure!(median < BUDGET, "that is over {BUDGET:?}");
    }
    drop(input);
    ensure!(shell.wait()?.success(), "the shell failed");
    Ok(())
}
