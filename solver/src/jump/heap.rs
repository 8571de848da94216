//! The cells that jumps have reached, in a binary heap with the least key on top.

use crate::geometry::Position;

/// The most by which a key may exceed the least. Within that, the low 16 bits order the keys.
pub(super) const MAX_RISE: u32 = i16::MAX as u32;

/// The key, the row, the column and the parent.
pub(super) type Slot = [u16; 4];

#[derive(Clone, Copy)]
pub(super) struct Entry {
    /// The low bits of the cost so far plus the estimate of the rest.
    pub(super) key: u16,
    pub(super) cell: Position,
    /// The number of the corner from which the cell was reached.
    pub(super) parent: u16,
}

pub(super) struct Heap<'a> {
    pub(super) slots: &'a mut [Slot],
    pub(super) len: usize,
}

#[inline(always)]
fn is_less(key: u16, other: u16) -> bool {
    (key.wrapping_sub(other) as i16) < 0
}

/// Field by field, as a Cortex-M0 would otherwise call `memcpy`.
#[inline(always)]
fn copy(&[key, row, col, parent]: &Slot) -> Slot {
    [key, row, col, parent]
}

impl Heap<'_> {
    /// It goes before entries with the same key, so that a search among ties keeps to one route.
    /// `None` if there is no room.
    #[inline(always)]
    pub(super) fn push(&mut self, Entry { key, cell, parent }: Entry) -> Option<()> {
        let mut hole = self.len;
        let slots = self.slots.get_mut(..=hole)?;
        self.len += 1;
        while hole > 0 {
            let above = (hole - 1) / 2;
            let slot = slots.get(above)?;
            if is_less(slot[0], key) {
                break;
            }
            *slots.get_mut(hole)? = copy(slot);
            hole = above;
        }
        *slots.get_mut(hole)? = [key, cell.row, cell.col, parent];
        Some(())
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<Entry> {
        let slots = self.slots.get_mut(..self.len)?;
        let &[key, row, col, parent] = slots.first()?;
        let (last, slots) = slots.split_last_mut()?;
        self.len -= 1;
        let mut hole = 0;
        loop {
            let mut below = 2 * hole + 1;
            let Some(mut slot) = slots.get(below) else {
                break;
            };
            if let Some(second) = slots.get(below + 1)
                && is_less(second[0], slot[0])
            {
                (below, slot) = (below + 1, second);
            }
            if is_less(last[0], slot[0]) {
                break;
            }
            *slots.get_mut(hole)? = copy(slot);
            hole = below;
        }
        if let Some(slot) = slots.get_mut(hole) {
            *slot = copy(last);
        }
        let cell = Position::new(row, col);
        Some(Entry { key, cell, parent })
    }
}
