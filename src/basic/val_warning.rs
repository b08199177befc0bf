//! Warns of a string that reaches VAL or VAL$ with a keyword spelled out in it.
//!
//! The machine evaluates such a string as it does a line, so it takes the letters for a name.

use std::collections::HashSet;

use super::tokenizer::LineItem;
use super::tokens::{self, AT, BIN, NOT_EQUAL, OR, STICK, TAB, TO};
use super::val_flow::{self, Evaluated};
use super::{detokenizer, number};
use crate::dialect::Dialect;

/// How many bytes of a long string a warning shows.
const SHOWN_LENGTH: usize = 40;

/// The part that a word or a sign plays in an expression.
#[derive(Clone, Copy, PartialEq, Eq)]
enum WordRole {
    Operand,
    Function,
    Operator,
    /// A sign that may have no operand before it, such as `-` or an opening bracket.
    Opening,
    Closing,
}

/// `lines` has each line's number and items, in order.
pub(super) fn warnings(lines: &[(u16, Vec<LineItem>)], dialect: Dialect) -> Vec<String> {
    let items = lines.iter().flat_map(|(_, items)| items);
    let mut names = HashSet::new();
    for name in items.filter(|item| item.code().is_ascii_alphabetic()) {
        names.insert(word(&name.bytes, u8::is_ascii_alphanumeric));
    }
    let (mut warnings, mut warned) = (Vec::new(), Vec::new());
    for string in val_flow::evaluated_literals(lines) {
        if let Some(keywords) = spelled_keywords(&string, &names, dialect)
            && !keywords.is_empty()
            && !warned.contains(&string.literal.position)
        {
            warned.push(string.literal.position);
            warnings.push(warning(&string, &keywords));
        }
    }
    warnings
}

fn warning(string: &Evaluated, keywords: &[u8]) -> String {
    let literal = &string.literal.bytes;
    let shown = match literal.get(..SHOWN_LENGTH) {
        Some(start) if start.len() < literal.len() => detokenizer::raw(start) + "...\"",
        _ => detokenizer::raw(literal),
    };
    let escape = |&token: &u8| format!("`\\{{{token}}}` for {}", tokens::spelling(token));
    let escapes: Vec<String> = keywords.iter().map(escape).collect();
    let cause = format!(
        "{shown} reaches {}, which cannot read a keyword that is spelled out; in the string, write {}",
        tokens::spelling(string.usage.function),
        escapes.join(" and ")
    );
    string.literal.position.note(cause)
}

/// The characters at the start of `text` that pass `test`, in upper case.
fn word(text: &[u8], test: fn(&u8) -> bool) -> String {
    let codes = text.iter().take_while(|code| test(code));
    codes
        .map(|code| char::from(code.to_ascii_uppercase()))
        .collect()
}

/// The keywords that are spelled out in a string. Returns `None` if the string does not read as an
/// expression, since a variable that reaches VAL often holds messages too.
fn spelled_keywords(
    string: &Evaluated,
    names: &HashSet<String>,
    dialect: Dialect,
) -> Option<Vec<u8>> {
    let (mut rest, mut keywords) = (string.text.trim_ascii(), Vec::new());
    // A string that is joined to others may start and end anywhere in an expression.
    let mut follows_operand = (!string.usage.is_joined).then_some(false);
    let mut depth = 0;
    while let Some(&code) = rest.first() {
        let name = word(rest, u8::is_ascii_alphanumeric);
        let (role, length) = match code {
            _ if !names.contains(&name)
                && let Some((token, length)) = keyword(rest, dialect) =>
            {
                keywords.extend((!keywords.contains(&token)).then_some(token));
                (role_of(token, depth)?, length)
            }
            b'0'..=b'9' | b'.' => {
                let length = number::literal_length(|index| rest.get(index).copied());
                (WordRole::Operand, length)
            }
            b'a'..=b'z' | b'A'..=b'Z' if name.len() == 1 || names.contains(&name) => {
                let is_string = rest.get(name.len()) == Some(&b'$');
                (WordRole::Operand, name.len() + usize::from(is_string))
            }
            b'"' => {
                let inside = rest[1..].iter().position(|&code| code == b'"');
                (
                    WordRole::Operand,
                    inside.map_or(rest.len(), |inside| inside + 2),
                )
            }
            b'(' | b'+' | b'-' => (WordRole::Opening, 1),
            b')' => (WordRole::Closing, 1),
            b'*' | b'/' | b'^' | b'=' | b'<' | b'>' | b',' => (WordRole::Operator, 1),
            _ if tokens::is_token(code, dialect) => (role_of(code, depth)?, 1),
            _ => return None,
        };
        if let (WordRole::Operand | WordRole::Function, Some(true))
        | (WordRole::Operator, Some(false)) = (role, follows_operand)
        {
            return None;
        }
        follows_operand = Some(matches!(role, WordRole::Operand | WordRole::Closing));
        depth += i32::from(code == b'(') - i32::from(code == b')');
        rest = rest[length..].trim_ascii_start();
    }
    (string.usage.is_joined || follows_operand == Some(true)).then_some(keywords)
}

/// The longest keyword that is spelled at the start of `text`, and its length.
fn keyword(text: &[u8], dialect: Dialect) -> Option<(u8, usize)> {
    let letters = word(text, u8::is_ascii_alphabetic).len();
    let is_spelled = |&(token, spelling): &(u8, &str)| {
        let start = text.get(..spelling.len());
        start.is_some_and(|start| start.eq_ignore_ascii_case(spelling.as_bytes()))
            && letters <= spelling.len()
            && tokens::is_token(token, dialect)
    };
    let found = tokens::spellings().filter(is_spelled);
    let found = found.map(|(token, spelling)| (token, spelling.len()));
    found.max_by_key(|&(_, length)| length)
}

/// The role of a keyword inside `depth` brackets, or `None` if no expression has it there.
fn role_of(token: u8, depth: i32) -> Option<WordRole> {
    match token {
        _ if tokens::is_value(token) => Some(WordRole::Operand),
        AT | TAB => None,
        tokens::RND..=BIN | STICK => Some(WordRole::Function),
        OR..=NOT_EQUAL => Some(WordRole::Operator),
        TO if depth > 0 => Some(WordRole::Opening),
        _ => None,
    }
}
