//! Where each opcode's bus cycles fall, after its fetches.
//!
//! A list goes only as far as the last cycle that needs help. Later accesses are single
//! bytes, and idle T-states at the end are whatever the instruction's total leaves over.

use super::opcode::{Opcode, Page};

pub const FETCH_T: u32 = 4;
pub const MEMORY_T: u32 = 3;
pub const PORT_T: u32 = 4;

#[derive(Clone, Copy)]
pub enum Cycle {
    /// One memory or port access.
    Byte,
    /// Two accesses that the crate makes in the wrong order: a word read or a push.
    Swapped,
    /// Internal T-states, spent only if another access follows.
    Idle(u8),
}

use Cycle::{Byte, Idle, Swapped};

type Cycles = &'static [Cycle];

const fn plain(byte: u8) -> Cycles {
    match byte {
        0x01 | 0x11 | 0x21 | 0x31 => &[Swapped],          // LD rr,nn
        0x22 | 0x32 | 0x3A => &[Swapped],                 // LD (nn),HL; LD (nn),A; LD A,(nn)
        0x2A => &[Swapped, Swapped],                      // LD HL,(nn)
        0x10 => &[Idle(1)],                               // DJNZ
        0x34 | 0x35 => &[Byte, Idle(1)],                  // INC, DEC (HL)
        0xC3 | 0xC9 => &[Swapped],                        // JP, RET
        0xC1 | 0xD1 | 0xE1 | 0xF1 => &[Swapped],          // POP
        0xC5 | 0xD5 | 0xE5 | 0xF5 => &[Idle(1), Swapped], // PUSH
        0xCD | 0xE3 => &[Swapped, Idle(1), Swapped],      // CALL; EX (SP),HL
        0xC0.. => match byte & 7 {
            0 | 7 => &[Idle(1), Swapped],      // RET cc; RST
            2 => &[Swapped],                   // JP cc
            4 => &[Swapped, Idle(1), Swapped], // CALL cc
            _ => &[],
        },
        _ => &[],
    }
}

const fn bits(_byte: u8) -> Cycles {
    &[Byte, Idle(1)] // Only the (HL) forms make an access.
}

const fn extended(byte: u8) -> Cycles {
    match byte {
        0x43 | 0x53 | 0x63 | 0x73 => &[Swapped], // LD (nn),rr
        0x4B | 0x5B | 0x6B | 0x7B => &[Swapped, Swapped], // LD rr,(nn)
        0x67 | 0x6F => &[Byte, Idle(4)],         // RRD, RLD
        0x40..=0x7F if byte & 7 == 5 => &[Swapped], // RETN, RETI
        0xA0..=0xBF if byte & 6 == 2 => &[Idle(1)], // block input and output
        _ => &[],
    }
}

const fn indexed(byte: u8) -> Cycles {
    match byte {
        0x34 | 0x35 => &[Byte, Idle(5), Byte, Idle(1)], // INC, DEC (IX+d)
        0x36 => &[Byte, Byte, Idle(2)],                 // LD (IX+d),n
        0xCB => &[Byte, Byte, Idle(2), Byte, Idle(1)],  // bit operations on (IX+d)
        0x70..=0x77 => &[Byte, Idle(5)],                // LD (IX+d),r
        0x40..=0xBF if byte & 7 == 6 => &[Byte, Idle(5)], // loads and arithmetic from (IX+d)
        _ => plain(byte),
    }
}

static TABLE: [[Cycles; 256]; 4] = {
    let mut table: [[Cycles; 256]; 4] = [[&[]; 256]; 4];
    let mut byte = 0;
    while byte < 256 {
        table[Page::Plain as usize][byte] = plain(byte as u8);
        table[Page::Bits as usize][byte] = bits(byte as u8);
        table[Page::Extended as usize][byte] = extended(byte as u8);
        table[Page::Indexed as usize][byte] = indexed(byte as u8);
        byte += 1;
    }
    table
};

pub fn of(opcode: Opcode) -> Cycles {
    TABLE[opcode.page as usize][usize::from(opcode.byte)]
}
