//! A route as an iterator: of its steps, straightened, as runs, or as waypoints.

use crate::plan::{Planner, Shape};
use crate::{Error, Map, Reading, Request, Run, Smoother, Step, Straightener};
use core::iter::{self, FusedIterator};
use core::{fmt, mem, task::Poll};

/// An iterator has no pauses, so it reads with the largest allowance.
const AMPLE: u32 = u32::MAX;

/// An item, `None` after the last, or a pause.
type Polled<T> = Result<Poll<Option<T>>, Error>;

/// The iterator that [`Workspace::route`](crate::Workspace::route) returns.
#[must_use = "a route is read only as it is iterated"]
pub struct Route<'a> {
    planner: Planner<'a>,
    request: &'a Request<'a>,
    has_begun: bool,
    has_ended: bool,
}

impl<'a> Route<'a> {
    #[inline(always)]
    pub(crate) fn new(planner: Planner<'a>, request: &'a Request<'a>) -> Self {
        Self {
            planner,
            request,
            has_begun: false,
            has_ended: false,
        }
    }

    /// The route without staircases. It has the same ends, cost and refill stops, and about the
    /// fewest turns that this cost allows. Each step has its own cost and charge.
    ///
    /// After its first item, [`route_holds`](crate::Workspace::route_holds) also checks this shape. It
    /// is false if a step was taken from the route before this call.
    ///
    /// ```
    /// use ignatius::{FnMap, Position, Request, Size, Workspace100x100};
    ///
    /// let map = FnMap::new(Size::new(50, 50), |_| 1);
    /// let request = Request::new(Position::new(0, 0), Position::new(40, 40));
    /// let mut workspace = Workspace100x100::new();
    /// workspace.search(&map, &request)?;
    ///
    /// for run in workspace.route(&map, &request).straightened().runs() {
    ///     assert_eq!(run?.count, 40);
    /// }
    /// # Ok::<(), ignatius::Error>(())
    /// ```
    pub fn straightened(self) -> Straightened<'a, impl Map, Self> {
        let mut straightened = Straightened::new(self.planner.terrain(), self.request, self);
        straightened.note = |route, shape| route.planner.note(shape);
        straightened
    }

    /// Steps of the route that straight lines at any angle can join. Both ends and every refill
    /// stop are among them, each with its direction, cost and charge on the route.
    ///
    /// The line between the centres of two waypoints touches no wall, not even at a corner, and
    /// crosses no barrier. It enters no cell that costs more than the cheapest cell entered on the
    /// stretch that it replaces. This is smoothing: a shorter line may exist elsewhere.
    ///
    /// After its first item, [`route_holds`](crate::Workspace::route_holds) also checks these lines. It
    /// is false if a step was taken from the route before this call.
    pub fn waypoints(mut self) -> impl FusedIterator<Item = Result<Step, Error>> {
        let (map, request, mut smoother) = (self.planner.terrain(), self.request, Smoother::new());
        until_ended(false, move || {
            let waypoint = smoother.read(&map, request, AMPLE, |_| pull(&mut self));
            self.planner.note(Shape::of(&smoother));
            to_poll(waypoint)
        })
    }
}

impl Iterator for Route<'_> {
    type Item = Result<Step, Error>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        next_item(&mut self.has_ended, || {
            if !mem::replace(&mut self.has_begun, true) && !self.planner.has_route()? {
                return Ok(Poll::Ready(None));
            }
            to_poll(self.planner.read_on(AMPLE))
        })
    }
}

impl FusedIterator for Route<'_> {}

impl fmt::Debug for Route<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Route").finish_non_exhaustive()
    }
}

/// The steps of a straightened route: see [`Route::straightened`]. It ends after an error, which is
/// one of those of [`Straightener::read`].
#[must_use = "a route is read only as it is iterated"]
pub struct Straightened<'a, M, I> {
    straightener: Straightener,
    map: M,
    request: &'a Request<'a>,
    steps: I,
    /// Tells the workspace what has been given, for the route check.
    note: fn(&mut I, Option<Shape>),
    has_ended: bool,
}

