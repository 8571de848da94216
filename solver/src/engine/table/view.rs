//! Reads the table of a search that has finished.

use super::blocks::Blocks;
use super::word;
use crate::engine::clearing::{Pass, Rows};
use crate::engine::course::Node;
use crate::{MAX_RULE_COST, Position, Size};

/// The link at an end of a route. It is the place of no state.
pub(super) const NO_LINK: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
pub(crate) struct View<'a> {
    pub(super) rows: &'a Rows,
    /// If the table was cleared by blocks and not by rows, those.
    pub(super) blocks: Option<Blocks<&'a [u8]>>,
    /// The words, and after them any links.
    pub(super) words: &'a [u32],
    pub(super) states: u8,
    pub(super) size: Size,
}

impl View<'_> {
    /// The distance of a state that the search has reached.
    fn distance(&self, node: Node) -> Option<u32> {
        let index = self.size.spot(node.cell)?.index;
        let is_clear = self.blocks.is_none_or(|blocks| blocks.has(index));
        let distance = word::distance(*self.words.get(node.place(self.states, self.size))?);
        (is_clear && node.state < self.states && distance <= MAX_RULE_COST).then_some(distance)
    }

    /// The state that a link leads to.
    pub(crate) fn after(&self, node: Node) -> Option<Node> {
        self.distance(node)?;
        let first = self.size.cells() as usize * usize::from(self.states);
        let link = *self.words.get(first + node.place(self.states, self.size))?;
        Node::at_place(link as usize, self.states, self.size)
    }

    /// The least distance among those states of a cell that count.
    pub(crate) fn cost(&self, cell: Position, counts: impl Fn(u8) -> bool) -> Option<u64> {
        let states = (0..self.states).filter(|&state| counts(state));
        let distances = states.filter_map(|state| self.distance(Node { cell, state }));
        distances.min().map(u64::from)
    }

    /// The next of the cells that the search may have reached.
    pub(crate) fn next_cell(&self, pass: &mut Pass) -> Option<Position> {
        let whole = match self.blocks {
            Some(blocks) => blocks.stretch(pass.stretch, self.size),
            None => self.rows.stretch(pass.stretch, self.size),
        };
        self.size.cell(pass.next(1, whole)?.start)
    }
}
