//! Bytes to values and back.

pub mod png;
pub mod tap;
pub mod text;
pub mod tzx;

/// What a file holds, told by its content.
#[derive(Debug, PartialEq, Eq)]
pub enum Kind {
    Empty,
    Tap,
    Tzx,
    Text,
    /// A format that is recognised but cannot be opened, by name.
    Unsupported(&'static str),
    Unknown,
}

const SIGNATURES: [(&[u8], &str); 7] = [
    (b"PZXT", "a PZX tape"),
    (b"Compressed Square Wave", "a CSW recording"),
    (b"RIFF", "a WAV recording"),
    (b"ZXST", "an SZX snapshot"),
    (b"PK\x03\x04", "a zip archive"),
    (b"\x1F\x8B\x08", "a gzip archive"),
    (b"\x89PNG", "a PNG picture"),
];

pub fn identify(bytes: &[u8]) -> Kind {
    if bytes.is_empty() {
        Kind::Empty
    } else if bytes.starts_with(tzx::SIGNATURE) {
        Kind::Tzx
    } else if let Some((_, name)) = SIGNATURES
        .iter()
        .find(|(signature, _)| bytes.starts_with(signature))
    {
        Kind::Unsupported(name)
    } else if text::is_text(bytes) {
        Kind::Text
    } else if tap::is_tap(bytes) {
        Kind::Tap
    } else {
        Kind::Unknown
    }
}
