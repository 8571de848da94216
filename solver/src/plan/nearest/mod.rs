//! The route to the reachable cell that is nearest to a goal. A cell's *gap* is its Manhattan
//! distance to the nearest goal.
//!
//! Usually that cell is close: the goal is occupied, or shut in a pen. So the cells at a gap of 1
//! are tried as goals, then those at 2, and so on; the first *ring* that the start can reach holds
//! the answer. When the rings grow too long, the other way is quicker: flood all that the start can
//! reach, and scan it.

mod approach;
mod ring;
mod scan;

pub(super) use approach::{Approach, Improve};
pub(super) use scan::{Departure, Ending};
