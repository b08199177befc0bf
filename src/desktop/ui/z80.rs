//! The Z80 pane: the registers, the code, and under it the memory, the calls or the breakpoints.

use anyhow::Result;
use egui::{TextEdit, Ui};

use super::breakpoints::{self, BreakpointList};
use super::code_view::{CodeView, ROW_HEIGHT};
use super::debug_controls::{self, Complaint, EditField, clickable, code};
use super::memory_view::MemoryView;
use super::widgets::{is_entered, scroll_in_rest};
use crate::debugger::call_stack;
use crate::debugger::condition::Language;
use crate::debugger::disassembly::Disassembler;
use crate::debugger::registers::Register;
use crate::machine::{CHUNK_SIZE, CHUNKS, Machine};
use crate::media::symbols::{self, Symbols};
use crate::session::{Command, Session};

/// The code's share of the height under the registers, and the least that it leaves.
const CODE_PART: f32 = 0.6;
const LEAST_DETAIL_HEIGHT: f32 = 130.0;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Detail {
    #[default]
    Memory,
    Calls,
    Breakpoints,
}

#[derive(Default)]
pub struct Z80Pane {
    address: String,
    complaint: Complaint,
    edit: EditField,
    code: CodeView,
    memory: MemoryView,
    detail: Detail,
}

/// The pane shows addresses in bare hexadecimal, so here `C350` may be typed as it is seen.
fn parse_address(text: &str, machine: &Machine, symbols: &Symbols) -> Result<u16> {
    let text = text.trim();
    let is_bare = symbols::is_hexadecimal(text) && text.contains(|c: char| c.is_ascii_digit());
    match (Register::named(text), symbols.address(text)) {
        (Ok(register), _) => Ok(register.get(machine)),
        (_, Err(_)) if is_bare => symbols.address(&format!("0x{text}")),
        (_, address) => address,
    }
}

impl Z80Pane {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        list: &mut BreakpointList,
        commands: &mut Vec<Command>,
    ) {
        let operator = session.operator();
        let (machine, symbols) = (operator.machine(), operator.debugger().symbols());
        let disassembler = Disassembler::new(machine, symbols);
        let field = ui.horizontal(|ui| {
            debug_controls::buttons(ui, session, commands);
            let field = TextEdit::singleline(&mut self.address).hint_text("Go to address");
            ui.add(field.desired_width(f32::INFINITY))
        });
        let is_entered = is_entered(ui, &field.inner);
        if is_entered
            && let Some(address) =
                self.complaint
                    .check(parse_address(&self.address, machine, symbols))
        {
            self.code.go_to(address);
            self.memory.go_to(address);
        }
        self.complaint
            .show(ui, field.inner.changed() && !is_entered);
        ui.scope(|ui| self.registers(ui, machine));
        self.edit.show(ui, session, Language::MachineCode, commands);
        let room = ui.available_height();
        let height = (room * CODE_PART)
            .min(room - LEAST_DETAIL_HEIGHT)
            .max(3.0 * ROW_HEIGHT);
        self.code.show(ui, height, session, disassembler, commands);
        ui.separator();
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.detail, Detail::Memory, "Memory");
            ui.selectable_value(&mut self.detail, Detail::Calls, "Call stack");
            ui.selectable_value(
                &mut self.detail,
                Detail::Breakpoints,
                breakpoints::tab_label(session),
            );
        });
        match self.detail {
            Detail::Memory => self.memory.show(ui, machine, &mut self.edit),
            Detail::Calls => self.calls(ui, machine, disassembler),
            Detail::Breakpoints => list.show(ui, session, commands),
        }
    }

    fn registers(&mut self, ui: &mut Ui, machine: &Machine) {
        let r = machine.registers();
        let banks: String = (0..CHUNKS)
            .map(|chunk| &machine.bank_at((chunk * CHUNK_SIZE) as u16).name()[..1])
            .collect();
        let notes = [
            Register::flags(machine),
            format!(
                "{} IM {}",
                if r.iff1 { "EI" } else { "DI" },
                r.interrupt_mode
            ),
            if r.halted { "halted" } else { "" }.into(),
            format!("T {:5}   chunks 0 to 7: {banks}", machine.time_in_frame()),
        ];
        ui.spacing_mut().item_spacing = [14.0, 0.0].into();
        ui.spacing_mut().interact_size.y = ROW_HEIGHT;
        let pairs: Vec<(Register, u16)> = Register::pairs(machine).collect();
        for (row, note) in pairs.chunks(4).zip(notes) {
            ui.horizontal(|ui| {
                for (pair, value) in row {
                    let text = format!("{pair:3} {value:04X}").to_ascii_uppercase();
                    if ui.add(clickable(code(text))).clicked() {
                        self.edit
                            .offer(&pair.to_string(), &format!("0x{value:04X}"));
                    }
                }
                ui.label(code(note));
            });
        }
    }

    fn calls(&mut self, ui: &mut Ui, machine: &Machine, disassembler: Disassembler) {
        let calls = call_stack::calls(machine)
            .map(|call| (call.from, format!(" calls {}", disassembler.name(call.to))));
        scroll_in_rest("calls").show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (address, action) in [(machine.pc(), " is next".into())].into_iter().chain(calls) {
                let text = format!("{address:04X} {}{action}", disassembler.name(address));
                if ui.add(clickable(code(text)).truncate()).clicked() {
                    self.code.go_to(address);
                }
            }
        });
    }
}
