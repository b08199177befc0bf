//! Getting the picture and the menus into the window: through the GPU if there is one, else without.

mod gpu;
mod software;
mod triangles;

use std::env;
use std::sync::Arc;

use anyhow::Result;
use egui::{ClippedPrimitive, TextureId, TexturesDelta};
use winit::window::Window;

use crate::machine::picture::Rgb;
use gpu::Gpu;
use software::Software;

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

pub enum Canvas {
    Gpu(Box<Gpu>),
    Software(Software),
}

impl Canvas {
    pub fn new(window: &Arc<Window>) -> Result<Self> {
        let wanted = env::var(RENDERER_VARIABLE).unwrap_or_default();
        if wanted != "software"
            && let Some(gpu) = Gpu::new(window, wanted == "gpu")
        {
            return Ok(Self::Gpu(Box::new(gpu)));
        }
        Software::new(window).map(Self::Software)
    }

    /// A window with no size has nothing drawn, but its textures are kept up to date.
    pub fn show(&mut self, window: &Window, scene: &Scene) -> Result<()> {
        window.pre_present_notify();
        match self {
            Self::Gpu(gpu) => gpu.show(window.inner_size(), scene),
            Self::Software(software) => software.show(window.inner_size(), scene),
        }
    }
}
