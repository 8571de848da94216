//! Reads what a finished flood has found: its route, or all of its cells.

use super::built_in::{BuiltIn, EightWays, Turns};
use super::course::{Followed, Node, Visited};
use super::flood::{Flood, Progress};
use super::search::Search;
use super::table::View;
use super::tree::{Stride, Walk};
use crate::Direction;
use crate::slice::{Halt, ROOT, Slice, marks};
use crate::table::Layout;

/// The state of a route's start under a built-in rule. Any other has the number of the move into it,
/// and above that what the search needs to find the next.
pub(crate) const NO_MOVE: u8 = u8::MAX;
const MOVE_BITS: u32 = 3;

pub(crate) fn last_move(node: Node) -> Option<Direction> {
    (node.state != NO_MOVE).then(|| Direction::from_number(node.state.into()))
}

/// The route's state after `from`, or its first.
pub fn follow(by: &dyn Search, flood: &Flood, slice: &Slice, from: Option<Node>) -> Followed {
    if let (Some(rule), Progress::OwnRule(own)) = (by.own_rule(), &flood.progress) {
        return rule.follow(own, flood.spec.start, slice, from);
    }
    let Some(from) = from else {
        return Ok(Some((Node::new(flood.spec.start, NO_MOVE), 0)));
    };
    let index = slice.terrain.size.index(from.cell);
    let state = last_move(from).map(|_| from.state >> MOVE_BITS);
    let (mark, state) = match flood.progress {
        Progress::Jumps(_) => (marks::get(slice.memory.marks, index), 0),
        _ => by.arrival(slice, index, state),
    };
    match marks::arrival(mark) {
        Some(way) => step(slice, from, way.opposite(), state),
        None => (mark == ROOT).then_some(None).ok_or(Halt::MapChanged),
    }
}

/// Makes a route's move under a built-in rule. It must be open.
pub(crate) fn step(slice: &Slice, from: Node, way: Direction, state: u8) -> Followed {
    let price = slice.terrain.price(slice.movement, from.cell, way);
    let price = price.ok_or(Halt::MapChanged)? + slice.movement.turning(last_move(from), way);
    let (cell, state) = (from.cell.wrapping_step(way), way as u8 | state << MOVE_BITS);
    Ok(Some((Node { cell, state }, price)))
}

/// Moves on to another cell of an outward flood.
pub(crate) fn visit(by: &dyn Search, flood: &mut Flood, slice: &mut Slice) -> Visited {
    match (by.own_rule(), &mut flood.progress) {
        (Some(rule), Progress::OwnRule(own)) => rule.visit(own, flood.spec.start, slice),
        _ if !slice.movement.has_turns => walk_on::<EightWays>(flood, slice),
        // Eight states do not fit a mark, so there it reads the words.
        (_, Progress::Table(stages)) if slice.movement.has_diagonals => {
            let cost = &|view: &View, cell| view.cost(cell, |_| true);
            stages.visit(Layout::DIAGONAL_TURNS, slice, cost)
        }
        _ => walk_on::<Turns>(flood, slice),
    }
}

fn walk_on<R: BuiltIn>(flood: &mut Flood, slice: &mut Slice) -> Visited {
    let course = flood.spec.course(slice);
    loop {
        let Progress::Walk(walk) = &mut flood.progress else {
            flood.progress = Progress::Walk(Walk::from_root(flood.spec.start));
            continue;
        };
        slice.allowance.spend()?;
        match walk.stride::<R>(&course, slice.memory.marks, ROOT) {
            Stride::Down => return Ok(Some((walk.cell, walk.distance))),
            Stride::Up => {}
            Stride::Ended => return Ok(None),
        }
    }
}
