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
    list: u16,
    freed: u32,
}

impl Sweep {
    pub(super) const NEW: Self = Self { list: 0, freed: 0 };

    /// Gives whether it paid.
    #[inline(always)]
    pub(super) fn advance<R: Rule>(
        &mut self,
        frontier: &mut Frontier,
        ground: &mut Ground,
    ) -> Result<bool, Halt> {
        loop {
            ground.allowance.spend()?;
            let mut queue = Queue::<R::Schedule>::new(&mut frontier.queue, ground.queue.reborrow());
            let Some(entry) = queue.next_to_sweep(&mut self.list) else {
                return Ok(self.freed > frontier.queue.slots_in_use / WORTHWHILE_SHARE);
            };
            let is_live = R::is_live(ground, &frontier.course, entry);
            Queue::<R::Schedule>::new(&mut frontier.queue, ground.queue.reborrow())
                .judge(self.list, is_live);
            self.freed += u32::from(!is_live);
        }
    }
}
