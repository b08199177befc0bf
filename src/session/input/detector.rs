//! Keeps track of which keys the running program responds to, as it goes from scene to scene.
//!
//! A *scene* is one loop that polls, such as a menu or the game itself. Each is surveyed when it is
//! first met, and again only after the player has pressed something.

use std::fmt;

use super::layouts::Layout;
use crate::machine::Keys;
use crate::media::ProgramId;
use crate::operator::Operator;
use crate::operator::key_survey::{self, CURSOR_KEYS, Findings, KeySurvey, Listening, capitals};
use crate::operator::typing::legends::{OTHER_KEYS, ROWS};
use crate::operator::typing::polls::PollOrigin;
use crate::session::settings::controls::target_label;

/// The least time between surveys. In an action game it doubles with each survey of a scene.
const SURVEY_GAP_TICKS: u64 = 12;
/// With more keys than this, a scene is no question, and one key for each outcome will do.
const MOST_ANSWERS: usize = 12;
/// Where a cursor is steered over a still screen, the other keys change more often than the directions.
const BOARD_GAME_GAP_TICKS: u64 = 300;
const MOST_SCENES: usize = 32;
/// The keys that start a game or turn a page, the likeliest first.
const START_KEYS: [&str; 3] = ["ENTER", "SPACE", "0"];

/// What the program takes from the keyboard now.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum KeysInUse {
    /// Any text, as at the prompt. This also stands until the program has read the keyboard.
    #[default]
    Text,
    /// One key for each thing that the program does. For "press any key", that is ENTER.
    These(Vec<Keys>),
}

impl KeysInUse {
    /// There are none for text.
    pub fn keys(&self) -> &[Keys] {
        match self {
            Self::Text => &[],
            Self::These(keys) => keys,
        }
    }
}

impl fmt::Display for KeysInUse {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let labels: Vec<String> = self.keys().iter().map(|&keys| target_label(keys)).collect();
        formatter.write_str(&labels.join(", "))
    }
}

#[derive(Default)]
struct Scene {
    origins: Vec<PollOrigin>,
    /// From the last survey. There are none until the first has ended.
    findings: Option<Findings>,
    layout: Option<Layout>,
    /// The keys that have done something, kept from survey to survey so that buttons stay in place.
    keys: Vec<Keys>,
    /// The program has been elsewhere since the last survey.
    was_left: bool,
    surveys: u32,
    surveyed_at: u64,
}

impl Scene {
    fn learn(&mut self, findings: &Findings) {
        self.layout = match (Layout::best_for(findings), self.layout) {
            (Some(layout), Some(earlier)) => Some(layout.or_earlier(earlier, findings)),
            // BASIC may ask a question from the same subroutine that reads its moves.
            (None, Some(earlier)) if findings.is_still && !findings.reads_rows => {
                earlier.steers(findings).then_some(earlier)
            }
            (layout, earlier) => layout.or(earlier),
        };
        if std::mem::take(&mut self.was_left) && findings.is_still {
            self.keys.clear();
        }
        // The answers to a question may all clear the screen alike, and still differ.
        let is_question = self.layout.is_none() && findings.responses.len() <= MOST_ANSWERS;
        let outcome = |keys| Some(findings.response_to(keys)?.outcome);
        let is_only_capital =
            |keys: &Keys| !findings.takes_any_key && outcome(keys.without_shifts()).is_none();
        let steering = self.layout.into_iter().flat_map(|layout| layout.keys);
        for keys in steering
            .chain(keyboard_order().rev().take(2))
            .chain(keyboard_order())
            .chain(capitals().filter(is_only_capital))
        {
            let is_same = |known: Keys| {
                let is_other_answer =
                    is_question && known.without_shifts() != keys.without_shifts();
                outcome(known) == outcome(keys) && !is_other_answer
            };
            let is_new = !self.keys.iter().any(|&known| is_same(known));
            if keys.without_sticks() == keys && outcome(keys).is_some() && is_new {
                self.keys.push(keys);
            }
        }
        let enter = Keys::named("ENTER");
        if findings.takes_any_key && !self.keys.contains(&enter) {
            self.keys.push(enter);
        }
        self.findings = Some(findings.clone());
    }

