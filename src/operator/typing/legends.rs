//! The legends printed on and around each of the machine's keys.

use crate::basic::{self, tokens};
use crate::machine::Keys;

#[derive(Clone, Copy)]
pub struct KeyCap {
    pub name: &'static str,
    /// A letter's keyword at the K cursor, or what a digit does with CAPS SHIFT.
    pub main: &'static str,
    pub with_symbol: &'static str,
    /// The legends at the E cursor, without and with SYMBOL SHIFT.
    pub extended: &'static str,
    pub extended_with_symbol: &'static str,
}

const fn cap(
    [name, main, with_symbol, extended, extended_with_symbol]: [&'static str; 5],
) -> KeyCap {
    KeyCap {
        name,
        main,
        with_symbol,
        extended,
        extended_with_symbol,
    }
}

pub const OTHER_KEYS: [&str; 4] = ["CAPS", "SYMBOL", "SPACE", "ENTER"];

/// The letters and digits, row by row as on the machine.
pub const ROWS: [&[KeyCap]; 4] = [
    &[
        cap(["1", "EDIT", "!", "BLUE", "DEF FN"]),
        cap(["2", "CAPS LOCK", "@", "RED", "FN"]),
        cap(["3", "TRUE VIDEO", "#", "MAGENTA", "LINE"]),
        cap(["4", "INV. VIDEO", "$", "GREEN", "OPEN #"]),
        cap(["5", "LEFT", "%", "CYAN", "CLOSE #"]),
        cap(["6", "DOWN", "&", "YELLOW", "MOVE"]),
        cap(["7", "UP", "'", "WHITE", "ERASE"]),
        cap(["8", "RIGHT", "(", "BRIGHT 0", "POINT"]),
        cap(["9", "GRAPHICS", ")", "BRIGHT 1", "CAT"]),
        cap(["0", "DELETE", "_", "BLACK", "FORMAT"]),
    ],
    &[
        cap(["Q", "PLOT", "<=", "SIN", "ASN"]),
        cap(["W", "DRAW", "<>", "COS", "ACS"]),
        cap(["E", "REM", ">=", "TAN", "ATN"]),
        cap(["R", "RUN", "<", "INT", "VERIFY"]),
        cap(["T", "RANDOMIZE", ">", "RND", "MERGE"]),
        cap(["Y", "RETURN", "AND", "STR$", "["]),
        cap(["U", "IF", "OR", "CHR$", "]"]),
        cap(["I", "INPUT", "AT", "CODE", "IN"]),
        cap(["O", "POKE", ";", "PEEK", "OUT"]),
        cap(["P", "PRINT", "\"", "TAB", "RESET"]),
    ],
    &[
        cap(["A", "NEW", "STOP", "READ", "FREE"]),
        cap(["S", "SAVE", "NOT", "RESTORE", "STICK"]),
        cap(["D", "DIM", "STEP", "DATA", "\\"]),
        cap(["F", "FOR", "TO", "SGN", "ON ERR"]),
        cap(["G", "GO TO", "THEN", "ABS", "SOUND"]),
        cap(["H", "GO SUB", "^", "SQR", "CIRCLE"]),
        cap(["J", "LOAD", "-", "VAL", "VAL$"]),
        cap(["K", "LIST", "+", "LEN", "SCREEN$"]),
        cap(["L", "LET", "=", "USR", "ATTR"]),
    ],
    &[
        cap(["Z", "COPY", ":", "LN", "BEEP"]),
        cap(["X", "CLEAR", "£", "EXP", "INK"]),
        cap(["C", "CONTINUE", "?", "LPRINT", "PAPER"]),
        cap(["V", "CLS", "/", "LLIST", "FLASH"]),
        cap(["B", "BORDER", "*", "BIN", "BRIGHT"]),
        cap(["N", "NEXT", ",", "INKEY$", "OVER"]),
        cap(["M", "PAUSE", ".", "PI", "INVERSE"]),
    ],
];

fn caps() -> impl Iterator<Item = &'static KeyCap> {
    ROWS.into_iter().flatten()
}

/// The keyword or character that a legend names, if it names one.
pub fn code_of(legend: &str) -> Option<u8> {
    let keyword = tokens::spellings().find(|&(_, spelling)| spelling == legend);
    keyword.map(|(token, _)| token).or_else(|| {
        basic::characters(legend)
            .ok()
            .filter(|codes| codes.len() == 1)?
            .pop()
    })
}

/// The keys that give a code at the L cursor. Some codes have none.
pub fn keys_for(code: u8) -> Keys {
    let plain_key = || Keys::named(&char::from(code).to_string());
    match code {
        b' ' => Keys::named("SPACE"),
        b'0'..=b'9' | b'a'..=b'z' => plain_key(),
        b'A'..=b'Z' => Keys::CAPS | plain_key(),
        _ => caps()
            .find(|cap| code_of(cap.with_symbol) == Some(code))
            .map_or(Keys::NONE, |cap| Keys::SYMBOL | Keys::named(cap.name)),
    }
}

/// A legend that matches a search.
pub struct SearchHit {
    pub key: &'static str,
    pub legend: &'static str,
    /// How to type the legend on the machine's own keyboard.
    pub directions: String,
}

/// The legends that contain `text`, the closest first. Case and spaces do not count.
pub fn search(text: &str) -> Vec<SearchHit> {
    let plain = |text: &str| text.replace(' ', "").to_ascii_uppercase();
    let wanted = plain(text);
    let legends = caps().flat_map(|cap| {
        let key = cap.name;
        let main = if key.parse::<u8>().is_ok() {
            format!("CAPS SHIFT + {key}")
        } else {
            format!("{key} at the K cursor")
        };
        [
            (cap.main, main),
            (cap.with_symbol, format!("SYMBOL SHIFT + {key}")),
            (cap.extended, format!("both shifts, then {key}")),
            (
                cap.extended_with_symbol,
                format!("both shifts, then SYMBOL SHIFT + {key}"),
            ),
        ]
        .map(|(legend, directions)| SearchHit {
            key,
            legend,
            directions,
        })
    });
    let mut hits: Vec<SearchHit> = legends
        .filter(|hit| !wanted.is_empty() && plain(hit.legend).contains(&wanted))
        .collect();
    hits.sort_by_key(|hit| (!plain(hit.legend).starts_with(&wanted), hit.legend.len()));
    hits
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_keyword_is_on_a_key_and_is_found_first_by_its_name() {
        for (token, _) in tokens::spellings() {
            let hits = search(&tokens::spelling(token).to_ascii_lowercase());
            assert_eq!(code_of(hits[0].legend), Some(token));
        }
        assert_eq!(
            search("onerr")[0].directions,
            "both shifts, then SYMBOL SHIFT + F"
        );
    }
}
