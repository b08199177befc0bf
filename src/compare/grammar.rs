//! Seeded random listings, from the rules in `grammar.txt`.

use std::collections::HashMap;
use std::sync::LazyLock;

use fastrand::Rng;

use crate::dialect::Dialect;

/// Below this many rules within rules, only a rule's first choice is taken.
const MAX_DEPTH: u32 = 9;
pub const LINES: u16 = 8;
/// Timex's keywords, and two statements that can crash or hang Sinclair's ROM.
const NOT_FOR_A_SPECTRUM: [&str; 8] = [
    "DELETE", "ON ERR", "STICK", "SOUND", "FREE", "RESET", "CLOSE #", "INPUT #",
];

/// Each rule's choices, repeated according to their weight.
static RULES: LazyLock<HashMap<&str, Vec<&str>>> = LazyLock::new(|| {
    let mut rules: HashMap<&str, Vec<&str>> = HashMap::new();
    let mut name = "";
    for line in include_str!("grammar.txt").lines() {
        let Some(choices) = line.strip_prefix("    ") else {
            name = line;
            continue;
        };
        for choice in choices.split(" | ") {
            let weighted = choice
                .split_once("× ")
                .and_then(|(weight, text)| Some((weight.parse().ok()?, text)));
            let (weight, text): (usize, &str) = weighted.unwrap_or((1, choice));
            rules.entry(name).or_default().extend([text].repeat(weight));
        }
    }
    rules
});

/// One text that the rule `name` describes.
pub fn expand(name: &str, dialect: Dialect, random: &mut Rng) -> String {
    expand_at(name, dialect, random, 0)
}

fn expand_at(name: &str, dialect: Dialect, random: &mut Rng, depth: u32) -> String {
    if let Some((low, high)) = name.split_once("..")
        && let (Ok(low), Ok(high)) = (low.parse::<i32>(), high.parse())
    {
        return random.i32(low..=high).to_string();
    }
    let mut choices = RULES[name].clone();
    if dialect == Dialect::Spectrum {
        choices.retain(|choice| !NOT_FOR_A_SPECTRUM.iter().any(|word| choice.contains(word)));
    }
    let mut rest = choices[if depth < MAX_DEPTH {
        random.usize(..choices.len())
    } else {
        0
    }];
    let mut text = String::new();
    while let Some((before, after)) = rest.split_once('‹')
        && let Some((inner, after)) = after.split_once('›')
    {
        text += before;
        text += &expand_at(inner, dialect, random, depth + 1);
        rest = after;
    }
    text + rest
}

/// Line 1 gives the variables their values, lines 10 to 80 are random, and the rest serve them.
pub fn program(seed: u64, dialect: Dialect) -> String {
    let random = &mut Rng::with_seed(seed);
    let mut lines = vec![format!("1 {}", expand("opening", dialect, random))];
    lines.extend((1..=LINES).map(|line| format!("{line}0 {}", expand("line", dialect, random))));
    for (number, rule) in [
        (90, "ending"),
        (100, "subroutine"),
        (200, "handler"),
        (300, "definitions"),
    ] {
        lines.push(format!("{number} {}", expand(rule, dialect, random)));
    }
    lines.join("\n")
}
