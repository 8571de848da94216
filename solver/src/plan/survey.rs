//! The search over refills: A* whose nodes are the start and the refills, and whose edges are
//! *legs*, plain cheapest routes no dearer than the charge.
//!
//! The charge drains by exactly the cost, so the cheapest leg also leaves the most charge, and no
//! table over (cell, charge) is needed. One bounded flood from a stop gives all its legs.

use super::Job;
use super::nearest::NearestScan;
use super::refills::{ROUTE_END, Stop};
use crate::engine::{Flood, Halt, Link};
use crate::{Order, Position, WALL};

#[derive(Clone, Copy)]
#[repr(u8)]
enum Stage {
    Depart,
    Flood,
    /// Prices the leg to each refill and goal.
    Legs,
    Nearest,
    /// Turns the chosen stops' links round, to lead from the start.
    Reverse,
}

/// A place where the route could end. The least gap is best, and then the least cost.
#[derive(Clone, Copy)]
pub(super) struct Ending {
    pub(super) cost: u64,
    /// The Manhattan distance left to a goal.
    pub(super) gap: u32,
    pub(super) cell: Position,
    /// The last stop before it; in the survey's result, the first stop after the start.
    pub(super) stop: Stop,
}

impl Ending {
    const NEW: Self = Self {
        cost: 0,
        gap: 0,
        cell: Position::ORIGIN,
        stop: 0,
    };
    const NONE: Self = Self {
        cost: u64::MAX,
        gap: u32::MAX,
        ..Self::NEW
    };

    /// The cost that a route to a goal must beat.
    fn goal_cost(&self) -> u64 {
        if self.gap == 0 { self.cost } else { u64::MAX }
    }
}

/// The stop whose legs are being searched.
pub(super) struct Departure {
    pub(super) cost: u64,
    pub(super) charge: u32,
    pub(super) cell: Position,
    pub(super) stop: Stop,
}

pub(super) struct Rectangle {
    top_left: Position,
    bottom_right: Position,
}

impl Rectangle {
    const EMPTY: Self = Self {
        top_left: Position::NOWHERE,
        bottom_right: Position::ORIGIN,
    };

    pub(super) fn include(&mut self, cell: Position) {
        self.top_left = Position::new(
            self.top_left.row.min(cell.row),
            self.top_left.col.min(cell.col),
        );
        self.bottom_right = Position::new(
            self.bottom_right.row.max(cell.row),
            self.bottom_right.col.max(cell.col),
        );
    }

    fn distance(&self, cell: Position) -> u32 {
        let row = cell.row.max(self.top_left.row).min(self.bottom_right.row);
        let col = cell.col.max(self.top_left.col).min(self.bottom_right.col);
        cell.manhattan(Position::new(row, col))
    }
}

pub(super) struct Survey {
    stage: Stage,
    /// The waiting refill with the least estimate, among those priced so far.
    next: Stop,
    next_estimate: u64,
    /// The refill or goal being priced, how far back its leg has been traced, and at what cost.
    cursor: u32,
    traced_to: Position,
    traced_cost: u32,
    from: Departure,
    best: Ending,
    scan: NearestScan,
    /// No route to a goal costs less than the distance to this.
    pub(super) goals: Rectangle,
}

impl Survey {
    pub(super) const NEW: Self = Self {
        stage: Stage::Depart,
        next: 0,
        next_estimate: 0,
        cursor: 0,
        traced_to: Position::ORIGIN,
        traced_cost: 0,
        from: Departure {
            cost: 0,
            charge: 0,
            cell: Position::ORIGIN,
            stop: 0,
        },
        best: Ending::NEW,
        scan: NearestScan::NEW,
        goals: Rectangle {
            top_left: Position::ORIGIN,
            bottom_right: Position::ORIGIN,
        },
    };

    pub(super) fn begin(&mut self) {
        self.stage = Stage::Depart;
        self.next = ROUTE_END;
        self.next_estimate = 0;
        self.best = Ending::NONE;
        self.goals = Rectangle::EMPTY;
    }

