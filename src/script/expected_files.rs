//! Comparing the screen, the paper or the saved tape with a file, and bringing that up to date.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, bail};

use super::driver::Driver;
use super::failure::{Artifact, ArtifactRole, FailedExpectation};
use super::masks::Masks;
use super::mismatch::{Mismatch, compare_pictures, compare_rows, compare_screens, compare_tapes};
use super::picture_text::Grid;
use super::run::ScriptRun;
use super::{ExpectedKind, Script, stillness};
use crate::formats::tape::tap;
use crate::formats::{png, text};
use crate::host::DISK;
use crate::host::file_plan::FilePlan;
use crate::host::overwrite_guard::OutputKind;
use crate::machine::Machine;
use crate::machine::picture::{Rgb, SCREEN_COLUMNS, WIDTH};
use crate::machine::printer::DOTS;
use crate::operator::screen::screen_text::{self, Alphabet};

/// What the scripts that update their expected files share.
#[derive(Default)]
pub struct Updates {
    /// The files that have been found right or made so. To change one again would fail another test.
    verified: Mutex<HashSet<PathBuf>>,
    /// What any of the scripts reads.
    plan: FilePlan,
}

impl Updates {
    pub fn new(plan: FilePlan) -> Self {
        Self {
            plan,
            ..Self::default()
        }
    }
}

enum Actual {
    Picture { pixels: Vec<Rgb>, width: usize },
    Rows(Vec<String>),
    Tape(Vec<u8>),
    ScreenMemory(Vec<u8>),
}

impl Actual {
    /// An empty printout or tape fails, so that `--update` cannot make a test that checks nothing.
    fn capture(driver: &Driver, kind: ExpectedKind) -> Result<Self> {
        let paper = driver
            .operator
            .printout()
            .filter(|paper| !paper.rows().is_empty());
        let saved = driver.saved_blocks();
        Ok(match (kind, paper) {
            (ExpectedKind::Screenshot, _) => Self::Picture {
                pixels: driver.operator.screenshot(),
                width: WIDTH,
            },
            (ExpectedKind::ScreenText, _) => {
                Self::Rows(screen_text::read_with_graphics(driver.operator.machine()))
            }
            (ExpectedKind::ScreenMemory, _) => {
                Self::ScreenMemory(driver.operator.export("scr", &mut Vec::new())?)
            }
            (ExpectedKind::SavedTape, _) if saved.is_empty() => {
                return driver.fail("nothing has been saved");
            }
            (ExpectedKind::SavedTape, _) => Self::Tape(tap::write(saved)?),
            (_, None) => return driver.fail("nothing has been printed"),
            (ExpectedKind::PaperText, Some(paper)) => {
                Self::Rows(paper.text().lines().map(str::to_string).collect())
            }
            (ExpectedKind::PaperPicture, Some(paper)) => Self::Picture {
                pixels: paper.pixels(),
                width: DOTS,
            },
        })
    }

    fn artifact(&self) -> Result<Artifact> {
        let (extension, bytes) = match self {
            Self::Picture { pixels, width } => ("png", png::encode(pixels, *width)?),
            Self::Rows(rows) => (
                "txt",
                rows.iter()
                    .flat_map(|row| [row.trim_end(), "\n"])
                    .collect::<String>()
                    .into(),
            ),
            Self::Tape(bytes) => ("tap", bytes.clone()),
            Self::ScreenMemory(bytes) => ("scr", bytes.clone()),
        };
        Ok(Artifact {
            role: ArtifactRole::Actual,
            extension,
            bytes,
        })
    }
}

impl ExpectedKind {
    fn output(self) -> OutputKind {
        match self {
            Self::Screenshot | Self::PaperPicture => OutputKind::Other,
            Self::ScreenText => OutputKind::ScreenText,
            Self::PaperText => OutputKind::ExpectedPaperText,
            Self::SavedTape | Self::ScreenMemory => OutputKind::Program,
        }
    }

    fn is_screen(self) -> bool {
        matches!(
            self,
            Self::Screenshot | Self::ScreenMemory | Self::ScreenText
        )
    }

    fn name(self) -> &'static str {
        match self {
            Self::Screenshot | Self::ScreenMemory | Self::ScreenText => "the screen",
            Self::PaperPicture | Self::PaperText => "the printout",
            Self::SavedTape => "what was saved",
        }
    }
}

/// Checks expected files for one runner, and rewrites them under `--update`.
#[derive(Default)]
pub struct ExpectedFiles {
    pub(super) masks: Masks,
    /// If this is set, an expected file that differs is rewritten, and does not fail the script.
    pub updates: Option<Arc<Updates>>,
    /// A message for each expected file that has been written.
    changes: Vec<String>,
    /// The files of every script that the runner has run.
    plan: FilePlan,
}

impl ExpectedFiles {
    pub fn take_changes(&mut self) -> Vec<String> {
        std::mem::take(&mut self.changes)
    }

    /// Notes the script's files, so that an update never overwrites one of its inputs.
    pub fn add_script(&mut self, script: &Script) -> Result<()> {
        script.plan(&mut self.plan)
    }

