//! Warns of two slips in a typed-in program that the editor lets pass: a variable that is read but
//! never given a value, and a NEXT with no FOR.

use std::collections::HashSet;

use super::errors::Position;
use super::tokenizer::LineItem;
use super::tokens::{
    DATA, DEF_FN, DIM, FN, FOR, INPUT, LET, LINE, LOAD, MERGE, NEXT, READ, THEN, is_statement,
};
use super::variables::Variable;

#[derive(Default)]
struct Names {
    given: HashSet<String>,
    looped: HashSet<String>,
    read: Vec<(String, Position)>,
    after_next: Vec<(String, Position)>,
    /// The lines that MERGE brings may give any variable a value.
    merges: bool,
}

/// `lines` has each line's number and items, and `saved` the variables that are saved with them.
pub(super) fn warnings(lines: &[(u16, Vec<LineItem>)], saved: &[u8]) -> Vec<String> {
    let mut names = Names::default();
    for variable in Variable::all(saved) {
        names.given.insert(variable.name().collect());
    }
    for (_, items) in lines {
        // Colour codes may stand anywhere.
        let items: Vec<&LineItem> = (items.iter())
            .filter(|item| item.code() > b' ' || is_statement(item.code()))
            .collect();
        let statements = items.split(|item| matches!(item.code(), b':' | THEN));
        statements.for_each(|statement| names.add_statement(statement));
    }
    if names.merges {
        return Vec::new();
    }
    let mut warnings = Vec::new();
    for (name, position) in names.after_next {
        if names.looped.insert(name.clone()) {
            warnings.push(position.note(format!("NEXT {name} has no FOR {name}")));
            names.given.insert(name);
        }
    }
    for (name, position) in names.read {
        if names.given.insert(name.clone()) {
            let lack = if name.ends_with(')') {
                "has no DIM"
            } else {
                "is never given a value"
            };
            warnings.push(position.note(format!("`{name}` is read here, but {lack}")));
        }
    }
    warnings
}

/// The name that `items` start with, such as `high score`, `a$` or `a()`, without case or spaces,
/// and how many items spell it. A string and an array of strings share a name.
fn name_at(items: &[&LineItem]) -> Option<(String, usize)> {
    items
        .first()
        .filter(|first| first.code().is_ascii_alphabetic())?;
    let words = (items.iter()).take_while(|item| item.code().is_ascii_alphanumeric());
    let spelling = |word: &&LineItem| {
        let letters = word
            .bytes
            .iter()
            .take_while(|code| code.is_ascii_alphanumeric());
        letters
            .map(|code| char::from(code.to_ascii_lowercase()))
            .collect::<String>()
    };
    let (name, count): (String, usize) = (words.clone().map(spelling).collect(), words.count());
    Some(match items.get(count).map(|next| next.code()) {
        Some(b'$') => (name + "$", count + 1),
        Some(b'(') => (name + "()", count),
        _ => (name, count),
    })
}

/// The names of the parameters in a DEF FN's item.
fn parameters(definition: &[u8]) -> Vec<String> {
    let start = definition.iter().position(|&code| code == b'(');
    let list = definition[start.map_or(0, |start| start + 1)..].split(|&code| code == b',');
    let name = |parameter: &[u8]| {
        let name =
            (parameter.iter()).take_while(|code| code.is_ascii_alphabetic() || **code == b'$');
        name.map(|code| char::from(code.to_ascii_lowercase()))
            .collect()
    };
    list.map(name).collect()
}

impl Names {
    fn add_statement(&mut self, items: &[&LineItem]) {
        let [first, rest @ ..] = items else { return };
        let keyword = first.code();
        self.merges |= keyword == MERGE;
        // A disk system's settings, as in `LET /d=1` and `GO TO *"a"d`, are no variables.
        let is_for_disk = rest
            .first()
            .is_some_and(|mark| b"/*".contains(&mark.code()));
        if !is_statement(keyword) || is_for_disk && keyword != LOAD {
            return;
        }
        let local = if keyword == DEF_FN {
            parameters(&first.bytes)
        } else {
            Vec::new()
        };
        let (mut at, mut depth) = (1, 0);
        while let Some(item) = items.get(at) {
            let Some((name, count)) = name_at(&items[at..]) else {
                depth += i32::from(item.code() == b'(') - i32::from(item.code() == b')');
                at += 1;
                continue;
            };
            let before = items[at - 1].code();
            let is_whole = items.get(at + count).is_none_or(|next| next.code() != b'(');
            let is_given = match keyword {
                LET | FOR => at == 1 && is_whole,
                DIM => at == 1,
                READ | INPUT => {
                    let starts_item = at == 1 || matches!(before, b',' | b';' | b'\'' | LINE);
                    depth == 0 && starts_item && is_whole
                }
                LOAD => before == DATA,
                _ => false,
            };
            if keyword == FOR && at == 1 {
                self.looped.insert(name.clone());
            }
            if is_given {
                self.given.insert(name);
            } else if keyword == NEXT {
                self.after_next.push((name, item.position));
            } else if before != FN && !local.contains(&name) {
                self.read.push((name, item.position));
            }
            at += count;
        }
    }
}
