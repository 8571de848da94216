//! Names every public item of the solver and of the porting entry point, with its type.
//!
//! This crate is frozen: add to it when the API grows, and change nothing. If it stops compiling,
//! so does somebody's program.

#![no_std]

pub mod port;
pub mod solver;
