//! Looks through the cells that one flood has reached for the one nearest to a goal.

use super::Job;
use super::survey::{Departure, Ending};
use crate::Position;
use crate::engine::{Halt, TreeWalk};

pub(super) struct NearestScan {
    /// Its distances leave the root out: they are the costs of legs.
    walk: TreeWalk,
    /// The last cell measured, and its gap to the first `goals_measured` goals.
    measured: Position,
    gap: u32,
    goals_measured: u32,
}

impl NearestScan {
    pub(super) const NEW: Self = Self {
        walk: TreeWalk::NEW,
        measured: Position::ORIGIN,
        gap: 0,
        goals_measured: 0,
    };

    pub(super) fn begin(&mut self, root: Position) {
        self.walk = TreeWalk::at_root(root, 0);
        self.measure_here();
    }

    fn measure_here(&mut self) {
        self.measured = self.walk.cell;
        self.gap = u32::MAX;
        self.goals_measured = 0;
    }

    pub(super) fn advance(
        &mut self,
        job: &mut Job,
        from: &Departure,
        best: &mut Ending,
    ) -> Result<(), Halt> {
        loop {
            while let Some(&goal) = job.request.goals().get(self.goals_measured as usize) {
                job.ground.allowance.spend()?;
                self.gap = self.gap.min(self.measured.manhattan(goal));
                self.goals_measured += 1;
                let cost = from.cost + u64::from(self.walk.distance);
                if (self.gap, cost) < (best.gap, best.cost) {
                    *best = Ending {
                        cost,
                        gap: self.gap,
                        cell: self.measured,
                        stop: from.stop,
                    };
                }
            }
            if !self.walk.visit_next(&mut job.ground)? {
                return Ok(());
            }
            // A gap changes by at most one a cell, which spares most cells the list of goals.
            let least_gap = self
                .gap
                .saturating_sub(self.measured.manhattan(self.walk.cell));
            if self.walk.distance <= from.charge && least_gap <= best.gap {
                self.measure_here();
            }
        }
    }
}
