//! Decodes text files, whichever encoding and line ends an editor saved them with.

use yore::code_pages::CP1252;

const BYTE_ORDER_MARK: char = '\u{FEFF}';
const UTF8_MARK: &[u8] = b"\xEF\xBB\xBF";
/// How many of a file's first bytes decide whether it is text.
const SAMPLE_SIZE: usize = 1 << 16;
const DOS_END_MARK: char = '\x1A';

/// Reads UTF-8, UTF-16 or Windows-1252, which includes Latin-1. Every line end becomes `\n`.
pub fn decode(bytes: &[u8]) -> String {
    // An editor that does not know UTF-8 keeps this mark, and adds Windows-1252 after it.
    let bytes = bytes.strip_prefix(UTF8_MARK).unwrap_or(bytes);
    let text = match bytes {
        [0xFE, 0xFF, ..] => utf16(bytes, u16::from_be_bytes),
        [0xFF, 0xFE, ..] | [1..0x80, 0, 1..0x80, 0, 1..0x80, 0, ..] => {
            utf16(bytes, u16::from_le_bytes)
        }
        _ => match str::from_utf8(bytes) {
            Ok(text) => text.into(),
            Err(_) => CP1252.decode(bytes).into(),
        },
    };
    text.replace("\r\n", "\n")
        .replace('\r', "\n")
        .trim_start_matches(BYTE_ORDER_MARK)
        .trim_end_matches([DOS_END_MARK, '\n'])
        .to_string()
}

/// Drops an odd last byte, such as a line end from a tool that does not know UTF-16.
fn utf16(bytes: &[u8], to_unit: fn([u8; 2]) -> u16) -> String {
    let (pairs, _) = bytes.as_chunks();
    let units: Vec<u16> = pairs.iter().copied().map(to_unit).collect();
    String::from_utf16_lossy(&units)
}

/// Decodes enough of the start of a file to tell what it holds.
pub fn sample(bytes: &[u8]) -> String {
    decode(&bytes[..bytes.len().min(SAMPLE_SIZE)])
}

/// Text has no NUL and few other control codes. A stray one is left for the text's parser to report.
pub fn is_text(bytes: &[u8]) -> bool {
    let text = sample(bytes);
    let controls = text
        .chars()
        .filter(|c| c.is_ascii_control() && !c.is_ascii_whitespace())
        .count();
    !text.contains('\0') && controls * 20 <= text.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn in_utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(to_bytes).collect()
    }

    #[test]
    fn every_encoding_and_line_end_reads_alike() {
        let little_endian = in_utf16("\u{FEFF}REM “£1©”\r\n2\r\n", u16::to_le_bytes);
        let files: [&[u8]; 9] = [
            "REM “£1©”\n2\n".as_bytes(),
            "\u{FEFF}REM “£1©”\r\n2".as_bytes(),
            b"REM \x93\xA31\xA9\x94\r2\r",
            b"REM \x93\xA31\xA9\x94\r\n2\r\n\x1A",
            b"\xEF\xBB\xBFREM \x93\xA31\xA9\x94\n2",
            &little_endian,
            &little_endian[2..],
            &[&little_endian[..], b"\x1A"].concat(),
            &in_utf16("\u{FEFF}REM “£1©”\n2", u16::to_be_bytes),
        ];
        for file in files {
            assert!(is_text(file), "{file:?}");
            assert_eq!(decode(file), "REM “£1©”\n2", "{file:?}");
        }
    }

    /// The text of a screen has this character for each cell that cannot be read.
    #[test]
    fn a_final_replacement_character_is_kept() {
        assert_eq!(decode("a\u{FFFD}\n".as_bytes()), "a\u{FFFD}");
    }

    #[test]
    fn a_byte_that_windows_1252_leaves_undefined_is_a_control_code() {
        assert_eq!(
            decode(b"\x80\x81\x8D\x8F\x90\x9D"),
            "€\u{81}\u{8D}\u{8F}\u{90}\u{9D}"
        );
    }

    #[test]
    fn a_lone_latin_1_sign_is_not_taken_for_a_letter() {
        assert_eq!(decode(b"10 PRINT \"\xA3\""), "10 PRINT \"£\"");
        assert_eq!(decode(b"10 PRINT \"\xA9me\""), "10 PRINT \"©me\"");
    }
}
