//! Taking the folders out of a message, since a player knows a file by its name.

use crate::storage::Storage;

/// `text` with each whole path cut down to its file's name. A stored run or save has a name that
/// means nothing to a player, so that becomes "My files".
pub fn without_folders(text: &str, storage: &dyn Storage) -> String {
    let folders = [
        storage.data_folder(),
        storage.settings_folder(),
        storage.rom_folder(),
    ];
    let [data, settings, roms] = folders.map(|folder| folder.display().to_string());
    let is_in = |path: &str, folder: &str| {
        path.strip_prefix(folder)
            .is_some_and(|rest| rest.starts_with(SEPARATORS))
    };
    let (mut rest, mut short) = (text, String::new());
    while !rest.is_empty() {
        let is_path = is_absolute(rest)
            || [&data, &settings, &roms]
                .iter()
                .any(|folder| is_in(rest, folder));
        let length = if is_path {
            let path = path_at_start(rest);
            short += match path.rsplit_once(SEPARATORS) {
                Some((folder, _)) if is_in(folder, &data) && folder != roms => "My files",
                Some((_, name)) if !name.is_empty() => name,
                _ => path,
            };
            path.len()
        } else {
            let word = rest.split_inclusive([' ', '(']).next().unwrap_or(rest);
            short += word;
            word.len()
        };
        rest = &rest[length..];
    }
    short
}

const SEPARATORS: [char; 2] = ['/', '\\'];

/// Whether `text` starts as `/home` or `C:\` does.
fn is_absolute(text: &str) -> bool {
    matches!(
        text.as_bytes(),
        [b'/', b'!'..=u8::MAX, ..] | [b'A'..=b'Z', b':', b'\\' | b'/', ..]
    )
}

/// A folder's name may have spaces, so a path ends with a file's extension, or else with its clause.
fn path_at_start(text: &str) -> &str {
    let clause = text.split(": ").next().unwrap_or(text);
    let mut end = 0;
    for word in clause.split_inclusive(' ') {
        end += word.len();
        let name = word.rsplit(SEPARATORS).next().unwrap_or(word);
        if name.trim_matches([' ', '.']).contains('.') {
            break;
        }
    }
    clause[..end].trim_end_matches([' ', '.', ',', ';', ')'])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::storage::MemoryStorage;

    #[test]
    fn a_path_is_cut_down_to_its_name_and_other_slashes_stay() {
        for (text, short) in [
            (
                "/home/a b/my game.tap: it is empty.",
                "my game.tap: it is empty.",
            ),
            (
                r"C:\Games\a.tap is cut short, as is /b/c.tzx.",
                "a.tap is cut short, as is c.tzx.",
            ),
            (
                "/home/.x/a.bas:3:24: 1/2 is wrong",
                "a.bas:3:24: 1/2 is wrong",
            ),
            (
                "Not stored: data/slots/1/00c0ffee.szx: cannot write it.",
                "Not stored: My files: cannot write it.",
            ),
            ("config/settings.toml: row 2", "settings.toml: row 2"),
            (
                "games/a.tap: 7 / 8 is £, not \\a",
                "games/a.tap: 7 / 8 is £, not \\a",
            ),
        ] {
            assert_eq!(without_folders(text, &MemoryStorage::default()), short);
        }
    }
}
