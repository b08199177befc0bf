//! Runs the same tapes here and in Fuse, turn about, and prints CPU time, peak memory and ratios.
//!
//! Both get the ROM that TS2068_GENUINE_ROM names, or else our firmware. Each workload prints a
//! line at its end. Fuse is stopped when that reaches its paper, and ts2068 runs as many frames.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use anyhow::{Context, Result, bail, ensure};
use wait4::Wait4;

const TS2068: &str = env!("CARGO_BIN_EXE_ts2068");
const RUNS: usize = 7;
const HOME_ROM_SIZE: usize = 0x4000;
const WARM_UP: Duration = Duration::from_secs(5);
const MEASURING_TIME: Duration = Duration::from_secs(10);
const TIMEOUT: Duration = Duration::from_secs(120);
const FUSE: &str =
    "--machine ts2068 --no-sound --rate 1000000 --printer --zxprinter --graphicsfile paper.pbm";

struct Workload {
    name: &'static str,
    /// In `workloads`, in the order that they go on the tape.
    files: &'static [&'static str],
    /// Fuse's options for a load by pulses. With none, both emulators load at once.
    fuse_tape: &'static str,
}

const WORKLOADS: [Workload; 5] = [
    Workload {
        name: "Busy BASIC",
        files: &["basic.bas"],
        fuse_tape: "",
    },
    Workload {
        name: "Machine-code game",
        files: &["code.bas", "game.asm"],
        fuse_tape: "",
    },
    Workload {
        name: "Hi-colour and AY",
        files: &["code.bas", "colour.asm"],
        fuse_tape: "",
    },
    Workload {
        name: "Pulse-level load",
        files: &["load.bas", "data.asm"],
        fuse_tape: "--no-traps --no-accelerate-loader",
    },
    // With its accelerator on, Fuse jumps from edge to edge and does not run the loader's timing loop.
    Workload {
        name: "Pulse-level load, against Fuse's accelerator",
        files: &["load.bas", "data.asm"],
        fuse_tape: "--no-traps --accelerate-loader",
    },
];

/// It computes and reads the keyboard, and leaves the picture alone.
const STATIC_PICTURE: Workload = Workload {
    name: "True speed",
    files: &["unseen.bas"],
    fuse_tape: "",
};

#[derive(Clone, Copy)]
struct Cost {
    seconds: f64,
    megabytes: f64,
}

