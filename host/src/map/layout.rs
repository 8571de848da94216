//! A grid as the solver sees it, and in the layouts of the solver's own maps.

use ignatius::{BitMap, Direction, Map, Maze, Position, Size, bit_map_words, maze_bytes};

use crate::map::grid::{Grid, cells};

const FITS: &str = "the storage is sized for the grid";

/// The bytes of a [`Maze`].
pub fn maze_walls(grid: &Grid) -> Vec<u8> {
    let mut bytes = vec![0; maze_bytes(grid.size)];
    let mut maze = Maze::lend(grid.size, &mut bytes).expect(FITS);
    for cell in cells(grid.size) {
        for side in [Direction::Right, Direction::Down] {
            maze.set(cell, side, grid.is_barred(cell, side))
                .expect(FITS);
        }
    }
    bytes
}

/// The words of a [`BitMap`], which holds only walls and floor.
pub fn wall_bits(grid: &Grid) -> Vec<u32> {
    let mut words = vec![0; bit_map_words(grid.size)];
    let mut map = BitMap::lend(grid.size, &mut words).expect(FITS);
    for cell in cells(grid.size).filter(|&cell| grid.is_wall(cell)) {
        map.set(cell, true).expect(FITS);
    }
    words
}

impl Map for Grid {
    fn size(&self) -> Size {
        self.size
    }

    fn cost(&self, cell: Position) -> u8 {
        Grid::cost(self, cell)
    }

    fn is_barred(&self, cell: Position, side: Direction) -> bool {
        Grid::is_barred(self, cell, side)
    }
}
