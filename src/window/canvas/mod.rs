//! Getting the picture and the menus into the window: through the GPU if there is one, else without.

mod gpu;
mod software;
mod triangles;
mod watchdog;

use std::env;
use std::sync::Arc;

use anyhow::{Context, Result};
use egui::{ClippedPrimitive, TextureId, TexturesDelta};
use winit::window::Window;

use crate::machine::picture::Rgb;
use gpu::Gpu;
use software::{Software, Textures};

/// Set to `gpu` or `software`, it overrules the choice.
const RENDERER_VARIABLE: &str = "TS2068_RENDERER";

/// The machine's picture. It is the first texture that is not egui's own.
pub const PICTURE: TextureId = TextureId::User(0);

/// All that is to be drawn.
pub struct Scene<'a> {
    pub picture: &'a [Rgb],
    pub primitives: &'a [ClippedPrimitive],
    pub textures: &'a TexturesDelta,
    pub pixels_per_point: f32,
}

enum Surface {
    Gpu(Box<Gpu>),
    Software(Software),
}

pub struct Canvas {
    /// There is none after a failure.
    surface: Option<Surface>,
    /// Kept with a GPU too, in case that is lost.
    textures: Textures,
}

impl Canvas {
    pub fn new(window: &Arc<Window>) -> Result<Self> {
        let wanted = env::var(RENDERER_VARIABLE).unwrap_or_default();
        let gpu = (wanted != "software").then(|| Gpu::new(window, wanted == "gpu"));
        let surface = match gpu.flatten() {
            Some(gpu) => Surface::Gpu(Box::new(gpu)),
            None => Surface::Software(Software::new(window).context("cannot draw in the window")?),
        };
        Ok(Self {
            surface: Some(surface),
            textures: Textures::default(),
        })
    }

    /// A window with no size has nothing drawn. A surface that fails gives way to a new one,
    /// without the GPU, so an error means that even that failed.
    pub fn show(&mut self, window: &Arc<Window>, scene: &Scene) -> Result<()> {
        self.textures.add(scene.textures);
        window.pre_present_notify();
        let shown = self
            .present(window, scene)
            .or_else(|_| self.present(window, scene));
        self.textures.free(scene.textures);
        shown
    }

    fn present(&mut self, window: &Arc<Window>, scene: &Scene) -> Result<()> {
        let mut surface = match self.surface.take() {
            Some(surface) => surface,
            None => Surface::Software(Software::new(window)?),
        };
        match &mut surface {
            Surface::Gpu(gpu) => gpu.show(window.inner_size(), scene)?,
            Surface::Software(software) => {
                software.show(window.inner_size(), scene, &self.textures)?
            }
        }
        self.surface = Some(surface);
        Ok(())
    }
}
