//! The moves of a route with refill stops.
//!
//! The marks hold only one leg, so each leg is flooded in turn and its moves are copied to a tape.
//! The route then stays the same, whatever happens to the map. A route that is longer than the tape
//! comes in *parts*, and each later part is searched when the reader comes to it.

use super::tape::{self, Tape};
use crate::Position;
use crate::digest::Digest;
use crate::engine::{Followed, NO_MOVE, Node, results};
use crate::movement::Spread;
use crate::plan::job::Job;
use crate::slice::{Halt, NO_STOP, Sliced, Stop};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    BeginLeg,
    Flood,
    Copy,
    Full,
    /// The tape reaches to the route's end.
    Whole,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Recording {
    stage: Stage,
    is_first_part: bool,
    /// It is a copy for the route check, so later parts must not replace the present one.
    is_rehearsal: bool,
    first_stop: Stop,
    /// Where the leg ends that the tape has come to.
    stop: Stop,
    /// Where the tape ends.
    cell: Position,
    /// Where the route ends.
    end: Position,
    tape: Tape,
    /// The moves of the tape that have been read.
    played: u32,
    /// The steps that have been read.
    given: Digest,
    /// A rehearsal from the start searches the parts again, and they may now go round a wall that lies
    /// on the steps that were given. So it must come by this digest.
    owed: Digest,
}

impl Recording {
    /// For the stops that the refills' records hold.
    pub(super) fn new(start: Position, first_stop: Stop, end: Position) -> Self {
        Self {
            is_first_part: true,
            first_stop,
            stop: first_stop,
            cell: start,
            end,
            ..Self::default()
        }
    }

    /// A copy for the route check. It answers for the steps that have been given, if any have.
    pub(super) fn for_rehearsal(mut self, has_begun: bool) -> Self {
        self.is_rehearsal = true;
        self.owed = if has_begun { self.given } else { Digest::EMPTY };
        self
    }

    /// The state after the reader's, and its price.
    pub(super) fn peek(&mut self, job: &mut Job) -> Followed {
        let Some(from) = job.leg.reader.last() else {
            return Ok(Some((Node::new(job.question.start, NO_MOVE), 0)));
        };
        if self.given == self.owed {
            self.owed = Digest::EMPTY;
        }
        if self.stage == Stage::Full && self.played == self.tape.len {
            self.begin_part(false);
        }
        self.record(job)?;
        if self.played == self.tape.len {
            let has_come_by = self.owed == Digest::EMPTY;
            return has_come_by.then_some(None).ok_or(Halt::MapChanged);
        }
        let direction = self.tape.get(tape::memory(job), self.played);
        results::step(&job.slice, from, direction.ok_or(Halt::MapChanged)?, 0)
    }

    /// Notes that the reader has moved to the state from [`Self::peek`]. True if that is the last.
    pub(super) fn pass(&mut self, node: Node, is_first: bool) -> bool {
        self.played += 1;
        if is_first {
            if !self.is_first_part || !matches!(self.stage, Stage::Full | Stage::Whole) {
                (self.stop, self.cell) = (self.first_stop, node.cell);
                self.begin_part(true);
            }
            (self.played, self.given) = (0, Digest::EMPTY);
        }
        self.given = self.given.with(node.cell.word());
        self.stage == Stage::Whole && self.played == self.tape.len
    }

    fn begin_part(&mut self, is_first: bool) {
        (self.stage, self.is_first_part) = (Stage::BeginLeg, is_first);
        (self.tape, self.played) = (Tape::new(self.is_rehearsal), 0);
    }

    /// Carries on until the present part is on the tape.
    pub(super) fn record(&mut self, job: &mut Job) -> Sliced {
        loop {
            let stop = job.question.refills().get(usize::from(self.stop));
            let end = stop.copied().unwrap_or(self.end);
            self.stage = match self.stage {
                Stage::BeginLeg => {
                    job.begin(self.cell, Spread::Inward);
                    job.limit_to(job.question.budget.capacity, end);
                    Stage::Flood
                }
                Stage::Flood => {
                    // Sets the tapes aside first, or the flood would queue over them.
                    tape::memory(job);
                    job.flood(&[end])?.ok_or(Halt::MapChanged)?;
                    Stage::Copy
                }
                Stage::Copy => self.copy_move(job)?,
                Stage::Full | Stage::Whole => return Ok(()),
            };
        }
    }

    #[inline(never)] // Keeps its locals off the stack during a flood.
    fn copy_move(&mut self, job: &mut Job) -> Sliced<Stage> {
        job.spend()?;
        let (cell, from) = (self.cell, Some(Node::new(self.cell, NO_MOVE)));
        let next = results::follow(job.search, &job.leg.flood, &job.slice, from)?;
        if let Some(direction) = next.and_then(|(node, _)| results::last_move(node)) {
            if !self.tape.push(tape::memory(job), direction) {
                return Ok(Stage::Full);
            }
            self.cell = cell.wrapping_step(direction);
            Ok(Stage::Copy)
        } else if self.stop == NO_STOP {
            Ok(Stage::Whole)
        } else {
            self.stop = job.record(self.stop.into()).ok_or(Halt::MapChanged)?.link;
            Ok(Stage::BeginLeg)
        }
    }
}
