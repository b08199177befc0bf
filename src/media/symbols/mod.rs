//! An assembler's labels, and addresses as a person writes them.

mod file;

use std::collections::{HashMap, HashSet};

use anyhow::{Result, anyhow, bail, ensure};

use crate::firmware::firmware_map;

/// An address further past a label than this is not named after it.
pub const LONGEST_OFFSET: u16 = 256;

#[derive(Clone)]
struct Symbol {
    value: u16,
    name: String,
    /// A constant can be used by its name, but no address is named after it.
    is_constant: bool,
    /// Another module may use the same name.
    is_local: bool,
}

#[derive(Clone, Default)]
pub struct Symbols {
    /// In the order of their values.
    all: Vec<Symbol>,
    /// The indices of those that are not constants.
    labels: Vec<usize>,
    /// The indices of those whose names have each [`key`].
    by_key: HashMap<String, Vec<usize>>,
}

/// What all the ways of writing one name have in common.
fn key(name: &str) -> String {
    let plain = file::without_namespace(name);
    plain.trim_start_matches('_').to_ascii_lowercase()
}

/// Reads a number in decimal, or in hexadecimal as `0xC350`, `$C350`, `#C350` or `0C350h`.
pub fn number(text: &str) -> Option<u32> {
    let mut marks = ["0x", "0X", "$", "#"].into_iter();
    let starts_with_digit = text.starts_with(|first: char| first.is_ascii_digit());
    let hexadecimal = match marks.find_map(|mark| text.strip_prefix(mark)) {
        None if starts_with_digit => text.strip_suffix(['h', 'H']),
        marked => marked,
    };
    hexadecimal
        .map_or(text.parse(), |digits| u32::from_str_radix(digits, 16))
        .ok()
}

