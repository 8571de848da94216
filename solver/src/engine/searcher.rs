//! A rule of movement as a value. A request points to one, so a program links only the rules that
//! it names.

use super::allowance::Halt;
use super::flood::Flood;
use super::ground::Ground;
use super::roots::Roots;
use super::rule::Rule;
use super::rules::{EightWays, FourWays, Turns};
use crate::error::Error;
use crate::geometry::{Direction, Position};
use crate::movement::Movement;
use core::fmt;

type Follow = fn(&Ground, Position, Option<Direction>) -> Option<(Direction, u32)>;

pub(crate) struct Searcher {
    /// [`Rule::check`].
    pub(crate) check: fn(&Movement, bool) -> Result<(), Error>,
    /// [`Flood::advance`].
    pub(crate) flood: fn(&mut Flood, &mut Ground, &dyn Roots) -> Result<bool, Halt>,
    /// [`Flood::visit_next`].
    pub(crate) visit_next: fn(&mut Flood, &mut Ground) -> Result<bool, Halt>,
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

    const fn of<R: Rule>() -> Self {
        Self {
            check: R::check,
            flood: Flood::advance::<R>,
            visit_next: Flood::visit_next::<R>,
            follow: R::follow,
        }
    }
}
