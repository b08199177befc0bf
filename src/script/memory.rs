//! The commands that show, check and copy memory, in any bank.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::run::ScriptRun;
use crate::basic;
use crate::debugger::disassembly::Disassembler;
use crate::debugger::edit::Edit;
use crate::debugger::registers::Register;
use crate::formats::limits;
use crate::host::DISK;
use crate::machine::scld::SELECT_EXROM;
use crate::machine::{Bank, Machine};
use crate::notation::scanner::{MEMORY_SIZE, Scanner};
use crate::printable::printable;

const DUMPED_BYTES: u32 = 64;
const BYTES_IN_ROW: usize = 16;
const INSTRUCTIONS: u32 = 16;

#[derive(Clone, Copy)]
enum Address {
    Fixed(u16),
    InRegister(Register),
}

/// Such as `score`, `hl` or `dock:0x8000`. With no bank, it is memory as the CPU sees it.
#[derive(Clone, Copy)]
pub struct MemoryPlace {
    bank: Option<Bank>,
    address: Address,
}

pub enum MemoryCommand {
    Peek(MemoryPlace, u32),
    Dump(MemoryPlace, u32),
    Disassemble(MemoryPlace, u32),
    Expect(MemoryPlace, Vec<u8>),
    ExpectFile(PathBuf, MemoryPlace),
    Load(PathBuf, MemoryPlace),
    Save(PathBuf, MemoryPlace, u32),
}

impl MemoryPlace {
    fn parse(scanner: &mut Scanner) -> Result<Self> {
        let word = scanner.word("an address")?;
        let in_bank = word.split_once(':').and_then(|(name, rest)| {
            let mut banks = [Bank::Home, Bank::Exrom, Bank::Dock].into_iter();
            Some((
                banks.find(|bank| bank.name().eq_ignore_ascii_case(name))?,
                rest,
            ))
        });
        let (bank, word) = in_bank.map_or((None, word), |(bank, rest)| (Some(bank), rest));
        let address = match (scanner.symbols().address(word), Register::named(word)) {
            (Err(_), Ok(pair)) if pair.most() == u16::MAX => Address::InRegister(pair),
            (address, _) => Address::Fixed(address?),
        };
        Ok(Self { bank, address })
    }

    /// The bytes from here to the end of memory, as far as that is known before the script runs.
    fn room(self) -> u32 {
        match self.address {
            Address::Fixed(address) => MEMORY_SIZE - u32::from(address),
            Address::InRegister(_) => MEMORY_SIZE,
        }
    }

    fn parse_count(self, scanner: &mut Scanner) -> Result<u32> {
        scanner.number("a count", 1..=self.room())
    }

    fn address(self, machine: &Machine) -> u16 {
        match self.address {
            Address::Fixed(address) => address,
            Address::InRegister(pair) => pair.get(machine),
        }
    }

    /// Gives fewer than `count` bytes at the end of memory.
    fn read(self, machine: &Machine, count: usize) -> Vec<u8> {
        let peek =
            |address: u16| machine.peek_in(self.bank.unwrap_or(machine.bank_at(address)), address);
        (self.address(machine)..=u16::MAX)
            .take(count)
            .map(peek)
            .collect()
    }
}

impl MemoryCommand {
    /// Gives nothing if `name` is some other command.
    pub fn parse(name: &str, scanner: &mut Scanner) -> Result<Option<Self>> {
        Ok(Some(match name {
            "peek" => {
                let place = MemoryPlace::parse(scanner)?;
                Self::Peek(
                    place,
                    scanner.optional(1, |scanner| place.parse_count(scanner))?,
                )
            }
            "dump" => {
                let place = MemoryPlace::parse(scanner)?;
                Self::Dump(
                    place,
                    scanner.optional(DUMPED_BYTES, |scanner| place.parse_count(scanner))?,
                )
            }
            "disassemble" => Self::Disassemble(
                MemoryPlace::parse(scanner)?,
                scanner.optional(INSTRUCTIONS, |scanner| {
                    scanner.number("a count", 1..=MEMORY_SIZE)
                })?,
            ),
            "expect-memory" => {
                let (place, bytes) = (MemoryPlace::parse(scanner)?, scanner.bytes()?);
                ensure!(
                    bytes.len() <= place.room() as usize,
                    "the bytes run past address 65535"
                );
                Self::Expect(place, bytes)
            }
            "expect-memory-file" => Self::ExpectFile(
                scanner.path_before(1, "an address")?,
                MemoryPlace::parse(scanner)?,
            ),
            "load-memory" => {
                let (path, place) = (
                    scanner.path_before(1, "an address")?,
                    MemoryPlace::parse(scanner)?,
                );
                ensure!(
                    place.bank.is_none(),
                    "only the memory that the CPU sees can be changed"
                );
                Self::Load(path, place)
            }
            "save-memory" => {
                let (path, place) = (
                    scanner.path_before(2, "an address and a count")?,
                    MemoryPlace::parse(scanner)?,
                );
                Self::Save(path, place, place.parse_count(scanner)?)
            }
            _ => return Ok(None),
        }))
    }

