//! The parts of the `ignatius` command.
//!
//! This library exists so that tests and fuzzers can reach them. It is internal: any release may change it.
#![doc(hidden)]

pub mod board;
pub mod planner;
