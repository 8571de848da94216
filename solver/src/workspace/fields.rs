//! The entry points for fields.

use super::{Storage, Workspace};
use crate::map::clearance::one_way::OneWayEscape;
use crate::movement::Spread;
use crate::{Error, Field, FieldRequest, Map};
use core::task::Poll;

impl<S: Storage> Workspace<S> {
    /// Searches once for the ways of all cells. It takes the place of any route in the workspace.
    ///
    /// ```
    /// use ignatius::{FieldRequest, Flow, TextMap, Position, Workspace100x100, text_map};
    ///
    /// const ROOM: TextMap = text_map!(
    ///     ".#G
    ///      ..."
    /// );
    /// let mut workspace = Workspace100x100::new();
    /// let field = workspace.search_field(&ROOM.map, &FieldRequest::new(ROOM.goals))?;
    ///
    /// let mut agent = Position::new(0, 0);
    /// while let Flow::Move { cell, .. } = field.flow(agent) {
    ///     agent = cell;
    /// }
    /// assert_eq!(field.flow(agent), Flow::Arrived);
    /// # Ok::<(), ignatius::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`begin_field`](Self::begin_field) and [`advance_field`](Self::advance_field).
    #[inline(always)]
    pub fn search_field(
        &mut self,
        map: &impl Map,
        request: &FieldRequest,
    ) -> Result<Field<'_>, Error> {
        self.begin_field(map, request)?;
        while self.advance_field(map, request, u32::MAX)?.is_pending() {}
        self.field()
    }

    /// Begins a field that [`advance_field`](Self::advance_field) carries out, in constant time.
    ///
    /// # Errors
    /// [`Error::MapTooLarge`], [`Error::NoGoal`], [`Error::OccupiedStartWithoutStart`],
    /// [`Error::EscapeElsewhere`], [`Error::TableTooShort`], or for
    /// the start of an outward field [`Error::OffMap`] or [`Error::StartOnWall`].
    #[inline(always)]
    pub fn begin_field(&mut self, map: &impl Map, request: &FieldRequest) -> Result<(), Error> {
        self.choose(map, &request.0);
        self.plan(map, &request.0, 0).begin(map.escape())
    }

    /// Does at most `allowance` units of work on the field begun with the same map and request.
    ///
    /// ```
    /// use ignatius::{FieldRequest, Flow, FnMap, Position, Size, Workspace100x100};
    ///
    /// let map = FnMap::new(Size::new(100, 100), |_| 1);
    /// let goals = [Position::new(50, 50)];
    /// let request = FieldRequest::new(&goals);
    /// let mut workspace = Workspace100x100::new();
    ///
    /// workspace.begin_field(&map, &request)?;
    /// while workspace.advance_field(&map, &request, 500)?.is_pending() {
    ///     // Draw a frame.
    /// }
    /// assert!(matches!(workspace.field()?.flow(Position::new(0, 0)), Flow::Move { .. }));
    /// # Ok::<(), ignatius::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`advance`](Self::advance).
    pub fn advance_field(
        &mut self,
        map: &impl Map,
        request: &FieldRequest,
        allowance: u32,
    ) -> Result<Poll<()>, Error> {
        let (asked, one_way) = (&request.0, OneWayEscape(map));
        let mut planner = match (map.escape(), asked.question.field) {
            (Some(_), Some(Spread::Inward)) => self.plan(&one_way, asked, allowance),
            _ => self.plan(map, asked, allowance),
        };
        Ok(planner.advance()?.map(drop))
    }

    /// The finished field. It stays until the next search begins.
    ///
    /// # Errors
    /// [`Error::NotReady`] if the last search was not for a field, or has not finished.
    pub fn field(&self) -> Result<Field<'_>, Error> {
        let (plan, leg) = (&self.saved.plan, &self.saved.leg);
        let field = Field {
            marks: self.storage.contents().0,
            size: plan.size,
            spec: leg.flood.spec,
            lengths: plan.lengths,
            roots: leg.goals,
        };
        let has_field = self.saved.has_field(None);
        has_field.then_some(field).ok_or(Error::NotReady)
    }
}
