//! The same bytes load through every kind of block, whichever level the block ends on.

use fastrand::Rng;

use crate::making::{code_file, tagged, warajevo, words, zlib};
use crate::support::{Desk, genuine_rom};

/// The T-states of a sample at 44.1 kHz.
const SAMPLE: u16 = 80;
const SAMPLES_PER_MILLISECOND: usize = 44;
const TZX: &[u8] = b"ZXTape!\x1A\x01\x14";
/// The pulses of a pilot tone, of the two syncs, of a 0 and of a 1.
const STANDARD: [u16; 5] = [2168, 667, 735, 855, 1710];
const TURBO: [u16; 5] = [1400, 400, 400, 500, 1000];
const PILOTS: u16 = 1001;
const SIZE: usize = 12;

/// Reads a flag and `SIZE` bytes to 49999, and then the checksum. It times both pulses of each bit.
const TURBO_LOADER: &str = "di | ld hl,49999 | ld e,14 | ld c,0
    tone: ld d,0
    more: call edge | ld a,b | cp 22 | jr c,tone | dec d | jr nz,more
    sync: call edge | ld a,b | cp 22 | jr nc,sync | call edge
    byte: ld (hl),1
    next: call edge | call poll | ld a,35 | cp b | rl (hl) | jr nc,next | inc hl | dec e | jr nz,byte | ei | ret
    edge: ld b,0
    poll: inc b | in a,($FE) | xor c | and $40 | jr z,poll | xor c | ld c,a | ret";

struct Signal<'a> {
    block: &'a [u8],
    timings: [u16; 5],
    starts_high: bool,
    /// In milliseconds. In a recording, the last pulse runs on for this long with no edge.
    pause: u16,
}

fn packed(levels: &[bool]) -> Vec<u8> {
    let byte = |bits: &[bool]| {
        (0..bits.len())
            .map(|at| u8::from(bits[at]) << (7 - at))
            .sum()
    };
    levels.chunks(8).map(byte).collect()
}

fn after_length(bytes: &[u8]) -> Vec<u8> {
    [&(bytes.len() as u32).to_le_bytes()[..3], bytes].concat()
}

impl Signal<'_> {
    fn pulses(&self) -> Vec<u16> {
        let bit = |at: usize| usize::from(self.block[at / 8] >> (7 - at % 8) & 1);
        let data = (0..8 * self.block.len()).flat_map(|at| [self.timings[3 + bit(at)]; 2]);
        let pilot = vec![self.timings[0]; PILOTS.into()];
        [&pilot, &self.timings[1..3], &data.collect::<Vec<_>>()].concat()
    }

    fn samples(&self) -> Vec<u8> {
        let samples = |pulse: &u16| ((pulse + SAMPLE / 2) / SAMPLE) as u8;
        self.pulses().iter().map(samples).collect()
    }

    fn levels(&self) -> Vec<bool> {
        let pulses = self.samples().into_iter().enumerate();
        let levels =
            |(at, count): (usize, u8)| vec![self.starts_high != (at % 2 == 1); count.into()];
        pulses.flat_map(levels).collect()
    }

    fn recording(&self) -> Vec<bool> {
        let mut levels = self.levels();
        let length = levels.len() + SAMPLES_PER_MILLISECOND * usize::from(self.pause);
        levels.resize(length, levels[levels.len() - 1]);
        levels
    }

    fn in_tzx(&self, id: u8) -> Vec<u8> {
        let [pilot, sync_1, sync_2, zero, one] = self.timings;
        let (block, pause) = (self.block, words(&[self.pause]));
        let bytes = [&[8], &pause[..], &after_length(block)].concat();
        let blocks = match id {
            0x10 => [&[id], &pause[..], &words(&[block.len() as u16]), block].concat(),
            0x11 => [vec![id], words(&self.timings), words(&[PILOTS]), bytes].concat(),
            0x13 => {
                let part = |pulses: &[u16]| [vec![id, pulses.len() as u8], words(pulses)].concat();
                let mut parts: Vec<u8> = self.pulses().chunks(255).flat_map(part).collect();
                parts.extend([&[0x20], &pause[..]].concat());
                parts
            }
            0x14 => {
                let tone = [vec![0x12], words(&[pilot, PILOTS])].concat();
                let syncs = [vec![0x13, 2], words(&[sync_1, sync_2])].concat();
                [tone, syncs, vec![id], words(&[zero, one]), bytes].concat()
            }
            0x15 => {
                let levels = self.levels();
                let used = vec![((levels.len() - 1) % 8 + 1) as u8];
                let samples = after_length(&packed(&levels));
                [vec![id], words(&[SAMPLE]), pause, used, samples].concat()
            }
            0x18 => {
                let count = (self.samples().len() as u32).to_le_bytes();
                tagged(
                    &[id],
                    &[&pause, b"\x44\xAC\0\x02", &count, &zlib(&self.samples())],
                )
            }
            _ => {
                let counts = words(&[2, 0, 0x0202, 8 * block.len() as u16, 0, 0x0202]);
                let symbol = |first, second| [vec![0], words(&[first, second])].concat();
                let tones = [symbol(pilot, 0), symbol(sync_1, sync_2)].concat();
                let runs = [vec![0], words(&[PILOTS]), vec![1], words(&[1])].concat();
                let bits = [symbol(zero, zero), symbol(one, one)].concat();
                tagged(&[id], &[&pause, &counts, &tones, &runs, &bits, block])
            }
        };
        [tagged(&[0x2B], &[&[self.starts_high.into()]]), blocks].concat()
    }

    /// The data has no tail pulse, and the pause is low whatever the level before it.
    fn in_pzx(&self, has_data_block: bool) -> Vec<u8> {
        let (pulses, [.., zero, one]) = (self.pulses(), self.timings);
        let count = if has_data_block {
            usize::from(PILOTS) + 2
        } else {
            pulses.len()
        };
        let start = vec![0; 2 * usize::from(self.starts_high)];
        let mut blocks = tagged(b"PULS", &[&start, &words(&pulses[..count])]);
        if has_data_block {
            let (bits, level) = (8 * self.block.len() as u16, u16::from(!self.starts_high));
            let fields = words(&[bits, level << 15, 0, 0x0202, zero, zero, one, one]);
            blocks.extend(tagged(b"DATA", &[&fields, self.block]));
        }
        let pause = 3500 * u32::from(self.pause);
        [blocks, tagged(b"PAUS", &[&pause.to_le_bytes()])].concat()
    }
}

