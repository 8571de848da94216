//! The parts of the `ignatius` command.
//!
//! This library exists so that tests and fuzzers can reach them. It is internal: any release may change it.
//!
//! Data flows one way: `input` gives bytes and lines, `formats` make a `grid` of them, `prepare` adapts it, a
//! `planner` answers the `question`, and `report` and `picture` show the answer. `commands` strings these together.
#![doc(hidden)]

pub mod args;
pub mod board;
pub mod cell;
pub mod commands;
pub mod failure;
pub mod formats;
pub mod frame;
pub mod grid;
pub mod input;
mod local;
pub mod output;
mod picture;
pub mod planner;
pub mod prepare;
mod question;
mod report;
