//! What a cell costs for a robot with a size, given its gap to the nearest wall. The chip and the
//! command find the gaps in different ways, and both price them here.
//!
//! Gaps are kept squared, which makes them whole numbers.

use crate::WALL;

/// Thousandths in a cell.
const CELL: u32 = 1000;

/// How far a robot must keep from the walls, and how much farther it prefers to keep.
///
/// A cell's *gap* is the distance between its square and the nearest wall's square, so a cell that
/// touches a wall has a gap of 0. Neither the map's edge nor a barrier is a wall.
///
/// | a cell whose gap is less than | becomes |
/// |---|---|
/// | the clearance | a wall |
/// | the clearance plus the margin | more costly by the difference, rounded up, to at most 255 |
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clearance {
    /// The clearance, in thousandths of a cell.
    inner: u32,
    /// The same with the margin.
    outer: u32,
}

impl Clearance {
    /// A clearance and a margin in whole cells.
    pub const fn new(clearance: u16, margin: u16) -> Self {
        Self::from_thousandths(clearance as u32 * CELL, margin as u32 * CELL)
    }

    /// A clearance and a margin in thousandths of a cell.
    pub const fn from_thousandths(clearance: u32, margin: u32) -> Self {
        let (inner, outer) = (clearance, clearance.saturating_add(margin));
        Self { inner, outer }
    }
}

/// A [`Clearance`] as limits on the squared gap. It adds at most `RINGS` to a cost, which is at most 255.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClearanceRule<const RINGS: usize> {
    /// The most rows or columns between a wall and a cell that it changes.
    pub reach: usize,
    /// The most rows or columns between the start of an escape and a cell that it opens.
    pub escape_reach: usize,
    /// A cell below this is inside the clearance.
    pub(super) open_from: u32,
    /// From the outermost. A cell costs one more for each of these that it is below.
    rings: [u32; RINGS],
}

/// The most cells of clearance and margin together on a chip. Every squared gap below its square fits a byte.
pub(super) const MAX_REACH: u8 = 16;

pub(super) type ChipRule = ClearanceRule<{ MAX_REACH as usize }>;

impl<const RINGS: usize> ClearanceRule<RINGS> {
    /// Works out the limits, so that no cell needs a square root.
    pub fn new(clearance: Clearance) -> Self {
        let radius = |ring: usize| clearance.outer.saturating_sub(ring as u32 * CELL);
        Self {
            reach: clearance.outer.div_ceil(CELL) as usize,
            escape_reach: clearance.inner.div_ceil(CELL) as usize,
            open_from: squared_cells(clearance.inner),
            rings: core::array::from_fn(|ring| squared_cells(radius(ring))),
        }
    }

    /// Whether a cell with this gap is inside the clearance.
    pub fn closes(&self, squared_gap: u32) -> bool {
        squared_gap < self.open_from
    }

    /// What a cell costs, if it costs `ground` for a robot with no size. That is read only where it matters.
    pub fn cost(&self, ground: impl FnOnce() -> u8, squared_gap: u32) -> u8 {
        match (!self.closes(squared_gap)).then(ground) {
            None | Some(WALL) => WALL,
            Some(ground) => self.open_cost(ground, squared_gap),
        }
    }

    /// What a cell of floor costs if it is open, as it is in an escape.
    pub fn open_cost(&self, ground: u8, squared_gap: u32) -> u8 {
        let rings = self.rings.iter().take_while(|&&ring| squared_gap < ring);
        ground.saturating_add(rings.count() as u8)
    }
}

/// The square of a distance in thousandths, as square cells, rounded up.
fn squared_cells(thousandths: u32) -> u32 {
    let squared = u64::from(thousandths).pow(2).div_ceil((CELL * CELL).into());
    squared.try_into().unwrap_or(u32::MAX)
}
