//! Routes as they are read: step by step, straightened, as runs, or as waypoints.
//!
//! Straightening and smoothing work alike. They read a few bends ahead into a window, try to get
//! from its first bend to a later one by a simpler way, and give out the first run when there is
//! none. So their memory does not depend on the route's length.

pub(crate) mod iterators;
pub(crate) mod shaper;
mod shortcut;
pub(crate) mod smoother;
pub(crate) mod straightener;
mod window;

use crate::plan::Source;
use crate::slice::{Allowance, Halt, Sliced, Terrain};
use crate::{Error, Map, Position, Reading, Request, Step};
use core::task::Poll;

/// What one call to shape a route works with. Nothing in it is generic, so shaping is in flash once.
struct Shaping<'a> {
    allowance: Allowance,
    request: &'a Request<'a>,
    map: Terrain<'a>,
    source: &'a mut Source<'a>,
    fault: Error,
}

impl<'a> Shaping<'a> {
    fn new(map: &'a impl Map, request: &'a Request, units: u32, source: &'a mut Source) -> Self {
        Self {
            allowance: Allowance(units),
            request,
            map: Terrain::of(map),
            source,
            fault: Error::MapChanged,
        }
    }

    /// The source's next step, or `None` after its last. One unit must have been spent on it.
    fn next_step(&mut self) -> Sliced<Option<Step>> {
        // A source does not say how much it has used. Most steps take one unit, and a step that
        // takes more gets all that is left.
        let mut reading = (self.source)(1);
        if matches!(reading, Ok(Reading::Pending)) && self.allowance.0 > 0 {
            reading = (self.source)(core::mem::take(&mut self.allowance.0));
        }
        match reading {
            Ok(Reading::Step(step)) => Ok(Some(step)),
            Ok(Reading::Done) => Ok(None),
            Ok(Reading::Pending) => Err(Halt::Pending),
            Err(error) => {
                self.fault = error;
                Err(Halt::Failed)
            }
        }
    }
}

fn to_reading(poll: Poll<Option<Step>>) -> Reading {
    match poll {
        Poll::Ready(step) => step.map_or(Reading::Done, Reading::Step),
        Poll::Pending => Reading::Pending,
    }
}

/// The step after `step` on the way to `to`, if that move is open and the charge covers it. It
/// knows nothing of refills.
fn step_towards(map: &Terrain, request: &Request, step: &Step, to: Position) -> Option<Step> {
    let (way, movement) = (step.cell.towards(to)?, &request.0.question.movement);
    let price = map.price(movement, step.cell, way)? + movement.turning(step.direction, way);
    let cost = step.cost.saturating_add(price.into());
    let mut next = Step::new(step.cell.wrapping_step(way), Some(way), cost, step.charge);
    if let Some(charge) = &mut next.charge {
        *charge = charge.checked_sub(price)?;
    }
    Some(next)
}
