//! What a jump search remembers between slices. It lies at the head of the queue's memory, so a
//! workspace is no larger for being able to jump.

use super::sweeps::Sweeps;
use crate::geometry::Position;

/// Why a stage stopped before its end.
#[derive(Clone, Copy)]
pub(super) enum Stop {
    Pending,
    NoRoute,
    /// The memory is full, or too much work has been done.
    GiveUp,
}

/// Pays for a unit of work. Call it before changing any state.
#[inline(always)]
pub(super) fn spend(allowance: &mut u32) -> Result<(), Stop> {
    *allowance = allowance.checked_sub(1).ok_or(Stop::Pending)?;
    Ok(())
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    /// Clears the closed bits.
    Clear,
    Search,
    /// Copies the route's corners from the marks' memory to the queue's.
    Collect,
    /// Writes the route into the marks.
    Link,
}

#[derive(Clone, Copy)]
pub(super) struct State {
    pub(super) stage: Stage,
    /// The sweeps from `cell` that are not finished.
    pub(super) sweeps: Sweeps,
    /// The number of the last corner on the way to `cell`, which may be `cell` itself.
    pub(super) corner: u16,
    pub(super) corners: u16,
    /// What sweeps have earned, less what short scans have cost.
    pub(super) credit: u16,
    /// The cell *in hand*.
    pub(super) cell: Position,
    /// Where the queue's free slots begin and end.
    pub(super) queue: [u16; 2],
    /// The key of `cell`. At the end, the route's cost.
    pub(super) key: u32,
    /// The bytes cleared, the steps of the present sweep, or the corners collected.
    pub(super) count: usize,
    /// The units that the search may still take before it gives up.
    pub(super) units_left: u32,
}

type Saved = [u16; 14];

impl State {
    #[inline(always)]
    pub(super) fn new(units_left: u32) -> Self {
        Self {
            stage: Stage::Clear,
            sweeps: Sweeps::NONE,
            corner: 0,
            corners: 0,
            credit: 0,
            cell: Position::ORIGIN,
            queue: [0; 2],
            key: 0,
            count: 0,
            units_left,
        }
    }

    #[inline(always)]
    pub(super) fn save(&self, saved: &mut Saved) {
        let halves = |number: u32| [number as u16, (number >> 16) as u16];
        saved[0] = u16::from_le_bytes([self.stage as u8, self.sweeps.0]);
        [saved[1], saved[2], saved[3]] = [self.corner, self.corners, self.credit];
        [saved[4], saved[5]] = [self.cell.row, self.cell.col];
        [saved[6], saved[7]] = self.queue;
        [saved[8], saved[9]] = halves(self.key);
        [saved[10], saved[11]] = halves(self.count as u32);
        [saved[12], saved[13]] = halves(self.units_left);
    }

    #[inline(always)]
    pub(super) fn load(saved: &Saved) -> Self {
        let whole = |at: usize| u32::from(saved[at]) | u32::from(saved[at + 1]) << 16;
        let [stage, sweeps] = saved[0].to_le_bytes();
        Self {
            stage: match stage {
                0 => Stage::Clear,
                1 => Stage::Search,
                2 => Stage::Collect,
                _ => Stage::Link,
            },
            sweeps: Sweeps(sweeps),
            corner: saved[1],
            corners: saved[2],
            credit: saved[3],
            cell: Position::new(saved[4], saved[5]),
            queue: [saved[6], saved[7]],
            key: whole(8),
            count: whole(10) as usize,
            units_left: whole(12),
        }
    }
}
