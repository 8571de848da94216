//! Checks a request against its map and workspace, and later slices against the first.

use super::job::Job;
use super::question::Question;
use crate::digest::Digest;
use crate::movement::Spread;
use crate::rectangle::Rectangle;
use crate::slice::{Sliced, cells_in_bytes};
use crate::{Error, Position, WALL};

/// Mixes as much of a request as can be read in constant time. Any one change alters it.
#[inline(never)]
pub(super) fn fingerprint(question: &Question) -> Digest {
    let (movement, budget, goals) = (&question.movement, &question.budget, question.goals());
    let (lengths, heading) = (movement.lengths, movement.heading.map(|it| it as u8));
    let (diagonal, straight) = (lengths.diagonal(), lengths.straight());
    let (has_diagonals, has_turns) = (movement.has_diagonals.into(), movement.has_turns.into());
    let (has_budget, nearest) = (question.has_budget.into(), question.seeks_nearest.into());
    let (occupied, heading) = (question.allows_occupied_start.into(), heading.unwrap_or(!0));
    let words = [
        question.start.word(),
        goals.first().copied().map_or(0, Position::word),
        goals.len() as u32,
        budget.capacity,
        budget.charge,
        budget.reserve,
        budget.refills.len() as u32,
        question.field_limit,
        movement.turn_cost.into(),
        u32::from_le_bytes([diagonal, straight, has_diagonals, has_turns]),
        u32::from_le_bytes([has_budget, nearest, occupied, heading]),
    ];
    words.iter().copied().fold(Digest::EMPTY, Digest::with)
}

/// The checks that take constant time. `escape` is the start for which the map has one open.
pub(super) fn request(job: &mut Job, escape: Option<Position>) -> Sliced {
    let (slice, question, cell) = (&job.slice, job.question, job.question.start);
    let (size, limit) = (slice.terrain.size, cells_in_bytes(slice.memory.marks.len()));
    let (cells, has_start) = (size.cells(), question.field != Some(Spread::Inward));
    let check_options = || question.check_options.map(|check| check(question, slice));
    // A built-in inward field has no start, and the escape is one-way to it. A user's rule may ignore that.
    let escape = escape.filter(|_| has_start || job.own_states().is_some());
    let error = if let Some(cell) = escape.filter(|&other| other != cell) {
        Error::EscapeElsewhere { cell }
    } else if cells > limit {
        Error::MapTooLarge { cells, limit }
    } else if let Some(Err(error)) = check_options() {
        error
    } else if question.goals().is_empty() {
        Error::NoGoal
    } else if !has_start && question.allows_occupied_start {
        Error::OccupiedStartWithoutStart
    } else if has_start && !size.contains(cell) {
        Error::OffMap { cell }
    } else if has_start && !question.allows_occupied_start && slice.terrain.cost(cell) == WALL {
        Error::StartOnWall { cell }
    } else {
        return Ok(());
    };
    Err(job.slice.fail(error))
}

/// Goes on checking the refills and the goals, and finds the rectangle round the goals.
pub(super) fn cells(job: &mut Job) -> Sliced {
    while let Some(cell) = (job.question).refill_or_goal(job.leg.flood.roots_checked as usize) {
        job.spend()?;
        if !job.slice.terrain.size.contains(cell) {
            return Err(job.slice.fail(Error::OffMap { cell }));
        } else if job.leg.flood.roots_checked as usize <= job.question.refills().len() {
            job.leg.goals = Rectangle::of_cell(cell);
        }
        job.leg.goals.include(cell);
        job.leg.flood.roots_checked += 1;
    }
    Ok(())
}
