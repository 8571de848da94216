//! The trial of search orders, behind [`Order::Auto`].
//!
//! A directed flood visits fewer cells where most cost 1, but does more work for each and needs a
//! longer queue. So it is on trial, and the flood starts again undirected if it fails in either of
//! two ways: the queue is still short after the first few keys, or it has to be filled again.

use super::queue::NEVER;
use crate::options::Order;

/// Directed order pays where many cells share each key, as on open ground. On rough ground and in
/// mazes few do, and the queue grows by fewer entries than this for each key. This number and the
/// next two were chosen by the benchmarks.
const ENTRIES_PER_KEY: u32 = 4;
/// The queue is judged after this many keys, and a share of the first key for a long route.
const LEAST_KEYS: u32 = 16;
const FIRST_KEY_SHARE: u32 = 16;
/// A flood that is given new roots gets a new trial, unless it has failed so many.
const MAX_FAILURES: u8 = 2;

#[derive(Clone, Copy)]
pub(super) struct Trial {
    is_running: bool,
    failures: u8,
    /// The keys before the queue is judged, or 0 if it will not be.
    keys: u16,
    first_key: u32,
}

impl Trial {
    pub(super) const NEW: Self = Self {
        is_running: false,
        failures: 0,
        keys: 0,
        first_key: 0,
    };

    /// Gives whether the flood begins directed.
    #[inline(always)]
    pub(super) fn begin(&mut self, order: Order) -> bool {
        self.is_running = order == Order::Auto && self.failures < MAX_FAILURES;
        self.keys = 0;
        self.is_running || order == Order::Directed
    }

    #[inline(always)]
    pub(super) fn is_running(&self) -> bool {
        self.is_running
    }

    /// Sets the key at which the queue will be judged.
    #[inline(always)]
    pub(super) fn watch_queue(&mut self, first_key: u32) {
        if self.is_running {
            self.keys = (LEAST_KEYS + first_key / FIRST_KEY_SHARE) as u16;
            self.first_key = first_key;
        }
    }

    /// The last key before the queue is judged.
    #[inline(always)]
    pub(super) fn deadline(&self) -> u64 {
        match self.keys {
            0 => NEVER,
            keys => self.first_key.wrapping_add(keys.into()).into(),
        }
    }

    /// Whether a queue that has used so many slots by the deadline passes.
    #[inline(always)]
    pub(super) fn judge_queue(&mut self, slots_in_use: u32) -> bool {
        slots_in_use >= ENTRIES_PER_KEY * u32::from(core::mem::take(&mut self.keys))
    }

    #[inline(always)]
    pub(super) fn fail(&mut self) {
        (self.is_running, self.keys) = (false, 0);
        self.failures += 1;
    }
}
