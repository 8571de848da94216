//! The one trait through which maps come in, and its ready implementations.

use crate::error::Error;
use crate::geometry::{Direction, Position, Size, Spot};
use core::fmt;

/// The cost that stands for a cell that cannot be entered.
pub const WALL: u8 = 0;

/// A rectangle of cells, each a wall or a cost.
///
/// A map should give the same answers from the start of a search until its route has been read.
/// If it does not, the result may be spoilt or be [`Error::MapChanged`], but the solver neither
/// panics nor hangs, and a route that breaks off does not look complete.
///
/// The search's inner loops are compiled once for each type of map. A reference to a map is a map
/// too, so a `&dyn Map` can stand for several types, at some cost in speed.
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
    #[inline(always)]
    fn is_barred(&self, cell: Position, direction: Direction) -> bool {
        let _ = (cell, direction);
        false
    }

    /// Internal: spares the maps in this crate a multiplication and a bounds check.
    #[doc(hidden)]
    #[inline(always)]
    fn cost_of(&self, spot: Spot) -> u8 {
        self.cost(spot.cell)
    }
}

impl<M: Map + ?Sized> Map for &M {
    #[inline(always)]
    fn size(&self) -> Size {
        (**self).size()
    }

    #[inline(always)]
    fn cost(&self, cell: Position) -> u8 {
        (**self).cost(cell)
    }

    #[inline(always)]
    fn is_barred(&self, cell: Position, direction: Direction) -> bool {
        (**self).is_barred(cell, direction)
    }

    #[inline(always)]
    fn cost_of(&self, spot: Spot) -> u8 {
        (**self).cost_of(spot)
    }
}

const fn check_length(size: Size, expected: u32, bytes: &[u8]) -> Result<(), Error> {
    if size.cells() > Size::MAX_CELLS {
        return Err(Error::MapTooLarge {
            cells: size.cells(),
            limit: Size::MAX_CELLS,
        });
    }
    if bytes.len() != expected as usize {
        return Err(Error::WrongLength {
            expected: expected as usize,
            found: bytes.len(),
        });
    }
    Ok(())
}

/// A map over borrowed bytes: one cost for each cell, row by row.
///
/// ```
/// use ignatius::{ByteMap, Map, Position, Size, WALL};
///
/// let map = ByteMap::new(Size::new(2, 3), &[1, WALL, 1, 1, 200, 1])?;
/// assert_eq!(map.cost(Position::new(1, 1)), 200);
/// # Ok::<(), ignatius::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ByteMap<'a> {
    size: Size,
    bytes: &'a [u8],
}

impl<'a> ByteMap<'a> {
    /// Takes exactly one byte for each cell.
    ///
    /// # Errors
    /// [`Error::WrongLength`] or [`Error::MapTooLarge`].
    pub const fn new(size: Size, bytes: &'a [u8]) -> Result<Self, Error> {
        match check_length(size, size.cells(), bytes) {
            Ok(()) => Ok(Self { size, bytes }),
            Err(error) => Err(error),
        }
    }

    /// The bytes that the map was made from.
    pub const fn as_bytes(&self) -> &'a [u8] {
        self.bytes
    }
}

impl Map for ByteMap<'_> {
    #[inline(always)]
    fn size(&self) -> Size {
        self.size
    }

    /// A cell off the map is a wall.
    #[inline(always)]
    fn cost(&self, cell: Position) -> u8 {
        self.size.spot(cell).map_or(WALL, |spot| self.cost_of(spot))
    }

    #[inline(always)]
    fn cost_of(&self, spot: Spot) -> u8 {
        self.bytes.get(spot.index).copied().unwrap_or(WALL)
    }
}

/// A map over borrowed bytes that hold two cells each, for costs up to 15.
///
/// Cell number `row * cols + col` is in byte `number / 2`: an even number in the low four bits,
/// an odd one in the high four. Rows are not padded. This layout will not change.
///
/// ```
/// use ignatius::{Map, PackedMap, Position, Size};
///
/// let map = PackedMap::new(Size::new(1, 3), &[0xF1, 0x02])?;
/// assert_eq!(map.cost(Position::new(0, 1)), 15);
/// assert_eq!(map.cost(Position::new(0, 2)), 2);
/// # Ok::<(), ignatius::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PackedMap<'a> {
    size: Size,
    bytes: &'a [u8],
}

impl<'a> PackedMap<'a> {
    /// The dearest cost that fits four bits.
    pub const MAX_COST: u8 = 15;

    /// Takes exactly half a byte for each cell, rounded up.
    ///
    /// # Errors
    /// [`Error::WrongLength`] or [`Error::MapTooLarge`].
    pub const fn new(size: Size, bytes: &'a [u8]) -> Result<Self, Error> {
        match check_length(size, size.cells().div_ceil(2), bytes) {
            Ok(()) => Ok(Self { size, bytes }),
            Err(error) => Err(error),
        }
    }

    /// The bytes that the map was made from.
    pub const fn as_bytes(&self) -> &'a [u8] {
        self.bytes
    }
}

impl Map for PackedMap<'_> {
    #[inline(always)]
    fn size(&self) -> Size {
        self.size
    }

    /// A cell off the map is a wall.
    #[inline(always)]
    fn cost(&self, cell: Position) -> u8 {
        self.size.spot(cell).map_or(WALL, |spot| self.cost_of(spot))
    }

    #[inline(always)]
    fn cost_of(&self, spot: Spot) -> u8 {
        spot.nibble(self.bytes).unwrap_or(WALL)
    }
}

/// A map whose costs come from a closure, which is asked only about cells on the map.
///
/// ```
/// use ignatius::{FnMap, Map, Position, Size, WALL};
///
/// let door = 7;
/// let map = FnMap::new(Size::new(20, 20), |cell| {
///     if cell.col == 10 && cell.row != door { WALL } else { 1 }
/// });
/// assert_eq!(map.cost(Position::new(7, 10)), 1);
/// ```
#[derive(Clone, Copy)]
pub struct FnMap<F> {
    size: Size,
    cost: F,
}

impl<F: Fn(Position) -> u8> FnMap<F> {
    /// A map of `size` whose cells cost what `cost` says.
    pub const fn new(size: Size, cost: F) -> Self {
        Self { size, cost }
    }
}

impl<F: Fn(Position) -> u8> Map for FnMap<F> {
    #[inline(always)]
    fn size(&self) -> Size {
        self.size
    }

    /// A cell off the map is a wall.
    #[inline(always)]
    fn cost(&self, cell: Position) -> u8 {
        self.size.spot(cell).map_or(WALL, |spot| self.cost_of(spot))
    }

    #[inline(always)]
    fn cost_of(&self, spot: Spot) -> u8 {
        (self.cost)(spot.cell)
    }
}

impl<F> fmt::Debug for FnMap<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FnMap")
            .field("size", &self.size)
            .finish_non_exhaustive()
    }
}