impl<'a, M: Map, I: Iterator<Item = Result<Step, Error>>> Straightened<'a, M, I> {
    /// Straightens `steps` that come from anywhere, such as another computer. They begin with the
    /// start. Of `request`, only the rule of movement and the budget are used.
    ///
    /// No workspace learns of this shape, so the route check does not see a wall that lies only on a
    /// shortcut. For a route from a workspace, use [`Route::straightened`].
    ///
    /// ```
    /// use ignatius::Direction::{Down, Right};
    /// use ignatius::{FnMap, Position, Request, Size, Step, Straightened};
    ///
    /// let map = FnMap::new(Size::new(2, 3), |_| 1);
    /// let request = Request::new(Position::new(0, 0), Position::new(1, 2));
    /// let staircase = [
    ///     Step::new(Position::new(0, 0), None, 0, None),
    ///     Step::new(Position::new(0, 1), Some(Right), 1, None),
    ///     Step::new(Position::new(1, 1), Some(Down), 2, None),
    ///     Step::new(Position::new(1, 2), Some(Right), 3, None),
    /// ];
    /// assert_eq!(Straightened::new(&map, &request, staircase.map(Ok)).runs().count(), 2);
    /// ```
    pub fn new(map: M, request: &'a Request<'_>, steps: impl IntoIterator<IntoIter = I>) -> Self {
        Self {
            straightener: Straightener::new(),
            map,
            request,
            steps: steps.into_iter(),
            note: |_, _| {},
            has_ended: false,
        }
    }

    /// The rest of the route as runs, which is what a motor driver wants. A route of no moves has none.
    pub fn runs(mut self) -> impl FusedIterator<Item = Result<Run, Error>> {
        until_ended(self.has_ended, move || {
            let (map, request, source) = (&self.map, self.request, |_| pull(&mut self.steps));
            let run = self.straightener.read_run(map, request, AMPLE, source);
            (self.note)(&mut self.steps, Shape::of(&self.straightener));
            run
        })
    }

    /// The waypoints of the straightened route: see [`Route::waypoints`]. They begin at the next step,
    /// and the route check is false unless that is the route's start.
    pub fn waypoints(mut self) -> impl FusedIterator<Item = Result<Step, Error>> {
        let mut smoother = Smoother::new();
        until_ended(self.has_ended, move || {
            let (map, request, steps) = (&self.map, self.request, &mut self.steps);
            let source = |_| self.straightener.read(map, request, AMPLE, |_| pull(steps));
            let waypoint = smoother.read(map, request, AMPLE, source);
            (self.note)(steps, Shape::of((&self.straightener, &smoother)));
            to_poll(waypoint)
        })
    }
}

impl<M: Map, I: Iterator<Item = Result<Step, Error>>> Iterator for Straightened<'_, M, I> {
    type Item = Result<Step, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let (map, request, steps) = (&self.map, self.request, &mut self.steps);
        let read = || to_poll(self.straightener.read(map, request, AMPLE, |_| pull(steps)));
        let step = next_item(&mut self.has_ended, read);
        (self.note)(steps, Shape::of(&self.straightener));
        step
    }
}

impl<M: Map, I: Iterator<Item = Result<Step, Error>>> FusedIterator for Straightened<'_, M, I> {}

impl<M, I> fmt::Debug for Straightened<'_, M, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Straightened").finish_non_exhaustive()
    }
}

/// Reads from an iterator, which is a source that is never pending.
fn pull(steps: &mut impl Iterator<Item = Result<Step, Error>>) -> Result<Reading, Error> {
    let step = steps.next().transpose()?;
    Ok(step.map_or(Reading::Done, Reading::Step))
}

fn to_poll(reading: Result<Reading, Error>) -> Polled<Step> {
    Ok(match reading? {
        Reading::Step(step) => Poll::Ready(Some(step)),
        Reading::Done => Poll::Ready(None),
        Reading::Pending => Poll::Pending,
    })
}

/// Calls `read` until it is ready. The end or an error ends the iterator.
fn next_item<T>(ended: &mut bool, mut read: impl FnMut() -> Polled<T>) -> Option<Result<T, Error>> {
    while !*ended {
        match read() {
            Ok(Poll::Pending) => {}
            Ok(Poll::Ready(Some(item))) => return Some(Ok(item)),
            last => {
                *ended = true;
                return last.err().map(Err);
            }
        }
    }
    None
}

/// The items that `read` gives, up to its end or its first error.
pub(crate) fn until_ended<T>(
    mut has_ended: bool,
    mut read: impl FnMut() -> Polled<T>,
) -> impl FusedIterator<Item = Result<T, Error>> {
    iter::from_fn(move || next_item(&mut has_ended, &mut read)).fuse()
}
