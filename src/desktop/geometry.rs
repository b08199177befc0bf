//! The window's size and place: at the start, as panes open and close, and for the next start.

use egui::Vec2;
use winit::dpi::{LogicalSize, PhysicalPosition};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Window, WindowAttributes};

use super::monitors::Monitor;
use super::ui::{self, PICTURE_SIZE};
use crate::session::settings::{Settings, WindowPlace};

/// The picture with no border, at a scale of 1, between the bars.
const SMALLEST: Vec2 = Vec2::new(512.0, 432.0);

/// What decides the window's size, besides the size of the picture.
#[derive(Clone, Copy, PartialEq)]
struct Framing {
    /// The room that the bars and panes take.
    surround: Vec2,
    /// How much of the picture's width and height the chosen border leaves.
    shown_share: f32,
}

/// Sizes are in points. A picture's size includes its full border, even if less of that is shown.
pub struct Geometry {
    framing: Framing,
    is_full_screen: bool,
    is_maximised: bool,
    /// The picture's size by the settings. Any other size is one that the user has dragged out.
    stored_picture: Vec2,
    /// The picture that the window was last fitted to, and the size that was asked for it.
    fitted: (Vec2, Vec2),
    /// The window's size and position when it was last neither maximised nor on the full screen.
    size: Vec2,
    position: Option<[i32; 2]>,
}

fn logical(size: Vec2) -> LogicalSize<f32> {
    LogicalSize::new(size.x, size.y)
}

fn is_near(one: Vec2, other: Vec2) -> bool {
    (one - other).abs().max_elem() <= 1.0
}

impl Framing {
    fn of(settings: &Settings) -> Self {
        Self {
            surround: ui::surround(settings),
            shown_share: ui::image_size(settings).x / PICTURE_SIZE.x,
        }
    }

    /// The smallest window, in which each of the machine's pixels still gets a point.
    fn smallest(self) -> Vec2 {
        SMALLEST.max(PICTURE_SIZE / 2.0 + self.surround)
    }

    fn window_size(self, picture: Vec2, monitor: Option<Monitor>) -> Vec2 {
        (picture * self.shown_share + self.surround)
            .round()
            .min(monitor.map_or(Vec2::INFINITY, Monitor::size))
            .max(self.smallest())
    }
}

impl Geometry {
    /// A remembered position that is on no monitor is ignored, and the desktop places the window.
    pub fn new(event_loop: &ActiveEventLoop, settings: &Settings) -> Self {
        let monitors = || event_loop.available_monitors().filter_map(Monitor::of);
        let remembered = settings.window_position.and_then(|position| {
            Some((
                monitors().find(|monitor| monitor.holds(position))?,
                position,
            ))
        });
        let monitor = remembered
            .map(|(monitor, _)| monitor)
            .or_else(|| event_loop.primary_monitor().and_then(Monitor::of))
            .or_else(|| monitors().next());
        let framing = Framing::of(settings);
        let picture = match (settings.scale, settings.window_size, monitor) {
            (Some(scale), ..) => PICTURE_SIZE * scale as f32,
            (_, Some(size), _) => size.map(f32::from).into(),
            (.., Some(monitor)) => monitor.suitable_picture(framing.surround),
            _ => PICTURE_SIZE,
        };
        let size = framing.window_size(picture, monitor);
        Self {
            framing,
            is_full_screen: false,
            is_maximised: settings.maximised,
            stored_picture: picture,
            fitted: (picture, size),
            size,
            position: remembered.map(|(monitor, position)| monitor.pull_in(position, size)),
        }
    }

    pub fn attributes(&self) -> WindowAttributes {
        let mut attributes = Window::default_attributes()
            .with_inner_size(logical(self.size))
            .with_min_inner_size(logical(self.framing.smallest()))
            .with_maximized(self.is_maximised);
        attributes.position = self
            .position
            .map(|at| PhysicalPosition::<i32>::from(at).into());
        attributes
    }

    /// macOS takes a new window's position for that of its content, and not of its title bar.
    pub fn correct_position(&self, window: &Window) {
        if cfg!(target_os = "macos")
            && let Some(position) = self.position
        {
            window.set_outer_position(PhysicalPosition::<i32>::from(position));
        }
    }

    /// Call this when the window has been moved or resized.
    pub fn note_change(&mut self, window: &Window) {
        let size: LogicalSize<f32> = window.inner_size().to_logical(window.scale_factor());
        // Windows gives a minimised window no size.
        if self.is_full_screen || size.width == 0.0 {
            return;
        }
        self.is_maximised = window.is_maximized();
        if !self.is_maximised {
            self.size = Vec2::new(size.width, size.height);
            self.position = window.outer_position().ok().map(Into::into);
        }
    }

    /// This asks nothing of the desktop, which may have gone by the end of a run.
    pub fn place(&self) -> WindowPlace {
        let picture = self.picture();
        let is_dragged = !is_near(picture, self.stored_picture);
        WindowPlace {
            position: self.position,
            size: is_dragged.then(|| [picture.x, picture.y].map(|side| side.round() as u16)),
            is_maximised: self.is_maximised,
        }
    }

    fn picture(&self) -> Vec2 {
        match self.fitted {
            // The monitor may have had no room for all of this picture.
            (picture, asked) if is_near(asked, self.size) => picture,
            _ => (self.size - self.framing.surround) / self.framing.shown_share,
        }
    }

    /// Keeps the picture's scale as the panes and the border change, and goes to the full screen or back.
    pub fn follow(&mut self, window: &Window, settings: &Settings) {
        if self.is_full_screen != settings.full_screen {
            self.is_full_screen = settings.full_screen;
            window.set_fullscreen(settings.full_screen.then_some(Fullscreen::Borderless(None)));
        }
        let framing = Framing::of(settings);
        if framing != self.framing {
            let mut picture = self.picture();
            // If the desktop gave no room for a pane, closing the pane does not shrink the window.
            if framing.surround.length() < self.framing.surround.length() {
                picture = picture.max(self.fitted.0);
            }
            self.framing = framing;
            self.fit(window, picture, !window.is_maximized());
        }
    }

    pub fn scale_to(&mut self, window: &Window, scale: u32) {
        window.set_maximized(false);
        self.stored_picture = PICTURE_SIZE * scale as f32;
        self.fit(window, self.stored_picture, true);
    }

    fn fit(&mut self, window: &Window, picture: Vec2, may_resize: bool) {
        let monitor = window.current_monitor().and_then(Monitor::of);
        self.size = self.framing.window_size(picture, monitor);
        self.fitted = (picture, self.size);
        window.set_min_inner_size(Some(logical(self.framing.smallest())));
        if may_resize && !self.is_full_screen {
            // If the desktop grants another size, that comes as an event.
            let _ = window.request_inner_size(logical(self.size));
        }
        window.request_redraw();
    }
}
