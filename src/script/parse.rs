//! From a script's text to its commands.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::{Command, Line, Script};
use crate::basic;
use crate::formats::text;
use crate::machine::{Keys, Stick};
use crate::operator::{builtin, export, files};

const UNTIL_FRAMES: u32 = 3600;
const KEY_FRAMES: u32 = 4;
const MEMORY_SIZE: u32 = 0x10000;

impl Script {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = files::read(path)?;
        ensure!(
            text::is_text(&bytes),
            "{}: this is not a script: it is not text",
            path.display()
        );
        let text = text::decode(&bytes);
        let lines = text
            .lines()
            .zip(1..)
            .map(|(text, row)| (format!("{}:{row}", path.display()), text));
        Self::parse(lines, path.parent().unwrap_or(Path::new("")))
    }

    /// Reads the commands given with `-e`.
    pub fn from_arguments(commands: &[String]) -> Result<Self> {
        let numbered = commands.iter().zip(1..);
        let lines = numbered.flat_map(|(text, number)| {
            text.lines().map(move |line| (format!("-e {number}"), line))
        });
        Self::parse(lines, Path::new(""))
    }

    fn parse<'a>(texts: impl Iterator<Item = (String, &'a str)>, folder: &Path) -> Result<Self> {
        let mut lines = Vec::new();
        for (place, text) in texts {
            let rest = text.trim();
            if !rest.is_empty() && !rest.starts_with('#') {
                let command = Words { rest, folder }.command().context(place.clone())?;
                lines.push(Line { place, command });
            }
        }
        Ok(Self { lines })
    }
}

/// What is left of one line.
struct Words<'a> {
    rest: &'a str,
    folder: &'a Path,
}

impl<'a> Words<'a> {
    fn command(mut self) -> Result<Command> {
        let name = self.word("a command")?;
        let command = match name.to_ascii_lowercase().as_str() {
            "open" => Command::Open(self.tape()?),
            "wait" => Command::Wait(self.frames()?),
            "until" => Command::Until {
                text: self.text()?,
                limit: self.or(UNTIL_FRAMES, Self::frames)?,
            },
            "key" => Command::Key {
                keys: self.keys()?,
                frames: self.or(KEY_FRAMES, Self::frames)?,
            },
            "joystick" => Command::Key {
                keys: self.stick()?,
                frames: self.or(KEY_FRAMES, Self::frames)?,
            },
            "type" => Command::Type(self.typed_text()?),
            "reset" => Command::Reset,
            "poke" => self.poke()?,
            "peek" => {
                let address = self.address()?;
                let count = self.or(1, |words| {
                    words.number("a count", 1..=MEMORY_SIZE - u32::from(address))
                })?;
                Command::Peek { address, count }
            }
            "text" => Command::Text,
            "frames" => Command::Frames,
            "screenshot" => Command::Export(self.file(&export::SCREENS)?),
            "snapshot" => Command::Export(self.file(&export::SNAPSHOTS)?),
            "expect" => Command::Expect(self.text()?),
            "expect-screenshot" => Command::ExpectScreenshot(self.file(&["png"])?),
            _ => bail!("there is no command `{name}`"),
        };
        ensure!(
            self.rest.is_empty(),
            "`{}` is too much for `{name}`",
            self.rest
        );
        Ok(command)
    }

    fn or<T>(&mut self, default: T, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.rest.is_empty() {
            Ok(default)
        } else {
            read(self)
        }
    }

