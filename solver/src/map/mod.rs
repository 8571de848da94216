//! The one trait through which maps come in. Each ready map has a file of its own.

pub(crate) mod bits;
pub(crate) mod bytes;
pub(crate) mod clearance;
pub(crate) mod closure;
pub(crate) mod maze;
pub(crate) mod packed;
mod terrain;

use crate::jump::Jumps;
use crate::slice::Stored;
use crate::{Direction, Error, Position, Size};

pub use crate::slice::WALL;

/// A rectangle of cells, each a wall or a cost.
///
/// A map should give the same answers from the start of a search until its route has been read.
/// If it does not, the result may be spoilt or be [`Error::MapChanged`],
/// but the solver neither panics nor hangs, and a route that breaks off does not look complete.
///
/// The searches read the maps of bytes and of half bytes directly, and any other through a pointer.
/// A reference to a map is a map too, so a `&dyn Map` can stand for several types.
///
/// ```
/// use ignatius::{Map, Position, Size, WALL};
///
/// struct Tiles([[char; 3]; 2]);
///
/// impl Map for Tiles {
///     fn size(&self) -> Size {
///         Size::new(2, 3)
///     }
///
///     fn cost(&self, cell: Position) -> u8 {
///         match self.0[usize::from(cell.row)][usize::from(cell.col)] {
///             '#' => WALL,
///             '~' => 5,
///             _ => 1,
///         }
///     }
/// }
/// ```
pub trait Map {
    /// The rows and columns.
    fn size(&self) -> Size;

    /// What it costs to enter `cell`, or [`WALL`]. The solver asks only about cells on the map.
    fn cost(&self, cell: Position) -> u8;

    /// Whether the move out of `cell` is barred, by a thin wall or by a ledge that can be passed in
    /// one direction only. The solver asks only about cells on the map and straight moves. A
    /// diagonal move needs both L-shaped ways round it to be open.
    fn is_barred(&self, cell: Position, direction: Direction) -> bool {
        let _ = (cell, direction);
        false
    }

    /// Internal: what the searches can read without asking.
    #[doc(hidden)]
    fn stored(&self) -> Stored<'_> {
        Stored::Unknown
    }

    /// Internal: the start for which the map has an escape open. No other may use it.
    #[doc(hidden)]
    fn escape(&self) -> Option<Position> {
        None
    }

    /// Internal: whether `cell` is open only as a part of that escape.
    #[doc(hidden)]
    fn is_on_escape(&self, _cell: Position) -> bool {
        false
    }

    /// Internal: jump search, which only a map of bits allows.
    #[doc(hidden)]
    #[inline(always)]
    fn jumps(&self) -> Option<Jumps<'_>> {
        None
    }
}

impl<M: Map + ?Sized> Map for &M {
    fn size(&self) -> Size {
        (**self).size()
    }

    #[inline(always)]
    fn cost(&self, cell: Position) -> u8 {
        (**self).cost(cell)
    }

    fn is_barred(&self, cell: Position, direction: Direction) -> bool {
        (**self).is_barred(cell, direction)
    }

    #[inline(always)]
    fn jumps(&self) -> Option<Jumps<'_>> {
        (**self).jumps()
    }

    fn stored(&self) -> Stored<'_> {
        (**self).stored()
    }

    fn escape(&self) -> Option<Position> {
        (**self).escape()
    }

    fn is_on_escape(&self, cell: Position) -> bool {
        (**self).is_on_escape(cell)
    }
}

/// Gives `map` back, unless its size is above the limit, or calls for other than the bytes `found`.
///
/// It is always inlined, so that a map that owns its bytes is not copied on a small stack.
#[inline(always)]
const fn checked<M>(size: Size, expected: usize, found: usize, map: M) -> Result<M, Error> {
    let (cells, limit) = (size.cells(), Size::MAX_CELLS);
    if cells <= limit && found == expected {
        return Ok(map);
    }
    // A `const fn` may not drop a value of any type. No map has anything to drop.
    core::mem::forget(map);
    if cells > limit {
        return Err(Error::MapTooLarge { cells, limit });
    }
    Err(Error::WrongLength { expected, found })
}
