//! The entry points for flow fields: one flood from the goals, whose marks then steer any cell.

use crate::engine::{Link, Mark};
use crate::plan::{Job, Purpose};
use crate::{Direction, Error, Map, Order, Position, Request, Size, Storage, Workspace};
use core::fmt;
use core::task::Poll;

/// The next move of a cheapest route to a goal, from every cell of a map.
///
/// It describes the map as it was when searched, and does not read it again.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    marks: &'a [u8],
    size: Size,
}

/// What a [`Field`] says to do on one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Flow {
    /// Make this move.
    #[non_exhaustive]
    Move {
        /// Which way.
        direction: Direction,
        /// The cell that it leads to.
        cell: Position,
    },
    /// The cell is a goal.
    Arrived,
    /// The cell is cut off from every goal, or is a wall, or is off the map.
    NoRoute,
}

impl Field<'_> {
    /// Where to go from `cell`, in constant time.
    pub fn flow(&self, cell: Position) -> Flow {
        match Mark::read(self.marks, self.size, cell).link() {
            Link::Parent(direction) => Flow::Move {
                direction,
                cell: cell.wrapping_step(direction),
            },
            Link::Root => Flow::Arrived,
            Link::Unseen => Flow::NoRoute,
        }
    }
}

impl fmt::Debug for Field<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Field")
            .field("size", &self.size)
            .finish_non_exhaustive()
    }
}

/// The goals of a [`Field`].
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct FieldRequest<'a>(Request<'a>);

impl<'a> FieldRequest<'a> {
    /// Asks for the way from every cell to whichever of `goals` is cheapest to reach from there.
    pub const fn new(goals: &'a [Position]) -> Self {
        Self(Request::to_any(Position::NOWHERE, goals).order(Order::Undirected))
    }
}

impl<S: Storage> Workspace<S> {
    /// Searches once from the goals, for the way to them from every cell. It takes the place of any
    /// route in the workspace.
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
    pub fn search_field(
        &mut self,
        map: &impl Map,
        request: &FieldRequest<'_>,
    ) -> Result<Field<'_>, Error> {
        self.begin_field(map, request)?;
        while self.advance_field(map, request, u32::MAX)?.is_pending() {}
        self.field()
    }

    /// Begins a field that [`advance_field`](Self::advance_field) carries out, in constant time.
    ///
    /// # Errors
    /// [`Error::MapTooLarge`] or [`Error::NoGoal`].
    pub fn begin_field(&mut self, map: &impl Map, request: &FieldRequest<'_>) -> Result<(), Error> {
        let (planner, job) = (
            &mut self.planner,
            Job::new(&mut self.storage, map, &request.0, 0),
        );
        planner.begin(&job, Purpose::Field)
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
        request: &FieldRequest<'_>,
        allowance: u32,
    ) -> Result<Poll<()>, Error> {
        let (planner, mut job) = (
            &mut self.planner,
            Job::new(&mut self.storage, map, &request.0, allowance),
        );
        Ok(planner.advance(&mut job, Purpose::Field)?.map(|_| ()))
    }

    /// The finished field. It stays until the next search begins.
    ///
    /// # Errors
    /// [`Error::NotReady`] if the last search was not for a field, or has not finished.
    pub fn field(&self) -> Result<Field<'_>, Error> {
        let size = self.planner.field_size().ok_or(Error::NotReady)?;
        Ok(Field {
            marks: self.storage.marks(),
            size,
        })
    }
}
