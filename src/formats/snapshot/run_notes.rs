//! Our own SZX block for a run or a quick save in the store. A snapshot for others never has it.

use crate::formats::reader::Reader;

/// How the tape or the disk came to be in the machine.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Arrival {
    /// The running program was started from it.
    #[default]
    Launched,
    Inserted,
    /// An earlier program was started from it.
    LeftIn,
}

/// An arrival is stored as its place here.
const ARRIVALS: [Arrival; 3] = [Arrival::Launched, Arrival::Inserted, Arrival::LeftIn];

/// What a run needs besides the machine, in order to go on as the same run.
#[derive(Clone, Default)]
pub struct RunNotes {
    pub tape: Arrival,
    pub disk: Arrival,
    /// How many segments at the end of the tape are the user's files.
    pub recorded: usize,
    pub has_been_at_prompt: bool,
    /// The short hash and the name of a cartridge whose RAM is kept.
    pub battery: Option<(u64, String)>,
}

pub fn write(notes: &RunNotes) -> Vec<u8> {
    let mut bytes = vec![
        notes.tape as u8,
        notes.disk as u8,
        notes.has_been_at_prompt.into(),
    ];
    bytes.extend((notes.recorded as u32).to_le_bytes());
    if let Some((id, name)) = &notes.battery {
        bytes.extend(id.to_le_bytes());
        bytes.extend(name.bytes());
    }
    bytes
}

pub fn read(mut body: Reader) -> Option<RunNotes> {
    let [tape, disk, has_been_at_prompt] = body.array()?;
    Some(RunNotes {
        tape: *ARRIVALS.get(usize::from(tape))?,
        disk: *ARRIVALS.get(usize::from(disk))?,
        has_been_at_prompt: has_been_at_prompt != 0,
        recorded: body.u32()? as usize,
        battery: body
            .u64()
            .map(|id| (id, String::from_utf8_lossy(body.0).into())),
    })
}
