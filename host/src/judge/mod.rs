//! HDU problems 1026 and 1072: their input, and the check of somebody's output.

pub mod cases;
pub mod timeline;
