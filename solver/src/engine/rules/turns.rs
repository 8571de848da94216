//! Four ways, where each quarter turn costs extra.
//!
//! A cheapest route reverses only at its start. So a cell needs two nodes, not four: one for
//! moving along its column, and one for moving along its row. A *turn* is a move from one to the
//! other. The start is entered or left just once, and that move pays for turning from the heading.

use super::move_by_move::{self, MoveByMove, leads_to_unseen, moves_left};
use crate::engine::course::{Course, Way};
use crate::engine::dial::{Frontier, Pause};
use crate::engine::ground::Ground;
use crate::engine::marks::Mark;
use crate::engine::moves::{Move, Moves};
use crate::engine::queue::{Entry, Schedule, Wheel};
use crate::engine::rule::{Place, Rule};
use crate::engine::tree::{Link, Tree, paid_for};
use crate::engine::walk::Walk;

use crate::geometry::{Direction, Position};
use crate::map::WALL;
use crate::movement::Movement;

// Two turns, and a move into the highest cost, which also adds 1 to the estimate.
const _: () = assert!(2 * Movement::MAX_TURN_COST as u32 + u8::MAX as u32 + 1 < Wheel::MAX_DELAY);

pub(crate) struct Turns;

/// Moves 0 to 3 go in the straight directions, and 4 and 5 are the turns. An even move enters the
/// node along the column, and an odd one the node along the row.
const FIRST_TURN: u8 = 4;

#[inline(always)]
fn axis_after(by: Move) -> u8 {
    by.0 % 2
}

/// A mark has two bits for each axis: 0 is unseen, 1 and 2 are entered from either side, and 3 is
/// entered by a turn. One node is always entered from a side, so both at 3 are free to be a root.
pub(crate) struct TurnTree;

impl TurnTree {
    #[inline(always)]
    fn link(mark: Mark, axis: u8) -> Link {
        match mark.0 >> (2 * axis) & 0b11 {
            0 => Link::Unseen,
            _ if mark == Mark::ROOT => Link::Root,
            bits => Link::Entered(Move(2 * (bits - 1) + axis)),
        }
    }
}

impl Tree for TurnTree {
    #[inline(always)]
    fn moves_after(arrival: Option<Move>) -> Moves {
        let Some(by) = arrival else {
            return Moves::STRAIGHT;
        };
        let axis = axis_after(by);
        match Self::direction(by) {
            Some(_) => Moves::NONE.with(by).with(Move(FIRST_TURN + (1 - axis))),
            None => Moves::NONE.with(Move(axis)).with(Move(axis + 2)),
        }
    }

    #[inline(always)]
    fn direction(by: Move) -> Option<Direction> {
        (by.0 < FIRST_TURN).then(|| by.direction())
    }

    #[inline(always)]
    fn link_after(mark: Mark, by: Move) -> Link {
        Self::link(mark, axis_after(by))
    }

    #[inline(always)]
    fn link_before(mark: Mark, by: Move) -> Link {
        Self::link(mark, axis_after(by) ^ u8::from(by.0 >= FIRST_TURN))
    }

    #[inline(always)]
    fn entered(mark: Mark, by: Move) -> Mark {
        Mark(mark.0 | (by.0 / 2 + 1) << (2 * axis_after(by)))
    }

    #[inline(always)]
    fn price<B>(ground: &Ground<B>, course: &Course, cell: Position, by: Move) -> u32 {
        let Some(direction) = Self::direction(by) else {
            return ground.movement.turn_cost.into();
        };
        let cost = u32::from(ground.cost(paid_for(course, cell, direction)));
        match course.way.as_driven(cell, direction) {
            (from, driven) if from == course.start => cost + ground.movement.turning(None, driven),
            _ => cost,
        }
    }
}

#[inline(always)]
fn outlook(ground: &Ground, course: &Course, cell: Position, by: Move) -> u32 {
    let next = TurnTree::cell_after(cell, by);
    TurnTree::price(ground, course, cell, by) + Turns::estimate(ground, course, next, by)
}

impl MoveByMove for Turns {
    type Tree = TurnTree;

    /// One turn cannot be avoided, unless the start lies along the node's axis.
    #[inline(always)]
    fn estimate(ground: &Ground, course: &Course, cell: Position, arrival: Move) -> u32 {
        if !course.is_directed {
            return 0;
        }
        let is_in_line = match axis_after(arrival) {
            0 => cell.col == course.start.col,
            _ => cell.row == course.start.row,
        };
        let turn = if is_in_line {
            0
        } else {
            ground.movement.turn_cost
        };
        cell.manhattan(course.start) + u32::from(turn)
    }

    #[inline(always)]
    fn outlooks(ground: &Ground, course: &Course, cell: Position) -> impl Fn(Move) -> u32 {
        move |by| outlook(ground, course, cell, by)
    }

    fn examine(
        ground: &Ground,
        course: &Course,
        cell: Position,
        arrival: Option<Move>,
    ) -> (Moves, u32) {
        let is_open = |direction| {
            let is_start = cell.wrapping_step(direction) == course.start;
            let cost = ground.beyond(cell, direction, course.way);
            cost.is_some_and(|cost| cost != WALL || is_start)
        };
        let (mut moves, mut least) = (Moves::NONE, u32::MAX);
        for by in TurnTree::moves_after(arrival).iter() {
            if leads_to_unseen::<TurnTree>(ground, cell, by)
                && TurnTree::direction(by).is_none_or(is_open)
            {
                moves = moves.with(by);
                least = least.min(outlook(ground, course, cell, by));
            }
        }
        (moves, least)
    }
}

impl Rule for Turns {
    type Tree = TurnTree;
    type Schedule = Wheel;

    fn entry(ground: &Ground, course: &Course, node: &Walk) -> Option<(u32, Entry)> {
        move_by_move::entry::<Self>(ground, course, node)
    }

    fn is_live(ground: &Ground, _: &Course, entry: Entry) -> bool {
        moves_left::<TurnTree>(ground, entry) != Moves::NONE
    }

    fn expand(frontier: &mut Frontier, place: &mut Place, ground: &mut Ground) -> Pause {
        move_by_move::expand::<Self>(frontier, place, ground)
    }

    fn follow(
        ground: &Ground,
        cell: Position,
        last: Option<Direction>,
    ) -> Option<(Direction, u32)> {
        let mark = ground.marks.get(cell);
        let onward = |axis| match TurnTree::link(mark, axis) {
            Link::Entered(by) => TurnTree::direction(by).map(Direction::opposite),
            Link::Root | Link::Unseen => None,
        };
        // The start has a link on one axis only.
        let axis = last.map_or(0, |direction| axis_after(Move::to(direction)));
        let direction = onward(axis).or_else(|| onward(1 - axis))?;
        let cost = ground.beyond(cell, direction, Way::Outward)?;
        let turning = ground.movement.turning(last, direction);
        (cost != WALL).then_some((direction, u32::from(cost) + turning))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_two_nodes_of_a_cell_share_a_mark() {
        let moves = || Moves::first(FIRST_TURN + 2).iter();
        for first in moves().take(FIRST_TURN.into()) {
            for second in moves().filter(|&by| axis_after(by) != axis_after(first)) {
                let half = TurnTree::entered(Mark::UNSEEN, first);
                assert_eq!(TurnTree::link_after(half, second), Link::Unseen);
                let both = TurnTree::entered(half, second);
                assert_eq!(TurnTree::link_after(both, first), Link::Entered(first));
                assert_eq!(TurnTree::link_after(both, second), Link::Entered(second));
            }
        }
    }
}
