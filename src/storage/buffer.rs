//! Drafts for a storage that takes each file whole.

use std::io::{self, Cursor, Seek, SeekFrom, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Draft;

#[derive(Clone, Default)]
struct Buffer(Arc<Mutex<Cursor<Vec<u8>>>>);

impl Write for Buffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.cursor().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for Buffer {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.cursor().seek(position)
    }
}

impl Buffer {
    fn cursor(&self) -> MutexGuard<'_, Cursor<Vec<u8>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Draft {
    /// A draft that is held in memory, and given to `store` when it is committed.
    pub fn buffered(store: impl FnOnce(Vec<u8>) -> io::Result<()> + Send + 'static) -> Self {
        let buffer = Buffer::default();
        Self {
            sink: Box::new(buffer.clone()),
            commit: Box::new(move || store(std::mem::take(buffer.cursor().get_mut()))),
        }
    }
}
