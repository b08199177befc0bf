//! Reads and writes a *heading*: the `#! zmakebas` row that begins a program and gives its options.

use std::ops::RangeInclusive;

use super::detokenizer;
use super::errors::{ListingError, Position};
use super::escapes::{self, from_char};
use super::program::LAST_LINE;

/// The bytes of a name that a tape's header has room for.
const NAME_SIZE: usize = 10;
/// In a tape's header, any higher number means that there is no start line.
const LAST_START_LINE: u16 = 0x3FFF;
const COMMANDS: [&str; 4] = ["zmakebas", "zmakebas.exe", "zmakebas+", "zmakebas-plus"];

/// A word of a heading, without its quotes but still with its escapes.
#[derive(Clone)]
pub(super) struct Word {
    text: String,
    position: Position,
    has_open_quote: bool,
}

pub(super) enum StartLine {
    Line(u16),
    Label(String, Position),
}

/// What a program's headings ask for.
#[derive(Default)]
pub(super) struct Options {
    pub name: Option<String>,
    pub start: Option<StartLine>,
    /// `-l`: the lines need no numbers, even if there is no label.
    pub is_label_mode: bool,
    pub first_number: Option<u16>,
    pub step: Option<u16>,
    pub notes: Vec<String>,
    pub errors: Vec<ListingError>,
}

/// The heading of a program, with its newline. Spaces at the end of `name` are a tape's padding.
pub fn heading(name: &[u8], start_line: Option<u16>) -> String {
    let last = name.iter().rposition(|&code| code != b' ');
    let name = &name[..last.map_or(0, |last| last + 1)];
    let is_plain = |code: &u8| code.is_ascii_alphanumeric() || b"-_.+".contains(code);
    let needs_quotes = name.is_empty() || !name.iter().all(is_plain);
    let quote = if needs_quotes { "\"" } else { "" };
    let name = detokenizer::raw(name).replace('"', "\\\"");
    let start = start_line.filter(|&line| line <= LAST_START_LINE);
    let start = start.map_or(String::new(), |line| format!(" -a {line}"));
    format!("#! zmakebas -n {quote}{name}{quote}{start}\n")
}

/// If a row of the file is a heading, returns the words after `zmakebas`.
pub(super) fn arguments(text: &str, row: usize) -> Option<Vec<Word>> {
    // Files that have been joined may each have brought a byte order mark.
    let text_after = text.trim_start_matches('\u{FEFF}').trim_start();
    let text_after = text_after.strip_prefix("#!")?;
    let column = text.chars().count() - text_after.chars().count() + 1;
    let mut words = words(text_after, Position { row, column }).into_iter();
    let command = words.find(|word| !word.is_option() && word.file_name() != "env")?;
    let words: Vec<Word> = words.collect();
    // zmakebas takes one file at most, so more words than that with no option are a sentence.
    let command_words = words.iter().take_while(|word| !word.ends_command());
    let is_sentence = command_words.count() > 1 && !words.iter().any(Word::is_option);
    let is_zmakebas = |name: &&str| name.eq_ignore_ascii_case(command.file_name());
    (COMMANDS.iter().any(is_zmakebas) && !is_sentence).then_some(words)
}

/// Splits a text into words as a shell does, except that `\` starts one of a listing's escapes.
fn words(text: &str, start: Position) -> Vec<Word> {
    let mut words = Vec::new();
    let mut rest = text.char_indices().zip(start.column..).peekable();
    let last_apostrophe = text.rfind('\'');
    loop {
        while rest.next_if(|((_, c), _)| c.is_whitespace()).is_some() {}
        let Some(&(_, column)) = rest.peek() else {
            return words;
        };
        let (mut word, mut quote, mut is_in_braces) = (String::new(), None, false);
        while let Some(((offset, character), _)) = rest.next() {
            match (from_char(character), quote) {
                (Some(b'\\'), _) => {
                    word.push(character);
                    word.extend(rest.next().map(|((_, escaped), _)| escaped));
                    is_in_braces = word.ends_with('{');
                }
                (code, Some(_)) if code == quote => quote = None,
                (Some(b'"'), None) => quote = Some(b'"'),
                // An apostrophe with no partner, as in Bob's, is not a quote.
                (Some(b'\''), None) if Some(offset) < last_apostrophe => quote = Some(b'\''),
                (_, None) if character.is_whitespace() && !is_in_braces => break,
                _ => {
                    word.push(character);
                    is_in_braces &= character != '}';
                }
            }
        }
        words.push(Word {
            text: word,
            position: Position { column, ..start },
            has_open_quote: quote.is_some(),
        });
    }
}

