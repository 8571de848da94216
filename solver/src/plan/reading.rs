//! Reading the route of a search that has finished, and checking it against the map.

use super::planner::{Asked, Phase, Planner};
use super::reader::Place;
use crate::digest::Digest;
use crate::engine::{Node, last_move};
use crate::slice::{Allowance, Halt, Terrain};
use crate::{Error, Reading, RuleStep, Step};
use core::mem::replace;

/// What gives the steps of a route, within an allowance.
pub(crate) type Source<'a> = dyn FnMut(u32) -> Result<Reading, Error> + 'a;

/// All that a shaper has given. The code is behind a pointer, so the route check alone links no shaper.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub(crate) struct Shape {
    pub(crate) given: Digest,
    /// Whether a new shaper of that kind gives the same again, and then the rest.
    pub(crate) rehearse: fn(&Terrain, &Asked, Digest, &mut Source) -> bool,
}

impl<'a> Planner<'a> {
    pub(crate) fn terrain(&self) -> Terrain<'a> {
        self.job.slice.terrain
    }

    pub(crate) fn note(&mut self, shape: Option<Shape>) {
        self.plan.shape = shape.or(self.plan.shape);
    }

    /// Whether there is a route to read.
    pub(crate) fn has_route(&self) -> Result<bool, Error> {
        self.expect()?;
        match self.plan.phase >= Phase::NoRoute {
            true => Ok(self.plan.phase >= Phase::Found),
            false => Err(Error::NotReady),
        }
    }

    pub(crate) fn read(&mut self) -> Result<Reading, Error> {
        if !self.has_route()? {
            return Ok(Reading::Done);
        } else if self.plan.shape.take().is_some() {
            // What that iterator read ahead is gone with it.
            self.job.leg.reader.rewind();
            self.plan.is_iterated = false;
        }
        self.read_on(self.job.slice.allowance.0)
    }

    /// Reads the next step of a route that is known to be there. One that has broken off stays so.
    pub(crate) fn read_on(&mut self, allowance: u32) -> Result<Reading, Error> {
        let (job, battery) = (&mut self.job, &mut self.plan.battery);
        job.slice.allowance = Allowance(allowance);
        let moved = match (job.leg.reader.place, self.asked.budget) {
            (Place::AfterEnd, _) => Ok(false),
            (Place::Broken, _) => Err(Halt::MapChanged),
            (_, None) => job.step(),
            (_, Some(budget)) => (budget.step)(battery, job),
        };
        let reader = &mut job.leg.reader;
        let node = Node::new(reader.cell, reader.state);
        let charge = job.question.has_budget.then_some(battery.charge);
        let step = Step::new(node.cell, last_move(node), reader.spent, charge);
        let reading;
        (reader.place, reading) = match moved {
            Ok(true) => (Place::OnRoute, Ok(Reading::Step(step))),
            Ok(false) => (Place::AfterEnd, Ok(Reading::Done)),
            Err(Halt::Pending) => (reader.place, Ok(Reading::Pending)),
            Err(_) => (Place::Broken, Err(Error::MapChanged)),
        };
        reading
    }

    /// The same under a user's rule.
    pub(crate) fn read_ruled(&mut self) -> Result<Option<RuleStep>, Error> {
        let is_step = matches!(self.read()?, Reading::Step(_));
        let reader = &self.job.leg.reader;
        let (cell, state, cost) = (reader.cell, reader.state, reader.spent);
        Ok(is_step.then_some(RuleStep { cell, state, cost }))
    }

    /// Whether all of the route that the caller may still have to drive can be read.
    pub(crate) fn route_holds(&mut self) -> Result<bool, Error> {
        let (map, asked, shape) = (self.terrain(), self.asked, self.plan.shape);
        let whole = |source: &mut Source| match shape {
            Some(Shape { given, rehearse }) => rehearse(&map, asked, given, source),
            None => reads_to_end(source),
        };
        let has_given_all = self.job.leg.reader.place == Place::AfterEnd;
        self.holds(has_given_all, reads_to_end, whole)
    }

    /// Lets `rest` read on. If the robot may be anywhere, `whole` then reads from the start. That does not
    /// answer for the rest, as the reader has paid the old prices so far.
    pub(crate) fn holds(
        &mut self,
        has_given_all: bool,
        rest: impl FnOnce(&mut Source) -> bool,
        whole: impl FnOnce(&mut Source) -> bool,
    ) -> Result<bool, Error> {
        let is_lost = has_given_all || self.plan.is_iterated;
        let rest_holds = self.has_route()? && self.rehearse(false, rest);
        Ok(rest_holds && (!is_lost || self.rehearse(true, whole)))
    }

    /// Lets `read` read on, or read from the start, and then goes back to where it stood.
    fn rehearse(&mut self, is_from_start: bool, read: impl FnOnce(&mut Source) -> bool) -> bool {
        let battery = self.asked.budget.map(|budget| {
            let copy = (budget.for_rehearsal)(&mut self.plan.battery, &mut self.job);
            replace(&mut self.plan.battery, copy)
        });
        let reader = self.job.leg.reader;
        if is_from_start && reader.place != Place::Broken {
            self.job.leg.reader.rewind();
        }
        let holds = read(&mut |units| self.read_on(units));
        self.job.leg.reader = reader;
        self.plan.battery = battery.unwrap_or(self.plan.battery);
        holds
    }
}

pub(crate) fn reads_to_end(read: &mut Source) -> bool {
    loop {
        match read(u32::MAX) {
            Ok(Reading::Step(_) | Reading::Pending) => {}
            last => return last.is_ok(),
        }
    }
}
