//! The machine in a desktop window.

mod banner;
mod canvas;
mod dialogs;
mod gamepads;
mod host_keys;
mod pacer;
mod sample_queue;
mod session;
mod speaker;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result, anyhow};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::keyboard::{Key, NamedKey};
use winit::window::{Fullscreen, Window, WindowId};

use crate::machine::picture::{HEIGHT, WIDTH};
use crate::operator::Operator;
use canvas::Canvas;
use dialogs::{Answer, Purpose};
use session::Session;

/// The connection to the desktop.
pub struct Display(EventLoop<Answer>);

pub fn connect() -> Result<Display> {
    let event_loop = EventLoop::with_user_event().build();
    event_loop.map(Display).map_err(|_| {
        anyhow!("there is no display to open a window on; `ts2068 run` works without one")
    })
}

/// Plays until the window is closed. With `default_saves`, SAVE goes to the user's data folder.
pub fn play(
    Display(event_loop): Display,
    operator: Operator,
    file: Option<PathBuf>,
    default_saves: bool,
) -> Result<()> {
    let mut app = App {
        session: Session::new(operator, default_saves),
        first_file: file,
        view: None,
        answers: event_loop.create_proxy(),
        dialog_is_open: false,
        failure: None,
    };
    let ended = event_loop.run_app(&mut app);
    let saved = app.session.finish();
    ended.context("the window was lost")?;
    app.failure.map_or(saved, Err)
}

struct View {
    window: Arc<Window>,
    canvas: Canvas,
}

struct App {
    session: Session,
    first_file: Option<PathBuf>,
    view: Option<View>,
    answers: EventLoopProxy<Answer>,
    dialog_is_open: bool,
    failure: Option<anyhow::Error>,
}

impl View {
    fn open(event_loop: &ActiveEventLoop) -> Result<Self> {
        // Twice the size where that leaves room on the monitor.
        let monitor = event_loop
            .primary_monitor()
            .or_else(|| event_loop.available_monitors().next());
        let room = monitor.map_or(0, |monitor| {
            monitor
                .size()
                .to_logical::<u32>(monitor.scale_factor())
                .height
        });
        let scale = if room as usize >= HEIGHT * 2 + HEIGHT / 4 {
            2
        } else {
            1
        };
        let attributes = Window::default_attributes()
            .with_title("ts2068")
            .with_inner_size(LogicalSize::new(
                WIDTH as u32 * scale,
                HEIGHT as u32 * scale,
            ))
            .with_min_inner_size(LogicalSize::new(WIDTH as u32 / 2, HEIGHT as u32 / 2));
        let window = Arc::new(
            event_loop
                .create_window(attributes)
                .context("cannot open a window")?,
        );
        Ok(Self {
            canvas: Canvas::new(&window)?,
            window,
        })
    }

    fn toggle_full_screen(&self) {
        let is_windowed = self.window.fullscreen().is_none();
        self.window
            .set_fullscreen(is_windowed.then_some(Fullscreen::Borderless(None)));
        self.window.set_cursor_visible(!is_windowed);
    }
}

impl App {
    fn key(&mut self, event: &KeyEvent) {
        match (&event.logical_key, event.state.is_pressed()) {
            (Key::Named(NamedKey::F2), true) => self.ask(Purpose::SaveTo),
            (Key::Named(NamedKey::F3), true) => self.ask(Purpose::Open),
            (Key::Named(NamedKey::F4), true) => self.session.choose_next_stick(),
            (Key::Named(NamedKey::F5), true) => self.session.reset(),
            (Key::Named(NamedKey::F11), true) => {
                self.view.iter().for_each(View::toggle_full_screen)
            }
            (key, true) => self.session.press(event.physical_key, key),
            (_, false) => self.session.release(event.physical_key),
        }
    }

    fn ask(&mut self, purpose: Purpose) {
        if let Some(view) = &self.view
            && !self.dialog_is_open
        {
            self.dialog_is_open = true;
            dialogs::ask(purpose, &view.window, self.answers.clone());
        }
    }

    fn stop(&mut self, event_loop: &ActiveEventLoop, error: anyhow::Error) {
        self.failure = Some(error);
        event_loop.exit();
    }
}

impl ApplicationHandler<Answer> for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.view.is_none() {
            match View::open(event_loop) {
                Ok(view) => self.view = Some(view),
                Err(error) => return self.stop(event_loop, error),
            }
            self.session.start(self.first_file.take().as_deref());
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested if self.session.may_close() => event_loop.exit(),
            WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::DroppedFile(path) => self.session.open(&path),
            WindowEvent::Focused(false) => self.session.release_all(),
            // The machine does its own repeating, and a key held from another window is not ours.
            WindowEvent::KeyboardInput {
                event,
                is_synthetic: false,
                ..
            } if !event.repeat => self.key(&event),
            WindowEvent::Resized(_) => self
                .view
                .iter()
                .for_each(|view| view.window.request_redraw()),
            WindowEvent::RedrawRequested => {
                if let Some(view) = &mut self.view
                    && let Err(error) = view.canvas.show(&view.window, &self.session.image())
                {
                    self.stop(event_loop, error.context("cannot draw in the window"));
                }
            }
            _ => {}
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, answer: Answer) {
        self.dialog_is_open = false;
        match answer {
            Answer::Chosen(Purpose::Open, path) => self.session.open(&path),
            Answer::Chosen(Purpose::SaveTo, path) => self.session.save_to(path),
            Answer::Cancelled => {}
            Answer::NoDialog => self.session.say(dialogs::NO_DIALOG),
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(view) = &self.view else { return };
        if self.session.run_until(Instant::now()) {
            view.window.request_redraw();
        }
        if let Some(title) = self.session.take_title() {
            view.window.set_title(&title);
        }
        event_loop.set_control_flow(ControlFlow::WaitUntil(self.session.next_frame_at()));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go while the connection to the display is still there.
        self.view = None;
    }
}
