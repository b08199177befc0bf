//! Getting the picture and the menus into the window: through the GPU if there is one, else without.

mod crt;
mod enlargement;
mod gpu;
mod retry_guard;
mod software;
mod triangles;

use std::env;
use std::sync::Arc;

use anyhow::{Context, Result};
use egui::{ClippedPrimitive, TextureId, TexturesDelta};
use winit::window::Window;

use crate::session::display::monitor::Image;
use crate::session::settings::Look;
use gpu::Gpu;
use software::{Software, Textures};

/// This variable chooses the renderer, if it is set to `gpu` or `software`.
const RENDERER_VARIABLE: &str = "TS2068_RENDERER";

/// The machine's picture. It is the first texture that is not egui's own.
pub const PICTURE: TextureId = TextureId::User(0);

/// All that is to be drawn.
pub struct Scene<'a> {
    pub image: &'a Image,
    /// Without the GPU, the picture is sharp whatever this is.
    pub look: Look,
    pub primitives: &'a mut [ClippedPrimitive],
    pub textures: &'a TexturesDelta,
    pub pixels_per_point: f32,
}

/// Why the window is drawn in software.
#[derive(Clone, Copy)]
pub enum NoGpu {
    Refused,
    NotFound,
    Lost,
}

impl NoGpu {
    pub fn reason(self) -> String {
        match self {
            Self::Refused => format!("{RENDERER_VARIABLE} is set to software"),
            Self::NotFound => "no usable one was found".into(),
            Self::Lost => "it has failed in this run".into(),
        }
    }
}

enum Surface {
    Gpu(Box<Gpu>),
    Software(Software),
}

pub struct Canvas {
    /// After a failure there is no surface until the next frame.
    surface: Option<Surface>,
    /// The textures are kept while the GPU draws too, in case the GPU is lost.
    textures: Textures,
    /// Why the GPU is not used, if it was asked for or has been lost, until the user is told.
    pub gpu_failure: Option<anyhow::Error>,
    pub no_gpu: Option<NoGpu>,
}

impl Canvas {
    pub fn new(window: &Arc<Window>) -> Result<Self> {
        let wanted = env::var(RENDERER_VARIABLE).unwrap_or_default();
        let software = || {
            let software = Software::new(window).context("cannot draw in the window");
            software.map(Surface::Software)
        };
        let demands_gpu = wanted == "gpu";
        let (surface, no_gpu, gpu_failure) = if wanted == "software" {
            (software()?, Some(NoGpu::Refused), None)
        } else {
            match Gpu::new(window, demands_gpu) {
                Ok(gpu) => (Surface::Gpu(Box::new(gpu)), None, None),
                Err(error) => (
                    software()?,
                    Some(NoGpu::NotFound),
                    demands_gpu.then_some(error),
                ),
            }
        };
        Ok(Self {
            surface: Some(surface),
            textures: Textures::default(),
            gpu_failure,
            no_gpu,
        })
    }

    /// A window with no size has nothing drawn. A surface that fails gives way to a new one,
    /// without the GPU, so an error means that software drawing failed too.
    pub fn show(&mut self, window: &Arc<Window>, scene: &mut Scene) -> Result<()> {
        self.textures.add(scene.textures);
        let had_gpu = matches!(self.surface, Some(Surface::Gpu(_)));
        let shown = self.present(window, scene).or_else(|error| {
            self.gpu_failure = had_gpu.then_some(error);
            self.no_gpu.get_or_insert(NoGpu::Lost);
            self.present(window, scene)
        });
        self.textures.free(scene.textures);
        shown
    }

    fn present(&mut self, window: &Arc<Window>, scene: &mut Scene) -> Result<()> {
        let mut surface = match self.surface.take() {
            Some(surface) => surface,
            None => Surface::Software(Software::new(window)?),
        };
        match &mut surface {
            Surface::Gpu(gpu) => gpu.show(window, scene)?,
            Surface::Software(software) => software.show(window, scene, &self.textures)?,
        }
        self.surface = Some(surface);
        Ok(())
    }
}
