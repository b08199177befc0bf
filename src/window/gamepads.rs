//! The host's gamepads, as the machine's two joysticks.

use gilrs::{Axis, Button, EventType, Gilrs, GilrsBuilder};

use crate::machine::{Keys, Stick};

/// How far an analogue stick must lean, as a part of its travel.
const LEAN: f32 = 0.5;
const DIRECTIONS: [(&str, Button, Axis, f32); 4] = [
    ("up", Button::DPadUp, Axis::LeftStickY, 1.0),
    ("down", Button::DPadDown, Axis::LeftStickY, -1.0),
    ("left", Button::DPadLeft, Axis::LeftStickX, -1.0),
    ("right", Button::DPadRight, Axis::LeftStickX, 1.0),
];
const FIRE_BUTTONS: [Button; 4] = [Button::South, Button::East, Button::West, Button::North];

/// A host that cannot list gamepads simply has none.
pub struct Gamepads(Option<Gilrs>);

impl Gamepads {
    pub fn new() -> Self {
        // Force feedback has a thread that never rests.
        Self(GilrsBuilder::new().with_force_feedback(false).build().ok())
    }

    /// Takes in what has happened, and gives news of a gamepad that has been plugged in.
    pub fn update(&mut self) -> Option<String> {
        let gilrs = self.0.as_mut()?;
        let events = std::iter::from_fn(|| gilrs.next_event());
        let id = events
            .filter(|event| event.event == EventType::Connected)
            .last()?
            .id;
        let place = gilrs
            .gamepads()
            .take(Stick::BOTH.len())
            .position(|pad| pad.0 == id)?;
        Some(format!(
            "{} is joystick {}",
            gilrs.gamepad(id).name(),
            place + 1
        ))
    }

    pub fn switches(&self) -> Keys {
        let pads = self.0.iter().flat_map(Gilrs::gamepads).zip(Stick::BOTH);
        pads.fold(Keys::NONE, |keys, ((_, pad), stick)| {
            keys | switches(
                stick,
                |button| pad.is_pressed(button),
                |axis| pad.value(axis),
            )
        })
    }
}

fn switches(
    stick: Stick,
    is_pressed: impl Fn(Button) -> bool,
    value: impl Fn(Axis) -> f32,
) -> Keys {
    let directions = DIRECTIONS
        .iter()
        .filter(|&&(_, button, axis, sign)| is_pressed(button) || value(axis) * sign > LEAN);
    let fire = FIRE_BUTTONS.into_iter().any(&is_pressed).then_some("fire");
    let names = directions.map(|direction| direction.0).chain(fire);
    names
        .filter_map(|name| stick.parse(name).ok())
        .fold(Keys::NONE, |keys, switch| keys | switch)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pad_and_a_leaning_stick_both_steer_but_a_drifting_one_does_not() {
        let is_pressed = |button| matches!(button, Button::DPadUp | Button::West);
        let leaning = |x: f32| move |axis| if axis == Axis::LeftStickX { x } else { 0.0 };
        let seen = |x| switches(Stick::Two, is_pressed, leaning(x));
        assert_eq!(Ok(seen(-0.9)), Stick::Two.parse("up+left+fire"));
        assert_eq!(Ok(seen(0.2)), Stick::Two.parse("up+fire"));
    }
}
