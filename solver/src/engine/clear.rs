//! Clears the marks that a flood can reach, so that a short flood's time does not depend on the
//! size of the map.

use super::allowance::Halt;
use super::ground::Ground;

use crate::rectangle::Rectangle;

const BYTES_PER_UNIT: usize = 256;

#[derive(Clone, Copy)]
pub(super) struct Clear {
    /// The first byte that has not been passed.
    byte: u32,
}

impl Clear {
    pub(super) const NEW: Self = Self { byte: 0 };

    /// Clears all from the window's first cell to its last, which is one stretch of bytes.
    #[inline(always)]
    pub(super) fn stretch(&mut self, ground: &mut Ground, window: Rectangle) -> Result<(), Halt> {
        let size = ground.marks.size;
        let from = (size.index(window.top_left) / 2).max(self.byte as usize);
        let to = size.index(window.bottom_right) / 2 + 1;
        let left = to.saturating_sub(from);
        let wanted = left.div_ceil(BYTES_PER_UNIT);
        let units = wanted.min(ground.allowance.0 as usize);
        ground.allowance.0 -= units as u32;
        let to = from + left.min(units * BYTES_PER_UNIT);
        self.byte = to as u32;
        if let Some(bytes) = ground.marks.bytes.get_mut(from..to) {
            bytes.fill(0);
        }
        if units == wanted {
            Ok(())
        } else {
            Err(Halt::Pending)
        }
    }

    /// Clears the window alone, row by row.
    pub(super) fn rows(&mut self, ground: &mut Ground, window: Rectangle) -> Result<(), Halt> {
        let size = ground.marks.size;
        let passed = (2 * self.byte).checked_div(size.cols.into()).unwrap_or(0);
        let first = window.top_left.row.max(passed.saturating_sub(1) as u16);
        for row in first..window.bottom_right.row.saturating_add(1) {
            let mut one_row = window;
            (one_row.top_left.row, one_row.bottom_right.row) = (row, row);
            self.stretch(ground, one_row)?;
        }
        Ok(())
    }
}
