//! Telling files apart by their content.

use sha1_smol::Sha1;

/// A SHA-1, which is the hash by which lists of ROMs know them.
pub type Digest = sha1_smol::Digest;

pub fn of(bytes: &[u8]) -> Digest {
    Sha1::from(bytes).digest()
}

/// The first eight bytes of the hash of all the parts, which is short enough for a file's name.
pub fn short(parts: impl IntoIterator<Item: AsRef<[u8]>>) -> u64 {
    let mut hash = Sha1::new();
    for part in parts {
        hash.update(part.as_ref());
    }
    let [a, b, c, d, e, f, g, h, ..] = hash.digest().bytes();
    u64::from_be_bytes([a, b, c, d, e, f, g, h])
}
