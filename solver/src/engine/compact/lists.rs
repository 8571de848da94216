//! The compact search's queue: states that still have moves to try, in order of their keys.
//!
//! Keys only rise, so the queue needs no comparisons. The low byte of a key names its list. With four
//! ways that is all there is to a key. Under any other rule a move can cost thousands, so an entry has
//! a fourth word with the next byte of its key, and is passed over until its *round* comes.

use crate::Position;
use crate::slice::{Allowance, Sliced, Slot, Slots};
use core::mem::replace;

/// Later than any key.
pub(super) const NEVER: u64 = u64::MAX;

/// A *detour* leads away from the cell that a directed flood heads for. With four ways it adds 1 to
/// the estimate where another move takes 1 off, so it is due two keys later.
pub(super) const DETOUR_DELAY: u32 = 2;

/// A link is its entry's number plus one, so that zeros are empty lists.
const END: u16 = 0;
/// The entries that are put into use at once. A short search therefore pays for few.
const BATCH: usize = 32;

pub(super) const FREE: usize = 0;
/// The entries of one list that a pass for room has kept so far.
pub(super) const KEPT: usize = 1;
const FIRST_SIDE_LIST: usize = 2;
const SIDE_LISTS: usize = 4;
const FIRST_KEY_LIST: usize = FIRST_SIDE_LIST + SIDE_LISTS;
const KEY_LISTS: usize = 256;
/// The lists that hold entries with keys.
pub(super) const QUEUED: core::ops::Range<usize> = FIRST_SIDE_LIST..FIRST_KEY_LIST + KEY_LISTS;

pub(super) const fn key_list(key: u32) -> usize {
    FIRST_KEY_LIST + key as usize % KEY_LISTS
}

/// With four ways, for the cells that have only detours left. Under any other rule, for the entries of
/// the present list that have been passed over.
pub(super) const fn side_list(key: u32) -> usize {
    FIRST_SIDE_LIST + key as usize % SIDE_LISTS
}

/// A queued cell, and a byte that means something to the loop.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub(super) cell: Position,
    /// How many keys after the present one it is due.
    pub(super) delay: u16,
    pub(super) tag: u8,
}

impl Entry {
    pub(super) const fn new(cell: Position, tag: u8, delay: u32) -> Self {
        let delay = delay as u16;
        Self { cell, delay, tag }
    }
}

/// Why a loop returned.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pause {
    /// The start is marked, and the present key is its distance.
    Reached,
    /// An entry waits for room.
    Full,
    Empty,
    /// The next key is past the last.
    Later,
}

pub(crate) type Paused = Sliced<Pause>;

/// What the queue keeps outside its slots. The lists come last, because a Cortex-M0 reaches only the
/// first few words in one instruction.
#[repr(C, packed(4))]
pub(crate) struct Heads {
    /// Whether an entry has led to a new mark since the queue was filled.
    pub(super) has_spread: bool,
    /// The entries that have been put into use.
    pub(super) used: u16,
    /// The keys that have gone by since an entry was due, and counted from then, the soonest key of
    /// those that were passed over.
    quiet: u16,
    soonest: u16,
    pub(super) now: u64,
    /// The earliest key that was dropped for lack of room.
    pub(super) horizon: u64,
    /// Valid after [`Pause::Full`].
    pub(super) waiting: Entry,
    heads: [u16; QUEUED.end],
}

impl Heads {
    pub(super) const NEW: Self = Self {
        has_spread: false,
        used: 0,
        quiet: 0,
        soonest: 0,
        now: 0,
        horizon: 0,
        waiting: Entry::new(Position::ORIGIN, 0, 0),
        heads: [END; _],
    };

    /// Empties the queue, to be filled again from the earliest key that was dropped.
    pub(super) fn restart(&mut self) {
        (self.now, self.horizon, self.used) = (self.horizon, NEVER, 0);
        (self.quiet, self.soonest) = (0, u16::MAX);
        self.heads.fill(END);
    }
}

pub(crate) struct Lists<'a> {
    pub(super) state: &'a mut Heads,
    /// The link to the next entry, the row and the column.
    entries: &'a mut [Slot],
    /// Each entry's fourth word: its tag and its round. Four ways have none.
    extras: &'a mut [u16],
    /// No later key is handed out.
    last: u64,
}

impl<'a> Lists<'a> {
    pub(super) fn new(state: &'a mut Heads, slots: Slots<'a>, is_wide: bool, last: u64) -> Self {
        let entries = slots.len() - usize::from(is_wide) * slots.len().div_ceil(4);
        let (entries, rest) = slots.split_at_mut(entries.min(u16::MAX.into()).min(slots.len()));
        let extras = if is_wide { rest } else { &mut [] }.as_flattened_mut();
        Self {
            state,
            entries,
            extras,
            last,
        }
    }

    pub(super) fn capacity(&self) -> usize {
        self.entries.len()
    }

    /// The low bits of the present key.
    #[inline(always)]
    pub(super) fn now(&self) -> u32 {
        self.state.now as u32
    }

    pub(super) fn is_empty(&self, list: usize) -> bool {
        self.state.heads.get(list).is_none_or(|&head| head == END)
    }

    /// Moves the newest entry of one list to another, and gives its number too.
    #[inline(always)]
    fn shift(&mut self, from: usize, to: usize) -> Option<(usize, &mut Slot)> {
        let heads = &mut self.state.heads;
        let link = *heads.get(from)?;
        let number = usize::from(link).wrapping_sub(1);
        let slot = self.entries.get_mut(number)?;
        *heads.get_mut(from)? = slot[0];
        slot[0] = replace(heads.get_mut(to)?, link);
        Some((number, slot))
    }

