//! A list of moves, kept at the front of the queue's memory.
//!
//! It may take a quarter of the queue. The second quarter is for the route check, which must leave
//! the first as it is.

use crate::Direction;
use crate::engine::MIN_SLOTS;
use crate::plan::job::Job;
use crate::slice::Slot;

/// Each of a slot's three words holds one bit of each move.
const MOVES_PER_SLOT: u32 = u16::BITS;

#[derive(Clone, Copy, Default)]
pub(super) struct Tape {
    pub(super) len: u32,
    /// The first moves, so that even the shortest queue leaves room for some.
    first: Slot,
    is_in_second_quarter: bool,
}

impl Tape {
    pub(super) const fn new(is_in_second_quarter: bool) -> Self {
        Self {
            len: 0,
            first: [0; _],
            is_in_second_quarter,
        }
    }

    /// False if it is full.
    pub(super) fn push(&mut self, tapes: &mut [Slot], direction: Direction) -> bool {
        let bit = self.len % MOVES_PER_SLOT;
        let Some(slot) = self.slot(tapes, self.len) else {
            return false;
        };
        for (place, word) in slot.iter_mut().enumerate() {
            *word = *word & !(1 << bit) | (direction as u16 >> place & 1) << bit;
        }
        self.len += 1;
        true
    }

    pub(super) fn get(&mut self, tapes: &mut [Slot], index: u32) -> Option<Direction> {
        let bit = |word: u16| u32::from(word >> (index % MOVES_PER_SLOT) & 1);
        let &mut [low, middle, high] = self.slot(tapes, index)?;
        let number = bit(low) | bit(middle) << 1 | bit(high) << 2;
        Some(Direction::from_number(number))
    }

    /// The slot for the move with this index.
    fn slot<'a>(&'a mut self, tapes: &'a mut [Slot], index: u32) -> Option<&'a mut Slot> {
        let Some(slot) = ((index / MOVES_PER_SLOT) as usize).checked_sub(1) else {
            return Some(&mut self.first);
        };
        let quarter = tapes.len() / 2;
        let place = slot + usize::from(self.is_in_second_quarter) * quarter;
        tapes.get_mut(place).filter(|_| slot < quarter)
    }
}

/// The memory of both tapes. The first call takes it from the queue, and later floods have the rest.
///
/// The queue's length can decide between equally cheap legs, so a rehearsal must get the same rest.
pub(super) fn memory<'a>(job: &'a mut Job) -> &'a mut [Slot] {
    job.tapes.get_or_insert_with(|| {
        let queue = &mut job.slice.memory.queue;
        let quarter = queue.len().saturating_sub(MIN_SLOTS) / 4;
        queue.split_off_mut(..2 * quarter).unwrap_or_default()
    })
}
