//! Starts the tape when a loader is running, and stops it afterwards.
//!
//! Games poll the same port for keys as loaders do for the tape. To tell them apart, copies of the
//! machine run ahead briefly: a tone on the tape changes a loader's path, and a key does not.
//! A loader may also stop listening for a while, and a copy then shows whether it comes back.

use crate::machine::tape::{Encoding, Segment};
use crate::machine::{Deck, Event, Keys, Machine, Motor, TStates};

/// How far a copy runs ahead: longer than a loader goes between two reads within a block.
const LOOKAHEAD: TStates = 5000;
/// How often a running loader is checked again. This is well within a pause or a pilot tone.
pub const FRAMES_PER_CHECK: u64 = 8;
/// The most frames for which the tape runs on unheard. Having heard an edge, the genuine ROM and the
/// loaders that follow it wait for a second, to see whether the tone lasts.
const LONGEST_WAIT: u8 = 75;

/// Call this when a program starts to poll port FE while the deck is stopped.
#[cold]
pub fn start_tape_if_loading(machine: &mut Machine) {
    let deck = machine.deck();
    if !deck.has_ended() && deck.motor != Motor::Stopped && is_loader(machine) {
        machine.deck_mut().is_playing = true;
    }
}

/// Call this after each frame, with that frame's number. Reports a loader that has run out of tape.
pub fn stop_tape_unless_loading(machine: &mut Machine, frame: u64) -> Option<Event> {
    let was_polled = machine.board.devices.tape.take_was_polled();
    let deck = machine.deck();
    let has_ended = deck.has_ended();
    let skips_check =
        deck.motor == Motor::Automatic && !has_ended && !frame.is_multiple_of(FRAMES_PER_CHECK);
    let is_listening = deck.is_playing && was_polled && (skips_check || depends_on_tape(machine));
    let may_run_on = deck.is_playing && deck.motor == Motor::Automatic && !has_ended;
    let wait = match deck.loader_wait {
        _ if !may_run_on => 0,
        frames @ 2.. => frames - 1,
        _ if is_listening => 0,
        _ => frames_until_loader(machine).unwrap_or(0),
    };
    let has_loader = is_listening || wait > 0;
    machine.deck_mut().loader_wait = wait;
    machine.deck_mut().update_motor(was_polled, has_loader);
    (has_loader && has_ended).then_some(Event::EndOfTape)
}

/// In how many frames a loader will listen again, if it does so soon and with interrupts off
/// meanwhile. Interrupts are on between one LOAD and the next.
fn frames_until_loader(machine: &Machine) -> Option<u8> {
    let mut copy = Machine {
        user_files: None,
        is_mid_frame: false,
        ..machine.clone()
    };
    *copy.deck_mut() = Deck::new(tone());
    for frames in 1..=LONGEST_WAIT {
        if copy.registers().iff1 {
            break;
        }
        copy.run_frame_until_tape_plays();
        if copy.deck().is_playing {
            return Some(frames);
        }
    }
    None
}

/// A pilot tone. It starts high, so that it differs from silence before any loader could give up.
fn tone() -> Vec<Segment> {
    vec![Segment::Encoded {
        block: [].into(),
        encoding: Encoding::STANDARD,
        starts_high: true,
    }]
}

fn depends_on_tape(machine: &Machine) -> bool {
    trace(machine, tone(), Keys::NONE).ne(trace(machine, Vec::new(), Keys::NONE))
}

fn is_loader(machine: &Machine) -> bool {
    let in_silence = |keys: Keys| trace(machine, Vec::new(), keys);
    depends_on_tape(machine) && in_silence(Keys::ALL_BUT_BREAK).eq(in_silence(Keys::NONE))
}

/// The addresses that the CPU would go through, with this tape playing and these keys held.
fn trace(machine: &Machine, tape: Vec<Segment>, keys: Keys) -> impl Iterator<Item = u16> {
    let start = machine.time_in_frame();
    let mut deck = Deck::new(tape);
    deck.is_playing = true;
    deck.set_time(start);
    let mut copy = Machine {
        has_instant_tape: false,
        user_files: None,
        ..machine.clone()
    };
    copy.board.set_keys(keys);
    *copy.deck_mut() = deck;
    copy.board.log.restart(false);
    std::iter::from_fn(move || {
        (copy.time_in_frame() < start + LOOKAHEAD).then(|| {
            // The copy passes any hook by, since no loader depends on one.
            copy.step();
            copy.pc()
        })
    })
}
