//! The moves of a flood, and sets of them.

use crate::geometry::Direction;

/// A move by its number, from 0 to 7. A move to a neighbour has the number of its direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Move(pub(super) u8);

impl Move {
    #[inline(always)]
    pub(super) const fn to(direction: Direction) -> Self {
        Self(direction as u8)
    }

    #[inline(always)]
    pub(crate) const fn direction(self) -> Direction {
        Direction::from_number(self.0 as u32)
    }
}

/// A set of moves, with a bit for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Moves(pub(super) u8);

impl Moves {
    pub(super) const NONE: Self = Self(0);
    pub(super) const STRAIGHT: Self = Self::first(4);

    /// Those whose numbers are below `count`.
    #[inline(always)]
    pub(super) const fn first(count: u8) -> Self {
        Self(((1_u32 << count) - 1) as u8)
    }

    #[inline(always)]
    pub(super) const fn with(self, one: Move) -> Self {
        Self(self.0 | 1 << (one.0 % 8))
    }

    #[inline(always)]
    pub(super) const fn without(self, one: Move) -> Self {
        Self(self.0 & !Self::NONE.with(one).0)
    }

    #[inline(always)]
    pub(super) const fn contains(self, one: Move) -> bool {
        self.0 & Self::NONE.with(one).0 != 0
    }

    /// Those with higher numbers than `one`.
    #[inline(always)]
    pub(super) const fn after(self, one: Move) -> Self {
        Self(self.0 & !Self::first(one.0 % 8 + 1).0)
    }

    #[inline(always)]
    pub(super) fn iter(self) -> impl Iterator<Item = Move> {
        // A Cortex-M0 has no instruction that finds the lowest bit.
        let (mut bits, mut number) = (u32::from(self.0), 0_u32);
        core::iter::from_fn(move || {
            while bits != 0 {
                let is_included = bits & 1 != 0;
                (bits, number) = (bits >> 1, number + 1);
                if is_included {
                    return Some(Move((number - 1) as u8));
                }
            }
            None
        })
    }
}
