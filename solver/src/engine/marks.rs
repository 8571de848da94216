//! Half a byte of state for each cell: how the flood came there, and whether it is a refill.
//!
//! A cell's link is written once and points to a cell that already has one. The links therefore
//! form trees, whatever the map answers, and following them always ends at a root.

use super::directions::Directions;
use crate::{Direction, Map, Position, Size, WALL};
use core::ops::Range;

const UNSEEN: u8 = 0;
const ROOT: u8 = 1;
/// Set in a link whose low two bits are the direction in which the flood entered.
const ENTERED: u8 = 4;
const LINK_BITS: u8 = 7;
/// Set only after a flood has ended.
const REFILL: u8 = 8;

/// Where a cell stands in the trees.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Link {
    Unseen,
    Root,
    /// The next cell on the way to the root lies in this direction.
    Parent(Direction),
}

pub(crate) struct Marks<'a> {
    bytes: &'a mut [u8],
    size: Size,
}

impl<'a> Marks<'a> {
    #[inline(always)]
    pub(crate) fn new(bytes: &'a mut [u8], size: Size) -> Self {
        Self { bytes, size }
    }

    #[inline(always)]
    pub(crate) fn size(&self) -> Size {
        self.size
    }

    /// The bytes that the marks of so many cells take.
    pub(crate) const fn bytes_for(cells: u32) -> usize {
        cells.div_ceil(2) as usize
    }

    /// The cells whose marks fit so many bytes.
    pub(crate) fn cells_in(bytes: usize) -> u32 {
        bytes.min(Self::bytes_for(Size::MAX_CELLS)) as u32 * 2
    }

    pub(crate) fn max_cells(&self) -> u32 {
        Self::cells_in(self.bytes.len())
    }

    #[inline(always)]
    pub(super) fn bytes(&mut self) -> &mut [u8] {
        self.bytes
    }

    /// The bytes that hold the marks of these rows.
    pub(super) fn bytes_of_rows(&self, rows: Range<u32>) -> Range<u32> {
        let cols = u32::from(self.size.cols);
        rows.start * cols / 2..(rows.end * cols).div_ceil(2)
    }

    pub(super) fn clear(&mut self, bytes: Range<u32>) {
        if let Some(bytes) = self.bytes.get_mut(bytes.start as usize..bytes.end as usize) {
            bytes.fill(0);
        }
    }

    /// A cell off the map is unseen.
    #[inline]
    pub(crate) fn link(&self, cell: Position) -> Link {
        Link::read(self.bytes, self.size, cell)
    }

    #[inline]
    pub(crate) fn is_refill(&self, cell: Position) -> bool {
        nibble(self.bytes, self.size.index(cell)) & REFILL != 0
    }

    pub(crate) fn flag_refill(&mut self, cell: Position) {
        self.set(cell, REFILL);
    }

    pub(super) fn set_root(&mut self, cell: Position) {
        self.set(cell, ROOT);
    }

    #[inline(always)]
    pub(super) fn set_entered(&mut self, cell: Position, direction: Direction) {
        self.set(cell, ENTERED | direction as u8);
    }

    #[inline(always)]
    fn set(&mut self, cell: Position, bits: u8) {
        let index = self.size.index(cell);
        if let Some(pair) = self.bytes.get_mut(index / 2) {
            *pair |= bits << (index % 2 * 4);
        }
    }

    /// The neighbours that the flood has yet to enter and can.
    #[inline(always)]
    pub(super) fn openings(&self, map: &(impl Map + ?Sized), cell: Position) -> Directions {
        self.neighbours(cell, |_, neighbour, mark| {
            (mark == UNSEEN) & (map.cost(neighbour) != WALL)
        })
    }

    /// The neighbours that the flood entered from `cell`.
    #[inline(always)]
    pub(super) fn children(&self, cell: Position) -> Directions {
        self.neighbours(cell, |direction, _, mark| mark == ENTERED | direction as u8)
    }

    #[inline(always)]
    fn neighbours(
        &self,
        cell: Position,
        wanted: impl Fn(Direction, Position, u8) -> bool,
    ) -> Directions {
        let mut found = Directions::NONE;
        if !self.size.contains(cell) {
            return found;
        }
        let index = self.size.index(cell);
        let cols = usize::from(self.size.cols);
        macro_rules! weigh {
            ($direction:expr, $on_map:expr, $index:expr) => {
                if $on_map {
                    let mark = nibble(self.bytes, $index);
                    found = found.with(
                        $direction,
                        wanted($direction, cell.wrapping_step($direction), mark),
                    );
                }
            };
        }
        weigh!(Direction::Up, cell.row > 0, index - cols);
        weigh!(Direction::Left, cell.col > 0, index - 1);
        weigh!(Direction::Down, cell.row + 1 < self.size.rows, index + cols);
        weigh!(Direction::Right, cell.col + 1 < self.size.cols, index + 1);
        found
    }
}

impl Link {
    /// The link of `cell` in the marks of a map of `size`.
    #[inline]
    pub(crate) fn read(marks: &[u8], size: Size, cell: Position) -> Self {
        if !size.contains(cell) {
            return Self::Unseen;
        }
        match nibble(marks, size.index(cell)) & LINK_BITS {
            UNSEEN => Self::Unseen,
            ROOT => Self::Root,
            entered => Self::Parent(Direction::from_bits(entered.into()).opposite()),
        }
    }
}

#[inline(always)]
fn nibble(bytes: &[u8], index: usize) -> u8 {
    match bytes.get(index / 2) {
        Some(pair) => (pair >> (index % 2 * 4)) & 15,
        None => ROOT,
    }
}
