//! Tokenizes the text of one BASIC line.
//!
//! On the machine a keyword is a single key, so a name may be spelled like one. In text
//! the two are told apart by where the word stands, and by the names that get assigned.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;
use std::rc::Rc;

use super::errors::{ListingError, Position};
use super::escapes::SourceChar;
use super::number::{self, NUMBER_MARK, NUMBER_SIZE};
use super::program::END_OF_LINE;
use super::rows;
use super::tokens::{
    self, BIN, CHR_STRING, DEF_FN, DIM, FOR, LET, NEXT, ON_ERR, REM, THEN, VAL, VAL_STRING,
};
use crate::dialect::Dialect;

/// The longest name that may start like a keyword. With no bound, `1TO1TO1...` takes quadratic time.
const MAX_NAME_LENGTH: usize = 64;

/// How a note ends, if it is sure that the editor would not take the line.
pub const REFUSAL: &str = "the machine will refuse this statement";

/// The value of each of an assembler's symbols that a listing uses.
pub type SymbolValues = Rc<HashMap<String, u16>>;

/// The state that is shared between the lines of one listing.
#[derive(Default)]
pub struct ListingContext {
    dialect: Dialect,
    /// The words seen after LET, FOR, NEXT and DIM, exactly as spelled.
    names: HashSet<String>,
    pub labels: HashMap<String, u16>,
    /// With none, the symbols are not known yet, and any unknown label goes into `missing_labels`.
    pub symbols: Option<SymbolValues>,
    pub missing_labels: BTreeSet<String>,
    pub notes: Vec<String>,
    /// The items of the line that was tokenized last.
    pub items: Vec<LineItem>,
}

impl ListingContext {
    pub fn new(dialect: Dialect) -> Self {
        Self {
            dialect,
            ..Self::default()
        }
    }

    /// The number of the line that has `label`, which is used at `position`.
    pub fn line_of(&self, label: &str, position: Position) -> Result<u16, ListingError> {
        let number = self.labels.get(label).copied();
        number.ok_or_else(|| position.error(format!("no line has the label @{label}")))
    }

    /// As [`Self::line_of`], or else the value of the symbol of that name.
    fn value_of(&mut self, label: String, position: Position) -> Result<u16, ListingError> {
        self.line_of(&label, position)
            .or_else(|error| match &self.symbols {
                Some(symbols) => symbols.get(&label).copied().ok_or(error),
                None => {
                    self.missing_labels.insert(label);
                    Ok(0)
                }
            })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Expected {
    Statement,
    Name,
    Operand,
    Operator,
}

struct Tokenizer<'a> {
    rest: &'a [SourceChar],
    context: &'a mut ListingContext,
    bytes: Vec<u8>,
    expected: Expected,
    statement: u8,
    spelled: Vec<SpelledKeyword>,
}

/// A name, a number, a string, a sign or a keyword of a line. REM, BIN and DEF FN include the
/// remark, digits or parameters that follow them, and VAL and VAL$ include a literal.
pub struct LineItem {
    /// Never empty. A string has its characters and quotes, even if it is stored as an expression.
    pub bytes: Vec<u8>,
    pub position: Position,
    /// Where the item starts in the line's stored text.
    pub offset: usize,
}

impl LineItem {
    pub fn code(&self) -> u8 {
        self.bytes[0]
    }
}

/// A keyword that is written in letters, and not yet as its token.
pub struct SpelledKeyword {
    /// The columns that the keyword occupies.
    pub letters: Range<usize>,
    pub token: u8,
    pub starts_statement: bool,
}

pub fn tokenize(
    text: &[SourceChar],
    context: &mut ListingContext,
) -> Result<Vec<u8>, ListingError> {
    let mut tokenizer = Tokenizer::new(text, context);
    tokenizer.items()?;
    Ok(tokenizer.bytes)
}

/// The keywords that are still spelled out in an edit line, up to the line's first error.
pub fn spelled_keywords(
    line: &[u8],
    names: &HashSet<String>,
    dialect: Dialect,
) -> Vec<SpelledKeyword> {
    let symbol = |(column, &code): (usize, &u8)| SourceChar {
        code,
        escaped: !(b' '..ON_ERR).contains(&code) || code == b'@',
        is_named_enter: false,
        position: Position { row: 1, column },
    };
    let is_in_number = |(_, code): &(usize, &u8)| matches!(code, b' ' | b'0'..=b'9');
    let text: Vec<SourceChar> = line
        .iter()
        .enumerate()
        .skip_while(is_in_number)
        .map(symbol)
        .collect();
    let mut context = ListingContext {
        names: names.clone(),
        ..ListingContext::new(dialect)
    };
    let mut tokenizer = Tokenizer::new(&text, &mut context);
    // Errors are ignored, because a half-typed line may well end inside a string.
    let _ = tokenizer.items();
    tokenizer.spelled
}

pub fn skip_blanks(symbols: &[SourceChar]) -> &[SourceChar] {
    &symbols[plain_prefix(symbols, |code| matches!(code, b' ' | b'\t')).len()..]
}

/// The longest prefix of `symbols` whose characters are unescaped and pass `test`.
pub fn plain_prefix(symbols: &[SourceChar], test: impl Fn(&u8) -> bool) -> String {
    symbols
        .iter()
        .map_while(|symbol| symbol.plain().filter(&test))
        .map(char::from)
        .collect()
}

/// If `symbols` start with `@name`, returns the name and the symbols after it.
pub fn label(symbols: &[SourceChar]) -> Option<(String, &[SourceChar])> {
    let (at, rest) = symbols.split_first()?;
    let name = plain_prefix(rest, |&code| rows::is_in_label(code.into()));
    let rest = &rest[name.len()..];
    (at.plain() == Some(b'@') && !name.is_empty()).then_some((name, rest))
}

/// If `symbols` start with `spelling`, returns the symbols after it.
fn after_spelling<'a>(symbols: &'a [SourceChar], spelling: &str) -> Option<&'a [SourceChar]> {
    spelling
        .bytes()
        .try_fold(symbols, |rest, letter| match rest {
            _ if letter == b' ' => Some(skip_blanks(rest)),
            [first, rest @ ..] if first.plain()?.eq_ignore_ascii_case(&letter) => Some(rest),
            _ => None,
        })
}

