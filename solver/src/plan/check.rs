//! Checks a request against its map and workspace, and later slices against the first.

use super::{Job, RefillRecord};
use crate::engine::Halt;
use crate::{Error, Position, Size};

/// As much of a question as can be compared in constant time.
#[derive(PartialEq, Eq)]
pub(super) struct Fingerprint {
    pub(super) size: Size,
    start: Position,
    first_goal: Position,
    goals: u32,
    capacity: u32,
    charge: u32,
    refills: u16,
    nearest: bool,
}

impl Fingerprint {
    pub(super) const NEW: Self = Self {
        size: Size::new(0, 0),
        start: Position::ORIGIN,
        first_goal: Position::ORIGIN,
        goals: 0,
        capacity: 0,
        charge: 0,
        refills: 0,
        nearest: false,
    };

    pub(super) fn of<M: ?Sized>(job: &Job<M>) -> Self {
        let goals = job.request.goals();
        let budget = job.request.budget_or_unlimited();
        Self {
            size: job.scratch.marks.size(),
            start: job.request.start,
            first_goal: goals.first().copied().unwrap_or(Position::NOWHERE),
            goals: goals.len() as u32,
            capacity: budget.capacity,
            charge: budget.charge,
            refills: u16::try_from(budget.refills.len()).unwrap_or(u16::MAX),
            nearest: job.request.nearest,
        }
    }

    #[inline(never)]
    pub(super) fn confirm<M: ?Sized>(&self, job: &Job<M>) -> Result<(), Error> {
        let now = Self::of(job);
        if now.size != self.size {
            Err(Error::MapChanged)
        } else if now != *self {
            Err(Error::RequestChanged)
        } else {
            Ok(())
        }
    }
}

/// One pass over the goals and refills, and what it learns.
pub(super) struct Check {
    cursor: u32,
    /// The charge on the start, after any refill there.
    pub(super) charge: u32,
    /// The corners of the rectangle round the goals.
    top_left: Position,
    bottom_right: Position,
}

impl Check {
    pub(super) const NEW: Self = Self {
        cursor: 0,
        charge: 0,
        top_left: Position::ORIGIN,
        bottom_right: Position::ORIGIN,
    };

    /// Makes the checks that take constant time.
    pub(super) fn begin<M: ?Sized>(job: &Job<M>) -> Result<Self, Error> {
        let budget = job.request.budget_or_unlimited();
        let (cells, limit) = (
            job.scratch.marks.size().cells(),
            job.scratch.marks.max_cells(),
        );
        if cells > limit {
            return Err(Error::MapTooLarge { cells, limit });
        }
        let (refills, limit) = (budget.refills.len(), job.records.len());
        if refills > limit {
            return Err(Error::TooManyRefills { refills, limit });
        }
        let (charge, capacity) = (budget.charge, budget.capacity);
        if charge > capacity {
            return Err(Error::ChargeAboveCapacity { charge, capacity });
        }
        if job.request.goals().is_empty() {
            return Err(Error::NoGoal);
        }
        Ok(Self {
            charge,
            top_left: Position::NOWHERE,
            ..Self::NEW
        })
    }

    /// Gives the first cell that is off the map, if any is.
    pub(super) fn advance<M: ?Sized>(
        &mut self,
        job: &mut Job<M>,
    ) -> Result<Option<Position>, Halt> {
        while let Some(cell) = job.request.refill_or_goal(self.cursor as usize) {
            job.allowance.spend()?;
            if !job.scratch.marks.size().contains(cell) {
                return Ok(Some(cell));
            }
            let is_start = cell == job.request.start;
            if let Some(record) = job.record(self.cursor as usize) {
                *record = RefillRecord::new();
                if is_start {
                    record.settle();
                    self.charge = job.request.budget_or_unlimited().capacity;
                }
            } else {
                self.top_left = Position::new(
                    self.top_left.row.min(cell.row),
                    self.top_left.col.min(cell.col),
                );
                self.bottom_right = Position::new(
                    self.bottom_right.row.max(cell.row),
                    self.bottom_right.col.max(cell.col),
                );
            }
            self.cursor += 1;
        }
        Ok(None)
    }

    /// No route from `cell` to a goal costs less.
    pub(super) fn least_cost_to_goal(&self, cell: Position) -> u32 {
        let row = cell.row.max(self.top_left.row).min(self.bottom_right.row);
        let col = cell.col.max(self.top_left.col).min(self.bottom_right.col);
        cell.manhattan(Position::new(row, col))
    }
}
