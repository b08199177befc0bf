//! Tells a line that has been mistyped from prose, so that it is reported and not skipped.

use super::rows::{SourceRow, is_in_one_case, statement_keyword};
use super::tokens;

/// The letters that a typist or a scanner puts for 0, 1 and 5.
const LOOKALIKES: [char; 6] = ['l', 'I', '|', 'O', 'o', 'S'];
/// The commands that a reader is told to type, before or after a program.
const COMMANDS: [&str; 7] = ["LIST", "LLIST", "LOAD", "NEW", "RUN", "SAVE", "VERIFY"];

fn is_upper_case(word: &str) -> bool {
    !word.contains(char::is_lowercase)
}

fn has_signs_of_code(text: &str) -> bool {
    text.contains(['=', '"', '“', '$', ';'])
}

/// Whether one letter that is wrong, missing, extra or swapped with the next makes `word` of `keyword`.
fn is_one_slip_from(word: &[u8], keyword: &[u8]) -> bool {
    let same = word.iter().zip(keyword).take_while(|(a, b)| a == b).count();
    match (&word[same..], &keyword[same..]) {
        ([a, b, rest @ ..], [c, d, others @ ..]) if (a, b) == (d, c) && rest == others => true,
        (word, keyword) => {
            word.get(1..) == keyword.get(1..)
                || word.get(1..) == Some(keyword)
                || keyword.get(1..) == Some(word)
        }
    }
}

/// Such as `PRNT a`, `PRINTa` or `a=5`.
fn is_mistyped_statement(text: &str) -> bool {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
    let word = &text[..text.len() - rest.len()];
    let capitals = word.to_ascii_uppercase();
    let is_meant = |keyword: &str| {
        let keyword = keyword.replace(' ', "");
        let is_slip = word.len() > 2 && is_one_slip_from(capitals.as_bytes(), keyword.as_bytes());
        is_slip && (is_upper_case(word) || has_signs_of_code(text))
            || word.starts_with(&keyword) && (!is_upper_case(word) || has_signs_of_code(text))
    };
    let subscripted = rest.trim_start_matches('$').trim_start();
    let is_assignment =
        subscripted.starts_with('=') || subscripted.starts_with('(') && rest.contains(")=");
    let mut keywords = tokens::spellings().filter(|&(token, _)| tokens::is_statement(token));
    !word.is_empty() && (is_assignment || keywords.any(|(_, keyword)| is_meant(keyword)))
}

/// Such as `3O PRINT`, which would otherwise be line 3.
pub fn has_letter_in_number(text: &str) -> bool {
    let word = text.split(' ').next().unwrap_or_default();
    let is_in_number = |c: char| c.is_ascii_digit() || LOOKALIKES.contains(&c);
    word.contains(LOOKALIKES) && word.chars().all(is_in_number)
}

/// Such as `l0 LET a=5`, `1O PRINT` or `10. PRINT`.
fn has_mistyped_number(text: &str) -> bool {
    let is_number = |word: &str| {
        let strays = word
            .chars()
            .filter(|c| !c.is_ascii_digit() && !LOOKALIKES.contains(c));
        let has_digit = word.contains(|c: char| c.is_ascii_digit());
        // After a colon, a statement may be the rest of a wrapped line.
        !word.contains([' ', ':', ';', ','])
            && strays.count() <= usize::from(has_digit)
            && !["I", "So"].contains(&word)
    };
    let is_statement = |rest: &str| {
        let keyword = statement_keyword(rest).filter(|_| !rest.ends_with('.'));
        keyword.is_some_and(|word| {
            is_upper_case(word) || is_in_one_case(word) && has_signs_of_code(rest)
        })
    };
    let mut splits = text
        .char_indices()
        .skip(1)
        .take(6)
        .map(|(at, _)| text.split_at(at));
    splits.any(|(number, rest)| {
        // A lone letter is a number only if a space follows it: `SPRINT` is a word.
        number.len() > 1 && is_number(number.trim_end()) && is_statement(rest)
    })
}

/// Whether the row is a line of BASIC with one slip in it, wherever it stands.
pub fn is_mistyped_line(row: &SourceRow) -> bool {
    row.has_number() && is_mistyped_statement(row.after_number()) || has_mistyped_number(row.text())
}

/// Whether the row, which is the next above or below a program, belongs to it. `is_touching` says
/// that no blank row lies between them.
pub fn belongs_to_program(row: &SourceRow, is_below: bool, is_touching: bool) -> bool {
    let text = row.text();
    if is_mistyped_line(row) {
        return true;
    }
    if row.has_number() {
        let word = row.after_number().split(' ').next().unwrap_or_default();
        return is_touching && (is_upper_case(word) || has_signs_of_code(text));
    }
    match statement_keyword(text).filter(|keyword| is_in_one_case(keyword)) {
        Some(keyword) if is_below && is_touching && is_upper_case(keyword) => true,
        // A statement that has lost its number.
        Some(keyword) => {
            let is_command = COMMANDS
                .iter()
                .any(|known| known.eq_ignore_ascii_case(keyword));
            let rest = text[keyword.len()..].trim();
            let is_code = has_signs_of_code(rest)
                || rest.len() < 2
                || rest.starts_with(|c: char| c.is_ascii_digit() || c == ':');
            is_code && !is_command && !text.ends_with('.')
        }
        // The end of a line that was wrapped with no indent.
        None if is_below && is_touching => {
            text.starts_with(['"', ';', ':', ',', '+', ')'])
                || text.starts_with("THEN ")
                || text.contains('=') && text.starts_with(char::is_alphanumeric)
        }
        None => false,
    }
}
