//! The signatures of archives and of recordings, which decide a file's size limit as well as its reader.

mod mp3;

pub use mp3::has_frames_near_start as has_mp3_frames;

pub const ZIP: &[u8] = b"PK\x03\x04";
/// A zip with no file in it consists of its closing record alone.
pub const EMPTY_ZIP: &[u8] = b"PK\x05\x06";
pub const GZIP: &[u8] = b"\x1F\x8B\x08";
/// How many of a file's first bytes [`is_wav`] needs.
pub const WAV_SIZE: usize = 12;
/// With the version of the page's layout, which no text would have after these letters.
pub const OGG: &[u8] = b"OggS\0";

pub const WAV_NAME: &str = "a WAV recording";
pub const FLAC_NAME: &str = "a FLAC recording";
pub const MP3_NAME: &str = "an MP3 recording";
pub const OPUS_NAME: &str = "an Opus recording";

/// An Ogg file's first packet says what it holds, and follows a page header of this size.
const OGG_HEADER_SIZE: usize = 28;
const OGG_CODECS: [(&[u8], &str); 3] = [
    (b"\x01vorbis", "an Ogg Vorbis recording"),
    (b"\x7FFLAC", "an Ogg FLAC recording"),
    (b"OpusHead", OPUS_NAME),
];
/// The size of an ID3v2 tag's header, and of its optional footer.
const ID3_HEADER_SIZE: usize = 10;
const ID3_HAS_FOOTER: u8 = 0x10;

pub fn is_wav(bytes: &[u8]) -> bool {
    matches!(bytes.get(..4), Some(b"RIFF" | b"RF64")) && bytes.get(8..WAV_SIZE) == Some(b"WAVE")
}

/// The letters are followed by the header of a STREAMINFO block, which may be marked as the last.
pub fn is_flac(bytes: &[u8]) -> bool {
    matches!(bytes, [b'f', b'L', b'a', b'C', 0 | 0x80, ..])
}

/// The size of the ID3v2 tag that `bytes` start with. The tag gives it in digits of seven bits.
fn id3_size(bytes: &[u8]) -> Option<usize> {
    let [b'I', b'D', b'3', 2..=4, 0, flags, digits @ ..] =
        *bytes.first_chunk::<ID3_HEADER_SIZE>()?
    else {
        return None;
    };
    let add = |size: usize, digit: u8| (digit < 0x80).then_some(size << 7 | usize::from(digit));
    let headers = if flags & ID3_HAS_FOOTER == 0 { 1 } else { 2 };
    Some(digits.into_iter().try_fold(0, add)? + headers * ID3_HEADER_SIZE)
}

/// What follows any ID3v2 tags.
pub fn skip_id3(mut bytes: &[u8]) -> &[u8] {
    while let Some(size) = id3_size(bytes) {
        bytes = bytes.get(size..).unwrap_or_default();
    }
    bytes
}

/// The format of a recording that starts with these bytes, in words. An MP3 with no ID3 tag has no
/// signature, and is left to [`has_mp3_frames`].
pub fn recording(bytes: &[u8]) -> Option<&'static str> {
    let sound = skip_id3(bytes);
    if is_wav(bytes) {
        Some(WAV_NAME)
    } else if is_flac(sound) {
        Some(FLAC_NAME)
    } else if sound.starts_with(OGG) {
        let packet = sound.get(OGG_HEADER_SIZE..).unwrap_or_default();
        let mut codecs = OGG_CODECS.iter();
        let codec = codecs.find(|(signature, _)| packet.starts_with(signature));
        Some(codec.map_or("an Ogg recording", |&(_, name)| name))
    } else {
        id3_size(bytes).map(|_| MP3_NAME)
    }
}

/// Whether a file that starts with these bytes may be as large as a recording.
pub fn is_recording(bytes: &[u8]) -> bool {
    recording(bytes).is_some() || mp3::starts_with_frames(bytes)
}
