//! Variables and their values, as a person writes them.

use std::cmp::Ordering;

use anyhow::{Context, Result, anyhow};

use super::variables::Variable;
use super::{escapes, number};

/// A variable as a person names it: `total`, `n$`, `d(3)`, or `d()` for a whole array.
#[derive(Clone, PartialEq, Eq)]
pub struct Reference {
    /// The name in lower case, with the `$` of a string.
    pub name: String,
    /// `None` if the reference has no brackets.
    pub subscripts: Option<Vec<usize>>,
}

impl Reference {
    pub fn parse(text: &str) -> Result<Self> {
        Self::read(text).with_context(|| {
            format!("`{text}` is not a variable, such as total, n$, d(2,3) or d()")
        })
    }

    fn read(text: &str) -> Option<Self> {
        let (name, subscripts) = match text.split_once('(') {
            None => (text, None),
            Some((name, inside)) => {
                let numbers = inside.strip_suffix(')')?.split_terminator(',');
                let numbers = numbers.map(|number| number.trim().parse().ok());
                (name, Some(numbers.collect::<Option<_>>()?))
            }
        };
        let letters = name.strip_suffix('$').unwrap_or(name);
        let is_name = letters.starts_with(char::is_alphabetic)
            && letters.bytes().all(|code| code.is_ascii_alphanumeric());
        is_name.then(|| Self {
            name: name.to_ascii_lowercase(),
            subscripts,
        })
    }

    pub fn is_string(&self) -> bool {
        self.name.ends_with('$')
    }

    pub fn subscripts(&self) -> &[usize] {
        self.subscripts.as_deref().unwrap_or_default()
    }

    /// Finds it among the stored `variables`. A number and an array may share a name, and then the
    /// brackets tell which is meant.
    pub fn find<'a>(&self, variables: &'a [u8]) -> Option<Variable<'a>> {
        let named =
            || Variable::all(variables).filter(|variable| variable.name().eq(self.name.chars()));
        let exact = named().find(|variable| variable.is_array() == self.subscripts.is_some());
        exact.or_else(|| named().next())
    }
}

#[derive(Clone, PartialEq)]
pub enum Value {
    Number(f64),
    Text(Vec<u8>),
}

impl Value {
    /// Reads a number, or a string as a listing has it. A number is rounded as the machine stores it.
    pub fn parse(text: &str) -> Result<Self> {
        if let Some(inside) = text
            .strip_prefix('"')
            .and_then(|rest| rest.strip_suffix('"'))
        {
            let mut symbols = Vec::new();
            escapes::expand(&inside.replace("\"\"", "\""), 1, &mut symbols)
                .map_err(|error| anyhow!("{}", error.cause()))?;
            return Ok(Self::Text(
                symbols.iter().map(|symbol| symbol.code).collect(),
            ));
        }
        let bytes = text.parse().ok().and_then(number::encode_signed);
        let bytes =
            bytes.with_context(|| format!("`{text}` is not a number, or a string in quotes"))?;
        Ok(Self::Number(number::decode(bytes)))
    }

    pub fn read(bytes: &[u8], is_string: bool) -> Option<Self> {
        Some(match is_string {
            true => Self::Text(bytes.into()),
            false => Self::Number(number::decode(*bytes.first_chunk()?)),
        })
    }

    /// The value as the machine stores it.
    pub fn bytes(&self) -> Vec<u8> {
        match self {
            Self::Number(value) => number::encode_signed(*value).unwrap_or_default().into(),
            Self::Text(bytes) => bytes.clone(),
        }
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Number(value), Self::Number(other)) => value.partial_cmp(other),
            (Self::Text(value), Self::Text(other)) => value.partial_cmp(other),
            _ => None,
        }
    }
}
