//! The *dash* of four ways: from a root, run at the start over cells that cost 1, by moves that
//! each come nearer. No way to such a cell can cost less, so its mark is exact, and on open ground
//! the dash arrives without any queue.

use crate::engine::allowance::Halt;
use crate::engine::course::Way;
use crate::engine::ground::Ground;
use crate::engine::marks::Mark;
use crate::engine::moves::Move;
use crate::engine::rule::Place;
use crate::engine::tree::Link;
use crate::geometry::{Direction, Position};

/// The steps back out of dead ends after which the queue takes over. It is kept low because each
/// cell of a failed dash is walked again to fill the queue.
const RETREATS: u8 = 24;

/// True if it reaches the start.
#[inline(always)]
pub(super) fn dash(place: &mut Place, ground: &mut Ground, start: Position) -> Result<bool, Halt> {
    'step: while place.cell != start {
        ground.allowance.spend()?;
        if let Some(by) = place.arrival
            && place.run > 0
            && enter(place, ground, by.direction(), start)
        {
            place.run -= 1;
            continue;
        }
        for &(direction, steps) in &runs(place.cell, start) {
            if steps > 0 && enter(place, ground, direction, start) {
                (place.arrival, place.run) = (Some(Move::to(direction)), steps - 1);
                continue 'step;
            }
        }
        place.run = 0;
        match ground.marks.get(place.cell).link() {
            Link::Entered(by) if place.retreats < RETREATS => {
                place.retreats += 1;
                place.cell = place.cell.wrapping_step_back(by.direction());
            }
            _ => return Ok(false),
        }
    }
    Ok(true)
}

/// The runs to try, and their steps. One goes along the longer axis and stops short, which keeps a
/// way round the next obstacle open. The other only steps aside.
#[inline(always)]
fn runs(cell: Position, start: Position) -> [(Direction, u16); 2] {
    let axis = |from: u16, to: u16, back: Direction, on: Direction| {
        (if from > to { back } else { on }, from.abs_diff(to))
    };
    let mut longer = axis(cell.row, start.row, Direction::Up, Direction::Down);
    let mut shorter = axis(cell.col, start.col, Direction::Left, Direction::Right);
    if longer.1 < shorter.1 {
        (longer, shorter) = (shorter, longer);
    }
    [
        (longer.0, longer.1 - shorter.1 / 2),
        (shorter.0, shorter.1.min(1)),
    ]
}

/// Takes a step if it can. The start's own cost does not matter.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
fn enter(place: &mut Place, ground: &mut Ground, direction: Direction, start: Position) -> bool {
    // It lies between this cell and the start, so it is on the map.
    let next = ground
        .marks
        .size
        .spot_of(place.cell.wrapping_step(direction));
    let (from, driven) = Way::Inward.as_driven(place.cell, direction);
    let is_open = ground.marks.at(next) == Mark::UNSEEN
        && (ground.cost(next.cell) == 1 || next.cell == start)
        && !ground.map.bars(from, driven);
    if is_open {
        ground.marks.add(next, Mark::entered(direction));
        place.cell = next.cell;
    }
    is_open
}