impl<'a> Tokenizer<'a> {
    fn new(text: &'a [SourceChar], context: &'a mut ListingContext) -> Self {
        Self {
            rest: text,
            context,
            bytes: Vec::new(),
            expected: Expected::Statement,
            statement: 0,
            spelled: Vec::new(),
        }
    }

    fn items(&mut self) -> Result<(), ListingError> {
        self.context.items.clear();
        loop {
            self.rest = skip_blanks(self.rest);
            let text @ [first, ..] = self.rest else {
                return Ok(());
            };
            let start = self.bytes.len();
            self.item()?;
            let written = &text[..text.len() - self.rest.len()];
            let bytes = match first.plain() {
                Some(b'"') => written.iter().map(|symbol| symbol.code).collect(),
                _ => self.bytes[start..].to_vec(),
            };
            let position = first.position;
            self.context.items.push(LineItem {
                bytes,
                position,
                offset: start,
            });
        }
    }

    fn take_keyword(&mut self, token: u8, rest: &'a [SourceChar]) {
        let start = self.rest[0].position.column;
        self.spelled.push(SpelledKeyword {
            letters: start..start + self.rest.len() - rest.len(),
            token,
            starts_statement: self.expected == Expected::Statement && tokens::is_statement(token),
        });
        self.bytes.push(token);
        self.rest = rest;
    }

    fn peek(&self, offset: usize) -> Option<u8> {
        self.rest.get(offset)?.plain()
    }

    fn copy(&mut self, count: usize) {
        self.bytes
            .extend(self.rest[..count].iter().map(|symbol| symbol.code));
        self.rest = &self.rest[count..];
    }

    fn item(&mut self) -> Result<(), ListingError> {
        if let Some((token, rest)) = self.keyword() {
            self.take_keyword(token, rest);
            return self.after_token(token);
        }
        let first = self.rest[0];
        let is_token = tokens::is_token(first.code, self.context.dialect);
        match (first.plain(), self.peek(1)) {
            (Some(b'"'), _) => self.string()?,
            (Some(b'0'..=b'9'), _) | (Some(b'.'), Some(b'0'..=b'9')) => self.decimal()?,
            (Some(b'a'..=b'z' | b'A'..=b'Z'), _) => self.name(),
            (Some(b'@'), _) if let Some((name, rest)) = label(self.rest) => {
                let number = self.context.value_of(name, first.position)?;
                self.bytes.extend(number.to_string().bytes());
                self.rest = rest;
                self.number(0, number::encode(number.into()), "9999")?;
            }
            (None, _) if first.code == NUMBER_MARK => {
                self.copy(self.rest.len().min(1 + NUMBER_SIZE));
                self.expected = Expected::Operator;
            }
            (None, _)
                if first.code >= tokens::RND || is_token && tokens::is_statement(first.code) =>
            {
                self.copy(1);
                self.after_token(first.code)?;
            }
            (plain, _) => {
                self.copy(1);
                self.expected = match plain {
                    Some(b':') => Expected::Statement,
                    Some(b')' | b'$') => Expected::Operator,
                    Some(tokens::FREE) if is_token => Expected::Operator,
                    Some(_) => Expected::Operand,
                    None if first.code > b' ' && self.expected == Expected::Name => {
                        Expected::Operator
                    }
                    None => self.expected,
                };
            }
        }
        Ok(())
    }

