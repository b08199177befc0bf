//! Our own SZX block for the disk drive: the image, any files that it carries, and the DOS's state.

use std::sync::Arc;

use crate::formats::compressed::{deflate, inflate};
use crate::formats::reader::{Reader, word_bytes};
use crate::formats::{disk, limits};
use crate::machine::disk::{DiskFile, FileKind};
use crate::machine::drive::{DosStep, DosTask, Drive};

const MAX_SIZE: usize = 64 * limits::MB;
const MOST_ITEMS: u32 = 1 << 16;
/// A step or a kind of file is stored as its place here.
const STEPS: [DosStep; 7] = [
    DosStep::Idle,
    DosStep::Prefixed,
    DosStep::Evaluating,
    DosStep::Printing,
    DosStep::RemovingVariables,
    DosStep::MakingRoom,
    DosStep::Loading,
];
const KINDS: [FileKind; 5] = [
    FileKind::Program,
    FileKind::Numbers,
    FileKind::Characters,
    FileKind::Code,
    FileKind::Variables,
];

/// A count, and then each item after its length.
pub(super) fn list(items: &[impl AsRef<[u8]>]) -> Vec<u8> {
    let mut bytes = (items.len() as u32).to_le_bytes().to_vec();
    for item in items {
        bytes.extend((item.as_ref().len() as u32).to_le_bytes());
        bytes.extend(item.as_ref());
    }
    bytes
}

pub(super) fn read_list(bytes: &[u8]) -> Option<Vec<&[u8]>> {
    let mut rest = Reader(bytes);
    let count = rest.u32().filter(|&count| count <= MOST_ITEMS)?;
    let item = |_| rest.u32().and_then(|length| rest.take(length as usize));
    (0..count).map(item).collect()
}

fn read_owned<Item: for<'a> From<&'a [u8]>>(bytes: &[u8]) -> Option<Vec<Item>> {
    Some(read_list(bytes)?.into_iter().map(Item::from).collect())
}

fn place<Item: PartialEq>(all: &[Item], item: Item) -> u16 {
    all.iter().take_while(|listed| **listed != item).count() as u16
}

/// A saved file with its whole name, type and folder.
pub fn write_file(file: &DiskFile) -> Vec<u8> {
    let numbers = [place(&KINDS, file.kind), file.start, file.program_length];
    let data = file.data.as_deref().unwrap_or_default();
    list(&[
        &word_bytes(&numbers),
        &file.name,
        &list(&file.folders),
        data,
    ])
}

pub fn write(drive: &Drive) -> Vec<u8> {
    let (task, saved) = (&drive.task, drive.carried.iter().map(write_file));
    deflate(&list(&[
        &drive.disk.image[..],
        &list(&saved.collect::<Vec<_>>()),
        &list(&drive.folders),
        &word_bytes(&[
            place(&STEPS, task.step),
            task.interpreter,
            task.end,
            task.screen_output,
        ]),
        &task.bytes,
        &list(&task.blocks),
    ]))
}

pub fn read(packed: &[u8]) -> Option<Drive> {
    let bytes = inflate(packed, MAX_SIZE)?;
    let [image, saved, folders, numbers, text, blocks] = read_list(&bytes)?[..] else {
        return None;
    };
    let [step, interpreter, end, screen_output] = Reader(numbers).words()?;
    let saved = read_list(saved)?.into_iter().map(read_file);
    Some(Drive {
        carried: Arc::new(saved.collect::<Option<_>>()?),
        folders: read_owned(folders)?,
        task: DosTask {
            step: *STEPS.get(usize::from(step))?,
            interpreter,
            end,
            screen_output,
            bytes: text.to_vec(),
            blocks: read_owned(blocks)?,
        },
        ..Drive::new(disk::read(image).ok()?.into())
    })
}

pub fn read_file(bytes: &[u8]) -> Option<DiskFile> {
    let [numbers, name, folders, data] = read_list(bytes)?[..] else {
        return None;
    };
    let [kind, start, program_length] = Reader(numbers).words()?;
    Some(DiskFile {
        name: name.to_vec(),
        folders: read_owned(folders)?,
        kind: *KINDS.get(usize::from(kind))?,
        start,
        program_length,
        data: Ok(data.into()),
    })
}
