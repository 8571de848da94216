//! Clears the marks that a flood can reach, so that a short flood's time does not depend on the
//! size of the map.

use super::allowance::Halt;
use super::ground::Ground;
use crate::geometry::Position;
use crate::rectangle::Rectangle;

const BYTES_PER_UNIT: usize = 256;

#[derive(Clone, Copy)]
pub(super) struct Clear {
    /// The first byte that has not been passed.
    byte: u32,
    /// How many of the window's rows are done.
    rows: u16,
}

impl Clear {
    pub(super) const NEW: Self = Self { byte: 0, rows: 0 };

    /// Clears one row, or as many whole rows as it can pay for. True after the last.
    #[inline(always)]
    pub(super) fn advance(&mut self, ground: &mut Ground, window: Rectangle) -> Result<bool, Halt> {
        ground.allowance.spend()?;
        let (size, first, mut last) = (ground.marks.size, window.top_left, window.bottom_right);
        let row = first.row.wrapping_add(self.rows);
        let is_whole = last.col.wrapping_sub(first.col).wrapping_add(1) == size.cols;
        let is_last = is_whole || row >= last.row;
        if !is_whole {
            last.row = row;
        }
        let from = (size.index(Position::new(row, first.col)) / 2).max(self.byte as usize);
        let wanted = (size.index(last) / 2).saturating_sub(from) / BYTES_PER_UNIT;
        let more_units = wanted.min(ground.allowance.0 as usize);
        ground.allowance.0 -= more_units as u32;
        let to = (from + (1 + more_units) * BYTES_PER_UNIT).min(size.index(last) / 2 + 1);
        self.byte = to as u32;
        let is_paid = more_units == wanted;
        self.rows = self.rows.wrapping_add(is_paid.into());
        if let Some(bytes) = ground.marks.bytes.get_mut(from..to) {
            bytes.fill(0);
        }
        Ok(is_paid && is_last)
    }
}
