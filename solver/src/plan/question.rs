//! The contents of a request, for a route or for a field.

use crate::engine::{Roots, Searcher};
use crate::geometry::Position;
use crate::movement::{Diagonal, Movement};
use crate::options::{Budget, Order};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Goals<'a> {
    One(Position),
    Any(&'a [Position]),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Question<'a> {
    pub(crate) start: Position,
    goals: Goals<'a>,
    pub(crate) movement: Movement,
    pub(crate) searcher: &'static Searcher,
    /// It has no refills unless `has_budget`.
    pub(crate) budget: Budget<'a>,
    pub(crate) has_budget: bool,
    pub(crate) seeks_nearest: bool,
    pub(crate) allows_occupied_start: bool,
    pub(crate) order: Order,
    pub(crate) field_limit: u32,
}

impl<'a> Question<'a> {
    const NO_LIMIT: u32 = u32::MAX;

    pub(crate) const fn new(start: Position, goals: Goals<'a>) -> Self {
        Self {
            start,
            goals,
            movement: Movement::FOUR_WAYS,
            searcher: Searcher::FOUR_WAYS,
            budget: Budget::new(0),
            has_budget: false,
            seeks_nearest: false,
            allows_occupied_start: false,
            order: Order::Auto,
            field_limit: Self::NO_LIMIT,
        }
    }

    pub(crate) const fn allow_diagonals(&mut self, lengths: Diagonal) {
        (self.movement.has_diagonals, self.movement.lengths) = (true, lengths);
        // With turn costs, it is their rule that refuses the mix.
        if !self.movement.has_turns {
            self.searcher = Searcher::EIGHT_WAYS;
        }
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

    pub(super) fn field_limit(&self) -> Option<u32> {
        Some(self.field_limit).filter(|&limit| limit != Self::NO_LIMIT)
    }

    /// Counts through the refills, and on through the goals.
    #[inline]
    pub(super) fn refill_or_goal(&self, index: usize) -> Option<Position> {
        match index.checked_sub(self.refills().len()) {
            None => self.refills().get(index).copied(),
            Some(index) => self.goals().get(index).copied(),
        }
    }
}

impl Roots for Question<'_> {
    fn root(&self, index: u32) -> Option<Position> {
        self.goals().get(index as usize).copied()
    }
}
