//! Clears only the memory that a flood can reach, so that a short one does not pay for the whole map.

use crate::rectangle::Rectangle;
use crate::slice::{Allowance, Halt, Slice, Sliced};
use crate::{Position, Size};
use core::ops::Range;

/// A unit of work clears 256 words or bytes.
pub(crate) const CLEARED_SHIFT: u32 = 8;

/// So many rows are made ready on each side of the one that needs it, as leaving a loop takes time.
const ROWS_AHEAD: u16 = 3;

/// How far the marks of a window have been cleared.
#[derive(Clone, Copy, Default)]
pub(crate) struct Clear {
    byte: u32,
    row: u16,
}

impl Clear {
    pub(crate) const NEW: Self = Self { byte: 0, row: 0 };

    pub(crate) fn advance(&mut self, window: &Rectangle, slice: &mut Slice) -> Sliced {
        let (first, last, size) = (window.top_left, window.bottom_right, slice.terrain.size);
        // A window that is nearly as wide as the map is cleared in one stretch.
        let is_wide = (size.cols - (last.col - first.col)) >> CLEARED_SHIFT == 0;
        while let row = self.row.max(first.row)
            && row <= last.row
        {
            let last_row = if is_wide { last.row } else { row };
            let from = (size.index(Position::new(row, first.col)) / 2).max(self.byte as usize);
            let end = size.index(Position::new(last_row, last.col)) / 2 + 1;
            let to = from + (slice.allowance).spend_on(end.saturating_sub(from), CLEARED_SHIFT)?;
            let marks = slice.memory.marks.get_mut(from..to);
            marks.unwrap_or_default().fill(0);
            (self.byte, self.row) = (to as u32, if to < end { row } else { last_row + 1 });
        }
        Ok(())
    }
}

/// Makes so many cells of a row ready, from this one on. A unit of work pays for `2^shift` of them.
pub(crate) struct Preparer<'a> {
    pub(crate) shift: u32,
    pub(crate) prepare: &'a mut dyn FnMut(Position, usize),
}

/// The rows of a table that have been made ready. A row is when the search first comes near it.
#[derive(Debug)]
pub(crate) struct Rows {
    /// No cell outside it is made ready, or looked at.
    pub(crate) window: Rectangle,
    pub(crate) ready: Range<u16>,
    /// The cell after the last that was made ready. If the roots change, its row may be left unfinished.
    next: Position,
}

impl Rows {
    pub(crate) const fn new(window: Rectangle) -> Self {
        Self {
            window,
            ready: 0..0,
            next: window.top_left,
        }
    }

    /// The rows whose cells can be expanded, as their neighbours are ready too.
    pub(crate) fn inner(&self) -> Range<u16> {
        let (Range { start, end }, window) = (self.ready.clone(), self.window);
        let (above, below) = (start > window.top_left.row, end <= window.bottom_right.row);
        start + u16::from(above)..end.saturating_sub(below.into())
    }

    /// The numbers of the cells in the ready row with this place among them.
    pub(crate) fn stretch(&self, place: u32, size: Size) -> Option<Range<usize>> {
        let row = self.ready.clone().nth(place as usize)?;
        let index = |col| size.index(Position::new(row, col));
        Some(index(self.window.top_left.col)..index(self.window.bottom_right.col) + 1)
    }

    /// Makes a row of the window an inner one. A flood asks for any other only if its roots have changed.
    pub(crate) fn reach(&mut self, row: u16, by: Preparer, allowance: &mut Allowance) -> Sliced {
        let (window, ready, next) = (self.window, &mut self.ready, &mut self.next);
        let (first, last) = (window.top_left, window.bottom_right);
        let is_in_window = (first.row..=last.row).contains(&row);
        is_in_window.then_some(()).ok_or(Halt::MapChanged)?;
        let top = row.saturating_sub(ROWS_AHEAD).max(first.row);
        let bottom = row.saturating_add(ROWS_AHEAD).min(last.row);
        if ready.start == ready.end {
            *ready = top..top;
        }
        while top < ready.start || ready.end <= bottom {
            let above = ready.start.checked_sub(1).filter(|&row| row >= top);
            let row = above.unwrap_or(ready.end);
            let col = if row == next.row { next.col } else { first.col };
            let cells = allowance.spend_on(usize::from(last.col - col) + 1, by.shift)?;
            (by.prepare)(Position::new(row, col), cells);
            *next = Position::new(row, col + cells as u16);
            if next.col > last.col {
                *ready = ready.start.min(row)..ready.end.max(row + 1);
            }
        }
        Ok(())
    }
}

/// A pass over a list of stretches, such as the ready rows of a table.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pass {
    pub(crate) stretch: u32,
    done: u32,
}

impl Pass {
    /// The next piece of the present stretch, which is at most `most` long.
    pub fn next(&mut self, most: usize, whole: Option<Range<usize>>) -> Option<Range<usize>> {
        let Range { start, end } = whole?;
        let from = start + self.done as usize;
        self.done += most as u32;
        if from + most >= end {
            (self.stretch, self.done) = (self.stretch + 1, 0);
        }
        Some(from..end.min(from + most))
    }
}
