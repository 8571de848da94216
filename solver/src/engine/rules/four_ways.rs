//! Four ways. All moves out of a cell are due together, but for detours; `dial.rs` is the loop.

use super::dash;
use crate::engine::allowance::Halt;
use crate::engine::course::{Course, Way};
use crate::engine::dial::{Frontier, Pause};
use crate::engine::ground::Ground;
use crate::engine::marks::Mark;
use crate::engine::moves::Moves;
use crate::engine::queue::{Buckets, DETOURS, Entry};
use crate::engine::rule::{Place, Rule};

use crate::engine::tree::{FourWayTree, Link};
use crate::engine::walk::Walk;
use crate::geometry::{Direction, Position};
use crate::map::WALL;

pub(crate) struct FourWays;

/// The key of a cell at this distance, if it has a move left, and whether it has only detours.
#[inline(never)]
fn key_of(ground: &Ground, course: &Course, cell: Position, distance: u32) -> Option<(u32, bool)> {
    // How far from the start the best move ends.
    let mut nearest = u32::MAX;
    for direction in (0..4).map(Direction::from_number) {
        let next = cell.wrapping_step(direction);
        if ground.marks.get(next) == Mark::UNSEEN
            && let Some(cost) = ground.beyond(cell, direction, course.way)
            && distance.wrapping_add(cost.into()) <= course.farthest_key()
        {
            let to_start = moves_to_start(course, next);
            if cost != WALL || to_start == 0 {
                nearest = nearest.min(to_start);
            }
        }
    }
    if nearest == u32::MAX {
        return None;
    }
    let mut key = distance;
    if course.way == Way::Inward {
        key = key.wrapping_add(ground.cost(cell).into());
    }
    if !course.is_directed {
        return Some((key, false));
    }
    Some((
        key.wrapping_add(nearest),
        nearest > moves_to_start(course, cell),
    ))
}

/// Where flash is scarce, both uses share one copy.
#[cfg_attr(target_os = "none", inline(never))]
fn moves_to_start(course: &Course, cell: Position) -> u32 {
    cell.manhattan(course.start)
}

impl Rule for FourWays {
    type Tree = FourWayTree;
    type Schedule = Buckets;
    const DOUBTS_DIRECTED_ORDER: bool = true;
    // Not even on the largest map at the highest cost.
    const HAS_LONG_KEYS: bool = false;

    #[inline(always)]
    fn entry(ground: &Ground, course: &Course, node: &Walk) -> Option<(u32, Entry)> {
        let cell = node.cell;
        let (key, has_only_detours) = key_of(ground, course, cell, node.distance as u32)?;
        let moves = if has_only_detours {
            DETOURS
        } else {
            Moves::STRAIGHT
        };
        Some((key, Entry { cell, moves }))
    }

    #[inline(always)]
    fn is_live(ground: &Ground, course: &Course, entry: Entry) -> bool {
        key_of(ground, course, entry.cell, 0).is_some()
    }

    #[inline(always)]
    fn dash(place: &mut Place, ground: &mut Ground, start: Position) -> Result<bool, Halt> {
        dash::dash(place, ground, start)
    }

    #[inline(always)]
    fn expand(frontier: &mut Frontier, _: &mut Place, ground: &mut Ground) -> Pause {
        let memory = ground.queue.reborrow();
        ground.map.expand(
            frontier,
            memory.slots,
            memory.long_links,
            ground.marks.bytes,
            ground.marks.size,
            &mut ground.allowance,
        )
    }

    fn follow(ground: &Ground, cell: Position, _: Option<Direction>) -> Option<(Direction, u32)> {
        let Link::Entered(by) = ground.marks.get(cell).link() else {
            return None;
        };
        let direction = by.direction().opposite();
        let cost = ground.beyond(cell, direction, Way::Outward)?;
        (cost != WALL).then_some((direction, cost.into()))
    }
}
