//! Trying many inputs on every core, and counting those that differ.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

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
#[derive(Debug, thiserror::Error)]
#[error("it does not start on the genuine ROM")]
pub struct DoesNotStart;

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
                Err(error) if error.is::<DoesNotStart>() => {
                    not_started.fetch_add(1, Ordering::Relaxed);
                    tell(format_args!("left out: {error:#}"));
                }
                Err(error) => tell(format_args!("counted as differing: {error:#}")),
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

/// Prints an outcome's differences in one piece, and gives their kinds.
fn print(mut outcome: Outcome) -> Vec<Kind> {
    outcome.pair.finish();
    let (mut text, mut kinds) = (String::new(), Vec::new());
    for difference in outcome.pair.differences() {
        text += &format!("{}: {difference}\n", outcome.name);
        kinds.push(difference.kind);
    }
    if !kinds.is_empty() && !outcome.context.is_empty() {
        text += &format!("    {}\n", outcome.context.trim());
    }
    print!("{text}");
    kinds
}
