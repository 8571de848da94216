//! A workspace that owns its memory, with capacities fixed at compile time.

use super::sizing::{MAX_QUEUE, MIN_QUEUE};
use super::{Sealed, Storage, Workspace};
use crate::engine::{Choice, MIN_SLOTS};
use crate::slice::{Allowance, MAX_REFILLS, Memory, SLOT_WORDS};
use crate::table::DIAL_LISTS;
use crate::{RefillRecord, Size};

/// A unit of work puts 512 words of the queue into use.
const OPENED_SHIFT: u32 = 9;

/// The storage behind [`workspace!`](crate::workspace): `M` bytes of marks, `Q` words of the queue,
/// `R` refill records and `T` words of the table.
#[derive(Debug)]
pub struct Owned<const M: usize, const Q: usize, const R: usize, const T: usize> {
    marks: [u8; M],
    queue: heapless::Vec<u16, Q, u32>,
    table: [u32; T],
    records: [RefillRecord; R],
}

impl<const M: usize, const Q: usize, const R: usize, const T: usize> Workspace<Owned<M, Q, R, T>> {
    /// A workspace of the size that [`workspace!`](crate::workspace) names. Its value is all zeros.
    pub const fn new() -> Self {
        const {
            let map_fits = M <= Size::MAX_CELLS as usize / 2;
            let queue_fits = matches!(
                (T, Q / SLOT_WORDS),
                (0, MIN_QUEUE..=MAX_QUEUE) | (1.., MIN_SLOTS..)
            );
            assert!(map_fits, "a map has at most 16,777,216 cells");
            assert!(
                queue_fits,
                "a queue has 2 to 65,535 entries, or beside a table 3 or more"
            );
            assert!(R <= MAX_REFILLS, "a workspace has at most 65,534 refills");
        }
        Self::with_storage(Owned {
            marks: [0; M],
            queue: heapless::Vec::new(),
            table: [0; T],
            records: [RefillRecord::new(); R],
        })
    }
}

impl<const M: usize, const Q: usize, const R: usize, const T: usize> Default
    for Workspace<Owned<M, Q, R, T>>
{
    fn default() -> Self {
        Self::new()
    }
}

impl<const M: usize, const Q: usize, const R: usize, const T: usize> Storage for Owned<M, Q, R, T> {}

impl<const M: usize, const Q: usize, const R: usize, const T: usize> Sealed for Owned<M, Q, R, T> {
    /// A new workspace is all zeros, so its first search brings the queue to its full length.
    #[inline(always)]
    fn lend(&mut self, allowance: &mut Allowance) -> Memory<'_> {
        if let missing @ 1.. = Q - self.queue.len() {
            let words = allowance.spend_on(missing, OPENED_SHIFT).unwrap_or(0);
            let _ = self.queue.resize(self.queue.len() + words, 0);
        }
        let slots = self.queue.get_mut(..Q).map(|words| words.as_chunks_mut().0);
        Memory {
            marks: &mut self.marks,
            queue: slots.unwrap_or_default(),
            table: &mut self.table,
            records: &mut self.records,
            is_for_four_ways: T == DIAL_LISTS + 2 * M,
        }
    }

    #[inline(always)]
    fn choice(&self) -> Choice {
        match T {
            0 => Choice::COMPACT,
            _ if T == DIAL_LISTS + 2 * M => Choice::FOUR_WAYS,
            _ => Choice::TABLE,
        }
    }

    fn contents(&self) -> (&[u8], &[u32], usize) {
        (&self.marks, &self.table, R)
    }
}
