//! The stages of one flood: clear the marks, plant the roots, dash for the target, then fill the
//! queue from the marks and expand it, as often as the queue overflows.

use super::dash::Dash;
use super::expand::{Frontier, Pause};
use super::fill::Fill;
use super::queue::NEVER;
use super::{Ground, Halt, Mark, Marks};
use crate::{Order, Position, WALL};

/// The bytes of marks that one unit of work clears.
const CLEARED_PER_UNIT: usize = 256;
/// Heading for the target pays where many cells share each key, as on open ground. On rough
/// ground and in mazes few do, and the queue grows by fewer entries than this for each key.
const ENTRIES_PER_KEY: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
enum Stage {
    Clear,
    Plant,
    Dash,
    /// Fills the queue for the first time or again, unless nothing within the limit is left.
    Restart,
    Fill,
    Expand,
    Reached,
    Exhausted,
}

#[repr(C)]
pub(crate) struct Flood {
    stage: Stage,
    /// Whether directed order is on trial, and may yet be given up.
    is_on_trial: bool,
    /// How many keys the trial is given, and the key at which it is judged.
    trial_keys: u16,
    trial_end: u32,
    /// No cell with a later key is expanded.
    limit: u32,
    /// The byte or root that the stage has come to.
    cursor: u32,
    dash: Dash,
    fill: Fill,
    frontier: Frontier,
}

impl Flood {
    pub(crate) const NEW: Self = Self {
        stage: Stage::Clear,
        is_on_trial: false,
        trial_keys: 0,
        trial_end: 0,
        limit: 0,
        cursor: 0,
        dash: Dash::from_root(Position::ORIGIN),
        fill: Fill::NEW,
        frontier: Frontier::NEW,
    };

    /// Begins a flood that ends at `target`, or where the distance passes `limit`.
    #[inline(never)]
    pub(crate) fn begin(&mut self, target: Position, order: Order, limit: u32) {
        (self.stage, self.cursor) = (Stage::Clear, 0);
        (self.is_on_trial, self.trial_end) = (order == Order::Auto, NEVER);
        self.limit = limit.min(NEVER - 1);
        self.fill.reset();
        self.frontier.target = target;
        self.frontier.has_met_wall = false;
        self.frontier.directed = order != Order::Undirected;
        self.frontier.queue.dropped = NEVER;
    }

    /// Carries on to the end: true if the target is reached, and false if instead every cell
    /// within the limit is marked. `roots` must be the same each time; walls are passed over.
    #[inline(never)]
    pub(crate) fn advance(
        &mut self,
        ground: &mut Ground,
        roots: &[Position],
    ) -> Result<bool, Halt> {
        ground.marks.trim();
        loop {
            self.stage = match self.stage {
                Stage::Clear => self.clear(ground, roots)?,
                Stage::Plant => self.plant(ground, roots)?,
                Stage::Dash => self.dash(ground)?,
                Stage::Restart if self.frontier.queue.dropped > self.limit => Stage::Exhausted,
                Stage::Restart => {
                    self.frontier.queue.restart(ground.entries);
                    self.fill.begin();
                    Stage::Fill
                }
                Stage::Fill => {
                    self.fill.advance(&mut self.frontier, ground, roots)?;
                    Stage::Expand
                }
                Stage::Expand => self.expand(ground)?,
                Stage::Reached | Stage::Exhausted => return Ok(self.stage == Stage::Reached),
            };
        }
    }

    /// Once the target is reached, what the way from it to its root costs, itself not included.
    pub(crate) fn cost(&self) -> u32 {
        self.frontier
            .queue
            .now
            .wrapping_sub(self.frontier.directed.into())
    }