    /// The ticks that must pass between this scene's surveys.
    fn survey_gap(&self) -> u64 {
        let growing = SURVEY_GAP_TICKS << self.surveys.min(10);
        match &self.findings {
            None => 0,
            _ if self.was_left => 0,
            Some(findings) if findings.reads_rows || !findings.is_still => growing,
            // A prompt of BASIC's changes with each answer.
            Some(_) if self.layout.is_none() => 0,
            Some(_) => growing.min(BOARD_GAME_GAP_TICKS),
        }
    }
}

/// The machine's keys as a person looks for them, ending with SPACE and ENTER.
fn keyboard_order() -> impl DoubleEndedIterator<Item = Keys> {
    let names = ROWS.into_iter().flatten().map(|cap| cap.name);
    names.chain(OTHER_KEYS).map(Keys::named)
}

#[derive(Default)]
pub struct ControlDetector {
    program: Option<ProgramId>,
    scenes: Vec<Scene>,
    /// An index into `scenes`. The ROM's editor has no scene.
    current: Option<usize>,
    editor: Option<PollOrigin>,
    /// The trials that are under way, which are of the current scene.
    survey: Option<Box<KeySurvey>>,
    keys_in_use: KeysInUse,
    /// The frame of the last poll that was looked at.
    polled_at: u64,
    /// These times are in calls of [`Self::follow`], which unlike frames never go back.
    ticks: u64,
    input_at: u64,
    listens_at: u64,
}

impl ControlDetector {
    /// Call this after running frames. `is_steering` tells that the player holds an arrow or a button.
    pub fn follow(&mut self, operator: &Operator, is_steering: bool) {
        let (program, typist, machine) = (
            Some(operator.launch().program),
            operator.typist(),
            operator.machine(),
        );
        if self.program != program {
            *self = Self {
                program,
                ..Self::default()
            };
        }
        self.ticks += 1;
        if is_steering || !typist.is_idle(machine) {
            self.input_at = self.ticks;
        }
        let Some((origin, frame)) = typist.last_poll() else {
            self.editor = None;
            return self.enter(None);
        };
        if std::mem::replace(&mut self.polled_at, frame) == frame || machine.deck().is_playing {
            return;
        }
        let has_origin = |scene: &Scene| scene.origins.contains(&origin);
        if !self.scene().is_some_and(has_origin) {
            match self.scenes.iter().rposition(has_origin) {
                None if self.editor != Some(origin) => return self.listen(operator, origin),
                index => self.enter(index),
            }
        }
        if let Some(scene) = self.scene()
            && self.survey.is_none()
            && (scene.findings.is_none() || self.input_at > scene.surveyed_at)
            && self.ticks >= scene.surveyed_at + scene.survey_gap()
        {
            self.listen(operator, origin);
        }
    }

    fn listen(&mut self, operator: &Operator, origin: PollOrigin) {
        if self.ticks < self.listens_at {
            return;
        }
        let listening = key_survey::listen(operator.machine(), operator.typist().poll_detector());
        self.listens_at = self.ticks + SURVEY_GAP_TICKS;
        match listening {
            Listening::Busy => self.editor = None,
            Listening::Editor => {
                // What is typed may be another program, with the same line numbers.
                self.enter(None);
                self.scenes.clear();
                (self.editor, self.keys_in_use) = (Some(origin), KeysInUse::Text);
                self.listens_at = 0;
            }
            Listening::Loop(survey) => {
                let index = self.scene_of(&survey.origins);
                if !self
                    .scenes
                    .iter()
                    .any(|scene| scene.origins.contains(&origin))
                {
                    self.scenes[index].origins.push(origin);
                }
                self.enter(Some(index));
                let scene = &mut self.scenes[index];
                (scene.surveys, scene.surveyed_at) = (scene.surveys + 1, self.ticks);
                (self.survey, self.editor) = (Some(survey), None);
            }
        }
    }

    /// The smallest scene that has all of these polls, which may be a new one.
    fn scene_of(&mut self, origins: &[PollOrigin]) -> usize {
        let shared = |scene: &Scene| {
            origins
                .iter()
                .filter(|origin| scene.origins.contains(origin))
                .count()
        };
        let scenes = self.scenes.iter().enumerate();
        let known = scenes
            .filter(|(_, scene)| shared(scene) == origins.len())
            .min_by_key(|(_, scene)| scene.origins.len());
        if let Some((index, _)) = known {
            return index;
        }
        // A game may skip some of its polls at times, as during a jump.
        let relative = self.scene().filter(|scene| shared(scene) > 0);
        let scene = Scene {
            origins: origins.to_vec(),
            layout: relative.and_then(|scene| scene.layout),
            ..Scene::default()
        };
        if self.scenes.len() == MOST_SCENES {
            self.enter(None);
            self.scenes.clear();
        }
        self.scenes.push(scene);
        self.scenes.len() - 1
    }

