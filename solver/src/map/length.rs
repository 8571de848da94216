//! The check that every map over bytes makes when it is built.

use crate::error::Error;
use crate::geometry::Size;

/// Refuses a size above the limit, and a length other than the one that the size calls for.
pub(crate) const fn check_length(size: Size, expected: usize, found: usize) -> Result<(), Error> {
    if size.cells() > Size::MAX_CELLS {
        return Err(Error::MapTooLarge {
            cells: size.cells(),
            limit: Size::MAX_CELLS,
        });
    }
    if found != expected {
        return Err(Error::WrongLength { expected, found });
    }
    Ok(())
}
