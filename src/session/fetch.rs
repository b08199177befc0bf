//! Work that needs the online archive, done without holding up the front end.
//!
//! With threads, the work waits for the network on one. In a browser it stops at each request,
//! and is run again from its start when the answer has come.

use std::cell::RefCell;
use std::sync::{Arc, Weak};

use anyhow::Result;

use super::environment::Environment;
use super::platform::Task;
use crate::storage::{Storage, online};

pub struct Fetch<T> {
    work: Arc<dyn Fn() -> Result<T> + Send + Sync>,
    first_try: Task<Result<T>>,
    awaited: RefCell<Option<Weak<()>>>,
}

impl<T: Send + 'static> Fetch<T> {
    pub fn start(
        environment: &Environment,
        work: impl Fn(&dyn Storage) -> Result<T> + Send + Sync + 'static,
    ) -> Self {
        let storage = environment.storage.clone();
        let work = Arc::new(move || work(&*storage));
        let shared = work.clone();
        Self {
            work,
            first_try: Task::start(&*environment.platform, move || shared()),
            awaited: RefCell::default(),
        }
    }

    /// Gives the result once, when it is ready.
    pub fn poll(&self) -> Option<Result<T>> {
        let mut awaited = self.awaited.borrow_mut();
        let result = match &*awaited {
            None => self.first_try.poll()?,
            Some(answer) if answer.strong_count() == 0 => (self.work)(),
            Some(_) => return None,
        };
        *awaited = result.as_ref().err().and_then(online::awaited);
        awaited.is_none().then_some(result)
    }
}
