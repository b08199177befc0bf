//! The fast path's function for each opcode, which holds only that opcode's part of the `z80`
//! crate.
//!
//! Each ends by calling the handler for the next instruction, and the optimiser makes that call a
//! jump. In WebAssembly, where such calls are slow, the handlers are inlined into one loop instead.
//!
//! There are two sets. The *lean* one is for code in memory with no contention, while no read or
//! write is watched. It leaves out the lookups for both, which is a fifth of a handler's work.

use seq_macro::seq;
use z80::Z80;

use super::bus_activity::BusActivity;
use super::delay_cache::DelayCache;
use super::next_read::{self, Read};
use super::opcode::{Opcode, Pair};
use super::registers::UNDOCUMENTED;
use super::stop_conditions::{
    AddressMap, CONTENDED_CODE, COUNT_STATEMENT, EXECUTE, Marks, READ, StopConditions, WRITE,
    WatchedJump,
};
use super::untimed::{self, AddressSpace, PendingWrites, Prefetched};
use super::{PREFIX_BITS, PREFIX_EXTENDED, PREFIX_IX, PREFIX_IY, delay_loops, fixups};
use crate::machine::model::TStates;
use crate::machine::write_filter::WriteFilter;

/// Added to the time that a handler returns, when it could not complete its instruction.
pub const BAIL_OUT: TStates = 1 << 31;
const IS_WASM: bool = cfg!(target_family = "wasm");

/// The state that the handlers share during one run of the fast path.
///
/// The fields' order is fixed, so that no field that every handler writes shares a 32-bit word with
/// one that every handler reads. Such sharing makes an AMD Zen 5 three times slower.
#[repr(C)]
pub struct RunState<'a> {
    pub delays: &'a mut DelayCache,
    map: &'a AddressMap,
    write_filter: WriteFilter,
    /// No handler is called for an address that has any of these.
    stop_marks: Marks,
    watches_statements: bool,
    watches_di: bool,
    /// Every read is looked at, and not only those that a keyboard poll could be.
    traps_reads: bool,
    /// Some address has the mark [`READ`] or [`WRITE`].
    marks_accesses: bool,
    watched_jump: WatchedJump,
    /// No handler calls the next from this time on.
    deadline: TStates,
    /// The address of the last instruction that was dispatched.
    pub last_address: u16,
    /// The last opcode that was run.
    pub previous: Opcode,
    /// The opcode fetches that have yet to be added to R.
    pub fetches: u32,
    /// An instruction that has run, but whose delay is not cached or whose writes were not allowed.
    unfinished: Option<(BusActivity, PendingWrites)>,
}

impl<'a> RunState<'a> {
    #[inline]
    pub fn new(
        delays: &'a mut DelayCache,
        map: &'a AddressMap,
        write_filter: WriteFilter,
        stops: &StopConditions,
        pc: u16,
        previous: Opcode,
    ) -> Self {
        Self {
            delays,
            write_filter,
            map,
            stop_marks: stops.other_areas | EXECUTE,
            watched_jump: stops.jump,
            watches_statements: stops.at_statements,
            watches_di: !stops.watched_reads.is_empty(),
            traps_reads: !stops.traps.accesses.is_empty(),
            marks_accesses: !stops.watched_reads.is_empty() || !stops.traps.accesses.is_empty(),
            deadline: 0,
            last_address: pc,
            previous,
            fetches: 0,
            unfinished: None,
        }
    }

    /// Runs handlers from PC until `deadline` or until one stops, and returns the time after them.
    #[inline(always)]
    pub fn run_chain(
        &mut self,
        core: &mut Z80,
        memory: &mut AddressSpace,
        start: TStates,
        deadline: TStates,
    ) -> TStates {
        self.deadline = deadline;
        if IS_WASM {
            return dispatch_in_loop(core, memory, self, start);
        }
        let pc = core.pc;
        if self.marks_accesses || self.map.has(pc, CONTENDED_CODE) {
            return dispatch::<false>(core, memory, self, (start, pc));
        }
        self.stop_marks |= CONTENDED_CODE;
        let end = dispatch::<true>(core, memory, self, (start, pc));
        self.stop_marks &= !CONTENDED_CODE;
        end
    }

    #[inline(always)]
    fn chain_continues(&self, (now, pc): TimeAndPc) -> bool {
        now < self.deadline && !self.stops_at(pc)
    }

    #[inline(always)]
    pub fn stops_at(&self, pc: u16) -> bool {
        self.map.has(pc, self.stop_marks)
    }

