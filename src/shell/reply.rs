//! All that a command has to say, collected within limits.

use std::io::{self, Write};

use anyhow::{Error, Result};
use serde::Serialize;

use crate::basic::ListingErrors;
use crate::message::Message;
use crate::printable::printable;
use crate::script::FailedExpectation;

/// Both for warnings and for the lines of an error.
const MOST_MESSAGES: usize = 90;
/// A message may quote its command, which may be very long.
const LONGEST_MESSAGE: usize = 600;

#[derive(Serialize)]
pub struct Reply {
    pub ok: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    pub output: String,
    pub warnings: Vec<String>,
    pub frame: u64,
}

/// Keeps the first `limit` bytes, and counts the rest.
struct LimitedOutput {
    bytes: Vec<u8>,
    limit: usize,
    dropped: usize,
}

impl Write for LimitedOutput {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let kept = bytes.len().min(self.limit - self.bytes.len());
        self.bytes.extend(&bytes[..kept]);
        self.dropped += bytes.len() - kept;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Keeps the start and the end, where the place and the cause are.
fn shortened(text: &str) -> String {
    if text.len() <= LONGEST_MESSAGE {
        return text.into();
    }
    let [start, end] = [LONGEST_MESSAGE / 2, text.len() - LONGEST_MESSAGE / 2]
        .map(|at| text.floor_char_boundary(at));
    format!("{} ... {}", &text[..start], &text[end..])
}

/// The cause, and then any lines that show it.
pub fn describe(error: &Error) -> String {
    let mut lines = match error.downcast_ref::<ListingErrors>() {
        Some(errors) => {
            let with_row = |[message, row, caret]: [String; 3]| {
                [message, format!("    {row}"), format!("    {caret}")]
            };
            errors
                .diagnostics()
                .flat_map(with_row)
                .take(MOST_MESSAGES)
                .collect()
        }
        None => vec![format!("{error:#}")],
    };
    if let Some(failed) = error.downcast_ref::<FailedExpectation>() {
        lines.extend(failed.differing_rows.iter().take(MOST_MESSAGES).cloned());
    }
    let lines: Vec<String> = lines
        .iter()
        .map(|line| printable(shortened(line)))
        .collect();
    lines.join("\n")
}

impl Reply {
    /// `work` gets somewhere to print and to warn. Of what it prints, `limit` bytes are kept.
    /// The caller fills in the frame.
    pub fn collect(
        limit: usize,
        work: impl FnOnce(&mut dyn Write, &mut dyn FnMut(&Message)) -> Result<()>,
    ) -> Self {
        let mut output = LimitedOutput {
            bytes: Vec::new(),
            limit,
            dropped: 0,
        };
        let (mut warnings, mut count) = (Vec::new(), 0);
        let done = work(&mut output, &mut |message| {
            count += 1;
            if count <= MOST_MESSAGES {
                let text = message.to_string();
                warnings.push(shortened(text.strip_prefix("warning: ").unwrap_or(&text)));
            }
        });
        if count > MOST_MESSAGES {
            warnings.push(format!(
                "{} more warnings are left out",
                count - MOST_MESSAGES
            ));
        }
        if output.dropped > 0 {
            warnings.push(format!(
                "the output is cut off after {limit} bytes, and {} more are left out",
                output.dropped
            ));
        }
        Self {
            ok: done.is_ok(),
            error: done.err().as_ref().map(describe),
            output: String::from_utf8_lossy(&output.bytes).into_owned(),
            warnings,
            frame: 0,
        }
    }
}
