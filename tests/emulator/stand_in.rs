//! A stand-in for the online archive, on loopback. Like the real one, it redirects to a storage host.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::thread;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::support::Desk;

pub const INDEX: &str = "tspico-taps.txt.gz";
pub const HEADING: &str = "#tspico-taps\t1\t2026-11-01\ttapes 1\tmax-tap 65536\n";

#[derive(Clone)]
pub enum Reply {
    File(Vec<u8>),
    /// An HTML page with this status.
    Page(u16),
    /// The start of a file, and then silence.
    Stall,
    /// The start of a file, and then the connection closes.
    CutShort,
    Endless,
    RedirectLoop,
}

#[derive(Default)]
struct Served {
    /// By the path as it is in a request.
    replies: BTreeMap<String, Reply>,
    requests: Vec<String>,
}

pub struct StandIn {
    address: String,
    served: Arc<Mutex<Served>>,
}

pub fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

impl StandIn {
    pub fn start(desk: &Desk) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        // Only Linux lets a test move the cache, so elsewhere its address must be like no earlier one.
        let item = desk.path("").file_name().unwrap().display().to_string();
        let address = format!("http://{}/download/{item}", listener.local_addr().unwrap());
        let served = Arc::<Mutex<Served>>::default();
        let shared = served.clone();
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let (served, base) = (shared.clone(), format!("/download/{item}/"));
                thread::spawn(move || answer(stream, &base, &served));
            }
        });
        Self { address, served }
    }

    pub fn set(&self, path: &str, reply: Reply) {
        let replies = &mut self.served.lock().unwrap().replies;
        replies.insert(path.into(), reply);
    }

    pub fn set_rows(&self, rows: &str) {
        self.set(INDEX, Reply::File(gzip(&format!("{HEADING}{rows}"))));
    }

    /// The paths that were asked for. One that left the base address begins with a slash.
    pub fn take_requests(&self) -> Vec<String> {
        std::mem::take(&mut self.served.lock().unwrap().requests)
    }

    /// Makes `command` use this archive, and a cache on the desk.
    pub fn serve<'a>(&self, desk: &Desk, command: &'a mut Command) -> &'a mut Command {
        command.env("TS2068_ARCHIVE", &self.address);
        command.env("XDG_CACHE_HOME", desk.path("cache"));
        command.env("NO_PROXY", "127.0.0.1")
    }
}

fn answer(mut stream: TcpStream, base: &str, served: &Mutex<Served>) -> std::io::Result<()> {
    let mut lines = BufReader::new(stream.try_clone()?)
        .lines()
        .map_while(Result::ok);
    let request = lines.next().unwrap_or_default();
    lines.find(String::is_empty);
    let target = request.split(' ').nth(1).unwrap_or_default();
    let mut head = |status: u16, field: String| {
        write!(
            stream,
            "HTTP/1.1 {status} X\r\nConnection: close\r\n{field}\r\n\r\n"
        )
    };
    let redirect = |to: &str| format!("Content-Length: 0\r\nLocation: {to}");
    let Some(path) = target.strip_prefix("/storage/") else {
        let path = target.strip_prefix(base).unwrap_or(target);
        served.lock().unwrap().requests.push(path.into());
        return head(302, redirect(&format!("/storage/{path}")));
    };
    let reply = served.lock().unwrap().replies.get(path).cloned();
    match reply.unwrap_or(Reply::Page(404)) {
        Reply::File(bytes) => {
            head(200, format!("Content-Length: {}", bytes.len()))?;
            stream.write_all(&bytes)
        }
        Reply::Page(status) => {
            head(status, "Content-Type: text/html".into())?;
            stream.write_all(b"<!doctype html><h1>Temporarily offline</h1>")
        }
        reply @ (Reply::Stall | Reply::CutShort) => {
            head(200, "Content-Length: 999".into())?;
            stream.write_all(b"\x13\0")?;
            if matches!(reply, Reply::Stall) {
                // This ends when the client gives up.
                lines.next();
            }
            Ok(())
        }
        Reply::Endless => {
            head(200, "Content-Type: application/octet-stream".into())?;
            loop {
                stream.write_all(&[0; 1 << 16])?;
            }
        }
        Reply::RedirectLoop => head(302, redirect(target)),
    }
}
