//! Fills an empty queue from the marks: walks every tree, and queues each cell that has somewhere
//! to go. This starts a flood, and recovers whatever a full queue has dropped.

use super::directions::Directions;
use super::expand::Frontier;
use super::queue::{DETOUR_DELAY, List};
use super::{Ground, Halt, Link, TreeWalk};
use crate::{Position, WALL};

/// The first fill in a row that leads to no new mark finds the next key that does, to within the
/// detour delay, and each further one gains a key. More than that, and the map has changed.
const MAX_STALLS: u8 = DETOUR_DELAY as u8 + 1;

pub(super) struct Fill {
    is_in_tree: bool,
    /// How many fills in a row met no more cells than the one before.
    stalls: u8,
    roots_done: u32,
    cells_met: u32,
    cells_met_before: u32,
    walk: TreeWalk,
}

impl Fill {
    pub(super) const NEW: Self = Self {
        is_in_tree: false,
        stalls: 0,
        roots_done: 0,
        cells_met: 0,
        cells_met_before: 0,
        walk: TreeWalk::NEW,
    };

    /// Forgets the fills of an earlier flood.
    pub(super) fn reset(&mut self) {
        self.cells_met = 0;
    }

    pub(super) fn begin(&mut self) {
        self.is_in_tree = false;
        self.roots_done = 0;
        self.cells_met_before = core::mem::take(&mut self.cells_met);
    }

    #[inline(never)]
    pub(super) fn advance(
        &mut self,
        frontier: &mut Frontier,
        ground: &mut Ground,
        roots: &[Position],
    ) -> Result<(), Halt> {
        loop {
            if self.is_in_tree {
                self.is_in_tree = self.walk.visit_next(ground)?;
            } else if let Some(&root) = roots.get(self.roots_done as usize) {
                ground.allowance.spend()?;
                self.roots_done += 1;
                self.is_in_tree = ground.marks.get(root).link() == Link::Root;
                self.walk = TreeWalk::at_root(root, ground.cost(root).into());
            } else {
                break;
            }
            if self.is_in_tree {
                self.cells_met = self.cells_met.saturating_add(1);
                queue_if_open(frontier, ground, &self.walk);
            }
        }
        self.stalls = if self.cells_met > self.cells_met_before {
            0
        } else {
            self.stalls.saturating_add(1)
        };
        if self.stalls > MAX_STALLS {
            Err(Halt::MapChanged)
        } else {
            Ok(())
        }
    }
}

#[inline(never)]
fn queue_if_open(frontier: &mut Frontier, ground: &mut Ground, walk: &TreeWalk) {
    let cell = walk.cell;
    let mut unseen = ground.marks.around(cell).unseen();
    let mut open = Directions::NONE;
    while let Some(direction) = unseen.pop() {
        open = open.with(
            direction,
            ground.cost(cell.wrapping_step(direction)) != WALL,
        );
    }
    if open.is_empty() {
        return;
    }
    let mut key = frontier.key(cell, walk.distance);
    let mut list = List::cells(key);
    // A cell with only detours left that is not yet due is put off when it is, as usual.
    let (towards, _) = open.split(Directions::towards(cell, frontier.target));
    if frontier.directed && towards.is_empty() && key <= frontier.queue.now {
        key = key.wrapping_add(DETOUR_DELAY);
        list = List::detours(key);
    }
    frontier.queue.offer(ground.entries, key, list, cell);
}
