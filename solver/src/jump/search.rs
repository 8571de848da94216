//! A* over the cells at which a route may have to turn.
//!
//! Among equally cheap routes it follows only those that *sweep* first and then go straight. With
//! eight ways a sweep is diagonal, and scans along its two parts from each cell. With four ways it
//! goes up or down, and scans left and right. Only the cells at which scans stop are queued.

use super::corners::{Corner, Corners, ROOT};
use super::heap::{Entry, Heap, MAX_RISE};
use super::lines::Lines;
use super::state::{State, Stop, spend};
use crate::geometry::Position;

/// How many steps a sweep that leads away from the target makes at a time.
const STRIDE: usize = 4;

/// A step back along a row or a column. Coordinates wrap, so that it can be added.
const BACK: usize = usize::MAX;
const ON: usize = 1;

/// A set of sweeps has a bit for each. Four ways use only those that go left, and leave that out.
#[inline(always)]
const fn sweep_bit(down: usize, right: usize) -> u8 {
    1 << ((down == ON) as u8 + 2 * (right == ON) as u8)
}

pub(super) struct Search<'a> {
    pub(super) state: State,
    pub(super) allowance: u32,
    pub(super) has_diagonals: bool,
    pub(super) straight: u32,
    pub(super) diagonal: u32,
    /// The route's start: like a flood, the search runs from the goal.
    pub(super) target: Position,
    /// The estimate at the cell in hand.
    pub(super) estimate: u32,
    pub(super) heap: Heap<'a>,
    pub(super) corners: Corners<'a>,
    pub(super) rows: Lines<'a>,
    pub(super) columns: Lines<'a>,
}

#[inline(always)]
fn coordinates(cell: Position) -> (usize, usize) {
    (cell.row.into(), cell.col.into())
}

