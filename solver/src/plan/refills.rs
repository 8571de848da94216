//! What the survey keeps for each refill: the cost of getting there, and the stop before it.

use super::Job;
use core::fmt;

/// A refill's place in the budget's list, or [`ROUTE_END`].
pub(super) type Stop = u16;

/// Stands for the start as the stop before, and for the route's last cell as the stop after.
pub(super) const ROUTE_END: Stop = Stop::MAX;

pub(crate) const MAX_REFILLS: usize = ROUTE_END as usize - 1;

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
enum Progress {
    Unreached,
    Reached,
    /// Its cost is final, and the legs from it are known.
    Settled,
}

/// The memory for one refill, to [lend](crate::Workspace::lend) to a workspace.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub struct RefillRecord {
    cost: u64,
    /// The stop before; once the route is chosen, the stop after.
    pub(super) link: Stop,
    progress: Progress,
}

impl RefillRecord {
    /// A record of all zeros.
    pub const fn new() -> Self {
        Self {
            cost: 0,
            link: 0,
            progress: Progress::Unreached,
        }
    }

    /// The cheapest cost known, or `u64::MAX`.
    pub(super) fn cost(&self) -> u64 {
        if self.progress == Progress::Unreached {
            u64::MAX
        } else {
            self.cost
        }
    }

    /// Whether it is reached, and the legs from it are yet to be searched.
    pub(super) fn is_waiting(&self) -> bool {
        self.progress == Progress::Reached
    }

    pub(super) fn reach(&mut self, cost: u64, from: Stop) {
        if self.progress != Progress::Settled {
            *self = Self {
                cost,
                link: from,
                progress: Progress::Reached,
            };
        }
    }

    pub(super) fn settle(&mut self) {
        self.progress = Progress::Settled;
    }
}

impl Default for RefillRecord {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for RefillRecord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RefillRecord").finish_non_exhaustive()
    }
}

impl Job<'_> {
    /// The record of the budget's refill number `index`, if it has so many.
    #[inline]
    pub(super) fn record(&mut self, index: usize) -> Option<&mut RefillRecord> {
        let refills = self.request.refills().len();
        self.records.get_mut(index).filter(|_| index < refills)
    }
}
