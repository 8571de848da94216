//! A cell as messages name it.

use ignatius::Position;

use crate::map::frame::Point;
use crate::map::grid::Grid;

/// "(3,4)", and on a ROS map "(3,4) at x=0.225m,y=1.5m". Either half can be given back as an argument.
pub fn describe(grid: &Grid, cell: Position) -> String {
    match grid.frame.map(|frame| frame.centre(cell)) {
        Some(Point { x, y }) => format!("{cell} at x={x}m,y={y}m"),
        None => cell.to_string(),
    }
}

/// What to try in place of a cell that is a wall.
pub fn nearest_open(grid: &Grid, wall: Position) -> String {
    match grid.nearest_open_cell(wall) {
        Some(cell) => format!("the nearest open cell is {}", describe(grid, cell)),
        None => "the map has no open cell".into(),
    }
}
