//! The picture, as the bytes of a canvas's `ImageData`.

use std::rc::Rc;

use crate::machine::picture::{PALETTE, Picture, WIDTH};

/// What the page was last given: the picture, and whether its flashing cells were swapped.
#[derive(Default)]
pub struct CanvasPixels(Option<(Rc<Picture>, bool)>);

impl CanvasPixels {
    /// Gives RGBA pixels if the picture has changed. Each line comes once, and the page doubles it.
    pub fn pixels_if_changed(
        &mut self,
        (picture, is_swapped): (&Rc<Picture>, bool),
    ) -> Option<Vec<u8>> {
        let is_same = self.0.as_ref().is_some_and(|(shown, was_swapped)| {
            Rc::ptr_eq(shown, picture) && (*was_swapped == is_swapped || !picture.has_flash())
        });
        if is_same {
            return None;
        }
        self.0 = Some((picture.clone(), is_swapped));
        let palette = PALETTE.map(|[red, green, blue]| [red, green, blue, u8::MAX]);
        let indices = picture.render_indexed(is_swapped);
        let mut pixels = Vec::with_capacity(indices.len() / 2);
        for line in indices.chunks(WIDTH).step_by(2) {
            pixels.extend(line.iter().map(|&colour| palette[usize::from(colour)]));
        }
        Some(pixels.into_flattened())
    }
}
