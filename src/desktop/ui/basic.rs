//! The BASIC pane: the listing, the current statement, and under it the variables or the breakpoints.

use egui::text::{LayoutJob, TextFormat};
use egui::{Align, Color32, Label, ScrollArea, Sense, Ui};

use super::breakpoints::{self, BreakpointList};
use super::debug_controls::{self, BREAKPOINT, EditField, font};
use super::theme::HIGHLIGHT;
use super::variables;
use super::widgets::scroll_in_rest;
use crate::basic::statements::ProgramLine;
use crate::debugger::basic_state::{Statement, StoredProgram};
use crate::debugger::breakpoint::{BreakpointKind, Trigger};
use crate::debugger::condition::Language;
use crate::session::{Command, Session};

/// The listing's share of the height.
const LISTING_PART: f32 = 0.5;

#[derive(Default)]
pub struct BasicPane {
    /// The program's bytes when it was last listed, and then its lines and any damage.
    program: Vec<u8>,
    listing: (Vec<ProgramLine>, Option<String>),
    /// The machine's time when the listing was last scrolled to the current statement.
    followed: Option<u64>,
    shows_breakpoints: bool,
    edit: EditField,
}

impl BasicPane {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        list: &mut BreakpointList,
        commands: &mut Vec<Command>,
    ) {
        ui.horizontal(|ui| debug_controls::buttons(ui, session, commands));
        let machine = session.operator().machine();
        match StoredProgram::of(machine) {
            Ok(program) if program.bytes == self.program => {}
            Ok(program) => {
                (self.listing, self.program) = (program.lines(machine.dialect()), program.bytes)
            }
            Err(error) => {
                (self.listing, self.program) = ((Vec::new(), Some(error.to_string())), vec![0])
            }
        }
        let height = ui.available_height() * LISTING_PART;
        let listing = ScrollArea::vertical()
            .id_salt("listing")
            .auto_shrink(false)
            .animated(false);
        listing
            .max_height(height)
            .show(ui, |ui| self.lines(ui, session, commands));
        ui.separator();
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.shows_breakpoints, false, "Variables");
            ui.selectable_value(
                &mut self.shows_breakpoints,
                true,
                breakpoints::tab_label(session),
            );
        });
        if self.shows_breakpoints {
            return list.show(ui, session, commands);
        }
        self.edit.show(ui, session, Language::Basic, commands);
        scroll_in_rest("state").show(ui, |ui| variables::show(ui, machine, &mut self.edit));
    }

    fn lines(&mut self, ui: &mut Ui, session: &Session, commands: &mut Vec<Command>) {
        let machine = session.operator().machine();
        let (running, now) = (Statement::running(machine), Some(machine.time()));
        // While the program runs, the listing does not scroll, so that a line can be clicked.
        let follows = session.is_paused() && std::mem::replace(&mut self.followed, now) != now;
        ui.spacing_mut().item_spacing.y = 1.0;
        let (lines, damage) = &self.listing;
        for line in lines {
            let has_breakpoint = breakpoints::is_set(session, &Trigger::Line(line.number));
            let marked = (line.number == running.line).then_some(running.number);
            let response = ui.add(
                Label::new(line_text(ui, line, has_breakpoint, marked))
                    .wrap()
                    .sense(Sense::CLICK),
            );
            if marked.is_some() && follows {
                response.scroll_to_me(Some(Align::Center));
            }
            if response.clicked() {
                commands.extend(breakpoints::toggle(
                    session,
                    BreakpointKind::Line,
                    &line.number.to_string(),
                ));
            }
        }
        match damage {
            Some(damage) => debug_controls::show_error(ui, damage),
            None if lines.is_empty() => _ = ui.weak("There is no program in memory."),
            None => _ = ui.weak("A click on a line sets a breakpoint."),
        }
    }
}

fn line_text(ui: &Ui, line: &ProgramLine, has_breakpoint: bool, marked: Option<u8>) -> LayoutJob {
    let format = |color: Color32, background: Color32| TextFormat {
        background,
        ..TextFormat::simple(font(), color)
    };
    let plain = format(
        if line.is_code {
            ui.visuals().text_color()
        } else {
            ui.visuals().weak_text_color()
        },
        Color32::TRANSPARENT,
    );
    let number = if has_breakpoint {
        format(Color32::WHITE, BREAKPOINT)
    } else {
        format(Color32::GRAY, Color32::TRANSPARENT)
    };
    let mut job = LayoutJob::single_section(format!("{:4}", line.number), number);
    for (statement, number) in line.statements.iter().zip(1..) {
        job.append(" ", 0.0, plain.clone());
        let is_marked = marked.map(usize::from) == Some(number);
        job.append(
            statement,
            0.0,
            if is_marked {
                format(Color32::BLACK, HIGHLIGHT)
            } else {
                plain.clone()
            },
        );
    }
    job
}
