//! Spacing out the writes of a file that grows and is written whole each time.
//!
//! A wait in proportion to the file's size keeps the total work in step with what goes into it.

#[derive(Default)]
pub struct Holdoff {
    frames_left: usize,
}

impl Holdoff {
    pub fn start(&mut self, size: usize, bytes_per_frame: usize) {
        self.frames_left = size / bytes_per_frame;
    }

    /// Counts one frame.
    pub fn tick(&mut self) {
        self.frames_left = self.frames_left.saturating_sub(1);
    }

    pub fn is_over(&self) -> bool {
        self.frames_left == 0
    }
}