    /// Queues a cell in a list, unless no entry is free.
    #[inline(always)]
    pub(super) fn push_cell(&mut self, list: usize, cell: Position) -> Option<usize> {
        let (number, slot) = self.shift(FREE, list)?;
        (slot[1], slot[2]) = (cell.row, cell.col);
        Some(number)
    }

    #[inline(always)]
    pub(super) fn pop_cell(&mut self, list: usize) -> Option<Position> {
        let (_, slot) = self.shift(list, FREE)?;
        Some(Position::new(slot[1], slot[2]))
    }

    /// Queues an entry, unless none is free.
    pub(super) fn push(&mut self, entry: Entry) -> Option<()> {
        let key = self.now().wrapping_add(entry.delay.into());
        let list = match (self.extras.is_empty(), entry.tag) {
            (true, 1..) => side_list(key),
            _ => key_list(key),
        };
        let number = self.push_cell(list, entry.cell)?;
        if let Some(extra) = self.extras.get_mut(number) {
            *extra = key as u16 & 0xFF00 | u16::from(entry.tag);
        }
        Some(())
    }

    /// Moves the newest entry of a list with keys to another list, and says what it is.
    pub(super) fn take(&mut self, list: usize, to: usize) -> Option<Entry> {
        let (now, is_aside) = (self.now() as usize, list < FIRST_KEY_LIST);
        let (number, &mut [_, row, col]) = self.shift(list, to)?;
        let soonest = match is_aside {
            true => (list - FIRST_SIDE_LIST).wrapping_sub(now) % SIDE_LISTS,
            false => (list - FIRST_KEY_LIST).wrapping_sub(now) % KEY_LISTS,
        };
        let (delay, tag) = match self.extras.get(number) {
            Some(&extra) => {
                let key = extra & 0xFF00 | u16::from(now.wrapping_add(soonest) as u8);
                (key.wrapping_sub(now as u16), extra as u8)
            }
            None => (soonest as u16, is_aside.into()),
        };
        Some(Entry::new(Position::new(row, col), tag, delay.into()))
    }

    /// Puts the entry that was freed last into a list again.
    pub(super) fn take_back(&mut self, list: usize) {
        self.shift(FREE, list);
    }

    pub(super) fn swap(&mut self, list: usize, other: usize) {
        if let Ok([list, other]) = self.state.heads.get_disjoint_mut([list, other]) {
            core::mem::swap(list, other);
        }
    }

    /// Keeps an entry for which there is no room.
    pub(super) fn wait_for_room(&mut self, entry: Entry) -> Pause {
        self.state.waiting = entry;
        Pause::Full
    }

    /// Puts a batch of entries into use, if any is left. None may be free.
    pub(super) fn grow(&mut self) {
        let (state, unused) = (&mut *self.state, self.entries.iter_mut());
        for slot in unused.skip(state.used.into()).take(BATCH) {
            state.used += 1;
            slot[0] = replace(&mut state.heads[FREE], state.used);
        }
    }

    /// How many keys after the present one the next list with entries comes.
    #[inline(always)]
    pub(super) fn next_delay(&self) -> Option<u32> {
        let now = self.now();
        let has = |list: fn(u32) -> usize, delay| !self.is_empty(list(now.wrapping_add(delay)));
        let soon = (1..=DETOUR_DELAY).find(|&delay| has(key_list, delay) || has(side_list, delay));
        soon.or_else(|| (DETOUR_DELAY + 1..KEY_LISTS as u32 + 1).find(|&it| has(key_list, it)))
    }

    /// Makes a later key the present one, or says why not.
    #[inline(always)]
    pub(super) fn move_on(&mut self, delay: Option<u32>) -> Result<(), Pause> {
        let key = self.state.now + u64::from(delay.ok_or(Pause::Empty)?);
        if key > self.last {
            return Err(Pause::Later);
        }
        self.state.now = key;
        Ok(())
    }

    /// Takes an entry of four words that is due. Each that is passed over costs a unit too.
    #[inline(always)]
    pub(super) fn pop_due(&mut self, allowance: &mut Allowance) -> Sliced<Result<Entry, Pause>> {
        loop {
            allowance.spend()?;
            let now = self.now();
            let Some((number, &mut [_, row, col])) = self.shift(key_list(now), FREE) else {
                match self.leave_list() {
                    Ok(()) => continue,
                    Err(pause) => return Ok(Err(pause)),
                }
            };
            let extra = self.extras.get(number).copied().unwrap_or(0);
            let delay = (extra & 0xFF00).wrapping_sub(now as u16 & 0xFF00);
            if delay == 0 {
                (self.state.quiet, self.state.soonest) = (0, u16::MAX);
                return Ok(Ok(Entry::new(Position::new(row, col), extra as u8, 0)));
            }
            let due = self.state.quiet.saturating_add(delay);
            self.state.soonest = self.state.soonest.min(due);
            self.take_back(side_list(now));
        }
    }

    /// After a whole round in which nothing was due, it goes straight to the soonest key.
    fn leave_list(&mut self) -> Result<(), Pause> {
        self.swap(key_list(self.now()), side_list(self.now()));
        let quiet = u32::from(self.state.quiet);
        let mut delay = self.next_delay();
        if quiet >= KEY_LISTS as u32 {
            delay = delay.map(|next| next.max(u32::from(self.state.soonest).saturating_sub(quiet)));
        }
        self.move_on(delay)?;
        self.state.quiet = (quiet + delay.unwrap_or(0)) as u16;
        Ok(())
    }
}
