//! The example micromouse, against a stand-in for the mms simulator.

use crate::tools::{Language, folder, sanitized};
use fastrand::Rng;
use ignatius_tests::grid::{Cell, Grid, Way};
use ignatius_tests::oracle::{self, Problem, Rule};
use ignatius_tests::{outside, root};
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};
use std::sync::LazyLock;

/// Far more than any mouse needs that is not going round in circles.
const MAX_COMMANDS: usize = 100_000;

struct Simulator<'a> {
    maze: &'a Grid,
    /// Every cell that the mouse has stood on, in order.
    trail: Vec<Cell>,
    heading: Way,
}

impl Simulator<'_> {
    fn here(&self) -> Cell {
        self.trail[self.trail.len() - 1]
    }

    fn turned_left(&self, quarter_turns: usize) -> Way {
        Way::ALL[(self.heading as usize + quarter_turns) % 4]
    }

    fn has_wall(&self, cell: Cell, way: Way) -> bool {
        oracle::move_cost(self.maze, Rule::FourWays, cell, way.from(cell)).is_none()
    }

    /// It panics where the simulator would answer `crash`, or would draw a wall that is not there.
    fn obey(&mut self, command: &str) -> Option<String> {
        let senses = |turns| {
            self.has_wall(self.here(), self.turned_left(turns))
                .to_string()
        };
        match command.split(' ').collect::<Vec<_>>()[..] {
            ["mazeWidth"] => return Some(self.maze.cols.to_string()),
            ["mazeHeight"] => return Some(self.maze.rows.to_string()),
            ["wallFront"] => return Some(senses(0)),
            ["wallLeft"] => return Some(senses(1)),
            ["wallRight"] => return Some(senses(3)),
            ["turnLeft"] => self.heading = self.turned_left(1),
            ["turnRight"] => self.heading = self.turned_left(3),
            ["moveForward", count] => {
                for _ in 0..count.parse().unwrap() {
                    assert!(
                        !self.has_wall(self.here(), self.heading),
                        "a crash after {:?}",
                        self.trail
                    );
                    self.trail.push(self.heading.from(self.here()));
                }
            }
            ["setWall", x, y, side] => {
                let [x, y] = [x, y].map(|number| number.parse::<usize>().unwrap());
                let way = Way::ALL["nwse".find(side).unwrap()];
                assert!(self.has_wall((self.maze.rows - 1 - y, x), way), "{command}");
                return None;
            }
            _ => panic!("the stand-in does not know {command:?}"),
        }
        Some("ack".into())
    }
}

fn simulate(maze: &Grid) -> (Vec<Cell>, Output) {
    static MOUSE: LazyLock<PathBuf> = LazyLock::new(|| {
        sanitized(
            Language::C,
            &root().join("solver/ffi/examples/mouse.c"),
            &folder("mouse"),
        )
    });
    let mut mouse = Command::new(&*MOUSE);
    mouse
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut mouse = mouse.spawn().unwrap();
    let mut simulator = Simulator {
        maze,
        trail: vec![(maze.rows - 1, 0)],
        heading: Way::Up,
    };
    let commands = BufReader::new(mouse.stdout.take().unwrap()).lines();
    for command in commands.take(MAX_COMMANDS) {
        if let Some(answer) = simulator.obey(&command.unwrap()) {
            writeln!(mouse.stdin.as_mut().unwrap(), "{answer}").unwrap();
        }
    }
    (simulator.trail, mouse.wait_with_output().unwrap())
}

/// The mouse must reach the middle, come back, and then make a run that none can beat. Gives its cost.
fn cost_of_last_run(maze: &Grid) -> u64 {
    let middle = |side: usize| [(side - 1) / 2, side / 2];
    let goals = middle(maze.rows).map(|row| middle(maze.cols).map(|col| (row, col)));
    let problem = Problem {
        start: (maze.rows - 1, 0),
        goals: goals.concat(),
        rule: Rule::Turns {
            cost: 2,
            heading: Some(Way::Up),
        },
        ..Problem::default()
    };
    let (trail, output) = simulate(maze);
    assert!(output.status.success(), "{output:?}");
    let return_home = trail
        .iter()
        .rposition(|&cell| cell == problem.start)
        .unwrap();
    let (exploring, run) = trail.split_at(return_home + 1);
    assert!(exploring.iter().any(|cell| problem.goals.contains(cell)));
    assert!(run.last().is_some_and(|end| problem.goals.contains(end)));
    let cost = oracle::walk(maze, &problem, run.iter().copied());
    assert_eq!(cost, oracle::solve(maze, &problem).cost(), "{maze:?}");
    cost.unwrap()
}

/// Dug by a random walk that reaches every cell, with a few more gaps so that there are several ways.
fn random_maze(rng: &mut Rng, rows: usize, cols: usize) -> Grid {
    let mut maze = Grid::from_fn(rows, cols, |_| 1);
    maze.barriers = maze
        .cells()
        .flat_map(|cell| Way::ALL.map(|way| (cell, way)))
        .collect();
    let mut seen = std::collections::BTreeSet::from([(0, 0)]);
    let mut here = (0, 0);
    while seen.len() < rows * cols {
        let way = Way::ALL[rng.usize(..4)];
        let next = way.from(here);
        if maze.is_open(next) {
            if seen.insert(next) || rng.u8(..200) == 0 {
                maze.barriers.remove(&(here, way));
                maze.barriers
                    .remove(&(next, Way::between(next, here).unwrap()));
            }
            here = next;
        }
    }
    maze
}

#[test]
#[ignore = "needs a C compiler with sanitizers"]
fn the_mouse_makes_the_best_run_of_our_own_mazes() {
    let mut rng = Rng::with_seed(16);
    for (rows, cols) in [
        (16, 16),
        (16, 16),
        (16, 16),
        (9, 14),
        (5, 5),
        (1, 7),
        (32, 32),
    ] {
        cost_of_last_run(&random_maze(&mut rng, rows, cols));
    }
}

#[test]
#[ignore = "needs a C compiler with sanitizers"]
fn the_mouse_gives_up_on_a_sealed_goal() {
    let mut maze = random_maze(&mut Rng::with_seed(5), 5, 5);
    Way::ALL
        .into_iter()
        .for_each(|way| maze.bar_both_ways((2, 2), way));
    let (_, output) = simulate(&maze);
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(output.stderr, b"mouse: the maze has no way to its middle\n");
}

#[test]
#[ignore = "needs IGNATIUS_TEST_DATA, and a C compiler with sanitizers"]
fn the_mouse_makes_the_best_run_of_each_maze_in_outside_data() {
    for name in outside::MAZES {
        let [_, with_turns] = outside::maze_costs(name);
        assert_eq!(
            cost_of_last_run(&outside::maze(name).0),
            with_turns,
            "{name}"
        );
    }
}
