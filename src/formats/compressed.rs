//! Zip and gzip files, and the zlib streams within other formats.

use std::fmt::Display;
use std::io::{self, Read, Write};

use flate2::bufread::{DeflateDecoder, GzDecoder, ZlibDecoder, ZlibEncoder};
use flate2::write::DeflateEncoder;
use flate2::{Compression, Crc};
use rawzip::{
    CompressionMethod, ZipArchive, ZipArchiveWriter, ZipFileHeaderRecord, ZipSliceArchive,
};
use yore::code_pages::CP437;

use super::{limits, signatures};

const MAX_MEMBERS: usize = 65_535;
/// A closing record with the longest comment.
const LONGEST_ZIP_ENDING: u64 = 22 + 0xFFFF;
/// Some zips from Windows separate folders with backslashes.
const SEPARATORS: [char; 2] = ['/', '\\'];

/// Unpacks a file and any archives within it, under one limit on their total size and number.
#[derive(Default)]
pub struct Unpacker {
    unpacked: usize,
    members: usize,
}

fn too_many_members() -> io::Error {
    io::Error::other(format!("it holds over {MAX_MEMBERS} files"))
}

/// A name that is not UTF-8 is in the code page of MS-DOS.
fn decode_name(name: &[u8]) -> String {
    String::from_utf8(name.to_vec()).unwrap_or_else(|_| CP437.decode(name).into())
}

/// Desktops add hidden files to archives.
fn is_hidden(name: &str) -> bool {
    let is_hidden =
        |part: &str| part == "__MACOSX" || part.starts_with('.') && part != "." && part != "..";
    name.split(SEPARATORS).any(is_hidden)
}

fn damaged(cause: impl Display) -> io::Error {
    io::Error::other(format!("it is cut short or damaged ({cause})"))
}

impl Unpacker {
    fn unpack(&mut self, bytes: &mut Vec<u8>, source: impl Read) -> io::Result<()> {
        let room = limits::LARGE_FILE.saturating_sub(self.unpacked);
        let before = bytes.len();
        let read = limits::read_into(
            bytes,
            source.take(room as u64 + 1),
            limits::of_archive_member,
        );
        self.unpacked += bytes.len() - before;
        self.check_total().and(read)
    }

    /// Whether a limit on the whole has been passed.
    pub fn is_exhausted(&self) -> bool {
        self.unpacked > limits::LARGE_FILE || self.members > MAX_MEMBERS
    }

    fn check_total(&self) -> io::Result<()> {
        if self.unpacked > limits::LARGE_FILE {
            return Err(limits::exceeded(limits::LARGE_FILE));
        }
        Ok(())
    }

    /// Unpacks and joins a gzip file's members. Like `gzip`, it ignores any padding after them.
    pub fn gunzip(&mut self, mut packed: &[u8]) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        for _ in 0..MAX_MEMBERS {
            self.unpack(&mut bytes, GzDecoder::new(&mut packed))?;
            if !packed.starts_with(signatures::GZIP) {
                return Ok(bytes);
            }
        }
        Err(too_many_members())
    }

    /// Calls `take` with each file in a zip that is not hidden. An error in one does not affect the
    /// others.
    pub fn unzip(
        &mut self,
        packed: &[u8],
        mut take: impl FnMut(String, io::Result<Vec<u8>>),
    ) -> io::Result<()> {
        let archive = ZipArchive::from_slice(packed).map_err(damaged)?;
        if archive.entries_hint() > MAX_MEMBERS as u64 {
            return Err(too_many_members());
        }
        // Members that share their compressed bytes could cause unbounded work.
        let mut unclaimed = packed.len() as u64;
        for member in archive.entries() {
            self.members += 1;
            if self.members > MAX_MEMBERS {
                return Err(too_many_members());
            }
            let member = member.map_err(damaged)?;
            let name = decode_name(member.file_path().as_bytes());
            if is_hidden(&name) || name.ends_with(SEPARATORS) || member.mode().is_symlink() {
                continue;
            }
            let bytes = match unclaimed.checked_sub(member.compressed_size_hint()) {
                Some(rest) => {
                    unclaimed = rest;
                    self.unzip_member(&archive, &member)
                }
                None => Err(damaged("its files overlap")),
            };
            self.check_total()?;
            take(name, bytes);
        }
        Ok(())
    }

    fn unzip_member(
        &mut self,
        archive: &ZipSliceArchive<&[u8]>,
        member: &ZipFileHeaderRecord,
    ) -> io::Result<Vec<u8>> {
        if member.flags().is_encrypted() {
            return Err(io::Error::other("it needs a password, so unpack it first"));
        }
        let entry = archive.get_entry(member.wayfinder()).map_err(damaged)?;
        let mut bytes = Vec::new();
        match member.compression_method() {
            CompressionMethod::STORE => self.unpack(&mut bytes, entry.data())?,
            CompressionMethod::DEFLATE => {
                self.unpack(&mut bytes, DeflateDecoder::new(entry.data()))?
            }
            other => {
                let method = other.as_u16();
                return Err(io::Error::other(format!(
                    "it is packed by method {method}, not deflate, so unpack it first"
                )));
            }
        }
        // The check in `rawzip` would add a second table for CRCs to the web page.
        let mut crc = Crc::new();
        crc.update(&bytes);
        if crc.sum() != member.crc32() {
            return Err(damaged("its checksum is wrong"));
        }
        Ok(bytes)
    }
}

/// A zip is listed at its end, so it may follow a disk-spanning mark or a program that unpacks it.
pub fn ends_as_zip(bytes: &[u8]) -> bool {
    let archive = ZipArchive::with_max_search_space(LONGEST_ZIP_ENDING).locate_in_slice(bytes);
    archive.is_ok_and(|archive| archive.entries().next().is_some_and(|first| first.is_ok()))
}

/// A zip of these files, each given by its name and its bytes.
pub fn zip(files: &[(String, Vec<u8>)]) -> anyhow::Result<Vec<u8>> {
    let mut archive = ZipArchiveWriter::new(Vec::new());
    for (name, bytes) in files {
        let member = archive.new_file(name.as_str());
        let (mut entry, checksum) = member
            .compression_method(CompressionMethod::DEFLATE)
            .start()?;
        let mut writer = checksum.wrap(DeflateEncoder::new(&mut entry, Compression::fast()));
        writer.write_all(bytes)?;
        let (encoder, descriptor) = writer.finish()?;
        encoder.finish()?;
        entry.finish(descriptor)?;
    }
    Ok(archive.finish()?)
}

pub fn inflate(bytes: &[u8], limit: usize) -> Option<Vec<u8>> {
    limits::read(ZlibDecoder::new(bytes), |_| limit).ok()
}

/// Inflates a zlib stream, and keeps the start of one that is cut short, damaged, or over the limit.
pub fn inflate_partial(bytes: &[u8]) -> Vec<u8> {
    let mut inflated = Vec::new();
    let _ = limits::read_into(&mut inflated, ZlibDecoder::new(bytes), |_| limits::FILE);
    inflated
}

pub fn deflate(bytes: &[u8]) -> Vec<u8> {
    // Only a recorded tape is this large, and the best compression would take minutes for it.
    let effort = if bytes.len() > limits::MB {
        Compression::fast()
    } else {
        Compression::best()
    };
    let mut packed = Vec::new();
    ZlibEncoder::new(bytes, effort)
        .read_to_end(&mut packed)
        .expect("memory can always be read");
    packed
}
