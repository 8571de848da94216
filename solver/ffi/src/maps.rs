//! The functions that choose a map, and those that write to one.

use crate::pointers::array;
use crate::source::{BITS, BYTES, BarrierCallback, CostCallback, HALF_BYTES, Kind, MAZE, Source};
use crate::status::Status;
use crate::values::{Cell, Direction};
use crate::workspace::{Workspace, with_state};
use core::ffi::{c_int, c_void};
use ignatius::{BitMap, Maze, PackedMapMut, Size};

/// Uses a map of one byte for each cell, row by row: a cost from 1 to 255, or IGNATIUS_WALL.
///
/// Like each ignatius_use_ function, it keeps the pointer, and drops any search. `bytes` must be
/// exactly what the size calls for. Between two calls you may write to the cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ignatius_use_bytes(
    workspace: *mut Workspace,
    rows: u16,
    cols: u16,
    cells: *const u8,
    bytes: usize,
) -> Status {
    // SAFETY: the pointer rules cover both pointers.
    unsafe { use_stored(workspace, BYTES, Size::new(rows, cols), cells.cast(), bytes) }
}

/// Uses a map of IGNATIUS_HALF_BYTES(rows, cols) bytes, for costs up to 15. Each byte holds two
/// cells, the first in its low four bits. Rows are not padded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ignatius_use_half_bytes(
    workspace: *mut Workspace,
    rows: u16,
    cols: u16,
    cells: *const u8,
    bytes: usize,
) -> Status {
    let size = Size::new(rows, cols);
    // SAFETY: the pointer rules cover both pointers.
    unsafe { use_stored(workspace, HALF_BYTES, size, cells.cast(), bytes) }
}

/// Uses a map of walls, and of floor that costs 1, in IGNATIUS_BIT_WORDS(rows, cols) words. All zeros
/// is open floor. On floor plans, a search for one goal with no budget or turn costs is fastest
/// on this map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ignatius_use_bits(
    workspace: *mut Workspace,
    rows: u16,
    cols: u16,
    words: *const u32,
    bytes: usize,
) -> Status {
    // SAFETY: the pointer rules cover both pointers.
    unsafe { use_stored(workspace, BITS, Size::new(rows, cols), words.cast(), bytes) }
}

/// Uses a maze in IGNATIUS_MAZE_BYTES(rows, cols) bytes. Every cell costs 1, and the walls stand
/// between the cells. All zeros is a maze with only its outer walls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ignatius_use_maze(
    workspace: *mut Workspace,
    rows: u16,
    cols: u16,
    walls: *const u8,
    bytes: usize,
) -> Status {
    // SAFETY: the pointer rules cover both pointers.
    unsafe { use_stored(workspace, MAZE, Size::new(rows, cols), walls.cast(), bytes) }
}

/// Uses a map that is computed. `is_barred` is for thin walls and one-way ledges, and may be null.
/// `context` is only passed on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ignatius_use_callbacks(
    workspace: *mut Workspace,
    rows: u16,
    cols: u16,
    cost: CostCallback,
    is_barred: BarrierCallback,
    context: *mut c_void,
) -> Status {
    // SAFETY: the pointer rules cover `workspace` and the callbacks.
    unsafe {
        let source = Source::computed(Size::new(rows, cols), cost, is_barred, context);
        with_state(workspace, |state| state.set_map(source))
    }
}

/// # Safety
/// As for [`with_state`] and [`Source::stored`].
unsafe fn use_stored(
    workspace: *mut Workspace,
    kind: Kind,
    size: Size,
    cells: *const c_void,
    bytes: usize,
) -> Status {
    // SAFETY: the caller vouches for both pointers.
    unsafe {
        let source = Source::stored(kind, size, cells, bytes);
        with_state(workspace, |state| state.set_map(source))
    }
}

/// Sets the cost of one cell in a map of half bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ignatius_write_half_byte(
    rows: u16,
    cols: u16,
    cells: *mut u8,
    bytes: usize,
    cell: Cell,
    cost: u8,
) -> Status {
    let write = |cells: &mut [u8]| {
        Ok(PackedMapMut::lend(Size::new(rows, cols), cells)?.set(cell.into(), cost)?)
    };
    // SAFETY: the pointer rules cover `cells`.
    unsafe { edit(cells, bytes, write) }
}

/// Makes one cell of a map of bits a wall, or floor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ignatius_write_bit(
    rows: u16,
    cols: u16,
    words: *mut u32,
    bytes: usize,
    cell: Cell,
    is_wall: bool,
) -> Status {
    let write = |words: &mut [u32]| {
        Ok(BitMap::lend(Size::new(rows, cols), words)?.set(cell.into(), is_wall)?)
    };
    // SAFETY: the pointer rules cover `words`.
    unsafe { edit(words, bytes, write) }
}

/// Builds or removes the wall on one side of a maze's cell, for moves in both directions. `side` is
/// a straight ignatius_direction. An outer wall always stands.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ignatius_write_maze_wall(
    rows: u16,
    cols: u16,
    walls: *mut u8,
    bytes: usize,
    cell: Cell,
    side: c_int,
    is_wall: bool,
) -> Status {
    let write = |walls: &mut [u8]| {
        let side = Direction::parse(side)?.ok_or(Status::NOT_STRAIGHT)?;
        Ok(Maze::lend(Size::new(rows, cols), walls)?.set(cell.into(), side, is_wall)?)
    };
    // SAFETY: the pointer rules cover `walls`.
    unsafe { edit(walls, bytes, write) }
}

/// # Safety
/// `first` is null, misaligned, or `bytes` initialised bytes that nothing else uses during the call.
unsafe fn edit<T>(
    first: *mut T,
    bytes: usize,
    write: impl FnOnce(&mut [T]) -> Result<(), Status>,
) -> Status {
    // SAFETY: the caller vouches for the bytes, and a workspace keeps no reference to them.
    Status::of(array(first, bytes).and_then(|mut cells| write(unsafe { cells.as_mut() })))
}
