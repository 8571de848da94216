//! The inner loop: take the cheapest queued cell, and mark and queue its unseen neighbours.
//!
//! A cost belongs to the cell entered, so the first neighbour to reach a cell is its best, and a
//! cell is marked just once. Heading for a target keeps this true by one rule: moves away from
//! it, the *detours*, wait two keys, which is what they add to the distance left.

use super::directions::Directions;
use super::marks::{Mark, Marks};
use super::queue::{BucketQueue, DETOUR_DELAY, Entry, List};
use super::{Allowance, Link, ON_DESKTOP};
use crate::geometry::Spot;
use crate::{Map, Position, Size, WALL};

/// What the loop works on, besides memory and the map.
#[repr(C)]
pub(crate) struct Frontier {
    /// Whether a key is a distance plus the Manhattan distance to the target, or a distance alone.
    pub(super) directed: bool,
    /// From then on a desktop looks for walls before it branches on the neighbours.
    pub(super) has_met_wall: bool,
    pub(super) size: Size,
    /// The flood ends on reaching this cell.
    pub(super) target: Position,
    /// No cell with a later key is expanded.
    pub(super) last: u32,
    /// After [`Pause::Full`], the cell to queue again, and its list.
    pub(super) unfinished: (Position, List),
    pub(super) queue: BucketQueue,
}

impl Frontier {
    pub(super) const NEW: Self = Self {
        directed: false,
        has_met_wall: false,
        size: Size::new(0, 0),
        target: Position::ORIGIN,
        last: 0,
        unfinished: (Position::ORIGIN, List::detours(0)),
        queue: BucketQueue::NEW,
    };

    #[inline(never)]
    pub(super) fn key(&self, cell: Position, distance: u32) -> u32 {
        let left = if self.directed {
            cell.manhattan(self.target)
        } else {
            0
        };
        distance.wrapping_add(left)
    }
}

/// Why the loop returned.
pub(crate) enum Pause {
    /// The target is marked.
    Reached,
    /// Nothing is queued up to the last key.
    Drained,
    /// A cell is partly expanded, and no entry is free.
    Full,
    Spent,
}

/// `DIRECTED` may be false only for an undirected frontier, whose loop it makes shorter.
#[inline(always)]
pub(super) fn expand<const DIRECTED: bool>(
    frontier: &mut Frontier,
    entries: &mut [Entry],
    marks: &mut [u8],
    map: &impl Map,
    allowance: &mut Allowance,
) -> Pause {
    let directed = DIRECTED && (ON_DESKTOP || frontier.directed);
    let Frontier {
        size,
        target,
        last,
        ref mut queue,
        ref mut has_met_wall,
        ..
    } = *frontier;
    let mut marks = Marks::new(marks, size);
    let mut head = queue.head(List::cells(queue.now));
    // Undirected, the next cell is known while this one is expanded. Weighing its neighbours now
    // means that a mispredicted branch here does not hold that up.
    let mut ahead = None;
    loop {
        if allowance.spend().is_err() {
            return Pause::Spent;
        }
        let (cell, is_detour) = loop {
            if DIRECTED {
                head = queue.head(List::cells(queue.now));
            }
            if let Some(cell) = queue.pop_head(entries, List::cells(queue.now), &mut head) {
                break (cell, false);
            }
            if DIRECTED && let Some(cell) = queue.pop(entries, List::detours(queue.now)) {
                break (cell, true);
            }
            if queue.advance(last, DIRECTED).is_none() {
                return Pause::Drained;
            }
            head = queue.head(List::cells(queue.now));
        };
        let now = queue.now;
        let mut due = match ahead {
            Some(due) => due,
            None => candidates(&marks, map, cell, *has_met_wall),
        };
        if !DIRECTED {
            ahead = None;
            if let Some(next) = BucketQueue::peek(entries, head) {
                ahead = Some(candidates(&marks, map, next, *has_met_wall));
            }
        }
        let mut detours = Directions::NONE;
        if directed && !is_detour {
            (due, detours) = due.split(Directions::towards(cell, target));
        }
        // A move towards the target, or a detour that has waited, takes one off the key.
        let base = now.wrapping_sub(directed.into());
        let is_finished = loop {
            let Some(direction) = due.pop() else {
                let later = List::detours(now.wrapping_add(DETOUR_DELAY));
                break !DIRECTED
                    || queue
                        .push_if(!detours.is_empty(), entries, later, cell)
                        .is_some();
            };
            let Some(neighbour) = size.spot(cell.wrapping_step(direction)) else {
                continue;
            };
            // What was weighed ahead may have been entered since.
            if !DIRECTED && marks.at(neighbour).link() != Link::Unseen {
                continue;
            }
            let cost = map.cost_of(neighbour);
            if cost == WALL {
                *has_met_wall |= ON_DESKTOP;
                continue;
            }
            if queue
                .push(
                    entries,
                    List::cells(base.wrapping_add(cost.into())),
                    neighbour.cell,
                )
                .is_none()
            {
                break false;
            }
            marks.add_at(neighbour, Mark::entered(direction));
            if neighbour.index == size.index(target) {
                return Pause::Reached;
            }
        };
        if !is_finished {
            frontier.unfinished = (
                cell,
                if is_detour {
                    List::detours(now)
                } else {
                    List::cells(now)
                },
            );
            return Pause::Full;
        }
    }
}

/// The neighbours worth a closer look. They include every one that can be entered.
#[inline(always)]
fn candidates(marks: &Marks, map: &impl Map, cell: Position, has_met_wall: bool) -> Directions {
    let size = marks.size();
    let spot = Spot {
        cell,
        index: size.index(cell),
    };
    let unseen = marks.around_spot(spot).unseen();
    if !(ON_DESKTOP && has_met_wall && size.surrounds(cell)) {
        return unseen;
    }
    let open = Directions::from_fn(|direction| map.cost_of(spot.step(direction, size)) != WALL);
    unseen.split(open).0
}
