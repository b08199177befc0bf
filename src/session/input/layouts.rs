//! The usual sets of keys for steering, and which of them suits what a program responds to.

use crate::machine::{Keys, Stick};
use crate::operator::key_survey::{CURSOR_KEYS, Findings, Response};
use crate::operator::typing::legends::ROWS;
use crate::session::settings::controls::{
    DOWN, FIRE, INPUTS, KEYBOARD_INPUTS, LEFT, RIGHT, Scheme, UP, target_label,
};

/// The directions, as indices into `INPUTS`. Many games have only the first two, and use the keys
/// beside them for the same moves.
const DIRECTIONS: [usize; 4] = [LEFT, RIGHT, UP, DOWN];

/// Keys for up, down, left and right; then the usual fire key; then the least score that will do.
const LAYOUTS: [([&str; 4], &str, u32); 7] = [
    (CURSOR_KEYS, "SPACE", 1),
    (["7", "6", "5", "8"], "0", 2),
    (["Q", "A", "O", "P"], "SPACE", 2),
    (["9", "8", "6", "7"], "0", 3),
    (["W", "S", "A", "D"], "SPACE", 3),
    (["Q", "Z", "I", "P"], "SPACE", 3),
    (["R", "E", "Q", "W"], "T", SEEN_PAIR_SCORE),
];
/// With none of those, left and right may be any two keys side by side, and these up and down.
const VERTICAL_PAIRS: [[&str; 2]; 8] = [
    ["Q", "A"],
    ["A", "Z"],
    ["Q", "Z"],
    ["1", "Q"],
    ["W", "S"],
    ["K", "M"],
    ["P", "L"],
    ["4", "3"],
];
/// Each direction that works scores 1, and left with right scores 1 more. Two opposite directions
/// score 3 more if the screen shows them going the right ways.
const SEEN_PAIR_SCORE: u32 = 6;
/// No switch of a joystick can do anything but steer, so one that works beats all keys.
const JOYSTICK_SCORE: u32 = 100;
const OTHER_FIRE_KEYS: [&str; 6] = ["SPACE", "M", "0", "ENTER", "N", "CAPS"];
const ACROSS: usize = 0;
const DOWNWARDS: usize = 1;

/// What the directions and fire press in one program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub keys: [Keys; KEYBOARD_INPUTS],
    score: u32,
}

impl Layout {
    pub fn best_for(findings: &Findings) -> Option<Self> {
        if findings.takes_text {
            return None;
        }
        let of_keys = LAYOUTS.into_iter().filter_map(|(directions, fire, least)| {
            let layout = Self::of_keys(findings, directions.map(Keys::named), Keys::named(fire))?;
            (layout.score >= least).then_some(layout)
        });
        let of_keys = of_keys.reduce(Self::better);
        let of_keys = match of_keys {
            Some(layout) if layout.score > 2 => of_keys,
            _ => Self::of_neighbours(findings).or(of_keys),
        };
        let of_sticks = Stick::ALL
            .into_iter()
            .filter_map(|stick| Self::of_stick(findings, stick));
        of_keys.into_iter().chain(of_sticks).reduce(Self::better)
    }

    fn better(self, other: Self) -> Self {
        if other.score > self.score {
            other
        } else {
            self
        }
    }

    /// Two keys side by side that the screen shows to be left and right, with any for up and down.
    fn of_neighbours(findings: &Findings) -> Option<Self> {
        let is_seen =
            |pair: &[Keys; 2], axis| goes_along(axis, pair.map(|keys| findings.response_to(keys)));
        let neighbours = ROWS.into_iter().flat_map(|row| row.windows(2));
        let mut pairs = neighbours.map(|caps| [0, 1].map(|side| Keys::named(caps[side].name)));
        // Z and X may turn a ship, which moves nothing sideways. Beside C or V they may be any two keys.
        let is_alone = ["C", "V"]
            .map(|name| findings.response_to(Keys::named(name)))
            .iter()
            .all(Option::is_none);
        let z_and_x = is_alone.then(|| ["Z", "X"].map(Keys::named));
        let [left, right] = pairs.find(|pair| is_seen(pair, ACROSS)).or(z_and_x)?;
        let mut pairs = VERTICAL_PAIRS.into_iter().map(|pair| pair.map(Keys::named));
        let [up, down] = pairs
            .find(|pair| is_seen(pair, DOWNWARDS))
            .unwrap_or_default();
        let layout = Self::of_keys(findings, [up, down, left, right], Keys::named("SPACE"))?;
        (layout.score > 1).then_some(layout)
    }

