//! What goes with the binary: its manual, completions for shells, and its place on the desktop.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;
use directories::BaseDirs;

use super::args::Arguments;
use crate::host::DISK;
use crate::host::console::print_last;
use crate::media::builtin;
use crate::printable::printable_lines;

const DESKTOP_ENTRY: &str = include_str!("../../assets/desktop/ts2068.desktop");
const FILE_TYPES: &[u8] = include_bytes!("../../assets/desktop/ts2068.xml");
const COMPLETIONS: [(Shell, &str); 3] = [
    (Shell::Bash, "bash-completion/completions/ts2068"),
    (Shell::Zsh, "zsh/site-functions/_ts2068"),
    (Shell::Fish, "fish/vendor_completions.d/ts2068.fish"),
];
/// The desktop reads only what these have indexed.
const INDEXERS: [(&str, &str); 2] = [
    ("update-mime-database", "mime"),
    ("update-desktop-database", "applications"),
];

pub fn completions(shell: Shell) -> Vec<u8> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "ts2068", &mut script);
    script
}

/// The main page, and then one for each command, each with its file's name.
pub fn manual() -> Result<Vec<(String, Vec<u8>)>> {
    let mut main = Arguments::command().disable_help_subcommand(true);
    main.build();
    let page = |command: &clap::Command| {
        let version = env!("CARGO_PKG_VERSION");
        let page = Man::new(command.clone()).source(format!("ts2068 {version}"));
        let mut text = Vec::new();
        page.render(&mut text)?;
        Ok((page.get_filename(), text))
    };
    [&main]
        .into_iter()
        .chain(main.get_subcommands())
        .map(page)
        .collect()
}

/// `folder` is for a package, whose binary will be on the PATH. The user's own may not be.
pub fn install(folder: Option<PathBuf>) -> Result<()> {
    let written = match folder {
        Some(folder) => write_all(&folder, DESKTOP_ENTRY)?,
        None => install_for_user()?,
    };
    print_last(printable_lines(written))
}

/// Gives the names of what it has written.
fn install_for_user() -> Result<Vec<String>> {
    let user = BaseDirs::new().context("there is no home folder; --into names another")?;
    let binary = std::env::current_exe().context("cannot tell where ts2068 is")?;
    cfg_select! {
        windows => crate::host::explorer::add(&binary, user.data_dir()),
        _ => install_on_unix(&user, &binary),
    }
}

#[cfg_attr(windows, expect(dead_code))]
fn install_on_unix(user: &BaseDirs, binary: &Path) -> Result<Vec<String>> {
    if cfg!(target_os = "macos") {
        // The app bundle is its place on the desktop, and no shell looks in `~/Library`.
        return write_for_shells(&user.home_dir().join(".local/share"));
    }
    let entry = DESKTOP_ENTRY.replace("Exec=ts2068", &format!("Exec={}", quoted(binary)));
    let written = write_all(user.data_dir(), &entry)?;
    for (indexer, folder) in INDEXERS {
        // A system that lacks one has no use for its index.
        let _ = Command::new(indexer)
            .arg(user.data_dir().join(folder))
            .stderr(Stdio::null())
            .status();
    }
    Ok(written)
}

fn write(folder: &Path, name: &str, bytes: &[u8]) -> Result<String> {
    let path = folder.join(name);
    DISK.write(&path, bytes)?;
    Ok(path.display().to_string())
}

fn write_all(folder: &Path, desktop_entry: &str) -> Result<Vec<String>> {
    let mut written = vec![
        write(
            folder,
            "applications/ts2068.desktop",
            desktop_entry.as_bytes(),
        )?,
        write(
            folder,
            "icons/hicolor/128x128/apps/ts2068.png",
            builtin::ICON,
        )?,
        write(folder, "mime/packages/ts2068.xml", FILE_TYPES)?,
    ];
    written.extend(write_for_shells(folder)?);
    Ok(written)
}

fn write_for_shells(folder: &Path) -> Result<Vec<String>> {
    let mut written = Vec::new();
    for (shell, name) in COMPLETIONS {
        written.push(write(folder, name, &completions(shell))?);
    }
    for (name, page) in manual()? {
        written.push(write(folder, &format!("man/man1/{name}"), &page)?);
    }
    Ok(written)
}

/// As an argument in a desktop entry, where a backslash is first unescaped once more.
fn quoted(path: &Path) -> String {
    let escape = |character: char| match character {
        '\\' => r"\\\\".to_string(),
        '"' | '`' | '$' => format!(r"\\{character}"),
        '%' => "%%".to_string(),
        '\n' => r"\n".to_string(),
        _ => character.to_string(),
    };
    format!(
        "\"{}\"",
        path.to_string_lossy()
            .chars()
            .map(escape)
            .collect::<String>()
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_path_stays_one_argument_in_a_desktop_entry() {
        assert_eq!(
            quoted(r#"/my "100%" $bin\x"#.as_ref()),
            r#""/my \\"100%%\\" \\$bin\\\\x""#
        );
    }
}
