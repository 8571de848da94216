//! A rectangle of the map's bytes, and the gaps of its cells.

use crate::{Map, Position, Size, WALL};
use core::ops::Range;

/// Stands for every squared gap that is too large for a byte.
pub(super) const FAR: u8 = u8::MAX;

/// A rectangle of cells, in the bytes of a map of `size`.
pub(super) struct Area<'a> {
    bytes: &'a mut [u8],
    size: Size,
    rows: Range<usize>,
    cols: Range<usize>,
}

impl<'a> Area<'a> {
    /// The cells that are at most `reach` rows and columns from `cell`.
    pub(super) fn around(cell: Position, reach: usize, bytes: &'a mut [u8], size: Size) -> Self {
        let span = |at: usize, side: u16| within(at..at + 1, reach, 0..side.into());
        Self {
            bytes,
            size,
            rows: span(cell.row.into(), size.rows),
            cols: span(cell.col.into(), size.cols),
        }
    }

    /// The byte of `cell`, or `FAR` if that is outside this area.
    pub(super) fn get(&self, cell: Position) -> u8 {
        match self.rows.contains(&cell.row.into()) && self.cols.contains(&cell.col.into()) {
            true => *self.bytes.get(self.size.index(cell)).unwrap_or(&FAR),
            false => FAR,
        }
    }

    /// Replaces the byte of each cell.
    pub(super) fn rewrite(&mut self, mut new: impl FnMut(Position, u8) -> u8) {
        for row in self.rows.clone() {
            let first = row * usize::from(self.size.cols);
            let cells = first + self.cols.start..first + self.cols.end;
            let mut cell = Position::new(row as u16, self.cols.start as u16);
            for byte in self.bytes.get_mut(cells).unwrap_or_default() {
                *byte = new(cell, *byte);
                cell.col += 1;
            }
        }
    }

    /// As [`Self::rewrite`], but slower, as `new` can also read the bytes that are already replaced.
    pub(super) fn sweep(&mut self, mut new: impl FnMut(&Self, Position, u8) -> u8) {
        for row in self.rows.clone() {
            for col in self.cols.clone() {
                let index = row * usize::from(self.size.cols) + col;
                if let Some(&old) = self.bytes.get(index) {
                    self.bytes[index] = new(self, Position::new(row as u16, col as u16), old);
                }
            }
        }
    }

    /// Lowers the byte of each cell to its squared gap plus one, which [`measured`] reads. So a byte
    /// that is `WALL` stays so. Only the walls within `reach` count.
    ///
    /// In each row that is near enough, only the wall nearest to a column can matter to that column.
    /// So each cell of the ground is read once, and dense walls take no longer than a few.
    pub(super) fn measure(&mut self, ground: &impl Map, reach: usize) {
        let (height, width) = (usize::from(self.size.rows), usize::from(self.size.cols));
        for row in within(self.rows.clone(), reach, 0..height) {
            let is_wall = |&col: &usize| ground.cost(Position::new(row as u16, col as u16)) == WALL;
            let mut walls = within(self.cols.clone(), reach, 0..width).filter(is_wall);
            let Some(mut nearest) = walls.next() else {
                continue;
            };
            let mut next = walls.next();
            let rows_in_reach = within(row..row + 1, reach, self.rows.clone());
            for col in self.cols.clone() {
                while let Some(wall) = next.filter(|it| it.abs_diff(col) < nearest.abs_diff(col)) {
                    (nearest, next) = (wall, walls.next());
                }
                if nearest.abs_diff(col) > reach {
                    continue;
                }
                let across = 1 + squared_gap(nearest, col);
                for other in rows_in_reach.clone() {
                    let gap = across + squared_gap(other, row);
                    if let Some(byte) = self.bytes.get_mut(other * width + col)
                        && gap < u32::from(*byte)
                    {
                        *byte = gap as u8;
                    }
                }
            }
        }
    }
}

/// The squared gap for which [`Area::measure`] wrote `byte`.
pub(super) fn measured(byte: u8) -> u32 {
    let gap = byte.wrapping_sub(1).into();
    if byte == FAR { u32::MAX } else { gap }
}

/// The square of the gap between two cells.
pub(super) fn gap_between(one: Position, other: Position) -> u32 {
    squared_gap(one.row.into(), other.row.into()) + squared_gap(one.col.into(), other.col.into())
}

/// The same for two rows, or two columns.
fn squared_gap(one: usize, other: usize) -> u32 {
    (one.abs_diff(other).saturating_sub(1) as u32).pow(2)
}

/// The part of `bounds` that is within `reach` of `span`.
fn within(span: Range<usize>, reach: usize, bounds: Range<usize>) -> Range<usize> {
    span.start.saturating_sub(reach).max(bounds.start)..(span.end + reach).min(bounds.end)
}
