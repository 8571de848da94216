//! The entry points for routes: search to the end or in slices, then read.

use super::{Storage, Workspace};
use crate::plan::Source;
use crate::{Error, Map, Outcome, Reading, Request, Route, Shaper};
use core::task::Poll;

impl<S: Storage> Workspace<S> {
    /// Searches to the end. [`route`](Self::route) then gives the steps.
    ///
    /// ```
    /// use ignatius::{ByteMap, Outcome, Position, Request, Size, WALL, Workspace100x100};
    ///
    /// let map = ByteMap::new(Size::new(2, 2), &[1, 7, WALL, 2])?;
    /// let request = Request::new(Position::new(0, 0), Position::new(1, 1));
    /// let outcome = Workspace100x100::new().search(&map, &request)?;
    /// assert!(matches!(outcome, Outcome::Found { cost: 9, .. }));
    /// # Ok::<(), ignatius::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`begin`](Self::begin) and [`advance`](Self::advance).
    #[inline(always)]
    pub fn search(&mut self, map: &impl Map, request: &Request) -> Result<Outcome, Error> {
        self.choose(map, &request.0);
        self.plan(map, &request.0, u32::MAX).search(map.escape())
    }

    /// Begins a search that [`advance`](Self::advance) carries out, in constant time. Any earlier
    /// search is dropped.
    ///
    /// # Errors
    /// [`Error::MapTooLarge`], [`Error::TooManyRefills`], [`Error::ChargeAboveCapacity`],
    /// [`Error::ReserveAboveCapacity`], [`Error::NoGoal`], for the start [`Error::OffMap`] or
    /// [`Error::StartOnWall`], [`Error::EscapeElsewhere`], one of those about turn costs, or with a
    /// [`Table::FOUR_WAYS`](crate::Table::FOUR_WAYS) and another rule, [`Error::TableTooShort`].
    #[inline(always)]
    pub fn begin(&mut self, map: &impl Map, request: &Request) -> Result<(), Error> {
        self.choose(map, &request.0);
        self.plan(map, &request.0, 0).begin(map.escape())
    }

    /// Does at most `allowance` units of work on the search begun with the same map and request.
    ///
    /// A unit takes bounded time, today about that of one cell; its size may differ between
    /// versions. Any allowance from 1 up leads to the same outcome and route.
    ///
    /// ```
    /// use core::task::Poll;
    /// use ignatius::{FnMap, Position, Request, Size, Workspace100x100};
    ///
    /// let map = FnMap::new(Size::new(100, 100), |_| 3);
    /// let request = Request::new(Position::new(0, 0), Position::new(99, 99));
    /// let mut workspace = Workspace100x100::new();
    ///
    /// workspace.begin(&map, &request)?;
    /// let outcome = loop {
    ///     match workspace.advance(&map, &request, 500)? {
    ///         Poll::Ready(outcome) => break outcome,
    ///         Poll::Pending => { /* draw a frame, feed the watchdog */ }
    ///     }
    /// };
    /// assert_eq!(outcome.cost(), Some(594));
    /// # Ok::<(), ignatius::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::OffMap`] for a goal or refill; [`Error::NotReady`] if no search is under way;
    /// [`Error::MapChanged`] or [`Error::RequestChanged`] where a change is noticed; for diagonals
    /// with turn costs, [`Error::TableTooShort`] or [`Error::TotalTooHigh`].
    pub fn advance(
        &mut self,
        map: &impl Map,
        request: &Request,
        allowance: u32,
    ) -> Result<Poll<Outcome>, Error> {
        self.plan(map, &request.0, allowance).advance()
    }

