//! The phases of a search, and the state that a workspace keeps between slices.

use super::budget::Battery;
use super::check;
use super::job::{Job, Leg};
use super::nearest::{Approach, Improve};
use super::question::Question;
use super::reader::Reader;
use super::reading::Shape;
use crate::digest::Digest;
use crate::engine::{Named, Progress, Search, Spec};
use crate::jump::Jumps;
use crate::slice::{Allowance, Halt, Slice, Sliced};
use crate::{Diagonal, Error, Obstacle, Outcome, Position, Size};
use core::task::Poll;

/// A question, and the code of its options. The planner reaches that only through these pointers, so a
/// program that does not name an option does not link it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Asked<'a> {
    pub(crate) question: Question<'a>,
    pub(crate) budget: Option<&'static BudgetCode>,
    pub(crate) nearest: Option<&'static NearestCode>,
    /// Keeps a field's flood within its limit.
    pub(super) limit: Option<fn(&mut Job)>,
}

#[derive(Debug)]
pub(crate) struct BudgetCode {
    pub(super) search: fn(&mut Planner) -> Sliced<Phase>,
    pub(super) step: fn(&mut Battery, &mut Job) -> Sliced<bool>,
    pub(super) for_rehearsal: fn(&mut Battery, &mut Job) -> Battery,
}

#[derive(Debug)]
pub(crate) struct NearestCode {
    pub(super) search: fn(&mut Planner) -> Sliced<Phase>,
    pub(super) improve: Improve,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
pub(super) enum Phase {
    /// There is no search.
    Idle,
    Check,
    /// Tries jump search, if the map offers it.
    Jump,
    /// Seeks the cheapest route to a goal, whatever the budget. For a field, it is the only flood.
    Direct,
    /// Seeks the cheapest route to a nearest cell, whatever the budget.
    Approach,
    Budget,
    // From here on the search has finished. A field always ends with no route.
    NoRoute,
    OutOfBudget,
    // From here on it has a route.
    Found,
    Nearest,
}

/// The small and busy fields come first: a Cortex-M0 reaches those in one instruction.
#[repr(C)]
pub(crate) struct Plan {
    /// The built-in search that was chosen last.
    pub(crate) search: Option<Named>,
    pub(super) phase: Phase,
    is_field: bool,
    /// An iterator has been given the steps, so the robot may be anywhere before the last.
    pub(super) is_iterated: bool,
    /// Under a user's rule, its number of states.
    states: Option<u8>,
    /// A field's lengths, which its costs need.
    pub(crate) lengths: Diagonal,
    pub(crate) size: Size,
    fingerprint: Digest,
    pub(super) approach: Approach,
    pub(super) battery: Battery,
    /// What an iterator that shapes the route has given of it.
    pub(super) shape: Option<Shape>,
}

/// All that a workspace keeps beside its memory.
pub(crate) struct Saved {
    pub(crate) plan: Plan,
    pub(crate) leg: Leg,
}

impl Saved {
    /// All zeros.
    pub(crate) const NEW: Self = Self {
        plan: Plan {
            phase: Phase::Idle,
            is_field: false,
            is_iterated: false,
            states: None,
            lengths: Diagonal::unchecked(0, 0),
            size: Size::new(0, 0),
            search: None,
            fingerprint: Digest::EMPTY,
            approach: Approach::NEW,
            battery: Battery::NEW,
            shape: None,
        },
        leg: Leg::NEW,
    };

    pub(crate) fn drop_search(&mut self) {
        self.plan.phase = Phase::Idle;
    }

    pub(crate) fn rewind(&mut self, is_for_iterator: bool) {
        // Before then, the search itself may be reading.
        if self.plan.phase >= Phase::NoRoute {
            self.leg.reader.rewind();
            self.plan.is_iterated = is_for_iterator;
            // An iterator may only draw the route, while the robot drives on in its shape.
            self.plan.shape.take_if(|_| !is_for_iterator);
        }
    }

    /// Whether a field is finished, under a built-in rule or under a user's with so many states.
    pub(crate) fn has_field(&self, states: Option<u8>) -> bool {
        self.plan.is_field && self.plan.phase == Phase::NoRoute && self.plan.states == states
    }
}

/// One call on a workspace. Nothing here is generic, so that it is in flash once.
pub(crate) struct Planner<'a> {
    pub(super) job: Job<'a>,
    pub(super) plan: &'a mut Plan,
    pub(super) asked: &'a Asked<'a>,
    pub(crate) jumps: Option<Jumps<'a>>,
}

impl<'a> Planner<'a> {
    /// It has the search that was chosen last.
    #[inline(always)]
    pub(crate) fn new(saved: &'a mut Saved, slice: Slice<'a>, asked: &'a Asked) -> Self {
        let job = Job {
            slice,
            question: &asked.question,
            search: saved.plan.search.map_or(&(), |named| named()),
            leg: &mut saved.leg,
            tapes: None,
        };
        Self {
            job,
            plan: &mut saved.plan,
            asked,
            jumps: None,
        }
    }

    pub(crate) fn under_own_rule(&mut self, search: &'a dyn Search) -> &mut Self {
        (self.job.search, self.jumps) = (search, None);
        self
    }

