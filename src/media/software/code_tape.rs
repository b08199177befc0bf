//! The tape that bare machine code stands for: a loader in BASIC, and then the code.

use std::ops::Range;

use anyhow::{Context, Result, ensure};

use crate::basic;
use crate::dialect::Dialect;
use crate::formats::intel_hex::MachineCode;
use crate::formats::tape::header::{self, Header};
use crate::machine::{Block, RAM_START};
use crate::media::symbols;

const END_OF_SCREEN: usize = 0x5B00;
/// Below this address, even a Spectrum has no room for the loader under the code.
const LOWEST_CLEAR: usize = 24_000;
/// Each file prints its name, and too many would scroll the screen.
const MOST_FILES: usize = 8;

/// Reads what follows the `@` of `code.bin@ADDRESS` or `code.bin@ADDRESS,START`.
pub fn addresses(text: &str) -> Option<(u16, Option<u16>)> {
    let address = |text: &str| u16::try_from(symbols::number(text)?).ok();
    Some(match text.split_once(',') {
        Some((first, start)) => (address(first)?, Some(address(start)?)),
        None => (address(text)?, None),
    })
}

/// The stretches of memory that hold the code. If there are too many, the shortest gaps are filled.
fn stretches(memory: &[Option<u8>]) -> Vec<Range<usize>> {
    let filled = (0..memory.len()).filter(|&address| memory[address].is_some());
    let mut stretches: Vec<Range<usize>> = Vec::new();
    for address in filled {
        match stretches.last_mut() {
            Some(last) if last.end == address => last.end += 1,
            _ => stretches.push(address..address + 1),
        }
        if stretches.len() > MOST_FILES {
            let gap = |&index: &usize| stretches[index].start - stretches[index - 1].end;
            let index = (1..stretches.len()).min_by_key(gap).unwrap_or(1);
            stretches[index - 1].end = stretches.remove(index).end;
        }
    }
    stretches
}

/// The loader protects the code with CLEAR, loads it, and calls it with USR.
pub fn blocks(name: &str, code: &MachineCode) -> Result<Vec<Block>> {
    let (name, stretches) = (basic::encode_name(name), stretches(&code.memory));
    let lowest = stretches.first().context("it holds no code")?.start;
    ensure!(
        lowest >= RAM_START.into(),
        "address {lowest} is in the ROM, where nothing can be loaded"
    );
    let mut starts = stretches.iter().map(|stretch| stretch.start);
    let above_basic = starts.find(|&start| start >= LOWEST_CLEAR);
    let start = code
        .start
        .map(usize::from)
        .or(above_basic)
        .unwrap_or(lowest);
    // The empty PRINT sends the code's own printing to the upper screen.
    let loader = format!(
        "10 {}{}{}RANDOMIZE USR {start}",
        above_basic.map_or(String::new(), |first| format!("CLEAR {}:", first - 1)),
        "LOAD \"\"CODE:".repeat(stretches.len()),
        if lowest < END_OF_SCREEN {
            ""
        } else {
            "CLS:PRINT;:"
        },
    );
    let loader = basic::tokenize(&loader, Dialect::Timex)?.program;
    let mut blocks = header::program_blocks(&name, Some(10), &loader, &[]).to_vec();
    for stretch in stretches {
        let bytes: Vec<u8> = code.memory[stretch.clone()]
            .iter()
            .map(|byte| byte.unwrap_or(0))
            .collect();
        blocks.extend(Header::of_code(&name, stretch.start as u16, &bytes).with_data(&bytes));
    }
    Ok(blocks)
}
