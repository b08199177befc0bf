//! On the full screen, the bars and the pointer hide while the mouse is still.

use egui::{CursorIcon, Event, Ui};

use super::BAR_HEIGHT;

const SECONDS_SHOWN: f64 = 2.0;

#[derive(Default)]
pub struct AutoHide {
    /// On egui's clock.
    hides_at: f64,
}

impl AutoHide {
    /// Tells whether the bars are to be shown. The pointer stays while `is_asking` something of the user.
    pub fn shows_bars(&mut self, ui: &Ui, is_asking: bool) -> bool {
        let is_mouse =
            |event: &Event| matches!(event, Event::PointerMoved(_) | Event::PointerButton { .. });
        let (now, has_moved, pointer) = ui.input(|input| {
            (
                input.time,
                input.events.iter().any(is_mouse),
                input.pointer.hover_pos(),
            )
        });
        let between_bars = ui.max_rect().y_range().shrink(BAR_HEIGHT);
        let is_on_bar = pointer.is_some_and(|at| !between_bars.contains(at.y));
        if has_moved || ui.ctx().any_popup_open() || is_on_bar && now < self.hides_at {
            self.hides_at = now + SECONDS_SHOWN;
        }
        if now < self.hides_at {
            // This comes early, so that a menu that is still open is noticed in time.
            ui.ctx()
                .request_repaint_after_secs(SECONDS_SHOWN as f32 / 4.0);
        } else if !is_asking {
            ui.ctx().set_cursor_icon(CursorIcon::None);
        }
        now < self.hides_at
    }
}
