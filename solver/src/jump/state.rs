//! What a jump search remembers between slices. It lies at the head of the queue's memory, so a
//! workspace is no larger for being able to jump.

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
    pub(super) sweeps: u8,
    /// The number of the corner from which the route comes to `cell`, or of `cell` itself.
    pub(super) corner: u16,
    pub(super) corners: u16,
    /// The cell in hand.
    pub(super) cell: Position,
    /// The key of `cell`. At the end, the route's cost.
    pub(super) key: u32,
    /// The units cleared, the steps of the present sweep, or the corners collected.
    pub(super) count: usize,
    /// The entries in the heap.
    pub(super) entries: usize,
}

pub(super) type Saved = [u16; 12];

impl State {
    pub(super) const NEW: Self = Self {
        stage: Stage::Clear,
        sweeps: 0,
        corner: 0,
        corners: 0,
        cell: Position::ORIGIN,
        key: 0,
        count: 0,
        entries: 0,
    };

    #[inline(always)]
    pub(super) fn save(&self, saved: &mut Saved) {
        let halves = |number: u32| [number as u16, (number >> 16) as u16];
        [saved[0], saved[1]] = [self.stage as u16, self.sweeps.into()];
        [saved[2], saved[3]] = [self.corner, self.corners];
        [saved[4], saved[5]] = [self.cell.row, self.cell.col];
        [saved[6], saved[7]] = halves(self.key);
        [saved[8], saved[9]] = halves(self.count as u32);
        [saved[10], saved[11]] = halves(self.entries as u32);
    }

    #[inline(always)]
    pub(super) fn load(saved: &Saved) -> Self {
        let whole = |at: usize| u32::from(saved[at]) | u32::from(saved[at + 1]) << 16;
        Self {
            stage: match saved[0] {
                0 => Stage::Clear,
                1 => Stage::Search,
                2 => Stage::Collect,
                _ => Stage::Link,
            },
            sweeps: saved[1] as u8,
            corner: saved[2],
            corners: saved[3],
            cell: Position::new(saved[4], saved[5]),
            key: whole(6),
            count: whole(8) as usize,
            entries: whole(10) as usize,
        }
    }
}
