//! The program's place in Windows: the Start menu, and the "Open with" menu of its files.

use std::path::{Component, Path, Prefix};

use anyhow::{Context, Result, ensure};
use mslnk::ShellLink;
use windows_registry::CURRENT_USER;

use super::DISK;

/// Under the user's roaming data.
const START_MENU: &str = r"Microsoft\Windows\Start Menu\Programs";
/// This key offers the program for a file, and takes no file away from another program.
const APPLICATION_KEY: &str = r"Software\Classes\Applications\ts2068.exe";
const EXTENSIONS: [&str; 8] = [
    ".tap", ".tzx", ".pzx", ".csw", ".dck", ".szx", ".z80", ".sna",
];

/// Gives the names of the shortcut and the registry key.
pub fn add(binary: &Path, roaming_data: &Path) -> Result<Vec<String>> {
    // In the download, the .exe beside ts2068.com is the one that opens no console.
    let program = binary.with_extension("exe");
    let name = program.display();
    // `mslnk` assumes both of these.
    ensure!(
        is_on_a_drive(&program) && program.to_str().is_some(),
        "{name}: a shortcut cannot lead there; move the folder to a drive of this computer"
    );
    ensure!(
        program.is_file(),
        "{name}: it is missing, and the shortcut must lead to it"
    );
    let link =
        ShellLink::new(&program).with_context(|| format!("{name}: cannot make its shortcut"))?;
    let shortcut = roaming_data.join(START_MENU).join("TS 2068.lnk");
    DISK.prepare_to_write(&shortcut)?;
    link.create_lnk(&shortcut)
        .with_context(|| format!("{}: cannot write it", shortcut.display()))?;

    let key = format!(r"HKEY_CURRENT_USER\{APPLICATION_KEY}");
    offer_for_files(&program).with_context(|| format!("{key}: cannot write it"))?;
    Ok(vec![shortcut.display().to_string(), key])
}

fn is_on_a_drive(path: &Path) -> bool {
    matches!(
        path.components().next(),
        Some(Component::Prefix(prefix)) if matches!(prefix.kind(), Prefix::Disk(_))
    )
}

fn offer_for_files(program: &Path) -> windows_registry::Result<()> {
    let application = CURRENT_USER.create(APPLICATION_KEY)?;
    application.set_string("FriendlyAppName", "TS 2068")?;
    let command = format!(r#""{}" "%1""#, program.display());
    application
        .create(r"shell\open\command")?
        .set_string("", command)?;
    let types = application.create("SupportedTypes")?;
    EXTENSIONS
        .iter()
        .try_for_each(|extension| types.set_string(extension, ""))
}
