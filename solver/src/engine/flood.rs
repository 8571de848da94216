//! The stages of one flood: clear the marks, plant the roots, dash for the target, then fill the
//! queue from the marks and expand it, as often as the queue overflows.

use super::dash::dash;
use super::expand::{Aim, Pause, expand};
use super::marks::Link;
use super::queue::{BucketQueue, DETOUR_DELAY, NEVER};
use super::{Allowance, Halt, Scratch, TreeWalk};
use crate::grid::Spot;
use crate::{Map, Order, Position, WALL};

/// The bytes of marks that one unit of work clears.
const CLEARED_PER_UNIT: u32 = 64;
/// The first fill in a row that leads to no new mark finds the next key that does, to within the
/// detour delay, and each further one gains a key. More than that, and the map has changed.
const MAX_STALLS: u8 = DETOUR_DELAY as u8 + 1;
/// Heading for the target pays where many cells share each key, as on open ground. On rough
/// ground and in mazes few do, and the queue grows by fewer entries than this for each key.
const ENTRIES_PER_KEY: usize = 4;

#[derive(Clone, Copy)]
#[repr(u8)]
enum Stage {
    Clear,
    Plant,
    Dash,
    /// Finds the next root whose tree is to be walked.
    NextTree,
    /// Walks a tree, and queues each cell of it that has somewhere to go.
    Fill,
    Expand,
}

#[derive(Clone, Copy)]
pub(crate) enum FloodEnd {
    /// The way from the target to its root costs this much, the target not included.
    Reached(u32),
    /// Every cell whose distance is within the limit is marked, and the target is not.
    Exhausted,
}

pub(crate) struct Flood {
    stage: Stage,
    /// Whether directed order is on trial, and may yet be given up.
    is_on_trial: bool,
    /// How many fills in a row met no more cells than the one before.
    stalls: u8,
    /// How many keys the trial is given, and the key at which it is judged.
    trial_keys: u16,
    trial_end: u32,
    /// The byte or root that the stage has come to.
    cursor: u32,
    cells_met: u32,
    cells_met_before: u32,
    aim: Aim,
    walk: TreeWalk,
    queue: BucketQueue,
}

impl Flood {
    pub(crate) const NEW: Self = Self {
        stage: Stage::Clear,
        is_on_trial: false,
        stalls: 0,
        trial_keys: 0,
        trial_end: 0,
        cursor: 0,
        cells_met: 0,
        cells_met_before: 0,
        aim: Aim { target: Position::ORIGIN, directed: false, limit: 0 },
        walk: TreeWalk::NEW,
        queue: BucketQueue::NEW,
    };

    /// Begins a flood that ends at `target`, or where the distance passes `limit`.
    pub(crate) fn begin(&mut self, target: Position, order: Order, limit: u32) {
        self.aim = Aim { target, directed: order != Order::Undirected, limit };
        self.is_on_trial = order == Order::Auto;
        self.trial_end = NEVER;
        self.stalls = 0;
        self.cells_met = 0;
        self.queue.dropped = NEVER;
        self.enter(Stage::Clear);
    }

    /// Begins a flood with no target.
    pub(crate) fn begin_all_round(&mut self, limit: u32) {
        self.begin(Position::NOWHERE, Order::Undirected, limit);
    }

    fn enter(&mut self, stage: Stage) {
        self.stage = stage;
        self.cursor = 0;
    }

    /// Carries on. `roots` must be the same each time; those that are walls are passed over.
    #[inline(never)]
    pub(crate) fn advance<M: Map + ?Sized>(&mut self, scratch: &mut Scratch, map: &M, roots: &[Position], allowance: &mut Allowance) -> Result<FloodEnd, Halt> {
        loop {
            let end = match self.stage {
                Stage::Clear => self.clear(scratch, roots, allowance).map(|()| None),
                Stage::Plant => self.plant(scratch, map, roots, allowance),
                Stage::Dash => self.dash(scratch, map, allowance),
                Stage::NextTree | Stage::Fill => self.fill(scratch, map, roots, allowance).map(|()| None),
                Stage::Expand => self.expand(scratch, map, allowance),
            };
            if let Some(end) = end? {
                return Ok(end);
            }
        }
    }

    /// Clears only the rows within the limit of a single root: a leg's time then depends on the
    /// charge, not on the height of the map.
    fn clear(&mut self, scratch: &mut Scratch, roots: &[Position], allowance: &mut Allowance) -> Result<(), Halt> {
        let mut rows = 0..u32::from(scratch.marks.size().rows);
        if let [root] = roots {
            // Neighbours of expanded cells are marked, and theirs are looked at.
            let reach = self.aim.limit.saturating_add(2);
            let row = u32::from(root.row);
            rows = row.saturating_sub(reach)..row.saturating_add(reach).min(rows.end);
        }
        let bytes = scratch.marks.bytes_of_rows(rows);
        let first = bytes.start.max(self.cursor);
        let units = bytes.end.saturating_sub(first).div_ceil(CLEARED_PER_UNIT).min(allowance.0);
        allowance.0 -= units;
        self.cursor = bytes.end.min(first + units * CLEARED_PER_UNIT);
        scratch.marks.clear(first..self.cursor);
        if self.cursor < bytes.end {
            return Err(Halt::Pending);
        }
        self.enter(Stage::Plant);
        Ok(())
    }

