//! A function for each opcode, in which the compiler keeps only that opcode's part of the crate.

use seq_macro::seq;
use z80::Z80;

use super::delays::{Delays, Shape};
use super::opcode::Opcode;
use super::untimed::{self, AddressSpace, Writes};
use super::{PREFIX_BITS, PREFIX_EXTENDED, PREFIX_IX, PREFIX_IY, coming_read};
use crate::machine::hazards::Hazards;
use crate::machine::timing::TStates;

/// Added to the time when a handler cannot go on, so that the loop has only one thing to test.
pub const STUCK: TStates = 1 << 31;

/// What the instructions of one run share.
pub struct Run<'a> {
    pub delays: &'a mut Delays,
    pub hazards: Hazards,
    pub stops_at_reads: bool,
    pub previous: Opcode,
    /// Those that R has yet to count.
    pub fetches: u8,
    /// An instruction that has run, but whose time and writes need more care than a handler gives.
    pub unfinished: Option<(Shape, Writes)>,
}

/// The time and PC.
pub type Place = (TStates, u16);
type Handler = fn(&mut Z80, &mut AddressSpace, &mut Run, Place) -> Place;

static BY_FIRST_BYTE: [Handler; 256] = seq!(BYTE in 0..=255 { [#(
    match BYTE {
        PREFIX_BITS | PREFIX_EXTENDED => by_second_byte::<BYTE>,
        PREFIX_IX | PREFIX_IY => indexed::<BYTE>,
        _ => known::<BYTE, 0>,
    },
)*] });
static BITS: [Handler; 256] = seq!(BYTE in 0..=255 { [#(known::<PREFIX_BITS, BYTE>,)*] });
static EXTENDED: [Handler; 256] = seq!(BYTE in 0..=255 { [#(known::<PREFIX_EXTENDED, BYTE>,)*] });

/// Runs one instruction.
#[inline]
pub fn handle(core: &mut Z80, memory: &mut AddressSpace, run: &mut Run, place: Place) -> Place {
    let (_, pc) = place;
    BY_FIRST_BYTE[usize::from(memory[usize::from(pc)])](core, memory, run, place)
}

fn by_second_byte<const FIRST: u8>(
    core: &mut Z80,
    memory: &mut AddressSpace,
    run: &mut Run,
    place: Place,
) -> Place {
    let handlers = if FIRST == PREFIX_BITS {
        &BITS
    } else {
        &EXTENDED
    };
    handlers[usize::from(second_byte(memory, place))](core, memory, run, place)
}

fn second_byte(memory: &AddressSpace, (_, pc): Place) -> u8 {
    memory[usize::from(pc.wrapping_add(1))]
}

fn known<const FIRST: u8, const SECOND: u8>(
    core: &mut Z80,
    memory: &mut AddressSpace,
    run: &mut Run,
    place: Place,
) -> Place {
    execute([FIRST, SECOND], core, memory, run, place)
}

/// These are too many and too slow on a Z80 to be worth a handler each.
fn indexed<const FIRST: u8>(
    core: &mut Z80,
    memory: &mut AddressSpace,
    run: &mut Run,
    place: Place,
) -> Place {
    execute(
        [FIRST, second_byte(memory, place)],
        core,
        memory,
        run,
        place,
    )
}

#[inline(always)]
fn execute(
    [first, second]: [u8; 2],
    core: &mut Z80,
    memory: &mut AddressSpace,
    run: &mut Run,
    (start, pc): Place,
) -> Place {
    let opcode = Opcode::starting(first, second);
    let is_watched = coming_read::may_read(opcode) || opcode.forbids_interrupts();
    let Some(step) = untimed::step_for(opcode).filter(|_| !(is_watched && run.stops_at_reads))
    else {
        return (start + STUCK, pc);
    };
    core.pc = pc;
    let (touches, writes, t_states) = step(core, memory, first, opcode);
    let shape = Shape {
        opcode,
        touches,
        t_states,
    };
    run.previous = opcode;
    run.fetches = run.fetches.wrapping_add(opcode.fetches());
    if writes
        .each()
        .all(|(address, _)| run.hazards.spare(address, start))
        && let Some(delay) = run.delays.known(shape, start)
    {
        writes
            .each()
            .for_each(|(address, value)| memory[usize::from(address)] = value);
        return (start + t_states + delay, core.pc);
    }
    run.unfinished = Some((shape, writes));
    (start + STUCK, core.pc)
}
