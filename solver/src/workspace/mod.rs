//! The workspace: its memory, and the entry points of every search.

mod fields;
mod lent;
mod owned;
mod routes;
mod ruled;
mod sizing;

use crate::engine::Choice;
use crate::plan::{Asked, Planner, Saved};
use crate::slice::{Allowance, Memory, Slice, Terrain, cells_in_bytes};
use crate::{Error, Map};
use core::fmt;

pub use lent::{Lent, Queue, queue_words};
pub use owned::Owned;
pub use ruled::WithRule;
pub use sizing::{Workspace100x100, default_queue, size, workspace_bytes};

/// All the memory of a search, and its state between slices.
///
/// Name one with [`workspace!`](crate::workspace), take [`Workspace100x100`](crate::Workspace100x100),
/// or [`lend`](Self::lend) it memory. It borrows neither map nor request between calls, so each
/// call takes them again. A new search may begin at any time, and nothing carries over.
pub struct Workspace<S> {
    saved: Saved,
    storage: S,
}

impl<S: Storage> Workspace<S> {
    const fn with_storage(storage: S) -> Self {
        Self {
            saved: Saved::NEW,
            storage,
        }
    }

    /// The most cells that a map may have here.
    pub fn max_cells(&self) -> u32 {
        cells_in_bytes(self.storage.contents().0.len())
    }

    /// The most refills that a budget may have here.
    pub fn max_refills(&self) -> usize {
        self.storage.contents().2
    }

    /// The planner for one call.
    #[inline(always)]
    fn plan<'a>(&'a mut self, map: &'a impl Map, asked: &'a Asked, units: u32) -> Planner<'a> {
        let mut allowance = Allowance(units);
        let slice = Slice {
            memory: self.storage.lend(&mut allowance),
            allowance,
            terrain: Terrain::of(map),
            movement: &asked.question.movement,
            fault: Error::MapChanged,
        };
        let mut planner = Planner::new(&mut self.saved, slice, asked);
        planner.jumps = map.jumps();
        planner
    }

    /// Chooses the built-in search for a request that is about to begin. Inlined, it links no search
    /// that the request is known not to need.
    #[inline(always)]
    fn choose(&mut self, map: &impl Map, Asked { question, .. }: &Asked) {
        let (Choice(choose), cells) = (self.storage.choice(), map.size().cells() as usize);
        let (named, movement) = (question.named, question.movement);
        let memory = self.storage.lend(&mut Allowance(0));
        self.saved.plan.search = Some(choose(named, movement, &memory, cells));
    }
}

impl<S: Storage> fmt::Debug for Workspace<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Workspace")
            .field("max_cells", &self.max_cells())
            .field("max_refills", &self.max_refills())
            .finish_non_exhaustive()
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
    /// If the memory has to be made ready first, that is paid for. Then none of the allowance is left
    /// until it is.
    fn lend(&mut self, allowance: &mut Allowance) -> Memory<'_>;

    fn choice(&self) -> Choice;

    /// The marks, the table, and how many records there are.
    fn contents(&self) -> (&[u8], &[u32], usize);
}
