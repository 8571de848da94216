//! Reads a route from start to end by following the links, flooding each leg again as it is due.
//!
//! Every step is paid for on the map as it is now. The last one is given only if the sum is the
//! cost that the search promised, so a route that breaks off never looks like arrival.

use super::Job;
use super::refills::{ROUTE_END, Stop};
use crate::engine::{Flood, FloodEnd, Halt, Link};
use crate::{Direction, Map, Position, Step, WALL};

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
enum Stage {
    Start,
    /// Floods from the leg's end to where the route stands.
    Flood,
    /// Flags the refills in the marks: a leg may cross any of them.
    Flag,
    Walk,
    Done,
    Broken,
}

pub(super) struct Reader {
    stage: Stage,
    /// Whether the marks already hold the whole route.
    is_marked: bool,
    first_stop: Stop,
    /// Where this leg ends.
    stop: Stop,
    flagged: u16,
    end: Position,
    cell: Position,
    charge: u32,
    cost: u64,
    spent: u64,
}

impl Reader {
    pub(super) const NEW: Self = Self {
        stage: Stage::Start,
        is_marked: false,
        first_stop: 0,
        stop: 0,
        flagged: 0,
        end: Position::ORIGIN,
        cell: Position::ORIGIN,
        charge: 0,
        cost: 0,
        spent: 0,
    };

    /// Takes the route that the marks hold.
    pub(super) fn follow_marks(&mut self, cost: u64) {
        *self = Self {
            is_marked: true,
            first_stop: ROUTE_END,
            cost,
            ..Self::NEW
        };
    }

    /// Takes the route that the refill records hold.
    pub(super) fn follow_legs(&mut self, cost: u64, first_stop: Stop, end: Position) {
        *self = Self {
            first_stop,
            end,
            cost,
            ..Self::NEW
        };
    }

    pub(super) fn rewind(&mut self) {
        self.stage = Stage::Start;
    }

    pub(super) fn cost(&self) -> u64 {
        self.cost
    }

    /// The last cell of a route of legs.
    pub(super) fn end(&self) -> Position {
        self.end
    }

    /// The next step, or `None` after the last.
    #[inline]
    pub(super) fn read<M: Map + ?Sized>(
        &mut self,
        flood: &mut Flood,
        job: &mut Job<M>,
        first_charge: u32,
    ) -> Result<Option<Step>, Halt> {
        loop {
            let direction = match (self.stage, job.scratch.marks.link(self.cell)) {
                (Stage::Walk, Link::Parent(direction)) => {
                    job.allowance.spend()?;
                    self.walk(job, direction)?;
                    Some(direction)
                }
                (Stage::Start, _) => {
                    job.allowance.spend()?;
                    self.start(flood, job, first_charge);
                    None
                }
                (Stage::Done, _) => return Ok(None),
                _ => {
                    self.prepare(flood, job)?;
                    continue;
                }
            };
            let charge = job.request.budget.map(|_| self.charge);
            return Ok(Some(Step {
                cell: self.cell,
                direction,
                cost: self.spent,
                charge,
            }));
        }
    }

    #[inline(never)]
    fn start<M: ?Sized>(&mut self, flood: &mut Flood, job: &Job<M>, charge: u32) {
        (self.cell, self.charge, self.spent) = (job.request.start, charge, 0);
        self.begin_leg(flood, job, self.first_stop);
    }

    fn begin_leg<M: ?Sized>(&mut self, flood: &mut Flood, job: &Job<M>, stop: Stop) {
        (self.stop, self.flagged) = (stop, 0);
        self.stage = if self.is_marked {
            Stage::Flag
        } else {
            Stage::Flood
        };
        // The distance to reach includes the cost of the cell where the route stands.
        let limit = self.charge.saturating_add(u8::MAX.into());
        flood.begin(self.cell, job.request.order, limit);
    }

    #[inline(always)]
    fn walk<M: Map + ?Sized>(&mut self, job: &Job<M>, direction: Direction) -> Result<(), Halt> {
        let marks = &job.scratch.marks;
        self.cell = self.cell.wrapping_step(direction);
        let Some(spot) = marks.size().spot(self.cell) else {
            return self.break_off();
        };
        let (link, cost) = (marks.link_of(spot), job.map.cost_of(spot));
        self.spent += u64::from(cost);
        let is_last = link == Link::Root && self.stop == ROUTE_END;
        let adds_up = if is_last {
            self.spent == self.cost
        } else {
            self.spent < self.cost
        };
        if cost == WALL || u32::from(cost) > self.charge || !adds_up {
            return self.break_off();
        }
        self.charge -= u32::from(cost);
        if marks.is_refill(spot) {
            self.charge = job.request.budget_or_unlimited().capacity;
        }
        Ok(())
    }

    /// Does what lies between the steps of two legs.
    #[inline(never)]
    fn prepare<M: Map + ?Sized>(
        &mut self,
        flood: &mut Flood,
        job: &mut Job<M>,
    ) -> Result<(), Halt> {
        let refills = job.request.refills();
        match self.stage {
            Stage::Flood => {
                let leg_end = refills
                    .get(usize::from(self.stop))
                    .copied()
                    .unwrap_or(self.end);
                match flood.advance(&mut job.scratch, job.map, &[leg_end], &mut job.allowance) {
                    Ok(FloodEnd::Reached(_)) => self.stage = Stage::Flag,
                    Err(Halt::Pending) => return Err(Halt::Pending),
                    Ok(FloodEnd::Exhausted) | Err(Halt::MapChanged) => return self.break_off(),
                }
            }
            Stage::Flag => {
                while let Some(&refill) = refills.get(usize::from(self.flagged)) {
                    job.allowance.spend()?;
                    job.scratch.marks.flag_refill(refill);
                    self.flagged += 1;
                }
                self.stage = Stage::Walk;
            }
            Stage::Walk => match job.record(self.stop.into()).map(|record| record.link) {
                Some(next) => self.begin_leg(flood, job, next),
                None if self.spent == self.cost => self.stage = Stage::Done,
                None => return self.break_off(),
            },
            _ => return self.break_off(),
        }
        Ok(())
    }

    fn break_off(&mut self) -> Result<(), Halt> {
        self.stage = Stage::Broken;
        Err(Halt::MapChanged)
    }
}
