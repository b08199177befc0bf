//! Everything outside a session that it can reach.

use std::sync::Arc;

use super::platform::Platform;
use crate::storage::Storage;

pub struct Environment {
    pub storage: Arc<dyn Storage>,
    pub platform: Box<dyn Platform>,
}
