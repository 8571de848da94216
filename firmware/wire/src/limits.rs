//! The limits that both ends hold a job to.

use serde::{Deserialize, Serialize};

use crate::job::Job;

/// The largest job that a board holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    /// Rows times columns, in any shape.
    pub cells: u32,
    /// The cost of one cell. A board whose limit is below 16 takes no [`Layout::Bytes`](crate::Layout::Bytes).
    pub cost: u8,
    /// Goals in one job.
    pub goals: u32,
    /// Refills in one job.
    pub refills: u32,
}

/// The first limit that a job passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Excess {
    /// What is counted, in words.
    pub what: &'static str,
    /// How much of it the job has.
    pub found: u32,
    /// How much of it the board takes.
    pub limit: u32,
}

impl Limits {
    /// Checks that `job` is within these limits.
    pub fn admit(&self, job: &Job) -> Result<(), Excess> {
        let within = |what, found, limit| {
            if found <= limit {
                Ok(())
            } else {
                Err(Excess { what, found, limit })
            }
        };
        within("number of cells", job.size().cells(), self.cells)?;
        if let Some(route) = job.route() {
            within("cost of a cell", route.dearest.into(), self.cost.into())?;
        }
        within("number of goals", job.goals(), self.goals)?;
        within("number of refills", job.refills(), self.refills)
    }
}
