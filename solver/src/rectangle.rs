//! The least rectangle round some cells.

use crate::{Position, Size};

/// Aligned, it is copied without linking a routine for that.
#[derive(Clone, Copy, Debug)]
#[repr(align(4))]
pub(crate) struct Rectangle {
    pub(crate) top_left: Position,
    pub(crate) bottom_right: Position,
}

impl Rectangle {
    const fn new(top_left: Position, bottom_right: Position) -> Self {
        Self {
            top_left,
            bottom_right,
        }
    }

    pub(crate) const fn of_cell(cell: Position) -> Self {
        Self::new(cell, cell)
    }

    /// The map must have a cell.
    pub(crate) const fn of_map(size: Size) -> Self {
        let last = Position::new(size.rows.wrapping_sub(1), size.cols.wrapping_sub(1));
        Self::new(Position::ORIGIN, last)
    }

    pub(crate) fn include(&mut self, cell: Position) {
        let (first, last) = (self.top_left, self.bottom_right);
        self.top_left = Position::new(first.row.min(cell.row), first.col.min(cell.col));
        self.bottom_right = Position::new(last.row.max(cell.row), last.col.max(cell.col));
    }

    /// Larger by `cells` on each side, but still on a map of `size`.
    pub(crate) fn grown(self, cells: u16, size: Size) -> Self {
        let first = self.top_left.along(Position::ORIGIN, cells);
        let last = self.bottom_right.along(Position::NOWHERE, cells);
        let map = Self::of_map(size);
        Self::new(map.closest_to(first), map.closest_to(last))
    }

    /// The cell inside that is closest to `cell`.
    pub(crate) fn closest_to(self, cell: Position) -> Position {
        let row = cell.row.max(self.top_left.row).min(self.bottom_right.row);
        let col = cell.col.max(self.top_left.col).min(self.bottom_right.col);
        Position::new(row, col)
    }

    pub(crate) fn contains(self, cell: Position) -> bool {
        self.closest_to(cell) == cell
    }

    /// Row by row.
    pub(crate) fn cells(self) -> impl Iterator<Item = Position> {
        let (first, last) = (self.top_left, self.bottom_right);
        let row = move |row| (first.col..=last.col).map(move |col| Position::new(row, col));
        (first.row..=last.row).flat_map(row)
    }
}