    pub fn execute(&self, run: &mut ScriptRun) -> Result<()> {
        let machine = run.operator().machine();
        match self {
            Self::Peek(place, count) => {
                run.print(&hexadecimal(&place.read(machine, *count as usize)))
            }
            Self::Dump(place, count) => run.print(&dump(
                place.address(machine),
                &place.read(machine, *count as usize),
            )),
            Self::Disassemble(place, count) => run.print(&disassembly(run, *place, *count)),
            Self::Expect(place, wanted) => {
                let (address, seen) = (place.address(machine), place.read(machine, wanted.len()));
                if seen == *wanted {
                    return Ok(());
                }
                let [seen, wanted] = [&seen, wanted].map(|bytes| hexadecimal(bytes));
                run.driver.fail(format!("memory at {address} (0x{address:04X}) holds {seen}, not {wanted}, in hexadecimal"))
            }
            Self::ExpectFile(path, place) => {
                let start = place.address(machine);
                let wanted = read_for(path, start)?;
                let seen = place.read(machine, wanted.len());
                let mut wrong = (0..wanted.len()).filter(|&offset| seen[offset] != wanted[offset]);
                let Some(first) = wrong.next() else {
                    return Ok(());
                };
                let (address, count) = (usize::from(start) + first, wrong.count() + 1);
                run.driver.fail(format!(
                    "memory differs from {} in {count} of {} bytes; address {address} (0x{address:04X}) holds 0x{:02X}, not 0x{:02X}",
                    path.display(), wanted.len(), seen[first], wanted[first]
                ))
            }
            Self::Load(path, place) => {
                let address = place.address(machine);
                let edit = Edit::Memory(address, read_for(path, address)?);
                run.operator_mut()
                    .edit(&edit)
                    .with_context(|| path.display().to_string())
            }
            Self::Save(path, place, count) => {
                DISK.write(path, &place.read(machine, *count as usize))
            }
        }
    }
}

/// The bytes of a file that stands for the memory from `address` on.
fn read_for(path: &Path, address: u16) -> Result<Vec<u8>> {
    let bytes = DISK.read_within(path, |_| limits::MB)?;
    let (name, size) = (path.display(), bytes.len());
    ensure!(size > 0, "{name}: the file is empty");
    ensure!(
        usize::from(address) + size <= MEMORY_SIZE as usize,
        "{name}: its {size} bytes do not fit in memory from address {address}"
    );
    Ok(bytes)
}

fn hexadecimal(bytes: &[u8]) -> String {
    let digits = bytes.iter().flat_map(|byte| [byte >> 4, byte & 0x0F]);
    digits
        .filter_map(|digit| char::from_digit(digit.into(), 16))
        .collect()
}

fn dump(start: u16, bytes: &[u8]) -> String {
    let row = |(bytes, address): (&[u8], usize)| {
        let numbers: Vec<String> = bytes.iter().map(|byte| format!("{byte:02X}")).collect();
        let text = basic::to_text(bytes).replace(char::REPLACEMENT_CHARACTER, ".");
        format!(
            "{address:04X}  {:1$}  {text}",
            numbers.join(" "),
            3 * BYTES_IN_ROW - 1
        )
    };
    let rows = bytes
        .chunks(BYTES_IN_ROW)
        .zip((start.into()..).step_by(BYTES_IN_ROW));
    rows.map(row).collect::<Vec<_>>().join("\n")
}

/// A copy of the machine in which the CPU sees all of `bank`.
fn switched_to(bank: Bank, machine: &Machine) -> Machine {
    let (mut copy, ports) = (machine.clone(), &machine.model().ports);
    copy.write_port(
        ports.control.value,
        if bank == Bank::Exrom { SELECT_EXROM } else { 0 },
    );
    copy.write_port(
        ports.bank_select.value,
        if bank == Bank::Home { 0 } else { u8::MAX },
    );
    copy
}

fn disassembly(run: &ScriptRun, place: MemoryPlace, count: u32) -> String {
    let (machine, symbols) = (
        run.operator().machine(),
        run.operator().debugger().symbols(),
    );
    let switched = place.bank.map(|bank| switched_to(bank, machine));
    let disassembler = Disassembler::new(switched.as_ref().unwrap_or(machine), symbols);
    let mut address = place.address(machine);
    let next_row = |_| {
        let row = disassembler.at(address);
        address = address.wrapping_add(row.bytes.len() as u16);
        let bytes = hexadecimal(&row.bytes).to_ascii_uppercase();
        let label = row
            .label
            .map_or(String::new(), |label| format!("{label}: "));
        printable(format_args!(
            "{:04X}  {bytes:8}  {label}{}",
            row.address, row.text
        ))
    };
    (0..count).map(next_row).collect::<Vec<_>>().join("\n")
}
