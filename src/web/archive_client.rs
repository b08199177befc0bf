//! Reaching the online archive from a page, whose own code does the fetching.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use wasm_bindgen::prelude::*;

use super::browser::Browser;
use crate::session::Platform;
use crate::storage::online::{ArchiveClient, FetchError, Request};

pub const CACHE: &str = "Archive";
const OK: u16 = 200;
const REQUEST_TIMEOUT: u16 = 408;

/// A file for the page to fetch, and pass to `Player::receive`.
#[wasm_bindgen(getter_with_clone)]
pub struct PageRequest {
    #[wasm_bindgen(readonly)]
    pub address: String,
    #[wasm_bindgen(readonly)]
    pub limit: usize,
    #[wasm_bindgen(readonly)]
    pub milliseconds: u32,
}

struct Transfer {
    address: String,
    /// Until the page has taken it.
    request: Option<PageRequest>,
    /// Until the answer has come. Those who wait have weak references to it.
    under_way: Option<Arc<()>>,
    status: u16,
    bytes: Vec<u8>,
}

pub struct PageClient {
    base_address: String,
    transfers: Mutex<Vec<Transfer>>,
}

impl PageClient {
    pub fn new(base_address: String) -> Self {
        Self {
            base_address,
            transfers: Mutex::default(),
        }
    }

    fn transfers(&self) -> MutexGuard<'_, Vec<Transfer>> {
        self.transfers
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }

    pub fn take_request(&self) -> Option<PageRequest> {
        let mut transfers = self.transfers();
        transfers
            .iter_mut()
            .find_map(|transfer| transfer.request.take())
    }

    /// `status` is 0 if no answer came.
    pub fn receive(&self, address: &str, status: u16, bytes: Vec<u8>) {
        let mut transfers = self.transfers();
        let Some(index) = place_of(&transfers, address) else {
            return;
        };
        let transfer = &mut transfers[index];
        (transfer.status, transfer.bytes) = (status, bytes);
        // An answer that nobody wants any more would be stale by the next request.
        if transfer
            .under_way
            .take()
            .is_some_and(|token| Arc::weak_count(&token) == 0)
        {
            transfers.swap_remove(index);
        }
    }
}

fn place_of(transfers: &[Transfer], address: &str) -> Option<usize> {
    transfers
        .iter()
        .position(|transfer| transfer.address == address)
}

impl ArchiveClient for PageClient {
    fn base_address(&self) -> String {
        self.base_address.clone()
    }

    fn cache_folder(&self) -> PathBuf {
        CACHE.into()
    }

    fn date(&self) -> Duration {
        Browser.date()
    }

    fn get(&self, request: Request) -> Result<Vec<u8>, FetchError> {
        let mut transfers = self.transfers();
        let index = place_of(&transfers, &request.address).unwrap_or_else(|| {
            transfers.push(Transfer {
                address: request.address.clone(),
                request: Some(PageRequest {
                    address: request.address,
                    limit: request.limit,
                    milliseconds: request.timeout.as_millis() as u32,
                }),
                under_way: Some(Arc::default()),
                status: 0,
                bytes: Vec::new(),
            });
            transfers.len() - 1
        });
        if let Some(token) = &transfers[index].under_way {
            return Err(FetchError::Pending(Arc::downgrade(token)));
        }
        let Transfer { status, bytes, .. } = transfers.swap_remove(index);
        match status {
            OK => Ok(bytes),
            0 => Err(FetchError::Unreachable),
            REQUEST_TIMEOUT => Err(FetchError::Timeout),
            status => Err(FetchError::Status(status)),
        }
    }
}
