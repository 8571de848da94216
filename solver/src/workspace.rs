//! The entry points for routes: search to the end or in slices, then read.

use crate::engine::{Allowance, Marks, Scratch};
use crate::plan::{Job, Planner};
use crate::{Error, Lent, Map, Outcome, Reading, Request, Step, Storage};
use core::task::Poll;
use core::{fmt, iter::FusedIterator};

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
    pub fn search<M: Map + ?Sized>(
        &mut self,
        map: &M,
        request: &Request<'_>,
    ) -> Result<Outcome, Error> {
        self.begin(map, request)?;
        loop {
            if let Poll::Ready(outcome) = self.advance(map, request, u32::MAX)? {
                return Ok(outcome);
            }
        }
    }

    /// Begins a search that [`advance`](Self::advance) carries out, in constant time. Any earlier
    /// search is dropped.
    ///
    /// # Errors
    /// [`Error::MapTooLarge`], [`Error::TooManyRefills`], [`Error::ChargeAboveCapacity`],
    /// [`Error::NoGoal`], or for the start [`Error::OffMap`] or [`Error::StartOnWall`].
    pub fn begin<M: Map + ?Sized>(&mut self, map: &M, request: &Request<'_>) -> Result<(), Error> {
        let (planner, job) = self.job(map, request, 0);
        planner.begin(&job)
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
    pub fn advance<M: Map + ?Sized>(
        &mut self,
        map: &M,
        request: &Request<'_>,
        allowance: u32,
    ) -> Result<Poll<Outcome>, Error> {
        let (planner, mut job) = self.job(map, request, allowance);
        planner.advance(&mut job)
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
    pub fn route<'a, M: Map + ?Sized>(
        &'a mut self,
        map: &'a M,
        request: &'a Request<'_>,
    ) -> Route<'a, M> {
        self.rewind();
        let (planner, job) = self.job(map, request, 0);
        Route {
            has_more: planner.has_route(&job),
            planner,
            job,
        }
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
    ///         _ => { /* pending: do something else, and come back */ }
    ///     }
    /// }
    /// assert_eq!(robot, Some(Position::new(8, 8)));
    /// # Ok::<(), ignatius::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::NotReady`] before a search has finished; [`Error::RequestChanged`]; or
    /// [`Error::MapChanged`], in place of a step onto what is now a wall, a step that the charge
    /// no longer covers, or at the latest the last step of a route whose cost has changed.
    pub fn read<M: Map + ?Sized>(
        &mut self,
        map: &M,
        request: &Request<'_>,
        allowance: u32,
    ) -> Result<Reading, Error> {
        let (planner, mut job) = self.job(map, request, allowance);
        if planner.has_route(&job)? {
            planner.read(&mut job)
        } else {
            Ok(Reading::Done)
        }
    }

    /// Makes [`read`](Self::read) begin at the route's start again.
    pub fn rewind(&mut self) {
        self.planner.rewind();
    }

    pub(crate) fn job<'a, M: Map + ?Sized>(
        &'a mut self,
        map: &'a M,
        request: &'a Request<'_>,
        allowance: u32,
    ) -> (&'a mut Planner, Job<'a, M>) {
        let Lent {
            marks,
            entries,
            records,
        } = self.storage.parts();
        let scratch = Scratch {
            marks: Marks::new(marks, map.size()),
            entries,
        };
        (
            &mut self.planner,
            Job {
                scratch,
                records,
                map,
                request,
                allowance: Allowance(allowance),
            },
        )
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

/// The iterator that [`Workspace::route`] returns.
#[must_use = "a route is read only as it is iterated"]
pub struct Route<'a, M: ?Sized> {
    planner: &'a mut Planner,
    job: Job<'a, M>,
    has_more: Result<bool, Error>,
}

impl<M: Map + ?Sized> Iterator for Route<'_, M> {
    type Item = Result<Step, Error>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        while self.has_more == Ok(true) {
            self.job.allowance = Allowance(u32::MAX);
            match self.planner.read(&mut self.job) {
                Ok(Reading::Step(step)) => return Some(Ok(step)),
                reading => self.has_more = reading.map(|reading| reading == Reading::Pending),
            }
        }
        core::mem::replace(&mut self.has_more, Ok(false))
            .err()
            .map(Err)
    }
}

impl<M: Map + ?Sized> FusedIterator for Route<'_, M> {}

impl<M: ?Sized> fmt::Debug for Route<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Route").finish_non_exhaustive()
    }
}
