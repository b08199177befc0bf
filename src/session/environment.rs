//! Everything outside a session that it can reach.

use std::sync::Arc;

use super::platform::Platform;
use crate::storage::Storage;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FrontEnd {
    Window,
    Page,
    Terminal,
}

pub struct Environment {
    pub front_end: FrontEnd,
    /// Whether shortcuts take a Mac's Command key in place of Ctrl.
    pub is_mac: bool,
    pub storage: Arc<dyn Storage>,
    pub platform: Box<dyn Platform>,
}
