//! The stages of one flood: choose the order, clear the marks, plant the roots, then fill the
//! queue from the marks and expand it, as often as the queue overflows.

use super::expand::{Aim, Pause, expand};
use super::marks::Link;
use super::queue::{BucketQueue, DETOUR_DELAY};
use super::sample::{SAMPLES, vote};
use super::{Allowance, Halt, Scratch, TreeWalk};
use crate::{Map, Order, Position, WALL};

/// The bytes of marks that one unit of work clears.
const CLEARED_PER_UNIT: u32 = 64;
/// How often automatic order fills the queue before it gives up heading for the target.
const DIRECTED_FILLS: u8 = 4;
/// The first fill in a row that leads to no new mark finds the next key that does, to within the
/// detour delay, and each further one gains a key. More than that, and the map has changed.
const MAX_STALLS: u8 = DETOUR_DELAY as u8 + 1;

#[derive(Clone, Copy)]
#[repr(u8)]
enum Stage {
    Sample,
    Clear,
    Plant,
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
    order: Order,
    votes: i8,
    /// How often the queue has been filled from the marks.
    fills: u8,
    /// How many fills in a row met no more cells than the one before.
    stalls: u8,
    /// The sample, byte or root that the stage has come to.
    cursor: u32,
    cells_met: u32,
    cells_met_before: u32,
    aim: Aim,
    walk: TreeWalk,
    queue: BucketQueue,
}

impl Flood {
    pub(crate) const NEW: Self = Self {
        stage: Stage::Sample,
        order: Order::Auto,
        votes: 0,
        fills: 0,
        stalls: 0,
        cursor: 0,
        cells_met: 0,
        cells_met_before: 0,
        aim: Aim {
            target: Position::ORIGIN,
            directed: false,
            limit: 0,
        },
        walk: TreeWalk::NEW,
        queue: BucketQueue::NEW,
    };

