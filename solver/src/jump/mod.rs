//! *Jump point search* (Harabor and Grastien) on a map of one bit a cell.
//!
//! The bit map offers the search to the planner. It runs in the memory of a flood, and leaves its
//! route as a flood's marks. Read `lines.rs` first, then `search.rs`. This file runs the stages.

mod corners;
mod lines;
mod queue;
mod search;

pub(crate) use lines::{WORD_BITS, words_of_lines};

use crate::engine::{Flood, Progress};
use crate::slice::{Halt, ROOT, Slice, Sliced, marks};
use crate::{Position, WALL};
use corners::{Corners, GOAL};

/// Among scattered walls, many sweeps cross the same ground. A search gives up once it has taken a
/// unit for so many cells of the map, which is a small part of the time that flooding them takes.
const CELLS_PER_UNIT: u32 = 4;
/// Small maps are worth more units than that.
const SPARE_UNITS: u32 = 2048;
/// The cells of the route that one unit of work marks.
const MARKS_PER_UNIT: u16 = 32;

/// The search, and the words of the map that it reads. Only a map of bits names it, so a program with
/// other maps does not link it. It cannot be named outside this crate.
#[derive(Clone, Copy, Debug)]
pub struct Jumps<'a> {
    pub(crate) words: &'a [u32],
    pub(crate) advance: Advance,
}

/// The start and the goal.
type Ends = [Position; 2];
/// The cost of the route, if there is one.
type Answer = Sliced<Option<u32>>;
type Advance = fn(&[u32], &mut Flood, &mut Slice, Ends) -> Answer;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Stage {
    /// Clears the closed bits.
    #[default]
    Clear,
    Search,
    /// Copies the route's corners from the marks' memory to the queue's.
    Collect,
    /// Writes the route into the marks.
    Link,
}

/// What a jump search remembers between slices.
///
/// The one field that does not begin as zero comes first, so that a new one needs no `memcpy`.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct Jumping {
    /// What sweeps have earned, less what short scans have cost.
    credit: u16,
    stage: Stage,
    /// The sweeps from `cell` that are not finished, at a bit for each direction.
    sweeps: u8,
    /// The number of the last corner on the way to `cell`, which may be `cell` itself.
    corner: u16,
    corners: u16,
    /// The cell *in hand*.
    cell: Position,
    /// Where the queue's free slots begin and end.
    queue: [u16; 2],
    /// The key of `cell`. At the end, the route's cost.
    key: u32,
    /// The bytes cleared, the steps of the present sweep, or the corners collected.
    count: usize,
    /// The units that the search may still take before it gives up.
    units_left: u32,
}

/// Gives the cost of any route. The marks then lead from the start to the goal, and those off the
/// route mean nothing. If it gives up, the flood must answer.
pub(crate) fn advance(map: &[u32], flood: &mut Flood, slice: &mut Slice, ends: Ends) -> Answer {
    let begin = |progress: &mut _, _: &_| {
        let (credit, zeros) = (search::FIRST_CREDIT, Jumping::default());
        *progress = Progress::Jumps(Jumping { credit, ..zeros });
    };
    let (Progress::Jumps(state), _) = flood.open(begin) else {
        return Err(Halt::GaveUp);
    };
    let ([start, goal], size) = (ends, slice.terrain.size);
    if state.stage == Stage::Clear {
        if slice.terrain.cost(start) == WALL || slice.terrain.cost(goal) == WALL {
            return Err(Halt::GaveUp);
        }
        Corners::new(slice.memory.marks, size)?.clear(&mut state.count, &mut slice.allowance)?;
        (state.stage, state.count) = (Stage::Search, 0);
        state.units_left = size.cells() / CELLS_PER_UNIT + SPARE_UNITS;
    }
    if state.stage == Stage::Search {
        if !search::run(state, map, slice, ends)? {
            return Ok(None);
        }
        state.stage = Stage::Collect;
    }
    collect(state, slice)?;
    link(state, slice)?;
    marks::set(slice.memory.marks, size.index(goal), ROOT);
    Ok(Some(state.key))
}

/// Stacks the cell in hand and the corners before it. Then the goal is in hand.
///
/// The corners lie where the route's marks will go, so the stack is in the queue's memory.
fn collect(state: &mut Jumping, slice: &mut Slice) -> Sliced {
    let (stack, _) = slice.memory.queue.as_flattened_mut().as_chunks_mut();
    let corners = Corners::new(slice.memory.marks, slice.terrain.size)?;
    while state.stage == Stage::Collect {
        slice.allowance.spend()?;
        *stack.get_mut(state.count).ok_or(Halt::GaveUp)? = [state.cell.row, state.cell.col];
        state.count += 1;
        if state.corner == GOAL {
            state.stage = Stage::Link;
        }
        (state.cell, state.corner) = corners.get(state.corner)?;
    }
    Ok(())
}

/// Marks the way from the cell in hand through the stacked cells, as a flood would have.
fn link(state: &mut Jumping, slice: &mut Slice) -> Sliced {
    let (stack, _) = slice.memory.queue.as_flattened().as_chunks();
    let (size, has_diagonals) = (slice.terrain.size, has_diagonals(slice));
    while let Some(&[row, col]) = stack.get(state.count.wrapping_sub(1)) {
        // The sweep comes first, and then the scan. With four ways, a sweep keeps to its column.
        let (from, mut to) = (state.cell, Position::new(row, col));
        if !has_diagonals && row != from.row {
            to.col = from.col;
        }
        let Some(way) = from.towards(to) else {
            state.count -= 1;
            continue;
        };
        slice.allowance.spend()?;
        let (rows, cols) = from.spans(to);
        let (fewer, more) = (rows.min(cols), rows.max(cols));
        let moves = MARKS_PER_UNIT.min(if fewer > 0 { fewer } else { more });
        let (mut index, step) = (size.index(from), way.index_step(size));
        for _ in 0..usize::from(moves) {
            index = index.wrapping_add(step);
            marks::set(slice.memory.marks, index, marks::entered(way));
        }
        let (down, right) = way.offsets();
        let moved = |at: u16, by: i8| at.wrapping_add(moves.wrapping_mul(by as u16));
        state.cell = Position::new(moved(from.row, down), moved(from.col, right));
    }
    Ok(())
}

/// A diagonal that is as long as two straight moves saves nothing.
fn has_diagonals(slice: &Slice) -> bool {
    slice.movement.lengths.diagonal() / 2 < slice.movement.lengths.straight()
}
