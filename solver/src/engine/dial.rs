//! The plain loop, for four ways: Dial's algorithm, which is Dijkstra's with a list for each key.
//!
//! Take the cell with the least key, and mark and queue its unseen neighbours. A cost belongs to a
//! cell and not to a move, so the first neighbour to reach a cell is its best, and no distance is
//! stored. Heading for the start (A*) keeps this true by one rule: detours wait two keys.

use super::allowance::Allowance;
use super::course::{Course, Way};
use super::marks::{Mark, Marks};
use super::moves::Moves;
use super::queue::{Buckets, DETOUR_DELAY, DETOURS, Entry, Idle, Queue, QueueMemory, QueueState};
use crate::geometry::{Direction, Position};
use crate::map::{Map, WALL};

/// What the loop of any rule works on, besides the memory and the map.
#[repr(C)]
pub(crate) struct Frontier {
    pub(crate) course: Course,

    pub(super) queue: QueueState,
}

/// Why the loop of any rule returned.
#[derive(Clone, Copy)]
pub(crate) enum Pause {
    /// The start is marked, and the present key is its distance.
    Reached,
    /// No slot is free for this entry, which is due after `delay`.
    Full {
        entry: Entry,
        delay: u16,
    },
    Idle(Idle),
    Spent,
}

#[inline(always)]
pub(super) fn expand(
    frontier: &mut Frontier,
    memory: QueueMemory,
    mut marks: Marks<&mut [u8]>,
    map: &impl Map,
    allowance: &mut Allowance,
) -> Pause {
    let (course, size) = (frontier.course, marks.size);
    let start = size
        .spot(course.start)
        .map_or(usize::MAX, |spot| spot.index);
    // An inward flood pays for a cell on leaving it, so there the last key is limit enough.
    let farthest = match course.way {
        Way::Inward => u32::MAX,
        Way::Outward => u32::try_from(course.limit).unwrap_or(u32::MAX),
    };
    let mut queue = Queue::<Buckets>::new(&mut frontier.queue, memory);
    loop {
        if allowance.spend().is_err() {
            return Pause::Spent;
        }
        let entry = match queue.pop_due() {
            Ok(entry) => entry,
            Err(idle) => return Pause::Idle(idle),
        };
        let (here, now) = (size.spot_of(entry.cell), queue.now());
        let puts_off_detours = course.is_directed && entry.moves != DETOURS;
        let mut has_detours = false;
        // A macro, because a loop or a function would keep the direction in a register, and a
        // Cortex-M0 has none to spare.
        macro_rules! try_move {
            ($direction:expr) => {
                if let Some(next) = here.neighbour($direction, size)
                    && marks.at(next) == Mark::UNSEEN
                    && !is_barred(map, course.way, entry.cell, $direction)
                {
                    if next.index == start {
                        marks.add(next, Mark::entered($direction));
                        return Pause::Reached;
                    }
                    let cost = map.cost_of(next);
                    // In a directed flood the next move is taken to come one cell nearer.
                    let key = now
                        .wrapping_add(cost.into())
                        .wrapping_sub(course.is_directed.into());
                    if cost == WALL || key > farthest {
                    } else if puts_off_detours && is_detour(entry.cell, $direction, course.start) {
                        has_detours = true;
                    } else if queue.push(key, whole(next.cell)).is_some() {
                        marks.add(next, Mark::entered($direction));
                        queue.state.has_spread = true;
                    } else {
                        return Pause::Full { entry, delay: 0 };
                    }
                }
            };
        }
        try_move!(Direction::Up);
        try_move!(Direction::Left);
        try_move!(Direction::Down);
        try_move!(Direction::Right);
        let later = Entry {
            moves: DETOURS,
            ..entry
        };
        if has_detours && queue.push(now.wrapping_add(DETOUR_DELAY), later).is_none() {
            return Pause::Full { entry, delay: 0 };
        }
    }
}

/// The entry of a cell that has tried no move yet.
#[inline(always)]
pub(super) const fn whole(cell: Position) -> Entry {
    Entry {
        cell,
        moves: Moves::STRAIGHT,
    }
}

#[inline(always)]
fn is_barred(map: &impl Map, way: Way, cell: Position, direction: Direction) -> bool {
    let (cell, direction) = way.as_driven(cell, direction);
    map.is_barred(cell, direction)
}

/// Whether a straight move out of `cell` leads away from `start`.
#[inline(always)]
pub(super) fn is_detour(cell: Position, direction: Direction, start: Position) -> bool {
    match direction {
        Direction::Up => cell.row <= start.row,
        Direction::Left => cell.col <= start.col,
        Direction::Down => cell.row >= start.row,
        _ => cell.col >= start.col,
    }
}