/// The signals in every kind of file and block that can hold them, each after a name for it.
fn files(signals: &[Signal]) -> Vec<(String, Vec<u8>)> {
    let joined = |start: &[u8], part: &dyn Fn(&Signal) -> Vec<u8>| {
        [start.to_vec(), signals.iter().flat_map(part).collect()].concat()
    };
    let mut files = Vec::new();
    for id in [0x10, 0x11, 0x13, 0x14, 0x15, 0x18, 0x19] {
        if id != 0x10 || signals[0].timings == STANDARD {
            files.push((
                format!("{id:x}.tzx"),
                joined(TZX, &|signal| signal.in_tzx(id)),
            ));
        }
    }
    for (name, has_data_block) in [("pulses.pzx", false), ("data.pzx", true)] {
        let start = tagged(b"PZXT", &[b"\x01\0"]);
        files.push((
            name.into(),
            joined(&start, &|signal| signal.in_pzx(has_data_block)),
        ));
    }

    let levels: Vec<bool> = signals.iter().flat_map(Signal::recording).collect();
    let mut csw = b"Compressed Square Wave\x1A\x01\x01\x44\xAC\x01".to_vec();
    csw.extend([levels[0].into(), 0, 0, 0]);
    for pulse in levels.chunk_by(|a, b| a == b) {
        csw.extend([&[0], &(pulse.len() as u32).to_le_bytes()[..]].concat());
    }
    let format = tagged(b"fmt ", &[&words(&[1, 1, 44_100, 0, 44_100, 0, 1, 8])]);
    let samples: Vec<u8> = levels
        .iter()
        .map(|&is_high| if is_high { 200 } else { 56 })
        .collect();
    let wav = tagged(b"RIFF", &[b"WAVE", &format, &tagged(b"data", &[&samples])]);
    let part = |levels: &[bool]| {
        let (bytes, flag) = (packed(levels), 0x18 | ((levels.len() - 1) % 8) as u8);
        let size = bytes.len() as u16;
        [words(&[0xFFFE]), vec![flag], words(&[size, size, 0]), bytes].concat()
    };
    let parts: Vec<Vec<u8>> = levels.chunks(9001).map(part).collect();
    files.extend([
        ("a.csw".into(), csw),
        ("a.wav".into(), wav),
        ("samples.tap".into(), warajevo(&parts)),
    ]);
    files
}

