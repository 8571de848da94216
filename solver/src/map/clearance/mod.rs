//! A map for a robot with a size, over any other map.

mod area;
pub(crate) mod costs;
mod escape;
pub(crate) mod one_way;
pub(crate) mod rule;

use super::{Stored, bytes::cost_in};
use crate::{BitMap, ByteMapMut, Clearance, Direction, Error, Map, PackedMapMut, Position, Size};
use costs::ClearanceCosts;

/// How the writing of a cell ends.
type Written = Result<(), Error>;

/// Another map, the *ground*, with a [`Clearance`] round its walls. The ground's barriers still
/// hold. `B` has a byte for each cell, and is an array of its own or a lent slice.
///
/// Take the start of each request from [`start_at`](Self::start_at), so that a robot that finds
/// itself too near to a wall can drive away.
///
/// ```
/// use ignatius::{ByteMapMut, Clearance, ClearanceMap, Map, Position, Request, Size, WALL, workspace};
///
/// let ground = ByteMapMut::new(Size::new(10, 10), [1; 100])?;
/// let mut map = ClearanceMap::new(ground, Clearance::new(2, 1), [0; 100])?;
/// map.set(Position::new(0, 0), WALL)?;
/// assert_eq!(map.cost(Position::new(0, 2)), WALL);
/// assert_eq!(map.cost(Position::new(0, 3)), 2);
///
/// let request = Request::new(map.start_at(Position::new(0, 1)), Position::new(0, 4));
/// assert!(map.is_escaping());
/// let outcome = <workspace!(rows: 10, cols: 10)>::new().search(&map, &request)?;
/// assert_eq!(outcome.cost(), Some(3 + 2 + 1));
/// # Ok::<(), ignatius::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClearanceMap<M, B> {
    ground: M,
    costs: ClearanceCosts<B>,
}

impl<M: Map, const N: usize> ClearanceMap<M, [u8; N]> {
    /// A map that owns its bytes. It reads the whole ground, and overwrites them.
    ///
    /// # Errors
    /// [`Error::WrongLength`], [`Error::MapTooLarge`], or [`Error::ClearanceTooWide`] if the
    /// clearance and the margin are more than 16 cells together.
    pub fn new(ground: M, clearance: Clearance, bytes: [u8; N]) -> Result<Self, Error> {
        ClearanceCosts::new(&ground, clearance, bytes).map(|costs| Self { ground, costs })
    }
}

impl<'a, M: Map> ClearanceMap<M, &'a mut [u8]> {
    /// A map over lent bytes, which keeps them off a small stack.
    ///
    /// # Errors
    /// Those of [`ClearanceMap::new`].
    pub fn lend(ground: M, clearance: Clearance, bytes: &'a mut [u8]) -> Result<Self, Error> {
        ClearanceCosts::new(&ground, clearance, bytes).map(|costs| Self { ground, costs })
    }
}

impl<M: Map, B: AsRef<[u8]> + AsMut<[u8]>> ClearanceMap<M, B> {
    /// The map without the clearance.
    pub fn ground(&self) -> &M {
        &self.ground
    }

    /// Readies the map for a route from `start`, and gives `start` back for the request.
    ///
    /// If `start` is inside the clearance, but is no wall of the ground, this opens an *escape*: the
    /// start, and the cells on those ways out of the clearance that have the fewest straight moves.
    /// They cost as the margin does. A way out crosses no barrier, has at most 250 moves, and ends
    /// outside the clearance. Each cell before its end has a gap no less than the start's, and is no
    /// more rows or columns from the start than the clearance, rounded up. If there is no way out,
    /// only the start is opened.
    ///
    /// The escape stays open until the next call, and a route or outward field from any other cell is
    /// [`Error::EscapeElsewhere`]. An inward field leads out of the escape, and never into it. If the
    /// ground changes while it is open, the ways out are those that are no longer and no tighter than
    /// was allowed at first.
    pub fn start_at(&mut self, start: Position) -> Position {
        self.costs.start_at(&self.ground, start);
        start
    }

    /// Whether the last [`start_at`](Self::start_at) opened an escape.
    pub fn is_escaping(&self) -> bool {
        self.costs.escape.is_some()
    }

