//! Four ways with a table: Dial's algorithm, which is Dijkstra's with a list for each key.
//!
//! Take a cell with the least key, and queue each unseen neighbour at that key plus its own cost. A
//! cost belongs to a cell and not to a move, so the first neighbour to reach a cell is its best. No
//! distance is stored, and no cell is queued twice. Heading for the start (A*) keeps this true by one
//! rule: a *detour*, which is a move away from the start, waits two keys.
//!
//! The lists run through the table's words, so they cannot fill:
//!
//! | bits | while the cell is unseen | once it is entered |
//! |---|---|---|
//! | 0 to 2 | 0 | the move that entered it |
//! | 3 to 6 | its moves to the left and right | the same |
//! | 7 to 31 | its barriers and its cost | the next cell of its list |

use super::clearing::{CLEARED_SHIFT, Preparer, Rows};
use super::course::{Flooded, Roots, Spec};
use super::marking::Marking;
use crate::geometry::Direction::{self, Down, Left, Right, Up};
use crate::movement::Spread;
use crate::slice::{Allowance, BARRED_SHIFT, COST_SHIFT, Slice, Sliced, Terrain, marks};
use crate::table::DIAL_LISTS;
use crate::{Error, Position, Size, Table};
use core::mem::replace;

const ARRIVAL: u32 = 0b111;
const ROOT: u32 = ARRIVAL;
const NEARER_LEFT: u32 = 1 << 3;
const NEARER_RIGHT: u32 = 1 << 4;
const DETOUR_LEFT: u32 = 1 << 5;
const DETOUR_RIGHT: u32 = 1 << 6;
const LEFT: u32 = NEARER_LEFT | DETOUR_LEFT;
const RIGHT: u32 = NEARER_RIGHT | DETOUR_RIGHT;
/// No cell has all of these as moves, so an undirected flood sets them on each that it has taken.
const SIDES: u32 = LEFT | RIGHT;
const LINK_SHIFT: u32 = 7;
/// Ends a list. It is the number of no cell.
const END: u32 = u32::MAX >> LINK_SHIFT;
/// Later than any key, even on the largest map at the highest cost.
const NEVER: u32 = u32::MAX;

/// A directed flood looks through its roots at each key at which one is due, so it takes only a few.
const MAX_DIRECTED_ROOTS: usize = 32;
/// A unit of work reads two cells of a map that it has to ask.
const ASKED_SHIFT: u32 = 1;

#[derive(Clone, Copy)]
enum Stage {
    Begin,
    /// Queues the roots that are due now, from this one on.
    Plant(usize),
    Expand,
    /// Reads the map round this row.
    Read(u16),
    /// It has reached the start if the flag is set.
    Ended(bool),
}

pub(crate) struct Dial {
    now: u32,
    /// The key at which the next root is due.
    next_root: u32,
    /// The cells whose detours are due now, at the next key, and at the one after.
    detours: [u32; 3],
    stage: Stage,
    rows: Rows,
    marking: Marking,
}

/// What the loops work on. Places on the map are numbers of cells.
struct Lists<'a> {
    heads: &'a mut [u32; DIAL_LISTS],
    words: &'a mut [u32],
    allowance: Allowance,
    cols: usize,
    /// The first cell of the start's row.
    level: usize,
    /// The first cell that can be expanded, and how many can.
    inner: (usize, usize),
}

impl Dial {
    pub(crate) fn new(spec: &Spec) -> Self {
        Self {
            now: 0,
            next_root: 0,
            detours: [END; 3],
            stage: Stage::Begin,
            rows: Rows::new(spec.window),
            marking: Marking::default(),
        }
    }

    pub(crate) fn resume_from_new_roots(&mut self) {
        self.stage = Stage::Begin;
    }

    pub(crate) fn advance(&mut self, spec: &mut Spec, slice: &mut Slice, roots: Roots) -> Flooded {
        let (size, words) = (slice.terrain.size, slice.memory.table.len());
        let (least, table) = (DIAL_LISTS + size.cells() as usize, Table::FOUR_WAYS);
        let used = slice.memory.table.get_mut(..least);
        let Some((heads, words)) = used.and_then(<[u32]>::split_first_chunk_mut) else {
            return Err(slice.fail(Error::TableTooShort {
                words,
                least,
                table,
            }));
        };
        let lists = &mut Lists {
            heads,
            words,
            allowance: slice.allowance,
            cols: size.cols.into(),
            level: size.index(Position::new(spec.start.row, 0)),
            inner: (0, 0),
        };
        let ending = self.run(lists, spec, &slice.terrain, roots);
        slice.allowance = lists.allowance;
        let cost = ending?;
        self.marking.advance(spec, &self.rows, slice, mark)?;
        Ok(cost)
    }

