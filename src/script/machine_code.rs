//! The commands that look inside machine code.

use anyhow::Result;

use super::UNTIL_FRAMES;
use super::run::ScriptRun;
use crate::debugger::breakpoint::address_range;
use crate::debugger::disassembly::Disassembler;
use crate::debugger::edit::Edit;
use crate::debugger::registers::Register;
use crate::debugger::{DebugMode, Goal, call_stack};
use crate::machine::{AccessTrap, CHUNK_SIZE, CHUNKS, Machine};
use crate::notation::scanner::Scanner;
use crate::printable::printable;

pub enum CodeCommand {
    UntilReturn(u32),
    Step(u32),
    StepOver,
    StepBack(u32),
    PrintRegisters,
    PrintRegister(Register),
    ExpectRegister(Register, u16),
    Set(Edit),
    PrintCalls,
    PrintCpu,
    PrintPorts,
    PrintAy,
    /// A register's number, and its value.
    ExpectAy(usize, u8),
    MarkTime,
    PrintTStates,
    /// The fewest and the most.
    ExpectTStates(u32, u32),
}

/// If `name` waits for an instruction or an access, gives that goal and the words for not reaching it.
pub fn parse_goal(name: &str, scanner: &mut Scanner) -> Result<Option<(Goal, String)>> {
    let symbols = scanner.symbols();
    Ok(Some(match name {
        "until-address" => {
            let place = scanner.word("an address")?;
            (
                Goal::Address(symbols.address(place)?),
                format!("the instruction at {place} did not begin"),
            )
        }
        "until-read" | "until-write" => {
            let place = format!(
                "{} to {}",
                scanner.word("the first address")?,
                scanner.word("the last address")?
            );
            let (first, last) = address_range(&place, symbols)?;
            let (trap, verb) = match name {
                "until-read" => (AccessTrap::Read(first, last), "read"),
                _ => (AccessTrap::Write(first, last), "wrote to"),
            };
            (
                Goal::Access(trap),
                format!("no instruction {verb} the addresses {place}"),
            )
        }
        "until-port" => {
            let port = scanner.word("a port")?;
            let trap = AccessTrap::Port(symbols.value(port, "a port", u16::MAX)?);
            (
                Goal::Access(trap),
                format!("no instruction used port {port}"),
            )
        }
        _ => return Ok(None),
    }))
}

fn byte(scanner: &mut Scanner) -> Result<u8> {
    Ok(scanner.number("a byte", 0..=255)? as u8)
}

fn register_and_value(scanner: &mut Scanner) -> Result<(Register, u16)> {
    let register = Register::named(scanner.word("a register")?)?;
    Ok((
        register,
        register.parse_value(scanner.word("a value")?, scanner.symbols())?,
    ))
}

impl CodeCommand {
    /// Gives nothing if `name` is some other command.
    pub fn parse(name: &str, scanner: &mut Scanner) -> Result<Option<Self>> {
        Ok(Some(match name {
            "step-instruction" => Self::Step(scanner.count_or(1)?),
            "step-instruction-over" => Self::StepOver,
            "step-instruction-back" => Self::StepBack(scanner.count_or(1)?),
            "calls" => Self::PrintCalls,
            "cpu" => Self::PrintCpu,
            "ports" => Self::PrintPorts,
            "out" => {
                let port = scanner
                    .symbols()
                    .value(scanner.word("a port")?, "a port", u16::MAX)?;
                Self::Set(Edit::Port(port, byte(scanner)?))
            }
            "ay" => Self::PrintAy,
            "expect-ay" => Self::ExpectAy(
                scanner.number("a register", 0..=15)? as usize,
                byte(scanner)?,
            ),
            "until-return" => Self::UntilReturn(scanner.optional(UNTIL_FRAMES, Scanner::frames)?),
            "registers" => Self::PrintRegisters,
            "register" => Self::PrintRegister(Register::named(scanner.word("a register")?)?),
            "expect-register" => register_and_value(scanner)
                .map(|(register, value)| Self::ExpectRegister(register, value))?,
            "set-register" => register_and_value(scanner)
                .map(|(register, value)| Self::Set(Edit::Register(register, value)))?,
            "mark-time" => Self::MarkTime,
            "t-states" => Self::PrintTStates,
            "expect-t-states" => match scanner.number("a number of T-states", 0..=u32::MAX)? {
                most if scanner.rest().is_empty() => Self::ExpectTStates(0, most),
                fewest => Self::ExpectTStates(
                    fewest,
                    scanner.number("a number of T-states", fewest..=u32::MAX)?,
                ),
            },
            _ => return Ok(None),
        }))
    }