impl Word {
    fn is_option(&self) -> bool {
        self.text.starts_with('-')
    }

    /// A comment or another command follows.
    fn ends_command(&self) -> bool {
        self.text.starts_with(['#', ';', '&', '|'])
    }

    fn file_name(&self) -> &str {
        self.text.rsplit(['/', '\\']).next().unwrap_or_default()
    }

    /// What follows the word's first `length` bytes, as `10` follows `-a` in `-a10`.
    fn after(&self, length: usize) -> Option<Self> {
        let column = self.position.column + length;
        (length < self.text.len()).then(|| Self {
            text: self.text[length..].to_string(),
            position: Position {
                column,
                ..self.position
            },
            ..*self
        })
    }

    fn number(&self, what: &str, range: RangeInclusive<u16>) -> Result<u16, ListingError> {
        let number = self.text.parse().ok();
        number
            .filter(|number| range.contains(number))
            .ok_or_else(|| {
                let (text, first, last) = (&self.text, range.start(), range.end());
                self.position
                    .error(format!("`{text}` is not {what} from {first} to {last}"))
            })
    }
}

impl Options {
    /// Reads a heading's arguments. Any that is not an option is a file's name, and is ignored.
    pub fn read(&mut self, arguments: &[Word]) {
        let mut words = arguments.iter().cloned();
        while let Some(word) = words.next().filter(|word| !word.ends_command()) {
            if word.is_option() && word.text != "--" {
                let read = self.read_option(&word, &mut words);
                self.errors.extend(read.err());
            }
        }
    }

    /// One word may hold several options, and the value of the last: `-la10` is `-l -a 10`.
    fn read_option(
        &mut self,
        word: &Word,
        words: &mut impl Iterator<Item = Word>,
    ) -> Result<(), ListingError> {
        for (offset, letter) in word.text.char_indices().skip(1) {
            match letter {
                'l' => self.is_label_mode = true,
                'h' | 'v' => {}
                'p' | 'r' | '3' => self.note(
                    word.position,
                    format!("ignored `-{letter}`: the program is made for an ordinary tape"),
                ),
                'a' | 'i' | 'n' | 'o' | 's' => {
                    return match word.after(offset + 1).or_else(|| words.next()) {
                        _ if letter == 'o' => Ok(()),
                        Some(value) => self.set(letter, value),
                        None => Err(word.position.error(format!("`-{letter}` needs a value"))),
                    };
                }
                _ => {
                    let cause = format!("ignored the unknown option in `{}`", word.text);
                    self.note(word.position, cause);
                    break;
                }
            }
        }
        Ok(())
    }

    fn set(&mut self, letter: char, value: Word) -> Result<(), ListingError> {
        if value.has_open_quote {
            return Err(value.position.error("this value has no closing quote"));
        }
        match (letter, value.text.strip_prefix('@')) {
            ('a', Some(label)) => self.start = Some(StartLine::Label(label.into(), value.position)),
            ('a', None) => {
                let line = value.number("a start line", 0..=LAST_START_LINE)?;
                self.start = Some(StartLine::Line(line));
            }
            ('i', _) => self.step = Some(value.number("a step", 1..=LAST_LINE)?),
            ('s', _) => self.first_number = Some(value.number("a line number", 0..=LAST_LINE)?),
            _ => self.set_name(&value)?,
        }
        Ok(())
    }

    fn set_name(&mut self, value: &Word) -> Result<(), ListingError> {
        let (position, mut symbols) = (value.position, Vec::new());
        let known = |character| from_char(character).map_or('?', |_| character);
        let text: String = value.text.chars().map(known).collect();
        escapes::expand(&text, position.row, &mut symbols).map_err(|error| error.at(position))?;
        if text != value.text {
            let cause = "the name has `?` for each character that the TS 2068 lacks";
            self.note(position, cause.into());
        }
        if symbols.len() > NAME_SIZE {
            let cause = format!("the name is cut to a tape's {NAME_SIZE} characters");
            self.note(position, cause);
        }
        let codes = symbols.iter().take(NAME_SIZE).map(|symbol| symbol.code);
        self.name = Some(codes.map(escapes::name_character).collect());
        Ok(())
    }

    fn note(&mut self, position: Position, cause: String) {
        self.notes.push(position.note(cause));
    }
}
