//! Where a workspace's memory lives and how much of it there is: owned, with capacities fixed at
//! compile time, or lent.

use crate::engine::{Entry, MAX_ENTRIES, MIN_ENTRIES, Marks};
use crate::plan::MAX_REFILLS;
use crate::{RefillRecord, Size, Workspace};
use core::fmt;
use heapless::VecView;

/// Names the type of a [`Workspace`] that owns its memory.
///
/// It takes any map of at most `rows` times `cols` cells, whatever its shape. `queue` is from 2
/// to 65,535 and defaults to [`default_queue`]: a short queue costs time, never exactness.
/// `refills` is at most 65,534 and defaults to none.
///
/// ```
/// use ignatius::workspace;
///
/// type Small = workspace!(rows: 20, cols: 30);
/// type Robot = workspace!(rows: 100, cols: 100, refills: 32);
/// type Roomy = workspace!(rows: 100, cols: 100, queue: 4096, refills: 32);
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
#[macro_export]
macro_rules! workspace {
    (rows: $rows:expr, cols: $cols:expr $(, refills: $refills:expr)? $(,)?) => {
        $crate::workspace!(
            rows: $rows,
            cols: $cols,
            queue: $crate::default_queue($crate::Size::new($rows, $cols))
            $(, refills: $refills)?
        )
    };
    (rows: $rows:expr, cols: $cols:expr, queue: $queue:expr $(,)?) => {
        $crate::workspace!(rows: $rows, cols: $cols, queue: $queue, refills: 0)
    };
    (rows: $rows:expr, cols: $cols:expr, queue: $queue:expr, refills: $refills:expr $(,)?) => {
        $crate::Workspace<
            $crate::__internal::Owned<
                { $crate::mark_bytes($crate::Size::new($rows, $cols)) },
                { $queue },
                { $refills },
            >,
        >
    };
}

/// The workspace for maps of up to 10,000 cells, with no refills, in at most 8 KiB.
pub type Workspace100x100 = workspace!(rows: 100, cols: 100);

const _: () = assert!(size_of::<Workspace100x100>() <= 8192);
const _: () = assert!(size_of::<workspace!(rows: 100, cols: 100, refills: 32)>() <= 8704);

/// The bytes of marks that a map of `size` needs, for [`Workspace::lend`].
pub const fn mark_bytes(size: Size) -> usize {
    Marks::bytes_for(size.cells())
}

/// A queue length that holds the frontier of an ordinary map of `size`.
pub const fn default_queue(size: Size) -> usize {
    let perimeter = 2 * (size.rows as usize + size.cols as usize);
    match perimeter {
        ..MIN_ENTRIES => MIN_ENTRIES,
        MIN_ENTRIES..MAX_ENTRIES => perimeter,
        _ => MAX_ENTRIES,
    }
}

/// At least the size in bytes of the [`workspace!`] with these capacities, on any target whose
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
    let padding = 2 * align_of::<u64>();
    (size_of::<Workspace<Owned<0, 0, 0>>>() + padding)
        .saturating_add(mark_bytes(size))
        .saturating_add(queue.saturating_mul(size_of::<Entry>()))
        .saturating_add(refills.saturating_mul(size_of::<RefillRecord>()))
}

/// A queue of `N` entries, from 2 to 65,535, to [lend](Workspace::lend) to a workspace.
pub struct Queue<const N: usize>(heapless::Vec<Entry, N>);

impl<const N: usize> Queue<N> {
    /// An empty queue.
    pub const fn new() -> Self {
        const {
            assert!(
                MIN_ENTRIES <= N && N <= MAX_ENTRIES,
                "a queue has 2 to 65,535 entries"
            )
        };
        Self(heapless::Vec::new())
    }
}

impl<const N: usize> Default for Queue<N> {
    fn default() -> Self {
        Self::new()
    }
}

impl<const N: usize> fmt::Debug for Queue<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Queue<{N}>")
    }
}

/// The memory of a [`Workspace`]. Use it as a bound, to accept a workspace of any size; it cannot
/// be implemented outside this crate.
///
/// ```
/// use ignatius::{Storage, Workspace};
///
/// fn has_room(workspace: &Workspace<impl Storage>, cells: u32) -> bool {
///     cells <= workspace.max_cells()
/// }
/// ```
pub trait Storage: Sealed {}