    pub fn execute(&self, run: &mut ScriptRun) -> Result<()> {
        let machine = run.operator().machine();
        let t_states = run.operator().debugger().t_states(machine);
        match *self {
            Self::Step(count) => run.step_to(Goal::Instructions(count), u32::MAX, "the instructions did not run"),
            Self::StepOver => run.step_to(Goal::over_instruction(machine), UNTIL_FRAMES, "the next instruction did not begin"),
            Self::StepBack(count) => run.step_back(DebugMode::Instructions, count),
            Self::PrintCalls => {
                let names = Disassembler::new(machine, run.operator().debugger().symbols());
                let row = |address: u16, action: &str| printable(format_args!("{address:04X}  {} {action}", names.name(address)));
                let calls = call_stack::calls(machine).map(|call| row(call.from, &format!("calls {}", names.name(call.to))));
                let rows: Vec<String> = [row(machine.pc(), "is next")].into_iter().chain(calls).collect();
                run.print(&rows.join("\n"))
            }
            Self::PrintCpu => run.print(&cpu_state(machine)),
            Self::PrintPorts => run.print(&port_state(machine)),
            Self::PrintAy => {
                let registers = machine.ay_registers().into_iter().zip(0..);
                let values: Vec<String> = registers.map(|(value, number)| format!("r{number}=0x{value:02X}")).collect();
                run.print(&values.join(" "))
            }
            Self::ExpectAy(number, wanted) => match machine.ay_registers()[number] {
                seen if seen == wanted => Ok(()),
                seen => run.driver.fail(format!(
                    "the AY's register {number} is {seen} (0x{seen:02X}), not {wanted} (0x{wanted:02X})"
                )),
            },
            Self::UntilReturn(limit) => run.run_to(
                Goal::out_of_routine(machine),
                limit,
                "the routine did not return",
            ),
            Self::PrintRegisters => {
                let pairs =
                    Register::pairs(machine).map(|(pair, value)| format!("{pair}=0x{value:04X}"));
                run.print(&pairs.collect::<Vec<_>>().join(" "))
            }
            Self::PrintRegister(register) => run.print(&register.get(machine).to_string()),
            Self::ExpectRegister(register, wanted) => match register.get(machine) {
                seen if seen == wanted => Ok(()),
                seen => run.driver.fail(format!(
                    "{register} is {seen} (0x{seen:02X}), not {wanted} (0x{wanted:02X})"
                )),
            },
            Self::Set(ref edit) => run.operator_mut().edit(edit),
            Self::MarkTime => {
                run.operator_mut().mark_time();
                Ok(())
            }
            Self::PrintTStates => run.print(&t_states.to_string()),
            Self::ExpectTStates(_, most) if t_states > most.into() => run.driver.fail(format!(
                "{t_states} T-states have passed, which is more than {most}"
            )),
            Self::ExpectTStates(fewest, _) if t_states < fewest.into() => run.driver.fail(format!(
                "{t_states} T-states have passed, which is fewer than {fewest}"
            )),
            Self::ExpectTStates(..) => Ok(()),
        }
    }
}

fn cpu_state(machine: &Machine) -> String {
    let registers = machine.registers();
    format!(
        "flags={} iff1={} im={} halted={} t={}",
        Register::flags(machine),
        u8::from(registers.iff1),
        registers.interrupt_mode,
        u8::from(registers.halted),
        machine.time_in_frame()
    )
}

fn port_state(machine: &Machine) -> String {
    let (state, _) = machine.state();
    let banks = (0..CHUNKS).map(|chunk| machine.bank_at((chunk * CHUNK_SIZE) as u16).name());
    format!(
        "fe=0x{:02X} f4=0x{:02X} ff=0x{:02X} chunks={}",
        state.border_and_sound,
        state.switched_chunks,
        state.control,
        banks.collect::<Vec<_>>().join(",")
    )
}