    /// Clears only the rows within the limit of a single root: a leg's time then depends on the
    /// charge, not on the height of the map.
    #[inline(never)]
    fn clear(&mut self, ground: &mut Ground, roots: &[Position]) -> Result<Stage, Halt> {
        let size = ground.marks.size();
        self.frontier.size = size;
        let mut rows = 0..u32::from(size.rows);
        if let [root] = roots {
            // Neighbours of expanded cells are marked, and theirs are looked at.
            let (row, reach) = (u32::from(root.row), self.limit.min(rows.end) + 2);
            rows = row.saturating_sub(reach)..rows.end.min(row + reach);
        }
        let first = self.cursor.max(rows.start * u32::from(size.cols) / 2) as usize;
        let end = Marks::bytes_for(rows.end * u32::from(size.cols));
        let bytes = ground.marks.bytes().get_mut(first..end).unwrap_or_default();
        let affordable = (ground.allowance.0 as usize).saturating_mul(CLEARED_PER_UNIT);
        if let Some(some) = bytes.get_mut(..affordable) {
            some.fill(0);
            self.cursor = (first + affordable) as u32;
            return Err(Halt::Pending);
        }
        bytes.fill(0);
        ground.allowance.0 -= (bytes.len() / CLEARED_PER_UNIT) as u32;
        self.cursor = 0;
        Ok(Stage::Plant)
    }

    /// Marks the roots and counts them as dropped, so that the first fill is like any other.
    #[inline(never)]
    fn plant(&mut self, ground: &mut Ground, roots: &[Position]) -> Result<Stage, Halt> {
        while let Some(&root) = roots.get(self.cursor as usize) {
            ground.allowance.spend()?;
            self.cursor += 1;
            let cost = ground.cost(root);
            if cost == WALL {
                continue;
            }
            ground.marks.add(root, Mark::ROOT);
            if root == self.frontier.target {
                self.frontier.queue.now = self.frontier.directed.into();
                return Ok(Stage::Reached);
            }
            let key = self.frontier.key(root, cost.into());
            if key < self.frontier.queue.dropped {
                (self.frontier.queue.dropped, self.dash) = (key, Dash::from_root(root));
            }
        }
        Ok(
            if self.frontier.directed && self.frontier.queue.dropped <= self.limit {
                Stage::Dash
            } else {
                Stage::Restart
            },
        )
    }

    /// Dashes from the root with the least key.
    #[inline(never)]
    fn dash(&mut self, ground: &mut Ground) -> Result<Stage, Halt> {
        let key = self.frontier.queue.dropped;
        if self.dash.advance(ground, self.frontier.target)? {
            self.frontier.queue.now = key;
            return Ok(Stage::Reached);
        }
        if self.is_on_trial {
            self.trial_keys = 16 + (key / 16) as u16;
            self.trial_end = key + u32::from(self.trial_keys);
        }
        Ok(Stage::Restart)
    }

    #[inline(never)]
    fn expand(&mut self, ground: &mut Ground) -> Result<Stage, Halt> {
        let frontier = &mut self.frontier;
        frontier.last = self.limit.min(frontier.queue.dropped).min(self.trial_end);
        let keeps_order = match ground.map.expand(
            frontier,
            ground.entries,
            ground.marks.bytes(),
            &mut ground.allowance,
        ) {
            Pause::Reached => return Ok(Stage::Reached),
            Pause::Spent => return Err(Halt::Pending),
            Pause::Full => {
                let (cell, list) = frontier.unfinished;
                frontier
                    .queue
                    .offer(ground.entries, frontier.queue.now, list, cell);
                true
            }
            Pause::Drained if frontier.last == self.trial_end => {
                self.trial_end = NEVER;
                ground.entries.len() >= ENTRIES_PER_KEY * usize::from(self.trial_keys)
            }
            // Rather than fill the queue again, try the order that needs a shorter one.
            Pause::Drained if self.is_on_trial && frontier.queue.dropped <= self.limit => false,
            Pause::Drained => return Ok(Stage::Restart),
        };
        if !keeps_order {
            self.begin(self.frontier.target, Order::Undirected, self.limit);
        }
        Ok(self.stage)
    }
}
