//! An edit line that is typed letter by letter. Each word that spells a keyword becomes its token.

use std::collections::HashSet;

use super::tokenizer::{self, SpelledKeyword};
use super::tokens::{self, DIM, FOR, INK_CONTROL, LET, NEXT, OVER_CONTROL, VAL, VAL_STRING};
use crate::dialect::Dialect;

/// Each key tokenizes the whole line again. Past this length, that is done once for a run of keys.
const MAX_LENGTH_KEY_BY_KEY: usize = 512;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LineKind {
    Command,
    /// The answer to an INPUT, which is an expression.
    Input,
    /// The answer to an INPUT LINE, which has no keywords.
    InputLine,
}

/// What the last key did, which affects how the next key is handled.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum LastKey {
    #[default]
    Moved,
    ChangedWord,
    /// A keyword is displayed with a space after it, so a space that is typed next is dropped.
    EndedKeyword,
}

pub struct TypedLine {
    pub bytes: Vec<u8>,
    pub cursor: usize,
    pub kind: LineKind,
    pub dialect: Dialect,
    pub last_key: LastKey,
    /// The program's variables, which stay as letters even if they are spelled like keywords.
    pub names: HashSet<String>,
}

/// The names that a program assigns.
pub fn names_in(program: &[u8]) -> HashSet<String> {
    let name = |after: &[u8]| {
        let letters = after.iter().take_while(|code| code.is_ascii_alphanumeric());
        letters.map(|&code| char::from(code)).collect()
    };
    let statements = program.split(|code| matches!(*code, LET | FOR | NEXT | DIM));
    statements.skip(1).map(name).collect()
}

/// The number that a line in the editor starts with.
pub fn number_of(line: &[u8]) -> Option<u16> {
    let digits = line.iter().take_while(|code| code.is_ascii_digit());
    digits
        .map(|&code| char::from(code))
        .collect::<String>()
        .parse()
        .ok()
}

/// Whether more letters could make `word` another keyword, as with FOR and FORMAT.
fn is_prefix_of_keyword(word: &[u8]) -> bool {
    let word = String::from_utf8_lossy(word)
        .replace(' ', "")
        .to_ascii_uppercase();
    tokens::spellings()
        .map(|(_, spelling)| spelling.replace(' ', ""))
        .any(|spelling| spelling.len() > word.len() && spelling.starts_with(&word))
}

impl TypedLine {
    pub fn insert(&mut self, code: u8) {
        let last_key = std::mem::replace(&mut self.last_key, LastKey::ChangedWord);
        if code == b' ' && last_key == LastKey::EndedKeyword {
            return;
        }
        let word = self.word_start();
        self.bytes.insert(self.cursor, code);
        self.cursor += 1;
        match code {
            _ if code.is_ascii_alphanumeric() => self.finish_statement_keyword(),
            b'"' => self.make_keywords(self.evaluated_string().unwrap_or(word), self.cursor),
            _ => self.make_keywords(word, self.cursor),
        }
    }

    /// Inserts characters that arrive together, as from a paste, in linear time.
    pub fn insert_run(&mut self, mut codes: &[u8]) {
        while let [code, rest @ ..] = codes
            && (self.bytes.len() < MAX_LENGTH_KEY_BY_KEY
                || self.last_key == LastKey::EndedKeyword && *code == b' ')
        {
            self.insert(*code);
            codes = rest;
        }
        let [most @ .., last] = codes else { return };
        if !most.is_empty() {
            let start = self.evaluated_string().unwrap_or(self.word_start());
            self.bytes
                .splice(self.cursor..self.cursor, most.iter().copied());
            self.cursor += most.len();
            self.last_key = LastKey::ChangedWord;
            self.make_keywords(start, self.word_start());
        }
        self.insert(*last);
    }

    /// Tokenizes the word at the cursor. Call this before the cursor leaves it, or the line is entered.
    pub fn finish_word(&mut self) {
        if self.last_key == LastKey::ChangedWord {
            let after = self.bytes[self.cursor..].iter();
            let rest = after.take_while(|code| code.is_ascii_alphanumeric() || **code == b'$');
            self.make_keywords(self.word_start(), self.cursor + rest.count());
        }
        self.last_key = LastKey::Moved;
    }

    pub fn erase_left(&mut self) {
        let count = match self.bytes[..self.cursor] {
            [] => 0,
            [.., INK_CONTROL..=OVER_CONTROL, ..b' '] => 2,
            _ => 1,
        };
        self.cursor -= count;
        self.erase(count);
    }

    pub fn erase_right(&mut self) {
        self.erase(match self.bytes[self.cursor..] {
            [] => 0,
            [INK_CONTROL..=OVER_CONTROL, _, ..] => 2,
            _ => 1,
        });
    }

    pub fn replace(&mut self, bytes: &[u8]) {
        (self.bytes, self.cursor) = (bytes.to_vec(), bytes.len());
        self.last_key = LastKey::Moved;
    }

    fn erase(&mut self, count: usize) {
        self.bytes.drain(self.cursor..self.cursor + count);
        self.last_key = LastKey::ChangedWord;
    }

    fn word_start(&self) -> usize {
        let before = self.bytes[..self.cursor].iter().rev();
        self.cursor
            - before
                .take_while(|code| code.is_ascii_alphanumeric())
                .count()
    }

