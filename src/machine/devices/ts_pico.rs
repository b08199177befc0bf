//! The TS-Pico, an interface for SD cards. Its firmware runs in a *host* program, which gets each
//! access to its two ports.
//!
//! A clone has no link to the host. So the copies that look ahead, and the checkpoints, never reach it.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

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
/// More than the CPU can read in the ten seconds that the debugger can step back.
const MOST_READS_KEPT: usize = 1 << 22;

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

/// The last values that the host has given, from which a replay gets the same.
#[derive(Default)]
struct ReadLog {
    values: VecDeque<u8>,
    count: usize,
}

#[derive(Default)]
pub struct TsPico {
    host: Option<Arc<dyn PicoHost>>,
    log: Arc<Mutex<ReadLog>>,
    /// How many of the log's reads this machine has made.
    reads: usize,
    /// The last access has no reply yet, so its instruction must be run again.
    pub is_waiting: bool,
}

impl Clone for TsPico {
    fn clone(&self) -> Self {
        Self {
            host: None,
            log: self.log.clone(),
            reads: self.reads,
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

    fn is_linked(&self) -> bool {
        self.host.is_some()
    }

    fn exchange(&mut self, request: [u8; 2]) -> Option<u8> {
        let reply = self.host.as_ref()?.exchange(request);
        self.is_waiting = matches!(reply, Reply::Pending);
        match reply {
            Reply::Byte(value) => Some(value),
            Reply::Pending | Reply::NoHost => None,
        }
    }

    #[cold]
    fn read(&mut self, operation: u8, with_no_host: u8) -> u8 {
        let value = self.exchange([operation, 0]).unwrap_or(with_no_host);
        let Ok(mut log) = self.log.lock() else {
            return value;
        };
        if !self.is_linked() {
            self.reads += 1;
            let index = (self.reads + log.values.len()).checked_sub(log.count + 1);
            return *index
                .and_then(|index| log.values.get(index))
                .unwrap_or(&value);
        }
        if !self.is_waiting {
            if log.values.len() == MOST_READS_KEPT {
                log.values.pop_front();
            }
            log.values.push_back(value);
            log.count += 1;
            self.reads = log.count;
        }
        value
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
            DATA_PORT => self.read(READ_DATA, NO_DATA),
            STATUS_PORT => self.read(READ_STATUS, NO_STATUS),
            _ => IDLE_BUS,
        }
    }

    #[inline]
    fn write_port(&mut self, port: u16, value: u8, _context: &mut DeviceContext) {
        match port as u8 {
            DATA_PORT => _ = self.exchange([WRITE_DATA, value]),
            STATUS_PORT => _ = self.exchange([WRITE_STATUS, value]),
            _ => {}
        }
    }

    fn reset(&mut self, _context: &mut DeviceContext) {
        self.is_waiting = false;
    }
}
