//! The host's gamepads, as the machine's joysticks or keys.

use gilrs::{Axis, Button, EventType, Gamepad, Gilrs, GilrsBuilder, MappingSource};

use crate::machine::Keys;
use crate::message::Message;
use crate::session::Command;
use crate::session::input::controls::Switches;
use crate::session::settings::controls::{Controls, Mapping};

/// How far an analogue stick must lean, as a part of its travel.
const LEAN: f32 = 0.5;
/// For each axis: its directions and their buttons, in the order that a raw axis has them.
const AXES: [(Axis, [(&str, Button); 2]); 2] = [
    (
        Axis::LeftStickX,
        [("left", Button::DPadLeft), ("right", Button::DPadRight)],
    ),
    (
        Axis::LeftStickY,
        [("up", Button::DPadUp), ("down", Button::DPadDown)],
    ),
];
const BUTTONS: [(&str, Button); 7] = [
    ("fire", Button::South),
    ("fire2", Button::East),
    ("fire3", Button::West),
    ("fire4", Button::North),
    ("fire", Button::C),
    ("fire", Button::Z),
    ("start", Button::Start),
];

/// What gilrs reports about one gamepad.
trait Pad {
    fn is_pressed(&self, button: Button) -> bool;
    /// How far the button is pressed, from 0 to 1. It is unknown until the button first moves.
    fn pressure(&self, button: Button) -> Option<f32>;
    fn lean(&self, axis: Axis) -> f32;
    /// Whether the database of gamepads knows this pad, and maps nothing to the button.
    fn is_unmapped(&self, button: Button) -> bool;
    /// The buttons of a plain joystick have no names.
    fn is_unnamed_button_pressed(&self) -> bool;
}

impl Pad for Gamepad<'_> {
    fn is_pressed(&self, button: Button) -> bool {
        Gamepad::is_pressed(self, button)
    }

    fn pressure(&self, button: Button) -> Option<f32> {
        self.button_data(button).map(|data| data.value())
    }

    fn lean(&self, axis: Axis) -> f32 {
        self.value(axis)
    }

    fn is_unmapped(&self, button: Button) -> bool {
        self.mapping_source() == MappingSource::SdlMappings && self.button_code(button).is_none()
    }

    fn is_unnamed_button_pressed(&self) -> bool {
        let mut buttons = self.state().buttons();
        self.mapping_source() != MappingSource::SdlMappings
            && buttons
                .any(|(code, data)| data.is_pressed() && self.axis_or_btn_name(code).is_none())
    }
}

pub struct Gamepads {
    /// A host that cannot list gamepads simply has none.
    gilrs: Option<Gilrs>,
    closed: Switches,
}

impl Gamepads {
    pub fn new() -> Self {
        // Force feedback would keep a thread busy all the time.
        Self {
            gilrs: GilrsBuilder::new().with_force_feedback(false).build().ok(),
            closed: Switches::default(),
        }
    }

    /// The commands for whatever has changed since the last poll.
    pub fn poll(&mut self, controls: Controls) -> Vec<Command> {
        let message = self
            .read_events(controls)
            .map(|text| Command::Show(Message::news(text)));
        let changes = self.closed.set(self.switches(controls));
        message.into_iter().chain(changes).collect()
    }

    /// Gives a message about a gamepad that has just been plugged in.
    fn read_events(&mut self, controls: Controls) -> Option<String> {
        let gilrs = self.gilrs.as_mut()?;
        let events = std::iter::from_fn(|| gilrs.next_event());
        let id = events
            .filter(|event| event.event == EventType::Connected)
            .last()?
            .id;
        let mut pads = gilrs.gamepads().zip(controls.gamepads());
        let ((_, pad), mapping) = pads.find(|(pad, _)| pad.0 == id)?;
        Some(format!(
            "the gamepad {} is: {}",
            pad.name(),
            mapping.label()
        ))
    }

    fn switches(&self, controls: Controls) -> Keys {
        let pads = self
            .gilrs
            .iter()
            .flat_map(Gilrs::gamepads)
            .zip(controls.gamepads());
        pads.fold(Keys::NONE, |keys, ((_, pad), mapping)| {
            keys | switches(mapping, &pad)
        })
    }
}

