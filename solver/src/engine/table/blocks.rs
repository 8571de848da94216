//! Clears a table block by block, when a move first leads there. A user's rule may move to any cell,
//! so this is what keeps the work on a field with a limit from growing with the map.
//!
//! Which blocks are clear is kept in the marks' memory, as a set that needs no clearing itself (Briggs
//! and Torczon): a list of them, and for each block its place in that list. A place counts only if the
//! list bears it out.

use super::word;
use crate::{Position, Size};
use core::ops::Range;

const CELLS: usize = 32;

#[derive(Clone, Copy, Debug)]
pub(super) struct Blocks<B> {
    /// The list and the places, in turns.
    bytes: B,
    pub(super) len: u32,
}

impl<B: AsRef<[u8]>> Blocks<B> {
    /// Whether the marks of a map have room for it. Any that has not is small.
    pub(super) fn fit(bytes: &B, size: Size) -> bool {
        (size.cells() as usize).div_ceil(CELLS) * size_of::<[u32; 2]>() <= bytes.as_ref().len()
    }

    pub(super) const fn new(bytes: B, len: u32) -> Self {
        Self { bytes, len }
    }

    fn number(&self, index: usize) -> Option<usize> {
        let bytes = self.bytes.as_ref().as_chunks().0.get(index)?;
        Some(u32::from_le_bytes(*bytes) as usize)
    }

    /// The numbers of the cells in the block at this place of the list.
    pub(super) fn stretch(&self, place: u32, size: Size) -> Option<Range<usize>> {
        let block = (place < self.len).then(|| self.number(2 * place as usize))??;
        let first = block.checked_mul(CELLS)?;
        Some(first..first.saturating_add(CELLS).min(size.cells() as usize))
    }

    pub(super) fn has(&self, index: usize) -> bool {
        let place = self.number(2 * (index / CELLS) + 1);
        place.is_some_and(|it| it < self.len as usize && self.number(2 * it) == Some(index / CELLS))
    }
}

impl Blocks<&mut [u8]> {
    /// Clears the words of a cell's block, unless that has been done.
    #[cold]
    pub(super) fn clear_for(&mut self, cell: Position, words: &mut [u32], states: u8, size: Size) {
        let (index, place, states) = (size.index(cell), self.len, usize::from(states));
        let (is_clear, pair) = (self.has(index), [2 * place as usize, index / CELLS * 2 + 1]);
        if !is_clear && let Ok([own, back]) = self.bytes.as_chunks_mut().0.get_disjoint_mut(pair) {
            (*own, *back) = (((index / CELLS) as u32).to_le_bytes(), place.to_le_bytes());
            self.len += 1;
            let cells = self.stretch(place, size).unwrap_or_default();
            word::clear(words, cells.start * states..cells.end * states);
        }
    }
}