    /// The longest keyword that starts here and is allowed here, and the symbols after it.
    fn keyword(&self) -> Option<(u8, &'a [SourceChar])> {
        let first = self.peek(0)?.to_ascii_uppercase();
        if self.expected == Expected::Name || !matches!(first, b'A'..=b'Z' | b'<' | b'>') {
            return None;
        }
        let is_allowed = |token: u8| {
            !tokens::is_statement(token)
                || self.expected == Expected::Statement
                || tokens::is_item_of(token, self.statement)
        };
        let candidates = tokens::spellings().filter(|&(token, spelling)| {
            spelling.as_bytes()[0] == first && tokens::is_token(token, self.context.dialect)
        });
        let matches = candidates.filter_map(|(token, spelling)| {
            let rest = after_spelling(self.rest, spelling)?;
            let runs_on = spelling.ends_with(char::is_alphabetic)
                && !plain_prefix(rest, u8::is_ascii_alphabetic).is_empty();
            (!runs_on && is_allowed(token)).then_some((token, rest))
        });
        let longest = matches.min_by_key(|(_, rest)| rest.len())?;
        let is_name = self.expected == Expected::Operand && self.is_at_assigned_name();
        (!is_name).then_some(longest)
    }

    fn is_at_assigned_name(&self) -> bool {
        let near = &self.rest[..self.rest.len().min(MAX_NAME_LENGTH)];
        self.context
            .names
            .contains(&plain_prefix(near, u8::is_ascii_alphanumeric))
    }

    fn after_token(&mut self, token: u8) -> Result<(), ListingError> {
        if self.expected == Expected::Statement {
            self.statement = token;
        }
        self.expected = match token {
            THEN | ON_ERR => Expected::Statement,
            LET | FOR | NEXT | DIM => Expected::Name,
            _ if tokens::is_value(token) => Expected::Operator,
            _ => Expected::Operand,
        };
        match token {
            REM => self.remark(),
            BIN => self.binary()?,
            DEF_FN => self.parameters(),
            VAL | VAL_STRING => self.evaluated_string()?,
            _ => {}
        }
        Ok(())
    }

    fn remark(&mut self) {
        if self.peek(0) == Some(b' ') {
            self.rest = &self.rest[1..];
        }
        self.copy(self.rest.len());
    }

    fn name(&mut self) {
        let name = plain_prefix(self.rest, u8::is_ascii_alphanumeric);
        if self.expected == Expected::Statement {
            let cause = format!("`{name}` is not a keyword, so {REFUSAL}");
            self.context.notes.push(self.rest[0].position.note(cause));
        }
        self.copy(name.len());
        if self.expected == Expected::Name {
            self.context.names.insert(name);
        }
        self.expected = Expected::Operator;
    }

    /// Copies the parameters of DEF FN, and puts a slot for its value after each.
    fn parameters(&mut self) {
        let mut needs_slot = false;
        let mut inside_brackets = false;
        loop {
            self.rest = skip_blanks(self.rest);
            let Some(&symbol) = self.rest.first() else {
                return;
            };
            match symbol.plain() {
                None if symbol.code == NUMBER_MARK => {
                    self.copy(self.rest.len().min(1 + NUMBER_SIZE));
                    needs_slot = false;
                    continue;
                }
                Some(b',' | b')') if std::mem::take(&mut needs_slot) => {
                    self.push_hidden_number([0; NUMBER_SIZE])
                }
                Some(b'(') => inside_brackets = true,
                Some(b'a'..=b'z' | b'A'..=b'Z') => needs_slot = inside_brackets,
                _ => {}
            }
            match symbol.plain() {
                Some(b'a'..=b'z' | b'A'..=b'Z' | b'$' | b'(' | b',') | None => self.copy(1),
                _ => return,
            }
        }
    }

