//! The loop for rules under which the moves out of one node cost different amounts.
//!
//! An entry holds a node's untried moves, and is due when the cheapest of them is. Moves are
//! therefore made in order of their keys, and the first to reach a node is still its best.

use crate::engine::allowance::Halt;
use crate::engine::course::Course;
use crate::engine::dial::{Frontier, Pause, Waiting};
use crate::engine::ground::Ground;
use crate::engine::moves::{Move, Moves};
use crate::engine::queue::{Entry, Queue, Wheel};
use crate::engine::rule::Place;
use crate::engine::tree::{Link, Tree};
use crate::engine::walk::Walk;
use crate::geometry::Position;

/// A move's *outlook* is its price plus the estimate for the node that it enters. Its key is that
/// plus the distance of the node that it leaves.
pub(super) trait MoveByMove {
    type Tree: Tree;

    /// In a directed flood, a lower bound on the cost between the start and the node that `arrival`
    /// enters. No move may lower it by more than its price.
    fn estimate(ground: &Ground, course: &Course, cell: Position, arrival: Move) -> u32;

    /// The outlook of each move out of a cell.
    fn outlooks(ground: &Ground, course: &Course, cell: Position) -> impl Fn(Move) -> u32;

    /// The moves out of a node that are worth trying, and the least of their outlooks.
    fn examine(
        ground: &Ground,
        course: &Course,
        cell: Position,
        arrival: Option<Move>,
    ) -> (Moves, u32);
}

#[inline(always)]
pub(super) fn leads_to_unseen<T: Tree>(ground: &Ground, cell: Position, by: Move) -> bool {
    T::link_after(ground.marks.get(T::cell_after(cell, by)), by) == Link::Unseen
}

pub(super) fn entry<R: MoveByMove>(
    ground: &Ground,
    course: &Course,
    node: &Walk,
) -> Option<(u32, Entry)> {
    let cell = node.cell;
    let (moves, least) = R::examine(ground, course, cell, node.arrival);
    let key = (node.distance as u32).wrapping_add(least);
    (moves != Moves::NONE).then_some((key, Entry { cell, moves }))
}

/// Those of an entry's moves whose nodes have not been entered since it was queued.
#[inline(always)]
pub(super) fn moves_left<T: Tree>(ground: &Ground, entry: Entry) -> Moves {
    let is_left = |&by: &Move| leads_to_unseen::<T>(ground, entry.cell, by);
    entry
        .moves
        .iter()
        .filter(is_left)
        .fold(Moves::NONE, Moves::with)
}

pub(super) fn expand<R: MoveByMove>(
    frontier: &mut Frontier,
    place: &mut Place,
    ground: &mut Ground,
) -> Pause {
    loop {
        // These are separate units of work, as each reads up to nine cells.
        let paused = match place.arrival {
            None => make_due_move::<R>(frontier, place, ground),
            Some(arrival) => queue_new_node::<R>(frontier, place, ground, arrival),
        };
        if let Err(pause) = paused {
            return pause;
        }
    }
}

fn spent(_: Halt) -> Pause {
    Pause::Spent
}

/// Takes the entry that is due, makes its cheapest move, and queues it again for the next.
#[inline(always)]
fn make_due_move<R: MoveByMove>(
    frontier: &mut Frontier,
    place: &mut Place,
    ground: &mut Ground,
) -> Result<(), Pause> {
    let mut queue = Queue::<Wheel>::new(&mut frontier.queue, ground.queue.reborrow());
    let due = queue.pop_due(&mut ground.allowance).map_err(spent)?;
    let entry = due.map_err(Pause::Idle)?;
    let left = moves_left::<R::Tree>(ground, entry);
    if left == Moves::NONE {
        return Ok(());
    }
    let outlooks = R::outlooks(ground, &frontier.course, entry.cell);
    let (cheapest, delay) = cheapest_and_next(entry.moves, left, outlooks);
    let rest = Entry {
        moves: left.without(cheapest),
        ..entry
    };
    if rest.moves != Moves::NONE {
        // It takes the slot that it has just left.
        push(frontier, ground, rest, delay)?;
    }
    if left.contains(cheapest) {
        let cell = R::Tree::cell_after(entry.cell, cheapest);
        let mark = R::Tree::entered(ground.marks.get(cell), cheapest);
        ground.marks.set(cell, mark);
        frontier.queue.has_spread = true;
        if cell == frontier.course.start {
            return Err(Pause::Reached);
        }
        (place.cell, place.arrival) = (cell, Some(cheapest));
    }
    Ok(())
}

/// The cheapest of `moves`, and how much later the cheapest other of those `left` is due.
#[inline(always)]
fn cheapest_and_next(moves: Moves, left: Moves, outlook_of: impl Fn(Move) -> u32) -> (Move, u32) {
    let (mut cheapest, mut least, mut next) = (Move(0), u32::MAX, u32::MAX);
    for by in moves.iter() {
        let (mut other, mut outlook) = (by, outlook_of(by));
        if outlook < least {
            (cheapest, other) = (other, cheapest);
            (least, outlook) = (outlook, least);
        }
        if left.contains(other) {
            next = next.min(outlook);
        }
    }
    (cheapest, next - least)
}

/// Queues the node that the last move entered.
#[inline(always)]
fn queue_new_node<R: MoveByMove>(
    frontier: &mut Frontier,
    place: &mut Place,
    ground: &mut Ground,
    arrival: Move,
) -> Result<(), Pause> {
    ground.allowance.spend().map_err(spent)?;
    place.arrival = None;
    let (course, cell) = (&frontier.course, place.cell);
    let (moves, least) = R::examine(ground, course, cell, Some(arrival));
    if moves == Moves::NONE {
        return Ok(());
    }
    // The present key is the node's distance plus its estimate.
    let delay = least.saturating_sub(R::estimate(ground, course, cell, arrival));
    push(frontier, ground, Entry { cell, moves }, delay)
}

#[inline(always)]
fn push(
    frontier: &mut Frontier,
    ground: &mut Ground,
    entry: Entry,
    delay: u32,
) -> Result<(), Pause> {
    let mut queue = Queue::<Wheel>::new(&mut frontier.queue, ground.queue.reborrow());
    queue
        .push(queue.now().wrapping_add(delay), entry)
        .ok_or(Pause::Full(Waiting {
            entry,
            delay: delay as u16,
        }))
}