fn cost_of(child: Child) -> Result<(Cost, bool)> {
    let used = child.wait4()?;
    let cost = Cost {
        seconds: (used.rusage.utime + used.rusage.stime).as_secs_f64(),
        megabytes: used.rusage.maxrss as f64 / 1e6,
    };
    Ok((cost, used.status.success()))
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// A folder with the ROM and the tape in it.
struct Bench(tempfile::TempDir);

impl Bench {
    fn new() -> Result<Self> {
        let bench = Self(tempfile::tempdir()?);
        match env::var_os("TS2068_GENUINE_ROM") {
            Some(rom) => drop(fs::copy(rom, bench.path("whole.rom"))?),
            None => drop(bench.output(TS2068, ["firmware", "-o", "whole.rom"])?),
        }
        // Fuse types LOAD "" by itself only if the ROM has the names that it expects.
        let rom = fs::read(bench.path("whole.rom"))?;
        fs::write(bench.path("tc2068-0.rom"), &rom[..HOME_ROM_SIZE])?;
        fs::write(bench.path("tc2068-1.rom"), &rom[HOME_ROM_SIZE..])?;
        Ok(bench)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn command(&self, program: &str, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Command {
        let mut command = Command::new(program);
        command
            .args(arguments)
            .current_dir(&self.0)
            .env("HOME", self.0.path());
        command
            .env_remove("XDG_CONFIG_HOME")
            .env_remove("XDG_DATA_HOME");
        command.envs([("SDL_VIDEODRIVER", "dummy"), ("SDL_AUDIODRIVER", "dummy")]);
        command
    }

    fn output(
        &self,
        program: &str,
        arguments: impl IntoIterator<Item: AsRef<OsStr>>,
    ) -> Result<String> {
        let output = self
            .command(program, arguments)
            .output()
            .context(program.to_string())?;
        ensure!(
            output.status.success(),
            "{program}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        Ok(String::from_utf8(output.stdout)?)
    }

    fn make_tape(&self, workload: &Workload) -> Result<()> {
        let mut tape = Vec::new();
        for &file in workload.files {
            let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/workloads");
            fs::copy(folder.join(file), self.path(file))?;
            match file.ends_with(".bas") {
                true => self.output(TS2068, ["tokenize", file, "-o", "part.tap", "--line", "0"])?,
                false => self.output("pasmo", ["--tap", file, "part.tap"])?,
            };
            tape.extend(fs::read(self.path("part.tap"))?);
        }
        Ok(fs::write(self.path("work.tap"), tape)?)
    }

    /// Gives the frames that the workload takes, all told and after its first program has loaded.
    fn count_frames(&self, workload: &Workload) -> Result<[u32; 2]> {
        let script = ["frames", "until \"finished\" 1000000", "frames"];
        let counts = self.output(TS2068, run_arguments(workload, &script))?;
        let counts: Vec<u32> = counts.lines().map(str::parse).collect::<Result<_, _>>()?;
        Ok([counts[1], counts[1] - counts[0]])
    }

    fn ours(&self, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Result<Cost> {
        let (cost, succeeded) = cost_of(
            self.command(TS2068, arguments)
                .stdout(Stdio::null())
                .spawn()?,
        )?;
        ensure!(succeeded, "ts2068 failed");
        Ok(cost)
    }

    fn start_fuse(&self, options: &str) -> Result<Child> {
        fs::remove_file(self.path("paper.pbm")).ok();
        let arguments = format!("{FUSE} {options} work.tap");
        let mut fuse = self.command("fuse-sdl", arguments.split_whitespace());
        fuse.stdout(Stdio::null()).spawn().context("fuse-sdl")
    }

    /// With so few frames drawn, Fuse 1.6 now and then crashes. Such a run does not count.
    fn fuse(&self, workload: &Workload) -> Result<Cost> {
        let pulses = workload.fuse_tape;
        let (paper, start) = (self.path("paper.pbm"), Instant::now());
        while start.elapsed() < TIMEOUT {
            let mut fuse = self.start_fuse(&format!("--speed 1000000 {pulses}"))?;
            while !paper.exists() && start.elapsed() < TIMEOUT && fuse.try_wait()?.is_none() {
                thread::sleep(Duration::from_millis(1));
            }
            fuse.kill()?;
            if paper.exists() {
                return Ok(cost_of(fuse)?.0);
            }
            fuse.wait()?;
        }
        bail!("Fuse did not finish")
    }
}

fn run_arguments(workload: &Workload, script: &[&str]) -> Vec<String> {
    let options = ["run", "work.tap", "--rom", "whole.rom"].into_iter();
    let options = options.chain((!workload.fuse_tape.is_empty()).then_some("--real-tape"));
    let script = script.iter().flat_map(|command| ["-e", command]);
    options.chain(script).map(str::to_string).collect()
}

fn compare(bench: &Bench, workload: &Workload) -> Result<()> {
    bench.make_tape(workload)?;
    let [frames, to_wait] = bench.count_frames(workload)?;
    let script = [&format!("wait {to_wait}"), "expect \"finished\""];
    let run = |_| {
        Ok([
            bench.ours(run_arguments(workload, &script))?,
            bench.fuse(workload)?,
        ])
    };
    let runs: Vec<[Cost; 2]> = (0..RUNS).map(run).collect::<Result<_>>()?;
    let [ours, fuse] = [0, 1].map(|side| Cost {
        seconds: median(runs.iter().map(|run| run[side].seconds)),
        megabytes: median(runs.iter().map(|run| run[side].megabytes)),
    });
    let ratios = runs.iter().map(|[ours, fuse]| fuse.seconds / ours.seconds);
    println!(
        "| {} | {frames} | {:.2} s, {:.1} MB | {:.2} s, {:.1} MB | {:.1}x ({:.1} to {:.1}) |",
        workload.name,
        ours.seconds,
        ours.megabytes,
        fuse.seconds,
        fuse.megabytes,
        median(ratios.clone()),
        ratios.clone().fold(f64::MAX, f64::min),
        ratios.fold(0.0, f64::max),
    );
    Ok(())
}

/// Prints the time with coverage, with a trap and at the idle prompt, over that of busy BASIC.
fn compare_with_busy_basic(bench: &Bench) -> Result<()> {
    let workload = &WORKLOADS[0];
    bench.make_tape(workload)?;
    let [_, to_wait] = bench.count_frames(workload)?;
    let (wait, until) = (
        format!("wait {to_wait}"),
        format!("until-line 50 {to_wait}"),
    );
    let plain = run_arguments(workload, &[&wait]);
    let at_prompt = ["run", "--rom", "whole.rom", "-e", &wait].map(String::from);
    for (name, arguments) in [
        (
            "With coverage",
            [plain.clone(), vec!["--coverage".into()]].concat(),
        ),
        ("With a trap at a line", run_arguments(workload, &[&until])),
        ("At the idle prompt", at_prompt.into()),
    ] {
        let ratio = |_| Ok(bench.ours(&arguments)?.seconds / bench.ours(&plain)?.seconds);
        let ratios: Vec<f64> = (0..RUNS).map(ratio).collect::<Result<_>>()?;
        println!(
            "{name}: {:.2} of the time of busy BASIC",
            median(ratios.into_iter())
        );
    }
    Ok(())
}

/// Of one core, in percent, once it has started up. It is then stopped.
fn cpu_share(mut child: Child) -> Result<f64> {
    let nanoseconds = || -> Result<f64> {
        let mut sum = 0.0;
        for task in fs::read_dir(format!("/proc/{}/task", child.id()))? {
            let times = fs::read_to_string(task?.path().join("schedstat"))?;
            sum += times.split(' ').next().unwrap_or_default().parse::<f64>()?;
        }
        Ok(sum)
    };
    thread::sleep(WARM_UP);
    let before = nanoseconds();
    thread::sleep(MEASURING_TIME);
    let after = nanoseconds();
    ensure!(child.try_wait()?.is_none(), "it ended by itself");
    child.kill()?;
    child.wait()?;
    Ok(100.0 * (after? - before?) / MEASURING_TIME.as_nanos() as f64)
}

fn compare_at_true_speed(bench: &Bench) -> Result<()> {
    bench.make_tape(&STATIC_PICTURE)?;
    let mut server = bench.command("Xvfb", ["-displayfd", "1", "-nolisten", "tcp"]);
    let mut server = server.stdout(Stdio::piped()).spawn().context("Xvfb")?;
    let display = server
        .stdout
        .take()
        .and_then(|output| BufReader::new(output).lines().next());
    let display = format!(":{}", display.context("Xvfb did not start")??);
    let run = |_| {
        let mut window = bench.command(TS2068, ["work.tap", "--rom", "whole.rom"]);
        let window = window
            .env("DISPLAY", &display)
            .env_remove("WAYLAND_DISPLAY")
            .stderr(Stdio::null());
        Ok([
            cpu_share(window.spawn()?)?,
            cpu_share(bench.start_fuse("")?)?,
        ])
    };
    let runs: Result<Vec<[f64; 2]>> = (0..3).map(run).collect();
    server.kill()?;
    server.wait()?;
    let runs = runs?;
    let [ours, fuse] = [0, 1].map(|side| median(runs.iter().map(|run| run[side])));
    println!(
        "{}: {ours:.2}% of a core in the window, and Fuse {fuse:.2}%",
        STATIC_PICTURE.name
    );
    Ok(())
}

fn main() -> Result<()> {
    let bench = Bench::new()?;
    println!("| Workload | Frames | ts2068 | Fuse | Fuse's time over ours |");
    println!("|---|---|---|---|---|");
    WORKLOADS
        .iter()
        .try_for_each(|workload| compare(&bench, workload))?;
    println!();
    compare_with_busy_basic(&bench)?;

    let time_to_title = |_| {
        let start = Instant::now();
        bench.ours(["run", "abashi", "-e", "until \"ABASHI\""])?;
        Ok(start.elapsed().as_secs_f64())
    };
    let times: Vec<f64> = (0..RUNS).map(time_to_title).collect::<Result<_>>()?;
    println!(
        "\nFrom start to ABASHI's title: {:.3} s",
        median(times.into_iter())
    );
    for frames in [10_000, 100_000] {
        let cost = bench.ours(["run", "abashi", "-e", &format!("wait {frames}")])?;
        println!("Peak memory over {frames} frames: {:.1} MB", cost.megabytes);
    }
    if cfg!(feature = "window") {
        compare_at_true_speed(&bench)?;
    }
    Ok(())
}
