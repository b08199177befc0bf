//! The TS-Pico, an interface for SD cards. Its firmware runs in a *host* program, which gets each
//! access to its two ports.
//!
//! A clone has no link to the host. So the copies that look ahead, and the checkpoints, never reach it.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use super::szx_block::BlockKind;
use super::{Device, DeviceContext, IDLE_BUS};
use crate::machine::model::Model;

const DATA_PORT: u8 = 0x0E;
const STATUS_PORT: u8 = 0x0F;
// The host's operations.
const WRITE_DATA: u8 = 0;
const READ_DATA: u8 = 1;
const READ_STATUS: u8 = 2;
const WRITE_STATUS: u8 = 3;
// What the ports read with no host.
const NO_DATA: u8 = 0x00;
const NO_STATUS: u8 = 0xFF;
/// More than a host can answer in the ten seconds that the debugger can step back.
const MOST_ACCESSES_KEPT: usize = 1 << 20;

pub enum Reply {
    Byte(u8),
    /// The same request must be made again, and is then not sent a second time.
    Pending,
    NoHost,
}

pub trait PicoHost: Send + Sync {
    /// `request` is an operation and a value.
    fn exchange(&self, request: [u8; 2]) -> Reply;
    /// The request that is pending will not be made again.
    fn abandon(&self);
    /// The next access connects afresh.
    fn reconnect(&self);
    /// Call this after each run of the machine. Gives what the user should be told of the connection.
    fn end_turn(&self) -> Option<String>;
}

/// The last requests and their replies, from which a replay gets the same.
#[derive(Default)]
struct AccessLog {
    accesses: VecDeque<([u8; 2], u8)>,
    /// With those that are forgotten.
    count: usize,
}

impl AccessLog {
    fn reply_to(&self, request: [u8; 2], position: usize) -> Option<u8> {
        let index = (position + self.accesses.len()).checked_sub(self.count)?;
        let (logged, reply) = *self.accesses.get(index)?;
        (logged == request).then_some(reply)
    }

    fn add(&mut self, request: [u8; 2], reply: u8) {
        if self.accesses.len() == MOST_ACCESSES_KEPT {
            self.accesses.pop_front();
        }
        self.accesses.push_back((request, reply));
        self.count += 1;
    }
}

#[derive(Default)]
pub struct TsPico {
    host: Option<Arc<dyn PicoHost>>,
    log: Arc<Mutex<AccessLog>>,
    /// How many of the log's accesses this machine has made.
    position: usize,
    /// The debugger has stepped back, so the host has had the next accesses already.
    pub is_retracing: bool,
    /// The last access has no reply yet, so its instruction must be run again.
    pub is_waiting: bool,
}

impl Clone for TsPico {
    fn clone(&self) -> Self {
        Self {
            host: None,
            log: self.log.clone(),
            position: self.position,
            is_retracing: false,
            is_waiting: false,
        }
    }
}

impl TsPico {
    pub fn link(&mut self, host: &Arc<dyn PicoHost>) {
        if self.host.is_none() {
            // The machine that had the link may have left in the middle of an access.
            host.abandon();
            self.host = Some(host.clone());
        }
    }

    #[cold]
    fn access(&mut self, request: [u8; 2], with_no_host: u8) -> u8 {
        let mut log = self.log.lock().unwrap_or_else(PoisonError::into_inner);
        if (self.host.is_none() || self.is_retracing)
            && let Some(reply) = log.reply_to(request, self.position)
        {
            self.position += 1;
            return reply;
        }
        let Some(host) = &self.host else {
            return with_no_host;
        };
        let reply = match host.exchange(request) {
            Reply::Byte(reply) => reply,
            Reply::NoHost => with_no_host,
            Reply::Pending => {
                self.is_waiting = true;
                return with_no_host;
            }
        };
        log.add(request, reply);
        (self.position, self.is_retracing) = (log.count, false);
        reply
    }
}

impl Device for TsPico {
    /// It says only that the interface is attached. The card is the host's.
    const BLOCK: Option<BlockKind> = Some(BlockKind {
        name: b"ts2068 TS-Pico",
        is_standard: false,
        least_size: 0,
    });

    fn to_block(&self) -> Option<Vec<u8>> {
        Some(Vec::new())
    }

    fn from_block(_body: &[u8]) -> Option<Self> {
        Some(Self::default())
    }

    #[inline]
    fn answers(&self, port: u16, _model: &Model) -> bool {
        matches!(port as u8, DATA_PORT | STATUS_PORT)
    }

    #[inline]
    fn read_port(&mut self, port: u16, _context: &DeviceContext) -> u8 {
        match port as u8 {
            DATA_PORT => self.access([READ_DATA, 0], NO_DATA),
            STATUS_PORT => self.access([READ_STATUS, 0], NO_STATUS),
            _ => IDLE_BUS,
        }
    }

    #[inline]
    fn write_port(&mut self, port: u16, value: u8, _context: &mut DeviceContext) {
        match port as u8 {
            DATA_PORT => _ = self.access([WRITE_DATA, value], NO_DATA),
            STATUS_PORT => _ = self.access([WRITE_STATUS, value], NO_DATA),
            _ => {}
        }
    }

    fn reset(&mut self, _context: &mut DeviceContext) {
        (self.is_waiting, self.is_retracing) = (false, false);
    }
}
