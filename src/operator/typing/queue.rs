//! The keys and pasted lines that are waiting to be typed.

use std::collections::VecDeque;

use super::stroke::Stroke;
use super::tap::Tap;

pub enum TypingJob {
    Tap(Tap),
    /// Enter a pasted line of a listing.
    Line(Vec<u8>),
    /// Check that the editor accepted the line before.
    CheckLine,
}

#[derive(Default)]
pub struct Queue {
    jobs: VecDeque<TypingJob>,
    /// The counts are kept up to date, since a paste may be a million keys.
    taps: usize,
    lines: usize,
}

impl Queue {
    pub fn push_tap(&mut self, tap: Tap) {
        self.jobs.push_back(TypingJob::Tap(tap));
        self.taps += 1;
    }

    pub fn push_line(&mut self, line: Vec<u8>) {
        self.jobs
            .extend([TypingJob::Line(line), TypingJob::CheckLine]);
        self.lines += 1;
    }

    /// The first job, if it is a tap.
    pub fn next_tap(&self) -> Option<Tap> {
        match self.jobs.front()? {
            TypingJob::Tap(tap) => Some(*tap),
            _ => None,
        }
    }

    pub fn pop_front(&mut self) -> Option<TypingJob> {
        let job = self.jobs.pop_front()?;
        self.taps -= usize::from(matches!(job, TypingJob::Tap(_)));
        self.lines -= usize::from(matches!(job, TypingJob::CheckLine));
        Some(job)
    }

    pub fn mark_repeat(&mut self) {
        if let Some(TypingJob::Tap(tap)) = self.jobs.back_mut() {
            tap.is_repeat = true;
        }
    }

    pub fn clear(&mut self) {
        *self = Self::default();
    }

    pub fn release(&mut self, stroke: Stroke) {
        for job in &mut self.jobs {
            if let TypingJob::Tap(tap) = job {
                tap.release(stroke);
            }
        }
    }

    pub fn len(&self) -> usize {
        self.jobs.len()
    }

    pub fn is_empty(&self) -> bool {
        self.jobs.is_empty()
    }

    pub fn tap_count(&self) -> usize {
        self.taps
    }

    pub fn line_count(&self) -> usize {
        self.lines
    }
}
