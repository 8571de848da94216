//! The solver against the oracle, through its public API.

mod bit_map;
mod edges;
mod errors;
mod exhaustive;
mod fickle;
mod field;
mod jump;
mod lent;
mod maps;
mod published;
mod random;
mod ranges;
mod route_check;
mod rules;
mod shaping;
mod shaping_slices;
mod slices;
mod text;
mod timeline;
mod timer;
mod work;
mod writable;

use ignatius::{Direction, Map, Order, Outcome, Position, Request, Size, Step, Storage, Workspace};
use ignatius_tests::bridge::{Question, byte_map, cell, confirm};
use ignatius_tests::grid::Grid;
use ignatius_tests::oracle::{self, Battery, Problem, Verdict};
use std::cell::Cell;

const ORDERS: [Order; 3] = [Order::Auto, Order::Directed, Order::Undirected];

fn plan(
    workspace: &mut Workspace<impl Storage>,
    map: &impl Map,
    request: &Request,
) -> (Outcome, Vec<Step>) {
    let outcome = workspace.search(map, request).unwrap();
    (
        outcome,
        workspace.route(map, request).map(Result::unwrap).collect(),
    )
}

/// Solves in every order, holds each answer to the oracle's, and gives that.
#[track_caller]
fn agree(workspace: &mut Workspace<impl Storage>, grid: &Grid, problem: &Problem) -> Verdict {
    let expected = oracle::solve(grid, problem);
    let question = Question::new(problem);
    for order in ORDERS {
        let request = &question.request().order(order);
        let (outcome, steps) = if grid.barriers.is_empty() {
            plan(workspace, &byte_map(grid), request)
        } else {
            plan(workspace, grid, request)
        };
        confirm(grid, problem, expected, outcome, &steps);
    }
    expected
}

/// A map that counts how often it is read, and panics if that is off its edge.
struct Counted<'a> {
    grid: &'a Grid,
    reads: Cell<usize>,
}

impl<'a> Counted<'a> {
    fn new(grid: &'a Grid) -> Self {
        Self {
            grid,
            reads: Cell::new(0),
        }
    }
}

impl Map for Counted<'_> {
    fn size(&self) -> Size {
        byte_map(self.grid).size()
    }

    fn cost(&self, position: Position) -> u8 {
        self.reads.set(self.reads.get() + 1);
        self.grid.cost(cell(position))
    }

    fn is_barred(&self, position: Position, direction: Direction) -> bool {
        self.grid.is_barred(position, direction)
    }
}

const fn at(row: u16, col: u16) -> Position {
    Position::new(row, col)
}

fn battery(capacity: u32, charge: u32, refills: &[(usize, usize)]) -> Option<Battery> {
    Some(Battery {
        capacity,
        charge,
        refills: refills.to_vec(),
    })
}
