//! Finding the rows of a listing's text at which something is wrong.

use wasm_bindgen::prelude::*;

use crate::basic;
use crate::debugger::basic_state::Area;
use crate::media::Setup;
use crate::operator::diagnostics::syntax::SyntaxChecker;
use crate::printable::printable;
use crate::session::Session;

#[wasm_bindgen(getter_with_clone)]
pub struct Mistake {
    pub row: usize,
    pub cause: String,
}

pub fn mistakes(checker: &mut SyntaxChecker, setup: &Setup, text: &str) -> Vec<Mistake> {
    let mistake = |row, cause: &str| Mistake {
        row,
        cause: printable(cause),
    };
    match basic::tokenize_all(text, setup.target().dialect) {
        Ok(listings) => {
            let lines = checker
                .bad_lines(&setup.running_rom(), &listings)
                .into_iter();
            lines
                .map(|line| mistake(line.position.row, &line.cause))
                .collect()
        }
        Err(errors) => errors
            .each()
            .map(|(row, cause)| mistake(row, cause))
            .collect(),
    }
}

/// The row at which a line stands in the listing that the program came from.
pub fn row_of_line(session: &Session, line: u16) -> Option<usize> {
    let operator = session.operator();
    let software = operator.launch().source()?;
    let (listings, size) = (
        software.listings(),
        Area::of_program(operator.machine()).ok()?.bytes.len(),
    );
    let running = listings
        .iter()
        .find(|listing| listing.program.len() == size);
    running.or(listings.first())?.rows.get(&line).copied()
}
