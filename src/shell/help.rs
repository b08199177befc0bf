//! The list of commands, for `help` and for completing a name.

use anyhow::{Result, ensure};

/// A command's row is indented.
const HELP: &str = include_str!("help.txt");

fn rows() -> impl Iterator<Item = &'static str> {
    HELP.lines().filter_map(|row| row.strip_prefix("  "))
}

pub fn command_names() -> Vec<&'static str> {
    let mut names: Vec<&str> = rows().filter_map(|row| row.split(' ').next()).collect();
    names.dedup();
    names
}

/// All of the help, or the commands whose rows have `word`.
pub fn about(word: &str) -> Result<String> {
    let lower = word.to_lowercase();
    let found: Vec<&str> = match word {
        "" => HELP.lines().collect(),
        _ => rows()
            .filter(|row| row.to_lowercase().contains(&lower))
            .collect(),
    };
    ensure!(
        !found.is_empty(),
        "no command has to do with `{word}`; `help` lists them all"
    );
    Ok(found.join("\n"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::script::Script;

    #[test]
    fn each_command_in_the_help_exists_and_is_in_the_manual() {
        let manual = [
            include_str!("../../docs/testing.md"),
            include_str!("../../docs/driving.md"),
        ]
        .concat();
        for name in command_names() {
            let read = Script::from_text(name, |_| String::new(), &Default::default());
            let is_unknown = read.is_err_and(|error| error.to_string().contains("no command"));
            assert_eq!(
                is_unknown,
                ["help", "save-script", "quit"].contains(&name),
                "{name}"
            );
            assert!(
                [" ", "`"]
                    .iter()
                    .any(|end| manual.contains(&format!("`{name}{end}"))),
                "{name}"
            );
        }
    }
}
