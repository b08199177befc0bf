//! The keywords and their codes.

use crate::dialect::Dialect;

pub const DELETE: u8 = 12;
/// The first and last of the colour controls, each of which has an operand.
pub const INK_CONTROL: u8 = 16;
pub const OVER_CONTROL: u8 = 21;
pub const ON_ERR: u8 = 123;
pub const STICK: u8 = 124;
pub const SOUND: u8 = 125;
pub const FREE: u8 = 126;
pub const RESET: u8 = 127;
pub const RND: u8 = 165;
pub const PI: u8 = 167;
pub const FN: u8 = 168;
pub const SCREEN: u8 = 170;
pub const AT: u8 = 172;
pub const TAB: u8 = 173;
pub const VAL_STRING: u8 = 174;
pub const CODE: u8 = 175;
pub const VAL: u8 = 176;
pub const ABS: u8 = 189;
pub const USR: u8 = 192;
pub const CHR_STRING: u8 = 194;
pub const BIN: u8 = 196;
pub const OR: u8 = 197;
pub const AND: u8 = 198;
pub const LESS_OR_EQUAL: u8 = 199;
pub const MORE_OR_EQUAL: u8 = 200;
pub const NOT_EQUAL: u8 = 201;
pub const LINE: u8 = 202;
pub const THEN: u8 = 203;
pub const TO: u8 = 204;
pub const DEF_FN: u8 = 206;
pub const CAT: u8 = 207;
pub const FORMAT: u8 = 208;
pub const MOVE: u8 = 209;
pub const ERASE: u8 = 210;
pub const OPEN: u8 = 211;
pub const CLOSE: u8 = 212;
pub const MERGE: u8 = 213;
pub const VERIFY: u8 = 214;
pub const CIRCLE: u8 = 216;
pub const INK: u8 = 217;
pub const OVER: u8 = 222;
pub const OUT: u8 = 223;
pub const LPRINT: u8 = 224;
pub const STOP: u8 = 226;
pub const READ: u8 = 227;
pub const DATA: u8 = 228;
pub const RESTORE: u8 = 229;
pub const CONTINUE: u8 = 232;
pub const DIM: u8 = 233;
pub const REM: u8 = 234;
pub const FOR: u8 = 235;
pub const GO_TO: u8 = 236;
pub const GO_SUB: u8 = 237;
pub const INPUT: u8 = 238;
pub const LOAD: u8 = 239;
pub const LET: u8 = 241;
pub const NEXT: u8 = 243;
pub const PRINT: u8 = 245;
pub const PLOT: u8 = 246;
pub const RUN: u8 = 247;
pub const SAVE: u8 = 248;
pub const RANDOMIZE: u8 = 249;
pub const DRAW: u8 = 252;
pub const RETURN: u8 = 254;

/// The keywords from `RND` up, in order of their codes.
#[rustfmt::skip]
const SINCLAIR: [&str; 91] = [
    "RND", "INKEY$", "PI", "FN", "POINT", "SCREEN$", "ATTR", "AT", "TAB", "VAL$", "CODE", "VAL", "LEN", "SIN", "COS",
    "TAN", "ASN", "ACS", "ATN", "LN", "EXP", "INT", "SQR", "SGN", "ABS", "PEEK", "IN", "USR", "STR$", "CHR$", "NOT",
    "BIN", "OR", "AND", "<=", ">=", "<>", "LINE", "THEN", "TO", "STEP", "DEF FN", "CAT", "FORMAT", "MOVE", "ERASE",
    "OPEN #", "CLOSE #", "MERGE", "VERIFY", "BEEP", "CIRCLE", "INK", "PAPER", "FLASH", "BRIGHT", "INVERSE", "OVER",
    "OUT", "LPRINT", "LLIST", "STOP", "READ", "DATA", "RESTORE", "NEW", "BORDER", "CONTINUE", "DIM", "REM", "FOR",
    "GO TO", "GO SUB", "INPUT", "LOAD", "LIST", "LET", "PAUSE", "NEXT", "POKE", "PRINT", "PLOT", "RUN", "SAVE",
    "RANDOMIZE", "IF", "CLS", "DRAW", "CLEAR", "RETURN", "COPY",
];

const TIMEX: [(u8, &str); 6] = [
    (DELETE, "DELETE"),
    (ON_ERR, "ON ERR"),
    (STICK, "STICK"),
    (SOUND, "SOUND"),
    (FREE, "FREE"),
    (RESET, "RESET"),
];

const OTHER_SPELLINGS: [(u8, &str); 3] = [
    (RANDOMIZE, "RANDOMISE"),
    (RANDOMIZE, "RAND"),
    (CONTINUE, "CONT"),
];

/// Every spelling with its code. A space in a spelling is optional.
pub fn spellings() -> impl Iterator<Item = (u8, &'static str)> {
    (RND..=u8::MAX)
        .zip(SINCLAIR)
        .chain(TIMEX)
        .chain(OTHER_SPELLINGS)
}

/// Whether `code` can stand for a keyword. On a Spectrum, those below `RND` are only characters.
pub fn is_token(code: u8, dialect: Dialect) -> bool {
    code >= RND || dialect == Dialect::Timex && TIMEX.iter().any(|&(token, _)| token == code)
}

pub fn spelling(token: u8) -> &'static str {
    spellings()
        .find(|&(listed, _)| listed == token)
        .map_or("", |(_, spelling)| spelling)
}

pub fn is_statement(token: u8) -> bool {
    matches!(token, DEF_FN..|DELETE| ON_ERR | SOUND | RESET)
}

/// Whether the statement keyword `token` may also appear inside `statement`, as INK does in PRINT.
pub fn is_item_of(token: u8, statement: u8) -> bool {
    match token {
        INK..=OVER => matches!(statement, PRINT | LPRINT | INPUT | PLOT | DRAW | CIRCLE),
        DATA => matches!(statement, SAVE | LOAD | VERIFY | MERGE),
        _ => false,
    }
}

/// Whether `token` is a function that takes no argument.
pub fn is_value(token: u8) -> bool {
    matches!(token, RND..=PI | FREE)
}
