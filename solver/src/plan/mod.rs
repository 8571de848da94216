//! From a request to an outcome and its route, as a state machine over floods.
//!
//! A route is found by flooding from the goals to the start, so that the links lead forwards and
//! nothing has to be reversed. Only if that route is missing or drains the charge does the survey
//! of refills, and of the nearest cell, begin.

mod check;
mod legs;
mod nearest;
mod reader;
mod refills;
mod survey;

pub(crate) use legs::Legs;
pub(crate) use refills::MAX_REFILLS;
pub use refills::RefillRecord;

use crate::engine::{Allowance, Flood, Ground, Halt, Marks};
use crate::{Error, Lent, Map, Obstacle, Outcome, Position, Request, Size, Storage, WALL};
use core::task::Poll;
use reader::Reader;
use survey::Survey;

/// All that a slice borrows.
pub(crate) struct Job<'a> {
    pub(crate) ground: Ground<'a>,
    pub(crate) records: &'a mut [RefillRecord],
    pub(crate) request: &'a Request<'a>,
}

impl<'a> Job<'a> {
    #[inline]
    pub(crate) fn new(
        storage: &'a mut impl Storage,
        map: &'a impl Map,
        request: &'a Request<'a>,
        allowance: u32,
    ) -> Self {
        let Lent {
            marks,
            entries,
            records,
        } = storage.parts();
        let marks = Marks::new(marks, map.size());
        Self {
            ground: Ground {
                marks,
                entries,
                map,
                allowance: Allowance(allowance),
            },
            records,
            request,
        }
    }
}

/// What a search is for.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Purpose {
    Nothing,
    Route,
    /// A flood from the goals for a start that is never met.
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
    /// Seeks the cheapest route, whatever the budget.
    Direct,
    /// Readies the refill records.
    Prime,
    /// Reads the direct route, to see whether the charge lasts.
    Try,
    Survey,
    // From here on the search has finished.
    Found,
    Nearest,
    Failed,
}

/// The small and busy fields come first: a Cortex-M0 reaches those in one instruction.
#[repr(C)]
pub(crate) struct Planner {
    purpose: Purpose,
    phase: Phase,
    /// Whether some budget would reach a goal.
    connected: bool,
    size: Size,
    reader: Reader,
    fingerprint: u32,
    /// The refill or goal that checking or priming has come to.
    cursor: u32,
    flood: Flood,
    survey: Survey,
}

impl Planner {
    pub(crate) const NEW: Self = Self {
        purpose: Purpose::Nothing,
        phase: Phase::Check,
        connected: false,
        size: Size::new(0, 0),
        reader: Reader::NEW,
        fingerprint: 0,
        cursor: 0,
        flood: Flood::NEW,
        survey: Survey::NEW,
    };

    #[inline(always)]
    pub(crate) fn begin(&mut self, job: &Job, purpose: Purpose) -> Result<(), Error> {
        self.purpose = Purpose::Nothing;
        check::check_limits(job)?;
        let (size, cell) = (job.ground.marks.size(), job.request.start);
        if purpose == Purpose::Route && job.ground.cost(cell) == WALL {
            return Err(if size.contains(cell) {
                Error::StartOnWall { cell }
            } else {
                Error::OffMap { cell }
            });
        }
        (self.purpose, self.phase, self.cursor) = (purpose, Phase::Check, 0);
        (self.size, self.fingerprint) = (size, check::fingerprint(job.request));
        self.flood.begin(cell, job.request.order, u32::MAX);
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn advance(
        &mut self,
        job: &mut Job,
        purpose: Purpose,
    ) -> Result<Poll<Outcome>, Error> {
        self.expect(job, purpose)?;
        let error = match self.run(job) {
            Ok(None) => return Ok(Poll::Ready(self.outcome())),
            Err(Halt::Pending) => return Ok(Poll::Pending),
            Ok(Some(cell)) => Error::OffMap { cell },
            Err(Halt::MapChanged) => Error::MapChanged,
        };
        self.purpose = Purpose::Nothing;
        Err(error)
    }

    /// Goes through the phases to the end, or to a cell that is off the map.
    #[inline(always)]
    fn run(&mut self, job: &mut Job) -> Result<Option<Position>, Halt> {
        while !self.has_finished() {
            self.phase = match (self.phase, job.request.legs) {
                (Phase::Check, _) => match check::find_off_map(job, &mut self.cursor)? {
                    None => Phase::Direct,
                    off_map => return Ok(off_map),
                },
                (Phase::Direct, legs) => {
                    self.connected = self.flood.advance(&mut job.ground, job.request.goals())?;
                    self.reader
                        .follow_marks(self.flood.cost(), job.request.budget.charge);
                    self.cursor = 0;
                    match (self.connected, legs) {
                        (true, None) => Phase::Found,
                        (false, _) if !job.request.nearest => Phase::Failed,
                        _ => Phase::Prime,
                    }
                }
                (_, legs) => (legs.ok_or(Halt::MapChanged)?.search)(self, job)?,
            };
        }
        Ok(None)
    }

    #[inline(always)]
    fn outcome(&self) -> Outcome {
        let (cost, cell) = (self.reader.cost, self.reader.end);
        let obstacle = if self.connected {
            Obstacle::Budget
        } else {
            Obstacle::Walls
        };
        match (self.phase, obstacle) {
            (Phase::Found, _) => Outcome::Found { cost },
            (Phase::Nearest, _) => Outcome::Nearest {
                cost,
                cell,
                obstacle,
            },
            (_, Obstacle::Budget) => Outcome::OutOfBudget,
            (_, Obstacle::Walls) => Outcome::NoRoute,
        }
    }

    #[inline]
    fn has_finished(&self) -> bool {
        self.phase >= Phase::Found
    }

    /// The size of the map whose flow field the marks hold.
    pub(crate) fn field_size(&self) -> Option<Size> {
        (self.purpose == Purpose::Field && self.has_finished()).then_some(self.size)
    }

    #[inline]
    pub(crate) fn rewind(&mut self) {
        // Before then, the search itself may be reading.
        if self.has_finished() {
            self.reader.rewind();
        }
    }

    /// Whether there is a route to read.
    #[inline]
    pub(crate) fn has_route(&self, job: &Job) -> Result<bool, Refusal> {
        self.expect(job, Purpose::Route)?;
        if self.has_finished() {
            Ok(self.phase != Phase::Failed)
        } else {
            Err(Refusal::NotReady)
        }
    }

    /// Refuses a call about another kind of search, or another question.
    #[inline(never)]
    fn expect(&self, job: &Job, purpose: Purpose) -> Result<(), Refusal> {
        if self.purpose != purpose {
            Err(Refusal::NotReady)
        } else if job.ground.marks.size() != self.size {
            Err(Refusal::MapChanged)
        } else if check::fingerprint(job.request) != self.fingerprint {
            Err(Refusal::RequestChanged)
        } else {
            Ok(())
        }
    }
}
