//! Identifies a file's format by its content.

use super::snapshot::{sna, szx, z80};
use super::tape::{csw, pzx, tap, tzx, warajevo};
use super::{cartridge, compressed, disk, intel_hex, limits, pok, scr, signatures, text};
use crate::machine::disk::Dos;

/// The size of a dump of whole ROM chips is a multiple of this.
const SMALLEST_CHIP: usize = 1024;

/// A file's format. Of several files in an archive, the one whose kind comes first here is opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Tzx,
    Tap,
    Pzx,
    Warajevo,
    Disk(Dos),
    Dck,
    Szx,
    Z80,
    Sna,
    Csw,
    /// A recording of sound, with the name of its format.
    Recording(&'static str),
    /// A raw cartridge, with the address that it belongs at.
    Dump(usize),
    Zip,
    Gzip,
    Text,
    IntelHex,
    Scr,
    Pok,
    /// A format that is recognised but cannot be opened, with its name.
    Unsupported(&'static str),
    /// A format that may hold a listing but cannot be read, with its name.
    Document(&'static str),
    Empty,
    Unknown,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Tzx => "a TZX tape",
            Self::Tap => "a TAP tape",
            Self::Pzx => "a PZX tape",
            Self::Warajevo => "a Warajevo tape",
            Self::Disk(Dos::Larken) => "a Larken disk",
            Self::Disk(Dos::Oliger) => "an Oliger disk",
            Self::Disk(Dos::Aerco) => "an AERCO disk",
            Self::Disk(Dos::Tos) => "a TOS disk",
            Self::Dck => "a DCK cartridge",
            Self::Szx => "an SZX snapshot",
            Self::Z80 => "a Z80 snapshot",
            Self::Sna => "an SNA snapshot",
            Self::Csw => "a CSW recording",
            Self::Dump(_) => "a raw cartridge",
            Self::Zip => "a zip archive",
            Self::Gzip => "a gzip archive",
            Self::Scr => "a screen",
            Self::Text => "a listing",
            Self::IntelHex => "machine code in Intel HEX",
            Self::Pok => "a POK file",
            Self::Recording(name) | Self::Unsupported(name) | Self::Document(name) => name,
            Self::Empty => "an empty file",
            Self::Unknown => "an unknown kind of file",
        }
    }
}

const WEB_ARCHIVE: &str = "a web archive";

const SIGNATURES: &[(&[u8], Kind)] = &[
    (tzx::SIGNATURE, Kind::Tzx),
    (pzx::SIGNATURE, Kind::Pzx),
    (csw::SIGNATURE, Kind::Csw),
    (szx::SIGNATURE, Kind::Szx),
    (signatures::ZIP, Kind::Zip),
    (signatures::EMPTY_ZIP, Kind::Zip),
    (signatures::GZIP, Kind::Gzip),
    (b"{\\rtf", Kind::Document("an RTF document")),
    (b"From: <Saved by", Kind::Document(WEB_ARCHIVE)),
    (b"MIME-Version:", Kind::Document(WEB_ARCHIVE)),
    (b"bplist00", Kind::Document(WEB_ARCHIVE)),
    (b"\x89PNG", Kind::Unsupported("a PNG picture")),
    (b"GIF89a", Kind::Unsupported("a GIF picture")),
    (b"%PDF-", Kind::Unsupported("a PDF document")),
    (b"BZh9", Kind::Unsupported("a bzip2 archive")),
    (b"7z\xBC\xAF", Kind::Unsupported("a 7-Zip archive")),
];

pub fn identify(bytes: &[u8]) -> Kind {
    let signed = SIGNATURES
        .iter()
        .find(|(signature, _)| bytes.starts_with(signature));
    match signed {
        Some(&(_, kind)) => kind,
        None if bytes.is_empty() => Kind::Empty,
        None if let Some(name) = signatures::recording(bytes) => Kind::Recording(name),
        None if intel_hex::is_intel_hex(bytes) => Kind::IntelHex,
        None if !scr::is_all_one_byte(bytes) && text::is_text(bytes) => {
            let is_pok = bytes.len() <= limits::TEXT && pok::is_pok(&text::decode(bytes));
            if is_pok { Kind::Pok } else { Kind::Text }
        }
        None => identify_by_structure(bytes),
    }
}

/// Identifies a binary file that has no signature. The strongest evidence is tried first.
fn identify_by_structure(bytes: &[u8]) -> Kind {
    let tap = tap::evidence(bytes);
    if tap.is_valid && tap.has_standard_block {
        return Kind::Tap;
    }
    if warajevo::is_warajevo(bytes) {
        return Kind::Warajevo;
    }
    match disk::identify(bytes) {
        Some(disk::DiskFormat::Readable(dos)) => return Kind::Disk(dos),
        Some(disk::DiskFormat::Foreign(name)) => return Kind::Unsupported(name),
        None => {}
    }
    if cartridge::is_valid_dck(bytes) {
        return Kind::Dck;
    }
    if compressed::ends_as_zip(bytes) {
        return Kind::Zip;
    }

    // A picture may repeat a few bytes that look like a frame's header, so a size counts for more.
    let has_fixed_size = sna::SIZES.contains(&bytes.len()) || scr::is_size(bytes.len());
    if !has_fixed_size && !tap.is_valid && signatures::has_mp3_frames(bytes) {
        return Kind::Recording(signatures::MP3_NAME);
    }

    let dump = cartridge::dump_address(bytes);
    let is_exact_dump = || dump.is_some_and(|address| cartridge::matches_header(bytes, address));
    let by_size = match bytes.len() {
        size if sna::SIZES.contains(&size) => Some(Kind::Sna),
        size if scr::is_size(size) && !is_exact_dump() => Some(Kind::Scr),
        _ => None,
    };
    // A Z80 file is read in full only if its size suggests another format. Reading it accounts for
    // every byte, which is stronger evidence than a size.
    if z80::is_z80(bytes) && (by_size.is_none() || z80::read(bytes).is_ok()) {
        return Kind::Z80;
    }
    if let Some(kind) = by_size {
        return kind;
    }

    // A damaged file gets the likeliest format, so that its reader can say what is wrong.
    match (cartridge::dck_header_faults(bytes), dump) {
        (Some(0), _) => Kind::Dck,
        (_, Some(address)) if bytes.len().is_multiple_of(SMALLEST_CHIP) => Kind::Dump(address),
        _ if tap.is_valid || tap.has_standard_block => Kind::Tap,
        (Some(1), _) => Kind::Dck,
        _ if cartridge::has_dck_size(bytes) => Kind::Dck,
        (_, Some(address)) => Kind::Dump(address),
        (_, None) => Kind::Unknown,
    }
}
