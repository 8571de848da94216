//! The *flood*: a search that spreads from some cells, its *roots*, in order of cost, and can
//! pause after any bounded piece of work.
//!
//! It leaves a *mark* on each cell that says by which move it came there. The marks form trees, in
//! which the way between a cell and its root is a cheapest one. That way's cost is the cell's
//! *distance*. The engine knows nothing of goals, budgets or refills.
//!
//! Read `dial.rs` first, which is the plain loop, and then `flood.rs`, which runs it.

mod allowance;
mod block;
mod clear;
mod course;
mod dial;
mod fill;
mod flood;
mod ground;
mod listing;
mod marks;
mod moves;
mod queue;
mod roots;
mod rule;
mod rules;
mod searcher;

mod sweep;
mod terrain;
mod tree;
mod trial;
mod walk;

pub(crate) use allowance::{Allowance, Halt};
pub(crate) use course::{Course, Way};
pub(crate) use flood::Flood;
pub(crate) use ground::Ground;
pub(crate) use listing::Listing;
pub(crate) use marks::{Mark, Marks, bytes_for_cells, cells_in_bytes};
pub(crate) use queue::{MIN_SLOTS, QueueMemory, SHORT_QUEUE, Slot};
pub(crate) use roots::Roots;
pub(crate) use searcher::Searcher;
pub(crate) use terrain::MapView;
pub(crate) use tree::Link;
pub(crate) use walk::{Trace, Walk};
