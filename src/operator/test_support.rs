//! Shorthands for the operator's tests.

use std::{env, fs};

use super::screen::screen_text;
use super::typing::Stroke;
use super::{Event, LoadOptions, Operator, Start};
use crate::basic;
use crate::firmware::rom;
use crate::machine::{Keys, Rom};
use crate::media::software::Software;
use crate::media::{Launch, Setup};

pub fn genuine_rom() -> Rom {
    let path = env::var("TS2068_GENUINE_ROM").unwrap();
    rom::from_files(vec![(path.as_ref(), fs::read(&path).unwrap())]).unwrap()
}

pub fn listing(text: impl Into<Vec<u8>>) -> Software {
    Software::from_bytes("test.bas".as_ref(), text.into()).unwrap()
}

/// Runs until the software has opened.
pub fn open(operator: &mut Operator, software: &Software) {
    let start = Start {
        launch: Launch::new(software.clone(), operator.setup()).unwrap(),
        user_files: None,
    };
    operator.open(&start, LoadOptions::default());
    loop {
        match operator.take_open_result() {
            Some(result) => return result.unwrap(),
            None => operator.run_frame(Keys::NONE),
        }
    }
}

/// Makes two tests of each story, which takes a ROM.
macro_rules! on_both_firmwares {
    ($($story:ident)*) => {
        mod on_the_built_in_firmware {
            use crate::firmware::rom::{built_in};
            $(#[test] fn $story() { super::$story(&built_in()) })*
        }
        mod on_the_genuine_rom {
            use crate::operator::test_support::genuine_rom;
            $(#[test] #[ignore = "needs TS2068_GENUINE_ROM"] fn $story() { super::$story(&genuine_rom()) })*
        }
    };
}
pub(crate) use on_both_firmwares;

pub struct Person(pub Operator);

impl Person {
    pub fn at_prompt(setup: &(impl Into<Setup> + Clone)) -> Self {
        let mut operator = Operator::new(setup.clone());
        operator.always_track_polls();
        Self(operator)
    }

    pub fn opening(setup: &(impl Into<Setup> + Clone), software: &Software) -> Self {
        let mut person = Self::at_prompt(setup);
        open(&mut person.0, software);
        person
    }

    pub fn wait(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.0.run_frame(Keys::NONE));
    }

    pub fn warnings(&mut self) -> Vec<String> {
        let text = |event| match event {
            Event::Message(message) => message.text().into(),
            Event::DosFailed(error) => error.to_string(),
            Event::BasicError(report) => report.text,
            Event::Saved(_) | Event::SavedToDisk { .. } => "saved".to_string(),
            Event::FoundInSaves(_) | Event::ShowCatalogue => "found a file".to_string(),
        };
        self.0.take_events().into_iter().map(text).collect()
    }

    pub fn hold(&mut self, stroke: Stroke, frames: u32) {
        self.0.typist_mut().press(stroke);
        self.wait(frames);
        self.0.typist_mut().release(stroke);
    }

    /// At eight keys a second.
    pub fn types(&mut self, text: &str) {
        for code in basic::characters(text).unwrap() {
            self.hold(Stroke::of_code(code), 4);
            self.wait(3);
        }
    }

    pub fn screen(&self) -> String {
        screen_text::read(self.0.machine()).join("\n")
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, frames: u32, is_so: impl Fn(&Self) -> bool) {
        for _ in 0..frames {
            if is_so(self) {
                return;
            }
            self.wait(1);
        }
        panic!("no {what} on\n{}", self.screen());
    }

    #[track_caller]
    pub fn sees(&mut self, text: &str) {
        self.until(text, 3000, |person| person.screen().contains(text));
    }
}
