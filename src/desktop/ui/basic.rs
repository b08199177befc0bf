//! The BASIC pane: the listing, the current statement, and the variables.

use egui::collapsing_header::CollapsingState;
use egui::text::{LayoutJob, TextFormat};
use egui::{Align, Color32, Id, Label, RichText, ScrollArea, Sense, Ui};

use super::debug_controls::{self, BREAKPOINT, code, font};
use super::{ACCENT, pane_tabs};
use crate::basic::statements::Line;
use crate::basic::variables::Variable;
use crate::machine::Machine;
use crate::operator::debugger::Breakpoint;
use crate::operator::debugger::basic_state::{self, Area, Statement};
use crate::session::Command;
use crate::session::Session;
use crate::session::settings::SidePane;

/// The listing's share of the height.
const LISTING_PART: f32 = 0.55;
const LONGEST_SUMMARY: usize = 60;
const LONGEST_VALUE: usize = 400;
const MOST_ROWS: usize = 500;

#[derive(Default)]
pub struct BasicPane {
    /// The program's bytes when it was last listed, and then its lines and any damage.
    program: Vec<u8>,
    listing: (Vec<Line>, Option<String>),
    /// The machine's time when the listing was last scrolled to the current statement.
    followed: Option<u64>,
}

impl BasicPane {
    pub fn show(&mut self, ui: &mut Ui, session: &Session, commands: &mut Vec<Command>) {
        pane_tabs(ui, SidePane::Basic, commands);
        ui.horizontal(|ui| {
            debug_controls::buttons(ui, session, [Command::Step, Command::StepBack], commands);
            let mut stops = session.operator().debugger().stops_on_errors();
            commands.extend(
                ui.checkbox(&mut stops, "Stop on an error")
                    .changed()
                    .then_some(Command::StopOnErrors),
            );
        });
        let machine = session.operator().machine();
        match Area::of_program(machine) {
            Ok(area) if area.bytes == self.program => {}
            Ok(area) => (self.listing, self.program) = (area.lines(machine.dialect()), area.bytes),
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
        ScrollArea::vertical()
            .id_salt("state")
            .auto_shrink(false)
            .show(ui, |ui| {
                go_subs(ui, machine);
                variables(ui, machine);
            });
    }

    fn lines(&mut self, ui: &mut Ui, session: &Session, commands: &mut Vec<Command>) {
        let machine = session.operator().machine();
        let (running, now) = (Statement::running(machine), Some(machine.time()));
        // While the program runs, the listing does not scroll, so that a line can be clicked.
        let follows = session.is_paused() && std::mem::replace(&mut self.followed, now) != now;
        ui.spacing_mut().item_spacing.y = 1.0;
        let (lines, damage) = &self.listing;
        for line in lines {
            let breakpoint = Breakpoint::Line(line.number);
            let has_breakpoint = session
                .operator()
                .debugger()
                .breakpoints()
                .contains(&breakpoint);
            let marked = (line.number == running.line).then_some(running.number);
            let response = ui.add(
                Label::new(line_text(line, has_breakpoint, marked))
                    .wrap()
                    .sense(Sense::CLICK),
            );
            if marked.is_some() && follows {
                response.scroll_to_me(Some(Align::Center));
            }
            if response.clicked() {
                commands.push(Command::SetBreakpoint(breakpoint, !has_breakpoint));
            }
        }
        match damage {
            Some(damage) => debug_controls::show_error(ui, damage),
            None if lines.is_empty() => _ = ui.weak("There is no program in memory."),
            None => _ = ui.weak("A click on a line sets a breakpoint."),
        }
    }
}

fn line_text(line: &Line, has_breakpoint: bool, marked: Option<u8>) -> LayoutJob {
    let format = |color: Color32, background: Color32| TextFormat {
        background,
        ..TextFormat::simple(font(), color)
    };
    let plain = format(
        Color32::from_gray(if line.is_code { 220 } else { 140 }),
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
                format(Color32::BLACK, ACCENT)
            } else {
                plain.clone()
            },
        );
    }
    job
}

fn go_subs(ui: &mut Ui, machine: &Machine) {
    match basic_state::go_subs(machine) {
        Ok(calls) if calls.is_empty() => _ = ui.weak("No GO SUB is under way."),
        Ok(calls) => {
            let places: Vec<String> = calls.iter().map(Statement::to_string).collect();
            ui.add(Label::new(format!("In a GO SUB from {}", places.join(", from "))).wrap());
        }
        Err(error) => debug_controls::show_error(ui, &error.to_string()),
    }
}

fn variables(ui: &mut Ui, machine: &Machine) {
    let area = match Area::of_variables(machine) {
        Ok(area) => area,
        Err(error) => return debug_controls::show_error(ui, &error.to_string()),
    };
    let (mut variables, damage) = area.variables();
    damage.inspect(|damage| debug_controls::show_error(ui, damage));
    variables
        .all
        .sort_by_cached_key(|variable| (variable.dimensions.is_empty(), variable.name.clone()));
    ui.spacing_mut().item_spacing.y = 0.0;
    for (variable, index) in variables.all.iter().take(MOST_ROWS).zip(0..) {
        let summary =
            |length: usize| format!("{} = {}", variable.title(), values(variable, &[], length));
        match (&variable.dimensions[..], &variable.looping) {
            ([], None) => _ = ui.add(Label::new(code(summary(LONGEST_VALUE))).wrap()),
            ([], Some(looping)) => {
                _ = ui
                    .add(Label::new(code(format!("{}  {looping}", summary(LONGEST_VALUE)))).wrap())
            }
            ([rows, ..], _) => {
                let id = ui.id().with((&variable.name, index));
                collapsing(ui, id, code(summary(LONGEST_SUMMARY)), |ui| {
                    for row in 1..=MOST_ROWS.min(*rows) {
                        let values = values(variable, &[row], LONGEST_VALUE);
                        ui.add(Label::new(code(format!("{row:3}: {values}"))).wrap());
                    }
                });
            }
        }
    }
}

/// As egui's `CollapsingHeader`, whose title can be neither wrapped nor cut short to fit the pane.
fn collapsing(ui: &mut Ui, id: Id, title: RichText, body: impl FnOnce(&mut Ui)) {
    let state = CollapsingState::load_with_default_open(ui.ctx(), id, false);
    let mut is_clicked = false;
    let mut header = state.show_header(ui, |ui| {
        let title = Label::new(title).truncate().show_tooltip_when_elided(false);
        is_clicked = ui.add(title.sense(Sense::CLICK)).clicked();
    });
    if is_clicked {
        header.toggle();
    }
    header.body(body);
}

/// As many of the variable's values as fit in `length` characters.
fn values(variable: &Variable, subscripts: &[usize], length: usize) -> String {
    let some: Vec<String> = variable
        .values(subscripts)
        .into_iter()
        .flatten()
        .take(length)
        .collect();
    let text = some.join(" ");
    if text.len() > length {
        format!("{}…", &text[..text.floor_char_boundary(length)])
    } else {
        text
    }
}
