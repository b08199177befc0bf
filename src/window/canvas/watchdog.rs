//! Getting out of `pixels` when it cannot have a frame to draw in.
//!
//! Version 0.17 asks again for ever if the surface is lost, or if under X11 the window changes its
//! size at that moment. Destroying the device turns that into an error.

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use pixels::wgpu::Device;
use winit::dpi::PhysicalSize;
use winit::window::Window;

const LOOKING_INTERVAL: Duration = Duration::from_millis(100);
/// A display that is asleep may give only one frame a second.
const PATIENCE: Duration = Duration::from_secs(3);

/// It is sent the size of each frame that is asked for, and then nothing once that has come.
pub struct Watchdog(Sender<Option<PhysicalSize<u32>>>);

impl Watchdog {
    pub fn start(device: Device, window: &Arc<Window>) -> Self {
        let (sender, receiver) = mpsc::channel();
        let window = Arc::downgrade(window);
        thread::spawn(move || {
            for size in receiver.iter().flatten() {
                let asked = Instant::now();
                while receiver.recv_timeout(LOOKING_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                    let is_resized = window
                        .upgrade()
                        .is_some_and(|window| window.inner_size() != size);
                    if is_resized || asked.elapsed() > PATIENCE {
                        return device.destroy();
                    }
                }
            }
        });
        Self(sender)
    }

    pub fn expect_frame(&self, size: Option<PhysicalSize<u32>>) {
        // This fails only once the device is destroyed.
        let _ = self.0.send(size);
    }
}
