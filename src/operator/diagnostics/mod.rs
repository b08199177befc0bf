//! Noticing that a program has gone wrong, or is about to.

pub mod missing_entries;
pub(super) mod port_wait;
pub mod report;
pub mod syntax;
pub mod warnings;
