//! The parts of a command: numbers, keys, texts and file names.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::basic;
use crate::machine::{Keys, Stick};
use crate::media::export;
use crate::media::symbols::{self, Symbols};

pub const MEMORY_SIZE: u32 = 0x10000;
const LONGEST_PATH: usize = 4096;

/// What is left of one line.
pub struct Scanner<'a> {
    rest: &'a str,
    /// The folder that file names are relative to.
    folder: &'a Path,
    symbols: &'a Symbols,
    /// The part of the line that has been read as a file's name.
    named_file: Option<&'a str>,
}

impl<'a> Scanner<'a> {
    pub fn new(rest: &'a str, folder: &'a Path, symbols: &'a Symbols) -> Self {
        Self {
            rest,
            folder,
            symbols,
            named_file: None,
        }
    }

    pub fn named_file(&self) -> Option<&'a str> {
        self.named_file
    }

    pub fn symbols(&self) -> &'a Symbols {
        self.symbols
    }

    pub fn rest(&self) -> &'a str {
        self.rest
    }

    /// Reads an argument that may be left out at the end of the line.
    pub fn optional<T>(
        &mut self,
        default: T,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        if self.rest.is_empty() {
            Ok(default)
        } else {
            read(self)
        }
    }

    pub fn word(&mut self, what: &str) -> Result<&'a str> {
        ensure!(!self.rest.is_empty(), "{what} is missing");
        let (word, rest) = self
            .rest
            .split_once(char::is_whitespace)
            .unwrap_or((self.rest, ""));
        self.rest = rest.trim_start();
        Ok(word)
    }

    pub fn number(&mut self, what: &str, range: RangeInclusive<u32>) -> Result<u32> {
        let word = self.word(what)?;
        let number = symbols::number(word).filter(|number| range.contains(number));
        number.ok_or_else(|| {
            anyhow!(
                "`{word}` is not {what} from {} to {}",
                range.start(),
                range.end()
            )
        })
    }

    pub fn frames(&mut self) -> Result<u32> {
        self.number("a number of frames", 0..=u32::MAX)
    }

    pub fn address(&mut self) -> Result<u16> {
        self.symbols.address(self.word("an address")?)
    }

    pub fn bytes(&mut self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        while bytes.is_empty() || !self.rest.is_empty() {
            bytes.push(self.number("a byte", 0..=255)? as u8);
        }
        Ok(bytes)
    }

    pub fn bytes_at(&mut self) -> Result<(u16, Vec<u8>)> {
        let (address, bytes) = (self.address()?, self.bytes()?);
        ensure!(
            usize::from(address) + bytes.len() <= MEMORY_SIZE as usize,
            "the bytes run past address 65535"
        );
        Ok((address, bytes))
    }

    pub fn keys(&mut self) -> Result<Keys> {
        Keys::parse(self.word("a key")?).map_err(|name| {
            anyhow!(
                "there is no key `{name}`; the keys are A-Z, 0-9, ENTER, SPACE, CAPS and SYMBOL"
            )
        })
    }

    pub fn stick(&mut self) -> Result<Keys> {
        let stick = match self.takes(Stick::Kempston.name()) {
            true => Stick::Kempston,
            false => Stick::BOTH[self.number("a joystick", 1..=2)? as usize - 1],
        };
        stick.parse(self.word("a direction")?).map_err(|name| {
            anyhow!("a joystick has no `{name}`; it has up, down, left, right and fire")
        })
    }

    pub fn on_or_off(&mut self) -> Result<bool> {
        match self.word("on or off")?.to_ascii_lowercase().as_str() {
            "on" => Ok(true),
            "off" => Ok(false),
            other => bail!("`{other}` is neither on nor off"),
        }
    }

    pub fn text(&mut self) -> Result<String> {
        self.quoted(false)
    }

    pub fn typed_text(&mut self) -> Result<Vec<u8>> {
        basic::characters(&self.quoted(true)?).map_err(|errors| anyhow!("{}", errors.cause()))
    }

    /// Text in quotes, within which `\"` is a quote and `\\` a backslash.
    pub fn quoted(&mut self, has_new_lines: bool) -> Result<String> {
        Some(self.in_quotes(has_new_lines)?)
            .filter(|text| !text.is_empty())
            .context("the text is empty")
    }

    pub fn maybe_empty_text(&mut self) -> Result<String> {
        self.in_quotes(false)
    }

    fn in_quotes(&mut self, has_new_lines: bool) -> Result<String> {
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
        self.rest = characters.as_str().trim_start();
        Ok(text)
    }

    /// The rest of the line, with or without quotes, so that a name may have spaces.
    pub fn file_name(&mut self) -> Result<&'a str> {
        let rest = std::mem::take(&mut self.rest);
        let name = rest
            .strip_prefix('"')
            .and_then(|name| name.strip_suffix('"'))
            .unwrap_or(rest);
        ensure!(!name.is_empty(), "a file name is missing");
        ensure!(name.len() <= LONGEST_PATH, "the file name is too long");
        self.named_file = Some(name);
        Ok(name)
    }

    pub fn path(&mut self) -> Result<PathBuf> {
        Ok(self.folder.join(self.file_name()?))
    }

    /// A file's name that is followed by so many more arguments, which `what` describes.
    pub fn path_before(&mut self, arguments: usize, what: &str) -> Result<PathBuf> {
        let mut name = self.rest;
        for _ in 0..arguments {
            let split = name
                .rsplit_once(char::is_whitespace)
                .filter(|_| !name.ends_with('"'));
            name = split
                .with_context(|| format!("it needs a file name, and then {what}"))?
                .0
                .trim_end();
        }
        let later = std::mem::replace(&mut self.rest, name)[name.len()..].trim_start();
        let path = self.path();
        self.rest = later;
        path
    }

    /// All that is left of the line.
    pub fn take_rest(&mut self) -> &'a str {
        std::mem::take(&mut self.rest)
    }

    /// Reads the next word only if it is `keyword`, in either case.
    pub fn takes(&mut self, keyword: &str) -> bool {
        let next = self.rest.split_whitespace().next();
        next.is_some_and(|word| word.eq_ignore_ascii_case(keyword)) && self.word(keyword).is_ok()
    }

    /// A number of times from 1 up, which may be left out.
    pub fn count_or(&mut self, default: u32) -> Result<u32> {
        self.optional(default, |scanner| scanner.number("a count", 1..=u32::MAX))
    }

    pub fn folder(&self) -> &'a Path {
        self.folder
    }

    pub fn file(&mut self, extensions: &[&str]) -> Result<PathBuf> {
        let name = self.file_name()?;
        check_extension(name.as_ref(), extensions)?;
        Ok(self.folder.join(name))
    }
}

pub fn check_extension(name: &Path, extensions: &[&str]) -> Result<()> {
    ensure!(
        extensions.contains(&export::extension(name).as_str()),
        "`{}` must end in .{}",
        name.display(),
        extensions.join(" or .")
    );
    Ok(())
}