    fn of_stick(findings: &Findings, stick: Stick) -> Option<Self> {
        let keys = std::array::from_fn(|input| stick.parse(INPUTS[input]).unwrap_or_default());
        let working = keys.iter().filter_map(|&keys| findings.response_to(keys));
        let score = match working.count() as u32 {
            // Keys that the ROM decodes can be typed ahead, so they are better if they do as much.
            count if count == 0 || !findings.reads_rows => count.min(1),
            count => JOYSTICK_SCORE + count,
        };
        let is_read = findings.switches_read.overlaps(keys[FIRE]);
        is_read.then_some(Self { keys, score })
    }

    fn of_keys(findings: &Findings, directions: [Keys; 4], fire: Keys) -> Option<Self> {
        let responses = directions.map(|keys| findings.response_to(keys));
        let has_other_job = |keys: Keys| findings.response_to(keys).is_some();
        // A program that reads the rows sees the two halves of a cursor key apart.
        let is_split = |keys: Keys| findings.reads_rows && keys.each().any(has_other_job);
        let are_cursor_keys = directions[LEFT].overlaps(Keys::CAPS);
        if are_cursor_keys && directions.into_iter().any(is_split) {
            return None;
        }
        let (mut keys, mut moves) = ([Keys::NONE; KEYBOARD_INPUTS], [None::<&Response>; 4]);
        for input in DIRECTIONS {
            let opposite = responses[input ^ 1];
            let is_own_move = |other: &Response| {
                other.keeps_polling && (input >= LEFT || !is_among(&moves[LEFT..], other))
            };
            match responses[input] {
                None => keys[input] = directions[input],
                // No game has one move for two opposite directions, but it may pause at both keys.
                Some(response) if is_among(&[opposite], response) && !are_cursor_keys => {
                    return None;
                }
                Some(response) if is_among(&moves, response) => {}
                Some(response) if response.keeps_polling => {
                    (keys[input], moves[input]) = (directions[input], Some(response))
                }
                // The key has left the game's loop. It may pause, or the move may cost a life.
                Some(_) if opposite.is_some_and(is_own_move) => keys[input] = directions[input],
                Some(_) => {}
            }
        }
        let seen = u32::from(goes_along(ACROSS, [moves[LEFT], moves[RIGHT]]))
            + u32::from(goes_along(DOWNWARDS, [moves[UP], moves[DOWN]]));
        let has_digits = directions[LEFT].names().parse::<u8>().is_ok();
        let may_be_choices = match has_digits {
            true => seen == 0 || findings.is_still,
            false => seen == 0 && findings.is_still,
        };
        if may_be_choices && is_menu(findings) {
            return None;
        }
        if are_cursor_keys {
            keys[..FIRE].copy_from_slice(&directions);
        }
        keys[FIRE] = fire_key(findings, fire, &directions, &moves);
        // At a wall, one side and fire may be all that the game responds to.
        let fire = findings.response_to(keys[FIRE]);
        let mut looping = findings
            .responses
            .iter()
            .filter(|response| response.keeps_polling);
        let has_sides = match moves[LEFT..].iter().flatten().count() {
            1 => looping.all(|response| is_among(&moves, response) || is_among(&[fire], response)),
            count => count == 2,
        };
        let score = moves.iter().flatten().count() as u32 + u32::from(has_sides) + 3 * seen;
        Some(Self { keys, score })
    }

    /// A survey sees one moment, when a wall or a fall may hide a direction. So the layout of an
    /// earlier survey stands, unless this one is as good, or the earlier one has stopped working.
    pub fn or_earlier(self, earlier: Self, findings: &Findings) -> Self {
        let has_stopped = self.score > 1 && !earlier.steers(findings);
        if self.score >= earlier.score || has_stopped {
            self
        } else {
            earlier
        }
    }

