//! Tells whether a cell is a refill, for each step of a route, without a look at every refill.
//!
//! It is a hash table with a chain for each refill, and lives in the refills' records.

use crate::engine::Halt;
use crate::geometry::Position;
use crate::plan::check::{SCRAMBLE, word};
use crate::plan::job::Job;
use crate::plan::record::{NO_STOP, Stop};

/// Where a record keeps the first refill of the chain with its number, and the refill that follows
/// its own.
const FIRST: usize = 0;
const NEXT: usize = 1;
const LINKS_PER_UNIT: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Index {
    emptied: Stop,
    added: Stop,
    /// Where the present look-up has come to.
    next: Stop,
}

impl Index {
    pub(super) const UNBUILT: Self = Self {
        emptied: 0,
        added: 0,
        next: 0,
    };

    /// Does nothing once it is built.
    pub(super) fn build(&mut self, job: &mut Job) -> Result<(), Halt> {
        let refills = job.question.refills();
        while usize::from(self.emptied) < refills.len() {
            job.spend()?;
            *link(job, self.emptied.into(), FIRST)? = NO_STOP;
            self.emptied += 1;
        }
        while let Some(&cell) = refills.get(usize::from(self.added)) {
            job.spend()?;
            let first = core::mem::replace(link(job, chain(job, cell), FIRST)?, self.added);
            *link(job, self.added.into(), NEXT)? = first;
            self.added += 1;
        }
        Ok(())
    }

    pub(super) fn with_look_up_of(self, other: Self) -> Self {
        Self {
            next: other.next,
            ..self
        }
    }

    pub(super) fn begin_look_up(&mut self, job: &mut Job, cell: Position) {
        self.next = link(job, chain(job, cell), FIRST).map_or(NO_STOP, |first| *first);
    }

    /// The first few links are part of the step's unit of work.
    pub(super) fn look_up(&mut self, job: &mut Job, cell: Position) -> Result<bool, Halt> {
        loop {
            for _ in 0..LINKS_PER_UNIT {
                match job.question.refills().get(usize::from(self.next)) {
                    None => return Ok(false),
                    Some(&refill) if refill == cell => return Ok(true),
                    Some(_) => self.next = *link(job, self.next.into(), NEXT)?,
                }
            }
            job.spend()?;
        }
    }
}

/// Scales 16 scrambled bits to the number of chains, which takes no division.
fn chain(job: &Job, cell: Position) -> usize {
    let hash = word(cell).wrapping_mul(SCRAMBLE) >> u16::BITS;
    (hash as usize).wrapping_mul(job.question.refills().len()) >> u16::BITS
}

fn link<'a>(job: &'a mut Job, record: usize, which: usize) -> Result<&'a mut Stop, Halt> {
    let link = job
        .record(record)
        .and_then(|record| record.shared.get_mut(which));
    link.ok_or(Halt::MapChanged)
}
