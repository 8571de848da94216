//! A set of directions in one word, so that a cell's neighbours are weighed without a branch for
//! each. Every direction has four bits, like a neighbour's mark, and uses the lowest.

use super::ON_DESKTOP;
use crate::{Direction, Position};

#[derive(Clone, Copy)]
pub(super) struct Directions(u32);

impl Directions {
    pub(super) const NONE: Self = Self(0);

    /// The directions whose four bits in `word` have the lowest clear.
    #[inline(always)]
    pub(super) fn where_clear(word: u32) -> Self {
        Self(!word & 0x1111)
    }

    #[inline(always)]
    pub(super) fn from_fn(includes: impl Fn(Direction) -> bool) -> Self {
        Direction::STRAIGHT
            .into_iter()
            .fold(Self::NONE, |set, direction| {
                set.with(direction, includes(direction))
            })
    }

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
        Self(self.0 | (u32::from(included) << (4 * direction as u32)))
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

    /// Leaves out the first `count` of [`Direction::STRAIGHT`].
    #[inline(always)]
    pub(super) fn skipping(self, count: u8) -> Self {
        Self(self.0 & u32::MAX.wrapping_shl(4 * u32::from(count)))
    }

    /// Takes out the first, in the order of [`Direction::STRAIGHT`].
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<Direction> {
        if self.is_empty() {
            return None;
        }
        let (all, rest) = (self.0, self.0 & (self.0 - 1));
        self.0 = rest;
        // A Cortex-M0 would call a routine for `trailing_zeros`, but can multiply.
        let number = if ON_DESKTOP {
            all.trailing_zeros() / 4
        } else {
            ((all ^ rest) * 0x0123) >> 12
        };
        Some(Direction::from_number(number % 4))
    }
}
