//! Half a byte of state for each cell: how the flood came there, and whether it is a refill.
//!
//! A cell's link is written once and points to a cell that already has one. The links therefore
//! form trees, whatever the map answers, and following them always ends at a root.

use super::directions::Directions;
use crate::grid::Spot;
use crate::{Direction, Map, Position, Size, WALL};
use core::ops::Range;

const UNSEEN: u8 = 0;
const ROOT: u8 = 1;
/// Set in a link whose low two bits are the direction in which the flood entered.
const ENTERED: u8 = 4;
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

    #[inline(always)]
    pub(crate) fn link_of(&self, spot: Spot) -> Link {
        Link::of(spot.nibble(self.bytes))
    }

    #[inline(always)]
    pub(crate) fn is_refill(&self, spot: Spot) -> bool {
        spot.nibble(self.bytes).is_some_and(|mark| mark & REFILL != 0)
    }

    pub(crate) fn flag_refill(&mut self, cell: Position) {
        if let Some(spot) = self.size.spot(cell) {
            self.set(spot, REFILL);
        }
    }

    pub(super) fn set_root(&mut self, spot: Spot) {
        self.set(spot, ROOT);
    }

    #[inline(always)]
    pub(super) fn set_entered(&mut self, spot: Spot, direction: Direction) {
        self.set(spot, ENTERED | direction as u8);
    }

    #[inline(always)]
    fn set(&mut self, spot: Spot, bits: u8) {
        if let Some(pair) = self.bytes.get_mut(spot.index / 2) {
            *pair |= (u32::from(bits) << spot.shift()) as u8;
        }
    }

    /// The neighbours that the flood has yet to enter and can.
    #[inline(always)]
    pub(super) fn openings(&self, map: &(impl Map + ?Sized), spot: Spot) -> Directions {
        self.neighbours(spot, #[inline(always)] |_, neighbour, mark| (mark == UNSEEN) & (map.cost_of(neighbour) != WALL))
    }

    /// The neighbours that the flood has yet to enter, walls too.
    #[inline(always)]
    pub(super) fn unseen(&self, spot: Spot) -> Directions {
        self.neighbours(spot, #[inline(always)] |_, _, mark| mark == UNSEEN)
    }

    /// The neighbours that the flood entered from here.
    #[inline(always)]
    pub(super) fn children(&self, spot: Spot) -> Directions {
        self.neighbours(spot, #[inline(always)] |direction, _, mark| mark == ENTERED | direction as u8)
    }

    #[inline(always)]
    fn neighbours(&self, spot: Spot, wanted: impl Fn(Direction, Spot, u8) -> bool) -> Directions {
        let mut found = Directions::NONE;
        // A macro, as a loop or a closure would stay rolled up when optimising for size.
        macro_rules! weigh {
            ($direction:expr, $on_map:expr) => {
                let neighbour = spot.step($direction, self.size);
                if $on_map && let Some(mark) = neighbour.nibble(self.bytes) {
                    found = found.with($direction, wanted($direction, neighbour, mark));
                }
            };
        }
        weigh!(Direction::Up, spot.cell.row > 0);
        weigh!(Direction::Left, spot.cell.col > 0);
        weigh!(Direction::Down, u32::from(spot.cell.row) + 1 < self.size.rows.into());
        weigh!(Direction::Right, u32::from(spot.cell.col) + 1 < self.size.cols.into());
        found
    }
}

impl Link {
    /// The link of `cell` in the marks of a map of `size`.
    #[inline]
    pub(crate) fn read(marks: &[u8], size: Size, cell: Position) -> Self {
        Self::of(size.spot(cell).and_then(|spot| spot.nibble(marks)))
    }

    #[inline(always)]
    fn of(mark: Option<u8>) -> Self {
        match mark.unwrap_or(UNSEEN) {
            mark if mark & ENTERED != 0 => Self::Parent(Direction::from_bits(mark.into()).opposite()),
            mark if mark & ROOT != 0 => Self::Root,
            _ => Self::Unseen,
        }
    }
}
