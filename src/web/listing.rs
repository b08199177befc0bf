//! Finding the rows of a listing's text at which something is wrong.

use std::collections::BTreeMap;

use wasm_bindgen::prelude::*;

use crate::basic::{self, Listing};
use crate::debugger::basic_state::StoredProgram;
use crate::operator::diagnostics::syntax::SyntaxChecker;
use crate::printable::printable;
use crate::session::Session;

#[wasm_bindgen(getter_with_clone)]
pub struct Mistake {
    #[wasm_bindgen(readonly)]
    pub row: usize,
    #[wasm_bindgen(readonly)]
    pub cause: String,
}

pub fn mistakes(checker: &mut SyntaxChecker, session: &Session, text: &str) -> Vec<Mistake> {
    let setup = session.operator().setup();
    let (listings, errors) = basic::tokenize_despite_errors(text, setup.target().dialect);
    let mut causes = BTreeMap::new();
    for line in checker.bad_lines(&setup.running_rom(), &listings) {
        causes.insert(line.position.row, line.cause);
    }
    for row in listings.iter().flat_map(|listing| &listing.code) {
        if !session.storage().exists(row.file.as_ref()) {
            let cause = format!(
                "the page has no file {}. Put it in a zip with the listing, and open that",
                row.file
            );
            causes.insert(row.position.row, cause);
        }
    }
    for (row, cause) in errors.iter().flat_map(|errors| errors.each()) {
        causes.insert(row, cause.into());
    }
    let mistake = |(row, cause)| Mistake {
        row,
        cause: printable(cause),
    };
    causes.into_iter().map(mistake).collect()
}

/// The row at which a line stands in the listing that the program came from.
pub fn row_of_line(session: &Session, line: u16) -> Option<usize> {
    let operator = session.operator();
    let software = operator.launch().source()?;
    let in_memory = StoredProgram::of(operator.machine()).ok()?.bytes;
    // A running program may differ a little from its listing, as DEF FN stores its arguments there.
    let likeness = |listing: &&Listing| {
        let pairs = listing.program.iter().zip(&in_memory);
        (
            listing.program.len() == in_memory.len(),
            pairs.filter(|(listed, held)| listed == held).count(),
        )
    };
    software
        .listings()
        .iter()
        .max_by_key(likeness)?
        .rows
        .get(&line)
        .copied()
}
