//! A workspace over memory that is lent to it.

use super::memory::{Lent, Workspace};
use crate::engine::{MIN_SLOTS, QueueMemory, SHORT_QUEUE, Slot};
use crate::error::Error;
use crate::plan::{MAX_REFILLS, RefillRecord};
use core::fmt;

/// A queue of `N` entries, from 2 to 65,535, to [lend](Workspace::lend) to a workspace.
pub struct Queue<const N: usize>(pub(super) [Slot; N]);

impl<const N: usize> Queue<N> {
    /// An empty queue.
    pub const fn new() -> Self {
        const {
            assert!(
                MIN_SLOTS <= N && N <= SHORT_QUEUE,
                "a queue has 2 to 65,535 entries"
            )
        };
        Self([[0; _]; N])
    }
}

impl<const N: usize> Default for Queue<N> {
    fn default() -> Self {
        Self::new()
    }
}

impl<const N: usize> fmt::Debug for Queue<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Queue<{N}>")
    }
}

/// The length of a queue of so many entries, for [`Workspace::lend_slices`].
pub const fn queue_words(entries: usize) -> usize {
    QueueMemory::words_for(entries)
}

impl<'a> Workspace<Lent<'a>> {
    /// A workspace over marks and records sized at run time. What the memory held before does
    /// not matter. Refill records past 65,534 go unused.
    ///
    /// ```
    /// use ignatius::{FnMap, Position, Queue, RefillRecord, Request, Size, Workspace, mark_bytes};
    ///
    /// let size = Size::new(500, 700);
    /// let mut marks = vec![0; mark_bytes(size)];
    /// let mut queue = Box::new(Queue::<8192>::new());
    /// let mut refills = vec![RefillRecord::new(); 16];
    /// let mut workspace = Workspace::lend(&mut marks, &mut queue, &mut refills);
    ///
    /// let request = Request::new(Position::new(0, 0), Position::new(499, 699));
    /// assert_eq!(workspace.search(&FnMap::new(size, |_| 1), &request)?.cost(), Some(1198));
    /// # Ok::<(), ignatius::Error>(())
    /// ```
    pub fn lend<const N: usize>(
        marks: &'a mut [u8],
        queue: &'a mut Queue<N>,
        refills: &'a mut [RefillRecord],
    ) -> Self {
        Self::over(marks, QueueMemory::short(&mut queue.0), refills)
    }

    /// As [`lend`](Self::lend), with a queue whose length is known only at run time. It may pass
    /// 65,535 entries, though on bare metal the rest go unused.
    ///
    /// A search touches only as much of the queue as it needs.
    ///
    /// ```
    /// use ignatius::{Size, Workspace, mark_bytes, queue_words};
    ///
    /// let size = Size::new(1000, 1000);
    /// let mut marks = vec![0; mark_bytes(size)];
    /// let mut queue = vec![0; queue_words(size.cells() as usize / 4)];
    /// let workspace = Workspace::lend_slices(&mut marks, &mut queue, &mut [])?;
    /// assert_eq!(workspace.max_cells(), 1_000_000);
    /// # Ok::<(), ignatius::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::QueueTooShort`] if the queue is shorter than [`queue_words`] of 2.
    pub fn lend_slices(
        marks: &'a mut [u8],
        queue: &'a mut [u16],
        refills: &'a mut [RefillRecord],
    ) -> Result<Self, Error> {
        let (words, least) = (queue.len(), queue_words(MIN_SLOTS));
        if words < least {
            return Err(Error::QueueTooShort { words, least });
        }
        Ok(Self::over(marks, QueueMemory::divide(queue), refills))
    }

    #[inline(always)]
    fn over(marks: &'a mut [u8], queue: QueueMemory<'a>, refills: &'a mut [RefillRecord]) -> Self {
        let usable = refills.len().min(MAX_REFILLS);
        let records = refills.get_mut(..usable).unwrap_or_default();
        Self::with_storage(Lent {
            marks,
            queue,
            records,
        })
    }
}
