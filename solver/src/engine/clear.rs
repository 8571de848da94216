//! Clears the marks that a flood can reach, so that a short flood's time does not depend on the
//! size of the map.

use super::allowance::Halt;
use super::ground::Ground;
use super::marks::bytes_for_cells;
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

    #[inline(always)]
    pub(super) fn advance(&mut self, ground: &mut Ground, window: Rectangle) -> Result<(), Halt> {
        let cols = u32::from(ground.marks.size.cols);
        let (first, last) = (window.top_left, window.bottom_right);
        let (left, width) = (
            u32::from(first.col),
            u32::from(last.col.wrapping_sub(first.col)) + 1,
        );
        loop {
            ground.allowance.spend()?;
            // Whole rows are one stretch of bytes.
            let row = first.row.wrapping_add(self.rows);
            let last_row = if width == cols { last.row } else { row };
            let from = self.byte.max((u32::from(row) * cols + left) / 2) as usize;
            let to = bytes_for_cells(u32::from(last_row) * cols + left + width);
            let bytes = ground.marks.bytes.get_mut(from..to).unwrap_or_default();
            let more_units = (bytes.len().saturating_sub(1) / BYTES_PER_UNIT) as u32;
            let paid_units = more_units.min(ground.allowance.0);
            ground.allowance.0 -= paid_units;
            let paid = bytes.len().min((1 + paid_units as usize) * BYTES_PER_UNIT);
            bytes.get_mut(..paid).unwrap_or_default().fill(0);
            self.byte = (from + paid) as u32;
            if paid_units == more_units {
                if last_row >= last.row {
                    return Ok(());
                }
                self.rows += 1;
            }
        }
    }
}
