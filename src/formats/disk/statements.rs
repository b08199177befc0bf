//! Tells whether a stored program has statements that only its DOS can run.

use crate::basic::statements::statements;
use crate::basic::tokens::{
    CAT, ERASE, FORMAT, LOAD, MERGE, MOVE, NEXT, OPEN, PRINT, RANDOMIZE, REM, SAVE, USR, VERIFY,
};
use crate::basic::{NUMBER_MARK, split_lines};
use crate::machine::disk::Dos;

/// Larken's statements follow `RANDOMIZE USR 100` or `PRINT #4`, in which any expression may stand.
fn is_larken_call(prefix: &[u8], next: &[u8]) -> bool {
    match (prefix, next) {
        ([RANDOMIZE, USR, b'1', b'0', b'0' | b'2', NUMBER_MARK, ..], _) => true,
        ([RANDOMIZE, USR, b'0'..=b'9', ..], _) => false,
        (_, [LOAD | MERGE | VERIFY, b'"', b'"', ..]) => false,
        ([RANDOMIZE, USR, ..], [LOAD | SAVE | MERGE | VERIFY | OPEN, ..]) => true,
        ([PRINT, b'#', stream @ ..], [LOAD | SAVE | MERGE | VERIFY, ..]) => !stream.contains(&b';'),
        _ => false,
    }
}

fn is_dos_statement(dos: Dos, statement: &[u8], next: &[u8]) -> bool {
    match (dos, statement) {
        (_, [REM, ..]) => false,
        (_, [CAT | ERASE | FORMAT | MOVE, ..]) => true,
        (Dos::Larken, _) => is_larken_call(statement, next),
        (Dos::Oliger, [LOAD | NEXT] | [LOAD | NEXT, b':'] | [_, b'/', ..]) => true,
        (Dos::Tos, [_, b'*', ..]) => true,
        _ => false,
    }
}

pub fn has_dos_statements(dos: Dos, program: &[u8]) -> bool {
    split_lines(program).iter().any(|line| {
        let mut next = Vec::new();
        statements(line.text()).iter().rev().any(|statement| {
            let mut statement = statement.to_vec();
            statement.retain(|&code| code != b' ');
            let is_found = is_dos_statement(dos, &statement, &next);
            next = statement;
            is_found
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::basic;
    use crate::dialect::Dialect;

    #[test]
    fn each_systems_statements_are_told_from_the_roms() {
        for (dos, line, is_for_dos) in [
            (Dos::Larken, "RANDOMIZE USR 100: GO TO 1", true),
            (Dos::Larken, "RANDOMIZE USR d: LOAD \"a.B1\"", true),
            (Dos::Larken, "IF a THEN PRINT #4: SAVE \"a.B1\"", true),
            (Dos::Larken, "RANDOMIZE USR 1000: LOAD \"a\"", false),
            (Dos::Larken, "PRINT #1;\"Wait\": LOAD \"a\"", false),
            (Dos::Oliger, "LOAD /\"a\"", true),
            (Dos::Oliger, "LOAD : STOP", true),
            (Dos::Oliger, "LOAD \"a\": REM /", false),
            (Dos::Aerco, "CAT \"a.bas\",", true),
            (Dos::Tos, "SAVE *\"a\"", true),
            (Dos::Tos, "REM * LOAD *\"a\": CAT", false),
        ] {
            let listing = basic::tokenize(&format!("10 {line}"), Dialect::Timex).unwrap();
            assert_eq!(
                has_dos_statements(dos, &listing.program),
                is_for_dos,
                "{line}"
            );
        }
    }
}
