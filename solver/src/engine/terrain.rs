//! A map as the engine sees it. Only the inner loop is compiled for each type of map; behind this
//! trait, the rest of the search is in flash once.

use super::expand::{Frontier, Pause, expand};
use super::queue::Entry;
use super::{Allowance, ON_DESKTOP};
use crate::geometry::Spot;
use crate::{Map, Position};

pub(crate) trait Terrain {
    /// Takes a spot apart, so that it travels in registers.
    fn cost_in(&self, cell: Position, index: usize) -> u8;

    /// Takes plain slices: only as arguments are they known not to overlap.
    fn expand(
        &self,
        frontier: &mut Frontier,
        entries: &mut [Entry],
        marks: &mut [u8],
        allowance: &mut Allowance,
    ) -> Pause;
}

impl<M: Map> Terrain for M {
    fn cost_in(&self, cell: Position, index: usize) -> u8 {
        self.cost_of(Spot { cell, index })
    }

    fn expand(
        &self,
        frontier: &mut Frontier,
        entries: &mut [Entry],
        marks: &mut [u8],
        allowance: &mut Allowance,
    ) -> Pause {
        if ON_DESKTOP && !frontier.directed {
            expand::<false>(frontier, entries, marks, self, allowance)
        } else {
            expand::<true>(frontier, entries, marks, self, allowance)
        }
    }
}
