//! The documented system variables, which both firmwares keep in the same places.

/// Two slots of four bytes for recent keys. Each starts with the key and the frames until it expires.
pub const KSTATE: u16 = 0x5C00;
pub const KEY_SLOTS: [u16; 2] = [KSTATE, KSTATE + 4];
pub const NO_KEY: u8 = 0xFF;
pub const LAST_K: u16 = 0x5C08;
/// For each stream, one more than the offset of its channel in their table.
pub const STRMS: u16 = 0x5C10;
/// Points 256 bytes below the font.
pub const CHARS: u16 = 0x5C36;
/// The number of the last report, less one.
pub const ERR_NR: u16 = 0x5C3A;
pub const NO_ERROR: u8 = 0xFF;
pub const FLAGS: u16 = 0x5C3B;
/// A bit of FLAGS, set until the key in LAST_K has been read.
pub const NEW_KEY: u8 = 0x20;
/// A bit of FLAGS, set if the last expression was a number.
pub const IS_NUMBER: u8 = 0x40;
/// A bit of FLAGS, clear while a line's syntax is being checked.
pub const RUNNING: u8 = 0x80;
/// The rows of the lower screen.
pub const DF_SZ: u16 = 0x5C6B;
pub const TV_FLAG: u16 = 0x5C3C;
/// A bit of TV_FLAG, set while the lower screen has a message that the next key will clear.
pub const SHOWS_MESSAGE: u8 = 0x20;
/// Points to the address on the stack that an error returns to.
pub const ERR_SP: u16 = 0x5C3D;
/// The cursor's mode, which is 0 except at the E and G cursors.
pub const MODE: u16 = 0x5C41;
/// The line and the statement to jump to.
pub const NEWPPC: u16 = 0x5C42;
pub const NSPPC: u16 = 0x5C44;
/// The line that is running, and the statement within it.
pub const PPC: u16 = 0x5C45;
pub const SUBPPC: u16 = 0x5C47;
pub const VARS: u16 = 0x5C4B;
/// Points to the table of channels.
pub const CHANS: u16 = 0x5C4F;
/// Where a Spectrum's ROM puts that table. A 2068's puts it higher.
pub const SPECTRUM_CHANNELS: u16 = 0x5CB6;
pub const PROG: u16 = 0x5C53;
/// Points to the command that is being typed.
pub const E_LINE: u16 = 0x5C59;
pub const K_CUR: u16 = 0x5C5B;
/// Points to the interpreter's position in a line.
pub const CH_ADD: u16 = 0x5C5D;
/// Points to the workspace, which holds the answer to an INPUT. The calculator's stack follows it.
pub const WORKSP: u16 = 0x5C61;
pub const STKBOT: u16 = 0x5C63;
pub const STKEND: u16 = 0x5C65;
pub const FLAGS2: u16 = 0x5C6A;
/// A bit of FLAGS2.
pub const CAPS_LOCK: u8 = 0x08;
/// The line at which the editor starts its listing, unless that is after the current one.
pub const S_TOP: u16 = 0x5C6C;
pub const FLAGX: u16 = 0x5C71;
/// A bit of FLAGX, set during INPUT LINE.
pub const INPUT_LINE: u8 = 0x80;
/// The frame counter, which the interrupt routine increments as it scans the keyboard.
pub const FRAMES: u16 = 0x5C78;
/// Points to the user-defined graphics.
pub const UDG: u16 = 0x5C7B;
/// The calculator's six memories.
pub const MEMBOT: u16 = 0x5C92;
pub const RAMTOP: u16 = 0x5CB2;
/// Points to the routines that a 2068's ROM keeps in RAM.
pub const MSTBOT: u16 = 0x5CC0;
pub const ARSFLG: u16 = 0x5CC6;
/// A bit of ARSFLG, set while BASIC takes its lines from a cartridge.
pub const BASIC_AROS: u8 = 0x80;
