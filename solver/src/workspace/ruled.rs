//! The entry points for routes and fields under a [`Rule`].

use super::{Storage, Workspace};
use crate::engine::{Adapter, Progress};
use crate::movement::Spread;
use crate::plan::{Asked, Planner};
use crate::route::iterators::until_ended;
use crate::rule::Reversed;
use crate::table::Layout;
use crate::{Error, FieldRequest, Map, Outcome, Request, Reversible, Rule, RuleField, RuleStep};
use core::{fmt, iter::FusedIterator, task::Poll};

/// A workspace that searches under a [`Rule`]: see [`Workspace::with_rule`]. It has no state of its
/// own, so you can make a new one for each call.
///
/// A request may have several goals, [`nearest`](Request::nearest) and an occupied start. With
/// [`Order::Undirected`](crate::Order::Undirected), the rule's estimate is not used.
pub struct WithRule<'a, S, R> {
    workspace: &'a mut Workspace<S>,
    rule: &'a R,
}

impl<S: Storage> Workspace<S> {
    /// Searches and reads under a rule of your own, in place of those of a [`Request`]. The workspace
    /// needs a [`Table::for_states`](crate::Table::for_states). [`Rule`] has an example.
    pub fn with_rule<'a, R: Rule>(&'a mut self, rule: &'a R) -> WithRule<'a, S, R> {
        let workspace = self;
        WithRule { workspace, rule }
    }
}

impl<'a, S: Storage, R: Rule> WithRule<'a, S, R> {
    /// As [`Workspace::search`].
    ///
    /// # Errors
    /// Those of [`begin`](Self::begin) and [`advance`](Self::advance).
    pub fn search(&mut self, map: &impl Map, request: &Request) -> Result<Outcome, Error> {
        self.refuse_options(&request.0)?;
        self.plan(map, &request.0, u32::MAX, |it| it.search(map.escape()))
    }

    /// As [`Workspace::begin`].
    ///
    /// # Errors
    /// The same, and [`Error::OptionWithRule`] for a budget, diagonals or turn costs.
    pub fn begin(&mut self, map: &impl Map, request: &Request) -> Result<(), Error> {
        self.refuse_options(&request.0)?;
        self.plan(map, &request.0, 0, |it| it.begin(map.escape()))
    }

    /// As [`Workspace::advance`].
    ///
    /// # Errors
    /// The same, and [`Error::TableTooShort`], [`Error::QueueTooShort`], [`Error::BadMove`] or
    /// [`Error::TotalTooHigh`].
    pub fn advance(
        &mut self,
        map: &impl Map,
        request: &Request,
        allowance: u32,
    ) -> Result<Poll<Outcome>, Error> {
        self.plan(map, &request.0, allowance, |it| it.advance())
    }

    /// The steps of the route that the last search found, from its start. The iterator ends after an
    /// error, which is one of those of [`read`](Self::read).
    pub fn route(
        &mut self,
        map: &impl Map,
        request: &Request,
    ) -> impl FusedIterator<Item = Result<RuleStep, Error>> {
        self.workspace.saved.rewind(true);
        until_ended(false, move || self.read(map, request).map(Poll::Ready))
    }

    /// Reads the next step, or `None` after the last. It takes one call of the rule.
    /// [`Workspace::rewind`] goes back to the first.
    ///
    /// # Errors
    /// [`Error::NotReady`] before a search has finished; [`Error::RequestChanged`] if noticed; or
    /// [`Error::MapChanged`], in place of a move that the rule no longer gives, or that takes the route
    /// past the cost that was found.
    pub fn read(&mut self, map: &impl Map, request: &Request) -> Result<Option<RuleStep>, Error> {
        self.plan(map, &request.0, u32::MAX, |it| it.read_ruled())
    }

    /// As [`Workspace::route_holds`].
    ///
    /// # Errors
    /// As for [`Workspace::route_holds`].
    pub fn route_holds(&mut self, map: &impl Map, request: &Request) -> Result<bool, Error> {
        self.plan(map, &request.0, 0, |it| it.route_holds())
    }

