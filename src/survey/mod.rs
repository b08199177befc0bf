//! Trying every file under some folders, and writing what was found as tables or as a web site.

mod cache;
mod media;
mod output_folder;
mod programs;
pub mod site;
mod sources;
mod tables;

use anyhow::Result;
use rayon::prelude::*;

use crate::host::console;

pub use cache::Cache;
pub use output_folder::OutputFolder;
pub use programs::Program;
pub use sources::{Source, find};

pub struct Survey {
    pub programs: Vec<Program>,
    /// The files that were tried now, since the cache knew nothing of them.
    pub tried: usize,
}

impl Survey {
    pub fn run(sources: &[Source], folder: &OutputFolder) -> Result<Self> {
        let (cache, progress) = (folder.cache()?, console::progress("trying", sources.len()));
        let records = sources.par_iter().with_max_len(1).map(|source| {
            let record = cache.record_of(source);
            progress.inc(1);
            record
        });
        let records = records.collect::<Result<Vec<_>>>()?;
        cache.keep_only(records.iter().map(|record| &record.key[..]));
        let tried = records.iter().filter(|record| record.is_new).count();
        let programs = programs::list(sources, records);
        tables::write(&programs, folder)?;
        Ok(Self { programs, tried })
    }
}