    /// Marks the roots and counts them as dropped, so that the first fill is like any other.
    fn plant<M: Map + ?Sized>(&mut self, scratch: &mut Scratch, map: &M, roots: &[Position], allowance: &mut Allowance) -> Result<Option<FloodEnd>, Halt> {
        while let Some(&root) = roots.get(self.cursor as usize) {
            allowance.spend()?;
            self.cursor += 1;
            let Some(spot) = scratch.marks.size().spot(root) else { continue };
            let cost = map.cost_of(spot);
            if cost == WALL {
                continue;
            }
            scratch.marks.set_root(spot);
            if root == self.aim.target {
                return Ok(Some(FloodEnd::Reached(0)));
            }
            let key = self.aim.key(root, cost.into());
            if key < self.queue.dropped {
                self.queue.dropped = key;
                self.walk.cell = root;
            }
        }
        if self.queue.dropped > self.aim.limit.min(NEVER - 1) {
            return Ok(Some(FloodEnd::Exhausted));
        }
        self.enter(Stage::Dash);
        Ok(None)
    }

    /// The dash leaves from the root with the least key, which no other root can undercut.
    fn dash<M: Map + ?Sized>(&mut self, scratch: &mut Scratch, map: &M, allowance: &mut Allowance) -> Result<Option<FloodEnd>, Halt> {
        let key = self.queue.dropped;
        if self.aim.directed && dash(&mut self.walk.cell, self.aim.target, &mut scratch.marks, map, allowance)? {
            return Ok(Some(FloodEnd::Reached(key - 1)));
        }
        if self.is_on_trial {
            self.trial_keys = 16 + (key / 16) as u16;
            self.trial_end = key + u32::from(self.trial_keys);
        }
        self.begin_fill(scratch);
        Ok(None)
    }

    fn begin_fill(&mut self, scratch: &mut Scratch) {
        self.queue.restart(scratch.entries);
        self.cells_met_before = core::mem::take(&mut self.cells_met);
        self.enter(Stage::NextTree);
    }

    fn fill<M: Map + ?Sized>(&mut self, scratch: &mut Scratch, map: &M, roots: &[Position], allowance: &mut Allowance) -> Result<(), Halt> {
        loop {
            if let Stage::Fill = self.stage {
                if !self.walk.visit_next(&scratch.marks, map, allowance)? {
                    self.stage = Stage::NextTree;
                    continue;
                }
            } else {
                let Some(&root) = roots.get(self.cursor as usize) else { break };
                allowance.spend()?;
                self.cursor += 1;
                if scratch.marks.link(root) != Link::Root {
                    continue;
                }
                self.walk = TreeWalk::at_root(root, map.cost(root).into());
                self.stage = Stage::Fill;
            }
            self.cells_met = self.cells_met.saturating_add(1);
            let cell = self.walk.cell;
            let openings = scratch.marks.openings(map, Spot { cell, index: scratch.marks.size().index(cell) });
            if !openings.is_empty() {
                let is_detour = self.aim.split(cell, openings).0.is_empty();
                let delay = if is_detour { DETOUR_DELAY } else { 0 };
                let key = self.aim.key(cell, self.walk.distance).wrapping_add(delay);
                self.queue.offer(scratch.entries, key, is_detour, cell);
            }
        }
        self.stalls = if self.cells_met > self.cells_met_before { 0 } else { self.stalls + 1 };
        if self.stalls > MAX_STALLS {
            return Err(Halt::MapChanged);
        }
        self.enter(Stage::Expand);
        Ok(())
    }

    fn expand<M: Map + ?Sized>(&mut self, scratch: &mut Scratch, map: &M, allowance: &mut Allowance) -> Result<Option<FloodEnd>, Halt> {
        let last = self.aim.limit.min(self.queue.dropped).min(self.trial_end);
        let (queue, Scratch { marks, entries }) = (&mut self.queue, &mut *scratch);
        let pause = if self.aim.directed {
            expand::<true, M>(queue, entries, marks, map, self.aim.target, last, allowance)
        } else {
            expand::<false, M>(queue, entries, marks, map, self.aim.target, last, allowance)
        };
        match pause {
            Pause::Reached(cost) => return Ok(Some(FloodEnd::Reached(cost))),
            Pause::Spent => return Err(Halt::Pending),
            Pause::Full(list) => {
                // Out of the queue meanwhile, so that it is not the one dropped.
                if let Some(waiting) = queue.take(entries, list) {
                    queue.make_room(entries, queue.now);
                    queue.link(entries, list, waiting);
                }
            }
            Pause::Drained if last == self.trial_end && self.trial_end != NEVER => {
                self.trial_end = NEVER;
                if entries.len() < ENTRIES_PER_KEY * usize::from(self.trial_keys) {
                    self.give_up_direction();
                }
            }
            Pause::Drained if queue.dropped > self.aim.limit.min(NEVER - 1) => return Ok(Some(FloodEnd::Exhausted)),
            // Undirected order needs a shorter queue.
            Pause::Drained if self.is_on_trial => self.give_up_direction(),
            Pause::Drained => self.begin_fill(scratch),
        }
        Ok(None)
    }

    fn give_up_direction(&mut self) {
        self.begin(self.aim.target, Order::Undirected, self.aim.limit);
    }
}
