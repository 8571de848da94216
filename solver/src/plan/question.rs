//! The contents of a request, for a route or for a field.

use crate::engine::{Named, UNLIMITED, search};
use crate::movement::{Movement, Spread};
use crate::slice::Slice;
use crate::table::Layout;
use crate::{Budget, Diagonal, Direction, Error, Order, Position};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Goals<'a> {
    One(Position),
    Any(&'a [Position]),
}

type CheckOptions = fn(&Question, &Slice) -> Result<(), Error>;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Question<'a> {
    pub(crate) start: Position,
    pub(super) goals: Goals<'a>,
    pub(crate) movement: Movement,
    /// The search for any rule but four ways.
    pub(crate) named: Option<Named>,
    /// Set by the options that can be wrong.
    pub(super) check_options: Option<CheckOptions>,
    /// It has no refills unless `has_budget`.
    pub(crate) budget: Budget<'a>,
    pub(crate) has_budget: bool,
    pub(crate) seeks_nearest: bool,
    pub(crate) allows_occupied_start: bool,
    pub(crate) order: Order,
    /// Only the request for a field has these two.
    pub(crate) field: Option<Spread>,
    pub(super) field_limit: u32,
}

impl<'a> Question<'a> {
    pub(crate) const fn new(start: Position, goals: Goals<'a>) -> Self {
        Self {
            start,
            goals,
            movement: Movement::FOUR_WAYS,
            named: None,
            check_options: None,
            budget: Budget::new(0),
            has_budget: false,
            seeks_nearest: false,
            allows_occupied_start: false,
            order: Order::Auto,
            field: None,
            field_limit: UNLIMITED,
        }
    }

    /// Inlined, it names only the search that the request needs, and no other is linked.
    #[inline(always)]
    pub(crate) const fn allow_diagonals(&mut self, lengths: Diagonal) {
        (self.movement.has_diagonals, self.movement.lengths) = (true, lengths);
        self.check_options = Some(check_options);
        self.named = Some(match self.movement.has_turns {
            true => search::DIAGONAL_TURNS,
            false => search::EIGHT_WAYS,
        });
    }

    #[inline(always)]
    pub(crate) const fn charge_for_turns(&mut self, cost: u16, heading: Option<Direction>) {
        let movement = &mut self.movement;
        (movement.has_turns, movement.turn_cost, movement.heading) = (true, cost, heading);
        self.check_options = Some(check_options);
        self.named = Some(match movement.has_diagonals {
            true => search::DIAGONAL_TURNS,
            false => search::TURNS,
        });
    }

    pub(crate) const fn limit_charge(&mut self, budget: Budget<'a>) {
        (self.budget, self.has_budget) = (budget, true);
        self.check_options = Some(check_options);
    }

    /// The goal, if this is a question that jump search can answer.
    pub(crate) const fn goal_for_jumps(&self) -> Option<Position> {
        match self.goals() {
            &[goal] if !self.has_budget && !self.movement.has_turns && self.field.is_none() => {
                Some(goal)
            }
            _ => None,
        }
    }

    pub(crate) const fn goals(&self) -> &[Position] {
        match &self.goals {
            Goals::One(goal) => core::slice::from_ref(goal),
            Goals::Any(goals) => goals,
        }
    }

    pub(crate) fn refills(&self) -> &'a [Position] {
        self.budget.refills
    }

    /// Counts through the refills, and on through the goals.
    pub(super) fn refill_or_goal(&self, index: usize) -> Option<Position> {
        match index.checked_sub(self.refills().len()) {
            None => self.refills().get(index).copied(),
            Some(index) => self.goals().get(index).copied(),
        }
    }
}

fn check_options(question: &Question, slice: &Slice) -> Result<(), Error> {
    let (movement, refills) = (&question.movement, question.refills().len());
    let (cost, limit) = (movement.turn_cost, Movement::MAX_TURN_COST);
    let (budget, records) = (&question.budget, slice.memory.records.len());
    let (capacity, charge, reserve) = (budget.capacity, budget.charge, budget.reserve);
    Err(if movement.has_turns && question.has_budget {
        Error::TurnsWithBudget
    } else if cost > limit {
        Error::TurnCostTooHigh { cost, limit }
    } else if movement.heading.is_some_and(Direction::is_diagonal) && !movement.has_diagonals {
        Error::DiagonalHeading
    } else if refills > records {
        let limit = records;
        Error::TooManyRefills { refills, limit }
    } else if charge > capacity {
        Error::ChargeAboveCapacity { charge, capacity }
    } else if reserve > capacity {
        Error::ReserveAboveCapacity { reserve, capacity }
    } else if slice.memory.is_for_four_ways && question.named.is_some() {
        slice.table_too_short(match (movement.has_diagonals, movement.has_turns) {
            (true, true) => Layout::DIAGONAL_TURNS,
            (true, false) => Layout::EIGHT_WAYS,
            (false, _) => Layout::TURNS,
        })
    } else {
        return Ok(());
    })
}
