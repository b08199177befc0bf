//! Drawing with the CPU alone.

use std::collections::HashMap;
use std::num::NonZeroU32;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use egui::epaint::{ImageDelta, Primitive};
use egui::{ColorImage, ImageData, Rect, TextureId, TexturesDelta};
use softbuffer::{Context, Surface};
use winit::window::Window;

use super::triangles::Target;
use super::{PICTURE, Scene};
use crate::session::display::monitor::Image;

pub struct Software(Surface<Arc<Window>, Arc<Window>>);

/// The textures that egui has sent. It sends each only once.
#[derive(Default)]
pub struct Textures(HashMap<TextureId, ColorImage>);

impl Textures {
    pub fn add(&mut self, changes: &TexturesDelta) {
        for (id, delta) in &changes.set {
            update(self.0.entry(*id).or_default(), delta);
        }
    }

    pub fn free(&mut self, changes: &TexturesDelta) {
        self.0.retain(|id, _| !changes.free.contains(id));
    }
}

impl Software {
    pub fn new(window: &Arc<Window>) -> Result<Self> {
        Context::new(window.clone())
            .and_then(|context| Surface::new(&context, window.clone()))
            .map(Self)
            .map_err(|error| anyhow!("{error}"))
    }

    pub fn show(&mut self, window: &Window, scene: &Scene, textures: &Textures) -> Result<()> {
        let size = window.inner_size();
        let Some((width, height)) = NonZeroU32::new(size.width).zip(NonZeroU32::new(size.height))
        else {
            return Ok(());
        };
        let presented = self.0.resize(width, height).and_then(|()| {
            let mut buffer = self.0.buffer_mut()?;
            draw(
                &mut Target::new(&mut buffer, size.width as usize),
                scene,
                &textures.0,
            );
            window.pre_present_notify();
            buffer.present()
        });
        presented.map_err(|error| anyhow!("{error}"))
    }
}

fn update(texture: &mut ColorImage, delta: &ImageDelta) {
    let ImageData::Color(patch) = &delta.image;
    let Some([left, top]) = delta.pos else {
        return texture.clone_from(patch);
    };
    let rows = texture.pixels.chunks_mut(texture.size[0]).skip(top);
    for (row, new) in rows.zip(patch.pixels.chunks(patch.width().max(1))) {
        row[left..][..new.len()].copy_from_slice(new);
    }
}

fn draw(target: &mut Target, scene: &Scene, textures: &HashMap<TextureId, ColorImage>) {
    target.pixels.fill(0);
    let scale = scene.pixels_per_point;
    for clipped in &*scene.primitives {
        let Primitive::Mesh(mesh) = &clipped.primitive else {
            continue;
        };
        target.clip_to(clipped.clip_rect * scale);
        if mesh.texture_id == PICTURE {
            stretch(scene.image, target, mesh.calc_bounds() * scale);
        } else if let Some(texture) = textures.get(&mesh.texture_id) {
            target.draw_mesh(mesh, scale, texture);
        }
    }
}

/// Takes the nearest pixel, so that the picture stays sharp.
fn stretch(image: &Image, target: &mut Target, place: Rect) {
    let [width, height] = image.size;
    let nearest = |at: usize, start: f32, length: f32, count: usize| {
        (((at as f32 + 0.5 - start) * count as f32 / length) as usize).min(count - 1)
    };
    let columns = target.columns_between(place.left(), place.right());
    let sources: Vec<usize> = columns
        .clone()
        .map(|x| nearest(x, place.left(), place.width(), width))
        .collect();
    for y in target.rows_between(place.top(), place.bottom()) {
        let line =
            &image.pixels[nearest(y, place.top(), place.height(), height) * width..][..width];
        for (pixel, &x) in target.row(y)[columns.clone()].iter_mut().zip(&sources) {
            let [r, g, b] = line[x];
            *pixel = u32::from_be_bytes([0, r, g, b]);
        }
    }
}
