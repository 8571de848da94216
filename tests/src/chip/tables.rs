//! Which searches the benchmark runs on which maps.

use super::{Memory, Order, Questions, Search};
use crate::families::{self, Family};
use crate::grid::Grid;
use crate::oracle::{Problem, Rule};
use crate::{hard, outside};

pub const IN_8_KIB: Search = Search::Ignatius(Memory::Kib8, Order::Auto);
pub const IN_12_KIB: Search = Search::Ignatius(Memory::Kib12, Order::Auto);

/// Every search, by the name of its column.
pub const SEARCHES: [(&str, Search); 8] = [
    ("8KiB", IN_8_KIB),
    ("12KiB", IN_12_KIB),
    ("directed", Search::Ignatius(Memory::Kib8, Order::Directed)),
    (
        "undirected",
        Search::Ignatius(Memory::Kib8, Order::Undirected),
    ),
    (
        "12KiB-directed",
        Search::Ignatius(Memory::Kib12, Order::Directed),
    ),
    (
        "12KiB-undirected",
        Search::Ignatius(Memory::Kib12, Order::Undirected),
    ),
    ("heap", Search::Heap),
    ("buckets", Search::Buckets),
];

pub struct Table {
    pub name: &'static str,
    pub rule: Rule,
    pub maps: &'static [&'static str],
    /// The columns that are shown unless others are named.
    pub searches: &'static [Search],
}

const MAPS: &[&str] = &[
    "uniform",
    "monsters",
    "open",
    "maze",
    "walls",
    "room",
    "warehouse",
    "depot",
    "room+margin",
    "warehouse+margin",
    "depot+margin",
];

pub const FOUR: Table = Table {
    name: "four",
    rule: Rule::FourWays,
    maps: MAPS,
    searches: &[IN_8_KIB, Search::Heap, Search::Buckets],
};

pub const EIGHT: Table = Table {
    name: "eight",
    rule: Rule::DIAGONAL,
    maps: MAPS,
    searches: &[Search::Heap],
};

pub const TURNS: Table = Table {
    name: "turns",
    rule: Rule::Turns {
        cost: 3,
        heading: None,
    },
    maps: MAPS,
    searches: &[Search::Heap],
};

pub const HARD: Table = Table {
    name: "hard",
    rule: Rule::FourWays,
    maps: &[
        "speckle",
        "overflow",
        "rough",
        "rough-sealed",
        "occupied",
        "wide-frontier",
        "budget-32",
    ],
    searches: &[IN_8_KIB],
};

pub const ALL: [Table; 4] = [FOUR, EIGHT, TURNS, HARD];

/// Whether the maps of this name come from `IGNATIUS_TEST_DATA`.
pub fn is_outside(map: &str) -> bool {
    outside::FLOOR_PLANS.contains(&map.trim_end_matches("+margin"))
}

impl Table {
    pub fn questions(&self, map: &str) -> Questions {
        self.some_questions(map, 1)
    }

    /// One in `share` of them.
    pub fn some_questions(&self, map: &str, share: usize) -> Questions {
        let rule = self.rule;
        let under_rule = |(grid, problem)| (grid, Problem { rule, ..problem });
        Questions::new(cases(map).into_iter().step_by(share).map(under_rule))
    }
}

fn cases(map: &str) -> Vec<(Grid, Problem)> {
    // Between random cells, counts vary far more than from corner to corner.
    const ACROSS: usize = 20;
    const RANDOM: usize = 100;
    if let Some(case) = hard::cases().into_iter().find(|case| case.name == map) {
        return vec![(case.grid, case.problem)];
    }
    match map {
        "uniform" => Family::Uniform.cases().take(ACROSS).collect(),
        "monsters" => Family::Monsters.cases().take(ACROSS).collect(),
        "maze" => Family::Maze.cases().take(ACROSS).collect(),
        "open" => Family::Open.cases().take(RANDOM).collect(),
        "walls" => families::scattered_walls().take(RANDOM).collect(),
        "budget-32" => families::budget_cases(32).take(ACROSS).collect(),
        "wide-frontier" => {
            let grid = families::wide_frontier();
            vec![(grid.clone(), Problem::corner_to_corner(&grid))]
        }
        _ => {
            let grid = match map.strip_suffix("+margin") {
                Some(plan) => outside::with_margin(&outside::floor_plan(plan), 2),
                None => outside::floor_plan(map),
            };
            families::trips(grid).take(RANDOM).collect()
        }
    }
}