    /// Where the last string that follows VAL or VAL$ starts. Such a string has keywords.
    fn evaluated_string(&self) -> Option<usize> {
        let mut pairs = self.bytes[..self.cursor].windows(2);
        pairs.rposition(|pair| matches!(pair, [VAL | VAL_STRING, b'"']))
    }

    fn spelled_before(&self, end: usize) -> Vec<SpelledKeyword> {
        match self.kind {
            LineKind::InputLine => Vec::new(),
            _ => tokenizer::spelled_keywords(&self.bytes[..end], &self.names, self.dialect),
        }
    }

    /// Only a keyword can start a statement, so there it is tokenized as soon as its last letter is
    /// typed.
    fn finish_statement_keyword(&mut self) {
        if let Some(keyword) = self.spelled_before(self.cursor).pop()
            && self.kind == LineKind::Command
            && keyword.starts_statement
            && keyword.letters.end == self.cursor
            && !is_prefix_of_keyword(&self.bytes[keyword.letters.clone()])
        {
            self.make_keyword(&keyword);
        }
    }

    fn make_keywords(&mut self, start: usize, end: usize) {
        for keyword in self.spelled_before(end).iter().rev() {
            if keyword.letters.end > start {
                self.make_keyword(keyword);
            }
        }
    }

    /// Replaces a keyword's letters, and the spaces around them, with its token.
    fn make_keyword(&mut self, SpelledKeyword { letters, token, .. }: &SpelledKeyword) {
        let is_space = |code: &&u8| **code == b' ';
        let before = self.bytes[..letters.start].iter().rev();
        let start = letters.start - before.take_while(is_space).count();
        let end = letters.end
            + self.bytes[letters.end..]
                .iter()
                .take_while(is_space)
                .count();
        if letters.end >= self.cursor {
            self.last_key = LastKey::EndedKeyword;
        }
        self.bytes.splice(start..end, [*token]);
        if self.cursor > start {
            self.cursor = self.cursor.max(end) - (end - start) + 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn empty_line(names: &[&str]) -> TypedLine {
        TypedLine {
            bytes: Vec::new(),
            cursor: 0,
            kind: LineKind::Command,
            dialect: Dialect::Timex,
            last_key: LastKey::Moved,
            names: names.iter().map(|name| name.to_string()).collect(),
        }
    }

    /// The line after these keys, with keywords in brackets.
    fn typed(keys: &str, names: &[&str], is_entered: bool) -> String {
        let mut line = empty_line(names);
        keys.bytes().for_each(|code| line.insert(code));
        if is_entered {
            line.finish_word();
        }
        let show = |&code: &u8| match code {
            b' '..=b'z' => char::from(code).to_string(),
            _ => format!("[{}]", tokens::spelling(code)),
        };
        line.bytes.iter().map(show).collect()
    }

    #[test]
    fn a_long_run_of_keys_gives_the_line_that_they_give_one_by_one() {
        let statements = [
            "for i=1 to 9 step 2",
            "IF a<=b OR c<>d THEN go to 10",
            "print inkey$;\"go to it\";val \"sin pi\"",
            "let to=pi: print to",
            "def fn s(x)=sqr x",
        ];
        let mut random = fastrand::Rng::with_seed(48);
        for _ in 0..20 {
            let chosen: Vec<&str> = (0..70)
                .map(|_| random.choice(statements).unwrap())
                .collect();
            let keys = chosen.join(": ");
            let (mut by_keys, mut by_run) = (empty_line(&[]), empty_line(&[]));
            keys.bytes().for_each(|code| by_keys.insert(code));
            by_run.insert_run(keys.as_bytes());
            by_keys.finish_word();
            by_run.finish_word();
            assert!(by_run.bytes.len() > MAX_LENGTH_KEY_BY_KEY);
            assert_eq!(by_run.bytes, by_keys.bytes, "{keys}");
        }
    }

    #[test]
    fn a_statement_is_a_keyword_with_its_last_letter_unless_it_could_grow() {
        assert_eq!(typed("10 print", &[], false), "10[PRINT]");
        assert_eq!(typed("for", &[], false), "for");
        assert_eq!(typed("format", &[], false), "[FORMAT]");
        assert_eq!(typed("print ink", &[], false), "[PRINT]ink");
    }

    #[test]
    fn words_become_keywords_but_names_strings_and_remarks_do_not() {
        for (keys, line) in [
            ("for i=1 to 9 step 2", "[FOR]i=1[TO]9[STEP]2"),
            (
                "IF a<=b OR c<>d THEN goto10",
                "[IF]a[<=]b[OR]c[<>]d[THEN][GO TO]10",
            ),
            ("on err go sub 5", "[ON ERR][GO SUB]5"),
            ("def fn s(x)=sqr x", "[DEF FN]s(x)=[SQR]x"),
            (
                "let total=1to2: let to=pi",
                "[LET]total=1[TO]2:[LET]to=[PI]",
            ),
            ("print inkey$;\"go to it\"", "[PRINT][INKEY$];\"go to it\""),
            ("rem  print at", "[REM] print at"),
            (
                "print val \"sin pi\";val$ a$",
                "[PRINT][VAL]\"[SIN][PI]\";[VAL$]a$",
            ),
            ("open #4,\"s\": delete 1,", "[OPEN #]4,\"s\":[DELETE]1,"),
            ("print free;FREE", "[PRINT]free;[FREE]"),
        ] {
            assert_eq!(typed(keys, &["free"], true), line);
        }
    }
}
