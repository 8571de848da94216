//! The planner's phases for a field: check the goals, then one flood that no start ends.

use super::check;
use super::job::Job;
use super::planner::{Phase, Planner, Purpose};
use crate::engine::{Course, Halt, Way};
use crate::error::Error;
use crate::geometry::{Position, Size};
use crate::movement::{Diagonal, Movement};
use crate::options::Order;
use crate::rectangle::Rectangle;
use core::task::Poll;

/// What it takes to read a finished field from the marks.
#[derive(Clone, Copy)]
pub(crate) struct FieldShape {
    pub(crate) course: Course,
    pub(crate) movement: Movement,
    pub(crate) window: Rectangle,
    pub(crate) roots: Rectangle,
}

impl Planner {
    pub(crate) fn begin_field(&mut self, job: &Job, way: Way) -> Result<(), Error> {
        self.accept(job, Purpose::Field, way == Way::Outward)?;
        let movement = &job.question.movement;
        self.lengths = if movement.has_diagonals {
            movement.lengths
        } else {
            Diagonal::ZEROS
        };
        self.leg
            .flood
            .begin(job.question.start, way, Order::Undirected, self.size);
        Ok(())
    }

    pub(crate) fn advance_field(&mut self, job: &mut Job) -> Result<Poll<()>, Error> {
        self.expect(job, Purpose::Field)?;
        let progress = self.run_field(job);
        self.conclude(progress)
    }

    /// Goes on to the end, or to a goal that is off the map.
    fn run_field(&mut self, job: &mut Job) -> Result<Option<Position>, Halt> {
        if self.phase == Phase::Check {
            if let Some(cell) = check::find_off_map(job, &mut self.cursor)? {
                return Ok(Some(cell));
            }
            self.phase = Phase::BoundGoals;
        }
        if self.phase == Phase::BoundGoals {
            let roots = &mut self.approach.goals;
            check::bound_goals(job, &mut self.cursor, roots)?;
            self.leg
                .flood
                .limit_to(job.question.field_limit, *roots, &job.ground);
            self.phase = Phase::Direct;
        }
        self.leg.flood.clear_window_only(&mut job.ground)?;
        self.leg.flood(job, job.question)?;
        self.phase = Phase::Found;
        Ok(None)
    }

    /// The size of the map whose field the marks hold, and the rest that it takes to read it.
    pub(crate) fn field(&self) -> Option<(Size, FieldShape)> {
        let shape = FieldShape {
            course: *self.leg.flood.course(),
            movement: match self.lengths {
                Diagonal::ZEROS => Movement::FOUR_WAYS,
                lengths => Movement {
                    lengths,
                    has_diagonals: true,
                    ..Movement::FOUR_WAYS
                },
            },
            window: self.leg.flood.window,
            roots: self.approach.goals,
        };
        (self.purpose == Purpose::Field && self.has_finished()).then_some((self.size, shape))
    }
}
