//! Answering the client, and queueing, timing and cancelling its calls. Only this writes to standard output.

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use anyhow::Result;
use serde_json::Value;

use super::protocol::{self, INVALID_REQUEST, Request};
use super::tools::{ToolCall, ToolResult};
use crate::formats::limits;
use crate::host::console;
use crate::host::interrupt::Interrupt;
use crate::shell::lines::{self, InputLine};

/// The most bytes of calls that may wait their turn.
const LARGEST_QUEUE: usize = 16 * limits::MB;

pub enum ServerEvent {
    Line(InputLine),
    EndOfInput,
    Done(ToolResult),
}

struct WaitingCall {
    id: Value,
    call: ToolCall,
    size: usize,
}

struct RunningCall {
    /// A call that has been cancelled has none, and gets no answer.
    id: Option<Value>,
    /// A call that has passed its deadline has none.
    deadline: Option<Instant>,
}

pub struct Server {
    calls: Sender<ToolCall>,
    interrupt: Interrupt,
    time_limit: Duration,
    waiting: VecDeque<WaitingCall>,
    running: Option<RunningCall>,
}

impl Server {
    pub fn new(calls: Sender<ToolCall>, interrupt: Interrupt, time_limit: Duration) -> Self {
        Self {
            calls,
            interrupt,
            time_limit,
            waiting: VecDeque::new(),
            running: None,
        }
    }

    pub fn run(mut self, events: &Receiver<ServerEvent>) -> Result<()> {
        let mut has_input = true;
        while has_input || self.running.is_some() {
            let event = match self.time_left() {
                Some(time) => events.recv_timeout(time),
                None => events.recv().map_err(Into::into),
            };
            match event {
                Ok(ServerEvent::Line(line)) => self.take(line)?,
                Ok(ServerEvent::EndOfInput) => has_input = false,
                Ok(ServerEvent::Done(result)) => self.answer_call(result)?,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
            self.start_next_call()?;
        }
        Ok(())
    }

    /// The time until the running call's deadline. Once that has passed, this stops the call.
    fn time_left(&mut self) -> Option<Duration> {
        let running = self.running.as_mut()?;
        let left = running.deadline?.checked_duration_since(Instant::now());
        if left.is_none() {
            running.deadline = None;
            self.interrupt.stop_command();
        }
        left
    }

    fn take(&mut self, line: InputLine) -> Result<()> {
        let InputLine::Bytes(bytes) = line else {
            return console::print_line(protocol::failure(
                &Value::Null,
                INVALID_REQUEST,
                &lines::too_long(),
            ));
        };
        match protocol::read(&bytes) {
            Request::Nothing => {}
            Request::Answer(answer) => console::print_line(answer)?,
            Request::Call(id, _)
                if self.waiting.iter().map(|call| call.size).sum::<usize>() > LARGEST_QUEUE =>
            {
                console::print_line(protocol::failure(
                    &id,
                    INVALID_REQUEST,
                    "too many calls are waiting",
                ))?
            }
            Request::Call(id, call) => self.waiting.push_back(WaitingCall {
                id,
                call,
                size: bytes.len(),
            }),
            Request::Cancel(id) => {
                self.waiting.retain(|call| call.id != id);
                if let Some(running) = &mut self.running
                    && running.id.take_if(|running_id| *running_id == id).is_some()
                {
                    self.interrupt.stop_command();
                }
            }
        }
        Ok(())
    }

    fn start_next_call(&mut self) -> Result<()> {
        if self.running.is_none()
            && let Some(WaitingCall { id, call, .. }) = self.waiting.pop_front()
        {
            self.interrupt.forget_ctrl_c();
            self.calls.send(call)?;
            self.running = Some(RunningCall {
                id: Some(id),
                deadline: Some(Instant::now() + self.time_limit),
            });
        }
        Ok(())
    }

    fn answer_call(&mut self, mut result: ToolResult) -> Result<()> {
        let Some(RunningCall {
            id: Some(id),
            deadline,
        }) = self.running.take()
        else {
            return Ok(());
        };
        if deadline.is_none() && result.is_error() {
            let seconds = self.time_limit.as_secs();
            result.add_text(format!("A call may take {seconds} s at most. The machine is where it had got to, and the next call goes on from there."));
        }
        console::print_line(protocol::success(&id, serde_json::to_value(result)?))
    }
}

/// If the client has gone, the call that is running is of no use.
impl Drop for Server {
    fn drop(&mut self) {
        self.interrupt.stop_command();
    }
}
