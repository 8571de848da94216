//! The phases of a search, and the state that a workspace keeps between slices.

use super::budget::Battery;
use super::check;
use super::job::Job;
use super::leg::{Leg, Progress};
use super::nearest::{Approach, Improve};
use crate::engine::{Allowance, Halt};
use crate::error::Error;
use crate::geometry::{Position, Size};
use crate::movement::Diagonal;
use crate::outcome::{Obstacle, Outcome, Step};
use core::fmt;
use core::task::Poll;

/// Carries on with a phase that not every program needs, and gives the next. The planner reaches
/// such code only through pointers, so a program that does not name it does not link it.
pub(crate) type Hook = fn(&mut Planner, &mut Job, &Linked) -> Result<Phase, Halt>;

pub(crate) struct BudgetHooks {
    pub(super) search: Hook,
    /// Moves to the route's next step. False after the last.
    pub(super) step: fn(&mut Planner, &mut Job) -> Result<bool, Halt>,
}

pub(crate) struct NearestHooks {
    pub(super) search: Hook,
    pub(super) improve: Improve,
}

/// The code of a request's options.
#[derive(Clone, Copy)]
pub(crate) struct Linked {
    pub(crate) budget: Option<&'static BudgetHooks>,
    pub(crate) nearest: Option<&'static NearestHooks>,
}

impl Linked {
    pub(crate) const NOTHING: Self = Self {
        budget: None,
        nearest: None,
    };
}

impl fmt::Debug for Linked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Linked")
    }
}

/// What a search is for.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Purpose {
    Nothing,
    Route,
    Field,
}

/// An [`Error`] that fits a register. In the same order as there, it converts by one addition.
#[derive(Clone, Copy)]
pub(crate) enum Refusal {
    MapChanged,
    RequestChanged,
    NotReady,
}

impl From<Refusal> for Error {
    #[inline]
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::NotReady => Self::NotReady,
            Refusal::MapChanged => Self::MapChanged,
            Refusal::RequestChanged => Self::RequestChanged,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
#[repr(u8)]
pub(crate) enum Phase {
    Check,
    /// Finds the rectangle round a field's goals.
    BoundGoals,
    /// Tries the map's own search, if it has one.
    Shortcut,
    /// Seeks the cheapest route to a goal, whatever the budget.
    Direct,
    /// Seeks the cheapest route to a nearest cell, whatever the budget.
    Approach,
    Budget,
    // From here on the search has finished.
    NoRoute,
    OutOfBudget,
    // From here on it has a route.
    Found,
    NearestForWalls,
    NearestForBudget,
}

/// The small and busy fields come first: a Cortex-M0 reaches those in one instruction.
#[repr(C)]
pub(crate) struct Planner {
    pub(super) purpose: Purpose,
    pub(super) phase: Phase,
    /// A field's lengths, which its costs need, or zeros if it has no diagonals.
    pub(super) lengths: Diagonal,
    pub(super) size: Size,
    fingerprint: u32,
    /// How far a pass over the refills or goals has come. Each phase leaves it at 0 for the next,
    /// but for those of the options, which share one pass.
    pub(super) cursor: u32,
    pub(super) leg: Leg,
    pub(super) approach: Approach,
    pub(super) battery: Battery,
}

impl Planner {
    /// All zeros.
    pub(crate) const NEW: Self = Self {
        purpose: Purpose::Nothing,
        phase: Phase::Check,

        lengths: Diagonal::ZEROS,
        size: Size::new(0, 0),
        fingerprint: 0,
        cursor: 0,
        leg: Leg::NEW,
        approach: Approach::NEW,
        battery: Battery::NEW,
    };