    fn run(&mut self, lists: &mut Lists, spec: &mut Spec, map: &Terrain, roots: Roots) -> Flooded {
        loop {
            self.stage = match self.stage {
                Stage::Begin => {
                    lists.heads.fill(END);
                    spec.is_directed &= roots(MAX_DIRECTED_ROOTS).is_none();
                    (self.now, self.next_root) = (0, NEVER);
                    Stage::Plant(0)
                }
                Stage::Plant(index) => match roots(index) {
                    Some(root) => {
                        self.plant(root, lists, spec, map)?;
                        Stage::Plant(index + 1)
                    }
                    None => Stage::Expand,
                },
                Stage::Expand => self.expand(lists, spec, map.size)?,
                Stage::Read(row) => {
                    self.read_round(row, lists, spec, map)?;
                    Stage::Expand
                }
                Stage::Ended(is_reached) => return Ok(is_reached.then_some(self.now.into())),
            };
        }
    }

    /// A root is entered like any cell, at the key that a distance of 0 has there.
    fn plant(&mut self, root: Position, lists: &mut Lists, spec: &Spec, map: &Terrain) -> Sliced {
        let key = u32::from(spec.is_directed) * root.manhattan(spec.start);
        let is_due = key == self.now && spec.window.contains(root);
        if is_due {
            self.read_round(root.row, lists, spec, map)?;
        }
        lists.allowance.spend()?;
        let index = map.size.index(root);
        if key > self.now {
            self.next_root = self.next_root.min(key);
        } else if is_due && let Some(&word) = lists.words.get(index) {
            // An outward flood does not pay for its root.
            let unpaid = match spec.spread {
                Spread::Inward => spec.is_directed.into(),
                Spread::Outward => word >> COST_SHIFT,
            };
            lists.enter_by(index, ROOT, [ARRIVAL, SIDES], key.wrapping_sub(unpaid));
        }
        Ok(())
    }

    /// Goes from key to key, until the start is entered or another stage is needed.
    #[inline(never)]
    fn expand(&mut self, lists: &mut Lists, spec: &Spec, size: Size) -> Sliced<Stage> {
        let inner = self.rows.inner();
        let first_of = |row| size.index(Position::new(row, 0));
        lists.inner = (first_of(inner.start), first_of(inner.len() as u16));
        let is_read = spec.window.contains(spec.start) && self.rows.ready.contains(&spec.start.row);
        let start = (is_read && spec.spread == Spread::Inward).then(|| size.index(spec.start));
        loop {
            if self.detours[0] != END {
                lists.make_detours(&mut self.detours[0], self.now)?;
            }
            let left = match spec.is_directed {
                true => lists.come_nearer(&mut self.detours[2], self.now)?,
                false => lists.make_all_moves(self.now)?,
            };
            let word = start.and_then(|start| lists.words.get(start));
            if word.is_some_and(|word| word & ARRIVAL != 0) {
                return Ok(Stage::Ended(true));
            } else if left != END && (left as usize) < lists.inner.0 {
                return Ok(Stage::Read(inner.start - 1));
            } else if left != END {
                return Ok(Stage::Read(inner.end));
            }
            let [_, next, after] = self.detours;
            self.detours = [next, after, END];
            self.now = match next & after {
                END => lists.next_key(self.now).min(self.next_root),
                _ => self.now + 1,
            };
            if self.now > spec.limit || self.now == NEVER {
                return Ok(Stage::Ended(false));
            } else if self.now == self.next_root {
                self.next_root = NEVER;
                return Ok(Stage::Plant(0));
            }
        }
    }

    fn read_round(&mut self, row: u16, lists: &mut Lists, spec: &Spec, map: &Terrain) -> Sliced {
        let is_asked = map.bytes.is_empty() && map.half_bytes.is_empty();
        let shift = if is_asked { ASKED_SHIFT } else { CLEARED_SHIFT };
        let prepare = &mut |first, cells: usize| {
            let from = map.size.index(first);
            let words = lists.words.get_mut(from..from + cells);
            read_stretch(map, spec, first, words.unwrap_or_default());
        };
        (self.rows).reach(row, Preparer { shift, prepare }, &mut lists.allowance)
    }
}

/// Makes unseen cells of the words for a stretch of one row.
fn read_stretch(terrain: &Terrain, spec: &Spec, first: Position, words: &mut [u32]) {
    let (start, spread, cells) = (spec.start, spec.spread, words.len());
    let before = usize::from(start.col.saturating_sub(first.col)).min(cells);
    let (left, right) = words.split_at_mut(before);
    let middle = Position::new(first.row, first.col + before as u16);
    terrain.read_row(first, spread, NEARER_RIGHT | DETOUR_LEFT, left);
    terrain.read_row(middle, spread, NEARER_LEFT | DETOUR_RIGHT, right);
    if let Some(word) = right.first_mut().filter(|_| middle.col == start.col) {
        *word ^= LEFT;
        // The start is never paid for, and may be a wall.
        if middle == start {
            *word = *word & !(!0 << COST_SHIFT) | 1 << COST_SHIFT;
        }
    }
    if let Some(word) = words.first_mut().filter(|_| first.col == 0) {
        *word &= !LEFT;
    }
    let is_at_edge = usize::from(first.col) + cells == terrain.size.cols.into();
    if let Some(word) = words.last_mut().filter(|_| is_at_edge) {
        *word &= !RIGHT;
    }
}

