//! A bucket queue of cells: one list for each key, linked through a heapless vector of entries.
//!
//! Keys only rise, and none is more than 255 past the current one, so a key's low byte names its
//! list. A full queue drops its latest-due entries and remembers the earliest key dropped. It
//! hands out nothing later than that key until it has been rebuilt.

use crate::Position;
use core::hint::select_unpredictable;
use heapless::VecView;

/// One entry for the cell being expanded, and one for a neighbour.
pub(crate) const MIN_ENTRIES: usize = 2;
/// Leaves the last link value for [`END`].
pub(crate) const MAX_ENTRIES: usize = u16::MAX as usize;

/// Ends a list. It is past every entry, so one bounds check also finds the end.
const END: u16 = u16::MAX;
/// Later than any key.
pub(super) const NEVER: u32 = u32::MAX;
const BUCKETS: usize = 256;
/// How much later than its cell a detour is due.
pub(super) const DETOUR_DELAY: u32 = 2;
const DETOUR_BUCKETS: usize = 4;
/// The most entries that one call adds to the vector, or drops.
const BATCH: usize = 32;

#[derive(Clone, Copy)]
pub(crate) struct Entry {
    cell: Position,
    next: u16,
}

/// The head of one list.
#[derive(Clone, Copy)]
pub(super) struct List(usize);

impl List {
    /// The cells that are due at `key`.
    #[inline(always)]
    pub(super) fn cells(key: u32) -> Self {
        Self(key as usize % BUCKETS)
    }

    /// The cells whose moves away from the target are due at `key`.
    #[inline(always)]
    pub(super) fn detours(key: u32) -> Self {
        Self(BUCKETS + key as usize % DETOUR_BUCKETS)
    }
}

/// An entry that is on no list, until it is linked or released.
pub(super) struct Taken {
    slot: u16,
    pub(super) cell: Position,
    /// The head of the list that it came from.
    pub(super) next: u16,
}

pub(super) struct BucketQueue {
    /// The key of the entries being handed out.
    pub(super) now: u32,
    /// The earliest key dropped, or [`NEVER`].
    pub(super) dropped: u32,
    free: u16,
    heads: [u16; BUCKETS + DETOUR_BUCKETS],
}

impl BucketQueue {
    /// All zeros, and unusable before [`Self::restart`].
    pub(super) const NEW: Self = Self {
        now: 0,
        dropped: 0,
        free: 0,
        heads: [0; BUCKETS + DETOUR_BUCKETS],
    };

    /// Empties the queue, to be filled again from the earliest key dropped.
    pub(super) fn restart(&mut self, entries: &mut VecView<Entry>) {
        entries.clear();
        self.now = self.dropped;
        self.dropped = NEVER;
        self.free = END;
        self.heads.fill(END);
    }

    fn note_dropped(&mut self, key: u32) {
        self.dropped = self.dropped.min(key);
    }

    #[inline(always)]
    pub(super) fn head(&self, list: List) -> u16 {
        self.heads.get(list.0).copied().unwrap_or(END)
    }

    /// Unlinks the newest entry of a list.
    #[inline(always)]
    pub(super) fn take(&mut self, entries: &[Entry], list: List) -> Option<Taken> {
        self.take_slot(entries, list, self.head(list))
    }

    /// The same, for a caller that knows the list's head and need not wait for it to load.
    #[inline(always)]
    pub(super) fn take_slot(&mut self, entries: &[Entry], list: List, slot: u16) -> Option<Taken> {
        let Entry { cell, next } = *entries.get(usize::from(slot))?;
        *self.heads.get_mut(list.0)? = next;
        Some(Taken { slot, cell, next })
    }

    /// Links an entry as a detour or frees it, with no branch to mispredict.
    #[inline(always)]
    pub(super) fn put_off_or_release(&mut self, entries: &mut [Entry], taken: Taken, put_off: bool) {
        let list = List::detours(self.now.wrapping_add(DETOUR_DELAY));
        if let (Some(entry), Some(head)) = (entries.get_mut(usize::from(taken.slot)), self.heads.get_mut(list.0)) {
            entry.next = select_unpredictable(put_off, *head, self.free);
            *head = select_unpredictable(put_off, taken.slot, *head);
            self.free = select_unpredictable(put_off, self.free, taken.slot);
        }
    }

