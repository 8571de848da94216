//! Checks a request against its map and workspace, and later slices against the first.

use super::Job;
use crate::engine::Halt;
use crate::{Error, Position, Request};

/// Mixes as much of a request as can be read in constant time. Any one change alters it.
#[inline(never)]
pub(super) fn fingerprint(request: &Request) -> u32 {
    let word = |cell: Position| u32::from(cell.row) | u32::from(cell.col) << 16;
    let goals = request.goals();
    let words = [
        word(request.start),
        goals.first().copied().map_or(0, word),
        goals.len() as u32,
        request.budget.capacity,
        request.budget.charge,
        request.budget.refills.len() as u32,
        u32::from(request.has_budget) | u32::from(request.nearest) << 1,
    ];
    words.iter().fold(0, |mixed: u32, &word| {
        (mixed ^ word).wrapping_mul(0x9E37_79B1).rotate_left(13)
    })
}

/// The checks that take constant time.
pub(super) fn check_limits(job: &Job) -> Result<(), Error> {
    let (marks, budget) = (&job.ground.marks, &job.request.budget);
    let (cells, limit) = (marks.size().cells(), marks.max_cells());
    if cells > limit {
        return Err(Error::MapTooLarge { cells, limit });
    }
    let (refills, limit) = (budget.refills.len(), job.records.len());
    if refills > limit {
        return Err(Error::TooManyRefills { refills, limit });
    }
    let (charge, capacity) = (budget.charge, budget.capacity);
    if charge > capacity {
        return Err(Error::ChargeAboveCapacity { charge, capacity });
    }
    if job.request.goals().is_empty() {
        return Err(Error::NoGoal);
    }
    Ok(())
}

/// The first refill or goal that is off the map, looking from `cursor` on.
pub(super) fn find_off_map(job: &mut Job, cursor: &mut u32) -> Result<Option<Position>, Halt> {
    while let Some(cell) = job.request.refill_or_goal(*cursor as usize) {
        job.ground.allowance.spend()?;
        if !job.ground.marks.size().contains(cell) {
            return Ok(Some(cell));
        }
        *cursor += 1;
    }
    Ok(None)
}
