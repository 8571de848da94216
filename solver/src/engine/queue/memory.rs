//! The memory of a queue, and how lent words are divided into it.

use super::long_links::LongLinks;

/// The memory of one entry: the link to the next, the row and the column. A schedule that needs a
/// fourth word divides the same memory into fewer slots.
pub(crate) type Slot = [u16; 3];

/// Enough for one entry of four words, with which a flood still gets on.
pub(crate) const MIN_SLOTS: usize = 2;
/// The most entries that a link of one word can name.
pub(crate) const SHORT_QUEUE: usize = u16::MAX as usize;
/// One for each low byte of a key, four for detours, and two that the queue needs itself.
pub(super) const LISTS: usize = 256 + 4 + 2;

/// The slots that a workspace lends to its queue.
#[derive(Default)]
pub(crate) struct QueueMemory<'a> {
    pub(crate) slots: &'a mut [Slot],
    pub(in crate::engine) long_links: LongLinks<'a>,
}

impl<'a> QueueMemory<'a> {
    #[inline(always)]
    pub(crate) fn short(slots: &'a mut [Slot]) -> Self {
        Self {
            slots,
            long_links: LongLinks::default(),
        }
    }

    /// The words that [`Self::divide`] needs for so many entries.
    pub(crate) const fn words_for(entries: usize) -> usize {
        if entries <= SHORT_QUEUE {
            entries * SLOT_WORDS
        } else {
            entries.saturating_mul(SLOT_WORDS + 1).saturating_add(LISTS)
        }
    }

    /// As many entries as the words can hold.
    pub(crate) fn divide(words: &'a mut [u16]) -> Self {
        let long = words.len().saturating_sub(LISTS) / (SLOT_WORDS + 1);
        let is_long = LongLinks::ARE_SUPPORTED && long > SHORT_QUEUE;
        let entries = if is_long {
            long.min(u32::MAX as usize)
        } else {
            whole_slots(words.len().min(SHORT_QUEUE * SLOT_WORDS))
        };
        let (slots, rest) = words
            .split_at_mut_checked(entries * SLOT_WORDS)
            .unwrap_or_default();
        Self {
            slots: slots.as_chunks_mut().0,
            long_links: LongLinks::new(if is_long { rest } else { &mut [] }),
        }
    }

    #[inline(always)]
    pub(crate) fn reborrow(&mut self) -> QueueMemory<'_> {
        QueueMemory {
            slots: self.slots,
            long_links: LongLinks::new(self.long_links.words()),
        }
    }
}

const SLOT_WORDS: usize = size_of::<Slot>() / size_of::<u16>();

/// `words / SLOT_WORDS` for a short queue. On a Cortex-M0, a division would link 400 bytes.
fn whole_slots(words: usize) -> usize {
    // The reciprocal is rounded down, so the estimate may be one short.
    let estimate = (words * ((1 << u16::BITS) / SLOT_WORDS)) >> u16::BITS;
    estimate + usize::from((estimate + 1) * SLOT_WORDS <= words)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_slots_is_a_division() {
        assert!(
            (0..=SHORT_QUEUE * SLOT_WORDS).all(|words| whole_slots(words) == words / SLOT_WORDS)
        );
    }
}
