//! The entry points for routes: search to the end or in slices, then read.

use crate::engine::{Allowance, Halt, Marks};
use crate::plan::{Job, Planner, Purpose};
use crate::{Error, Map, Outcome, Reading, Request, Route, Storage};
use core::fmt;
use core::task::Poll;

/// All the memory of a search, and its state between slices.
///
/// Name one with [`workspace!`](crate::workspace), take [`Workspace100x100`](crate::Workspace100x100),
/// or [`lend`](Self::lend) it memory. It borrows neither map nor request between calls, so each
/// call takes them again. A new search may begin at any time, and nothing carries over.
pub struct Workspace<S> {
    pub(crate) planner: Planner,
    pub(crate) storage: S,
}

impl<S: Storage> Workspace<S> {
    pub(crate) const fn with_storage(storage: S) -> Self {
        Self {
            planner: Planner::NEW,
            storage,
        }
    }

    /// The most cells that a map may have here.
    pub fn max_cells(&self) -> u32 {
        Marks::cells_in(self.storage.marks().len())
    }

    /// The most refills that a budget may have here.
    pub fn max_refills(&self) -> usize {
        self.storage.records()
    }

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
    pub fn search(&mut self, map: &impl Map, request: &Request<'_>) -> Result<Outcome, Error> {
        let (planner, mut job) = (
            &mut self.planner,
            Job::new(&mut self.storage, map, request, 0),
        );
        search(planner, &mut job)
    }

    /// Begins a search that [`advance`](Self::advance) carries out, in constant time. Any earlier
    /// search is dropped.
    ///
    /// # Errors
    /// [`Error::MapTooLarge`], [`Error::TooManyRefills`], [`Error::ChargeAboveCapacity`],
    /// [`Error::NoGoal`], or for the start [`Error::OffMap`] or [`Error::StartOnWall`].
    pub fn begin(&mut self, map: &impl Map, request: &Request<'_>) -> Result<(), Error> {
        let (planner, job) = (
            &mut self.planner,
            Job::new(&mut self.storage, map, request, 0),
        );
        planner.begin(&job, Purpose::Route)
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
    /// [`Error::MapChanged`] or [`Error::RequestChanged`] where a change is noticed.
    pub fn advance(
        &mut self,
        map: &impl Map,
        request: &Request<'_>,
        allowance: u32,
    ) -> Result<Poll<Outcome>, Error> {
        let (planner, mut job) = (
            &mut self.planner,
            Job::new(&mut self.storage, map, request, allowance),
        );
        planner.advance(&mut job, Purpose::Route)
    }

    /// The steps of the route that the last search found, from its start. Where the outcome has
    /// no [`cost`](Outcome::cost) there are none, not even the start.
    ///
    /// A budget or nearest route is searched again leg by leg while it is read, so a step can
    /// take as long as a search; [`read`](Self::read) bounds that. The iterator ends after an
    /// error, which is one of those of `read`.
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
    pub fn route<'a>(&'a mut self, map: &'a impl Map, request: &'a Request<'_>) -> Route<'a> {
        self.rewind();
        Route::new(
            &mut self.planner,
            Job::new(&mut self.storage, map, request, 0),
        )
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
    /// no longer covers, or at the latest the last step of a route whose cost has changed.
    pub fn read(
        &mut self,
        map: &impl Map,
        request: &Request<'_>,
        allowance: u32,
    ) -> Result<Reading, Error> {
        let (planner, mut job) = (
            &mut self.planner,
            Job::new(&mut self.storage, map, request, allowance),
        );
        if !planner.has_route(&job)? {
            return Ok(Reading::Done);
        }
        match planner.next_step(&mut job) {
            Ok(true) => Ok(Reading::Step(planner.step(&job))),
            Ok(false) => Ok(Reading::Done),
            Err(Halt::Pending) => Ok(Reading::Pending),
            Err(Halt::MapChanged) => Err(Error::MapChanged),
        }
    }

    /// Makes [`read`](Self::read) begin at the route's start again.
    pub fn rewind(&mut self) {
        self.planner.rewind();
    }
}

/// Not generic, so that it is in flash once.
#[inline(never)]
fn search(planner: &mut Planner, job: &mut Job) -> Result<Outcome, Error> {
    planner.begin(job, Purpose::Route)?;
    loop {
        job.ground.allowance = Allowance(u32::MAX);
        if let Poll::Ready(outcome) = planner.advance(job, Purpose::Route)? {
            return Ok(outcome);
        }
    }
}

impl<S: Storage> fmt::Debug for Workspace<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Workspace")
            .field("max_cells", &self.max_cells())
            .field("max_refills", &self.max_refills())
            .finish_non_exhaustive()
    }
}
