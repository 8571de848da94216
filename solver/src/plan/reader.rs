//! How far a route has been read.
//!
//! Every step is paid for on the map as it is now. It is given only while the sum is within the cost
//! that the search promised, so a route that breaks off never looks like arrival.

use crate::Position;
use crate::engine::Node;
use crate::slice::{Halt, Sliced};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    BeforeStart,
    OnRoute,
    AfterEnd,
    Broken,
}

#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Reader {
    pub(super) place: Place,
    pub(super) state: u8,
    pub(super) cell: Position,
    pub(super) spent: u64,
    /// What the whole route costs.
    pub(super) cost: u64,
}

impl Reader {
    /// Stands before a route of this cost.
    pub(super) const fn new(cost: u64) -> Self {
        Self {
            place: Place::BeforeStart,
            state: 0,
            cell: Position::ORIGIN,
            spent: 0,
            cost,
        }
    }

    pub(super) fn rewind(&mut self) {
        (self.place, self.spent) = (Place::BeforeStart, 0);
    }

    /// The state that was given last.
    pub(super) fn last(&self) -> Option<Node> {
        (self.place != Place::BeforeStart).then_some(Node::new(self.cell, self.state))
    }

    /// Makes a move, if the route's cost covers it.
    pub(super) fn pay(&mut self, node: Node, price: u32) -> Sliced {
        (self.place, self.cell, self.state) = (Place::OnRoute, node.cell, node.state);
        self.spent = self.spent.wrapping_add(price.into());
        let is_covered = self.spent <= self.cost;
        is_covered.then_some(()).ok_or(Halt::MapChanged)
    }
}
