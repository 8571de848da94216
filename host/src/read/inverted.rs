//! In maps of 0 and 1, most tools take 1 for the wall, and a few other digits for markers. Here 0 is the wall.

use ignatius::{Direction, Position, WALL};

use crate::map::grid::{Grid, cells, last_cell};

const MOST_MARKERS: usize = 4;

/// The legend that turns the map round, if it looks as though 1 were its wall.
pub fn legend(grid: &Grid) -> Option<String> {
    let digits = cells(grid.size).filter(|&cell| grid.cost(cell) > 1);
    let mut digits: Vec<Position> = digits.take(MOST_MARKERS + 1).collect();
    if digits.len() > MOST_MARKERS || grid.dearest() > 9 || !grid.costs.contains(&WALL) {
        return None;
    }
    digits.sort_by_key(|&cell| grid.cost(cell));
    let count = |cost: u8| grid.costs.iter().filter(|&&other| other == cost).count();
    let Position { row, col } = last_cell(grid.size);
    let is_on_edge = |cell: &Position| [0, row].contains(&cell.row) || [0, col].contains(&cell.col);
    let edge = Vec::from_iter(
        cells(grid.size)
            .filter(is_on_edge)
            .map(|cell| grid.cost(cell)),
    );
    let is_ringed_by_ones = !edge.contains(&WALL);
    let is_mostly_zeros = count(WALL) > count(1) && edge.contains(&1);
    let zeros_lead = |(start, goal)| {
        let joins = |cost| are_joined(grid, start, goal, cost);
        joins(WALL) && (is_ringed_by_ones || is_mostly_zeros || !joins(1))
    };
    let mut legend = "0=1,1=wall".to_owned();
    let marked_ends = Option::zip(grid.markers.start, grid.markers.goals.first().copied());
    let looks_inverted = match digits[..] {
        [] => marked_ends.is_none_or(zeros_lead),
        [start, goal] if grid.cost(start) < grid.cost(goal) => {
            legend += &format!(",{}=start,{}=goal", grid.cost(start), grid.cost(goal));
            zeros_lead((start, goal))
        }
        _ => {
            is_mostly_zeros
                || (is_ringed_by_ones && 2 * count(WALL) + edge.len() >= grid.costs.len())
        }
    };
    looks_inverted.then_some(legend)
}

/// Cells of this cost lead from one end to the other. Ends that touch are not joined by walls.
fn are_joined(grid: &Grid, start: Position, goal: Position, cost: u8) -> bool {
    let (mut met, mut pending) = (vec![false; grid.costs.len()], vec![start]);
    while let Some(cell) = pending.pop() {
        if cell.manhattan(goal) == 1 && (cell != start || cost != WALL) {
            return true;
        }
        let beside = Direction::STRAIGHT.map(|way| cell.step(way));
        for next in beside
            .into_iter()
            .flatten()
            .filter(|&next| grid.size.contains(next))
        {
            if grid.cost(next) == cost && !std::mem::replace(&mut met[grid.index(next)], true) {
                pending.push(next);
            }
        }
    }
    false
}
