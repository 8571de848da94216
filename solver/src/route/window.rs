//! The next few bends of a route.

use super::Shaping;
use crate::digest::Digest;
use crate::slice::{Halt, Sliced, Terrain};
use crate::{Position, Step};
use core::ops::Range;

/// The anchor, seven whole runs, and the first move of an eighth. A longer window saves few turns
/// on floor plans, and makes each bend slower.
const BENDS: usize = 9;

/// The step on which a run ends.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bend {
    pub(super) step: Step,
    /// The route refills here, so no shortcut may leave it out.
    pub(super) is_stop: bool,
    /// Only for waypoints: what each cell of the run costs.
    pub(super) cell_cost: u8,
}

pub(super) const NO_STEP: Step = Step::new(Position::ORIGIN, None, 0, None);
const NO_BEND: Bend = Bend {
    step: NO_STEP,
    is_stop: false,
    cell_cost: 0,
};

/// Gives a bend its `cell_cost`. A run ends where that changes, as it does at turns and refill stops.
type CellCost = fn(&Terrain, Position) -> u8;

/// The first bend is the anchor: up to there, the route's shape is final.
#[derive(Clone, Debug)]
pub struct Window {
    /// Those from `len` on mean nothing.
    pub(super) bends: [Bend; BENDS],
    len: usize,
    /// The last bend is the route's end. Until then, its run may still grow.
    has_end: bool,
    /// The shaper has said that there is no more.
    pub(crate) has_given_all: bool,
    /// Each bend that has been the anchor.
    pub(crate) given: Digest,
}

impl Window {
    pub(super) const EMPTY: Self = Self {
        bends: [NO_BEND; BENDS],
        len: 0,
        has_end: false,
        has_given_all: false,
        given: Digest::EMPTY,
    };

    pub(super) fn bends(&self) -> &[Bend] {
        self.bends.get(..self.len).unwrap_or(&[])
    }

    pub(super) fn anchor(&self) -> &Step {
        &self.bends[0].step
    }

    pub(super) fn wants_step(&self) -> bool {
        self.len < BENDS && !self.has_end
    }

    /// For a window that wants no step: whether every run has been given, which ends the shaping.
    pub(super) fn finish(&mut self) -> bool {
        self.has_given_all = self.len <= 1;
        self.has_given_all
    }

    /// Reads one step from the source, and gives it if it is the route's start.
    pub(super) fn read(&mut self, shaping: &mut Shaping, cost: CellCost) -> Sliced<Option<Step>> {
        let Some(step) = shaping.next_step()? else {
            self.has_end = true;
            return Ok(None);
        };
        let after = |last: &Bend| last.step.cell.step(step.direction?);
        if self.len == 0 {
            self.given = self.given.with(step.cell.word());
        } else if self.bends().last().and_then(after) != Some(step.cell) {
            return Err(Halt::MapChanged);
        }
        let index = self.len;
        *self.bends.get_mut(index).ok_or(Halt::MapChanged)? = Bend {
            step,
            // Every move drains the charge, so only a refill leaves it full.
            is_stop: step.charge == Some(shaping.request.0.question.budget.capacity),
            cell_cost: cost(&shaping.map, step.cell),
        };
        self.len += 1;
        self.join_runs_at(index.saturating_sub(1));
        Ok((index == 0).then_some(step))
    }

    /// The index of the last bend that a shortcut from the anchor may lead to.
    pub(super) fn farthest(&self) -> usize {
        let last_whole = self.len.saturating_sub(if self.has_end { 1 } else { 2 });
        let is_stop = |&index: &usize| self.bends.get(index).is_some_and(|bend| bend.is_stop);
        (1..last_whole).find(is_stop).unwrap_or(last_whole)
    }

    /// Makes the next bend the anchor.
    pub(super) fn give_run(&mut self) {
        self.remove(0..1);
        self.given = self.given.with(self.anchor().cell.word());
    }

    pub(super) fn remove(&mut self, range: Range<usize>) {
        for (to, from) in (range.start..BENDS).zip(range.end..self.len) {
            // Copies would be compiled to `memmove`, which takes over a kilobyte of flash.
            if let Ok([to, from]) = self.bends.get_disjoint_mut([to, from]) {
                core::mem::swap(to, from);
            }
        }
        self.len = self.len.saturating_sub(range.len());
    }

    /// Drops the bend at `index` if the route just goes on there.
    pub(super) fn join_runs_at(&mut self, index: usize) {
        if let Some([bend, next, ..]) = self.bends().get(index..)
            && index > 0
            && !bend.is_stop
            && (bend.step.direction, bend.cell_cost) == (next.step.direction, next.cell_cost)
        {
            self.remove(index..index + 1);
        }
    }
}
