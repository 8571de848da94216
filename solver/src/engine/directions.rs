//! A set of directions in four bits, so that a cell's neighbours are weighed without a branch
//! for each.

use crate::{Direction, Position};

#[derive(Clone, Copy)]
pub(super) struct Directions(u32);

impl Directions {
    pub(super) const NONE: Self = Self(0);

    /// The moves from `cell` that shorten the Manhattan distance to `target`.
    #[inline(always)]
    pub(super) fn towards(cell: Position, target: Position) -> Self {
        Self::NONE
            .with(Direction::Up, cell.row > target.row)
            .with(Direction::Left, cell.col > target.col)
            .with(Direction::Down, cell.row < target.row)
            .with(Direction::Right, cell.col < target.col)
    }

    #[inline(always)]
    pub(super) fn with(self, direction: Direction, included: bool) -> Self {
        Self(self.0 | (u32::from(included) << direction as u32))
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Those that are also in `other`, and those that are not.
    #[inline(always)]
    pub(super) fn split(self, other: Self) -> (Self, Self) {
        (Self(self.0 & other.0), Self(self.0 & !other.0))
    }

    /// Leaves out the first `count` of [`Direction::ALL`].
    #[inline(always)]
    pub(super) fn skipping(self, count: u8) -> Self {
        Self(self.0 >> (count & 7) << (count & 7))
    }

    /// Takes out the first, in the order of [`Direction::ALL`].
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<Direction> {
        // Two bits for each set: `trailing_zeros` is a library call on a Cortex-M0.
        const FIRST: u32 = 0x1213_1210;
        if self.is_empty() {
            return None;
        }
        let first = Direction::from_bits(FIRST >> (self.0 * 2));
        self.0 &= self.0 - 1;
        Some(first)
    }
}
