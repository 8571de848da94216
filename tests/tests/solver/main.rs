//! The solver against the oracle, through its public API.

mod random;

use ignatius::{Map, Order, Outcome, Request, Step, Storage, Workspace};
use ignatius_tests::bridge::{Question, byte_map, confirm};
use ignatius_tests::grid::Grid;
use ignatius_tests::oracle::{self, Problem, Verdict};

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
        let (outcome, steps) = plan(workspace, &byte_map(grid), &question.request().order(order));
        confirm(grid, problem, expected, outcome, &steps);
    }
    expected
}
