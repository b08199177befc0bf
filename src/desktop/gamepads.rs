//! The host's gamepads, as the machine's joysticks or keys.

use gilrs::{Axis, Button, EventType, Gamepad, Gilrs, GilrsBuilder, MappingSource};

use crate::message::Message;
use crate::session::Command;
use crate::session::input::controls::{Controller, Pads};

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
const BUTTONS: [(&str, Button); 8] = [
    ("fire", Button::South),
    ("fire2", Button::East),
    ("fire3", Button::West),
    ("fire4", Button::North),
    ("fire", Button::C),
    ("fire", Button::Z),
    ("start", Button::Start),
    ("select", Button::Select),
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
    pads: Pads,
}

impl Gamepads {
    pub fn new() -> Self {
        // Force feedback would keep a thread busy all the time.
        Self {
            gilrs: GilrsBuilder::new().with_force_feedback(false).build().ok(),
            pads: Pads::default(),
        }
    }

    /// The commands for whatever has changed since the last poll.
    pub fn poll(&mut self) -> Vec<Command> {
        let Some(gilrs) = &mut self.gilrs else {
            return Vec::new();
        };
        let mut commands = Vec::new();
        while let Some(event) = gilrs.next_event() {
            if event.event == EventType::Connected {
                let news = format!(
                    "the gamepad {} is plugged in",
                    gilrs.gamepad(event.id).name()
                );
                commands.push(Command::Show(Message::news(news)));
            }
        }
        let mut plugged_in = gilrs.gamepads();
        for controller in Controller::GAMEPADS {
            let names = plugged_in.next().map(|(_, pad)| inputs_down(&pad));
            commands.extend(self.pads.set(controller, &names.unwrap_or_default()));
        }
        commands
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

/// The names of the directions and buttons that are down.
fn inputs_down(pad: &impl Pad) -> Vec<&'static str> {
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
    names.dedup();
    names
}

#[cfg(test)]
mod tests {
    use super::*;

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
        assert_eq!(inputs_down(&pad).join("+"), names);
    }

    #[test]
    fn the_pad_and_a_leaning_stick_both_steer_but_a_drifting_one_does_not() {
        let leaning = |lean| MadeUpPad {
            pressures: vec![(Button::DPadUp, 1.0), (Button::West, 1.0)],
            lean,
            ..MadeUpPad::default()
        };
        assert_closes(leaning([-0.9, 0.0]), "left+up+fire3");
        assert_closes(leaning([0.2, 0.9]), "up+fire3");
    }

    #[test]
    fn a_retro_pad_whose_directions_are_halves_of_axes_steers_all_four_ways() {
        // This is what gilrs makes of `dpdown:+a1,dpleft:-a0,dpright:+a0,dpup:-a1`.
        let at = |x, y| MadeUpPad {
            pressures: vec![(Button::DPadRight, x), (Button::DPadUp, y)],
            unmapped: &[Button::DPadLeft, Button::DPadDown],
            ..MadeUpPad::default()
        };
        assert_closes(at(0.0, 0.0), "left+up");
        assert_closes(at(1.0, 1.0), "right+down");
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
