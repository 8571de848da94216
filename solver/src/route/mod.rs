//! Reading a route, and shaping it.

mod steps;

pub use steps::Route;