    /// The length of the string literal that starts here. A doubled quote stays inside it.
    fn string_length(&self) -> Result<usize, ListingError> {
        let mut length = 0;
        while self.peek(length) == Some(b'"') {
            let inside = self.rest[length + 1..]
                .iter()
                .position(|symbol| symbol.plain() == Some(b'"'));
            length += inside.ok_or_else(|| {
                self.rest[0]
                    .position
                    .error("this string has no closing quote")
            })? + 2;
        }
        Ok(length)
    }

    fn string(&mut self) -> Result<(), ListingError> {
        let (literal, rest) = self.rest.split_at(self.string_length()?);
        // The machine takes ENTER in a literal for the end of the line, and refuses the statement.
        // So `"a\{ENTER}b"` is stored as `("a"+CHR$ 13+"b")`.
        let has_enter = literal.iter().any(|symbol| symbol.is_named_enter);
        self.bytes.extend(has_enter.then_some(b'('));
        for symbol in literal {
            if symbol.is_named_enter {
                self.bytes.extend([b'"', b'+', CHR_STRING, b'1', b'3']);
                self.push_hidden_number([0, 0, END_OF_LINE, 0, 0]);
                self.bytes.extend(b"+\"");
            } else {
                self.bytes.push(symbol.code);
            }
        }
        self.bytes.extend(has_enter.then_some(b')'));
        self.rest = rest;
        self.expected = Expected::Operator;
        Ok(())
    }

    /// The machine evaluates a literal straight after VAL or VAL$, so its keywords are tokens.
    fn evaluated_string(&mut self) -> Result<(), ListingError> {
        self.rest = skip_blanks(self.rest);
        let length = self.string_length()?;
        if length == 0 {
            return Ok(());
        }
        let (literal, after) = self.rest.split_at(length);
        self.rest = literal;
        self.copy(1);
        let mut in_inner_string = false;
        while !self.rest.is_empty() {
            if self.peek(0) == Some(b'"') {
                in_inner_string = !in_inner_string;
                self.copy(self.rest.len().min(2));
            } else if !in_inner_string && let Some((token, rest)) = self.keyword() {
                self.bytes.pop_if(|byte| *byte == b' ');
                self.take_keyword(token, rest);
                self.rest = skip_blanks(rest);
            } else {
                let is_name = self.peek(0).is_some_and(|code| code.is_ascii_alphabetic());
                self.copy(if is_name {
                    plain_prefix(self.rest, u8::is_ascii_alphanumeric).len()
                } else {
                    1
                });
            }
        }
        self.rest = after;
        self.expected = Expected::Operator;
        Ok(())
    }

    fn decimal(&mut self) -> Result<(), ListingError> {
        let length = number::literal_length(|index| self.peek(index));
        let text = plain_prefix(&self.rest[..length], |_| true);
        let value = text.parse().ok().and_then(number::encode);
        self.number(length, value, "1.7E38")
    }

    fn binary(&mut self) -> Result<(), ListingError> {
        self.rest = skip_blanks(self.rest);
        let (prefix, digits, radix) = match after_spelling(self.rest, "0X") {
            Some(rest) => (2, plain_prefix(rest, u8::is_ascii_hexdigit), 16),
            None => (
                0,
                plain_prefix(self.rest, |code| matches!(code, b'0' | b'1')),
                2,
            ),
        };
        let value = u16::from_str_radix(&format!("0{digits}"), radix).ok();
        self.number(
            prefix + digits.len(),
            value.and_then(|value| number::encode(value.into())),
            "65535",
        )
    }

    fn number(
        &mut self,
        length: usize,
        value: Option<[u8; 5]>,
        limit: &str,
    ) -> Result<(), ListingError> {
        // A hidden number that the listing gives as an escape replaces the computed one.
        let mut escaped = self.rest[length..]
            .iter()
            .take_while(|symbol| symbol.escaped);
        let is_mark = |symbol: &SourceChar| symbol.code == NUMBER_MARK;
        let next = skip_blanks(&self.rest[length..]).first();
        let is_written = escaped.any(is_mark) || next.is_some_and(is_mark);
        if value.is_none() && !is_written {
            return Err(self.rest[0]
                .position
                .error(format!("this number is over {limit}")));
        }
        self.copy(length);
        if !is_written && let Some(value) = value {
            self.push_hidden_number(value);
        }
        self.expected = Expected::Operator;
        Ok(())
    }

    fn push_hidden_number(&mut self, value: [u8; 5]) {
        self.bytes.push(NUMBER_MARK);
        self.bytes.extend(value);
    }
}
