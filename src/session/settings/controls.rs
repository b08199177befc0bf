//! What the arrow keys and a gamepad press on the machine.

use std::fmt;

use anyhow::{Context, Result, anyhow};
use serde::{Deserialize, Serialize};

use crate::machine::{Keys, Stick};
use crate::operator::typing::legends::{OTHER_KEYS, ROWS};

/// The names of a gamepad's inputs. The keyboard has the first five, which are a joystick's.
pub const INPUTS: [&str; 9] = [
    "up", "down", "left", "right", "fire", "fire2", "fire3", "fire4", "start",
];
pub const INPUT_LABELS: [&str; INPUTS.len()] = [
    "Up",
    "Down",
    "Left",
    "Right",
    "Fire, or A",
    "B",
    "X",
    "Y",
    "Start",
];
pub const KEYBOARD_INPUTS: usize = 5;
pub const UP: usize = 0;
pub const DOWN: usize = 1;
pub const LEFT: usize = 2;
pub const RIGHT: usize = 3;
pub const FIRE: usize = 4;
pub const START: usize = 8;
const NOTHING: &str = "nothing";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Controller {
    /// The arrow keys, and right Ctrl or right Alt.
    Keyboard,
    Gamepad,
    SecondGamepad,
    /// The pad on the screen, which works as the first gamepad does.
    TouchPad,
}

impl Controller {
    pub const GAMEPADS: [Self; 2] = [Self::Gamepad, Self::SecondGamepad];

    /// `input` is an index into [`INPUTS`].
    pub fn control(self, input: usize) -> Control {
        let controller = self;
        Control { controller, input }
    }
}

/// One direction or button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Control {
    pub controller: Controller,
    /// An index into [`INPUTS`].
    pub input: usize,
}

/// One of the usual ways in which games are controlled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scheme {
    /// Whatever the program turns out to read.
    Automatic,
    Cursor,
    Joystick1,
    Joystick2,
    Kempston,
    Qaop,
    Digits,
}

impl Scheme {
    pub const ALL: [Self; 7] = [
        Self::Automatic,
        Self::Cursor,
        Self::Joystick1,
        Self::Joystick2,
        Self::Kempston,
        Self::Qaop,
        Self::Digits,
    ];

    /// The name in the settings.
    pub fn id(self) -> &'static str {
        [
            "automatic",
            "cursor",
            "joystick1",
            "joystick2",
            "kempston",
            "qaop",
            "digits",
        ][self as usize]
    }

    pub const fn label(self) -> &'static str {
        match self {
            Self::Automatic => "Automatic",
            Self::Cursor => "Cursor keys",
            Self::Joystick1 => "Joystick 1",
            Self::Joystick2 => "Joystick 2",
            Self::Kempston => "Kempston",
            Self::Qaop => "Q A O P Space",
            Self::Digits => "5 6 7 8 0",
        }
    }

    pub fn stick(self) -> Option<Stick> {
        match self {
            Self::Joystick1 => Some(Stick::One),
            Self::Joystick2 => Some(Stick::Two),
            Self::Kempston => Some(Stick::Kempston),
            Self::Automatic | Self::Cursor | Self::Qaop | Self::Digits => None,
        }
    }

    /// Every button of a gamepad fires, but for Start. The automatic scheme has no keys of its own.
    pub fn keys(self, input: usize) -> Keys {
        let switch = input.min(FIRE);
        let keys = match (self.stick(), self) {
            _ if input == START || self == Self::Automatic => return Keys::NONE,
            (Some(stick), _) => stick.parse(INPUTS[switch]),
            (_, Self::Qaop) => Keys::parse(["Q", "A", "O", "P", "SPACE"][switch]),
            (_, Self::Digits) => Keys::parse(["7", "6", "5", "8", "0"][switch]),
            _ => Keys::parse(["CAPS+7", "CAPS+6", "CAPS+5", "CAPS+8", "ENTER"][switch]),
        };
        keys.unwrap_or_default()
    }
}

/// The name of what an input presses, such as `Q`, `CAPS+5`, `joystick2.fire` or `nothing`.
pub fn target_name(keys: Keys) -> String {
    let on_stick = |scheme: Scheme| {
        let switch = Some(scheme.stick()?.names(keys)).filter(|name| !name.is_empty())?;
        Some(format!("{}.{switch}", scheme.id()))
    };
    match Scheme::ALL.into_iter().find_map(on_stick) {
        Some(name) => name,
        None if keys == Keys::NONE => NOTHING.into(),
        None => keys.names(),
    }
}

/// The same for a person to read.
pub fn target_label(keys: Keys) -> String {
    if let Some(input) = (0..FIRE).find(|&input| Scheme::Cursor.keys(input) == keys) {
        return format!("Cursor {}", INPUTS[input]);
    }
    let name = target_name(keys)
        .replace("joystick", "Joy ")
        .replace('.', " ");
    name[..1].to_ascii_uppercase() + &name[1..]
}

/// Any heading, and the targets by name.
pub type TargetRow = (Option<&'static str>, Vec<(&'static str, Keys)>);

/// All that an input can be made to press.
pub fn target_rows() -> Vec<TargetRow> {
    let key = |name: &'static str| (name, Keys::named(name));
    let letters = ROWS.map(|row| (None, row.iter().map(|cap| key(cap.name)).collect()));
    let others = OTHER_KEYS
        .map(key)
        .into_iter()
        .chain([("Nothing", Keys::NONE)]);
    let sticks = Scheme::ALL
        .into_iter()
        .filter(|scheme| scheme.stick().is_some())
        .map(|scheme| {
            let switches = (0..KEYBOARD_INPUTS).map(|input| (INPUTS[input], scheme.keys(input)));
            (Some(scheme.label()), switches.collect())
        });
    letters
        .into_iter()
        .chain([(None, others.collect())])
        .chain(sticks)
        .collect()
}

