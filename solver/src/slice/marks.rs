//! Half a byte for each cell, which says by which move a flood came there.
//!
//! | mark | meaning |
//! |---|---|
//! | 0 | unseen |
//! | 1 to 8 | entered, in the direction with the number before |
//! | 9 to 12 | as 1 to 4, and nothing beyond it has a move left |
//! | 15 | a root |
//!
//! With turn costs, a mark has two bits for each of a cell's two states.

use crate::{Direction, Size};

pub(crate) const UNSEEN: u8 = 0;
pub(crate) const FINISHED: u8 = 8;
pub(crate) const ROOT: u8 = 15;

pub(crate) const fn entered(direction: Direction) -> u8 {
    direction as u8 + 1
}

/// The move that entered a cell, unless it is unseen or a root.
pub(crate) fn arrival(mark: u8) -> Option<Direction> {
    (mark != UNSEEN && mark != ROOT).then(|| Direction::from_number(u32::from(mark) - 1))
}

/// A cell past the end counts as a root, so that nothing enters it.
#[inline(always)]
pub(crate) fn get(marks: &[u8], index: usize) -> u8 {
    let half = |&pair| (u32::from(pair) >> (index % 2 * 4)) as u8 & 15;
    marks.get(index / 2).map_or(ROOT, half)
}

/// Sets bits that are clear.
#[inline(always)]
pub(crate) fn add(marks: &mut [u8], index: usize, bits: u8) {
    if let Some(pair) = marks.get_mut(index / 2) {
        *pair |= (u32::from(bits) << (index % 2 * 4)) as u8;
    }
}

pub(crate) fn set(marks: &mut [u8], index: usize, mark: u8) {
    if let Some(pair) = marks.get_mut(index / 2) {
        let shift = index % 2 * 4;
        *pair = *pair & !(15 << shift) | mark << shift;
    }
}

/// The bytes of marks that a map of `size` needs, for [`Workspace::lend`](crate::Workspace::lend).
pub const fn mark_bytes(size: Size) -> usize {
    size.cells().div_ceil(2) as usize
}

pub(crate) fn cells_in_bytes(bytes: usize) -> u32 {
    bytes.min(Size::MAX_CELLS as usize / 2) as u32 * 2
}