    #[inline(always)]
    fn may_store<const IS_LEAN: bool>(&self, write: Option<(u16, u8)>, start: TStates) -> bool {
        let Some((address, _)) = write else {
            return true;
        };
        self.write_filter.allows(address, start) && (IS_LEAN || !self.map.has(address, WRITE))
    }

    /// Whether the run must end after these writes.
    #[inline]
    pub fn traps(&self, writes: PendingWrites) -> bool {
        let mut writes = writes.last_first().into_iter().flatten();
        writes.any(|(address, _)| self.map.has(address, WRITE))
    }

    #[inline]
    pub fn take_unfinished(&mut self) -> Option<(BusActivity, PendingWrites)> {
        self.unfinished.take()
    }

    #[inline]
    pub fn set_write_filter(&mut self, write_filter: WriteFilter) {
        self.write_filter = write_filter;
    }
}

/// The time and PC pass from handler to handler in the host's registers.
type TimeAndPc = (TStates, u16);
type Handler = fn(&mut Z80, &mut AddressSpace, &mut RunState, TimeAndPc) -> TStates;

type Table = [Handler; 256];

/// The site has no room for the lean set.
const HAS_LEAN: bool = !IS_WASM;
// Each is indexed by `IS_LEAN`. They are apart so that WebAssembly can drop the first, once its loop
// has inlined the handlers.
static BY_FIRST_BYTE: [Table; 2] = [first_table::<false>(), first_table::<HAS_LEAN>()];
static BITS: [Table; 2] = prefixed_tables::<PREFIX_BITS>();
static EXTENDED: [Table; 2] = prefixed_tables::<PREFIX_EXTENDED>();

const fn first_table<const IS_LEAN: bool>() -> Table {
    seq!(BYTE in 0..=255 { [#(match BYTE {
        PREFIX_BITS | PREFIX_EXTENDED => by_second_byte::<IS_LEAN, BYTE>,
        PREFIX_IX | PREFIX_IY => Z80::indexed::<IS_LEAN, BYTE>,
        _ => Z80::specialised::<IS_LEAN, BYTE, 0>,
    },)*] })
}

