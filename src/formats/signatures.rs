//! The signatures of archives and of WAV files, which decide a file's size limit as well as its reader.

pub const ZIP: &[u8] = b"PK\x03\x04";
/// A zip with no file in it consists of its closing record alone.
pub const EMPTY_ZIP: &[u8] = b"PK\x05\x06";
pub const GZIP: &[u8] = b"\x1F\x8B\x08";
/// How many of a file's first bytes [`is_wav`] needs.
pub const WAV_SIZE: usize = 12;

pub fn is_wav(bytes: &[u8]) -> bool {
    matches!(bytes.get(..4), Some(b"RIFF" | b"RF64")) && bytes.get(8..WAV_SIZE) == Some(b"WAVE")
}

/// The format of a recording that starts with these bytes, in words.
pub fn recording(bytes: &[u8]) -> Option<&'static str> {
    is_wav(bytes).then_some("a WAV recording")
}