    /// Lets `write` change one cell of any kind of ground, and updates the cells near it. If the
    /// ground shows data that has already changed, `write` need do nothing.
    ///
    /// ```
    /// use ignatius::{Clearance, ClearanceMap, FnMap, Map, Position, Size, WALL};
    /// use std::cell::Cell;
    ///
    /// const DOOR: Position = Position::new(0, 0);
    /// let is_shut = Cell::new(false);
    /// let ground = FnMap::new(Size::new(1, 3), |cell| if cell == DOOR && is_shut.get() { WALL } else { 1 });
    /// let mut map = ClearanceMap::new(ground, Clearance::new(1, 0), [0; 3])?;
    ///
    /// is_shut.set(true);
    /// map.change(DOOR, |_| Ok(()))?;
    /// assert_eq!(map.cost(Position::new(0, 1)), WALL);
    /// # Ok::<(), ignatius::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::OffMap`], or that of `write`.
    pub fn change(&mut self, cell: Position, write: impl FnOnce(&mut M) -> Written) -> Written {
        self.costs.size.spot(cell).ok_or(Error::OffMap { cell })?;
        let written = write(&mut self.ground);
        self.costs.update(&self.ground, cell);
        written
    }

    /// For a stored ground, which nothing else can have changed, and which refuses a cell off the map.
    fn set_with(&mut self, cell: Position, write: impl FnOnce(&mut M) -> Written) -> Written {
        let old_cost = self.ground.cost(cell);
        write(&mut self.ground)?;
        if self.ground.cost(cell) != old_cost {
            self.costs.update_from(old_cost, &self.ground, cell);
        }
        Ok(())
    }
}

impl<G: AsRef<[u8]> + AsMut<[u8]>, B: AsRef<[u8]> + AsMut<[u8]>> ClearanceMap<ByteMapMut<G>, B> {
    /// Sets a cell of the ground, and updates the cells near it.
    ///
    /// # Errors
    /// Those of [`ByteMapMut::set`].
    pub fn set(&mut self, cell: Position, cost: u8) -> Result<(), Error> {
        self.set_with(cell, |ground| ground.set(cell, cost))
    }
}

impl<G: AsRef<[u8]> + AsMut<[u8]>, B: AsRef<[u8]> + AsMut<[u8]>> ClearanceMap<PackedMapMut<G>, B> {
    /// Sets a cell of the ground, and updates the cells near it.
    ///
    /// # Errors
    /// Those of [`PackedMapMut::set`].
    pub fn set(&mut self, cell: Position, cost: u8) -> Result<(), Error> {
        self.set_with(cell, |ground| ground.set(cell, cost))
    }
}

impl<G: AsRef<[u32]> + AsMut<[u32]>, B: AsRef<[u8]> + AsMut<[u8]>> ClearanceMap<BitMap<G>, B> {
    /// Sets a cell of the ground, and updates the cells near it.
    ///
    /// # Errors
    /// Those of [`BitMap::set`].
    pub fn set(&mut self, cell: Position, is_wall: bool) -> Result<(), Error> {
        self.set_with(cell, |ground| ground.set(cell, is_wall))
    }
}

impl<M: Map, B: AsRef<[u8]>> Map for ClearanceMap<M, B> {
    fn size(&self) -> Size {
        self.costs.size
    }

    /// A cell off the map is a wall.
    fn cost(&self, cell: Position) -> u8 {
        cost_in(self.costs.as_bytes(), self.size(), cell)
    }

    fn is_barred(&self, cell: Position, direction: Direction) -> bool {
        self.ground.is_barred(cell, direction)
    }

    fn stored(&self) -> Stored<'_> {
        match self.ground.stored() {
            Stored::Unknown => Stored::Unknown,
            _ => Stored::Bytes(self.costs.as_bytes()),
        }
    }

    /// An escape that was left open would let a later route pass too near to a wall.
    fn escape(&self) -> Option<Position> {
        self.costs.escape.map(|escape| escape.start)
    }

    fn is_on_escape(&self, cell: Position) -> bool {
        self.costs.is_on_escape(&self.ground, cell)
    }
}