    fn enter(&mut self, index: Option<usize>) {
        let left = std::mem::replace(&mut self.current, index);
        if left != index {
            self.survey = None;
            if let Some(left) = left {
                self.scenes[left].was_left = true;
            }
            self.update_keys_in_use();
        }
    }

    /// Runs a little more of any survey. Tells whether there is more still.
    pub fn advance(&mut self) -> bool {
        if let (Some(survey), Some(index)) = (&mut self.survey, self.current)
            && let Some(findings) = survey.advance()
        {
            self.scenes[index].learn(findings);
            self.survey = None;
            self.update_keys_in_use();
        }
        self.survey.is_some()
    }

    fn update_keys_in_use(&mut self) {
        let Some(scene) = self.scene() else { return };
        self.keys_in_use = match &scene.findings {
            None => return,
            Some(findings) if findings.takes_text => KeysInUse::Text,
            Some(_) => {
                let in_order = CURSOR_KEYS
                    .map(Keys::named)
                    .into_iter()
                    .chain(keyboard_order())
                    .chain(capitals());
                KeysInUse::These(in_order.filter(|keys| scene.keys.contains(keys)).collect())
            }
        };
    }

    fn scene(&self) -> Option<&Scene> {
        self.scenes.get(self.current?)
    }

    pub fn is_in_editor(&self) -> bool {
        self.editor.is_some()
    }

    pub fn has_trials(&self) -> bool {
        self.survey.is_some()
    }

    /// Whether the program is known to read particular keys, with none of them for steering.
    pub fn has_only_other_keys(&self) -> bool {
        let findings = self.scene().and_then(|scene| scene.findings.as_ref());
        let is_particular = findings.is_some_and(|findings| !findings.takes_any_key);
        is_particular && self.layout().is_none() && self.keys_in_use.keys().len() > 1
    }

    /// Whether the program is in a scene of which nothing is known yet.
    pub fn is_undecided(&self) -> bool {
        self.scene()
            .is_some_and(|scene| scene.findings.is_none() && scene.layout.is_none())
    }

    pub fn layout(&self) -> Option<Layout> {
        self.scene()?.layout
    }

    pub fn keys_in_use(&self) -> &KeysInUse {
        &self.keys_in_use
    }

    /// Unlike [`Self::keys_in_use`], this counts a key that only does the same as another.
    pub fn responds_to(&self, keys: Keys) -> bool {
        let findings = self.scene().and_then(|scene| scene.findings.as_ref());
        self.keys_in_use.keys().contains(&keys)
            || findings.is_some_and(|findings| findings.response_to(keys).is_some())
    }

    /// What an arrow presses in a scene with nothing to steer, if `cursor_key` would do harm.
    pub fn in_place_of(&self, cursor_key: Keys) -> Option<Keys> {
        let scene = self.scene()?;
        let Some(findings) = &scene.findings else {
            // Until the survey ends, there is no telling what the key's two halves would do.
            let reads_rows = scene.origins.iter().any(|origin| origin.kind.reads_rows());
            return reads_rows.then_some(Keys::NONE);
        };
        let outcome = |keys| Some(findings.response_to(keys)?.outcome);
        let (whole, digit) = (outcome(cursor_key), cursor_key.without_shifts());
        if findings.takes_text {
            None
        } else if findings.reads_rows && !findings.is_still {
            // A game that is about to begin responds to no key yet, but soon will.
            Some(Keys::NONE)
        } else if findings.takes_any_key {
            // The key may still be down as the game begins, where its shift may jump.
            Some(if outcome(digit).is_none() {
                digit
            } else {
                Keys::NONE
            })
        } else {
            let is_misread =
                whole.is_some() && [outcome(digit), outcome(Keys::CAPS)].contains(&whole);
            is_misread.then_some(Keys::NONE)
        }
    }

    /// The key that starts the game or turns the page, in a scene with nothing to steer.
    pub fn start_key(&self) -> Option<Keys> {
        let findings = self.scene()?.findings.as_ref()?;
        let works = |&keys: &Keys| findings.takes_any_key || findings.response_to(keys).is_some();
        let key = START_KEYS.map(Keys::named).into_iter().find(works)?;
        (!findings.takes_text).then_some(key)
    }
}
