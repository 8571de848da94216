//! The workspace: its memory, and the entry points of every search.

mod fields;
mod lent;
mod memory;
mod owned;
mod routes;
mod sizing;

pub use lent::{Queue, queue_words};
pub use memory::{Lent, Storage, Workspace};
pub use owned::Owned;
pub use sizing::{Workspace100x100, default_queue, mark_bytes, size, workspace_bytes};
