//! The inner loop: take the cheapest queued cell, and mark and queue its unseen neighbours.
//!
//! A cost belongs to the cell entered, so the first neighbour to reach a cell is its best, and a
//! cell is marked and queued just once. Heading for a target keeps this true by one rule: moves
//! away from it, the *detours*, wait two keys, which is what they add to the distance left.

use super::Allowance;
use super::directions::Directions;
use super::marks::Marks;
use super::queue::{BucketQueue, DETOUR_DELAY, Entry, List};
use crate::{Map, Position};

/// Where a flood is heading.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    /// The flood ends on reaching this cell.
    pub(super) target: Position,
    /// Whether a key is a distance plus the Manhattan distance to the target, or a distance alone.
    pub(super) directed: bool,
    /// No cell with a later key is expanded.
    pub(super) limit: u32,
}

impl Aim {
    pub(super) fn key(&self, cell: Position, distance: u32) -> u32 {
        let left = if self.directed {
            cell.manhattan(self.target)
        } else {
            0
        };
        distance.wrapping_add(left)
    }

    /// Splits the moves from `cell` into those due at its key, and the detours.
    #[inline(always)]
    pub(super) fn split(&self, cell: Position, moves: Directions) -> (Directions, Directions) {
        if self.directed {
            moves.split(Directions::towards(cell, self.target))
        } else {
            (moves, Directions::NONE)
        }
    }
}

/// Why the inner loop returned.
pub(super) enum Pause {
    /// The target is marked, and the way from it to its root costs this much.
    Reached(u32),
    /// Nothing is queued up to the limit, or up to the earliest key dropped.
    Drained,
    /// The cell being expanded is back at the head of its list, waiting for a free entry.
    Full(List),
    Spent,
}

/// Never inlined: only as arguments are these borrows known not to overlap.
#[inline(never)]
pub(super) fn expand<M: Map + ?Sized>(
    queue: &mut BucketQueue,
    entries: &mut [Entry],
    marks: &mut [u8],
    map: &M,
    aim: &Aim,
    allowance: &mut Allowance,
) -> Pause {
    let mut marks = Marks::new(marks, map.size());
    let last = aim.limit.min(queue.dropped);
    loop {
        if allowance.spend().is_err() {
            return Pause::Spent;
        }
        let now = queue.now;
        let (taken, is_detour) = if let Some(taken) = queue.take(entries, List::cells(now)) {
            (taken, false)
        } else if let Some(taken) = queue.take(entries, List::detours(now)) {
            (taken, true)
        } else if queue.advance(last) {
            continue;
        } else {
            return Pause::Drained;
        };
        let cell = taken.cell;
        let openings = marks.openings(map, cell);
        let (mut due, detours) = if is_detour {
            (openings, Directions::NONE)
        } else {
            aim.split(cell, openings)
        };

        // A move towards the target, or a detour that has waited, takes one off the key.
        let base = now.wrapping_sub(aim.directed.into());
        while let Some(direction) = due.pop() {
            let neighbour = cell.wrapping_step(direction);
            if neighbour == aim.target {
                marks.set_entered(neighbour, direction);
                return Pause::Reached(base);
            }
            let key = base.wrapping_add(map.cost(neighbour).into());
            if !queue.push(entries, List::cells(key), neighbour) {
                let list = if is_detour {
                    List::detours(now)
                } else {
                    List::cells(now)
                };
                queue.link(entries, list, taken);
                return Pause::Full(list);
            }
            marks.set_entered(neighbour, direction);
        }
        if detours.is_empty() {
            queue.release(entries, taken);
        } else {
            queue.link(
                entries,
                List::detours(now.wrapping_add(DETOUR_DELAY)),
                taken,
            );
        }
    }
}
