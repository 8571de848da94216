//! From a request to an outcome and its route, as a state machine over floods.
//!
//! A route is found by flooding from the goals to the start, so that the links lead forwards and
//! nothing has to be reversed. Only if that route is missing or drains the charge does the survey
//! of refills, and of the nearest cell, begin.

mod check;
mod nearest;
mod reader;
mod refills;
mod survey;

pub(crate) use refills::MAX_REFILLS;
pub use refills::RefillRecord;

use crate::engine::{Allowance, Flood, FloodEnd, Halt, Scratch};
use crate::{Error, Map, Obstacle, Outcome, Reading, Request, Size, WALL};
use check::{Check, Fingerprint};
use core::task::Poll;
use reader::Reader;
use survey::Survey;

/// All that a slice borrows.
pub(crate) struct Job<'a, M: ?Sized> {
    pub(crate) scratch: Scratch<'a>,
    pub(crate) records: &'a mut [RefillRecord],
    pub(crate) map: &'a M,
    pub(crate) request: &'a Request<'a>,
    pub(crate) allowance: Allowance,
}

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
enum Phase {
    Idle,
    Check,
    /// Seeks the cheapest route, whatever the budget.
    Direct,
    /// Reads that route, to see whether the charge lasts.
    Try,
    Survey,
    Found,
    Nearest,
    Failed,
    FieldCheck,
    FieldFlood,
    FieldReady,
}

pub(crate) struct Planner {
    phase: Phase,
    /// Whether some budget would reach a goal.
    connected: bool,
    asked: Fingerprint,
    check: Check,
    reader: Reader,
    survey: Survey,
    flood: Flood,
}

impl Planner {
    pub(crate) const NEW: Self = Self {
        phase: Phase::Idle,
        connected: false,
        asked: Fingerprint::NEW,
        check: Check::NEW,
        reader: Reader::NEW,
        survey: Survey::NEW,
        flood: Flood::NEW,
    };

    pub(crate) fn begin<M: Map + ?Sized>(&mut self, job: &Job<M>) -> Result<(), Error> {
        self.prepare(job)?;
        let cell = job.request.start;
        if !self.asked.size.contains(cell) {
            return Err(Error::OffMap { cell });
        }
        if job.map.cost(cell) == WALL {
            return Err(Error::StartOnWall { cell });
        }
        self.phase = Phase::Check;
        Ok(())
    }

    pub(crate) fn begin_field<M: Map + ?Sized>(&mut self, job: &Job<M>) -> Result<(), Error> {
        self.prepare(job)?;
        self.phase = Phase::FieldCheck;
        Ok(())
    }

    fn prepare<M: ?Sized>(&mut self, job: &Job<M>) -> Result<(), Error> {
        self.phase = Phase::Idle;
        self.asked = Fingerprint::of(job);
        self.check = Check::begin(job)?;
        Ok(())
    }

    #[inline(never)]
    pub(crate) fn advance<M: Map + ?Sized>(
        &mut self,
        job: &mut Job<M>,
    ) -> Result<Poll<Outcome>, Error> {
        self.expect(job, |phase| {
            (Phase::Check as u8..=Phase::Failed as u8).contains(&(phase as u8))
        })?;
        loop {
            let cost = self.reader.cost();
            let next = match self.phase {
                Phase::Check => self.check_lists(job)?.map(|()| {
                    self.flood
                        .begin(job.request.start, job.request.order, u32::MAX);
                    Phase::Direct
                }),
                Phase::Direct => self.seek_direct(job),
                Phase::Try => self.try_direct(job),
                Phase::Survey => self.survey(job),
                Phase::Found => return Ok(Poll::Ready(Outcome::Found { cost })),
                Phase::Nearest => {
                    let obstacle = if self.connected {
                        Obstacle::Budget
                    } else {
                        Obstacle::Walls
                    };
                    return Ok(Poll::Ready(Outcome::Nearest {
                        cost,
                        cell: self.reader.end(),
                        obstacle,
                    }));
                }
                _ if self.connected => return Ok(Poll::Ready(Outcome::OutOfBudget)),
                _ => return Ok(Poll::Ready(Outcome::NoRoute)),
            };
            if self.enter(next)?.is_pending() {
                return Ok(Poll::Pending);
            }
        }
    }

    pub(crate) fn advance_field<M: Map + ?Sized>(
        &mut self,
        job: &mut Job<M>,
    ) -> Result<Poll<()>, Error> {
        self.expect(job, |phase| {
            matches!(
                phase,
                Phase::FieldCheck | Phase::FieldFlood | Phase::FieldReady
            )
        })?;
        loop {
            let next = match self.phase {
                Phase::FieldCheck => self.check_lists(job)?.map(|()| {
                    self.flood.begin_all_round(u32::MAX);
                    Phase::FieldFlood
                }),
                Phase::FieldFlood => self.flood_from_goals(job).map(|_| Phase::FieldReady),
                _ => return Ok(Poll::Ready(())),
            };
            if self.enter(next)?.is_pending() {
                return Ok(Poll::Pending);
            }
        }
    }

