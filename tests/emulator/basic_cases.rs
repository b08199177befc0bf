//! Each listing in `tests/basic-cases` must leave the screen that it leaves on the genuine ROM.

use std::fs;
use std::path::Path;

use crate::support::{Desk, in_project};

/// A comment in the listing is a script command, such as a key for an INPUT.
fn screen_left_by(listing: &Path) -> String {
    let text = fs::read_to_string(listing).unwrap();
    let commands: String = text
        .lines()
        .filter_map(|line| line.strip_prefix("# "))
        .map(|command| format!("{command}\nwait 10\n"))
        .collect();
    let script = format!("wait 60\n{commands}wait 3000\ntext\n");
    Desk::new()
        .run(&[listing.to_str().unwrap()], &script)
        .succeeded()
}

#[test]
fn every_case_leaves_the_observed_screen() {
    let listings: Vec<_> = fs::read_dir(in_project("tests/basic-cases"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "bas"))
        .collect();
    assert!(!listings.is_empty());
    for listing in listings {
        let observed = fs::read_to_string(listing.with_extension("txt")).unwrap();
        let screen = screen_left_by(&listing);
        assert!(
            screen == observed,
            "{} left\n{screen}\nand not\n{observed}",
            listing.display()
        );
    }
}
