//! The inner loop: take the cheapest queued cell, and mark and queue its unseen neighbours.
//!
//! A cost belongs to the cell entered, so the first neighbour to reach a cell is its best, and a
//! cell is marked and queued just once. Heading for a target keeps this true by one rule: moves
//! away from it, the *detours*, wait two keys, which is what they add to the distance left.

use super::Allowance;
use super::directions::Directions;
use super::marks::Marks;
use super::queue::{BucketQueue, Entry, List};
use crate::grid::Spot;
use crate::{Map, Position, WALL};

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

/// Whether a mispredicted branch costs more than reading the map ahead of need. It does on a
/// desktop; a microcontroller is better off with fewer instructions.
const READ_WALLS_AHEAD: bool = !cfg!(target_os = "none");

/// Expands cells with keys up to `last`. Never inlined: only as arguments are these borrows known
/// not to overlap.
#[inline(never)]
pub(super) fn expand<const DIRECTED: bool, M: Map + ?Sized>(
    queue: &mut BucketQueue,
    entries: &mut [Entry],
    marks: &mut Marks,
    map: &M,
    target: Position,
    last: u32,
    allowance: &mut Allowance,
) -> Pause {
    let size = marks.size();
    let mut marks = Marks::new(marks.bytes(), size);
    let target_index = size.index(target);
    let mut left = Allowance(allowance.0);
    let mut now = queue.now;
    let mut slot = queue.head(List::cells(now));
    let pause = 'cells: loop {
        if left.spend().is_err() {
            break Pause::Spent;
        }
        let mut is_detour = false;
        let taken = loop {
            if let Some(taken) = queue.take_slot(entries, List::cells(now), slot) {
                slot = taken.next;
                break taken;
            }
            if DIRECTED && let Some(taken) = queue.take(entries, List::detours(now)) {
                is_detour = true;
                break taken;
            }
            if !queue.advance::<DIRECTED>(last) {
                break 'cells Pause::Drained;
            }
            now = queue.now;
            slot = queue.head(List::cells(now));
        };
        let spot = Spot { cell: taken.cell, index: size.index(taken.cell) };
        let mut due = if READ_WALLS_AHEAD { marks.openings(map, spot) } else { marks.unseen(spot) };
        let mut detours = Directions::NONE;
        if DIRECTED && !is_detour {
            (due, detours) = due.split(Directions::towards(spot.cell, target));
        }
        // A move towards the target, or a detour that has waited, takes one off the key.
        let base = now.wrapping_sub(DIRECTED.into());
        while let Some(direction) = due.pop() {
            let neighbour = spot.step(direction, size);
            let cost = map.cost_of(neighbour);
            if cost == WALL {
                continue;
            }
            if !queue.push(entries, List::cells(base.wrapping_add(cost.into())), neighbour.cell) {
                let list = if is_detour { List::detours(now) } else { List::cells(now) };
                queue.link(entries, list, taken);
                break 'cells Pause::Full(list);
            }
            marks.set_entered(neighbour, direction);
            if neighbour.index == target_index {
                break 'cells Pause::Reached(base);
            }
        }
        if DIRECTED {
            queue.put_off_or_release(entries, taken, !detours.is_empty());
            slot = queue.head(List::cells(now));
        } else {
            queue.release(entries, taken);
        }
    };
    *allowance = left;
    pause
}
