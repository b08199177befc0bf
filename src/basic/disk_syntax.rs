//! The statements that a disk system adds to BASIC, which the machine's own editor would refuse.

use super::statements::statements;
use super::tokens::{
    CAT, CLOSE, ERASE, FOR, FORMAT, GO_SUB, GO_TO, INPUT, LET, LOAD, MERGE, MOVE, NEXT, OPEN, OUT,
    PRINT, RESTORE, RUN, SAVE, VERIFY,
};

/// Oliger's DOS has a fast loop, which `FOR /` begins and a bare NEXT ends.
pub fn has_fast_loop(program: &[u8]) -> bool {
    program.windows(2).any(|pair| pair == [FOR, b'/'])
}

fn is_for_disk(statement: &[u8], has_fast_loop: bool) -> bool {
    match statement.trim_ascii() {
        [CAT | ERASE | FORMAT | MOVE, ..] | [LOAD] => true,
        [LOAD | SAVE | MERGE | VERIFY, b'/' | b'*', ..] => true,
        [LET | FOR | RESTORE | RUN | OUT, b'/', ..] => true,
        [GO_TO | GO_SUB | OPEN | CLOSE, b'*', ..] | [PRINT | INPUT | RESTORE, b'*', b'#', ..] => {
            true
        }
        [NEXT] => has_fast_loop,
        _ => false,
    }
}

/// A line's stored text with spaces in place of those statements, so that the rest keeps its places.
pub fn blanked(text: &[u8], has_fast_loop: bool) -> Vec<u8> {
    let mut blanked = Vec::new();
    for statement in statements(text) {
        let body = statement.strip_suffix(b":").unwrap_or(statement);
        let start = blanked.len();
        blanked.extend(statement);
        if is_for_disk(body, has_fast_loop) {
            blanked[start..start + body.len()].fill(b' ');
        }
    }
    blanked
}