    /// The steps of the route that the last search found, from its start. Where the outcome has
    /// no [`cost`](Outcome::cost) there are none, not even the start.
    ///
    /// A route with refill stops is kept in the queue's memory, about four moves for each entry.
    /// The rest of a longer one is searched while it is read, so a step can then take as long as a
    /// search; [`read`](Self::read) bounds that. The iterator ends after an error, which is one of
    /// those of `read`.
    ///
    /// ```
    /// use ignatius::{Direction, FnMap, Position, Request, Size, Workspace100x100};
    ///
    /// let map = FnMap::new(Size::new(1, 3), |_| 1);
    /// let request = Request::new(Position::new(0, 2), Position::new(0, 0));
    /// let mut workspace = Workspace100x100::new();
    /// workspace.search(&map, &request)?;
    ///
    /// let steps = workspace.route(&map, &request).collect::<Result<Vec<_>, _>>()?;
    /// let moves: Vec<_> = steps.iter().filter_map(|step| step.direction).collect();
    /// assert_eq!(moves, [Direction::Left, Direction::Left]);
    /// # Ok::<(), ignatius::Error>(())
    /// ```
    pub fn route<'a>(&'a mut self, map: &'a impl Map, request: &'a Request) -> Route<'a> {
        self.saved.rewind(true);
        Route::new(self.plan(map, &request.0, 0), request)
    }

    /// Reads the next step of the last search's route, doing at most `allowance` units of work.
    ///
    /// ```
    /// use ignatius::{FnMap, Position, Reading, Request, Size, Workspace100x100};
    ///
    /// let map = FnMap::new(Size::new(9, 9), |_| 1);
    /// let request = Request::new(Position::new(0, 0), Position::new(8, 8));
    /// let mut workspace = Workspace100x100::new();
    /// workspace.search(&map, &request)?;
    ///
    /// let mut robot = None;
    /// loop {
    ///     match workspace.read(&map, &request, 100)? {
    ///         Reading::Step(step) => robot = Some(step.cell),
    ///         Reading::Done => break,
    ///         Reading::Pending => { /* do something else, and come back */ }
    ///         other => unreachable!("{other:?} needs an option that this request lacks"),
    ///     }
    /// }
    /// assert_eq!(robot, Some(Position::new(8, 8)));
    /// # Ok::<(), ignatius::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::NotReady`] before a search has finished; [`Error::RequestChanged`] if noticed; or
    /// [`Error::MapChanged`], in place of a step onto what is now a wall, a step that the charge
    /// no longer covers, or a step that costs more in all than the search promised for the route.
    pub fn read(
        &mut self,
        map: &impl Map,
        request: &Request,
        allowance: u32,
    ) -> Result<Reading, Error> {
        self.plan(map, &request.0, allowance).read()
    }

    /// Whether the rest of the route can be driven on the map as it is now: it is open, it ends at no
    /// more than the cost that the search gave, and the charge lasts. False if the last search found
    /// no route.
    ///
    /// While [`read`](Self::read) gives the steps, the rest begins at the last step given. After
    /// [`Reading::Done`], and after any iterator, the robot may be anywhere, so it is the whole route.
    ///
    /// It changes nothing, does not look for a cheaper route, and takes as long as reading what it checks.
    /// With a [`Straightener`](crate::Straightener) or a [`Smoother`](crate::Smoother), call
    /// [`shaped_route_holds`](Self::shaped_route_holds) instead.
    ///
    /// [`Route::straightened`] and [`Route::waypoints`] may lead over other cells. The last of them to
    /// give an item has its shape checked too: what it gave must be given again, and then the rest. That
    /// lasts until [`rewind`](Self::rewind) or `read`, which then begins at the start again. The shape of
    /// [`Straightened::new`](crate::Straightened::new) is not known here, and is not checked.
    ///
    /// ```
    /// use ignatius::{ByteMapMut, Position, Request, Size, WALL, workspace};
    ///
    /// let mut map = ByteMapMut::new(Size::new(2, 3), [1; 6])?;
    /// let request = Request::new(Position::new(0, 0), Position::new(0, 2));
    /// let mut workspace = <workspace!(rows: 2, cols: 3)>::new();
    /// workspace.search(&map, &request)?;
    ///
    /// map.set(Position::new(1, 1), WALL)?;
    /// assert!(workspace.route_holds(&map, &request)?);
    /// map.set(Position::new(0, 1), WALL)?;
    /// assert!(!workspace.route_holds(&map, &request)?);
    /// # Ok::<(), ignatius::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::NotReady`] before a search has finished; [`Error::RequestChanged`] if noticed; or
    /// [`Error::MapChanged`] if the map has another size.
    pub fn route_holds(&mut self, map: &impl Map, request: &Request) -> Result<bool, Error> {
        self.plan(map, &request.0, 0).route_holds()
    }

    /// Like [`route_holds`](Self::route_holds), for a route that is being read through `shaper`. It
    /// is true if the rest can be read in that form, and covers all of the last run given, or of the
    /// line to the last waypoint, as a robot may be anywhere on it. After the shaper has given its last
    /// item, it is true only if the whole route would be given in the same form again.
    ///
    /// [`Straightener`](crate::Straightener) has an example.
    ///
    /// # Errors
    /// Those of `route_holds`.
    pub fn shaped_route_holds<T: Shaper>(
        &mut self,
        map: &impl Map,
        request: &Request,
        shaper: T,
    ) -> Result<bool, Error> {
        let (given, has_given_all) = (shaper.window().given, shaper.window().has_given_all);
        let rest = |source: &mut Source| shaper.rehearse(map, request, given, source);
        let whole = |source: &mut Source| T::NEW.rehearse(map, request, given, source);
        (self.plan(map, &request.0, 0)).holds(has_given_all, rest, whole)
    }

    /// Makes [`read`](Self::read) begin at the route's start again.
    pub fn rewind(&mut self) {
        self.saved.rewind(false);
    }
}
