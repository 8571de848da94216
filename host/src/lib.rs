//! The parts of the `ignatius` command.
//!
//! This library exists so that tests and fuzzers can reach them. It is internal: any release may change it.
//!
//! Data flows one way. `cli` takes the command line and strings the rest together: `read` turns a file into a `map`,
//! `solve` answers a query about it, here or on a board, and `show` writes the answer. `judge` reads the HDU problems.
#![doc(hidden)]

pub mod cli;
pub mod failure;
pub mod judge;
pub mod map;
pub mod output;
pub mod read;
mod show;
pub mod solve;
