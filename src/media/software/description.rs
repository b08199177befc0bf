//! What a file holds, in words.

use super::{Content, Software};
use crate::basic;
use crate::formats::snapshot::{Snapshot, z80};
use crate::formats::tape::Tape;
use crate::formats::{Kind, cartridge};
use crate::machine::drive::Drive;
use crate::machine::tape::CLOCK_HZ;
use crate::machine::{CHUNK_SIZE, Chunk};
use crate::media::catalogue::{Catalogue, Entry};
use crate::media::snapshot_origin::Origin;
use crate::media::tape_index::{TapeIndex, minutes};

impl Software {
    pub fn describe(&self) -> Vec<String> {
        let details = match &self.content {
            Content::Tape(tape) => describe_tape(tape),
            Content::Listing(listings) => {
                let sizes = listings.iter().map(|listing| listing.program.len());
                sizes.map(|size| format!("program: {size} bytes")).collect()
            }
            Content::Disk(drive) => describe_disk(drive),
            Content::Cartridge(chunks) => describe_cartridge(chunks),
            Content::Screen(screen) => vec![format!("video mode: {}", screen.mode.0 & 7)],
            Content::Pokes(sets) => sets
                .iter()
                .map(|set| format!("POKEs: {}", set.name))
                .collect(),
            Content::Snapshot(snapshot) => describe_snapshot(snapshot),
        };
        [
            vec![format!("{}: {}", self.file.source, self.file.kind.name())],
            details,
        ]
        .concat()
    }
}

fn describe_tape(tape: &Tape) -> Vec<String> {
    let mut lines: Vec<String> = tape
        .notes
        .iter()
        .map(|note| format!("note: {}", note.replace('\n', " ")))
        .collect();
    let index = TapeIndex::of(&tape.segments);
    lines.extend(index.entries.iter().map(|entry| {
        let number = entry
            .number
            .map(|number| number.to_string())
            .unwrap_or_default();
        format!(
            "{number:>3} {:>6}  {}",
            minutes(index.times[entry.segment], CLOCK_HZ),
            entry.text
        )
    }));
    lines.push(format!("length: {}", minutes(index.length(), CLOCK_HZ)));
    lines.extend(tape.damage.iter().map(|damage| format!("damage: {damage}")));
    lines
}

fn describe_disk(drive: &Drive) -> Vec<String> {
    let (catalogue, disk) = (Catalogue::of_drive(drive), &drive.disk);
    let title = basic::to_text(disk.title.trim_ascii());
    let mut lines = Vec::from_iter((!title.is_empty()).then(|| format!("title: {title}")));
    let entries = catalogue.entries.iter();
    lines.extend(entries.clone().map(|entry| {
        let place = catalogue
            .place_at(entry.location)
            .map(|place| place.to_string());
        format!("{:>3}  {}", place.unwrap_or_default(), entry.describe())
    }));
    let whole = entries
        .clone()
        .filter(|entry| entry.file.data.is_ok())
        .count();
    lines.push(format!(
        "files: {}, of which {whole} whole",
        catalogue.entries.len()
    ));
    let faults = disk
        .damage
        .iter()
        .cloned()
        .chain(entries.filter_map(Entry::damage));
    lines.extend(faults.map(|fault| format!("damage: {fault}")));
    lines
}

fn describe_cartridge(chunks: &[Chunk]) -> Vec<String> {
    let describe = |chunk: &Chunk| {
        let bank = chunk.bank.name();
        let kind = if chunk.is_ram { "RAM" } else { "ROM" };
        let header = cartridge::describe_header(chunk)
            .map(|header| format!(", {header}"))
            .unwrap_or_default();
        format!(
            "{bank} chunk {} at 0x{:04X}: {kind}{header}",
            chunk.index,
            chunk.index * CHUNK_SIZE
        )
    };
    chunks.iter().map(describe).collect()
}

fn describe_snapshot(snapshot: &Snapshot) -> Vec<String> {
    let state = &snapshot.state;
    let halted = if state.registers.halted {
        ", halted"
    } else {
        ""
    };
    let rom = match &snapshot.partial_rom {
        Some(partial) => {
            let names = partial.needs.iter().map(|(name, _)| name.to_string());
            names.collect::<Vec<_>>().join(" and ")
        }
        None => Origin::of(snapshot).name().to_string(),
    };
    let lines = vec![
        format!("machine: {}", snapshot.model.name()),
        format!("runs on: {rom}"),
        format!(
            "PC 0x{:04X}, SP 0x{:04X}{halted}",
            state.registers.pc, state.registers.sp
        ),
        format!(
            "port F4 0x{:02X}, port FF 0x{:02X}",
            state.switched_chunks, state.control
        ),
    ];
    let disk = state
        .drive
        .as_ref()
        .map(|drive| format!("in the drive: {}", Kind::Disk(drive.disk.dos).name()));
    [
        lines,
        describe_cartridge(&state.cartridge),
        Vec::from_iter(disk),
        Vec::from_iter(
            snapshot
                .has_level_data
                .then(|| format!("note: {}", z80::LEVEL_DATA)),
        ),
    ]
    .concat()
}