pub fn parse_target(name: &str) -> Result<Keys> {
    let keys = match name.split_once('.') {
        _ if name == NOTHING => Some(Keys::NONE),
        Some((id, switch)) => parse_scheme(id)?
            .stick()
            .and_then(|stick| stick.parse(switch).ok()),
        None => Keys::parse(name).ok(),
    };
    keys.with_context(|| format!("there is no key `{name}`"))
}

pub fn parse_scheme(id: &str) -> Result<Scheme> {
    let found = Scheme::ALL.into_iter().find(|scheme| scheme.id() == id);
    found.with_context(|| {
        let ids = Scheme::ALL.map(Scheme::id).join(", ");
        format!("`{id}` is none of {ids}")
    })
}

/// A scheme, with whatever the user has changed in it. As text it is like `qaop fire=M start=ENTER`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(try_from = "String", into = "String")]
pub struct Mapping {
    pub scheme: Scheme,
    /// What the user has assigned to each input.
    keys: [Option<Keys>; INPUTS.len()],
}

impl Mapping {
    pub const fn of(scheme: Scheme) -> Self {
        Self {
            scheme,
            keys: [None; INPUTS.len()],
        }
    }

    /// `input` is an index into [`INPUTS`]. With no keys, it goes back to the scheme's own.
    pub fn with(mut self, input: usize, keys: impl Into<Option<Keys>>) -> Self {
        self.keys[input] = keys.into();
        self
    }

    /// What the user has assigned to `input`, in place of the scheme's own.
    pub fn chosen(&self, input: usize) -> Option<Keys> {
        self.keys[input]
    }

    pub fn label(&self) -> &'static str {
        match *self == Self::of(self.scheme) {
            true => self.scheme.label(),
            false => "Your own keys",
        }
    }

    fn uses_kempston(&self) -> bool {
        (0..INPUTS.len()).any(|input| {
            self.chosen(input)
                .unwrap_or(self.scheme.keys(input))
                .read_kempston()
                != 0
        })
    }
}

fn input_named(name: &str) -> Option<usize> {
    INPUTS.iter().position(|input| *input == name)
}

impl TryFrom<String> for Mapping {
    type Error = anyhow::Error;

    fn try_from(text: String) -> Result<Self> {
        let mut words = text.split_whitespace();
        let scheme = parse_scheme(words.next().unwrap_or_default())?;
        words.try_fold(Self::of(scheme), |mapping, word| {
            let (input, target) = word.split_once('=').unwrap_or((word, ""));
            let unknown = || anyhow!("`{input}` is none of {}", INPUTS.join(", "));
            Ok(mapping.with(
                input_named(input).ok_or_else(unknown)?,
                parse_target(target)?,
            ))
        })
    }
}

impl fmt::Display for Mapping {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.scheme.id())?;
        for (input, keys) in INPUTS.iter().zip(self.keys) {
            if let Some(keys) = keys {
                write!(formatter, " {input}={}", target_name(keys))?;
            }
        }
        Ok(())
    }
}

impl From<Mapping> for String {
    fn from(mapping: Mapping) -> Self {
        mapping.to_string()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(default)]
pub struct Controls {
    pub arrows: Mapping,
    pub gamepad: Mapping,
}

impl Default for Controls {
    fn default() -> Self {
        Self::of(Scheme::Automatic)
    }
}

impl Controls {
    /// Goes round the two joysticks, the cursor keys and the automatic scheme. The gamepad stays as it is.
    pub fn with_next_arrows(self) -> Self {
        let arrows = Mapping::of(match self.arrows.scheme {
            Scheme::Automatic => Scheme::Joystick1,
            Scheme::Joystick1 => Scheme::Joystick2,
            Scheme::Cursor => Scheme::Automatic,
            _ => Scheme::Cursor,
        });
        Self { arrows, ..self }
    }

    /// A gamepad has no editing to do, so it stays a joystick while the arrows are cursor keys.
    pub const fn of(scheme: Scheme) -> Self {
        Self {
            arrows: Mapping::of(scheme),
            gamepad: Mapping::of(match scheme {
                Scheme::Cursor => Scheme::Joystick1,
                _ => scheme,
            }),
        }
    }

    pub fn uses_kempston(&self) -> bool {
        self.arrows.uses_kempston() || self.gamepad.uses_kempston()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mapping_reads_back_from_its_text() {
        let text = "qaop up=CAPS+7 fire=M fire2=joystick2.fire fire3=kempston.left start=nothing";
        let mapping = Mapping::try_from(text.to_string()).unwrap();
        assert_eq!(mapping.to_string(), text);
        assert_eq!(
            [LEFT, FIRE].map(|input| mapping.chosen(input)),
            [None, Some(Keys::named("M"))]
        );
        assert!(mapping.uses_kempston());
    }

    #[test]
    fn a_mistake_in_a_mapping_is_named() {
        for (text, cause) in [
            ("", "is none of automatic, cursor"),
            ("qaop jump=Z", "`jump` is none of up"),
            ("qaop fire=F1", "no key `F1`"),
            ("qaop fire=qaop.up", "no key `qaop.up`"),
        ] {
            let error = Mapping::try_from(text.to_string()).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