    /// Begins a flood that ends at `target`, or where the distance passes `limit`.
    pub(crate) fn begin(&mut self, target: Position, order: Order, limit: u32) {
        self.aim = Aim {
            target,
            directed: order == Order::Directed,
            limit,
        };
        self.order = order;
        self.votes = 0;
        self.fills = 0;
        self.stalls = 0;
        self.cells_met = 0;
        self.queue.dropped = u32::MAX;
        self.enter(if order == Order::Auto {
            Stage::Sample
        } else {
            Stage::Clear
        });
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
    pub(crate) fn advance<M: Map + ?Sized>(
        &mut self,
        scratch: &mut Scratch,
        map: &M,
        roots: &[Position],
        allowance: &mut Allowance,
    ) -> Result<FloodEnd, Halt> {
        loop {
            let end = match self.stage {
                Stage::Sample => self.sample(scratch, map, roots, allowance).map(|()| None),
                Stage::Clear => self.clear(scratch, roots, allowance).map(|()| None),
                Stage::Plant => self.plant(scratch, map, roots, allowance),
                Stage::NextTree | Stage::Fill => {
                    self.fill(scratch, map, roots, allowance).map(|()| None)
                }
                Stage::Expand => self.expand(scratch, map, allowance),
            };
            if let Some(end) = end? {
                return Ok(end);
            }
        }
    }

    fn sample<M: Map + ?Sized>(
        &mut self,
        scratch: &Scratch,
        map: &M,
        roots: &[Position],
        allowance: &mut Allowance,
    ) -> Result<(), Halt> {
        let root = roots
            .first()
            .filter(|&&root| scratch.marks.size().contains(root));
        while let Some(&root) = root
            && self.cursor < SAMPLES
        {
            allowance.spend()?;
            self.votes += vote(map, root, self.aim.target, self.cursor);
            self.cursor += 1;
        }
        self.aim.directed = self.votes >= 0;
        self.enter(Stage::Clear);
        Ok(())
    }

    /// Clears only the rows within the limit of a single root: a leg's time then depends on the
    /// charge, not on the height of the map.
    fn clear(
        &mut self,
        scratch: &mut Scratch,
        roots: &[Position],
        allowance: &mut Allowance,
    ) -> Result<(), Halt> {
        let mut rows = 0..u32::from(scratch.marks.size().rows);
        if let [root] = roots {
            // Neighbours of expanded cells are marked, and theirs are looked at.
            let reach = self.aim.limit.saturating_add(2);
            let row = u32::from(root.row);
            rows = row.saturating_sub(reach)..row.saturating_add(reach).min(rows.end);
        }
        let bytes = scratch.marks.bytes_of_rows(rows);
        let first = bytes.start.max(self.cursor);
        let units = bytes
            .end
            .saturating_sub(first)
            .div_ceil(CLEARED_PER_UNIT)
            .min(allowance.0);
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
    fn plant<M: Map + ?Sized>(
        &mut self,
        scratch: &mut Scratch,
        map: &M,
        roots: &[Position],
        allowance: &mut Allowance,
    ) -> Result<Option<FloodEnd>, Halt> {
        while let Some(&root) = roots.get(self.cursor as usize) {
            allowance.spend()?;
            self.cursor += 1;
            let cost = if scratch.marks.size().contains(root) {
                map.cost(root)
            } else {
                WALL
            };
            if cost != WALL {
                scratch.marks.set_root(root);
                if root == self.aim.target {
                    return Ok(Some(FloodEnd::Reached(0)));
                }
                self.queue.note_dropped(self.aim.key(root, cost.into()));
            }
        }
        self.refill_or_end(scratch)
    }

    fn refill_or_end(&mut self, scratch: &mut Scratch) -> Result<Option<FloodEnd>, Halt> {
        if !self.queue.has_dropped() || self.queue.dropped > self.aim.limit {
            return Ok(Some(FloodEnd::Exhausted));
        }
        self.fills = self.fills.saturating_add(1);
        if self.order == Order::Auto && self.aim.directed && self.fills > DIRECTED_FILLS {
            self.begin(self.aim.target, Order::Undirected, self.aim.limit);
            return Ok(None);
        }
        self.queue.restart(scratch.entries);
        self.cells_met_before = core::mem::take(&mut self.cells_met);
        self.enter(Stage::NextTree);
        Ok(None)
    }

    fn fill<M: Map + ?Sized>(
        &mut self,
        scratch: &mut Scratch,
        map: &M,
        roots: &[Position],
        allowance: &mut Allowance,
    ) -> Result<(), Halt> {
        loop {
            if let Stage::Fill = self.stage {
                if !self.walk.visit_next(&scratch.marks, map, allowance)? {
                    self.stage = Stage::NextTree;
                    continue;
                }
            } else {
                let Some(&root) = roots.get(self.cursor as usize) else {
                    break;
                };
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
            let openings = scratch.marks.openings(map, cell);
            if !openings.is_empty() {
                let is_detour = self.aim.split(cell, openings).0.is_empty();
                let delay = if is_detour { DETOUR_DELAY } else { 0 };
                let key = self.aim.key(cell, self.walk.distance).wrapping_add(delay);
                self.queue.offer(scratch.entries, key, is_detour, cell);
            }
        }
        self.stalls = if self.cells_met > self.cells_met_before {
            0
        } else {
            self.stalls + 1
        };
        if self.stalls > MAX_STALLS {
            return Err(Halt::MapChanged);
        }
        self.enter(Stage::Expand);
        Ok(())
    }

    fn expand<M: Map + ?Sized>(
        &mut self,
        scratch: &mut Scratch,
        map: &M,
        allowance: &mut Allowance,
    ) -> Result<Option<FloodEnd>, Halt> {
        if map.size() != scratch.marks.size() {
            return Err(Halt::MapChanged);
        }
        match expand(
            &mut self.queue,
            scratch.entries,
            scratch.marks.bytes(),
            map,
            &self.aim,
            allowance,
        ) {
            Pause::Reached(cost) => Ok(Some(FloodEnd::Reached(cost))),
            Pause::Drained => self.refill_or_end(scratch),
            Pause::Spent => Err(Halt::Pending),
            Pause::Full(list) => {
                // Out of the queue meanwhile, so that it is not the one dropped.
                if let Some(waiting) = self.queue.take(scratch.entries, list) {
                    self.queue.make_room(scratch.entries, self.queue.now);
                    self.queue.link(scratch.entries, list, waiting);
                }
                Ok(None)
            }
        }
    }
}
