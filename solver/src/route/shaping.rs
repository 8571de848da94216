//! What one call to shape a route works with: the map, the request, the source and the allowance.

use super::moves::Prices;
use crate::error::Error;
use crate::outcome::{Reading, Step};
use crate::request::Request;

/// Why a call ends before it has something to give.
pub(super) enum Halt {
    /// The allowance has run out.
    Pending,
    Failed(Error),
}

impl Halt {
    pub(super) const MAP_CHANGED: Self = Self::Failed(Error::MapChanged);
}

/// How a check that takes many units of work stands after one more.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Check {
    Unfinished,
    Passed,
    Failed,
}

/// Nothing here is generic, so that shaping is in flash once.
pub(super) struct Shaping<'a> {
    pub(super) map: &'a dyn Prices,
    pub(super) request: &'a Request<'a>,
    pub(super) allowance: u32,
    pub(super) source: &'a mut dyn FnMut(u32) -> Result<Reading, Error>,
}

impl Shaping<'_> {
    /// Takes one unit of work from the allowance.
    pub(super) fn spend(&mut self) -> Result<(), Halt> {
        self.allowance = self.allowance.checked_sub(1).ok_or(Halt::Pending)?;
        Ok(())
    }

    /// The source's next step, or `None` after its last. One unit must have been spent on it.
    pub(super) fn next_step(&mut self) -> Result<Option<Step>, Halt> {
        // A source does not say how much it has used. Most steps take one unit, and a step that
        // takes more gets all that is left.
        let mut reading = (self.source)(1);
        if matches!(reading, Ok(Reading::Pending)) && self.allowance > 0 {
            reading = (self.source)(core::mem::take(&mut self.allowance));
        }
        match reading.map_err(Halt::Failed)? {
            Reading::Step(step) => Ok(Some(step)),
            Reading::Done => Ok(None),
            Reading::Pending => Err(Halt::Pending),
        }
    }
}

/// The result of a call, as the caller sees it.
pub(super) fn to_reading(result: Result<Option<Step>, Halt>) -> Result<Reading, Error> {
    match result {
        Ok(Some(step)) => Ok(Reading::Step(step)),
        Ok(None) => Ok(Reading::Done),
        Err(Halt::Pending) => Ok(Reading::Pending),
        Err(Halt::Failed(error)) => Err(error),
    }
}