pub trait Sealed {
    fn parts(&mut self) -> Lent<'_>;
    fn marks(&self) -> &[u8];
    fn records(&self) -> usize;
}

/// The storage behind [`workspace!`].
pub struct Owned<const MARK_BYTES: usize, const QUEUE: usize, const REFILLS: usize> {
    marks: [u8; MARK_BYTES],
    queue: Queue<QUEUE>,
    records: [RefillRecord; REFILLS],
}

impl<const MARK_BYTES: usize, const QUEUE: usize, const REFILLS: usize>
    Workspace<Owned<MARK_BYTES, QUEUE, REFILLS>>
{
    /// A workspace of the size that [`workspace!`] names. Its value is all zeros.
    pub const fn new() -> Self {
        const {
            assert!(
                MARK_BYTES <= Marks::bytes_for(Size::MAX_CELLS),
                "a map has at most 16,777,216 cells"
            );
            assert!(
                REFILLS <= MAX_REFILLS,
                "a workspace has at most 65,534 refills"
            );
        }
        Self::with_storage(Owned {
            marks: [0; MARK_BYTES],
            queue: Queue::new(),
            records: [RefillRecord::new(); REFILLS],
        })
    }
}

impl<const MARK_BYTES: usize, const QUEUE: usize, const REFILLS: usize> Default
    for Workspace<Owned<MARK_BYTES, QUEUE, REFILLS>>
{
    fn default() -> Self {
        Self::new()
    }
}

impl<const MARK_BYTES: usize, const QUEUE: usize, const REFILLS: usize> Storage
    for Owned<MARK_BYTES, QUEUE, REFILLS>
{
}

impl<const MARK_BYTES: usize, const QUEUE: usize, const REFILLS: usize> Sealed
    for Owned<MARK_BYTES, QUEUE, REFILLS>
{
    fn parts(&mut self) -> Lent<'_> {
        Lent {
            marks: &mut self.marks,
            entries: &mut self.queue.0,
            records: &mut self.records,
        }
    }

    fn marks(&self) -> &[u8] {
        &self.marks
    }

    fn records(&self) -> usize {
        REFILLS
    }
}

impl<const MARK_BYTES: usize, const QUEUE: usize, const REFILLS: usize> fmt::Debug
    for Owned<MARK_BYTES, QUEUE, REFILLS>
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Owned").finish_non_exhaustive()
    }
}

/// The storage of a workspace made by [`Workspace::lend`].
pub struct Lent<'a> {
    pub(crate) marks: &'a mut [u8],
    pub(crate) entries: &'a mut VecView<Entry>,
    pub(crate) records: &'a mut [RefillRecord],
}

impl<'a> Workspace<Lent<'a>> {
    /// A workspace over marks and records sized at run time. What the memory held before does
    /// not matter. Refill records past 65,534 go unused.
    ///
    /// ```
    /// use ignatius::{FnMap, Position, Queue, RefillRecord, Request, Size, Workspace, mark_bytes};
    ///
    /// let size = Size::new(500, 700);
    /// let mut marks = vec![0; mark_bytes(size)];
    /// let mut queue = Box::new(Queue::<8192>::new());
    /// let mut refills = vec![RefillRecord::new(); 16];
    /// let mut workspace = Workspace::lend(&mut marks, &mut queue, &mut refills);
    ///
    /// let request = Request::new(Position::new(0, 0), Position::new(499, 699));
    /// assert_eq!(workspace.search(&FnMap::new(size, |_| 1), &request)?.cost(), Some(1198));
    /// # Ok::<(), ignatius::Error>(())
    /// ```
    pub fn lend<const N: usize>(
        marks: &'a mut [u8],
        queue: &'a mut Queue<N>,
        refills: &'a mut [RefillRecord],
    ) -> Self {
        let usable = refills.len().min(MAX_REFILLS);
        let records = refills.get_mut(..usable).unwrap_or_default();
        Self::with_storage(Lent {
            marks,
            entries: &mut queue.0,
            records,
        })
    }
}

impl Storage for Lent<'_> {}

impl Sealed for Lent<'_> {
    fn parts(&mut self) -> Lent<'_> {
        Lent {
            marks: self.marks,
            entries: self.entries,
            records: self.records,
        }
    }

    fn marks(&self) -> &[u8] {
        self.marks
    }

    fn records(&self) -> usize {
        self.records.len()
    }
}

impl fmt::Debug for Lent<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lent").finish_non_exhaustive()
    }
}
