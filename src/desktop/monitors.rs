//! Choosing a size and a place for the window that suit the desktop's monitors.

use egui::{Pos2, Rect, Vec2};
use winit::monitor::MonitorHandle;

use super::ui::PICTURE_SIZE;

/// The most of a monitor's width or height that a new window takes.
const LARGEST_SHARE: f32 = 0.85;
/// A point of the title bar, from the window's corner, in pixels. The window can be dragged by it.
const GRIP: Vec2 = Vec2::new(100.0, 16.0);

#[derive(Clone, Copy)]
pub struct Monitor {
    /// In the desktop's pixels.
    area: Rect,
    pixels_per_point: f32,
}

impl Monitor {
    /// Some desktops report a monitor with no size, which is of no use.
    pub fn of(handle: MonitorHandle) -> Option<Self> {
        let (corner, size) = (handle.position().cast(), handle.size().cast());
        let area = Rect::from_min_size(
            Pos2::new(corner.x, corner.y),
            Vec2::new(size.width, size.height),
        );
        area.is_positive().then(|| Self {
            area,
            pixels_per_point: handle.scale_factor() as f32,
        })
    }

    /// In points.
    pub fn size(self) -> Vec2 {
        self.area.size() / self.pixels_per_point
    }

    /// The largest picture that leaves some of the desktop in view, and has even pixels.
    pub fn suitable_picture(self, surround: Vec2) -> Vec2 {
        let largest = ((self.size() * LARGEST_SHARE - surround) / PICTURE_SIZE).min_elem();
        // One of the machine's pixels is two of the picture's.
        let steps = 2.0 * self.pixels_per_point;
        PICTURE_SIZE * ((largest * steps).floor() / steps).max(1.0)
    }

    /// Whether a window with its corner at `position` has its title bar on this monitor.
    pub fn holds(self, position: [i32; 2]) -> bool {
        self.area.contains(point(position) + GRIP)
    }

    /// The nearest position at which all of a window of `size` points is on this monitor.
    pub fn pull_in(self, position: [i32; 2], size: Vec2) -> [i32; 2] {
        let furthest = self.area.max - size * self.pixels_per_point;
        let corner = point(position).min(furthest).max(self.area.min);
        [corner.x as i32, corner.y as i32]
    }
}

fn point([x, y]: [i32; 2]) -> Pos2 {
    Pos2::new(x as f32, y as f32)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn monitor(left: f32, size: [f32; 2], pixels_per_point: f32) -> Monitor {
        Monitor {
            area: Rect::from_min_size(Pos2::new(left, 0.0), size.into()),
            pixels_per_point,
        }
    }

    #[test]
    fn a_larger_monitor_gets_a_larger_picture() {
        for (size, pixels_per_point, scale) in [
            ([800.0, 480.0], 1.0, 1.0),
            ([1366.0, 768.0], 1.0, 1.0),
            ([1920.0, 1080.0], 1.0, 1.5),
            ([2560.0, 1440.0], 1.0, 2.0),
            ([3840.0, 2160.0], 2.0, 1.75),
            ([1080.0, 1920.0], 1.0, 1.0),
        ] {
            let picture = monitor(0.0, size, pixels_per_point).suitable_picture([0.0, 48.0].into());
            assert_eq!(picture, PICTURE_SIZE * scale, "{size:?}");
        }
    }

    #[test]
    fn a_window_is_kept_on_the_monitor_that_has_its_title_bar() {
        let (left, size) = (
            monitor(-1920.0, [1920.0, 1080.0], 1.0),
            [640.0, 528.0].into(),
        );
        assert!(left.holds([-1000, 200]) && left.holds([-1930, -8]));
        assert!(!left.holds([200, 200]) && !left.holds([i32::MIN, i32::MAX]));
        assert_eq!(left.pull_in([-1000, 200], size), [-1000, 200]);
        assert_eq!(left.pull_in([-1930, 1000], size), [-1920, 552]);
    }
}
