//! Reads a route from start to end by following the links.
//!
//! Every step is paid for on the map as it is now. The last one is given only if the sum is the
//! cost that the search promised, so a route that breaks off never looks like arrival.

use super::refills::{ROUTE_END, Stop};
use super::{Job, Planner};
use crate::engine::{Halt, Link, Mark};
use crate::{Position, Step, WALL};

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Stage {
    Start,
    /// Stands at the beginning of a leg.
    Depart,
    /// Floods from the leg's end to here.
    Flood,
    /// Flags the refills in the marks: a leg may cross any of them.
    Flag,
    Walk,
    Broken,
}

#[repr(C)]
pub(super) struct Reader {
    pub(super) stage: Stage,
    /// Whether the marks hold the whole route already.
    pub(super) is_marked: bool,
    /// The mark of the cell that the last step left, or none at the start.
    left: Mark,
    /// The mark of `cell`, kept so that a step need not wait for it to load.
    pub(super) mark: Mark,
    first_stop: Stop,
    /// Where this leg ends.
    pub(super) stop: Stop,
    pub(super) cell: Position,
    /// The last cell of a route of legs.
    pub(super) end: Position,
    /// The charge on the start, after any refill there.
    pub(super) first_charge: u32,
    pub(super) charge: u32,
    pub(super) cost: u64,
    spent: u64,
}

impl Reader {
    pub(super) const NEW: Self = Self {
        stage: Stage::Start,
        is_marked: false,
        left: Mark::UNSEEN,
        mark: Mark::UNSEEN,
        first_stop: 0,
        stop: 0,
        cell: Position::ORIGIN,
        end: Position::ORIGIN,
        first_charge: 0,
        charge: 0,
        cost: 0,
        spent: 0,
    };

    /// Takes the route that the marks hold.
    #[inline]
    pub(super) fn follow_marks(&mut self, cost: u32, first_charge: u32) {
        (self.is_marked, self.first_stop) = (true, ROUTE_END);
        (self.cost, self.first_charge) = (cost.into(), first_charge);
        self.rewind();
    }

    /// Takes the route that the refill records hold.
    pub(super) fn follow_legs(&mut self, cost: u64, first_stop: Stop, end: Position) {
        (self.is_marked, self.first_stop) = (false, first_stop);
        (self.cost, self.end) = (cost, end);
        self.rewind();
    }

    #[inline]
    pub(super) fn rewind(&mut self) {
        self.stage = Stage::Start;
    }
}

impl Planner {
    /// Moves to the next step. False after the last. A route that has broken off stays so.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub(crate) fn next_step(&mut self, job: &mut Job) -> Result<bool, Halt> {
        let moved = self.try_next_step(job);
        if let Err(Halt::MapChanged) = moved {
            self.reader.stage = Stage::Broken;
        }
        moved
    }

    /// The step that the reader stands on.
    #[inline(always)]
    pub(crate) fn step(&self, job: &Job) -> Step {
        let Reader {
            cell,
            left,
            spent,
            charge,
            ..
        } = self.reader;
        let direction = if let Link::Parent(direction) = left.link() {
            Some(direction)
        } else {
            None
        };
        Step {
            cell,
            direction,
            cost: spent,
            charge: job.request.has_budget.then_some(charge),
        }
    }

    #[inline(always)]
    fn try_next_step(&mut self, job: &mut Job) -> Result<bool, Halt> {
        loop {
            let (reader, ground) = (&mut self.reader, &mut job.ground);
            match (reader.stage, reader.mark.link()) {
                (Stage::Start, _) => {
                    ground.allowance.spend()?;
                    (reader.cell, reader.stop) = (job.request.start, reader.first_stop);
                    (reader.charge, reader.spent) = (reader.first_charge, 0);
                    (reader.left, reader.mark) = (Mark::UNSEEN, ground.marks.get(reader.cell));
                    reader.stage = if job.request.legs.is_some() {
                        Stage::Depart
                    } else {
                        Stage::Walk
                    };
                    return Ok(true);
                }
                (Stage::Walk, Link::Parent(direction)) => {
                    ground.allowance.spend()?;
                    let cell = reader.cell.wrapping_step(direction);
                    let (mark, cost) = (ground.marks.get(cell), ground.cost(cell));
                    (reader.cell, reader.left, reader.mark) = (cell, reader.mark, mark);
                    reader.spent += u64::from(cost);
                    let is_last = mark.link() == Link::Root && reader.stop == ROUTE_END;
                    let adds_up = if is_last {
                        reader.spent == reader.cost
                    } else {
                        reader.spent < reader.cost
                    };
                    let charge = reader
                        .charge
                        .checked_sub(cost.into())
                        .filter(|_| cost != WALL && adds_up);
                    reader.charge = charge.ok_or(Halt::MapChanged)?;
                    if mark.is_refill() {
                        reader.charge = job.request.budget.capacity;
                    }
                    return Ok(true);
                }
                (Stage::Walk, Link::Root)
                    if reader.stop == ROUTE_END && reader.spent == reader.cost =>
                {
                    return Ok(false);
                }
                _ => (job.request.legs.ok_or(Halt::MapChanged)?.prepare)(self, job)?,
            }
        }
    }
}
