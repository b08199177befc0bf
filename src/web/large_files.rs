//! Reading a large file in a worker, since a long recording takes many seconds to decode.

use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use anyhow::{Context, Result};
use wasm_bindgen::prelude::*;

use super::js_error;
use crate::formats::Kind;
use crate::formats::limits::{self, MB};
use crate::formats::tape::tzx;
use crate::formats::tape::wav::{self, Progress};
use crate::media::software::{Software, Target, Unpacked};
use crate::session::opening::opener::progress_text;

#[wasm_bindgen(typescript_custom_section)]
const LARGE_FILE: &str = "export interface LargeFile {
    size: number;
    read(start: number, end: number): Uint8Array;
    showProgress(text: string): void;
}";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "LargeFile")]
    pub type LargeFile;
    #[wasm_bindgen(method, getter)]
    fn size(this: &LargeFile) -> f64;
    #[wasm_bindgen(catch, method)]
    fn read(this: &LargeFile, start: f64, end: f64) -> Result<Vec<u8>, JsValue>;
    #[wasm_bindgen(method, js_name = showProgress)]
    fn show_progress(this: &LargeFile, text: &str);
}

/// A recording may be too large for memory, so it is read in parts.
struct FileReader<'a> {
    file: &'a LargeFile,
    position: u64,
}

impl Read for FileReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let start = self.position as f64;
        let bytes = self.file.read(start, start + buffer.len() as f64);
        let bytes = bytes.map_err(|_| io::Error::other("the browser cannot read it"))?;
        self.position += bytes.len() as u64;
        bytes.as_slice().read(buffer)
    }
}

impl Seek for FileReader<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::Current(step) => self.position.checked_add_signed(step),
            SeekFrom::End(step) => (self.file.size() as u64).checked_add_signed(step),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

/// What has become of a recording.
#[wasm_bindgen(getter_with_clone)]
pub struct Recording {
    /// A TZX, which opens at once, unless the recording is still compressed.
    #[wasm_bindgen(readonly)]
    pub bytes: Vec<u8>,
    /// The bytes are a FLAC, MP3 or Ogg file, out of any archive, for the browser to decode.
    #[wasm_bindgen(readonly, js_name = isCompressed)]
    pub is_compressed: bool,
    /// What the bytes cannot tell about the recording.
    #[wasm_bindgen(readonly)]
    pub warning: Option<String>,
}

/// Fails if the file cannot be opened. Gives nothing for a file that is no recording.
#[wasm_bindgen(js_name = decodeLargeFile)]
pub fn decode_large_file(name: &str, file: &LargeFile) -> Result<Option<Recording>, JsError> {
    decode(name.as_ref(), file).map_err(js_error)
}

/// Whether a file is a recording that the browser must decode, or an archive with one in it.
#[wasm_bindgen(js_name = holdsCompressedRecording)]
pub fn holds_compressed_recording(bytes: Vec<u8>) -> bool {
    Unpacked::of("".as_ref(), bytes).is_ok_and(|file| is_for_browser(file.kind))
}

/// Opus is refused, as it is on the desktop.
fn is_for_browser(kind: Kind) -> bool {
    matches!(kind, Kind::Recording(name) if name != wav::NAME && name != wav::OPUS_NAME)
}

fn decode(name: &Path, file: &LargeFile) -> Result<Option<Recording>> {
    let observer = |progress: Progress| {
        file.show_progress(&progress_text(name, Some(progress)));
        Ok(())
    };
    let mut reader = BufReader::with_capacity(4 * MB, FileReader { file, position: 0 });
    let cannot_read = || format!("{}: cannot read it", name.display());
    let software = if wav::is_wav(reader.fill_buf().with_context(cannot_read)?) {
        Software::from_wav(name, reader, Target::default(), &observer)?
    } else {
        let bytes = limits::read(reader, limits::of_file).with_context(cannot_read)?;
        let file = Unpacked::of(name, bytes)?;
        // A worker has no parser for a web page.
        if file.kind == Kind::Text {
            return Ok(None);
        }
        if is_for_browser(file.kind) {
            let alone = format!(
                "only {} is read; unpack the zip to open its other recordings",
                file.source
            );
            let has_others = !file.companions.is_empty();
            let warning = has_others.then_some(&alone).or(file.warnings.last());
            return Ok(Some(Recording {
                bytes: file.bytes,
                is_compressed: true,
                warning: warning.map(|text| format!("warning: {text}")),
            }));
        }
        Software::from_unpacked(file, Target::default(), None, &observer)?
    };
    if !matches!(software.file.kind, Kind::Recording(_)) {
        return Ok(None);
    }
    let tape = software.tape()?;
    Ok(Some(Recording {
        bytes: tzx::write(&tape.segments, software.target.clock_hz)
            .with_context(|| name.display().to_string())?,
        is_compressed: false,
        warning: (software.damage_warning())
            .or(software.file.warnings.last().cloned())
            .map(|text| format!("warning: {text}")),
    }))
}
