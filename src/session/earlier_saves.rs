//! Letting LOAD find what was saved in earlier runs, or by other instances during this one.

use std::path::{Path, PathBuf};

use super::storage::{Stamp, Storage};
use crate::formats::tape::tap;
use crate::operator::Operator;

/// The tapes that the operator was last given, the oldest first. Only one that grows has a stamp.
#[derive(Default)]
pub struct EarlierSaves(Option<Vec<(PathBuf, Option<Stamp>)>>);

impl EarlierSaves {
    /// `target` is the tape that SAVE now adds to.
    pub fn refresh(
        &mut self,
        storage: &dyn Storage,
        target: Option<&Path>,
        operator: &mut Operator,
    ) {
        let mut growing = vec![storage.default_tape()];
        growing.extend(
            target
                .filter(|target| *target != growing[0])
                .map(PathBuf::from),
        );
        let stamped = |path: PathBuf| storage.stamp(&path).map(|stamp| (path, Some(stamp)));
        let fixed = storage
            .earlier_saves()
            .into_iter()
            .rev()
            .map(|path| (path, None));
        let tapes: Vec<_> = fixed
            .chain(growing.into_iter().filter_map(stamped))
            .collect();
        if self.0.as_ref() != Some(&tapes) {
            // A tape that another instance has just removed is passed over.
            let files = tapes.iter().filter_map(|(path, _)| storage.read(path).ok());
            operator.set_user_saves(files.flat_map(|file| tap::blocks(&file)).collect());
            self.0 = Some(tapes);
        }
    }
}
