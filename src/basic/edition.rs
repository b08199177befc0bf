//! Recognises the 1988 listing of ABASHI in the text of its web page, and repairs it.

use std::ops::RangeInclusive;

/// Herb Bowers's listing is not ours to ship. Its web page has lost every backslash, so its
/// user-defined graphics read as letters: `\b` is a mirrored B, and `\s` is a pip.
pub const ABASHI_1988: Edition = Edition {
    name: "ABASHI",
    start_line: 1,
    line_numbers_crc: 0xD02C_9141,
    program_crc: 0xFBD2_FFD9,
    repairs: &[
        (1..=9999, "AbB", r"A\bB"),
        (1..=9999, "*b*", r"*\b*"),
        (5060..=5190, "s", r"\s"),
    ],
};

pub struct Edition {
    pub name: &'static str,
    pub start_line: u16,
    /// The CRC-32 of the line numbers, as 16-bit words with the low byte first.
    line_numbers_crc: u32,
    /// The CRC-32 of the repaired program, as it lies in memory.
    program_crc: u32,
    /// The lines to repair, the text to find in them, and what replaces it.
    repairs: &'static [(RangeInclusive<u16>, &'static str, &'static str)],
}

#[derive(Default)]
struct Restored {
    /// The repaired listing. Rows of prose are left blank, so that messages give the file's row
    /// numbers.
    text: String,
    line_numbers: Vec<u16>,
    had_backslashes: bool,
}

fn crc(bytes: &[u8]) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum()
}

/// The number that a row starts with, if a colon or a keyword in capitals follows it.
fn line_number(row: &str) -> Option<u16> {
    let row = row.trim_start();
    let (digits, rest) = row.split_at(row.find(|c: char| !c.is_ascii_digit())?);
    let is_basic = matches!(
        rest.trim_start().as_bytes(),
        [b':', ..] | [b'A'..=b'Z', b'A'..=b'Z', ..]
    );
    if is_basic { digits.parse().ok() } else { None }
}

impl Edition {
    /// Repairs the rows from the start line to the last line that rises from it. Prose is dropped only
    /// above and below those.
    fn restore(&self, page: &str) -> Restored {
        let (mut restored, mut rows, mut end) = (Restored::default(), Vec::new(), 0);
        for (index, row) in page.lines().enumerate() {
            let last = restored.line_numbers.last();
            let is_next =
                |number: &u16| last.map_or(*number == self.start_line, |last| number > last);
            let is_wrapped =
                index == end && row.starts_with(char::is_whitespace) && !row.trim().is_empty();
            if let Some(number) = line_number(row).filter(is_next) {
                restored.line_numbers.push(number);
                restored.had_backslashes |= row.contains('\\');
                end = index + 1;
            } else if is_wrapped {
                end += 1;
            }
            rows.push(match restored.line_numbers.last() {
                _ if row.starts_with('#') => row.into(),
                Some(&number) => self.repair(number, row.replace('\u{A0}', " ")),
                None => String::new(),
            });
        }
        for (index, row) in rows.iter().enumerate() {
            if index < end || row.starts_with('#') {
                restored.text += row;
            }
            restored.text.push('\n');
        }
        restored
    }

    fn repair(&self, number: u16, row: String) -> String {
        if row.contains('\\') {
            return row;
        }
        let repairs = self.repairs.iter();
        repairs
            .filter(|(lines, ..)| lines.contains(&number))
            .fold(row, |row, (_, from, to)| row.replace(from, to))
    }

    /// The repaired listing, if `text` has this edition's lines and has lost their backslashes.
    pub(super) fn restore_if_published(&self, text: &str) -> Option<String> {
        let restored = self.restore(text);
        let numbers: Vec<u8> = restored
            .line_numbers
            .iter()
            .flat_map(|number| number.to_le_bytes())
            .collect();
        (crc(&numbers) == self.line_numbers_crc && !restored.had_backslashes)
            .then_some(restored.text)
    }

    pub fn is_true_copy(&self, program: &[u8]) -> bool {
        crc(program) == self.program_crc
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrapped_row_and_an_added_line_stay() {
        let page = "1 LET a=1:\n   LET b=2\n30 CLS\n20 REM mine\n40 GO TO\n   30\nBye";
        assert_eq!(ABASHI_1988.restore(page).text, page.replace("Bye", "\n"));
    }

    #[test]
    fn the_prose_goes_and_the_backslashes_come_back() {
        let page =
            "A page\n1988 AD\n   1 REM AbB\n\n5060\u{A0}PRINT \"s s\"\n5200 PRINT \"s\"\n2 OR so";
        let restored = ABASHI_1988.restore(page);
        assert_eq!(
            restored.text,
            "\n\n   1 REM A\\bB\n\n5060 PRINT \"\\s \\s\"\n5200 PRINT \"s\"\n\n"
        );
        assert_eq!(ABASHI_1988.restore_if_published(page), None);
    }
}
