//! The trial of search orders, behind [`Order::Auto`].
//!
//! A directed flood visits fewer cells where most cost 1, but does more work for each and needs a
//! longer queue. So it is on trial, and the flood starts again undirected if it fails:
//!
//! - the queue is still short after the first few keys,
//! - the queue is plainly going to be too small, or
//! - the queue has to be filled again.
//!
//! In the last case it may appeal. If the undirected flood has to be filled again and again too, it
//! starts once more, directed: that marks fewer cells, and each fill walks the marked cells.
//!
//! The numbers here were chosen by the benchmarks. They change the time taken, never the cost.

use super::queue::{NEVER, QueueState};
use crate::options::Order;

/// Directed order pays where many cells share each key, as on open ground. On rough ground and in
/// mazes few do, and the queue grows by fewer entries than this for each key.
const ENTRIES_PER_KEY: u32 = 3;
/// That is judged after this many keys, and a share of the first key for a long route.
const LEAST_KEYS: u32 = 16;
const FIRST_KEY_SHARE: u32 = 16;
/// A flood that is held up for this many keys is among scattered obstacles. There it needs so many
/// entries for each cell between its root and the start.
const HELD_UP_KEYS: u32 = 4;
const ENTRIES_PER_CELL: u32 = 3;
/// The fills of an undirected flood after which directed order gets its appeal.
const APPEAL_FILLS: u8 = 3;
/// A flood that is given new roots gets a new trial, unless it has failed so many.
const MAX_FAILURES: u8 = 2;

#[derive(Clone, Copy)]
pub(super) struct Trial {
    /// How many more times the queue may have to be filled before the order changes, or 0 if the
    /// order is final.
    patience: u8,
    failures: u8,
    /// The keys before the queue's growth is judged, or 0 if it will not be.
    keys: u16,
    /// About the length of the route, or 0 if the queue is not watched.
    first_key: u32,
}

impl Trial {
    pub(super) const NEW: Self = Self {
        patience: 0,
        failures: 0,
        keys: 0,
        first_key: 0,
    };

    /// Gives whether the flood begins directed.
    #[inline(always)]
    pub(super) fn begin(&mut self, order: Order) -> bool {
        let is_running = order == Order::Auto && self.failures < MAX_FAILURES;
        (self.patience, self.keys, self.first_key) = (is_running.into(), 0, 0);
        is_running || order == Order::Directed
    }

    #[inline(always)]
    pub(super) fn watch_queue(&mut self, first_key: u32) {
        if self.patience > 0 {
            self.keys = (LEAST_KEYS + first_key / FIRST_KEY_SHARE) as u16;
            self.first_key = first_key;
        }
    }

    /// The last key before the queue's growth is judged.
    #[inline(always)]
    pub(super) fn deadline(&self) -> u32 {
        match self.keys {
            0 => NEVER,
            keys => self.first_key.wrapping_add(keys.into()),
        }
    }

    /// Whether the queue has grown enough by the deadline.
    #[inline(always)]
    pub(super) fn has_grown_enough(&mut self, queue: &QueueState) -> bool {
        queue.slots_in_use >= ENTRIES_PER_KEY * u32::from(core::mem::take(&mut self.keys))
    }

    /// Whether a queue that is still growing is going to need more than its capacity.
    #[inline(always)]
    pub(super) fn foresees_overflow(&self, queue: &QueueState, capacity: u32) -> bool {
        self.first_key
            .min(queue.slots_in_use)
            .wrapping_mul(ENTRIES_PER_CELL)
            > capacity
            && queue.now.wrapping_sub(self.first_key) >= HELD_UP_KEYS
    }

    /// Counts a queue that has to be filled again. True if the order is to change.
    #[inline(always)]
    pub(super) fn loses_patience(&mut self) -> bool {
        let had = self.patience;
        self.patience = had.saturating_sub(1);
        had == 1
    }

    /// Call it when the order changes. `may_appeal` if directed order failed only by overflowing.
    #[inline(always)]
    pub(super) fn fail(&mut self, may_appeal: bool) {
        *self = Self {
            patience: if may_appeal { APPEAL_FILLS } else { 0 },
            failures: self.failures + 1,
            ..Self::NEW
        };
    }
}