    #[inline(always)]
    pub(crate) fn begin(&mut self, job: &Job) -> Result<(), Error> {
        self.accept(job, Purpose::Route, true)?;
        self.leg.begin_inward(job, job.question.start);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn accept(
        &mut self,
        job: &Job,
        purpose: Purpose,
        has_start: bool,
    ) -> Result<(), Error> {
        self.purpose = Purpose::Nothing;
        check::check_limits(job)?;
        if has_start {
            check::check_start(job)?;
        }
        (self.purpose, self.phase, self.cursor) = (purpose, Phase::Check, 0);
        (self.size, self.fingerprint) = (job.ground.marks.size, check::fingerprint(job.question));

        Ok(())
    }

    #[inline(always)]
    pub(crate) fn advance(
        &mut self,
        job: &mut Job,
        linked: &Linked,
        shortcut: Option<Hook>,
    ) -> Result<Poll<Outcome>, Error> {
        self.expect(job, Purpose::Route)?;
        let progress = self.run(job, linked, shortcut);
        Ok(self.conclude(progress)?.map(|()| self.outcome()))
    }

    /// Searches to the end.
    #[inline(always)]
    pub(crate) fn search(
        &mut self,
        job: &mut Job,
        linked: &Linked,
        shortcut: Option<Hook>,
    ) -> Result<Outcome, Error> {
        self.begin(job)?;
        loop {
            job.ground.allowance = Allowance::AMPLE;
            let progress = self.run(job, linked, shortcut);
            if self.conclude(progress)?.is_ready() {
                return Ok(self.outcome());
            }
        }
    }

    /// Goes through the phases to the end, or to a cell that is off the map.
    #[inline(always)]
    fn run(
        &mut self,
        job: &mut Job,
        linked: &Linked,
        shortcut: Option<Hook>,
    ) -> Result<Option<Position>, Halt> {
        loop {
            // A phase with no hook is passed over.
            let (hook, next) = match self.phase {
                Phase::Check => match check::find_off_map(job, &mut self.cursor)? {
                    None => (None, Phase::Shortcut),
                    off_map => return Ok(off_map),
                },
                Phase::Shortcut => (shortcut, Phase::Direct),
                Phase::Direct if self.leg.find_route(job, job.question)? => (None, Phase::Budget),
                Phase::Direct => (None, Phase::Approach),
                Phase::Approach => (linked.nearest.map(|hooks| hooks.search), Phase::NoRoute),
                Phase::Budget => (linked.budget.map(|hooks| hooks.search), Phase::Found),
                _ => return Ok(None),
            };
            self.phase = hook.map_or(Ok(next), |hook| hook(self, job, linked))?;
        }
    }

    /// An error drops the search.
    #[inline(always)]
    pub(super) fn conclude(
        &mut self,
        progress: Result<Option<Position>, Halt>,
    ) -> Result<Poll<()>, Error> {
        let error = match progress {
            Ok(None) => return Ok(Poll::Ready(())),
            Err(Halt::Pending) => return Ok(Poll::Pending),
            Ok(Some(cell)) => Error::OffMap { cell },
            Err(Halt::MapChanged) => Error::MapChanged,
        };
        self.purpose = Purpose::Nothing;
        Err(error)
    }

    #[inline(always)]
    fn outcome(&self) -> Outcome {
        let cost = self.leg.reader.cost;
        // Comparisons take less flash than the table of a `match`.
        if self.phase == Phase::Found {
            Outcome::Found { cost }
        } else if self.phase > Phase::Found {
            Outcome::Nearest {
                cost,
                cell: self.approach.best.cell,
                obstacle: match self.phase {
                    Phase::NearestForWalls => Obstacle::Walls,
                    _ => Obstacle::Budget,
                },
            }
        } else if self.phase == Phase::OutOfBudget {
            Outcome::OutOfBudget
        } else {
            Outcome::NoRoute
        }
    }

    #[inline]
    pub(super) fn has_finished(&self) -> bool {
        self.phase >= Phase::NoRoute
    }

    /// Refuses a call about another kind of search, or another question.
    #[inline(never)]
    pub(super) fn expect(&self, job: &Job, purpose: Purpose) -> Result<(), Refusal> {
        if self.purpose != purpose {
            Err(Refusal::NotReady)
        } else if job.ground.marks.size != self.size {
            Err(Refusal::MapChanged)
        } else if check::fingerprint(job.question) != self.fingerprint {
            Err(Refusal::RequestChanged)
        } else {
            Ok(())
        }
    }
}

/// Reading the route.
impl Planner {
    #[inline]
    pub(crate) fn rewind(&mut self) {
        // Before then, the search itself may be reading.
        if self.has_finished() {
            self.leg.reader.rewind();
        }
    }

    /// Whether there is a route to read.
    #[inline]
    pub(crate) fn has_route(&self, job: &Job) -> Result<bool, Refusal> {
        self.expect(job, Purpose::Route)?;
        if self.has_finished() {
            Ok(self.phase >= Phase::Found)
        } else {
            Err(Refusal::NotReady)
        }
    }

    /// Moves to the next step. False after the last. A route that has broken off stays so.
    #[inline(always)]
    pub(crate) fn next_step(&mut self, job: &mut Job, linked: &Linked) -> Result<bool, Halt> {
        let moved = match linked.budget {
            None => self.leg.reader.step(job, true),
            Some(budget) => (budget.step)(self, job),
        };
        if let Err(Halt::MapChanged) = moved {
            self.leg.reader.progress = Progress::Broken;
        }
        moved
    }

    /// The step that the reader stands on.
    #[inline(always)]
    pub(crate) fn step(&self, job: &Job) -> Step {
        let reader = &self.leg.reader;
        Step {
            cell: reader.cell,
            direction: reader.direction,
            cost: reader.spent,
            charge: job.question.has_budget.then_some(self.battery.trip.charge),
        }
    }

    /// Reads the rest of the route, and goes back to where it stood.
    pub(crate) fn rest_holds(&mut self, job: &mut Job, linked: &Linked) -> bool {
        self.battery.trip.expect_other_legs();
        let (reader, trip) = (self.leg.reader, self.battery.trip);
        let holds = loop {
            job.ground.allowance = Allowance::AMPLE;
            match self.next_step(job, linked) {
                Ok(true) | Err(Halt::Pending) => {}
                Ok(false) => break true,
                Err(Halt::MapChanged) => break false,
            }
        };
        self.leg.reader = reader;
        self.battery.trip.go_back_to(trip);
        holds
    }
}
