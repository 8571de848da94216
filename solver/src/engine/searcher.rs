//! A rule of movement as a value. A request points to one, so a program links only the rules that
//! it names.

use super::allowance::Halt;
use super::course::Course;
use super::flood::Flood;
use super::ground::Ground;
use super::roots::Roots;
use super::rule::Rule;
use super::rules::{EightWays, FourWays, Turns};
use super::walk::{Stride, Walk};

use crate::geometry::{Direction, Position};

use core::fmt;

type Follow = fn(&Ground, Position, Option<Direction>) -> Option<(Direction, u32)>;

pub(crate) struct Searcher {
    /// [`Flood::advance`].
    pub(crate) flood: fn(&mut Flood, &mut Ground, &dyn Roots) -> Result<bool, Halt>,
    /// [`Walk::stride`].
    stride: fn(&mut Walk, &Ground, &Course, bool) -> Stride,
    /// [`Rule::follow`].
    pub(crate) follow: Follow,
}

impl fmt::Debug for Searcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Searcher")
    }
}

impl Searcher {
    pub(crate) const FOUR_WAYS: &Self = &Self::of::<FourWays>();
    pub(crate) const EIGHT_WAYS: &Self = &Self::of::<EightWays>();
    pub(crate) const TURNS: &Self = &Self::of::<Turns>();

    /// Moves a finished flood's walk to a node that it has not visited. False once there is none.
    pub(crate) fn visit_next(&self, flood: &mut Flood, ground: &mut Ground) -> Result<bool, Halt> {
        let course = *flood.course();
        loop {
            ground.allowance.spend()?;
            match (self.stride)(&mut flood.walk, ground, &course, false) {
                Stride::Down => return Ok(true),
                Stride::Up => {}
                Stride::Ended => return Ok(false),
            }
        }
    }

    const fn of<R: Rule>() -> Self {
        Self {
            flood: Flood::advance::<R>,
            stride: Walk::stride::<R::Tree>,
            follow: R::follow,
        }
    }
}
