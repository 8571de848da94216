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
        // The sums wrap only on a map that changes its answers.
        loop {
            allowance.spend()?;
            if let Some(direction) = marks.children(self.cell).skipping(self.walked).pop() {
                self.cell = self.cell.wrapping_step(direction);
                self.distance = self.distance.wrapping_add(map.cost(self.cell).into());
                self.walked = 0;
                return Ok(true);
            }
            let Link::Parent(direction) = marks.link(self.cell) else {
                return Ok(false);
            };
            self.distance = self.distance.wrapping_sub(map.cost(self.cell).into());
            self.cell = self.cell.wrapping_step(direction);
            self.walked = direction.opposite() as u8 + 1;
        }
    }
}