    #[inline(always)]
    pub(super) fn link(&mut self, entries: &mut [Entry], list: List, taken: Taken) {
        if let (Some(entry), Some(head)) = (
            entries.get_mut(usize::from(taken.slot)),
            self.heads.get_mut(list.0),
        ) {
            entry.next = core::mem::replace(head, taken.slot);
        }
    }

    #[inline(always)]
    pub(super) fn release(&mut self, entries: &mut [Entry], taken: Taken) {
        if let Some(entry) = entries.get_mut(usize::from(taken.slot)) {
            entry.next = core::mem::replace(&mut self.free, taken.slot);
        }
    }

    /// Queues a cell, unless no entry is free.
    #[inline(always)]
    #[must_use]
    pub(super) fn push(&mut self, entries: &mut [Entry], list: List, cell: Position) -> bool {
        let slot = self.free;
        let Some(entry) = entries.get_mut(usize::from(slot)) else {
            return false;
        };
        self.free = entry.next;
        entry.cell = cell;
        self.link(entries, list, Taken { slot, cell, next: END });
        true
    }

    /// Queues a cell at any key, at the price of dropping it or later ones.
    pub(super) fn offer(
        &mut self,
        entries: &mut VecView<Entry>,
        key: u32,
        is_detour: bool,
        cell: Position,
    ) {
        // A detour that is not yet near is queued as its cell, and put off again when that is due.
        let (key, list) = match (is_detour, key.wrapping_sub(self.now)) {
            (true, 0..=DETOUR_DELAY) => (key, List::detours(key)),
            (true, _) => (
                key.wrapping_sub(DETOUR_DELAY),
                List::cells(key.wrapping_sub(DETOUR_DELAY)),
            ),
            (false, _) => (key, List::cells(key)),
        };
        if key.wrapping_sub(self.now) < BUCKETS as u32 && key <= self.dropped {
            if self.free == END {
                self.make_room(entries, key.saturating_add(1));
            }
            if self.push(entries, list, cell) {
                return;
            }
        }
        self.note_dropped(key);
    }

    /// Frees some entries: unused ones, or else the latest-due among those at `earliest` or later.
    pub(super) fn make_room(&mut self, entries: &mut VecView<Entry>, earliest: u32) {
        if !entries.is_full() {
            for _ in 0..BATCH {
                let slot = entries.len() as u16;
                if entries
                    .push(Entry {
                        cell: Position::ORIGIN,
                        next: self.free,
                    })
                    .is_ok()
                {
                    self.free = slot;
                }
            }
            return;
        }
        // A batch pays for the look through the buckets.
        let mut wanted = (entries.len() / 16).clamp(1, BATCH);
        for ahead in (earliest.wrapping_sub(self.now)..BUCKETS as u32).rev() {
            let key = self.now.wrapping_add(ahead);
            loop {
                let mut latest = self.take(entries, List::cells(key));
                if latest.is_none() && ahead <= DETOUR_DELAY {
                    latest = self.take(entries, List::detours(key));
                }
                let Some(latest) = latest else { break };
                self.release(entries, latest);
                self.note_dropped(key);
                wanted -= 1;
                if wanted == 0 {
                    return;
                }
            }
        }
    }

    /// Moves on to the next key that has entries. False if there is none up to `last`.
    #[inline(always)]
    pub(super) fn advance<const DETOURS: bool>(&mut self, last: u32) -> bool {
        let last = last.min(self.now.saturating_add(BUCKETS as u32 - 1));
        let mut key = self.now;
        while key < last {
            key += 1;
            let detours = if DETOURS { self.head(List::detours(key)) } else { END };
            if self.head(List::cells(key)) & detours != END {
                self.now = key;
                return true;
            }
        }
        false
    }
}