    /// Whether any of the directions did something in a survey.
    pub fn steers(&self, findings: &Findings) -> bool {
        let mut directions = self.keys[..FIRE].iter();
        directions.any(|&keys| findings.response_to(keys).is_some())
    }

    /// Such as `Joystick 1` or `Q A O P SPACE`.
    pub fn label(&self) -> String {
        let is_same = |scheme: &Scheme| scheme.keys(LEFT) == self.keys[LEFT];
        match Scheme::ALL.into_iter().find(is_same) {
            Some(scheme) if scheme.stick().is_some() || scheme == Scheme::Cursor => {
                scheme.label().into()
            }
            _ => {
                let used = self.keys.iter().filter(|&&keys| keys != Keys::NONE);
                used.map(|&keys| target_label(keys))
                    .collect::<Vec<_>>()
                    .join(" ")
            }
        }
    }
}

/// Whether the second key changes the screen about as much as the first, but further along `axis`.
fn goes_along(axis: usize, pair: [Option<&Response>; 2]) -> bool {
    let [Some(first), Some(second)] = pair else {
        return false;
    };
    let [along, aside] = [axis, 1 - axis].map(|axis| second.centre[axis] - first.centre[axis]);
    let is_mirrored =
        aside.abs() <= 2 && 2 * first.size.max(second.size) < 3 * first.size.min(second.size);
    first.keeps_polling && second.keeps_polling && is_mirrored && along > 2 * aside.abs()
}

fn is_among(moves: &[Option<&Response>], response: &Response) -> bool {
    let mut moves = moves.iter().flatten();
    moves.any(|other| other.outcome == response.outcome)
}

/// Whether the first digits or letters do different things, so that the rest are probably choices too.
fn is_menu(findings: &Findings) -> bool {
    let actions = |names: &str| {
        let keys = Keys::named(names).each();
        let mut different = Vec::new();
        for response in keys.filter_map(|keys| findings.response_to(keys)) {
            if !is_among(&different, response) {
                different.push(Some(response));
            }
        }
        different.len()
    };
    match findings.is_still {
        true => actions("1+2+3+4") > 1 || actions("A+B+C") > 2,
        false => actions("1+2+3+4") > 2,
    }
}

/// The first likely key that does something other than steer or leave the game. With none, it is
/// `usual`, so long as that does nothing now.
fn fire_key(
    findings: &Findings,
    usual: Keys,
    directions: &[Keys],
    moves: &[Option<&Response>],
) -> Keys {
    let buttons = Stick::ALL.map(|stick| stick.parse(INPUTS[FIRE]).unwrap_or_default());
    // Digits stand for a joystick, whose button may show nothing until it is pressed with a direction.
    let is_certain = findings.reads_rows && usual == Keys::named("0");
    let others = if is_certain {
        &[][..]
    } else {
        &OTHER_FIRE_KEYS
    };
    let mut likely =
        (buttons.into_iter().chain([usual])).chain(others.iter().copied().map(Keys::named));
    let fires = |&keys: &Keys| {
        // The usual fire key may jump, as up does.
        let moves = if keys == usual { &moves[DOWN..] } else { moves };
        let is_new_action =
            |response: &Response| response.keeps_polling && !is_among(moves, response);
        !directions.contains(&keys) && findings.response_to(keys).is_some_and(is_new_action)
    };
    // Failing those, a key of the bottom row will do if the game has no other action.
    let sole = || {
        let mut actions = findings
            .responses
            .iter()
            .filter(|response| fires(&response.keys));
        let first = actions.clone().next()?;
        let is_sole = !is_certain && actions.all(|other| other.outcome == first.outcome);
        let mut bottom_row = ROWS[3].iter().map(|cap| Keys::named(cap.name));
        bottom_row.find(|keys| is_sole && fires(keys))
    };
    match likely.find(fires).or_else(sole) {
        Some(keys) => keys,
        None if findings.response_to(usual).is_none() => usual,
        None => Keys::NONE,
    }
}
