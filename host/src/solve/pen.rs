//! Tells a start that is shut in from its own side. The solver floods from the goals, and would
//! cover all the rest of the map first.

use std::collections::HashSet;

use ignatius::{Direction, Map, Position, WALL};

const MAX_PEN_CELLS: usize = 4096;
/// On a smaller map, looking for a pen would be a noticeable share of the search.
const MIN_MAP_CELLS: u32 = 1 << 20;

/// Whether the start is in a small pen that holds no goal. A diagonal cuts no corner, so the same
/// cells can be reached under every rule of movement.
pub fn is_shut_in(map: &impl Map, start: Position, goals: &[Position]) -> bool {
    let size = map.size();
    if size.cells() < MIN_MAP_CELLS {
        return false;
    }
    let (mut pen, mut waiting) = (HashSet::from([start]), vec![start]);
    while let Some(cell) = waiting.pop() {
        if pen.len() > MAX_PEN_CELLS {
            return false;
        }
        let open = Direction::STRAIGHT
            .into_iter()
            .filter(|&side| !map.is_barred(cell, side))
            .filter_map(|side| cell.step(side))
            .filter(|&next| size.contains(next) && map.cost(next) != WALL);
        waiting.extend(open.filter(|&next| pen.insert(next)));
    }
    !goals.iter().any(|goal| pen.contains(goal))
}

#[cfg(test)]
mod tests {
    use ignatius::{FnMap, Size};

    use super::*;

    #[test]
    fn only_a_closed_pen_without_a_goal_shuts_the_start_in() {
        let (start, inside, outside) = (
            Position::new(0, 0),
            Position::new(8, 8),
            Position::new(99, 99),
        );
        let pen = |door| {
            FnMap::new(Size::new(1024, 1024), move |cell| {
                u8::from(cell.row.max(cell.col) != 9 || cell == door)
            })
        };
        let (shut, open) = (pen(outside), pen(Position::new(9, 4)));
        assert!(is_shut_in(&shut, start, &[outside]));
        assert!(!is_shut_in(&shut, start, &[outside, inside]));
        assert!(!is_shut_in(&open, start, &[outside]));
    }
}
