//! The cells from which a flood spreads.

use crate::geometry::Position;

/// A list that gives the same cells each time. They may repeat, be walls or be off the map.
pub(crate) trait Roots {
    /// `None` past the last.
    fn root(&self, index: u32) -> Option<Position>;
}

impl Roots for Position {
    fn root(&self, index: u32) -> Option<Position> {
        (index == 0).then_some(*self)
    }
}
