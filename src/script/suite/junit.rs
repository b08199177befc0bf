//! A test run as JUnit's XML, which CI services read. Its times are the machine's, not the host's.

use std::path::Path;

use super::Outcome;
use crate::printable::escape_markup;
use crate::printable::{printable, with_slashes};

/// A CI service finds a file by its path from the project's folder.
fn path_from(project: &Path, file: &Path) -> String {
    let whole = std::path::absolute(file).ok();
    let relative = whole.and_then(|whole| pathdiff::diff_paths(whole, project));
    with_slashes(printable(relative.as_deref().unwrap_or(file).display()))
}

fn case(outcome: &Outcome, project: &Path) -> String {
    // GitLab shows the first picture that is named in this way.
    let attachment = |picture: &Path| format!("[[ATTACHMENT|{}]]\n", path_from(project, picture));
    let mut printed = outcome.printed.clone();
    printed.extend(outcome.pictures.iter().map(|picture| attachment(picture)));
    let mut inside = String::new();
    let details = outcome.details().join("\n");
    if let Some(message) = outcome.message().as_deref().map(escape_markup) {
        let tag = if outcome.is_error() {
            "error"
        } else {
            "failure"
        };
        inside += &format!(
            "      <{tag} message=\"{message}\">{message}\n{}</{tag}>\n",
            escape_markup(&details)
        );
    }
    let warnings = if outcome.failure.is_none() {
        &details
    } else {
        ""
    };
    for (tag, text) in [("system-out", printed.as_str()), ("system-err", warnings)] {
        if !text.is_empty() {
            inside += &format!("      <{tag}>{}</{tag}>\n", escape_markup(text));
        }
    }
    format!(
        "    <testcase name=\"{}\" classname=\"ts2068\" file=\"{}\" time=\"{:.3}\">\n{inside}    </testcase>\n",
        escape_markup(&outcome.name),
        escape_markup(&path_from(project, &outcome.path)),
        outcome.seconds
    )
}

/// Files are named relative to the folder `project`.
pub fn write(outcomes: &[Outcome], project: &Path) -> String {
    let counts = format!(
        "name=\"ts2068\" tests=\"{}\" failures=\"{}\" errors=\"{}\" time=\"{:.3}\"",
        outcomes.len(),
        outcomes
            .iter()
            .filter_map(Outcome::failed_expectation)
            .count(),
        outcomes.iter().filter(|outcome| outcome.is_error()).count(),
        outcomes
            .iter()
            .fold(0.0, |sum, outcome| sum + outcome.seconds)
    );
    let cases: String = outcomes
        .iter()
        .map(|outcome| case(outcome, project))
        .collect();
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
         <testsuites {counts}>\n  <testsuite {counts}>\n{cases}  </testsuite>\n</testsuites>\n"
    )
}
