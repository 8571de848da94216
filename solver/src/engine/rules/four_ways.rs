//! Four ways. All moves out of a cell are due together, but for detours; `dial.rs` is the loop.

use super::dash;
use crate::engine::allowance::Halt;
use crate::engine::course::{Course, Way};
use crate::engine::dial::{self, Frontier, Pause};
use crate::engine::ground::Ground;
use crate::engine::marks::Mark;
use crate::engine::queue::{Buckets, DETOUR_DELAY, DETOURS, Entry};
use crate::engine::rule::{Place, Rule};

use crate::engine::tree::{FourWayTree, Link};
use crate::engine::walk::Walk;
use crate::geometry::{Direction, Position};
use crate::map::WALL;

pub(crate) struct FourWays;

/// A kind of move.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Left {
    Nothing,
    Detour,
    Move,
}

/// The best kind of move that a cell has left. `distance` matters only for an outward flood's limit.
#[inline(never)]
fn moves_left(ground: &Ground, course: &Course, cell: Position, distance: u32) -> Left {
    let mut best = Left::Nothing;
    for direction in (0..4).map(Direction::from_number) {
        let next = cell.wrapping_step(direction);
        if ground.marks.get(next) == Mark::UNSEEN
            && let Some(cost) = ground.beyond(cell, direction, course.way)
            && (cost != WALL || next == course.start)
            && distance.wrapping_add(cost.into()) <= course.farthest_key()
        {
            let is_detour = dial::is_detour(cell, direction, course.start);
            if !(course.is_directed && is_detour) {
                return Left::Move;
            }
            best = Left::Detour;
        }
    }
    best
}

impl Rule for FourWays {
    type Tree = FourWayTree;
    type Schedule = Buckets;
    const DOUBTS_DIRECTED_ORDER: bool = true;
    // Not even on the largest map at the highest cost.
    const HAS_LONG_KEYS: bool = false;

    #[inline(never)]
    fn entry(ground: &Ground, course: &Course, node: &Walk) -> Option<(u32, Entry)> {
        let (cell, mut key) = (node.cell, node.distance as u32);
        let mut entry = dial::whole(cell);
        match moves_left(ground, course, cell, key) {
            Left::Nothing => return None,
            Left::Detour => (key, entry.moves) = (key.wrapping_add(DETOUR_DELAY), DETOURS),
            Left::Move => {}
        }
        if course.way == Way::Inward {
            key = key.wrapping_add(ground.cost(cell).into());
        }
        if course.is_directed {
            key = key
                .wrapping_add(cell.manhattan(course.start))
                .wrapping_sub(1);
        }
        Some((key, entry))
    }

    #[inline(always)]
    fn is_live(ground: &Ground, course: &Course, entry: Entry) -> bool {
        moves_left(ground, course, entry.cell, 0) != Left::Nothing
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
