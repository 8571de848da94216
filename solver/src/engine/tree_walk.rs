//! A walk round one tree of marks that yields every cell with its exact distance. It needs no
//! stack: a cell's link leads back to its parent, and tells which children are left there.

use super::marks::{Link, Marks};
use super::{Allowance, Halt};
use crate::{Map, Position};

pub(crate) struct TreeWalk {
    pub(crate) cell: Position,
    pub(crate) distance: u32,
    /// How many of the directions from `cell` have been walked.
    walked: u8,
}

impl TreeWalk {
    pub(crate) const NEW: Self = Self::at_root(Position::ORIGIN, 0);

    pub(crate) const fn at_root(cell: Position, distance: u32) -> Self {
        Self {
            cell,
            distance,
            walked: 0,
        }
    }

    /// Moves to a cell not yet visited. False once the tree has none left.
    #[inline(never)]
    pub(crate) fn visit_next<M: Map + ?Sized>(
        &mut self,
        marks: &Marks,
        map: &M,
        allowance: &mut Allowance,
    ) -> Result<bool, Halt> {
        let size = marks.size();
        let Some(mut spot) = size.spot(self.cell) else {
            return Ok(false);
        };
        // The sums wrap only on a map that changes its answers.
        loop {
            allowance.spend()?;
            if let Some(direction) = marks.children(spot).skipping(self.walked).pop() {
                spot = spot.step(direction, size);
                self.distance = self.distance.wrapping_add(map.cost_of(spot).into());
                (self.cell, self.walked) = (spot.cell, 0);
                return Ok(true);
            }
            let Link::Parent(direction) = marks.link_of(spot) else {
                return Ok(false);
            };
            self.distance = self.distance.wrapping_sub(map.cost_of(spot).into());
            spot = spot.step(direction, size);
            (self.cell, self.walked) = (spot.cell, direction.opposite() as u8 + 1);
        }
    }
}
