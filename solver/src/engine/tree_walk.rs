//! A walk round one tree of marks that yields every cell with its exact distance. It needs no
//! stack: a cell's link leads back to its parent, and tells which children are left there.

use super::{Ground, Halt, Link};
use crate::Position;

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
    pub(crate) fn visit_next(&mut self, ground: &mut Ground) -> Result<bool, Halt> {
        // The sums wrap only on a map that changes its answers.
        loop {
            ground.allowance.spend()?;
            let mut children = ground
                .marks
                .around(self.cell)
                .children()
                .skipping(self.walked);
            while let Some(direction) = children.pop() {
                let child = self.cell.wrapping_step(direction);
                if ground.marks.size().contains(child) {
                    *self =
                        Self::at_root(child, self.distance.wrapping_add(ground.cost(child).into()));
                    return Ok(true);
                }
            }
            let Link::Parent(direction) = ground.marks.get(self.cell).link() else {
                return Ok(false);
            };
            self.distance = self.distance.wrapping_sub(ground.cost(self.cell).into());
            self.cell = self.cell.wrapping_step(direction);
            self.walked = direction.opposite() as u8 + 1;
        }
    }
}
