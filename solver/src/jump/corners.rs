//! What a jump search keeps where a flood has its marks: a *closed* bit for each cell, and after
//! those bits, a record of each corner at which routes turn.

use crate::geometry::{Position, Size};

const BYTES_CLEARED_PER_UNIT: usize = 256;

/// The first corner is the goal, where the search begins.
pub(super) const ROOT: u16 = 0;

#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub(super) cell: Position,
    /// The number of the corner before it.
    pub(super) parent: u16,
}

/// Its row, column and parent, each with its low byte first.
type Record = [u8; 6];

pub(super) struct Corners<'a> {
    closed: &'a mut [u8],
    records: &'a mut [u8],
    cols: usize,
}

impl<'a> Corners<'a> {
    #[inline(always)]
    pub(super) fn new(marks: &'a mut [u8], size: Size) -> Option<Self> {
        let (closed, records) = marks.split_at_mut_checked(size.cells().div_ceil(8) as usize)?;
        let cols = size.cols.into();
        Some(Self {
            closed,
            records,
            cols,
        })
    }

    /// The units of work that it takes to clear the closed bits.
    #[inline(always)]
    pub(super) fn units_to_clear(&self) -> usize {
        self.closed.len().div_ceil(BYTES_CLEARED_PER_UNIT)
    }

    /// Does those of the units from `first` up to `end`.
    #[inline(always)]
    pub(super) fn clear(&mut self, first: usize, end: usize) {
        let end = self.closed.len().min(end * BYTES_CLEARED_PER_UNIT);
        if let Some(bytes) = self.closed.get_mut(first * BYTES_CLEARED_PER_UNIT..end) {
            bytes.fill(0);
        }
    }

    #[inline(always)]
    pub(super) fn is_closed(&self, row: usize, col: usize) -> bool {
        let index = row * self.cols + col;
        let is_set = |&byte| u32::from(byte) >> (index % 8) & 1 != 0;
        self.closed.get(index / 8).is_none_or(is_set)
    }

    /// False if the cell was closed before.
    #[inline(always)]
    pub(super) fn close(&mut self, row: usize, col: usize) -> bool {
        let index = row * self.cols + col;
        self.closed.get_mut(index / 8).is_some_and(|byte| {
            let before = *byte;
            *byte |= 1 << (index % 8);
            *byte != before
        })
    }

    #[inline(always)]
    pub(super) fn get(&self, number: u16) -> Option<Corner> {
        let record: &Record = self.records.get(offset(number)..)?.first_chunk()?;
        let field = |at: usize| u16::from_le_bytes([record[at], record[at + 1]]);
        Some(Corner {
            cell: Position::new(field(0), field(2)),
            parent: field(4),
        })
    }

    /// `None` if there is no room.
    #[inline(always)]
    pub(super) fn set(&mut self, number: u16, Corner { cell, parent }: Corner) -> Option<()> {
        let record: &mut Record = self.records.get_mut(offset(number)..)?.first_chunk_mut()?;
        [record[0], record[1]] = cell.row.to_le_bytes();
        [record[2], record[3]] = cell.col.to_le_bytes();
        [record[4], record[5]] = parent.to_le_bytes();
        Some(())
    }
}

#[inline(always)]
fn offset(number: u16) -> usize {
    usize::from(number) * size_of::<Record>()
}
