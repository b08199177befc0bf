//! The Z80 pane's memory, in hexadecimal and as characters.

use egui::Ui;

use super::code_view::ROW_HEIGHT;
use super::debug_controls::{EditField, clickable, code};
use super::widgets::scroll_in_rest;
use crate::basic;
use crate::machine::{Bank, Machine};

const ROW_BYTES: usize = 8;

#[derive(Default)]
pub struct MemoryView {
    /// The address to scroll to in the next frame.
    target: Option<u16>,
    /// The bank that is shown. With none, memory is shown as the CPU sees it.
    bank: Option<Bank>,
}

impl MemoryView {
    pub fn go_to(&mut self, address: u16) {
        self.target = Some(address);
    }

    pub fn show(&mut self, ui: &mut Ui, machine: &Machine, edit: &mut EditField) {
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.bank, None, "As the CPU sees it");
            for bank in [Bank::Home, Bank::Exrom, Bank::Dock] {
                ui.selectable_value(&mut self.bank, Some(bank), bank.name());
            }
        });
        ui.spacing_mut().item_spacing = [6.0, 0.0].into();
        ui.spacing_mut().interact_size.y = ROW_HEIGHT;
        let mut area = scroll_in_rest("memory");
        if let Some(address) = self.target.take() {
            area =
                area.vertical_scroll_offset((usize::from(address) / ROW_BYTES) as f32 * ROW_HEIGHT);
        }
        area.show_rows(ui, ROW_HEIGHT, 0x10000 / ROW_BYTES, |ui, rows| {
            for row in rows {
                ui.horizontal(|ui| self.row(ui, machine, (row * ROW_BYTES) as u16, edit));
            }
        });
    }

    fn row(&self, ui: &mut Ui, machine: &Machine, start: u16, edit: &mut EditField) {
        let bank = self.bank.unwrap_or(machine.bank_at(start));
        ui.label(code(format!("{:5} {start:04X} ", bank.name())));
        let mut text = String::from(" ");
        for address in (start..=u16::MAX).take(ROW_BYTES) {
            let byte = machine.peek_in(bank, address);
            // A change goes to the memory that the CPU sees.
            if ui.add(clickable(code(format!("{byte:02X}")))).clicked()
                && bank == machine.bank_at(start)
            {
                edit.offer(&format!("(0x{address:04X})"), &format!("0x{byte:02X}"));
            }
            text.push(if (b' '..=127).contains(&byte) {
                basic::to_char(byte)
            } else {
                '·'
            });
        }
        ui.label(code(text));
    }
}
