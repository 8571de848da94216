//! The plain answer to every question: Dijkstra over (cell, charge), and a replay of routes by
//! the rules. It shares no code with the solver, and no cleverness either.

use crate::grid::{Cell, Grid, Nightmare};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

#[derive(Clone, Debug, Default)]
pub struct Problem {
    pub start: Cell,
    pub goals: Vec<Cell>,
    pub battery: Option<Battery>,
    pub nearest: bool,
}

#[derive(Clone, Debug)]
pub struct Battery {
    pub capacity: u32,
    pub charge: u32,
    pub refills: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Found {
        cost: u64,
    },
    /// `gap` is the Manhattan distance left to a goal.
    Nearest {
        cost: u64,
        gap: usize,
        stopped_by_budget: bool,
    },
    NoRoute,
    OutOfBudget,
}

impl Verdict {
    pub fn cost(self) -> Option<u64> {
        match self {
            Self::Found { cost } | Self::Nearest { cost, .. } => Some(cost),
            Self::NoRoute | Self::OutOfBudget => None,
        }
    }
}

impl Problem {
    pub fn between(start: Cell, goal: Cell) -> Self {
        Self {
            start,
            goals: vec![goal],
            ..Self::default()
        }
    }

    pub fn corner_to_corner(grid: &Grid) -> Self {
        Self::between((0, 0), grid.last_cell())
    }

    /// The same question as a budget on [`Nightmare::grid`].
    pub fn of_nightmare(maze: &Nightmare) -> Self {
        Self {
            start: maze.find(Nightmare::START)[0],
            goals: maze.find(Nightmare::EXIT),
            battery: Some(Battery {
                capacity: 5,
                charge: 5,
                refills: maze.find(Nightmare::RESET),
            }),
            nearest: false,
        }
    }

    /// The Manhattan distance from `cell` to the nearest goal.
    pub fn gap(&self, cell: Cell) -> usize {
        self.goals
            .iter()
            .map(|&goal| manhattan(cell, goal))
            .min()
            .unwrap_or(usize::MAX)
    }
}

impl Battery {
    fn on(&self, cell: Cell, charge: u32) -> u32 {
        if self.refills.contains(&cell) {
            self.capacity
        } else {
            charge
        }
    }

    fn after_entering(&self, grid: &Grid, cell: Cell, charge: u32) -> Option<u32> {
        Some(self.on(cell, charge.checked_sub(grid.cost(cell).into())?))
    }
}

pub fn manhattan(a: Cell, b: Cell) -> usize {
    a.0.abs_diff(b.0) + a.1.abs_diff(b.1)
}

/// The cheapest cost of getting from `start` to each cell, row by row.
pub fn costs_from(grid: &Grid, start: Cell, battery: Option<&Battery>) -> Vec<Option<u64>> {
    let levels = battery.map_or(1, |battery| battery.capacity as usize + 1);
    let mut costs = vec![None; grid.costs.len()];
    let mut done = vec![false; costs.len() * levels];
    let charge = battery.map_or(0, |battery| battery.on(start, battery.charge));
    let mut heap = BinaryHeap::from([Reverse((0, start, charge))]);
    while let Some(Reverse((cost, cell, charge))) = heap.pop() {
        let index = cell.0 * grid.cols + cell.1;
        if std::mem::replace(&mut done[index * levels + charge as usize], true) {
            continue;
        }
        costs[index].get_or_insert(cost);
        for next in grid.neighbours(cell).filter(|&next| grid.cost(next) != 0) {
            if let Some(charge) = battery.map_or(Some(0), |battery| {
                battery.after_entering(grid, next, charge)
            }) {
                heap.push(Reverse((cost + u64::from(grid.cost(next)), next, charge)));
            }
        }
    }
    costs
}

/// The right outcome. The start must not be a wall.
pub fn solve(grid: &Grid, problem: &Problem) -> Verdict {
    let best = |battery| {
        let costs = costs_from(grid, problem.start, battery);
        let reached = grid
            .cells()
            .zip(costs)
            .filter_map(|(cell, cost)| Some((problem.gap(cell), cost?)));
        reached.min().expect("the start is reached")
    };
    let (gap, cost) = best(problem.battery.as_ref());
    if gap == 0 {
        return Verdict::Found { cost };
    }
    let stopped_by_budget = problem.battery.is_some() && best(None).0 == 0;
    match (problem.nearest, stopped_by_budget) {
        (true, _) => Verdict::Nearest {
            cost,
            gap,
            stopped_by_budget,
        },
        (false, true) => Verdict::OutOfBudget,
        (false, false) => Verdict::NoRoute,
    }
}

/// Walks `path` by the rules, and panics unless it bears out `verdict`. Each entry is a cell and
/// the charge claimed there.
#[track_caller]
pub fn replay(grid: &Grid, problem: &Problem, verdict: Verdict, path: &[(Cell, Option<u32>)]) {
    let (promised, gap) = match verdict {
        Verdict::Found { cost } => (cost, 0),
        Verdict::Nearest { cost, gap, .. } => (cost, gap),
        Verdict::NoRoute | Verdict::OutOfBudget => {
            return assert_eq!(path, [], "a path with no route");
        }
    };
    let battery = problem.battery.as_ref();
    let mut here = problem.start;
    let mut charge = battery.map(|battery| battery.on(here, battery.charge));
    let mut cost = 0;
    assert_eq!(path.first(), Some(&(here, charge)), "the first step");
    for &(cell, claimed) in &path[1..] {
        assert_eq!(manhattan(here, cell), 1, "a jump from {here:?} to {cell:?}");
        assert_ne!(grid.cost(cell), 0, "{cell:?} is a wall");
        cost += u64::from(grid.cost(cell));
        charge = battery.zip(charge).map(|(battery, charge)| {
            battery
                .after_entering(grid, cell, charge)
                .unwrap_or_else(|| panic!("no charge for {cell:?}"))
        });
        assert_eq!(claimed, charge, "the charge on {cell:?}");
        here = cell;
    }
    assert_eq!(
        (cost, problem.gap(here)),
        (promised, gap),
        "the cost, and the gap to a goal"
    );
}

/// The seconds of HDU 1026, a fight on the start included.
pub fn hdu1026(grid: &Grid) -> Option<u64> {
    let fight = grid.cost((0, 0)).checked_sub(1)?;
    Some(solve(grid, &Problem::corner_to_corner(grid)).cost()? + u64::from(fight))
}

/// The moves of HDU 1072, by the judge's own wording: a timer of 6 that must never show 0.
pub fn hdu1072(maze: &Nightmare) -> Option<u64> {
    let grid = maze.grid();
    let mut seen = vec![[false; 7]; maze.codes.len()];
    let mut queue = VecDeque::from([(maze.find(Nightmare::START)[0], 6, 0)]);
    while let Some((cell, timer, moves)) = queue.pop_front() {
        for next in grid.neighbours(cell).filter(|_| timer > 1) {
            let index = next.0 * maze.cols + next.1;
            let timer = match maze.codes[index] {
                Nightmare::WALL => continue,
                Nightmare::EXIT => return Some(moves + 1),
                Nightmare::RESET => 6,
                _ => timer - 1,
            };
            if !std::mem::replace(&mut seen[index][timer], true) {
                queue.push_back((next, timer, moves + 1));
            }
        }
    }
    None
}
