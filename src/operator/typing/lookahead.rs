//! Learns what a key would do by pressing it on a copy of the machine.
//!
//! Typing therefore does not depend on how a firmware or a program is written.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::polls::{Poll, PollDetector, PollKind};
use crate::basic::system::{
    E_LINE, FLAGS, K_CUR, KEY_SLOTS, KSTATE, LAST_K, NEW_KEY, NO_KEY, PPC, SUBPPC, VARS, WORKSP,
};
use crate::machine::scld::DISPLAY_FILE_SIZE;
use crate::machine::{INTERRUPT_HANDLER, Keys, Machine};
use crate::operator::hooks;

/// Longer than a statement that reads a key takes, or one pass of a loop that waits for one.
const STATEMENT_FRAMES: u64 = 12;
/// Longer than the editor takes to clear a report and sound its longest click.
const EDITOR_FRAMES: u64 = 20;
const ANY_CHARACTER: u8 = b'?';

/// Runs with `keys` down until `has_ended`. Returns false if `frames` pass first.
fn run_until(
    copy: &mut Machine,
    keys: Keys,
    frames: u64,
    has_ended: impl Fn(&Machine) -> bool,
) -> bool {
    let limit = copy.frames() + frames;
    while !has_ended(copy) && copy.frames() <= limit {
        hooks::run_instruction(copy, keys);
    }
    has_ended(copy)
}

/// A hash of the screen and the variables, which shows whether a BASIC program has done anything.
pub fn state_hash(machine: &Machine) -> u64 {
    let mut hasher = DefaultHasher::new();
    machine.video().1[..DISPLAY_FILE_SIZE].hash(&mut hasher);
    machine
        .peek_bytes(machine.peek_word(VARS)..machine.peek_word(E_LINE))
        .hash(&mut hasher);
    hasher.finish()
}

/// Puts `code` in LAST_K and sets the new-key flag, as the ROM's interrupt does.
pub fn latch_code(machine: &mut Machine, code: u8) {
    machine.poke(LAST_K, code);
    machine.poke(FLAGS, machine.peek(FLAGS) | NEW_KEY);
}

/// Does now what the ROM's next interrupt would do with these keys, as a new press.
pub fn latch_keys(machine: &mut Machine, keys: Keys) {
    let mut copy = machine.clone();
    if !run_until(&mut copy, Keys::NONE, 2, |copy| {
        copy.pc() == INTERRUPT_HANDLER
    }) {
        return;
    }
    KEY_SLOTS.iter().for_each(|&slot| copy.poke(slot, NO_KEY));
    copy.poke(FLAGS, machine.peek(FLAGS) & !NEW_KEY);
    run_until(&mut copy, keys, 1, Machine::interrupts_enabled);
    if copy.peek(FLAGS) & NEW_KEY != 0 {
        (KSTATE..LAST_K).for_each(|address| machine.poke(address, copy.peek(address)));
        latch_code(machine, copy.peek(LAST_K));
    }
}

/// Whether the editor is waiting for a key. Any code that inserts the key at the cursor counts.
pub fn is_editor_polling(machine: &Machine) -> bool {
    let (mut copy, cursor) = (machine.clone(), machine.peek_word(K_CUR));
    latch_code(&mut copy, ANY_CHARACTER);
    run_until(&mut copy, Keys::NONE, EDITOR_FRAMES, |copy| {
        copy.peek_word(K_CUR) == cursor.wrapping_add(1) && copy.peek(cursor) == ANY_CHARACTER
    })
}

/// Whether the editor is waiting for a command, and not for the answer to an INPUT.
pub fn is_at_prompt(machine: &Machine) -> bool {
    machine.peek_word(K_CUR) < machine.peek_word(WORKSP) && is_editor_polling(machine)
}

/// Copies the machine, with `keys` latched if `poll` reads LAST_K. The caller must also hold them down.
fn copy_with_keys(machine: &Machine, poll: Poll, keys: Keys) -> Machine {
    let mut copy = machine.clone();
    if poll.kind == PollKind::LastKey {
        latch_keys(&mut copy, keys);
    }
    copy
}

/// What a key would do if one poll were to see it.
#[derive(PartialEq, Eq)]
pub enum KeyEffect {
    /// The statement ends differently with the key.
    Used,
    /// The statement ends the same with the key as without.
    Ignored,
    /// The program is only waiting for the previous key to be released.
    AwaitsRelease,
    /// The poll comes from machine code, which may be calling the ROM to make it.
    MachineCode,
}

pub fn key_effect(machine: &Machine, detector: &PollDetector, poll: Poll, keys: Keys) -> KeyEffect {
    let statement = |machine: &Machine| (machine.peek_word(PPC), machine.peek(SUBPPC));
    let outcome = |keys: Keys| {
        let mut copy = copy_with_keys(machine, poll, keys);
        let has_ended = |copy: &Machine| statement(copy) != statement(machine);
        run_until(&mut copy, keys, STATEMENT_FRAMES, has_ended)
            .then(|| (statement(&copy), state_hash(&copy)))
    };
    let is_spinning = |keys: Keys| is_spinning(machine, detector, poll, keys);
    match (outcome(keys), outcome(Keys::NONE)) {
        (None, None) => KeyEffect::MachineCode,
        (with, without) if with == without => KeyEffect::Ignored,
        _ if hashes_at_repeated_polls(machine, detector, poll, Keys::NONE)
            .next()
            .is_none()
            && is_spinning(keys) =>
        {
            KeyEffect::AwaitsRelease
        }
        _ => KeyEffect::Used,
    }
}

/// Whether the program loops on this poll and changes nothing, while `keys` are held.
pub fn is_spinning(machine: &Machine, detector: &PollDetector, poll: Poll, keys: Keys) -> bool {
    let mut hashes = hashes_at_repeated_polls(machine, detector, poll, keys);
    hashes
        .next()
        .is_some_and(|first| hashes.next() == Some(first))
}

/// The state hash at each coming poll, for as long as the polls follow soon and from the same call site.
fn hashes_at_repeated_polls(
    machine: &Machine,
    detector: &PollDetector,
    poll: Poll,
    keys: Keys,
) -> impl Iterator<Item = u64> {
    let (mut copy, mut detector) = (copy_with_keys(machine, poll, keys), detector.clone());
    std::iter::from_fn(move || {
        let limit = copy.frames() + STATEMENT_FRAMES;
        while copy.frames() <= limit {
            hooks::run_instruction(&mut copy, keys);
            if let Some(next) = detector.detect(&copy)
                && next.kind.is_from_program()
                && next.kind != PollKind::Joystick
            {
                return (next.site == poll.site).then(|| state_hash(&copy));
            }
        }
        None
    })
}
