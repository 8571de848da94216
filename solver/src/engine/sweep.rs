//! Makes room in a full queue by freeing the entries whose neighbours have all been entered since
//! they were queued. Unlike dropping entries, this loses nothing.

use super::allowance::Halt;
use super::dial::Frontier;
use super::ground::Ground;
use super::queue::Queue;
use super::rule::Rule;

/// A sweep looks at every entry, so it pays only if it frees this share of them.
const WORTHWHILE_SHARE: u32 = 8;

#[derive(Clone, Copy)]
pub(super) struct Sweep {
    /// The list that it has come to. It stays past the last after a sweep that did not pay, so
    /// that there are no more.
    list: u16,
    freed: u32,
}

impl Sweep {
    pub(super) const NEW: Self = Self { list: 0, freed: 0 };

    /// Judges one entry. True if there was none left.
    #[inline(always)]
    pub(super) fn advance<R: Rule>(
        &mut self,
        frontier: &mut Frontier,
        ground: &mut Ground,
    ) -> Result<bool, Halt> {
        ground.allowance.spend()?;
        let (course, state) = (&frontier.course, &mut frontier.queue);
        let Some(entry) =
            Queue::<R::Schedule>::new(state, ground.queue.reborrow()).take_to_sweep(&mut self.list)
        else {
            if self.freed > state.slots_in_use / WORTHWHILE_SHARE {
                *self = Self::NEW;
            }
            return Ok(true);
        };
        if R::is_live(ground, course, entry) {
            Queue::<R::Schedule>::new(state, ground.queue.reborrow()).keep_swept();
        } else {
            self.freed = self.freed.wrapping_add(1);
        }
        Ok(false)
    }
}
