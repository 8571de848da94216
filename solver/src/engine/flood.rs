//! What a workspace keeps of one flood between slices.

use super::compact::Compact;
use super::course::Spec;
use super::dial::Dial;
use super::table::{Linked, Stages};
use super::tree::Walk;
use crate::jump::Jumping;
use crate::{Order, Position, Size};

/// Only one search runs at a time, so their states share their memory. The largest has the tag 0, so
/// that a new one is all zeros. It is then cleared in place, and not copied through the stack.
#[expect(clippy::large_enum_variant, reason = "there is no allocator")]
#[repr(u8)]
pub(crate) enum Progress {
    Compact(Compact),
    Unbegun,
    Dial(Dial),
    Table(Stages),
    OwnRule(Linked),
    Jumps(Jumping),
    /// Round the marks of a flood that has ended.
    Walk(Walk),
}

#[repr(C)]
pub(crate) struct Flood {
    pub(crate) spec: Spec,
    /// How many of the refills and goals are known to be on the map.
    pub(crate) roots_checked: u32,
    pub(crate) progress: Progress,
}

impl Flood {
    /// All zeros.
    pub(crate) const NEW: Self = {
        let mut spec = Spec::route(Position::ORIGIN, Order::Auto, Size::new(1, 1));
        (spec.is_directed, spec.limit) = (false, 0);
        Self {
            spec,
            roots_checked: 0,
            progress: Progress::Compact(Compact::NEW),
        }
    };

    pub(crate) fn begin(&mut self, spec: Spec) {
        (self.spec, self.roots_checked) = (spec, 0);
        self.progress = Progress::Unbegun;
    }

    /// Goes on from other roots after an inward flood that did not reach the start. The cells that it
    /// reached stay so: the start has no way to them, so they need not be flooded again.
    pub(crate) fn resume_from_new_roots(&mut self) {
        match &mut self.progress {
            Progress::Compact(compact) => compact.resume_from_new_roots(&mut self.spec),
            Progress::Dial(dial) => dial.resume_from_new_roots(),
            Progress::Table(table) => table.resume_from_new_roots(),
            _ => {}
        }
    }

    /// The state of a search, which `begin` sets if it has not begun.
    #[inline(always)]
    pub(crate) fn open(&mut self, begin: fn(&mut Progress, &Spec)) -> (&mut Progress, &mut Spec) {
        if matches!(self.progress, Progress::Unbegun) {
            begin(&mut self.progress, &self.spec);
        }
        (&mut self.progress, &mut self.spec)
    }
}