    /// The size of the map whose flow field the marks hold.
    pub(crate) fn field_size(&self) -> Option<Size> {
        (self.phase == Phase::FieldReady).then_some(self.asked.size)
    }

    pub(crate) fn rewind(&mut self) {
        if matches!(self.phase, Phase::Found | Phase::Nearest) {
            self.reader.rewind();
        }
    }

    /// Whether there is a route for [`Self::read`].
    pub(crate) fn has_route<M: ?Sized>(&self, job: &Job<M>) -> Result<bool, Error> {
        self.expect(job, |phase| {
            matches!(phase, Phase::Found | Phase::Nearest | Phase::Failed)
        })?;
        Ok(self.phase != Phase::Failed)
    }

    #[inline]
    pub(crate) fn read<M: Map + ?Sized>(&mut self, job: &mut Job<M>) -> Result<Reading, Error> {
        match self.reader.read(&mut self.flood, job, self.check.charge) {
            Ok(Some(step)) => Ok(Reading::Step(step)),
            Ok(None) => Ok(Reading::Done),
            Err(Halt::Pending) => Ok(Reading::Pending),
            Err(Halt::MapChanged) => Err(Error::MapChanged),
        }
    }

    /// Refuses a call in the wrong phase, or about another question.
    fn expect<M: ?Sized>(&self, job: &Job<M>, fits: impl Fn(Phase) -> bool) -> Result<(), Error> {
        if fits(self.phase) {
            self.asked.confirm(job)
        } else {
            Err(Error::NotReady)
        }
    }

    fn enter(&mut self, next: Result<Phase, Halt>) -> Result<Poll<()>, Error> {
        match next {
            Ok(phase) => {
                self.phase = phase;
                Ok(Poll::Ready(()))
            }
            Err(Halt::Pending) => Ok(Poll::Pending),
            Err(Halt::MapChanged) => {
                self.phase = Phase::Idle;
                Err(Error::MapChanged)
            }
        }
    }

    fn check_lists<M: ?Sized>(&mut self, job: &mut Job<M>) -> Result<Result<(), Halt>, Error> {
        match self.check.advance(job) {
            Ok(Some(cell)) => {
                self.phase = Phase::Idle;
                Err(Error::OffMap { cell })
            }
            other => Ok(other.map(|_| ())),
        }
    }

    fn flood_from_goals<M: Map + ?Sized>(&mut self, job: &mut Job<M>) -> Result<FloodEnd, Halt> {
        self.flood.advance(
            &mut job.scratch,
            job.map,
            job.request.goals(),
            &mut job.allowance,
        )
    }

    fn seek_direct<M: Map + ?Sized>(&mut self, job: &mut Job<M>) -> Result<Phase, Halt> {
        let end = self.flood_from_goals(job)?;
        self.connected = matches!(end, FloodEnd::Reached(_));
        Ok(match end {
            FloodEnd::Reached(cost) => {
                self.reader.follow_marks(cost.into());
                if cost <= self.check.charge {
                    Phase::Found
                } else {
                    Phase::Try
                }
            }
            FloodEnd::Exhausted if job.request.nearest => self.begin_survey(),
            FloodEnd::Exhausted => Phase::Failed,
        })
    }

    fn try_direct<M: Map + ?Sized>(&mut self, job: &mut Job<M>) -> Result<Phase, Halt> {
        match self.reader.read(&mut self.flood, job, self.check.charge) {
            Ok(Some(_)) => Ok(Phase::Try),
            Ok(None) => {
                self.reader.rewind();
                Ok(Phase::Found)
            }
            Err(Halt::Pending) => Err(Halt::Pending),
            // The route broke off: here that means that the charge ran out.
            Err(Halt::MapChanged) => Ok(self.begin_survey()),
        }
    }

    fn begin_survey(&mut self) -> Phase {
        self.survey.begin();
        Phase::Survey
    }

    fn survey<M: Map + ?Sized>(&mut self, job: &mut Job<M>) -> Result<Phase, Halt> {
        let Some(best) = self.survey.advance(&mut self.flood, job, &self.check)? else {
            return Ok(Phase::Failed);
        };
        self.reader.follow_legs(best.cost, best.stop, best.cell);
        Ok(if best.gap == 0 {
            Phase::Found
        } else {
            Phase::Nearest
        })
    }
}
