//! Zip and gzip files, and the zlib streams within other formats.

use std::io::{self, Cursor, Read};

use flate2::Compression;
use flate2::read::{MultiGzDecoder, ZlibDecoder, ZlibEncoder};
use zip::ZipArchive;

use super::MAX_FILE_SIZE;

pub const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";
pub const GZIP_SIGNATURE: &[u8] = b"\x1F\x8B\x08";

fn read_at_most(source: impl Read, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        return Err(io::Error::other(format!(
            "it unpacks to over {limit} bytes"
        )));
    }
    Ok(bytes)
}

pub fn gunzip(bytes: &[u8]) -> io::Result<Vec<u8>> {
    read_at_most(MultiGzDecoder::new(bytes), MAX_FILE_SIZE)
}

/// Every file by name, without the hidden ones that desktops add.
pub fn unzip(bytes: &[u8]) -> io::Result<Vec<(String, Vec<u8>)>> {
    let mut archive = ZipArchive::new(Cursor::new(bytes))?;
    let mut files = Vec::new();
    let mut room = MAX_FILE_SIZE;
    for index in 0..archive.len() {
        let file = archive.by_index(index)?;
        let name = String::from_utf8_lossy(file.name_raw()).into_owned();
        let is_hidden =
            |part: &str| part == "__MACOSX" || part.starts_with('.') && part != "." && part != "..";
        if file.is_file() && !name.split('/').any(is_hidden) {
            let content = read_at_most(file, room)?;
            room -= content.len() as u64;
            files.push((name, content));
        }
    }
    files.sort();
    Ok(files)
}

pub fn inflate(bytes: &[u8], limit: usize) -> Option<Vec<u8>> {
    read_at_most(ZlibDecoder::new(bytes), limit as u64).ok()
}

pub fn deflate(bytes: &[u8]) -> Vec<u8> {
    read_at_most(ZlibEncoder::new(bytes, Compression::best()), MAX_FILE_SIZE)
        .expect("memory can always be read")
}

/// Keeps the start of a stream that is cut short or damaged.
pub fn inflate_what_is_there(bytes: &[u8], limit: usize) -> Vec<u8> {
    let mut inflated = Vec::new();
    // What was read before an error stays in the buffer.
    let _ = ZlibDecoder::new(bytes)
        .take(limit as u64)
        .read_to_end(&mut inflated);
    inflated
}
