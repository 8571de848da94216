//! The map of one bit a cell, and the jump search that reads it.

pub(crate) mod bit_map;
mod corners;
mod lines;
mod queue;
mod route;
mod search;
mod stages;
mod state;
mod sweeps;