    /// Drops the last search, even if it then refuses this one. `escape` is the start for which the map
    /// has one open.
    pub(crate) fn begin(&mut self, escape: Option<Position>) -> Result<(), Error> {
        self.accept(escape).map_err(|_| self.job.slice.fault)
    }

    #[inline(never)]
    fn accept(&mut self, escape: Option<Position>) -> Sliced {
        let (job, plan) = (&mut self.job, &mut self.plan);
        let (question, size) = (job.question, job.slice.terrain.size);
        (plan.phase, plan.is_iterated, plan.shape) = (Phase::Idle, false, None);
        check::request(job, escape)?;
        (plan.phase, plan.size, plan.lengths) = (Phase::Check, size, question.movement.lengths);
        (plan.is_field, plan.states) = (question.field.is_some(), job.own_states());
        plan.fingerprint = check::fingerprint(question);
        job.leg.flood.begin(match question.field {
            Some(spread) => Spec::field(question.start, spread, size),
            None => Spec::route(question.start, question.order, size),
        });
        Ok(())
    }

    #[inline(never)]
    pub(crate) fn search(&mut self, escape: Option<Position>) -> Result<Outcome, Error> {
        let mut progress = self.accept(escape).and(Err(Halt::Pending));
        while progress == Err(Halt::Pending) {
            self.job.slice.allowance = Allowance::AMPLE;
            progress = self.run();
        }
        match progress {
            Ok(()) => Ok(self.outcome()),
            Err(_) => Err(self.drop_search()),
        }
    }

    pub(crate) fn advance(&mut self) -> Result<Poll<Outcome>, Error> {
        self.expect()?;
        match self.run() {
            Ok(()) => Ok(Poll::Ready(self.outcome())),
            Err(Halt::Pending) => Ok(Poll::Pending),
            Err(_) => Err(self.drop_search()),
        }
    }

    /// Gives the cause, which is a changed map unless the work has named another.
    fn drop_search(&mut self) -> Error {
        self.plan.phase = Phase::Idle;
        self.job.slice.fault
    }

    /// Goes through the phases to the end. One whose option the request lacks is passed over.
    fn run(&mut self) -> Sliced {
        let (budget, nearest) = (self.asked.budget, self.asked.nearest);
        loop {
            self.plan.phase = match self.plan.phase {
                Phase::Idle | Phase::Check => self.check()?,
                Phase::Jump => self.jump()?,
                Phase::Direct => self.direct()?,
                Phase::Approach => nearest.map_or(Ok(Phase::NoRoute), |it| (it.search)(self))?,
                Phase::Budget => budget.map_or(Ok(Phase::Found), |it| (it.search)(self))?,
                _ => return Ok(()),
            };
        }
    }

    fn outcome(&self) -> Outcome {
        let (cost, approach) = (self.job.leg.reader.cost, &self.plan.approach);
        match self.plan.phase {
            Phase::Found => Outcome::Found { cost },
            Phase::Nearest => Outcome::Nearest {
                cost,
                cell: approach.best.cell,
                obstacle: [Obstacle::Walls, Obstacle::Budget][usize::from(approach.is_connected)],
            },
            Phase::OutOfBudget => Outcome::OutOfBudget,
            _ => Outcome::NoRoute,
        }
    }

    fn check(&mut self) -> Sliced<Phase> {
        check::cells(&mut self.job)?;
        if let Some(limit) = self.asked.limit {
            limit(&mut self.job);
        }
        Ok(Phase::Jump)
    }

    fn jump(&mut self) -> Sliced<Phase> {
        let (question, slice, leg) = (self.job.question, &mut self.job.slice, &mut self.job.leg);
        if let (Some(jumps), Some(goal)) = (self.jumps, question.goal_for_jumps()) {
            match (jumps.advance)(jumps.words, &mut leg.flood, slice, [question.start, goal]) {
                Ok(Some(cost)) => {
                    leg.reader = Reader::new(cost.into());
                    return Ok(Phase::Found);
                }
                // The search for the nearest cell goes on from a flood's marks.
                Ok(None) if !question.seeks_nearest => return Ok(Phase::NoRoute),
                Ok(None) | Err(Halt::GaveUp) => {}
                Err(halt) => return Err(halt),
            }
        }
        leg.flood.progress = Progress::Unbegun;
        Ok(Phase::Direct)
    }

    fn direct(&mut self) -> Sliced<Phase> {
        let is_connected = self.job.find_route(self.job.question.goals())?;
        self.plan.approach.begin(is_connected);
        self.plan.battery.begin();
        Ok(match is_connected {
            true => Phase::Budget,
            false => Phase::Approach,
        })
    }

    /// Refuses a call about another kind of search, or another question.
    #[inline(never)]
    pub(super) fn expect(&self) -> Result<(), Error> {
        let (plan, question, states) = (&self.plan, self.job.question, self.job.own_states());
        let kind = (question.field.is_some(), states.is_some());
        if plan.phase == Phase::Idle || (plan.is_field, plan.states.is_some()) != kind {
            Err(Error::NotReady)
        } else if plan.size != self.job.slice.terrain.size {
            Err(Error::MapChanged)
        } else if plan.states != states || plan.fingerprint != check::fingerprint(question) {
            Err(Error::RequestChanged)
        } else {
            Ok(())
        }
    }
}
