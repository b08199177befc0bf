//! Driving a machine live: from a prompt, from a program by lines of JSON, or from a coding agent.

mod commands;
mod help;
mod lines;
pub mod mcp;
mod prompt;
mod reply;

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;

use anyhow::{Error, Result, bail};

use crate::formats::{limits, text};
use crate::host::console;
use crate::host::interrupt::{Interrupt, POLLING_INTERVAL};
use crate::message::Message;
use crate::script::LiveRunner;
use lines::InputLine;
use prompt::Prompt;
use reply::Reply;

const LONGEST_OUTPUT: usize = 16 * limits::MB;

/// Reads on a thread of its own, so that a signal can end a shell that is waiting for a line.
struct Input {
    requests: Sender<()>,
    lines: Receiver<InputLine>,
}

impl Input {
    fn start(mut read: impl FnMut() -> Option<InputLine> + Send + 'static) -> Self {
        let ((requests, requested), (sender, lines)) = (mpsc::channel(), mpsc::channel());
        thread::spawn(move || {
            requested
                .iter()
                .try_for_each(|()| sender.send(read()?).ok())
        });
        Self { requests, lines }
    }

    /// Gives nothing once the input has ended, or a signal has asked the shell to.
    fn next(&self, interrupt: &Interrupt) -> Option<InputLine> {
        if !interrupt.is_final() {
            self.requests.send(()).ok()?;
        }
        while !interrupt.is_final() {
            match self.lines.recv_timeout(POLLING_INTERVAL) {
                Err(RecvTimeoutError::Timeout) => {}
                received => return received.ok(),
            }
        }
        None
    }
}

/// Says on standard error why a command has failed.
pub fn tell_failure(error: &Error) {
    console::show(&[format!("ts2068: {}", reply::describe(error))]);
}

/// Runs each line of standard input until that ends. Fails only if a reply cannot be written.
pub fn serve(live: &mut LiveRunner, interrupt: &Interrupt, is_json: bool) -> Result<()> {
    let input = if !is_json && io::stdin().is_terminal() && io::stdout().is_terminal() {
        console::print_line("`help` lists the commands, Ctrl+C stops one, and Ctrl+D quits.")?;
        let mut prompt = Prompt::new()?;
        Input::start(move || prompt.read())
    } else {
        Input::start(lines::read)
    };
    while let Some(line) = input.next(interrupt) {
        interrupt.forget_ctrl_c();
        let text = match line {
            InputLine::Bytes(bytes) => Some(text::decode(&bytes)),
            InputLine::TooLong => None,
        };
        let is_last = text.as_ref().is_some_and(|text| {
            ["quit", "exit"]
                .iter()
                .any(|word| text.trim().eq_ignore_ascii_case(word))
        });
        let mut run = |output: &mut dyn Write, warn: &mut dyn FnMut(&Message)| match &text {
            Some(_) if is_last => Ok(()),
            Some(text) => commands::run(live, text, output, warn),
            None => bail!(lines::too_long()),
        };
        if is_json {
            let mut reply = Reply::collect(LONGEST_OUTPUT, run);
            reply.frame = live.frame();
            console::print_line(serde_json::to_string(&reply)?)?;
        } else if let Err(error) = run(&mut io::stdout(), &mut |message| console::tell(message)) {
            if console::is_closed_pipe(&error) {
                return Err(error);
            }
            tell_failure(&error);
        }
        if is_last {
            break;
        }
    }
    Ok(())
}
