//! A bucket queue of cells: one list for each key, linked through a heapless vector of entries.
//!
//! Keys only rise, and none is more than 255 past the current one, so a key's low byte names its
//! list. A full queue drops its latest-due entries and remembers the earliest key dropped. It
//! must hand out nothing later than that key until it has been filled again.

use super::ON_DESKTOP;
use crate::Position;
use core::hint::select_unpredictable;
use heapless::VecView;

/// One entry for a cell that is partly expanded, and one for a neighbour.
pub(crate) const MIN_ENTRIES: usize = 2;
/// Leaves the last link value for [`END`].
pub(crate) const MAX_ENTRIES: usize = u16::MAX as usize;

/// Later than any key.
pub(super) const NEVER: u32 = u32::MAX;
/// How much later than its cell a detour is due.
pub(super) const DETOUR_DELAY: u32 = 2;

/// Ends a list. It is past every entry, so one bounds check also finds the end.
const END: u16 = u16::MAX;
const BUCKETS: u32 = 256;
const DETOUR_BUCKETS: u32 = 4;
/// The most entries that one call adds to the vector, or drops.
const BATCH: usize = 32;

#[derive(Clone, Copy)]
pub(crate) struct Entry {
    cell: Position,
    next: u16,
}

/// Names one list.
#[derive(Clone, Copy)]
pub(super) struct List(u32);

impl List {
    /// The cells that are due at `key`.
    #[inline(always)]
    pub(super) const fn cells(key: u32) -> Self {
        Self(DETOUR_BUCKETS + key % BUCKETS)
    }

    /// The cells whose moves away from the target are due at `key`.
    #[inline(always)]
    pub(super) const fn detours(key: u32) -> Self {
        Self(key % DETOUR_BUCKETS)
    }
}

/// In this order, because a Cortex-M0 reaches only the first few words in one instruction.
#[repr(C)]
pub(crate) struct BucketQueue {
    /// The key of the entries being handed out.
    pub(super) now: u32,
    /// The earliest key dropped, or [`NEVER`].
    pub(super) dropped: u32,
    free: u16,
    heads: [u16; (DETOUR_BUCKETS + BUCKETS) as usize],
}

impl BucketQueue {
    /// All zeros, and unusable before [`Self::restart`].
    pub(super) const NEW: Self = Self {
        now: 0,
        dropped: 0,
        free: 0,
        heads: [0; _],
    };

    /// Empties the queue, to be filled again from the earliest key dropped.
    pub(super) fn restart(&mut self, entries: &mut VecView<Entry>) {
        entries.clear();
        self.now = core::mem::replace(&mut self.dropped, NEVER);
        self.free = END;
        self.heads.fill(END);
    }

    #[inline(always)]
    pub(super) fn head(&self, list: List) -> u16 {
        self.heads.get(list.0 as usize).copied().unwrap_or(END)
    }

    /// The newest cell of the list with this head.
    #[inline(always)]
    pub(super) fn peek(entries: &[Entry], head: u16) -> Option<Position> {
        Some(entries.get(usize::from(head))?.cell)
    }

    /// Takes the newest cell of a list, and frees its entry.
    #[inline(always)]
    pub(super) fn pop(&mut self, entries: &mut [Entry], list: List) -> Option<Position> {
        self.pop_head(entries, list, &mut self.head(list))
    }

    /// The same, for a caller that keeps track of the head and need not wait for it to load.
    #[inline(always)]
    pub(super) fn pop_head(
        &mut self,
        entries: &mut [Entry],
        list: List,
        head: &mut u16,
    ) -> Option<Position> {
        let entry = entries.get_mut(usize::from(*head))?;
        let next = core::mem::replace(&mut entry.next, self.free);
        self.free = core::mem::replace(head, next);
        *self.heads.get_mut(list.0 as usize)? = next;
        Some(entry.cell)
    }

    /// Queues a cell. `None` if no entry is free.
    #[inline(always)]
    #[must_use]
    pub(super) fn push(&mut self, entries: &mut [Entry], list: List, cell: Position) -> Option<()> {
        let entry = entries.get_mut(usize::from(self.free))?;
        let next = core::mem::replace(self.heads.get_mut(list.0 as usize)?, self.free);
        self.free = core::mem::replace(entry, Entry { cell, next }).next;
        Some(())
    }

    /// The same if `wanted`. On a desktop there is no branch on that to mispredict.
    #[inline(always)]
    #[must_use]
    pub(super) fn push_if(
        &mut self,
        wanted: bool,
        entries: &mut [Entry],
        list: List,
        cell: Position,
    ) -> Option<()> {
        if ON_DESKTOP && let Some(entry) = entries.get_mut(usize::from(self.free)) {
            let head = self.heads.get_mut(list.0 as usize)?;
            let (free, first, next) = (self.free, *head, entry.next);
            *entry = Entry {
                cell,
                next: select_unpredictable(wanted, first, next),
            };
            *head = select_unpredictable(wanted, free, first);
            self.free = select_unpredictable(wanted, next, free);
        } else if wanted {
            self.push(entries, list, cell)?;
        }
        Some(())
    }

    /// Queues a cell at any key, at the price of dropping it or later ones.
    #[inline(never)]
    pub(super) fn offer(
        &mut self,
        entries: &mut VecView<Entry>,
        key: u32,
        list: List,
        cell: Position,
    ) {
        let ahead = key.wrapping_sub(self.now);
        if ahead < BUCKETS && key <= self.dropped {
            if self.free == END {
                self.grow(entries);
            }
            if self.free == END {
                self.drop_latest(entries, ahead);
            }
            if self.push(entries, list, cell).is_some() {
                return;
            }
        }
        self.dropped = self.dropped.min(key);
    }

    /// Entries are linked only as they are needed, so that a short search pays for few.
    fn grow(&mut self, entries: &mut VecView<Entry>) {
        for _ in 0..BATCH {
            let slot = entries.len() as u16;
            if entries
                .push(Entry {
                    cell: Position::ORIGIN,
                    next: self.free,
                })
                .is_err()
            {
                break;
            }
            self.free = slot;
        }
    }

    /// Drops some of the latest-due entries, among those at least so many keys ahead.
    fn drop_latest(&mut self, entries: &mut [Entry], least_ahead: u32) {
        // A batch pays for the look through the buckets.
        let mut wanted = (entries.len() / 16).clamp(1, BATCH);
        let mut ahead = BUCKETS - 1;
        while wanted > 0 {
            let key = self.now.wrapping_add(ahead);
            let is_detour = ahead <= DETOUR_DELAY && self.head(List::cells(key)) == END;
            if self
                .pop(
                    entries,
                    if is_detour {
                        List::detours(key)
                    } else {
                        List::cells(key)
                    },
                )
                .is_some()
            {
                self.dropped = self.dropped.min(key);
                wanted -= 1;
            } else if ahead > least_ahead {
                ahead -= 1;
            } else {
                break;
            }
        }
    }

    /// Moves on to the next key that has entries. `None` if there is none up to `last`.
    #[inline(always)]
    #[must_use]
    pub(super) fn advance(&mut self, last: u32, with_detours: bool) -> Option<()> {
        let mut key = self.now;
        while key < last && key - self.now < BUCKETS - 1 {
            key += 1;
            let detours = if with_detours {
                self.head(List::detours(key))
            } else {
                END
            };
            if self.head(List::cells(key)) & detours != END {
                self.now = key;
                return Some(());
            }
        }
        None
    }
}
