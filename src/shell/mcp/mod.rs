//! A Model Context Protocol server on standard input and output.
//!
//! The calling thread runs the tools, one call at a time. Another thread speaks the protocol
//! meanwhile, so that it can answer a ping, and stop a call that is cancelled or takes too long.

mod protocol;
mod server;
mod tools;

use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use anyhow::{Result, anyhow};

use super::lines;
use crate::host::interrupt::Interrupt;
use crate::script::LiveRunner;
use server::{Server, ServerEvent};

/// Serves until the input ends and every call has been answered. `interrupt` is the one that `live` obeys.
pub fn serve(live: &mut LiveRunner, interrupt: Interrupt, time_limit: Duration) -> Result<()> {
    let ((events, received), (calls, called)) = (mpsc::sync_channel(1), mpsc::channel());
    let input = events.clone();
    thread::spawn(move || {
        let read = std::iter::from_fn(lines::read).map(ServerEvent::Line);
        read.chain([ServerEvent::EndOfInput])
            .try_for_each(|event| input.send(event).ok())
    });
    let server = thread::spawn(move || Server::new(calls, interrupt, time_limit).run(&received));
    for call in called {
        // If the server has ended, so has this loop.
        let _ = events.send(ServerEvent::Done(tools::call(live, &call)));
    }
    server
        .join()
        .map_err(|_| anyhow!("the server has failed"))?
}
