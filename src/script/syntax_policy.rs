//! What `tokenize`, `run` and `test` do about a line that the machine's editor would refuse.

use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;

use crate::basic::ListingErrors;
use crate::formats::text;
use crate::machine::Rom;
use crate::media::software::Software;
use crate::operator::diagnostics::syntax::{BadLine, SyntaxChecker};

/// Its clones share one checker, so that a suite checks each line once.
#[derive(Clone, Default)]
pub struct SyntaxPolicy {
    checker: Arc<Mutex<SyntaxChecker>>,
    is_strict: bool,
}

impl SyntaxPolicy {
    pub fn new(is_strict: bool) -> Self {
        Self {
            is_strict,
            ..Self::default()
        }
    }

    /// Adds a warning to `software` for each bad line, or if the policy is strict fails with them all.
    pub fn check(&self, software: &mut Software, rom: &Rom) -> Result<()> {
        let mut checker = self.checker.lock().unwrap_or_else(PoisonError::into_inner);
        let mut lines = checker.bad_lines(rom, software.listings());
        let source = software.file.source.clone();
        if self.is_strict {
            let causes = lines.into_iter().map(|line| (line.position, line.cause));
            let errors = ListingErrors::of(causes, &text::decode(&software.file.bytes));
            return errors.map_or(Ok(()), |errors| Err(errors.in_file(&source).into()));
        }
        let listings = software.listings();
        lines.retain(|line| {
            !listings
                .iter()
                .any(|listing| listing.warns_of_refusal(line.position.row))
        });
        let warning = |line: &BadLine| format!("{source}:{}: {}", line.position, line.cause);
        software.file.warnings.extend(lines.iter().map(warning));
        Ok(())
    }
}
