//! Divides the memory, and runs one slice of a jump search through its stages.

use super::corners::Corners;
use super::heap::Heap;
use super::lines::Lines;
use super::route;
use super::search::Search;
use super::state::{Saved, Stage, State, Stop};
use crate::engine::{Mark, Marks};
use crate::map::shortcut::{Errand, Progress};

/// `words` are those of a bit map of the errand's size.
pub(super) fn advance(words: &[u32], errand: &mut Errand) -> Progress {
    let queue = core::mem::take(&mut errand.queue);
    let Some((saved, queue)): Option<(&mut Saved, _)> = queue.split_first_chunk_mut() else {
        return Progress::GaveUp;
    };
    let mut state = if errand.is_first_slice {
        State::NEW
    } else {
        State::load(saved)
    };
    match run(&mut state, words, queue, errand) {
        Ok(()) => Progress::Found { cost: state.key },
        Err(Stop::NoRoute) => Progress::NoRoute,
        Err(Stop::GiveUp) => Progress::GaveUp,
        Err(Stop::Pending) => {
            state.save(saved);
            Progress::Pending
        }
    }
}

#[inline(always)]
fn run(
    state: &mut State,
    words: &[u32],
    queue: &mut [u16],
    errand: &mut Errand,
) -> Result<(), Stop> {
    // A diagonal that is as long as two straight moves saves nothing.
    let has_diagonals = errand.diagonal < 2 * errand.straight;
    if let Stage::Clear | Stage::Search = state.stage {
        search(state, words, queue, errand, has_diagonals)?;
        (state.stage, state.count) = (Stage::Collect, 0);
    }
    let (stack, _) = queue.as_chunks_mut();
    if state.stage == Stage::Collect {
        let corners = Corners::new(errand.marks, errand.size).ok_or(Stop::GiveUp)?;
        route::collect(state, &corners, stack, &mut errand.allowance)?;
        state.stage = Stage::Link;
    }
    let (bytes, size) = (&mut *errand.marks, errand.size);
    let marks = &mut Marks { bytes, size };
    route::link(state, marks, stack, has_diagonals, &mut errand.allowance)?;
    marks.set(errand.goal, Mark::ROOT);
    Ok(())
}

#[inline(never)]
fn search(
    state: &mut State,
    words: &[u32],
    queue: &mut [u16],
    errand: &mut Errand,
    has_diagonals: bool,
) -> Result<(), Stop> {
    let (rows, columns) = Lines::of_map(words, errand.size, errand.start).ok_or(Stop::GiveUp)?;
    let mut search = Search {
        state: *state,
        allowance: errand.allowance,
        has_diagonals,
        straight: errand.straight,
        diagonal: errand.diagonal,
        target: errand.start,
        estimate: 0,
        heap: Heap {
            slots: queue.as_chunks_mut().0,
            len: state.entries,
        },
        corners: Corners::new(errand.marks, errand.size).ok_or(Stop::GiveUp)?,
        rows,
        columns,
    };
    let result = (|| {
        if search.state.stage == Stage::Clear {
            let (done, all) = (search.state.count, search.corners.units_to_clear());
            let paid = (all - done).min(search.allowance as usize);
            search.corners.clear(done, done + paid);
            search.allowance -= paid as u32;
            search.state.count += paid;
            if search.state.count < all {
                return Err(Stop::Pending);
            }
            (search.state.stage, search.state.count) = (Stage::Search, 0);
            search.plant(errand.goal)?;
        }
        search.advance()
    })();
    (*state, errand.allowance) = (search.state, search.allowance);
    state.entries = search.heap.len;
    result
}
