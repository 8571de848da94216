//! The searches to beat, each written as one would for speed with memory to spare. They keep
//! their memory between searches, and take one start and one goal.

mod buckets;
mod heap;

pub use buckets::PlainBuckets;
pub use heap::FlatHeap;

/// Row, then column.
type Cell = (usize, usize);

/// A map, with a cost for each cell and 0 for a wall, and the two ends of a route.
#[derive(Clone, Copy)]
pub struct Trip<'a> {
    pub rows: usize,
    pub cols: usize,
    pub costs: &'a [u8],
    pub start: Cell,
    pub goal: Cell,
}

/// The rows down and the columns right of each move, by its number. The number 0 is no move.
const MOVES: [(isize, isize); 9] = [
    (0, 0),
    (-1, 0),
    (0, -1),
    (1, 0),
    (0, 1),
    (-1, -1),
    (-1, 1),
    (1, -1),
    (1, 1),
];

impl Trip<'_> {
    #[inline(always)]
    fn index(&self, (row, col): Cell) -> usize {
        row * self.cols + col
    }

    /// Calls `visit` with the index, the cell and the move's number, for each of four neighbours
    /// that is on the map.
    #[inline(always)]
    fn each_side(&self, (row, col): Cell, mut visit: impl FnMut(usize, Cell, u8)) {
        let index = self.index((row, col));
        if row > 0 {
            visit(index - self.cols, (row - 1, col), 1);
        }
        if col > 0 {
            visit(index - 1, (row, col - 1), 2);
        }
        if row + 1 < self.rows {
            visit(index + self.cols, (row + 1, col), 3);
        }
        if col + 1 < self.cols {
            visit(index + 1, (row, col + 1), 4);
        }
    }
}
