//! Each kind of argument, read and written.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};

use super::scanner::Scanner;
use crate::basic;
use crate::dialect::Dialect;
use crate::firmware::font::Font;
use crate::machine::Model;
use crate::media::SpectrumMode;
use crate::media::catalogue::Choice;
use crate::printable::printable;

pub trait Argument: Sized {
    fn read(scanner: &mut Scanner) -> Result<Self>;
    /// An argument that may be left out is empty when it has its default.
    fn write(&self) -> String;
}

pub fn quote(text: &str) -> String {
    let lines = text.replace("\r\n", "\n").replace('\r', "\n");
    format!(
        "\"{}\"",
        lines
            .replace('\\', "\\\\")
            .replace('"', "\\\"")
            .replace('\n', "\\n")
    )
}

impl Argument for String {
    fn read(scanner: &mut Scanner) -> Result<Self> {
        scanner.text()
    }

    fn write(&self) -> String {
        quote(self)
    }
}

/// Text that may have several lines, and that the machine can type.
#[derive(Clone, PartialEq)]
pub struct PastedText(pub String);

impl Argument for PastedText {
    fn read(scanner: &mut Scanner) -> Result<Self> {
        let text = scanner.quoted(true)?;
        basic::paste(&text, Dialect::default())
            .map_err(|errors| anyhow!("{}", errors.in_file("the text")))?;
        Ok(Self(text))
    }

    fn write(&self) -> String {
        quote(&self.0)
    }
}

impl Argument for PathBuf {
    fn read(scanner: &mut Scanner) -> Result<Self> {
        scanner.file_name().map(Into::into)
    }

    fn write(&self) -> String {
        printable(self.display())
    }
}

/// A number of frames.
impl Argument for u32 {
    fn read(scanner: &mut Scanner) -> Result<Self> {
        scanner.frames()
    }

    fn write(&self) -> String {
        self.to_string()
    }
}

/// A number of frames that may be left out.
#[derive(Clone, Copy, PartialEq)]
pub struct FramesOr<const DEFAULT: u32>(pub u32);

impl<const DEFAULT: u32> Argument for FramesOr<DEFAULT> {
    fn read(scanner: &mut Scanner) -> Result<Self> {
        scanner.optional(DEFAULT, Scanner::frames).map(Self)
    }

    fn write(&self) -> String {
        if self.0 == DEFAULT {
            String::new()
        } else {
            self.0.write()
        }
    }
}

/// `on`, which may be left out, or `off`.
impl Argument for bool {
    fn read(scanner: &mut Scanner) -> Result<Self> {
        scanner.optional(true, Scanner::on_or_off)
    }

    fn write(&self) -> String {
        if *self { "" } else { "off" }.into()
    }
}

/// `on`, which may be left out, `off` or `auto`.
impl Argument for SpectrumMode {
    fn read(scanner: &mut Scanner) -> Result<Self> {
        scanner.optional(Self::On, |scanner| {
            match scanner
                .word("on, off or auto")?
                .to_ascii_lowercase()
                .as_str()
            {
                "on" => Ok(Self::On),
                "off" => Ok(Self::Off),
                "auto" => Ok(Self::Auto),
                other => anyhow::bail!("`{other}` is not on, off or auto"),
            }
        })
    }

    fn write(&self) -> String {
        match self {
            Self::Auto => "auto",
            Self::On | Self::ByRom => "",
            Self::Off => "off",
        }
        .into()
    }
}

/// An address, and the bytes from there on.
impl Argument for (u16, Vec<u8>) {
    fn read(scanner: &mut Scanner) -> Result<Self> {
        scanner.bytes_at()
    }

    fn write(&self) -> String {
        let bytes: Vec<String> = self.1.iter().map(u8::to_string).collect();
        format!("{} {}", self.0, bytes.join(" "))
    }
}

impl Argument for Choice {
    fn read(scanner: &mut Scanner) -> Result<Self> {
        if scanner.rest().starts_with('"') {
            return scanner.maybe_empty_text().map(Self::Text);
        }
        let place = scanner.number("a program's place, or its name in quotes,", 1..=u32::MAX)?;
        Ok(Self::Place(place as usize))
    }

    fn write(&self) -> String {
        match self {
            Self::Place(place) => place.to_string(),
            Self::Text(text) => quote(text),
        }
    }
}

impl Argument for &'static Model {
    fn read(scanner: &mut Scanner) -> Result<Self> {
        Model::named(scanner.word("a machine")?).map_err(anyhow::Error::msg)
    }

    fn write(&self) -> String {
        self.id.into()
    }
}

impl Argument for Font {
    fn read(scanner: &mut Scanner) -> Result<Self> {
        let (id, ids) = (scanner.word("a font")?, Self::ALL.map(Self::id).join(", "));
        let found = Self::ALL
            .into_iter()
            .find(|font| font.id().eq_ignore_ascii_case(id));
        found.with_context(|| format!("there is no font `{id}`; the fonts are {ids}"))
    }

    fn write(&self) -> String {
        self.id().into()
    }
}
