//! The rules of movement.

mod dash;
mod eight_ways;
mod four_ways;
mod move_by_move;
mod pruning;
mod turn_tree;
mod turns;

pub(super) use eight_ways::EightWays;
pub(super) use four_ways::FourWays;
pub(super) use turns::Turns;
