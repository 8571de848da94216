//! Choosing a workspace's capacities, and what they take.

use super::Workspace;
use super::owned::Owned;
use crate::slice::{Slot, mark_bytes};
use crate::{RefillRecord, Size, Table};

/// Enough for one entry of four words, with which a search without a table still makes progress.
pub(super) const MIN_QUEUE: usize = 2;
/// The longest queue that a search without a table can use.
pub(super) const MAX_QUEUE: usize = u16::MAX as usize;

/// Names the type of a [`Workspace`] that owns its memory.
///
/// It takes any map of at most `rows` times `cols` cells, whatever its shape. The keys may come
/// in any order, and the numbers may be constants of any integer type.
///
/// | optional key | value | default |
/// |---|---|---|
/// | `table` | a [`Table`](crate::Table), for the faster search | none |
/// | `refills` | at most 65,534 | none |
/// | `queue` | 2 to 65,535, or with a table 3 or more; a short queue costs time, never exactness | [`default_queue`], or [`Table::queue`](crate::Table::queue) |
///
/// ```
/// use ignatius::workspace;
///
/// type Small = workspace!(rows: 20, cols: 30);
/// type Robot = workspace!(rows: 100, cols: 100, refills: 32);
/// const SIDE: usize = 100;
/// type Roomy = workspace!(queue: 4096, refills: 32, rows: SIDE, cols: SIDE);
///
/// // All zeros: it takes no flash, and is never copied through the stack.
/// static WORKSPACE: std::sync::Mutex<Robot> = std::sync::Mutex::new(Robot::new());
/// assert!(size_of::<Robot>() <= 8704);
/// ```
///
/// A capacity out of range does not compile:
///
/// ```compile_fail
/// let workspace = <ignatius::workspace!(rows: 8, cols: 8, queue: 1)>::new();
/// ```
///
/// ```compile_fail
/// let workspace = <ignatius::workspace!(rows: 65_536, cols: 1)>::new();
/// ```
#[macro_export]
macro_rules! workspace {
    ($($key:ident: $value:expr),+ $(,)?) => {
        $crate::__workspace!([] [] [] [] [] $($key: $value,)+)
    };
}

/// Sorts the keys of [`workspace!`] into rows, columns, queue, refills and table.
#[doc(hidden)]
#[macro_export]
macro_rules! __workspace {
    ([] $cols:tt $queue:tt $refills:tt $table:tt rows: $value:expr, $($rest:tt)*) => {
        $crate::__workspace!([$value] $cols $queue $refills $table $($rest)*)
    };
    ($rows:tt [] $queue:tt $refills:tt $table:tt cols: $value:expr, $($rest:tt)*) => {
        $crate::__workspace!($rows [$value] $queue $refills $table $($rest)*)
    };
    ($rows:tt $cols:tt [] $refills:tt $table:tt queue: $value:expr, $($rest:tt)*) => {
        $crate::__workspace!($rows $cols [$value] $refills $table $($rest)*)
    };
    ($rows:tt $cols:tt $queue:tt [] $table:tt refills: $value:expr, $($rest:tt)*) => {
        $crate::__workspace!($rows $cols $queue [$value] $table $($rest)*)
    };
    ($rows:tt $cols:tt $queue:tt $refills:tt [] table: $value:expr, $($rest:tt)*) => {
        $crate::__workspace!($rows $cols $queue $refills [$value] $($rest)*)
    };
    ([$rows:expr] [$cols:expr] [$($queue:expr)?] [$($refills:expr)?] [$($table:expr)?]) => {
        $crate::Workspace<
            $crate::__internal::Owned<
                { $crate::mark_bytes($crate::__workspace!(size $rows, $cols)) },
                // In each list, the first value that is given counts.
                {
                    $crate::queue_words([
                        $($crate::__workspace!(number $queue),)?
                        $($crate::Table::queue($table, $crate::__workspace!(size $rows, $cols)),)?
                        $crate::default_queue($crate::__workspace!(size $rows, $cols)),
                    ][0])
                },
                { [$($crate::__workspace!(number $refills),)? 0][0] },
                { [$($crate::Table::words($table, $crate::__workspace!(size $rows, $cols)),)? 0][0] },
            >,
        >
    };
    (size $rows:expr, $cols:expr) => {
        $crate::__internal::size($crate::__workspace!(number $rows), $crate::__workspace!(number $cols))
    };
    // Beside a literal, `N as _` has a type to take.
    (number $value:expr) => {
        [$value, 0][0] as usize
    };
    ($($other:tt)*) => {
        ::core::compile_error!("workspace! takes `rows` and `cols`, and optionally `table`, `queue` and `refills`, each once")
    };
}

/// Internal: runs only at compile time.
pub const fn size(rows: usize, cols: usize) -> Size {
    assert!(
        rows <= u16::MAX as usize && cols <= u16::MAX as usize,
        "a map has at most 65,535 cells a side"
    );
    Size::new(rows as u16, cols as u16)
}

/// The workspace for maps of up to 10,000 cells, with no refills, in at most 8 KiB.
pub type Workspace100x100 = workspace!(rows: 100, cols: 100);

const _: () = assert!(size_of::<Workspace100x100>() <= 8192);
const _: () = assert!(size_of::<workspace!(rows: 100, cols: 100, refills: 32)>() <= 8704);

/// A queue length that holds the frontier of an ordinary map of `size`, in a workspace without a
/// table. It is the number of cells on the map's edge, and above 10,000 cells at least one in 16.
pub const fn default_queue(size: Size) -> usize {
    let edge = (2 * (size.rows as usize + size.cols as usize)).saturating_sub(4);
    let cells = size.cells() as usize;
    let entries = if cells > 10_000 && cells / 16 > edge {
        cells / 16
    } else {
        edge
    };
    match entries {
        ..MIN_QUEUE => MIN_QUEUE,
        MIN_QUEUE..MAX_QUEUE => entries,
        _ => MAX_QUEUE,
    }
}

/// At least the size in bytes of the [`workspace!`] with these capacities and no table, on any target whose
/// pointers are no wider than this one's.
///
/// ```
/// use ignatius::{Size, Workspace100x100, default_queue, workspace_bytes};
///
/// let size = Size::new(100, 100);
/// let bytes = workspace_bytes(size, default_queue(size), 0);
/// assert!(size_of::<Workspace100x100>() <= bytes && bytes <= 8192);
/// ```
pub const fn workspace_bytes(size: Size, queue: usize, refills: usize) -> usize {
    // The compiler orders the parts by alignment, so only the end is padded.
    let align = align_of::<u64>();
    let bytes = size_of::<Workspace<Owned<0, 0, 0, 0>>>()
        .saturating_add(mark_bytes(size))
        .saturating_add(queue.saturating_mul(size_of::<Slot>()))
        .saturating_add(refills.saturating_mul(size_of::<RefillRecord>()));
    bytes.saturating_add(align - 1) / align * align
}

impl Table {
    /// As [`workspace_bytes`], for a workspace with this table and its default
    /// queue.
    pub const fn workspace_bytes(self, size: Size, refills: usize) -> usize {
        let pairs = self.words(size).div_ceil(2);
        let table = pairs.saturating_mul(size_of::<u64>());
        workspace_bytes(size, self.queue(size), refills).saturating_add(table)
    }
}
