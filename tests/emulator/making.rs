//! Files in other people's formats, made from their parts.

use std::io::Write;

use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};

fn block(flag: u8, payload: &[u8]) -> Vec<u8> {
    let checksum = payload.iter().fold(flag, |checksum, byte| checksum ^ byte);
    [&[flag], payload, &[checksum]].concat()
}

fn in_tap(block: &[u8]) -> Vec<u8> {
    [&(block.len() as u16).to_le_bytes(), block].concat()
}

pub fn code_file(address: u16, bytes: &[u8]) -> Vec<u8> {
    tape_file(b"\x03code      ", [address, 0x8000], bytes)
}

/// A header and its data, as in a TAP.
pub fn tape_file(kind_and_name: &[u8; 11], parameters: [u16; 2], bytes: &[u8]) -> Vec<u8> {
    let header = [
        &kind_and_name[..],
        &(bytes.len() as u16).to_le_bytes(),
        &words(&parameters),
    ]
    .concat();
    [in_tap(&block(0, &header)), in_tap(&block(0xFF, bytes))].concat()
}

/// A TAP of the Warajevo emulator. Each block starts with its size, and gets its links here.
pub fn warajevo(blocks: &[Vec<u8>]) -> Vec<u8> {
    let long = |number: usize| (number as u32).to_le_bytes();
    let (mut file, mut previous) = ([long(12), long(0), [0xFF; 4]].concat(), 0);
    for block in blocks {
        let links = [long(previous), long(file.len() + 8 + block.len())];
        previous = file.len();
        file.extend([links.as_flattened(), block].concat());
    }
    let last = long(file.len());
    file[4..8].copy_from_slice(&last);
    [&file[..], &long(previous), &[0xFF; 4]].concat()
}

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    const VERSION: u16 = 20;
    const UTF_8: u16 = 1 << 11;
    const DEFLATE: u16 = 8;
    let long = |number: usize| (number as u32).to_le_bytes();
    let (mut members, mut directory) = (Vec::new(), Vec::new());
    for (name, bytes) in files {
        // A gzip has a header of ten bytes, the deflated data, their CRC and their size.
        let packed = gzip(bytes);
        let (data, trailer) = packed[10..].split_at(packed.len() - 18);
        let fields = [
            &words(&[VERSION, UTF_8, DEFLATE, 0, 0])[..],
            &trailer[..4],
            &long(data.len()),
            &trailer[4..],
            &words(&[name.len() as u16, 0]),
        ]
        .concat();
        let (name, offset) = (name.as_bytes(), long(members.len()));
        members.extend([b"PK\x03\x04", &fields[..], name, data].concat());
        let version = VERSION.to_le_bytes();
        directory.extend(
            [
                b"PK\x01\x02",
                &version[..],
                &fields,
                &[0; 10],
                &offset,
                name,
            ]
            .concat(),
        );
    }
    let count = files.len() as u16;
    let end = [
        b"PK\x05\x06",
        &words(&[0, 0, count, count])[..],
        &long(directory.len()),
        &long(members.len()),
        &[0; 2],
    ];
    [members, directory, end.concat()].concat()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
pub fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

pub fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// A part of a WAV, PZX, SZX or TZX: its tag, its length in 32 bits, and its body.
pub fn tagged(tag: &[u8], body: &[&[u8]]) -> Vec<u8> {
    let body = body.concat();
    [tag, &(body.len() as u32).to_le_bytes(), &body].concat()
}

/// Twelve hours of silence, which take no room on the disk and minutes to read.
#[cfg(target_os = "linux")]
pub fn long_recording(path: &std::path::Path) {
    let format = tagged(b"fmt ", &[&words(&[1, 1, 44_100, 0, 44_100, 0, 1, 8])]);
    let mut file = std::fs::File::create(path).unwrap();
    file.write_all(&[b"RIFF\0\0\0\0WAVE", &format[..], b"data\0\0\0\0"].concat())
        .unwrap();
    file.set_len(12 * 3600 * 44_100).unwrap();
}
