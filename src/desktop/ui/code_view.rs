//! The Z80 pane's disassembly, which scrolls through all of memory.

use egui::{Color32, Rect, Ui, UiBuilder};

use super::breakpoints;
use super::debug_controls::{BREAKPOINT, clickable, code};
use super::theme::HIGHLIGHT;
use super::widgets::scroll_beyond;
use crate::debugger::breakpoint::{BreakpointKind, Trigger};
use crate::debugger::disassembly::{Disassembler, Instruction};
use crate::session::{Command, Session};

pub const ROW_HEIGHT: f32 = 15.0;
/// Scrolling goes by addresses, and an instruction has about two.
const POINTS_PER_BYTE: f32 = ROW_HEIGHT / 2.0;
/// When the view follows PC, this many bytes before it are shown too.
const BYTES_ABOVE_PC: u16 = 8;

#[derive(Default)]
pub struct CodeView {
    /// The address to scroll to in the next frame.
    target: Option<u16>,
    /// The machine's time and PC when the view last followed them.
    followed: Option<(u64, u16)>,
}

impl CodeView {
    pub fn go_to(&mut self, address: u16) {
        self.target = Some(address);
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        height: f32,
        session: &Session,
        disassembler: Disassembler,
        commands: &mut Vec<Command>,
    ) {
        let machine = session.operator().machine();
        // While the machine runs, the view stays where it is, so that an instruction can be clicked.
        let now = Some((machine.time(), machine.pc()));
        let follows = (session.is_paused() || self.followed.is_none())
            && std::mem::replace(&mut self.followed, now) != now;
        let mut area = scroll_beyond(height)
            .id_salt("code")
            .auto_shrink(false)
            .animated(false);
        let target = self.target.take();
        if let Some(address) = target {
            area = area.vertical_scroll_offset(f32::from(address) * POINTS_PER_BYTE);
        }
        area.show_viewport(ui, |ui, viewport| {
            ui.set_height(f32::from(u16::MAX) * POINTS_PER_BYTE + height - ROW_HEIGHT);
            let top = ui.max_rect().top() + viewport.top();
            let place = Rect::from_x_y_ranges(ui.max_rect().x_range(), top..=top + height);
            let ui = &mut ui.new_child(UiBuilder::new().max_rect(place));
            ui.spacing_mut().item_spacing.y = 1.0;
            let mut shows_pc = false;
            for instruction in
                disassembler.instructions((viewport.top() / POINTS_PER_BYTE).round() as u16)
            {
                if ui.cursor().top() > place.bottom() {
                    break;
                }
                show_instruction(ui, &instruction, session, commands);
                shows_pc |= instruction.address == machine.pc()
                    && ui.cursor().top() + ROW_HEIGHT < place.bottom();
            }
            if follows && !shows_pc && target.is_none() {
                self.go_to(machine.pc().saturating_sub(BYTES_ABOVE_PC));
                ui.ctx().request_repaint();
            }
        });
    }
}

fn show_instruction(
    ui: &mut Ui,
    row: &Instruction,
    session: &Session,
    commands: &mut Vec<Command>,
) {
    if let Some(label) = row.label {
        ui.add(
            egui::Label::new(code(format!("{label}:")).color(ui.visuals().hyperlink_color))
                .truncate(),
        );
    }
    let bytes: String = row.bytes.iter().map(|byte| format!("{byte:02X}")).collect();
    let has_breakpoint = breakpoints::is_set(session, &Trigger::Address(row.address));
    let mark = if has_breakpoint { '*' } else { ' ' };
    let mut text = code(format!("{mark}{:04X} {bytes:8} {}", row.address, row.text));
    if row.address == session.operator().machine().pc() {
        text = text.color(Color32::BLACK).background_color(HIGHLIGHT);
    } else if has_breakpoint {
        text = text.color(Color32::WHITE).background_color(BREAKPOINT);
    }
    if ui.add(clickable(text).truncate()).clicked() {
        // By its label, a breakpoint moves with the code when that is assembled again.
        let place = session.operator().debugger().symbols().name_of(row.address);
        commands.extend(breakpoints::toggle(
            session,
            BreakpointKind::Address,
            &place,
        ));
    }
}
