//! The map of one bit a cell, and the jump search that reads it.

pub(crate) mod bit_map;