    /// Searches once for the cost of every cell from the start of a [`FieldRequest::outward`]. With a
    /// [`limit`](FieldRequest::limit) that is a movement range, and the work does not grow with the map.
    /// [`Reversible`] has an example.
    ///
    /// # Errors
    /// Those of [`begin_field`](Self::begin_field) and [`advance_field`](Self::advance_field).
    pub fn search_field(
        mut self,
        map: &impl Map,
        request: &FieldRequest,
    ) -> Result<RuleField<'a>, Error> {
        self.begin_field(map, request)?;
        while self.advance_field(map, request, u32::MAX)?.is_pending() {}
        self.field()
    }

    /// As [`Workspace::begin_field`]. [`advance_field`](Self::advance_field) then carries out an outward
    /// field, and [`advance_flow`](Self::advance_flow) a field to goals.
    ///
    /// # Errors
    /// The same, and [`Error::OptionWithRule`] for diagonals.
    pub fn begin_field(&mut self, map: &impl Map, request: &FieldRequest) -> Result<(), Error> {
        self.refuse_options(&request.0)?;
        self.plan(map, &request.0, 0, |it| it.begin(map.escape()))
    }

    /// As [`Workspace::advance_field`], for an outward field.
    ///
    /// # Errors
    /// As for [`advance`](Self::advance), and [`Error::OptionWithRule`] for a field to goals.
    pub fn advance_field(
        &mut self,
        map: &impl Map,
        request: &FieldRequest,
        allowance: u32,
    ) -> Result<Poll<()>, Error> {
        let option = "a field to goals, except by `search_flow` or `advance_flow`";
        expect_spread(request, Spread::Outward, option)?;
        self.plan(map, &request.0, allowance, |it| Ok(it.advance()?.map(drop)))
    }

    /// The finished field or flow. It stays until the next search begins.
    ///
    /// # Errors
    /// [`Error::NotReady`] if the last search was not for one under this rule, or has not finished.
    pub fn field(self) -> Result<RuleField<'a>, Error> {
        let Workspace { saved, storage } = &*self.workspace;
        let ((marks, table, _), layout) = (storage.contents(), Layout::own_rule(R::STATES));
        match &saved.leg.flood.progress {
            Progress::OwnRule(own) if saved.has_field(Some(R::STATES)) => Ok(RuleField(
                own.stages.view(layout, (table, marks), saved.plan.size),
            )),
            _ => Err(Error::NotReady),
        }
    }

    /// Lets `work` use a planner whose search is under the rule.
    fn plan<T>(
        &mut self,
        map: &impl Map,
        asked: &Asked,
        allowance: u32,
        work: impl FnOnce(&mut Planner) -> T,
    ) -> T {
        let search = Adapter::new(self.rule, map);
        let mut planner = self.workspace.plan(map, asked, allowance);
        work(planner.under_own_rule(&search))
    }

    /// Drops the last search, and refuses the options that only the built-in rules take.
    fn refuse_options(&mut self, Asked { question, .. }: &Asked) -> Result<(), Error> {
        self.workspace.saved.drop_search();
        let option = match question.movement {
            _ if question.has_budget => "a budget",
            movement if movement.has_diagonals => "diagonal moves",
            movement if movement.has_turns => "turn costs",
            _ => return Ok(()),
        };
        Err(Error::OptionWithRule { option })
    }
}

impl<'a, S: Storage, R: Reversible> WithRule<'a, S, R> {
    /// Searches once for the way from every state to the goals of a [`FieldRequest::new`]. Any number of
    /// units can then follow [`RuleField::next`]. [`Reversible`] has an example.
    ///
    /// # Errors
    /// Those of [`begin_field`](Self::begin_field) and [`advance_flow`](Self::advance_flow).
    pub fn search_flow(
        mut self,
        map: &impl Map,
        request: &FieldRequest,
    ) -> Result<RuleField<'a>, Error> {
        self.begin_field(map, request)?;
        while self.advance_flow(map, request, u32::MAX)?.is_pending() {}
        self.field()
    }

    /// As [`Workspace::advance_field`], for a field to goals.
    ///
    /// # Errors
    /// As for [`advance`](Self::advance), and [`Error::OptionWithRule`] for an outward field.
    pub fn advance_flow(
        &mut self,
        map: &impl Map,
        request: &FieldRequest,
        allowance: u32,
    ) -> Result<Poll<()>, Error> {
        let option = "an outward field, except by `search_field` or `advance_field`";
        expect_spread(request, Spread::Inward, option)?;
        let (reversed, workspace) = (Reversed(self.rule), &mut self.workspace);
        let advance = |it: &mut Planner| Ok(it.advance()?.map(drop));
        (workspace.with_rule(&reversed)).plan(map, &request.0, allowance, advance)
    }
}

fn expect_spread(request: &FieldRequest, way: Spread, option: &'static str) -> Result<(), Error> {
    let fits = request.0.question.field == Some(way);
    fits.then_some(()).ok_or(Error::OptionWithRule { option })
}

impl<S, R> fmt::Debug for WithRule<'_, S, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WithRule").finish_non_exhaustive()
    }
}
