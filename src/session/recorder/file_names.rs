//! How a recorded script names a file, without giving away the user's folders.

use std::path::{Component, Path, PathBuf};

use crate::digest;
use crate::media::software::Software;
use crate::operator::Operator;
use crate::printable::with_slashes;
use crate::storage::Storage;

/// `NAME-ENDING`, beside the script `NAME.script`.
pub fn file_beside(script: &Path, ending: &str) -> PathBuf {
    let stem = script.file_stem().unwrap_or_default().display();
    script.with_file_name(format!("{stem}-{ending}"))
}

/// The name by which `script` opens `software`, and the place of any program that was chosen from it.
/// A file that lies outside the script's project is first copied beside the script.
pub fn name_of(
    storage: &dyn Storage,
    script: &Path,
    operator: &Operator,
    software: &Software,
) -> (String, Option<usize>) {
    let file = &software.file.path;
    // A script that was recorded on Windows must run on other systems too.
    let as_it_is = |path: &Path| (with_slashes(path.display()), software.chosen_place());
    let (outer, inner) = storage.split_at_archive(file);
    let Some(mut canonical) = storage.canonical(outer) else {
        // A built-in tape has only its name.
        return match software.is_in_machine() {
            true => copy_beside(storage, script, operator, software)
                .unwrap_or(as_it_is(software.title().as_ref())),
            false => as_it_is(file),
        };
    };
    canonical.extend(inner);
    let folder = script.parent().filter(|folder| *folder != Path::new(""));
    let Some(folder) = storage.canonical(folder.unwrap_or(".".as_ref())) else {
        return as_it_is(file);
    };
    match within_project(storage, &folder, &canonical) {
        Some(relative) => as_it_is(&relative),
        None => copy_beside(storage, script, operator, software)
            .unwrap_or(as_it_is(software.title().as_ref())),
    }
}

/// The way from `folder` to `file`, unless it leads through the home folder or one above that.
fn within_project(storage: &dyn Storage, folder: &Path, file: &Path) -> Option<PathBuf> {
    let relative = pathdiff::diff_paths(file, folder).filter(|path| path.is_relative())?;
    let shared = folder
        .ancestors()
        .find(|ancestor| file.starts_with(ancestor))?;
    let home = storage
        .home_folder()
        .and_then(|home| storage.canonical(&home));
    let is_in_project =
        shared.parent().is_some() && !home.as_ref().is_some_and(|home| home.starts_with(shared));
    let is_below_home = shared == folder && home.as_deref() == Some(folder);
    let names = relative
        .components()
        .filter(|part| matches!(part, Component::Normal(_)));
    (is_in_project || is_below_home || names.count() == 1).then_some(relative)
}

fn copy_beside(
    storage: &dyn Storage,
    script: &Path,
    operator: &Operator,
    software: &Software,
) -> Option<(String, Option<usize>)> {
    let file = operator.file_of(software).ok()??;
    // A listing's program is named after its file, so the copy keeps that name, in a folder of its own.
    let folder = file_beside(
        script,
        &format!("{:08x}", digest::short([&file.bytes]) >> 32),
    );
    let name = Path::new(&file.name).file_name()?;
    storage.write(&folder.join(name), &file.bytes).ok()?;
    let relative = format!("{}/{}", folder.file_name()?.display(), name.display());
    Some((relative, file.place))
}
