//! A workspace that owns its memory, with capacities fixed at compile time.

use super::lent::Queue;
use super::memory::{Lent, Sealed, Storage, Workspace};
use crate::engine::{QueueMemory, bytes_for_cells};
use crate::geometry::Size;
use crate::plan::{MAX_REFILLS, RefillRecord};
use core::fmt;

/// The storage behind [`workspace!`](crate::workspace).
pub struct Owned<const MARK_BYTES: usize, const QUEUE: usize, const REFILLS: usize> {
    marks: [u8; MARK_BYTES],
    queue: Queue<QUEUE>,
    records: [RefillRecord; REFILLS],
}

impl<const MARK_BYTES: usize, const QUEUE: usize, const REFILLS: usize>
    Workspace<Owned<MARK_BYTES, QUEUE, REFILLS>>
{
    /// A workspace of the size that [`workspace!`](crate::workspace) names. Its value is all zeros.
    pub const fn new() -> Self {
        const {
            assert!(
                MARK_BYTES <= bytes_for_cells(Size::MAX_CELLS),
                "a map has at most 16,777,216 cells"
            );
            assert!(
                REFILLS <= MAX_REFILLS,
                "a workspace has at most 65,534 refills"
            );
        }
        Self::with_storage(Owned {
            marks: [0; MARK_BYTES],
            queue: Queue::new(),
            records: [RefillRecord::new(); REFILLS],
        })
    }
}

impl<const MARK_BYTES: usize, const QUEUE: usize, const REFILLS: usize> Default
    for Workspace<Owned<MARK_BYTES, QUEUE, REFILLS>>
{
    fn default() -> Self {
        Self::new()
    }
}

impl<const MARK_BYTES: usize, const QUEUE: usize, const REFILLS: usize> Storage
    for Owned<MARK_BYTES, QUEUE, REFILLS>
{
}

impl<const MARK_BYTES: usize, const QUEUE: usize, const REFILLS: usize> Sealed
    for Owned<MARK_BYTES, QUEUE, REFILLS>
{
    fn parts(&mut self) -> Lent<'_> {
        Lent {
            marks: &mut self.marks,
            queue: QueueMemory::short(&mut self.queue.0),
            records: &mut self.records,
        }
    }

    fn marks(&self) -> &[u8] {
        &self.marks
    }

    fn records(&self) -> usize {
        REFILLS
    }
}

impl<const MARK_BYTES: usize, const QUEUE: usize, const REFILLS: usize> fmt::Debug
    for Owned<MARK_BYTES, QUEUE, REFILLS>
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Owned").finish_non_exhaustive()
    }
}
