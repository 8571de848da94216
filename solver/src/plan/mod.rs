//! From a request to an outcome and its route, as a state machine over floods.
//!
//! A route is found by flooding from the goals to the start, so that the marks lead forwards and
//! nothing has to be reversed. Only if that route is missing does `nearest/` begin, and only if it
//! drains the charge does the search for stops in `budget/`. Read `planner.rs` first.

mod budget;
mod check;
mod job;
mod nearest;
mod options;
mod planner;
mod question;
mod reader;
mod reading;

pub(crate) use planner::{Asked, BudgetCode, NearestCode, Planner, Saved};
pub(crate) use question::{Goals, Question};
pub(crate) use reading::{Shape, Source, reads_to_end};