    fn word(&mut self, what: &str) -> Result<&'a str> {
        ensure!(!self.rest.is_empty(), "{what} is missing");
        let (word, rest) = self
            .rest
            .split_once(char::is_whitespace)
            .unwrap_or((self.rest, ""));
        self.rest = rest.trim_start();
        Ok(word)
    }

    fn number(&mut self, what: &str, range: RangeInclusive<u32>) -> Result<u32> {
        let word = self.word(what)?;
        let number = match word.strip_prefix("0x").or(word.strip_prefix("0X")) {
            Some(digits) => u32::from_str_radix(digits, 16),
            None => word.parse(),
        };
        let number = number.ok().filter(|number| range.contains(number));
        number.ok_or_else(|| {
            anyhow!(
                "`{word}` is not {what} from {} to {}",
                range.start(),
                range.end()
            )
        })
    }

    fn frames(&mut self) -> Result<u32> {
        self.number("a number of frames", 0..=u32::MAX)
    }

    fn address(&mut self) -> Result<u16> {
        Ok(self.number("an address", 0..=MEMORY_SIZE - 1)? as u16)
    }

    fn poke(&mut self) -> Result<Command> {
        let address = self.address()?;
        let mut bytes = Vec::new();
        while bytes.is_empty() || !self.rest.is_empty() {
            bytes.push(self.number("a byte", 0..=255)? as u8);
        }
        ensure!(
            usize::from(address) + bytes.len() <= MEMORY_SIZE as usize,
            "the bytes run past address 65535"
        );
        Ok(Command::Poke { address, bytes })
    }

    fn keys(&mut self) -> Result<Keys> {
        Keys::parse(self.word("a key")?).map_err(|name| {
            anyhow!(
                "there is no key `{name}`; the keys are A-Z, 0-9, ENTER, SPACE, CAPS and SYMBOL"
            )
        })
    }

    fn stick(&mut self) -> Result<Keys> {
        let stick = Stick::BOTH[self.number("a joystick", 1..=2)? as usize - 1];
        stick.parse(self.word("a direction")?).map_err(|name| {
            anyhow!("a joystick has no `{name}`; it has up, down, left, right and fire")
        })
    }

    fn text(&mut self) -> Result<String> {
        self.quoted(false)
    }

    fn typed_text(&mut self) -> Result<Vec<u8>> {
        basic::characters(&self.quoted(true)?).map_err(|mistakes| anyhow!("{}", mistakes.cause()))
    }

    /// Text in quotes, within which `\"` is a quote and `\\` a backslash.
    fn quoted(&mut self, has_new_lines: bool) -> Result<String> {
        let mut characters = self
            .rest
            .strip_prefix('"')
            .context("the text must be in double quotes")?
            .chars();
        let mut text = String::new();
        loop {
            match characters.next().context("the text has no closing quote")? {
                '"' => break,
                '\\' if characters.as_str().starts_with(['"', '\\']) => {
                    text.extend(characters.next())
                }
                '\\' if has_new_lines && characters.as_str().starts_with('n') => {
                    text.extend(characters.next().map(|_| '\n'))
                }
                character => text.push(character),
            }
        }
        ensure!(!text.is_empty(), "the text is empty");
        self.rest = characters.as_str().trim_start();
        Ok(text)
    }

    /// The rest of the line, with or without quotes, so that a name may have spaces.
    fn file_name(&mut self) -> Result<&'a str> {
        let rest = std::mem::take(&mut self.rest);
        let name = rest
            .strip_prefix('"')
            .and_then(|name| name.strip_suffix('"'))
            .unwrap_or(rest);
        ensure!(!name.is_empty(), "a file name is missing");
        Ok(name)
    }

    fn tape(&mut self) -> Result<PathBuf> {
        let name = self.file_name()?;
        let path = self.folder.join(name);
        let is_built_in = !path.is_file() && builtin::TAPES.iter().any(|tape| tape.0 == name);
        Ok(if is_built_in { name.into() } else { path })
    }

    fn file(&mut self, extensions: &[&str]) -> Result<PathBuf> {
        let name = self.file_name()?;
        let path = self.folder.join(name);
        ensure!(
            extensions.contains(&files::extension(&path).as_str()),
            "`{name}` must end in .{}",
            extensions.join(" or .")
        );
        Ok(path)
    }
}
