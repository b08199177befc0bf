//! The commands that look inside machine code.

use anyhow::Result;

use super::run::ScriptRun;
use super::{CodeCommand, UNTIL_FRAMES};
use crate::debugger::Goal;
use crate::debugger::edit::Edit;
use crate::debugger::registers::Register;
use crate::notation::scanner::Scanner;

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
            "until-address" => {
                let written = scanner.word("an address")?;
                Self::UntilAddress {
                    address: scanner.symbols().address(written)?,
                    written: written.into(),
                    limit: scanner.optional(UNTIL_FRAMES, Scanner::frames)?,
                }
            }
            "until-return" => Self::UntilReturn(scanner.optional(UNTIL_FRAMES, Scanner::frames)?),
            "registers" => Self::PrintRegisters,
            "register" => Self::PrintRegister(Register::named(scanner.word("a register")?)?),
            "expect-register" => register_and_value(scanner)
                .map(|(register, value)| Self::ExpectRegister(register, value))?,
            "set-register" => register_and_value(scanner)
                .map(|(register, value)| Self::SetRegister(register, value))?,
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
            Self::UntilAddress {
                address,
                ref written,
                limit,
            } => match std::mem::take(&mut run.has_arrived_early) {
                true => Ok(()),
                false => run.run_to(
                    Goal::Address(address),
                    limit,
                    &format!("the instruction at {written} did not begin"),
                ),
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
            Self::SetRegister(register, value) => {
                run.operator_mut().edit(&Edit::Register(register, value))
            }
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