impl Search<'_> {
    /// Takes the goal in hand.
    #[inline(always)]
    pub(super) fn plant(&mut self, cell: Position) -> Result<(), Stop> {
        let (row, col) = coordinates(cell);
        self.state.key = self.distance_left(row, col);
        let (key, parent) = (self.state.key as u16, ROOT);
        let root = Corner { cell, parent };
        self.corners.set(ROOT, root).ok_or(Stop::GiveUp)?;
        self.state.corners = 1;
        let entry = Entry { key, cell, parent };
        self.heap.push(entry).ok_or(Stop::GiveUp)
    }

    /// Carries on until the target is in hand.
    #[inline(always)]
    pub(super) fn advance(&mut self) -> Result<(), Stop> {
        let (row, col) = coordinates(self.state.cell);
        self.estimate = self.distance_left(row, col);
        loop {
            while self.state.sweeps != 0 {
                self.sweep()?;
                self.state.sweeps &= self.state.sweeps - 1;
                self.state.count = 0;
            }
            spend(&mut self.allowance)?;
            let Entry { key, cell, parent } = self.heap.pop().ok_or(Stop::NoRoute)?;
            let rise = key.wrapping_sub(self.state.key as u16);
            self.state.key = self.state.key.wrapping_add(rise.into());
            (self.state.cell, self.state.corner) = (cell, parent);
            if cell == self.target {
                return Ok(());
            }
            let (row, col) = coordinates(cell);
            if self.corners.close(row, col) {
                self.expand(row, col)?;
            }
        }
    }

    /// What the rest of a route costs if no wall is in its way.
    #[inline(always)]
    fn distance_left(&self, row: usize, col: usize) -> u32 {
        let rows = row.abs_diff(self.target.row.into()) as u32;
        let cols = col.abs_diff(self.target.col.into()) as u32;
        let (fewer, more) = (rows.min(cols), rows.max(cols));
        fewer * self.diagonal + (more - fewer) * self.straight
    }

    /// Scans from the cell in hand, and lists its sweeps.
    #[inline(always)]
    fn expand(&mut self, row: usize, col: usize) -> Result<(), Stop> {
        self.estimate = self.distance_left(row, col);
        let parent = self.corners.get(self.state.corner).ok_or(Stop::GiveUp)?;
        let (from_row, from_col) = coordinates(parent.cell);
        let (rows, cols) = (row.abs_diff(from_row), col.abs_diff(from_col));
        let down = if row > from_row { ON } else { BACK };
        let right = if col > from_col { ON } else { BACK };
        if rows == 0 && cols == 0 {
            self.state.sweeps = if self.has_diagonals { 0b1111 } else { 0b0011 };
            for way in [BACK, ON] {
                self.scan_row(row, col, way, 0)?;
                if self.has_diagonals {
                    self.scan_column(row, col, way, 0)?;
                }
            }
            Ok(())
        } else if !self.has_diagonals {
            if cols == 0 {
                self.state.sweeps = sweep_bit(down, BACK);
                self.scan_row(row, col, BACK, 0)?;
                return self.scan_row(row, col, ON, 0);
            }
            for side in [BACK, ON] {
                if self.rows.wall_ends(row.wrapping_add(side), col, right) {
                    self.turn(sweep_bit(side, BACK))?;
                }
            }
            self.scan_row(row, col, right, 0)
        } else if rows == cols {
            self.state.sweeps = sweep_bit(down, right);
            self.scan_row(row, col, right, 0)?;
            self.scan_column(row, col, down, 0)
        } else if cols > rows {
            for side in [BACK, ON] {
                if self.rows.wall_ends(row.wrapping_add(side), col, right) {
                    self.turn(sweep_bit(side, right))?;
                    self.scan_column(row, col, side, 0)?;
                }
            }
            self.scan_row(row, col, right, 0)
        } else {
            for side in [BACK, ON] {
                if self.columns.wall_ends(col.wrapping_add(side), row, down) {
                    self.turn(sweep_bit(down, side))?;
                    self.scan_row(row, col, side, 0)?;
                }
            }
            self.scan_column(row, col, down, 0)
        }
    }

    /// Adds a sweep round a wall's end, which makes the cell in hand a corner.
    #[cfg_attr(target_os = "none", inline(never))]
    fn turn(&mut self, sweep: u8) -> Result<(), Stop> {
        let state = &mut self.state;
        if state.sweeps == 0 {
            let (cell, parent) = (state.cell, state.corner);
            state.corner = state.corners;
            state.corners = state.corners.checked_add(1).ok_or(Stop::GiveUp)?;
            let corner = Corner { cell, parent };
            self.corners.set(state.corner, corner).ok_or(Stop::GiveUp)?;
        }
        state.sweeps |= sweep;
        Ok(())
    }

    /// Carries on with the first of the sweeps that are left.
    #[inline(always)]
    fn sweep(&mut self) -> Result<(), Stop> {
        let sweep = self.state.sweeps & self.state.sweeps.wrapping_neg();
        let down = if sweep & 0b1010 != 0 { ON } else { BACK };
        let right = if sweep & 0b1100 != 0 { ON } else { BACK };
        let (row, col) = coordinates(self.state.cell);
        let (target_row, target_col) = coordinates(self.target);
        let to_go = |to: usize, from, way| to.wrapping_sub(from).wrapping_mul(way) as isize;
        let mut nearing = to_go(target_row, row, down);
        let mut steps = self.state.count;
        let (right, length) = if self.has_diagonals {
            nearing = nearing.min(to_go(target_col, col, right));
            (right, self.diagonal)
        } else {
            (0, self.straight)
        };
        let last = if nearing > 0 {
            nearing as usize
        } else {
            STRIDE
        };
        let mut row = row.wrapping_add(steps.wrapping_mul(down));
        let mut col = col.wrapping_add(steps.wrapping_mul(right));
        loop {
            self.state.count = steps;
            spend(&mut self.allowance)?;
            let (next_row, next_col) = (row.wrapping_add(down), col.wrapping_add(right));
            if !self.rows.is_open(next_row, col)
                || right != 0
                    && !(self.rows.is_open(row, next_col) && self.rows.is_open(next_row, next_col))
            {
                return Ok(());
            }
            (row, col, steps) = (next_row, next_col, steps + 1);
            let cost = steps as u32 * length;
            if steps >= last {
                return self.offer(row, col, cost);
            }
            if right == 0 {
                self.scan_row(row, col, BACK, cost)?;
                self.scan_row(row, col, ON, cost)?;
            } else {
                self.scan_row(row, col, right, cost)?;
                self.scan_column(row, col, down, cost)?;
            }
        }
    }

    /// `cost` is that of the way from the cell in hand.
    #[inline(always)]
    fn scan_row(&mut self, row: usize, col: usize, way: usize, cost: u32) -> Result<(), Stop> {
        match self.rows.scan(row, col, way == ON) {
            Some(stop) => self.offer(row, stop, cost + stop.abs_diff(col) as u32 * self.straight),
            None => Ok(()),
        }
    }

    #[inline(always)]
    fn scan_column(&mut self, row: usize, col: usize, way: usize, cost: u32) -> Result<(), Stop> {
        match self.columns.scan(col, row, way == ON) {
            Some(stop) => self.offer(stop, col, cost + stop.abs_diff(row) as u32 * self.straight),
            None => Ok(()),
        }
    }

    /// Queues a cell that costs so much more than the cell in hand.
    #[inline(never)]
    fn offer(&mut self, row: usize, col: usize, cost: u32) -> Result<(), Stop> {
        if self.corners.is_closed(row, col) {
            return Ok(());
        }
        let rise = cost + self.distance_left(row, col) - self.estimate;
        if rise > MAX_RISE {
            return Err(Stop::GiveUp);
        }
        let entry = Entry {
            key: self.state.key.wrapping_add(rise) as u16,
            cell: Position::new(row as u16, col as u16),
            parent: self.state.corner,
        };
        self.heap.push(entry).ok_or(Stop::GiveUp)
    }
}
