//! Reaching the online archive over HTTP.

use std::env;
use std::io::{ErrorKind, Read};
use std::path::PathBuf;
use std::time::Duration;

use ureq::tls::TlsConfig;
use ureq::{Agent, Error};

use super::system;
use crate::printable::plain_error;
use crate::storage::online::{ArchiveClient, FetchError, Request};

const BASE_ADDRESS: &str = "https://archive.org/download/tspico-2068-tapes/";
const BASE_ADDRESS_VARIABLE: &str = "TS2068_ARCHIVE";
const USER_AGENT: &str = concat!("ts2068/", env!("CARGO_PKG_VERSION"));

pub struct HttpClient {
    pub cache_folder: PathBuf,
}

#[cfg(any(windows, target_os = "macos"))]
fn tls_config() -> TlsConfig {
    use ureq::tls::{RootCerts, TlsProvider};

    let builder = TlsConfig::builder().provider(TlsProvider::NativeTls);
    builder.root_certs(RootCerts::PlatformVerifier).build()
}

#[cfg(not(any(windows, target_os = "macos")))]
#[allow(
    deprecated,
    reason = "ring has no post-quantum key exchange, which public files do not need"
)]
fn tls_config() -> TlsConfig {
    let provider = rustls::crypto::ring::default_provider().into();
    let builder = TlsConfig::builder().unversioned_rustls_crypto_provider(provider);
    builder.build()
}

fn fetch_error(error: Error) -> FetchError {
    match error {
        Error::StatusCode(status) => FetchError::Status(status),
        Error::Timeout(_) => FetchError::Timeout,
        Error::HostNotFound | Error::ConnectionFailed => FetchError::Unreachable,
        Error::Io(error) if error.kind() == ErrorKind::ConnectionRefused => FetchError::Unreachable,
        Error::Io(error) => FetchError::Other(plain_error(error).to_string()),
        other => FetchError::Other(other.to_string()),
    }
}

impl ArchiveClient for HttpClient {
    fn base_address(&self) -> String {
        match env::var_os(BASE_ADDRESS_VARIABLE) {
            Some(address) if !address.is_empty() => address.to_string_lossy().into(),
            _ => BASE_ADDRESS.into(),
        }
    }

    fn cache_folder(&self) -> PathBuf {
        self.cache_folder.clone()
    }

    fn date(&self) -> Duration {
        system::date()
    }

    fn get(&self, request: Request) -> Result<Vec<u8>, FetchError> {
        let is_secure = request.address.starts_with("https://");
        if !is_secure && !request.address.starts_with("http://") {
            let cause = format!("{BASE_ADDRESS_VARIABLE} must begin with https:// or http://");
            return Err(FetchError::Other(cause));
        }
        let config = Agent::config_builder()
            .timeout_global(Some(request.timeout))
            // No redirect may lead from HTTPS to plain HTTP.
            .https_only(is_secure)
            .tls_config(tls_config())
            .user_agent(USER_AGENT);
        let response = config.build().new_agent().get(&request.address).call();
        let body = response.map_err(fetch_error)?.into_body().into_reader();
        let mut bytes = Vec::new();
        let read = body.take(request.limit as u64 + 1).read_to_end(&mut bytes);
        read.map_err(|error| fetch_error(error.into()))?;
        Ok(bytes)
    }
}
