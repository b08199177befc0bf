//! The picture, as the bytes of a canvas's `ImageData`.

use std::rc::Rc;

use crate::machine::picture::Picture;
use crate::session::Session;
use crate::session::display::monitor::Image;
use crate::session::settings::{Border, Monochrome};

/// What the page was last given: the picture, and whether its flashing cells were swapped, its border and its colours.
#[derive(Default)]
pub struct CanvasPixels(Option<(Rc<Picture>, (bool, Border, Monochrome))>);

impl CanvasPixels {
    /// Gives RGBA pixels if the picture has changed. Each line comes once, and the page doubles it.
    pub fn pixels_if_changed(&mut self, session: &Session) -> Option<Vec<u8>> {
        let ((picture, is_swapped), settings) = (session.picture(), session.settings());
        let manner = (
            is_swapped && picture.has_flash(),
            settings.border,
            settings.monochrome,
        );
        let is_same = self.0.as_ref().is_some_and(|(shown, shown_manner)| {
            Rc::ptr_eq(shown, picture) && *shown_manner == manner
        });
        if is_same {
            return None;
        }
        self.0 = Some((picture.clone(), manner));
        let Image { size, pixels } = session.image();
        let mut opaque = Vec::with_capacity(pixels.len() / 2);
        for line in pixels.chunks(size[0]).step_by(2) {
            opaque.extend(
                line.iter()
                    .map(|&[red, green, blue]| [red, green, blue, u8::MAX]),
            );
        }
        Some(opaque.into_flattened())
    }
}
