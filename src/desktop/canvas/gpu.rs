//! Drawing with `pixels`, and egui's menus and panes on the same surface.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use egui_wgpu::{Renderer, RendererOptions, ScreenDescriptor};
use pixels::{Pixels, PixelsBuilder, SurfaceTexture, wgpu};
use winit::window::Window;

use super::Scene;
use super::crt::Crt;
use super::enlargement::{self, Enlargement, Layout};
use super::retry_guard::RetryGuard;
use crate::machine::picture::{HEIGHT, WIDTH};
use crate::session::settings::Look;

/// The GPU is given up if its surface stays stale this long while the window keeps its size.
const STALE_TIMEOUT: Duration = Duration::from_secs(3);

pub struct Gpu {
    pixels: Pixels<'static>,
    renderer: Renderer,
    enlargement: Option<Enlargement>,
    /// The shader is compiled only once a look needs it.
    crt: Option<Crt>,
    retry_guard: RetryGuard,
    stale_since: Option<Instant>,
    /// The first thing that went wrong in the device, after which it is of no use.
    fault: Arc<OnceLock<String>>,
}

impl Gpu {
    /// A software GPU is far slower than drawing directly, so it is refused unless `takes_any`.
    pub fn new(window: &Arc<Window>, takes_any: bool) -> Result<Self> {
        ensure!(
            cfg!(panic = "unwind"),
            "this build cannot recover from a stale surface"
        );
        let size = window.inner_size();
        let surface = SurfaceTexture::new(size.width.max(1), size.height.max(1), window.clone());
        let pixels = PixelsBuilder::new(WIDTH as u32, HEIGHT as u32, surface)
            .texture_format(enlargement::FORMAT)
            .render_texture_format(enlargement::FORMAT)
            .build()?;
        let is_software = pixels.adapter().get_info().device_type == wgpu::DeviceType::Cpu;
        ensure!(takes_any || !is_software, "the GPU is emulated in software");
        // Left to itself, wgpu panics at any error.
        let (fault, retry_guard) = (Arc::new(OnceLock::new()), RetryGuard::default());
        let (on_error, on_loss, guard) = (fault.clone(), fault.clone(), retry_guard.clone());
        let note_error = move |error: wgpu::Error| {
            drop(on_error.set(error.to_string()));
            guard.end_retrying();
        };
        pixels.device().on_uncaptured_error(Arc::new(note_error));
        pixels
            .device()
            .set_device_lost_callback(move |_, cause| drop(on_loss.set(cause)));
        let options = RendererOptions {
            dithering: false,
            ..RendererOptions::default()
        };
        let mut renderer = Renderer::new(pixels.device(), pixels.surface_texture_format(), options);
        // This reserves the picture's texture id, which each enlargement then reuses.
        let view = pixels
            .texture()
            .create_view(&wgpu::TextureViewDescriptor::default());
        renderer.register_native_texture(pixels.device(), &view, wgpu::FilterMode::Nearest);
        Ok(Self {
            pixels,
            renderer,
            enlargement: None,
            crt: None,
            retry_guard,
            stale_since: None,
            fault,
        })
    }

    pub fn show(&mut self, window: &Window, scene: &mut Scene) -> Result<()> {
        self.check()?;
        for (id, delta) in &scene.textures.set {
            self.renderer
                .update_texture(self.pixels.device(), self.pixels.queue(), *id, delta);
        }
        let layout = Layout::of(window.inner_size(), scene);
        if layout.window.width == 0
            || layout.window.height == 0
            || self.draw(window, layout, scene)?
        {
            self.stale_since = None;
        } else {
            let since = self.stale_since.get_or_insert_with(Instant::now);
            ensure!(
                since.elapsed() < STALE_TIMEOUT,
                "it gives no frame to draw in"
            );
            window.request_redraw();
        }
        scene
            .textures
            .free
            .iter()
            .for_each(|id| self.renderer.free_texture(id));
        self.check()
    }

    fn check(&self) -> Result<()> {
        self.fault.get().map_or(Ok(()), |fault| bail!("{fault}"))
    }

    /// Tells whether the frame was drawn. It is not if the surface has gone stale.
    fn draw(&mut self, window: &Window, layout: Layout, scene: &mut Scene) -> Result<bool> {
        let Self {
            pixels, renderer, ..
        } = self;
        let enlargement = match self.enlargement.take().filter(|last| last.layout == layout) {
            Some(last) => last,
            None => {
                self.stale_since = None;
                Enlargement::new(layout, pixels, renderer)?
            }
        };
        let enlargement = self.enlargement.insert(enlargement);
        enlargement.crop(scene.primitives);
        for (rgba, &[r, g, b]) in pixels
            .frame_mut()
            .as_chunks_mut()
            .0
            .iter_mut()
            .zip(&scene.image.pixels)
        {
            *rgba = [r, g, b, u8::MAX];
        }
        let screen = ScreenDescriptor {
            size_in_pixels: layout.window.into(),
            pixels_per_point: scene.pixels_per_point,
        };
        let crt = match scene.look {
            Look::Sharp => None,
            Look::Scanlines | Look::Television => enlargement::take_picture(scene)
                .map(|place| (&*self.crt.get_or_insert_with(|| Crt::new(pixels)), place)),
        };
        let is_drawn = self.retry_guard.render(pixels, |encoder, view| {
            if crt.is_none() {
                enlargement.draw(pixels, encoder);
            }
            renderer.update_buffers(
                pixels.device(),
                pixels.queue(),
                encoder,
                scene.primitives,
                &screen,
            );
            let target = wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
                    store: wgpu::StoreOp::Store,
                },
            };
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(target)],
                ..wgpu::RenderPassDescriptor::default()
            });
            if let Some((crt, place)) = crt {
                let is_television = scene.look == Look::Television;
                crt.draw(
                    pixels,
                    &mut pass,
                    place,
                    screen.size_in_pixels,
                    is_television,
                );
            }
            renderer.render(&mut pass.forget_lifetime(), scene.primitives, &screen);
            window.pre_present_notify();
        })?;
        Ok(is_drawn)
    }
}
