//! Eight ways. A move costs its length times the cell entered, and a diagonal cuts no corner.

use super::move_by_move::{self, MoveByMove, leads_to_unseen, moves_left};
use crate::engine::course::{Course, Way};
use crate::engine::dial::{Frontier, Pause};
use crate::engine::ground::Ground;
use crate::engine::moves::{Move, Moves};
use crate::engine::queue::{Entry, Schedule, Wheel};
use crate::engine::rule::{Place, Rule};
use crate::engine::terrain::Block;
use crate::engine::tree::{EightWayTree, Link, Tree};
use crate::engine::walk::Walk;
use crate::geometry::{Direction, Position};
use crate::map::WALL;
use crate::movement::{Diagonal, cost_of_move};

// The longest move into the highest cost, which also adds its length to the estimate.
const _: () = assert!(Diagonal::MAX_LENGTH as u32 * (u8::MAX as u32 + 1) <= Wheel::MAX_DELAY);

pub(crate) struct EightWays;

impl Block {
    #[inline(always)]
    fn centre(&self) -> u8 {
        self.costs[1][1]
    }

    #[inline(always)]
    fn neighbour(&self, direction: Direction) -> u8 {
        let (down, right) = direction.offsets();
        let index = 4 + 3 * isize::from(down) + isize::from(right);
        let cost = self.costs.as_flattened().get(index as usize);
        cost.copied().unwrap_or(WALL)
    }

    #[inline(always)]
    fn has_one_cost(&self) -> bool {
        self.costs
            .as_flattened()
            .iter()
            .all(|&cost| cost == self.centre())
    }
}

/// Where a whole block has one cost, only these moves need to follow `arrival`: any other has a
/// way that costs no more and does not pass the centre. This is the pruning of canonical A*.
fn natural_moves(arrival: Move) -> Moves {
    let onward = Moves::NONE.with(arrival);
    if !arrival.direction().is_diagonal() {
        return onward;
    }
    let [one, other] = arrival.direction().parts();
    onward.with(Move::to(one)).with(Move::to(other))
}

/// At 1/1 and 2/1, two such ways can each be pruned in favour of the other.
fn allows_pruning(lengths: Diagonal) -> bool {
    lengths.straight() < lengths.diagonal() && lengths.diagonal() < 2 * lengths.straight()
}

/// Whether no wall and no barrier stops a flood's move out of the block's centre.
#[inline(always)]
fn is_open(
    ground: &Ground,
    course: &Course,
    block: &Block,
    cell: Position,
    direction: Direction,
) -> bool {
    let next = cell.wrapping_step(direction);
    let is_floor = |direction| block.neighbour(direction) != WALL;
    let [one, other] = direction.parts();
    (is_floor(direction) || (next == course.start && ground.marks.size.contains(next)))
        && (!direction.is_diagonal() || (is_floor(one) && is_floor(other)))
        && !(block.has_barriers && is_barred(ground, course.way, cell, direction))
}

/// Both ends of the move must be on the map.
#[inline(never)]
fn is_barred(ground: &Ground, way: Way, cell: Position, direction: Direction) -> bool {
    let (from, driven) = way.as_driven(cell, direction);
    let past_barrier = |cell, direction| (!ground.map.bars(cell, direction)).then_some(!WALL);
    cost_of_move(from, driven, past_barrier).is_none()
}

#[inline(always)]
fn outlook(ground: &Ground, course: &Course, cell: Position, by: Move, paid_for: u8) -> u32 {
    let next = cell.wrapping_step(by.direction());
    ground.movement.length(by.direction()) * u32::from(paid_for)
        + EightWays::estimate(ground, course, next, by)
}

impl MoveByMove for EightWays {
    type Tree = EightWayTree;

    #[inline(always)]
    fn estimate(ground: &Ground, course: &Course, cell: Position, _: Move) -> u32 {
        if course.is_directed {
            ground.movement.distance(cell, course.start)
        } else {
            0
        }
    }

    #[inline(always)]
    fn outlooks(ground: &Ground, course: &Course, cell: Position) -> impl Fn(Move) -> u32 {
        let own_cost = ground.cost(cell);
        move |by| {
            let paid_for = match course.way {
                Way::Inward => own_cost,
                Way::Outward => ground.cost(cell.wrapping_step(by.direction())),
            };
            outlook(ground, course, cell, by, paid_for)
        }
    }

    fn examine(
        ground: &Ground,
        course: &Course,
        cell: Position,
        arrival: Option<Move>,
    ) -> (Moves, u32) {
        let mut block = Block::default();
        ground.map.read_block(cell, &mut block);
        let is_plain = block.has_one_cost() && !block.has_barriers;
        let candidates = match arrival {
            Some(by) if is_plain && allows_pruning(ground.movement.lengths) => natural_moves(by),
            _ => EightWayTree::moves_after(arrival),
        };
        let (mut moves, mut least) = (Moves::NONE, u32::MAX);
        for by in candidates.iter() {
            if leads_to_unseen::<EightWayTree>(ground, cell, by)
                && is_open(ground, course, &block, cell, by.direction())
            {
                let paid_for = match course.way {
                    Way::Inward => block.centre(),
                    Way::Outward => block.neighbour(by.direction()),
                };
                moves = moves.with(by);
                least = least.min(outlook(ground, course, cell, by, paid_for));
            }
        }
        (moves, least)
    }
}

impl Rule for EightWays {
    type Tree = EightWayTree;
    type Schedule = Wheel;

    fn entry(ground: &Ground, course: &Course, node: &Walk) -> Option<(u32, Entry)> {
        move_by_move::entry::<Self>(ground, course, node)
    }

    fn is_live(ground: &Ground, _: &Course, entry: Entry) -> bool {
        moves_left::<EightWayTree>(ground, entry) != Moves::NONE
    }

    fn expand(frontier: &mut Frontier, place: &mut Place, ground: &mut Ground) -> Pause {
        move_by_move::expand::<Self>(frontier, place, ground)
    }

    fn follow(ground: &Ground, cell: Position, _: Option<Direction>) -> Option<(Direction, u32)> {
        let Link::Entered(by) = ground.marks.get(cell).link() else {
            return None;
        };
        let direction = by.direction().opposite();
        let beyond = |cell, direction| ground.beyond(cell, direction, Way::Outward);
        let cost = cost_of_move(cell, direction, beyond)?;
        Some((
            direction,
            ground.movement.length(direction) * u32::from(cost),
        ))
    }
}
