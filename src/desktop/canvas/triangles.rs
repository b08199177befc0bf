//! Filling egui's triangles, a row of pixels at a time.
//!
//! The crate `egui_software_backend` does this too, but only for egui up to 0.34.

use std::ops::Range;

use egui::epaint::{Mesh, Vertex};
use egui::{Color32, ColorImage, Pos2, Rect};

pub struct Target<'a> {
    pub pixels: &'a mut [u32],
    width: usize,
    columns: Range<usize>,
    rows: Range<usize>,
}

/// The pixels whose centres lie from `start` up to `end`. So two triangles never share one.
fn covered(start: f32, end: f32, within: &Range<usize>) -> Range<usize> {
    let first_from = |edge: f32| ((edge - 0.5).ceil() as usize).clamp(within.start, within.end);
    first_from(start)..first_from(end.max(start))
}

/// Colours are premultiplied, and egui blends them as they are, without regard to gamma.
fn blend(pixel: &mut u32, colour: Color32) {
    let [_, r, g, b] = pixel.to_be_bytes();
    let [r, g, b, _] = Color32::from_rgb(r, g, b).blend(colour).to_array();
    *pixel = u32::from_be_bytes([0, r, g, b]);
}

fn sample(texture: &ColorImage, at: Pos2) -> Color32 {
    let nearest = |part: f32, size: usize| ((part * size as f32) as usize).min(size - 1);
    texture[(
        nearest(at.x, texture.width()),
        nearest(at.y, texture.height()),
    )]
}

impl<'a> Target<'a> {
    pub fn new(pixels: &'a mut [u32], width: usize) -> Self {
        Self {
            pixels,
            width,
            columns: 0..0,
            rows: 0..0,
        }
    }

    pub fn clip_to(&mut self, clip: Rect) {
        self.columns = covered(clip.left(), clip.right(), &(0..self.width));
        self.rows = covered(
            clip.top(),
            clip.bottom(),
            &(0..self.pixels.len() / self.width),
        );
    }

    pub fn columns_between(&self, left: f32, right: f32) -> Range<usize> {
        covered(left, right, &self.columns)
    }

    pub fn rows_between(&self, top: f32, bottom: f32) -> Range<usize> {
        covered(top, bottom, &self.rows)
    }

    pub fn row(&mut self, y: usize) -> &mut [u32] {
        &mut self.pixels[y * self.width..][..self.width]
    }

    pub fn draw_mesh(&mut self, mesh: &Mesh, scale: f32, texture: &ColorImage) {
        for indices in mesh.indices.as_chunks::<3>().0 {
            let mut corners = indices.map(|index| mesh.vertices[index as usize]);
            corners.iter_mut().for_each(|corner| corner.pos *= scale);
            corners.sort_by(|a, b| a.pos.y.total_cmp(&b.pos.y));
            self.fill(corners, texture);
        }
    }

    /// Fills a triangle whose corners are sorted from the top down.
    fn fill(&mut self, corners @ [a, b, c]: [Vertex; 3], texture: &ColorImage) {
        let is_plain = corners
            .iter()
            .all(|corner| (corner.color, corner.uv) == (a.color, a.uv));
        let plain = is_plain.then(|| a.color * sample(texture, a.uv));
        for y in self.rows_between(a.pos.y, c.pos.y) {
            let middle = y as f32 + 0.5;
            let crossing = |from: Pos2, to: Pos2| {
                from.x + (to.x - from.x) * (middle - from.y) / (to.y - from.y)
            };
            let long_side = crossing(a.pos, c.pos);
            let short_side = if middle < b.pos.y {
                crossing(a.pos, b.pos)
            } else {
                crossing(b.pos, c.pos)
            };
            let columns =
                self.columns_between(long_side.min(short_side), long_side.max(short_side));
            let row = &mut self.row(y)[columns.clone()];
            match plain {
                Some(colour) if colour.is_opaque() => {
                    row.fill(u32::from_be_bytes([0, colour.r(), colour.g(), colour.b()]));
                }
                _ => {
                    for (pixel, x) in row.iter_mut().zip(columns) {
                        let at = Pos2::new(x as f32 + 0.5, middle);
                        blend(pixel, plain.unwrap_or_else(|| shade(&corners, at, texture)));
                    }
                }
            }
        }
    }
}

fn shade([a, b, c]: &[Vertex; 3], at: Pos2, texture: &ColorImage) -> Color32 {
    let area = |p: Pos2, q: Pos2, r: Pos2| (q.x - p.x) * (r.y - p.y) - (q.y - p.y) * (r.x - p.x);
    let whole = area(a.pos, b.pos, c.pos);
    let (to_b, to_c) = (
        area(a.pos, at, c.pos) / whole,
        area(a.pos, b.pos, at) / whole,
    );
    let mix = |a: f32, b: f32, c: f32| a + (b - a) * to_b + (c - a) * to_c;
    let [red, green, blue, alpha] = [0, 1, 2, 3].map(|part| {
        (mix(
            a.color[part].into(),
            b.color[part].into(),
            c.color[part].into(),
        ) + 0.5) as u8
    });
    let uv = Pos2::new(mix(a.uv.x, b.uv.x, c.uv.x), mix(a.uv.y, b.uv.y, c.uv.y));
    Color32::from_rgba_premultiplied(red, green, blue, alpha) * sample(texture, uv)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_translucent_square_has_no_seam_and_keeps_within_its_clip() {
        let mut mesh = Mesh::default();
        let square = Rect::from_min_max(Pos2::new(-1.0, -1.0), Pos2::new(3.0, 3.0));
        mesh.add_colored_rect(square, Color32::from_rgba_premultiplied(0, 0, 9, 9));
        let mut pixels = [0; 8 * 8];
        let mut target = Target::new(&mut pixels, 8);
        target.clip_to(Rect::from_min_max(
            Pos2::new(1.0, -9.0),
            Pos2::new(99.0, 99.0),
        ));
        target.draw_mesh(&mesh, 2.0, &ColorImage::filled([1, 1], Color32::WHITE));
        for (y, row) in pixels.chunks(8).enumerate() {
            assert_eq!(
                row,
                if y < 6 {
                    [0, 9, 9, 9, 9, 9, 0, 0]
                } else {
                    [0; 8]
                }
            );
        }
    }
}