const fn prefixed_tables<const PREFIX: u8>() -> [Table; 2] {
    seq!(BYTE in 0..=255 { [
        [#(Z80::specialised::<false, PREFIX, BYTE>,)*],
        [#(Z80::specialised::<HAS_LEAN, PREFIX, BYTE>,)*],
    ] })
}

/// Calls the handler for the instruction at PC.
#[inline(always)]
fn dispatch<const IS_LEAN: bool>(
    core: &mut Z80,
    memory: &mut AddressSpace,
    run: &mut RunState,
    at: TimeAndPc,
) -> TStates {
    let (_, pc) = at;
    run.last_address = pc;
    let table = &BY_FIRST_BYTE[usize::from(IS_LEAN)];
    table[usize::from(memory[usize::from(pc)])](core, memory, run, at)
}

/// Calls handlers until the chain ends. The `match` makes each call direct, so it can be inlined.
#[inline(always)]
fn dispatch_in_loop(
    core: &mut Z80,
    memory: &mut AddressSpace,
    run: &mut RunState,
    mut now: TStates,
) -> TStates {
    loop {
        let pc = core.pc;
        run.last_address = pc;
        now = seq!(BYTE in 0..=255 { match memory[usize::from(pc)] {
            #(BYTE => BY_FIRST_BYTE[0][BYTE](core, memory, run, (now, pc)),)*
        } });
        if !run.chain_continues((now, core.pc)) {
            return now;
        }
    }
}

fn by_second_byte<const IS_LEAN: bool, const FIRST: u8>(
    core: &mut Z80,
    memory: &mut AddressSpace,
    run: &mut RunState,
    at: TimeAndPc,
) -> TStates {
    let tables = match FIRST {
        PREFIX_BITS => &BITS,
        _ => &EXTENDED,
    };
    tables[usize::from(IS_LEAN)][usize::from(second_byte(memory, at))](core, memory, run, at)
}

#[inline]
fn second_byte(memory: &AddressSpace, (_, pc): TimeAndPc) -> u8 {
    memory[usize::from(pc.wrapping_add(1))]
}

/// The handlers are methods of `Z80` because rustc compiles a method in the same unit as its type's
/// module. Only there can the crate's code be inlined into them.
trait Handlers {
    fn specialised<const IS_LEAN: bool, const FIRST: u8, const SECOND: u8>(
        &mut self,
        memory: &mut AddressSpace,
        run: &mut RunState,
        at: TimeAndPc,
    ) -> TStates;

    /// Indexed opcodes share a handler for each prefix: they are many, and slow on a Z80 anyway.
    fn indexed<const IS_LEAN: bool, const FIRST: u8>(
        &mut self,
        memory: &mut AddressSpace,
        run: &mut RunState,
        at: TimeAndPc,
    ) -> TStates;
}

impl Handlers for Z80 {
    fn specialised<const IS_LEAN: bool, const FIRST: u8, const SECOND: u8>(
        &mut self,
        memory: &mut AddressSpace,
        run: &mut RunState,
        at: TimeAndPc,
    ) -> TStates {
        then_dispatch::<IS_LEAN>(self, memory, run, |core, memory, run| {
            execute::<IS_LEAN>([FIRST, SECOND], core, memory, run, at)
        })
    }

    fn indexed<const IS_LEAN: bool, const FIRST: u8>(
        &mut self,
        memory: &mut AddressSpace,
        run: &mut RunState,
        at: TimeAndPc,
    ) -> TStates {
        then_dispatch::<IS_LEAN>(self, memory, run, |core, memory, run| {
            execute::<IS_LEAN>([FIRST, second_byte(memory, at)], core, memory, run, at)
        })
    }
}

/// `instruction` is a closure so that, in a build without optimisation, its large stack frame is gone
/// before the next handler is called.
#[inline(always)]
fn then_dispatch<const IS_LEAN: bool>(
    core: &mut Z80,
    memory: &mut AddressSpace,
    run: &mut RunState,
    instruction: impl FnOnce(&mut Z80, &mut AddressSpace, &mut RunState) -> TStates,
) -> TStates {
    let now = instruction(core, memory, run);
    if !IS_WASM && run.chain_continues((now, core.pc)) {
        return dispatch::<IS_LEAN>(core, memory, run, (now, core.pc));
    }
    now
}

#[inline(always)]
fn execute<const IS_LEAN: bool>(
    [first, second]: [u8; 2],
    core: &mut Z80,
    memory: &mut AddressSpace,
    run: &mut RunState,
    (mut start, pc): TimeAndPc,
) -> TStates {
    let opcode = Opcode::decode(first, second);
    core.pc = pc;
    let needs_slow_path = match next_read::predict(first, opcode, core, memory) {
        _ if first == COUNT_STATEMENT[0]
            && second == COUNT_STATEMENT[1]
            && run.watches_statements =>
        {
            true
        }
        Some(Read::Memory(address)) => !IS_LEAN && run.map.has(address, READ),
        _ if !IS_LEAN
            && next_read::may_read_otherwise(opcode)
            && run.traps_reads
            && run
                .map
                .has(next_read::other_read(first, opcode, core, memory), READ) =>
        {
            true
        }
        _ if opcode.jumps_to_hl() => {
            let target = untimed::read_pair(core, Pair::Hl);
            run.watched_jump.is_unusual(pc, target)
        }
        // Another instruction follows a move that overwrites itself, and sees a repeat's flags.
        _ if opcode.is_repeating_move() => untimed::read_pair(core, Pair::De).wrapping_sub(pc) < 2,
        _ => opcode.disables_interrupts() && run.watches_di,
    };
    let (Some(step), false) = (untimed::step_for(opcode), needs_slow_path) else {
        return start + BAIL_OUT;
    };
    if delay_loops::begins(opcode, memory, pc) && !run.stops_at(pc.wrapping_add(1)) {
        let (t_states, fetches) = delay_loops::skip(core, first, run.deadline - start);
        (start, run.fetches) = (start + t_states, run.fetches + u32::from(fetches));
    }
    let stale_flags = match opcode.sets_carry() && !run.previous.computes_flags() {
        true => untimed::read_pair(core, Pair::Af) as u8 & UNDOCUMENTED,
        false => 0,
    };
    let (accesses, writes, t_states) = step(core, memory, Prefetched::of(first, opcode), 0);
    if stale_flags != 0 {
        fixups::restore_stale_flags(core, stale_flags);
    }
    let activity = BusActivity {
        opcode,
        accesses: match IS_LEAN {
            true => accesses.without_first(opcode.least_length()),
            false => accesses,
        },
        t_states,
    };
    run.previous = opcode.to_previous(|| memory[usize::from(pc.wrapping_add(3))]);
    run.fetches += u32::from(opcode.fetches());
    let [last, first] = writes.last_first();
    if run.may_store::<IS_LEAN>(last, start)
        && run.may_store::<IS_LEAN>(first, start)
        && let Some(delay) = run.delays.get(activity, start)
    {
        if let Some((address, value)) = last {
            memory[usize::from(address)] = value;
        }
        if let Some((address, value)) = first {
            memory[usize::from(address)] = value;
        }
        return start + t_states + delay;
    }
    run.unfinished = Some((activity, writes));
    start + BAIL_OUT
}
