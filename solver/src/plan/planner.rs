//! The phases of a search, and the state that a workspace keeps between slices.

use super::budget::{Battery, BudgetCode};
use super::check;
use super::job::Job;
use super::leg::{Leg, Progress};
use super::nearest::{Approach, Ending, NearestCode};
use crate::engine::{Allowance, Course, Halt, Way};
use crate::error::Error;
use crate::geometry::{Position, Size};
use crate::map::shortcut;
use crate::movement::{Diagonal, Movement};
use crate::options::Order;
use crate::outcome::{Obstacle, Outcome, Step};
use crate::rectangle::Rectangle;
use core::fmt;
use core::task::Poll;

/// The code of a request's options. The planner reaches it only through these pointers, so a
/// program that does not name an option does not link it.
#[derive(Clone, Copy)]
pub(crate) struct Linked {
    pub(crate) budget: Option<&'static BudgetCode>,
    pub(crate) nearest: Option<&'static NearestCode>,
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
enum Purpose {
    Nothing,
    Route,
    Field,
}

/// An [`Error`] that fits a register.
#[derive(Clone, Copy)]
pub(crate) enum Refusal {
    NotReady,
    MapChanged,
    RequestChanged,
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
enum Phase {
    Check,
    /// Tries the map's own search, if it has one.
    Shortcut,
    ShortcutResumed,
    /// Seeks the cheapest route to a goal, whatever the budget.
    Direct,
    /// Seeks the cheapest route to a nearest cell, whatever the budget.
    Approach,
    Budget,
    // From here on the search has finished.
    Found,
    NoRoute,
    OutOfBudget,
}

/// What it takes to read a finished field from the marks.
#[derive(Clone, Copy)]
pub(crate) struct FieldShape {
    pub(crate) course: Course,
    pub(crate) movement: Movement,
    pub(crate) window: Rectangle,
    pub(crate) roots: Rectangle,
}

/// The small and busy fields come first: a Cortex-M0 reaches those in one instruction.
#[repr(C)]
pub(crate) struct Planner {
    purpose: Purpose,
    phase: Phase,

    /// A field's lengths, which its costs need.
    lengths: Diagonal,
    size: Size,
    fingerprint: u32,
    /// The refill or goal that checking has come to.
    cursor: u32,
    leg: Leg,
    approach: Approach,
    battery: Battery,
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

    pub(crate) fn begin_field(&mut self, job: &Job, way: Way) -> Result<(), Error> {
        self.accept(job, Purpose::Field, way == Way::Outward)?;
        self.lengths = job.question.movement.lengths;
        self.leg
            .flood
            .begin(job.question.start, way, Order::Undirected, self.size);
        Ok(())
    }

