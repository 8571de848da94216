//! A dash from the root straight at the target, over cells that cost 1.
//!
//! No way to such a cell can be cheaper, so its mark is exact. On open ground the dash arrives,
//! and no queue is needed; where it is stopped, the flood goes on from its marks.

use super::marks::{Link, Marks};
use super::{Allowance, Halt};
use crate::{Direction, Map, Position};

/// Moves `here` as far as it goes. True if that is to the target, whose own cost does not matter.
#[inline(never)]
pub(super) fn dash<M: Map + ?Sized>(here: &mut Position, target: Position, marks: &mut Marks, map: &M, allowance: &mut Allowance) -> Result<bool, Halt> {
    while *here != target {
        allowance.spend()?;
        let vertical = if here.row > target.row { Direction::Up } else { Direction::Down };
        let horizontal = if here.col > target.col { Direction::Left } else { Direction::Right };
        let (rows, cols) = (here.row.abs_diff(target.row), here.col.abs_diff(target.col));
        // The longer way first, which keeps a second choice open for as long as possible.
        let (mut direction, second) = if rows > cols { (vertical, horizontal) } else { (horizontal, vertical) };
        loop {
            if let Some(spot) = marks.size().spot(here.wrapping_step(direction))
                && (map.cost_of(spot) == 1 || spot.cell == target)
                && marks.link_of(spot) == Link::Unseen
            {
                marks.set_entered(spot, direction);
                *here = spot.cell;
                break;
            }
            if direction == second || rows.min(cols) == 0 {
                return Ok(false);
            }
            direction = second;
        }
    }
    Ok(true)
}
