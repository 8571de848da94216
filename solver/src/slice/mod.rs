//! What one call borrows: the map, the memory and an allowance of work.

mod allowance;
pub(crate) mod marks;
mod record;
mod terrain;

use crate::Error;
use crate::movement::Movement;
use crate::table::Layout;

pub(crate) use allowance::{Allowance, Halt, Sliced, conclude};
pub use marks::mark_bytes;
pub(crate) use marks::{FINISHED, ROOT, UNSEEN, cells_in_bytes};
pub use record::RefillRecord;
pub(crate) use record::{MAX_REFILLS, NO_STOP, Stop};
pub(crate) use terrain::{BARRED_SHIFT, COST_SHIFT, Cells, Terrain};
pub use terrain::{Stored, WALL};

/// The unit of a queue's memory. Each search divides the slots into entries of its own.
pub(crate) type Slot = [u16; SLOT_WORDS];
pub(crate) type Slots<'a> = &'a mut [Slot];
pub(crate) const SLOT_WORDS: usize = 3;

/// A workspace's memory without its capacities, so that each search is in flash once. It cannot be
/// named outside this crate.
#[derive(Debug)]
pub struct Memory<'a> {
    pub(crate) marks: &'a mut [u8],
    pub(crate) queue: &'a mut [Slot],
    /// Empty if the workspace has no table.
    pub(crate) table: &'a mut [u32],
    pub(crate) records: &'a mut [RefillRecord],
    pub(crate) is_for_four_ways: bool,
}

impl Memory<'_> {
    pub(crate) fn reborrow(&mut self) -> Memory<'_> {
        Memory {
            marks: self.marks,
            queue: self.queue,
            table: self.table,
            records: self.records,
            ..*self
        }
    }
}

pub(crate) struct Slice<'a> {
    pub(crate) allowance: Allowance,
    pub(crate) terrain: Terrain<'a>,
    pub(crate) movement: &'a Movement,
    pub(crate) memory: Memory<'a>,
    /// What the user is told if the work halts for good. Until it fails, that is [`Error::MapChanged`].
    pub(crate) fault: Error,
}

impl Slice<'_> {
    pub(crate) fn fail(&mut self, error: Error) -> Halt {
        self.fault = error;
        Halt::Failed
    }

    /// The error for lack of the table that a rule needs.
    pub(crate) fn table_too_short(&self, layout: Layout) -> Error {
        Error::TableTooShort {
            words: self.memory.table.len(),
            least: layout.words(self.terrain.size.cells() as usize),
            table: layout.table,
        }
    }
}
