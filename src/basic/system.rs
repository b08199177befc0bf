//! The documented system variables, which both firmwares keep in the same places.

/// Two slots of four bytes for the last keys: the key, the frames until it is forgotten, and more.
pub const KSTATE: u16 = 0x5C00;
pub const KEY_SLOTS: [u16; 2] = [KSTATE, KSTATE + 4];
pub const NO_KEY: u8 = 0xFF;
pub const LAST_K: u16 = 0x5C08;
/// Points 256 bytes below the font.
pub const CHARS: u16 = 0x5C36;
/// The number of the last report, less one.
pub const ERR_NR: u16 = 0x5C3A;
pub const FLAGS: u16 = 0x5C3B;
/// In FLAGS: the key in LAST_K has not been taken.
pub const NEW_KEY: u8 = 0x20;
/// In FLAGS: it is clear while a line's syntax is being checked.
pub const RUNNING: u8 = 0x80;
pub const TV_FLAG: u16 = 0x5C3C;
/// In TV_FLAG: the lower screen has a message, which goes at the next key.
pub const SHOWS_MESSAGE: u8 = 0x20;
/// Points to the address on the stack that an error returns to.
pub const ERR_SP: u16 = 0x5C3D;
/// Not 0 at the E and G cursors.
pub const MODE: u16 = 0x5C41;
/// The line that is running, and the statement within it.
pub const PPC: u16 = 0x5C45;
pub const SUBPPC: u16 = 0x5C47;
pub const VARS: u16 = 0x5C4B;
pub const PROG: u16 = 0x5C53;
/// The command being typed.
pub const E_LINE: u16 = 0x5C59;
pub const K_CUR: u16 = 0x5C5B;
/// Where the interpreter is in a line.
pub const CH_ADD: u16 = 0x5C5D;
/// The workspace, which holds the answer to an INPUT. The calculator's stack follows it.
pub const WORKSP: u16 = 0x5C61;
pub const STKBOT: u16 = 0x5C63;
pub const STKEND: u16 = 0x5C65;
pub const FLAGS2: u16 = 0x5C6A;
/// In FLAGS2.
pub const CAPS_LOCK: u8 = 0x08;
/// The line at which the editor starts its listing, unless that is after the current one.
pub const S_TOP: u16 = 0x5C6C;
pub const FLAGX: u16 = 0x5C71;
/// In FLAGX.
pub const INPUT_LINE: u8 = 0x80;
/// The interrupt counts this up as it scans the keyboard.
pub const FRAMES: u16 = 0x5C78;
pub const RAMTOP: u16 = 0x5CB2;
/// Points to the routines that a 2068's ROM keeps in RAM.
pub const MSTBOT: u16 = 0x5CC0;
