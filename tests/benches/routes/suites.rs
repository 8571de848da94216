//! Which searches run on which maps.

use crate::baselines::{self, FlatHeap, PlainBuckets};
use ignatius::{
    Order, Queue, RefillRecord, Size, Storage, TimerWorkspace, Workspace, Workspace100x100,
    mark_bytes, workspace,
};
use ignatius_tests::bridge::{Question, byte_map, timer_map};
use ignatius_tests::families::{self, Family};
use ignatius_tests::grid::{Grid, Nightmare};
use ignatius_tests::oracle::{self, Problem};
use std::hint::black_box;

const MAPS: usize = 100;
const BUDGET_MAPS: usize = 50;
const TIMER_MAPS: usize = 20_000;

type Roomy = workspace!(rows: 100, cols: 100, queue: 4096);
const _: () = assert!(size_of::<Roomy>() <= 32 * 1024);

/// Answers the question with this number, and gives the cost.
pub type Search = Box<dyn FnMut(usize) -> Option<u64>>;

pub struct Suite {
    pub name: String,
    /// The oracle's cost for each question.
    pub expected: Vec<Option<u64>>,
    pub searches: Vec<(&'static str, Search)>,
}

type Cases = &'static [(&'static Grid, Problem)];

fn keep(cases: impl Iterator<Item = (Grid, Problem)>) -> Cases {
    cases
        .map(|(grid, problem)| (&*Box::leak(Box::new(grid)), problem))
        .collect::<Vec<_>>()
        .leak()
}

fn suite(name: &str, cases: Cases, searches: Vec<(&'static str, Search)>) -> Suite {
    let expected = cases
        .iter()
        .map(|(grid, problem)| oracle::solve(grid, problem).cost())
        .collect();
    Suite {
        name: name.to_owned(),
        expected,
        searches,
    }
}

/// Searches, and reads the whole route.
fn ours(cases: Cases, mut workspace: Workspace<impl Storage + 'static>, order: Order) -> Search {
    let questions: Vec<_> = cases
        .iter()
        .map(|(grid, problem)| (byte_map(grid), Question::new(problem)))
        .collect();
    Box::new(move |number| {
        let (map, question) = &questions[number];
        let request = question.request().order(order);
        let outcome = workspace.search(map, &request).unwrap();
        for step in workspace.route(map, &request) {
            black_box(step.unwrap().cell);
        }
        outcome.cost()
    })
}

fn theirs(
    cases: Cases,
    mut search: impl FnMut(&Grid, &Problem) -> Option<u64> + 'static,
) -> Search {
    Box::new(move |number| search(cases[number].0, &cases[number].1))
}

fn flat_heap<const DIRECTED: bool>(cases: Cases) -> Search {
    let mut heap = FlatHeap::default();
    theirs(cases, move |grid, problem| {
        heap.search::<DIRECTED>(grid, problem)
    })
}

pub fn family(family: Family) -> Suite {
    let cases = keep(family.cases().take(MAPS));
    let mut buckets = PlainBuckets::new();
    let searches = vec![
        ("roomy", ours(cases, Roomy::new(), Order::Auto)),
        ("8KiB", ours(cases, Workspace100x100::new(), Order::Auto)),
        ("roomy-directed", ours(cases, Roomy::new(), Order::Directed)),
        (
            "8KiB-directed",
            ours(cases, Workspace100x100::new(), Order::Directed),
        ),
        (
            "roomy-undirected",
            ours(cases, Roomy::new(), Order::Undirected),
        ),
        (
            "8KiB-undirected",
            ours(cases, Workspace100x100::new(), Order::Undirected),
        ),
        (
            "plain-buckets",
            theirs(cases, move |grid, problem| buckets.search(grid, problem)),
        ),
        ("heap-dijkstra", flat_heap::<false>(cases)),
        ("heap-astar", flat_heap::<true>(cases)),
        (
            "pathfinding-dijkstra",
            theirs(cases, baselines::pathfinding_dijkstra),
        ),
        (
            "pathfinding-astar",
            theirs(cases, baselines::pathfinding_astar),
        ),
    ];
    suite(family.name(), cases, searches)
}

pub fn budget(refills: usize) -> Suite {
    let cases = keep(families::budget_cases(refills).take(BUDGET_MAPS));
    let searches = vec![
        (
            "ignatius",
            ours(
                cases,
                <workspace!(rows: 100, cols: 100, refills: 150)>::new(),
                Order::Auto,
            ),
        ),
        (
            "pathfinding-astar",
            theirs(cases, baselines::pathfinding_budget),
        ),
    ];
    suite(&format!("budget-{refills}"), cases, searches)
}

pub fn timer() -> Suite {
    let mazes: Vec<Nightmare> = families::nightmares().take(TIMER_MAPS).collect();
    let expected = mazes.iter().map(oracle::hdu1072).collect();
    let maps: Vec<_> = mazes.iter().map(timer_map).collect();
    let starts: Vec<_> = mazes
        .iter()
        .map(|maze| maze.find(Nightmare::START)[0])
        .map(|(row, col)| row * 8 + col)
        .collect();
    let mut workspace = TimerWorkspace::new();
    let searches: Vec<(_, Search)> = vec![
        (
            "ignatius",
            Box::new(move |number| workspace.search(&maps[number]).cost()),
        ),
        (
            "cell-by-cell",
            Box::new(move |number| baselines::timer_by_cells(&mazes[number], starts[number])),
        ),
    ];
    Suite {
        name: "8x8".to_owned(),
        expected,
        searches,
    }
}

/// The queries of a Moving AI map that come with a 4-connected length, and have a route.
pub fn moving_ai(name: &str) -> Suite {
    let read = |ending| {
        std::fs::read_to_string(ignatius_tests::outside_data(&format!(
            "movingai/{name}.{ending}"
        )))
        .unwrap()
    };
    let text = read("map");
    let rows: Vec<&[u8]> = text.lines().skip(4).map(str::as_bytes).collect();
    let grid = Grid::from_fn(rows.len(), rows[0].len(), |(row, col)| {
        b".GS".contains(&rows[row][col]).into()
    });
    let grid: &Grid = Box::leak(Box::new(grid));
    let queries = read("len4.tsv");
    let cases = queries
        .lines()
        .skip(1)
        .filter(|line| !line.ends_with("-1"))
        .map(|line| {
            let ends: Vec<usize> = line
                .split('\t')
                .take(4)
                .map(|field| field.parse().unwrap())
                .collect();
            (
                grid,
                Problem::between((ends[1], ends[0]), (ends[3], ends[2])),
            )
        });
    let cases: Cases = cases.collect::<Vec<_>>().leak();
    let marks = vec![0; mark_bytes(Size::new(grid.rows as u16, grid.cols as u16))].leak();
    let workspace = Workspace::lend(
        marks,
        Box::leak(Box::new(Queue::<65535>::new())),
        Vec::<RefillRecord>::new().leak(),
    );
    let searches = vec![
        ("ignatius", ours(cases, workspace, Order::Auto)),
        ("heap-astar", flat_heap::<true>(cases)),
        (
            "pathfinding-astar",
            theirs(cases, baselines::pathfinding_astar),
        ),
    ];
    suite(name, cases, searches)
}
