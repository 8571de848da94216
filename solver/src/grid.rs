//! Places on a map, and the moves between them.

use core::fmt;

/// A cell's place, with (0,0) at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Position {
    /// Counted from the top.
    pub row: u16,
    /// Counted from the left.
    pub col: u16,
}

impl Position {
    pub(crate) const ORIGIN: Self = Self::new(0, 0);

    /// On no map, as a side has at most 65,535 cells.
    pub(crate) const NOWHERE: Self = Self::new(u16::MAX, u16::MAX);

    /// The cell in `row` and `col`.
    pub const fn new(row: u16, col: u16) -> Self {
        Self { row, col }
    }

    /// The rows plus the columns between two cells.
    pub const fn manhattan(self, other: Self) -> u32 {
        self.row.abs_diff(other.row) as u32 + self.col.abs_diff(other.col) as u32
    }

    /// The neighbour in `direction`, or `None` if its row or column does not fit a `u16`.
    ///
    /// ```
    /// use ignatius::{Direction, Position};
    ///
    /// let cell = Position::new(0, 4);
    /// assert_eq!(cell.step(Direction::Left), Some(Position::new(0, 3)));
    /// assert_eq!(cell.step(Direction::Up), None);
    /// ```
    pub const fn step(self, direction: Direction) -> Option<Self> {
        let neighbour = self.wrapping_step(direction);
        if self.manhattan(neighbour) == 1 {
            Some(neighbour)
        } else {
            None
        }
    }

    /// Off the top or left edge this gives 65,535, which is on no map.
    #[inline(always)]
    pub(crate) const fn wrapping_step(self, direction: Direction) -> Self {
        let (down, right) = direction.offsets();
        Self::new(
            self.row.wrapping_add_signed(down as i16),
            self.col.wrapping_add_signed(right as i16),
        )
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.row, self.col)
    }
}

/// A map's height and width in cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Size {
    /// The height.
    pub rows: u16,
    /// The width.
    pub cols: u16,
}

impl Size {
    /// The most cells that a map may have: 4096x4096.
    pub const MAX_CELLS: u32 = 1 << 24;

    /// A map of `rows` by `cols` cells.
    pub const fn new(rows: u16, cols: u16) -> Self {
        Self { rows, cols }
    }

    /// Rows times columns.
    pub const fn cells(self) -> u32 {
        self.rows as u32 * self.cols as u32
    }

    /// Whether `cell` is on a map of this size.
    #[inline]
    pub const fn contains(self, cell: Position) -> bool {
        cell.row < self.rows && cell.col < self.cols
    }

    #[inline(always)]
    pub(crate) fn spot(self, cell: Position) -> Option<Spot> {
        self.contains(cell).then(|| Spot {
            cell,
            index: self.index(cell),
        })
    }

    /// Whether all four neighbours of `cell` are on the map.
    #[inline(always)]
    pub(crate) fn surrounds(self, cell: Position) -> bool {
        let is_inner =
            |at: u16, side: u16| u32::from(at).wrapping_sub(1) < u32::from(side).saturating_sub(2);
        is_inner(cell.row, self.rows) && is_inner(cell.col, self.cols)
    }

    /// The cell's number, counting row by row.
    #[inline(always)]
    pub(crate) const fn index(self, cell: Position) -> usize {
        (cell.row as usize) * (self.cols as usize) + cell.col as usize
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

/// A cell that is on the map, with its number. It cannot be named outside this crate.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub(crate) cell: Position,
    pub(crate) index: usize,
}

impl Spot {
    /// The neighbour, which must be on the map.
    #[inline(always)]
    pub(crate) fn step(self, direction: Direction, size: Size) -> Self {
        let (down, right) = direction.offsets();
        let offset = isize::from(down) * size.cols as isize + isize::from(right);
        Self {
            cell: self.cell.wrapping_step(direction),
            index: self.index.wrapping_add_signed(offset),
        }
    }

    /// Where its four bits lie in their byte, if bytes hold two cells each.
    #[inline(always)]
    pub(crate) const fn shift(self) -> usize {
        self.index % 2 * 4
    }

    /// Its four bits.
    #[inline(always)]
    pub(crate) fn nibble(self, bytes: &[u8]) -> Option<u8> {
        Some((u32::from(*bytes.get(self.index / 2)?) >> self.shift()) as u8 & 15)
    }
}

/// A move to a neighbouring cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Direction {
    /// To the row before.
    Up,
    /// To the column before.
    Left,
    /// To the next row.
    Down,
    /// To the next column.
    Right,
}

impl Direction {
    pub(crate) const ALL: [Self; 4] = [Self::Up, Self::Left, Self::Down, Self::Right];

    /// The direction whose number is the low two bits.
    #[inline(always)]
    pub(crate) const fn from_bits(bits: u32) -> Self {
        match bits & 3 {
            0 => Self::Up,
            1 => Self::Left,
            2 => Self::Down,
            _ => Self::Right,
        }
    }

    /// The rows down and the columns right.
    #[inline(always)]
    const fn offsets(self) -> (i8, i8) {
        // A signed byte for each direction: a shift is quicker than a load from a table.
        const DOWN: u32 = u32::from_le_bytes([-1i8 as u8, 0, 1, 0]);
        const RIGHT: u32 = u32::from_le_bytes([0, -1i8 as u8, 0, 1]);
        let shift = 8 * self as u32;
        ((DOWN >> shift) as i8, (RIGHT >> shift) as i8)
    }

    #[inline(always)]
    pub(crate) const fn opposite(self) -> Self {
        Self::from_bits(self as u32 ^ 2)
    }
}
