//! From a request to an outcome and its route, as a state machine over floods.
//!
//! A route is found by flooding from the goals to the start, so that the marks lead forwards and
//! nothing has to be reversed. Only if that route is missing does `nearest/` begin, and only if it
//! drains the charge does the survey in `budget/`.

mod budget;
mod check;
mod fields;
mod hooks;
mod job;
mod leg;
mod nearest;
mod planner;
mod question;
mod record;
mod shortcut;

pub(crate) use fields::FieldShape;
pub(crate) use job::Job;

pub(crate) use planner::{BudgetHooks, Hook, Linked, NearestHooks, Planner};
pub(crate) use question::{Goals, Question};
pub(crate) use record::MAX_REFILLS;
pub use record::RefillRecord;
pub(crate) use shortcut::shortcut_for;
