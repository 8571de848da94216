//! The state of a budget search, and the planner's two ways into it.

use super::survey::Survey;
use super::trip::{Moved, Trip};
use crate::engine::Halt;
use crate::plan::job::Job;
use crate::plan::leg::Leg;
use crate::plan::nearest::{Approach, NearestCode};

type Search =
    fn(&mut Battery, &mut Approach, &mut Leg, &mut Job, Option<&NearestCode>) -> Result<bool, Halt>;

pub(crate) struct BudgetCode {
    pub(in crate::plan) search: Search,
    pub(in crate::plan) step: fn(&mut Battery, &mut Leg, &mut Job) -> Result<bool, Halt>,
}

impl BudgetCode {
    pub(crate) const LINKED: &Self = &Self {
        search: Battery::search,
        step: Battery::step,
    };
}

#[derive(Clone, Copy)]
#[repr(u8)]
enum Stage {
    Begin,
    /// Reads the route that the marks hold, to see whether the charge lasts.
    Try,
    Survey,
}

pub(in crate::plan) struct Battery {
    stage: Stage,
    pub(in crate::plan) trip: Trip,
    survey: Survey,
}

impl Battery {
    pub(in crate::plan) const NEW: Self = Self {
        stage: Stage::Begin,
        trip: Trip::NEW,
        survey: Survey::NEW,
    };

    #[inline(always)]
    pub(in crate::plan) fn begin(&mut self) {
        self.stage = Stage::Begin;
    }

    /// Goes on from the route found with no budget. True if there is a route to read.
    fn search(
        &mut self,
        approach: &mut Approach,
        leg: &mut Leg,
        job: &mut Job,
        nearest: Option<&NearestCode>,
    ) -> Result<bool, Halt> {
        loop {
            self.stage = match self.stage {
                Stage::Begin => {
                    self.trip = Trip::along_marks();
                    Stage::Try
                }
                Stage::Try => {
                    if self.charge_lasts(leg, job)? {
                        leg.reader.rewind();
                        return Ok(true);
                    }
                    self.survey.begin(approach, job);
                    Stage::Survey
                }
                Stage::Survey => {
                    let Some(first_stop) = self.survey.advance(approach, leg, job, nearest)? else {
                        return Ok(false);
                    };
                    self.trip = Trip::by_stops(first_stop, approach.best.cell);
                    leg.reader.cost = approach.best.cost;
                    leg.reader.rewind();
                    return Ok(true);
                }
            };
        }
    }

    fn charge_lasts(&mut self, leg: &mut Leg, job: &mut Job) -> Result<bool, Halt> {
        let budget = &job.question.budget;
        if leg.reader.cost.saturating_add(budget.reserve.into()) <= budget.charge.into() {
            return Ok(true);
        }
        loop {
            match self.trip.step(leg, job)? {
                Moved::On => {}
                Moved::Arrived => return Ok(true),
                Moved::Drained => return Ok(false),
            }
        }
    }

    /// Moves to the next step. False after the last.
    fn step(&mut self, leg: &mut Leg, job: &mut Job) -> Result<bool, Halt> {
        match self.trip.step(leg, job)? {
            Moved::On => Ok(true),
            Moved::Arrived => Ok(false),
            // The charge lasted when the route was chosen.
            Moved::Drained => Err(Halt::MapChanged),
        }
    }
}
