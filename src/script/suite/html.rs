//! A test run as one page, which needs no other file and runs no code.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::{Outcome, summary};
use crate::formats::text;
use crate::printable::escape_markup;
use crate::printable::printable;
use crate::script::failure::Artifact;

const HEAD: &str = r#"<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark; font: 15px/1.4 system-ui, sans-serif; }
body { margin: 1.5rem; overflow-wrap: anywhere; }
section { border-left: 4px solid #d33; padding-left: 1rem; margin: 2rem 0; }
h2 { font-size: 1.1rem; margin: 0; }
.exhibits { display: grid; grid-template-columns: repeat(3, minmax(0, 640px)); gap: .75rem; }
figure { margin: 0; }
figcaption { font-weight: 600; text-transform: capitalize; }
img { width: 100%; image-rendering: pixelated; outline: 1px solid #8886; }
pre { background: #8882; padding: .5rem; margin: 0; overflow: auto; line-height: 1.15; }
details { margin-top: .5rem; }
td { padding-right: 1rem; vertical-align: top; white-space: pre-line; }
td:first-child { font-weight: 600; color: #d33; white-space: nowrap; }
td.ok { color: #2a2; }
</style>
"#;

fn figure(artifact: &Artifact) -> String {
    let role = artifact.role.name();
    let shown = match artifact.extension {
        "png" => format!(
            "<img alt=\"{role}\" src=\"data:image/png;base64,{}\">",
            BASE64_STANDARD.encode(&artifact.bytes)
        ),
        "txt" => format!(
            "<pre>\n{}</pre>",
            escape_markup(&text::decode(&artifact.bytes))
        ),
        _ => format!("<p>A tape of {} bytes</p>", artifact.bytes.len()),
    };
    format!("<figure><figcaption>{role}</figcaption>{shown}</figure>\n")
}

fn failure(outcome: &Outcome) -> Option<String> {
    let (name, message) = (
        escape_markup(&outcome.name),
        escape_markup(&outcome.message()?),
    );
    let failed = outcome.failed_expectation();
    let artifacts = failed.iter().flat_map(|failed| &failed.artifacts);
    let figures: String = artifacts.map(figure).collect();
    let folded = [
        ("The screen as text", outcome.details().join("\n")),
        ("What the script printed", outcome.printed.clone()),
    ];
    let details: String = folded
        .iter()
        .filter(|(_, text)| !text.is_empty())
        .map(|(title, text)| {
            format!(
                "<details><summary>{title}</summary><pre>\n{}</pre></details>\n",
                escape_markup(text)
            )
        })
        .collect();
    let rows = failed.map(|failed| failed.differing_rows.join("\n"));
    let rows = rows.filter(|rows| !rows.is_empty());
    let rows = rows.map_or(String::new(), |rows| {
        format!("<pre>\n{}</pre>\n", escape_markup(&rows))
    });
    Some(format!(
        "<section>\n<h2>{name}</h2>\n<p>{message}</p>\n{rows}<div class=\"exhibits\">\n{figures}</div>\n{details}</section>\n"
    ))
}

fn row(outcome: &Outcome) -> String {
    let changes: Vec<String> = outcome.changes.iter().map(printable).collect();
    format!(
        "<tr><td class=\"{0}\">{0}</td><td>{1}</td><td>{2}</td></tr>\n",
        outcome.verdict(),
        escape_markup(&outcome.name),
        escape_markup(&changes.join("\n"))
    )
}

pub fn write(outcomes: &[Outcome]) -> String {
    let title = format!("ts2068 test: {}", summary(outcomes));
    let failures: String = outcomes.iter().filter_map(failure).collect();
    let rows: String = outcomes.iter().map(row).collect();
    format!(
        "{HEAD}<title>{title}</title>\n<h1>{title}</h1>\n{failures}<table>\n{rows}</table>\n</html>\n"
    )
}
