//! Copies a flood from a table's words to the marks, where the compact search leaves it. All that
//! reads the marks of every cell then serves every search.

use super::clearing::{Clear, Pass, Rows};
use super::course::Spec;
use crate::movement::Spread;
use crate::slice::{Slice, Sliced, UNSEEN, marks};

const CELLS_PER_UNIT: usize = 64;

/// Gives the mark of the cell with this number, from the whole table.
type MarkOf = fn(&[u32], usize, Spread) -> u8;

#[derive(Default)]
pub(crate) struct Marking(Clear, Pass);

impl Marking {
    /// It does nothing unless the flood was asked to mark every cell.
    pub fn advance(&mut self, spec: &Spec, rows: &Rows, slice: &mut Slice, mark: MarkOf) -> Sliced {
        let (Self(clear, pass), size) = (self, slice.terrain.size);
        while spec.marks_every_cell
            && let cells @ Some(_) = rows.stretch(pass.stretch, size)
        {
            clear.advance(&spec.window, slice)?;
            slice.allowance.spend()?;
            for index in pass.next(CELLS_PER_UNIT, cells).unwrap_or_default() {
                match mark(slice.memory.table, index, spec.spread) {
                    UNSEEN => {}
                    mark => marks::add(slice.memory.marks, index, mark),
                }
            }
        }
        Ok(())
    }
}
