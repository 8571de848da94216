//! The question: from where, to where, and under which rules.

use crate::Position;
use crate::movement::Movement;
use crate::plan::Legs;

/// A start, its goals, and options set by const builders.
///
/// ```
/// use ignatius::{Budget, Position, Request};
///
/// const DOCKS: [Position; 2] = [Position::new(0, 9), Position::new(9, 9)];
/// const GO_HOME: Request = Request::to_any(Position::new(4, 0), &DOCKS)
///     .budget(Budget::new(30))
///     .nearest(true);
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Request<'a> {
    pub(crate) start: Position,
    goals: Goals<'a>,
    /// Without one of the caller's, one that no route on the largest map can drain.
    pub(crate) budget: Budget<'a>,
    pub(crate) has_budget: bool,
    pub(crate) legs: Option<&'static Legs>,
    pub(crate) nearest: bool,
    pub(crate) order: Order,
}

#[derive(Clone, Copy, Debug)]
enum Goals<'a> {
    One(Position),
    Any(&'a [Position]),
}

impl<'a> Request<'a> {
    /// Asks for the cheapest route from `start` to `goal`.
    pub const fn new(start: Position, goal: Position) -> Self {
        Self {
            goals: Goals::One(goal),
            ..Self::to_any(start, &[])
        }
    }

    /// Asks for the cheapest route from `start` to whichever of `goals` is cheapest to reach.
    pub const fn to_any(start: Position, goals: &'a [Position]) -> Self {
        Self {
            start,
            goals: Goals::Any(goals),
            budget: Budget::new(u32::MAX),
            has_budget: false,
            legs: None,
            nearest: false,
            order: Order::Auto,
        }
    }

    /// Allows only routes on which the charge lasts.
    pub const fn budget(mut self, budget: Budget<'a>) -> Self {
        self.budget = budget;
        self.has_budget = true;
        self.legs = Some(Legs::LINKED);
        self
    }

    /// When no goal can be reached, goes to the reachable cell with the least Manhattan distance
    /// to a goal, and among those to the cheapest. Goals on walls count, and the start is a
    /// candidate. Under a budget, reachable means within it: nothing is kept for getting home.
    ///
    /// ```
    /// use ignatius::{TextMap, Outcome, Position, Request, text_map, workspace};
    ///
    /// const SHUT: TextMap = text_map!("..#.");
    /// let request = Request::new(Position::new(0, 0), Position::new(0, 3)).nearest(true);
    /// let outcome = <workspace!(rows: 1, cols: 4)>::new().search(&SHUT.map, &request)?;
    /// assert!(matches!(outcome, Outcome::Nearest { cell, .. } if cell.col == 1));
    /// # Ok::<(), ignatius::Error>(())
    /// ```
    pub const fn nearest(mut self, nearest: bool) -> Self {
        self.nearest = nearest;
        if nearest {
            self.legs = Some(Legs::LINKED);
        }
        self
    }

    /// Sets the order in which cells are tried. It changes the time taken, never the cost.
    pub const fn order(mut self, order: Order) -> Self {
        self.order = order;
        self
    }

    #[allow(dead_code)]
    pub(crate) const fn movement(&self) -> Movement {
        Movement::FOUR_WAYS
    }

    #[inline]
    pub(crate) const fn goals(&self) -> &[Position] {
        match &self.goals {
            Goals::One(goal) => core::slice::from_ref(goal),
            Goals::Any(goals) => goals,
        }
    }

    #[inline]
    pub(crate) fn refills(&self) -> &'a [Position] {
        self.budget.refills
    }

    /// Counts through the refills, and on through the goals.
    #[inline]
    pub(crate) fn refill_or_goal(&self, index: usize) -> Option<Position> {
        match index.checked_sub(self.refills().len()) {
            None => self.refills().get(index).copied(),
            Some(index) => self.goals().get(index).copied(),
        }
    }
}

/// A battery, a fuel tank or a timer.
///
/// Entering a cell drains its cost. The charge may reach 0 but not pass it. Standing on a refill,
/// the start included, fills it to capacity at no cost. The best route may visit a cell twice.
///
/// ```
/// use ignatius::{Budget, TextMap, Position, Request, text_map, workspace};
///
/// const HALL: TextMap = text_map!(
///     ".....
///      XXRXX"
/// );
/// let budget = Budget::new(4).charge(3).refills(HALL.refills);
/// let request = Request::new(Position::new(0, 0), Position::new(0, 4)).budget(budget);
/// let mut workspace = <workspace!(rows: 2, cols: 5, refills: 1)>::new();
///
/// assert_eq!(workspace.search(&HALL.map, &request)?.cost(), Some(6));
/// let charges = workspace.route(&HALL.map, &request).map(|step| step.map(|step| step.charge));
/// assert!(charges.eq([3, 2, 1, 4, 3, 2, 1].map(|charge| Ok(Some(charge)))));
/// # Ok::<(), ignatius::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Budget<'a> {
    pub(crate) capacity: u32,
    pub(crate) charge: u32,
    pub(crate) refills: &'a [Position],
}

impl<'a> Budget<'a> {
    /// A full budget with no refills.
    pub const fn new(capacity: u32) -> Self {
        Self {
            capacity,
            charge: capacity,
            refills: &[],
        }
    }

    /// Starts with `charge` instead of full.
    pub const fn charge(mut self, charge: u32) -> Self {
        self.charge = charge;
        self
    }

    /// Sets the cells that fill the charge. The workspace needs a record for each.
    pub const fn refills(mut self, refills: &'a [Position]) -> Self {
        self.refills = refills;
        self
    }
}

/// The order in which a search tries cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[repr(u8)]
pub enum Order {
    /// Begins directed, and starts again undirected if that does not pay or the queue is too short.
    #[default]
    Auto,
    /// By cost plus Manhattan distance (A*). Faster where most cells cost 1.
    Directed,
    /// By cost alone (Dijkstra). Faster on rough ground, and needs a shorter queue.
    Undirected,
}
