//! A copy of the memory that shares its unchanged pages with an earlier copy.

use std::sync::Arc;

use super::{BANKS, CHUNK_SIZE, CHUNKS, ChunkMap, Memory};

const PAGE_SIZE: usize = 1024;
/// The two reference counts that an `Arc` stores beside its value.
const ARC_OVERHEAD: usize = 2 * size_of::<usize>();

type MemoryPage = Arc<[u8; PAGE_SIZE]>;
/// A chunk's list of pages is shared too, since most chunks never change.
type PagedChunk = Arc<[MemoryPage; CHUNK_SIZE / PAGE_SIZE]>;

pub struct PagedMemory {
    /// Indexed by bank and chunk, whatever is switched in, so that switching changes no page.
    banks: [[PagedChunk; CHUNKS]; BANKS.len()],
    mapping: ChunkMap,
}

impl PagedMemory {
    pub fn new(memory: &Memory, earlier: Option<&Self>) -> Self {
        let banks = BANKS.map(|bank| {
            std::array::from_fn(|index| {
                let earlier = earlier.map(|earlier| &earlier.banks[bank as usize][index]);
                paged_chunk(memory.chunk(bank, index), earlier)
            })
        });
        Self {
            banks,
            mapping: memory.mapping,
        }
    }

    pub fn to_memory(&self) -> Memory {
        let mut memory = Memory::zeroed(self.mapping);
        for (bank, chunks) in BANKS.into_iter().zip(&self.banks) {
            for (index, pages) in chunks.iter().enumerate() {
                let pages = pages.each_ref().map(|page| **page);
                memory.fill(bank, index, pages.as_flattened());
            }
        }
        memory
    }

    /// The bytes of heap that no other copy shares.
    pub fn unshared_size(&self) -> usize {
        let chunks = self.banks.as_flattened().iter();
        let unshared_chunks = chunks.filter(|chunk| Arc::strong_count(chunk) == 1);
        let size = |pages: &PagedChunk| {
            let unshared_pages = pages.iter().filter(|page| Arc::strong_count(page) == 1);
            ARC_OVERHEAD
                + size_of_val(&**pages)
                + unshared_pages.count() * (ARC_OVERHEAD + PAGE_SIZE)
        };
        unshared_chunks.map(size).sum()
    }
}

fn paged_chunk(bytes: &[u8; CHUNK_SIZE], earlier: Option<&PagedChunk>) -> PagedChunk {
    let (pages, _) = bytes.as_chunks();
    let pages = std::array::from_fn(|index| match earlier {
        Some(earlier) if *earlier[index] == pages[index] => earlier[index].clone(),
        _ => Arc::new(pages[index]),
    });
    let is_unchanged = |earlier: &&PagedChunk| {
        let mut pairs = earlier.iter().zip(&pages);
        pairs.all(|(old, new)| Arc::ptr_eq(old, new))
    };
    match earlier.filter(is_unchanged) {
        Some(earlier) => earlier.clone(),
        None => Arc::new(pages),
    }
}