#[test]
fn the_same_bytes_load_through_every_kind_of_block_at_both_ending_levels() {
    let (desk, mut random) = (Desk::new(), Rng::with_seed(2068));
    let turbo_loader = desk.assemble_as_pokes(TURBO_LOADER);
    desk.write(
        "turbo.bas",
        format!("10 {turbo_loader}RANDOMIZE USR 40000\n"),
    );
    desk.write("rom.bas", "10 PAUSE 30: LOAD \"\" CODE\n");
    for case in 0..8 {
        let [is_turbo, starts_high, has_pause] = [1, 2, 4].map(|bit| case & bit != 0);
        let data: Vec<u8> = (0..SIZE).map(|_| random.u8(..)).collect();
        let tap = code_file(50000, &data);
        let (header, block) = (&tap[2..21], &tap[23..]);
        let signal = |block, pause| Signal {
            block,
            timings: if is_turbo { TURBO } else { STANDARD },
            starts_high,
            pause,
        };
        let signals = [
            signal(header, 100),
            signal(block, 100 * u16::from(has_pause)),
        ];
        let (loader, signals, wanted) = match is_turbo {
            true => ("turbo.bas", &signals[1..], &block[1..]),
            false => ("rom.bas", &signals[..], &data[..]),
        };
        let wanted: Vec<String> = wanted.iter().map(u8::to_string).collect();
        let mut script = String::new();
        for (name, bytes) in files(signals) {
            desk.write(&name, bytes);
            let written = format!("{name}.{}", if random.bool() { "wav" } else { "tzx" });
            desk.convert(&name, &written);
            for name in [name, written] {
                script += &format!("open {loader}\ninsert {name}\nuntil \"0 OK\" 900\n");
                script += &format!("expect-memory 50000 {}\n", wanted.join(" "));
            }
        }
        let outcome = desk.run(&["--real-tape"], &script);
        let is_fine = outcome.status == 0 && outcome.messages.is_empty();
        assert!(is_fine, "case {case}: {}\n{script}", outcome.messages);
    }
}

#[test]
fn a_block_with_no_pause_ends_with_an_edge_whichever_level_the_next_one_sets() {
    let (desk, tap) = (Desk::new(), code_file(50000, &[7]));
    for (id, starts_high) in [(0x11, false), (0x11, true), (0x15, false), (0x15, true)] {
        let signal = |block, starts_high| Signal {
            block,
            timings: STANDARD,
            starts_high,
            pause: 0,
        };
        let header = signal(&tap[2..21], false).in_tzx(0x10);
        desk.write(
            "a.tzx",
            [TZX, &header, &signal(&tap[23..], starts_high).in_tzx(id)].concat(),
        );
        desk.run(
            &["a.tzx", "--real-tape"],
            "until \"0 OK\"\nexpect-memory 50000 7",
        )
        .succeeded();
    }
}

/// A program, a turbo block of ten seconds that is of no use to it, and then the file that it wants.
fn tape_with_a_block_to_pass(desk: &Desk, listing: &str) {
    let mut junk = vec![0; 3500];
    Rng::with_seed(5).fill(&mut junk);
    let turbo = Signal {
        block: &junk,
        timings: [1200, 400, 400, 400, 800],
        starts_high: false,
        pause: 1000,
    };
    desk.make_tape("first", listing);
    desk.write("last.tap", code_file(50000, &[40]));
    let [first, last] = ["first", "last"].map(|name| desk.convert(&format!("{name}.tap"), "a.tzx"));
    desk.write(
        "a.tzx",
        [&first, &turbo.in_tzx(0x11), &last[TZX.len()..]].concat(),
    );
}

#[test]
fn the_tape_runs_on_while_a_loader_waits_to_listen_again() {
    // Waits a second after an edge, and starts again unless it then hears a standard pilot's pulse.
    let search = "di | ld c,0
        again: call edge | ld hl,1000 | wait: djnz wait | dec hl | ld a,h | or l | jr nz,wait
        call edge | call edge | call edge | ld a,b | cp 48 | jr c,again | cp 62 | jr nc,again | ei | ret
        edge: ld b,0
        poll: inc b | in a,($FE) | xor c | and $40 | jr z,poll | xor c | ld c,a | ret";
    let desk = Desk::new();
    let pokes = desk.assemble_as_pokes(search);
    let listing =
        format!("10 {pokes}RANDOMIZE USR 40000: LOAD \"\" CODE: PRINT \"got \";PEEK 50000\n");
    tape_with_a_block_to_pass(&desk, &listing);
    desk.run(&["a.tzx"], "until \"got 40\" 1500").succeeded();
}

#[test]
#[ignore = "needs TS2068_GENUINE_ROM"]
fn the_genuine_rom_passes_a_turbo_block_in_the_time_that_it_plays() {
    let desk = Desk::new();
    tape_with_a_block_to_pass(&desk, "10 LOAD \"code\" CODE: PRINT \"got \";PEEK 50000\n");
    desk.run(&["a.tzx", "--rom", &genuine_rom()], "until \"got 40\" 1500")
        .succeeded();
}
