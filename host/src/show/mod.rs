//! An answer in words, in JSON, drawn in the terminal and as a picture.

pub mod json;
pub mod picture;
pub mod plain;
pub mod reason;
pub mod terminal;

use ignatius::{Direction, Position};

use crate::map::grid::Grid;
use crate::solve::planner::{Answer, PathStep, Query};

/// A map, the question about it, and the answer.
#[derive(Clone, Copy)]
pub struct Plan<'a> {
    pub grid: &'a Grid,
    pub query: &'a Query,
    pub answer: &'a Answer,
}

/// Each move of a route: the cell that it leaves, and which way it goes.
pub fn moves(path: &[PathStep]) -> impl Iterator<Item = (Position, Direction)> {
    path.windows(2).map(|pair| {
        let (from, to) = (pair[0].cell, pair[1].cell);
        let direction = match (to.row < from.row, to.row > from.row, to.col < from.col) {
            (true, ..) => Direction::Up,
            (_, true, _) => Direction::Down,
            (.., true) => Direction::Left,
            _ => Direction::Right,
        };
        (from, direction)
    })
}

/// Picks from symbols for up, down, left and right.
fn symbol(direction: Direction, [up, down, left, right]: [char; 4]) -> char {
    match direction {
        Direction::Up => up,
        Direction::Down => down,
        Direction::Left => left,
        _ => right,
    }
}
