//! Maps of half a byte a cell. They are laid out as a search's marks are.

use super::{Map, Stored, WALL, checked};
use crate::slice::{mark_bytes, marks};
use crate::{Error, Position, Size};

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
    pub(crate) size: Size,
    bytes: &'a [u8],
}

impl<'a> PackedMap<'a> {
    /// The highest cost that fits four bits.
    pub const MAX_COST: u8 = 15;

    /// Takes exactly half a byte for each cell, rounded up.
    ///
    /// # Errors
    /// [`Error::WrongLength`] or [`Error::MapTooLarge`].
    pub const fn new(size: Size, bytes: &'a [u8]) -> Result<Self, Error> {
        checked(size, mark_bytes(size), bytes.len(), Self { size, bytes })
    }

    /// The bytes that the map was made from.
    pub const fn as_bytes(&self) -> &'a [u8] {
        self.bytes
    }
}

impl Map for PackedMap<'_> {
    fn size(&self) -> Size {
        self.size
    }

    /// A cell off the map is a wall.
    #[inline]
    fn cost(&self, cell: Position) -> u8 {
        let spot = self.size.spot(cell);
        spot.map_or(WALL, |spot| marks::get(self.bytes, spot.index))
    }

    fn stored(&self) -> Stored<'_> {
        Stored::HalfBytes(self.as_bytes())
    }
}

/// A [`PackedMap`] that can be written. `B` is an array of its own, or a lent slice.
///
/// ```
/// use ignatius::{Map, PackedMapMut, Position, Size};
///
/// // A byte of 0x11 is two cells that cost 1.
/// let mut map = PackedMapMut::new(Size::new(20, 30), [0x11; 300])?;
/// map.set(Position::new(4, 7), 15)?;
/// assert_eq!(map.cost(Position::new(4, 7)), 15);
/// assert!(map.set(Position::new(4, 7), 16).is_err());
/// # Ok::<(), ignatius::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PackedMapMut<B> {
    size: Size,
    bytes: B,
}

impl<const N: usize> PackedMapMut<[u8; N]> {
    /// A map that owns its bytes, and starts with the costs in them.
    ///
    /// # Errors
    /// Those of [`PackedMap::new`].
    pub const fn new(size: Size, bytes: [u8; N]) -> Result<Self, Error> {
        checked(size, mark_bytes(size), bytes.len(), Self { size, bytes })
    }
}

impl<'a> PackedMapMut<&'a mut [u8]> {
    /// A map over lent bytes, which keep their content.
    ///
    /// # Errors
    /// Those of [`PackedMap::new`].
    pub const fn lend(size: Size, bytes: &'a mut [u8]) -> Result<Self, Error> {
        checked(size, mark_bytes(size), bytes.len(), Self { size, bytes })
    }
}

impl<B: AsRef<[u8]>> PackedMapMut<B> {
    /// The bytes as they now are.
    pub fn as_bytes(&self) -> &[u8] {
        self.bytes.as_ref()
    }
}

impl<B: AsMut<[u8]>> PackedMapMut<B> {
    /// Sets what it costs to enter `cell`, or makes it a [`WALL`].
    ///
    /// # Errors
    /// [`Error::OffMap`], or [`Error::CostTooHigh`] above [`PackedMap::MAX_COST`].
    pub fn set(&mut self, cell: Position, cost: u8) -> Result<(), Error> {
        let spot = self.size.spot(cell).ok_or(Error::OffMap { cell })?;
        let limit = PackedMap::MAX_COST;
        if cost > limit {
            return Err(Error::CostTooHigh { cost, limit });
        }
        marks::set(self.bytes.as_mut(), spot.index, cost);
        Ok(())
    }
}

impl<B: AsRef<[u8]>> Map for PackedMapMut<B> {
    fn size(&self) -> Size {
        self.size
    }

    /// A cell off the map is a wall.
    fn cost(&self, cell: Position) -> u8 {
        let (size, bytes) = (self.size, self.as_bytes());
        PackedMap { size, bytes }.cost(cell)
    }

    fn stored(&self) -> Stored<'_> {
        Stored::HalfBytes(self.as_bytes())
    }
}
