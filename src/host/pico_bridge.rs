//! The connection to a TS-Pico host, by TCP. Each request is two bytes, and its reply is one.

use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::str::FromStr;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{env, fmt, thread};

use anyhow::{Context, Error, Result, ensure};

use crate::machine::ts_pico::{PicoHost, Reply};
use crate::printable::plain_error;

const VARIABLE: &str = "TSPICO_BRIDGE";
const USUAL_ADDRESS: &str = "127.0.0.1:2068";
/// A player's frame is cut short once it has waited for this long in all.
const TIME_SLICE: Duration = Duration::from_millis(15);
/// A player is told of a host that is silent for this long.
const NOTICE_TIME: Duration = Duration::from_secs(2);
/// A script takes a host that is silent for this long to be gone.
const SCRIPT_PATIENCE: Duration = Duration::from_secs(10);

/// A host and a port, written as `tcp:HOST:PORT`.
#[derive(Clone, Debug, PartialEq)]
pub struct PicoAddress(String);

impl FromStr for PicoAddress {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let rest = text.strip_prefix("tcp:").unwrap_or_default();
        let (host, port) = rest.rsplit_once(':').unwrap_or_default();
        ensure!(
            !host.is_empty() && port.parse::<u16>().is_ok(),
            "a TS-Pico host's address is tcp:HOST:PORT, such as tcp:{USUAL_ADDRESS}"
        );
        Ok(Self(rest.into()))
    }
}

impl fmt::Display for PicoAddress {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "tcp:{}", self.0)
    }
}

impl PicoAddress {
    pub fn or_usual(given: Option<&Self>) -> Result<Self> {
        match (given, env::var(VARIABLE)) {
            (Some(given), _) => Ok(given.clone()),
            (None, Ok(text)) if !text.is_empty() => text.parse().context(VARIABLE),
            _ => Ok(Self(USUAL_ADDRESS.into())),
        }
    }
}

#[derive(Default)]
enum Connection {
    #[default]
    NotYet,
    /// On a thread, since looking a name up may take long.
    Opening(Receiver<io::Result<TcpStream>>),
    Open(TcpStream),
    Gone,
}

#[derive(Default)]
struct Link {
    connection: Connection,
    is_reply_due: bool,
    /// False if the reply that is due is for a request that has been abandoned.
    is_reply_wanted: bool,
    /// How long the present request has waited, and all the requests of this frame.
    silence: Duration,
    waited: Duration,
    trouble: Option<String>,
}

pub struct PicoBridge {
    address: PicoAddress,
    /// A player's machine stands still for as long as the host does, while the window goes on.
    is_live: bool,
    link: Mutex<Link>,
}

impl PicoBridge {
    pub fn for_script(address: PicoAddress) -> Arc<dyn PicoHost> {
        Self::shared(address, false)
    }

    pub fn for_player(address: PicoAddress) -> Arc<dyn PicoHost> {
        Self::shared(address, true)
    }

    fn shared(address: PicoAddress, is_live: bool) -> Arc<dyn PicoHost> {
        Arc::new(Self {
            address,
            is_live,
            link: Mutex::default(),
        })
    }

    fn link(&self) -> MutexGuard<'_, Link> {
        self.link.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn give_up(&self, link: &mut Link, cause: impl fmt::Display) -> Reply {
        let what = match link.connection {
            Connection::Open(_) => "lost",
            _ => "cannot reach",
        };
        let trouble = format!(
            "{what} the TS-Pico host at {}: {cause}. A reset tries again",
            self.address
        );
        *link = Link {
            connection: Connection::Gone,
            trouble: Some(trouble),
            ..Link::default()
        };
        Reply::NoHost
    }
}

fn open(address: &str) -> io::Result<TcpStream> {
    let stream = TcpStream::connect(address)?;
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(TIME_SLICE))?;
    stream.set_write_timeout(Some(TIME_SLICE))?;
    Ok(stream)
}

impl Link {
    /// Takes one step towards the reply, which lasts for a time slice at most.
    fn advance(&mut self, address: &PicoAddress, request: [u8; 2]) -> io::Result<Option<u8>> {
        match &mut self.connection {
            Connection::NotYet | Connection::Gone => {
                let ((sender, receiver), address) = (mpsc::channel(), address.0.clone());
                thread::spawn(move || sender.send(open(&address)).is_ok());
                self.connection = Connection::Opening(receiver);
            }
            Connection::Opening(receiver) => {
                if let Ok(stream) = receiver.recv_timeout(TIME_SLICE) {
                    self.connection = Connection::Open(stream?);
                }
            }
            Connection::Open(stream) if !self.is_reply_due => {
                stream.write_all(&request)?;
                (self.is_reply_due, self.is_reply_wanted) = (true, true);
            }
            Connection::Open(stream) => {
                let mut reply = [0];
                match stream.read(&mut reply) {
                    Ok(0) => return Err(io::Error::other("it has closed the connection")),
                    Ok(_) => {
                        self.is_reply_due = false;
                        return Ok(self.is_reply_wanted.then_some(reply[0]));
                    }
                    Err(error) if is_no_news(&error) => {}
                    Err(error) => return Err(error),
                }
            }
        }
        Ok(None)
    }
}

fn is_no_news(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted
    )
}

impl PicoHost for PicoBridge {
    fn exchange(&self, request: [u8; 2]) -> Reply {
        let link = &mut *self.link();
        while !matches!(link.connection, Connection::Gone) {
            if self.is_live && link.waited >= TIME_SLICE {
                return Reply::Pending;
            }
            let start = Instant::now();
            let advanced = link.advance(&self.address, request);
            let (before, elapsed) = (link.silence, start.elapsed());
            (link.silence, link.waited) = (before + elapsed, link.waited + elapsed);
            match advanced {
                Ok(Some(value)) => {
                    link.silence = Duration::ZERO;
                    return Reply::Byte(value);
                }
                Err(error) => return self.give_up(link, plain_error(error)),
                Ok(None) if !self.is_live && link.silence >= SCRIPT_PATIENCE => {
                    let seconds = SCRIPT_PATIENCE.as_secs();
                    return self.give_up(
                        link,
                        format_args!("it has not answered for {seconds} seconds"),
                    );
                }
                Ok(None) if self.is_live && (before..link.silence).contains(&NOTICE_TIME) => {
                    link.trouble = Some(format!(
                        "the machine is waiting for the TS-Pico host at {}, which may be serving another emulator",
                        self.address
                    ));
                }
                Ok(None) => {}
            }
        }
        Reply::NoHost
    }

    fn abandon(&self) {
        self.link().is_reply_wanted = false;
    }

    fn reconnect(&self) {
        *self.link() = Link::default();
    }

    fn end_turn(&self) -> Option<String> {
        let mut link = self.link();
        link.waited = Duration::ZERO;
        link.trouble.take()
    }
}
