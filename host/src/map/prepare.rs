//! Preparing a map: unknown space, then shrinking, then clearance. Each step is linear in the map's size.

use ignatius::{Position, Size, WALL};

use crate::map::frame::Frame;
use crate::map::grid::{Grid, Markers, cells, tidy};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unknown {
    Wall,
    Free,
}

#[derive(Clone, Copy, Debug)]
pub struct Preparation {
    pub unknown: Unknown,
    pub shrink: u32,
    pub clearance: u32,
}

pub struct Prepared {
    pub grid: Grid,
    /// The step that made each cell a wall, row by row.
    made_by: Vec<Option<WallMaker>>,
    steps: Preparation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum WallMaker {
    Unknown,
    Shrink,
    Clearance,
}

impl Preparation {
    pub fn apply(self, mut grid: Grid) -> Prepared {
        let mut made_by = vec![None; grid.costs.len()];
        let unknown = std::mem::take(&mut grid.unknown);
        for (index, _) in unknown.iter().enumerate().filter(|(_, unknown)| **unknown) {
            match self.unknown {
                Unknown::Wall => made_by[index] = Some(WallMaker::Unknown),
                Unknown::Free => grid.costs[index] = 1,
            }
        }
        let mut prepared = Prepared {
            grid,
            made_by,
            steps: self,
        };
        if self.shrink > 1 {
            // No side is longer than this, so a larger block gives the same single cell.
            prepared.shrink(self.shrink.try_into().unwrap_or(u16::MAX));
        }
        if self.clearance > 0 {
            prepared.widen_walls(self.clearance);
        }
        prepared
    }
}

impl Prepared {
    /// "is a wall", and which step made it one if the map's file did not.
    pub fn describe_wall(&self, cell: Position) -> String {
        let Preparation {
            shrink, clearance, ..
        } = self.steps;
        let how = match self.made_by[self.grid.index(cell)] {
            None => return "is a wall".into(),
            Some(WallMaker::Unknown) => "it is unknown space, which --unknown free opens".into(),
            Some(WallMaker::Shrink) => format!("--shrink {shrink} merged it with a wall"),
            Some(WallMaker::Clearance) => {
                format!("--clearance {clearance} closes cells this near to a wall")
            }
        };
        format!("is a wall made by the preparation ({how})")
    }

    /// A remark for a goal that is cut off: the walls in the way may not be the file's own.
    pub fn describe_narrowing(&self) -> String {
        let makers = [
            (WallMaker::Unknown, "--unknown wall"),
            (WallMaker::Shrink, "--shrink"),
            (WallMaker::Clearance, "--clearance"),
        ];
        let used = makers
            .iter()
            .filter(|(maker, _)| self.made_by.contains(&Some(*maker)));
        let flags: Vec<&str> = used.map(|(_, flag)| *flag).collect();
        if flags.is_empty() {
            return String::new();
        }
        format!(
            ", perhaps by those that the preparation made ({})",
            flags.join(", ")
        )
    }

    fn shrink(&mut self, block: u16) {
        let old = &self.grid;
        let size = Size::new(old.size.rows.div_ceil(block), old.size.cols.div_ceil(block));
        let moved = |cell: Position| Position::new(cell.row / block, cell.col / block);
        let all_moved = |cells: &[Position]| {
            let mut cells = cells.iter().copied().map(moved).collect();
            tidy(&mut cells);
            cells
        };
        let mut grid = Grid {
            markers: Markers {
                start: old.markers.start.map(moved),
                goals: all_moved(&old.markers.goals),
                refills: all_moved(&old.markers.refills),
            },
            frame: old.frame.map(|frame| Frame {
                pixels_per_cell: block,
                ..frame
            }),
            timer: old.timer,
            ..Grid::new(size, vec![WALL; size.cells() as usize])
        };
        let mut has_wall = vec![false; grid.costs.len()];
        let mut all_unknown = vec![true; grid.costs.len()];
        for ((cell, &cost), made_by) in cells(old.size).zip(&old.costs).zip(&self.made_by) {
            let index = grid.index(moved(cell));
            grid.costs[index] = grid.costs[index].max(cost);
            has_wall[index] |= cost == WALL;
            all_unknown[index] &= made_by.is_some();
        }
        self.made_by = all_unknown
            .iter()
            .map(|unknown| unknown.then_some(WallMaker::Unknown))
            .collect();
        for (index, cost) in grid.costs.iter_mut().enumerate() {
            if has_wall[index] && *cost != WALL {
                *cost = WALL;
                self.made_by[index] = Some(WallMaker::Shrink);
            }
        }
        self.grid = grid;
    }

    /// A square is a row's reach followed by a column's, and each of those is one sweep in either direction.
    fn widen_walls(&mut self, reach: u32) {
        let cols = self.grid.cols();
        let mut near_in_row = vec![false; self.grid.costs.len()];
        for (costs, near) in self.grid.rows().zip(near_in_row.chunks_mut(cols)) {
            let (mut rightwards, mut leftwards) = (Shadow::default(), Shadow::default());
            for (col, mirrored) in (0..cols).zip((0..cols).rev()) {
                near[col] |= rightwards.covers(costs[col] == WALL, reach);
                near[mirrored] |= leftwards.covers(costs[mirrored] == WALL, reach);
            }
        }
        let mut sweep = |rows: &mut dyn Iterator<Item = usize>| {
            let mut shadows = vec![Shadow::default(); cols];
            for row in rows {
                for (index, shadow) in (row * cols..).zip(&mut shadows) {
                    if shadow.covers(near_in_row[index], reach) && self.grid.costs[index] != WALL {
                        self.grid.costs[index] = WALL;
                        self.made_by[index] = Some(WallMaker::Clearance);
                    }
                }
            }
        };
        let rows = 0..near_in_row.len() / cols;
        sweep(&mut rows.clone());
        sweep(&mut rows.rev());
    }
}

/// How many more cells of a sweep the last wall covers.
#[derive(Clone, Copy, Default)]
struct Shadow(u32);

impl Shadow {
    fn covers(&mut self, wall: bool, reach: u32) -> bool {
        let covered = wall || self.0 > 0;
        self.0 = if wall {
            reach
        } else {
            self.0.saturating_sub(1)
        };
        covered
    }
}