impl Lists<'_> {
    /// Queues a cell at `key` plus its cost, if it is unseen and open to this move.
    #[inline(always)]
    fn enter(&mut self, index: usize, direction: Direction, key: u32) {
        let closed = ARRIVAL | 1 << (BARRED_SHIFT + direction as u32);
        // The move back would only lead to a cell that has been seen.
        let kept = match direction {
            Left => SIDES & !DETOUR_RIGHT,
            Right => SIDES & !DETOUR_LEFT,
            _ => SIDES,
        };
        self.enter_by(index, marks::entered(direction).into(), [closed, kept], key);
    }

    #[inline(always)]
    fn enter_by(&mut self, index: usize, arrival: u32, [closed, kept]: [u32; 2], key: u32) {
        if let Some(own) = self.words.get_mut(index)
            && let word = *own
            && word & closed == 0
            && word >> COST_SHIFT != 0
        {
            let head = &mut self.heads[usize::from(key.wrapping_add(word >> COST_SHIFT) as u8)];
            *own = (*head << LINK_SHIFT) + (word & kept) + arrival;
            *head = index as u32;
        }
    }

    /// Takes the next cell that is due, and gives its word. There is none if its row is not ready.
    #[inline(always)]
    fn take(&mut self, now: u32) -> Sliced<(usize, Option<&mut u32>)> {
        let head = &mut self.heads[usize::from(now as u8)];
        let index = *head as usize;
        let is_inner = index.wrapping_sub(self.inner.0) < self.inner.1;
        let own = self.words.get_mut(index).filter(|_| is_inner);
        if let Some(word) = &own {
            self.allowance.spend()?;
            *head = **word >> LINK_SHIFT;
        }
        Ok((index, own))
    }

    /// The undirected loop. Like the next, it gives the cell at which it had to stop, or [`END`].
    #[inline(never)]
    fn make_all_moves(&mut self, now: u32) -> Sliced<u32> {
        loop {
            let (index, word) = match self.take(now)? {
                (index, Some(own)) => (index, replace(own, *own | SIDES)),
                (index, None) => return Ok(index as u32),
            };
            self.enter(index.wrapping_sub(self.cols), Up, now);
            if word & LEFT != 0 {
                self.enter(index.wrapping_sub(1), Left, now);
            }
            self.enter(index + self.cols, Down, now);
            if word & RIGHT != 0 {
                self.enter(index + 1, Right, now);
            }
        }
    }

    /// Makes the moves towards the start, and lists each cell in `detours`. As such a move takes 1
    /// off the estimate, a neighbour that costs 1 is due at once.
    #[inline(never)]
    fn come_nearer(&mut self, detours: &mut u32, now: u32) -> Sliced<u32> {
        let key = now.wrapping_sub(1);
        loop {
            let (index, own) = self.take(now)?;
            let Some(own) = own else {
                return Ok(index as u32);
            };
            let word = *own & (SIDES | ARRIVAL);
            *own = (replace(detours, index as u32) << LINK_SHIFT) + word;
            if index < self.level {
                self.enter(index + self.cols, Down, key);
            } else if index - self.level >= self.cols {
                self.enter(index - self.cols, Up, key);
            } else if word & (NEARER_LEFT | NEARER_RIGHT) == 0 {
                // Only the start has no move that comes nearer.
                return Ok(index as u32);
            }
            if word & NEARER_LEFT != 0 {
                self.enter(index.wrapping_sub(1), Left, key);
            } else if word & NEARER_RIGHT != 0 {
                self.enter(index + 1, Right, key);
            }
        }
    }

    #[inline(never)]
    fn make_detours(&mut self, list: &mut u32, now: u32) -> Sliced {
        let key = now.wrapping_sub(1);
        while let Some(&word) = self.words.get(*list as usize) {
            self.allowance.spend()?;
            let index = replace(list, word >> LINK_SHIFT) as usize;
            if word & DETOUR_LEFT != 0 {
                self.enter(index.wrapping_sub(1), Left, key);
            }
            if word & DETOUR_RIGHT != 0 {
                self.enter(index + 1, Right, key);
            }
            if index < self.level + self.cols {
                self.enter(index.wrapping_sub(self.cols), Up, key);
            }
            if index >= self.level {
                self.enter(index + self.cols, Down, key);
            }
        }
        Ok(())
    }

    /// The first key after `now` whose list has a cell.
    fn next_key(&self, now: u32) -> u32 {
        let (earlier, later) = self.heads.split_at(usize::from(now as u8));
        let first_in = |heads: &[u32]| heads.iter().position(|&head| head != END);
        let delay = first_in(later).or_else(|| Some(later.len() + first_in(earlier)?));
        delay.map_or(NEVER, |delay| now + delay as u32)
    }
}

/// The mark of a cell after the flood. An outward one queues a cell at its distance, so one that was
/// not taken is beyond the limit.
pub(super) fn mark(table: &[u32], index: usize, spread: Spread) -> u8 {
    let word = table.get(DIAL_LISTS + index).copied().unwrap_or(0);
    match word & ARRIVAL {
        _ if spread == Spread::Outward && word & SIDES != SIDES => marks::UNSEEN,
        ROOT => marks::ROOT,
        arrival => arrival as u8,
    }
}
