//! How one front end speaks of commands: by their keys, their places in the menus, and its files' names.

use super::Command;
use super::folder_names::without_folders;
use super::menus::MENUS;
use super::row::{MenuItem, Row};
use crate::media::software::title_of;
use crate::message::Message;
use crate::session::Session;
use crate::session::environment::FrontEnd;

/// These reload the page or open a window, so the page leaves them to the browser.
const BROWSER_KEYS: [&str; 3] = ["F5", "Ctrl+R", "Ctrl+N"];

/// A part of the list of keys.
pub struct KeyGroup {
    pub heading: &'static str,
    /// A job, and its keys.
    pub rows: Vec<[String; 2]>,
}

#[derive(Clone, Copy)]
pub struct Terms<'a>(&'a Session);

/// Each row within `items`, after the names of the menus that lead to it.
fn rows_in(
    items: &'static [MenuItem],
    menus: &[&'static str],
) -> Vec<(Vec<&'static str>, &'static Row)> {
    let of_item = |item: &'static MenuItem| match item {
        MenuItem::Row(row) | MenuItem::Unlisted(row) => vec![(menus.to_vec(), row)],
        MenuItem::Menu(name, items) => rows_in(items, &[menus, &[name]].concat()),
        _ => Vec::new(),
    };
    items.iter().flat_map(of_item).collect()
}

impl<'a> Terms<'a> {
    pub fn of(session: &'a Session) -> Self {
        Self(session)
    }

    fn front_end(self) -> FrontEnd {
        self.0.environment.front_end
    }

    pub fn is_mac(self) -> bool {
        self.0.environment.is_mac
    }

    /// Whether Ctrl is free for shortcuts. A Mac's use Command, and a terminal cannot tell that Ctrl is down.
    pub fn has_control(self) -> bool {
        self.is_mac()
            || self.front_end() == FrontEnd::Terminal
            || !self.0.settings().authentic_keyboard
    }

    fn placed_rows(self) -> impl Iterator<Item = (Vec<&'static str>, &'static Row)> {
        rows_in(MENUS, &[])
            .into_iter()
            .filter(move |(_, row)| row.is_in(self.front_end()))
    }

    pub fn rows(self) -> impl Iterator<Item = &'static Row> {
        self.placed_rows().map(|(_, row)| row)
    }

    /// Gives nothing if the front end lacks the command.
    pub fn row(self, command: &Command) -> Option<&'static Row> {
        self.rows().find(|row| row.command == *command)
    }

    /// Such as `Machine > ROM > A ROM image`.
    pub fn menu_path(self, command: &Command) -> Option<String> {
        let (menus, row) = self
            .placed_rows()
            .find(|(_, row)| row.command == *command)?;
        Some(format!(
            "{} > {}",
            menus.join(" > "),
            row.label.trim_end_matches('…')
        ))
    }

    fn working_keys(self, row: &Row) -> impl Iterator<Item = &'static str> + use<'a> {
        row.keys.split_whitespace().filter(move |keys| {
            (self.has_control() || !keys.starts_with("Ctrl+"))
                && !(self.front_end() == FrontEnd::Page && BROWSER_KEYS.contains(keys))
        })
    }

    /// The row's shortcuts that work now, as this system writes them.
    pub fn shortcuts(self, row: &Row) -> Vec<String> {
        let control = match (self.is_mac(), self.front_end()) {
            (false, _) => "Ctrl+",
            (true, FrontEnd::Page) => "⌘",
            (true, _) => "Cmd+",
        };
        self.working_keys(row)
            .map(|keys| keys.replace("Ctrl+", control))
            .collect()
    }

    pub fn shortcut(self, command: &Command) -> Option<String> {
        self.shortcuts(self.row(command)?).into_iter().next()
    }

    /// Such as `press F2` or `hold F7`.
    pub fn by_key(self, command: &Command) -> Option<String> {
        let verb = if command.on_release().is_some() {
            "hold"
        } else {
            "press"
        };
        Some(format!("{verb} {}", self.shortcut(command)?))
    }

    /// `key` is a name such as `O`, `F3` or `Right`. A shortcut with no modifier works whatever
    /// else is held, since a game may have the player holding Shift.
    pub fn command_of_key(self, key: &str, has_control: bool, has_shift: bool) -> Option<Command> {
        let control = if has_control { "Ctrl+" } else { "" };
        let chord = format!("{control}{}{key}", if has_shift { "Shift+" } else { "" });
        let fits = |row: &&Row| {
            self.working_keys(row)
                .any(|keys| keys == chord || keys == key)
        };
        self.rows().find(fits).map(|row| row.command.clone())
    }

    /// The list of keys: those of the commands, by menu, and then those for typing. `edit_key` is
    /// what the front end has for the 2068's EDIT.
    pub fn key_groups(self, edit_key: &str) -> Vec<KeyGroup> {
        let mut groups: Vec<KeyGroup> = Vec::new();
        for (menus, row) in self.placed_rows() {
            let keys = self.shortcuts(row).join(", ");
            if keys.is_empty() {
                continue;
            }
            let hold = if row.command.on_release().is_some() {
                "Hold "
            } else {
                ""
            };
            let job = [&menus[1..], &[row.label.trim_end_matches('…')]]
                .concat()
                .join(" ");
            let listed = [job, format!("{hold}{keys}")];
            match groups.last_mut() {
                Some(group) if group.heading == menus[0] => group.rows.push(listed),
                _ => groups.push(KeyGroup {
                    heading: menus[0],
                    rows: vec![listed],
                }),
            }
        }
        let (heading, typing) = if self.0.settings().authentic_keyboard {
            // Ctrl works in a page too, but the browser closes the tab at Ctrl+W.
            let is_page = self.front_end() == FrontEnd::Page;
            let shifts = [
                ["CAPS SHIFT", "Shift"],
                ["SYMBOL SHIFT", if is_page { "Alt" } else { "Ctrl, Alt" }],
                ["Both, for the E cursor", edit_key],
            ];
            ("Typing with 2068 keys", shifts)
        } else {
            let keys = [
                ["Keywords", "Spell them out"],
                ["Edit the current line", edit_key],
                ["SYMBOL SHIFT", "Alt"],
            ];
            ("Typing with PC keys", keys)
        };
        let rows = typing.into_iter().chain([["BREAK", "Escape"]]);
        groups.push(KeyGroup {
            heading,
            rows: rows.map(|row| row.map(String::from)).collect(),
        });
        groups
    }

    /// `message` for a log, with every path and cause.
    pub fn log_line(self, message: &Message) -> String {
        let by_key = message
            .remedy()
            .and_then(|remedy| self.by_key(&Command::mending(remedy)));
        message.line(by_key.as_deref())
    }

    /// `message` as a sentence. `means` is how the front end reaches its remedy.
    pub fn sentence(self, message: &Message, means: Option<&str>) -> String {
        let file = message.file().map(|path| match self.front_end() {
            // A terminal has no My files, so only the path leads to the file.
            FrontEnd::Terminal => path.display().to_string(),
            _ if path.parent() == Some(&self.0.storage().data_folder()) => "My files".into(),
            _ => title_of(path),
        });
        let sentence = message.sentence(file.as_deref(), means);
        match self.front_end() {
            FrontEnd::Terminal => sentence,
            _ => without_folders(&sentence, self.0.storage()),
        }
    }
}
