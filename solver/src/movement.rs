//! The numbers of the built-in rules of movement: the lengths of moves, and the price of turns.

use crate::{Direction, Error, Position};

/// The lengths of a diagonal and of a straight move, for routes that go eight ways.
///
/// A move costs its length times the cell entered. Costs, budgets, charges and limits are then all
/// in these units: divide by [`straight`](Self::straight) for those of the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Diagonal {
    diagonal: u8,
    straight: u8,
}

impl Diagonal {
    /// 99/70, which is within 0.006% of the root of 2.
    pub const DEFAULT: Self = Self::unchecked(99, 70);

    pub(crate) const MAX_LENGTH: u8 = 127;

    /// A diagonal of `diagonal / straight` straight moves.
    ///
    /// # Errors
    /// [`Error::BadDiagonal`] unless the ratio is from 1 to 2, and both numbers from 1 to 127.
    pub const fn new(diagonal: u8, straight: u8) -> Result<Self, Error> {
        let is_in_range = 1 <= straight && straight <= diagonal && diagonal <= Self::MAX_LENGTH;
        match is_in_range && diagonal <= 2 * straight {
            true => Ok(Self { diagonal, straight }),
            false => Err(Error::BadDiagonal { diagonal, straight }),
        }
    }

    pub(crate) const fn unchecked(diagonal: u8, straight: u8) -> Self {
        Self { diagonal, straight }
    }

    /// The same ratio in units of half the size. Only eight ways with turns can take such lengths.
    pub(crate) const fn doubled(self) -> Self {
        let diagonal = self.diagonal.saturating_mul(2);
        Self::unchecked(diagonal, self.straight.saturating_mul(2))
    }

    /// The length of a diagonal move.
    pub const fn diagonal(self) -> u8 {
        self.diagonal
    }

    /// The length of a straight move.
    pub const fn straight(self) -> u8 {
        self.straight
    }
}

/// The numbers of a request's rule of movement.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(4))]
pub(crate) struct Movement {
    /// Without diagonal moves, 2/1: it takes two straight ones to get there.
    pub(crate) lengths: Diagonal,
    pub(crate) has_diagonals: bool,
    pub(crate) has_turns: bool,
    pub(crate) turn_cost: u16,
    pub(crate) heading: Option<Direction>,
}

impl Movement {
    pub(crate) const MAX_TURN_COST: u16 = 10_000;

    pub(crate) const FOUR_WAYS: Self = Self {
        lengths: Diagonal::unchecked(2, 1),
        has_diagonals: false,
        has_turns: false,
        turn_cost: 0,
        heading: None,
    };

    pub(crate) fn length(&self, direction: Direction) -> u32 {
        match direction.is_diagonal() {
            true => self.lengths.diagonal.into(),
            false => self.lengths.straight.into(),
        }
    }

    /// What a route between two cells costs if nothing is in its way and every cell costs 1.
    #[inline]
    pub(crate) fn distance(&self, from: Position, to: Position) -> u32 {
        let (rows, cols) = from.spans(to);
        self.distance_across(rows.into(), cols.into())
    }

    /// The same for cells that are so many rows and columns apart.
    #[inline]
    pub(crate) fn distance_across(&self, rows: u32, cols: u32) -> u32 {
        let straight = u32::from(self.lengths.straight);
        let diagonal = u32::from(self.lengths.diagonal);
        (rows + cols) * straight - rows.min(cols) * (2 * straight - diagonal)
    }

    /// With eight ways, what an eighth of a turn costs.
    pub(crate) fn eighth_turn(&self) -> u32 {
        (u32::from(self.turn_cost) * u32::from(self.lengths.straight)).div_ceil(2)
    }

    /// What it costs to face `direction` after the move `last`, which is `None` at the start.
    pub(crate) fn turning(&self, last: Option<Direction>, direction: Direction) -> u32 {
        let facing = last.or(self.heading).unwrap_or(direction);
        let eighths = eighths_between(facing.bearing(), direction.bearing());
        match self.has_diagonals {
            true => eighths * self.eighth_turn(),
            false => eighths / 2 * u32::from(self.turn_cost),
        }
    }

    /// How many cells from a root a flood with this limit can look: its last cells' neighbours too.
    pub(crate) fn reach(&self, limit: u32) -> u16 {
        let moves = limit / u32::from(self.lengths.straight.max(1));
        moves.saturating_add(1).try_into().unwrap_or(u16::MAX)
    }
}

/// The eighths of the shorter turn from one bearing to another.
#[inline(always)]
pub(crate) fn eighths_between(one: u8, other: u8) -> u32 {
    let eighths = u32::from(one).wrapping_sub(other.into()) % 8;
    eighths.min(8 - eighths)
}

/// Which way a flood spreads: from the ends of routes to their starts, or from a start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spread {
    Inward,
    Outward,
}

impl Spread {
    /// The cell and the direction of the route's move, for a flood's move out of `cell`.
    #[inline(always)]
    pub(crate) fn as_driven(self, cell: Position, direction: Direction) -> (Position, Direction) {
        match self {
            Self::Inward => (cell.wrapping_step(direction), direction.opposite()),
            Self::Outward => (cell, direction),
        }
    }
}
