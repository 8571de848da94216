//! A look at the ground between two cells, to tell whether heading for the target will pay.
//!
//! The Manhattan distance counts 1 for each cell. It saves most of the search where most cells do
//! cost 1, and elsewhere only makes each cell dearer to handle.

use crate::{Map, Position, WALL};

pub(super) const SAMPLES: u32 = 32;

/// What sample number `index` says for directed order, or against it if negative. The votes sum
/// to zero where two in five of the open cells cost 1.
pub(super) fn vote<M: Map + ?Sized>(map: &M, from: Position, to: Position, index: u32) -> i8 {
    // Steps of irrational length spread the samples evenly, in step with no pattern of walls.
    let cell = Position::new(
        between(from.row, to.row, index * 0xC140),
        between(from.col, to.col, index * 0x91E1),
    );
    match map.cost(cell) {
        WALL => 0,
        1 => 3,
        _ => -2,
    }
}

/// The low 16 bits of `fraction` choose among the values from one end to the other.
fn between(one: u16, other: u16, fraction: u32) -> u16 {
    let values = u32::from(one.abs_diff(other)) + 1;
    one.min(other) + (((fraction & 0xFFFF) * values) >> 16) as u16
}