    #[inline(always)]
    fn accept(&mut self, job: &Job, purpose: Purpose, has_start: bool) -> Result<(), Error> {
        self.purpose = Purpose::Nothing;
        check::check_limits(job)?;
        if has_start {
            check::check_start(job)?;
        }
        (self.purpose, self.phase, self.cursor) = (purpose, Phase::Check, 0);
        (self.size, self.fingerprint) = (job.ground.marks.size, check::fingerprint(job.question));
        self.approach.goals = Rectangle::EMPTY;
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn advance(
        &mut self,
        job: &mut Job,
        linked: &Linked,
    ) -> Result<Poll<Outcome>, Error> {
        self.expect(job, Purpose::Route)?;
        let progress = self.run(job, linked);
        Ok(self.conclude(progress)?.map(|()| self.outcome()))
    }

    pub(crate) fn advance_field(&mut self, job: &mut Job) -> Result<Poll<()>, Error> {
        self.expect(job, Purpose::Field)?;
        let progress = self.run_field(job);
        self.conclude(progress)
    }

    /// Goes through the phases to the end, or to a cell that is off the map.
    #[inline(always)]
    fn run(&mut self, job: &mut Job, linked: &Linked) -> Result<Option<Position>, Halt> {
        let Self {
            approach,
            leg,
            battery,
            ..
        } = self;
        loop {
            self.phase = match (self.phase, linked.nearest, linked.budget) {
                (Phase::Check, ..) => {
                    match check::find_off_map(job, &mut self.cursor, &mut approach.goals)? {
                        None => Phase::Shortcut,
                        off_map => return Ok(off_map),
                    }
                }
                (Phase::Shortcut | Phase::ShortcutResumed, ..) => {
                    let is_first_slice = self.phase == Phase::Shortcut;
                    self.phase = Phase::ShortcutResumed;
                    match job.shortcut.map(|advance| advance(job, is_first_slice)) {
                        Some(shortcut::Progress::Pending) => return Err(Halt::Pending),
                        Some(shortcut::Progress::Found { cost }) => {
                            approach.begin(true);
                            leg.reader.cost = cost.into();
                            leg.reader.rewind();
                            Phase::Found
                        }
                        Some(shortcut::Progress::NoRoute) => Phase::NoRoute,
                        Some(shortcut::Progress::GaveUp) | None => Phase::Direct,
                    }
                }
                (Phase::Direct, ..) => {
                    approach.begin(leg.find_route(job, job.question)?);
                    battery.begin();
                    if approach.is_connected {
                        Phase::Budget
                    } else {
                        Phase::Approach
                    }
                }
                (Phase::Approach, None, _) => Phase::NoRoute,
                (Phase::Approach, Some(nearest), _) => {
                    (nearest.approach)(approach, leg, job)?;
                    Phase::Budget
                }
                (Phase::Budget, _, None) => Phase::Found,
                (Phase::Budget, nearest, Some(budget)) => {
                    let fits = (budget.search)(battery, approach, leg, job, nearest)?;
                    if fits {
                        Phase::Found
                    } else {
                        Phase::OutOfBudget
                    }
                }
                (Phase::Found | Phase::NoRoute | Phase::OutOfBudget, ..) => return Ok(None),
            };
        }
    }

    fn run_field(&mut self, job: &mut Job) -> Result<Option<Position>, Halt> {
        if self.phase == Phase::Check {
            if let Some(cell) =
                check::find_off_map(job, &mut self.cursor, &mut self.approach.goals)?
            {
                return Ok(Some(cell));
            }
            if let Some(limit) = job.question.field_limit() {
                self.leg
                    .flood
                    .limit_to(limit, self.approach.goals, &job.ground);
            }
            self.phase = Phase::Direct;
        }
        self.leg.flood(job, job.question)?;
        self.phase = Phase::Found;
        Ok(None)
    }

    /// An error drops the search.
    #[inline(always)]
    fn conclude(&mut self, progress: Result<Option<Position>, Halt>) -> Result<Poll<()>, Error> {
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
        let (cost, Ending { gap, cell, .. }) = (self.leg.reader.cost, self.approach.best);
        let obstacle = if self.approach.is_connected {
            Obstacle::Budget
        } else {
            Obstacle::Walls
        };
        match self.phase {
            Phase::Found if gap == 0 => Outcome::Found { cost },
            Phase::Found => Outcome::Nearest {
                cost,
                cell,
                obstacle,
            },
            Phase::OutOfBudget => Outcome::OutOfBudget,
            _ => Outcome::NoRoute,
        }
    }

    #[inline]
    fn has_finished(&self) -> bool {
        self.phase >= Phase::Found
    }

    /// The size of the map whose field the marks hold, and the rest that it takes to read it.
    pub(crate) fn field(&self) -> Option<(Size, FieldShape)> {
        let shape = FieldShape {
            course: *self.leg.flood.course(),
            movement: Movement {
                lengths: self.lengths,
                ..Movement::FOUR_WAYS
            },
            window: self.leg.flood.window,
            roots: self.approach.goals,
        };
        (self.purpose == Purpose::Field && self.has_finished()).then_some((self.size, shape))
    }

    /// Refuses a call about another kind of search, or another question.
    #[inline(never)]
    fn expect(&self, job: &Job, purpose: Purpose) -> Result<(), Refusal> {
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
            Ok(self.phase == Phase::Found)
        } else {
            Err(Refusal::NotReady)
        }
    }

    /// Moves to the next step. False after the last. A route that has broken off stays so.
    #[inline(always)]
    pub(crate) fn next_step(&mut self, job: &mut Job, linked: &Linked) -> Result<bool, Halt> {
        let moved = match linked.budget {
            None => self.leg.reader.step(job, true),
            Some(budget) => (budget.step)(&mut self.battery, &mut self.leg, job),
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
