//! Getting the picture into the window: through the GPU if there is one, else without.

use std::env;
use std::num::NonZeroU32;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use pixels::wgpu::DeviceType;
use pixels::{Pixels, ScalingMode, SurfaceTexture};
use winit::dpi::PhysicalSize;
use winit::window::Window;

use crate::machine::picture::{HEIGHT, Rgb, WIDTH};

/// Set to `gpu` or `software`, it overrules the choice.
const RENDERER_VARIABLE: &str = "TS2068_RENDERER";

type Surface = softbuffer::Surface<Arc<Window>, Arc<Window>>;

pub enum Canvas {
    Gpu {
        pixels: Box<Pixels<'static>>,
        size: PhysicalSize<u32>,
    },
    Software(Surface),
}

impl Canvas {
    pub fn new(window: &Arc<Window>) -> Result<Self> {
        let wanted = env::var(RENDERER_VARIABLE).unwrap_or_default();
        if wanted != "software" {
            let size = window.inner_size();
            let texture =
                SurfaceTexture::new(size.width.max(1), size.height.max(1), window.clone());
            // A GPU that the CPU only imitates is far slower than drawing directly.
            let is_worth_using = |pixels: &Pixels| {
                wanted == "gpu" || pixels.adapter().get_info().device_type != DeviceType::Cpu
            };
            if let Some(mut pixels) = Pixels::new(WIDTH as u32, HEIGHT as u32, texture)
                .ok()
                .filter(is_worth_using)
            {
                pixels.set_scaling_mode(ScalingMode::Fill);
                return Ok(Self::Gpu {
                    pixels: Box::new(pixels),
                    size,
                });
            }
        }
        let surface = softbuffer::Context::new(window.clone())
            .and_then(|context| Surface::new(&context, window.clone()));
        surface
            .map(Self::Software)
            .map_err(|error| anyhow!("cannot draw in the window: {error}"))
    }

    pub fn show(&mut self, window: &Window, image: &[Rgb]) -> Result<()> {
        let now = window.inner_size();
        let (Some(width), Some(height)) = (NonZeroU32::new(now.width), NonZeroU32::new(now.height))
        else {
            return Ok(());
        };
        window.pre_present_notify();
        match self {
            Self::Gpu { pixels, size } => {
                if *size != now {
                    pixels.resize_surface(now.width, now.height)?;
                    *size = now;
                }
                for (rgba, &[r, g, b]) in pixels.frame_mut().as_chunks_mut().0.iter_mut().zip(image)
                {
                    *rgba = [r, g, b, u8::MAX];
                }
                Ok(pixels.render()?)
            }
            Self::Software(surface) => {
                let presented = surface.resize(width, height).and_then(|()| {
                    let mut buffer = surface.buffer_mut()?;
                    scale(image, &mut buffer, now.width as usize);
                    buffer.present()
                });
                presented.map_err(|error| anyhow!("{error}"))
            }
        }
    }
}

/// Centres the picture as large as it will go, taking the nearest pixel so that it stays sharp.
fn scale(image: &[Rgb], target: &mut [u32], target_width: usize) {
    let target_height = target.len() / target_width;
    let width = target_width.min(target_height * WIDTH / HEIGHT);
    let height = width * HEIGHT / WIDTH;
    let (left, top) = ((target_width - width) / 2, (target_height - height) / 2);
    let columns: Vec<usize> = (0..width).map(|x| x * WIDTH / width).collect();
    target.fill(0);
    for (y, line) in target
        .chunks_mut(target_width)
        .skip(top)
        .take(height)
        .enumerate()
    {
        let source = &image[y * HEIGHT / height * WIDTH..][..WIDTH];
        for (pixel, &x) in line[left..].iter_mut().zip(&columns) {
            let [r, g, b] = source[x];
            *pixel = u32::from_be_bytes([0, r, g, b]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_picture_keeps_its_shape_in_any_window() {
        let white = vec![[0xFF; 3]; WIDTH * HEIGHT];
        for (width, height, covered) in
            [(1920, 1080, 1440 * 1080), (320, 900, 320 * 240), (1, 1, 0)]
        {
            let mut target = vec![1; width * height];
            scale(&white, &mut target, width);
            assert_eq!(
                target.iter().filter(|&&pixel| pixel == 0xFF_FFFF).count(),
                covered
            );
            assert!(target.iter().eq(target.iter().rev()), "it is off centre");
        }
    }
}
