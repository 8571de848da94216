//! A way of at most two runs from the window's anchor to a later bend, and its check.

use super::{Shaping, step_towards, window::Window};
use crate::movement::Movement;
use crate::slice::Sliced;
use crate::{Direction, Position, Step};

/// Names one shortcut. They are tried from the farthest bend back.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    /// The index of the bend that it leads to.
    target: usize,
    /// Which of the four forms in [`Self::bend`] it has. Only eight ways have the first two.
    form: u8,
}

impl Candidate {
    /// The first to try for the bend `target`, if there is a bend before it to leave out.
    pub(super) fn first(target: usize, movement: &Movement) -> Option<Self> {
        let form = if movement.has_diagonals { 0 } else { 2 };
        (target >= 2).then_some(Self { target, form })
    }

    pub(super) fn next(self, movement: &Movement) -> Option<Self> {
        match self.form + 1 {
            form @ ..4 => Some(Self { form, ..self }),
            _ => Self::first(self.target - 1, movement),
        }
    }

    /// The cell where the two runs meet.
    fn bend(self, from: Position, to: Position) -> Position {
        let (rows, cols) = from.spans(to);
        match self.form {
            // The diagonal run comes first, or last.
            0 => from.along(to, rows.min(cols)),
            1 => to.along(from, rows.min(cols)),
            // Along the row first, or along the column. Eight ways need these too, as an aisle one
            // cell wide has no diagonals.
            2 => Position::new(from.row, to.col),
            _ => Position::new(to.row, from.col),
        }
    }
}

/// A shortcut that is being checked: first move by move, then against each refill.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shortcut {
    pub(super) candidate: Candidate,
    from: Position,
    to: Position,
    /// Only its cell is right until `walked` has come there.
    bend: Step,
    is_past_bend: bool,
    walked: Step,
    /// The route's move after `to`.
    onward: Option<Direction>,
    /// The route's cost at `to`, with the turn to `onward`. The shortcut must cost just this.
    cost: u64,
    refills_checked: usize,
}

impl Shortcut {
    /// `None` unless it would save a turn.
    pub(super) fn new(candidate: Candidate, window: &Window, movement: &Movement) -> Option<Self> {
        let [anchor, first, ..] = &window.bends;
        let (target, later) = window.bends().get(candidate.target..)?.split_first()?;
        let (from, to) = (anchor.step.cell, target.step.cell);
        let onward = later.first().and_then(|next| next.step.direction);
        let mut bend = anchor.step;
        bend.cell = candidate.bend(from, to);
        let first_way = Some(from.towards(bend.cell)?);
        // The run that ends on the anchor has been given, and cannot grow.
        if first_way == anchor.step.direction && !anchor.is_stop {
            return None;
        }

        let (before, last_way) = (anchor.step.direction, bend.cell.towards(to).or(first_way));
        let at_ends = |first, last| turn(before, first) + turn(last, onward);
        // Each bend before the target is a turn, as none of them is a stop.
        let old_turns = at_ends(first.step.direction, target.step.direction) + candidate.target - 1;
        let new_turns = at_ends(first_way, last_way) + turn(first_way, last_way);
        (new_turns < old_turns).then(|| Self {
            candidate,
            from,
            to,
            bend,
            is_past_bend: false,
            walked: anchor.step,
            onward,
            cost: cost_when_facing(&target.step, onward, movement),
            refills_checked: 0,
        })
    }

    /// Whether it can be taken. Each move and each refill is one unit of work, and the caller has
    /// paid for the first.
    pub(super) fn check(&mut self, shaping: &mut Shaping) -> Sliced<bool> {
        let (from, bend, to) = (self.from, self.bend.cell, self.to);
        while self.walked.cell != to {
            if self.walk(shaping) != Some(true) {
                return Ok(false);
            }
            shaping.allowance.spend()?;
        }
        // To cross a refill would add a stop to the route.
        let refills = shaping.request.0.question.refills();
        while let Some(&refill) = refills.get(self.refills_checked) {
            if refill != to && (enters(from, bend, refill) || enters(bend, to, refill)) {
                return Ok(false);
            }
            self.refills_checked += 1;
            shaping.allowance.spend()?;
        }
        Ok(true)
    }

    /// Makes one move, if it is open. Tells whether the shortcut can still cost what the route does.
    fn walk(&mut self, shaping: &Shaping) -> Option<bool> {
        let (bend, movement) = (self.bend.cell, &shaping.request.0.question.movement);
        let aim = if self.is_past_bend { self.to } else { bend };
        self.walked = step_towards(&shaping.map, shaping.request, &self.walked, aim)?;
        if self.walked.cell == bend {
            (self.bend, self.is_past_bend) = (self.walked, true);
        }
        if self.walked.cell == self.to {
            return Some(cost_when_facing(&self.walked, self.onward, movement) == self.cost);
        }
        let least_left = movement.distance(self.walked.cell, self.to);
        Some(self.walked.cost.saturating_add(least_left.into()) <= self.cost)
    }

    /// Puts it in the place of the runs that it cuts off.
    pub(super) fn take(&self, window: &mut Window) {
        let target = self.candidate.target;
        if let Some([bend, end, ..]) = window.bends.get_mut(target - 1..) {
            bend.step = self.bend;
            // The charge stays, as it may be that of a refill.
            (end.step.direction, end.step.cost) = (self.walked.direction, self.walked.cost);
        }
        let runs = if self.bend.cell == self.to { 1 } else { 2 };
        window.remove(1..target + 1 - runs);
        window.join_runs_at(runs);
    }
}

/// Whether the run between two cells enters `cell`.
fn enters(from: Position, to: Position, cell: Position) -> bool {
    cell != from && cell == from.along(to, from.moves_to(cell))
}

/// The cost at `step`, with the turn to `onward`.
fn cost_when_facing(step: &Step, onward: Option<Direction>, movement: &Movement) -> u64 {
    let turning = onward.map_or(0, |onward| movement.turning(step.direction, onward));
    step.cost.saturating_add(turning.into())
}

/// 1 if there are two moves, and their directions differ.
fn turn(before: Option<Direction>, after: Option<Direction>) -> usize {
    usize::from(before.is_some() && after.is_some() && before != after)
}
