//! Text files as editors really save them.

const UTF8_MARK: &[u8] = b"\xEF\xBB\xBF";
/// A file is told for text by so many of its first bytes.
const SAMPLE_SIZE: usize = 1 << 16;
const DOS_END_MARK: char = '\x1A';

/// Latin-1, with the curly quotes and the dash that Windows adds to it.
fn from_windows(byte: u8) -> char {
    match byte {
        0x91 => '‘',
        0x92 => '’',
        0x93 => '“',
        0x94 => '”',
        0x96 => '–',
        _ => char::from(byte),
    }
}

/// Reads UTF-8, UTF-16, or else Latin-1. Every line end becomes `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = rest.as_chunks().0.iter().map(|&pair| unit(pair)).collect();
        String::from_utf16_lossy(&units)
    };
    let text = match bytes {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [1..0x80, 0, 1..0x80, 0, 1..0x80, 0, ..] => utf16(bytes, u16::from_le_bytes),
        _ => {
            let bytes = bytes.strip_prefix(UTF8_MARK).unwrap_or(bytes);
            str::from_utf8(bytes).map_or_else(
                |_| bytes.iter().copied().map(from_windows).collect(),
                str::to_string,
            )
        }
    };
    text.replace("\r\n", "\n")
        .replace('\r', "\n")
        .trim_end_matches([DOS_END_MARK, '\n'])
        .to_string()
}

/// As much of a file's text as it takes to tell what that is.
pub fn sample(bytes: &[u8]) -> String {
    decode(&bytes[..bytes.len().min(SAMPLE_SIZE)])
}

/// Text may have a stray control code, which its reader reports, but no NUL and not many.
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

    #[test]
    fn every_encoding_and_line_end_reads_alike() {
        let utf16: Vec<u8> = "\u{FEFF}£1\r\n2\r\n"
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        let files: [&[u8]; 5] = [
            "£1\n2\n".as_bytes(),
            "\u{FEFF}£1\r\n2".as_bytes(),
            b"\xA31\r2\r",
            b"\xA31\r\n2\r\n\x1A",
            &utf16,
        ];
        for file in files {
            assert!(is_text(file));
            assert_eq!(decode(file), "£1\n2");
        }
    }
}