/// Where the direction pad stands on one axis, from -1 at its first button to 1 at its second.
fn direction_pad(pad: &impl Pad, [first, second]: [Button; 2]) -> f32 {
    // Many retro pads have an axis for two buttons. gilrs gives all of it to one, and drops the other.
    let whole_axis = |button: Button| {
        pad.pressure(button)
            .map_or(0.0, |pressure| 2.0 * pressure - 1.0)
    };
    match [first, second].map(|button| pad.is_unmapped(button)) {
        [false, true] => whole_axis(first),
        [true, false] => whole_axis(second),
        _ => f32::from(i8::from(pad.is_pressed(second)) - i8::from(pad.is_pressed(first))),
    }
}

fn switches(mapping: Mapping, pad: &impl Pad) -> Keys {
    let mut names = Vec::new();
    for (axis, [first, second]) in AXES {
        // gilrs turns a stick's Y axis round, so that up is positive.
        let lean = if axis == Axis::LeftStickY {
            -pad.lean(axis)
        } else {
            pad.lean(axis)
        };
        for position in [lean, direction_pad(pad, [first.1, second.1])] {
            names.extend((position < -LEAN).then_some(first.0));
            names.extend((position > LEAN).then_some(second.0));
        }
    }
    let pressed = BUTTONS
        .into_iter()
        .filter(|button| pad.is_pressed(button.1));
    names.extend(pressed.map(|button| button.0));
    names.extend(pad.is_unnamed_button_pressed().then_some("fire"));
    mapping.keys_of(names)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::Stick;

    #[derive(Default)]
    struct MadeUpPad {
        pressures: Vec<(Button, f32)>,
        lean: [f32; 2],
        unmapped: &'static [Button],
        is_unnamed_button_pressed: bool,
    }

    impl Pad for MadeUpPad {
        fn is_pressed(&self, button: Button) -> bool {
            self.pressure(button)
                .is_some_and(|pressure| pressure >= 0.75)
        }

        fn pressure(&self, button: Button) -> Option<f32> {
            self.pressures
                .iter()
                .find(|named| named.0 == button)
                .map(|named| named.1)
        }

        fn lean(&self, axis: Axis) -> f32 {
            self.lean[usize::from(axis == Axis::LeftStickY)]
        }

        fn is_unmapped(&self, button: Button) -> bool {
            self.unmapped.contains(&button)
        }

        fn is_unnamed_button_pressed(&self) -> bool {
            self.is_unnamed_button_pressed
        }
    }

    #[track_caller]
    fn assert_closes(pad: MadeUpPad, names: &str) {
        assert_eq!(
            switches(Controls::default().gamepads()[1], &pad),
            Stick::Two.parse(names).unwrap_or(Keys::NONE)
        );
    }

    #[test]
    fn the_pad_and_a_leaning_stick_both_steer_but_a_drifting_one_does_not() {
        let leaning = |lean| MadeUpPad {
            pressures: vec![(Button::DPadUp, 1.0), (Button::West, 1.0)],
            lean,
            ..MadeUpPad::default()
        };
        assert_closes(leaning([-0.9, 0.0]), "up+left+fire");
        assert_closes(leaning([0.2, 0.9]), "up+fire");
    }

    #[test]
    fn a_retro_pad_whose_directions_are_halves_of_axes_steers_all_four_ways() {
        // This is what gilrs makes of `dpdown:+a1,dpleft:-a0,dpright:+a0,dpup:-a1`.
        let at = |x, y| MadeUpPad {
            pressures: vec![(Button::DPadRight, x), (Button::DPadUp, y)],
            unmapped: &[Button::DPadLeft, Button::DPadDown],
            ..MadeUpPad::default()
        };
        assert_closes(at(0.0, 0.0), "up+left");
        assert_closes(at(1.0, 1.0), "down+right");
        assert_closes(at(0.44, 0.5), "");
        let untouched = MadeUpPad {
            pressures: Vec::new(),
            ..at(0.0, 0.0)
        };
        assert_closes(untouched, "");
    }

    #[test]
    fn any_button_of_an_unknown_stick_fires() {
        let pad = MadeUpPad {
            is_unnamed_button_pressed: true,
            ..MadeUpPad::default()
        };
        assert_closes(pad, "fire");
    }
}