impl Symbols {
    /// Adds the symbols of a file's text. Each takes the place of any earlier one of its name.
    pub fn add(&mut self, text: &str, file_name: &str) -> Result<()> {
        let mut added = file::read(text, file_name)?;
        let names: HashSet<&String> = added.iter().map(|symbol| &symbol.name).collect();
        self.all.retain(|old| !names.contains(&old.name));
        self.all.append(&mut added);
        // Of several labels at one address, the shortest name is seldom a local one.
        self.all.sort_unstable_by(|a, b| {
            (a.value, b.name.len(), &b.name).cmp(&(b.value, a.name.len(), &a.name))
        });
        self.labels.clear();
        self.by_key.clear();
        for (index, symbol) in self.all.iter().enumerate() {
            if !symbol.is_constant {
                self.labels.push(index);
            }
            self.by_key
                .entry(key(&symbol.name))
                .or_default()
                .push(index);
        }
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// The last label at or before `address`, and its own address.
    pub fn label_before(&self, address: u16) -> Option<(&str, u16)> {
        let earlier = (self.labels).partition_point(|&index| self.all[index].value <= address);
        let symbol = &self.all[*self.labels[..earlier].last()?];
        Some((&symbol.name, symbol.value))
    }

    pub fn label_at(&self, address: u16) -> Option<&str> {
        let label = self.label_before(address);
        label
            .filter(|&(_, start)| start == address)
            .map(|(name, _)| name)
    }

    /// Such as `draw+3`, which [`Self::address`] reads back. Far from any label, it is a number.
    pub fn name_of(&self, address: u16) -> String {
        match self
            .label_before(address)
            .filter(|&(_, start)| !crate::machine::is_rom(start))
        {
            Some((label, start)) if start == address => label.into(),
            Some((label, start)) if address - start < LONGEST_OFFSET => {
                format!("{label}+{}", address - start)
            }
            _ => format!("0x{address:04X}"),
        }
    }

    /// Looks among the user's symbols alone. A name of the right case comes first, and a compiler
    /// puts an underscore before each name.
    pub fn value_of(&self, name: &str) -> Result<Option<u16>> {
        let plain = file::without_namespace(name);
        let is_underscored = |label: &str, is_same: fn(&str, &str) -> bool| {
            label
                .strip_prefix('_')
                .is_some_and(|rest| is_same(rest, name))
        };
        let tests: [&dyn Fn(&str) -> bool; 4] = [
            &|label| label == name || label == plain,
            &|label| is_underscored(label, str::eq),
            &|label| label.eq_ignore_ascii_case(name),
            &|label| is_underscored(label, str::eq_ignore_ascii_case),
        ];
        let alike = self.by_key.get(&key(name)).into_iter().flatten();
        let alike = alike.map(|&index| &self.all[index]);
        for fits in tests {
            let mut found: Vec<&Symbol> =
                alike.clone().filter(|symbol| fits(&symbol.name)).collect();
            if found.iter().any(|symbol| !symbol.is_local) {
                found.retain(|symbol| !symbol.is_local);
            }
            if let (Some(first), Some(last)) = (found.first(), found.last()) {
                ensure!(
                    first.value == last.value,
                    "`{name}` is the name of both 0x{:04X} and 0x{:04X}; give the address",
                    first.value,
                    last.value
                );
                return Ok(Some(first.value));
            }
        }
        Ok(None)
    }

    /// Reads a number, or a label with any offset, such as `draw+3`.
    pub fn address(&self, text: &str) -> Result<u16> {
        self.value(text, "an address", u16::MAX)
    }

    /// As [`Self::address`], for `what` is a number from 0 to `most`.
    pub fn value(&self, text: &str, what: &str, most: u16) -> Result<u16> {
        let text = text.trim();
        let (base, offset) = text.split_at(
            text.rfind(['+', '-'])
                .filter(|&at| at > 0)
                .unwrap_or(text.len()),
        );
        let (base, bad) = (base.trim(), || {
            anyhow!("`{text}` is not {what} from 0 to {most}")
        });
        let is_name =
            base.starts_with(|first: char| first.is_alphabetic() || "_.@".contains(first));
        let base = match number(base) {
            _ if text.is_empty() => bail!("{what} is missing"),
            Some(number) => number,
            None if is_name => self
                .value_of(base)?
                .or_else(|| firmware_map::TIMEX.address_of(base))
                .ok_or_else(|| self.no_label(base, what))?
                .into(),
            None if is_hexadecimal(base) => bail!("{}; hexadecimal is written 0x{base}", bad()),
            None => return Err(bad()),
        };
        let sum = match offset.split_at_checked(1) {
            None => Some(base),
            Some(("+", size)) => number(size.trim()).and_then(|size| base.checked_add(size)),
            Some((_, size)) => number(size.trim()).and_then(|size| base.checked_sub(size)),
        };
        let sum = sum.and_then(|sum| u16::try_from(sum).ok());
        sum.filter(|&sum| sum <= most).ok_or_else(bad)
    }

    fn no_label(&self, name: &str, what: &str) -> anyhow::Error {
        let advice = if is_hexadecimal(name) {
            format!("; hexadecimal is written 0x{name}")
        } else if self.is_empty() {
            "; --symbols gives an assembler's labels".to_string()
        } else {
            String::new()
        };
        anyhow!("`{name}` is not {what}, and no label has that name{advice}")
    }
}

pub fn is_hexadecimal(text: &str) -> bool {
    text.len() <= 4 && text.bytes().all(|digit| digit.is_ascii_hexdigit())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Symbols {
        let mut symbols = Symbols::default();
        symbols.add(text, "a.map").unwrap();
        symbols
    }

    #[test]
    fn each_assemblers_file_gives_the_same_label() {
        for text in [
            "draw\t\tEQU 0EA60H\r\n",
            "; File main.asm\ndraw: EQU 0x0000EA60\ndraw.loop: EQU 0x0000EA60\nMINUS: EQU 0xFFFFFFFF\n",
            "__code_head = $EA60 ; const, public, def, , ,\n\
             draw                            = $EA60 ; addr, public, , main, code, main.asm:5\n",
            "PUBLIC draw\nDEFC draw = $EA60\n",
            "TAR__register_sp = $FFFFFFFFFFFFFFFF ; const, local, , crt0, , crt0.asm:95\n\
             draw = $1234 ; addr, local, , other, code, other.asm:5\n\
             draw = $EA60 ; addr, public, , main, code, main.asm:5\n",
        ] {
            let symbols = read(text);
            assert_eq!(symbols.address("draw").unwrap(), 60_000, "{text}");
            assert_eq!(symbols.label_before(60_002), Some(("draw", 60_000)));
        }
    }

    #[test]
    fn each_compilers_file_gives_the_name_in_the_source() {
        for text in [
            "8000: .core.__START_PROGRAM\nEA60: ._draw\nEA61: .LABEL.__LABEL3\nEA62: ._draw__leave\n",
            "EA60: .LABEL._draw\n",
            "DEF l__DATA 0xEA61\nDEF _draw 0xEA60\nDEF A$main$65 0xEA61\nLOAD main.ihx\n",
            "DEF Fmain$draw$0$0 0xEA60\nDEF C$main.c$2$1_0$2 0xEA61\nDEF XFmain$draw$0$0 0xEA62\n",
            "\x0CASxxxx Linker V03.00 + NoICE + sdld,  page 1.\n\
             _CODE    0000EA60    00000033 =   51. bytes (REL,CON)\n\
                  0000EA60  _draw     main\n     0000EA61  s__DATA\n_CODE = 0xEA60\n",
        ] {
            let symbols = read(text);
            assert_eq!(symbols.address("draw").unwrap(), 60_000, "{text}");
            assert_eq!(symbols.name_of(60_002), "_draw+2", "{text}");
        }
    }

    #[test]
    fn a_file_or_a_name_that_could_give_a_wrong_address_is_refused() {
        let local = |value| format!("loop = ${value} ; addr, local, , a, code, a.asm:5\n");
        let error = read(&(local(8000) + &local(9000)))
            .address("loop")
            .unwrap_err();
        assert!(error.to_string().contains("both 0x8000 and 0x9000"));
        for text in [
            &local(0),
            "\x0CASxxxx Assembler V02.00\n  0 _main  000009 GR\n",
        ] {
            let error = Symbols::default().add(text, "a.sym").unwrap_err();
            assert!(error.to_string().contains("give the .map"), "{error}");
        }
    }

    #[test]
    fn an_address_may_be_written_in_many_ways() {
        let symbols = read("_main = $C34E\n");
        for text in [
            "50000",
            "0xc350",
            "$C350",
            "#C350",
            "0C350h",
            "main+2",
            "_MAIN + 0x2",
            "50001-1",
        ] {
            assert_eq!(symbols.address(text).unwrap(), 50_000, "{text}");
        }
    }

    #[test]
    fn a_bad_address_says_why() {
        for (text, cause) in [
            ("", "an address is missing"),
            ("65536", "`65536` is not an address from 0 to 65535"),
            ("-1", "from 0 to 65535"),
            ("draw+6000", "from 0 to 65535"),
            ("draw+é", "from 0 to 65535"),
            ("drew", "no label has that name"),
            ("C350", "hexadecimal is written 0xC350"),
            ("5C3B", "hexadecimal is written 0x5C3B"),
        ] {
            let error = read("draw EQU 60000").address(text).unwrap_err();
            assert!(error.to_string().contains(cause), "{error}");
        }
        let error = Symbols::default()
            .add("a EQU 1\nld a,b\n", "a.sym")
            .unwrap_err();
        assert!(format!("{error:#}").starts_with("a.sym:2: this row is not"));
    }
}