    pub(super) fn check(
        &mut self,
        run: &mut ScriptRun,
        kind: ExpectedKind,
        path: &Path,
    ) -> Result<()> {
        let driver = &*run.driver;
        let actual = Actual::capture(driver, kind)?;
        let updates = self.updates.clone();
        let mut verified = updates.as_ref().map(|updates| {
            updates
                .verified
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
        });
        let identity = || path.canonicalize().unwrap_or_default();
        let may_write = verified
            .as_ref()
            .is_some_and(|verified| !verified.contains(&identity()));
        let expected = DISK.exists(path).then(|| DISK.read(path)).transpose()?;
        let mismatch = match expected
            .as_ref()
            .map(|bytes| self.compare(driver.operator.machine(), kind, &actual, bytes, path))
        {
            Some(Err(_)) if may_write => Some(String::new().into()),
            Some(compared) => compared?,
            None => Some(missing(kind, path).into()),
        };
        match mismatch {
            None => {}
            Some(_) if may_write => {
                let mut plans = updates
                    .iter()
                    .map(|updates| &updates.plan)
                    .chain([&self.plan]);
                plans.try_for_each(|plan| plan.check_update(path, kind.output()))?;
                DISK.write(path, &actual.artifact()?.bytes)?;
                let action = if expected.is_some() {
                    "updated"
                } else {
                    "created"
                };
                self.changes.push(format!("{action} {}", path.display()));
                self.warn_if_changing(run, kind, path);
            }
            Some(Mismatch {
                mut cause,
                difference,
                differing_rows,
            }) => {
                if verified.is_some() {
                    cause += "; another check needs that file as it is";
                }
                let actual = actual.artifact()?;
                let like_actual = |role: ArtifactRole, bytes: Vec<u8>| Artifact {
                    role,
                    bytes,
                    ..actual
                };
                let expected = expected.map(|bytes| like_actual(ArtifactRole::Expected, bytes));
                let difference =
                    difference.map(|bytes| like_actual(ArtifactRole::Difference, bytes));
                let artifacts = [expected, Some(actual), difference];
                bail!(FailedExpectation {
                    cause,
                    screen: driver.operator.screen_rows(),
                    differing_rows,
                    artifacts: artifacts.into_iter().flatten().collect()
                });
            }
        }
        verified
            .iter_mut()
            .for_each(|verified| _ = verified.insert(identity()));
        Ok(())
    }

    fn warn_if_changing(&self, run: &mut ScriptRun, kind: ExpectedKind, path: &Path) {
        if kind.is_screen()
            && let Some(frames) = stillness::frames_to_next_change(run.operator(), &self.masks)
        {
            let when = if frames == 1 {
                "in the next frame".into()
            } else {
                format!("{frames} frames later")
            };
            run.warn(format!(
                "{} is of a screen that is still changing, {when}; `until-still` or a mask before it makes a steadier test",
                path.display()
            ));
        }
    }

    fn compare(
        &self,
        machine: &Machine,
        kind: ExpectedKind,
        actual: &Actual,
        expected: &[u8],
        path: &Path,
    ) -> Result<Option<Mismatch>> {
        let is_screen = kind.is_screen();
        let mismatch = match actual {
            Actual::Picture { pixels, width } => {
                let is_masked = |index: usize| is_screen && self.masks.cover_pixel(index);
                let differing_rows = |expected: &[Rgb]| {
                    let grid = if is_screen {
                        Grid::of_screen(machine)
                    } else {
                        Grid::of_paper(pixels)
                    };
                    grid.differing_rows(
                        [expected, pixels],
                        &Alphabet::of(machine),
                        |row, column| is_screen && self.masks.cover_cell(row, column, grid.columns),
                    )
                };
                compare_pictures(pixels, *width, expected, is_masked, differing_rows)
                    .with_context(|| path.display().to_string())?
            }
            Actual::Rows(rows) => {
                let is_masked = |row: usize, column: usize| {
                    is_screen && self.masks.cover_cell(row, column, rows[0].chars().count())
                };
                let expected = text::decode(expected);
                // A file may leave out every graphic, with U+FFFD for each and a space for a solid one.
                let fits_without_graphics = || {
                    is_screen
                        && compare_rows(&screen_text::read(machine), &expected, is_masked).is_none()
                };
                match compare_rows(rows, &expected, is_masked) {
                    Some(cause) if !fits_without_graphics() => Some(cause.into()),
                    _ => None,
                }
            }
            Actual::ScreenMemory(bytes) => {
                let is_masked =
                    |row: usize, column: usize| self.masks.cover_cell(row, column, SCREEN_COLUMNS);
                compare_screens(bytes, expected, is_masked)
                    .with_context(|| path.display().to_string())?
                    .map(Mismatch::from)
            }
            Actual::Tape(bytes) => compare_tapes(bytes, expected).map(Mismatch::from),
        };
        Ok(mismatch.map(|mismatch| Mismatch {
            cause: format!(
                "{} differs from {}{}",
                kind.name(),
                path.display(),
                mismatch.cause
            ),
            ..mismatch
        }))
    }
}

fn missing(kind: ExpectedKind, path: &Path) -> String {
    let is_picture = matches!(kind, ExpectedKind::Screenshot | ExpectedKind::PaperPicture);
    let noun = if is_picture { "picture" } else { "file" };
    format!(
        "the expected {noun} {} does not exist; `ts2068 test --update` writes it",
        path.display()
    )
}
