//! Drawing with `pixels`, whose buffer egui places among its menus.

use std::sync::{Arc, OnceLock};

use anyhow::{Result, bail};
use egui_wgpu::{Renderer, RendererOptions, ScreenDescriptor};
use pixels::{Pixels, PixelsBuilder, SurfaceTexture, wgpu};
use winit::dpi::PhysicalSize;
use winit::window::Window;

use super::Scene;
use super::watchdog::Watchdog;
use crate::machine::picture::{HEIGHT, WIDTH};

pub struct Gpu {
    pixels: Pixels<'static>,
    renderer: Renderer,
    size: PhysicalSize<u32>,
    /// The first thing that went wrong in the device, after which it is of no use.
    fault: Arc<OnceLock<String>>,
    watchdog: Watchdog,
}

impl Gpu {
    /// A GPU that the CPU only imitates is far slower than drawing directly, unless `takes_any`.
    pub fn new(window: &Arc<Window>, takes_any: bool) -> Option<Self> {
        let size = window.inner_size();
        let surface = SurfaceTexture::new(size.width.max(1), size.height.max(1), window.clone());
        let pixels = PixelsBuilder::new(WIDTH as u32, HEIGHT as u32, surface)
            .texture_format(wgpu::TextureFormat::Rgba8Unorm)
            .build()
            .ok()?;
        if !takes_any && pixels.adapter().get_info().device_type == wgpu::DeviceType::Cpu {
            return None;
        }
        // Left to itself, wgpu panics at any error.
        let fault = Arc::new(OnceLock::new());
        let [on_error, on_loss] = [fault.clone(), fault.clone()];
        let note_error = move |error: wgpu::Error| drop(on_error.set(error.to_string()));
        pixels.device().on_uncaptured_error(Arc::new(note_error));
        pixels
            .device()
            .set_device_lost_callback(move |_, cause| drop(on_loss.set(cause)));
        let options = RendererOptions {
            dithering: false,
            ..RendererOptions::default()
        };
        let mut renderer = Renderer::new(pixels.device(), pixels.render_texture_format(), options);
        let view = pixels
            .texture()
            .create_view(&wgpu::TextureViewDescriptor::default());
        renderer.register_native_texture(pixels.device(), &view, wgpu::FilterMode::Nearest);
        Some(Self {
            watchdog: Watchdog::start(pixels.device().clone(), window),
            pixels,
            renderer,
            size,
            fault,
        })
    }

    pub fn show(&mut self, size: PhysicalSize<u32>, scene: &Scene) -> Result<()> {
        if let Some(fault) = self.fault.get() {
            bail!("{fault}");
        }
        for (id, delta) in &scene.textures.set {
            self.renderer
                .update_texture(self.pixels.device(), self.pixels.queue(), *id, delta);
        }
        if size.width > 0 && size.height > 0 {
            self.draw(size, scene)?;
        }
        scene
            .textures
            .free
            .iter()
            .for_each(|id| self.renderer.free_texture(id));
        Ok(())
    }

    fn draw(&mut self, size: PhysicalSize<u32>, scene: &Scene) -> Result<()> {
        let Self {
            pixels,
            renderer,
            watchdog,
            ..
        } = self;
        if std::mem::replace(&mut self.size, size) != size {
            pixels.resize_surface(size.width, size.height)?;
        }
        for (rgba, &[r, g, b]) in pixels
            .frame_mut()
            .as_chunks_mut()
            .0
            .iter_mut()
            .zip(scene.picture)
        {
            *rgba = [r, g, b, u8::MAX];
        }
        let screen = ScreenDescriptor {
            size_in_pixels: size.into(),
            pixels_per_point: scene.pixels_per_point,
        };
        watchdog.expect_frame(Some(size));
        let drawn = pixels.render_with(|encoder, view, gpu| {
            watchdog.expect_frame(None);
            renderer.update_buffers(&gpu.device, &gpu.queue, encoder, scene.primitives, &screen);
            let target = wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
                    store: wgpu::StoreOp::Store,
                },
            };
            let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(target)],
                ..wgpu::RenderPassDescriptor::default()
            });
            renderer.render(&mut pass.forget_lifetime(), scene.primitives, &screen);
            Ok(())
        });
        watchdog.expect_frame(None);
        Ok(drawn?)
    }
}
