//! A tape that is wound to its first program, which will start by itself.

use std::path::Path;

use anyhow::{Result, anyhow, bail};

use crate::basic;
use crate::formats::tap::{self, Block, ProgramHeader, Tape};
use crate::formats::{self, Kind, text};

pub struct Program {
    /// The file's name, for messages.
    pub source: String,
    pub blocks: Vec<Block>,
    /// How many of the blocks have played once the program is in memory.
    pub loaded_after: usize,
    pub warning: Option<String>,
}

impl Program {
    pub fn first_on(Tape { mut blocks, damage }: Tape, source: String) -> Result<Self> {
        let headers: Vec<(usize, ProgramHeader)> = blocks
            .iter()
            .enumerate()
            .filter_map(|(index, block)| Some((index, ProgramHeader::from_block(block)?)))
            .collect();
        let loadable = headers.iter().find(|(index, header)| {
            blocks
                .get(index + 1)
                .is_some_and(|data| header.accepts(data))
        });
        let Some((index, header)) = loadable else {
            match (damage.first(), headers.first()) {
                (Some(damage), _) => bail!("{source}: no program can be loaded: {damage}"),
                (None, Some((index, _))) => {
                    bail!(
                        "{source}: no program can be loaded: the header in block {} lacks its data",
                        index + 1
                    )
                }
                (None, None) => bail!("{source}: the tape holds no BASIC program"),
            }
        };
        blocks[*index] = ProgramHeader {
            start_line: header.start_line.or(Some(0)),
            ..header.clone()
        }
        .to_block();

        let mut faults: Vec<String> = damage
            .first()
            .map(ToString::to_string)
            .into_iter()
            .collect();
        if damage.len() > 1 {
            faults.push(format!("{} blocks are damaged in all", damage.len()));
        }
        // LOAD "" would stop with an error at an earlier, broken program, so wind past it.
        let start = if headers[0].0 < *index { *index } else { 0 };
        if start > 0 {
            faults.push(format!(
                "the first program that can be loaded is at block {}",
                index + 1
            ));
        }
        let warning = (!faults.is_empty()).then(|| format!("{source}: {}", faults.join("; ")));
        Ok(Self {
            source,
            blocks: blocks.split_off(start),
            loaded_after: index + 2 - start,
            warning,
        })
    }
}

/// Makes a tape of the listing `bytes`, read from `path`, which also gives its default name.
pub fn tokenize(
    path: &Path,
    bytes: &[u8],
    name: Option<&str>,
    start_line: Option<u16>,
) -> Result<Vec<Block>> {
    let source = path.display();
    match formats::identify(bytes) {
        Kind::Text => {}
        Kind::Empty => bail!("{source}: the file is empty"),
        Kind::Tap | Kind::Tzx => bail!("{source}: this is a tape, not a listing"),
        Kind::Dck | Kind::Dump(_) => bail!("{source}: this is a cartridge, not a listing"),
        Kind::Unsupported(what) => {
            bail!(
                "{source}: this is {what}; only TAP and TZX tapes, listings and cartridges can be opened"
            )
        }
        Kind::Unknown => bail!("{source}: this is not a tape, a listing or a cartridge"),
    }
    let program =
        basic::tokenize(&text::decode(bytes)).map_err(|error| anyhow!("{source}:{error}"))?;
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    Ok(tap::program_blocks(
        &basic::encode_name(name.unwrap_or(&stem)),
        start_line,
        &program,
    ))
}
