//! Reads the files of labels that assemblers and compilers write.

use anyhow::{Context, Result, bail, ensure};

use super::{Symbol, number};

const WRITERS: &str = "pasmo, sjasmplus, z88dk, SDCC or Boriel's compiler";
const UNLINKED: &str = "its addresses are not final; give the .map file";
/// The other commands of a NoICE file, and z88dk's declaration.
const NO_SYMBOL: [&str; 8] = [
    "LOAD", "FILE", "ENDFILE", "FUNC", "SFUNC", "ENDF", "LINE", "PUBLIC",
];

/// Gives nothing for a value that is negative or does not fit in 16 bits.
fn symbol(name: &str, value: &str, is_constant: bool) -> Result<Option<Symbol>> {
    let digits = value
        .trim_start_matches(['-', '$'])
        .trim_start_matches("0x");
    let is_number = !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    let number = number(value);
    ensure!(
        number.is_some() || is_number && (digits.len() > 8 || value.starts_with('-')),
        "`{value}` is not a number"
    );
    Ok(number
        .and_then(|value| value.try_into().ok())
        .map(|value| Symbol {
            value,
            name: name.into(),
            is_constant,
            is_local: false,
        }))
}

/// SDCC's linker also lists each area's start and length, and with `--debug` each line of source.
fn of_sdcc(name: &str, value: &str) -> Result<Option<Symbol>> {
    match name.split('$').collect::<Vec<_>>()[..] {
        [_] => {
            let is_of_area = ["s__", "l__", ".__."]
                .iter()
                .any(|start| name.starts_with(start));
            symbol(name, value, is_of_area)
        }
        [module, name, _, _] if module.starts_with('F') && !name.starts_with("__") => {
            let is_local = |symbol| Symbol {
                is_local: true,
                ..symbol
            };
            Ok(symbol(&format!("_{name}"), value, false)?.map(is_local))
        }
        _ => Ok(None),
    }
}

/// Boriel's compiler writes a variable as `._total`, and a label as `.LABEL._again`.
pub fn without_namespace(name: &str) -> &str {
    let rest = name.strip_prefix(".LABEL.").or(name.strip_prefix('.'));
    rest.filter(|rest| rest.starts_with('_')).unwrap_or(name)
}

fn is_hexadecimal(word: &str) -> bool {
    word.len() >= 4 && word.bytes().all(|digit| digit.is_ascii_hexdigit())
}

fn of_row(row: &str) -> Result<Option<Symbol>> {
    let (definition, comment) = row.split_once(';').unwrap_or((row, ""));
    let spaced = definition.replace(':', " ").replace('=', " EQU ");
    let words: Vec<&str> = spaced.split_whitespace().collect();
    let is_equ = |word: &str| {
        ["equ", "defl"]
            .iter()
            .any(|known| known.eq_ignore_ascii_case(word))
    };
    match words[..] {
        [] => Ok(None),
        [name, equ, value] | ["DEFC" | "defc", name, equ, value] if is_equ(equ) => {
            // z88dk marks its constants, and starts the names of its sections with two underscores.
            let is_constant = comment.trim_start().starts_with("const") || name.starts_with("__");
            let is_local = comment
                .split(',')
                .nth(1)
                .is_some_and(|scope| scope.trim() == "local");
            Ok(symbol(name, value, is_constant)?.map(|symbol| Symbol { is_local, ..symbol }))
        }
        ["DEF" | "DEFS", name, value] => of_sdcc(name, value),
        [command, ..] if NO_SYMBOL.contains(&command) => Ok(None),
        [value, name] if is_hexadecimal(value) && definition.contains(": ") => {
            // The compiler's own jump targets would cut a routine into parts.
            let is_generated = name.contains("__LABEL") || name.ends_with("__leave");
            symbol(without_namespace(name), &format!("${value}"), is_generated)
        }
        _ => bail!("this row is not a label as {WRITERS} writes one"),
    }
}

/// In the map of SDCC's linker, each column of a table has a value, a name and perhaps a module.
fn of_map_row(row: &str) -> Result<Vec<Symbol>> {
    let of_column = |column: &str| match column.split_whitespace().collect::<Vec<_>>()[..] {
        [value, name, ..] if is_hexadecimal(value) => {
            of_sdcc(name, &format!("${value}")).transpose()
        }
        _ => None,
    };
    row.split('|').filter_map(of_column).collect()
}

pub fn read(text: &str, file_name: &str) -> Result<Vec<Symbol>> {
    let heading = text.trim_start();
    let is_of_z88dk = text.contains("; addr, ");
    let is_unlinked = heading.starts_with("ASxxxx Assembler")
        || is_of_z88dk && file_name.to_ascii_lowercase().ends_with(".sym");
    ensure!(!is_unlinked, "{file_name}: {UNLINKED}");
    let mut symbols = Vec::new();
    for (row, number) in text.lines().zip(1..) {
        let read = match heading.starts_with("ASxxxx Linker") {
            true => of_map_row(row),
            false => of_row(row).map(Vec::from_iter),
        };
        symbols.extend(read.with_context(|| format!("{file_name}:{number}"))?);
    }
    Ok(symbols)
}
