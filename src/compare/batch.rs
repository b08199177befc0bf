//! Trying many inputs on every core, and counting those that differ.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::{fmt, thread};

use anyhow::Result;

use super::difference::Kind;
use super::pair::Pair;
use crate::host::console::tell;

/// One input, and the machines as it left them.
pub struct Outcome {
    pub name: String,
    pub pair: Pair,
    /// The input, as far as it helps to explain a difference.
    pub context: String,
}

/// The one failure of a scenario that does not count against our firmware.
#[derive(Debug)]
pub struct DoesNotStart;

impl fmt::Display for DoesNotStart {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("it does not start on the genuine ROM")
    }
}

/// Tries every input, prints the differences, and gives the share that look alike to a user.
pub fn match_rate<T: Sync>(
    start: &Pair,
    inputs: &[T],
    scenario: impl Fn(&Pair, &T) -> Result<Outcome> + Sync,
) -> Result<f64> {
    let next = AtomicUsize::new(0);
    let not_started = AtomicUsize::new(0);
    let work = |start: Pair| {
        let mut found: Vec<Vec<Kind>> = Vec::new();
        while let Some(input) = inputs.get(next.fetch_add(1, Ordering::Relaxed)) {
            match scenario(&start, input) {
                Ok(outcome) => found.push(print(outcome)),
                Err(error) => {
                    not_started.fetch_add(error.is::<DoesNotStart>().into(), Ordering::Relaxed);
                    tell(format_args!("left out: {error:#}"));
                }
            }
        }
        found
    };
    let threads = thread::available_parallelism()?.get();
    let found: Vec<Vec<Kind>> = thread::scope(|scope| {
        let workers: Vec<_> = (0..threads)
            .map(|_| start.clone())
            .map(|start| scope.spawn(move || work(start)))
            .collect();
        workers
            .into_iter()
            .flat_map(|worker| worker.join().unwrap_or_default())
            .collect()
    });

    let total = inputs.len() - not_started.into_inner();
    let matching = found
        .iter()
        .filter(|kinds| !kinds.iter().any(|kind| kind.is_visible()))
        .count();
    println!("{matching} of {total} show the same screens and reports");
    for kind in Kind::HIDDEN {
        println!(
            "{} differ in {kind:?}",
            found.iter().filter(|kinds| kinds.contains(&kind)).count()
        );
    }
    Ok(matching as f64 / total as f64)
}

fn print(
    Outcome {
        name,
        mut pair,
        context,
    }: Outcome,
) -> Vec<Kind> {
    pair.finish();
    let mut lines: Vec<String> = pair
        .differences()
        .iter()
        .map(|difference| format!("{name}: {difference}"))
        .collect();
    if !lines.is_empty() {
        lines.extend((!context.is_empty()).then(|| format!("    {}", context.trim())));
        println!("{}", lines.join("\n"));
    }
    pair.differences()
        .iter()
        .map(|difference| difference.kind)
        .collect()
}
