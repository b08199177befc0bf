//! A stand-in for a TS-Pico's host, which takes its time.

use std::sync::Mutex;

use crate::machine::ts_pico::{PicoHost, Reply};

/// It answers each request at the third asking, with the count of those before.
#[derive(Default)]
pub struct SlowHost(pub Mutex<(u8, Vec<[u8; 2]>)>);

impl PicoHost for SlowHost {
    fn exchange(&self, request: [u8; 2]) -> Reply {
        let (askings, requests) = &mut *self.0.lock().unwrap();
        *askings = (*askings + 1) % 3;
        if *askings > 0 {
            return Reply::Pending;
        }
        requests.push(request);
        Reply::Byte(requests.len() as u8 - 1)
    }

    fn abandon(&self) {}

    fn reconnect(&self) {}

    fn end_turn(&self) -> Option<String> {
        None
    }
}
