//! How a map offers a search of its own, which the planner tries before it floods.
//!
//! Only the map names that search, so a program with other maps does not link it. Nothing here can
//! be named outside this crate.

use crate::geometry::{Position, Size};

/// A search, and the words of the map that it reads.
#[derive(Clone, Copy, Debug)]
pub struct Shortcut<'a> {
    pub(crate) words: &'a [u32],
    pub(crate) advance: fn(&[u32], &mut Errand) -> Progress,
}

/// The question, and all that one slice of the search borrows.
#[derive(Debug)]
pub(crate) struct Errand<'a> {
    pub(crate) size: Size,
    /// Both ends are floor.
    pub(crate) start: Position,
    pub(crate) goal: Position,
    /// The lengths of the moves. Without diagonal moves they are 1 and 2.
    pub(crate) straight: u32,
    pub(crate) diagonal: u32,
    /// In the first slice, the memory may hold anything. After it, nothing else may change it.
    pub(crate) is_first_slice: bool,
    pub(crate) marks: &'a mut [u8],
    pub(crate) queue: &'a mut [u16],
    pub(crate) allowance: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Progress {
    Pending,
    /// The marks lead from the start to the goal, as after a flood. Those off the route mean nothing.
    Found {
        cost: u32,
    },
    NoRoute,
    /// The flood must answer.
    GaveUp,
}
