//! The cartridge that a BASIC program becomes: an AROS that starts by itself.

use anyhow::{Context, Result, bail, ensure};

use super::{Content, Software};
use crate::basic::{self, statements, tokens};
use crate::dialect::Dialect;
use crate::formats::cartridge::{self, AROS_HEADER_SIZE, AROS_START, BANK_SIZE, ERASED};
use crate::formats::tape::header::{self, CODE, Header, PROGRAM};
use crate::machine::Chunk;

/// Stands in place of a line number, after the last line.
const END_OF_PROGRAM: u8 = 0x80;
const ROOM: usize = BANK_SIZE - AROS_START;

impl Software {
    /// The cartridge in a snapshot or a cartridge's file, or one that is made of a listing or a tape.
    pub fn to_cartridge(&self, warnings: &mut Vec<String>) -> Result<Vec<Chunk>> {
        let source = &self.file.source;
        match &self.content {
            Content::Cartridge(chunks) => Ok(chunks.clone()),
            Content::Snapshot(snapshot) => {
                let chunks = snapshot.state.cartridge.clone();
                ensure!(!chunks.is_empty(), "{source}: it holds no cartridge");
                Ok(chunks)
            }
            Content::Listing(_) | Content::Tape(_) => {
                ensure!(
                    self.target.dialect == Dialect::Timex,
                    "{source}: a Spectrum cannot run a BASIC cartridge"
                );
                let blocks = self.tape()?.blocks();
                let files = header::files(&blocks).map(|file| {
                    let header = Header::from_block(&file[0])?;
                    let data = file.get(1).filter(|data| header.accepts(data))?;
                    Some((header.clone(), &data[1..=header.length.into()]))
                });
                let files: Option<Vec<_>> = files.collect();
                let image = files
                    .context("a cartridge cannot hold a block that is damaged or has no header")
                    .and_then(|files| image_of(&files, warnings));
                Ok(cartridge::read_dump(
                    &image.context(source.clone())?,
                    AROS_START,
                )?)
            }
            _ => Err(self.wrong_kind("and only a listing, a tape or a snapshot can become a .dck")),
        }
    }
}

/// The cartridge's bytes from its header on: one program, and then each CODE file at its own address.
fn image_of(files: &[(Header, &[u8])], warnings: &mut Vec<String>) -> Result<Vec<u8>> {
    let [(first @ Header { kind: PROGRAM, .. }, data), others @ ..] = files else {
        bail!("its first file is not a BASIC program");
    };
    let mut image = vec![0; AROS_HEADER_SIZE];
    image.extend(lines_of(first, data, warnings)?);
    image.push(END_OF_PROGRAM);
    ensure!(
        image.len() <= ROOM,
        "the program is {} bytes too long for a cartridge",
        image.len() - ROOM
    );
    let mut others = others.to_vec();
    others.sort_by_key(|(file, _)| file.start);
    for (file, data) in others {
        let (name, start, free) = (
            file.name(),
            usize::from(file.start),
            AROS_START + image.len(),
        );
        ensure!(
            file.kind == CODE,
            "a cartridge holds one program and its CODE, so it has no place for \"{name}\""
        );
        ensure!(
            start >= free && start + data.len() <= BANK_SIZE,
            "\"{name}\" is for address {start}, but the cartridge has room only from {free} to 65535"
        );
        image.resize(start - AROS_START, ERASED);
        image.extend(data);
        warnings.push(format!(
            "\"{name}\" is in the cartridge at {start}, where USR finds it but LOAD and PEEK do not"
        ));
    }
    let header = cartridge::basic_header(image.len());
    image[..AROS_HEADER_SIZE].copy_from_slice(&header);
    Ok(image)
}

/// A cartridge always starts at its first line, so a later start line needs a jump before that.
fn lines_of(file: &Header, data: &[u8], warnings: &mut Vec<String>) -> Result<Vec<u8>> {
    let program = basic::without_variables(&data[..data.len().min(file.program_length.into())]);
    let lines = basic::split_lines(program);
    let first = lines.first().and_then(|line| line.number());
    let first = first.context("the program has no lines")?;
    if program.len() < data.len() {
        warnings.push("a cartridge cannot hold saved variables, so they are left out".into());
    }
    let is_definition = |statement: &&[u8]| statement.starts_with(&[tokens::DEF_FN]);
    let mut defining = lines.iter().filter(|line| {
        statements::statements(line.text())
            .iter()
            .any(is_definition)
    });
    if let Some(line) = defining.find_map(|line| line.number()) {
        warnings.push(format!(
            "line {line} has a DEF FN, which FN does not find in a cartridge"
        ));
    }
    let Some(start) = file.start_line().filter(|&start| start > first) else {
        return Ok(program.into());
    };
    ensure!(
        first > 0,
        "a cartridge starts at its first line, and there is no room before line 0 for a jump to {start}"
    );
    warnings.push(format!(
        "a cartridge starts at its first line, so `0 GO TO {start}` is added, which RUN obeys too"
    ));
    let jump = basic::tokenize(&format!("0 GO TO {start}"), Dialect::Timex)?;
    Ok([&jump.program, program].concat())
}
