//! The marks of a flood as trees, under a rule with one state or two. Distances are found again from
//! them: for every state of a tree, or for one cell.
//!
//! A mark is written once, and points to a state that already has one. The marks therefore form
//! trees, whatever the map answers, and following them always ends at a root.

use super::built_in::{BuiltIn, Move, Moves};
use super::course::{Course, Node};
use crate::slice::{FINISHED, Halt, ROOT, Sliced, UNSEEN, marks};
use crate::{Position, Size, WALL};

/// What it adds to a cell's mark when a move enters this state.
#[inline(always)]
pub(super) fn mark<R: BuiltIn>(by: Move, state: u8) -> u8 {
    (by as u8 + 1) << (state % R::STATES * 2)
}

/// The part of a cell's mark that is about one state.
#[inline(always)]
fn bits<R: BuiltIn>(mark: u8, state: u8) -> u8 {
    match R::HAS_TURNS {
        true => mark >> (state % 2 * 2) & 3,
        false => mark,
    }
}

/// The move that entered a state, unless it is unseen or a root. With turn costs, one state of a cell
/// is always entered from a side, so the mark for two turns is free to stand for a root.
#[inline(always)]
pub(super) fn arrival<R: BuiltIn>(mark: u8, state: u8) -> Option<Move> {
    let by = bits::<R>(mark, state).checked_sub(1)?;
    (mark != ROOT).then_some((by % FINISHED).into())
}

/// Those of some moves out of a state that lead to unseen states.
#[inline(always)]
pub(super) fn to_unseen<R: BuiltIn>(marks: &[u8], size: Size, node: Node, moves: Moves) -> Moves {
    Moves(moves.0 & R::MOVES.0).filter(
        #[inline(always)]
        |by| {
            let mark = marks::get(marks, R::index_after(node, by, size));
            bits::<R>(mark, R::after(node, by).state) == UNSEEN
        },
    )
}

/// A depth-first walk round one tree. It needs no stack: a state's mark leads back to its parent,
/// and tells which children are left there.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub(crate) struct Walk {
    /// It wraps, and is wrong, only on a map that changes its answers.
    pub(crate) distance: u64,
    pub(crate) cell: Position,
    pub(super) state: u8,
    /// The moves out of this state that have not been walked, once the walk is under way.
    unwalked: Option<u8>,
}

pub(crate) enum Stride {
    /// The walk came to a state for the first time.
    Down,
    /// It left a subtree for good.
    Up,
    Ended,
}

impl Walk {
    pub(crate) const fn from_root(cell: Position) -> Self {
        Self {
            distance: 0,
            cell,
            state: 0,
            unwalked: None,
        }
    }

    /// Takes one step. It leaves out the subtrees whose marks are above `most`.
    pub(crate) fn stride<R: BuiltIn>(&mut self, course: &Course, marks: &[u8], most: u8) -> Stride {
        let (size, node) = (course.terrain.size, Node::new(self.cell, self.state));
        let Some(unwalked) = self.unwalked else {
            return self.go_down::<R>(node, 0);
        };
        let mut children = Moves(u32::from(unwalked) & R::MOVES.0).filter(
            #[inline(always)]
            |by| {
                let mark = marks::get(marks, R::index_after(node, by, size));
                arrival::<R>(mark, R::after(node, by).state) == Some(by) && mark <= most
            },
        );
        let own = marks::get(marks, size.index(node.cell));
        if let Some(by) = children.find(|&by| size.contains(R::after(node, by).cell)) {
            self.go_down::<R>(R::after(node, by), price::<R>(course, node, by))
        } else if let Some(by) = arrival::<R>(own, node.state) {
            let parent @ Node { cell, state } = R::before(node, by);
            (self.cell, self.state, self.unwalked) = (cell, state, Some(!1 << by));
            let price = price::<R>(course, parent, by);
            self.distance = self.distance.wrapping_sub(price.into());
            Stride::Up
        } else if node.state + 1 < R::STATES {
            // Each state of a root has a tree of its own.
            self.go_down::<R>(Node::new(node.cell, 1), 0)
        } else {
            Stride::Ended
        }
    }

    fn go_down<R: BuiltIn>(&mut self, node: Node, price: u32) -> Stride {
        self.distance = self.distance.wrapping_add(price.into());
        (self.cell, self.state, self.unwalked) = (node.cell, node.state, Some(u8::MAX));
        Stride::Down
    }
}

fn price<R: BuiltIn>(course: &Course, from: Node, by: Move) -> u32 {
    let to = R::after(from, by);
    let cost = course.cost(if course.is_inward() { from } else { to }.cell);
    R::price(course, from.state, by, cost) + R::first_turn(course, from, by)
}

/// The way from one cell up to its root, under four ways or eight.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub(crate) struct Trace {
    /// What the way has cost so far.
    pub(crate) cost: u64,
    pub(crate) cell: Position,
}

impl Trace {
    /// Goes one move up. Where there is none, it says whether it stands on a root.
    pub(crate) fn climb(&mut self, course: &Course, marks: &[u8]) -> Sliced<Option<bool>> {
        let child = self.cell;
        let mark = course.spec.mark(self.cell, marks, course.terrain.size);
        let Some(direction) = marks::arrival(mark) else {
            return Ok(Some(mark == ROOT));
        };
        self.cell = child.wrapping_step(direction.opposite());
        let paid_for = if course.is_inward() { self.cell } else { child };
        let cost = Some(course.terrain.cost(paid_for)).filter(|&cost| cost != WALL);
        let cost = u32::from(cost.ok_or(Halt::MapChanged)?);
        self.cost += u64::from(course.movement.length(direction) * cost);
        Ok(None)
    }
}
