//! The one place for messages and questions, which is over the status line.
//!
//! A long message grows upwards into the picture's border. A problem gives way after a while, and
//! a sign in the status line brings it back.

use std::time::{Duration, Instant};

use egui::{Align, Align2, Area, Frame, Id, Label, Layout, Margin, RichText, Ui};

use super::wording::sentence;
use super::{BAR_HEIGHT, status_line, theme, widgets};
use crate::message::{Message, Severity};
use crate::session::command::Terms;
use crate::session::{Command, Dialog, Session};

const PROBLEM_TIME: Duration = Duration::from_secs(12);
/// News that comes sooner than this after a problem is part of the same story, and does not hide it.
const SAME_STORY_TIME: Duration = Duration::from_secs(2);
/// A longer message is cut short in the window, and is whole on standard error.
const LONGEST_MESSAGE: usize = 300;
const MARGIN: Margin = Margin::symmetric(8, 3);
const CLOSE: &str = "×";

struct Notice {
    text: String,
    is_problem: bool,
    /// They stand from the right.
    buttons: Vec<(String, Command)>,
}

#[derive(Default)]
pub struct Notices {
    /// When the problem came, for as long as it is shown.
    problem_at: Option<Instant>,
}

impl Notices {
    /// Call this for each new message.
    pub fn note(&mut self, message: &Message) {
        if message.severity() == Severity::Error {
            self.show_problem();
        } else {
            self.problem_at.take_if(|at| at.elapsed() > SAME_STORY_TIME);
        }
    }

    pub fn show_problem(&mut self) {
        self.problem_at = Some(Instant::now());
    }

    fn most_pressing(&self, session: &Session) -> Option<Notice> {
        let (messages, shows_problem) = (session.messages(), self.problem_at.is_some());
        // A warning goes after a few seconds, but an offer stays.
        let is_warning = messages
            .info()
            .is_some_and(|info| info.severity() == Severity::Warning);
        let button = |label: &str, command: Command| (label.to_string(), command);
        let (text, is_problem, buttons) = if let Some(progress) = session.opening_progress() {
            (
                progress,
                false,
                vec![button("Cancel (Esc)", Command::CancelOpening)],
            )
        } else if shows_problem && let Some(error) = messages.error() {
            (
                sentence(session, error),
                true,
                vec![button(CLOSE, Command::DismissError)],
            )
        } else if shows_problem && let Some(risk) = messages.risk() {
            let my_files = button("My files", Command::Dialog(Dialog::MyFiles));
            (
                sentence(session, risk),
                true,
                vec![button(CLOSE, Command::DismissRisk), my_files],
            )
        } else if !is_warning && let Some(offer) = session.offer().filter(|offer| !offer.is_aside) {
            let key = Terms::of(session).shortcut(&Command::AcceptOffer);
            let yes = key.map_or("Resume".into(), |key| format!("Resume ({key})"));
            (
                offer.question,
                false,
                vec![
                    button("Not now", Command::DeclineOffer),
                    (yes, Command::AcceptOffer),
                ],
            )
        } else {
            (
                sentence(session, messages.info()?),
                false,
                vec![button(CLOSE, Command::DismissInfo)],
            )
        };
        Some(Notice {
            text,
            is_problem,
            buttons,
        })
    }

    pub fn show(&mut self, ui: &Ui, session: &Session, commands: &mut Vec<Command>) {
        self.problem_at.take_if(|at| at.elapsed() >= PROBLEM_TIME);
        if let Some(at) = self.problem_at {
            ui.ctx()
                .request_repaint_after(PROBLEM_TIME.saturating_sub(at.elapsed()));
        }
        let Some(notice) = self.most_pressing(session) else {
            return;
        };
        let window = ui.ctx().content_rect();
        // An area keeps its size from the frame before, so each text has its own.
        let area = Area::new(Id::new(("notice", &notice.text)))
            .pivot(Align2::LEFT_BOTTOM)
            .fixed_pos(window.left_bottom());
        area.fade_in(false).constrain(false).show(ui.ctx(), |ui| {
            ui.set_width(window.width());
            let frame = Frame::NONE
                .fill(ui.visuals().panel_fill)
                .inner_margin(MARGIN);
            frame.show(ui, |ui| {
                ui.set_min_height(BAR_HEIGHT - MARGIN.sum().y);
                ui.horizontal(|ui| notice.show(ui, session, commands));
            });
        });
    }
}

impl Notice {
    fn show(self, ui: &mut Ui, session: &Session, commands: &mut Vec<Command>) {
        status_line::activity(ui, session);
        if self.is_problem {
            ui.colored_label(theme::error(ui), "⚠");
        }
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            for (label, command) in self.buttons {
                widgets::button(ui, &label, command, commands);
            }
            let text: String = self.text.chars().take(LONGEST_MESSAGE).collect();
            ui.vertical(|ui| {
                ui.add_space(1.0);
                ui.add(Label::new(RichText::new(text).strong()).wrap())
            });
        });
    }
}
