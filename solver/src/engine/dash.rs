//! Runs at the target over cells that cost 1, by moves that each bring it nearer. No way to such a
//! cell can be cheaper, and on open ground this arrives without any queue.

use super::{Ground, Halt, Link, Mark};
use crate::{Direction, Position};

/// The steps back out of dead ends after which the queue takes over. Each cell of a failed dash
/// is walked again to fill it.
const RETREATS: u8 = 24;

pub(super) struct Dash {
    cell: Position,
    /// The steps still to go along `heading` before choosing again.
    run: u16,
    heading: Direction,
    retreats: u8,
}

impl Dash {
    pub(super) const fn from_root(cell: Position) -> Self {
        Self {
            cell,
            run: 0,
            heading: Direction::Up,
            retreats: 0,
        }
    }

    /// True if it reaches the target.
    #[inline(always)]
    pub(super) fn advance(&mut self, ground: &mut Ground, target: Position) -> Result<bool, Halt> {
        'step: while self.cell != target {
            ground.allowance.spend()?;
            if self.run > 0 && self.enter(ground, self.heading, target) {
                self.run -= 1;
                continue;
            }
            for &(heading, steps) in &self.runs_to(target) {
                if steps > 0 && self.enter(ground, heading, target) {
                    (self.heading, self.run) = (heading, steps - 1);
                    continue 'step;
                }
            }
            self.run = 0;
            match ground.marks.get(self.cell).link() {
                Link::Parent(back) if self.retreats < RETREATS => {
                    self.retreats += 1;
                    self.cell = self.cell.wrapping_step(back);
                }
                _ => return Ok(false),
            }
        }
        Ok(true)
    }

    /// The runs to try, and their steps. One goes along the longer axis and stops short, which
    /// keeps a way round the next obstacle open. The other only steps aside.
    #[inline(always)]
    fn runs_to(&self, target: Position) -> [(Direction, u16); 2] {
        let axis = |from: u16, to: u16, back: Direction, on: Direction| {
            (if from > to { back } else { on }, from.abs_diff(to))
        };
        let mut longer = axis(self.cell.row, target.row, Direction::Up, Direction::Down);
        let mut shorter = axis(self.cell.col, target.col, Direction::Left, Direction::Right);
        if longer.1 < shorter.1 {
            (longer, shorter) = (shorter, longer);
        }
        [
            (longer.0, longer.1 - shorter.1 / 2),
            (shorter.0, shorter.1.min(1)),
        ]
    }

    /// Takes a step if it can. The target's own cost does not matter.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn enter(&mut self, ground: &mut Ground, direction: Direction, target: Position) -> bool {
        let next = self.cell.wrapping_step(direction);
        let is_open = ground.marks.get(next).link() == Link::Unseen
            && (next == target || ground.cost(next) == 1);
        if is_open {
            ground.marks.add(next, Mark::entered(direction));
            self.cell = next;
        }
        is_open
    }
}
