//! The general engine: a resumable flood of a weighted map, from some roots outwards.
//!
//! It leaves a tree of came-from marks, in which the way from any cell to its root is a cheapest
//! one. A cell's *distance* is the sum of the costs along that way, both ends included, so a
//! flood serves a route in either direction. The engine knows nothing of goals or budgets.

mod dash;
mod directions;
mod expand;
mod fill;
mod flood;
mod marks;
mod queue;
mod terrain;
mod tree_walk;

pub(crate) use flood::Flood;
pub(crate) use marks::{Link, Mark, Marks};
pub(crate) use queue::{Entry, MAX_ENTRIES, MIN_ENTRIES};
pub(crate) use terrain::Terrain;
pub(crate) use tree_walk::TreeWalk;

use crate::{Position, WALL};

/// A desktop pays more for a mispredicted branch than for extra instructions or code. A
/// microcontroller does not.
const ON_DESKTOP: bool = !cfg!(any(target_os = "none", feature = "__microcontroller-loop"));

/// What a slice of a flood borrows. It sees the memory without its capacities, so that there is
/// one copy of the search in flash whatever the workspace.
pub(crate) struct Ground<'a> {
    pub(crate) marks: Marks<'a>,
    pub(crate) entries: &'a mut heapless::VecView<Entry>,
    pub(crate) map: &'a dyn Terrain,
    pub(crate) allowance: Allowance,
}

impl Ground<'_> {
    /// A cell off the map is a wall.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub(crate) fn cost(&self, cell: Position) -> u8 {
        self.marks
            .size()
            .spot(cell)
            .map_or(WALL, |spot| self.map.cost_in(spot.cell, spot.index))
    }
}

/// Why a resumable job stopped short of its end.
#[derive(Clone, Copy)]
pub(crate) enum Halt {
    /// The allowance is spent. All state is saved, and the same call carries on.
    Pending,
    MapChanged,
}

/// The units of work that a slice may still do.
pub(crate) struct Allowance(pub(crate) u32);

impl Allowance {
    /// Pays for a unit. Call it before changing any state.
    #[inline(always)]
    pub(crate) fn spend(&mut self) -> Result<(), Halt> {
        self.0 = self.0.checked_sub(1).ok_or(Halt::Pending)?;
        Ok(())
    }
}
