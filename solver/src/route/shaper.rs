//! The route check, for a route that is being shaped: a copy of the shaper reads the rest.

use super::window::Window;
use crate::digest::Digest;
use crate::plan::{Shape, Source, reads_to_end};
use crate::slice::Terrain;
use crate::{Error, Map, Reading, Request, Smoother, Straightener};

/// What a route is being read through, for
/// [`Workspace::shaped_route_holds`](crate::Workspace::shaped_route_holds): a `&Straightener`, a
/// `&Smoother`, or a pair of them in which the smoother reads from the straightener. It cannot be
/// implemented outside this crate.
pub trait Shaper: Sealed {}

pub trait Sealed: Copy {
    /// One that stands before a route's start.
    const NEW: Self;

    /// That of the shaper whose items the caller gets.
    fn window(&self) -> &Window;

    /// Whether what was given last is still open, and a copy can read the rest from `source`. On its
    /// way it must come by the digest of what the caller `has`.
    fn rehearse(self, map: &impl Map, request: &Request, has: Digest, source: &mut Source) -> bool;
}

impl Shaper for &Straightener {}
impl Shaper for &Smoother {}
impl Shaper for (&Straightener, &Smoother) {}

impl Sealed for &Straightener {
    const NEW: Self = &Straightener::new();

    fn window(&self) -> &Window {
        &self.window
    }

    fn rehearse(self, map: &impl Map, request: &Request, has: Digest, source: &mut Source) -> bool {
        let mut it = self.clone();
        let read = |units| (it.window.given, it.read(map, request, units, &mut *source));
        self.last_run_holds(&Terrain::of(map), request) && comes_by(has, read)
    }
}

impl Sealed for &Smoother {
    const NEW: Self = &Smoother::new();

    fn window(&self) -> &Window {
        &self.window
    }

    fn rehearse(self, map: &impl Map, request: &Request, has: Digest, source: &mut Source) -> bool {
        let mut it = self.clone();
        let read = |units| (it.window.given, it.read(map, request, units, &mut *source));
        self.last_line_holds(&Terrain::of(map)) && comes_by(has, read)
    }
}

impl Sealed for (&Straightener, &Smoother) {
    const NEW: Self = (Sealed::NEW, Sealed::NEW);

    fn window(&self) -> &Window {
        &self.1.window
    }

    fn rehearse(self, map: &impl Map, request: &Request, has: Digest, source: &mut Source) -> bool {
        let mut it = self.0.clone();
        let straightened = &mut |units| it.read(map, request, units, &mut *source);
        self.1.rehearse(map, request, has, straightened)
    }
}

/// Whether `read` gets to the end, and has this digest before one of its readings.
fn comes_by(digest: Digest, mut read: impl FnMut(u32) -> (Digest, Result<Reading, Error>)) -> bool {
    let mut has_come_by = false;
    let read = &mut |units| {
        let (given, reading) = read(units);
        has_come_by |= given == digest;
        reading
    };
    reads_to_end(read) && has_come_by
}

impl Shape {
    /// All that `shaper` has given, if that is anything.
    pub(crate) fn of<S: Sealed>(shaper: S) -> Option<Self> {
        shaper.window().bends().first().map(|_| Self {
            given: shaper.window().given,
            rehearse: |map, asked, has, source| S::NEW.rehearse(map, &Request(*asked), has, source),
        })
    }
}
