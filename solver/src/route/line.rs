//! The check of a straight line between the centres of two cells.

use super::moves::{Prices, spans, towards};
use super::shaping::Check;
use crate::geometry::Position;
use crate::movement::Movement;

/// Visits each cell that the line enters, with whole numbers only.
///
/// The line crosses its border number `i` between rows after `(2i + 1) / (2 rows)` of its length,
/// and its border number `j` between columns after `(2j + 1) / (2 cols)`. Whichever comes first is
/// the next move. If they come together, the line goes through a corner, and that is a diagonal move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line {
    cell: Position,
    to: Position,
    rows: i32,
    cols: i32,
    /// `(2i + 1) cols - (2j + 1) rows`, which is below 0 if a border between rows comes next.
    balance: i32,
    /// The most that a cell on it may cost.
    limit: u8,
}

impl Line {
    pub(super) fn new(from: Position, to: Position, limit: u8) -> Self {
        let (rows, cols) = spans(from, to);
        let (rows, cols) = (i32::from(rows), i32::from(cols));
        Self {
            cell: from,
            to,
            rows,
            cols,
            balance: cols - rows,
            limit,
        }
    }

    /// Does one unit of work.
    pub(super) fn check(&mut self, map: &dyn Prices) -> Check {
        let (balance, mut aim) = (self.balance, self.cell);
        if balance <= 0 {
            aim.row = self.to.row;
            self.balance += 2 * self.cols;
        }
        if balance >= 0 {
            aim.col = self.to.col;
            self.balance -= 2 * self.rows;
        }
        let Some(direction) = towards(self.cell, aim) else {
            return Check::Passed;
        };
        // Under any rule a line may go wherever single moves may, diagonal ones too.
        let rule = Movement::FOUR_WAYS;
        let most = rule.length(direction) * u32::from(self.limit);
        if map
            .of_move(&rule, self.cell, None, direction)
            .is_none_or(|price| price > most)
        {
            return Check::Failed;
        }
        self.cell = self.cell.wrapping_step(direction);
        Check::Unfinished
    }

    /// Does the whole check at once.
    pub(super) fn is_clear(mut self, map: &dyn Prices) -> bool {
        loop {
            match self.check(map) {
                Check::Unfinished => {}
                result => return result == Check::Passed,
            }
        }
    }
}
