//! The window itself, with egui in it.

use std::io::Cursor;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use egui::{Event, Key, RawInput, ViewportId};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Icon, Window};

use super::canvas::{Canvas, Scene};
use super::clipboard::Clipboard;
use super::geometry::Geometry;
use super::ui;
use crate::media::builtin;
use crate::session::Session;
use crate::session::settings::Settings;

/// How often to ask whether the window is minimised. No event says so, and asking can be slow.
const MINIMISED_POLL_INTERVAL: Duration = Duration::from_millis(200);

pub struct View {
    pub window: Arc<Window>,
    pub egui: egui_winit::State,
    pub canvas: Canvas,
    clipboard: Clipboard,
    title: String,
    pub geometry: Geometry,
    is_minimised: bool,
    asked_at: Instant,
    /// When egui next wants to draw, for a tooltip or a cursor.
    pub redraw_at: Option<Instant>,
}

fn icon() -> Option<Icon> {
    let mut reader = png::Decoder::new(Cursor::new(builtin::ICON))
        .read_info()
        .ok()?;
    let mut rgba = vec![0; reader.output_buffer_size()?];
    let frame = reader.next_frame(&mut rgba).ok()?;
    Icon::from_rgba(rgba, frame.width, frame.height).ok()
}

impl View {
    pub fn open(event_loop: &ActiveEventLoop, settings: &Settings) -> Result<Self> {
        let geometry = Geometry::new(event_loop, settings);
        let attributes = geometry
            .attributes()
            .with_title("ts2068")
            .with_window_icon(icon());
        // By this name the desktop finds the window's entry, under Wayland too.
        #[cfg(target_os = "linux")]
        let attributes =
            winit::platform::x11::WindowAttributesExtX11::with_name(attributes, "ts2068", "ts2068");
        // The left Option key is SYMBOL SHIFT. The right one still gives the layout's symbols.
        #[cfg(target_os = "macos")]
        let attributes = {
            use winit::platform::macos::{OptionAsAlt, WindowAttributesExtMacOS};
            attributes.with_option_as_alt(OptionAsAlt::OnlyLeft)
        };
        let window = Arc::new(
            event_loop
                .create_window(attributes)
                .context("cannot open a window")?,
        );
        geometry.correct_position(&window);
        let context = egui::Context::default();
        ui::set_style(&context);
        Ok(Self {
            egui: egui_winit::State::new(context, ViewportId::ROOT, &*window, None, None, None),
            canvas: Canvas::new(&window)?,
            clipboard: Clipboard::new(&window),
            window,
            title: String::new(),
            geometry,
            is_minimised: false,
            asked_at: Instant::now(),
            redraw_at: None,
        })
    }

    pub fn is_minimised(&mut self, now: Instant) -> bool {
        if self.is_minimised || now > self.asked_at + MINIMISED_POLL_INTERVAL {
            self.is_minimised = self.window.is_minimized() == Some(true);
            self.asked_at = now;
        }
        self.is_minimised
    }

    pub fn set_title(&mut self, title: &str) {
        if self.title != title {
            self.window.set_title(&format!("{title} - ts2068"));
            self.title = title.to_string();
        }
    }

    pub fn clipboard_text(&mut self) -> Option<String> {
        self.clipboard.get(&mut self.egui)
    }

    pub fn copy(&mut self, text: String) {
        self.clipboard.set(&text);
        self.egui.set_clipboard_text(text);
    }

    /// A widget acts once in a frame, so whatever came after Enter or Tab is kept for the next frame.
    fn take_input(&mut self) -> RawInput {
        let mut input = self.egui.take_egui_input(&self.window);
        let is_action = |event: &Event| {
            matches!(
                event,
                Event::Key {
                    key: Key::Enter | Key::Tab,
                    pressed: true,
                    ..
                }
            )
        };
        if let Some(index) = input.events.iter().position(is_action) {
            self.egui.egui_input_mut().events = input.events.split_off(index + 1);
            self.window.request_redraw();
        }
        input
    }

    pub fn draw(&mut self, session: &Session, lay_out: impl FnMut(&mut egui::Ui)) -> Result<()> {
        let context = self.egui.egui_ctx().clone();
        let output = context.run_ui(self.take_input(), lay_out);
        self.clipboard.follow(&output.platform_output);
        self.egui
            .handle_platform_output(&self.window, output.platform_output);
        let viewport = output.viewport_output.get(&ViewportId::ROOT);
        self.redraw_at =
            viewport.and_then(|viewport| Instant::now().checked_add(viewport.repaint_delay));
        let mut scene = Scene {
            image: &session.image(),
            look: session.settings().look,
            primitives: &mut context.tessellate(output.shapes, output.pixels_per_point),
            textures: &output.textures_delta,
            pixels_per_point: output.pixels_per_point,
        };
        self.canvas
            .show(&self.window, &mut scene)
            .context("cannot draw in the window")
    }
}
