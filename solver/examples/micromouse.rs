//! A micromouse explores a maze until it has seen every cell of the best run, and then makes that
//! run. A wall that it has not seen counts as open, so no unexplored way can be better.

use ignatius::{Direction, Error, Maze, Position, Reading, Request, Size, maze_bytes, workspace};

const DRAWING: [&str; 13] = [
    "+---+---+---+---+---+---+",
    "|                       |",
    "+   +---+---+   +---+   +",
    "|   |       |       |   |",
    "+   +   +   +   +   +   +",
    "|       |     G |       |",
    "+   +---+   +---+---+   +",
    "|   |       |           |",
    "+   +   +---+   +---+---+",
    "|       |       |       |",
    "+   +---+   +---+   +   +",
    "| S |               |   |",
    "+---+---+---+---+---+---+",
];
const SIZE: Size = Size::new(6, 6);
const START: Position = Position::new(5, 0);
const GOAL: Position = Position::new(2, 3);
/// A quarter turn takes as long as two cells.
const BEST_RUN: Request = Request::new(START, GOAL).turns(2, Some(Direction::Up));

/// Stands in for the sensors: marks the four sides of `cell`.
fn sense(maze: &mut Maze<[u8; maze_bytes(SIZE)]>, cell: Position) -> Result<(), Error> {
    let (y, x) = (usize::from(cell.row) * 2 + 1, usize::from(cell.col) * 4 + 2);
    let places = [(y - 1, x), (y, x - 2), (y + 1, x), (y, x + 2)];
    for (side, (y, x)) in Direction::STRAIGHT.into_iter().zip(places) {
        maze.set(cell, side, DRAWING[y].as_bytes()[x] != b' ')?;
    }
    Ok(())
}

fn main() -> Result<(), Error> {
    let mut maze = Maze::new(SIZE, [0; _])?;
    let mut workspace = <workspace!(rows: SIZE.rows, cols: SIZE.cols)>::new();
    let mut is_seen = [[false; SIZE.cols as usize]; SIZE.rows as usize];
    let mut mouse = START;

    loop {
        workspace.search(&maze, &BEST_RUN)?;
        let mut run = workspace
            .route(&maze, &BEST_RUN)
            .flatten()
            .map(|step| step.cell);
        let Some(unseen) = run.find(|cell| !is_seen[usize::from(cell.row)][usize::from(cell.col)])
        else {
            break;
        };
        // Go and look, until a wall turns up on the way.
        let errand = Request::new(mouse, unseen);
        workspace.search(&maze, &errand)?;
        while workspace.route_holds(&maze, &errand)?
            && let Reading::Step(step) = workspace.read(&maze, &errand, u32::MAX)?
        {
            mouse = step.cell;
            sense(&mut maze, mouse)?;
            is_seen[usize::from(mouse.row)][usize::from(mouse.col)] = true;
        }
    }
    let seen = is_seen
        .as_flattened()
        .iter()
        .filter(|&&is_seen| is_seen)
        .count();
    println!(
        "{seen} of {} cells are explored. From the start:",
        SIZE.cells()
    );

    let mut end = None;
    for run in workspace.route(&maze, &BEST_RUN).straightened().runs() {
        let run = run?;
        println!("  {:?} {}", run.direction, run.count);
        end = Some((run.end.cell, run.end.cost));
    }
    // Ten moves and two turns. The shortest way has six moves, but five turns.
    assert_eq!(end, Some((GOAL, 10 + 2 * 2)));
    Ok(())
}
