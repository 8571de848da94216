//! An escape as a field to goals sees it. The robot that is on it can leave, and no other is led in.

use crate::{Direction, Map, Position, Size};

/// Another map, with a barrier across each move onto its escape.
pub(crate) struct OneWayEscape<M>(pub(crate) M);

impl<M: Map> Map for OneWayEscape<M> {
    fn size(&self) -> Size {
        self.0.size()
    }

    fn cost(&self, cell: Position) -> u8 {
        self.0.cost(cell)
    }

    fn is_barred(&self, cell: Position, direction: Direction) -> bool {
        let (map, next) = (&self.0, cell.wrapping_step(direction));
        map.is_barred(cell, direction) || map.is_on_escape(next) && !map.is_on_escape(cell)
    }
}