    /// Gives the best ending, if there is one.
    #[inline(never)]
    pub(super) fn advance(
        &mut self,
        flood: &mut Flood,
        job: &mut Job,
        first_charge: u32,
    ) -> Result<Option<Ending>, Halt> {
        loop {
            self.stage = match self.stage {
                Stage::Depart if self.next_estimate < self.best.goal_cost() => {
                    self.depart(flood, job, first_charge)?;
                    Stage::Flood
                }
                Stage::Depart if self.best.gap == Ending::NONE.gap => return Ok(None),
                Stage::Depart => {
                    self.next = core::mem::replace(&mut self.best.stop, ROUTE_END);
                    Stage::Reverse
                }
                Stage::Flood => {
                    flood.advance(&mut job.ground, &[self.from.cell])?;
                    Stage::Legs
                }
                Stage::Legs => {
                    self.price_legs(job)?;
                    self.scan.begin(self.from.cell);
                    Stage::Nearest
                }
                Stage::Nearest => {
                    if job.request.nearest && self.best.gap != 0 {
                        self.scan.advance(job, &self.from, &mut self.best)?;
                    }
                    Stage::Depart
                }
                Stage::Reverse => {
                    job.ground.allowance.spend()?;
                    let Some(record) = job.record(self.next.into()) else {
                        return Ok(Some(self.best));
                    };
                    let before = record.link;
                    record.link = core::mem::replace(&mut self.best.stop, self.next);
                    self.next = before;
                    Stage::Reverse
                }
            };
        }
    }

    fn depart(&mut self, flood: &mut Flood, job: &mut Job, first_charge: u32) -> Result<(), Halt> {
        job.ground.allowance.spend()?;
        let request = job.request;
        let stop = self.next;
        self.from = Departure {
            cost: 0,
            charge: first_charge,
            cell: request.start,
            stop,
        };
        if let (Some(&cell), Some(record)) = (
            request.refills().get(usize::from(stop)),
            job.record(stop.into()),
        ) {
            record.settle();
            self.from = Departure {
                cost: record.cost(),
                charge: request.budget.capacity,
                cell,
                stop,
            };
        }
        // A distance includes the root's cost, and a cell at the very limit need not be expanded.
        let root_cost = job.ground.cost(self.from.cell).saturating_sub(1);
        flood.begin(
            Position::NOWHERE,
            Order::Undirected,
            self.from.charge.saturating_add(root_cost.into()),
        );
        self.next_estimate = u64::MAX;
        self.cursor = 0;
        self.traced_cost = 0;
        Ok(())
    }

    fn price_legs(&mut self, job: &mut Job) -> Result<(), Halt> {
        while let Some(cell) = job.request.refill_or_goal(self.cursor as usize) {
            let index = self.cursor as usize;
            let to_beat = job
                .record(index)
                .map_or(self.best.goal_cost(), |record| record.cost());
            let cost = self.trace(job, cell, to_beat)?;
            if let Some(record) = job.record(index) {
                if let Some(cost) = cost {
                    record.reach(cost, self.from.stop);
                }
                if record.is_waiting() {
                    let estimate = record
                        .cost()
                        .saturating_add(self.goals.distance(cell).into());
                    if estimate < self.next_estimate {
                        (self.next, self.next_estimate) = (index as Stop, estimate);
                    }
                }
            } else if let Some(cost) = cost {
                self.best = Ending {
                    cost,
                    gap: 0,
                    cell,
                    stop: self.from.stop,
                };
            }
            self.cursor += 1;
            self.traced_cost = 0;
        }
        Ok(())
    }

    /// The whole cost of getting to `cell` by a leg from this stop, if the charge covers the leg
    /// and the cost is below `to_beat`.
    fn trace(&mut self, job: &mut Job, cell: Position, to_beat: u64) -> Result<Option<u64>, Halt> {
        if self.traced_cost == 0 {
            self.traced_to = cell;
        }
        loop {
            job.ground.allowance.spend()?;
            // This also keeps the trace within the rows that the flood has cleared.
            let least =
                u64::from(self.traced_cost) + u64::from(self.traced_to.manhattan(self.from.cell));
            let cost = self.from.cost + least;
            if least > self.from.charge.into() || cost >= to_beat {
                return Ok(None);
            }
            match job.ground.marks.get(self.traced_to).link() {
                Link::Unseen => return Ok(None),
                Link::Root => return Ok(Some(cost)),
                Link::Parent(direction) => {
                    let entered = job.ground.cost(self.traced_to);
                    let sum = self.traced_cost.checked_add(entered.into());
                    self.traced_cost = sum.filter(|_| entered != WALL).ok_or(Halt::MapChanged)?;
                    self.traced_to = self.traced_to.wrapping_step(direction);
                }
            }
        }
    }
}
