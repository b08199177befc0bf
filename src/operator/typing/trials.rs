//! Finding out what a key would do, by giving it to a copy of the machine.
//!
//! So nothing here depends on how a firmware or a program is written.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::looks::{Look, Watcher, Way};
use crate::basic::system::{
    E_LINE, FLAGS, K_CUR, KEY_SLOTS, KSTATE, LAST_K, NEW_KEY, NO_KEY, PPC, SUBPPC, VARS,
};
use crate::machine::scld::DISPLAY_FILE_SIZE;
use crate::machine::{Keys, Machine, TICK};

/// Longer than a statement that reads a key takes, or one turn of a loop that waits for one.
const SHORT_WHILE: u64 = 12;
/// Longer than the editor takes to clear a report and sound its longest click.
const EDITOR_TAKES: u64 = 20;
const ANY_CHARACTER: u8 = b'?';

/// Runs until `has_ended`, and tells whether that came within `frames`.
fn run(trial: &mut Machine, keys: Keys, frames: u64, has_ended: impl Fn(&Machine) -> bool) -> bool {
    let limit = trial.frames() + frames;
    while !has_ended(trial) && trial.frames() <= limit {
        trial.run_instruction(keys);
    }
    has_ended(trial)
}

/// Stands for all that BASIC remembers: the screen and the variables.
pub fn digest(machine: &Machine) -> u64 {
    let mut hasher = DefaultHasher::new();
    machine.video().1[..DISPLAY_FILE_SIZE].hash(&mut hasher);
    machine
        .peek_bytes(machine.peek_word(VARS)..machine.peek_word(E_LINE))
        .hash(&mut hasher);
    hasher.finish()
}

/// Makes `code` the new key, as the ROM's interrupt does.
pub fn latch_code(machine: &mut Machine, code: u8) {
    machine.poke(LAST_K, code);
    machine.poke(FLAGS, machine.peek(FLAGS) | NEW_KEY);
}

/// Does now what the ROM's next interrupt would do with these keys, as a new press.
pub fn latch_keys(machine: &mut Machine, keys: Keys) {
    let mut trial = machine.clone();
    if !run(&mut trial, Keys::NONE, 2, |trial| trial.pc() == TICK) {
        return;
    }
    KEY_SLOTS.iter().for_each(|&slot| trial.poke(slot, NO_KEY));
    trial.poke(FLAGS, machine.peek(FLAGS) & !NEW_KEY);
    run(&mut trial, keys, 1, Machine::interrupts_are_on);
    if trial.peek(FLAGS) & NEW_KEY != 0 {
        (KSTATE..LAST_K).for_each(|address| machine.poke(address, trial.peek(address)));
        latch_code(machine, trial.peek(LAST_K));
    }
}

/// The editor is whatever puts the next key in at the cursor.
pub fn editor_is_listening(machine: &Machine) -> bool {
    let (mut trial, cursor) = (machine.clone(), machine.peek_word(K_CUR));
    latch_code(&mut trial, ANY_CHARACTER);
    run(&mut trial, Keys::NONE, EDITOR_TAKES, |trial| {
        trial.peek_word(K_CUR) == cursor.wrapping_add(1) && trial.peek(cursor) == ANY_CHARACTER
    })
}

/// A copy in which `look` finds these keys, if they are held too.
fn copy_with(machine: &Machine, look: Look, keys: Keys) -> Machine {
    let mut trial = machine.clone();
    if look.way == Way::Code {
        latch_keys(&mut trial, keys);
    }
    trial
}

/// What a look at the keyboard is to a key.
#[derive(PartialEq, Eq)]
pub enum Interest {
    /// The statement ends another way for it.
    Wanted,
    /// The statement ends the same with it as without.
    Indifferent,
    /// The program is only waiting for the last key to be let go.
    AwaitsRelease,
    /// It is machine code that is looking, through the ROM.
    NotBasic,
}

pub fn interest(machine: &Machine, watcher: &Watcher, look: Look, keys: Keys) -> Interest {
    let statement = |machine: &Machine| (machine.peek_word(PPC), machine.peek(SUBPPC));
    let outcome = |keys: Keys| {
        let mut trial = copy_with(machine, look, keys);
        let has_ended = |trial: &Machine| statement(trial) != statement(machine);
        run(&mut trial, keys, SHORT_WHILE, has_ended).then(|| (statement(&trial), digest(&trial)))
    };
    let is_stuck = |keys: Keys| is_stuck(machine, watcher, look, keys);
    match (outcome(keys), outcome(Keys::NONE)) {
        (None, None) => Interest::NotBasic,
        (with, without) if with == without => Interest::Indifferent,
        _ if next_looks(machine, watcher, look, Keys::NONE)
            .next()
            .is_none()
            && is_stuck(keys) =>
        {
            Interest::AwaitsRelease
        }
        _ => Interest::Wanted,
    }
}

/// Whether the program goes round and round at this look, doing nothing, while `keys` are held.
pub fn is_stuck(machine: &Machine, watcher: &Watcher, look: Look, keys: Keys) -> bool {
    let mut turns = next_looks(machine, watcher, look, keys);
    turns
        .next()
        .is_some_and(|first| turns.next() == Some(first))
}

/// The digest at each coming look, for as long as they follow soon and are at the same spot.
fn next_looks(
    machine: &Machine,
    watcher: &Watcher,
    look: Look,
    keys: Keys,
) -> impl Iterator<Item = u64> {
    let (mut trial, mut watcher) = (copy_with(machine, look, keys), watcher.clone());
    std::iter::from_fn(move || {
        let limit = trial.frames() + SHORT_WHILE;
        while trial.frames() <= limit {
            trial.run_instruction(keys);
            if let Some(next) = watcher.look(&trial)
                && next.way.is_a_programs()
                && next.way != Way::Stick
            {
                return (next.spot == look.spot).then(|| digest(&trial));
            }
        }
        None
    })
}
