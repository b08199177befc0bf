//! Bytes to values and back.

pub mod cartridge;
pub mod png;
pub mod scr;
pub mod tap;
pub mod text;
pub mod tzx;

/// What a file holds, told by its content.
#[derive(Debug, PartialEq, Eq)]
pub enum Kind {
    Empty,
    Tap,
    Tzx,
    Dck,
    /// A raw cartridge, with the address that it belongs at.
    Dump(usize),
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

/// A dump of whole ROM chips is a multiple of this size.
const SMALLEST_CHIP: usize = 1024;

/// The surer signs are tried first.
pub fn identify(bytes: &[u8]) -> Kind {
    let dck_faults = cartridge::dck_header_faults(bytes);
    let dump = cartridge::dump_address(bytes);
    if bytes.is_empty() {
        Kind::Empty
    } else if bytes.starts_with(tzx::SIGNATURE) {
        Kind::Tzx
    } else if let Some((_, name)) = SIGNATURES
        .iter()
        .find(|(signature, _)| bytes.starts_with(signature))
    {
        Kind::Unsupported(name)
    } else if dck_faults == Some(0) {
        Kind::Dck
    } else if text::is_text(bytes) {
        Kind::Text
    } else if let Some(address) = dump.filter(|_| bytes.len().is_multiple_of(SMALLEST_CHIP)) {
        Kind::Dump(address)
    } else if tap::is_tap(bytes) {
        Kind::Tap
    } else if dck_faults == Some(1) || cartridge::has_dck_size(bytes) {
        Kind::Dck
    } else {
        dump.map_or(Kind::Unknown, Kind::Dump)
    }
}
