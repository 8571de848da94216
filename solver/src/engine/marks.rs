//! Half a byte of state for each cell: how the flood came there, and whether it is a refill.
//!
//! A cell's link is written once and points to a cell that already has one. The links therefore
//! form trees, whatever the map answers, and following them always ends at a root.

use super::directions::Directions;
use crate::geometry::Spot;
use crate::{Direction, Position, Size};

#[derive(Clone, Copy)]
pub(crate) struct Mark(u8);

/// Where a cell stands in the trees.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Link {
    Unseen,
    Root,
    /// The next cell on the way to the root lies in this direction.
    Parent(Direction),
}

impl Mark {
    pub(crate) const UNSEEN: Self = Self(0);
    pub(super) const ROOT: Self = Self(1);
    /// Set where the low two bits are the direction in which the flood entered.
    const ENTERED: u8 = 4;
    /// Added only after a flood has ended.
    pub(crate) const REFILL: Self = Self(8);

    #[inline(always)]
    pub(super) fn entered(direction: Direction) -> Self {
        Self(Self::ENTERED | direction as u8)
    }

    /// The mark of `cell` among those of a map of `size`. A cell off the map is unseen.
    #[inline(always)]
    pub(crate) fn read(marks: &[u8], size: Size, cell: Position) -> Self {
        Self(
            size.spot(cell)
                .and_then(|spot| spot.nibble(marks))
                .unwrap_or(0),
        )
    }

    #[inline(always)]
    pub(crate) fn link(self) -> Link {
        if self.0 & Self::ENTERED != 0 {
            Link::Parent(Direction::from_number(u32::from(self.0) % 4).opposite())
        } else if self.0 & Self::ROOT.0 != 0 {
            Link::Root
        } else {
            Link::Unseen
        }
    }

    #[inline(always)]
    pub(crate) fn is_refill(self) -> bool {
        self.0 & Self::REFILL.0 != 0
    }
}

pub(crate) struct Marks<'a> {
    bytes: &'a mut [u8],
    size: Size,
}

impl<'a> Marks<'a> {
    /// The bytes that the marks of so many cells take.
    pub(crate) const fn bytes_for(cells: u32) -> usize {
        cells.div_ceil(2) as usize
    }

    /// The cells whose marks fit so many bytes.
    #[inline]
    pub(crate) fn cells_in(bytes: usize) -> u32 {
        bytes.min(Self::bytes_for(Size::MAX_CELLS)) as u32 * 2
    }

    #[inline(always)]
    pub(crate) fn new(bytes: &'a mut [u8], size: Size) -> Self {
        Self { bytes, size }
    }

    #[inline(always)]
    pub(crate) fn size(&self) -> Size {
        self.size
    }

    pub(crate) fn max_cells(&self) -> u32 {
        Self::cells_in(self.bytes.len())
    }

    /// Keeps only the bytes of this map, so that what a larger one left behind is never read.
    #[inline(never)]
    pub(super) fn trim(&mut self) {
        let bytes = core::mem::take(&mut self.bytes);
        self.bytes = bytes
            .get_mut(..Self::bytes_for(self.size.cells()))
            .unwrap_or_default();
    }

    #[inline(always)]
    pub(super) fn bytes(&mut self) -> &mut [u8] {
        self.bytes
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub(crate) fn get(&self, cell: Position) -> Mark {
        Mark::read(self.bytes, self.size, cell)
    }

    #[inline(always)]
    pub(super) fn at(&self, spot: Spot) -> Mark {
        Mark(spot.nibble(self.bytes).unwrap_or(0))
    }

    /// Adds to the mark of a cell, if that is on the map.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub(crate) fn add(&mut self, cell: Position, mark: Mark) {
        if let Some(spot) = self.size.spot(cell) {
            self.add_at(spot, mark);
        }
    }

    #[inline(always)]
    pub(super) fn add_at(&mut self, spot: Spot, mark: Mark) {
        if let Some(pair) = self.bytes.get_mut(spot.index / 2) {
            *pair |= (u32::from(mark.0) << spot.shift()) as u8;
        }
    }

    /// The marks round a cell that is on the map.
    #[inline(always)]
    pub(super) fn around_spot(&self, spot: Spot) -> Around {
        const ROOTS: u32 = 0x11;
        let byte = |at: isize| {
            self.bytes
                .get(at as usize)
                .map_or(ROOTS, |&byte| u32::from(byte))
        };
        // Cells as far before this one as after it lie in the same half of their bytes.
        let pair = |apart: isize| {
            let first = spot.index as isize - apart;
            let bytes = byte(first >> 1) | (byte((first >> 1) + apart) << 8);
            (bytes >> ((first & 1) * 4)) & 0x0F0F
        };
        Around(pair(self.size.cols as isize) | (pair(1) << 4))
    }

    #[inline(never)]
    pub(super) fn around(&self, cell: Position) -> Around {
        self.around_spot(Spot {
            cell,
            index: self.size.index(cell),
        })
    }
}

/// Four neighbours' marks, in the order of [`Direction::STRAIGHT`]. No edge is checked: past one, the
/// mark is that of some other cell.
#[derive(Clone, Copy)]
pub(super) struct Around(u32);

impl Around {
    /// The neighbours that the flood has yet to enter, walls too.
    #[inline(always)]
    pub(super) fn unseen(self) -> Directions {
        // Folds the bit for "entered" onto the one for "root".
        Directions::where_clear(self.0 | (self.0 >> 2))
    }

    /// The neighbours that the flood entered from here.
    #[inline(always)]
    pub(super) fn children(self) -> Directions {
        const ENTERED_FROM_HERE: u32 = 0x7654;
        let unlike = self.0 ^ ENTERED_FROM_HERE;
        Directions::where_clear(unlike | (unlike >> 1) | (unlike >> 2))
    }
}
